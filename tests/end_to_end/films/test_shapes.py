"""A flock in a shape, and meshes as obstacles."""

import itertools
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from driver import ROOT, failure, murmur, noticed, pixels, save_heights, write

TYPEFACE = ROOT / "third_party/inter/Inter-Medium.otf"
QUADS = [(1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4)]
ROOM = 'world = { size = [200, 200, 200], edges = "bounce" }\nflock.count = 1500\nsteer.sight = 10\n'


def flown(scene, steps=900):
    """Positions at ten steps before the end, and at the end."""
    murmur(f"run --steps {steps - 10} --backend cpu --save end.flock", write("scene.toml", scene))
    murmur("run end.flock --steps 10 --every 10 --backend cpu --out end.npy")
    return np.split(np.load("end.npy"), 2, axis=2)[0]


def draw_logo():
    """A ring, a thin stroke and a far dot, each in a third of the picture."""
    logo = Image.new("L", (300, 150), 255)
    pen = ImageDraw.Draw(logo)
    pen.ellipse((5, 30, 95, 120), outline=0, width=22)
    pen.line((130, 10, 170, 140), fill=0, width=2)
    pen.ellipse((270, 120, 290, 140), fill=0)
    logo.save("logo.png")
    return np.asarray(logo) < 128


def write_bar(name, faces=QUADS):
    """Twice as long in x as in y and z."""
    corners = itertools.product((-2, 2), (-1, 1), (-1, 1))
    lines = [f"v {x} {y} {z}" for x, y, z in corners] + [f"f {a} {b} {c} {d}" for a, b, c, d in faces]
    return write(name, "\n".join(lines))


@pytest.mark.parametrize(
    ("scene", "width"),
    [
        ("", 1280),
        ("", 40000),
        ("steer.cohesion = 4\nwind.curl = 1", 1280),
        ('model = "vicsek"', 32),
        ('model = "forage"', 1280),
    ],
)
def test_every_part_of_a_picture_gets_its_share_of_a_flock_that_keeps_moving(scene, width):
    dark = draw_logo()
    before, after = flown(
        f'{scene}\nworld.size = [{width}, {width / 2}]\nflock.count = 2000\nshape.image = "logo.png"'
    )
    columns, rows = (after * 300 / width).astype(int).T
    assert dark[rows.clip(0, 149), columns.clip(0, 299)].mean() > 0.97
    found = np.histogram2d(rows, columns, (2, 6), ((0, 150), (0, 300)))[0]
    due = 2000 * dark.reshape(2, 75, 6, 50).sum((1, 3)) / dark.sum()
    assert found == pytest.approx(due, rel=0.25, abs=12)
    assert np.median(np.linalg.norm(after - before, axis=1)) > min(width / 1000, 5)


def test_text_stands_the_right_way_up_and_flows_into_the_next():
    scene = """flock.count = 1000
    shape.text = "L"
    [[event]]
    step = 500
    set = { "shape.text" = "Г" }
    [[event]]
    step = 1000
    set = { "shape.weight" = 0 }"""
    for steps, has_foot in [(500, True), (1000, False)]:
        x, y = flown(scene, steps)[1].T
        assert np.ptp(y) == pytest.approx(0.8 * 720, rel=0.03)
        bar = y[x > np.median(x) + 100]
        assert len(bar) > 100 and ((bar > 500).all() if has_foot else (bar < 220).all())
    assert np.ptp(flown(scene, 1300)[1][:, 0]) > 800


def test_a_snapshot_needs_neither_the_font_nor_the_picture_and_all_backends_agree():
    draw_logo()
    shutil.copy(TYPEFACE, "own.otf")
    scene = """flock.count = 300
    shape = { text = "Ω\\nfi", font = "own.otf" }
    [[event]]
    step = 10
    set = { "shape.image" = "logo.png" }
    [[event]]
    step = 20
    set = { "shape.text" = "next" }"""
    whole = murmur("verify --steps 40", write("scene.toml", scene))["hash"]
    murmur("run scene.toml --steps 5 --save early.flock")
    for name in ["own.otf", "logo.png"]:
        Path(name).unlink()
    assert murmur("run early.flock --steps 35")["hash"] == whole
    assert "shape.font" in failure(2, "run early.flock --steps 1 --set shape.text=other")


