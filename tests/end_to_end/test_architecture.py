"""What the architecture promises."""

import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from driver import MURMUR, ROOT, murmur

MODELS = re.findall(r"models/(\w+)\.inl", (ROOT / "src/models/list.inl").read_text())
SOURCES = [path for folder in ["src", "shaders"] for path in (ROOT / folder).rglob("*") if path.is_file()]


def code_of(path):
    return re.sub("//.*", "", path.read_text())


@pytest.mark.parametrize("model", [model for model in MODELS if model != "rule"])
def test_a_model_is_named_only_among_the_models(model):
    naming = {path for path in SOURCES if model in code_of(path).lower()}
    assert {"list.inl", f"{model}.inl", f"{model}.glsl"} <= {path.name for path in naming}
    # The starling is also a shape, which any model may be drawn as.
    shape = {"parameters.inl", "outline.cpp"} if model == "starling" else set()
    assert {path.name for path in naming if path.parent.name != "models"} == shape


def test_no_folder_holds_more_than_40_files():
    paths = [
        path for top in ["docs", "python", "shaders", "src", "tests"] for path in (ROOT / top).rglob("*")
    ]
    folder, files = Counter(path.parent for path in paths if path.is_file()).most_common(1)[0]
    assert files <= 40, folder


def test_a_folder_includes_only_those_that_it_links():
    rows = re.findall(r"murmur_library\((\w+) ([^)]*)\)", (ROOT / "src/CMakeLists.txt").read_text())
    site = re.findall(r"link_libraries\(murmur PRIVATE ([^)]*)\)", (ROOT / "cmake/web.cmake").read_text())
    rows.append(("web", *site))
    below = {"platform": {"platform"}}
    for name, libraries in rows:
        below[name] = {name}.union(
            *(below.get(each.removeprefix("murmur_"), ()) for each in libraries.split())
        )
    assert not (below["app"] | below["web"]) & {"net", "osc"}
    for path in (ROOT / "src").rglob("*.*"):
        folder = path.relative_to(ROOT / "src").parts[0].replace("models", "scene")
        included = set(re.findall(r'#include "(\w+)/[\w/]+\.(?:h|inl)"', path.read_text())) - {"models"}
        assert included <= below.get(folder, set()), path


def test_no_panel_is_given_the_whole_studio():
    assert {path.name for path in SOURCES if "Studio" in code_of(path)} == {
        "browser_app.h",
        "desktop_app.cpp",
        "studio.cpp",
        "studio.h",
        "window_calls.cpp",
        "workbench.cpp",
        "workbench.h",
    }


def test_only_the_device_calls_opengl():
    calling = [path for path in SOURCES if re.search(r"\bgl[A-Z]\w+\(", code_of(path))]
    # The projector shares a texture between two contexts, which a browser has no counterpart of.
    assert {path.name for path in calling if path.parent.name != "opengl"} == {"projector.cpp"}


def test_the_browser_answers_every_call_of_the_device():
    declared = set(re.findall(r"\w\*? DEVICE_CALL\((\w+)\)\(", (ROOT / "src/device/calls.h").read_text()))
    imports = (ROOT / "web/src/device/bridge.ts").read_text().rpartition("\n    return {")[2]
    assert declared == set(re.findall(r"^ {8}(\w+)[(:]", imports, re.MULTILINE))


def test_only_the_platform_layer_knows_the_system():
    naming = re.compile(
        r"_WIN32|__APPLE__|__linux__|__unix__|_MSC_VER|<(unistd|windows|fcntl|dlfcn|spawn|sys/\w+)\.h>"
    )
    code = [path for path in SOURCES if path.suffix in (".cpp", ".h", ".inl")]
    folders = {
        path.parent.relative_to(ROOT / "src").as_posix() for path in code if naming.search(path.read_text())
    }
    assert {"platform/posix", "platform/windows"} <= folders
    assert [folder for folder in folders if not folder.startswith("platform/")] == []


def test_the_engine_runs_two_flocks_side_by_side_with_no_graphics_network_or_voice():
    program = Path(MURMUR).with_name("two_flocks")
    done = subprocess.run([program, "hunt", "valleys"], capture_output=True, check=True)
    assert done.stdout + done.stderr == b""
    for scene in ["hunt", "valleys"]:
        assert murmur(f"run {scene}.flock --steps 0")["hash"] == murmur(f"run {scene} --steps 60")["hash"]

    libraries = [
        Path(MURMUR).parent / f"src/libmurmur_{name}.a"
        for name in [
            "base",
            "rule",
            "scene",
            "world",
            "step",
            "sim",
            "cpu",
            "import",
            "recording",
            "export",
            "jobs",
        ]
    ]
    needed = subprocess.check_output(
        ["nm", "--undefined-only", "--format=just-symbols", *libraries], text=True
    ).split()
    assert "ZSTD_compress" in needed
    unwanted = (
        r"glad_.*|egl.*|enet_.*|socket|stdout|stderr|_ZSt4c(out|err)|printf|puts|sigaction|signal|_?exit"
    )
    assert [name for name in needed if re.fullmatch(unwanted, name)] == []
