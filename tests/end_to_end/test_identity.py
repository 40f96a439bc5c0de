"""A boid keeps its id for life, and all that belongs to it follows that id."""

import pickle
import re
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import meshio
import numpy as np
import pytest
from murmur import Error, Flock

from driver import BACKENDS, failure, murmur, pixels, write

pytestmark = pytest.mark.filterwarnings("error", "ignore:.*were sampled")
every_backend = pytest.mark.parametrize("backend", BACKENDS)

TWO_SPECIES = """world = { size = [1280, 720], edges = 'bounce' }
species = [{ name = 'a', count = 20 }, { name = 'b', count = 20 }]
"""
ONE_LEAVES = TWO_SPECIES + "event = [{ step = 10, set = { 'species.a.count' = 19 } }]"
ONE_LEAVES_AND_ONE_COMES = ONE_LEAVES.removesuffix("]") + ", { step = 15, set = { 'species.a.count' = 20 } }]"
REMEMBERING = """struct Memory { float energy; int born; bool marked; };
void start(inout Boid self) { self.memory.energy = 1.0 + random(0); self.memory.born = world.step; }
void respond(inout Boid self) {
    self.memory.energy += random(0);
    if (self.memory.marked) self.velocity *= 0.9;
}
"""
COLORING = "vec3 color(Boid self) { return vec3(0.08 * float(self.id), 1, 0); }"
NAMING = """struct Memory { vec2 ids; };
struct Sums { float others; };
float reach() { return 40.0; }
void gather(inout Sums sums, Boid self, Neighbor other) { sums.others += float(other.id); }
void respond(inout Boid self, Sums sums) { self.memory.ids = vec2(float(self.id), sums.others); }
"""


def stepped(flock, steps):
    flock.step(steps)
    return flock


def by_id(flock, array):
    return dict(zip(flock.ids.tolist(), np.asarray(array).tolist(), strict=True))


def test_ids_and_hashes_follow_a_list_through_random_edits():
    dice = np.random.default_rng(1)
    flock = Flock.from_text(TWO_SPECIES)
    expected, unused = list(range(40)), 40
    for _ in range(300):
        action = dice.integers(5)
        added = dice.integers(3) if action in (0, 1) else 0
        if action == 0:
            flock.spawn([600, 300], 50, added, dice.integers(2))
        elif action == 1:
            indices = flock.add(dice.uniform(0, 700, (added, 2)), species=dice.integers(2, size=added))
            assert indices.tolist() == list(range(len(expected), len(expected) + added))
        elif action == 2:
            leaving = dice.choice(len(expected), min(dice.integers(4), len(expected)), replace=False)
            flock.remove(leaving)
            for index in sorted(leaving, reverse=True):
                expected[index] = expected[-1]
                expected.pop()
        elif action == 3:
            flock.step()
        else:
            flock = pickle.loads(pickle.dumps(flock))
        expected += range(unused, unused + added)
        unused += added
        assert flock.ids.tolist() == expected
        assert [flock["species.a.count"], flock["species.b.count"]] == np.bincount(
            flock.species, None, 2
        ).tolist()
        # Edits update the hash, while a flock that has just been opened works it out afresh.
        assert flock.hash == Flock.from_bytes(bytes(flock.snapshot())).hash


@every_backend
@pytest.mark.parametrize(
    "scene",
    [
        "model = 'vicsek'\nvicsek = { noise = 2, variation = 0.5, radius = 0 }",
        "steer = { sight = 0, separation_radius = 0 }\nshape.text = 'id'",
        f"model = 'rule'\nrule.text = '''{REMEMBERING}'''",
    ],
    ids=["draws and variation", "homes", "rule"],
)
def test_boids_that_do_not_meet_fly_on_as_if_no_other_had_gone(backend, scene):
    whole, thinned = (stepped(Flock.from_text(scene, backend=backend), 2) for _ in range(2))
    thinned.remove([0, 7, 50])
    assert thinned.ids[0] == 97
    for flock in (whole, thinned):
        flock.step(20)
    for name in ["positions", "velocities", "colors"]:
        assert np.array_equal(getattr(thinned, name), getattr(whole, name)[thinned.ids]), name
    for name, numbers in thinned.memory.items():
        assert np.array_equal(numbers, whole.memory[name][thinned.ids]), name


