"""What the tests of consent and uploading share."""

import os
import subprocess
import time
from unittest import mock

from event_files import FilesCase, event, text_of
from harness import PROGRAMS, parse_lines

GAME = PROGRAMS / "upload_game"


def ids(rows):
    return [row["event_id"] for row in rows]


def named(rows, name):
    return [row for row in rows if row["event"] == name]


class Game:
    """A running upload_game. `settings` are its GAME_* variables."""

    def __init__(self, case, flags, settings):
        self.log = case.dir / f"warnings_{time.monotonic_ns()}"
        variables = {f"GAME_{name.upper()}": str(value) for name, value in settings.items()}
        with self.log.open("w") as log:
            self.process = case.start_program(
                GAME,
                *flags,
                env=os.environ | variables,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    def say(self, *lines):
        """Returns the answer to the last."""
        for line in lines:
            print(line, file=self.process.stdin, flush=True)
            answer = self.process.stdout.readline()
            assert answer, f"the game died at {line!r}: {self.warnings()}"
        return answer.strip()

    def quit(self):
        """Returns the seconds that the library took."""
        took_ms = float(self.say("quit"))
        assert self.process.wait(60) == 0, self.warnings()
        return took_ms / 1000

    def kill(self):
        self.process.kill()
        self.process.wait()

    def warnings(self):
        return self.log.read_text().splitlines()


class UploadCase(FilesCase):
    def setUp(self):
        super().setUp()
        self.folder = self.dir / "Saved" / "Telemetry"
        # The machine's own proxies, keys and journals stay out of it.
        variables = {
            name: value
            for name, value in os.environ.items()
            if not name.lower().endswith("_proxy") and name != "TELEMETRY_UPLOAD_KEY"
        }
        variables["XDG_DATA_HOME"] = str(self.dir / "data")
        patch = mock.patch.dict(os.environ, variables, clear=True)
        patch.start()
        self.addCleanup(patch.stop)

    def launch(self, *flags, **settings):
        return Game(self, flags, settings)

    def grant(self):
        self.write("Saved/Telemetry/consent.json", '{"version":1,"consent":"granted"}\n')

    def play(self, *lines, flags=(), **settings):
        game = self.launch(*flags, **settings)
        game.say("telemetry.Status", *lines)
        game.quit()
        return game

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.005)

    def stored_names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def stored_events(self):
        return parse_lines(self.telemetry("cat", self.folder, status=None).stdout)

    def write_steps(self, count, name="in/a.jsonl", instance=1):
        events = [event(seq, instance=instance) for seq in range(count)]
        self.write(name, text_of(events))
        return events

    def upload(self, url, *more, path="in", format="ndjson", **options):
        return self.telemetry("upload", path, "--url", url, "--format", format, *more, **options)
