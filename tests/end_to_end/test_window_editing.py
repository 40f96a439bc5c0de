"""The window as an instrument: undo, files, presets, the panel and shows."""

import os
import signal
import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

from desktop import xdotool
from driver import failure, finish, murmur, pixels, save_heights, start, wait_until, write
from osc import bundle, message, send, typed


def kept(folder):
    return sorted(Path(os.environ["XDG_DATA_HOME"], "murmur", folder).glob("*.toml"))


def screen():
    return np.asarray(ImageGrab.grab(xdisplay=os.environ["DISPLAY"])).astype(int)


def test_each_gesture_is_one_undo_and_a_change_of_scene_loses_nothing(open_window):
    window = open_window("classic --record live.flock")
    x, y = window.place_of("Sight")
    window.drag((x, y), (x + 10, y), (x + 38, y))
    window.drag((700, 300), (800, 350))
    window.do("key 8")
    window.drag((500, 500), (600, 500), (700, 550))
    window.do("key x p")
    window.press("flee")
    assert len(kept("unsaved")) == 1
    # The scene, the surprise, the wall and the boids; and then the boids again.
    window.do("key ctrl+z ctrl+z ctrl+z ctrl+z")
    window.press("Redo")
    end = window.quit()
    assert end["count"] > 101 and "obstacle" not in end["scene"] and "colors" not in end["scene"]["view"]
    assert list(end["scene"]["steer"]) == ["sight"] and end["scene"]["steer"]["sight"] > 150
    assert murmur("run live.flock --backend cpu")["hash"] == end["hash"]


def test_edits_outlast_a_kill_and_are_offered_back_until_saved(open_window):
    window = open_window("classic")
    window.slide("Sight", 38)
    wait_until(lambda: kept("unsaved"))
    window.process.kill()
    finish(window.process, -signal.SIGKILL)

    window = open_window("flee")
    window.press("Restore them")
    window.do("key ctrl+s")
    window.enter("my flock")
    assert not kept("unsaved") and tomllib.loads(Path("my flock.toml").read_text())["steer"]["sight"] > 150
    window.press("Cohesion")
    window.do("key ctrl+s")
    assert "Cancel" not in window.places() and "cohesion" in Path("my flock.toml").read_text()
    assert "reloaded" not in window.quit()["said"] and not kept("unsaved")

    window = open_window("flee")
    assert "Restore them" not in window.places()
    window.press("Files", "my flock.toml")
    assert window.quit()["scene"]["steer"]["sight"] > 150


def test_two_windows_keep_their_own_drafts(open_window):
    first = open_window("classic")
    first.slide("Sight", 38)
    wait_until(lambda: kept("unsaved"))
    second = open_window("classic")
    assert "Restore them" not in second.places()
    second.slide("Sight", -20)
    sights = {window.quit()["scene"]["steer"]["sight"] for window in [second, first]}
    assert len(sights) == 2
    assert {tomllib.loads(path.read_text())["steer"]["sight"] for path in kept("unsaved")} == sights


def test_a_preset_that_another_window_has_saved_is_not_replaced_unasked(open_window):
    window = open_window("classic --set steer.cohesion=2")
    window.press("Scenes", "Preset name")
    other = Path(os.environ["XDG_DATA_HOME"], "murmur/presets/dusk.toml")
    other.parent.mkdir(parents=True, exist_ok=True)
    other.write_text("flock.count = 7")
    window.enter("dusk")
    assert other.read_text() == "flock.count = 7"
    window.press("Replace the preset")
    assert tomllib.loads(other.read_text())["steer"]["cohesion"] == 2


def test_edits_over_osc_outlast_a_change_of_scene_and_a_kill(open_window):
    window = open_window("classic --osc 0")
    port = window.process.stderr.readline().split(":")[-1].strip()
    send(port, bundle(message("/murmur/steer/sight", 77), typed("/murmur/preset", "s", "vicsek")))
    wait_until(lambda: kept("unsaved"))
    send(port, message("/murmur/vicsek/noise", 1.5))
    wait_until(lambda: len(kept("unsaved")) == 2)
    window.process.kill()
    classic, vicsek = (tomllib.loads(path.read_text()) for path in kept("unsaved"))
    assert (classic["steer"]["sight"], vicsek["vicsek"]["noise"]) == (77, 1.5)


