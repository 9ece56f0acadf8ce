"""Sample games that upload into scripts/cluster while things break."""

import signal
import subprocess
import time

from cluster import ClusterCase
from harness import read_lines
from playing import GameCase
from playtest_oracle import grouped


class Faults(ClusterCase, GameCase):
    def launch(self, number, *flags):
        return self.start_game(
            "-headless",
            "-telemetry",  # Keeps the files that were delivered, to compare with
            f"-telemetry-dir=games/{number}",
            f"-telemetry-url={self.cluster.url}",
            "-upload-format=clickhouse",
            f"-upload-ca={self.cluster.certificate}",
            "-upload-interval-ms=1000",
            *flags,
            env={"TELEMETRY_UPLOAD_KEY": self.cluster.key("game")},
            stderr=subprocess.DEVNULL,
        )

    def wait_until(self, is_done):
        deadline = time.monotonic() + 120
        while not is_done():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.2)

    def wait_for_more_events(self):
        def count():
            return int(self.cluster.rows("SELECT count() FROM telemetry.events")[0][0])

        before = count()
        self.wait_until(lambda: count() > before)

    def emitted_by(self, number):
        paths = (self.dir / "games" / str(number)).glob("*.jsonl")
        return [line for path in paths for line in read_lines(path)]

    def is_behind(self, number, stored):
        has_spool = any((self.dir / "games" / str(number)).glob("*.spool"))
        return has_spool or any(line["event_id"] not in stored for line in self.emitted_by(number))

    def relaunch_those_behind(self):
        """A launch sends what the last one left. On a busy machine it may leave some in turn."""
        stored = set(self.cluster.event_ids())
        behind = [number for number in range(20) if self.is_behind(number, stored)]
        for number in behind:
            self.assert_exit(self.launch(number, "-frames=1"))
        return behind

    def test_twenty_games_lose_and_repeat_nothing_through_kills_and_restarts(self):
        games = []
        for number in range(20):
            script = ["set share_data on", "wait 3000", "cheat.god" if number == 19 else "wait 1"]
            script += ["debug.stall 500; wait 150"] * 1000  # Spreads the play over the faults
            flags = f"-telemetry-seed={number}", f"-map={['gym', 'mine', 'marsh'][number % 3]}"
            games.append(self.launch(number, *flags, f"-exec={'; '.join(script)}"))
        instances = "SELECT uniqExact(instance_id) FROM telemetry.events"
        self.wait_until(lambda: self.cluster.rows(instances) == [["20"]])

        for part, victims in [("shard2", games[0:3]), ("nginx", games[3:6])]:
            self.cluster.run("stop", part)
            time.sleep(1.5)  # Every game tries an upload
            for game in victims:
                game.kill()
            self.cluster.run("start", part)
            self.wait_for_more_events()
        for game in games[6:]:
            game.terminate()
        self.assert_exit(*games[:6], status=-signal.SIGKILL)
        self.assert_exit(*games[6:])
        self.assertEqual(len(list(self.dir.glob("games/*/*.spool"))), 6)

        self.wait_until(lambda: not self.relaunch_those_behind())
        lines = [line for number in range(20) for line in self.emitted_by(number)]
        self.assertTrue(self.cluster.event_ids() == sorted(line["event_id"] for line in lines))
        for own in grouped(lines, lambda line: line["instance_id"]).values():
            self.assertEqual(sorted(line["seq"] for line in own), list(range(len(own))))
        report = self.assert_same_as_sqlite("games")
        self.assert_matches_lines(report, lines)
        self.assert_holds(report["health"], {"crashes": 6, "tainted_sessions": 1})
        self.assertEqual(self.answer(report, "time_to_kill")["status"], "answered")
