"""The Python package, and through it what the library's calls do."""

import copy
import io
import multiprocessing
import os
import pickle
import signal
import threading
import time
import warnings
from pathlib import Path

import murmur
import numpy as np
import pytest
from murmur import Error, Flock, Notice
from PIL import Image

import driver
from driver import NO_EGL, PINNED, ROOT, failure, pixels, python, save_heights, write
from driver import murmur as command

pytestmark = pytest.mark.filterwarnings("error", "ignore:.*were sampled")
EVERY_COMMAND = ROOT / "tests/fixtures/v1/every-command.flock"


def stepped(flock, steps):
    flock.step(steps)
    return flock


@pytest.mark.parametrize(("scene", "steps", "pinned"), PINNED)
def test_each_scene_gives_its_pinned_hash(scene, steps, pinned):
    assert stepped(Flock(scene), int(steps)).hash == pinned


@pytest.mark.parametrize("backend", ["cpu", "gpu", "reference"])
def test_results_are_the_command_lines(backend):
    flock = Flock("couzin", set={"couzin.noise": np.float32(0.25)}, seed=5, count=90, backend=backend)
    frames = flock.trajectory(23, every=5)
    run = "run couzin --set couzin.noise=0.25 --seed 5 --count 90 --steps 23 --every 5 --out a.npy --backend"
    report = command(run, backend)
    for field in ["ms_per_step", "hashes_checked"]:
        del report[field]
    assert flock.statistics() == report
    assert frames.dtype == np.float64 and np.array_equal(frames.astype(np.float32), np.load("a.npy"))
    assert np.array_equal(flock.trajectory(0)[0], np.hstack([flock.positions, flock.velocities]))
    flock.save(Path("a.flock"))
    assert command("run a.flock --steps 7")["hash"] == stepped(flock, 7).hash
    assert murmur.__version__ in driver.finish(driver.start("--version"))[0]


def test_a_trajectory_has_nan_for_boids_that_a_frame_lacks():
    scene = """flock.count = 5
        event = [{ step = 1, set = { "flock.count" = 8 } }, { step = 2, set = { "flock.count" = 2 } }]"""
    frames = Flock.from_text(scene).trajectory(3)
    assert np.isfinite(frames).all(axis=2).sum(axis=1).tolist() == [5, 5, 8, 2]
    command("run --steps 3 --every 1 --out a.npy", write("a.toml", scene))
    assert np.array_equal(frames.astype(np.float32), np.load("a.npy"), equal_nan=True)


@pytest.mark.parametrize(
    ("key", "value", "text"),
    [
        ("seed", 7, "7"),
        ("flock.count", 321, "321"),
        ("world.size", (np.int16(900), np.longdouble(700.5)), "[900,700.5]"),
        ("flock.start", "center", "center"),
        ("species.shark.max_speed", 6.5, "6.5"),
        ("species.shark.chases", ["wrasse"], '["wrasse"]'),
        ("steer.damping", False, "false"),
        ("obstacle.2.radius", 400, "400"),
    ],
)
def test_a_key_acts_as_set_does_at_the_start_and_later(key, value, text):
    flock = Flock("hunt", count=300)
    flock[key] = value
    assert flock[key] == (list(value) if isinstance(value, tuple) else value)
    run = "run hunt --set flock.count=300 --steps 9"
    assert stepped(flock, 9).hash == command(f"{run} --set {key}={text}")["hash"]

    flock = stepped(Flock("hunt", count=300), 9)
    with warnings.catch_warnings(action="ignore"):
        flock[key] = value
    command(f"{run} --save a.flock")
    assert stepped(flock, 9).hash == command(f"run a.flock --steps 9 --set {key}={text}")["hash"]


def test_a_key_leaves_written_boids_where_they_are():
    flock = Flock("vicsek", count=10)
    flock.write(positions=np.full((10, 2), 1.25))
    flock["seed"] = 2
    with pytest.warns(Notice, match="only for new boids"):
        flock["flock.start"] = "center"
    assert (flock.positions == 1.25).all()


def test_a_file_travels_with_the_flock():
    save_heights("héights 1.png", np.linspace(0, 1, 64 * 64).reshape(64, 64))
    flock = Flock("valleys", count=200)
    flock["terrain.image"] = Path("héights 1.png")
    expected = command("run valleys --count 200 --steps 20 --set", "terrain.image=héights 1.png")["hash"]
    sent = pickle.dumps(flock)
    os.remove("héights 1.png")
    assert stepped(pickle.loads(sent), 20).hash == stepped(flock, 20).hash == expected


