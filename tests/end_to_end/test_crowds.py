"""Dense flocks, mixed ranges and the k nearest, against the oracle."""

import tomllib

import numpy as np
import pytest

import oracle
from driver import BACKENDS, SCENES, failure, finish, murmur, noticed, start, trajectory, trajectory_on, write

every_backend = pytest.mark.parametrize("backend", BACKENDS)
fast_backends = pytest.mark.parametrize("backend", BACKENDS[1:])
# With these, a boid at rest takes on the direction of the one rule that is left on.
ONE_RULE = """steer.max_force = 9
steer.max_speed = 1
steer.alignment = 0
steer.cohesion = {}
steer.separation = {}
"""
COUNTING_RULE = (
    "struct Sums { float seen; }; float reach() { return 50.0; } "
    "void gather(inout Sums sums, Boid self, Neighbor other) { sums.seen += 1.0; } "
    "void respond(inout Boid self, Sums sums) { self.velocity *= 1.0 / sums.seen; }"
)
SAMPLED = "flock.crowd_limit = 128\n"


def scattered(count, low, high, seed=1, speed=0):
    random = np.random.default_rng(seed)
    places = random.uniform(low, high, (count, len(low)))
    return np.hstack([places, speed * oracle.unit(random.normal(size=places.shape))])


def sums_for(p, subjects, term):
    """For each of `subjects`, the sum of `term(offsets, distances)` over all others."""
    sums = []
    for subject in subjects:
        o = np.delete(p, subject, 0) - p[subject]
        sums.append(term(o, oracle.length(o)).sum(0))
    return np.array(sums)


def agreement(a, b):
    return (oracle.unit(a) * oracle.unit(b)).sum(-1)


def test_couzin_is_not_sampled_in_a_dense_school():
    scene = "model = 'couzin'\nworld.size = [200, 200, 200]\ncouzin = { noise = 0, orientation_width = 6 }"
    p, v = trajectory_on(BACKENDS, scene, 1, scattered(1000, [93] * 3, [107] * 3, speed=0.3))
    clear = oracle.clear_of_thresholds(p[0], v[0], None, [1, 7, 21], 270)
    assert clear.mean() > 0.7
    assert abs(v[1] - oracle.couzin(p[0], v[0], None, orientation=6))[clear].max() < 1e-4


@fast_backends
@pytest.mark.parametrize("dimensions", [2, 3])
def test_fifteen_thousand_in_range_all_count(backend, dimensions):
    boids = scattered(15000, [4.3] * dimensions, [4.8] * dimensions, speed=0.01)
    boids[:, dimensions] += 0.03
    scene = f"model = 'vicsek'\nworld.size = {[10] * dimensions}\nvicsek.noise = 0"
    _, v = trajectory(scene, 1, boids, backend)
    assert abs(v[1] - 0.03 * oracle.unit(oracle.unit(v[0]).sum(0))).max() < 1e-6
    result = murmur(f"run scene.toml --set flock.start_file=start.csv --steps 1 --backend {backend}")
    assert (result["mean_neighbors"], result["sampled"]) == (14999, False)


@fast_backends
@pytest.mark.parametrize(
    "scene",
    [
        "steer.sight = 50",
        "model = 'roost'\nroost.proximity_distance = 50",
        "model = 'starling'\nflock.nearest = 0\nstarling.sight = 50",
        f"model = 'rule'\nrule.text = '{COUNTING_RULE}'",
    ],
)
def test_no_model_samples_unless_it_is_told_to(backend, scene):
    write("a.toml", f"world.size = [900, 900, 900]\n{scene}")
    crowd = "--count 3000 --set flock.start=box --set flock.start_min=[1,1,1] --set flock.start_max=[9,9,9]"
    result = murmur(f"run a.toml --steps 1 {crowd} --backend {backend}")
    assert (result["mean_neighbors"], result["sampled"]) == (2999, False)


def test_no_built_in_scene_samples():
    for scene in SCENES:
        assert "crowd_limit" not in tomllib.loads(finish(start("scenes", scene))[0]).get("flock", {})


