"""Event lines as the library writes them, for tests that need to choose every value."""

import datetime
import hashlib
import json
import uuid

START_MS = 1_798_174_466_000


def hashed(raw_id, salt=""):
    return hashlib.sha256((salt + raw_id).encode()).hexdigest()[:32]


def session_id(name):
    return str(uuid.UUID(hashed(name), version=4))


def as_text(events):
    return "".join(json.dumps(e, separators=(",", ":"), ensure_ascii=False) + "\n" for e in events)


def write_events(path, events):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(as_text(events), encoding="utf-8")
    return path


class Peer:
    """One run of a game. Its events are a second apart, and `envelope` may change between them."""

    def __init__(self, name, session="first", **envelope):
        self.instance_id = hashed(name, "instance")[:16]
        self.events = []
        self.envelope = {
            "session_id": session and session_id(session),
            "player_id": "" if envelope.get("is_server") else hashed(name),
            "is_server": False,
            "party_size": 2,
            "build": "0.4.1",
            "map": "gym",
            "cheats_used": False,
            **envelope,
        }

    def emit(self, name, **payload):
        seq = len(self.events)
        ms = START_MS + 1000 * seq
        bits = int(f"{ms:012x}{self.instance_id[:12]}{seq:08x}", 16)
        bits = bits & ~(0xF << 76 | 3 << 62) | 7 << 76 | 2 << 62
        time = datetime.datetime.fromtimestamp(ms // 1000, datetime.timezone.utc)
        event = {
            "schema_version": 1,
            "event": name,
            "event_id": str(uuid.UUID(int=bits)),
            "timestamp_utc": time.strftime("%Y-%m-%dT%H:%M:%S.000Z"),
            "game_time": seq + 0.25,
            "session_id": None,
            "instance_id": self.instance_id,
            "seq": seq,
            **self.envelope,
        }
        late = {
            key: event.pop(key) for key in ("context", "sample_rate", "replayed") if key in event
        }
        self.events.append({**event, "payload": payload, **late})
        return self.events[-1]

    def play(self, kills=3, ends=True):
        self.emit("session_started")
        for kill in range(kills):
            self.emit("enemy_killed", enemy="slime", time_to_kill_s=kill + 0.5)
        if ends:
            self.emit("session_ended", duration_s=kills + 1)
        return self