@pytest.mark.parametrize(
    ("source", "key", "value"),
    [
        ("vicsk", "seed", 1),
        ("absent.toml", "seed", 1),
        ("vicsek", "vicsek.nois", 1),
        ("vicsek", "vicsek.noise", -1),
        ("vicsek", "vicsek.noise", float("nan")),
        ("vicsek", "world.edges", "bonce"),
        ("hunt", "species.whale.count", 1),
        ("hunt", "wind.velocity", [1, 2, 3]),
    ],
)
def test_errors_are_the_command_lines(source, key, value):
    message = failure(2, f"run {source} --steps 0 --set", f"{key}={value}")
    with pytest.raises(Error) as raised:
        Flock(source, set={key: value})
    assert message == f"murmur: {raised.value}\n"
    with pytest.raises(Error) as raised:
        Flock(source)[key] = value
    assert message == f"murmur: {raised.value}\n"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda flock: flock.step(-1), "steps must be a whole number"),
        (lambda flock: flock.step(1.5), "steps must be a whole number"),
        (lambda flock: flock.step(10**400), "steps must be a whole number"),
        (lambda flock: flock.trajectory(5, every=0), "every must be"),
        (lambda flock: flock.trajectory(10**14), "do not fit in memory"),
        (lambda flock: flock.write(positions=np.zeros((2, 20))), r"shape \(20, 2\), not \(2, 20\)"),
        (lambda flock: flock.write(positions=np.zeros((20, 2), complex)), "real numbers"),
        (lambda flock: flock.write(np.ones((20, 2)), np.full((20, 2), np.inf)), "boid 0 has vx = inf"),
        (lambda flock: flock.write(positions=np.ma.masked_all((20, 2))), "masked"),
        (lambda flock: flock.write(positions=np.full((20, 2), -1)), "boids can be from 0 to 640"),
        (lambda flock: flock.spawn((700, 5)), "the center has x = 700"),
        (lambda flock: flock.spawn((5, 5), count=2**32 + 1), "count must be"),
        (lambda flock: flock.remove([-1]), "there is no boid -1"),
        (lambda flock: flock.remove([0.5]), "whole numbers"),
        (lambda flock: flock.remove([True]), "a mask of the 20"),
        (lambda flock: flock.neighbors((1, 2, 3), 1), r"shape \(2,\)"),
        (lambda flock: flock.neighbors((1, 2), "far"), "radius must be real"),
        (lambda flock: flock.picture(0, 10), "width must be"),
        (lambda flock: flock.restore(b"FLOCK"), "restore takes"),
        (lambda flock: flock.save("absent/a.flock"), "absent"),
        (lambda flock: flock.save("a\0.flock"), "null character"),
        (lambda flock: flock[3], "must be text"),
        (lambda flock: flock.__setitem__("seed", None), "seed must be"),
        (lambda flock: Flock(backend="cuda"), "one of auto, gpu, cpu, reference"),
        (lambda flock: Flock(threads=0), "threads must be"),
        (lambda flock: Flock(set=["seed=1"]), "must map keys"),
    ],
)
def test_bad_input_is_an_error_and_changes_nothing(call, words):
    flock = stepped(Flock("classic", count=20, set={"world.edges": "bounce"}), 3)
    before = bytes(flock.snapshot())
    with pytest.raises(Error, match=words):
        call(flock)
    assert bytes(flock.snapshot()) == before


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
def test_a_run_that_fails_part_way_is_undone(backend):
    scene = """flock = { count = 25000, crowd_limit = 0 }
        world.size = [9000, 9000]
        event = [{ step = 6, set = { "steer.sight" = 8000 } }]"""
    flock = stepped(Flock.from_text(scene, backend=backend), 1)
    before = bytes(flock.snapshot())
    for call in [flock.step, flock.step, flock.trajectory]:
        with pytest.raises(Error, match=r"flock\.crowd_limit"):
            call(9)
        assert bytes(flock.snapshot()) == before


def test_a_change_that_would_break_an_event_is_refused():
    flock = Flock.from_text('event = [{ step = 4, set = { "wind.velocity" = [1, 0] } }]')
    with pytest.raises(Error, match="an event still to come"):
        flock["world.size"] = [99, 99, 99]


