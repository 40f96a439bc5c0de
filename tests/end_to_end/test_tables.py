"""Trackers' tables are read as meant, for measuring and as start files, or the choice is named."""

import re
import shlex
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pytest

from driver import failure, murmur, noticed, python, write

PLACES = [(100, 100), (140, 100), (100, 160), (400, 300)]
FRAMES = 10
# Each of the four goes 2 along x in a frame. Their nearest neighbours are 40, 40, 60 and this far away.
RIGHT = {"count": 4, "frames": FRAMES, "mean_speed": 2, "nearest_distance": (140 + np.hypot(260, 200)) / 4}
LAST = sorted([x + 2 * (FRAMES - 1), y] for x, y in PLACES)


def rows(form, order="frame"):
    """Four walkers. The form may use a, f, x, y, n for the row's number, and t for a time near midnight."""
    fixes = [(f, a) for f in range(FRAMES) for a in range(4)]
    if order == "animal":
        fixes.sort(key=lambda fix: fix[1])
    if order == "none":
        np.random.default_rng(1).shuffle(fixes)
    midnight = datetime(2021, 6, 1, 23, 59, 55)
    return [
        form.format(f=f, a=a, n=n, x=PLACES[a][0] + 2 * f, y=PLACES[a][1], t=midnight + timedelta(seconds=f))
        for n, (f, a) in enumerate(fixes)
    ]


def table(header, form, order="frame", name="a.csv"):
    Path(name).write_text("\n".join([header, *rows(form, order)]) + "\n", encoding="utf-8")
    return name


def assert_right(result, **changes):
    assert {name: result[name] for name in RIGHT | changes} == pytest.approx(RIGHT | changes, rel=1e-9)


def start_of(name, *arguments):
    _, said = noticed(f"run classic --steps 0 --out start.npy --set flock.start_file={name}", *arguments)
    return sorted(np.load("start.npy")[0, :, :2].round(3).tolist()), said


@pytest.mark.parametrize("order", ["frame", "animal", "none"])
@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("frame,id,x,y", "{f},{a},{x},{y}"),
        ("ID,TRACK_ID,POSITION_X,POSITION_Y,FRAME", "{n},{a},{x},{y},{f}"),
        ("date,time,id,x,y", "{t:%Y-%m-%d},{t:%H:%M:%S},{a},{x},{y}"),
        ("Date;Time;id;x;y", "{t:%d.%m.%Y};{t:%H:%M:%S};{a};{x},0;{y},0"),
        ("time,id,x,y", "{t:%H:%M:%S},{a},{x},{y}"),
        ("timestamp,id,x,y", "{t:%m/%d/%Y %I:%M:%S %p},{a},{x},{y}"),
        ("id,timestamp,x,y", "{a},{t:%Y-%m-%d %H:%M:%S}.0{a},{x},{y}"),
        ("id frame x y", "{a}  {f} {x}   {y}"),
        ("# framerate: 25 fps\n# id frame x/m y/m z/m", "{a}\t{f}\t{x}\t{y}\t1.7"),
        ("# id frame x/m y/m\n# Exported on Monday", "{a},{f},{x},{y}"),
        ("frame,id,x,y,z", "{f},{a},{x},{y},0.0{n}"),
    ],
)
def test_a_table_is_read_in_any_order_of_its_rows(header, form, order):
    result, said = noticed("measure", table(header, form, order))
    assert_right(result, dimensions=2)
    assert re.search(r"a\.csv: read .*x=.*: 4 animals in 10 frames", said)
    found, said = start_of("a.csv")
    assert found == LAST and "a.csv: read " in said


