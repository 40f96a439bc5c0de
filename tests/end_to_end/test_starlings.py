"""The starling model: its formulas, the field's figures, its falcon, and how it is drawn."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

import oracle
from driver import BACKENDS, ROOT, failure, finish, murmur, noticed, pixels, start, write

ROOST = np.array([0, 110, 0])
LONE = "model = 'starling'\nworld = { size = [2000, 2000, 2000], edges = 'soft' }\n"
LONE += "flock.start_file = 'one.csv'\nstarling = { noise = 0, homing = 0 }\n"
WHITE = (
    "palette = 'tint', background = '#000000', horizon = '#000000', terrain = 'hidden', yaw = 0, pitch = 0"
)


def flown(command, *arguments, every=1):
    """Each of the export's columns by frame and bird, with `p`, `v` in m/s and `steering` as vectors."""
    count = murmur(f"run {command} --every {every} --out out.csv", *arguments)["count"]
    names = Path("out.csv").read_text()[:200].split()[0].split(",")
    table = np.loadtxt("out.csv", delimiter=",", skiprows=1).reshape(-1, count, len(names))
    columns = {name: table[..., index] for index, name in enumerate(names)}
    for name, stem, scale in [("p", "", 1), ("v", "v", 60), ("steering", "steering_", 1)]:
        columns[name] = scale * np.stack([columns[stem + axis] for axis in "xyz"], axis=-1)
    return columns


def lone_bird(velocity, more="", place=(1000, 1000, 1000)):
    write("one.csv", "x,y,z,vx,vy,vz\n" + ",".join(map(str, [*place, *velocity])))
    return write("lone.toml", LONE + more)


@pytest.mark.parametrize("backend", BACKENDS)
def test_starlings_follow_their_formulas_under_attack(backend):
    keys = "--set starling.noise=0 --set starling.stoop_interval=6 --set species.starling.count=300"
    murmur(f"run falcon {keys} --steps 200 --save later.flock")
    run = flown(f"later.flock --steps 200 --backend {backend}")
    p, v, steering = (run[name][:, :-1] for name in ["p", "v", "steering"])
    bank, alarm, news = (run[name][:, :-1, None] for name in ["bank", "alarm", "news"])
    escapes = relays = 0
    for step in range(200):
        left, fresh = alarm[step], news[step]
        if step % 4 == 0:
            wanted, clear = oracle.starling_steering(
                p[step], v[step], bank[step], ROOST, (200 + step) / 60, left > 0
            )
            escape = oracle.starling_escape(
                p[step], run["p"][step, -1], run["v"][step, -1], run["stoop"][step, -1]
            )
            assert clear.mean() > 0.95 and abs(steering[step + 1] - wanted - escape)[clear].max() < 0.02, step
            escapes += (oracle.length(escape) > 5).sum()

            # Each bird's own delay is from half the key to one and a half times it.
            _, d = oracle.offsets(p[step])
            rolling = np.isfinite(oracle.only_nearest(d, d < 30, 7)) & (left > 0)
            sure, possible = ((fresh * (rolling & (left < 0.51 - 0.085 * k))).max(1) for k in (1.5, 0.5))
            sees = oracle.length(escape) > 0.01  # Any less is within rounding of the edge of its fear.
            sure, possible = np.where(sees, 8, sure), np.where(oracle.length(escape) > 0, 8, possible)
            stale = np.where(fresh > 0, fresh + 2 * 0.51, 0) + np.where(left > 0, np.inf, 0)
            begins = alarm[step + 1] > left
            assert (
                begins[clear][(sure > stale + 1e-4)[clear]].all() and (possible > stale - 1e-4)[begins].all()
            )
            relays += (begins & ~sees).sum()
            left = np.where(begins, 0.51, left)
        else:
            assert (steering[step + 1] == steering[step]).all()
        velocity, rolled = oracle.flight(v[step], bank[step], steering[step + 1], 1 / 60)
        after = np.maximum(left - 1 / 60, 0)
        rolled = np.where(left > 0, (rolled - np.radians(70) * np.sin(np.pi * after / 0.51)) / 2, rolled)
        assert abs(v[step + 1] - velocity).max() < 1e-4 and abs(bank[step + 1] - rolled).max() < 1e-5, step
        assert (
            abs(alarm[step + 1] - after).max() < 1e-6
            and abs(p[step + 1] - p[step] - velocity / 60).max() < 1e-5
        )
    assert escapes > 100 and relays > 20


