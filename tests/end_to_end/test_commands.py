"""Flags, errors, scene files, and the subcommands that write no flock data."""

import csv
import re
import signal
from pathlib import Path

import pytest

from driver import (
    NO_EGL,
    ROOT,
    SCENES,
    failure,
    finish,
    murmur,
    plant_fault,
    start,
    trajectory,
    wait_until,
    write,
)

OLD_DRIVER = {"MESA_GL_VERSION_OVERRIDE": "4.1"}


def test_verify_names_the_step_and_boid_of_a_planted_fault():
    assert murmur("verify classic --steps 40 --backend gpu")["equal"]
    message = failure(1, "verify classic --steps 40 --backend gpu --shaders", plant_fault(step=23, boid=17))
    assert "step 23, boid 17" in message
    assert len(set(re.findall(r"position \(.*", message))) == 2


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("run clasic --steps 1", "did you mean 'classic'"),
        ("run classic", "--steps"),
        ("run classic --steps -1", "--steps: must be a whole number"),
        ("run classic --stpes 1", "did you mean --steps"),
        ("run classic --steps 1 --backend vulkan", "auto, gpu, cpu, reference"),
        ("run classic --steps 1 --set steer.sihgt=3", "did you mean 'steer.sight'"),
        ("run classic --steps 1 --set steer.view_angle=400", "from 0 to 360"),
        ("run classic --steps 1 --set steer.sight=nan", "steer.sight must be a number"),
        ("run classic --steps 1 --count 16777217", "16,777,216"),
        ("run classic --steps 1 --set model=roost", "needs a 3D world"),
        ("run classic --steps 1 --device 99", "--device 99"),
        ("run missing.toml --steps 1", "cannot read missing.toml"),
        ("run classic --steps 1e12 --out nowhere/a.csv", "does not exist"),
        ("run classic --steps 1e12 --out a.xyz", ".csv, .npy, .ply, .svg or .usda"),
        ("run roost --steps 1 --out a.svg", "2D"),
        ("render classic --out a.png --size 16385x2", "16,384"),
        ("sweep classic --steps 9 --out a.csv --vary steer.sight=1:2", "FIRST:LAST:STEP"),
        ("join 127.0.0.1:99999", "1 to 65535"),
        ("scenes nope", "valleys"),
        ("rn classic", "did you mean 'run'"),
        ("sweep classic --steps 9 --out a.toml", "must end in .csv"),
        ("run classic --steps 9 --stats a.toml", "must end in .csv"),
    ],
)
def test_bad_usage_names_its_cause(command, words):
    assert words in failure(2, command)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "seed = 1\n[steer]\ncohesoin = 1",
            "a.toml:3: unknown key 'steer.cohesoin'; did you mean 'steer.cohesion'",
        ),
        ("\n[world\n", "a.toml:2: not valid TOML"),
        ("world.edges = 'fold'", "wrap, bounce, soft"),
        ("format = 2", "later version"),
        ("[[event]]\nstep = 1\nset = { 'steer.sight' = -1 }", "a.toml:3"),
        pytest.param("#" * (4 * 2**20 + 1), "4 MiB", id="huge"),
    ],
)
def test_bad_scenes_name_their_line(text, words):
    assert words in failure(2, "run --steps 1", write("a.toml", text))


@pytest.mark.parametrize(
    ("key", "content", "words"),
    [
        ("terrain.image", b"P5 4 4 255\nabc", "cut short"),
        ("terrain.image", b"P5 16385 1 255\n", "16,384"),
        ("terrain.image", b"hello", "not an image"),
        ("view.mesh", b"v 0 0 0\nf 1 2 3\n", "line 2"),
        ("flock.start_file", b"x,y,z\n1,2,3\n4,five,6\n", "given:3"),
        ("flock.start_file", b"x,y,z\n1,2,3\n#N/A,#N/A,6\n", "given:3"),
        ("flock.start_file", b"x\ty\tz\n1,234\t2\t3\n", "ambiguous"),
    ],
)
def test_bad_files_name_their_cause(key, content, words):
    Path("given").write_bytes(content)
    assert words in failure(2, f"run roost --steps 1 --set {key}=given")


def test_a_scene_from_windows_is_the_same_scene():
    write("clean.toml", '[world]\nedges = "bounce"\n[steer]\nsight = 40.0\n')
    expected = murmur("run clean.toml --steps 9 --backend cpu")["hash"]
    for encoding in ["utf-8-sig", "utf-16"]:
        Path("saved.toml").write_bytes(
            '[world]\r\nedges = "Bounce"\r\n[steer]\r\nsight = 40'.encode(encoding)
        )
        assert murmur("run saved.toml --steps 9 --backend cpu")["hash"] == expected


