"""Each model against the oracle, worked examples and published tables."""

import csv
import json
from functools import partial

import numpy as np
import pytest

import oracle
from driver import BACKENDS, murmur, save_heights, trajectory, trajectory_on, write

every_backend = pytest.mark.parametrize("backend", BACKENDS)
STEER_OPTIONS = [
    {},
    {"view_angle": 200, "min_speed": 1.5},
    {"sight": 150, "separation_radius": 90, "separation_falloff": "none", "alignment_mode": "velocity"},
    {"damping": True, "alignment": 3, "max_force": 0.3},
]


def assert_follows(v, expected, tolerance, clear=lambda _: slice(None)):
    """Every component of each step's velocities, for the boids that are `clear` of a threshold."""
    for step in range(len(v) - 1):
        errors = abs(v[step + 1] - expected(step))[clear(step)]
        assert len(errors) > 0.9 * v.shape[1] and float(errors.max()) < tolerance, step


def assert_steers(p, v, size, terrain=lambda _: 0, **given):
    """99% to within 2% of the force, and all to within that and what rounding their sums allows."""
    k = oracle.STEER | given
    for step in range(len(v) - 1):
        formulas = partial(oracle.steer, p[step], v[step], size, terrain=terrain(p[step]), **given)
        expected, slack = formulas()
        errors = abs(v[step + 1] - expected)
        clear = oracle.clear_of_thresholds(
            p[step], v[step], size, [k["sight"], k["separation_radius"]], k["view_angle"]
        )
        assert clear.mean() > 0.9
        assert (errors - slack)[clear].max() < 0.02 * k["max_force"], step
        if k["damping"]:
            # A push that has faded is a small integer, so the manual's rounding of it is part of the formula.
            errors = abs(v[step + 1] - formulas(whole_pushes=True)[0])
            assert np.quantile(errors, 0.9) < 0.001 * k["max_force"], step
        assert np.quantile(errors, 0.99) < 0.02 * k["max_force"], step


def hills(size):
    """Saves a heightmap, and gives the function for its slope."""
    share = (np.arange(512) + 0.5) / 512
    save_heights(
        "hills.png", 0.5 + 0.25 * np.cos(2 * np.pi * share) + 0.25 * np.cos(2 * np.pi * share)[:, None]
    )
    scale = 1 / np.array([size[0], size[-1]])

    def slope(p):
        s = np.zeros_like(p)
        s[:, [0, -1]] = np.sin(2 * np.pi * p[:, [0, -1]] * scale) * scale / np.linalg.norm(scale)
        return s

    return slope


@pytest.mark.parametrize("options", STEER_OPTIONS)
@pytest.mark.parametrize("size", [[500, 400], [20000, 20000], [300, 250, 200]])
def test_steer_follows_its_formulas_on_every_backend(options, size):
    keys = "\n".join(f"steer.{key} = {json.dumps(value)}" for key, value in options.items())
    corner = [min(side, 500) for side in size]
    scene = f"world.size = {size}\n{keys}\n"
    scene += f"flock = {{ count = 300, crowd_limit = 300, start = 'box', start_max = {corner} }}"
    p, v = trajectory_on(BACKENDS, scene, 40)
    assert_steers(p, v, size, **options)
    moved = (p[1:] - p[:-1] - v[1:]) / size
    assert abs(moved - np.round(moved)).max() < 1e-8


@every_backend
@pytest.mark.parametrize("size", [[600, 300], [400, 100, 300]])
def test_food_and_slope_follow_their_formulas(backend, size):
    slope = hills(size)
    food = np.array(size) * 0.1
    scene = f"world.size = {size}\nterrain = {{ image = 'hills.png', smoothing = 0, weight = 0.6 }}\n"
    scene += f"food = {{ weight = 0.7, position = {food.tolist()} }}\nflock.count = 400\n"
    p, v = trajectory(scene, 5, backend=backend)
    assert_steers(p, v, size, lambda places: 0.6 * slope(places), food=(0.7, food))

    def has_direction(places):
        """Not on a flat, and not where the food and the slope nearly cancel."""
        want = 0.7 * oracle.unit(food - places) + 0.6 * oracle.unit(slope(places))
        return (np.minimum(oracle.length(slope(places)), oracle.length(want)) > 0.11)[:, 0]

    p, v = trajectory(scene + "model = 'forage'", 2, backend=backend)
    assert_follows(
        v,
        lambda i: oracle.forage(p[i], v[i], (0.7, food), 0.6, slope(p[i])),
        0.02 * 10,
        lambda i: has_direction(p[i]),
    )


@every_backend
def test_roost_follows_its_formulas(backend):
    scene = "model = 'roost'\nworld = { size = [100, 400, 100], edges = 'soft', rate = 10 }\n"
    scene += "flock = { count = 200, start = 'box', start_min = [30, 180, 30], start_max = [70, 220, 70] }"
    p, v = trajectory(scene, 30, backend=backend)
    assert not v[0].any()
    assert_follows(
        v,
        lambda i: oracle.roost(p[i], v[i], np.ones(200, bool), 10),
        1e-4,
        lambda i: oracle.clear_of_thresholds(p[i], v[i], None, [5]),
    )


