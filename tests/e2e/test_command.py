"""What every subcommand shares: help, wrong calls, the man page and completion."""

import os
import re
import shlex
import subprocess

from harness import ROOT, TELEMETRY, Case, needs

ON_PATH = {"PATH": f"{TELEMETRY.parent}{os.pathsep}{os.environ['PATH']}"}


class CommandCase(Case):
    def words(self, *typed):
        lines = self.telemetry("completion", "words", "--", *typed).stdout.splitlines()
        return [line.split("\t")[0] for line in lines]

    def commands(self, *path):
        """The words that lead to each command that runs."""
        text = self.telemetry(*path, "--help").stdout
        names = re.findall(
            r"^  ([a-z]+) ", "".join(re.findall(r"Commands:\n(.*?)\n\n", text, re.S)), re.M
        )
        return [found for name in names for found in self.commands(*path, name)] or [path]


class Help(CommandCase):
    def test_version_is_the_projects(self):
        version = re.search(r"telemetry VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
        self.assertEqual(self.telemetry("--version").stdout, f"telemetry {version}\n")

    def test_every_command_has_an_example_that_uses_its_own_options(self):
        commands = self.commands()
        self.assertIn(("catalogue", "diff"), commands)
        for path in commands:
            with self.subTest(path):
                text = self.telemetry(*path, "--help").stdout
                self.assertEqual(self.telemetry("help", *path).stdout, text)
                example = text.split("\nExample:\n")[1]
                calls = re.findall(
                    rf"telemetry {' '.join(path)}\b(.*?)(?: -- | \| |$)", example, re.M
                )
                self.assertTrue(calls)
                used = set(re.findall(r" (--[a-z0-9-]+)", "".join(calls)))
                self.assertLessEqual(used, set(self.words(*path, "--")))

    def test_a_wrong_call_exits_2_and_suggests_the_nearest_name(self):
        for arguments, message in [
            ([], "a command is missing"),
            (["catalog"], 'did you mean "catalogue"?'),
            (["catalogue", "dif"], 'did you mean "diff"?'),
            (["catalogue", "check", "--jsno"], 'did you mean "--json"?'),
            (["catalogue", "diff", "a"], "NEW is missing"),
            (["\x1b[2J"], 'unknown command "\\x1b[2J"'),
        ]:
            result = self.telemetry(*arguments, status=2)
            self.assertIn(message, result.stderr)
            self.assertEqual(result.stdout, "")

    def test_a_full_output_is_an_error_and_a_closed_one_is_not(self):
        with open("/dev/full", "w") as full:
            process = self.start_program(TELEMETRY, "manual", stdout=full, stderr=subprocess.PIPE)
        self.assertIn(b"cannot write to standard output", process.stderr.read())
        self.assertEqual(process.wait(), 2)

        reader, writer = os.pipe()
        os.close(reader)
        process = self.start_program(TELEMETRY, "manual", stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        self.assertEqual((process.stderr.read(), process.wait()), (b"", 0))

    @needs("groff")
    def test_the_man_page_has_every_command_and_option(self):
        page = self.telemetry("manual").stdout
        shown = self.run_program("groff", "-man", "-ww", "-Tascii", "-P-cbou", stdin=page)
        self.assertEqual(shown.stderr, "")
        for path in self.commands():
            section = shown.stdout.split(f"\n   telemetry {' '.join(path)}")[1]
            for option in set(self.words(*path, "--")) - {"--help"}:
                self.assertIn(option, section.split("\n   telemetry ")[0])


class Completion(CommandCase):
    def test_it_offers_commands_then_options_then_leaves_files_to_the_shell(self):
        self.assertEqual(self.words("catal"), ["catalogue"])
        self.assertEqual(self.words("help", "catalogue", "di"), ["diff"])
        self.assertEqual(self.words("catalogue", "diff", "a", "--j"), ["--json"])
        self.assertEqual(self.words("--v"), ["--version"])
        self.assertEqual(self.words("catalogue", "diff", ""), [])
        self.assertEqual(self.words("manual", "--output", "-"), [])

    def typed(self, shell, setup, line):
        """What an interactive shell makes of `line`, in which each tab asks it to complete."""
        (self.dir / "some-file.json").touch()
        keyboard, terminal = os.openpty()
        self.addCleanup(os.close, keyboard)
        environment = {**os.environ, **ON_PATH, "HOME": str(self.dir), "TERM": "xterm"}
        streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
        process = self.start_program(
            "setsid", "--wait", "--ctty", *shell, env=environment, **streams
        )
        os.close(terminal)
        home = "\x01"
        os.write(keyboard, f"{setup}; echo rea''dy\n".encode())
        screen = b""
        while b"ready" not in screen:
            screen += os.read(keyboard, 4096)
        os.write(keyboard, f"{line}{home}>line echo \nexit\n".encode())
        process.wait(60)
        return shlex.split((self.dir / "line").read_text())

    LINE = "telemetry catal\tdif\t--j\tsome\t"
    COMPLETED = ["telemetry", "catalogue", "diff", "--json", "some-file.json"]

    @needs("bash", "setsid")
    def test_bash_completes(self):
        setup = "source <(telemetry completion bash)"
        self.assertEqual(self.typed(["bash", "--norc"], setup, self.LINE), self.COMPLETED)

    @needs("zsh", "setsid")
    def test_zsh_completes(self):
        setup = "bindkey -e; autoload compinit; compinit -uD; source <(telemetry completion zsh)"
        self.assertEqual(self.typed(["zsh", "-f"], setup, self.LINE), self.COMPLETED)

    @needs("fish")
    def test_fish_completes(self):
        (self.dir / "some-file.json").touch()
        lines = ["catal", "catalogue diff --j", "catalogue diff some"]
        script = "; ".join(f"complete -C 'telemetry {line}'" for line in lines)
        environment = {**ON_PATH, "HOME": str(self.dir)}
        result = self.run_program(
            "fish",
            "--no-config",
            "-c",
            f"telemetry completion fish | source; {script}",
            env=environment,
        )
        found = [line.split("\t")[0] for line in result.stdout.splitlines()]
        self.assertEqual(found, ["catalogue", "--json", "some-file.json"])
