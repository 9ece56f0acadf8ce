"""What the tests of game-sample share."""

import json
import subprocess
import unittest

from building import cache_value
from harness import GAME, ROOT, Case, read_lines

CATALOGUE = ROOT / "catalogue" / "events.json"

needs_network = unittest.skipIf(
    cache_value("SAMPLE_NETWORK") == "OFF" or cache_value("ENET_LIBRARY").endswith("NOTFOUND"),
    "game-sample is built without ENet",
)


def names_of(events):
    return [event["event"] for event in events]


def payloads(events, name):
    return [event["payload"] for event in events if event["event"] == name]


def records(journal, kind):
    return [record for record in journal if record["kind"] == kind]


def marks(journal, name):
    return [mark for mark in records(journal, "mark") if mark["name"] == name]


class GameCase(Case):
    def events_in(self, folder):
        (path,) = (self.dir / folder).glob("*.jsonl")
        return read_lines(path)

    def play(self, folder, *flags, seed=1):
        """The events of a headless game."""
        self.game("-telemetry", f"-telemetry-dir={folder}", f"-telemetry-seed={seed}", *flags)
        return self.events_in(folder)

    def record(self, *flags, name="journal.jsonl", seed=1):
        """The records of a headless game's journal."""
        self.game(f"-telemetry-journal={name}", f"-telemetry-seed={seed}", *flags)
        return read_lines(self.dir / name)

    def replay(self, *flags, name="journal.jsonl", status=0):
        """What a headless replay says."""
        return self.game(f"-telemetry-replay={name}", *flags, status=status).stderr

    def assert_replays(self, *flags, name="journal.jsonl"):
        self.assertRegex(self.replay(*flags, name=name), r": [1-9]\d* marks, all as recorded\n$")

    def write_journal(self, name, journal):
        (self.dir / name).write_text("".join(json.dumps(record) + "\n" for record in journal))

    def start_game(self, *flags, **options):
        return self.start_program(GAME, *flags, stdout=subprocess.PIPE, text=True, **options)

    def start_server(self, *flags):
        """The process, and the flag that connects to it."""
        server = self.start_game(
            "-headless", "-server", "-port=0", *flags, stderr=subprocess.DEVNULL
        )
        line = server.stdout.readline()
        self.assertRegex(line, r"^listening on 127\.0\.0\.1:[1-9]\d*\n$")
        return server, f"-connect={line.split()[-1]}"

    def assert_exit(self, *processes, status=0):
        for process in processes:
            self.assertEqual(process.wait(timeout=120), status, process.args)
