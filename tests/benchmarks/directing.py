#!/usr/bin/env python3
"""Times links, trails and stages in turns, and prints the median ratios in docs/performance.md."""

import re
import time
from functools import partial
from pathlib import Path

from ratios import SIGHT, compare, even_flock, main, result

FRAMES = 20
# With no neighbours to find and no boids to draw, what remains is nearly all links.
LINKS_ALONE = ["--set", "steer.sight=0", "--set", "steer.separation_radius=0", "--set", "view.shape=none"]


def measure(murmur: str, backend: str, rounds: int, folder: Path, only: str) -> None:
    def run_ms(*arguments: object) -> float:
        start = time.perf_counter()
        result(murmur, *arguments, "--backend", backend, "--quiet")
        return 1000 * (time.perf_counter() - start)

    def frame_ms(command: str, out: str, first: int, *scene: object) -> float:
        """A run with one frame is subtracted, which leaves out starting up and the steps before `first`."""
        flags = ["--out", folder / out, *(["--from", first] if first else [])]
        short, long = (run_ms(command, *scene, *flags, "--steps", first + more) for more in (1, 1 + FRAMES))
        return (long - short) / FRAMES

    def linked(count: int, reach: float) -> partial[float]:
        scene = [*even_flock(count), *LINKS_ALONE, "--set", f"view.links={reach}"]
        return partial(frame_ms, "render", "a.mp4", 0, *scene)

    def ribbons(trails: str) -> partial[float]:
        return partial(frame_ms, "render", "a.mp4", 600, "ribbons", "--set", f"view.trails={trails}")

    def stage(count: int) -> partial[float]:
        return partial(frame_ms, "run", "a.usda", 0, "starlings", "--count", count, "--keep-density")

    pairs = {
        "ten times the boids and links": (linked(300_000, SIGHT), linked(30_000, SIGHT)),
        "four times the links": (linked(50_000, 2 * SIGHT), linked(50_000, SIGHT)),
        "ribbons with trails against none": (ribbons("fading"), ribbons("off")),
        "a stage of ten times the boids": (stage(100_000), stage(10_000)),
    }
    for name, (first, second) in pairs.items():
        if re.search(only, name):
            compare(f"{backend}, {name}", rounds, first, second)


if __name__ == "__main__":
    main(measure, __doc__)
