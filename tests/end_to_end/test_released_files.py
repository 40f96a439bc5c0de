"""What each release saved opens whole, and its recordings replay to their hashes."""

import os
import shutil
from pathlib import Path

import pytest

from driver import ROOT, murmur

FIXTURES = ROOT / "tests/fixtures"
SAVED = [
    (listing.parent.name, *line.split())
    for listing in sorted(FIXTURES.glob("*/expected.txt"))
    for line in listing.read_text().splitlines()
]
SNAPSHOTS = [saved for saved in SAVED if b"RECD" not in Path(FIXTURES, *saved[:2]).read_bytes()[:99]]


@pytest.fixture
def users_folder(empty_folder_without_a_display):
    shutil.copytree(FIXTURES / "v2/user", Path(os.environ["XDG_DATA_HOME"], "murmur"))


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
@pytest.mark.parametrize(("version", "name", "steps", "expected"), SAVED)
def test_a_flock_file_gives_the_hash_that_its_release_gave(version, name, steps, expected, backend):
    assert murmur(f"run --steps {steps} --backend {backend}", FIXTURES / version / name)["hash"] == expected


@pytest.mark.parametrize(("version", "name", "steps", "expected"), SNAPSHOTS)
def test_a_snapshot_keeps_its_arithmetic_when_it_is_saved_again(version, name, steps, expected):
    murmur("run --steps 1 --save again.flock --backend cpu", FIXTURES / version / name)
    assert murmur(f"run again.flock --steps {int(steps) - 1} --backend cpu")["hash"] == expected


@pytest.mark.usefixtures("users_folder")
def test_a_preset_a_draft_and_a_playlist_open(open_window):
    window = open_window("dusk")
    scene = window.quit()["scene"]
    assert (scene["flock"]["count"], scene["steer"]["cohesion"]) == (90, 2)
    assert scene["view"]["background"] == "#204080"

    unsaved = Path(os.environ["XDG_DATA_HOME"], "murmur/unsaved")
    (unsaved / "offered").unlink()
    (unsaved / "classic-001.toml").touch()
    window = open_window("flee")
    window.press("Restore them")
    scene = window.quit()["scene"]
    assert scene["steer"]["sight"] == 174 and scene["obstacle"] == [{"center": [364.5, 150], "radius": 18}]

    assert murmur("--frames 2", unsaved / "playlist-001.toml")["count"] == 90
