"""The manual's examples, and the package."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import meshio
import numpy as np
import pytest

from driver import MURMUR, ROOT, edited_shaders, murmur, pixels, python, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def save_an_artists_files():
    write("logo.svg", '<svg viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="orange"/></svg>')
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "anoisesrc=d=2", "song.mp3"], check=True)
    faces = {"triangle": np.array([[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]], np.int32)}
    for name in ["fish.stl", "statue.ply"]:
        meshio.Mesh(np.eye(4, 3, -1), faces).write(name)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:sh|toml|python|c)")], ids=lambda page: page.name
)
def test_examples_run(page, monkeypatch):
    """Blocks marked `sh`, `python` or `c` run in order; `console` ones need a display or more time."""
    monkeypatch.setenv("PATH", f"{Path(MURMUR).parent}:{Path(sys.executable).parent}:{os.environ['PATH']}")
    if page.name == "directing.md":
        save_an_artists_files()
    for scene in blocks(page, "toml"):
        command = "host --headless --port 0" if "[[play]]" in scene else "run"
        named = re.match(r"# (\S+\.toml)\n", scene)
        file = write(named[1] if named else "example.toml", scene)
        assert murmur(f"{command} --steps 2 --backend cpu", file)["count"] > 0
    for example in blocks(page, "sh"):
        done = subprocess.run(["bash", "-e"], input=example, text=True, capture_output=True, check=False)
        assert done.returncode == 0, example + done.stderr
    for example in blocks(page, "python"):
        assert python(example)[1] == ""
    for example in blocks(page, "c"):
        build = Path(MURMUR).parent
        flags = ["-std=c99", "-Wall", "-Werror", f"-I{ROOT}/include", f"-L{build}", f"-Wl,-rpath,{build}"]
        subprocess.run(["cc", write("example.c", example), *flags, "-lmurmur"], check=True)
        assert subprocess.check_output(["./a.out"]) != b""


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\(([^)#:]+)[#)]", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.skipif(
    os.environ.get("MURMUR_PACKAGES", "apt") != "apt", reason="a .deb needs Debian's libraries"
)
def test_the_package_holds_a_program_that_runs_from_an_empty_folder():
    subprocess.run(
        ["cpack", "--config", Path(MURMUR).with_name("CPackConfig.cmake"), "-B", Path.cwd()], check=True
    )
    package = next(Path().glob("murmur_*.deb"))
    assert "libglfw3" in subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    subprocess.run(["dpkg-deb", "--extract", package, "root"], check=True)
    for name in ["include/murmur.h", "lib/libmurmur.so.0", "lib/libmurmur.a", "lib/pkgconfig/murmur.pc"]:
        assert Path("root/usr", name).exists()
    share = Path("root/usr/share")
    assert "keep\\-density" in (share / "man/man1/murmur.1").read_text()
    assert (share / "applications/murmur.desktop").exists() and list(share.glob("icons/*/*/apps/murmur.svg"))
    licences = {path.stem for path in (share / "doc/murmur/licences").iterdir()}
    assert licences >= {"cgltf", "enet", "glad", "inter", "rply", "stb", "libimgui", "libeigen3"}
    completing = (
        f". {share}/bash-completion/completions/murmur; COMP_WORDS=(murmur run --ev); COMP_CWORD=2; _murmur"
    )
    assert subprocess.check_output(["bash", "-c", completing + '; echo "$COMPREPLY"']) == b"--every\n"
    out = subprocess.check_output(
        ["root/usr/bin/murmur", "render", "--steps", "9", "--out", "a.png", "--json"]
    )
    assert json.loads(out)["count"] == 20000 and pixels("a.png").std() > 10


def test_the_tour_names_what_its_files_hold_and_its_edit_sends_the_flock_down():
    tour = ROOT / "docs/tour.md"
    stops = re.findall(r"^## \d.*\((\S+)\)$", tour.read_text(), re.MULTILINE)
    code = "".join((tour.parent / stop).read_text() for stop in stops)
    quoted = re.findall(r"`(\w+)`", tour.read_text())
    assert 0 < len(stops) <= 8 and [name for name in quoted if name not in code] == []

    place = "+ EXPLAIN(cohesion);"
    shaders = edited_shaders("models/steer.glsl", place, place + blocks(tour, "text")[-1])
    murmur("run valleys --count 500 --steps 200 --backend gpu --out a.npy --shaders", shaders)
    assert (np.load("a.npy")[0, :, 3] > 2).all()
