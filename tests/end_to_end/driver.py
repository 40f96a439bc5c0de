"""Runs the real program, and reads what it writes."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).parents[2]
MURMUR = os.environ.get("MURMUR", str(ROOT / "build/release/murmur"))
BACKENDS = ["reference", "cpu", "gpu"]
PINNED = [line.split() for line in (ROOT / "tests/pinned_hashes.txt").read_text().splitlines()]
SCENES = sorted(path.stem for path in (ROOT / "assets/scenes").glob("[!.]*.toml"))
NO_EGL = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent.json"}


def words(command, arguments):
    return [MURMUR, *command.split(), *map(str, arguments)]


def start(command, *arguments, env=None, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(words(command, arguments), env=os.environ | (env or {}), **pipes | options)


def finish(process, code=0):
    try:
        out, err = process.communicate(timeout=900)
    finally:
        process.kill()
    assert process.returncode == code, err
    return out, err


def murmur(command, *arguments, **options):
    """The JSON result of a command that must succeed. `command` is split at spaces."""
    return json.loads(finish(start(command, *arguments, "--json", **options))[0])


def noticed(command, *arguments, **options):
    """The JSON result of a command that must succeed, and what it said."""
    out, said = finish(start(command, *arguments, "--json", **options))
    return json.loads(out), said


def failure(code, command, *arguments, **options):
    """The message of a command that must fail with this exit code."""
    return finish(start(command, *arguments, **options), code)[1]


def python(program, env=None):
    """What a Python program that must succeed prints, and what it says."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    script = write("program.py", program)
    return finish(subprocess.Popen([sys.executable, script], env=os.environ | (env or {}), **pipes))


def wait_until(holds, seconds=60):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def write(name, text):
    Path(name).write_text(text)
    return name


def trajectory(toml, steps, boids=None, backend="cpu"):
    """Positions and velocities, each by step, boid and axis. `boids` are rows of positions and velocities."""
    arguments = []
    if boids is not None:
        header = "x,y,vx,vy" if len(boids[0]) == 4 else "x,y,z,vx,vy,vz"
        np.savetxt("start.csv", boids, delimiter=",", header=header, comments="")
        arguments = ["--set", "flock.start_file=start.csv"]
    write("scene.toml", toml)
    murmur(f"run scene.toml --steps {steps} --every 1 --out out.csv --backend {backend}", *arguments)
    table = np.loadtxt("out.csv", delimiter=",", skiprows=1, ndmin=2)
    table = table.reshape(steps + 1, -1, table.shape[1])
    dimensions = 3 if ",z," in Path("out.csv").read_text()[:30] else 2
    return table[:, :, 2 : 2 + dimensions], table[:, :, 2 + dimensions : 2 + 2 * dimensions]


def trajectory_on(backends, toml, steps, boids=None):
    """The trajectory that all these backends must give, so that a slow oracle need judge it only once."""
    first, *others = (trajectory(toml, steps, boids, backend) for backend in backends)
    assert all(np.array_equal(first, other) for other in others)
    return first


def pixels(name):
    return np.asarray(Image.open(name).convert("RGB")).astype(int)


def save_heights(name, heights):
    """Heights from 0 to 1 as a 16-bit PNG."""
    Image.fromarray(np.rint(np.asarray(heights) * 65535).astype(np.uint16)).save(name)


def plant_fault(step, boid):
    """A shaders folder whose GPU nudges one boid in one step of a run with seed 1."""

    def mix(bits):
        bits = (bits + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return bits ^ bits >> 31

    due = f"constants.randomKeyLow == {mix(mix(1) + step - 1) % 2**32}U && idOf(boid.tag) == {boid}U"
    line = "boid = moved(boid, oldVelocity);"
    source = (ROOT / "shaders/sim/step.comp").read_text()
    assert line in source
    Path("faulty/sim").mkdir(parents=True)
    write("faulty/sim/step.comp", source.replace(line, f"{line} if ({due}) boid.position.x += 1U;"))
    return "faulty"


def edited_shaders(name, old, new):
    """A shaders folder with one replacement in one file."""
    source = (ROOT / "shaders" / name).read_text()
    assert old in source
    Path("edited", name).parent.mkdir(parents=True, exist_ok=True)
    write(f"edited/{name}", source.replace(old, new))
    return "edited"


def probe(film):
    command = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-show_format", "-of", "json"]
    found = json.loads(subprocess.check_output([*command, f"./{film}"]))
    return found["streams"][0] | found["format"]
