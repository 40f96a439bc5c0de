"""What a rule can gather, draw, read and set, each against what NumPy or arithmetic says it should be."""

import math
from pathlib import Path

import numpy as np
import pytest
from murmur import Error, Flock, Notice

from driver import BACKENDS, failure, murmur, noticed, pixels, write

pytestmark = pytest.mark.filterwarnings("error")
on_each_backend = pytest.mark.parametrize("backend", BACKENDS)


def ruled(rule, scene="", **options):
    return Flock.from_text(f"model = 'rule'\nrule.text = '''{rule}'''\n{scene}", **options)


def offsets_in(flock):
    """From each boid to each other, the shortest way round. A boid is infinitely far from itself."""
    places, size = flock.positions.astype(float), np.array(flock["world.size"])
    offsets = places[None] - places[:, None]
    offsets -= np.round(offsets / size) * size
    return offsets, np.linalg.norm(offsets, axis=2) + np.diag(np.full(len(places), np.inf))


SUMMER = """
    uniform float sight = 12.0;
    struct Memory { float amount; float sum; int whole; };
    struct Sums { float sum; int whole; };
    struct Totals { float amount; int ids; };
    float reach() { return sight; }
    void gather(inout Sums sums, Boid self, Neighbor other) {
        sums.sum += other.memory.amount;
        sums.whole += other.id * 123456789;
    }
    void respond(inout Boid self, Sums sums) {
        self.memory = Memory(self.memory.amount, sums.sum, sums.whole);
        self.velocity = vec2(0);
    }
    void tally(inout Totals totals, Boid self) {
        totals.amount += self.memory.amount;
        totals.ids -= self.id * 123456789;
    }"""


@on_each_backend
def test_sums_and_totals_are_right_at_any_scale(backend):
    flock = ruled(SUMMER, "world.size = [200, 200]", count=400, backend=backend)
    dice = np.random.default_rng(1)
    sees = offsets_in(flock)[1] < 12
    wholes = np.arange(400) * 123456789
    # In the last cases, the scale differs from one boid's neighbours to the next's.
    for powers in [-30, -12, -5, -4, 0, 3, 4, 7, 30, dice.uniform(-30, 30, 400), dice.uniform(-8, 5, 400)]:
        amounts = (dice.uniform(-1, 1, 400) * 10.0**powers).astype(np.float32).astype(float)
        flock.write(memory={"amount": amounts})
        flock.step()
        assert np.all(np.abs(flock.memory["sum"] - sees @ amounts) <= 1e-5 * (sees @ np.abs(amounts))), powers
        assert abs(flock.statistics()["total_amount"] - amounts.sum()) <= 1e-5 * np.abs(amounts).sum()
    assert np.array_equal(flock.memory["whole"], (sees @ wholes).astype(np.int32))
    assert flock.statistics()["total_ids"] == (-wholes.sum()).astype(np.int32)


@on_each_backend
def test_a_sum_holds_thousands_of_amounts(backend):
    flock = ruled(SUMMER, "world.size = [8, 8]", count=2100, backend=backend)
    for amount in [7e6, -4095.9, 3e-5, 1e-30]:
        flock.write(memory={"amount": amount})
        flock.step()
        assert flock.memory["sum"] == pytest.approx(2099 * amount, rel=1e-5, abs=0)


@on_each_backend
def test_a_fluids_density_can_be_in_metres(backend):
    rule = """
        const float H = 0.0457;
        struct Memory { float density; };
        struct Sums { float kernel; };
        float reach() { return H; }
        void gather(inout Sums s, Boid self, Neighbor other) {
            s.kernel += pow(H * H - dot(other.offset, other.offset), 3.0);
        }
        void respond(inout Boid self, Sums s) {
            self.memory.density = 0.02 * s.kernel * 315.0 / (64.0 * PI * pow(H, 9.0));
        }"""
    flock = ruled(rule, "world.size = [1, 1]", count=2, backend=backend)
    flock.write([[0.5, 0.5], [0.52, 0.5]])
    flock.step()
    assert flock.memory["density"] == pytest.approx([173.48] * 2, abs=0.01)


