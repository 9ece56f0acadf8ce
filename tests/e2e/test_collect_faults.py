"""`telemetry collect` when it is killed, shares its database or runs out of room."""

import json
import resource
import signal
import subprocess
import time

from collected import DatabaseCase
from event_lines import Peer, as_text
from harness import TELEMETRY

PEERS = [Peer(f"player{n}", session=f"match{n // 2}").play(kills=4998) for n in range(8)]
EVENTS = [event for peer in PEERS for event in peer.events]
LINES = as_text(EVENTS).encode().splitlines(keepends=True)


class Faults(DatabaseCase):
    def send_files(self, count):
        for n in range(count):
            (self.inbox / f"{n}.jsonl").write_bytes(b"".join(LINES[5000 * n : 5000 * (n + 1)]))

    def start_collect(self, path, **options):
        command = [TELEMETRY, "collect", path, "--into", self.db, "--json"]
        return self.start_program(*command, stdout=subprocess.PIPE, **options)

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.001)

    def ask(self, sql):
        return json.loads(self.telemetry("query", self.db, sql, "--json").stdout)[0]

    def assert_in_step(self):
        """Returns the count of events, which `sessions` must agree with."""
        counts = self.ask(
            "SELECT count(*) AS a, (SELECT total(events) FROM sessions) b FROM events"
        )
        self.assertEqual(counts["a"], counts["b"])
        return counts["a"]

    def assert_complete(self):
        self.assert_stored_once(EVENTS)
        sessions = self.rows("SELECT peers, events, ended_cleanly, events_lost FROM sessions")
        whole = {"peers": 2, "events": 10_000, "ended_cleanly": 1, "events_lost": 0}
        self.assertEqual(sessions, [whole] * 4)

    def test_kill_inside_a_transaction_leaves_a_database_that_the_next_run_completes(self):
        self.send_files(1)
        self.collect()
        size = self.db.stat().st_size
        process = self.start_collect("-", stdin=subprocess.PIPE)
        process.stdin.write(b"".join(LINES))
        self.wait_until(lambda: self.db.stat().st_size > size)
        process.kill()
        process.wait()

        kept = self.assert_in_step()
        self.assertGreaterEqual(kept, 5000)
        self.send_files(8)
        self.assert_has(self.collect(), added=len(EVENTS) - kept, duplicates=kept)
        self.assert_complete()

    def test_kills_from_the_first_moment_on_lose_nothing(self):
        self.send_files(8)
        for delay_s in (0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05):
            process = self.start_collect(self.inbox)
            self.wait_until(self.db.exists)
            time.sleep(delay_s)
            process.kill()
            process.wait()
        self.collect()
        self.assert_complete()

    def test_runs_at_once_into_a_new_database_add_each_event_once(self):
        self.send_files(8)
        processes = [self.start_collect(self.inbox) for _ in range(4)]
        counts = [json.loads(process.communicate(timeout=120)[0]) for process in processes]
        self.assertEqual([process.returncode for process in processes], [0] * 4)
        self.assertEqual(sum(count["added"] for count in counts), len(EVENTS))
        self.assert_complete()

    def test_run_on_a_quiet_pipe_lets_another_in_and_then_sees_its_events(self):
        self.collect()
        process = self.start_collect("-", stdin=subprocess.PIPE)
        process.stdin.write(b"".join(LINES[:7000]))
        process.stdin.flush()
        self.wait_until(self.assert_in_step)
        self.send_files(4)
        other = self.collect()
        piped = json.loads(process.communicate(b"".join(LINES[7000:]), timeout=120)[0])
        self.assertEqual(piped["added"] + other["added"], len(EVENTS))
        self.assert_complete()

    def test_lack_of_room_is_an_error_and_the_next_run_completes(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

        self.send_files(8)
        process = self.start_collect(self.inbox, stderr=subprocess.PIPE, preexec_fn=limit_files)
        output, errors = process.communicate(timeout=120)
        self.assertEqual((process.returncode, output), (2, b""))
        self.assertRegex(errors, rb"playtest.db: .*(disk|large)")
        self.assert_in_step()
        self.collect()
        self.assert_complete()
