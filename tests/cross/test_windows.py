"""What only Windows has: its exceptions, its code pages and its folders."""

import re
import shutil
import stat
import subprocess
import unittest

from emulated import IS_MSVC, CrossCase, program_path
from harness import parse_lines

RECORDING = ["-telemetry", "-telemetry-dir=out", "-telemetry-journal=journal.jsonl"]


class Faults(CrossCase):
    def go_wrong(self, way):
        """The exit status and the journal's exceptions, once the files are known to be whole."""
        game = "faulty_game", way, *RECORDING
        try:
            status = self.run_there(*game, status=None, timeout=45).returncode
        except subprocess.TimeoutExpired:
            # About once in 3,000 crashes, Wine's last thread waits for one of Wine's own locks.
            self.assertEqual(self.lines_of("journal.jsonl")[-1]["kind"], "end")
            shutil.rmtree(self.dir / "out")
            for path in self.dir.glob("journal.*"):
                path.unlink()
            status = self.run_there(*game, status=None).returncode
        (path,) = (self.dir / "out").glob("*.jsonl")
        numbers = [e["payload"]["n"] for e in self.lines_of(path) if e["event"] == "step"]
        self.assertEqual(numbers, list(range(100)))
        return status, [r for r in self.lines_of("journal.jsonl") if r["kind"] == "exception"]

    def assert_fatal(self, way, kind, function):
        status, (crash,) = self.go_wrong(way)
        self.assertNotEqual(status, 0)
        self.assertEqual((crash["type"], crash["fatal"]), (kind, True))
        addresses = re.findall(r"faulty_game\.exe\+(0x\w+)", " ".join(crash["traceback"]))
        reader = "llvm-addr2line" if IS_MSVC else "x86_64-w64-mingw32-addr2line"
        lookup = [reader, "-fie", program_path("faulty_game")]
        self.assertIn(function, self.run_program(*lookup, *addresses).stdout.split())

    def test_a_bad_write_is_recorded_with_its_callers(self):
        self.assert_fatal("write", "EXCEPTION_ACCESS_VIOLATION", "main")

    def test_a_fault_on_another_thread_is_recorded(self):
        self.assert_fatal("thread", "EXCEPTION_ACCESS_VIOLATION", "write_to_forbidden")

    def test_a_stack_overflow_is_recorded(self):
        self.assert_fatal("overflow", "EXCEPTION_STACK_OVERFLOW", "recurse")

    def test_abort_is_recorded(self):
        self.assert_fatal("abort", "SIGABRT", "main")

    @unittest.skipUnless(IS_MSVC, "MinGW's C++ runtime calls abort by itself")
    def test_an_uncaught_cpp_exception_is_recorded_with_its_thrower(self):
        self.assert_fatal("throw", "EXCEPTION_CPP", "throw_uncaught")

    def test_the_core_is_one_dll(self):
        dll = program_path("game-sample").with_name("telemetry.dll")
        listing = self.run_program("x86_64-w64-mingw32-objdump", "-p", dll).stdout
        needed = set(re.findall(r"DLL Name: (\S+)\.dll", listing.lower(), re.IGNORECASE))
        system = {"advapi32", "bcrypt", "kernel32", "msvcrt", "ntdll", "shell32", "ucrtbase"}
        self.assertIn("kernel32", needed)
        self.assertLessEqual(needed, system)

    def test_a_fault_that_the_hosts_filter_recovers_from_is_no_crash(self):
        self.assertEqual(self.go_wrong("host-filter"), (0, []))

    def test_a_fault_that_a_vectored_handler_recovers_from_is_no_crash(self):
        self.assertEqual(self.go_wrong("host-vectored"), (0, []))

    def test_exit_without_destroying_loses_nothing(self):
        self.run_there("faulty_game", "exit", *RECORDING)
        self.assertEqual(len(parse_lines(self.telemetry("cat", "out").stdout)), 101)


class Paths(CrossCase):
    def test_mains_own_arguments_name_a_folder_that_their_code_page_cannot(self):
        flags = ["-telemetry", "-telemetry-dir=Łódź\\テスト", "-telemetry-journal=журнал.jsonl"]
        self.assertEqual(self.run_there("faulty_game", "nothing", *flags).stderr, "")
        self.assertEqual(self.lines_of(self.only_file("Łódź/テスト"))[0]["event"], "app_started")
        self.assertEqual(self.lines_of("журнал.jsonl")[0]["argv"][2:], flags)

    def test_a_variable_may_name_any_path_and_the_journal_is_private(self):
        self.run_there("faulty_game", "nothing", env={"TELEMETRY_JOURNAL": "журнал.jsonl"})
        self.assertEqual(self.lines_of("журнал.jsonl")[0]["platform"], "windows")
        # Wine turns access for the user alone into access for the user and the user's group.
        self.assertEqual((self.dir / "журнал.jsonl").stat().st_mode & stat.S_IRWXO, 0)

    def test_a_dated_journal_goes_to_the_local_application_data(self):
        folder = program_path("faulty_game").parents[2] / "wine" / "drive_c" / "users"
        pattern = "*/AppData/Local/faulty_game/**/journal_*.jsonl"
        before = set(folder.glob(pattern))
        self.run_there("faulty_game", "nothing", "-telemetry-journal")
        (journal,) = set(folder.glob(pattern)) - before
        self.addCleanup(journal.unlink)
        self.assertEqual(self.lines_of(journal)[-1]["kind"], "end")
