"""What a journal keeps when the game is killed or the disk is full, and what old ones give."""

import gzip
import random
import re
import shutil
import signal
import subprocess
import time

from harness import FIXTURES, ROOT
from journals import DICE, RECORD, REPLAY, JournalCase


class Kills(JournalCase):
    def test_a_killed_game_keeps_its_unfinished_block_and_its_last_input(self):
        self.play("700:kill", RECORD, status=-signal.SIGKILL)
        before = [(self.dir / name).read_bytes() for name in self.files()]
        self.assertEqual(self.play(REPLAY, status=-signal.SIGKILL).stdout, "700 kill\n")
        self.assertEqual([(self.dir / name).read_bytes() for name in self.files()], before)

        self.telemetry("recover", ".")
        self.assertEqual(self.files(), ["run.jsonl"])
        self.assertEqual(sum(block["count"] for block in self.records("frames")), 700)
        self.assertEqual(self.only("input")["frame"], 700)
        self.assertEqual(self.records("end"), [])

    def test_a_game_killed_at_any_moment_replays_exactly(self):
        chance = random.Random(4)
        for turn in range(40):
            name = f"{turn}.jsonl"
            game = self.start_program(
                DICE,
                f"-telemetry-journal={name}",
                "20:ready",
                "100000:kill",
                stdout=subprocess.PIPE,
            )
            game.stdout.readline()
            time.sleep(chance.uniform(0, 0.004))
            game.kill()
            game.wait()
            result = self.play(f"-telemetry-replay={name}", status=None)
            if result.stdout != "20 ready\n100000 kill\n":  # Our kill came too late.
                self.assertRegex(result.stderr, r"\A.*: [1-9]\d* marks, all as recorded\n\Z")
            for path in self.dir.iterdir():
                path.unlink()

    def test_a_full_disk_does_not_stop_the_game_and_the_replay_names_the_frame(self):
        result = self.play("small_ring", "10:jam", "60:unjam", "60:quit", RECORD)
        self.assertIn("a replay will not be exact", result.stderr)
        note = self.only("truncated")
        self.assertEqual(note["reason"], "dropped")
        moves = [move["frame"] for move in self.records("input") if move["type"] == "mousemove"]
        self.assertEqual({moves.count(frame) for frame in range(10, note["frame"])}, {100})
        self.assertLess(moves.count(note["frame"]), 100)
        self.assertEqual(self.only("end")["frames"], 61)
        verdict = self.play(REPLAY, status=1).stderr
        self.assertIn(f"not exact from frame {note['frame']}, where the journal dropped", verdict)


class StoredJournals(JournalCase):
    def test_a_version_1_journal_still_replays(self):
        shutil.copy(FIXTURES / "journal" / "version1.jsonl", self.dir / "run.jsonl")
        result = self.play(REPLAY)
        self.assertIn("66 marks, all as recorded", result.stderr)
        self.assertEqual(result.stdout, "30 error\n31 error\n650 quit\n")

    def test_a_version_1_spool_with_state_input_and_an_unfinished_block_still_replays(self):
        spool = (FIXTURES / "journal" / "version1.spool.gz").read_bytes()
        (self.dir / "run.spool").write_bytes(gzip.decompress(spool))
        (self.dir / "run.jsonl").touch()
        self.assertEqual(self.play(REPLAY).stdout, "200 jam\n201 unjam\n250 exit\n")
        self.telemetry("recover", ".")
        self.assertEqual(self.only("frames")["count"], 149)
        lines = (self.dir / "run.jsonl").read_text().replace('"text":"exit"', '"text":"quit"')
        (self.dir / "run.jsonl").write_text(lines)
        self.assertIn("14 marks, all as recorded", self.play(REPLAY).stderr)

    def test_the_script_in_the_docs_replays(self):
        page = (ROOT / "docs" / "journal-format.md").read_text()
        (self.dir / "run.jsonl").write_text(re.findall(r"```json\n(.*?)```", page, re.S)[-1])
        result = self.play(REPLAY)
        self.assertEqual(result.stdout.split(), ["10", "70", "80"])
        self.assertEqual(len(result.stderr.splitlines()), 1)