def test_input_during_a_slow_frame_acts_where_it_was_made(open_window):
    window = open_window("classic --count 0")
    rock, box = window.place_of("Rock"), window.place_of("Box")
    window.process.send_signal(signal.SIGSTOP)
    for tool, start_x in [(rock, 600), (box, 1000)]:
        xdotool("mousemove {} {} click 1".format(*tool))
        xdotool(f"mousemove {start_x} 300 mousedown 1 mousemove {start_x + 60} 380 mouseup 1")
    window.process.send_signal(signal.SIGCONT)
    window.wait_for_frames(30)
    rock, box = window.quit()["scene"]["obstacle"]
    assert "shape" not in rock and box["shape"] == "box"
    assert box["size"][0] / box["size"][1] == pytest.approx(60 / 80, rel=0.02)
    # The rock's middle is where its drag began, and the box's is halfway along its own.
    apart = np.subtract(box["center"], rock["center"])
    assert abs(apart) / box["size"] == pytest.approx([430 / 60, 40 / 80], rel=0.02)
    assert rock["radius"] / box["size"][0] == pytest.approx(100 / 60, rel=0.02)


def test_a_dense_flock_is_offered_sampling_in_one_click(open_window):
    window = open_window("classic --count 15000 --set steer.max_speed=0.01")
    wait_until(lambda: window.wait_for_frames(1) or "Sample crowds" in window.places())
    window.press("Sample crowds")
    assert "Sample crowds" not in window.places()
    assert window.quit()["scene"]["flock"]["crowd_limit"] == 128


def test_the_browser_asks_before_it_replaces_and_stays_open_on_a_mistake(open_window):
    original = "# My comment.\nsteer.sight = 20\n"
    Path("maps").mkdir()
    save_heights("maps/my ## hills.png", np.eye(9))
    window = open_window(write("mine.toml", original))
    window.do("key ctrl+s")
    window.do("key Return")
    assert "Replace" in window.places() and Path("mine.toml").read_text() == original
    window.do("key Escape")
    window.press("Terrain", "Image")
    window.enter("nothing.png")
    assert "Cancel" in window.places()
    window.press("maps/", "my ", "Open")
    assert window.quit()["scene"]["terrain"]["image"].endswith("maps/my ## hills.png")
    assert Path("mine.toml").read_text() == original


def test_a_mesh_is_added_as_an_obstacle(open_window):
    write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
    window = open_window("classic")
    window.press("Obstacles", "Add a mesh…", "wedge.obj", "Open")
    assert window.quit()["scene"]["obstacle"] == [{"mesh": str(Path("wedge.obj").absolute()), "radius": 72}]


def test_a_preset_gets_a_thumbnail_and_is_blended_into(open_window):
    window = open_window("classic --set view.background=#204080 --set steer.cohesion=2")
    window.press("Scenes", "Preset name")
    window.enter("dusk")
    assert np.median(pixels(f"{kept('presets')[0]}.png"), axis=(0, 1)) == pytest.approx([32, 64, 128], abs=1)
    window.press("classic")
    window.do("key space p")
    window.slide("Blend seconds", -35)
    window.press("dusk")
    blues = set()
    wait_until(lambda: blues.add(int(np.median(screen()[100:600, 400:1200, 2]))) or 128 in blues)
    assert len(blues) > 2 and window.quit()["scene"]["steer"]["cohesion"] == 2


def test_the_panel_leads_with_a_few_rows_and_names_what_overrides_one(open_window):
    window = open_window("hunt --count 50")
    assert {"Cohesion", "Flee", "Max speed: species"} < set(
        window.places()
    ) and "Max force" not in window.places()
    window.press("Look", "ember", "Trails")
    assert "Palette: species" in window.places() and "fading" in window.places()
    window.do("key Escape")
    assert "fading" not in window.places()
    window.do("key 3")
    window.press("Strength")
    window.slide("Radius", -200)
    window.do("mousemove 800 400 mousedown 1")
    scene = window.quit()["scene"]
    assert scene["view"]["palette"] == "ember" and "trails" not in scene["view"]
    assert scene["pointer"]["weight"] == pytest.approx(-0.5, abs=0.02) and scene["pointer"][
        "radius"
    ] == pytest.approx(0.02 * 1800)


