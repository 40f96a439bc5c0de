#!/usr/bin/env python3
"""Times a rule beside LAMMPS's `pair_style soft`, in turns, on the same particles with one thread each.

It needs NumPy, and LAMMPS's `lmp`, which `scripts/packages benchmarks` installs.
"""

import argparse
import json
import math
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

IN_RANGE = 11
# The cutoff, the mass and the temperature are 1. These two are usual in dissipative particle dynamics.
STRENGTH = 25.0
TICK = 0.01
SKINS = [0.2, 0.3, 0.45, 0.6, 0.8]
CHECKED_STEPS = 20

# Both programs use velocity Verlet, whose first step has half a kick.
RULE = f"""
uniform float strength = {STRENGTH}, cutoff = 1.0, tick = {TICK};
struct Sums {{ vec force; }};
float reach() {{ return cutoff; }}
void gather(inout Sums sums, Boid self, Neighbor other) {{
    float push = strength * PI / cutoff * sin(PI / cutoff * other.distance);
    sums.force -= other.offset * (push / other.distance);
}}
void respond(inout Boid self, Sums sums) {{
    self.velocity += (world.step == 0 ? 0.5 : 1.0) * tick * tick * sums.force;
}}
"""


class Box:
    """The same particles, in a periodic box, as the input files of both programs."""

    def __init__(self, folder: Path, count: int, dimensions: int) -> None:
        self.folder, self.dimensions = folder, dimensions
        ball = math.pi if dimensions == 2 else 4 / 3 * math.pi
        self.side = round((count * ball / IN_RANGE) ** (1 / dimensions), 3)
        dice = np.random.default_rng(1)
        places = dice.uniform(0, self.side, (count, dimensions))
        velocities = dice.normal(size=(count, dimensions))

        header = "x,y,vx,vy" if dimensions == 2 else "x,y,z,vx,vy,vz"
        rows = np.hstack([places, velocities * TICK])
        np.savetxt(folder / "start.csv", rows, delimiter=",", header=header, comments="")
        scene = f"model = 'rule'\nworld.size = {[self.side] * dimensions}\nflock.start_file = 'start.csv'\n"
        (folder / "soft.toml").write_text(f"{scene}rule.text = '''{RULE}'''")

        ids, flat = np.arange(1, count + 1), np.zeros((count, 3 - dimensions))
        depth = f"0 {self.side}" if dimensions == 3 else "-0.5 0.5"
        with (folder / "start.data").open("w") as data:
            data.write(f"soft\n\n{count} atoms\n1 atom types\n0 {self.side} xlo xhi\n0 {self.side} ylo yhi\n")
            data.write(f"{depth} zlo zhi\n\nMasses\n\n1 1\n\nAtoms\n\n")
            np.savetxt(data, np.column_stack([ids, np.ones(count), places, flat]), "%.17g")
            data.write("\nVelocities\n\n")
            np.savetxt(data, np.column_stack([ids, velocities, flat]), "%.17g")

    def lammps_ms(self, steps: int, skin: float, then: str = "") -> float:
        # Sorting the atoms often makes LAMMPS faster than its default does.
        script = f"""units lj
            dimension {self.dimensions}
            atom_style atomic
            atom_modify sort 100 0.0
            read_data start.data
            pair_style soft 1.0
            pair_coeff 1 1 {STRENGTH}
            neighbor {skin} bin
            neigh_modify every 1 delay 0 check yes
            timestep {TICK}
            fix 1 all nve
            run {steps}
            {then}\n"""
        said = subprocess.check_output(["lmp", "-log", "none"], input=script, cwd=self.folder, text=True)
        return 1000 * float(re.findall(r"Loop time of (\S+)", said)[0]) / steps

    def murmur_ms(self, murmur: Path, steps: int, *more: str) -> float:
        command = [str(murmur), "run", "soft.toml", "--backend", "cpu", "--threads", "1", "--json"]
        said = subprocess.check_output([*command, "--steps", str(steps), *more], cwd=self.folder)
        return float(json.loads(said)["ms_per_step"])

    def gaps(self, murmur: Path) -> NDArray[np.float64]:
        """Returns how far apart the two programs have each particle after a few steps."""
        self.murmur_ms(murmur, CHECKED_STEPS, "--out", "ours.csv")
        dump = "write_dump all custom theirs.txt x y z modify sort id format float %.12g"
        self.lammps_ms(CHECKED_STEPS, SKINS[0], dump)
        ours = np.loadtxt(self.folder / "ours.csv", delimiter=",", skiprows=1)[:, 2 : 2 + self.dimensions]
        apart = ours - np.loadtxt(self.folder / "theirs.txt", skiprows=9)[:, : self.dimensions]
        gaps: NDArray[np.float64] = np.linalg.norm(apart - self.side * np.round(apart / self.side), axis=1)
        return gaps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("murmur", type=lambda text: Path(text).resolve(), help="the program to time")
    parser.add_argument("--count", type=int, default=200_000)
    parser.add_argument("--steps", type=int, default=60)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    for dimensions in (2, 3):
        with tempfile.TemporaryDirectory() as folder:
            box = Box(Path(folder), args.count, dimensions)
            gap = box.gaps(args.murmur).max()
            if not gap < 0.01:
                raise SystemExit(f"The two programs differ by {gap} of the cutoff, so their models differ.")
            _, skin = min((box.lammps_ms(args.steps, skin), skin) for skin in SKINS)
            rounds = [
                (box.lammps_ms(args.steps, skin), box.murmur_ms(args.murmur, args.steps))
                for _ in range(args.rounds)
            ]
        theirs, ours = (statistics.median(column) for column in zip(*rounds, strict=True))
        print(
            f"{dimensions}D: LAMMPS {theirs:.1f} ms a step with a skin of {skin}, murmur {ours:.1f} ms,"
            f" {statistics.median(a / b for a, b in rounds):.2f} times as fast;"
            f" after {CHECKED_STEPS} steps, no particle differs by over {gap:.1e} of the cutoff"
        )


if __name__ == "__main__":
    main()
