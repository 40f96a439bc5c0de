#!/usr/bin/env python3
"""Compares a scene's statistics and speed with and without crowd sampling, for docs/performance.md.

tests/benchmarks/sampling.py build/release/murmur SCENE --limit 128 [FLAGS OF murmur sweep]
"""

import argparse
import csv
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

NAMES = ["polarization", "mean_speed", "mean_neighbors", "nearest_distance", "groups", "largest_group"]


def sweep(program: str, scene: str, limit: int, flags: list[str]) -> str:
    """One row of the table: each statistic's mean and standard deviation over the seeds."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "sweep.csv")
        command = [program, "sweep", scene, "--backend", "cpu", "--set", f"flock.crowd_limit={limit}", *flags]
        began = time.monotonic()
        result = subprocess.check_output([*command, "--structure", "--out", out, "--json", "--quiet"])
        seconds = time.monotonic() - began
        runs = list(csv.DictReader(out.read_text().splitlines()))
    columns = [[float(run[name]) for run in runs] for name in NAMES]
    cells = [f"{statistics.mean(column):.4g} ± {statistics.stdev(column):.2g}" for column in columns]
    return f"| {limit} | {json.loads(result)['sampled']} | {seconds:.0f} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("scene")
    parser.add_argument("--limit", type=int, default=128)
    arguments, flags = parser.parse_known_args()
    flags = ["--seeds", "4", "--steps", "3000", "--skip", "1000", "--every", "100", *flags]
    print(f"| limit | sampled | seconds | {' | '.join(NAMES)} |")
    for limit in [0, arguments.limit]:
        print(sweep(arguments.program, arguments.scene, limit, flags), flush=True)


if __name__ == "__main__":
    main()
