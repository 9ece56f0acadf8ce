"""What the tests of the journal and of the crash handler share."""

from harness import PROGRAMS, Case, read_lines

DICE = PROGRAMS / "journal_game"
RECORD = "-telemetry-journal=run.jsonl"
REPLAY = "-telemetry-replay=run.jsonl"


class JournalCase(Case):
    def play(self, *arguments, env=None, **options):
        """Runs the dice game, whose application-data folder is `data`."""
        env = {"XDG_DATA_HOME": str(self.dir / "data"), **(env or {})}
        return self.run_program(DICE, *arguments, env=env, **options)

    def records(self, kind, name="run.jsonl"):
        return [line for line in read_lines(self.dir / name) if line["kind"] == kind]

    def only(self, kind, name="run.jsonl"):
        (record,) = self.records(kind, name)
        return record

    def files(self):
        found = (path for path in self.dir.rglob("*") if path.is_file())
        return sorted(str(path.relative_to(self.dir)) for path in found)

    def events(self):
        (path,) = self.dir.glob("Saved/Telemetry/*.jsonl")
        return read_lines(path)
