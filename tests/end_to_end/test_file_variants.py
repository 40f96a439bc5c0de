"""Files as other programs save them are read as meant, and whatever is surprising gets a notice."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from driver import SCENES, failure, finish, murmur, noticed, pixels, save_heights, start, trajectory, write

TWO = [[10, 20], [30, 40]]


def started_from(table, *arguments):
    """The boids' positions, and what was said."""
    write("given.csv", table)
    _, said = noticed("run classic --steps 0 --set flock.start_file=given.csv --out out.npy", *arguments)
    return np.load("out.npy")[0, :, :2].round(3).tolist(), said


@pytest.mark.parametrize(
    ("table", "boids", "words"),
    [
        ("frame,id,x,y\n0,a,1,2\n0,b,3,4\n1,a,10,20\n1,b,30,40\n", TWO, "last frame"),
        ("id,Time (s),x,y\na,0,1,2\na,0.5,10,20\nb,0,3,4\nb,0.5,30,40\n", TWO, "2 boids"),
        ("frame,x,y\n0,1,2\n1,3,4\n2,10,20\n", TWO[:1], "1 boid"),
        ("frame,id,x,y\n0,a,NaN,\n0,b,3,4\n1,a,10,20\n1,b,30,40\n", TWO, "2 boids"),
        ("frame,id,x,y\n1,a,10,20\n1,b,NaN,NaN\n", TWO[:1], "left out 1 animal"),
        ("frame,x1,y1,x2,y2\n0,1,2,,\n1,10,20,30,40\n", TWO, "2 boids"),
        ("who,xcor,ycor\n0,10,20\n1,30,40\n", TWO, "read id=who,x=xcor,y=ycor"),
        ("POSITION_X,POSITION_Y,POSITION_Z\n10,20,0\n30,40,0\n", TWO, "x=POSITION_X"),
        ("name,x,y\na,10,20\nb,30,40\nTotal,40,60\n", TWO, "skipped 1 row"),
        ("step,id,x,y\n0,0,1,1\n9,0,2,2\n0,0,3,3\n1,0,10,20\n1,1,30,40\n", TWO, None),
        ("x,y,vx\n10,20,1\n30,40,1\n", TWO, "no whole velocity for 2 of its 2 boids"),
        ("x,y,vx,vy\n10,20,1,0\n30,40,,\n", TWO, "no whole velocity for 1 of its 2 boids"),
        ("x,y,z,vx,vy\n10,20,0,1,0\n30,40,0,0,1\n", TWO, None),
    ],
)
def test_a_trackers_table_gives_its_last_frame(table, boids, words):
    found, said = started_from(table)
    assert found == boids
    assert words in said if words else said == ""


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("frame,speed,angle\n0,1,2\n", "speed"),
        ("10,20\n30,40\n", "no header row"),
        ("id,lat,lon\n0,151.5,0.1\n", "a latitude in degrees"),
        ("frame,nose_x,nose_y,tail_x,tail_y\n0,1,2,3,4\n", "pose table"),
        ("frame,xmin,ymin,xmax,ymax\n0,1,2,3,4\n", "boxes"),
    ],
)
def test_a_table_that_is_not_read_is_described(table, words):
    write("a.csv", table)
    assert words in failure(2, "run classic --steps 0 --set flock.start_file=a.csv")


@pytest.mark.parametrize(("save", "name"), [(np.save, "a.npy"), (np.savez, "a.npz")])
def test_a_binary_start_file_is_called_so(save, name):
    save(name, np.array(TWO, float))
    assert "save it as CSV" in failure(2, f"run classic --steps 0 --set flock.start_file={name}")


def test_boids_outside_the_world_get_a_world_that_would_hold_them():
    table = "x,y\n-250,20\n30,40\n1900,4000\n"
    _, said = started_from(table)
    assert "2 of the 3 boids" in said
    keys = re.findall(r"(world\.\w+) = (\[.*?\])", said)
    found, said = started_from(table, *[f"--set={key}={value}" for key, value in keys])
    assert (found, said) == ([[-250, 20], [30, 40], [1900, 4000]], "")


def hash_with(*keys):
    result, said = noticed("run classic --steps 30", *[f"--set={key}" for key in keys])
    return result["hash"], said


