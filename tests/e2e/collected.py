"""What the tests of `collect`, `query` and `forget` share."""

import contextlib
import json
import sqlite3

from event_lines import write_events
from harness import Case


class DatabaseCase(Case):
    """A test whose database is `self.db`, which it reads without the product's help."""

    def setUp(self):
        super().setUp()
        self.db = self.dir / "playtest.db"
        self.inbox = self.dir / "inbox"
        self.inbox.mkdir()

    def send(self, *peers):
        for peer in peers:
            write_events(self.inbox / f"session_{peer.instance_id[:8]}.jsonl", peer.events)

    def collect(self, *arguments, **options):
        """The counts, with standard error as "warnings". Without arguments it reads the inbox."""
        command = ["collect", *(arguments or [self.inbox]), "--into", self.db, "--json"]
        result = self.telemetry(*command, **options)
        return {**json.loads(result.stdout), "warnings": result.stderr}

    def rows(self, sql):
        with contextlib.closing(sqlite3.connect(self.db, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            return [dict(row) for row in db.execute(sql)]

    def column(self, sql):
        return [next(iter(row.values())) for row in self.rows(sql)]

    def assert_has(self, actual, **expected):
        self.assertEqual({key: actual[key] for key in expected}, expected)

    def assert_stored_once(self, events):
        stored = sorted(self.column("SELECT event_id FROM events"))
        self.assertTrue(stored == sorted({event["event_id"] for event in events}))
        self.assertEqual(self.column("PRAGMA integrity_check"), ["ok"])