@on_each_backend
def test_each_call_and_each_neighbour_has_its_own_draw(backend):
    rule = """
        struct Memory { float looped[3]; float helped; vec2 noise; int hits; int twice; };
        struct Sums { int hits; int twice; };
        float spread(float size) { return size * random(); }
        float gaussian(float x) { return 7.0; }
        float reach() { return 5000.0; }
        void gather(inout Sums sums, Boid self, Neighbor other) {
            if (other.id >= 20) return;
            if (random() < 0.05) sums.hits++;
            if (random() < 0.5 && random() < 0.5) sums.twice++;
        }
        void respond(inout Boid self, Sums sums) {
            for (int i = 0; i < 3; i++) self.memory.looped[i] = random();
            self.memory.helped = spread(2.0) - spread(2.0);
            self.memory.noise = vec2(gaussian(), gaussian(0));
            self.memory.hits = sums.hits;
            self.memory.twice = sums.twice;
        }"""
    flock = ruled(rule, count=2000, backend=backend)
    steps = []
    for _ in range(2):
        flock.step()
        steps.append(np.column_stack(list(flock.memory.values()))[20:])
    draws = np.hstack(steps)
    means = [0.5, 0.5, 0.5, 0, 0, 0, 20 * 0.05, 20 * 0.25]
    variances = [1 / 12, 1 / 12, 1 / 12, 2 / 3, 1, 1, 20 * 0.05 * 0.95, 20 * 0.25 * 0.75]
    assert np.abs((draws.mean(0) - 2 * means) / draws.std(0)).max() < 4 / math.sqrt(len(draws))
    assert draws.var(0) == pytest.approx(2 * variances, rel=0.15)
    assert np.abs(np.corrcoef(draws.T) - np.eye(16)).max() < 0.09
    assert (draws[:, 6] > 0).mean() == pytest.approx(1 - 0.95**20, abs=0.04)


PICKER = """
    struct Memory { float rank; int near; int best; int none; float key; vec place; };
    struct Sums { Neighbor near; Neighbor best; Neighbor none; };
    float reach() { return 9.0; }
    void start(inout Boid self) { self.memory.rank = floor(3.0 * random()); }
    void gather(inout Sums sums, Boid self, Neighbor other) {
        pick(sums.near, other, other.distance);
        if (other.id % 2 == 0) pick(sums.best, other, -other.memory.rank);
        if (other.id % 3 == 0) pick(sums.best, other, 0.5 - 2.0 * other.memory.rank);
        if (other.id < 0) pick(sums.none, other, 0.0);
    }
    void respond(inout Boid self, Sums sums) {
        self.memory.near = sums.near.found ? sums.near.id : -1;
        self.memory.place = sums.near.position;
        self.memory.best = sums.best.found ? sums.best.id : -1;
        self.memory.key = sums.best.memory.rank;
        self.memory.none = int(sums.none.found) + sums.none.id + int(length(sums.none.position));
    }"""


@on_each_backend
@pytest.mark.parametrize("size", [[150, 120], [50, 50, 60]])
def test_pick_keeps_the_least_key_and_of_equals_the_lowest_id(backend, size):
    flock = ruled(PICKER, f"world.size = {size}", count=300, backend=backend)
    places, ranks, ids = flock.positions, flock.memory["rank"], np.arange(300)
    offsets, lengths = offsets_in(flock)
    flock.step()
    memory = flock.memory

    def least(keys):
        keys = np.where(lengths < 9, keys, np.inf)
        return np.where(np.isfinite(keys.min(1)), keys.argmin(1), -1)

    near = least(lengths)
    best = least(np.minimum(np.where(ids % 2, np.inf, -ranks), np.where(ids % 3, np.inf, 0.5 - 2 * ranks)))
    assert np.array_equal(memory["near"], near) and 0 < (near < 0).sum() < 30
    assert np.array_equal(memory["best"], best) and not memory["none"].any()
    assert np.array_equal(memory["key"], np.where(best < 0, 0, ranks[best]))
    found = np.column_stack([values for name, values in memory.items() if name.startswith("place")])
    assert found == pytest.approx((places + offsets[ids, near]) * (near >= 0)[:, None], abs=1e-4)


CENTERING = """
    struct Memory { vec2 seen; int count; };
    struct Totals { vec2 place; int odd; };
    void tally(inout Totals totals, Boid self) { totals.place += self.position; totals.odd += self.id & 1; }
    void respond(inout Boid self) {
        self.memory = Memory(world.totals.place / float(world.count), world.totals.odd);
        self.velocity = vec2(1, 2);
    }"""


@on_each_backend
def test_a_rule_reads_the_totals_of_the_flock_as_the_step_began(backend):
    flock = ruled(CENTERING, "world.origin = [-900, 50]", count=9001, backend=backend)
    flock.remove([1, 3, 4])
    before = flock.positions.astype(float)
    flock.step()
    assert flock.memory["seen.x"] == pytest.approx(before[:, 0].mean(), rel=1e-6)
    assert set(flock.memory["count"]) == {4498}
    assert flock.statistics()["total_place_y"] == pytest.approx(flock.positions[:, 1].sum(dtype=float))


