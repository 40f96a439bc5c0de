"""Inputs are never replaced, and a run that stops early keeps what it has done."""

import os
import resource
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest

from driver import (
    ROOT,
    failure,
    finish,
    murmur,
    noticed,
    pixels,
    plant_fault,
    probe,
    save_heights,
    start,
    wait_until,
    write,
)

LATE_FAILURE = """flock.count = 20
[[event]]
step = 30
set = { "flock.count" = 5000000 }
"""


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "run take.flock --steps 3 --save take.flock",
        "run take.flock --steps 3 --save ./folder/../take.flock",
        "run take.flock --steps 3 --save link.flock",
        "run a.toml --steps 3 --out start.csv",
        "run a.toml --steps 3 --stats start.csv",
        "run a.toml --steps 3 --out hard.csv",
        "run classic --set flock.start_file=start.csv --steps 3 --out start.csv",
        "render a.toml --steps 3 --out map2.png",
        "render a.toml --steps 3 --out map%d.png",
        "render a.toml --steps 3 --out later.png",
        "sweep a.toml --steps 3 --out start.csv",
        "host saved.flock --headless --port 0 --steps 3 --record saved.flock",
        "a.toml --frames 1 --screenshot map2.png",
        "take.flock --frames 1 --record take.flock",
        "run classic --steps 3 --out new.csv --stats new.csv",
        "run classic --steps 3 --out new.csv --stats dangling.csv",
    ],
)
def test_an_output_never_replaces_an_input_or_another_output(command):
    shutil.copy(ROOT / "tests/fixtures/v1/recording.flock", "take.flock")
    shutil.copy(ROOT / "tests/fixtures/v1/snapshot.flock", "saved.flock")
    for name in ["map2.png", "later.png"]:
        save_heights(name, np.eye(4))
    write("start.csv", "x,y\n1,2\n")
    event = "[[event]]\nstep = 99\nset = { 'terrain.image' = 'later.png' }"
    write(
        "a.toml", f"terrain = {{ weight = 1, image = 'map2.png' }}\nflock.start_file = 'start.csv'\n{event}"
    )
    os.mkdir("folder")
    os.symlink("take.flock", "link.flock")
    os.symlink("new.csv", "dangling.csv")
    os.link("start.csv", "hard.csv")
    before = contents()
    assert "cannot write" in failure(2, command)
    assert contents() == before


def test_a_snapshot_or_an_export_may_be_renewed_in_place():
    murmur("run classic --steps 5 --save a.flock --out a.csv")
    murmur("run a.flock --steps 5 --save a.flock")
    murmur("run classic --set flock.start_file=a.csv --steps 5 --out a.csv")
    expected = murmur("run classic --steps 10")["hash"]
    assert murmur("run a.flock --steps 0")["hash"] == expected
    assert murmur("run classic --set flock.start_file=a.csv --steps 0")["hash"] == expected


@pytest.mark.parametrize("how", [signal.SIGHUP, signal.SIGTERM, signal.SIGXCPU])
def test_a_closed_terminal_closes_the_outputs(how):
    process = start("run classic --steps 1e9 --stats a.csv --save a.flock")
    wait_until(lambda: any(part.stat().st_size > 9000 for part in Path().glob(".*.part") if part.exists()))
    process.send_signal(how)
    assert "interrupted" in finish(process, 1)[1]
    assert sorted(os.listdir()) == ["a.csv", "a.flock"]
    assert murmur("run a.flock --steps 0")["step"] == len(Path("a.csv").read_text().splitlines()) - 1


def test_a_failure_in_mid_run_keeps_every_output():
    # More than the driver holds in 3D.
    write("a.toml", "world.size = [99, 99, 99]\n" + LATE_FAILURE)
    run = "a.toml --steps 600 --backend gpu"
    assert "step 30" in failure(2, f"run {run} --every 10 --out a.npy --stats a.csv --save a.flock")
    assert np.load("a.npy").shape == (4, 20, 6) and len(Path("a.csv").read_text().splitlines()) == 31
    assert murmur("run a.flock --steps 0")["hash"] == murmur("run a.toml --steps 30")["hash"]
    for name in ["a.mp4", "a.png"]:
        failure(2, f"render {run} --size 64x64 --out {name}")
    assert probe("a.mp4")["nb_read_frames"] == "30" and pixels("a.png").std() > 0
    failure(2, f"host {run} --headless --port 0 --record take.flock")
    assert murmur("run take.flock")["step"] == 30


def test_one_outputs_full_disk_spares_the_others():
    message = failure(
        1,
        "run classic --steps 600 --every 1 --out a.csv --stats stats.csv --save a.flock",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99999, 99999)),
    )
    assert message.count("cannot write a.csv") == 1 and sorted(os.listdir()) == ["a.flock", "stats.csv"]
    assert murmur("run a.flock --steps 0")["step"] == len(Path("stats.csv").read_text().splitlines()) - 1 > 5


