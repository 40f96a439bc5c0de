"""A rule of one's own: what it computes, and that it gets all that a built-in model has."""

import os
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from driver import BACKENDS, ROOT, SCENES, failure, finish, murmur, noticed, pixels, start, trajectory, write
from random_rules import AtThreshold, RandomRule

SEEDS = range(int(os.environ.get("MURMUR_SEEDS", "4")))
RULED_SCENES = [
    name for name in SCENES if 'model = "rule"' in (ROOT / f"assets/scenes/{name}.toml").read_text()
]
COUNTER = (ROOT / "tests/fixtures/counter.glsl").read_text()


def table(name="a.csv"):
    return np.genfromtxt(name, delimiter=",", names=True)


def scene_with(rule, rest):
    write("a.glsl", rule)
    return write("a.toml", f"model = 'rule'\nrule.file = 'a.glsl'\n{rest}")


def distances(places, size):
    offsets = places[None] - places[:, None]
    offsets -= np.round(offsets / size) * size
    lengths = np.linalg.norm(offsets, axis=2)
    np.fill_diagonal(lengths, np.inf)
    return offsets, lengths


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wild_rule_gives_one_hash(seed):
    rule = RandomRule(seed, wild=True)
    size = [70, 50, 40][: rule.dimensions]
    edges = ["wrap", "bounce", "soft"][seed % 3]
    scene_with(
        rule.text,
        f"world = {{ size = {size}, edges = '{edges}' }}\nfood.path = 'loop'\n"
        f"flock = {{ crowd_limit = {[-1, 3][seed // 2 % 2]}, nearest = {5 * (seed % 5 == 3)} }}\n"
        "species = [{ count = 150 }, { count = 99, gain = -3e9, level = 0 }]\n"
        f"[[obstacle]]\nradius = 5\nmoving = {str(seed % 4 > 1).lower()}",
    )
    hashes = {
        murmur(f"run a.toml --steps 12 --backend {name} --save {name}.flock")["hash"] for name in BACKENDS
    }
    assert len(hashes) == 1, rule.text
    # A state with a NaN or an infinity would not open.
    assert murmur("run gpu.flock --steps 0")["hash"] in hashes


@pytest.mark.parametrize("seed", range(10 * len(SEEDS)))
def test_a_tame_rule_matches_double_precision(seed):
    rule = RandomRule(seed, wild=False)
    axes = "xyz"[: rule.dimensions]
    size = [80, 64] if rule.dimensions == 2 else [36, 36, 36]
    scene_with(rule.text, f"world.size = {size}\nspecies = [{{ count = 40 }}, {{ count = 24 }}]")
    murmur("run a.toml --steps 1 --every 1 --out a.csv --backend cpu")
    before, after = table().reshape(2, -1)
    places = np.column_stack([before[axis] for axis in axes])
    offsets, lengths = distances(places, size)
    gather, respond = rule.meaning(size, SimpleNamespace(a=before["a"].sum(), n=int(before["n"].sum())))

    def boid(row, **more):
        velocity = np.array([row[f"v{axis}"] for axis in axes])
        memory = SimpleNamespace(a=row["a"], n=int(row["n"]))
        return SimpleNamespace(
            velocity=velocity, id=int(row["id"]), species=int(row["species"]), memory=memory, **more
        )

    compared = 0
    for index, row in enumerate(before):
        me = boid(row, position=places[index])
        nobody = SimpleNamespace(found=False, id=0, offset=np.zeros(len(axes)))
        sums = SimpleNamespace(pull=np.zeros(len(axes)), total=0.0, count=0, best=nobody)
        try:
            for other in np.flatnonzero(lengths[index] < rule.REACH):
                gather(
                    sums,
                    me,
                    boid(before[other], offset=offsets[index, other], distance=lengths[index, other]),
                )
            respond(me, sums)
        except AtThreshold:
            continue
        capped = me.velocity / max(np.linalg.norm(me.velocity) / (min(size) / 4), 1)
        found = boid(after[index])
        expected = [*capped, me.memory.a, me.memory.n]
        assert [*found.velocity, found.memory.a, found.memory.n] == pytest.approx(
            expected, rel=1e-4, abs=1e-4
        ), rule.text
        compared += 1
    assert compared > 20