@every_backend
def test_a_bird_perches_for_its_time_and_takes_off(backend):
    scene = "model = 'roost'\nworld = { size = [99, 99, 99], edges = 'soft', rate = 10 }\n"
    scene += "roost = { perch_time = 2, perch_variation = 0 }"
    p, v = trajectory(scene, 23, [[50, 0.5, 50, 0, -1, 0]], backend)
    assert (p[1:22] == p[1]).all() and p[1, 0, 1] == 0
    assert v[21, 0] == pytest.approx([0, 0.02, 0], abs=1e-6)
    assert p[22, 0, 1] > 0


@every_backend
@pytest.mark.parametrize("size", [[5, 5], [4, 4, 4]])
def test_vicsek_follows_its_formulas_and_moves_by_the_old_velocity(backend, size):
    p, v = trajectory(f"model = 'vicsek'\nworld.size = {size}\nvicsek.noise = 0", 5, backend=backend)
    assert_follows(
        v,
        lambda i: oracle.vicsek(p[i], v[i], size),
        1e-5,
        lambda i: oracle.clear_of_thresholds(p[i], v[i], size, [1]),
    )
    moved = (p[1:] - p[:-1] - v[:-1]) / size
    assert abs(moved - np.round(moved)).max() < 1e-8


@every_backend
@pytest.mark.parametrize("size", [[40, 40], [18, 18, 18]])
def test_couzin_follows_its_formulas(backend, size):
    scene = f"model = 'couzin'\nworld.size = {size}\n"
    scene += "couzin = { noise = 0, orientation_width = 3, max_turn = 40 }"
    p, v = trajectory(scene, 10, backend=backend)
    assert_follows(
        v,
        lambda i: oracle.couzin(p[i], v[i], size, orientation=3, max_turn=40),
        1e-4,
        lambda i: oracle.clear_of_thresholds(p[i], v[i], size, [1, 4, 18], 270),
    )


@every_backend
@pytest.mark.parametrize(
    ("rule", "direction"), [("separation", [-2, -1]), ("alignment", [-3, 4]), ("cohesion", [1, 2])]
)
def test_each_rule_alone_on_three_boids(backend, rule, direction):
    # From rest, with neighbours at (10, 0) and (0, 20), each rule pushes with its whole force of 0.05.
    weights = ", ".join(f"{name} = {int(name == rule)}" for name in ["separation", "alignment", "cohesion"])
    boids = [[100, 100, 0, 0], [110, 100, -1.5, 0], [100, 120, 0, 2]]
    _, v = trajectory(f"steer = {{ {weights} }}", 1, boids, backend)
    assert v[1, 0] == pytest.approx(0.05 * oracle.unit(np.array(direction)), abs=5e-5)


@pytest.mark.parametrize(
    ("relation", "push"), [("flees", -0.15), ("chases", 0.1), ("flocks", 0.05), ("ignores", 0)]
)
def test_species_relations(relation, push):
    scene = f"species = [{{ count = 1, {relation} = ['b'] }}, {{ name = 'b', count = 1 }}]"
    _, v = trajectory(scene, 1, [[100, 100, 0, 0], [140, 100, 0, 0]])
    assert v[1] == pytest.approx(np.array([[push, 0], [0, 0]]), abs=1e-5)


@pytest.mark.parametrize("model", ["steer", "forage", "vicsek", "couzin"])
def test_one_species_hashes_as_none(model):
    scene = f"model = '{model}'\nworld.size = [60, 60]\n"
    assert np.array_equal(
        trajectory(scene + "flock.count = 300", 40), trajectory(scene + "[[species]]\ncount = 300", 40)
    )


@every_backend
@pytest.mark.parametrize("model", ["vicsek", "couzin"])
@pytest.mark.parametrize(
    ("own", "direction"),
    [
        ("goal = 0.5", [1, -0.5]),
        ("flees = ['b']", [1, -3]),
        ("chases = ['b']", [1, 2]),
        ("ignores = ['b']", [1, 0]),
    ],
)
def test_a_goal_and_other_species_sway_the_heading(backend, model, own, direction):
    # The first heads along x, with the other half a unit along y, and the food the opposite way.
    free = "max_turn = 180, repulsion_radius = 0.1, " if model == "couzin" else ""
    scene = f"model = '{model}'\nworld.size = [99, 99]\nfood.position = [50, 0]\n"
    scene += f"{model} = {{ {free}noise = 0 }}\n"
    scene += f"species = [{{ count = 1, speed = 2, {own} }}, {{ name = 'b', count = 1, speed = 1 }}]"
    _, v = trajectory(scene, 1, [[50, 50, 2, 0], [50, 50.5, -1, 0]], backend)
    assert v[1] == pytest.approx(np.array([2 * oracle.unit(np.array(direction)), [-1, 0]]), abs=1e-4)


