"""Obstacles that move at every step."""

import numpy as np
import pytest

import oracle
from driver import BACKENDS, failure, murmur, pixels, trajectory, write

STEPS = 60


def scene_with(shape, size, edges, path):
    """400 boids, and one obstacle that follows `path`."""
    extent = [90, 40, 60][: len(size)]
    sides = "" if shape == "circle" else f"size = {extent}\n"
    scene = f"world = {{ size = {size}, edges = '{edges}' }}\nflock.count = 400\n"
    scene += f"[[obstacle]]\nmoving = true\nshape = '{shape}'\nradius = 25\n{sides}"
    for step, center in enumerate(path):
        scene += f"[[event]]\nstep = {step}\nset.'obstacle.0.center' = {center.tolist()}\n"
    return scene, np.array(extent) / 2


def depth_inside(shape, offset, half):
    if shape == "box":
        return (half - abs(offset)).min(-1)
    if shape == "wall":
        offset, half = offset[..., [0, -1]], half[[0, -1]]
        offset = offset - np.clip(offset @ half / (half @ half), -1, 1)[..., None] * half
    return 25 - oracle.length(offset)[..., 0]


@pytest.mark.parametrize("shape", ["circle", "box", "wall"])
@pytest.mark.parametrize(("size", "edges"), [([300, 200], "wrap"), ([400, 120, 200], "bounce")])
def test_nobody_ends_a_step_inside_one(shape, size, edges):
    # Twice as fast as a boid, and in the wrapped world round its edge.
    path = np.tile(np.array(size) / 2, (STEPS, 1))
    path[:, 0] = 80 + np.arange(STEPS) * (6 if edges == "wrap" else 4)
    scene, half = scene_with(shape, size, edges, path)
    runs = [trajectory(scene, STEPS, backend=backend)[0] for backend in BACKENDS]
    assert (runs[1] == runs[0]).all() and (runs[2] == runs[0]).all()

    def depths(places):
        offset = places - path[:, None]
        if edges == "wrap":
            offset -= np.round(offset / size) * size
        return depth_inside(shape, offset, half)

    assert (depths(runs[0][:-1]) > 0).sum() > 20, "it ran into nobody"
    assert depths(runs[0][1:]).max() < 0


def test_one_pushes_nobody_through_a_still_wall():
    path = np.array([[60.0 + 3 * step, 100] for step in range(STEPS)])
    scene, _ = scene_with("circle", [400, 200], "bounce", path)
    scene += "[[obstacle]]\nshape = 'wall'\ncenter = [200, 100]\nsize = [0, 300]\nradius = 1"
    p, _ = trajectory(scene, STEPS)
    assert ((p[..., 0] < 200) == (p[0, :, 0] < 200)).all()


@pytest.mark.parametrize("shape", ["circle", "box", "wall"])
@pytest.mark.parametrize("size", [[300, 200], [300, 200, 200]])
def test_one_is_drawn_where_a_still_one_is(shape, size):
    scene, _ = scene_with(shape, size, "bounce", [])
    write("a.toml", scene)
    command = "render a.toml --count 0 --steps 0 --size 300x200 --out"
    murmur(command, "moving.png")
    murmur(command, "still.png", "--set", "obstacle.0.moving=false")
    murmur(command, "none.png", "--set", f"obstacle.0.center={[9e3] * len(size)}")
    moving, still = (
        abs(pixels(name) - pixels("none.png")).sum(-1) > 20 for name in ["moving.png", "still.png"]
    )
    assert still.sum() > 300 and (moving & still).sum() > 0.8 * (moving | still).sum()


def test_at_most_64_may_move():
    write("a.toml", "[[obstacle]]\nmoving = true\nradius = 5\n" * 64)
    assert murmur("verify a.toml --steps 2")["equal"]
    write("a.toml", "[[obstacle]]\nmoving = true\n" * 65)
    assert "at most 64" in failure(2, "run a.toml --steps 1")


@pytest.mark.parametrize("backend", BACKENDS[1:])
@pytest.mark.parametrize(
    ("shape", "sides"), [("box", "size = [2, 900]"), ("wall", "size = [0, 900]\nradius = 1")]
)
def test_one_pushes_nobody_through_a_moving_wall(backend, shape, sides):
    path = np.array([[3.0 * step, 100] for step in range(STEPS)])
    scene, _ = scene_with("circle", [300, 200], "bounce", path)
    scene += f"[[obstacle]]\nmoving = true\nshape = '{shape}'\ncenter = [150, 100]\n{sides}"
    p, _ = trajectory(scene, STEPS, backend=backend)
    clear = abs(p[0, :, 0] - 150) > 1
    assert ((p[..., 0] < 150) == (p[0, :, 0] < 150))[:, clear].all()


@pytest.mark.parametrize("backend", BACKENDS[1:])
@pytest.mark.parametrize("size", [[400, 200], [400, 100, 200]])
@pytest.mark.parametrize("shape", ["box", "wall"])
def test_a_thin_fast_wall_sweeps_boids_before_it(backend, size, shape):
    # In a step it goes several times its own thickness.
    places = 40 + 5 * np.arange(STEPS)
    sides = [2 * (shape == "box"), *[900] * (len(size) - 1)]
    scene = f"world = {{ size = {size}, edges = 'bounce' }}\nflock.count = 400\n"
    scene += f"[[obstacle]]\nmoving = true\nshape = '{shape}'\nsize = {sides}\nradius = 1\n"
    scene += f"[[track]]\nkey = 'obstacle.0.center'\nsteps = [0, {STEPS - 1}]\nease = 'linear'\n"
    scene += f"values = {[[int(x), *[50] * (len(size) - 1)] for x in places[[0, -1]]]}"
    x = trajectory(scene, STEPS, backend=backend)[0][..., 0]
    ahead = x[0] > 45
    assert ahead.sum() > 300 and (x[1:, ahead] > places[:, None]).all()
