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


PEN = """world = { size = [600, 400], edges = "bounce" }
flock = { count = 200, start = "box", start_min = [20, 20], start_max = [150, 380] }
food = { weight = 1, position = [500, 200] }
"""


def tracked_wall(index, center, size, key, values):
    """It changes from step 100 to step 130. Its track alone makes it `moving`."""
    wall = f"[[obstacle]]\nshape = 'wall'\ncenter = {center}\nsize = {size}\nradius = 2\n"
    return wall + f"[[track]]\nkey = 'obstacle.{index}.{key}'\nsteps = [100, 130]\nvalues = {values}\n"


def progress(p):
    """Of those tracks, as each frame has met them."""
    return np.interp(np.arange(len(p)) - 1, [100, 130], [0, 1])[:, None]


@pytest.mark.parametrize("backend", BACKENDS[1:])
@pytest.mark.parametrize("depth", [0, 100])
def test_a_wall_of_two_pieces_does_not_leak_at_the_joint(backend, depth):
    scene = PEN
    for index, (y, slant) in enumerate([(100, 200), (300, -200)]):
        scene += tracked_wall(index, [350, y], [depth, slant], "center", [[350, y], [110, y]])
    p, _ = trajectory(scene, 160, backend=backend)
    wall = 350 - 240 * progress(p) + depth * (0.5 - abs(p[..., 1] - 200) / 200)
    assert (p[..., 0] < wall).all()


@pytest.mark.parametrize("backend", BACKENDS[1:])
def test_a_turning_wall_keeps_boids_on_their_side(backend):
    p, _ = trajectory(
        PEN + tracked_wall(0, [300, 200], [0, 1200], "size", [[0, 1200], [1200, 0]]), 160, backend=backend
    )
    assert ((p[..., 0] - 300) * (1 - progress(p)) < (p[..., 1] - 200) * progress(p)).all()


def test_boids_that_a_wall_sweeps_slide_round_a_rock():
    scene = PEN + tracked_wall(0, [300, 200], [0, 400], "center", [[300, 200], [60, 200]])
    p, _ = trajectory(scene + "[[obstacle]]\ncenter = [180, 200]\nradius = 30", 160)
    assert (p[..., 0] < 300 - 240 * progress(p)).all()


def test_a_run_that_starts_while_a_wall_moves_goes_on_as_the_unbroken_one():
    write("a.toml", PEN + tracked_wall(0, [300, 200], [0, 400], "center", [[300, 200], [60, 200]]))
    murmur("run a.toml --steps 120 --out a.csv --save a.flock")
    for rest in ["a.flock", "a.toml --set flock.start_file=a.csv --set flock.start_step=120"]:
        assert murmur(f"run {rest} --steps 20")["hash"] == murmur("run a.toml --steps 140")["hash"]
