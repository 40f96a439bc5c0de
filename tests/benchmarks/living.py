#!/usr/bin/env python3
"""Times cells, births and deaths in turns, and prints the median ratios in docs/performance.md."""

import math
import re
import subprocess
from functools import partial
from pathlib import Path

from ratios import compare, even_flock, main, step_ms

STEPS = 30
ONE_CELL = """
struct Cell { float heap; };
void respond(inout Boid self) { deposit(vec2(1), Cell(random())); }
"""
WANDERING = """
void respond(inout Boid self) {
    self.velocity = normalize(self.velocity + 0.1 * vec2(gaussian(), gaussian()));
}
"""
# Each newborn replaces its parent, so that the flock is no more clumped than the one without births.
TURNOVER = "if (random() < 0.05) { die(); hatch(self); }"


def slime(count: int, cells: int) -> list[object]:
    side = round(math.sqrt(cells))
    return ["slime", "--count", count, "--set", f"world.size=[{side},{side}]"]


def baseline_ms(murmur: str) -> float:
    """The baseline is beside murmur, in its build folder."""
    program = Path(murmur).with_name("yardstick_slime")
    return float(subprocess.check_output([program, str(10**6), "1024", "1", str(STEPS - 1)]))


def with_turnover(rule: str) -> str:
    changed, found = re.subn(r"(void respond\(.*?\n)\}", rf"\1{TURNOVER}\n}}", rule, flags=re.DOTALL)
    assert found == 1
    return changed


def measure(murmur: str, backend: str, rounds: int, folder: Path, only: str) -> None:
    def ruled(text: str, count: int, *keys: str) -> list[object]:
        path = folder / f"{len(list(folder.iterdir()))}.glsl"
        path.write_text(text)
        return [path, *even_flock(count)[1:], *keys]

    def timed(scene: list[object]) -> partial[float]:
        return partial(step_ms, murmur, backend, STEPS, *scene)

    pairs = {
        "slime against the baseline": (timed(slime(10**6, 2**20)), partial(baseline_ms, murmur)),
        "ten times the boids and cells": (timed(slime(10**6, 10**6)), timed(slime(10**5, 10**5))),
        "ten times the boids": (timed(slime(2 * 10**6, 10**4)), timed(slime(2 * 10**5, 10**4))),
        "ten times the cells": (timed(slime(100, 5 * 10**6)), timed(slime(100, 5 * 10**5))),
        "ten times the boids in one cell": (timed(ruled(ONE_CELL, 10**6)), timed(ruled(ONE_CELL, 10**5))),
    }
    if backend != "gpu":
        del pairs["slime against the baseline"]
    for name, count in [("reynolds", 200_000), ("slime", 10**6), ("wandering", 10**6)]:
        printing = [murmur, "scenes", f"{name}.glsl"]
        rule = WANDERING if name == "wandering" else subprocess.check_output(printing, text=True)
        living = ruled(with_turnover(rule), count, "--set", f"flock.capacity={2 * count}")
        pairs[f"births and deaths against none, in {name}"] = (timed(living), timed(ruled(rule, count)))
    for name, (first, second) in pairs.items():
        if re.search(only, name):
            compare(f"{backend}, {name}", rounds, first, second)


if __name__ == "__main__":
    main(measure, __doc__)