def test_reynolds_as_a_rule_is_steer():
    rule = finish(start("scenes reynolds.glsl"))[0]
    write("a.glsl", rule)
    common = "world.size = [500, 400]\nflock.count = 300\n"
    _, built_in = trajectory(common, 1)
    _, ruled = trajectory("model = 'rule'\nrule.file = 'a.glsl'\n" + common, 1)
    assert np.abs(ruled[1] - ruled[0]).mean() > 0.03 and np.abs(ruled - built_in).max() < 2e-3
    assert f"'''\n{rule}'''" in finish(start("scenes reynolds"))[0]


def test_gather_sees_those_in_reach_of_each_species_or_the_nearest():
    scene_with(COUNTER, "world.size = [300, 200]\nspecies = [{ count = 200, ignores = ['2'] }, "
               "{ count = 50, sight = 70, rule.kind = 0 }, { count = 50 }]")  # fmt: skip
    murmur("run a.toml --steps 1 --every 1 --out a.csv --backend gpu")
    before, after = table().reshape(2, -1)
    _, lengths = distances(np.column_stack([before["x"], before["y"]]), [300, 200])
    kinds = before["species"]
    near = [(lengths < 30) & (kinds != 2), (lengths < 70) & (kinds == 0), lengths < 30]
    assert after["total"].tolist() == [near[int(kind)][index].sum() for index, kind in enumerate(kinds)]
    assert after["age"].tolist() == list(range(101, 401))

    murmur("run a.toml --steps 1 --out b.csv --set flock.nearest=7")
    assert table("b.csv")["total"][kinds == 2].tolist() == np.minimum(after["total"][kinds == 2], 7).tolist()
    murmur("run a.toml --steps 1 --out b.csv --set flock.crowd_limit=8 --set rule.sight=90")
    assert table("b.csv")["total"][kinds == 2].mean() == pytest.approx(
        (lengths < 90)[kinds == 2].sum(1).mean(), rel=0.15
    )


def test_draws_are_uniform_normal_and_new_at_each_step():
    write("a.glsl", COUNTER)
    murmur("run a.glsl --count 20000 --set rule.sight=0 --steps 2 --every 1 --out a.csv")
    assert Path("a.csv").read_text().startswith("step,id,x,y,vx,vy,total,age,x_x,x_y\n")
    born, first, second = table().reshape(3, -1)
    uniform, normal = first["x_x"], first["x_y"]
    assert np.abs(np.sort(uniform) - np.linspace(0, 1, 20000)).max() < 0.012 and uniform.max() < 1
    assert [normal.mean(), normal.std(), (normal**4).mean() / 3] == pytest.approx([0, 1, 1], abs=0.05)
    assert (
        np.abs(np.corrcoef([uniform, normal, second["x_x"], second["x_y"], born["x_x"]]) - np.eye(5)).max()
        < 0.03
    )


def test_the_world_and_the_cap_on_speed():
    write("a.glsl", """
        struct Memory { vec3 seen; int step; };
        void respond(inout Boid self) {
            self.memory = Memory(self.position + world.size + 2.0 * world.center - world.food, world.step);
            self.velocity = vec3(3e38, 0, 0) * 9.0;
        }""")  # fmt: skip
    sets = "--set world.size=[80,40,60] --set world.origin=[-9,5,0] --set food.position=[1,2,3]"
    result, said = noticed(f"run a.glsl --steps 3 --every 1 --out a.csv {sets}")
    assert said == "" and result["mean_speed"] == pytest.approx(10, rel=1e-6)
    *_, before, after = table().reshape(4, -1)
    assert after["seen_x"] == pytest.approx(before["x"] + 141) and after["seen_y"] == pytest.approx(
        before["y"] + 88
    )
    assert set(after["memory_step"]) == {2} and after["vx"] == pytest.approx(10)
    assert "written for 3D" in failure(2, "run a.glsl --steps 1 --set world.size=[9,9]")


