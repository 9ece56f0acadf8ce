"""What the tests of `telemetry report` share."""

import json

from harness import FIXTURES, PROGRAMS, Case

FRAGILE_GAME = PROGRAMS / "fragile_game"
# Made up, in the shapes that OpenGLContext writes.
FOREIGN = FIXTURES / "report" / "openglcontext.jsonl"
HEADER = {"kind": "header", "version": 1}
JOURNAL = "journal.jsonl"


def record(kind, frame, **keys):
    return {"kind": kind, "t": frame / 50, "frame": frame, **keys}


def mark(frame, name="lap", **fields):
    return record("mark", frame, name=name, fields=fields)


def strict_json(text):
    def refuse(word):
        raise ValueError(f"{word} is not JSON")

    return json.loads(text, parse_constant=refuse)


class ReportCase(Case):
    def write(self, *records):
        (self.dir / JOURNAL).write_text("".join(json.dumps(each) + "\n" for each in records))

    def report(self, *options, journal=JOURNAL, **run):
        return self.telemetry("report", journal, *options, **run)

    def summary(self, *options, **run):
        return strict_json(self.report("--json", *options, **run).stdout)

    def assert_has(self, summary, **expected):
        self.assertEqual({key: summary[key] for key in expected}, expected)