@pytest.mark.parametrize(
    "scene", ["classic --set flock.crowd_limit=8", "hunt", "falcon", "roost", "reynolds"]
)
def test_backends_agree_after_removals(scene):
    name, *setting = scene.split(" --set ")
    flock = Flock(name, count=400, set=dict(text.split("=") for text in setting))
    flock.step(3)
    flock.remove(np.arange(0, 390, 3))
    flock.add(flock.positions[:30], flock.velocities[:30])
    flock.save("a.flock")
    flock.step(30)
    assert [murmur(f"run a.flock --steps 30 --backend {each}")["hash"] for each in BACKENDS] == [
        flock.hash
    ] * 3


@every_backend
def test_a_rule_reads_its_own_id_and_its_neighbours(backend):
    flock = Flock.from_rule(NAMING, count=5, backend=backend)
    flock.remove([0, 1, 2])
    flock.write(positions=[[100, 100], [110, 100]])
    flock.add([[500, 500]])
    flock.step()
    assert by_id(flock, flock.memory["ids.x"]) == {3: 3, 4: 4, 5: 5}
    assert by_id(flock, flock.memory["ids.y"]) == {3: 4, 4: 3, 5: 0}


def test_ids_are_hashed_only_where_they_differ_from_indices():
    boids = np.random.default_rng(2).uniform(0, 300, (4, 2))
    plain, shortened, shifted = (Flock("classic", count=count) for count in [3, 4, 4])
    shortened.remove([3])
    shifted.remove([0])
    for flock in (plain, shortened, shifted):
        flock.write(boids[:3], boids[:3] / 500)
    assert plain.hash == shortened.hash != shifted.hash
    assert Flock.from_bytes(bytes(shortened.snapshot())).spawn([9, 9]).tolist() == [3]
    shortened.spawn([9, 9])
    assert shortened.ids.tolist() == [0, 1, 2, 4]


def test_a_spawned_boid_is_a_new_one_and_knows_the_step():
    flock = stepped(Flock.from_rule(REMEMBERING, count=3), 10)
    flock.remove(flock.spawn([99, 99], 50))
    first = Flock.from_bytes(bytes(flock.snapshot()))
    first.spawn([99, 99], 50)
    flock.remove(flock.spawn([99, 99], 50))
    flock.spawn([99, 99], 50)
    assert (first.ids[-1], flock.ids[-1]) == (4, 5)
    assert (first.positions[-1] != flock.positions[-1]).all()
    assert flock.memory["born"].tolist() == [0, 0, 0, 10]


def test_memory_keeps_its_types_and_is_written_and_added():
    flock = stepped(Flock.from_rule(REMEMBERING, count=3), 2)
    kinds = {name: numbers.dtype.kind for name, numbers in flock.memory.items()}
    assert kinds == dict(zip(kinds, "fib", strict=True))
    before = flock.hash
    flock.write(memory=flock.memory, species=flock.species)
    assert flock.hash == before
    flock.write(memory={"marked": [True, False, True], "born": -7})
    assert flock.add(
        [[5, 6], [7, 8]],
        [0.5, 0],
        memory={
            "marked": True,
        },
    ).tolist() == [3, 4]
    memory = flock.memory
    assert memory["marked"].tolist() == [True, False, True, True, True]
    assert memory["born"].tolist() == [-7, -7, -7, 2, 2]
    assert (memory["energy"][3:] >= 1).all()
    assert flock.positions[3:] == pytest.approx(np.array([[5, 6], [7, 8]]), abs=1e-5)
    assert flock.velocities[3:].tolist() == [[0.5, 0], [0.5, 0]]

    flock = Flock.from_rule(NAMING, count=2)
    flock.write(memory={"ids": [[1, 2], [3, 4]]})
    flock.add([9, 9], memory={"ids": [5, 6]})
    assert flock.memory["ids.y"].tolist() == [2, 4, 6]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"memory": {"born": 1.5}}, "'born' takes whole numbers"),
        ({"memory": {"born": 2**31}}, "'born' takes whole numbers"),
        ({"memory": {"marked": 2}}, "'marked' takes 0 or 1"),
        ({"memory": {"energy": [1, np.nan, 3]}}, "boid 1: the memory 'energy'"),
        ({"memory": {"energy": 1e39}}, "'energy' takes numbers up to"),
        ({"memory": {"energy": [1, 2]}}, "must have the shape (3,)"),
        ({"memory": {"enrgy": 1}}, "no memory 'enrgy'; they have energy, born"),
        ({"memory": [1]}, "memory must map names"),
        ({"species": 1}, "has the species 1, but the scene has 1"),
        ({"species": -1}, "species must be a whole number"),
        ({"species": "wolf"}, "no species 'wolf'"),
        ({"velocities": np.full((3, 2), np.inf)}, "must be a number"),
    ],
)
@pytest.mark.parametrize("call", [Flock.write, Flock.add])
def test_a_refused_edit_names_its_cause_and_changes_nothing(call, given, message):
    flock = Flock.from_rule(REMEMBERING, count=3)
    before = bytes(flock.snapshot())
    with pytest.raises(Error, match=re.escape(message)):
        call(flock, positions=np.ones((3, 2)), **given)
    assert bytes(flock.snapshot()) == before