def test_a_turned_mesh_is_filled_through_and_through():
    write_bar("bar.obj")
    places = flown(ROOM + 'shape = { mesh = "bar.obj", size = [120, 120, 120], yaw = 90 }', 500)[1] - 100
    assert (np.abs(places) < [31, 31, 61]).all(1).mean() > 0.97
    assert (np.abs(places) < [15, 15, 30]).all(1).mean() == pytest.approx(1 / 8, abs=0.06)
    murmur("verify end.flock --steps 5")


def test_boids_keep_out_of_a_mesh_which_is_drawn_unless_hidden():
    write_bar("bar.obj")
    scene = ROOM + '[[obstacle]]\nmesh = "bar.obj"\nsize = [120, 120, 120]\nroll = 90\n'
    places = np.abs(flown(scene, 200) - 100)
    assert not (places < [29.5, 59.5, 29.5]).all(2).any()
    assert (places < [59, 29, 29]).all(2).any()

    look = (
        "render scene.toml --steps 0 --size 200x200 --set view.shape=none --set view.yaw=0 --set view.pitch=0"
    )
    murmur(f"{look} --out drawn.png")
    murmur(f"{look} --out hidden.png --set obstacle.0.hidden=true")
    write("scene.toml", ROOM)
    murmur(f"{look} --out empty.png")
    assert (pixels("hidden.png") == pixels("empty.png")).all()
    rows, columns = np.nonzero(np.abs(pixels("drawn.png") - pixels("empty.png")).sum(2) > 20)
    scale = 100 / 0.38 / (1.3 * 200 * 3**0.5 - 30)
    assert [np.ptp(columns) + 1, np.ptp(rows) + 1] == pytest.approx([60 * scale, 120 * scale], abs=2)


def test_no_fish_stays_wedged_in_a_crease_of_the_sculpture():
    murmur("run reef --count 1500 --steps 600 --every 20 --backend cpu --out reef.npy")
    assert np.ptp(np.load("reef.npy")[-4:, :, :3], axis=0).max(1).min() > 1


def test_a_mesh_turned_into_a_flat_world_keeps_to_its_size():
    write("rod.obj", "v 0 0 -9\nv 1 1 9\nv 0 -1 9\nf 1 2 3")
    x = flown('flock.count = 500\nshape = { mesh = "rod.obj", yaw = 90, size = [400, 300] }', 500)[1][:, 0]
    assert 330 < np.ptp(x) < 403


@pytest.mark.parametrize(
    ("command", "scene", "said"),
    [
        ("run --steps 1", 'shape = { text = "AB", size = [1920, 1080] }', "outside the world"),
        ("run --steps 1", 'view = { blend = "add", background = "#ffffff" }', "only brighten"),
        (
            "run --steps 1",
            'shape.text = "A"\ntrack = [{ key = "shape.size", steps = [0], values = [[90, 90]] }]',
            "slow",
        ),
        (
            "run --steps 1 --count 9",
            'track = [{ key = "flock.count", steps = [0], values = [5] }]',
            "has a track",
        ),
        (
            "sweep --steps 1 --vary wind.curl=1,2 --out a.csv",
            'track = [{ key = "wind.curl", steps = [0], values = [5] }]',
            "has a track",
        ),
        (
            "render --size 16x9 --out a.png",
            'event = [{ step = 500, set = { "shape.text" = "A" } }]',
            "step 500",
        ),
    ],
)
def test_what_would_surprise_a_director_gets_a_notice(command, scene, said):
    assert said in noticed(command, write("a.toml", scene))[1]