def test_a_species_key_goes_to_the_model_that_runs():
    write("a.toml", "world.size = [9, 9]\n[[species]]\ncount = 9")
    assert murmur("run a.toml --steps 1 --set species.0.speed=2 --set model=couzin")[
        "mean_speed"
    ] == pytest.approx(2, abs=1e-5)
    murmur("sweep a.toml --steps 1 --out a.csv --vary species.0.speed=2 --vary model=vicsek,couzin")
    assert np.genfromtxt("a.csv", delimiter=",", names=True)["mean_speed"] == pytest.approx([2, 2], abs=1e-5)


def test_a_few_informed_leaders_steer_a_school():
    scene = """model = 'couzin'
        world.size = [1e4, 1e4]
        flock = { start = 'box', start_min = [4995, 4995], start_max = [5005, 5005] }
        couzin = { orientation_width = 12, attraction_width = 8, view_angle = 360, max_turn = 20 }
        food.position = [5000, 1e7]
        species = [{ count = 45, flocks = ['leaders'] }, { name = 'leaders', count = 5, flocks = ['0'] }]"""
    write("school.toml", scene)

    def accuracy(goal):
        ends = []
        for seed in range(10):
            leaders = f"--set species.leaders.goal={goal}"
            murmur(f"run school.toml {leaders} --seed {seed} --steps 1500 --every 500 --out a.npy")
            centroids = np.load("a.npy")[:, :45, :2].mean(1)
            ends.append(oracle.unit(centroids[-1] - centroids[-2])[1])
        return np.mean(ends)

    assert accuracy(0.5) > 0.9 and abs(accuracy(0)) < 0.5


@every_backend
@pytest.mark.parametrize("model", ["vicsek", "couzin"])
def test_variation_gives_each_its_own_speed_for_life(backend, model):
    _, v = trajectory(
        f"model = '{model}'\nflock.count = 2000\n{model} = {{ speed = 2, variation = 0.25 }}",
        3,
        backend=backend,
    )
    speeds = oracle.length(v)[..., 0]
    assert abs(speeds - speeds[0]).max() < 1e-5
    assert np.quantile(speeds[0], [0, 0.25, 0.5, 0.75, 1]) == pytest.approx(
        [1.5, 1.75, 2, 2.25, 2.5], abs=0.03
    )


@every_backend
def test_vicsek_can_move_by_the_new_velocity(backend):
    p, v = trajectory("model = 'vicsek'\nworld.size = [5, 5]\nvicsek.move_by = 'new'", 5, backend=backend)
    moved = (p[1:] - p[:-1] - v[1:]) / 5
    assert abs(moved - np.round(moved)).max() < 1e-8


def test_wind_carries_boids_and_its_swirls_have_no_divergence():
    p, _ = trajectory("wind.velocity = [0.5, -1]", 1, [[100, 100, 0, 0]])
    assert p[1, 0] == pytest.approx([100.5, 99], abs=1e-5)
    scene = "wind.curl = 1\nsteer = { sight = 0, separation_radius = 0 }"
    p, _ = trajectory(scene, 1, [[300, 300, 0, 0], [301, 300, 0, 0], [300, 301, 0, 0]])
    gradient = (p[1] - p[0])[1:] - (p[1] - p[0])[0]
    assert abs(np.trace(gradient)) < 0.03 * abs(gradient).max()


def test_statistics_match_their_definitions():
    p, v = trajectory("world = { size = [400, 300], edges = 'bounce' }", 50)
    murmur("run scene.toml --steps 50 --stats stats.csv --backend gpu")
    last = np.genfromtxt("stats.csv", delimiter=",", names=True)[-1]
    out, along = oracle.unit(p[-1] - p[-1].mean(0)), oracle.unit(v[-1])
    spin = out[:, 0] * along[:, 1] - out[:, 1] * along[:, 0]
    assert last["step"] == 50
    assert last["polarization"] == pytest.approx(np.linalg.norm(oracle.unit(v[-1]).mean(0)), abs=1e-5)
    assert last["milling"] == pytest.approx(abs(spin.mean()), abs=1e-4)
    assert last["mean_speed"] == pytest.approx(oracle.length(v[-1]).mean(), abs=1e-4)
    assert last["mean_neighbors"] == pytest.approx((oracle.offsets(p[-2])[1] < 50).sum() / 100)


def swept(command, key):
    """The mean polarization and milling over seeds, for each value of the key."""
    murmur(command + " --steps 5000 --out table.csv")
    with open("table.csv") as table:
        rows = list(csv.DictReader(table))
    values = dict.fromkeys(row[key] for row in rows)
    order = [[[float(r["polarization"]), float(r["milling"])] for r in rows if r[key] == v] for v in values]
    return np.mean(order, axis=1)


def test_vicsek_order_against_noise():
    order = swept("sweep vicsek --vary vicsek.noise=0.5,2,3,5,6.283185 --seeds 5 --skip 2000", "vicsek.noise")
    assert order[:, 0] == pytest.approx([0.988, 0.819, 0.625, 0.132, 0.089], abs=0.04)


def test_couzin_phases():
    key = "couzin.orientation_width"
    order = swept(f"sweep couzin --vary {key}=0,1,4,10 --seeds 8 --skip 4000", key)
    assert order == pytest.approx(np.array([[0.17, 0.20], [0.10, 0.89], [0.90, 0.03], [1.00, 0.02]]), abs=0.1)
