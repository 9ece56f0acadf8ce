"""An event file and a spool, as each version of their formats was first written."""

import gzip

from harness import FIXTURES, Case

LINES = FIXTURES / "events" / "version1.jsonl"


class Version1(Case):
    def test_the_file_is_read_whole(self):
        self.telemetry("check", LINES)
        self.assertEqual(self.telemetry("cat", LINES).stdout, LINES.read_text(encoding="utf-8"))

    def test_the_spool_gives_the_lines_after_the_last_flush(self):
        spool = gzip.decompress((FIXTURES / "events" / "version1.spool.gz").read_bytes())
        (self.dir / "session.spool").write_bytes(spool)
        flushed = LINES.read_bytes().splitlines(keepends=True)[:3]
        (self.dir / "session.jsonl").write_bytes(b"".join(flushed))
        self.assertEqual(self.telemetry("cat", ".").stdout, LINES.read_text(encoding="utf-8"))
        self.telemetry("recover", ".")
        self.assertEqual((self.dir / "session.jsonl").read_bytes(), LINES.read_bytes())


class LaterSpools(Case):
    def assert_recovers(self, version, flushed):
        lines = (FIXTURES / "events" / f"version{version}_spool.jsonl").read_bytes()
        spool = gzip.decompress((FIXTURES / "events" / f"version{version}.spool.gz").read_bytes())
        (self.dir / "session.spool").write_bytes(spool)
        (self.dir / "session.jsonl").write_bytes(b"".join(lines.splitlines(True)[:flushed]))
        self.assertEqual(self.telemetry("cat", ".").stdout, lines.decode())
        self.telemetry("recover", ".")
        self.assertEqual((self.dir / "session.jsonl").read_bytes(), lines)

    def test_version_2_merges_two_blocks_from_a_checkpoint_that_lies_in_both(self):
        self.assert_recovers(2, flushed=4)

    def test_version_3_has_types_a_sample_rate_drops_and_a_death(self):
        self.assert_recovers(3, flushed=3)

    def test_version_4_has_members_in_windows_and_beyond_them(self):
        self.assert_recovers(4, flushed=3)