def test_totals_are_statistics_wherever_those_are_reported():
    write("a.glsl", CENTERING)
    result = murmur("run a.glsl --steps 2 --stats a.csv")
    rows = np.genfromtxt("a.csv", delimiter=",", names=True)
    assert result["total_odd"] == 50 and rows["total_odd"].tolist() == [50, 50]
    assert rows["total_place_x"][-1] == pytest.approx(result["total_place_x"], rel=1e-9)
    murmur("sweep a.glsl --steps 2 --vary flock.count=10,30 --out s.csv")
    assert np.genfromtxt("s.csv", delimiter=",", names=True)["total_odd"].tolist() == [5, 15]


@on_each_backend
@pytest.mark.parametrize("edges", ["wrap", "bounce"])
def test_a_boid_moves_on_from_where_its_rule_puts_it(backend, edges):
    rule = """
        void start(inout Boid self) { self.position = world.origin + vec2(self.id + 0.5, 7); }
        void respond(inout Boid self) {
            if (self.id % 2 == 1) self.position.y += 30.0;
            self.velocity = vec2(0, -1);
        }"""
    scene = f"world = {{ size = [100, 50], origin = [-5, 10], edges = '{edges}' }}"
    flock = ruled(rule, scene, count=4, backend=backend)
    assert flock.positions == pytest.approx(np.array([[id - 4.5, 17] for id in range(4)]), abs=1e-5)
    flock.step(2)
    assert flock.positions[:, 1] == pytest.approx([15, 25 if edges == "wrap" else 59] * 2, abs=1e-4)


TURNCOAT = """
    uniform float pace = 1.0;
    struct Memory { int seen; };
    struct Sums { int seen; };
    float reach() { return 40.0; }
    void start(inout Boid self) { self.species = self.id % 2; }
    void gather(inout Sums sums, Boid self, Neighbor other) { sums.seen += other.species; }
    void respond(inout Boid self, Sums sums) {
        self.memory.seen = sums.seen;
        self.velocity = vec2(pace, 0);
        self.species += self.id % 3 - 1;
    }"""
THREE_SPECIES = (
    "species = [{ count = 300, ignores = ['2'] }, { count = 0, pace = 2 }, { count = 0, pace = 3 }]"
)


@on_each_backend
def test_a_boid_takes_on_the_species_that_its_rule_gives_it(backend):
    flock = ruled(TURNCOAT, THREE_SPECIES, backend=backend)
    kinds = np.arange(300) % 2
    for _ in range(3):
        assert np.array_equal(flock.species, kinds)
        sees = (offsets_in(flock)[1] < 40) & ~np.outer(kinds == 0, kinds == 2)
        flock.step()
        assert np.array_equal(flock.memory["seen"], sees @ kinds)
        assert np.array_equal(flock.velocities[:, 0], kinds + 1)
        kinds = np.clip(kinds + np.arange(300) % 3 - 1, 0, 2)
        flock = Flock.from_bytes(bytes(flock.snapshot()), backend=backend)


@on_each_backend
@pytest.mark.parametrize("moving", ["true", "false"])
@pytest.mark.parametrize("dimensions", [2, 3])
def test_wall_is_the_offset_to_the_nearest_surface(backend, moving, dimensions):
    rule = """
        struct Memory { vec asked; vec wall; };
        void respond(inout Boid self) { self.memory = Memory(self.position, wall(self.position)); }"""
    centers, radii = np.array([[10, 12, 20], [30, 25, 20]])[:, :dimensions], np.array([3, 5])
    scene = f"world = {{ size = {[40] * dimensions}, edges = 'bounce' }}\navoid.turn = 0\n"
    for center, radius in zip(centers.tolist(), radii, strict=True):
        scene += f"[[obstacle]]\ncenter = {center}\nradius = {radius}\nmoving = {moving}\n"
    flock = ruled(rule, scene, count=500, backend=backend)
    flock.step()
    asked, found = np.split(np.column_stack(list(flock.memory.values())), 2, axis=1)
    offsets = centers[None] - asked[:, None]
    lengths = np.linalg.norm(offsets, axis=2)
    gaps = lengths - radii
    expected = (offsets * (gaps / lengths)[..., None])[np.arange(500), gaps.argmin(1)]
    # Near the line between the two, a cell of the field has only one of them.
    is_clear = np.abs(gaps[:, 0] - gaps[:, 1]) > 2
    errors = np.linalg.norm(found - expected, axis=1)[is_clear]
    assert errors.max() < (1e-3 if moving == "true" else 0.03 if dimensions == 2 else 0.25)


