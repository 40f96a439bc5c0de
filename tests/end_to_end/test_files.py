"""Snapshots, exports, pictures and films, each read by a program that is not murmur."""

import os
import resource
import shutil
import signal
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree

import meshio
import numpy as np
import pytest

from driver import (
    failure,
    finish,
    murmur,
    pixels,
    probe,
    save_heights,
    start,
    trajectory,
    wait_until,
    write,
)


@pytest.mark.parametrize("scene", ["classic", "turtles", "roost", "vicsek", "couzin", "hunt"])
def test_a_snapshot_continues_on_another_backend(scene):
    save_heights("hills.png", np.random.default_rng(1).random((20, 30)))
    event = "\n[[event]]\nstep = 400\nset = { 'wind.curl' = 0.01 }\n"
    write("a.toml", finish(start("scenes", scene))[0] + event)
    run = (
        "run a.toml --count 200 --set terrain.image=hills.png --set terrain.weight=0.5 --backend cpu --steps"
    )
    straight = murmur(run, 500)
    saved = murmur(run, 300, "--save", "a.flock")
    assert scene != "roost" or saved["perched"] > 0
    os.remove("hills.png")
    continued = murmur("run a.flock --steps 200 --backend gpu")
    assert (continued["step"], continued["hash"]) == (500, straight["hash"])


def test_a_file_named_for_a_snapshot_is_read_anew():
    run = "--set terrain.image=hills.png --set terrain.weight=1 --steps"
    save_heights("hills.png", np.eye(9))
    murmur(f"run classic {run} 0 --save a.flock")
    save_heights("hills.png", np.eye(5))
    assert murmur(f"run a.flock {run} 9")["hash"] == murmur(f"run classic {run} 9")["hash"]


def test_damaged_snapshots_are_refused_with_the_reason():
    murmur("run classic --steps 1 --save a.flock --backend cpu")
    sound = Path("a.flock").read_bytes()
    head = b"SNAP" + struct.pack("<Q", 2**60)
    damaged = {
        "cut short": sound[:-30],
        "checksum": sound[:99] + bytes([sound[99] ^ 4]) + sound[100:],
        "later": sound[:8] + b"\x03" + sound[9:],
        "it is cut short": sound[:12] + head + struct.pack("<I", zlib.crc32(head)) + sound[28:],
    }
    for reason, content in damaged.items():
        Path("b.flock").write_bytes(content)
        assert reason in failure(2, "run b.flock --steps 1")


@pytest.mark.parametrize("scene", ["classic", "roost", "hunt"])
def test_a_csv_export_feeds_back_as_the_same_state(scene):
    end = murmur(f"run {scene} --steps 60 --every 20 --out a.csv --backend cpu")["hash"]
    assert murmur(f"run {scene} --steps 0 --set flock.start_file=a.csv --backend cpu")["hash"] == end


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("VY;X;Y;vx;note\r\n0,25;1,5;20;-1;a\r\n\r\n1;30;4,75;0;b", "utf-8-sig"),
        ("color,x,y,vx,vy\n# a remark, with a comma\n#f00,1.5,20,-1,.25\n#0f0,30,4.75,0,1\n", "utf-8"),
        ("My flock\n\nx\ty\t\tvx\tvy\n1.5\t20\t\t-1\t0.25\n30\t4.75\t\t0\t1\n", "utf-16"),
        ('"x", "y", "vx", "vy"\n "1.5" , 20, -1, .25\n,,,\n3e1,4.75,0,1\n', "utf-8"),
    ],
)
def test_a_start_csv_from_a_spreadsheet_is_the_same_flock(text, encoding):
    write("clean.csv", "x,y,vx,vy\n1.5,20,-1,0.25\n30,4.75,0,1\n")
    Path("saved.csv").write_bytes(text.encode(encoding))
    clean, saved = (
        murmur(f"run classic --steps 5 --backend cpu --set flock.start_file={n}.csv")
        for n in ("clean", "saved")
    )
    assert saved["hash"] == clean["hash"] and saved["count"] == 2


def test_npy_and_ply_hold_what_the_csv_does():
    p, v = trajectory("world.size = [200, 100, 50]", 4)
    murmur("run scene.toml --steps 4 --every 2 --out a.npy")
    murmur("run scene.toml --steps 4 --every 2 --out a%04d.ply")
    array = np.load("a.npy")
    assert array.dtype == np.float32 and array == pytest.approx(np.dstack([p, v])[::2], abs=1e-4)
    points = meshio.read("a0002.ply")
    assert np.array_equal(points.points, array[2, :, :3]) and np.array_equal(
        points.point_data["vz"], array[2, :, 5]
    )
    assert list(points.point_data["id"]) == list(range(100)) and len(set(points.point_data["red"])) > 20


def test_svg_trails_are_in_millimetres_and_break_at_the_edges():
    murmur("run classic --steps 600 --out a.svg --backend cpu")
    page = ElementTree.parse("a.svg").getroot()
    lines = [
        np.array([p.split(",") for p in line.get("points").split()], float)
        for line in page.iter("{http://www.w3.org/2000/svg}polyline")
    ]
    assert page.get("width") == "260.000mm" and len(lines) > 100
    assert all(abs(np.diff(line, axis=0)).max() < 3.01 * 260 / 640 for line in lines)


def test_svg_trails_break_where_a_world_that_shrinks_moves_its_boids():
    write("a.toml", "world.edges = 'bounce'\n[[event]]\nstep = 10\nset = { 'world.size' = [100, 100] }")
    murmur("run a.toml --steps 20 --out a.svg")
    for line in ElementTree.parse("a.svg").iter("{http://www.w3.org/2000/svg}polyline"):
        points = np.array([point.split(",") for point in line.get("points").split()], float)
        assert abs(np.diff(points, axis=0)).max() < 3.01 * 260 / 1280


