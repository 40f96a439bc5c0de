"""Faults that flocking programs are known for."""

import numpy as np
import pytest
from PIL import Image

import oracle
from driver import BACKENDS, PINNED, SCENES, murmur, pixels, save_heights, trajectory, write

every_backend = pytest.mark.parametrize("backend", BACKENDS)
LARGE_SCENES = ["falcon", "million", "murmuration", "starlings", "title", "valleys"]
ALONE = "steer = { sight = 0, separation_radius = 0 }\n"


def test_every_scene_has_a_pinned_hash():
    assert sorted(scene for scene, _, _ in PINNED) == SCENES


@pytest.mark.parametrize(("scene", "steps", "pinned"), PINNED)
def test_scenes_give_their_pinned_hashes(scene, steps, pinned):
    # The GPU runs twice, because atomics order its work differently each time.
    for backend in ["cpu", "gpu", "gpu"]:
        result = murmur(f"run {scene} --steps {steps} --backend {backend}")
        assert result["hash"] == pinned, backend
    if result["count"] <= 6000:
        assert murmur(f"run {scene} --steps {steps} --backend reference")["hash"] == pinned


@pytest.mark.parametrize("scene", SCENES)
def test_boids_in_flight_make_headway(scene):
    smaller = "--count 3000 --keep-density" if scene in LARGE_SCENES else ""
    murmur(f"run {scene} {smaller} --steps 300 --backend cpu --save later.flock")
    murmur("run later.flock --steps 10 --every 1 --out run.npy --backend cpu")
    v = np.split(np.load("run.npy"), 2, axis=2)[1]
    flying = oracle.length(v).min(0) > 0
    assert np.median(oracle.length(v.sum(0))[flying] / oracle.length(v).sum(0)[flying]) > 0.5


@every_backend
def test_food_on_a_resting_boid_leaves_it_at_rest(backend):
    p, v = trajectory(
        "food = { weight = 1, position = [50, 50] }\nsteer.min_speed = 1", 3, [[50, 50, 0, 0]], backend
    )
    assert not v.any() and (p == p[0]).all()


@every_backend
@pytest.mark.parametrize("boid", [[300, 300, 1, 0], [300, 300, 300, 0, 0, 0]])
def test_coincident_boids_separate(backend, boid):
    p, _ = trajectory(f"world.size = {[900] * (len(boid) // 2)}", 100, [boid] * 100, backend)
    assert oracle.offsets(p[-1])[1].min() > 0.5


@pytest.mark.parametrize("scene", ["roost", "couzin --set couzin.noise=0"])
def test_coincident_birds_of_other_models_separate(scene):
    write("same.csv", "x,y,z,vx,vy,vz\n" + "50,50,50,0.3,0,0\n" * 20)
    for backend in BACKENDS[1:]:
        assert murmur(f"verify {scene} --set flock.start_file=same.csv --steps 30 --backend {backend}")[
            "equal"
        ]
    murmur(f"run {scene} --set flock.start_file=same.csv --steps 60 --out end.npy")
    assert oracle.offsets(np.load("end.npy")[0, :, :3])[1].min() > 0.05


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("edges", ["wrap", "bounce"])
def test_coincident_boids_part_alike_at_edges_and_in_crowds(dimensions, edges):
    dice = np.random.default_rng(3)
    places = dice.choice([0, 0.01, 50, 57, 100, 177, 299.99, 300], (60, dimensions))
    boids = np.hstack([places, np.zeros_like(places)]).repeat([200, *dice.integers(2, 5, 59)], axis=0)
    scene = f"world = {{ size = {[300] * dimensions}, edges = '{edges}' }}\nflock.crowd_limit = 128"
    expected, *others = (trajectory(scene, 2, boids, backend)[1] for backend in BACKENDS)
    assert len(np.unique(expected[1, :200], axis=0)) > 190
    assert all(np.array_equal(other, expected) for other in others)


def test_a_shifted_or_mirrored_start_gives_the_same_flock():
    boids = np.random.default_rng(1).uniform([0, 0, -1, -1], [512, 512, 1, 1], (200, 4))
    _, v = trajectory("world.size = [512, 512]", 10, boids)
    _, shifted = trajectory("world.size = [512, 512]", 10, np.add(boids, [200, 333, 0, 0]))
    _, mirrored = trajectory("world.size = [512, 512]", 10, boids * [-1, 1, -1, 1])
    assert np.array_equal(shifted, v)
    assert np.array_equal(mirrored * [-1, 1], v)


