#!/usr/bin/env python3
"""Estimates murmur's lead over yardstick.cpp on a real GPU, by counting the instructions that a warp runs.

Each loop's instructions, from AMD's compiler, are multiplied by its laps.
`scripts/portability warps` runs this.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

from compare import side_for
from machine_loops import Loop, loops_of
from warp_laps import PAIRS_IN_GROUP, WARP, murmur_laps, yardstick_laps

# These are the flocks of compare.py, as a count and the mean number in sight.
FLOCKS = [(500_000, 11), (200_000, 50)]
GROUP_SIZE = 256


@dataclass
class Part:
    name: str
    instructions: float
    laps: float  # for each warp of boids


def search_parts(kernel: Loop, laps: dict[str, float]) -> list[Part]:
    loops = kernel.nest()
    if len(loops) != len(laps):
        raise SystemExit(f"the step has {len(loops) - 1} loops, but the model has {len(laps) - 1}")
    return [Part(name, loop.instructions, laps[name]) for name, loop in zip(laps, loops, strict=True)]


def sort_part(name: str, kernel: Loop, threads_a_boid: float, laps: float = 1) -> Part:
    """No loop of the kernel may have more than `laps` in all."""
    return Part(
        name,
        kernel.instructions + laps * sum(loop.instructions for loop in kernel.nest()[1:]),
        threads_a_boid,
    )


def murmur_parts(kernels: dict[str, Loop], count: int, side: float) -> list[Part]:
    laps = murmur_laps(count, side)
    search = {
        "step, outside its loops": 1,
        "three spans": laps.rounds,
        "a word of marks": laps.words,
        f"{PAIRS_IN_GROUP} pairs": laps.groups,
        "a close pair": laps.close,
    }
    scanners = laps.bins / 32 / count
    return [
        sort_part("sample crowds", kernels["sample"], GROUP_SIZE / count, 4),
        sort_part("scan: reduce", kernels["reduce"], scanners, WARP),
        sort_part("scan: spread", kernels["spread"], scanners, 16),
        sort_part("scatter", kernels["scatter"], 1),
        *search_parts(kernels["step"], search),
    ]


def yardstick_parts(kernels: list[Loop], count: int, side: float) -> list[Part]:
    cells, pairs = yardstick_laps(count, side)
    counting, sum_blocks, scan_blocks, scan_cells, scatter, step = kernels
    blocks = cells / GROUP_SIZE
    return [
        sort_part("count", counting, 1),
        sort_part("scan: sum blocks", sum_blocks, blocks / count, GROUP_SIZE),
        sort_part("scan: blocks", scan_blocks, WARP / count, blocks),
        sort_part("scan: cells", scan_cells, blocks / count, GROUP_SIZE),
        sort_part("scatter", scatter, 1),
        *search_parts(step, {"step, outside its loops": 1, "a row": 3, "a cell": 9, "a pair": pairs}),
    ]


def report(title: str, parts: list[Part]) -> float:
    total = sum(part.instructions * part.laps for part in parts)
    print(f"  {title:<28}{'instructions':>13}{'laps':>9}{total:>9,.0f}")
    for part in parts:
        spent = part.instructions * part.laps
        print(f"    {part.name:<26}{part.instructions:>13,.0f}{part.laps:>9.2f}{spent:>9,.0f}")
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("murmur", type=Path, help="what the driver printed under build_kernels")
    parser.add_argument("yardstick", type=Path, help="what it printed under the yardstick")
    arguments = parser.parse_args()
    sections = dict(text.split("\n", 1) for text in arguments.murmur.read_text().split("\nKERNEL ")[1:])
    names = {
        "sample": "search/sample_crowds.comp 2D, wrapped",
        "reduce": "search/scan_reduce.comp",
        "spread": "search/scan_spread.comp",
        "scatter": "search/scatter.comp 2D, wrapped",
        "step": "steer 2D, plain",
        "rule": "Reynolds's rule",
    }
    ours = {short: loops_of(sections[name]) for short, name in names.items()}
    # The driver's own shaders have smaller workgroups.
    shaders = arguments.yardstick.read_text().split("Compute Shader LLVM IR:")
    theirs = [loops_of(text) for text in shaders if f'"{GROUP_SIZE},{GROUP_SIZE}"' in text]

    for count, in_sight in FLOCKS:
        side = side_for(count, in_sight)
        print(f"{count:,} boids, with {in_sight} in sight")
        usual = report("the yardstick", yardstick_parts(theirs, count, side))
        built_in = report("murmur", murmur_parts(ours, count, side))
        ruled = report("Reynolds's rule", murmur_parts(ours | {"step": ours["rule"]}, count, side))
        print(f"  murmur leads by {usual / built_in:.2f}")
        print(f"  the rule costs {ruled / built_in:.2f} times as much as steer\n")


if __name__ == "__main__":
    main()
