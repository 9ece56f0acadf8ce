"""`telemetry compare` on the sample game: as a recorder sees it, and as the manual shows it."""

import json
import os
import random
import re

from harness import ROOT, TELEMETRY, Case, needs, read_lines

FRAMES = 2400


def record(states, rng):
    """Every few frames, reads one value after another while the game may step once."""
    samples, index = [], 0
    while index + 1 < len(states):
        now, following = states[index : index + 2]
        before_step = rng.randint(1, len(now))
        sample = {name: (now if i < before_step else following)[name] for i, name in enumerate(now)}
        samples.append({"t": index / 60, "n": len(samples), **sample})
        index += rng.randint(2, 12)
    return samples


class SampleGame(Case):
    def play(self, variant, seed):
        name = f"{variant}-{seed}.jsonl"
        flags = [f"-telemetry-seed={seed}", f"-variant={variant}", f"-frames={FRAMES}"]
        self.game(*flags, f"-trace={name}")
        return name, read_lines(self.dir / name)

    def record_original(self, seed):
        name, states = self.play("control", seed)
        (self.dir / name).unlink()
        samples = record(states, random.Random(seed))
        (self.dir / "recording").write_text("".join(json.dumps(s) + "\n" for s in samples))
        return states, samples

    def compare(self, trace, *flags, status):
        result = self.telemetry(
            "compare", "recording", trace, "--clock=frame", *flags, status=status
        )
        self.assertEqual(result.stderr, "")
        return result.stdout

    def test_sparse_torn_samples_pass_against_another_run(self):
        states, samples = self.record_original(seed=1)
        at_clock = {state["frame"]: state for state in states}
        torn = [sample for sample in samples if sample["y"] != at_clock[sample["frame"]]["y"]]
        self.assertGreater(len(torn), 20, "these fail when compared at their own clock")

        trace, _ = self.play("control", seed=1)
        values = json.loads(self.compare(trace, "--json", status=0))["values"]
        passed = {name: value["passed"] for name, value in values.items()}
        self.assertEqual(passed, {name: len(samples) for name in states[0] if name != "frame"})
        # The game steps between x and y in some samples, and no one state has both.
        self.assertIn("FAIL x y:", self.compare(trace, "--block=x,y", status=1))

    def test_one_changed_rule_fails_at_the_first_sample_that_saw_it(self):
        for seed in (1, 2, 3):
            with self.subTest(seed=seed):
                states, samples = self.record_original(seed)
                trace, changed = self.play("tough_slimes", seed)
                parted = next(a["frame"] for a, b in zip(states, changed, strict=True) if a != b)
                # The first slime's health is the first thing to differ.
                before = states[parted - 2]["enemy_health"]
                line, first = next(
                    (line, sample["frame"])
                    for line, sample in enumerate(samples, 1)
                    if sample["frame"] >= parted
                    or (sample["frame"] == parted - 1 and sample["enemy_health"] != before)
                )
                report = self.compare(trace, status=1)
                lead = f"first failure at frame {first} (recording:{line}): enemy_health\n"
                self.assertEqual(report[: len(lead)], lead)
                self.assertNotIn("shift", report)

    @needs("jq")
    def test_the_manuals_walk_through_prints_what_it_shows(self):
        page = (ROOT / "docs" / "compare.md").read_text(encoding="utf-8")
        blocks = "".join(re.findall(r"^```console\n(.*?)^```", page, re.M | re.S))
        # A command goes on in the lines that start with a bar.
        steps = re.findall(r"^\$ (.*(?:\n +\|.*)*)\n((?:(?!\$ ).*\n)*)", blocks, re.M)
        self.assertTrue(steps)
        path = {"PATH": f"{TELEMETRY.parent}{os.pathsep}{os.environ['PATH']}"}
        for command, shown in steps:
            result = self.run_program("sh", "-c", command, env=path, status=None)
            self.assertEqual(result.stderr + result.stdout, shown, command)
