"""Births, deaths and meals, against plain Python, and through every way in and out of the program."""

import contextlib
import pickle

import numpy as np
import pytest
from murmur import Error, Flock, Notice

from driver import BACKENDS, failure, murmur, noticed, pixels, write

pytestmark = pytest.mark.filterwarnings("error")
on_each_backend = pytest.mark.parametrize("backend", BACKENDS)

OBEDIENT = """
    struct Memory { bool dies; bool breeds; int parent; };
    void respond(inout Boid self) {
        if (self.memory.dies) die();
        Boid child = self;
        child.memory.parent = self.id;
        child.position = vec2(self.id % 100, 50);
        child.velocity = vec2(1, 2);
        if (self.memory.breeds) hatch(child);
    }
    void start(inout Boid self) { self.memory.parent = -1; }"""


def stepped(flock, steps=1):
    flock.step(steps)
    return flock


@on_each_backend
@pytest.mark.parametrize("removes", [False, True])
def test_survivors_keep_their_order_and_newborns_follow_in_that_of_their_parents_ids(backend, removes):
    rng = np.random.default_rng(7)
    flock = Flock.from_rule(OBEDIENT, count=300, backend=backend, set={"flock.capacity": 700})
    next_id, was_full = 300, False
    for dying, breeding in [
        (0.1, 0.1),
        (0.6, 0.1),
        (0, 1),
        (0.1, 0.9),
        (0.05, 0.9),
        (1, 0.3),
        (0, 0),
        (1, 0),
    ]:
        if removes:
            # This moves the last boids into the gaps, so that ids are out of order.
            flock.remove(rng.choice(flock.count, 9, replace=False))
        ids, parents = flock.ids, flock.memory["parent"]
        dies, breeds = rng.random((2, len(ids))) < [[dying], [breeding]]
        flock.write(memory={"dies": dies, "breeds": breeds})
        mothers = np.sort(ids[breeds])[: 700 - (~dies).sum()]
        fills = len(mothers) < breeds.sum() and not was_full
        with pytest.warns(Notice, match="full at 700") if fills else contextlib.nullcontext():
            flock.step()
        was_full |= fills

        born = slice((~dies).sum(), None)
        assert flock.ids.tolist() == [*ids[~dies], *range(next_id, next_id + len(mothers))]
        assert flock.memory["parent"].tolist() == [*parents[~dies], *mothers]
        assert flock.positions[born, 0] == pytest.approx(mothers % 100, abs=1e-4)
        assert (flock.velocities[born] == [1, 2]).all() and flock.statistics()["full"] == was_full
        next_id += len(mothers)
    assert was_full and stepped(flock, 3).count == 0
    flock.add([[5, 5]])
    assert stepped(flock).ids.tolist() == [next_id]


CANNIBALS = """
    uniform float sight = 30.0;
    struct Memory { int mass; int meal; };
    struct Cell { float steps; };
    struct Sums { Neighbor prey; };
    float reach() { return sight; }
    void start(inout Boid self) { self.memory.mass = 1; }
    void gather(inout Sums sums, Boid self, Neighbor other) {
        if (self.id % 4 != 0 && other.id % 4 == 0) pick(sums.prey, other, other.distance);
    }
    void respond(inout Boid self, Sums sums) {
        deposit(vec2(0), Cell(1.0));
        self.memory.meal = -1;
        if (eat(sums.prey)) self.memory = Memory(self.memory.mass + sums.prey.memory.mass, sums.prey.id);
    }"""


@on_each_backend
def test_each_prey_feeds_one_of_its_hunters_and_its_last_acts_stand(backend):
    flock = Flock.from_rule(CANNIBALS, count=1200, backend=backend, set={"world.edges": "bounce"})
    places, ids = flock.positions.astype(float), flock.ids
    is_prey = ids % 4 == 0
    distances = np.linalg.norm(places[~is_prey, None] - places[is_prey], axis=2)
    wanted = np.where(distances.min(1) < 30, ids[is_prey][distances.argmin(1)], -1)

    meals = stepped(flock).memory["meal"][flock.ids % 4 != 0]
    assert ((meals == wanted) | (meals == -1)).all()
    assert sorted(meals[meals >= 0]) == sorted(set(wanted) - {-1}) == sorted(set(ids) - set(flock.ids))
    assert 200 < (meals >= 0).sum() < (wanted >= 0).sum() < len(wanted)
    assert flock.cells["steps"].sum() == 1200
    assert stepped(flock, 40).memory["mass"].sum() == 1200


