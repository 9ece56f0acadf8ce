"""Event files for the tests of the tools that read them."""

import io
import json
import subprocess
import uuid
import zipfile

from harness import PROGRAMS, Case


def event(seq, name="step", payload=None, instance=1, **envelope):
    return {
        "schema_version": 1,
        "event": name,
        "event_id": str(uuid.UUID(int=instance << 64 | seq, version=4)),
        "timestamp_utc": "2026-12-25T04:54:26.118Z",
        "game_time": seq + 0.5,
        "session_id": "0f8fad5b-d9cb-469f-a165-70867728950e",
        "instance_id": f"{instance:016x}",
        "seq": seq,
        "player_id": "9f86d081884c7d659a2feaa0c55ad015",
        "is_server": False,
        "party_size": 3,
        "build": "0.4.1+a1b2c3d",
        "map": "Игрок €😀",
        "cheats_used": False,
        "payload": {"n": seq} if payload is None else payload,
    } | envelope


def text_of(events):
    return "".join(json.dumps(e, separators=(",", ":"), ensure_ascii=False) + "\n" for e in events)


def clean_text(count, instance=1):
    return text_of(event(seq, instance=instance) for seq in range(count))


class Pipe(io.BytesIO):
    """Makes zipfile put each entry's sizes after its bytes."""

    def seek(self, *_):
        raise OSError


def zip_of(files, method=zipfile.ZIP_DEFLATED, streamed=False):
    buffer = Pipe() if streamed else io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


class FilesCase(Case):
    def write(self, name, content):
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def assert_cat(self, path, expected, warnings=0, status=0):
        """Returns what was said on standard error."""
        result = self.telemetry("cat", path, status=status)
        self.assertEqual(result.stdout, expected)
        self.assertEqual(len(result.stderr.splitlines()), warnings, result.stderr)
        return result.stderr

    def start_puppet(self, folder):
        return self.start_program(
            PROGRAMS / "puppet_game", folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def order(self, puppet, orders):
        puppet.stdin.write(orders.encode())
        puppet.stdin.flush()
        self.assertEqual(puppet.stdout.read(len(orders)), orders.encode())

    def leave_spool(self, folder):
        """A dead game's file with steps 0 and 1, and its spool with steps 2 to 4."""
        for _ in range(20):
            self.run_program(PROGRAMS / "puppet_game", folder, stdin="eefeee")
            (spool,) = (self.dir / folder).glob("*.spool")
            file = spool.with_suffix(".jsonl")
            if file.read_bytes().count(b"\n") <= 2:
                return file, spool
            # A slow flush wakes the writer once more, which then writes some of the later steps.
            file.unlink()
            spool.unlink()
        self.fail("the game always wrote more than it flushed")


def steps(text):
    lines = map(json.loads, text.splitlines())
    return [line["payload"]["n"] for line in lines if line["event"] != "process_died"]
