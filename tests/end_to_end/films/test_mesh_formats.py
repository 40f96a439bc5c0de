"""glTF, STL and PLY, wherever an OBJ serves."""

import base64
import json
import struct
from pathlib import Path

import meshio
import numpy as np
import pytest
from PIL import Image

from driver import failure, murmur, pixels, write

POINTS = np.array([[0, 0, 4], [2, 0, -2], [-1, 0, -4], [0, 3, -2]], "<f4")
FACES = np.array([[0, 1, 2], [0, 2, 3], [0, 3, 1], [1, 3, 2]], "<i4")
ROOM = """world.size = [200, 200, 200]
flock.count = 200
shape.mesh = "{0}"
view = {{ mesh = "{0}", size = 30 }}
obstacle = [{{ mesh = "{0}", center = [50, 50, 50] }}]"""


def result_with(name):
    found = murmur("render --steps 20 --size 120x90 --out a.png", write("a.toml", ROOM.format(name)))
    return found["hash"], pixels("a.png").tobytes()


def gltf(uri=None):
    """Two nested nodes turn, scale and move the stored points back to POINTS. A third is in no scene."""
    stored = ((POINTS - [1, 2, 3]) / 2 * [-1, 1, -1]).astype("<f4")
    data = stored.tobytes() + FACES.astype("<u2").tobytes()
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [
            {"children": [1], "translation": [1, 2, 3], "scale": [2, 2, 2]},
            {"mesh": 0, "rotation": [0, 1, 0, 0]},
            {"mesh": 0, "translation": [99, 0, 0]},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5123, "count": 12, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data)} | ({"uri": uri} if uri else {})],
    }
    return document, data


def glb(document, data):
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def save_every_form():
    mesh = meshio.Mesh(POINTS, [("triangle", FACES)])
    mesh.write("a.obj")
    for extension in ["stl", "ply"]:
        mesh.write(f"text.{extension}", binary=False)
        mesh.write(f"binary.{extension}", binary=True)
        Path(f"windows.{extension}").write_text(
            Path(f"text.{extension}").read_text(), "utf-8-sig", newline="\r\n"
        )
    Path("solid.STL").write_bytes(b"solid" + Path("binary.stl").read_bytes()[5:])
    document, data = gltf()
    Path("a.glb").write_bytes(glb(document, data))
    Path("my data.bin").write_bytes(data)
    write("beside.gltf", json.dumps(gltf("my%20data.bin")[0]))
    write(
        "inside.gltf",
        json.dumps(gltf("data:application/gltf-buffer;base64," + base64.b64encode(data).decode())[0]),
    )


def test_every_format_serves_as_the_animal_the_obstacle_and_the_shape():
    save_every_form()
    expected = result_with("a.obj")
    assert expected != result_with("builtin:knot")
    names = [
        path.name for path in Path().iterdir() if path.suffix.lower() in [".stl", ".ply", ".glb", ".gltf"]
    ]
    assert len(names) == 10 and [name for name in names if result_with(name) != expected] == []


def test_a_skinned_mesh_stands_as_its_joints_hold_it():
    save_every_form()
    document, data = gltf()
    data += (
        np.tile(np.array([0, 0, 0, 0], "<u2"), 4).tobytes()
        + np.tile(np.array([1, 0, 0, 0], "<f4"), 4).tobytes()
    )
    document["accessors"] += [
        {"bufferView": 0, "byteOffset": offset, "componentType": kind, "count": 4, "type": "VEC4"}
        for offset, kind in [(72, 5123), (104, 5126)]
    ]
    document["bufferViews"][0]["byteLength"] = document["buffers"][0]["byteLength"] = len(data)
    document["meshes"][0]["primitives"][0]["attributes"] |= {"JOINTS_0": 2, "WEIGHTS_0": 3}
    del document["nodes"][1]["mesh"]
    document["nodes"][2]["skin"] = 0
    document |= {"skins": [{"joints": [1]}], "scenes": [{"nodes": [0, 2]}]}
    Path("skinned.glb").write_bytes(glb(document, data))
    assert result_with("skinned.glb") == result_with("a.obj")


