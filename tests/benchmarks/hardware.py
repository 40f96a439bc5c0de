#!/usr/bin/env python3
"""Takes, within five minutes, every measurement that needs a real GPU, and writes each one as it is made.

It times each pass, the yardstick and `million`, and runs `verify` on every built-in scene.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, TextIO

from compare import WARM_STEPS, build_yardstick, side_for

SECONDS_IN_ALL = 290
STEPS_TIMED = 60
ROUNDS = 3
# Each is a count and the mean number in sight. The smallest flock shows the fixed cost of a step.
FLOCKS = [(10_000, 11), (500_000, 11), (1_000_000, 11), (4_000_000, 11), (200_000, 50), (1_000_000, 50)]


class Survey:
    def __init__(self, murmur: str, out: TextIO) -> None:
        self.murmur = murmur
        self.out = out
        self.deadline = time.monotonic() + SECONDS_IN_ALL
        self.failures = 0

    def say(self, line: str) -> None:
        print(line, flush=True)
        print(line, file=self.out, flush=True)

    def run(self, command: list[str], seconds: float) -> str | None:
        """Returns a command's output, or says why there is none."""
        try:
            limit = min(seconds, self.deadline - time.monotonic())
            done = subprocess.run(command, capture_output=True, text=True, timeout=limit)
            if done.returncode == 0:
                return done.stdout
            self.say(f"FAILED: {' '.join(command)}\n{done.stderr.strip()}")
        except subprocess.TimeoutExpired:
            self.say(f"OUT OF TIME: {' '.join(command)}")
        self.failures += 1
        return None

    def ask(self, arguments: str, seconds: float) -> Any:
        return json.loads(self.run([self.murmur, *arguments.split(), "--json"], seconds) or "null")

    def time_passes(self) -> None:
        self.say(self.run([self.murmur, "bench"], 70) or "")

    def time_yardstick(self, yardstick: str, scene: Path) -> None:
        """Both programs queue their steps and wait once, whereas `murmur bench` waits for every step."""
        for count, in_sight in FLOCKS:
            side = side_for(count, in_sight)
            scene.write_text(f"[world]\nsize = [{side}, {side}]\n[flock]\ncount = {count}\n")
            rounds = []
            for _ in range(ROUNDS):
                theirs = self.run([yardstick, *map(str, (count, side, WARM_STEPS, STEPS_TIMED))], 10)
                ours = self.ask(f"run {scene} --steps {WARM_STEPS + STEPS_TIMED} --backend gpu", 10)
                if theirs and ours:
                    rounds.append((float(theirs), ours["ms_per_step"]))
            if rounds:
                usual, ms = (float(statistics.median(column)) for column in zip(*rounds, strict=True))
                times = f"yardstick {usual:.3f} ms, murmur {ms:.3f} ms, a lead of {usual / ms:.2f}"
                self.say(f"{count:,} with {in_sight} in sight: {times}")

    def time_million(self) -> None:
        if result := self.ask("run million --steps 2000 --backend gpu", 20):
            self.say(f"million, over 2,000 steps: {result['ms_per_step']:.3f} ms a step")

    def verify_scenes(self) -> None:
        for scene in (self.ask("scenes", 5) or {"scenes": []})["scenes"]:
            if result := self.ask(f"verify {scene['name']} --steps 20 --backend gpu --against cpu", 30):
                self.say(f"{scene['name']}: equal to the CPU after each of {result['step']} steps")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("murmur", help="the program to time")
    parser.add_argument("out", type=Path, help="the text file to write")
    parser.add_argument("--yardstick", help="yardstick.cpp already built, for a machine with no compiler")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, arguments.out.open("w") as out:
        survey = Survey(arguments.murmur, out)
        yardstick = Path(arguments.yardstick or Path(folder, "yardstick")).resolve()
        if not arguments.yardstick:
            build_yardstick("gpu", yardstick)
        survey.time_passes()
        survey.time_yardstick(str(yardstick), Path(folder, "scene.toml"))
        survey.time_million()
        survey.verify_scenes()
    if survey.failures:
        raise SystemExit(f"{survey.failures} measurements are missing")


if __name__ == "__main__":
    main()
