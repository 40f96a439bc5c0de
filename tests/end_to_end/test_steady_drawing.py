"""Motion and pictures that must look steady."""

from pathlib import Path

import numpy as np
import pytest

import oracle
from driver import murmur, noticed, pixels, probe, write

WHITE_ON_BLACK = "palette = 'tint', background = '#000000', horizon = '#000000', terrain = 'hidden'"


def frames(pattern="f*.png"):
    return [pixels(path).max(2) for path in sorted(Path().glob(pattern))]


def middle_of(levels):
    rows, columns = np.indices(levels.shape)
    return np.array([(columns * levels).sum(), (rows * levels).sum()]) / levels.sum()


@pytest.mark.parametrize("scene", ["valleys", "hunt", "murmuration"])
def test_damped_scenes_do_not_shiver(scene):
    murmur(f"run {scene} --steps 300 --save later.flock")
    murmur("run later.flock --steps 12 --every 1 --out run.npy")
    turns = np.diff(oracle.unit(np.split(np.load("run.npy"), 2, axis=2)[1]), axis=0)
    undone = -(turns[1:] * oracle.unit(turns[:-1])).sum(-1)
    assert (undone > np.radians(0.5)).mean() < 0.15


def test_a_forager_at_its_food_is_drawn_steadily():
    write("one.csv", "x,y,vx,vy\n100,20,3,0\n")
    scene = "model = 'forage'\nworld.size = [200, 200]\nfood.weight = 1\nflock.start_file = 'one.csv'\n"
    write("a.toml", scene + f"view = {{ size = 40, {WHITE_ON_BLACK} }}")
    murmur("run a.toml --steps 200 --save later.flock")
    murmur("render later.flock --steps 4 --fps 120 --size 200x200 --out f%d.png")
    first, *others = frames()
    assert first.sum() > 255 * 300 and len(others) == 7
    assert all(abs(other - first).sum() < 0.1 * first.sum() for other in others)


@pytest.mark.parametrize("way", [1, -1])
def test_a_vertical_bird_points_the_way_it_flies(way):
    write("spike.obj", "v 0 0 2\nv -.2 -.2 -2\nv .2 -.2 -2\nv 0 .2 -2\nf 1 2 3\nf 1 3 4\nf 1 4 2\n")
    write("one.csv", f"x,y,z,vx,vy,vz\n50,50,50,0,{way},0\n")
    scene = "world.size = [100, 100, 100]\nflock.start_file = 'one.csv'\n"
    write("a.toml", scene + f"view = {{ mesh = 'spike.obj', size = 80, pitch = 0, {WHITE_ON_BLACK} }}")
    murmur("render a.toml --steps 0 --size 200x200 --out f.png")
    shape = frames()[0] > 30
    assert shape.any(1).sum() > 5 * shape.any(0).sum()
    # Most of a spike is at its tail.
    assert way * (middle_of(shape)[1] - 100) > 10


def test_a_camera_that_events_move_moves_evenly_at_any_frame_rate():
    write("one.csv", "x,y,vx,vy\n640,360,0,0\n")
    events = [f"[[event]]\nstep = {i}\nset = {{ 'view.center' = [{504 + 4 * i}, 360] }}\n" for i in range(30)]
    look = f"view = {{ center = [500, 360], zoom = 2, {WHITE_ON_BLACK} }}\n"
    write("a.toml", "flock.start_file = 'one.csv'\n" + look + "".join(events))
    murmur("render a.toml --steps 30 --fps 24 --out f%02d.png")
    assert np.diff([middle_of(frame)[0] for frame in frames()]) == pytest.approx([-20] * 11, abs=0.1)


@pytest.mark.parametrize("name", ["a.gif", "a.mp4", "a.webm"])
def test_a_film_lasts_as_long_as_its_steps(name):
    murmur(f"render classic --steps 60 --size 64x64 --out {name}")
    assert float(probe(name)["duration"]) == pytest.approx(1, abs=0.021)
    write("a.toml", "[[event]]\nstep = 30\nset = { 'world.rate' = 20 }")
    murmur(f"render a.toml --steps 60 --size 64x64 --out {name}")
    film = probe(name)
    assert float(film["duration"]) == pytest.approx(2, abs=0.021)
    if name != "a.gif":
        assert [film["color_primaries"], film["color_transfer"]] == ["bt709", "iec61966-2-1"]


def test_a_gif_that_cannot_show_every_frame_keeps_its_length_and_says_so():
    assert "50 frames a second" in noticed("render classic --steps 60 --every 1 --size 64x64 --out a.gif")[1]
    assert float(probe("a.gif")["duration"]) == pytest.approx(1, abs=0.021)


@pytest.mark.parametrize("mesh", ["", "fish.obj"])
def test_far_boids_have_as_much_ink_as_near_ones(mesh):
    corners = "v 0 0 1\nv 0 0 -1\nv .12 0 .3\nv 0 .3 .3\nv -.12 0 .3\nv 0 -.3 .3\n"
    write(
        "fish.obj",
        corners + "".join(f"f {tip} {i + 3} {(i + 1) % 4 + 3}\n" for tip in (1, 2) for i in range(4)),
    )
    # A small flock far away, so that all are the same length: on either side of where meshes begin.
    scene = "world.size = [1000, 1000, 1000]\n"
    scene += (
        "flock = { count = 300, start = 'box', start_min = [100, 100, 499], start_max = [900, 900, 501] }\n"
    )
    ink = []
    for length in (6.9, 7.1):
        size = length * 1.3 * 1732 / (1000 / 0.76)
        look = f"mesh = '{mesh}', size = {size}, yaw = 0, pitch = 0, {WHITE_ON_BLACK}"
        murmur(
            "render --steps 0 --size 1000x1000 --out f.png", write("a.toml", f"{scene}view = {{ {look} }}")
        )
        ink.append(frames()[0].sum() / length**2)
    assert ink[0] == pytest.approx(ink[1], rel=0.12)
