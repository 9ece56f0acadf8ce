"""OTLP bodies against the protocol's own definitions, and ClickHouse rows against ClickHouse."""

import json
import re
import shutil
import subprocess
import sys
import unittest
from functools import cache

from backend import Backend, Reply, in_turn
from event_files import event, text_of
from harness import ROOT, TOOLS, needs, parse_lines, read_lines
from uploading import UploadCase

UNIX_MS = 1_798_174_466_118
PAYLOAD = {
    "text": 'Игрок "1"\\\n\t\x01€😀',
    "least": -(2**63),
    "seed": 13097442885663472141,
    "real": 0.1,
    "tiny": 5e-324,
    "yes": True,
    "nothing": None,
    "list": [1, "two", [], {}, None],
    "inner": {"": {"b": False}},
}
EVENTS = [
    event(0, payload=PAYLOAD, context={"variant": "b"}, sample_rate=0.25),
    event(1, payload={}, session_id=None, game_time=3, is_server=True, player_id=""),
]
STRICT_TABLE = """
CREATE TABLE strict AS telemetry.events ENGINE = MergeTree ORDER BY seq;
ALTER TABLE strict MODIFY COLUMN build FixedString(13);
"""

# The parser lets snake_case keys, enum names and bare 64-bit numbers pass. The message printed
# again by the protocol's rules has none of those, so a body that follows them comes back the same.
PRINT_AGAIN = """
import sys
from google.protobuf import json_format
from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest
request = json_format.Parse(sys.stdin.buffer.read(), ExportLogsServiceRequest())
print(json_format.MessageToJson(request, use_integers_for_enums=True))
"""


@cache
def python_with_definitions():
    for python in TOOLS / "bin" / "python3", sys.executable:
        probe = [python, "-c", "import opentelemetry.proto"]
        if shutil.which(python) and not subprocess.call(probe, stderr=subprocess.DEVNULL):
            return python
    raise unittest.SkipTest("not installed: opentelemetry-proto")


def without_empty_lists(pairs):
    return {key: value for key, value in pairs if value != []}


def decode(value):
    """An AnyValue as plain JSON."""
    ((kind, inside),) = value.items() or [(None, None)]
    if kind == "arrayValue":
        return [decode(item) for item in inside["values"]]
    if kind == "kvlistValue":
        return decode_pairs(inside["values"])
    return int(inside) if kind == "intValue" else inside


def decode_pairs(pairs):
    decoded = {pair["key"]: decode(pair["value"]) for pair in pairs}
    assert len(decoded) == len(pairs), f"a key is repeated in {pairs}"
    return decoded


class Otlp(UploadCase):
    def send(self, text, *more):
        backend = Backend(self)
        self.write("in/a.jsonl", text)
        self.upload(backend.url, *more, format="otlp")
        (request,) = backend.requests
        return request

    def test_bodies_parse_with_the_protocols_definitions_and_follow_its_json_rules(self):
        deep = json.loads('{"a":' * 60 + "1" + "}" * 60)
        odd = (
            '{"event":"bare","event_id":"x","payload":{"a":1,"\\u0061":2,"b":1e999,"c":"\\ud800"}}'
        )
        body = self.send(text_of([*EVENTS, event(2, payload=deep)]) + odd).body.decode()
        again = self.run_program(python_with_definitions(), "-c", PRINT_AGAIN, stdin=body).stdout
        # Defaults may be printed or left out.
        ours = json.loads(body.replace('"key":"",', ""), object_pairs_hook=without_empty_lists)
        self.assertEqual(ours, json.loads(again))
        self.assertEqual(len(ours["resourceLogs"][0]["scopeLogs"][0]["logRecords"]), 4)

    def test_a_record_holds_every_value_of_its_line(self):
        request = self.send(text_of(EVENTS), "--service", 'my "game"')
        self.assertEqual(request.path, "/v1/logs")
        self.assertEqual(request.headers["Content-Type"], "application/json")
        resource = json.loads(request.body)["resourceLogs"][0]["resource"]
        self.assertEqual(decode_pairs(resource["attributes"]), {"service.name": 'my "game"'})
        payloads = PAYLOAD | {"seed": str(PAYLOAD["seed"])}, {}
        for record, line, payload in zip(request.rows, EVENTS, payloads, strict=True):
            self.assertEqual(record["timeUnixNano"], f"{UNIX_MS}000000")
            self.assertEqual((record["eventName"], record["severityNumber"]), ("step", 9))
            self.assertEqual(decode(record["body"]), payload)
            envelope = {k: v for k, v in line.items() if v is not None}
            del envelope["payload"], envelope["timestamp_utc"]
            self.assertEqual(decode_pairs(record["attributes"]), envelope)

    def test_of_a_repeated_key_the_last_is_sent(self):
        line = text_of([event(0)]).replace('{"n":0}', '{"a":1,"b":2,"\\u0061":3}')
        self.assertEqual(decode(self.send(line).rows[0]["body"]), {"b": 2, "a": 3})

    def test_a_partial_success_is_counted_and_never_retried(self):
        self.write_steps(5)
        for count in 2, "2":
            reply = Reply(200, json.dumps({"partialSuccess": {"rejectedLogRecords": count}}))
            backend = Backend(self, in_turn(reply))
            result = self.upload(backend.url, format="otlp", status=1)
            self.assertRegex(result.stdout, "^3 events delivered .*, 2 refused")
            self.upload(backend.url, format="otlp")
            self.assertEqual(len(backend.requests), 1)