def test_start_step_goes_on_from_an_exported_frame():
    write(
        "a.toml", "model = 'vicsek'\nworld.size = [5, 5]\n[[event]]\nstep = 4\nset = { 'vicsek.noise' = 3 }"
    )
    murmur("run a.toml --steps 7 --out frame.csv")
    continued = murmur("run a.toml --set flock.start_file=frame.csv --set flock.start_step=7 --steps 5")
    assert (continued["step"], continued["hash"]) == (12, murmur("run a.toml --steps 12")["hash"])


def test_random_draws_go_on_from_an_exported_frame():
    murmur("run vicsek --steps 20 --out a.csv")
    second = murmur("run vicsek --set flock.start_file=a.csv --steps 20 --out b.csv")
    assert (second["step"], second["hash"]) == (20, murmur("run vicsek --steps 40")["hash"])
    murmur("run vicsek --set flock.start_file=b.csv --steps 5 --save c.flock")
    assert murmur("run c.flock --steps 15")["hash"] == murmur("run vicsek --steps 60")["hash"]


def test_a_snapshot_in_the_middle_of_a_recording_says_what_it_leaves():
    take = ROOT / "tests/fixtures/v2/crowded-take.flock"
    assert "recording" in noticed("run --steps 5 --save a.flock", take)[1]
    assert "recording" not in noticed("run --save a.flock", take)[1]


@pytest.mark.parametrize("command", ["render --size 64x64 --out f%04d.png", "run --every 1 --out f%04d.ply"])
def test_an_older_take_of_frames_stays_whole_until_the_new_one_is(command):
    murmur(f"{command} classic --steps 6")
    older = contents()
    process = start(f"{command} classic --steps 1e9 --seed 2")
    wait_until(lambda: len(list(Path().glob(".*.part/f*"))) > 9)
    assert {path: path.read_bytes() for path in older} == older
    process.send_signal(signal.SIGINT)
    assert "is kept as it was" in finish(process, 1)[1]
    assert {path: path.read_bytes() for path in older} == older
    assert len(list(Path().glob("f*-interrupted-1.*"))) > 9 and not list(Path().glob(".*"))

    _, said = noticed(f"{command} classic --steps 3 --seed 2")
    kept = sorted(path.name for path in older if path.read_bytes() == older[path] and path.stem > "f0000")
    assert len(kept) == 3 and "3 frames are left over" in said and f"{kept[0]} to {kept[-1]}" in said


def test_what_a_killed_run_left_is_named_by_the_next_but_not_what_a_live_one_writes():
    os.mkdir("out")
    process = start("run classic --steps 1e9 --stats out/a.csv")
    wait_until(lambda: any(part.stat().st_size > 0 for part in Path("out").iterdir() if part.exists()))
    (part,) = Path("out").iterdir()
    assert noticed("run classic --steps 1 --out out/b.csv")[1] == ""
    process.kill()
    finish(process, -signal.SIGKILL)
    assert str(part) in noticed("run classic --steps 1 --out out/b.csv")[1]
    assert part.name in noticed("render classic --size 9x9 --out c.png", cwd="out")[1] and part.exists()


@pytest.mark.parametrize("first", ['"#"', "'='", "a", '"\\""'])
@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
def test_a_key_of_very_many_parts_is_refused(first, form):
    write("a.toml", form.format(first + ".a" * 40000))
    assert "a.toml:1" in failure(2, "run a.toml --steps 1")


def test_ctrl_c_stops_the_building_of_a_map():
    save_heights("map.png", np.tile(np.linspace(0, 1, 4096), (4096, 1)))
    terrain = "--set terrain.image=map.png --set terrain.weight=1"
    events = [
        f"[[event]]\nstep = {step}\nset = {{ 'terrain.smoothing' = {256 - step} }}\n"
        for step in range(1, 200)
    ]
    process = start(
        f"run {write('a.toml', ''.join(events))} {terrain} --steps 200 --stats a.csv --backend cpu"
    )
    wait_until(lambda: len(list(Path().glob(".*.part"))) > 0 and process.poll() is None)
    process.send_signal(signal.SIGINT)
    assert "interrupted" in finish(process, 1)[1]
    assert not list(Path().glob(".*.part"))


def test_a_recording_made_with_edited_rules_says_so():
    host = "host classic --headless --port 0 --steps 30 --record a.flock --backend gpu --shaders"
    assert "may not replay" in noticed(host, plant_fault(step=25, boid=3))[1]
    # Only the last hash differs, and a run that fails there must not replace an older file either.
    write("a.npy", "older")
    assert "the rules were edited" in failure(1, "run a.flock --out a.npy")
    assert Path("a.npy").read_text() == "older"
