"""`telemetry playtest` on folders, archives and databases."""

import shutil

from event_lines import Peer
from playtests import PlaytestCase, lines_of, made_up_playtest


class Numbers(PlaytestCase):
    def setUp(self):
        super().setUp()
        self.peers = made_up_playtest()
        self.send(self.peers)

    def test_every_number_equals_one_worked_out_from_the_lines(self):
        self.send(self.peers[:5], "sent_again")
        shutil.make_archive(self.dir / "inbox" / "again", "zip", self.dir / "sent_again")
        report = self.report("inbox")
        expected = self.assert_matches_lines(report, lines_of(self.peers))
        self.assertEqual({answer["status"] for answer in expected["questions"]}, {"answered"})
        self.assert_holds(
            report["health"], {"crashes": 1, "tainted_sessions": 1, "lost_events": 10}
        )
        self.assertEqual(report["input"]["duplicates"], len(lines_of(self.peers[:5])))

    def test_include_cheats_counts_the_tainted_session(self):
        report = self.report("inbox", "--include-cheats")
        self.assert_matches_lines(report, lines_of(self.peers), include_cheats=True)
        self.assertEqual(self.answer(report, "progress")["sample_size"], 7)
        self.assertEqual(self.answer(self.report("inbox"), "progress")["sample_size"], 6)

    def test_replayed_lines_count_only_when_asked_for(self):
        replay = Peer("replay", "session 0", is_server=True, replayed=True).play()
        self.send([replay])
        lines = lines_of([*self.peers, replay])
        report = self.report("inbox")
        self.assert_matches_lines(report, lines)
        self.assertEqual(report["health"]["replayed_events"], len(replay.events))
        report = self.report("inbox", "--include-replays")
        self.assert_matches_lines(report, lines, include_replays=True)

    def test_a_database_gives_what_its_folders_give_and_is_not_changed(self):
        self.telemetry("collect", "inbox", "--into", "playtest.db")
        before = (self.dir / "playtest.db").read_bytes()
        from_folders = self.report("inbox")
        del from_folders["input"]
        self.assertEqual(self.report("playtest.db"), from_folders)
        self.assertEqual((self.dir / "playtest.db").read_bytes(), before)
