#!/usr/bin/env python3
"""Reads what a GPU compiler printed under build_kernels. Fails on a spill or a fused operation."""

import argparse
import re
from dataclasses import dataclass
from pathlib import Path

RENDERERS = {"amd": "radeonsi", "nouveau": "NV164"}


@dataclass
class Kernel:
    registers: int
    instructions: int
    spilled: int
    fused: int | None  # None where the compiler shows no machine code


def number_after(label: str, text: str) -> int:
    found = re.search(rf"{label}: (\d+)", text)
    if found is None:
        raise SystemExit(f"the compiler did not print '{label}'")
    return int(found[1])


def read_amd(text: str) -> Kernel:
    # The listing comes twice: from AMD_DEBUG, and then as a debug message.
    listing = text.partition("Shader Disassembly Begin")[2]
    operations = re.findall(r"^\t([a-z]\w+)", listing, re.MULTILINE)
    size = number_after("Code Size", text)
    if not 4 * len(operations) <= size <= 12 * len(operations):
        raise SystemExit(f"{len(operations)} instructions of 4 to 12 bytes cannot fill {size} bytes")
    spilled = sum(number_after(label, text) for label in ["Spilled SGPRs", "Spilled VGPRs", "Scratch"])
    fused = sum(bool(re.match(r"v_(pk_)?(fma|mad|mac)\w*_f(16|32)", name)) for name in operations)
    return Kernel(number_after("VGPRS", text), len(operations), spilled, fused)


def read_nouveau(text: str) -> Kernel:
    return Kernel(number_after("gpr", text), number_after("inst", text), number_after("local", text), None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", choices=RENDERERS)
    parser.add_argument("log", type=Path)
    arguments = parser.parse_args()
    head, *sections = arguments.log.read_text().split("\nKERNEL ")
    driver = head.partition("DRIVER ")[2]
    if RENDERERS[arguments.compiler] not in driver or not sections:
        raise SystemExit(f"{arguments.log} is not from the {arguments.compiler} compiler")

    print(f"{driver}\n{'kernel':<44}{'registers':>10}{'instructions':>14}{'spilled':>9}{'fused':>7}")
    kernels = []
    for section in sections:
        name, _, text = section.partition("\n")
        kernel = read_amd(text) if arguments.compiler == "amd" else read_nouveau(text)
        fused = "-" if kernel.fused is None else kernel.fused
        print(f"{name:<44}{kernel.registers:>10}{kernel.instructions:>14}{kernel.spilled:>9}{fused:>7}")
        kernels.append(kernel)
    spills = sum(kernel.spilled > 0 for kernel in kernels)
    fused_in_all = sum(kernel.fused or 0 for kernel in kernels)
    if spills or fused_in_all:
        raise SystemExit(f"{spills} kernels spill, and there are {fused_in_all} fused operations")


if __name__ == "__main__":
    main()
