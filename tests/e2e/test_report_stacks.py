"""The names and lines in the report of a real crash."""

import shutil

from harness import ROOT, TELEMETRY, needs
from reports import FRAGILE_GAME, HEADER, JOURNAL, ReportCase, record

SOURCE = (ROOT / "tests/programs/report/fragile_game.c").read_text().splitlines()
LINE = next(number for number, text in enumerate(SOURCE, 1) if "The faulting line" in text)
NAMED = (
    rf"#0 write_to_nowhere at \S*fragile_game.c:{LINE} \(inlined\)\n"
    r" +#0 spawn_enemy at \S*fragile_game.c:\d+\n"
    r" +#1 main at "
)
UNNAMED = r"#0 /.*/my game\+0x[0-9a-f]+ \[[0-9a-f]+\]\n"


@needs("addr2line", "objcopy")
class Stacks(ReportCase):
    def setUp(self):
        super().setUp()
        self.binary = self.dir / "my game"
        shutil.copy(FRAGILE_GAME, self.binary)
        # A sanitizer would see the fault first, and end the game itself.
        unwatched = {"ASAN_OPTIONS": "handle_segv=0", "TSAN_OPTIONS": "handle_segv=0"}
        self.run_program(self.binary, "crash", status=None, env=unwatched)

    def test_crash_names_its_function_and_line_in_every_form(self):
        result = self.report("--html", "page.html", "--trace", "trace.json")
        self.assertRegex(result.stdout, r"frame 600  \(fatal\) SIGSEGV: .*\n +" + NAMED)
        self.assertEqual(result.stderr, "")
        self.assertIn("write_to_nowhere", self.summary()["exceptions"][0]["traceback"][0])
        for name in ("page.html", "trace.json"):
            self.assertIn(f"fragile_game.c:{LINE}", (self.dir / name).read_text())

    def test_binary_that_has_moved_is_found_with_the_option(self):
        (self.dir / "builds").mkdir()
        moved = self.binary.rename(self.dir / "builds" / "my game")
        self.assertRegex(self.report().stdout, UNNAMED)
        self.assertRegex(self.report("--binary", "builds").stdout, NAMED)
        moved.rename(self.dir / "@renamed")
        self.assertRegex(self.report("--binary", "builds", "--binary", "@renamed").stdout, NAMED)
        self.assertIn("absent", self.report("--binary", "absent", status=2).stderr)

    def test_stripped_game_gets_its_names_from_the_debug_file(self):
        self.run_program("objcopy", "--only-keep-debug", self.binary, "my game.debug")
        self.run_program("objcopy", "--strip-all", self.binary)
        self.assertNotIn("spawn_enemy", self.report().stdout)
        self.assertRegex(self.report("--binary", ".").stdout, NAMED)

    def test_without_debug_information_the_function_is_still_named(self):
        self.run_program("objcopy", "--strip-debug", self.binary)
        self.assertRegex(self.report().stdout, r"#0 spawn_enemy \(my game\+0x[0-9a-f]+\)\n")

    def test_another_build_gives_a_warning_and_no_false_names(self):
        shutil.copy(TELEMETRY, self.binary)
        result = self.report()
        self.assertRegex(result.stdout, UNNAMED)
        self.assertEqual(result.stderr.count("is not the build that was recorded"), 1)

    def test_without_addr2line_the_addresses_stay_and_one_warning_says_why(self):
        result = self.report(env={"PATH": str(self.dir)})
        self.assertRegex(result.stdout, UNNAMED)
        self.assertEqual(result.stderr.count("addr2line"), 1)

    def test_module_that_is_no_binary_leaves_its_line_as_it_is(self):
        self.run_program("mkfifo", "pipe")
        lines = ["#0 pipe+0x10", f"#1 {JOURNAL}+0x10", "#2 +0x7f00"]
        self.write(HEADER, record("exception", 1, traceback=lines))
        self.assertEqual(self.summary()["exceptions"][0]["traceback"], lines)
