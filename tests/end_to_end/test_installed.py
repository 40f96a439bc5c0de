"""The library and the Python package, as they are installed and used away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from driver import MURMUR, ROOT, murmur, write

BUILD = Path(MURMUR).parent
STRICT_C = ["cc", "-std=c99", "-Wall", "-Wextra", "-pedantic-errors", "-Werror"]


def output(*command, **options):
    done = subprocess.run(command, text=True, capture_output=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def prefix():
    output("cmake", "--install", BUILD, "--prefix", Path("first").resolve())
    return Path("first").rename("moved").resolve()


def assert_game_runs(program, **options):
    late, on_time = re.findall(r"[0-9a-f]{16}", output(program, **options))
    assert late == on_time


def test_the_example_builds_with_cmake_after_the_prefix_has_moved(prefix):
    examples = prefix / "share/doc/murmur/examples"
    assert len((examples / "game.c").read_text().splitlines()) < 100
    with open(examples / "CMakeLists.txt", "a") as file:
        file.write("add_executable(alone game.c)\ntarget_link_libraries(alone PRIVATE murmur::static)")
    output("cmake", "-S", examples, "-B", "game", f"-DCMAKE_PREFIX_PATH={prefix}")
    output("cmake", "--build", "game")
    assert "[libmurmur.so.0]" in output("readelf", "-d", "game/game")
    assert "libmurmur" not in output("readelf", "-d", "game/alone")
    for program in ["game/game", "game/alone"]:
        assert_game_runs(program)


def test_the_example_builds_with_pkg_config_after_the_prefix_has_moved(prefix):
    libraries = next(prefix.glob("lib*"))
    environment = os.environ | {
        "PKG_CONFIG_LIBDIR": f"{libraries}/pkgconfig",
        "LD_LIBRARY_PATH": str(libraries),
    }

    def build(*options):
        flags = output("pkg-config", "--cflags", "--libs", *options, "murmur", env=environment).split()
        # A game often has an OpenGL loader of its own.
        loader = write("loader.c", "void* glad_glClear = 0; int gladLoadGL(void) { return 0; }")
        output(*STRICT_C, ROOT / "examples/game.c", loader, *flags, "-o", "game")
        assert_game_runs("./game", env=environment)

    build()
    for shared in libraries.glob("libmurmur.so*"):
        shared.unlink()
    build("--static")


def test_only_the_header_and_its_functions_are_offered(prefix):
    assert [path.name for path in (prefix / "include").iterdir()] == ["murmur.h"]
    declared = re.findall(r"MURMUR_API [\w* ]+ (murmur_\w+)\(", (prefix / "include/murmur.h").read_text())
    libraries = next(prefix.glob("lib*"))
    for option, name in [("--dynamic", "libmurmur.so"), ("--extern-only", "libmurmur.a")]:
        offered = output("nm", option, "--defined-only", "--format=just-symbols", libraries / name).split()
        assert sorted(offered) == sorted(declared)

    needed = output(
        "nm", "--dynamic", "--undefined-only", "--format=just-symbols", libraries / "libmurmur.so"
    )
    names = [line.split("@")[0] for line in needed.split()]
    unwanted = (
        r"e?gl[A-Z].*|glfw.*|socket|stdout|stderr|_ZSt4c(out|err)|printf|puts|sigaction|signal|_?exit|abort"
    )
    assert "dlopen" in names and [name for name in names if re.fullmatch(unwanted, name)] == []


def python_with_build_tools():
    """Debian 12 has no scikit-build-core."""
    tools = ROOT / "build/wheel-tools"
    if not list(tools.glob("lib/*/site-packages/scikit_build_core")):
        if shutil.which("micromamba"):
            packages = ["python=3.13", "pip", "numpy", "scikit-build-core"]
            output("micromamba", "create", "--yes", "--prefix", tools, "--channel", "conda-forge", *packages)
        else:
            output(sys.executable, "-m", "venv", tools)
            output(tools / "bin/pip", "install", "numpy", "wheel", "scikit-build-core")
    return tools / "bin/python"


def test_pip_installs_from_a_git_url_and_its_wheel_runs_in_another_python(monkeypatch):
    shutil.copytree(ROOT, "source", ignore=lambda folder, _: ["build", ".git"] if folder == str(ROOT) else [])
    git = ["git", "-C", "source", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in ["init", "add .", "commit --no-gpg-sign -m All"]:
        output(*git, *words.split())
    url = f"git+{Path('source').resolve().as_uri()}@{output(*git, 'rev-parse', 'HEAD').strip()}"

    # With the compilers, flags and relative paths of the build under test, ccache has every object already.
    settings = dict(re.findall(r"^(\w+):\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE))
    alike = ["CMAKE_C_COMPILER", "CMAKE_CXX_COMPILER", "MURMUR_WERROR", "MURMUR_ONE_TARGET"]
    monkeypatch.setenv("SKBUILD_CMAKE_DEFINE", ";".join(f"{name}={settings[name]}" for name in alike))
    monkeypatch.setenv("SKBUILD_BUILD_DIR", f"build/{BUILD.name}")
    # For an exact commit, pip keeps the wheel in its cache.
    install = ["-m", "pip", "install", "--no-index", "--cache-dir", "cache"]
    builder = python_with_build_tools()
    output(builder, *install, "--no-build-isolation", "--no-deps", "--target", "from-git", url)
    (wheel,) = Path("cache").rglob("murmur-*-py3-none-*.whl")
    shutil.rmtree("source")
    output(sys.executable, "-m", "venv", "--system-site-packages", "fresh")
    output("fresh/bin/python", *install, wheel)

    program = """import importlib.metadata as metadata, murmur, pathlib, pickle
flock = pickle.loads(pickle.dumps(murmur.Flock("hunt", count=300)))
flock.step(20)
assert flock.picture(64, 36).std() > 3
assert (metadata.version("murmur"), metadata.requires("murmur")) == (murmur.__version__, ["numpy>=1.24"])
print(flock.hash, pathlib.Path(murmur.__file__).with_name("py.typed").resolve(strict=True))"""
    expected = murmur("run hunt --count 300 --steps 20")["hash"]
    for interpreter, folder in [(builder, "from-git"), ("fresh/bin/python", "fresh")]:
        found, place = output(interpreter, "-c", program, env=os.environ | {"PYTHONPATH": folder}).split()
        assert found == expected and Path(place).is_relative_to(Path(folder).resolve())