@fast_backends
def test_steer_follows_its_formulas_in_a_dense_flock(backend):
    p, v = trajectory("world.size = [600, 400]", 1, scattered(1500, [200, 100], [290, 190], speed=2), backend)
    expected, slack = oracle.steer(p[0], v[0], [600, 400])
    clear = oracle.clear_of_thresholds(p[0], v[0], [600, 400], [25, 50])
    assert clear.mean() > 0.9 and np.median(slack) < 0.001
    assert (abs(v[1] - expected) - slack)[clear].max() < 0.001


@fast_backends
def test_a_cell_too_full_to_be_exact_is_sampled_with_a_notice(backend):
    result, said = noticed(f"run classic --count 100000 --steps 2 --backend {backend}")
    assert result["sampled"] and "more than 20,000 boids" in said


@every_backend
@pytest.mark.parametrize("seed", [1, 2])
def test_cohesion_tells_a_dense_crowd_from_a_thin_one(backend, seed):
    boids = np.vstack([scattered(800, [51, 0], [102, 204]), scattered(3200, [102, 0], [153, 204], 2)])
    scene = f"seed = {seed}\nworld.size = [306, 204]\n" + SAMPLED + ONE_RULE.format(1, 0)
    p, v = trajectory(scene, 1, boids, backend)
    assert v[1, abs(p[0, :, 0] - 102) < 3, 0].mean() > 0.9


@every_backend
@pytest.mark.parametrize("size", [[1000, 1000], [1e5, 1e5], [3000, 3000, 3000]])
def test_separation_sees_all_who_are_close_whatever_the_sight(backend, size):
    boids = scattered(3000, [400] * len(size), [460 if len(size) == 2 else 430] * len(size))
    scene = f"world.size = {size}\nsteer.sight = 200\nsteer.separation_radius = 5\n" + ONE_RULE.format(0, 1)
    p, v = trajectory(scene + SAMPLED, 1, boids, backend)
    away = sums_for(p[0], range(300), lambda o, d: -o / d**2 * (d < 5))
    pushed = oracle.length(away)[:, 0] > 0.5
    assert pushed.mean() > 0.5 and agreement(v[1, :300], away)[pushed].min() > 0.999


@fast_backends
def test_a_sample_gives_the_crowds_true_pull_and_count(backend):
    # So many that one word could not hold the sums.
    boids = scattered(60000, [500, 500], [530, 530], speed=1)
    p, v = trajectory("world.size = [1020, 1020]\n" + SAMPLED + ONE_RULE.format(1, 0), 1, boids, backend)
    outer = oracle.length(p[0] - 515)[:, 0] > 12
    assert agreement(v[1], 515 - p[0])[outer].min() > 0.9
    result = murmur(f"run scene.toml --set flock.start_file=start.csv --steps 1 --backend {backend}")
    assert result["mean_neighbors"] == pytest.approx(59999, rel=0.15)


@pytest.mark.parametrize("side", [110, 149, 150, 151])
def test_a_small_world_has_as_many_neighbours_as_its_density_says(side):
    write("a.toml", f"world.size = [{side}, {side}]\nflock.count = 600")
    expected = 599 * np.pi * 50**2 / side**2
    assert murmur("run a.toml --steps 1")["mean_neighbors"] == pytest.approx(expected, rel=0.05)


@fast_backends
def test_a_falcons_sight_changes_nothing_among_starlings(backend):
    def starlings(sight):
        scene = "world.size = [900, 900, 900]\nsteer = { sight = 24, separation_radius = 15 }\n"
        scene += "flock = { crowd_limit = 8, start = 'box', start_max = [200, 100, 200] }\n"
        scene += "[[species]]\ncount = 4000\nflees = ['1']\nflee = 0\n"
        scene += f"[[species]]\ncount = 3\nchases = ['0']\nchase = 0\nsight = {sight}"
        return trajectory(scene, 10, backend=backend)[0][:, :4000]

    usual = starlings(24)
    assert murmur("run scene.toml --steps 1")["sampled"]
    assert (starlings(300) == usual).all() and (starlings(18) == usual).all()


