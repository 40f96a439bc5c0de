"""Tracks, against events and against their formulas."""

import numpy as np
import pytest

from driver import BACKENDS, failure, finish, murmur, noticed, pixels, start, trajectory, write

# A lone boid that cannot move by itself shows the wind of each step.
ADRIFT = "world.size = [4000, 4000]\nsteer.max_speed = 0\n"
DOT = """world.size = [200, 100]
flock = { count = 1, start = "box", start_min = [140, 50], start_max = [140, 50] }
steer.max_speed = 0
[view]
shape = "disc"
background = "#000000"
palette = "tint"
"""


def track(key, steps, values, more=""):
    return f'[[track]]\nkey = "{key}"\nsteps = {steps}\nvalues = {values}\n{more}\n'


def winds(more, steps=(4, 14, 34), values=(1, 3, -2), count=70):
    scene = ADRIFT + track("wind.velocity", list(steps), [[value, 0] for value in values], more)
    return np.diff(trajectory(scene, count, [[2000, 2000, 0, 0]])[0][:, 0, 0])


def middle_of(name):
    rows, columns = np.indices(pixels(name).shape[:2]) + 0.5
    light = pixels(name).sum(2)
    return [np.average(columns, weights=light), np.average(rows, weights=light)]


@pytest.mark.parametrize(
    ("ease", "curve"),
    [("linear", lambda t: t), ("smooth", lambda t: 3 * t**2 - 2 * t**3), ("hold", np.floor)],
)
def test_an_ease_follows_its_formula_and_holds_at_both_ends(ease, curve):
    step = np.arange(70)
    expected = 1 + 2 * curve(np.clip((step - 4) / 10, 0, 1)) - 5 * curve(np.clip((step - 14) / 20, 0, 1))
    assert winds(f'ease = "{ease}"') == pytest.approx(expected, abs=1e-4)


def test_a_loop_goes_on_at_its_first_point():
    assert winds("loop = true")[34:64] == pytest.approx(winds("")[4:34], abs=1e-4)


def test_a_spline_passes_its_points_without_a_corner_or_an_overshoot():
    wind = winds('ease = "spline"', (0, 20, 40, 60), (0, 1, 4, 4))
    assert wind[[0, 20, 40, 60]] == pytest.approx([0, 1, 4, 4], abs=1e-4)
    assert np.diff(wind).min() > -1e-4 and np.diff(wind)[19] == pytest.approx(0.1, abs=0.01)
    assert np.abs(np.diff(wind, 2)).max() < 0.04


@pytest.mark.parametrize("backend", BACKENDS)
def test_tracks_act_as_events_would_and_survive_a_snapshot(backend):
    scene = """flock.count = 300
    [[species]]
    name = "a"
    count = 300
    [[obstacle]]
    moving = true
    """
    ramps = {
        "steer.cohesion": (1, 3),
        "food.weight": (0, 2),
        "terrain.weight": (0, 1),
        "wind.curl": (1, 0),
        "species.a.max_speed": (3, 5),
        "steer.sight": (50, 82),
        "obstacle.0.center": (np.array([100, 100]), np.array([420, 260])),
    }
    tracks = "".join(track(key, [0, 16], np.array(ends).tolist()) for key, ends in ramps.items())
    events = ""
    for step in range(17):
        values = {
            key: np.array(low + (high - low) * step / 16).tolist() for key, (low, high) in ramps.items()
        }
        events += f"[[event]]\nstep = {step}\n[event.set]\n"
        events += "".join(f'"{key}" = {value}\n' for key, value in values.items())
    run = f"run --backend {backend} --steps"
    expected = murmur(f"{run} 24", write("events.toml", scene + events))["hash"]
    murmur(f"{run} 9 --save half.flock", write("tracks.toml", scene + tracks))
    assert murmur(f"{run} 24 tracks.toml")["hash"] == murmur(f"{run} 15 half.flock")["hash"] == expected
    assert murmur(f"{run} 24", write("still.toml", scene))["hash"] != expected


def test_a_rules_uniform_and_a_whole_number_have_tracks():
    scene = finish(start("scenes reynolds"))[0]
    name = next(word for word in scene.split("uniform float ")[1].split() if word.isidentifier())
    still = murmur("run --steps 9 --backend cpu", write("still.toml", scene))
    scene += track(f"rule.{name}", [0, 8], [1, 2]) + track("flock.count", [0, 8], [10, 50])
    result = murmur("run --steps 5 --backend cpu", write("tracks.toml", scene))
    assert result["count"] == 30 != still["count"]
    assert murmur("verify tracks.toml --steps 12")["count"] == 50