def test_written_species_change_the_counts_and_the_flight():
    flock = Flock("hunt", count=300)
    flock.write(species=np.where(np.arange(300) % 2, flock["species.2.name"], flock["species.0.name"]))
    assert [flock[f"species.{index}.count"] for index in range(3)] == [150, 0, 150]
    flock.save("a.flock")
    assert murmur("run a.flock --steps 9 --backend gpu")["hash"] == stepped(flock, 9).hash


@pytest.mark.parametrize("value", [-1e6, 1e6, 1e-30])
def test_starlings_stay_finite_and_exact_with_any_memory_that_is_accepted(value):
    flock = Flock("falcon", count=200)
    flock.write(memory=dict.fromkeys(flock.memory, value))
    flock.save("a.flock")
    assert murmur("run a.flock --steps 20 --backend gpu")["hash"] == stepped(flock, 20).hash
    assert Flock.from_bytes(bytes(flock.snapshot())).hash == flock.hash


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
@pytest.mark.parametrize(
    "extra",
    [
        "",
        "view.color = 'heading'",
        "view.color = 'speed'",
        "view.color = 'crowding'\nsteer.sight = 150",
        "species = [{ count = 12, color = '#4080ff' }]",
        f"model = 'rule'\nrule.text = '''{REMEMBERING}{COLORING}'''",
    ],
    ids=["id", "heading", "speed", "crowding", "species", "rule"],
)
def test_colors_are_those_in_the_picture(backend, extra):
    scene = "world = { size = [400, 300], edges = 'bounce' }\nview.shape = 'disc'\nview.size = 24\n"
    flock = Flock.from_text(scene + extra, count=12, backend=backend)
    flock.write(positions=[[x, y] for x in (50, 150, 250, 350) for y in (50, 150, 250)])
    flock.remove([0, 4])
    flock.step()
    x, y = flock.positions.astype(int).T
    assert abs(flock.picture(400, 300)[y, x] - 255 * flock.colors[:, :3]).max() < 2
    assert (flock.colors[:, 3] == 1).all()
    assert len(np.unique(flock.colors, axis=0)) > 2


def test_the_camera_follows_an_id():
    flock = Flock("classic", count=3, set={"view.shape": "disc", "view.size": 30})
    flock.write(positions=[[100, 100], [600, 200], [500, 300]])
    flock.remove([0])
    flock["view.follow"] = 2
    assert abs(flock.picture(320, 180)[90, 160] - 255 * flock.colors[0, :3]).max() < 2
    flock.save("a.flock")
    murmur("render a.flock --steps 0 --size 320x180 --out a.png --backend gpu")
    assert np.array_equal(pixels("a.png"), flock.picture(320, 180))
    with pytest.warns(match="it needs a boid with that id"):
        flock["view.follow"] = 0


def test_every_export_follows_ids():
    write("a.toml", ONE_LEAVES_AND_ONE_COMES)
    for name in ["a.csv", "a.npy", "a%d.ply", "a.svg"]:
        murmur(f"run a.toml --steps 20 --every 1 --out {name}")
    table = np.genfromtxt("a.csv", delimiter=",", names=True)
    frames = np.load("a.npy")
    assert frames.shape == (21, 41, 4)
    there = ~np.isnan(frames[..., 0])
    assert np.flatnonzero(there[:, 19]).tolist() == list(range(11))
    assert np.flatnonzero(there[:, 40]).tolist() == list(range(16, 21)) and there.sum() == len(table)
    assert np.nanmax(np.linalg.norm(np.diff(frames[..., :2], axis=0), axis=2)) < 3.01
    assert frames[table["step"].astype(int), table["id"].astype(int), 0] == pytest.approx(
        table["x"], abs=1e-3
    )
    assert np.array_equal(Flock("a.toml").trajectory(20).astype(np.float32), frames, equal_nan=True)

    first, last = (meshio.read(f"a{frame}.ply").point_data for frame in (0, 20))
    assert last["id"].tolist() == [*range(19), *range(20, 41)]
    assert np.array_equal(last["red"][:-1], first["red"][last["id"][:-1]])
    lines = ElementTree.parse("a.svg").findall(".//{*}polyline")
    assert sorted(len(line.get("points").split()) for line in lines) == [5, 11] + [21] * 39


