"""The C# bindings on Mono, from their sources."""

import subprocess
import tempfile
from pathlib import Path

import languages
from building import CSHARP_SOURCES, plain_build_only
from csharp import SCENARIOS, Promises
from harness import BUILD, FIXTURES, PROGRAMS, ROOT, TELEMETRY, needs, read_lines


@plain_build_only
@needs("mcs", "mono")
class Mono(Promises, languages.Language):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="telemetry-test-")
        cls.addClassCleanup(folder.cleanup)
        cls.program, events = Path(folder.name, "scenarios.exe"), Path(folder.name, "Events.cs")
        generate = [TELEMETRY, "catalogue", "generate", FIXTURES / "catalogue" / "events.json"]
        subprocess.run([*generate, "--language=csharp", "--output", events], check=True)
        sources = [*SCENARIOS, events, *CSHARP_SOURCES]
        mcs = ["mcs", "-unsafe", "-optimize", "-warnaserror", f"-out:{cls.program}"]
        subprocess.run([*mcs, *sources], check=True)

    def play(self, scenario, *flags, libraries=BUILD / "lib", status=0):
        env = {"LD_LIBRARY_PATH": str(libraries), "LC_ALL": "C.UTF-8"}
        return self.run_program("mono", self.program, scenario, *flags, env=env, status=status)

    def compile(self, *sources):
        self.program = self.dir / "game.exe"
        sources = [*sources, *CSHARP_SOURCES]
        self.run_program("mcs", "-unsafe", "-warnaserror", f"-out:{self.program}", *sources)

    def test_code_generated_by_the_first_release_writes_every_type(self):
        self.compile(*SCENARIOS, FIXTURES / "catalogue" / "GeneratedBy0.1.0.cs")
        self.play("EveryType", "-telemetry")
        self.assert_every_type()

    def test_the_sources_take_no_name_that_a_game_could_use_with_the_first_release(self):
        names = "Asking", "Exceptions", "FrameClock", "Input", "RandomStream", "Saver", "Vec3"
        types = "".join(f"public class {name} {{}}" for name in names)
        uses = "".join(f"new {name}();" for name in names)
        (self.dir / "Game.cs").write_text(
            f"using GameTelemetry; using Engine; namespace Engine {{ {types} }}"
            f"static class Game {{ static void Main() {{ {uses} new Config(); }} }}"
        )
        self.compile("Game.cs")

    def test_writes_vectors_under_a_fingerprint_that_no_c_struct_has(self):
        generate = "catalogue", "generate", FIXTURES / "catalogue" / "vectors.json"
        self.telemetry(*generate, "--language=csharp", "--output", "Events.cs")
        self.compile(ROOT / "tests/programs/bindings/Vectors.cs", "Events.cs")
        fingerprint = self.play("-telemetry").stdout
        self.assert_vectors()
        self.assertNotIn(fingerprint, ("0\n", self.run_program(PROGRAMS / "vectors_c").stdout))

    def test_a_domain_reload_closes_the_subsystem_under_running_threads(self):
        self.assertEqual(self.play("Reload", "-telemetry").stdout.split(), ["0"] * 10)
        files = list(self.dir.glob("Saved/Telemetry/*.jsonl"))
        self.assertEqual([read_lines(path)[-1]["event"] for path in files], ["session_ended"] * 10)

    def test_the_game_goes_on_without_the_native_library(self):
        result = self.play("EveryType", "-telemetry", libraries=self.dir)
        self.assertEqual(result.stderr.count("cannot load the native library"), 1)
        self.assertEqual(self.events(), [])

    def test_the_gates_pass_through_without_the_native_library(self):
        time_ns, _, score, *_ = self.play("Asteroids", libraries=self.dir).stdout.split()[2:]
        self.assertGreater(int(time_ns), 0)
        self.assertGreater(int(score), 0)
