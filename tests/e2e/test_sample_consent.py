"""game-sample's "Share play data" setting, and what it lets through to a backend."""

from backend import Backend
from playing import GameCase, names_of, payloads


class Consent(GameCase):
    def setUp(self):
        super().setUp()
        self.backend = Backend(self)

    def play_online(self, *flags, **options):
        url = f"-telemetry-url={self.backend.url}"
        self.game(url, "-telemetry-seed=1", "-frames=600", *flags, **options)

    def test_nothing_is_sent_until_the_player_turns_sharing_on(self):
        self.play_online()
        self.assertEqual(self.backend.requests, [])
        self.play_online("-exec=set share_data on")
        self.play_online("-exec=set share_data on")
        self.assertEqual(names_of(self.backend.rows).count("session_ended"), 3)
        self.assertEqual(
            payloads(self.backend.rows, "settings_changed"),
            [{"setting": "share_data", "value": "on"}],
        )

    def test_turning_sharing_off_holds_on_later_launches(self):
        self.play_online("-exec=wait 300; set share_data off")
        self.play_online("-telemetry")
        self.assertEqual(self.backend.requests, [])
        self.assertEqual(list(self.dir.rglob("*.jsonl")), [])

    def test_a_replay_does_not_answer_for_the_player(self):
        self.record("-telemetry-dir=theirs", "-frames=600", "-exec=set share_data on")
        self.assert_replays()
        self.play_online()
        self.assertEqual(self.backend.requests, [])

    def test_the_upload_flags_reach_the_sink(self):
        flags = ["-upload-format=otlp", "-upload-key-header=X-Key", "-exec=set share_data on"]
        self.play_online(*flags, env={"TELEMETRY_UPLOAD_KEY": "k1"})
        self.assertEqual(self.backend.requests[0].headers["X-Key"], "k1")
        self.assertEqual(self.backend.rows[0]["eventName"], "app_started")