def refusal(name):
    said = failure(2, "run classic --steps 0 --set", f"shape.mesh={name}")
    assert name in said
    return said


@pytest.mark.parametrize("name", ["a.glb", "inside.gltf", "text.stl", "binary.stl", "text.ply", "binary.ply"])
def test_a_file_that_is_cut_short_is_refused(name):
    save_every_form()
    whole = Path(name).read_bytes()
    for size in [0, len(whole) // 2, len(whole) - 12]:
        Path(name).write_bytes(whole[:size])
        refusal(name)


def test_a_file_that_claims_too_much_is_refused():
    save_every_form()
    Path("a.stl").write_bytes(bytes(80) + struct.pack("<I", 2**32 - 1) + bytes(50))
    assert "no room" in refusal("a.stl")
    Path("a.stl").write_bytes(bytes(80) + struct.pack("<I", 100_001) + bytes(50 * 100_001))
    assert "100,001 triangles" in refusal("a.stl")
    text = Path("text.ply").read_text()
    assert "cut short" in refusal(write("a.ply", text.replace("vertex 4", "vertex 2000000000")))
    assert "limit" in refusal(write("a.ply", text.replace("face 4", "face 2000000000")))
    assert "no faces" in refusal(write("a.ply", text.replace("face 4", "face 0")))
    assert "vertex 7" in refusal(write("a.ply", text.replace("3 1 3 2", "3 1 3 7")))
    document, data = gltf()
    document["accessors"][0]["count"] = 2**62
    Path("a.glb").write_bytes(glb(document, data))
    assert "too large" in refusal("a.glb")
    Path("a.glb").write_bytes(glb(gltf()[0] | {"extensionsRequired": ["KHR_draco_mesh_compression"]}, data))
    assert "without compression" in refusal("a.glb")


@pytest.mark.parametrize(
    "uri", ["../a.bin", "%2e%2e/a.bin", "..\\a.bin", "{}/a.bin", "file://{}/a.bin", "link.bin", "out/a.bin"]
)
def test_a_gltf_may_name_nothing_outside_its_folder(uri):
    Path("model").mkdir()
    document, data = gltf(uri.format(Path.cwd()))
    Path("a.bin").write_bytes(data)
    Path("model/link.bin").symlink_to("../a.bin")
    Path("model/out").symlink_to("..")
    assert "not in its own folder" in refusal(write("model/a.gltf", json.dumps(document)))


@pytest.mark.parametrize(("shape", "swims"), [("fish", True), ("triangle", False)])
def test_a_fish_of_ones_own_mesh_sweeps_its_tail_and_holds_its_head(shape, swims):
    rungs = np.linspace(-1, 1, 21)
    lines = [f"v {x} 0 {z}" for z in rungs for x in (-0.1, 0.1)]
    write("fish.obj", "\n".join(lines + [f"f {n} {n + 1} {n + 3} {n + 2}" for n in range(1, 40, 2)]))
    write("one.csv", "x,y,z,vx,vy,vz\n50,50,50,0,0,0.01")
    view = f'shape = "{shape}", mesh = "fish.obj", size = 60, follow = 0, yaw = 0, pitch = 89, zoom = 2'
    write(
        "a.toml",
        f'world.size = [100, 100, 100]\nflock.start_file = "one.csv"\n'
        f"steer.max_speed = 0.01\nview = {{ {view} }}",
    )
    murmur("render a.toml --steps 24 --every 3 --size 200x200 --alpha --out f%d.png")
    middles = []
    for frame in range(1, 9):
        cover = np.asarray(Image.open(f"f{frame}.png"))[..., 3].astype(float)
        rows = np.flatnonzero(cover.sum(1) > 2000)
        middles.append(
            [np.average(np.arange(200), weights=cover[row]) for row in rows[[2, 3 * len(rows) // 4]]]
        )
    tail, head = np.ptp(middles, axis=0)
    assert head < 1 and (tail > 20 if swims else tail < 1)
