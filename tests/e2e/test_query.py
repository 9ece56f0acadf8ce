"""`telemetry query`."""

import csv
import io
import json
import os
import pty
import random
import statistics
import subprocess

from collected import DatabaseCase
from event_lines import Peer
from harness import TELEMETRY

COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"


class QueryCase(DatabaseCase):
    def setUp(self):
        super().setUp()
        self.send(Peer("ann").play())
        self.collect()

    def query(self, sql, *flags, **options):
        return self.telemetry("query", self.db, sql, *flags, **options).stdout

    def refusal(self, sql, *flags):
        result = self.telemetry("query", self.db, sql, *flags, status=2)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def with_maps(self, *maps):
        """Collects an event on each map, and returns the query that lists them."""
        peer = Peer("bob")
        for name in maps:
            peer.envelope["map"] = name
            peer.emit("jump")
        self.send(peer)
        self.collect()
        return "SELECT map FROM jump ORDER BY seq"


class Formats(QueryCase):
    def test_table_aligns_text_left_and_numbers_right_in_any_script(self):
        sql = "SELECT 'テスト' AS map, 7 AS n, 'a' AS z"
        sql += " UNION ALL VALUES ('Игра', 1234.5, ''), ('', NULL, 'b')"
        expected = [
            "map          n  z",
            "------  ------  -",
            "テスト       7  a",
            "Игра    1234.5",
            "          NULL  b",
        ]
        self.assertEqual(self.query(sql).splitlines(), expected)

    def test_table_longer_than_a_page_has_every_row_and_one_header(self):
        lines = self.query(COUNTING + " LIMIT 300000").splitlines()
        self.assertTrue([int(line) for line in lines[2:]] == list(range(1, 300_001)))

    def test_json_keeps_types_and_every_digit(self):
        sql = "SELECT 9223372036854775807 a, 0.1 + 0.2 b, '7' c, NULL d, 9e999 e, x'00ff' f"
        row = {"a": 2**63 - 1, "b": 0.1 + 0.2, "c": "7", "d": None, "e": None, "f": "00ff"}
        self.assertEqual(json.loads(self.query(sql, "--json")), [row])

    def test_json_keeps_columns_that_share_a_name(self):
        rows = json.loads(self.query("SELECT 1 AS a, 2 AS a, 3 AS a", "--json"))
        self.assertEqual(rows, [{"a": 1, "a:1": 2, "a:2": 3}])

    def test_no_rows_give_the_header_or_an_empty_array(self):
        sql = "SELECT map, seq FROM events WHERE 0"
        self.assertEqual(self.query(sql), "map  seq\n---  ---\n")
        self.assertEqual(self.query(sql, "--csv"), "map,seq\n")
        self.assertEqual(self.query(sql, "--json"), "[]\n")

    def test_csv_reads_back_as_the_same_text(self):
        maps = ["a,b", 'say "hi"', "two\nlines", "a;b", "a\tb", "テスト", "", "a-b=c", "C:\\maps"]
        rows = list(csv.reader(io.StringIO(self.query(self.with_maps(*maps), "--csv"))))
        self.assertEqual(rows, [["map"]] + [[name] for name in maps])

    def test_csv_cells_are_never_formulas_whatever_the_separator(self):
        maps = ["=1+1", "+1+1", "-1+1", "@SUM(1)", " =1", "\t=1", "\r=1", "\uff1d1", '"=1']
        sql = self.with_maps(*maps, "a;=1;b", "a\t=1", "a\n=1", 'a;"=1')
        text = self.query(sql.replace("map", 'seq, map AS "=map"'), "--csv")
        for separator in ",;\t":
            cells = [c for row in csv.reader(io.StringIO(text), delimiter=separator) for c in row]
            self.assertEqual([c for c in cells if c.strip().startswith(tuple("=+-@\uff1d"))], [])
        self.assertIn("0,'=1+1\n", text)

    def test_csv_leaves_negative_numbers_as_numbers(self):
        self.assertEqual(self.query("SELECT -5 a, -0.5 b, NULL c", "--csv"), "a,b,c\n-5,-0.5,\n")

    def test_control_characters_never_reach_the_terminal(self):
        sql = self.with_maps("\x1b[2J\x07\x00\r\x7f\x9b\tforged\nline")
        sql = sql.replace("map", "map AS \"\x1b[H\", CAST(x'9bff' AS TEXT)")
        for flags, line_count in (([], 3), (["--csv"], 2), (["--json"], 3)):
            screen, terminal = pty.openpty()
            subprocess.run([TELEMETRY, "query", self.db, sql, *flags], stdout=terminal, check=True)
            os.close(terminal)
            with open(screen, encoding="utf-8", newline="\r\n") as shown:
                lines = [shown.readline().removesuffix("\r\n") for _ in range(line_count)]
            self.assertTrue("".join(lines).isprintable(), lines)
            self.assertRegex("".join(lines), r"forged\\nline")

    def test_endless_rows_stop_when_the_reader_does(self):
        for flags in ([], ["--csv"], ["--json"]):
            command = [TELEMETRY, "query", self.db, COUNTING, *flags]
            process = self.start_program(*command, stdout=subprocess.PIPE)
            process.stdout.readline()
            process.stdout.close()
            self.assertIn(process.wait(timeout=60), (0, -13))