@pytest.mark.parametrize(
    ("header", "form", "column"),
    [
        ("Track n°,Slice n°,X,Y", "{a},{f},{x},{y}", "Slice n°"),
        ("id,Bild,x,y", "{a},{f},{x},{y}", "Bild"),
        ("timestamp,x,y,individual-local-identifier", "{t},{x},{y},bird{a}", "individual-local-identifier"),
        ("frame,x,y,Tier", "{f},{x},{y},{a}", "Tier"),
    ],
)
@pytest.mark.parametrize("order", ["frame", "animal", "none"])
def test_a_table_that_may_mean_two_things_stops_and_its_advice_works(header, form, column, order):
    said = failure(2, "measure", table(header, form, order))
    assert column in said
    assert_right(murmur("measure a.csv", *shlex.split(re.search(r'--columns ".*?"', said)[0])))


def test_a_start_file_that_may_mean_two_things_stops_and_its_advice_works():
    table("Track n°,Slice n°,X,Y", "{a},{f},{x},{y}", "animal")
    said = failure(2, "run classic --steps 0 --set flock.start_file=a.csv")
    choice = re.search(r'flock.start_columns = "(.*?)"', said)[1]
    assert start_of("a.csv", f"--set=flock.start_columns={choice}")[0] == LAST
    assert len(start_of("a.csv", "--set=flock.start_columns=frame=")[0]) == 4 * FRAMES
    write("a.toml", f"flock = {{ start_file = 'a.csv', start_columns = '{choice}' }}")
    assert murmur("run a.toml --steps 0")["count"] == 4


def test_neither_one_animals_course_nor_several_in_blocks_start_a_flock_unasked():
    table("frame,x,y,Tier", "{f},{x},{y},{a}", "animal")
    assert "id=Tier" in failure(2, "run classic --steps 0 --set flock.start_file=a.csv")
    write("a.csv", "\n".join(["Trial time,x,y", *rows("{f}.5,{x},{y}", "animal")[:FRAMES]]))
    assert "time=Trial time" in failure(2, "run classic --steps 0 --set flock.start_file=a.csv")


def test_times_may_be_uneven_and_in_several_zones():
    lines = [f"{t},{a},{x + t / 5},{y}" for t in [0, 10, 24, 34, 44, 58] for a, (x, y) in enumerate(PLACES)]
    assert_right(murmur("measure", write("a.csv", "\n".join(["time,id,x,y", *lines]))), frames=6)
    zones = ["12:00:0{}Z", "14:00:0{}+02:00", "06:30:0{}-0530", "13:00:0{} +01"]
    lines = [
        f"2021-06-01T{zones[a].format(f)},{a},{x + 2 * f},{y}"
        for f in range(FRAMES)
        for a, (x, y) in enumerate(PLACES)
    ]
    assert_right(murmur("measure", write("a.csv", "\n".join(["time,id,x,y", *lines]))))


def test_what_r_and_pandas_write_is_read():
    lines = [f'"{n + 1}" {line}' for n, line in enumerate(rows("{f} {a} {x} {y}"))]
    assert_right(murmur("measure", write("a.txt", "\n".join(['"frame" "id" "x" "y"', *lines]))))
    lines = rows("{f},{a},{x},{y}")[:20] + rows("{f},{a}.0,{x},{y}")[20:]
    assert_right(murmur("measure", write("a.csv", "\n".join(["frame,id,x,y", *lines]))))
    assert start_of(write("a.csv", "x,y,x.1,y.1\n1,2,3,4\n"))[0] == [[1, 2], [3, 4]]


@pytest.mark.parametrize(("name", "own_y"), [("Max", 9.001), ("Total", 70)])
def test_an_animal_may_be_called_as_a_summary_is(name, own_y):
    lanes = {"a": 0, "b": 9, name: own_y}
    lines = [f"{animal},{f},{2 * f},{y}" for f in range(FRAMES) for animal, y in lanes.items()]
    result, said = noticed("measure", write("a.csv", "\n".join(["id,frame,x,y", *lines])))
    assert result["mean_count"] == 3 and "skipped" not in said