def test_the_inspector_keeps_off_its_boid(open_window):
    write("one.csv", "x,y,vx,vy\n500,80,0,0\n")
    window = open_window("classic --set flock.start_file=one.csv")
    window.do("key 4")
    window.click(1171, 160)
    window.wait_for_frames()
    assert window.place_of("Close")[0] < 700


def test_a_show_fills_the_screen_ignores_the_mouse_and_loops_its_recording(open_window):
    write("blue.toml", "view.background = '#204080'")
    murmur("host blue.toml --headless --port 0 --steps 20 --backend cpu --record take.flock")
    window = open_window("take.flock --show --monitor 0 --osc 0")
    port = window.process.stderr.readline().split(":")[-1].strip()
    assert not window.widgets.exists()
    shots = []
    # Twenty steps are over in a third of a second, so only a loop keeps the picture changing.
    window.wait_for_frames(30)
    wait_until(lambda: shots.append(screen()) or not np.array_equal(shots[0], shots[-1]))
    assert all(tuple(shots[-1][row, column]) == (32, 64, 128) for row in [9, -9] for column in [9, -9])
    window.click(900, 500)
    send(port, message("/murmur/view/size", 20))
    window.do("key Escape")
    assert "Take over" in window.places()
    end = window.quit()
    assert end["scene"]["view"]["size"] == 20 and "this is a replay" not in end["said"]


def test_the_projector_shows_the_picture_alone_and_the_tools_still_aim(open_window):
    window = open_window("classic --count 0 --set view.background=#204080")
    window.do("key space")
    window.press("Show", "Projector")
    projector = xdotool("search --sync --name projector").split()[0]
    window.do("windowmove", projector, 1400, 0)
    window.do("windowfocus", window.id)
    # A quarter of the way across the preview, which is 938 pixels wide.
    window.click(342 + 234, 360)
    shown = screen()[:540, 1400:2360]
    rows, columns = np.nonzero(np.abs(shown - [32, 64, 128]).max(2) > 40)
    assert len(rows) < 400 and [columns.mean(), rows.mean()] == pytest.approx([240, 270], abs=9)
    window.press("Projector")
    assert screen()[:540, 1400:2360].max() == 0 and window.quit()["count"] == 1


@pytest.mark.usefixtures("open_window")
def test_a_monitor_that_is_not_there_is_named_with_those_that_are():
    assert "--projector: there is no monitor '3'; this display has 0 (" in failure(2, "classic --projector 3")


def test_a_playlist_is_made_in_the_window_and_opens_as_a_scene_does(open_window):
    window = open_window(write("mine.toml", "flock.count = 7"))
    window.press("Show", "Add scene", "Scenes", "vicsek", "Add scene")
    window.quit()
    window = open_window("classic")
    window.press("Restore them", "Show", "Save…", "Save")
    window.quit()
    assert not kept("unsaved")
    assert tomllib.loads(Path("show-001.toml").read_text())["play"] == [
        {"source": "mine.toml"},
        {"source": "vicsek"},
    ]
    assert murmur("show-001.toml --frames 2")["count"] == 7
    assert "is a playlist" in finish(start("run show-001.toml --steps 1"), 2)[1]


def test_the_eraser_takes_a_whole_stroke_and_no_other(open_window):
    window = open_window("classic --count 0")
    window.press("Wall")
    window.drag((500, 300), (600, 300), (700, 350), (800, 300))
    window.drag((500, 500), (600, 500), (700, 550))
    window.press("Erase")
    window.click(650, 325)
    walls = window.quit()["scene"]["obstacle"]
    # The first stroke is in the upper half of the world, which is 360 high, and the second in the lower.
    assert len(walls) >= 2 and min(wall["center"][1] for wall in walls) > 180