@pytest.mark.parametrize("rate", [30, 60, 240])
def test_a_lone_bird_cruises_level_at_any_rate(rate):
    run = flown(f"--steps {5 * rate} --set world.rate={rate}", lone_bird([10 / rate, 0, 0]), every=5 * rate)
    assert run["p"][1, 0] == pytest.approx([1050, 1000, 1000], abs=0.01)
    assert run["vx"][1, 0] == pytest.approx(10 / rate, rel=1e-4)


@pytest.mark.parametrize("velocity", [[0, 0.2, 0], [0, -0.2, 0], [0, 0, 0], [9, 0, 0]])
def test_a_bird_recovers_from_any_start(velocity):
    v = flown("--steps 1800", lone_bird(velocity), every=1800)["v"][1, 0]
    assert np.linalg.norm(v) == pytest.approx(10, abs=1) and abs(v[1]) < 2


@pytest.mark.parametrize("weight", [0.2, -0.2])
def test_a_bird_banks_into_its_turn_for_the_pointer(weight):
    """It flies along x, so +z is on its right."""
    pointer = f"pointer = {{ weight = {weight}, position = [1000, 1000, 1100], radius = 400 }}"
    run = flown("--steps 40", lone_bird([1 / 6, 0, 0], pointer), every=40)
    assert np.sign(weight) * run["bank"][1, 0] > 0.3 and np.sign(weight) * run["v"][1, 0, 2] > 3


def test_starlings_heed_the_wind_the_ground_and_obstacles():
    blown = flown("--steps 60", lone_bird([1 / 6, 0, 0], "wind.velocity = [0, 0, 0.05]"), every=60)
    assert blown["p"][1, 0] == pytest.approx([1010, 1000, 1003], abs=0.01)

    scene = finish(start("scenes starlings"))[0]
    write("a.toml", scene + "\n[[obstacle]]\nshape = 'box'\ncenter = [45, 110, 0]\nsize = [30, 200, 300]\n")
    free, barred = (
        flown(f"{name} --count 500 --steps 1800", every=10)["x"] for name in ["starlings", "a.toml"]
    )
    assert free.max() > 45 and barred.max() < 30

    Path("flat.pgm").write_bytes(b"P5 2 2 255 " + bytes([255] * 4))
    low = "--set terrain.image=flat.pgm --set terrain.height=100 --set food.position=[0,104,0]"
    heights = flown(f"starlings --count 500 --steps 1800 {low}", every=10)["y"]
    assert heights.min() >= 100 and (heights[20:] < 100.5).mean() < 0.01


@pytest.mark.parametrize("count", [1500, 6000])
def test_the_flock_measures_as_wild_ones_do(count):
    murmur(
        f"sweep starlings --count {count} --seeds 2 --steps 4800 --skip 1200 --every 60 --largest-group",
        "--out=a.csv",
    )
    for row in csv.DictReader(Path("a.csv").read_text().splitlines()):
        found = {name: float(value) for name, value in row.items() if name != "hash"}
        assert found["largest_group"] > 0.8 and 0.84 < found["polarization"] < 0.995
        assert 0.68 < found["nearest_distance"] < 1.51 and 3.5 < found["elongation"] < 8.4
        assert found["anisotropy"] > 0.55 and 0.24 < found["correlation_length"] / found["extent"] < 0.45


@pytest.mark.parametrize(("count", "steps"), [(500, 2400), (200_000, 120)])
def test_the_count_alone_gives_a_sound_flock_in_the_picture(count, steps):
    result, said = noticed(f"run starlings --count {count} --steps {steps} --structure --save a.flock")
    estimates = "murmur: extent and correlation_length are estimates from 2,000 of the animals\n"
    assert said == (estimates if count > 2000 else "")
    assert result["largest_group"] > 0.9 and 0.68 < result["nearest_distance"] < 1.51
    murmur("render a.flock --steps 0 --size 320x180 --out a.png")
    murmur("render a.flock --steps 0 --size 320x180 --out sky.png --set view.shape=none")
    columns = np.flatnonzero((pixels("sky.png") - pixels("a.png") > 10).any((0, 2)))
    assert columns[0] > 10 and columns[-1] < 310 and len(columns) > 40