def test_a_mesh_with_a_hole_is_a_shell_and_gets_a_notice():
    scene = write("scene.toml", ROOM + '[[obstacle]]\nmesh = "bar.obj"\nsize = [160, 160, 160]')
    write_bar("bar.obj")
    assert "closed" not in noticed("run --steps 0", scene)[1]
    write_bar("bar.obj", QUADS[1:])
    assert "bar.obj is not closed" in noticed("run --steps 0 --out start.npy", scene)[1]
    assert (np.abs(np.load("start.npy")[0, :, :3] - 100) < [70, 30, 30]).all(1).any()


@pytest.mark.parametrize(
    ("scene", "said"),
    [
        ('shape.text = "北"', "shape.font"),
        ('shape.text = "  "', "shape.text"),
        ('shape = { text = "A", font = "white.png" }', "white.png"),
        ('shape = { text = "A", font = "absent.ttf" }', "absent.ttf"),
        ('shape = { text = "A", font = "Helvetica" }', ".ttf"),
        ('shape.image = "white.png"', "nothing to fill"),
        ('shape = { text = "A", image = "white.png" }', "shape.image"),
        ('[[obstacle]]\nshape = "mesh"', "mesh"),
        ('[[obstacle]]\nmesh = "builtin:knot"\nmoving = true', "moving"),
        ('shape.mesh = "builtin:teapot"', "builtin:knot"),
    ],
)
def test_a_shape_that_cannot_be_made_says_why(scene, said):
    Image.new("L", (8, 8), 255).save("white.png")
    assert said in failure(2, "run --steps 1 --backend cpu", write("bad.toml", scene))


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
@pytest.mark.parametrize(
    "wall",
    [
        "[[obstacle]]\nshape = 'wall'\ncenter = [300, 200]\nsize = [0, 400]\nradius = 6",
        "[[obstacle]]\nshape = 'wall'\ncenter = [300, 200]\nsize = [0, 400]\nradius = 6\nmoving = true",
        "[[obstacle]]\nshape = 'box'\ncenter = [300, 200]\nsize = [12, 400]",
        "[avoid]\nimage = 'wall.png'",
    ],
)
def test_a_wall_that_reaches_a_soft_face_goes_on_through_the_margin(backend, wall):
    save_heights("wall.png", np.tile(abs(np.arange(300) - 149.5) > 3, (200, 1)))
    scene = """world = { size = [600, 400], edges = "soft" }
        flock = { count = 200, start = "box", start_min = [20, 20], start_max = [250, 380] }
        food = { weight = 1, position = [500, 200] }
        """
    murmur(f"run --steps 1500 --every 5 --out a.npy --backend {backend}", write("a.toml", scene + wall))
    p = np.load("a.npy")
    assert (abs(p[..., 1] - 200) > 200).any(), "none came into the margin"
    assert p[..., 0].max() < 300


def test_a_concave_face_keeps_its_notch():
    write("face.obj", "v 0 0 0\nv 10 2 0\nv 0 4 0\nv 4 2 0\nf 1 2 3 4\n")
    write("triangles.obj", "v 0 0 0\nv 10 2 0\nv 0 4 0\nv 4 2 0\nf 1 2 4\nf 2 3 4\n")
    face, triangles = (
        noticed(f"run classic --steps 50 --set shape.mesh={name}.obj") for name in ["face", "triangles"]
    )
    assert face[0]["hash"] == triangles[0]["hash"] and face[1] == ""


def test_a_face_too_intricate_to_split_is_refused():
    count = 100_000
    star = (1 + np.arange(count) % 2) * np.exp(2j * np.pi * np.arange(count) / count)
    corners = "".join(f"v {corner.real} {corner.imag} 0\n" for corner in star)
    write("star.obj", corners + "f " + " ".join(map(str, range(1, count + 1))))
    assert "export the mesh as triangles" in failure(2, "run classic --steps 0 --set shape.mesh=star.obj")


def test_an_open_mesh_gets_its_notice_in_2d_too():
    write("half.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\n")
    assert "half.obj is not closed" in noticed("run classic --steps 0 --set shape.mesh=half.obj")[1]