def test_no_direction_is_favoured():
    headings = []
    for seed in range(60):
        murmur(f"run classic --seed {seed} --steps 400 --backend cpu --out end.npy")
        headings.append(oracle.unit(np.load("end.npy")[0, :, 2:]).mean(0))
    assert (abs(np.mean(headings, 0)) < 3 * np.std(headings, 0) / np.sqrt(60)).all()


@every_backend
@pytest.mark.parametrize("sight", [3, 6])
def test_nobody_is_missed_or_counted_twice_at_the_seam(backend, sight):
    boids = np.random.default_rng(2).uniform([0, 0, -1, -1], [10, 10, 1, 1], (150, 4))
    boids[:3, :2] = [[0, 0], [10, 9.9], [0.1, 10]]
    scene = "world.size = [10, 10]\nflock.crowd_limit = 150\n"
    scene += f"steer = {{ sight = {sight}, separation_radius = 1 }}"
    p, v = trajectory(scene, 1, boids, backend)
    expected, _ = oracle.steer(p[0], v[0], [10, 10], sight=sight, separation_radius=1)
    assert abs(v[1] - expected).max() < 0.001


@every_backend
def test_edges_bounce_and_push(backend):
    boids = [[1, 50, -3, 0], [-500, 900, 0, 1]]
    p, v = trajectory(ALONE + "world = { size = [100, 100], edges = 'bounce' }", 1, boids, backend)
    assert np.hstack([p[1], v[1]]) == pytest.approx(np.array([[2, 50, 3, 0], [0, 99, 0, -1]]), abs=1e-5)
    p, v = trajectory(ALONE + "world = { size = [100, 100], edges = 'soft' }", 1, boids[:1], backend)
    assert [*p[1, 0], *v[1, 0]] == pytest.approx([-2, 50, -2.9, 0], abs=1e-5)


@pytest.mark.parametrize("speed", [3, 300, 10000])
@pytest.mark.parametrize("size", [[600, 400], [600, 400, 300]])
def test_nobody_enters_an_obstacle_or_tunnels_through_a_wall(speed, size):
    middle = np.array(size) / 2
    ball = [120, *middle[1:].tolist()]
    sheet = [0.01, 999, 999][: len(size)]
    scene = f"""world = {{ size = {size}, edges = 'bounce' }}
        flock.count = 400
        steer = {{ max_speed = {speed}, min_speed = {speed} }}
        obstacle = [{{ center = {ball}, radius = 70 }}, {{ shape = 'box', size = {sheet} }}]"""
    p, _ = trajectory(scene, 150)
    assert (oracle.length(p - ball) > 70).all()
    assert ((p[1:, :, 0] < 300) == (p[1, :, 0] < 300)).all()
    assert (oracle.length(p[-1] - p[-20]) > 0).all()


def test_boids_inside_an_obstacle_or_a_pictures_walls_get_out():
    logo = np.ones((40, 40))
    logo[10:30, 10:30] = 0
    save_heights("logo.png", logo)
    p, _ = trajectory("world.size = [400, 400]\navoid.image = 'logo.png'\nflock.start = 'center'", 50)
    assert (abs(p[1:] - 200).max(2) >= 100).all()


def test_nobody_ends_a_step_below_the_ground():
    save_heights("ramp.png", np.tile(np.linspace(0, 1, 400), (4, 1)))
    scene = "world = { size = [400, 200, 400], edges = 'bounce' }\n"
    scene += "terrain = { image = 'ramp.png', height = 150 }\n"
    p, _ = trajectory(scene + "food = { weight = 3, position = [300, 0, 200] }", 200)
    assert (p[1:, :, 1] >= 150 * np.clip((p[1:, :, 0] - 0.5) / 399, 0, 1) - 0.01).all()


def test_watching_does_not_change_the_run():
    plain = murmur("run hunt --steps 40")["hash"]
    assert murmur("run hunt --steps 40 --every 3 --out a.npy --stats a.csv --backend gpu")["hash"] == plain
    assert (
        murmur(
            "render hunt --steps 40 --every 9 --size 64x64 --out a%d.png --set view.track=true --backend gpu"
        )["hash"]
        == plain
    )