@every_backend
@pytest.mark.parametrize("model", ["steer", "vicsek", "couzin"])
def test_prey_flee_within_their_fear_radius_and_not_their_sight(backend, model):
    def turns(fear, apart):
        write("start.csv", f"x,y,vx,vy,species\n{100 + apart},100,0,0.03,hunter\n100,100,0,0.03,prey")
        scene = f"model = '{model}'\nflock.start_file = 'start.csv'\nvicsek.noise = 0\ncouzin.noise = 0\n"
        scene += f"[[species]]\nname = 'prey'\nflees = ['hunter']\nfear_radius = {fear}\n"
        scene += "[[species]]\nname = 'hunter'"
        p, v = trajectory(scene, 1, backend=backend)
        return v[1, p[0, :, 0].argmin(), 0] < -1e-3

    assert turns(300, 290) and not turns(300, 310) and not turns(0, 290)
    assert turns(0, 0.8) and not turns(0.5, 0.8)


@pytest.mark.parametrize("size", [[400, 300], [200, 150, 180]])
@pytest.mark.parametrize(("nearest", "spread"), [(1, 1), (7, 1), (7, 0.1), (16, 0.003)])
def test_steer_heeds_its_true_nearest(size, nearest, spread):
    boids = scattered(1200, -np.array(size) * spread / 2, np.array(size) * spread / 2, speed=2)
    boids[:100] = scattered(100, [0] * len(size), size, 2, speed=2)
    scene = f"world.size = {size}\nflock.nearest = {nearest}\nsteer.view_angle = 200"
    p, v = trajectory_on(BACKENDS, scene, 1, boids)
    expected, slack = oracle.steer(p[0], v[0], size, view_angle=200, nearest=nearest)
    clear = oracle.clear_of_thresholds(p[0], v[0], size, [25, 50], 200, nearest)
    assert clear.mean() > 0.9 and np.median(slack) < 0.01
    assert (abs(v[1] - expected) - slack)[clear].max() < 0.001


@fast_backends
def test_the_nearest_are_true_in_a_speck_of_eighty_thousand(backend):
    boids = scattered(80000, [5.2, 5.2], [5.3, 5.3], speed=0.03)
    boids[:20] = scattered(20, [4.8, 4.8], [5.1, 5.6], 2, speed=0.03)
    scene = "model = 'vicsek'\nworld.size = [10, 10]\nvicsek.noise = 0\nflock.nearest = 6"
    p, v = trajectory(scene, 1, boids, backend)
    for boid in range(200):
        own_and_nearest = np.argsort(oracle.length(p[0] - p[0, boid])[:, 0])[:7]
        assert agreement(v[1, boid], v[0, own_and_nearest].sum(0)) > 0.99999


@every_backend
@pytest.mark.parametrize("model", ["steer", "vicsek", "couzin", "roost"])
def test_ties_at_the_last_distance_all_count(backend, model):
    lattice = [[x, y, z, 0.01, 0, 0] for x in range(4) for y in range(4) for z in range(4)]
    scene = f"model = '{model}'\nworld.size = [4, 4, 4]\nflock.nearest = 2\n"
    scene += "vicsek.radius = 1.9\ncouzin.view_angle = 360"
    trajectory(scene, 1, lattice, backend)
    result = murmur(f"run scene.toml --set flock.start_file=start.csv --steps 1 --backend {backend}")
    assert result["mean_neighbors"] == 6


@every_backend
def test_a_limit_of_0_stops_rather_than_sample(backend):
    command = f"run classic --steps 1 --set flock.crowd_limit=0 --backend {backend} --count"
    assert murmur(command, 2000)["mean_neighbors"] == 1999
    assert "flock.crowd_limit" in failure(1, command, 30000)


@fast_backends
def test_a_run_or_a_sweep_says_so_if_any_step_was_sampled(backend):
    options = f"--set flock.crowd_limit=128 --steps 300 --backend {backend}"
    result, said = noticed(f"run classic --count 300 {options}")
    assert result["crowded"] == 0 and result["sampled"] and "flock.crowd_limit" in said
    sweep = f"sweep classic {options} --skip 290 --out a.csv --vary"
    result, said = noticed(sweep, "flock.count=100,300")
    assert result["sampled"] and "in 1 run" in said
    result, said = noticed(f"run classic --count 300 --steps 300 --backend {backend}")
    assert not result["sampled"] and "sampled" not in said