def test_an_event_goes_with_its_obstacle():
    flock = Flock.from_text('obstacle = [{}, {}]\nevent = [{ step = 4, set = { "obstacle.0.radius" = 9 } }]')
    radius = flock["obstacle.1.radius"]
    flock.remove_obstacle(0)
    assert stepped(flock, 5)["obstacle.0.radius"] == radius


def test_surprises_are_warnings_at_the_callers_line():
    with pytest.warns(Notice, match="vicsek.noise has no effect") as caught:
        flock = Flock("classic", set={"vicsek.noise": 1})
    with pytest.warns(Notice, match="wrapped round") as later:
        flock.write(positions=np.full((100, 2), 650))
    assert np.allclose(flock.positions, [10, 290])
    assert {warning.filename for warning in [*caught, *later]} == {__file__}
    with pytest.warns(Notice, match="were sampled"):
        assert stepped(Flock("classic", count=1000, set={"flock.crowd_limit": 128}), 1).statistics()[
            "sampled"
        ]


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
def test_written_boids_follow_the_rules(backend):
    flock = stepped(
        Flock.from_text(
            "model = 'vicsek'\nvicsek = { noise = 0, speed = 2, radius = 5 }", count=3, backend=backend
        ),
        4,
    )
    flock.write(np.asfortranarray([[10, 10], [12, 10], [500, 500]]), [[2, 0], [0, 2], [-2, 0]])
    flock.step()
    assert flock.step_count == 5
    assert np.allclose(flock.velocities, [[2**0.5, 2**0.5], [2**0.5, 2**0.5], [-2, 0]], atol=1e-4)
    assert np.allclose(flock.positions[2], [498, 500], atol=1e-4)


@pytest.mark.parametrize("scene", ["hunt", "roost", "murmuration", "turtles"])
def test_writing_back_an_earlier_state_gives_its_bits(scene):
    flock = stepped(Flock(scene, count=500), 30)
    positions, velocities, expected = flock.positions, flock.velocities, flock.hash
    flock.write(positions=positions[::-1], velocities=-velocities)
    assert flock.hash != expected
    flock.write(positions=positions, velocities=velocities)
    assert flock.hash == expected


def test_perched_boids_have_rests():
    flock = Flock("roost", count=500)
    flock.write(positions=flock.positions - [0, 10, 0])
    flock.step(2)
    assert 0 < (flock.rests > 0).mean() == flock.statistics()["perched"]


@pytest.mark.parametrize("seed", range(6))
def test_neighbors_are_those_within_the_radius(seed):
    random = np.random.default_rng(seed)
    size = random.uniform(50, 300, 2 + seed % 2)
    edges = ["wrap", "bounce", "soft"][seed % 3]
    settings = {"world.size": size, "world.origin": -size / 3, "world.edges": edges}
    flock = stepped(Flock.from_text("", set=settings, count=400, seed=seed), 5)
    found = 0
    for _ in range(40):
        point, radius = random.uniform(-0.6, 1, len(size)) * size, random.uniform(0, 200)
        offsets = flock.positions - point
        if edges == "wrap":
            offsets -= size * np.round(offsets / size)
        expected = np.flatnonzero(np.linalg.norm(offsets, axis=1) <= radius)
        assert flock.neighbors(point, radius).tolist() == expected.tolist()
        found += 0 < len(expected) < 400
    assert found > 5
    assert 7 in flock.neighbors(flock.positions[7], 0)


def test_the_last_boids_take_removed_ids():
    flock = stepped(Flock("classic", count=8), 9)
    before = flock.positions
    assert flock.remove([1, 6, 3]).tolist() == [0, 5, 2, 7, 4]
    assert np.array_equal(flock.positions, before[[0, 5, 2, 7, 4]])
    assert flock.remove(np.ones(5, bool)).size == 0
    assert flock.trajectory(2).shape == (3, 0, 4)
    assert flock.spawn((9, 9), count=2).tolist() == [0, 1]


def test_boids_that_get_one_id_in_one_step_start_apart():
    flock = Flock("classic")
    places = set()
    for shot in range(5):
        flock.remove(shot)
        assert flock.spawn((300, 200), 50).tolist() == [99]
        places.add(tuple(flock.positions[99]))
    assert len(places) == 5 and all(np.hypot(x - 300, y - 200) <= 50 for x, y in places)


