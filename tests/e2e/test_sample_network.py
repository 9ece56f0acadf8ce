"""game-sample as a server and its clients, over ENet on loopback."""

import json
import signal

from harness import read_lines
from playing import CATALOGUE, GameCase, names_of, needs_network, payloads, records


def into(folder):
    return "-telemetry", f"-telemetry-dir={folder}"


@needs_network
class Network(GameCase):
    def play_together(self, server_flags, *each_clients_flags):
        players = f"-players={len(each_clients_flags)}"
        server, connect = self.start_server(players, "-telemetry-seed=1", *server_flags)
        clients = [self.start_game("-headless", connect, *flags) for flags in each_clients_flags]
        self.assert_exit(server, *clients)

    def test_a_server_and_two_clients_write_three_files_of_one_session(self):
        self.play_together(["-telemetry", "-frames=2000"], ["-telemetry"], ["-telemetry"])
        files = [read_lines(path) for path in (self.dir / "Saved/Telemetry").iterdir()]
        *clients, server = sorted(files, key=lambda events: events[0]["is_server"])
        roles = [{event["is_server"] for event in events} for events in (*clients, server)]
        self.assertEqual(roles, [{False}, {False}, {True}])
        self.assertEqual(len({event["session_id"] for events in files for event in events[1:]}), 1)

        self.assertEqual({event["player_id"] for event in server}, {""})
        joined = {join["player"] for join in payloads(server, "player_joined") if not join["bot"]}
        self.assertEqual({client[-1]["player_id"] for client in clients}, joined)
        for client in clients:
            own = client[-1]["player_id"]
            samples = [s for s in payloads(server, "movement_sample") if s["player"] == own]
            self.assertTrue(samples)
            self.assertEqual(payloads(client, "movement_sample"), samples)
        self.telemetry("check", "Saved/Telemetry", "--catalogue", CATALOGUE)

    def test_runs_emit_every_event_of_the_catalogue_between_them(self):
        self.play_together([*into("all/server"), "-frames=2000"], into("all/client"))
        # Errors beyond the catalogue's limit are counted in events_dropped.
        self.play("all/alone", "-frames=100000", "-exec=cheat.test" + "; nonsense" * 40)
        lines = self.telemetry("cat", "all").stdout.splitlines()
        emitted = set(names_of(map(json.loads, lines)))
        self.assertEqual(emitted, set(json.loads(CATALOGUE.read_text())["events"]))
        self.telemetry("check", "all", "--catalogue", CATALOGUE)

    def test_a_clients_cheat_taints_every_peer_once(self):
        self.play_together(
            [*into("server"), "-frames=1000", "-variant=tough_slimes"],
            [*into("cheat"), "-exec=wait 100; cheat.give"],
            into("honest"),
        )
        for peer in ("server", "cheat", "honest"):
            events = self.events_in(peer)
            self.assertEqual(payloads(events, "cheat_used"), [{"command": "cheat.give"}], peer)
            self.assertTrue(events[-1]["cheats_used"], peer)
            self.assertEqual(events[-1]["context"], {"variant": "tough_slimes"}, peer)

    def test_a_client_joins_and_leaves_a_running_game(self):
        server, connect = self.start_server("-realtime", *into("server"))
        self.game(connect, "-realtime", "-frames=30", *into("client"))
        self.game(connect, "-realtime", "-frames=10")  # By now the first has been seen out
        server.send_signal(signal.SIGTERM)
        self.assert_exit(server)
        own = self.events_in("client")[-1]["player_id"]
        left = payloads(self.events_in("server"), "player_left")
        self.assertEqual([each["reason"] for each in left if each["player"] == own], ["quit"])

    def test_a_full_party_turns_a_client_away(self):
        server, connect = self.start_server("-realtime", "-bots=15")
        seated = self.start_game("-headless", "-realtime", connect, "-exec=wait 2; help")
        seated.stdout.readline()
        self.assertIn("the server has no room", self.game(connect, status=1).stderr)
        server.send_signal(signal.SIGTERM)
        self.assert_exit(server, seated)

    def test_a_port_that_is_taken_is_named(self):
        _, connect = self.start_server("-realtime")
        port = connect.split(":")[1]
        message = self.game("-server", f"-port={port}", status=2).stderr
        self.assertIn(f"cannot listen on 127.0.0.1:{port}", message)

    def test_each_peers_journal_replays_with_no_other_peer(self):
        self.play_together(
            ["-frames=2000", "-telemetry-journal=server.jsonl", "-exec=wait 900; map mine"],
            ["-telemetry-journal=client.jsonl", "-trace=live.jsonl", "-exec=wait 50; cheat.give"],
            ["-frames=700"],
        )
        self.assert_replays(name="server.jsonl")
        self.assert_replays("-trace=replayed.jsonl", name="client.jsonl")
        self.assertEqual(
            read_lines(self.dir / "replayed.jsonl"), read_lines(self.dir / "live.jsonl")
        )

        journal = read_lines(self.dir / "client.jsonl")
        journal.remove(records(journal, "input")[500])
        self.write_journal("lossy.jsonl", journal)
        self.assertRegex(self.replay(name="lossy.jsonl", status=1), "marks as recorded, then ")

    def test_a_clients_journal_begun_in_mid_session_replays(self):
        server, connect = self.start_server("-players=1", "-frames=2000")
        self.game(connect, "-exec=wait 600; telemetry.Journal 1", env={"XDG_DATA_HOME": self.dir})
        self.assert_exit(server)
        (journal,) = self.dir.rglob("journal_*.jsonl")
        self.assert_replays(name=journal)
