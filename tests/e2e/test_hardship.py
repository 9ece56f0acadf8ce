"""A game on a machine that is not like its developer's."""

import subprocess
from collections import Counter

from harness import PROGRAMS, Case, needs, read_lines


class Hardship(Case):
    @needs("localedef")
    def test_a_german_locale_changes_no_number(self):
        self.run_program("localedef", "-i", "de_DE", "-f", "UTF-8", self.dir / "de_DE.UTF-8")
        german = {"LOCPATH": str(self.dir), "LC_ALL": "de_DE.UTF-8"}
        result = self.run_program(PROGRAMS / "local_game", "-telemetry", env=german)
        self.assertEqual(result.stdout, "42,23\n")
        (path,) = self.dir.glob("Saved/Telemetry/*")
        self.assertIn('"game_time":1234.5,', path.read_text())
        self.assertIn('"payload":{"value":42.23}', path.read_text())

    def play_on_a_small_disk(self, when):
        (self.dir / "disk").mkdir()
        mount = "mount -t tmpfs -o size=2m tmpfs disk"
        isolated = ["unshare", "-Urm", "sh", "-c"]
        if subprocess.run([*isolated, mount], cwd=self.dir, check=False).returncode != 0:
            self.skipTest("this machine allows no mount namespace")
        script = f'{mount} && cd disk && "$0" "$1" && cp -r events ..'
        result = self.run_program(*isolated, script, PROGRAMS / "full_disk_game", when)
        (path,) = (self.dir / "events").iterdir()
        return result, read_lines(path)

    def assert_all_is_written_or_counted(self, events):
        names = Counter(event["event"] for event in events)
        drops = [event["payload"] for event in events if event["event"] == "events_dropped"]
        self.assertEqual([names["before"], names["full"], names["after"]], [100, 100, 100])
        self.assertEqual({drop["reason"] for drop in drops}, {"disk_full"})
        self.assertEqual(names["still_full"] + sum(drop["count"] for drop in drops), 5000)

    @needs("unshare")
    def test_writing_resumes_when_a_full_disk_has_room_again(self):
        result, events = self.play_on_a_small_disk("late")
        self.assertEqual(
            result.stdout, "before: ok\nfull: disk_full\nstill_full: disk_full\nafter: ok\n"
        )
        self.assertEqual(result.stderr.count("\n"), 1)
        self.assertIn("writing resumes when it can", result.stderr)
        self.assert_all_is_written_or_counted(events)

    @needs("unshare")
    def test_with_no_room_for_a_spool_the_queue_is_in_memory(self):
        result, events = self.play_on_a_small_disk("early")
        self.assertIn("the queue is in memory instead", result.stderr)
        self.assert_all_is_written_or_counted(events)