@pytest.mark.parametrize("seed", range(3))
def test_random_games_agree_on_both_backends_and_after_a_rollback(seed):
    def play(flock, random):
        for _ in range(25):
            place, action = random.uniform(0, 1800, 2), random.integers(5)
            positions, species = flock.positions, flock.species
            if action == 0:
                ids = flock.spawn(place, 0, count=int(random.integers(30)), species="shark")
                assert np.allclose(flock.positions[ids], place) and (flock.species[ids] == 2).all()
            elif action == 1:
                leaving = random.random(flock.count) < 0.1
                kept = flock.remove(leaving)
                assert sorted(kept) == np.flatnonzero(~leaving).tolist()
                assert np.array_equal(flock.positions, positions[kept])
                assert np.array_equal(flock.species, species[kept])
            elif action == 2:
                flock.write(velocities=random.normal(size=positions.shape))
            elif action == 3:
                flock.remove_obstacle(0)
                assert flock.add_obstacle(place, shape="box", size=(90, 40), moving=True) == 10
            else:
                flock.move_obstacle(10, place)
                assert flock["obstacle.10.center"] == place.tolist()
            flock.step(2)
            counts = [flock[f"species.{index}.count"] for index in range(3)]
            assert np.bincount(flock.species, minlength=3).tolist() == counts
        return flock.hash

    flock = stepped(Flock("hunt", count=400), 1)
    start = flock.snapshot()
    expected = play(flock, np.random.default_rng(seed))
    other = Flock("couzin", backend="gpu")
    for target in [flock, other]:
        target.restore(start)
        assert (target.step_count, target.count, target.dimensions) == (1, 400, 2)
        assert play(target, np.random.default_rng(seed)) == expected


def test_boids_keep_out_of_a_moving_obstacle():
    flock = Flock("classic", set={"flock.start": "uniform"}, count=600)
    index = flock.add_obstacle((100, 180), 60, moving=True)
    for x in range(100, 400, 2):
        flock.move_obstacle(index, (x, 180))
        flock.step()
    assert len(flock.neighbors((x, 180), 57)) == 0 < len(flock.neighbors((100, 180), 57))


def test_a_recording_plays_until_the_flock_is_changed():
    report = command("run", EVERY_COMMAND)
    ticks = 265
    flock = Flock(EVERY_COMMAND)
    start = flock.snapshot()
    flock["view.zoom"] = 2
    assert stepped(flock, ticks).hash == report["hash"]
    flock.restore(start)
    assert stepped(flock, ticks).hash == report["hash"]
    flock.restore(start)
    with pytest.warns(Notice, match="recording is not played"):
        flock.remove(0)
    assert stepped(flock, ticks).hash != report["hash"]


def test_saving_keeps_the_recording_that_the_flock_came_from():
    Path("a.flock").write_bytes(EVERY_COMMAND.read_bytes())
    with pytest.raises(Error, match=r"a\.flock"):
        Flock("a.flock").save("a.flock")
    assert Path("a.flock").read_bytes() == EVERY_COMMAND.read_bytes()


@pytest.mark.parametrize(("scene", "backend"), [("hunt", "gpu"), ("turtles", "cpu"), ("murmuration", "cpu")])
def test_the_picture_is_what_render_draws(scene, backend):
    flock = stepped(Flock(scene, count=800, backend=backend), 40)
    command(f"render {scene} --count 800 --steps 40 --size 640x360 --out a.png")
    picture = flock.picture(640, 360)
    assert picture.dtype == np.uint8 and picture.std() > 2
    assert np.array_equal(picture, pixels("a.png"))
    assert np.array_equal(Image.open(io.BytesIO(flock._repr_png_())), picture)


def test_without_a_driver_only_the_gpu_and_pictures_are_lacking():
    out, said = python(
        """import murmur
flock = murmur.Flock("classic", backend="auto")
flock.step(3)
print(flock, flock._repr_png_())
try:
    murmur.Flock(backend="gpu")
except murmur.Error as error:
    print(error)""",
        env=NO_EGL,
    )
    assert "<murmur.Flock of 100 steer boids in 2D, at step 3 on cpu> None\nno OpenGL driver" in out
    assert "so the CPU steps the flock" in said and "no picture: no OpenGL driver" in said


def test_a_program_may_unload_the_library_after_closing_its_flock():
    program = f"""import ctypes, _ctypes, time
library, flock = ctypes.CDLL("{Path(murmur.__file__).with_name("libmurmur.so")}"), ctypes.c_void_p()
print(library.murmur_open(b"hunt", None, ctypes.byref(flock)), library.murmur_step(flock, ctypes.c_uint64(5)))
library.murmur_close(flock)
_ctypes.dlclose(library._handle)
time.sleep(0.2)"""
    assert python(program)[0] == "0 0\n"


