"""Works the window at random, or lets it loop a playlist of the scenes, and prints its memory each minute.

xvfb-run -s "-screen 0 1600x1000x24" /usr/bin/python3 tests/end_to_end/soak.py [MINUTES] [--playlist]
"""

import argparse
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

from desktop import Window
from driver import MURMUR, SCENES, murmur, write

KEYS = [*"1234567890rnchhvxp", "space", "space", "Right", "Home", "Tab Tab", "Escape", "Escape", "Return"]
KEYS += ["ctrl+z", "ctrl+z ctrl+z ctrl+z", "ctrl+shift+z"]
SHOWN = [scene for scene in SCENES if scene != "million"]


def act(window, dice):
    def anywhere():
        return dice.randrange(350, 900), dice.randrange(60, 600)

    def in_panel():
        # Below the boid count, whose largest values would make the soak one of a few slow frames.
        return dice.randrange(20, 320), dice.randrange(235, 600)

    def open_scene():
        name = dice.choice(SHOWN)
        text = subprocess.check_output([MURMUR, "scenes", name], text=True)
        window.drop(Path(write(f"{name}.toml", text)))

    actions = {
        lambda: window.do("key " + dice.choice(KEYS)): 6,
        lambda: window.drag(anywhere(), anywhere(), anywhere(), button=dice.choice([1, 1, 2, 3])): 5,
        lambda: window.drag(in_panel(), in_panel()): 6,
        # The tabs, but for Files, whose dialog could write anywhere.
        lambda: window.click(dice.choice([40, 40, 105, 170]), 146): 2,
        lambda: window.do("click --repeat 3", dice.choice([4, 5])): 2,
        lambda: window.do("windowsize", window.id, dice.randrange(1, 1500), dice.randrange(1, 950)): 0.3,
        lambda: window.do("windowsize", window.id, 1280, 720): 1,
        open_scene: 1,
    }
    dice.choices(list(actions), list(actions.values()))[0]()


def write_playlist():
    """Every scene, a blend within one world, and a snapshot."""
    valleys = subprocess.check_output([MURMUR, "scenes", "valleys"], text=True)
    write("cold.toml", valleys.replace('palette = "sunset"', 'palette = "ocean"'))
    murmur("run hunt --steps 50 --save hunt.flock")
    sources = [*SHOWN, "valleys", "cold.toml", "hunt.flock"]
    return write(
        "show.toml",
        "blend = 1\n" + "".join(f'[[play]]\nsource = "{name}"\nseconds = 3\n' for name in sources),
    )


def soak(minutes, plays):
    dice = random.Random(1)
    with open("said.txt", "w") as said:
        window = Window(write_playlist() if plays else "valleys", env={"MURMUR_GL_DEBUG": "1"}, stderr=said)
    if plays:
        window.do("key Tab")
    for minute in range(1, minutes + 1):
        end, sizes = time.monotonic() + 60, []
        while time.monotonic() < end:
            if plays:
                time.sleep(0.5)
            else:
                act(window, dice)
            assert window.process.poll() is None, Path("said.txt").read_text()[-5000:]
            sizes.append(int(Path(f"/proc/{window.process.pid}/statm").read_text().split()[1]) >> 8)
        print(f"minute {minute}: {min(sizes)} to {max(sizes)} MiB", flush=True)
    print(window.quit()["frames"], "frames, and a clean exit")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("minutes", type=int, nargs="?", default=10)
    parser.add_argument("--playlist", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        os.mkdir(Path(folder, "work"))
        os.chdir(Path(folder, "work"))
        soak(options.minutes, options.playlist)