def test_the_falcon_climbs_and_stoops_in_each_round_and_birds_scatter():
    run = flown("falcon --count 1001 --steps 2160", every=12)
    p, speeds = run["p"], oracle.length(run["v"][:, -1])[:, 0]
    gaps = oracle.length(p[:, :-1] - p[:, -1:])[..., 0].min(1)
    above = p[:, -1, 1] - p[:, :-1, 1].mean(1)
    for first in (0, 60, 120):
        waiting, attack = slice(first + 25, first + 33), slice(first + 33, first + 60)
        assert above[waiting].max() > 30 and not run["stoop"][first + 1 : first + 33, -1].any()
        assert speeds[attack].max() > 33 and gaps[attack].min() < 4 and above[attack].min() < 5
    calm = flown("falcon --count 1001 --steps 2160 --set starling.flee=0", every=12)
    spread = [oracle.length(each["v"][:, :-1].std(1)).max() for each in (run, calm)]
    assert spread[0] > 1.2 * spread[1]


def test_the_pointer_calls_the_falcon_and_not_the_flock():
    keys = "falcon --count 301 --steps 600 --set pointer.position=[150,70,60] --set pointer.radius=400"
    called, plain = (flown(f"{keys} --set pointer.weight={weight}", every=4) for weight in (0.3, 0))
    assert oracle.length(called["p"][:, -1] - [150, 70, 60]).min() < 3
    assert (called["p"][:60, :-1] == plain["p"][:60, :-1]).all()