@pytest.mark.parametrize("color", [(0, 0, 0), (255, 255, 255), (255, 220, 0)])
def test_a_logo_on_transparency_is_its_shape(color):
    shape = np.zeros((40, 60), np.uint8)
    shape[10:30, 20:45] = 255
    Image.fromarray(255 - shape).save("walls.png")
    Image.fromarray(shape).save("hills.png")
    logo = Image.new("RGB", (60, 40), color)
    logo.putalpha(Image.fromarray(shape))
    logo.save("logo.png")
    assert hash_with("avoid.image=logo.png") == (hash_with("avoid.image=walls.png")[0], "")
    slope = "terrain.weight=1"
    assert hash_with(slope, "terrain.image=logo.png") == (hash_with(slope, "terrain.image=hills.png")[0], "")


def test_a_picture_that_gives_nothing_gets_a_notice():
    save_heights("white.png", np.ones((4, 4)))
    assert "no walls" in hash_with("avoid.image=white.png")[1]
    assert "no slope" in hash_with("terrain.image=white.png", "terrain.weight=1")[1]


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("name", ["photo.jpg", "photo.png"])
def test_a_photo_is_turned_as_a_viewer_turns_it(orientation, name):
    # Whole blocks of one level survive JPEG exactly.
    blocks = np.random.default_rng(1).integers(0, 256, (3, 4), dtype=np.uint8)
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(blocks.repeat(8, 0).repeat(8, 1)).save(name, quality=100, exif=exif)
    ImageOps.exif_transpose(Image.open(name)).save("shown.pgm")
    assert hash_with("terrain.weight=1", f"terrain.image={name}") == hash_with(
        "terrain.weight=1", "terrain.image=shown.pgm"
    )


def ground_under(keys):
    """Where birds that start under the ground are put, at the low end, the middle and the high end."""
    scene = f"world = {{ size = [100, 200, 100], edges = 'bounce' }}\nterrain = {{ height = 100, {keys} }}\n"
    boids = [[x, 0, 50, 0, 0, 0] for x in (0, 50, 100)]
    p, _ = trajectory(scene + "steer = { sight = 0, separation_radius = 0 }", 1, boids)
    return p[1, :, 1], noticed("run scene.toml --steps 0")[1]


def test_a_heightmap_in_metres_can_be_stretched():
    save_heights("metres.png", np.tile(np.linspace(200, 2200, 101), (4, 1)) / 65535)
    heights, said = ground_under("image = 'metres.png'")
    assert heights[2] == pytest.approx(100 * 2200 / 65535, abs=0.01) and "terrain.stretch = true" in said
    heights, said = ground_under("image = 'metres.png', stretch = true")
    assert heights == pytest.approx([0, 50, 100], abs=0.01) and said == ""


@pytest.mark.parametrize(
    ("encoding", "zero", "each"), [("terrarium", 32768 * 256, 256), ("mapbox", 100000, 10)]
)
def test_an_elevation_tile_is_decoded(encoding, zero, each):
    code = np.tile(zero + each * np.arange(0, 3030, 30), (4, 1))
    Image.fromarray(np.dstack([code >> 16, code >> 8 & 255, code & 255]).astype(np.uint8)).save("tile.png")
    assert "terrain.encoding" in ground_under("image = 'tile.png'")[1]
    heights, said = ground_under(f"image = 'tile.png', encoding = '{encoding}'")
    assert heights == pytest.approx([0, 50, 100], abs=0.01) and said == ""


@pytest.mark.parametrize("hole", [(0, 0, 0, 0), (200, 9, 9, 0), (0, 0, 0, 255)])
def test_a_hole_in_a_tile_neither_flattens_the_rest_nor_makes_a_cliff(hole):
    code = np.tile(256 * (32768 + np.arange(0, 3030, 30)), (40, 1))
    tile = np.dstack([code >> 16, code >> 8 & 255, code & 255, code * 0 + 255]).astype(np.uint8)
    tile[10:30, 40:60] = hole
    Image.fromarray(tile).save("tile.png")
    heights, _ = ground_under("image = 'tile.png', encoding = 'terrarium'")
    assert heights == pytest.approx([0, 50, 100], abs=0.5)


def test_a_picture_that_fails_its_checksum_is_refused():
    save_heights("a.png", np.eye(9))
    content = bytearray(Path("a.png").read_bytes())
    # The last byte of the checksum before the closing chunk.
    content[-13] ^= 1
    Path("a.png").write_bytes(content)
    assert "IDAT chunk fails its checksum" in failure(2, "run classic --steps 0 --set avoid.image=a.png")


