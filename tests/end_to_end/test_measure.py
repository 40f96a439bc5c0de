"""Measuring trajectories: against the oracle and worked examples, and in the forms that trackers write."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

import oracle
from driver import failure, murmur, noticed, python, write


def herd(dimensions=2, frames=6, animals=40, seed=1):
    """Two drifting clumps, by frame, animal and axis."""
    dice = np.random.default_rng(seed)
    start = dice.normal(size=(animals, dimensions)) * [5, 2, 1][:dimensions]
    start[: animals // 4] += 40
    moves = 1 + 0.3 * np.sin(start / 4) + 0.05 * dice.normal(size=(frames, animals, dimensions))
    return start + moves.cumsum(0)


def expected_of(p):
    """Means over the frames, with central differences."""
    found = []
    for now, v in zip(p[1:-1], (p[2:] - p[:-2]) / 2, strict=True):
        whole = np.isfinite(now + v).all(1)
        found.append(oracle.structure(now[whole], v[whole]))
    return {name: np.nanmean([frame[name] for frame in found]) for name in found[0]}


def assert_gives(result, expected, rel=1e-9):
    assert {name: result[name] for name in expected} == pytest.approx(expected, rel=rel)


def rows_of(name):
    return list(csv.DictReader(Path(name).read_text().splitlines()))


def long_rows(p, form="{f},{a},{x},{y}"):
    whole = [(f, a) for f, a in np.ndindex(p.shape[:2]) if np.isfinite(p[f, a]).all()]
    return [
        form.format(f=f, a=a, x=p[f, a, 0], y=p[f, a, 1], n=n, t=f / 30) for n, (f, a) in enumerate(whole)
    ]


def wide_rows(p):
    return [",".join(map(str, [f, *frame.ravel()])) for f, frame in enumerate(p)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("dimensions", [2, 3])
def test_statistics_follow_their_definitions(dimensions, seed):
    p = herd(dimensions, animals=150, seed=seed)
    p[2, 5] = p[3, 7:9, 0] = np.nan
    np.save("a.npy", p)
    result, said = noticed("measure a.npy --out a.csv")
    assert_gives(result, expected_of(p) | {"frames": 6, "count": 150, "dimensions": dimensions})
    assert [int(row["count"]) for row in rows_of("a.csv")] == [0, 149, 147, 147, 148, 0]
    assert "2 of the 6 frames are left out" in said and "147.8 of the 150" in said


def test_a_worked_example():
    """Three rows of two, which fly along x while the ends part along y; and one far away."""
    rows = [f"{x},{y},2,{x - 3}" for x in (0, 3, 6) for y in (0, 1)]
    alone = murmur("measure", write("a.csv", "\n".join(["x,y,vx,vy", *rows])))
    # Products are 6 on average at a distance of 1, and 0 at 3.
    worked = {
        "nearest_distance": 1,
        "extent": 37**0.5,
        "anisotropy": 1,
        "elongation": 6,
        "correlation_length": 3,
    }
    assert_gives(alone, worked | {"groups": 1, "polarization": (1 + 4 / 13**0.5) / 3})
    write("b.csv", "\n".join(["x,y,vx,vy", *rows, "76,0,0,1"]))
    assert_gives(murmur("measure b.csv"), {"nearest_distance": 76 / 7, "groups": 2, "largest_group": 6 / 7})
    assert_gives(murmur("measure b.csv --largest-group"), worked | {"groups": 2, "count": 7})


def test_what_the_animals_do_not_define_is_null():
    result = murmur("measure --out b.csv", write("a.csv", "frame,x,y\n0,0,0\n1,1,0\n2,4,0"))
    assert (result["mean_speed"], result["nearest_distance"], result["elongation"]) == (2, None, None)
    result, said = noticed("measure", write("a.csv", "x,y\n0,0\n0,2\n1,7"))
    assert result["polarization"] is None and result["groups"] == 1 and "only positions" in said


def test_tables_of_every_form_give_the_same():
    p = herd()
    p[2, 5] = np.nan
    rows = long_rows(p)
    pairs = ",".join(f"x{a},y{a}" for a in range(1, 41))
    pose = np.concatenate([p, p[..., :1] * 0 + 0.9, p + 7, p[..., :1] * 0], axis=2)
    titles = {
        "individuals": ",a" * 6,
        "bodyparts": ",nose" * 3 + ",tail" * 3,
        "coords": ",x,y,likelihood" * 2,
    }
    forms = {
        "long": ["frame,id,x,y", *rows],
        "shuffled": ["frame,id,x,y", *np.random.default_rng(1).permutation(rows)],
        "by_animal": ["frame,id,x,y", *sorted(rows, key=lambda row: int(row.split(",")[1]))],
        "spots": ["ID,TRACK_ID,POSITION_X,POSITION_Y,FRAME", *long_rows(p, "{n},{a},{x},{y},{f}")],
        "timed": ["time (s),individual,x (cm),y (cm)", *long_rows(p, "{t:.3f},fish {a},{x},{y}")],
        "dated": ["datetime,id,x,y", *long_rows(p, "2024-05-01 10:00:0{f},{a},{x},{y}")[::-1]],
        "flat": ["frame,id,x,y,z", *long_rows(p, "{f},{a},{x},{y},0")],
        "german": ["frame;id;x;y", *(row.replace(",", ";").replace(".", ",") for row in rows)],
        "wide": [f"frame,{pairs}", *wide_rows(p)],
        "pose": [
            "scorer" + ",m" * 240,
            *(name + text * 40 for name, text in titles.items()),
            *wide_rows(pose),
        ],
    }
    for name, lines in forms.items():
        Path(f"{name}.csv").write_text(
            "\r\n".join(lines), encoding="utf-16" if name == "german" else "utf-8-sig"
        )
        assert_gives(murmur(f"measure {name}.csv"), expected_of(p) | {"count": 40, "frames": 6})
    assert "'tail'" in noticed("measure pose.csv --only bodyparts=tail")[1]
    each = [
        write(f"fish{a}.csv", "\n".join(["frame,X,Y", *long_rows(p[:, [a]], "{f},{x},{y}")]))
        for a in range(40)
    ]
    assert_gives(murmur("measure", *each), expected_of(p))


@pytest.mark.parametrize("kind", ["<f8", ">f8", "<f4", "<i4", "fortran"])
def test_arrays_of_every_kind_give_the_same(kind):
    p = np.rint(1000 * herd(3))
    np.save("a.npy", np.asfortranarray(p) if kind == "fortran" else p.astype(kind))
    assert_gives(murmur("measure a.npy"), expected_of(p))


def test_rows_can_be_chosen_and_mixed_kinds_get_a_notice():
    p = herd()
    rows = long_rows(p, "{f},{a},sheep,{x},{y}") + long_rows(p[:, :1] + 9, "{f},99,dog,{x},{y}")
    result, said = noticed("measure", write("a.csv", "\n".join(["frame,id,kind,x,y", *rows])))
    assert result["count"] == 41 and "kind=sheep" in said
    assert_gives(murmur("measure a.csv --only Kind=Sheep"), expected_of(p))
    assert murmur("measure a.csv --only kind=sheep --only id=1 --only id=2.0 --only id=99")["count"] == 2


def test_no_difference_spans_a_jump_or_a_restart():
    steady = "\n".join(f"{frame},1,{2 * frame},0" for frame in [0, 1, 2, 3, 10, 11, 12])
    result, said = noticed("measure --out b.csv", write("a.csv", f"frame,id,x,y\n{steady}\n{steady}"))
    assert (result["mean_speed"], result["frames"]) == (2, 14) and "start again" in said
    assert "".join(row["count"] for row in rows_of("b.csv")) == "0110010" * 2


def test_bad_input_names_its_cause():
    np.save("flat.npy", np.zeros((5, 2)))
    np.save("five.npy", np.zeros((5, 2, 5)))
    np.save("lost.npy", np.full((5, 2, 2), np.nan))
    np.save("objects.npy", {"trajectories": 1})
    np.savez("many.npz", herd())
    np.save("whole.npy", herd())
    Path("cut.npy").write_bytes(Path("whole.npy").read_bytes()[:-9])
    write("word.csv", "frame,id,x,y\n0,1,2,3\n1,1,two,3")
    write("good.csv", "frame,id,x,y\n0,1,2,3\n0,2,3,4")
    write("other.csv", "frame,id,x,y\n0,1,5,3\n0,2,6,4")
    for arguments, cause in {
        "flat.npy": "(frames, animals, 2 or 3)",
        "five.npy": "(5, 2, 5)",
        "lost.npy": "no animal",
        "objects.npy": "Python objects",
        "many.npz": "archive",
        "cut.npy": "cut short",
        "word.csv": "word.csv:3: x must be a number",
        "absent.csv": "absent.csv",
        "good.csv --only idd=1": "did you mean 'id'",
        "good.csv --only id=7": "no chosen row",
        "good.csv --only id": "COLUMN=VALUE",
        "good.csv other.csv": "one animal",
        "good.csv --out good.csv": "good.csv",
        "good.csv --wrap 9x9x9": "2D",
        "whole.npy --only id=1": "no column",
    }.items():
        assert cause in failure(2, f"measure {arguments}"), arguments


@pytest.mark.parametrize(
    ("scene", "wrap"),
    [("starlings --count 600", ""), ("classic --set world.size=[900,700]", "--wrap 900x700")],
)
def test_a_run_and_its_exports_measure_alike(scene, wrap):
    result = murmur(f"run {scene} --steps 200 --structure --out a.csv --stats stats.csv")
    murmur(f"run {scene} --steps 200 --out a.npy")
    names = list(oracle.structure(*herd()[:2]))
    expected = {name: result[name] for name in names}
    for export in ["a.csv", "a.npy"]:
        found = murmur(f"measure {export} {wrap}")
        assert_gives(found, {name: result[name] for name in names if name != "milling"}, 1e-4)
        # A run's own milling is about a centroid that is rounded to a four-millionth of the world.
        assert found["milling"] == pytest.approx(result["milling"], abs=1e-4)
    rows = rows_of("stats.csv")
    assert_gives({name: float(rows[-1][name]) for name in names}, expected, 1e-6)
    murmur(f"sweep {scene} --steps 200 --skip 100 --every 50 --structure --out sweep.csv")
    means = {name: (float(rows[149][name]) + float(rows[199][name])) / 2 for name in names}
    assert_gives({name: float(rows_of("sweep.csv")[0][name]) for name in names}, means, 1e-6)
    assert "extent" not in murmur(f"run {scene} --steps 1")


def test_a_group_across_a_wrapped_edge_is_whole():
    p = herd()[:, 10:]
    np.save("a.npy", p % 100)
    wanted = {name: value for name, value in expected_of(p).items() if name != "milling"}
    assert_gives(murmur("measure a.npy --wrap 100x100"), wanted, 1e-6)


def test_pairs_are_sampled_and_a_dense_clump_is_no_harder():
    """A look at every link here would be 4 x 10^10 of them."""
    dice = np.random.default_rng(1)
    frame = dice.normal(size=(300_000, 4))
    frame[:100_000, :2] = 0
    frame[-1, 0] = 1e7
    np.save("a.npy", frame[None])
    result, sample = murmur("measure a.npy"), oracle.structure(*np.split(frame[::150], 2, axis=1))
    assert_gives(result, {name: sample[name] for name in ["extent", "correlation_length"]} | {"groups": 2})


def test_python_measures_as_the_command_does():
    np.save("a.npy", herd())
    program = """import json, murmur, numpy as np
print(json.dumps([murmur.measure(source).means for source in ("a.npy", np.load("a.npy"))]))
flock = murmur.Flock("starlings", count=300)
frames = flock.trajectory(20, every=20)
found = murmur.measure(frames)
assert (found.frames, found["count"]) == (2, 300) and "extent" not in flock.statistics()
assert found.by_frame["elongation"][1] == flock.statistics(structure=True)["elongation"]
for bad in (frames[0], "absent.csv", [[["a"]]], []):
    try:
        murmur.measure(bad)
    except murmur.Error:
        continue
    raise SystemExit(f"{bad} was measured")
"""
    out, said = python(program)
    for means in json.loads(out):
        assert_gives(murmur("measure a.npy"), means, 0)
    assert "Notice" in said and "left out" in said
