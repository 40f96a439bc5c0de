"""A rule's cells and pictures, against NumPy."""

import itertools
import pickle

import numpy as np
import pytest
from murmur import Error, Flock
from PIL import Image

from driver import BACKENDS, failure, murmur, noticed, pixels, write

pytestmark = pytest.mark.filterwarnings("error")
on_each_backend = pytest.mark.parametrize("backend", BACKENDS)
WORLDS = [([12, 8], "wrap"), ([12, 8], "bounce"), ([6, 8, 10], "wrap"), ([6, 8, 10], "soft")]


def flock_of(rule, size=(12, 8), count=200, backend="cpu", **keys):
    keys = {name.replace("_", ".", 1): value for name, value in keys.items()}
    return Flock.from_rule(
        rule, count=count, backend=backend, set={"world.size": size, "cells.size": 2} | keys
    )


def stepped(flock, steps=1):
    flock.step(steps)
    return flock


class Grid:
    """Reads an array of cells, each 2 units wide, as the manual says."""

    def __init__(self, values, edges):
        self.values, self.mode = values, "wrap" if edges == "wrap" else "clip"

    def number_of(self, places):
        return np.ravel_multi_index(np.floor(places / 2).astype(int).T[::-1], self.values.shape, self.mode)

    def at(self, places):
        return self.values.ravel()[self.number_of(places)]

    def mean(self, places):
        shifts = itertools.product((-2, 0, 2), repeat=self.values.ndim)
        return np.mean([self.at(places + shift) for shift in shifts], axis=0)

    def smooth(self, places):
        low = 2 * np.floor((places - 1) / 2) + 1
        past = (places - low) / 2
        corners = map(np.array, itertools.product((0, 1), repeat=self.values.ndim))
        return sum(np.where(far, past, 1 - past).prod(1) * self.at(low + 2 * far) for far in corners)

    def middles(self):
        return 2.0 * np.indices(self.values.shape).reshape(self.values.ndim, -1).T[:, ::-1] + 1


