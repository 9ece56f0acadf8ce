"""Zip, tar and gzip files: whole, nested, cut off, and made to do harm."""

import gzip
import io
import struct
import tarfile
import unittest
import zipfile
from unittest import mock

from event_files import FilesCase, clean_text, zip_of
from harness import TELEMETRY

FIRST, SECOND = clean_text(300), clean_text(300, instance=2)
FILES = {"pc1/a.jsonl": FIRST, "pc2/b.jsonl": SECOND}
ZEROS = bytes(64 << 20)


def tar_of(files, form):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=form) as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
    return buffer.getvalue()


class Whole(FilesCase):
    def test_every_kind_of_zip_is_read(self):
        for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            for streamed in (False, True):
                with self.subTest(method=method, streamed=streamed):
                    path = self.write("a.zip", zip_of(FILES, method, streamed))
                    self.assert_cat(path, FIRST + SECOND)

    def test_zip64_is_read_with_its_index_and_without(self):
        with mock.patch("zipfile.ZIP64_LIMIT", 100):
            packed = zip_of(FILES)
        self.assertIn(b"PK\6\6", packed)
        self.assert_cat(self.write("a.zip", packed), FIRST + SECOND)
        self.assert_cat(self.write("a.zip", packed[:-30]), FIRST + SECOND, warnings=1)

    def test_tar_is_read_with_long_names(self):
        name = "long/" * 25 + "a.jsonl"
        for form in (tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT):
            with self.subTest(form=form):
                packed = gzip.compress(tar_of({name: FIRST + "?\n", "z.jsonl": SECOND}, form))
                said = self.assert_cat(self.write("a.tgz", packed), FIRST + SECOND, warnings=1)
                self.assertIn(f"a.tgz/{name}:301:", said)

    def test_archives_nest_and_a_warning_names_the_whole_way(self):
        inner = zip_of({"Saved\\a.jsonl.gz": gzip.compress((FIRST + "?\n").encode())})
        path = self.write("all.zip", zip_of({"pc1.zip": inner, "pc2/b.jsonl": SECOND}))
        said = self.assert_cat(path, FIRST + SECOND, warnings=1)
        self.assertIn("all.zip/pc1.zip/Saved/a.jsonl.gz:301:", said)

    def test_a_zip_may_come_through_a_pipe(self):
        self.write("a.zip", zip_of(FILES))
        result = self.run_program("sh", "-c", 'cat a.zip | "$0" cat -', TELEMETRY)
        self.assertEqual(result.stdout, FIRST + SECOND)

    def test_litter_is_passed_over_and_nothing_is_unpacked(self):
        litter = {"__MACOSX/pc1/._a.jsonl": "\0\5", ".DS_Store": "\0", "Thumbs.db": "\0"}
        self.write("in/a.zip", zip_of(litter | {"../../escaped.jsonl": FIRST}))
        self.assert_cat("in", FIRST)
        self.assertEqual([path.name for path in self.dir.rglob("*")], ["in", "a.zip"])


class Damaged(FilesCase):
    def test_a_cut_archive_gives_all_that_can_be_read_and_a_warning(self):
        archives = {
            "deflated": zip_of(FILES),
            "stored": zip_of(FILES, zipfile.ZIP_STORED),
            "streamed": zip_of(FILES, streamed=True),
            "nested": zip_of({"in.zip": zip_of(FILES)}, zipfile.ZIP_STORED),
            "gzip": gzip.compress((FIRST + SECOND).encode()),
            "tar": tar_of(FILES, tarfile.GNU_FORMAT),
        }
        for kind, packed in archives.items():
            with self.subTest(kind):
                result = self.telemetry("cat", self.write("cut", packed[: len(packed) * 3 // 4]))
                self.assertTrue((FIRST + SECOND).startswith(result.stdout))
                self.assertGreater(len(result.stdout.splitlines()), 380)
                self.assertEqual(result.stderr.count("cut short"), 1, result.stderr)

    def test_an_inner_index_is_not_taken_for_the_lost_outer_one(self):
        files = {"a.jsonl": FIRST, "b.zip": zip_of({"b.jsonl": SECOND})}
        packed = zip_of(files, zipfile.ZIP_STORED)
        self.assert_cat(self.write("a.zip", packed[:-10]), FIRST + SECOND, warnings=1)

    def test_a_changed_byte_fails_the_checksum(self):
        packed = zip_of(FILES, zipfile.ZIP_STORED).replace(b'"n":7}', b'"n":8}', 1)
        result = self.telemetry("cat", self.write("a.zip", packed))
        self.assertIn("a.zip/pc1/a.jsonl: warning: the archive is damaged", result.stderr)
        self.assertTrue(result.stdout.endswith(SECOND))

    def test_what_cannot_be_unpacked_says_why(self):
        locked = bytearray(zip_of(FILES))
        locked[locked.index(b"PK\1\2") + 8] |= 1
        self.assertIn("password", self.assert_cat(self.write("a.zip", locked), SECOND, 1, status=2))
        self.write("b.zip", zip_of({"a.jsonl": FIRST}, zipfile.ZIP_BZIP2))
        self.assertIn("another method", self.assert_cat("b.zip", "", 1, status=2))
        self.write("c.7z", b"7z\xbc\xaf\x27\x1c")
        self.assertIn("unpack this archive", self.assert_cat("c.7z", "", 1, status=2))


class Bombs(FilesCase):
    def assert_refused(self, packed, expected=""):
        result = self.telemetry("cat", self.write("bomb", packed), status=2)
        self.assertEqual(result.stderr.count("zip bomb"), 1, result.stderr)
        self.assertEqual(result.stdout, expected)

    def test_an_entry_that_admits_its_size_is_refused_and_the_rest_is_read(self):
        self.assert_refused(zip_of({"a.jsonl": ZEROS, "b.jsonl": SECOND}), SECOND)

    def test_gzip_is_stopped_by_what_it_unpacks_to(self):
        self.assert_refused(gzip.compress(ZEROS[: 1 << 20]) * 2000)

    def test_entries_that_overlap_are_stopped(self):
        packed = zip_of({"a.jsonl": b" " * (8 << 20)})
        start, end = packed.index(b"PK\1\2"), packed.index(b"PK\5\6")
        index = packed[start:end] * 2000
        trailer = struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 2000, 2000, len(index), start, 0)
        self.assert_refused(packed[:start] + index + trailer)

    def test_archives_that_multiply_as_they_nest_are_stopped(self):
        packed = zip_of({"empty.jsonl": ""})
        for _ in range(6):
            packed = zip_of({f"{n}.zip": packed for n in range(10)})
        self.assert_refused(packed)

    def test_nesting_has_a_limit(self):
        packed = zip_of({"a.jsonl": FIRST})
        for _ in range(7):
            packed = zip_of({"in.zip": packed})
        self.assert_cat(self.write("eight.zip", packed), FIRST)
        self.assert_refused(zip_of({"in.zip": packed}))

    def test_a_large_and_very_even_file_is_no_bomb(self):
        text = clean_text(1000) * 100
        self.write("a.jsonl.gz", gzip.compress(text.encode(), compresslevel=6))
        self.assertIn("100000 events", self.telemetry("check", "a.jsonl.gz").stdout)


if __name__ == "__main__":
    unittest.main()