class ClickHouse(UploadCase):
    def test_rows_are_flat_with_no_null_and_the_statement_is_added_once(self):
        backend = Backend(self)
        self.write("in/a.jsonl", text_of(EVENTS))
        for query in "", "?query=INSERT+INTO+mine+FORMAT+JSONEachRow":
            self.upload(backend.url + query, format="clickhouse")
        self.assertEqual(
            [request.path.split("+")[2] for request in backend.requests],
            ["telemetry.events", "mine"],
        )
        kinds = {type(value) for row in backend.rows for value in row.values()}
        self.assertEqual(kinds, {str, int, float})

    def test_a_time_in_another_zone_is_converted_and_an_unreadable_one_is_a_warning(self):
        backend = Backend(self)
        times = "2026-12-25T05:54:26.118+0100", "25/12/2026", "26/12/2026"
        self.write("in/a.jsonl", text_of(event(n, timestamp_utc=t) for n, t in enumerate(times)))
        (warning,) = self.upload(backend.url, format="clickhouse").stderr.splitlines()
        self.assertIn("a.jsonl:2", warning)
        self.assertEqual([row["timestamp_ms"] for row in backend.rows], [UNIX_MS, 0, 0])

    @needs("clickhouse-server", "clickhouse-client", "nginx", "openssl")
    def test_one_bad_row_that_it_answers_with_500_does_not_block_the_rest(self):
        def shard(action, statements=""):
            command = ROOT / "scripts" / "cluster", action, "cluster", "shard1"
            return self.run_program(*command, stdin=statements).stdout

        self.addCleanup(shard, "stop")
        shard("start")
        shard("sql", STRICT_TABLE)
        port = re.search(r"<http_port>(\d+)", (self.dir / "cluster/shard1/config.xml").read_text())
        password = (self.dir / "cluster/admin.key").read_text().strip()
        url = f"http://default:{password}@127.0.0.1:{port[1]}/"
        bad = event(2, build="longer than the column is")
        good = [*EVENTS, *map(event, range(3, 50))]
        self.write("in/a.jsonl", text_of([*good[:2], bad, *good[2:]]))

        query = "?query=INSERT+INTO+strict+FORMAT+JSONEachRow"
        result = self.upload(url + query, format="clickhouse", status=1)
        self.assertIn("answered 500", result.stderr)
        self.assertEqual(read_lines(self.dir / "in/a.jsonl.rejected"), [bad])
        rows = parse_lines(shard("sql", "SELECT * FROM strict ORDER BY seq FORMAT JSONEachRow"))
        self.assertEqual([row["event_id"] for row in rows], [line["event_id"] for line in good])
        self.assertEqual(json.loads(rows[0]["payload"]), PAYLOAD)
        self.assertEqual(
            [(r["timestamp_ms"], r["map"], r["sample_rate"], r["context"]) for r in rows[:2]],
            [
                (str(UNIX_MS), "Игрок €😀", 0.25, '{"variant":"b"}'),
                (str(UNIX_MS), "Игрок €😀", 1, "{}"),
            ],
        )
