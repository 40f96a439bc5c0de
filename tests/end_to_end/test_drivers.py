"""Which backend steps the flock, on drivers that are slow, inexact or broken."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from driver import ROOT, SCENES, edited_shaders, failure, finish, murmur, noticed, pixels, start, write

# For each, a scene and a slip in rounding that only its kernels contain.
SLIPS = [
    ("classic", "models/steer_options.glsl", "ODD_FACTOR", "0.9872F"),
    ("vicsek", "models/vicsek.glsl", "0.5F * TURNS", "0.500001F * TURNS"),
    ("couzin", "models/couzin.glsl", "TURNS_PER_DEGREE", "2.7778e-3F"),
    ("roost", "common/move.glsl", "boid.rest - 1", "max(boid.rest - 2, 0)"),
    ("turtles", "models/forage.glsl", "(1.0F - turn)", "(1.000001F - turn)"),
    ("hunt", "models/steer.glsl", "trait(species, steer_chase)", "trait(species, steer_chase) * 1.00001F"),
    ("million --count 99", "common/terrain.glsl", "ONE_OVER_32767", "3.0519e-5F"),
    ("classic --set pointer.weight=1", "common/move.glsl", "1.0F - lengthOf", "1.00001F - lengthOf"),
    ("hunt", "common/obstacles.glsl", "ONE_OVER_511", "1.957e-3F"),
    ("classic", "common/tally.glsl", "nearestInt(speed)", "toInt(speed)"),
    ("classic", "sim/hash.comp", "31U", "30U"),
]


def slipping_steer():
    return edited_shaders(*SLIPS[0][1:])


def test_auto_leaves_a_software_driver_to_commands_that_are_about_shaders():
    shutil.copytree(ROOT / "shaders", "shaders")
    for command, backend in [
        ("run", "cpu"),
        ("render --size 9x9 --out a.png", "cpu"),
        ("host --headless --port 0", "cpu"),
        ("verify", "gpu"),
        ("run --shaders shaders", "gpu"),
        ("sweep --out a.csv --shaders shaders", "gpu"),
    ]:
        result, said = noticed(f"{command} classic --steps 2")
        assert (result["backend"], result["exact"]) == (backend, True) and "CPU" not in said, command


@pytest.mark.parametrize(("scene", "name", "old", "new"), SLIPS)
def test_a_scenes_own_kernels_are_checked(scene, name, old, new):
    run = f"run {scene} --steps 3 --shaders {edited_shaders(name, old, new)}"
    result, said = noticed(run)
    assert (result["backend"], result["exact"]) == ("cpu", True) and "the CPU steps" in said
    assert result["hash"] == murmur(f"run {scene} --steps 3")["hash"]
    result, said = noticed(run, "--backend", "gpu")
    assert (result["backend"], result["exact"]) == ("gpu", False) and said.count("self-check") == 1


def test_a_fault_in_another_models_kernels_does_not_matter():
    result, said = noticed("run vicsek --steps 3 --shaders", slipping_steer())
    assert (result["backend"], result["exact"], said) == ("gpu", True, "")


def test_a_kernel_that_an_event_calls_for_is_checked_before_it_runs():
    write("a.toml", "[[event]]\nstep = 9\nset = { 'wind.curl' = 1 }")
    shaders = edited_shaders("common/move.glsl", "TWO_TO_THE_MINUS_32", "2.3284e-10F")
    assert murmur("run a.toml --steps 9 --shaders", shaders)["backend"] == "gpu"
    result = murmur("run a.toml --steps 20 --shaders", shaders)
    assert (result["backend"], result["hash"]) == ("cpu", murmur("run a.toml --steps 20")["hash"])


@pytest.mark.parametrize("command", ["run", "render --size 9x9 --out a.png", "sweep --out a.csv"])
def test_edited_rules_run_or_a_notice_says_that_they_do_not(command):
    edited = f"{command} classic --steps 3 --shaders {slipping_steer()}"
    for backend in ["auto", "cpu", "reference"]:
        assert noticed(edited, "--backend", backend)[1].count("the edited rules do not run") == 1
    assert not murmur(edited, "--backend", "gpu")["exact"]
    if command.startswith("sweep"):
        row = next(csv.DictReader(Path("a.csv").read_text().splitlines()))
        assert row["hash"] != murmur("run classic --steps 3")["hash"]


def test_auto_goes_on_from_a_rejected_kernel():
    run = "run classic --steps 3 --shaders " + edited_shaders("models/steer.glsl", "Vec toward", "Vek toward")
    result, said = noticed(run)
    assert result["backend"] == "cpu" and "models/steer.glsl:" in said and said.count("\n") == 1
    assert "models/steer.glsl:" in failure(1, run, "--backend", "gpu")


def test_a_driver_that_executes_nothing_is_found_out():
    shaders = edited_shaders("sim/step.comp", "if (slot == NO_SLOT) return;", "return;")
    assert murmur("run classic --steps 3 --shaders", shaders)["backend"] == "cpu"
    for name in ["draw/screen.vert", "scenery/map.vert"]:
        edited_shaders(name, "void main() {", "void main() { gl_Position = vec4(0); return;")
    assert "drew nothing" in failure(1, "render classic --count 0 --steps 3 --out a.png --shaders", shaders)
    assert not Path("a.png").exists()


def test_drawing_goes_on_without_a_rejected_compute_shader():
    render = "render classic --steps 9 --size 320x180 --backend cpu --out"
    murmur(render, "usual.png")
    assert (
        "drawing without compute"
        in noticed(
            render, "plain.png", "--shaders", edited_shaders("draw/cull.comp", "void main", "vod main")
        )[1]
    )
    assert np.array_equal(pixels("plain.png"), pixels("usual.png"))


def test_the_report_covers_every_scene_and_fails_on_a_difference():
    shaders = edited_shaders(*SLIPS[1][1:])
    out, said = finish(start("info --report --steps 2 --json --shaders", shaders), 1)
    rows = json.loads(out)["scenes"]
    assert sorted(row["scene"] for row in rows) == SCENES and "not exact" in said
    assert [row["scene"] for row in rows if not row["exact"]] == ["vicsek"]
    assert all(row["gpu_ms"] > 0 and row["cpu_ms"] > 0 and row["steps"] > 0 for row in rows)