def test_an_array_starts_in_the_order_of_the_indices_whatever_the_ids():
    flock = Flock.from_text(ONE_LEAVES)
    flock.remove([0, 30])
    flock["species.b.count"] += 1
    flock.save("a.flock")
    murmur("run a.flock --steps 5 --every 1 --out a.npy")
    start = flock.positions
    frames = flock.trajectory(5)
    assert np.array_equal(frames[0, :, :2], start) and np.array_equal(frames[-1, :, :2], flock.positions)
    assert np.array_equal(frames.astype(np.float32), np.load("a.npy"))


@pytest.mark.parametrize("removed", [[], [0], [3, 17]])
def test_an_export_as_a_start_file_goes_on_with_its_ids_and_memory(removed):
    write("rule.glsl", REMEMBERING)
    flock = stepped(Flock("rule.glsl", count=30), 4)
    flock.write(memory={"marked": np.arange(30) % 2})
    flock.remove(removed)
    flock.save("a.flock")
    murmur("run a.flock --steps 0 --out a.csv")
    write(
        "a.toml", "model = 'rule'\nrule.file = 'rule.glsl'\nflock = { start_file = 'a.csv', start_step = 4 }"
    )
    again = Flock.from_bytes(bytes(Flock("a.toml").snapshot()))
    assert again.ids.tolist() == flock.ids.tolist()
    assert murmur("run a.toml --steps 9")["hash"] == stepped(again, 9).hash == stepped(flock, 9).hash


def test_a_start_file_gives_any_of_the_memory_and_carries_no_other_column():
    write("a.csv", "x,y,Energy,marked,born,salary\n1,2,7,TRUE,,123456.5\n3,4,,false,5,123456.5\n")
    with pytest.warns(match="a.csv: read"):
        flock = Flock("classic", set={"flock.start_file": "a.csv"})
    with pytest.warns(match="rule.text has no effect"):
        flock["rule.text"] = REMEMBERING
    with pytest.warns(match="a.csv: read"):
        flock["model"] = "rule"
    memory = flock.memory
    assert memory["energy"][0] == 7 and 1 <= memory["energy"][1] < 2
    assert (memory["marked"].tolist(), memory["born"].tolist()) == ([True, False], [0, 5])
    saved = bytes(flock.snapshot())
    Path("a.csv").write_text(Path("a.csv").read_text().replace("123456.5", "9"))
    with pytest.warns(match="a.csv: read"):
        flock["flock.start_file"] = "./a.csv"
    assert bytes(flock.snapshot()) == saved

    write("rule.glsl", REMEMBERING)
    write("b.csv", "x,y,born\n1,2,3\n3,4,0.5\n")
    assert "b.csv:3: the memory 'born' takes whole" in failure(
        2, "run rule.glsl --steps 1 --set flock.start_file=b.csv"
    )


def test_rows_that_are_merely_numbered_get_the_ids_that_they_always_did():
    rows = ["5,5,1,0", "9,5,0,1", "7,7,1,1"]
    hashes = set()
    for ids in [(0, 1, 2), (1, 2, 3), (2, 0, 1)]:
        write(
            "a.csv",
            "step,id,x,y,vx,vy\n" + "".join(f"0,{id},{row}\n" for id, row in zip(ids, rows, strict=True)),
        )
        hashes.add(murmur("run vicsek --steps 3 --set flock.start_file=a.csv")["hash"])
    assert len(hashes) == 1


def test_a_falcon_has_a_quarry_in_every_round_after_the_species_are_mixed():
    flock = Flock("falcon", count=3, set={"starling.stoop_interval": 6})
    falcon, bird = np.argsort(-flock.species)[:2]
    flock.write(species=np.where(np.arange(3) == bird, flock.species[falcon], 0))
    stooped = np.zeros(8, bool)
    for round_ in range(8):
        for _ in range(36):
            flock.step(10)
            stooped[round_] |= flock.memory["stoop"][bird] != 0
    assert stooped.all()
