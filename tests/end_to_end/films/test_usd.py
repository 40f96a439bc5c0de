"""USD stages, as OpenUSD's own reader and checker see them."""

import json
import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from driver import ROOT, failure, finish, murmur, start, wait_until, write

# This fin is lopsided, so that a wrong heading, bank or handedness shows.
FIN = "v 0 0 1\nv 0.6 0 -1\nv -0.2 0 -1\nv 0 0.7 -0.8\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n"


def read(name):
    prefix = subprocess.check_output([ROOT / "scripts/openusd"], text=True).strip()
    if not prefix:
        pytest.skip("OpenUSD comes from conda-forge, which needs micromamba")
    python = [f"{prefix}/bin/python", "-I"]
    checked = subprocess.run([f"{prefix}/bin/usdchecker", "--strict", name], capture_output=True, check=False)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    done = subprocess.run(
        [*python, Path(__file__).with_name("usd_reader.py"), name], capture_output=True, check=False
    )
    assert (done.returncode, done.stderr) == (0, b"")
    stage = json.loads(done.stdout)
    stage["frames"] = [{key: np.array(value) for key, value in frame.items()} for frame in stage["frames"]]
    return stage


def silhouette(stage, time, size):
    """Draws a frame through the stage's own camera, at four times the size."""
    frame = stage["frames"][time]
    picture = Image.new("L", (4 * size[0], 4 * size[1]))
    pen = ImageDraw.Draw(picture)
    for instance, prototype in zip(frame["instances"], frame["protoIndices"], strict=True):
        corners = np.array(stage["triangles"][prototype])
        clip = np.c_[corners, np.ones(len(corners))] @ instance @ frame["to_world"] @ frame["to_clip"]
        places = (clip[:, :2] / clip[:, 3:] * [1, -1] + 1) / 2 * picture.size - 0.5
        for triangle in places.reshape(-1, 3, 2):
            pen.polygon([tuple(corner) for corner in triangle], 255)
    return np.asarray(picture.reduce(4)) > 127


@pytest.mark.parametrize(
    "scene",
    [
        "flock.count = 30\nview = { size = 70, roll = 20, zoom = 1.3 }",
        "flock.count = 30\nview = { size = 50, shape = 'disc' }",
        """world.size = [300, 200, 300]
        flock.count = 20
        steer = { sight = 150, max_force = 0.3 }
        view = { size = 60, mesh = "fin.obj", terrain = "hidden", roll = 10, field_of_view = 30 }
        track = [{ key = "view.yaw", steps = [0, 20], values = [0, 90] }]""",
        """model = "starling"
        world = { size = [400, 200, 400], edges = "soft" }
        flock = { count = 12, start = "sheet" }
        view = { size = 1.5, mesh = "fin.obj", terrain = "hidden", follow = 3, zoom = 90 }""",
    ],
    ids=["triangles", "discs", "turning", "starlings"],
)
def test_a_frame_between_steps_matches_murmurs_own_picture(scene):
    write("fin.obj", FIN)
    run = f"{write('a.toml', scene)} --steps 38 --fps 24 --size 480x320"
    murmur(f"run {run} --out a.usda")
    murmur(f"render {run} --alpha --out f%d.png")
    stage = read("a.usda")
    assert len(stage["frames"]) == 16 and stage["rates"] == [24, 24]
    drawn = np.asarray(Image.open("f15.png"))[..., 3] > 127
    ours = silhouette(stage, 15, (480, 320))
    assert drawn.sum() > 3000 and (drawn & ours).sum() / (drawn | ours).sum() > 0.93
    assert (drawn & silhouette(stage, 13, (480, 320))).sum() < (drawn & ours).sum()


