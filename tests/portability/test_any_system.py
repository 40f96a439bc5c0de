"""What must hold on every system. MURMUR is the program, and MURMUR_LAUNCHER whatever runs it, such as Wine.

MURMUR_PEER may name another system's program, to compare files with and to share a flock with.
"""

import json
import math
import os
import re
import shutil
import signal
import struct
import subprocess
import sys
import time
import wave
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = [*os.environ.get("MURMUR_LAUNCHER", "").split(), os.environ["MURMUR"]]
PEER = [os.environ["MURMUR_PEER"]] if "MURMUR_PEER" in os.environ else PROGRAM
PINNED = [line.split() for line in (ROOT / "tests/pinned_hashes.txt").read_text().splitlines()]
FIXTURES = ROOT / "tests/fixtures"

if sys.platform == "win32":
    # There, Ctrl-C cannot be aimed at one program.
    OWN_GROUP, CTRL_C = subprocess.CREATE_NEW_PROCESS_GROUP, signal.CTRL_BREAK_EVENT
else:
    OWN_GROUP, CTRL_C = 0, signal.SIGINT


def start(command: str, *arguments: str, program: list[str] = PROGRAM) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [*program, *command.split(), *arguments, "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        creationflags=OWN_GROUP,
    )


def finish(process: subprocess.Popen[str], code: int = 0) -> tuple[str, str]:
    try:
        out, said = process.communicate(timeout=900)
    finally:
        process.kill()
    assert process.returncode == code, said
    return out, said


def murmur(command: str, *arguments: str, program: list[str] = PROGRAM) -> Any:
    return json.loads(finish(start(command, *arguments, program=program))[0])


def png_size(name: str) -> tuple[int, ...]:
    return struct.unpack(">II", Path(name).read_bytes()[16:24])


def assert_pinned(backend: str) -> None:
    found = {
        scene: murmur(f"run {scene} --steps {steps} --backend {backend}")["hash"]
        for scene, steps, _ in PINNED
    }
    assert found == {scene: pinned for scene, _, pinned in PINNED}


def test_every_instruction_set_gives_the_pinned_hashes(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("MURMUR_INSTRUCTION_SET", "none")
    offered = finish(start("info"), 2)[1].split("offers: ")[1].strip().split(", ")
    print("Instruction sets:", *offered)
    for name in offered:
        monkeypatch.setenv("MURMUR_INSTRUCTION_SET", name)
        assert murmur("info")["instruction_set"] == name
        assert_pinned("cpu")


@pytest.mark.graphics
def test_the_gpu_gives_the_pinned_hashes() -> None:
    assert_pinned("gpu")


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_the_files_of_each_release_open(version: str) -> None:
    shutil.copytree(FIXTURES / version, ".", dirs_exist_ok=True)
    for line in Path("expected.txt").read_text().splitlines():
        name, steps, expected = line.split()
        assert murmur(f"run {name} --steps {steps} --backend cpu")["hash"] == expected


@pytest.mark.graphics
def test_render_draws_a_picture() -> None:
    for backend in ["cpu", "gpu"]:
        murmur(f"render hunt --steps 20 --size 320x180 --backend {backend} --out {backend}.png")
    picture = Path("cpu.png").read_bytes()
    assert png_size("cpu.png") == (320, 180)
    # A blank one would pack into a few hundred bytes.
    assert len(picture) > 20_000 and picture == Path("gpu.png").read_bytes()


def test_paths_may_have_spaces_and_any_letters() -> None:
    folder = Path("Zoë's vols d'été 鳥🐦")
    folder.mkdir()
    (folder / "départ 1.csv").write_text("x,y\r\n10,20\r\n30,40\r\n", newline="")
    (folder / "scène 1.toml").write_text('flock.start_file = "départ 1.csv"\n', encoding="utf-8")
    outputs = ["--save", f"{folder}/ètape 9.flock", "--out", f"{folder}/Ω.csv"]
    # The second run replaces the files of the first.
    for steps in [3, 9]:
        saved = murmur(f"run --steps {steps} --backend cpu", f"{folder}/scène 1.toml", *outputs)
    assert saved["count"] == 2 and len(list(folder.iterdir())) == 4 and (folder / "Ω.csv").exists()
    assert murmur("run --steps 0 --backend cpu", f"{folder}/ètape 9.flock")["hash"] == saved["hash"]
    assert "où.toml" in finish(start("run", f"{folder}/où.toml"), 2)[1]


def test_outputs_have_the_same_bytes_everywhere() -> None:
    names = ["a.flock", "a.csv", "stats.csv"]
    written = []
    for program in [PROGRAM, PEER]:
        murmur(
            "run hunt --count 300 --steps 20 --backend cpu --save {} --out {} --stats {}".format(*names),
            program=program,
        )
        written.append([Path(name).read_bytes() for name in names])
    assert written[0] == written[1] and b"\r" not in written[0][1]


def save_an_artists_files() -> None:
    Path("é.svg").write_text('<svg viewBox="0 0 3 2"><circle cx="1" cy="1" r="0.9" fill="orange"/></svg>')
    corners = [(0, 0, 0), (1.5, 0, 0), (0, 1, 0), (0, 0, 2.1)]
    faces = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]
    triangles = [b"".join(struct.pack("<3f", *corners[index]) for index in face) for face in faces]
    facets = b"".join(bytes(12) + triangle + bytes(2) for triangle in triangles)
    Path("é.stl").write_bytes(bytes(80) + struct.pack("<I", 4) + facets)
    header = ["ply", "format ascii 1.0", "element vertex 4", *(f"property float {axis}" for axis in "xyz")]
    header += ["element face 4", "property list uchar int vertex_indices", "end_header"]
    rows = [" ".join(map(str, row)) for row in [*corners, *((3, *face) for face in faces)]]
    Path("é.ply").write_text("\n".join([*header, *rows, ""]))
    Path("é.bin").write_bytes(b"".join(triangles))
    gltf = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "rotation": [0, 0.6, 0, 0.8]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 144}],
        "buffers": [{"byteLength": 144, "uri": "%C3%A9.bin"}],
    }
    Path("é.gltf").write_text(json.dumps(gltf))
    with wave.open("é.wav", "wb") as song:
        song.setparams((1, 2, 8000, 0, "NONE", ""))
        song.writeframes(b"".join(struct.pack("<h", int(n * math.sin(n / 10))) for n in range(8000)))


