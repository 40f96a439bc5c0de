"""What the architecture promises."""

import re
import subprocess
from pathlib import Path

import pytest

from driver import MURMUR, ROOT, murmur

MODELS = re.findall(r"models/(\w+)\.inl", (ROOT / "src/models/list.inl").read_text())
SOURCES = [path for folder in ["src", "shaders"] for path in (ROOT / folder).rglob("*") if path.is_file()]


@pytest.mark.parametrize("model", [model for model in MODELS if model != "rule"])
def test_a_model_is_named_in_three_files(model):
    naming = {path.name for path in SOURCES if model in path.read_text().lower()}
    if model in ("steer", "roost"):  # Starlings do both, in the plain sense of the words.
        naming -= {"starling.inl", "starling.glsl", "flight.glsl", "stoop.glsl"}
    # The starling is also a shape, which any model may be drawn as.
    shape = {"parameters.inl", "outline.cpp"} if model == "starling" else set()
    assert naming == {"list.inl", f"{model}.inl", f"{model}.glsl"} | shape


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
        for name in ["base", "rule", "scene", "world", "step", "sim", "cpu", "import", "recording", "export", "jobs"]
    ]
    needed = subprocess.check_output(
        ["nm", "--undefined-only", "--format=just-symbols", *libraries], text=True
    ).split()
    assert "ZSTD_compress" in needed
    unwanted = (
        r"glad_.*|egl.*|enet_.*|socket|stdout|stderr|_ZSt4c(out|err)|printf|puts|sigaction|signal|_?exit"
    )
    assert [name for name in needed if re.fullmatch(unwanted, name)] == []
