"""What the tests of `playtest` share: a made-up playtest, and ways to check a report."""

import json
import math
import random

from event_lines import Peer, hashed, session_id, write_events
from harness import Case
from playtest_oracle import Oracle, is_number

HOSTILE = "</script><img onerror=alert(1) src=x>'\"\\{events}\x1b[2J"


def sampled(peer, rate, name, **payload):
    peer.emit(name, **payload)["sample_rate"] = rate


def play_wave(chance, server, clients, wave):
    quality = chance.choice([0.1, 0.3, round(chance.random(), 3)])
    is_automatic = chance.random() < 0.4
    shares = {client.envelope["player_id"]: 0.5 for client in clients}
    server.emit(
        "activity_completed",
        activity=chance.choice(["anvil", "anvil", "kiln"]),
        contribution_by_player=shares,
        quality=quality,
        auto_play=is_automatic,
    )
    server.emit("weapon_equipped", weapon_id=wave, quality=quality, crafted=True)
    server.emit("assembly_rejected", reason=chance.choice(["missing_part", "low_quality"]))
    for _ in range(6):
        enemy, seconds = chance.choice([("slime", 3), ("slime", 3), ("golem", 9)])
        server.emit("enemy_spawned", enemy=enemy, wave=wave)
        time = round(seconds * (1.5 - quality) * chance.uniform(0.8, 1.2), 2)
        weapon = chance.choice([wave, wave, wave, 0])
        server.emit("enemy_killed", enemy=enemy, weapon_id=weapon, time_to_kill_s=time)
    server.emit("enemy_killed", enemy="slime", weapon_id=wave, time_to_kill_s=None)

    for client in clients:
        place = {"x": round(chance.gauss(0, 12), 2), "y": round(chance.gauss(5, 6), 2)}
        reason = chance.choice(["too_far", "too_far", "busy"])
        for peer in (server, client):
            sampled(peer, 0.25, "movement_sample", **place)
            sampled(peer, 0.1, "interaction_refused", prop="anvil", reason=reason)
            sampled(peer, 0.5, "jump", player=client.envelope["player_id"], **place)
            if wave % 3 == 0:
                peer.emit("player_died", **place)
    for peer in (server, *clients):
        mode = chance.choice(["first_person", "third_person", "top_down"])
        peer.emit("camera_mode_changed", **{"from": mode}, time_in_mode_s=chance.uniform(1, 90))
        frame_ms = round(chance.uniform(8, 20), 2)
        peer.emit("perf_sample", frame_ms=frame_ms, p95_frame_ms=frame_ms + 4)
    server.emit(
        "not_in_the_catalogue",
        nested={"level": -1, "list": [1, "]", {"a": '"}'}]},
        level=wave,
        mixed=chance.choice([1, 2.5, 2.5, 3, 1e6, "text", None, True, [1, 2]]),
        seed=13097442885663472141,
        word=f"w{chance.randrange(12)}",
    )


def made_up_playtest():
    """Eight sessions' peers: a crash, a cheater, gaps, a missing server and hostile names."""
    chance, peers = random.Random(3), []
    for number in range(8):
        shared = {
            "player_id": "",
            "build": f"0.{number % 2}",
            "map": ["gym", "cave", HOSTILE][number % 3],
        }
        server = Peer(f"server {number}", None, is_server=True, **shared)
        clients = [Peer(f"client {number}.{i}", None, **shared) for i in range(2)]
        for i, peer in enumerate([server, *clients]):
            peer.emit("app_started", platform="linux")
            peer.envelope["session_id"] = session_id(f"session {number}")
            peer.envelope["player_id"] = hashed(f"player {(number + i) % 5}") if i else ""
            peer.emit("session_started")
        for wave in range(1, 3 + number):
            play_wave(chance, server, clients, wave)
        server.emit(HOSTILE, **{HOSTILE: HOSTILE})
        if number == 1:
            clients[0].envelope["cheats_used"] = True
            clients[0].emit("cheat_used", command="god")
        if number == 2:
            clients[1].emit("events_dropped", count=7, reason="ring_full")
        for peer in [server, *clients][: 2 if number == 3 else 3]:
            peer.emit("session_ended", duration_s=len(peer.events))
        if number == 4:
            del server.events[10:13]
        peers += clients if number == 5 else [server, *clients]
    return peers


def lines_of(peers):
    return [line for peer in peers for line in peer.events]


class PlaytestCase(Case):
    maxDiff = None

    def send(self, peers, folder="inbox"):
        for peer in peers:
            write_events(self.dir / folder / f"session_{peer.instance_id}.jsonl", peer.events)

    def report(self, *arguments, **options):
        return json.loads(self.telemetry("playtest", *arguments, "--json", **options).stdout)

    def ask(self, **files):
        """Writes questions, with `_twin` for the ClickHouse suffix, and gives the options."""
        (self.dir / "questions").mkdir(exist_ok=True)
        for name, text in files.items():
            path = self.dir / "questions" / f"{name.replace('_twin', '.clickhouse')}.sql"
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return "--questions", "questions"

    def answer(self, report, name):
        return next(answer for answer in report["questions"] if answer["name"] == name)

    def assert_holds(self, actual, expected, path="report"):
        """Like assertEqual, but reals may differ in their last digits and objects may have more."""
        if isinstance(expected, dict):
            for key, value in expected.items():
                self.assertIn(key, actual, path)
                self.assert_holds(actual[key], value, f"{path}.{key}")
        elif isinstance(expected, list):
            self.assertEqual(len(actual), len(expected), f"{path}: {actual} != {expected}"[:2000])
            for index, pair in enumerate(zip(actual, expected, strict=True)):
                self.assert_holds(*pair, f"{path}[{index}]")
        elif not (is_number(expected) and math.isclose(actual, expected, abs_tol=1e-9)):
            self.assertEqual(actual, expected, path)

    def assert_matches_lines(self, report, lines, **filters):
        expected = Oracle(lines, **filters).report(report["timeline"])
        self.assert_holds(report, expected)
        return expected