def test_an_artists_files_give_the_same_flock_everywhere() -> None:
    save_an_artists_files()
    scene = """
        world.size = [300, 300, 300]
        shape.image = "é.svg"
        view = { mesh = "é.stl", color = "picture" }
        obstacle = [{ mesh = "é.ply", size = [90, 90, 90] }, { mesh = "é.gltf", size = [120, 120, 120] }]
        track = [{ key = "steer.cohesion", sound = "é.wav", band = [40, 200], values = [0, 3] }]
    """
    Path("a.toml").write_text(scene, encoding="utf-8")
    found = []
    for program in [PROGRAM, PEER]:
        summary = murmur("run a.toml --steps 60 --fps 10 --backend cpu --out a.usda", program=program)
        found.append((summary["hash"], Path("a.usda").read_bytes()))
    assert found[0] == found[1] and b"PointInstancer" in found[0][1]


def test_an_output_never_replaces_an_input() -> None:
    Path("start.csv").write_text("x,y\n1,2\n")
    said = finish(
        start("run classic --set flock.start_file=start.csv --steps 1 --backend cpu --stats ./start.csv"), 2
    )[1]
    assert "cannot write" in said and Path("start.csv").read_text() == "x,y\n1,2\n"


def test_ctrl_c_keeps_the_outputs() -> None:
    process = start("run classic --steps 1e9 --backend cpu --stats a.csv --save a.flock")
    deadline = time.monotonic() + 60
    while not any(part.stat().st_size > 9000 for part in Path().glob(".*.part") if part.exists()):
        assert time.monotonic() < deadline and process.poll() is None
        time.sleep(0.05)
    process.send_signal(CTRL_C)
    assert "interrupted" in finish(process, 1)[1]
    assert sorted(os.listdir()) == ["a.csv", "a.flock"]
    steps = len(Path("a.csv").read_text().splitlines()) - 1
    whole = murmur(f"run classic --steps {steps} --backend cpu")
    assert murmur("run a.flock --steps 0 --backend cpu")["hash"] == whole["hash"]


@pytest.mark.parametrize(("hosts", "joins"), [(PEER, PROGRAM), (PROGRAM, PEER)], ids=["guest", "host"])
def test_a_shared_flock_stays_equal(hosts: list[str], joins: list[str]) -> None:
    host = start("host flee --headless --port 0 --steps 600 --backend cpu --code open-sesame", program=hosts)
    try:
        assert host.stderr is not None
        (address,) = re.findall(r"hosting at (\S+)", host.stderr.readline())
        guest = murmur(f"join {address} --headless --backend cpu --code open-sesame", program=joins)
        finish(host)
    finally:
        host.kill()
    alone = murmur("run flee --steps 600 --backend cpu")
    assert (guest["step"], guest["hash"], guest["resyncs"]) == (600, alone["hash"], 0)
