"""`telemetry cat` on files as people really save them."""

import gzip
import json
import os
import subprocess
import unittest

from event_files import FilesCase, clean_text, event, text_of
from harness import TELEMETRY, needs

CLEAN = clean_text(50)
LINES = CLEAN.splitlines(keepends=True)
NOTEPAD = "\ufeff" + CLEAN.replace("\n", "\r\n\r\n").rstrip()


class SavedAgain(FilesCase):
    def test_mark_crlf_blank_lines_and_no_last_newline_read_as_the_clean_file(self):
        self.assert_cat(self.write("a.jsonl", NOTEPAD), CLEAN)

    def test_two_such_files_joined_read_as_two_clean_files(self):
        self.assert_cat(self.write("a.jsonl", NOTEPAD + NOTEPAD), CLEAN + CLEAN)

    def test_utf16_reads_as_the_clean_file(self):
        for encoding in ("utf-16-le", "utf-16-be"):
            for text in (NOTEPAD, CLEAN):
                with self.subTest(encoding=encoding, marked=text is NOTEPAD):
                    self.assert_cat(self.write("a.jsonl", text.encode(encoding)), CLEAN)

    @needs("jq")
    def test_keys_sorted_by_jq_read_as_the_clean_file(self):
        resorted = self.run_program("jq", "-cS", ".", stdin=CLEAN).stdout
        self.assertNotEqual(resorted, CLEAN)
        self.assert_cat(self.write("a.jsonl", resorted), CLEAN)

    def test_spaces_and_escapes_from_python_read_as_the_clean_file(self):
        text = "".join(json.dumps(json.loads(line)) + "\n" for line in LINES)
        self.assert_cat(self.write("a.jsonl", text), CLEAN)

    def test_gzip_is_known_by_its_bytes_and_may_be_several_files_joined(self):
        packed = gzip.compress(CLEAN.encode())
        self.assert_cat(self.write("a.jsonl.gz", packed), CLEAN)
        self.assert_cat(self.write("a.txt", packed + packed + bytes(100)), CLEAN + CLEAN)

    def test_a_64_bit_integer_stays_exact(self):
        line = event(0, payload={"seed": 13097442885663472141})
        self.assert_cat(self.write("a.jsonl", json.dumps(line)), text_of([line]))

    def test_keys_from_a_newer_build_are_kept(self):
        text = text_of([event(0, region="eu")])
        self.assert_cat(self.write("a.jsonl", text), text)

    def test_a_dash_is_standard_input(self):
        self.assertEqual(self.telemetry("cat", "-", stdin=NOTEPAD).stdout, CLEAN)


class Damage(FilesCase):
    def test_a_cut_file_gives_its_whole_lines_and_one_warning(self):
        said = self.assert_cat(self.write("a.jsonl", CLEAN[:-20]), "".join(LINES[:49]), warnings=1)
        self.assertEqual(said, "a.jsonl:50: warning: the file ends inside this line\n")

    def test_a_zeroed_line_costs_that_line(self):
        before, after = "".join(LINES[:16]), "".join(LINES[17:])
        path = self.write("a.jsonl", before + "\0" * len(LINES[16]) + after)
        self.assertIn("a.jsonl:17: warning: zero bytes", self.assert_cat(path, before + after, 1))

    def test_lines_past_a_limit_are_skipped_with_its_name(self):
        deep = '{"a":' * 65 + "1" + "}" * 65
        path = self.write("a.jsonl", LINES[0] + "x" * (17 << 20) + f"\n{deep}\n" + LINES[1])
        said = self.assert_cat(path, LINES[0] + LINES[1], warnings=2)
        self.assertRegex(said, r"a.jsonl:2: .*16 MiB\na.jsonl:3: .*64 levels")

    def test_events_after_any_amount_of_other_text_are_read(self):
        self.write("game.log", "LogInit: starting\n" * 500 + CLEAN)
        self.assertEqual(self.telemetry("cat", "game.log").stdout, CLEAN)

    def test_control_characters_never_reach_the_terminal(self):
        line = event(0, payload={"text": "\x1b[2J\x7f\x9b"})
        self.write("dir/\x1b[2J.jsonl", text_of([line]) + "\x1b[2J\n")
        result = self.telemetry("cat", "dir")
        self.assertEqual(json.loads(result.stdout), line)
        self.assertNotRegex(result.stdout + result.stderr, "[\x1b\x7f\x9b]")


class Paths(FilesCase):
    def test_folders_are_read_at_any_depth_in_order_of_name_without_their_litter(self):
        self.write("in/b/Игрок 1/テスト/two.JSONL", clean_text(2, instance=2))
        self.write("in/a.ndjson", clean_text(1))
        for litter in ("__MACOSX/a.jsonl", "._a.jsonl", ".DS_Store", "Thumbs.db", "notes.txt"):
            self.write(f"in/{litter}", "\0\5\26\7")
        self.assert_cat("in", clean_text(1) + clean_text(2, instance=2))

    def test_links_are_followed_but_not_in_a_circle_and_pipes_are_not_waited_for(self):
        self.write("elsewhere/a.jsonl", CLEAN)
        (self.dir / "in").mkdir()
        (self.dir / "in/link").symlink_to("../elsewhere")
        (self.dir / "in/up").symlink_to("..")
        (self.dir / "elsewhere/back").symlink_to("../in")
        os.mkfifo(self.dir / "in/pipe.jsonl")
        self.assert_cat("in", CLEAN)

    def test_a_journal_is_skipped_and_none_of_it_is_shown(self):
        self.write("in/a.jsonl", CLEAN)
        self.write("in/j.jsonl", '{"kind":"header","version":1}\n{"kind":"log","message":"x"}\n')
        self.assertIn("in/j.jsonl: skipped: it is a journal", self.assert_cat("in", CLEAN, 1))

    def test_a_file_of_something_else_gets_one_message(self):
        self.write("in/a.jsonl", CLEAN)
        self.write("in/bare.jsonl", '{"event":"begin"}\n' * 200)
        self.assertIn("skipped: it holds no events", self.assert_cat("in", CLEAN, 1))
        self.assertIn("`telemetry emit`", self.assert_cat("in/bare.jsonl", "", 1, status=2))

    def test_indented_json_is_refused_with_the_way_out(self):
        path = self.write("a.jsonl", json.dumps(event(0), indent=2))
        self.assertIn("jq -c .", self.assert_cat(path, "", 1, status=2))

    def test_a_missing_path_is_an_error_and_the_others_are_read(self):
        result = self.telemetry("cat", "gone", self.write("a.jsonl", CLEAN), status=2)
        self.assertEqual(result.stdout, CLEAN)
        self.assertIn("gone: cannot read it", result.stderr)

    def test_an_empty_folder_says_so(self):
        self.assertIn("found no events", self.assert_cat(".", "", 1))

    def test_a_reader_that_has_seen_enough_is_no_error(self):
        path = self.write("a.jsonl", clean_text(5000))
        cat = self.start_program(TELEMETRY, "cat", path, stdout=subprocess.PIPE)
        cat.stdout.readline()
        cat.stdout.close()
        self.assertEqual(cat.wait(60), 0)


if __name__ == "__main__":
    unittest.main()
