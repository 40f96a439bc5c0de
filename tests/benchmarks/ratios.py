#!/usr/bin/env python3
"""Times pairs of murmur runs in turns, and prints the median ratios in docs/performance.md."""

import argparse
import json
import math
import os
import re
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

SIGHT = 50
NEIGHBORS = 11


def result(murmur: str, *arguments: object) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(subprocess.check_output([murmur, *map(str, arguments), "--json"]))
    return fields


def even_flock(count: int) -> list[str]:
    """The default steer rules in a wrapped square, with NEIGHBORS in sight of each boid."""
    side = round(math.sqrt(count * math.pi * SIGHT**2 / NEIGHBORS))
    return [os.devnull, "--count", str(count), "--set", f"world.size=[{side},{side}]"]


def even_cube(count: int) -> list[str]:
    side = round((count * 4 / 3 * math.pi * SIGHT**3 / NEIGHBORS) ** (1 / 3))
    return [os.devnull, "--count", str(count), "--set", f"world.size=[{side},{side},{side}]"]


def hunted_flock(folder: Path, sight: float) -> list[str]:
    """An even flock of 100,000, of which two see as far as this and chase the rest."""
    path = folder / f"sight-{sight}.toml"
    path.write_text(
        f"species = [{{ count = 99998, flees = ['1'] }}, {{ count = 2, chases = ['0'], sight = {sight} }}]"
    )
    return [str(path), *even_flock(10**5)[3:]]


def school(folder: Path, moved_steps: int) -> list[str]:
    """5,000 and one obstacle, which is moved in each of the first steps."""
    path = folder / f"moved-{moved_steps}.toml"
    text = f"[[obstacle]]\nradius = 80\nmoving = {str(moved_steps > 0).lower()}\n"
    for step in range(moved_steps):
        text += f"[[event]]\nstep = {step}\nset.'obstacle.0.center' = [{500 + 2 * step}, 900]\n"
    path.write_text(text)
    return [str(path), *even_flock(5000)[1:]]


def ramped(folder: Path, count: int, has_tracks: bool) -> list[str]:
    """An even flock with food. The ramps are too slight to change how much work the flock is."""
    path = folder / f"ramped-{has_tracks}.toml"
    text = "food.weight = 0.001\n"
    ramps = {"steer.cohesion": 1, "food.weight": 0.001, "view.zoom": 1} if has_tracks else {}
    for key, value in ramps.items():
        text += f"[[track]]\nkey = '{key}'\nsteps = [0, 1000]\nvalues = [{value}, {value * 1.001}]\n"
    path.write_text(text)
    return [str(path), *even_flock(count)[1:]]


def step_ms(murmur: str, backend: str, steps: int, *scene: object) -> float:
    return float(result(murmur, "run", *scene, "--steps", steps, "--backend", backend)["ms_per_step"])


def bench_ms(murmur: str, backend: str, workload: str, count: int, steps: int, field: str = "ms") -> float:
    rows = result(murmur, "bench", workload, "--count", count, "--steps", steps, "--backend", backend)
    return float(rows["results"][0][field])


def peak_bytes(murmur: str, backend: str, count: int) -> int:
    command = [murmur, "run", *even_flock(count), "--steps", "3", "--backend", backend, "--quiet"]
    with subprocess.Popen(command) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{count} boids did not run on {backend}")
    return int(usage.ru_maxrss) * 1024


def compare(name: str, rounds: int, first: Callable[[], float], second: Callable[[], float]) -> None:
    pairs = [(first(), second()) for _ in range(rounds)]
    ours, theirs = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"{name}: {statistics.median(a / b for a, b in pairs):.2f} times ({ours:.2f} ms, {theirs:.2f} ms)")


def measure(murmur: str, backend: str, rounds: int, folder: Path, only: str) -> None:
    step = partial(step_ms, murmur, backend)
    bench = partial(bench_ms, murmur, backend)
    extras = ["--set", "terrain.weight=1", "--set", "food.weight=0.1"]
    hunt = ["hunt", "--count", "100000", "--keep-density"]
    plain = [os.devnull, "--count", "100000", "--set", "world.size=[15988,8993]", "--set", "steer.sight=45"]
    pairs = {
        "1 million against 100,000": (
            partial(bench, "uniform", 10**6, 20),
            partial(bench, "uniform", 10**5, 20),
        ),
        "worst step from one point against an even flock": (
            partial(bench, "point", 10**5, 100, "worst_ms"),
            partial(bench, "uniform", 10**5, 20),
        ),
        "terrain and food against neither": (
            partial(step, 30, *even_flock(500_000), *extras),
            partial(step, 30, *even_flock(500_000)),
        ),
        "3D against 2D": (partial(bench, "uniform-3d", 500_000, 15), partial(bench, "uniform", 500_000, 15)),
        "two that see nine times as far against as far": (
            partial(step, 40, *hunted_flock(folder, 9 * SIGHT)),
            partial(step, 40, *hunted_flock(folder, SIGHT)),
        ),
        "the 7 nearest against all in sight, in 3D": (
            partial(step, 20, *even_cube(10**5), "--set", "flock.nearest=7"),
            partial(step, 20, *even_cube(10**5)),
        ),
        "an obstacle moved at each step against a still one": (
            partial(step, 200, *school(folder, 200)),
            partial(step, 200, *school(folder, 0)),
        ),
        "50,000 starlings against murmuration": (
            partial(step, 600, "starlings", "--count", "50000"),
            partial(step, 600, "murmuration"),
        ),
        "hunt against plain steer at its density": (partial(step, 100, *hunt), partial(step, 100, *plain)),
        "hunt against the even flock": (partial(step, 100, *hunt), partial(step, 100, *even_flock(10**5))),
    }
    for count, steps in [(2000, 1000), (20_000, 200)]:
        pairs[f"three ramps against none, with {count}"] = (
            partial(step, steps, *ramped(folder, count, True)),
            partial(step, steps, *ramped(folder, count, False)),
        )
    for ruled, built_in in [("rule", "uniform"), ("rule-settled", "settled"), ("rule-3d", "uniform-3d")]:
        pairs[f"{ruled} against {built_in}"] = (
            partial(bench, ruled, 10**5, 15),
            partial(bench, built_in, 10**5, 15),
        )
    for name, (first, second) in pairs.items():
        if re.search(only, name):
            compare(f"{backend}, {name}", rounds, first, second)
    if not re.search(only, "memory"):
        return
    each = (peak_bytes(murmur, backend, 4_000_000) - peak_bytes(murmur, backend, 1_000_000)) / 3_000_000
    print(f"{backend}, memory: {each:.1f} bytes a boid")


def main(measuring: Callable[[str, str, int, Path, str], None], description: str | None) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("murmur", help="the program to time")
    parser.add_argument("--backend", default="gpu")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="a pattern for the names of the rows to measure")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measuring(arguments.murmur, arguments.backend, arguments.rounds, Path(folder), arguments.only)


if __name__ == "__main__":
    main(measure, __doc__)