@on_each_backend
@pytest.mark.parametrize(("size", "edges"), WORLDS)
def test_a_step_reads_the_old_cells_then_takes_and_deposits_and_then_updates(backend, size, edges):
    rule = """
        struct Cell { float food; float scent; };
        struct Memory { float plain; float blurred; float mean; float got; float amount; };
        void respond(inout Boid self) {
            vec far = 2.5 * self.position - 0.75 * world.size;
            self.memory.got = take(self.position, Cell(0.6, 0.0)).food;
            deposit(far, Cell(0.25 * self.memory.got, self.memory.amount));
            self.memory.plain = cellAt(far).scent;
            self.memory.blurred = smoothCellAt(far).scent;
            self.memory.mean = meanAround(self.position).scent;
        }
        void update(inout Cell cell, vec position) {
            cell.scent = 0.9 * meanAround(position).scent + cell.food + 0.01 * position.y;
        }"""
    rng = np.random.default_rng(len(size))
    flock = flock_of(rule, size, 150, backend, world_edges=edges)
    shape = tuple(side // 2 for side in size[::-1])
    for _ in range(3):
        cells = {"food": rng.uniform(0, 1, shape), "scent": rng.normal(0, 3, shape)}
        places, amounts = rng.uniform(0, size, (150, len(size))), rng.normal(0, 2, 150)
        flock.write(places, np.zeros_like(places), memory={"amount": amounts}, cells=cells)
        memory = stepped(flock).memory

        far = 2.5 * places - 0.75 * np.array(size)
        food, scent = Grid(cells["food"], edges), Grid(cells["scent"], edges)
        assert memory["plain"] == pytest.approx(scent.at(far), abs=1e-6)
        assert memory["blurred"] == pytest.approx(scent.smooth(far), abs=1e-4)
        assert memory["mean"] == pytest.approx(scent.mean(places), abs=1e-5)
        won, homes = memory["got"] > 0, food.number_of(places)
        assert sorted(homes[won]) == sorted(set(homes))
        assert memory["got"][won] == pytest.approx(np.minimum(food.at(places[won]), 0.6), abs=1e-7)

        np.subtract.at(food.values.ravel(), homes, memory["got"])
        np.add.at(food.values.ravel(), food.number_of(far), 0.25 * memory["got"])
        np.add.at(scent.values.ravel(), scent.number_of(far), amounts)
        middles = scent.middles()
        spread = 0.9 * scent.mean(middles) + food.values.ravel() + 0.01 * middles[:, 1]
        assert flock.cells["food"] == pytest.approx(food.values, abs=1e-5)
        assert flock.cells["scent"] == pytest.approx(spread.reshape(shape), abs=2e-5)


@on_each_backend
@pytest.mark.parametrize("scale", [1e-30, 1e-6, 1, 1e12, 1e30])
def test_deposits_in_one_cell_are_right_at_any_scale_and_in_any_order(backend, scale):
    rule = """
        struct Cell { float heap; };
        struct Memory { float amount; };
        void respond(inout Boid self) { deposit(vec2(1), Cell(self.memory.amount)); }"""
    rng = np.random.default_rng(4)
    half = (scale * rng.uniform(0.1, 1, 10000)).astype(np.float32)
    # The large amounts cancel, so a sum of floats would lose the small one.
    amounts = np.concatenate([half, -half, [np.float32(scale / 1000)]])
    heaps = []
    for order in (amounts, rng.permutation(amounts), np.abs(amounts)):
        flock = flock_of(rule, count=len(amounts), backend=backend)
        flock.write(memory={"amount": order})
        heaps.append(stepped(flock).cells["heap"][0, 0])
    assert heaps[0] == heaps[1] and abs(heaps[0] - scale / 1000) < 1e-5 * scale
    assert heaps[2] / np.abs(amounts).sum(dtype=float) == pytest.approx(1, abs=1e-6)


@pytest.mark.parametrize("own", ["", "share = 3.0"])
def test_deposits_that_are_all_alike_add_up_as_others_do(own):
    scene = f"""
        model = "rule"
        cells.size = 640
        rule.text = '''
            uniform float share = 0.7;
            struct Cell {{ float a; float b; }};
            void respond(inout Boid self) {{
                if (self.id != 0) deposit(vec2(1), Cell(share, -1e-9 * share));
            }}'''
        [[species]]
        count = 300000
        [[species]]
        count = 100000
        {own}"""
    flocks = [stepped(Flock.from_text(scene, backend=backend), 2) for backend in ("cpu", "gpu")]
    heap = 2 * (299999 * 0.7 + 100000 * (3 if own else 0.7))
    assert flocks[0].hash == flocks[1].hash
    assert flocks[1].cells["a"] == pytest.approx(np.array([[heap, 0]]), rel=1e-6)
    assert flocks[1].cells["b"] == pytest.approx(np.array([[-1e-9 * heap, 0]]), rel=1e-6)


@on_each_backend
def test_a_cell_goes_to_each_who_asks_equally_often_and_what_is_taken_is_conserved(backend):
    rule = """
        struct Cell { float food; };
        struct Memory { float eaten; int runs; bool won; };
        void respond(inout Boid self) {
            float got = self.id < 8 ? take(vec2(1), Cell(1.0)).food : 0.0;
            self.memory.eaten += got;
            self.memory.runs += int(self.memory.won && got > 0.0);
            self.memory.won = got > 0.0;
        }"""
    flock = flock_of(rule, count=10, backend=backend)
    flock.write(cells={"food": 1599.5})
    memory = stepped(flock, 1700).memory
    assert memory["eaten"].sum() == 1599.5 and flock.cells["food"][0, 0] == 0
    assert not memory["eaten"][8:].any()
    # With 7 degrees of freedom, chi-squared is outside this range one time in 500.
    assert 0.6 < ((memory["eaten"][:8] - 200) ** 2 / 200).sum() < 24.3
    assert memory["runs"].sum() == pytest.approx(200, abs=45)


@on_each_backend
def test_cells_start_at_their_middles_with_draws_of_their_own_and_need_no_boids(backend):
    rule = """
        struct Cell { vec2 place; float luck; float age; };
        void respond(inout Boid self) {}
        void start(inout Cell cell, vec2 position) { cell = Cell(position, random(), cell.age); }
        void update(inout Cell cell, vec2 position) { cell.age += random(); }"""
    flock = stepped(flock_of(rule, [100, 61.5], 0, backend, world_origin=[-50, 7]), 12)
    cells = flock.cells
    assert cells["luck"].shape == (31, 50)
    assert cells["place.x"][3] == pytest.approx(np.arange(-49, 50, 2), abs=1e-4)
    assert cells["place.y"][:, 3] == pytest.approx(7 + 61.5 * (np.arange(31) + 0.5) / 31, abs=1e-4)
    assert (cells["luck"].mean(), cells["luck"].var()) == pytest.approx((0.5, 1 / 12), abs=0.02)
    assert (cells["age"].mean(), cells["age"].var()) == pytest.approx((6, 1), abs=0.12)


@on_each_backend
def test_an_added_boids_start_reads_the_present_cells(backend):
    rule = """
        struct Cell { float age; };
        struct Memory { float born; };
        void start(inout Boid self) { self.memory.born = cellAt(self.position).age; }
        void respond(inout Boid self) {}
        void update(inout Cell cell, vec position) { cell.age += 1.0; }"""
    flock = flock_of(rule, count=1, backend=backend)
    stepped(flock, 3).add([[5, 5]])
    stepped(flock, 2).spawn([5, 5], 1, 1)
    assert flock.memory["born"].tolist() == [0, 3, 5]


PHOTO_RULE = """
    uniform sampler2D photo;
    struct Cell { vec4 seen; };
    struct Memory { vec4 seen; };
    void respond(inout Boid self) {
        self.memory.seen = texture(photo, 1.5 * self.position / world.size - 0.25);
    }
    void start(inout Cell cell, vec2 position) { cell.seen = texture(photo, position / world.size); }
    vec4 color(Cell cell) { return cell.seen; }"""


def save_photo(name, seed=0):
    photo = np.random.default_rng(seed).integers(0, 256, (4, 6, 4), dtype=np.uint8)
    Image.fromarray(photo).save(name)
    return photo / 255


def seen_in(numbers):
    return np.stack([numbers[f"seen.{part}"] for part in "xyzw"], axis=-1)


@on_each_backend
def test_a_picture_is_read_as_stored_filtered_and_clamped_and_travels_in_a_snapshot(backend, tmp_path):
    photo = save_photo("a.png")
    flock = flock_of(PHOTO_RULE, backend=backend, rule_photo="a.png")
    assert seen_in(flock.cells) == pytest.approx(photo, abs=1e-6)
    (tmp_path / "a.png").unlink()
    flock = pickle.loads(pickle.dumps(flock))
    for _ in range(2):
        places = 1.5 * flock.positions.astype(float) - [3, 2]
        expected = np.stack([Grid(photo[..., part], "bounce").smooth(places) for part in range(4)], axis=-1)
        assert seen_in(stepped(flock).memory) == pytest.approx(expected, abs=1e-5)
        photo = save_photo("b.png", 1)
        flock["rule.photo"] = "b.png"


def test_cells_are_exported_as_records_and_as_a_pixel_each():
    photo = save_photo("a.png")
    run = f"run {write('a.glsl', PHOTO_RULE)} --set world.size=[12,8] --set cells.size=2 --steps 4"
    murmur(run, "--set", "rule.photo=a.png", "--every", 2, "--cells", "cells.npy")
    assert seen_in(np.load("cells.npy")) == pytest.approx(np.stack([photo] * 3), abs=1e-6)
    murmur(run, "--set", "rule.photo=a.png", "--cells", "cells.png")
    assert np.array_equal(Image.open("cells.png"), Image.open("a.png"))
    assert "rule.photo names no picture" in noticed(run)[1]
    assert "missing.png" in failure(2, run, "--set", "rule.photo=missing.png")
    assert ".npy or .png" in failure(2, run, "--cells", "cells.csv")
    assert "no cells" in failure(2, "run classic --steps 1 --cells cells.npy")


HALVES = """
    struct Cell { float left; };
    void respond(inout Boid self) {}
    void start(inout Cell cell, vec position) { cell.left = float(position.x < world.center.x); }
    vec4 color(Cell cell) { return vec4(0.8, 0.4, 0.2, OPACITY * cell.left); }"""


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
def test_cells_are_drawn_in_their_colour_and_opacity(backend):
    rule = write("a.glsl", HALVES.replace("OPACITY", "0.5"))
    render = f"render {rule} --count 0 --steps 1 --size 320x180 --backend {backend} --out a.png"
    murmur(render, "--alpha")
    picture = np.asarray(Image.open("a.png")).astype(int)
    assert np.abs(picture[:, 4:156] - [204, 102, 51, 128]).max() <= 2 and not picture[:, 164:316, 3].any()
    murmur(render, "--set", "view.background=#000000", "--set", "view.cells=0")
    assert not pixels("a.png").any()


def test_a_haze_is_as_opaque_as_the_cells_along_the_ray():
    rule = write("a.glsl", HALVES.replace("OPACITY", "0.05"))
    keys = ["world.size=[20,20,20]", "cells.size=1", "view.yaw=0", "view.pitch=0", "view.terrain=hidden"]
    murmur(
        f"render {rule} --count 0 --steps 1 --size 200x200 --alpha --out a.png",
        *(f"--set={key}" for key in keys),
    )
    opacity = np.asarray(Image.open("a.png"))[100, [90, 110], 3] / 255
    assert sorted(opacity) == pytest.approx([0, 1 - 0.95**20], abs=0.02)


@on_each_backend
def test_a_live_edit_keeps_the_fields_that_stay_and_starts_the_others(backend):
    rule = (
        "struct Cell { %s }; void respond(inout Boid self) {} void start(inout Cell c, vec p) { c.%s = 7.0; }"
    )
    flock = flock_of(rule % ("float a; float b;", "a"), backend=backend)
    kept = np.arange(24.0).reshape(4, 6)
    flock.write(cells={"b": kept})
    stepped(flock)["rule.text"] = rule % ("float b; float c; float d;", "d")
    cells = stepped(flock).cells
    assert list(cells) == ["b", "c", "d"]
    assert np.array_equal(cells["b"], kept) and not cells["c"].any() and (cells["d"] == 7).all()
    flock["cells.size"] = 1
    assert np.array_equal(stepped(flock).cells["b"], kept.repeat(2, 0).repeat(2, 1))
    flock["rule.text"] = "void respond(inout Boid self) {}"
    assert stepped(flock).cells == {}


def test_every_cell_counts_in_the_hash_and_bad_cells_change_nothing():
    flock = flock_of("struct Cell { float a; }; void respond(inout Boid self) {}")
    hashes = set()
    for cell in np.eye(24):
        flock.write(cells={"a": cell.reshape(4, 6)})
        hashes.add(flock.hash)
    assert len(hashes) == 24
    before = flock.hash
    for cells, words in [
        ({"b": 1}, "they have a"),
        ({"a": np.ones((6, 4))}, "shape"),
        ({"a": np.nan}, "nan"),
    ]:
        with pytest.raises(Error, match=words):
            flock.write(flock.positions / 2, cells=cells)
    assert flock.hash == before


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
def test_a_grid_that_is_too_large_is_refused(backend):
    for size in (0.01, 1e-30):
        assert "cells.size" in failure(2, f"run slime --backend {backend} --set cells.size={size}")


def test_slime_turns_towards_the_strongest_scent_as_jones_says():
    flock = stepped(Flock("slime", count=4000, set={"world.size": [96, 96], "rule.stray": 0}), 60)
    places, scent = flock.positions.astype(float), flock.cells["scent"]
    headings = np.arctan2(*flock.velocities.T[::-1].astype(float))

    def smell(degrees):
        angles = headings + np.radians(degrees)
        x, y = np.floor(places.T + 7 * np.array([np.cos(angles), np.sin(angles)])).astype(int) % 96
        return scent[y, x]

    left, ahead, right = smell(-22.5), smell(0), smell(22.5)
    turns = np.degrees(np.arctan2(*stepped(flock).velocities.T[::-1]) - headings + np.pi) % 360 - 180
    is_lost = ahead < np.minimum(left, right)
    expected = np.where(ahead > np.maximum(left, right), 0, 45 * np.sign(right - left))
    assert turns[~is_lost] == pytest.approx(expected[~is_lost], abs=1e-3)
    assert np.abs(turns[is_lost]) == pytest.approx(45, abs=1e-3) and abs(turns[is_lost].mean()) < 12
    # Steering gathers the scent into veins.
    straight = Flock("slime", count=4000, set={"world.size": [96, 96], "rule.turn": 0})
    assert scent.std() > 5 * stepped(straight, 60).cells["scent"].std()


def test_a_rules_own_functions_and_structs_may_have_the_names_that_cells_use():
    rule = """
        struct NAME { float x; };
        void deposit(inout NAME a, float more) { a.x += more; }
        void update(inout NAME a, vec2 by) { a.x += by.y; }
        float take(float a) { return a / 2.0; }
        void die(inout Boid self) { self.velocity.y = 0.0; }
        void respond(inout Boid self) {
            NAME mine = NAME(1.0);
            deposit(mine, 2.0);
            update(mine, vec2(1));
            self.velocity.x = take(mine.x);
            die(self);
        }"""
    flocks = [stepped(Flock.from_rule(rule.replace("NAME", name)), 3) for name in ("Cell", "Box")]
    assert flocks[0].hash == flocks[1].hash and (flocks[0].velocities == [2, 0]).all()
