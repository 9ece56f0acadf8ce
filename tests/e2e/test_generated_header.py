"""The generated header's inline code, among a game's own names, macros and compiler settings."""

import subprocess

from building import INCLUDES, plain_build_only
from harness import BUILD, FIXTURES, Case, needs, read_lines

GAME = """
extern int run, ticks, front, copy, record, mark;
#define noinline __attribute__((noinline))
#define aligned(n) __attribute__((aligned(n)))

#include <telemetry/sinks.h>
#pragma pack(push, 4)
#include "telemetry_events.h"
#pragma pack(pop)

int main(int argc, char **argv) {
    telemetry *t = telemetry_launch(NULL, argc, argv);
    telemetry_singles event;
    memset(&event, 0, sizeof event);
    event.word = "slime";
    for (event.low = 0; event.low < 500; event.low++) telemetry_emit_singles(t, &event);
    telemetry_destroy(t);
}
"""
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wundef", "-Werror"]


@plain_build_only
class Compilers(Case):
    def build_and_play(self, *compiler):
        catalogue = FIXTURES / "catalogue" / "events.json"
        self.telemetry("catalogue", "generate", catalogue, "--output", "telemetry_events.h")
        (self.dir / "game.c").write_text(GAME, encoding="utf-8")
        library = [f"-L{BUILD / 'lib'}", f"-Wl,-rpath,{BUILD / 'lib'}", "-ltelemetry"]
        command = [*compiler, *WARNINGS, *INCLUDES, "game.c", *library, "-o", "game"]
        subprocess.run(command, cwd=self.dir, check=True)
        subprocess.run([self.dir / "game", "-telemetry"], cwd=self.dir, check=True)
        (file,) = self.dir.glob("Saved/Telemetry/*.jsonl")
        payloads = [line["payload"] for line in read_lines(file) if line["event"] == "singles"]
        self.assertEqual(
            [(p["word"], p["low"]) for p in payloads], [("slime", n) for n in range(500)]
        )

    @needs("gcc")
    def test_gcc(self):
        self.build_and_play("gcc", "-std=c11", "-O2", "-ffast-math")

    @needs("gcc")
    def test_gcc_without_optimisation(self):
        self.build_and_play("gcc", "-std=c11", "-O0")

    @needs("clang++")
    def test_clang_as_cpp(self):
        self.build_and_play("clang++", "-xc++", "-std=c++17", "-O2", "-Wused-but-marked-unused")