def test_the_cpu_loads_no_graphics_library():
    program = "import murmur; murmur.Flock().step(2); print(open('/proc/self/maps').read())"
    loaded = python(program)[0]
    assert "libmurmur" in loaded and not [
        name for name in ["libGL", "libEGL", "libX11", "glfw"] if name in loaded
    ]


class Labelled(Flock):
    label = ""


def test_copies_go_on_alone_with_the_same_bits():
    flock = stepped(Labelled("hunt", count=900, set={"flock.crowd_limit": 1}, backend="gpu"), 5)
    flock.label = "control"
    copies = [pickle.loads(pickle.dumps(flock)), copy.copy(flock), copy.deepcopy(flock)]
    assert flock.statistics()["crowded"] > 0
    assert [other.statistics() for other in copies] == [flock.statistics()] * 3
    from_bytes = Flock.from_bytes(bytes(flock.snapshot()))
    expected = stepped(flock, 5).hash
    for other in copies:
        assert (other.step_count, other.backend, other.label) == (5, "gpu", "control")
        assert stepped(other, 5).statistics() == flock.statistics()
    assert stepped(from_bytes, 5).hash == expected
    with pytest.raises(AttributeError):
        from_bytes.seed = 5


@pytest.mark.parametrize("name", ["crowded-take.flock", "rule-take.flock"])
def test_a_copy_in_the_middle_of_a_recording_goes_on_with_it(name):
    take = ROOT / "tests/fixtures/v2" / name
    expected = driver.murmur("run --steps 100", take)["hash"]
    flock = stepped(Flock(take), 7)
    for other in [pickle.loads(pickle.dumps(flock)), copy.copy(flock), flock]:
        assert stepped(other, 93).hash == expected


def draw_or_say_why_not(flock):
    try:
        return str(flock.picture(8, 8).shape)
    except Error as error:
        return str(error)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_flocks_cross_to_other_processes_after_threads_and_the_gpu_have_been_used(method):
    flocks = [stepped(Flock("valleys", count=9000, seed=seed), 2) for seed in range(4)]
    flocks[0].picture(8, 8)
    with warnings.catch_warnings(action="ignore"), multiprocessing.get_context(method).Pool(2) as pool:
        returned = pool.starmap_async(stepped, [(flock, 5) for flock in flocks]).get(120)
        drawn = pool.apply_async(draw_or_say_why_not, flocks[:1]).get(120)
    assert [flock.hash for flock in returned] == [stepped(flock, 5).hash for flock in flocks]
    assert ('"spawn"' if method == "fork" else "(8, 8, 3)") in drawn


@pytest.mark.parametrize("call", [Flock.step, lambda flock, steps: flock.trajectory(steps, steps)])
def test_another_thread_runs_during_a_step_and_ctrl_c_ends_it(call):
    flock = Flock("classic")

    def interrupt():
        while flock.step_count < 50:
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        call(flock, 10**14)
    assert flock.step_count >= 50
    assert flock.hash == stepped(Flock("classic"), flock.step_count).hash


def test_one_long_step_does_not_hold_the_interpreters_lock():
    flock = Flock("valleys", count=12000, backend="reference", threads=1)
    stepping = threading.Thread(target=flock.step)
    stepping.start()
    turns = 0
    while stepping.is_alive():
        time.sleep(0.001)
        turns += 1
    assert turns > 10


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
def test_it_takes_a_rule_as_text_and_keeps_memory_by_name_across_an_edit(backend):
    counter = ROOT / "tests/fixtures/counter.glsl"
    flock = Flock.from_rule(counter.read_text(), set={"rule.sight": 9999}, count=10, backend=backend)
    flock.step(2)
    assert flock.hash == command("run --steps 2 --count 10 --set rule.sight=9999", counter)["hash"]
    assert list(flock.memory) == ["total", "age", "x.x", "x.y"] and flock["rule.kind"] == -1
    positions = flock.positions
    flock["rule.text"] = (
        "uniform float sight = 1.0; struct Memory { float fresh; int age; }; void respond(inout Boid self) {}"
    )
    assert flock.memory["age"].tolist() == list(range(102, 112)) and not flock.memory["fresh"].any()
    assert flock["rule.sight"] == 9999 and (flock.positions == positions).all()
    with pytest.raises(Error, match=r"rule\.text:2:1: "):
        flock["rule.text"] = "\n#include <noise>"
    assert Flock("classic").memory == {}