def test_a_ramp_from_zero_compiles_no_shader_on_the_way(tmp_path):
    def programs(steps):
        folder = tmp_path / str(steps)
        folder.mkdir()
        env = {"MESA_SHADER_CAPTURE_PATH": str(folder), "MESA_SHADER_CACHE_DISABLE": "true"}
        murmur(f"render ramps.toml --backend gpu --size 64x36 --out f%d.png --steps {steps}", env=env)
        return len(list(folder.iterdir()))

    keys = ["food.weight", "wind.curl", "terrain.weight", "shape.weight", "view.glow", "view.shutter"]
    write(
        "ramps.toml",
        'shape.text = "I"\nview.terrain = "hidden"\n' + "".join(track(key, [2, 6], [0, 1]) for key in keys),
    )
    assert programs(1) == programs(9) > 0


def test_the_camera_and_colours_are_evaluated_between_steps():
    scene = DOT + track("view.center", [0, 1, 2], [[100, 50], [120, 50], [120, 70]], 'ease = "smooth"')
    scene += track("view.tint", [0, 2], ["#ff0000", "#0000ff"])
    murmur("render --size 200x100 --fps 240 --out f%d.png", write("a.toml", scene))
    assert middle_of("f1.png") == pytest.approx([140 - 20 * 0.15625, 50], abs=0.1)
    assert middle_of("f6.png") == pytest.approx([120, 40], abs=0.1)
    assert pixels("f4.png")[50, 120].tolist() == [128, 0, 128]
    assert pixels("f8.png")[30, 120].tolist() == [0, 0, 255]


def test_roll_turns_the_picture_with_its_trails_and_a_narrow_field_magnifies():
    murmur("render --size 200x100 --steps 0 --out roll.png --set view.roll=90", write("a.toml", DOT))
    assert middle_of("roll.png") == pytest.approx([100, 10], abs=0.1)
    laid = DOT.replace('"disc"', '"none"\ntrails = "lasting"') + "[wind]\nvelocity = [-2, 0]\n"
    write("laid.toml", laid + track("view.roll", [0, 10], [0, 90]))
    murmur("render laid.toml --size 200x100 --out laid.png")
    assert middle_of("laid.png") == pytest.approx([100, 20], abs=0.6)

    deep = DOT.replace("[200, 100]", "[200, 100, 100]").replace("[140, 50]", "[140, 50, 50]")
    write("deep.toml", deep + 'yaw = 0\npitch = 0\nhorizon = "#000000"\nfield_of_view = 30')
    murmur("render deep.toml --size 200x100 --steps 0 --out deep.png")
    distance = 1.3 * np.linalg.norm([200, 100, 100])
    assert middle_of("deep.png")[0] - 100 == pytest.approx(50 * 40 / distance / np.tan(np.pi / 12), abs=0.15)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (track("steer.cohesoin", [0], [1]), "steer.cohesion"),
        (track("steer.cohesion", [0, 5], [1]), "a value for each step"),
        (track("steer.cohesion", [5, 5], [1, 2]), "must rise"),
        (track("steer.cohesion", [-1], [1]), "step"),
        (track("steer.cohesion", [0], [1], 'ease = "bounce"'), "linear"),
        (track("steer.cohesion", [0], [1], "loops = true"), "loops"),
        (track("steer.max_speed", [0, 1], [1, -1]), "steer.max_speed"),
        (track("view.palette", [0], ["ink"]), "[[event]]"),
        (track("seed", [0], [1]), "how a run starts"),
        (track("food.position", [0], [[1, 2, 3]]), "2D"),
        (track("obstacle.3.center", [0], [[1, 2]]), "obstacle"),
        (track("view.zoom", [0], [1]) * 2, "two tracks"),
    ],
)
def test_a_bad_track_is_named_with_its_line(text, said):
    message = failure(2, "run --steps 1 --backend cpu", write("bad.toml", text))
    assert said in message and "bad.toml:" in message


def test_a_track_that_overrides_an_event_or_a_flag_says_so():
    scene = track("steer.cohesion", [0], [2])
    assert "has a track" in noticed("run --steps 1 --set steer.cohesion=3", write("a.toml", scene))[1]
    event = '[[event]]\nstep = 1\nset = { "steer.cohesion" = 3 }'
    assert "has a track" in noticed("run --steps 1", write("b.toml", scene + event))[1]
