import os
import random
import shutil
import signal
import time
from pathlib import Path

import numpy as np
import pytest
from Xlib import Xatom, display

from driver import (
    MURMUR,
    ROOT,
    edited_shaders,
    finish,
    murmur,
    pixels,
    save_heights,
    start,
    wait_until,
    write,
)

# In a window of 1280 x 720.
BESIDE_PANELS = np.s_[60:640, 345:]
MIDDLE = [811, 360]


def lit_center(name, area=BESIDE_PANELS):
    rows, columns = np.nonzero(pixels(name)[area].max(2) > 100)
    return [columns.mean() + area[1].start, rows.mean() + area[0].start]


def recorded_steps(name):
    """How far a recording in progress has been written."""
    return murmur(f"run {name}.part --backend cpu")["step"]


def test_dragging_adds_boids_a_slider_sets_its_key_and_both_replay(open_window):
    window = open_window("classic --record live.flock")
    window.drag(*((700 + 20 * part, 300 + 10 * part) for part in range(11)))
    window.slide("Sight", 38)
    wait_until(lambda: recorded_steps("live.flock") > 120)
    end = window.quit()
    assert end["count"] > 105 and 130 < end["scene"]["steer"]["sight"] < 175
    colours = pixels("last.png")[BESIDE_PANELS]
    assert (colours.max(2) == 0).mean() > 0.8 and len(
        np.unique(colours[colours.max(2) == 255] // 64, axis=0)
    ) > 12
    for backend in ["cpu", "reference"]:
        replay = murmur(f"run live.flock --backend {backend}")
        assert replay["hash"] == end["hash"] and replay["hashes_checked"] > 1


def test_a_typed_value_counts_when_finished_and_only_for_its_own_row(open_window):
    window = open_window("classic")
    for row, typed, ending in [("Sight", "77", "Return"), ("Count", "5", "Escape")]:
        window.do("keydown ctrl")
        window.press(row)
        window.do("keyup ctrl")
        window.do("type --delay 100", typed)
        window.do("key", ending)
    window.press("Separation")
    end = window.quit()
    assert (end["scene"]["steer"]["sight"], end["count"]) == (77, 100)
    assert end["scene"]["steer"]["separation"] == pytest.approx(2.5, abs=0.1)


def test_sliders_and_typing_do_not_leak_to_the_flock(open_window):
    window = open_window("classic")
    window.drag(window.place_of("Sight"), (600, 301), (800, 400))
    window.press("Search")
    window.do("type", "n s v r")
    end = window.quit()
    assert end["count"] == 100 and "seed" not in end["scene"] and os.listdir() == ["last.png"]


@pytest.mark.parametrize("scale", [1, 2])
def test_a_click_lands_under_the_pointer_at_any_scale(open_window, scale):
    server = display.Display()
    server.screen().root.change_property(
        Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, f"Xft.dpi: {96 * scale}\n".encode()
    )
    server.sync()
    window = open_window("classic --count 0")
    window.do("key space")
    window.do(f"mousemove {500 * scale} {500 * scale}")
    window.do("click --repeat 3 --delay 200 4")
    window.click(900 * scale, 300 * scale)
    assert window.quit()["scene"]["view"]["zoom"] == pytest.approx(1.2**3)
    assert pixels("last.png").shape == (720 * scale, 1280 * scale, 3)
    area = np.s_[60 * scale : 640 * scale, 345 * scale :]
    assert lit_center("last.png", area) == pytest.approx([900 * scale, 300 * scale], abs=12 * scale)


def test_resizing_checking_and_switching_backend_leave_the_flock_alone(open_window):
    window = open_window("classic")
    window.press("Measure", "CPU")
    for size in ["1 1", "300 900", "1280 720"]:
        window.do(f"windowsize {window.id} {size}")
    window.do("key c")
    assert "Equal, bit for bit: all 100 boids" in window.process.stderr.readline()
    end = window.quit()
    assert end["backend"] == "cpu" and end["hash"] == murmur(f"run classic --steps {end['step']}")["hash"]


def test_measuring_the_structure_leaves_the_flock_alone(open_window):
    window = open_window("falcon --count 2000")
    window.press("Measure", "Structure", "Main group")
    window.wait_for_frames(10)
    end = window.quit()
    assert end["hash"] == murmur(f"run falcon --count 2000 --steps {end['step']}")["hash"]


def test_a_resize_may_come_at_any_moment_of_a_frame(open_window):
    window = open_window("classic")
    dice = random.Random(1)
    for _ in range(3000):
        window.target.configure(width=dice.choice([1, 2, 300, 1280]), height=dice.choice([1, 2, 300, 720]))
        window.server.sync()
        time.sleep(dice.uniform(0, 0.001))
    window.do("windowsize", window.id, 1280, 720)
    end = window.quit()
    assert end["hash"] == murmur(f"run classic --steps {end['step']}")["hash"]
    assert pixels("last.png").shape == (720, 1280, 3)


def test_a_window_can_lose_its_size_and_move_to_a_denser_screen(open_window):
    screen = {"LD_PRELOAD": str(Path(MURMUR).parent / "tests/libfake_screen.so")}
    window = open_window("classic --count 0 --size 2560x1440", env=screen)
    window.do("key space")
    for density in "0212":
        write("density.txt", density)
        window.wait_for_frames()
    window.slide("Sight", 76)
    window.click(1800, 600)
    end = window.quit()
    assert end["count"] == 1 and 130 < end["scene"]["steer"]["sight"] < 175
    assert lit_center("last.png", np.s_[120:1280, 690:]) == pytest.approx([1800, 600], abs=24)


def test_a_check_can_end_in_a_frame_that_draws_no_boids(open_window):
    window = open_window("classic --set view.shape=none")
    window.do("key space c")
    assert "Equal" in window.process.stderr.readline()
    assert "OpenGL" not in window.quit()["said"]


def test_tools_place_move_and_erase_obstacles(open_window):
    window = open_window("classic")
    window.do("key 6")
    window.drag((600, 300), (640, 300))
    window.click(1000, 500)
    window.do("key 9")
    window.drag((600, 300), (700, 400))
    window.do("key 0")
    window.click(1000, 500)
    assert window.quit()["scene"]["obstacle"] == [{"center": [264.5, 200], "radius": 20}]


@pytest.mark.parametrize("env", [{}, {"MESA_GL_VERSION_OVERRIDE": "3.3"}])
def test_a_click_selects_the_nearest_boid_and_the_camera_follows_it(open_window, env):
    write("two.csv", "x,y,vx,vy\n250,100,0,0\n450,250,0,0\n")
    window = open_window("classic --set flock.start_file=two.csv", env=env)
    window.do("key 4")
    window.click(1080, 490)
    window.press("Follow", "Close")
    assert window.quit()["scene"]["view"]["follow"] == 1
    assert lit_center("last.png", np.s_[200:640, 500:]) == pytest.approx(MIDDLE, abs=8)


def test_dropped_files_open(open_window):
    save_heights("my hills.png", np.eye(9))
    window = open_window("classic")
    window.drop(Path(write("wide.toml", "steer.sight = 77")))
    window.drop(Path("my hills.png"))
    scene = window.quit()["scene"]
    assert scene["steer"]["sight"] == 77 and scene["terrain"]["image"].endswith("my hills.png")


def test_edits_reload_and_broken_ones_leave_the_flock_running(open_window):
    shutil.copytree(ROOT / "shaders", "shaders")
    window = open_window(write("a.toml", "steer.sight = 20"), "--shaders", "shaders", "--record", "a.flock")
    write("a.toml", "steer.sight = 30")
    assert "reloaded" in window.process.stderr.readline()
    write("a.toml", "steer.sight = -1")
    assert "a.toml:1" in window.process.stderr.readline()
    write("shaders/models/steer.glsl", "not GLSL")
    write("shaders/draw/sprite.frag", "out vec4 fragment; void main() { fragment = vec4(0, 1, 0, 1); }")
    assert "shaders" in window.process.stderr.readline()
    broken_at = recorded_steps("a.flock")
    wait_until(lambda: recorded_steps("a.flock") > broken_at + 120)
    end = window.quit()
    assert end["scene"]["steer"]["sight"] == 30 and end["step"] > 60
    assert (pixels("last.png") == [0, 255, 0]).all(2).sum() > 1000


def test_an_edit_to_the_scene_file_keeps_what_the_hand_has_changed(open_window):
    window = open_window(write("a.toml", "steer = { sight = 20, cohesion = 2 }"))
    window.slide("Sight", 38)
    window.click(800, 300)
    write("a.toml", "steer = { sight = 20, cohesion = 3 }")
    assert "reloaded" in window.process.stderr.readline()
    end = window.quit()
    assert (
        end["count"] > 100 and end["scene"]["steer"]["sight"] > 130 and end["scene"]["steer"]["cohesion"] == 3
    )


def test_the_gpu_button_checks_the_kernels(open_window):
    shaders = edited_shaders("models/steer_options.glsl", "ODD_FACTOR", "0.9872F")
    window = open_window("host classic --port 0 --backend cpu --shaders", shaders)
    window.press("Measure", "GPU")
    end = window.quit()
    assert (end["backend"], end["exact"]) == ("cpu", True) and "cannot share a flock" in end["said"]


def test_a_saved_picture_has_the_trails_that_render_draws(open_window):
    window = open_window("turtles")
    window.wait_for_frames(20)
    window.do("key space")
    window.press("Files", "Snapshot…", "Save", "Save a PNG…", "Save")
    wait_until(Path("turtles-001.png").exists)
    end = window.quit()
    assert "a snapshot holds no trails" in end["said"]
    murmur(f"render turtles --steps {end['step']} --size 1920x1080 --out rendered.png")
    assert np.array_equal(pixels("turtles-001.png"), pixels("rendered.png"))


def test_the_save_buttons_write_files_that_open(open_window):
    window = open_window("classic --set steer.sight=33")
    window.do("key space")
    window.press("Files", "Snapshot…", "Save", "Save a PNG…", "Save")
    wait_until(Path("classic-001.png").exists)
    window.press("NPY", "Save")
    wait_until(Path("classic-001.npy").exists)
    window.press("Scene…", "Save")
    end = window.quit()
    assert murmur("run classic-001.flock --steps 0")["hash"] == end["hash"]
    assert murmur(f"run classic-001.toml --steps {end['step']}")["hash"] == end["hash"]
    assert pixels("classic-001.png").shape == (1080, 1920, 3) and np.load("classic-001.npy").shape == (
        601,
        100,
        4,
    )


def test_a_killed_recording_opens_and_scrubs(open_window):
    window = open_window("classic --record cut.flock")
    wait_until(lambda: recorded_steps("cut.flock") > 200)
    window.process.kill()
    finish(window.process, -signal.SIGKILL)
    assert "cut short" in finish(start("run cut.flock.part"))[1]
    length = murmur("run cut.flock.part")["step"]
    window = open_window("cut.flock.part")
    window.press("Timeline")
    window.wait_for_frames(length)  # a seek takes at least one step a frame
    end = window.quit()
    assert end["step"] == pytest.approx(length / 2, abs=length / 20)
    assert end["hash"] == murmur(f"run classic --steps {end['step']}")["hash"]


def test_a_guests_drag_reaches_the_host(open_window):
    host = start("host classic --headless --port 0 --backend cpu --json")
    try:
        window = open_window("join", host.stderr.readline().split()[-1])
        window.drag((700, 300), (800, 350))
    finally:
        host.terminate()
    while "has ended" not in (line := window.process.stderr.readline()):
        assert line
    end = window.quit()
    assert end["count"] > 100 and end["hash"] in finish(host)[0]


@pytest.mark.usefixtures("open_window")
@pytest.mark.parametrize("version", ["3.3", "4.1"])
def test_an_older_driver_still_opens_the_window(version):
    end = murmur(
        "classic --set world.rate=1 --frames 30 --screenshot old.png",
        env={"MESA_GL_VERSION_OVERRIDE": version},
    )
    assert end["backend"] == "cpu" and end["frames"] == 30
    assert lit_center("old.png") == pytest.approx(MIDDLE, abs=40)


def test_live_coding_keeps_the_flock_and_its_sliders_survives_a_mistake_and_replays(open_window):
    rule = "uniform float pace = 1.0; // [0, 4]\n"
    rule += "void respond(inout Boid self) { self.velocity = vec2(pace, 0); }\n"
    window = open_window("classic --record live.flock")
    window.drop(Path(write("mine.glsl", rule)))
    window.slide("Pace", 40)
    write("mine.glsl", rule.replace("pace, 0", "pace, oops"))
    while "mine.glsl:2:60: unknown name 'oops'" not in window.process.stderr.readline():
        assert window.process.poll() is None
    window.click(800, 400)
    write("mine.glsl", "uniform bool sinks = false;\n" + rule.replace("pace, 0", "pace, sinks"))
    wait_until(lambda: "Sinks" in window.widgets.read_text())
    window.click(*np.add(window.place_of("Sinks"), (-70, 0)))
    end = window.quit()
    assert end["count"] > 100 and end["scene"]["rule"]["sinks"] and 2.5 < end["scene"]["rule"]["pace"] < 3.6
    assert end["mean_speed"] == pytest.approx(np.hypot(end["scene"]["rule"]["pace"], 1), rel=1e-5)
    Path("mine.glsl").unlink()
    for backend in ["gpu", "reference"]:
        assert murmur(f"run live.flock --backend {backend}")["hash"] == end["hash"]


def test_a_built_in_rule_can_be_taken_out_and_edited(open_window):
    window = open_window("reynolds --count 50 --backend cpu")
    window.press("Edit the rule")
    rule = Path("reynolds-001.glsl").read_text()
    write("reynolds-001.glsl", rule.replace("limit(self.velocity + change, speed)", "vec(0.0, 0.25)"))
    while "reloaded reynolds-001.glsl" not in window.process.stderr.readline():
        assert window.process.poll() is None
    window.wait_for_frames(20)
    end = window.quit()
    assert end["mean_speed"] == pytest.approx(0.25) and end["scene"]["rule"]["separation"] == 1.9


def test_a_rules_matrix_has_a_control_for_each_number_and_its_totals_are_plotted(open_window):
    window = open_window("life --count 60 --backend cpu")
    window.slide("likes 8", -100)
    likes = window.quit()["scene"]["rule"]["likes"]
    assert likes[1][2] < 0.5 and likes[1][:2] == [0.37, 0.7] and likes[2][1] == -0.27

    window = open_window("epidemic --count 500 --backend cpu")
    window.press("Measure")
    window.wait_for_frames(10)
    assert "total_infected" in window.places()


def test_populations_are_plotted_and_an_edited_living_world_replays(open_window):
    window = open_window("pasture --count 100 --keep-density --set flock.capacity=99000 --record a.flock")
    window.click(700, 400)
    window.slide("Regrowth", -30)
    window.press("Undo", "Undo", "Measure")
    window.wait_for_frames(10)
    assert {"count_sheep", "count_wolves"} <= set(window.places())
    window.do("key space")
    window.press("Files", "Cells as NPY", "Save")
    wait_until(Path("pasture-001.npy").exists)
    end = window.quit()
    assert murmur("run a.flock --backend cpu --cells replayed.npy")["hash"] == end["hash"]
    assert Path("pasture-001.npy").read_bytes() == Path("replayed.npy").read_bytes()


def test_keys_are_added_moved_and_deleted_on_the_timeline_and_scrubbing_is_exact(open_window):
    scene = '[[track]]\nkey = "steer.cohesion"\nsteps = [0, 100, 300]\nvalues = [1, 3, 0]\n'
    window = open_window("", write("ramp.toml", scene))
    x, y = window.place_of("steer.cohesion")
    ruler = window.place_of("Timeline")[1]
    # The middle of a lane is step 300.
    window.drag((x, y), (x + 30, y), (x + 60, y))
    window.click(x + 30, ruler)
    window.wait_for_frames(40)
    window.slide("Cohesion", 40)
    window.press("Key")
    window.click(x - 40, ruler)
    window.wait_for_frames(40)
    window.press("Key", "\N{MULTIPLICATION SIGN}")
    window.do("mousemove", *window.place_of("Alignment"))
    window.do("click 3")
    window.drag((x + 50, window.place_of("Timeline")[1]), (x, window.place_of("Timeline")[1]))
    window.wait_for_frames(40)
    result = window.quit()
    cohesion, alignment = result["scene"]["track"]
    assert cohesion["steps"][:2] == [0, 100] and 300 < cohesion["steps"][2] < cohesion["steps"][3]
    assert cohesion["values"][2] > 2.5 and cohesion["values"][3] == 0
    assert alignment["key"] == "steer.alignment" and 200 < alignment["steps"][0] < 300
    assert result["step"] == pytest.approx(300, abs=3)
    write(
        "edited.toml",
        f'[[track]]\nkey = "steer.cohesion"\nsteps = {cohesion["steps"]}\nvalues = {cohesion["values"]}',
    )
    assert murmur("run edited.toml --steps", result["step"])["hash"] == result["hash"]
