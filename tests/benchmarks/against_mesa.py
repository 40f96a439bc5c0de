#!/usr/bin/env python3
"""Times the Python package beside Mesa's boids example, in turns, at the same count and density.

It needs Mesa and networkx, and murmur installed or on PYTHONPATH.
"""

import argparse
import importlib
import math
import statistics
import time
from collections.abc import Callable

import murmur

# The example's own: 100 boids in a square of 100.
AREA_A_BOID = 100
SIGHT = 10
SEPARATION = 2
SPEED = 1


def milliseconds(take_step: Callable[[], object], steps: int) -> float:
    start = time.perf_counter()
    for _ in range(steps):
        take_step()
    return 1000 * (time.perf_counter() - start) / steps


def time_both(count: int, steps: int, seed: int) -> tuple[float, float, float, float]:
    """Milliseconds a step, and mean neighbours at the end: Mesa's and murmur's of each."""
    side = math.sqrt(count * AREA_A_BOID)
    example = importlib.import_module("mesa.examples.basic.boid_flockers.model")
    theirs = example.BoidFlockers(count, side, side, SPEED, SIGHT, SEPARATION, seed=seed)
    scene = f"""world.size = [{side}, {side}]
        flock.crowd_limit = 0
        [steer]
        sight = {SIGHT}
        separation_radius = {SEPARATION}
        max_speed = {SPEED}
        min_speed = {SPEED}"""
    ours = murmur.Flock.from_text(scene, count=count, seed=seed, threads=1)

    def step_and_read() -> object:
        ours.step()
        return ours.positions

    times = milliseconds(theirs.step, steps), milliseconds(step_and_read, steps)
    seen = statistics.mean(len(agent.neighbors) for agent in theirs.agents)
    return *times, seen, ours.statistics()["mean_neighbors"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--counts", type=int, nargs="+", default=[100, 1000, 5000])
    parser.add_argument("--steps", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    for count in args.counts:
        rounds = [time_both(count, args.steps, seed) for seed in range(args.rounds)]
        theirs, ours, they_see, we_see = (statistics.median(column) for column in zip(*rounds, strict=True))
        ratio = statistics.median(times[0] / times[1] for times in rounds)
        print(
            f"{count} boids: Mesa {theirs:.3g} ms a step, murmur {ours:.3g} ms, {ratio:.0f} times as fast;"
            f" at the end {they_see:.1f} and {we_see:.1f} in sight"
        )


if __name__ == "__main__":
    main()