@every_backend
def test_a_tiny_sight_in_a_huge_world(backend):
    write(
        "huge.toml",
        "world.size = [1e7, 1e7, 1e7]\nflock.count = 200\nsteer = { sight = 0.01, separation_radius = 0 }",
    )
    assert murmur(f"verify huge.toml --steps 3 --backend {backend}")["equal"]


def test_a_clump_is_sampled_and_says_so():
    result = murmur("verify classic --count 100000 --steps 3 --backend gpu --against cpu")
    assert result["crowded"] > 0.99 and result["mean_neighbors"] == pytest.approx(99999, rel=0.2)


def test_overlapping_boids_are_drawn_in_one_order():
    for name, backend in [("a", "gpu"), ("b", "gpu"), ("c", "cpu")]:
        murmur(f"render classic --count 3000 --steps 30 --size 320x180 --out {name}.png --backend {backend}")
    assert np.array_equal(pixels("a.png"), pixels("b.png")) and np.array_equal(
        pixels("a.png"), pixels("c.png")
    )
    assert len(np.unique(pixels("a.png").reshape(-1, 3), axis=0)) > 100


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("way", [1, -1])
def test_a_trail_runs_up_to_a_wrapped_edge_and_does_not_streak_across(axis, way):
    row = [100, 100, 0, 0]
    row[axis], row[2 + axis] = 100 + way * 75, way * 10
    write("one.csv", "x,y,vx,vy\n{},{},{},{}\n".format(*row))
    write(
        "one.toml",
        "world.size = [200, 200]\nsteer.max_speed = 10\nflock.start_file = 'one.csv'\n"
        "[view]\ntrails = 'lasting'\ntrail_opacity = 1\nbackground = '#000000'\nshape = 'none'\nzoom = 0.5",
    )
    murmur("render one.toml --steps 6 --size 400x400 --out trail.png")
    inked = pixels("trail.png").any(axis=(axis, 2))[::way]
    assert np.flatnonzero(inked).tolist() == [*range(100, 135), *range(275, 300)]


def pushes(image):
    boids = [[x, 300, 0, 0] for x in range(5, 1280, 10)]
    return trajectory(f"{ALONE}terrain = {{ weight = 1, image = '{image}' }}", 1, boids)[1][1] / 0.05


def test_shallow_ramps_push_steadily_downhill():
    save_heights("fine.png", np.tile((32768 + np.arange(200)) / 65535, (8, 1)))
    Image.fromarray(np.tile(np.arange(200, dtype=np.uint8) // 5, (8, 1))).save("terraced.png")
    assert pushes("fine.png") == pytest.approx(np.tile([-1, 0], (128, 1)), abs=1e-3)
    assert (pushes("terraced.png")[4:-4, 0] < -0.8).all()


def test_every_form_of_a_picture_is_the_same_terrain():
    grey = Image.fromarray(np.random.default_rng(3).integers(0, 256, (24, 32), dtype=np.uint8))
    grey.save("grey.png")
    forms = {
        "rgb.png": "RGB",
        "palette.png": "P",
        "alpha.png": "RGBA",
        "la.png": "LA",
        "été à Nice.PNG": "L",
        "a.pgm": "L",
        "a.bmp": "RGB",
    }
    for name, mode in forms.items():
        grey.convert(mode).save(name)
    with open("deep.pgm", "wb") as deep:
        deep.write(b"P5 32 24 65535\n" + (np.asarray(grey).astype(int) * 257).astype(">u2").tobytes())
    expected = pushes("grey.png")
    for name in [*forms, "deep.pgm"]:
        assert np.array_equal(pushes(name), expected), name
    grey.save("lossy.jpg", quality=100)
    assert pushes("lossy.jpg") == pytest.approx(expected, abs=0.05)
    grey.resize((1, 1)).save("dot.png")
    assert not pushes("dot.png").any()


def test_a_16_bit_pgm_is_read_high_byte_first():
    with open("ramp.pgm", "wb") as ramp:
        ramp.write(b"P5 2 1 65535\n\x01\x02\x02\x01")
    assert (pushes("ramp.pgm")[:, 0] < 0).all()