def test_alarm_crosses_the_flock_at_a_wild_speed_and_the_nearest_hold_it_together(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tests/benchmarks")
    import field

    speed, reached = field.alarm_speed(1500, seed=1)
    assert 9 < speed < 25 and reached > 0.99
    nearest, radius = (field.cohesion(radius, falcons=1, seed=1) for radius in (None, 1.7))
    assert 2 * nearest[0] < radius[0]


def test_an_alarm_dies_away():
    murmur("run falcon --count 2001 --steps 540 --save a.flock")
    alarmed = (flown("a.flock --steps 600 --set species.falcon.count=0", every=30)["alarm"] > 0).mean(1)
    assert alarmed[0] > 0.05 and alarmed[-1] == 0


def test_the_seven_nearest_are_the_default_and_zero_is_kept():
    cube = "world.size = [20, 20, 20]\n"
    scene = cube + "model = 'starling'\n"
    for toml, flags, heeded in [
        (scene, "", 7),
        (cube, "--set model=starling", 7),
        (scene + "flock.nearest = 0", "", 99),
        (
            cube + "event = [{ step = 0, set = { 'flock.nearest' = 0, model = 'starling' } }]",
            "",
            99,
        ),
        (scene, "--set model=steer", 99),
    ]:
        assert murmur(f"run --steps 3 {flags}", write("a.toml", toml))["mean_neighbors"] == heeded, toml
    assert "3D" in failure(2, "run classic --steps 1 --set model=starling")


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
def test_a_snapshot_between_looks_goes_on_alike(backend):
    murmur("run falcon --count 400 --steps 522 --save a.flock")
    later = murmur(f"run a.flock --steps 61 --backend {backend}")
    whole = murmur("run falcon --count 400 --steps 583")
    assert [later[name] for name in ["hash", "mean_neighbors"]] == [whole["hash"], whole["mean_neighbors"]]


def picture_of(source, *arguments, size=400):
    murmur(f"render --steps 0 --size {size}x{size} --out a.png", source, *arguments)
    return pixels("a.png").max(2)


@pytest.mark.parametrize("weight", [0.2, -0.2])
def test_a_bird_is_drawn_with_its_true_bank(weight):
    """It is a plank that has turned to fly away from the eye, so its right wing is on the right."""
    write("plank.obj", "v -2 -.02 0\nv 2 -.02 0\nv 2 .02 0\nv -2 .02 0\nv 0 0 .1\nf 1 2 3 4\nf 1 2 5\n")
    more = f"pointer = {{ weight = {weight}, position = [1100, 1000, 1000], radius = 400 }}\n"
    scene = lone_bird(
        [0, 0, -1 / 6], more + f"view = {{ mesh = 'plank.obj', follow = 0, zoom = 100, {WHITE} }}"
    )
    run = flown("--steps 30 --save a.flock", scene, every=30)
    yaw = np.degrees(np.arctan2(-run["vx"][1, 0], -run["vz"][1, 0]))
    rows, columns = np.nonzero(picture_of("a.flock", "--set", f"view.yaw={yaw}") > 30)
    assert np.arctan(np.polyfit(columns, rows, 1)[0]) == pytest.approx(run["bank"][1, 0], abs=0.03)


@pytest.mark.parametrize("shape", ["starling", "falcon"])
def test_far_birds_cover_the_sky_by_the_wing_that_they_show(shape):
    places = np.random.default_rng(1).uniform(600, 1400, (600, 3))
    np.savetxt(
        "one.csv", np.c_[places, [[1 / 6, 0, 0]] * 600], delimiter=",", header="x,y,z,vx,vy,vz", comments=""
    )
    sky = "tint = '#000000', " + WHITE.replace("#000000", "#808080")
    write("a.toml", LONE + f"view = {{ shape = '{shape}', {sky} }}")

    def cover(size, pitch):
        """For each squared unit of length."""
        keys = ["--set", f"view.pitch={pitch}", "--set", f"view.size={size}"]
        empty = picture_of("a.toml", *keys, "--set", "view.shape=none", size=1400)
        return (1 - picture_of("a.toml", *keys, size=1400) / empty).sum() / size**2

    # From meshes of 10 pixels to sprites of less than one.
    below = [cover(size, -80) for size in (25, 10, 2)]
    assert below[1:] == pytest.approx([below[0]] * 2, rel=0.2)
    assert below[2] > 2 * cover(2, 0)


def test_each_species_has_its_own_mesh_or_outline():
    write("tall.obj", "v -.1 -1 0\nv .1 -1 0\nv .1 1 0\nv -.1 1 0\nv 0 0 .1\nf 1 2 3 4\nf 1 2 5\n")
    write("wide.obj", "v -1 -.1 0\nv 1 -.1 0\nv 1 .1 0\nv -1 .1 0\nv 0 0 .1\nf 1 2 3 4\nf 1 2 5\n")
    write("two.csv", "x,y,z,vx,vy,vz,species\n10,50,50,0,0,1,0\n90,50,50,0,0,1,1\n")
    scene = f"world.size = [100, 100, 100]\nflock.start_file = 'two.csv'\nview = {{ size = 30, {WHITE} }}\n"
    write("a.toml", scene + "species = [{ mesh = 'tall.obj' }, { name = 'b' }]")
    murmur("run a.toml --steps 0 --set species.b.mesh=wide.obj --save a.flock")
    assert "species.0.mesh has no effect" in noticed("run a.toml --steps 0 --set species.0.shape=disc")[1]
    Path("tall.obj").unlink()
    assert "tall.obj" in failure(2, "run a.toml --steps 0")

    def sides(*arguments):
        halves = np.split(picture_of("a.flock", *arguments) > 30, 2, axis=1)
        return [(half.any(0).sum(), half.any(1).sum()) for half in halves]

    (left_width, left_height), (right_width, right_height) = sides()
    assert left_height > 5 * left_width and right_width > 5 * right_height
    shapes = {
        "species.0.mesh": "",
        "species.b.mesh": "",
        "view.shape": "starling",
        "species.b.shape": "falcon",
    }
    outlines = sides(
        "--set=view.pitch=85", *(f"--set={key}={json.dumps(value)}" for key, value in shapes.items())
    )
    assert outlines[1][0] > outlines[0][0] > 1.3 * outlines[0][1]
