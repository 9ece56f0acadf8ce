"""`telemetry emit`."""

import hashlib
import json
import unittest

from event_files import FilesCase, text_of
from harness import DATA, needs_data, parse_lines, read_lines


class Emit(FilesCase):
    def emit(self, text, *options):
        """Returns the run, and the events between those of the launch and the session."""
        result = self.telemetry("emit", "--dir", "out", *options, stdin=text)
        (path,) = (self.dir / "out").iterdir()
        events = read_lines(path)
        names = [event["event"] for event in events]
        self.assertEqual(
            names[:2] + names[-1:], ["app_started", "session_started", "session_ended"]
        )
        return result, events[2:-1]

    @needs_data
    def test_the_waves_events_come_out_with_equal_payloads(self):
        text = (DATA / "waves" / "events.jsonl").read_text(encoding="utf-8")
        result, events = self.emit(text)
        self.assertEqual((len(events), result.stderr), (4648, ""))
        for given, written in zip(parse_lines(text), events, strict=True):
            self.assertEqual(
                (written["event"], written["payload"]), (given["event"], given["payload"])
            )
        self.assertEqual(parse_lines(self.telemetry("cat", "out").stdout)[2:-1], events)
        self.telemetry("check", "out")

    def test_every_kind_of_value_is_kept(self):
        payload = {"seed": 13097442885663472141, "low": -(2**63), "real": 0.1, "huge": 1e300}
        payload |= {"text": 'a"\\\n\0€😀', "": None, "in": [[], {}, [True, {"é": [1, 2]}], "x"]}
        _, events = self.emit(json.dumps({"event": "all", "payload": payload, "seq": 99}))
        self.assertEqual((events[0]["payload"], events[0]["seq"]), (payload, 2))

    def test_it_is_one_clients_session_with_a_hashed_player(self):
        result, events = self.emit('{"event":"a"}\n', "--player", "tester-1", "--json")
        self.assertEqual(events[0]["player_id"], hashlib.sha256(b"tester-1").hexdigest()[:32])
        self.assertEqual((events[0]["is_server"], events[0]["payload"]), (False, {}))
        self.assertEqual(events[0]["session_id"], json.loads(result.stdout)["session_id"])

    def test_it_waits_rather_than_drops(self):
        line = text_of([{"event": "big", "payload": {f"k{n}": "x" * 250 for n in range(30)}}])
        self.assertEqual(len(self.emit(line * 2500)[1]), 2500)

    def test_a_bad_line_is_a_warning_with_its_number(self):
        lines = ['{"event":"a"}', "{", '{"payload":{}}', '{"event":"b","payload":[]}']
        lines += ['{"event":"c\\u0000"}', '{"event":"d"}']
        result, events = self.emit("\n".join(lines))
        self.assertEqual([event["event"] for event in events], ["a", "d"])
        places = [line.split(": ")[0] for line in result.stderr.splitlines()]
        self.assertEqual(places, [f"standard input:{n}" for n in (2, 3, 4, 5)])

    def test_an_event_past_a_limit_is_counted_with_its_line(self):
        wide = {"event": "wide", "payload": {f"k{n}": n for n in range(65)}}
        result = self.telemetry("emit", "--json", stdin=text_of([{"event": "a"}, wide]))
        self.assertRegex(result.stderr, "standard input:2: .*64")
        self.assertEqual(json.loads(result.stdout)["skipped_lines"], 1)
        self.assertIn('"too_large"', self.telemetry("cat", "Saved/Telemetry").stdout)

    def test_a_folder_that_cannot_be_written_is_an_error(self):
        folder = self.write("file", "") + "/out"
        result = self.telemetry("emit", "--dir", folder, stdin='{"event":"a"}', status=2)
        self.assertIn("file/out", result.stderr)

    def test_a_games_variables_do_not_reach_it(self):
        variables = {"TELEMETRY_JOURNAL": "journal.jsonl", "TELEMETRY_REPLAY": "gone.jsonl"}
        result = self.telemetry("emit", "--dir", "out", stdin='{"event":"a"}', env=variables)
        self.assertEqual((result.stderr, [path.name for path in self.dir.iterdir()]), ("", ["out"]))


if __name__ == "__main__":
    unittest.main()