class Quantiles(QueryCase):
    def test_they_equal_pythons(self):
        rng = random.Random(2)
        for count in (2, 3, 10, 101):
            values = [rng.choice([rng.randint(-9, 9), rng.random()]) for _ in range(count)]
            sql = (
                "SELECT median(value) m, percentile(value, 0) a, percentile(value, 95) b,"
                f" percentile(value, 100) c FROM json_each('{json.dumps([*values, None])}')"
            )
            row = json.loads(self.query(sql, "--json"))[0]
            p95 = statistics.quantiles(values, n=100, method="inclusive")[94]
            expected = [statistics.median(values), min(values), p95, max(values)]
            for actual, wanted in zip(row.values(), expected, strict=True):
                self.assertAlmostEqual(actual, wanted, places=12)

    def test_one_row_gives_itself_and_none_gives_null(self):
        sql = "SELECT median(seq) FILTER (WHERE seq = 3) a, median(NULL) b FROM events"
        self.assertEqual(json.loads(self.query(sql, "--json")), [{"a": 3, "b": None}])

    def test_text_or_a_wrong_percent_is_an_error(self):
        self.assertIn("need numbers", self.refusal("SELECT median(map) FROM events"))
        self.assertIn("0 to 100", self.refusal("SELECT percentile(seq, 101) FROM events", "--csv"))
        self.assertIn("one p", self.refusal("SELECT percentile(seq, seq) FROM events", "--json"))


class Statements(QueryCase):
    def test_nothing_changes_the_database(self):
        before = self.db.read_bytes()
        for sql in (
            "DELETE FROM events",
            "DELETE FROM _events RETURNING id",
            "DROP VIEW sessions",
            "PRAGMA query_only = 0; PRAGMA user_version = 9",
            "ATTACH 'playtest.db' AS again; DELETE FROM again._events",
            "VACUUM",
        ):
            self.assertIn("only reads", self.refusal(sql))
        self.assertEqual(self.db.read_bytes(), before)

    def test_missing_database_is_not_created(self):
        self.assertIn("no such file", self.telemetry("query", "x.db", "SELECT 1", status=2).stderr)
        self.assertFalse((self.dir / "x.db").exists())

    def test_script_may_have_comments_and_temporary_views(self):
        sql = "-- Kills\nCREATE TEMP VIEW k AS SELECT * FROM enemy_killed;\n"
        sql += "SELECT count(*) n FROM k; -- End"
        self.assertEqual(self.query(sql, "--csv"), "n\n3\n")
        saved_on_windows = "\ufeff" + sql.replace("\n", "\r\n")
        self.assertEqual(self.query("-", "--csv", stdin=saved_on_windows), "n\n3\n")

    def test_wrong_calls_say_what_is_wrong(self):
        self.assertIn("only the last", self.refusal("SELECT 1; SELECT 2"))
        self.assertIn("no statement", self.refusal(" ; "))
        self.assertIn("not both", self.refusal("SELECT 1", "--csv", "--json"))

    def test_mistake_is_placed_and_the_name_suggested(self):
        self.assertIn('did you mean "enemy_killed"', self.refusal("SELECT * FROM enemy_kiled"))
        message = self.refusal("SELECT enemy,\nk.time_to_kill FROM enemy_killed AS k")
        self.assertRegex(message, r'^SQL:2: no such column.*did you mean "time_to_kill_s"')

    def test_mistake_blames_the_sql_and_damage_blames_the_file(self):
        self.assertRegex(self.refusal("SELECT a b c"), r'^SQL: near "c": syntax error')
        content = self.db.read_bytes()
        self.db.write_bytes(content[:8192] + b"?" * 8192 + content[16384:])
        self.assertRegex(self.refusal("SELECT * FROM events"), "playtest.db: .*malformed")

    def test_failure_after_some_rows_leaves_json_unclosed(self):
        sql = "SELECT json(iif(seq < 2, '1', '{')) FROM events"
        with self.assertRaises(ValueError):
            json.loads(self.query(sql, "--json", status=2))