def test_a_number_too_small_to_hold_is_zero():
    write("a.toml", "steer.cohesion = 1e-999")
    assert (
        murmur("run a.toml --steps 9")["hash"]
        == murmur("run --steps 9", write("b.toml", "steer.cohesion = 0"))["hash"]
    )
    assert hash_with("steer.cohesion=1e-999") == hash_with("steer.cohesion=0")
    assert "steer.cohesion" in failure(2, "run classic --steps 0 --set steer.cohesion=1e999")


@pytest.mark.parametrize(
    ("scene", "key"),
    [
        ("couzin", "food.weight=5"),
        ("roost", "food.weight=5"),
        ("classic", "vicsek.noise=1"),
        ("classic", "terrain.height=5"),
        ("classic", "steer.flee=1"),
        ("classic", "wind.scale=0.1"),
        ("classic", "world.edge_push=1"),
        ("vicsek", "terrain.weight=1"),
    ],
)
def test_a_key_that_the_scene_cannot_use_gets_a_notice(scene, key):
    result, said = noticed(f"run {scene} --steps 9 --set {key}")
    assert f"{key.split('=')[0]} has no effect" in said and said.count("\n") == 1
    assert result["hash"] == murmur(f"run {scene} --steps 9")["hash"]
    assert "has no effect" in noticed(f"sweep {scene} --steps 1 --out a.csv --vary {key}")[1]


def test_a_key_that_an_event_brings_into_use_gets_none():
    write("a.toml", "wind.scale = 0.1\n[[event]]\nstep = 99\nset = { 'wind.curl' = 1 }")
    assert noticed("run a.toml --steps 1")[1] == ""


@pytest.mark.parametrize("scene", SCENES)
def test_a_built_in_scene_needs_no_notice(scene):
    write("copy.toml", finish(start("scenes", scene))[0])
    assert noticed("run copy.toml --steps 0")[1] == ""


@pytest.mark.parametrize(
    ("varied", "values"),
    [
        ("seed=8999999999999990:8999999999999993:1", [str(8999999999999990 + i) for i in range(4)]),
        ("steer.cohesion=-0.3:0.1:0.1", ["-0.3", "-0.2", "-0.1", "0", "0.1"]),
        ("steer.cohesion=1:1.000000000000004:2e-15", ["1", "1.000000000000002", "1.000000000000004"]),
        ("steer.cohesion=3:0:-1.25", ["3", "1.75", "0.5"]),
    ],
)
def test_a_range_gives_each_of_its_values(varied, values):
    murmur("sweep classic --steps 1 --out a.csv --vary", varied)
    rows = csv.DictReader(Path("a.csv").read_text().splitlines())
    assert [row[varied.split("=")[0]] for row in rows] == values


def test_trails_too_sparse_to_join_and_moves_too_small_to_make_get_a_notice():
    write("a.toml", "world.size = [50, 50]\nflock.count = 1\nsteer.min_speed = 3")
    assert "more often" in noticed("run a.toml --steps 100 --every 20 --out a.svg")[1]
    write("a.toml", "model = 'vicsek'\nworld.size = [1e7, 1e7]\nvicsek.speed = 1e-4")
    assert "do not move" in noticed("run a.toml --steps 1")[1]
    assert "one picture" in noticed("render classic --steps 4 --every 2 --size 9x9 --out a.png")[1]


@pytest.mark.parametrize("name", ["50%done.png", "100%.png", "5%s.png"])
def test_a_percent_sign_can_be_part_of_a_name(name):
    murmur("render classic --steps 2 --size 9x9 --out", name)
    assert [path.name for path in Path().iterdir()] == [name]


def test_species_may_have_any_letters_in_their_names():
    scene = "species = [{{ name = '{0}', count = 50 }}, {{ count = 3, chases = ['{0}'] }}]"
    hashes = {
        murmur("run --steps 9", write("a.toml", scene.format(name)), f"--set=species.{name}.sight=9")["hash"]
        for name in ["starling", "étourneau", "ムクドリ"]
    }
    assert len(hashes) == 1


@pytest.mark.parametrize(
    "text",
    [
        "v -1 -1 0 # a corner\nv 1 -1 0\nv 0 1 0\nf 1 2 3 # the face\n",
        "v -1 -1 \\\n0\nv 1 -1 0\nv 0 1 0\nf 1 \\\r\n 2 3\n",
    ],
)
def test_a_mesh_may_have_comments_and_continued_lines(text):
    write("clean.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n")
    write("saved.obj", text)
    for name in ["clean", "saved"]:
        murmur(f"render roost --size 160x90 --set view.size=20 --set view.mesh={name}.obj --out {name}.png")
    assert np.array_equal(pixels("clean.png"), pixels("saved.png"))
