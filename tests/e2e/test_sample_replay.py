"""game-sample's journals, run again."""

import re
import signal

from harness import read_lines
from playing import GameCase, marks, payloads, records


def key(frame, name, is_down):
    return {"kind": "input", "frame": frame, "type": "keyboard", "key": name, "state": int(is_down)}


def tap(frame, name):
    return [key(frame, name, True), key(frame + 1, name, False)]


class Replay(GameCase):
    def test_a_replay_needs_none_of_the_flags_and_changes_nothing(self):
        self.record("-frames=9000", "-bots=4", "-map=mine", "-variant=tough_slimes")
        before = (self.dir / "journal.jsonl").read_bytes()
        self.assert_replays()
        self.assertEqual([path.read_bytes() for path in self.dir.iterdir()], [before])

    def test_a_changed_seed_names_the_first_mark_that_differs(self):
        journal = self.record("-frames=3000")
        for record in journal:
            if "seed" in record:
                record["seed"] = "2"
        self.write_journal("changed.jsonl", journal)
        self.assertRegex(
            self.replay(name="changed.jsonl", status=1),
            r"\d+ of \d+ marks as recorded, then player_joined .* where the recording has "
            r"player_joined .*the state first differs at frame 0",
        )

    def test_a_changed_input_names_the_first_mark_that_differs(self):
        journal = self.record("-frames=3000", "-exec=wait 700; set health_bars off")
        (command,) = records(journal, "input")
        command["text"] = "cheat.give"
        self.write_journal("changed.jsonl", journal)
        self.assertRegex(
            self.replay(name="changed.jsonl", status=1),
            r"marks as recorded, then .* where the recording has settings_changed .* at frame 700",
        )

    def test_the_state_hash_finds_a_changed_rule_before_any_mark_does(self):
        journal = self.record("-frames=3000")
        slime = next(m for m in marks(journal, "enemy_spawned") if m["fields"]["enemy"] == "slime")
        verdict = self.replay("-variant=tough_slimes", status=1)
        mark_frame, state_frame = map(int, re.findall(r"at frame (\d+)", verdict))
        self.assertEqual(state_frame, slime["frame"])
        self.assertGreater(mark_frame, state_frame)

    def test_a_map_that_loads_on_a_thread_lands_on_its_recorded_frame(self):
        script = "-exec=wait 5; map marsh; wait 10; debug.stall 80; wait 45; quit"
        (loaded,) = marks(self.record("-realtime", script), "map_loaded")
        self.assertEqual(loaded["fields"], {"map": "marsh"})
        self.assert_replays()  # Loads at once, and is held back
        self.assert_replays("-realtime")

    def test_a_journal_begun_in_mid_session_replays(self):
        script = "-exec=cheat.give; wait 12345; telemetry.Journal 1; wait 9000; quit"
        self.game(script, env={"XDG_DATA_HOME": self.dir})
        (journal,) = self.dir.rglob("journal_*.jsonl")
        self.assert_replays(name=journal)

    def test_a_killed_games_journal_replays_to_its_last_frame(self):
        flags = ["-telemetry-journal=journal.jsonl", "-trace=live.jsonl"]
        self.game(*flags, "-exec=wait 2345; debug.kill", status=-signal.SIGKILL)
        self.assert_replays("-trace=replayed.jsonl")
        live = read_lines(self.dir / "live.jsonl")
        self.assertEqual(len(live), 2345)
        self.assertEqual(read_lines(self.dir / "replayed.jsonl")[:2345], live)

    def test_a_screenshot_can_be_taken_of_any_frame(self):
        self.record("-frames=3000")
        self.game("-telemetry-seed=1", "-frames=777", "-screenshot=live.ppm")
        self.replay("-frames=777", "-screenshot=same.ppm")
        self.replay("-frames=778", "-screenshot=next.ppm")
        live, same, following = (
            (self.dir / f"{name}.ppm").read_bytes() for name in ("live", "same", "next")
        )
        self.assertTrue(live == same != following)

    def test_a_replay_gives_the_events_again_only_when_asked_and_says_so(self):
        live = self.play("live", "-frames=3000", "-telemetry-journal=journal.jsonl")
        self.assert_replays("-telemetry", "-telemetry-dir=again")
        again = self.events_in("again")
        self.assertEqual({event.get("replayed") for event in again}, {True})
        self.assertEqual(payloads(again, "enemy_spawned"), payloads(live, "enemy_spawned"))

    def test_the_journal_samples_the_overlays_sections(self):
        sections = records(self.record("-frames=700"), "state")[-1]["sections"]
        self.assertEqual(set(sections), {"Frame", "World", "Player", "Session"})
        self.assertEqual(sections["World"]["players"], 3)

    def test_a_script_written_by_hand_steers_and_the_menu_pauses(self):
        inputs = [*tap(10, "<space>"), *tap(20, "<escape>"), *tap(120, "<escape>")]
        inputs += [key(130, "s", True), key(150, "s", False), *tap(160, "<space>")]
        self.write_journal("script.jsonl", inputs)
        self.replay("-telemetry", "-bots=0", name="script.jsonl", status=None)
        events = self.events_in("Saved/Telemetry")
        first, second = (event for event in events if event["event"] == "jump")
        self.assertAlmostEqual(second["game_time"] - first["game_time"], 50 / 60, delta=0.02)
        self.assertAlmostEqual(second["payload"]["y"] - first["payload"]["y"], 1.5, delta=0.1)