def test_an_event_applies_once_its_step_is_reached():
    _, v = trajectory("[[event]]\nstep = 3\nset = { 'steer.max_speed' = 1 }", 5, [[9, 9, 2, 0]])
    assert v[:, 0, 0] == pytest.approx([2, 2, 2, 2, 1, 1], abs=1e-5)


@pytest.mark.parametrize("scene", SCENES)
def test_a_printed_scene_is_the_built_in_one(scene):
    write("copy.toml", finish(start("scenes", scene))[0])
    assert (
        murmur("run copy.toml --steps 2 --backend cpu")["hash"]
        == murmur(f"run {scene} --steps 2 --backend cpu")["hash"]
    )


def test_keep_density_keeps_the_number_of_neighbours():
    small, large = (
        murmur(f"run million --count {n} --keep-density --steps 1 --backend cpu") for n in (20000, 200000)
    )
    assert [small["mean_neighbors"], large["mean_neighbors"]] == pytest.approx([11, 11], abs=0.3)


@pytest.mark.parametrize("env", [OLD_DRIVER, NO_EGL])
def test_without_opengl_43_auto_uses_the_cpu_and_gpu_refuses(env):
    out, err = finish(start("run classic --steps 3", env=env))
    assert "on cpu" in out and "the CPU steps" in err
    assert "--backend cpu" in failure(1, "run classic --steps 3 --backend gpu", env=env)


def test_without_a_display_the_window_points_the_way():
    assert "murmur render" in failure(1, "classic")


def test_info_passes_the_self_check():
    device = murmur("info")["devices"][0]
    assert device["exact"] and device["largest_flock_2d"] >= 4_000_000


def test_bench_gives_one_hash_for_all_backends():
    rows = murmur("bench uniform settled point-3d draw --count 2000 --steps 2")["results"]
    assert len(rows) == 11 and all(row["ms"] > 0 for row in rows)
    assert len({(row["workload"], row["hash"]) for row in rows}) == 5


def test_bench_alone_prints_a_short_table_to_paste():
    lines = finish(start("bench --count 500 --steps 2"))[0].splitlines()
    assert lines[2].startswith("gpu: llvmpipe") and "Mesa" in lines[3]
    header, *rows = (line.split() for line in lines[4:])
    assert header[3:] == ["exact", "ms", "worst", "sample", "scan", "scatter", "tally", "step"]
    assert [row[2:4] for row in rows] == [["gpu", "yes"], ["cpu", "yes"]] * 6
    assert all(float(row[-1]) > 0 for row in rows)


def test_a_sweep_splits_into_shards_and_resumes():
    varied = "--vary vicsek.noise=0:0.3:0.1 --vary world.size=[5,5],[6,6]"
    sweep = f"sweep vicsek {varied} --seeds 3 --steps 1500 --out"
    murmur(sweep, "whole.csv")
    whole = Path("whole.csv").read_text().splitlines()
    last = list(csv.DictReader(whole))[-1]
    assert len(whole) == 25 and [last["vicsek.noise"], last["world.size"], last["seed"]] == [
        "0.3",
        "[6, 6]",
        "3",
    ]
    assert (
        last["hash"]
        == murmur(
            "run vicsek --set vicsek.noise=0.3 --set world.size=[6,6] --seed 3 --steps 1500 --backend cpu"
        )["hash"]
    )

    for shard in (1, 2):
        murmur(sweep, f"{shard}.csv", "--shard", f"{shard}/2")
    assert sorted(
        row for shard in (1, 2) for row in Path(f"{shard}.csv").read_text().splitlines()[1:]
    ) == sorted(whole[1:])

    process = start(sweep, "cut.csv", "--threads", 1)
    part = Path("cut.csv.part")
    wait_until(lambda: part.exists() and part.read_text().count("\n") > 2)
    process.kill()
    finish(process, -signal.SIGKILL)
    assert "another sweep" in failure(2, sweep, "cut.csv", "--skip", 1)
    assert murmur(sweep, "cut.csv")["resumed"] >= 2
    assert Path("cut.csv").read_text().splitlines() == whole


def test_a_sweep_over_counts_can_keep_the_density():
    murmur("sweep vicsek --keep-density --vary flock.count=400,1600 --steps 1 --out a.csv")
    rows = csv.DictReader(Path("a.csv").read_text().splitlines())
    assert [float(row["mean_neighbors"]) for row in rows] == pytest.approx([12.57, 12.57], abs=0.6)


def test_obstacles_too_small_for_their_world_get_a_warning():
    write("a.toml", "world.size = [20000, 20000]\nobstacle = [{ radius = 5 }]")
    assert "act larger" in finish(start("run a.toml --steps 0 --backend cpu"))[1]


def test_the_key_reference_is_current():
    assert (ROOT / "docs/keys.md").read_text() == finish(start("manual keys"))[0]
