"""The player's answer, and erasing."""

import shutil
import time

from backend import SILENCE, Backend
from harness import FIXTURES, ROOT
from uploading import UploadCase, named


class Asking(UploadCase):
    def test_nothing_is_sent_until_the_player_agrees_and_then_all_of_it_is(self):
        backend = Backend(self)
        self.play("emit earlier 1", url=backend.url)
        game = self.launch(url=backend.url)
        self.assertEqual(game.say("emit later 1", "telemetry.Enabled"), "consent: unknown")
        self.wait_for(lambda: "waiting for consent" in game.say("telemetry.Status"))
        self.assertEqual(backend.requests, [])

        self.assertEqual(game.say("telemetry.Enabled 1"), "consent: granted")
        self.wait_for(lambda: named(backend.rows, "earlier") and named(backend.rows, "later"))

    def test_each_answer_lasts_to_the_next_launch_in_its_stored_form(self):
        for value, answer in (1, "granted"), (0, "refused"):
            self.play(f"telemetry.Enabled {value}")
            self.assertEqual(self.launch().say("telemetry.Enabled"), f"consent: {answer}")
            fixture = FIXTURES / "upload" / f"consent_{answer}.json"
            self.assertEqual((self.folder / "consent.json").read_bytes(), fixture.read_bytes())

    def test_a_stored_answer_is_read_however_it_was_saved_and_doubt_is_no_grant(self):
        for text, answer in [
            ('\ufeff{\r\n  "consent": "refused",\r\n  "version": 1\r\n}', "refused"),
            ('\ufeff{"version":1,"consent":"granted"}\r\n', "granted"),
            ('{"version":2,"consent":"refused"}', "refused"),
            ('{"version":2,"consent":"granted"}', "unknown"),
            ('{"version":1,"consent":"gran', "unknown"),
            ("", "unknown"),
        ]:
            with self.subTest(text):
                self.write("Saved/Telemetry/consent.json", text)
                game = self.launch("-telemetry")
                self.assertEqual(game.say("telemetry.Enabled"), f"consent: {answer}")
                self.assertEqual(" 1 emitted" in game.say("telemetry.Status"), answer == "granted")
                self.assertEqual(len(game.warnings()), answer == "unknown")

    def test_an_answer_that_cannot_be_stored_is_no_grant_but_is_a_refusal(self):
        self.write("Saved", "a file, not a folder")
        game = self.launch()
        self.assertEqual(game.say("telemetry.Enabled 1"), "consent: unknown")
        self.assertEqual(game.say("telemetry.Enabled 0"), "consent: refused")
        self.assertIn("the player's answer is not stored", game.warnings()[0])

    def test_a_replay_does_not_answer_for_the_player_or_erase(self):
        self.play("emit kept 1", flags=["-telemetry", "-telemetry-journal=run.jsonl"])
        game = self.launch("-telemetry-replay=run.jsonl")
        self.assertEqual(game.say("erase", "telemetry.Enabled 1"), "consent: unknown")
        self.assertEqual(len(named(self.stored_events(), "kept")), 1)