def test_slope_is_the_one_that_built_in_models_follow():
    write("a.glsl", "void respond(inout Boid self) { self.velocity = normalize(slope(self.position)); }")
    boids = np.random.default_rng(1).uniform(0, [1280, 720, 1, 1], (100, 4))
    _, ruled = trajectory("model = 'rule'\nrule.file = 'a.glsl'", 1, boids, backend="gpu")
    _, built_in = trajectory(
        "model = 'forage'\nterrain.weight = 1\nforage = { turn = 1, speed = 1 }", 1, boids
    )
    assert np.abs(ruled[1] - built_in[1]).max() < 1e-3 and np.abs(ruled[1]).mean() > 0.5


def test_a_uniform_is_a_key_like_any_other():
    scene_with(COUNTER, "[[event]]\nstep = 2\nset = { 'rule.amount' = 3 }")
    murmur("run a.toml --steps 3 --every 1 --out a.csv --set rule.sight=9999")
    assert table().reshape(4, -1)["total"][:, 0].tolist() == [0, 99, 99, 297]
    murmur("sweep a.toml --steps 2 --vary rule.sight=0,9999 --vary rule.kind=0:1:1 --out s.csv")
    assert table("s.csv")["mean_neighbors"].tolist() == [0, 0, 99, 99]
    for setting, words in [
        ("rule.sihgt=1", "did you mean 'rule.sight'"),
        ("sight=1", "did you mean 'rule.sight'"),
        ("rule.kind=0.5", "rule.kind must be a whole number"),
        ("rule.sight=true", "rule.sight must be a number"),
        ("rule.sight=far", "rule.sight must be a number"),
        ("rule.file=", "needs a rule"),
    ]:
        assert words in failure(2, f"run a.toml --steps 1 --set {setting}")
    assert "b.toml:4" in failure(
        2, "run --steps 1", write("b.toml", Path("a.toml").read_text().replace("[[", "\nrule.no = 1\n[["))
    )
    assert 'needs model = "rule"' in noticed("run classic --steps 1 --set rule.sight=3")[1]
    assert "no effect" in noticed("run a.glsl --steps 1 --set food.weight=3")[1]


def test_a_rule_that_uses_everything_travels_in_snapshots_recordings_and_to_guests():
    scene_with(
        (ROOT / "assets/trial_rule.glsl").read_text(),
        "world.size = [300, 200]\n"
        "species = [{ count = 99 }, { count = 0, shifts = [0, 1, 0, 9] }, { count = 9 }]\n"
        "[[obstacle]]\nradius = 30\n[[event]]\nstep = 25\nset = { 'rule.weights' = [4, 3, 2, 1] }",
    )
    straight = murmur("run a.toml --steps 50 --backend reference")
    murmur("run a.toml --steps 20 --backend gpu --save a.flock")
    Path("a.glsl").unlink()
    host = start(
        "host a.flock --headless --port 0 --steps 30 --set world.rate=15 --backend cpu --record b.flock"
    )
    guest = murmur("join --headless --backend reference", host.stderr.readline().split()[-1])
    finish(host)
    assert guest["resyncs"] == 0
    for result in (guest, murmur("run b.flock --backend gpu")):
        assert all(result[name] == straight[name] for name in ("hash", "total_phase", "total_laps"))


