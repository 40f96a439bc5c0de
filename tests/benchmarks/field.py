#!/usr/bin/env python3
"""Sets murmur's starlings beside wild ones, and prints the tables of docs/starlings.md.

PYTHONPATH=build/release/python tests/benchmarks/field.py [--seeds N]
"""

import argparse
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import murmur
import numpy as np

Array = np.ndarray[Any, Any]
RATE = 60
COUNTS = [1500, 6000]
# Each has the field's figure, and the range that murmur is held to: within 5% for the last two.
FIELD = {
    "share in the largest group": ("", 0.8, 1),
    "polarization": ("0.96 (0.84 to 0.995)", 0.84, 0.995),
    "nearest neighbour, m": ("0.68 to 1.51", 0.68, 1.51),
    "elongation": ("5.6 (4.0 to 8.4)", 3.5, 8.4),
    "anisotropy": ("0.70 to 0.73", 0.55, 1),
    "correlation length / extent": ("0.35", 0.24, 0.45),
    "speed, m/s": ("7 to 15", 7, 15),
    "width / thickness": ("2.8", 0.95 * 2.8, 1.05 * 2.8),
    "thin axis · up": ("0.93", 0.95 * 0.93, 1.05 * 0.93),
}


def shape_of(positions: Array) -> tuple[float, float]:
    """The middle range along the principal axes over the shortest, and how upright the shortest is."""
    axes = np.linalg.eigh(np.cov(positions.T))[1]
    ranges = np.ptp(positions @ axes, axis=0)
    return np.median(ranges) / ranges.min(), abs(axes[1, ranges.argmin()])


def structure(count: int, seed: int) -> list[float]:
    """In the order of FIELD, as means from 20 to 80 s."""
    flock = murmur.Flock("starlings", count=count, seed=seed, threads=1)
    flock.step(20 * RATE)
    frames = flock.trajectory(60 * RATE, every=RATE)
    found = murmur.measure(frames, largest_group=True, threads=1)
    scale = found.by_frame["correlation_length"] / found.by_frame["extent"]
    names = ["largest_group", "polarization", "nearest_distance", "elongation", "anisotropy"]
    shape = np.mean([shape_of(frame[:, :3]) for frame in frames], axis=0)
    return [*(found[name] for name in names), scale.mean(), found["mean_speed"] * RATE, *shape]


def alarm_speed(count: int, seed: int) -> tuple[float, float]:
    """In m/s through the flock, and the share that it reaches. The falcon shows itself once, at one end."""
    keys = {"species.starling.count": count, "species.starling.fear_radius": 3}
    flock = murmur.Flock("falcon", set=keys, seed=seed, threads=1)

    def step_with_falcon_at(place: Array, steps: int) -> None:
        flock.write(positions=np.vstack([flock.positions[:-1], place]))
        flock.step(steps)

    far_away = np.array([700, 450, 700])
    for _ in range(20):
        step_with_falcon_at(far_away, RATE)
    birds = flock.positions[:-1]
    end = birds[np.linalg.norm(birds - birds.mean(0), axis=1).argmax()]
    step_with_falcon_at(end + np.array([0, 0.5, 0]), 1)
    seconds = np.where(flock.memory["alarm"][:-1] > 0, 0, np.nan)
    for look in range(1, 120):
        step_with_falcon_at(far_away, 4)
        seconds[np.isnan(seconds) & (flock.memory["alarm"][:-1] > 0)] = 4 * look / RATE
    reached = ~np.isnan(seconds)
    metres = np.linalg.norm(birds - end, axis=1)
    return 1 / np.polyfit(metres[reached], seconds[reached], 1)[0], reached.mean()


def group_sizes(positions: Array, link: float = 4) -> Array:
    """The link is in metres. One that followed the spacing would find a flock whole as it evaporates."""
    linked = np.linalg.norm(positions[:, None] - positions, axis=2) <= link
    left, sizes = np.ones(len(positions), bool), []
    while left.any():
        front, before = np.flatnonzero(left)[:1], left.sum()
        while len(front):
            left[front] = False
            front = np.flatnonzero(linked[front].any(0) & left)
        sizes.append(before - left.sum())
    return np.array(sizes)


def cohesion(radius: float | None, falcons: int, seed: int, count: int = 1000) -> tuple[Any, Any, float]:
    """The groups and the largest's share from 10 to 60 s, and how many a bird heeds: 7, with no radius."""
    keys: dict[str, float] = {"species.starling.count": count, "species.falcon.count": falcons}
    if radius:
        keys |= {"flock.nearest": 0, "starling.sight": radius}
    flock = murmur.Flock("falcon", set=keys, seed=seed, threads=1)
    flock.step(10 * RATE)
    heeded = flock.statistics()["mean_neighbors"]
    sizes = [group_sizes(frame[:count, :3]) for frame in flock.trajectory(50 * RATE, every=2 * RATE)]
    return np.mean([len(each) for each in sizes]), np.mean([each.max() for each in sizes]) / count, heeded


def spread(values: Array) -> str:
    return f"{np.mean(values):#.3g} ({np.min(values):#.3g} to {np.max(values):#.3g})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=8)
    seeds = range(1, parser.parse_args().seeds + 1)

    def over_seeds(work: Callable[..., Any], *arguments: object) -> Array:
        with ThreadPoolExecutor() as pool:
            return np.array(list(pool.map(partial(work, *arguments), seeds))).T

    print("| | wild flocks |", " | ".join(f"{count:,} birds" for count in COUNTS), "|\n" + "| --- " * 4 + "|")
    by_count = [over_seeds(structure, count) for count in COUNTS]
    for row, (name, (field, low, high)) in enumerate(FIELD.items()):
        cells = [
            spread(found[row]) + ("" if low <= found[row].min() and found[row].max() <= high else " MISSED")
            for found in by_count
        ]
        print(f"| {name} | {field} |", " | ".join(cells), "|")
    speeds, shares = zip(*(over_seeds(alarm_speed, count) for count in COUNTS), strict=True)
    print("| speed of alarm, m/s | about 13 |", " | ".join(map(spread, speeds)), "|")
    print("| share that it reaches | |", " | ".join(map(spread, shares)), "|")

    print("\n| heeding | birds heeded | calm: groups, largest's share | attacked |\n" + "| --- " * 4 + "|")
    for radius in [None, 1.7, 2]:
        calm, attacked = (over_seeds(cohesion, radius, falcons).mean(1) for falcons in (0, 1))
        name = f"all within {radius} m" if radius else "the 7 nearest"
        print(
            f"| {name} | {calm[2]:.1f} |", *(f"{each[0]:.1f}, {each[1]:.2f} |" for each in (calm, attacked))
        )


if __name__ == "__main__":
    main()