@pytest.mark.parametrize("seed", range(12))
def test_columns_settle_any_table(seed):
    dice = np.random.default_rng(seed)
    names = dice.permutation(["x", "frame", "Größe", "a b", "id", "y", "z"])
    fields = dict(zip(names, ["{f}", "{a}", "{x}", "{y}", "{n}", "7", "sheep"], strict=True))
    order, separator = dice.permutation(names), dice.choice(list(",;\t|"))
    table(separator.join(order), separator.join(fields[name] for name in order), "none")
    chosen = [list(order).index(name) + 1 if seed % 2 else name for name in names[:4]]
    choice = "frame={},id={},x={},y={},z=".format(*chosen)
    assert_right(murmur("measure a.csv --columns", choice))
    assert start_of("a.csv", f"--set=flock.start_columns={choice}")[0] == LAST


def test_a_table_without_a_header_is_read_by_numbers():
    write("a.txt", "\n".join(rows("{a} {f} {x} {y}")))
    assert "--columns" in failure(2, "measure a.txt")
    assert_right(murmur("measure a.txt --columns id=1,frame=2,x=3,y=4"))
    assert "did you mean 'frame'" in failure(2, "measure --columns frame=frme", table("frame,x,y", "1,2,3"))
    assert "the roles are" in failure(2, "measure a.csv --columns who=x")


def test_speeds_are_per_frame_when_frames_are_left_out():
    lines = [f"{10 * f},{a},{x + 20 * f},{y}" for f in range(FRAMES) for a, (x, y) in enumerate(PLACES)]
    assert_right(murmur("measure", write("a.csv", "\n".join(["frame,id,x,y", *lines]))))


def test_named_tracks_are_followed_among_spots_that_are_not():
    lines = rows("{n},{a},{x},{y},{f}", "none")
    # One animal's spots have no track, and another's track divides in the last frame.
    lines = [re.sub(r"^(\d+),3,", r"\1,,", line) for line in lines] + [f"99,0,50,50,{FRAMES - 1}"]
    result = murmur("measure", write("a.csv", "\n".join(["ID,TRACK_ID,POSITION_X,POSITION_Y,FRAME", *lines])))
    assert (result["frames"], result["mean_speed"], result["polarization"]) == (FRAMES, 2, 1)


def test_a_point_that_a_pose_tracker_doubts_is_lost():
    lines = rows("{f},{a},{x},{y},0.9")
    lines[20] = "5,0,999,999,0.01"
    result, said = noticed("measure", write("a.csv", "\n".join(["frame,id,x,y,likelihood", *lines])))
    assert result["mean_speed"] == 2 and "took 1 point" in said
    assert murmur("measure a.csv --columns likelihood= --wrap none")["mean_speed"] > 2


def test_a_row_is_a_total_only_if_its_numbers_are():
    lines = ["site,x,y", "Somme,100,100", "Somme,140,100", "Max,100,160", "Oise,400,300"]
    assert start_of(write("a.csv", "\n".join(lines)))[0] == sorted(map(list, PLACES))
    found, said = start_of(write("a.csv", "\n".join([*lines, "Somme,740,660", "Mean,185,165"])))
    assert found == sorted(map(list, PLACES)) and "skipped 2 rows" in said
    assert start_of(write("a.csv", "\n".join([*lines, "Итого,740,660"])))[0] == found
    write("a.csv", "\n".join([*lines, "Total,5,5"]))
    assert "a.csv:6" in failure(2, "run classic --steps 0 --set flock.start_file=a.csv")


def test_a_z_that_barely_varies_is_dropped_with_a_notice_and_any_other_on_request():
    assert "plane" in noticed("measure", table("frame,id,x,y,z", "{f},{a},{x},{y},0.0{a}"))[1]
    assert "plane" in start_of("a.csv")[1]
    assert murmur("measure", table("frame,id,x,y,z", "{f},{a},{x},{y},{a}00"))["dimensions"] == 3
    assert_right(murmur("measure a.csv --columns z="), dimensions=2)


