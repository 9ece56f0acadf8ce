"""Answers that are known from outside: published counts, and other tools on the same files."""

import csv
import re

from collected import DatabaseCase
from event_lines import Peer, as_text, write_events
from harness import DATA, ROOT, find_program, needs, needs_data

WAVES_COUNTS = {
    "slider_move_release": 1539,
    "arrow_move_release": 846,
    "skip_button": 566,
    "succeed": 534,
    "fail": 521,
    "begin": 277,
    "complete": 232,
    "reset_btn_press": 71,
    "menu_button": 35,
    "question_answer": 22,
    "dismiss_menu_button": 5,
}
MANUAL = (ROOT / "docs" / "database.md").read_text(encoding="utf-8")


@needs_data
class Waves(DatabaseCase):
    def test_real_plays_give_their_known_counts_however_often_they_arrive(self):
        text = (DATA / "waves" / "events.jsonl").read_text(encoding="utf-8")
        self.telemetry("emit", "--dir", self.inbox, stdin=text)
        first = self.collect()
        self.assert_has(self.collect(), added=0, duplicates=first["added"], damaged_lines=0)
        sql = "SELECT event, count(*) FROM events GROUP BY event"
        _, *rows = csv.reader(self.telemetry("query", self.db, sql, "--csv").stdout.splitlines())
        own = {"app_started": 1, "session_started": 1, "session_ended": 1}
        self.assertEqual({event: int(count) for event, count in rows}, WAVES_COUNTS | own)


class Manual(DatabaseCase):
    """The examples are run as the manual has them."""

    ANSWER = (("slime", 6, 1.0), ("troll", 1, 9.0))

    def setUp(self):
        super().setUp()
        ann, bob = Peer("ann").play(), Peer("bob").play(kills=2, ends=False)
        bob.emit("enemy_killed", enemy="troll", time_to_kill_s=9)
        outside = Peer("dan", session=None)
        outside.emit("enemy_killed", enemy="slime", time_to_kill_s=0.5)
        cheater = Peer("cat", session="second", cheats_used=True).play()
        self.send(ann, outside, cheater, Peer("eve", session="second").play())
        write_events(self.inbox / "again" / "copy.jsonl", ann.events)
        (self.inbox / "crashed.jsonl").write_text(as_text(bob.events) + '{"schema_version":1,"ev')

    def example(self, word):
        return next(text for text in re.findall(r"```sh\n(.*?)```", MANUAL, re.S) if word in text)

    def assert_answers(self, lines):
        rows = tuple((name, int(kills), float(median)) for name, kills, median in csv.reader(lines))
        self.assertEqual(rows, self.ANSWER)

    def test_query_gives_the_answer(self):
        self.collect()
        sql = self.example("median(time_to_kill_s)").split('"')[1]
        self.assert_answers(self.telemetry("query", self.db, sql, "--csv").stdout.splitlines()[1:])

    @needs("duckdb")
    def test_duckdb_gives_the_same(self):
        script = self.example("duckdb -csv").replace("duckdb", find_program("duckdb"), 1)
        self.assert_answers(self.run_program("sh", "-c", script).stdout.splitlines()[1:])

    @needs("jq")
    def test_jq_gives_the_same(self):
        self.assert_answers(self.run_program("sh", "-c", self.example("| jq")).stdout.splitlines())
