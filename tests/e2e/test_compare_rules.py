"""`telemetry compare` against the plainest statement of its rules, on seeded random files."""

import json
import math
import random
import struct

from harness import Case

NAN = math.nan
SCALARS = [0, 1, 1.0, True, False, -0.0, -2, 0.1, 0.10000000149011612, 0.25, NAN, math.inf, None]
SCALARS += ["1", "é\n", "", 2**24, 2**24 + 1, 2.0**24 + 1, 1e300, 1.0000001e300, 10**30, 10**30 + 1]
SCALARS += [2**63, 2.0**63, 2**63 + 1, 2**64 - 1, 2**64 - 2, -(2**63), 1 - 2**63]
NAMES = ["a", "b", "c", "d"]


def float32(number):
    return struct.unpack("f", struct.pack("f", number))[0] if abs(number) < 1e38 else number


def equal(a, b, tolerance, is_float32):
    if isinstance(a, int | float) and isinstance(b, int | float):
        if a == b or (math.isnan(a) and math.isnan(b)):
            return True
        if tolerance and max(abs(a), abs(b)) < 2**53 and abs(a - b) <= tolerance:
            return True
        has_real = float in (type(a), type(b))
        return is_float32 and has_real and float32(float(a)) == float32(float(b))
    if isinstance(a, list) and isinstance(b, list):
        a, b = dict(enumerate(a)), dict(enumerate(b))
    elif not (isinstance(a, dict) and isinstance(b, dict)):
        return a == b
    return a.keys() == b.keys() and all(equal(a[k], b[k], tolerance, is_float32) for k in a)


def window_of(index, samples, states):
    clocks = [sample["clock"] for sample in samples]
    start = clocks[index]
    if index + 1 < len(clocks):
        end = clocks[index + 1]
    else:
        end = start + (start - clocks[index - 1]) if index else start
    ordered = sorted(states, key=lambda state: state["clock"])
    inside = [state for state in ordered if start <= state["clock"] <= end]
    return inside + [state for state in ordered if state["clock"] > end][:1]


def brute_force(samples, states, blocks, rates, tolerances, is_float32):
    """For each block: passed, samples, rate, required, failing samples. Then the uncovered."""
    windows = [window_of(index, samples, states) for index in range(len(samples))]
    values = {}
    for block in blocks:
        outcomes = {
            index: any(
                all(equal(sample[k], state.get(k), tolerances.get(k), is_float32) for k in block)
                for state in windows[index]
            )
            for index, sample in enumerate(samples)
            if windows[index] and all(name in sample for name in block)
        }
        passed, name = sum(outcomes.values()), " ".join(block)
        rate = passed / len(outcomes) if outcomes else 1
        failing = [index for index, has_passed in outcomes.items() if not has_passed]
        values[name] = (passed, len(outcomes), rate, rates.get(name, 1), failing)
    return values, windows.count([])


def random_value(rng, scalars, depth=0):
    roll = rng.random() + depth * 0.15
    if roll < 0.2:
        return [random_value(rng, scalars, depth + 1) for _ in range(rng.randrange(3))]
    if roll < 0.3:
        return {key: random_value(rng, scalars, depth + 1) for key in rng.sample("xy", 2)}
    return rng.choice(scalars)


def random_lines(rng, clocks, pool):
    lines = [{"clock": clock} for clock in clocks]
    for index, line in enumerate(lines):
        for name in rng.sample(NAMES, len(NAMES)):
            if index == 0 or rng.random() < 0.9:
                line[name] = rng.choice(pool)
    return lines


def random_files(rng):
    start = rng.randrange(len(SCALARS) - 3)
    scalars = SCALARS[start : start + 4] + rng.sample(SCALARS, 2)
    # A short span of clocks gives many samples the same wide window.
    span, most = rng.choice([(3, 90), (12, 12), (40, 30)])
    pool = [random_value(rng, scalars) for _ in range(rng.choice([2, 6, 60]))]
    origin, step = rng.choice([(0, 1), (-7, 3), (2**63 - 9, 1), (0.5, 0.1), (1.0, 1)])

    def clocks():
        return [origin + step * rng.randrange(span) for _ in range(rng.randint(1, most))]

    state_clocks = clocks()
    if rng.random() < 0.7:
        state_clocks.sort()
    return random_lines(rng, sorted(clocks()), pool), random_lines(rng, state_clocks, pool)


class Rules(Case):
    def check_seed(self, seed):
        rng = random.Random(seed)
        samples, states = random_files(rng)
        for name, lines in (("recording", samples), ("trace", states)):
            (self.dir / name).write_text("".join(json.dumps(line) + "\n" for line in lines))

        grouped = rng.sample(NAMES, rng.choice([0, 2, 3]))
        blocks = [[name] for name in NAMES if name not in grouped] + [grouped] * bool(grouped)
        rates = {" ".join(block): rng.choice([0, 0.5, 1]) for block in blocks if rng.random() < 0.6}
        # Only small numbers are near each other here: the large ones are at least 1 apart.
        tolerances = {name: rng.choice([0.15, 0.9]) for name in NAMES if rng.random() < 0.3}
        is_float32 = rng.random() < 0.3
        flags = ["--float32"] * is_float32 + [f"--block={','.join(grouped)}"] * bool(grouped)
        flags += [f"--require={name}={rate}" for name, rate in rates.items()]
        flags += [f"--tolerance={name}={most}" for name, most in tolerances.items()]

        values, uncovered = brute_force(samples, states, blocks, rates, tolerances, is_float32)
        failed = {name for name, value in values.items() if value[2] < value[3]}
        call = ["compare", "recording", "trace", "--clock=clock", "--json", "--show=99", *flags]
        result = json.loads(self.telemetry(*call, status=int(bool(failed or uncovered))).stdout)
        found = {
            name: (
                v["passed"],
                v["samples"],
                v["rate"],
                v["required"],
                [f["n"] for f in v["failures"]],
            )
            for name, v in result["values"].items()
        }
        self.assertEqual(
            (found, result["uncovered"], set(result["failed"])), (values, uncovered, failed)
        )
        return bool(failed), bool(uncovered)

    def test_random_files_give_what_brute_force_gives(self):
        outcomes = set()
        for seed in range(300):
            with self.subTest(seed=seed):
                outcomes.add(self.check_seed(seed))
        self.assertEqual(len(outcomes), 4, "the seeds should pass, fail and be uncovered")