def test_starlings_have_their_places_speeds_and_wing_beats():
    run = "run starlings --count 200 --steps 6"
    murmur(f"{run} --out a.usda")
    murmur(f"{run} --every 1 --out a.npy")
    stage = read("a.usda")
    assert (stage["up"], stage["metres"], stage["rates"]) == ("Y", 1, [60, 60])
    for frame, boids in zip(stage["frames"], np.load("a.npy"), strict=True):
        assert frame["positions"] == pytest.approx(boids[:, :3], abs=1e-4)
        assert frame["velocities"] == pytest.approx(60 * boids[:, 3:], abs=1e-4)
        # The prototype faces +x, and is scaled to a starling's length.
        noses = frame["instances"][:, 0, :3]
        assert noses == pytest.approx(
            0.38 * boids[:, 3:] / np.linalg.norm(boids[:, 3:], axis=1)[:, None], abs=2e-3
        )
        assert (frame["extent"][0] < frame["positions"]).all() and (
            frame["positions"] < frame["extent"][1]
        ).all()
    beats = (stage["frames"][1]["wingPhase"] - stage["frames"][0]["wingPhase"]) % 1 * 60
    assert beats.min() > 9.99 and beats.max() < 11.01


def test_births_and_deaths_keep_their_ids_and_names_stay_text():
    rule = """void respond(inout Boid self) {
        if (world.step == 2 && self.id % 2 == 0) die();
        if (world.step == 4) hatch(self);
        if (world.step == 6) die();
    }
    vec4 color(Boid self) { return vec4(1.0, 0.5, 0.0, 0.2); }"""
    names = ["l'étourneau 1", "l_étourneau-1", "7", "鳥"]
    species = ", ".join(f'{{ name = "{name}", count = 2 }}' for name in names)
    write("a.toml", f"model = 'rule'\nrule.text = '''{rule}'''\nspecies = [{species}]")
    murmur("run a.toml --steps 8 --every 2 --out a.usda")
    stage = read("a.usda")
    assert stage["names"] == names and stage["rates"] == [30, 30]
    frames = stage["frames"]
    assert [list(frame["ids"]) for frame in frames[1:]] == [
        [*range(8)],
        [1, 3, 5, 7],
        [1, 3, 5, 7, 8, 9, 10, 11],
        [],
    ]
    assert list(frames[3]["protoIndices"]) == [0, 1, 2, 3] * 2
    assert frames[3]["displayColor"] == pytest.approx(np.tile([1, 0.216, 0], (8, 1)), abs=0.003)
    assert frames[3]["displayOpacity"] == pytest.approx([0.2] * 8)


def test_a_hidden_species_is_invisible_until_an_event_gives_it_a_mesh():
    write("fin.obj", FIN)
    scene = """world.size = [300, 200, 300]
        species = [{ name = "ghost", count = 1, shape = "none" }, { name = "gull", count = 1 }]
        [[event]]
        step = 1
        set = { "species.ghost.shape" = "triangle", "species.ghost.mesh" = "fin.obj", "view.size" = 5 }"""
    murmur("run --steps 2 --out a.usda", write("a.toml", scene))
    stage = read("a.usda")
    assert stage["names"] == ["ghost", "gull", "ghost"] and len(stage["triangles"][2]) == 12
    assert stage["visibilities"] == ["invisible", "inherited", "inherited"]
    assert [list(frame["protoIndices"]) for frame in stage["frames"]] == [[0, 1], [0, 1], [2, 1]]


def test_memory_does_not_grow_with_the_length():
    def peak_bytes(steps):
        process = start(f"run classic --count 2000 --backend cpu --steps {steps} --out a.usda --quiet")
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return 1024 * usage.ru_maxrss

    short, long = peak_bytes(20), peak_bytes(300)
    assert long - short < Path("a.usda").stat().st_size / 10
    assert [path.name for path in Path().iterdir()] == ["a.usda"]


def test_an_interrupted_stage_is_whole_and_keeps_the_older_one():
    write("a.usda", "older")
    process = start("run classic --count 3 --backend cpu --steps 1000000000 --every 500 --out a.usda")
    wait_until(lambda: sum(path.stat().st_size for path in Path().glob(".murmur-*")) > 0)
    process.send_signal(signal.SIGINT)
    finish(process, 1)
    assert Path("a.usda").read_text() == "older" and not list(Path().glob(".murmur-*"))
    assert len(read("a-interrupted-1.usda")["frames"]) > 1


def test_a_frame_rate_needs_a_stage():
    assert ".usda" in failure(2, "run classic --steps 1 --fps 24 --out a.csv")