def test_each_named_pair_of_columns_is_an_animal():
    lines = [f"{f};{100 + 2 * f};100;{300 + 2 * f};100" for f in range(3)]
    write("a.csv", "\n".join(["frame;left_fish_X;left_fish_Y;right_fish_X;right_fish_Y", *lines]))
    assert_right(murmur("measure a.csv"), count=2, frames=3, nearest_distance=200)
    assert start_of("a.csv")[0] == [[104, 100], [304, 100]]


def test_the_order_of_pairs_of_columns_does_not_matter():
    numbers = np.random.default_rng(1).permutation(12) + 1
    write("a.csv", ",".join(f"x{n},y{n}" for n in numbers) + "\n" + ",".join(f"{n},5" for n in numbers))
    start_of("a.csv")
    assert np.load("start.npy")[0, :, 0] == pytest.approx(range(1, 13), abs=1e-3)


@pytest.mark.parametrize("west", [10, 179.9995])
def test_degrees_become_metres(west):
    east = (west + 0.001 + 180) % 360 - 180
    lines = [f"{f},{a},{lon:.4f},{60 + f / 1e4}" for f in range(3) for a, lon in enumerate([west, east])]
    result, said = noticed("measure", write("a.csv", "\n".join(["frame,id,longitude,latitude", *lines])))
    # A degree of latitude is 111.2 km, and at 60° north one of longitude is half that.
    assert (result["mean_speed"], result["nearest_distance"]) == pytest.approx((11.12, 55.6), rel=1e-3)
    assert "metres" in said


def test_a_repeated_row_in_one_of_several_files_is_dropped():
    lines = rows("{f},{x},{y}", "animal")
    own = [lines[a * FRAMES : (a + 1) * FRAMES] for a in range(4)]
    own[2].insert(3, own[2][3])
    names = [write(f"{a}.csv", "\n".join(["time,x,y", *own[a]])) for a in range(4)]
    result, said = noticed("measure", *names)
    assert_right(result)
    assert "0.csv and 3 more: dropped 1 row" in said


def test_a_start_files_species_go_by_name():
    write("a.csv", "x,y,species\n1,1,hawk\n2,2,dove\n3,3,dove\n")
    write("a.toml", "flock.start_file = 'a.csv'\nspecies = [{ name = 'dove' }, { name = 'hawk' }]")
    murmur("run a.toml --steps 0 --save a.flock")
    for source in ["a.toml", "a.flock --set seed=2"]:
        murmur(f"run {source} --steps 0 --out b.csv")
        found = np.genfromtxt("b.csv", delimiter=",", names=True)
        assert dict(zip(found["x"].round(), found["species"], strict=True)) == {1: 1, 2: 0, 3: 0}


def test_the_advice_for_an_archive_of_arrays_works():
    for a, (x, y) in enumerate(PLACES):
        frames = np.arange(FRAMES, dtype=np.float32)
        np.savez(f"fish{a}.npz", frame=frames, X=x + 2 * frames, Y=y + 0 * frames, id=[a])
    said = failure(2, "measure fish0.npz")
    python(said[said.index("import ") : said.index("For any other")])
    assert_right(murmur("measure", *Path().glob("*.csv")))


@pytest.mark.parametrize(
    ("scene", "size"), [("classic --steps 400", "1280x720"), ("vicsek --steps 90 --count 400", "5x5")]
)
@pytest.mark.parametrize("name", ["a.csv", "a.npy"])
def test_a_wrapped_runs_export_asks_for_its_world(scene, size, name):
    murmur(f"run {scene} --set world.size=[{size.replace('x', ',')}] --every 1 --out {name}")
    assert f"--wrap {size}" in failure(2, f"measure {name}")
    assert murmur(f"measure {name} --wrap none")["extent"] > murmur(f"measure {name} --wrap {size}")["extent"]
    murmur(f"run {scene} --out {name}")
    assert "--wrap" in noticed(f"measure {name}")[1]
    murmur(f"run {scene} --set world.edges=bounce --every 1 --out {name}")
    assert "--wrap" not in noticed(f"measure {name}")[1]