def test_svg_trails_are_whole_in_a_world_that_grows():
    scene = "world = { size = [400, 300], edges = 'bounce' }\nflock.count = 30\n"
    write("a.toml", scene + "[[event]]\nstep = 10\nset = { 'world.size' = [1600, 1200] }")
    murmur("run a.toml --steps 200 --every 1 --out a.svg")
    page = ElementTree.parse("a.svg").getroot()
    lines = [line.get("points").split() for line in page.iter("{http://www.w3.org/2000/svg}polyline")]
    points = np.array([point.split(",") for line in lines for point in line], float)
    assert len(points) == 30 * 201
    assert (points >= 0).all() and (points <= np.array(page.get("viewBox").split()[2:], float)).all()


@pytest.mark.parametrize(
    ("name", "size"), [("a b;$(c).mp4", [162, 92]), ("-a.webm", [161, 91]), ("a.gif", [161, 91])]
)
def test_films_have_every_frame(name, size):
    murmur("render classic --steps 12 --every 1 --fps 30 --size 161x91", f"--out={name}")
    stream = probe(name)
    assert [stream["width"], stream["height"], stream["nb_read_frames"]] == [*size, "12"]


def test_a_missing_or_dying_ffmpeg_is_a_clear_error():
    write("a.mp4", "older")
    Path("bin").mkdir()
    path = {"PATH": str(Path("bin").absolute())}
    assert "cannot start ffmpeg" in failure(1, "render classic --steps 9 --out a.mp4", env=path)
    os.chmod(write("bin/ffmpeg", "#!/bin/sh\necho no encoder >&2\nexit 3\n"), 0o755)
    assert "no encoder" in failure(1, "render classic --steps 9 --out a.mp4", env=path)
    assert Path("a.mp4").read_text() == "older" and len(list(Path().iterdir())) == 2


def test_pictures_come_in_sequences_and_at_any_size():
    murmur("render classic --steps 3 --size 64x36 --out f%04d.png")
    assert sorted(os.listdir()) == ["f0001.png", "f0002.png", "f0003.png"]
    murmur("render turtles --steps 5 --size 16384x90 --out wide.png")
    assert pixels("wide.png").shape == (90, 16384, 3) and pixels("wide.png").std() > 0


def test_faint_trails_add_up():
    write("one.csv", "x,y,vx,vy\n1,5.5,2,0\n")
    look = "[view]\ntrails = 'lasting'\ntrail_opacity = 0.001\n"
    look += "palette = 'tint'\nshape = 'none'\nbackground = '#000000'"
    write("a.toml", f"world.size = [20, 10]\nflock.start_file = 'one.csv'\n{look}")
    murmur("render a.toml --steps 2000 --size 20x10 --out a.png --backend cpu")
    assert pixels("a.png")[5, 10, 0] == pytest.approx(255 * (1 - 0.999**200), abs=2)


def test_a_users_mesh_is_drawn():
    write("quad.obj", "mtllib gone.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n")
    write("one.csv", "x,y,z,vx,vy,vz\n50,50,50,0,0,1\n")
    look = "view = { mesh = 'quad.obj', size = 40, yaw = 0, pitch = 0, palette = 'tint', tint = '#ff0000' }"
    write("a.toml", f"world.size = [100, 100, 100]\nflock.start_file = 'one.csv'\n{look}")
    murmur("render a.toml --steps 0 --size 200x200 --out a.png")
    red = pixels("a.png")[..., 0] > 2 * pixels("a.png")[..., 2]
    assert red.sum() == pytest.approx((40 * 100 / 0.38 / (1.3 * 173.2)) ** 2, rel=0.08)


def test_opengl_33_draws_the_same_picture():
    for scene in ["hunt", "roost"]:
        murmur(f"render {scene} --steps 9 --size 320x180 --out new.png --backend gpu")
        result = murmur(
            f"render {scene} --steps 9 --size 320x180 --out old.png", env={"MESA_GL_VERSION_OVERRIDE": "3.3"}
        )
        assert result["backend"] == "cpu" and np.array_equal(pixels("old.png"), pixels("new.png"))


@pytest.mark.parametrize("output", ["--out a.csv", "--out a.npy", "--out a.ply", "--save a.flock"])
def test_a_full_disk_leaves_the_older_file(output):
    name = write(output.split()[1], "older")
    message = failure(
        1,
        f"run hunt --steps 1 --backend cpu {output}",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)),
    )
    assert f"cannot write {name}" in message
    assert os.listdir() == [name] and Path(name).read_text() == "older"


def stopped_export(how):
    process = start("run classic --steps 1e9 --every 50 --out a.npy --backend cpu")
    wait_until(lambda: any(part.stat().st_size > 9000 for part in Path().glob(".*.part") if part.exists()))
    # Twice at once, as `timeout` does.
    for _ in range(2):
        process.send_signal(how)
    return process


def test_ctrl_c_closes_outputs_and_a_kill_damages_nothing():
    assert "interrupted" in finish(stopped_export(signal.SIGINT), 1)[1]
    assert np.load("a.npy").shape[1:] == (100, 4)
    shutil.copy("a.npy", "before.npy")
    finish(stopped_export(signal.SIGINT), 1)
    finish(stopped_export(signal.SIGKILL), -signal.SIGKILL)
    assert Path("a.npy").read_bytes() == Path("before.npy").read_bytes()
    assert np.load("a-interrupted-1.npy").shape[1:] == (100, 4)