def test_a_rule_reads_alike_however_it_was_saved():
    text = "// Größe\n" + COUNTER
    plain = murmur("run --steps 5", write("a.glsl", text))["hash"]
    for content in [
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.replace("\n", "\r").encode(),
        text.encode("utf-16"),
        text.replace("    ", "\t").replace("float ", "float\u00a0").rstrip().encode(),
    ]:
        Path("B.GLSL").write_bytes(content)
        assert murmur("run B.GLSL --steps 5")["hash"] == plain
    write("a.glsl", text.replace("age++", "aeg++"))
    assert failure(2, "run a.glsl --steps 1").splitlines() == [
        "murmur: a.glsl:15:17: Memory has no field 'aeg'; it has total, age, x",
        "    self.memory.aeg++;",
        "                ^",
    ]


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
def test_color_is_drawn_and_exported(backend):
    write("a.glsl", COUNTER)
    murmur(f"render a.glsl --steps 3 --out a.png --set view.size=30 --backend {backend}")
    counts = [(pixels("a.png") == color).all(2).sum() for color in [(255, 0, 0), (0, 255, 0)]]
    assert min(counts) > 0.4 * sum(counts) > 2000
    murmur(f"run a.glsl --count 1 --steps 1 --out a.ply --backend {backend}")
    assert Path("a.ply").read_bytes().endswith(b"\xff\0\0")


def test_an_event_can_bring_in_a_rule_and_its_columns():
    write("a.glsl", COUNTER)
    write(
        "a.toml", "[[event]]\nstep = 1\nset = { model = 'rule', 'rule.file' = 'a.glsl', 'rule.sight' = 9999 }"
    )
    assert noticed("run a.toml --steps 3 --out a.csv")[1] == ""
    assert set(table()["total"]) == {99} and set(table()["age"]) == {2}
    assert "memory changed by step 2" in noticed("run a.toml --steps 3 --every 1 --out a.csv")[1]


def examples():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*rule*.md")]
    blocks = [
        block for page in pages for block in re.findall(r"```glsl\n(.*?)```", page.read_text(), re.DOTALL)
    ]
    printed = [finish(start(f"scenes {name}.glsl"))[0] for name in RULED_SCENES]
    return [
        *(block for block in blocks if "void respond(" in block),
        *printed,
        (ROOT / "assets/trial_rule.glsl").read_text(),
    ]


def test_every_example_is_plain_glsl_and_so_is_the_shader_that_it_becomes():
    prelude = (ROOT / "tests/rule/prelude.glsl").read_text()
    rules = examples()
    assert len(RULED_SCENES) >= 4 and len(rules) > len(RULED_SCENES) + 4
    for number, rule in enumerate(rules):
        result = murmur("rule", write("a.glsl", rule))
        write(f"{number}-compiled.comp", result["glsl"])
        top, rest = f"#version 430\n#define vec vec{result['dimensions']}\n", rule
        for name in ("Memory", "Totals", "Cell"):
            found = re.search(rf"struct {name} \{{.*?\}};", rule, re.DOTALL)
            struct = found[0] if found else f"struct {name} {{ float none; }};"
            top, rest = f"{top}{struct}\n", rest.replace(struct, "")
        write(f"{number}.comp", top + prelude + rest)
    subprocess.run(["glslangValidator", "--quiet", *Path().glob("*.comp")], check=True)


def test_the_tutorial_quotes_the_shader_that_its_rule_becomes():
    *_, rule, tally, quoted = re.findall(
        r"```glsl\n(.*?)```", (ROOT / "docs/first-rule.md").read_text(), re.DOTALL
    )
    assert quoted in finish(start("rule --short", write("a.glsl", rule)))[0]
    assert rule in (ROOT / "README.md").read_text()
    assert 0 < murmur("run --steps 5", write("a.glsl", rule + tally))["total_eastward"] < 100


def test_a_uniforms_name_never_changes_the_motion():
    def hash_with(name):
        rule = f"uniform float {name} = 0.01; "
        rule += f"void respond(inout Boid self) {{ self.velocity.x += {name}; }}"
        write("a.toml", f"model = 'rule'\nshape.text = 'Hi'\nrule.text = '{rule}'")
        return murmur("run a.toml --steps 60")["hash"]

    assert hash_with("wobble") == hash_with("speed_noise") == hash_with("speed") == hash_with("max_speed")