KINDS = """
    uniform vec4 tints[2];  // [color]
    uniform mat2 turn = mat2(1);
    uniform float table[2][3];
    uniform ivec2 cell;
    uniform uint mask = 0xFFFFFFFFu;
    uniform float k = 1.0;
    struct Memory { vec2 turned; float looked; int cell; uint mask; };
    void respond(inout Boid self) {
        self.memory = Memory(turn * vec2(1, 10), table[self.id / 3][self.id % 3], cell.y, mask >> 1);
    }
    vec4 color(Boid self) { return tints[self.species]; }"""


@on_each_backend
def test_uniforms_of_every_kind_are_keys(backend):
    scene = "rule.table = [[1, 2, 3], [4, 5, 6]]\nspecies = [{ count = 4 }, { count = 2, cell = [0, -9] }]"
    flock = ruled(KINDS, scene, backend=backend, set={"rule.cell": [1, 2]})
    flock["rule.tints"] = ["#00ff80", "#ff0000"]
    flock["rule.turn"] = np.array([[1, 2], [3, 4]])
    flock = Flock.from_bytes(bytes(flock.snapshot()), backend=backend)
    flock.step()
    memory = flock.memory
    assert (memory["turned.x"][0], memory["turned.y"][0], memory["mask"][0]) == (31, 42, 2**31 - 1)
    assert memory["looked"].tolist() == [1, 2, 3, 4, 5, 6] and memory["cell"].tolist() == [2] * 4 + [-9] * 2
    assert flock["rule.table"] == [[1, 2, 3], [4, 5, 6]]
    assert flock.colors[[0, 5]] == pytest.approx(np.array([[0, 1, 128 / 255, 1], [1, 0, 0, 1]]), abs=1e-6)
    for key, value, words in [("table", [1, 2], "a list of 2 . 3"), ("cell", [0.5, 1], "whole numbers")]:
        with pytest.raises(Error, match=words):
            flock[f"rule.{key}"] = value


def test_a_uniform_reads_back_as_the_float_that_the_rule_sees():
    flock = ruled(KINDS)
    for given, seen in [(0.30000001, float(np.float32(0.3))), (1 + 1e-9, 1), (0.3, 0.3)]:
        flock["rule.k"] = given
        assert flock["rule.k"] == seen


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
def test_size_and_opacity_are_drawn(backend):
    write("a.glsl", """
        void respond(inout Boid self) {
            self.position = vec2(300 + 300 * self.id, 360);
            self.velocity = vec2(0);
        }
        vec4 color(Boid self) { return vec4(1, 1, 1, self.id == 2 ? 0.5 : 1.0); }
        float size(Boid self) { return self.id == 1 ? 3.0 : 1.0; }""")  # fmt: skip
    view = "--set view.shape=disc --set view.size=40 --set view.background=#000000 --set view.trails=lasting"
    murmur(f"render a.glsl --count 3 --steps 2 --size 1280x720 --out a.png {view} --backend {backend}")
    light = pixels("a.png")[..., 0] / 255
    plain, large, faint = (light[290:430, x - 70 : x + 70].sum() for x in (300, 600, 900))
    assert [large / plain, faint / plain] == pytest.approx([9, 0.5], rel=0.03)
    # No trail leads from where a boid was to where it was put.
    assert light.sum() == pytest.approx(plain + large + faint)


def test_a_plot_has_no_line_to_where_a_boid_was_put():
    write("a.glsl", """void respond(inout Boid self) {
        self.position = vec2(self.position.x, world.step < 5 ? 100 : 400);
        self.velocity = vec2(1, 0);
    }""")  # fmt: skip
    murmur("run a.glsl --count 1 --steps 10 --every 1 --out a.svg --set flock.start=center")
    assert Path("a.svg").read_text().count("<polyline") == 2


def test_what_would_do_nothing_gets_an_error_or_a_notice():
    write("a.glsl", SUMMER)
    assert "reach() is 0" in noticed("run a.glsl --steps 1 --set rule.sight=0")[1]
    with pytest.warns(Notice, match="has one species"):
        ruled(TURNCOAT)
    follower = "uniform float dt; void respond(inout Boid self) { self.velocity = dt * wall(self.position); }"
    with pytest.warns(Notice, match="nothing gives rule.dt a value"):
        ruled(follower)
    with pytest.warns(Notice, match="set avoid.turn = 0"):
        ruled(follower, "rule.dt = 1\nworld.size = [9, 9]\n[[obstacle]]\nradius = 1")
    write("a.toml", "model = 'rule'\nrule.file = 'a.glsl'\n" + "[[species]]\ncount = 5\n" * 10)
    assert "at most 8 [[species]]" in failure(2, "run a.toml --steps 1")