@on_each_backend
def test_no_hunter_is_favoured_by_its_id_or_its_distance(backend):
    flock = Flock.from_rule(CANNIBALS, count=3600, backend=backend, set={"rule.sight": 5})
    pack, rank = np.divmod(np.arange(3600), 4)
    flock.write(np.stack([40.0 * (pack % 30) + rank, 20.0 * (pack // 30)], axis=1))
    wins = np.bincount(stepped(flock).ids[flock.memory["meal"] >= 0] % 4)[1:]
    # With 2 degrees of freedom, chi-squared passes this one time in a thousand.
    assert wins.sum() == 900 and ((wins - 300) ** 2 / 300).sum() < 13.8


def pasture_in_numpy(seed, steps):
    """The counts of sheep and wolves after each step, with the keys of MIXED_PASTURE."""
    rng, side = np.random.default_rng(seed), 51
    is_wolf = np.arange(300) >= 200
    meal, breeding = np.array([4, 20]), np.array([0.04, 0.05])
    places, headings = rng.uniform(0, side, (300, 2)), rng.uniform(0, 2 * np.pi, 300)
    energy = 2 * meal[is_wolf.astype(int)] * rng.random(300)
    grass, bare = rng.random(side**2) >= 0.5, 20 * rng.random(side**2)

    def winners(askers, wishes):
        order = rng.permutation(len(askers))
        won, first = np.unique(wishes[order], return_index=True)
        return askers[order][first], won

    for _ in range(steps):
        sheep, wolves = np.flatnonzero(~is_wolf), np.flatnonzero(is_wolf)
        grazers, patches = winners(sheep, places[sheep].astype(int) @ [1, side])
        energy[grazers] += meal[0] * grass[patches]
        grass[patches] = False
        offsets = (places[wolves, None] - places[sheep] + side / 2) % side - side / 2
        distances = np.hypot(offsets[..., 0], offsets[..., 1])
        sees = distances.min(1) < 0.6
        hunters, eaten = winners(wolves[sees], sheep[distances.argmin(1)[sees]])
        energy[hunters] += meal[1]
        energy -= 1
        headings += 0.9 * (rng.random(len(energy)) - rng.random(len(energy)))
        lives = energy >= 0
        breeds = lives & (rng.random(len(energy)) < breeding[is_wolf.astype(int)])
        energy[breeds] /= 2
        lives[eaten] = False
        moved = (places + np.stack([np.cos(headings), np.sin(headings)], axis=1)) % side
        places = np.concatenate([moved[lives], places[breeds]])
        headings, energy, is_wolf = (
            np.concatenate([a[lives], a[breeds]]) for a in (headings, energy, is_wolf)
        )
        bare = np.where(grass, 0, bare + 1)
        grass |= bare >= 20
        bare[bare >= 20] = 0
        yield (~is_wolf).sum(), is_wolf.sum()


MIXED_PASTURE = {"world.size": [51, 51], "rule.regrowth": 20} | {
    f"species.{name}.{key}": value
    for name, values in (("sheep", (200, 1, 4, 0.04, 0)), ("wolves", (100, 1, 20, 0.05, 0)))
    for key, value in zip(("count", "speed", "meal", "breeding", "straying"), values, strict=True)
}


def test_the_pastures_mean_populations_are_those_of_a_numpy_version():
    def counts(seed):
        flock = Flock("pasture", seed=seed, set=MIXED_PASTURE, backend="cpu")
        rng = np.random.default_rng(seed)
        cells = {"grass": 1.0 * rng.integers(0, 2, (51, 51)), "bare": rng.uniform(0, 20, (51, 51))}
        flock.write(rng.uniform(0, 51, (300, 2)), cells=cells)
        return [np.bincount(stepped(flock, 5).species, minlength=2) for _ in range(200)]

    ours = np.array([counts(seed) for seed in range(4)])[:, 60:]
    theirs = np.array([list(pasture_in_numpy(seed, 1000)) for seed in range(4)])[:, 300:]
    assert ours.mean((0, 1)) == pytest.approx(theirs.mean((0, 1)), rel=0.04)


@pytest.mark.parametrize("scene", ["pasture", "ants", "fireworks"])
def test_a_run_has_one_hash_across_backends_and_snapshots(scene):
    whole = murmur(f"run {scene} --steps 100 --backend cpu")
    murmur(f"run {scene} --steps 77 --backend gpu --save a.flock")
    murmur("run a.flock --steps 21 --backend cpu --save b.flock")
    last = murmur("run b.flock --steps 2 --backend gpu")
    assert (last["hash"], last["count"]) == (whole["hash"], whole["count"])


DOUBLING = "void respond(inout Boid self) { hatch(self); }"


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
def test_a_full_flock_refuses_births_and_says_so(backend):
    run = f"run {write('a.glsl', DOUBLING)} --backend {backend}"
    result, said = noticed(run, "--steps", 9, "--count", 128)
    assert (result["count"], result["full"], said) == (65536, False, "")
    result, said = noticed(run, "--steps", 12, "--count", 10000)
    assert (result["count"], result["full"]) == (80000, True) and said.count("flock.capacity") == 1
    assert "flock.capacity" in failure(2, run, "--set", "flock.capacity=50")
    assert "flock.capacity" in failure(2, run, "--set", "flock.capacity=1000000000")


@on_each_backend
def test_a_living_flock_can_be_resized_and_can_gain_and_lose_its_life(backend):
    flock = stepped(Flock.from_rule(DOUBLING, count=10, backend=backend, set={"flock.capacity": 100}), 3)
    assert flock.count == flock["flock.count"] == 80
    with pytest.raises(Error, match=r"flock\.capacity"):
        flock.add(np.ones((21, 2)))
    flock["flock.count"] = 30
    flock["rule.text"] = "void respond(inout Boid self) {}"
    assert stepped(flock, 3).count == 30
    flock = pickle.loads(pickle.dumps(flock))
    flock["rule.text"] = DOUBLING
    assert stepped(flock).count == 60 and len(set(flock.ids)) == 60
    with pytest.warns(Notice, match="full"):
        assert stepped(flock).statistics()["full"]


def test_setting_the_count_of_a_living_flock_scales_its_present_species():
    flock = stepped(Flock("pasture"), 50)
    counts, before = np.bincount(flock.species), flock.hash
    flock.save("a.flock")
    flock["flock.count"] = flock.count
    with pytest.raises(Error, match="lower its count first"):
        flock["flock.capacity"] = flock.count - 1
    assert flock.hash == before
    flock["flock.count"] = 2 * flock.count
    assert np.bincount(flock.species).tolist() == (2 * counts).tolist()
    assert murmur(f"run a.flock --steps 0 --count {flock.count}")["hash"] == flock.hash
    assert murmur("run a.flock --steps 0 --count 770")["count"] == 770
    result = murmur("run a.flock --steps 0 --set species.wolves.count=70")
    assert (result["count_sheep"], result["count_wolves"]) == (counts[0], 70)


RELAY = """
    void start(inout Boid self) {
        self.position = vec2(200, 100 + 200 * self.id);
        self.velocity = vec2(10, 0);
    }
    void respond(inout Boid self) {
        Boid child = self;
        child.position.y = 600.0;
        if (world.step == 20 && self.id == 0) { die(); hatch(child); }
    }"""


def test_exports_follow_ids_through_births_and_deaths():
    murmur(f"run {write('a.glsl', RELAY)} --count 2 --steps 30 --every 10 --out a.csv --stats b.csv")
    table = np.genfromtxt("a.csv", delimiter=",", names=True)
    assert table["id"].tolist() == [0, 1, 0, 1, 0, 1, 1, 2]
    assert table["y"].round().tolist() == [100, 300] * 3 + [300, 600]
    assert set(np.genfromtxt("b.csv", delimiter=",", names=True)["count"]) == {2}


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
def test_trails_and_the_camera_follow_ids_through_births_and_deaths(backend):
    view = ["background=#000000", "palette=tint", "trails=lasting", "trail_width=6", "trail_opacity=1"]
    render = (
        f"render {write('a.glsl', RELAY)} --count 2 --steps 40 --size 320x180 --backend {backend} --out a.png"
    )
    murmur(render, *(f"--set=view.{key}" for key in view))
    lit = pixels("a.png")[..., 0] > 100
    spans = [np.flatnonzero(lit[row])[[0, -1]] * 4 for row in (25, 75, 150)]
    assert np.abs(np.array(spans) - [[200, 400], [200, 600], [400, 590]]).max() <= 16
    assert not lit[30:70].any() and not lit[80:145].any()
    for followed in (1, 2):
        murmur(render, *(f"--set=view.{key}" for key in [*view[:2], f"follow={followed}", "zoom=8"]))
        assert np.argwhere(pixels("a.png")[..., 0] > 100).mean(0) == pytest.approx([90, 160], abs=12)