class Refusing(UploadCase):
    def test_opt_out_emit_a_opt_in_emit_b_leaves_only_b_anywhere(self):
        backend = Backend(self)
        self.play(
            "telemetry.Enabled 0",
            "emit secret_a 3",
            "telemetry.Enabled 1",
            "emit b 3",
            flags=["-telemetry", "-telemetry-journal"],
            url=backend.url,
        )
        self.assertEqual([row["event"] for row in backend.rows], ["b"] * 3)
        self.assertEqual([row["event"] for row in self.stored_events()], ["b"] * 3)
        for path in self.dir.rglob("*.*"):
            self.assertNotIn(b"secret_a", path.read_bytes(), path)

    def test_it_removes_what_waited_from_this_run_and_from_a_killed_one(self):
        backend = Backend(self, lambda _: 503)
        self.grant()
        killed = self.launch(url=backend.url, drain_ms=3600000)
        killed.say("emit waiting 5")
        killed.kill()
        game = self.launch(url=backend.url)
        game.say("emit waiting 5", "telemetry.Enabled 0")
        self.assertEqual(self.stored_names(), ["consent.json"])

    def test_it_removes_what_waited_even_in_a_run_without_the_address(self):
        self.play("emit waiting 5", url=Backend(self).url)
        self.play("telemetry.Enabled 0")
        self.assertEqual(self.stored_names(), ["consent.json"])

    def test_a_delivered_file_stays_only_with_the_telemetry_flag(self):
        backend = Backend(self)
        for flags, kept in ([], 0), (["-telemetry"], 1):
            self.grant()
            game = self.launch(*flags, url=backend.url)
            self.wait_for(lambda g=game: "up to date, 1 delivered" in g.say("telemetry.Status"))
            game.say("telemetry.Enabled 0")
            self.assertEqual(len(list(self.folder.glob("*.jsonl"))), kept)

    def test_it_does_not_wait_for_a_request_that_hangs(self):
        backend = Backend(self, lambda _: SILENCE)
        self.grant()
        game = self.launch(url=backend.url, shutdown_ms=120000)
        self.wait_for(lambda: backend.requests)
        start = time.monotonic()
        game.say("telemetry.Enabled 0")
        self.assertLess(time.monotonic() - start, 20)
        self.assertEqual(self.stored_names(), ["consent.json"])

    def test_files_that_were_only_kept_stay_and_no_later_grant_sends_them(self):
        backend = Backend(self)
        self.play("emit kept 2", "telemetry.Enabled 0", flags=["-telemetry"])
        self.play("telemetry.Enabled 1", "emit sent 1", url=backend.url)
        self.assertEqual([row["event"] for row in backend.rows], ["sent"])
        self.assertEqual(len(named(self.stored_events(), "kept")), 2)

    def test_later_launches_record_nothing_whatever_their_flags(self):
        backend = Backend(self)
        self.play("telemetry.Enabled 0")
        game = self.launch("-telemetry", "-telemetry-journal", url=backend.url)
        self.assertIn("refused", game.say("emit step 1", "telemetry.File 0", "telemetry.File 1"))
        self.assertEqual(self.stored_names(), ["consent.json"])
        game.quit()
        self.assertFalse((self.dir / "data").exists())
        self.assertEqual(backend.requests, [])

    def test_a_refusal_that_a_kill_cut_short_is_finished_by_the_next_launch(self):
        self.play("emit waiting 5", url=Backend(self).url)
        shutil.copy(FIXTURES / "upload" / "consent_refused.json", self.folder / "consent.json")
        self.play()
        self.assertEqual(self.stored_names(), ["consent.json"])

    def test_it_stops_another_running_copy_of_the_game_from_sending(self):
        backend = Backend(self)
        self.grant()
        other = self.launch(url=backend.url)
        self.wait_for(lambda: backend.rows)
        self.play("telemetry.Enabled 0")
        other.say("emit late 1")
        other.quit()
        self.assertEqual(named(backend.rows, "late"), [])
        self.assertEqual(self.stored_names(), ["consent.json"])

    def test_the_emit_command_says_so_in_a_folder_that_holds_a_refusal(self):
        self.play("telemetry.Enabled 0")
        result = self.telemetry("emit", stdin='{"event":"step"}\n', status=2)
        self.assertIn("refus", result.stderr)


class Telling(UploadCase):
    def test_the_players_page_names_every_key_that_is_sent(self):
        backend = Backend(self)
        self.play("telemetry.Enabled 1", url=backend.url)
        page = (ROOT / "docs" / "privacy.md").read_text(encoding="utf-8")
        for key in backend.rows[0]:
            self.assertIn(f"`{key}`", page)


class Erasing(UploadCase):
    def test_it_leaves_the_answer_and_other_peoples_files_and_recording_goes_on(self):
        backend = Backend(self, lambda request: 413 if named(request.rows, "huge") else 200)
        self.grant()
        self.play("emit huge 1", flags=["-telemetry"], url=backend.url)
        self.assertEqual(len(list(self.folder.glob("*.rejected"))), 1)
        killed = self.launch("-telemetry", "-telemetry-journal", drain_ms=3600000)
        game = self.launch("-telemetry", "-telemetry-journal")
        for each in killed, game:
            each.say("emit old 1")
        killed.kill()
        self.write("Saved/Telemetry/notes.txt", "mine")
        journals = self.dir / "data" / "upload_game" / "journals"
        self.assertEqual(len(list(journals.iterdir())), 4)

        self.assertEqual(game.say("erase"), "ok")
        game.say("emit new 1")
        game.quit()
        self.assertEqual(self.stored_names()[:-1], ["consent.json", "notes.txt"])
        self.assertEqual([row["event"] for row in self.stored_events()], ["new"])
        self.assertEqual(list(journals.iterdir()), [])

    def test_a_journal_at_a_chosen_path_goes_on(self):
        game = self.launch("-telemetry-journal=run.jsonl")
        self.assertIn("recording", game.say("erase", "telemetry.Journal"))
        self.assertTrue((self.dir / "run.jsonl").exists())

    def test_what_cannot_be_removed_is_reported(self):
        self.write("Saved/Telemetry/session_20261225T045426Z_7c3e9f41.jsonl/inside", "")
        game = self.launch()
        self.assertNotEqual(game.say("erase"), "ok")
        self.assertIn("not everything could be erased", game.warnings()[0])
