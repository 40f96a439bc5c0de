"""The architecture page's new model. It builds the whole program again, so scripts/portability runs it."""

import re
import shutil
import subprocess

import numpy as np

import driver
import oracle
from driver import BACKENDS, ROOT, finish, murmur, start, write


def test_the_manuals_new_model_is_two_files_and_a_line(monkeypatch):
    for name in ["src", "shaders", "assets", "cmake", "third_party", "include", "python", "tests"]:
        shutil.copytree(ROOT / name, f"tree/{name}")
    shutil.copy(ROOT / "CMakeLists.txt", "tree")
    page = (ROOT / "docs/architecture.md").read_text()
    files = re.findall(r"```\w+\n// (\S+)\n(.*?)```", page, re.DOTALL)
    assert [name for name, _ in files] == [
        "src/models/firefly.inl",
        "shaders/models/firefly.glsl",
        "src/models/list.inl",
    ]
    for name, text in files:
        with open(f"tree/{name}", "a") as file:
            file.write(text)
    options = [
        "-G",
        "Ninja",
        "-DCMAKE_BUILD_TYPE=None",
        "-DMURMUR_ONE_TARGET=ON",
        "-DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON",
    ]
    subprocess.run(["cmake", "-S", "tree", "-B", "build", *options], check=True)
    subprocess.run(["cmake", "--build", "build", "--target", "murmur", "--parallel", "2"], check=True)
    monkeypatch.setattr(driver, "MURMUR", "build/murmur")

    assert "## `[firefly]`" in finish(start("manual keys"))[0]
    write("a.toml", "model = 'firefly'\nworld.size = [200, 200]\nflock = { count = 60, crowd_limit = 5 }")
    for backend in BACKENDS[1:]:
        assert murmur(f"verify a.toml --steps 30 --backend {backend} --set world.size=[200,200,200]")["exact"]

    # They fall into step only by reading their neighbours' state, and keeping their own.
    murmur("run a.toml --steps 300 --every 299 --out a.npy --backend gpu")
    speeds = oracle.length(np.load("a.npy")[..., 2:])
    assert speeds[0].std() > 0.25 and speeds[1].std() < 0.05

    straight = murmur("run a.toml --steps 90 --backend reference")["hash"]
    murmur("run a.toml --steps 30 --backend gpu --save a.flock")
    host = start(
        "host a.flock --headless --port 0 --steps 60 --set world.rate=15 --backend gpu --record b.flock"
    )
    guest = murmur("join --headless --backend cpu", host.stderr.readline().split()[-1])
    finish(host)
    assert (guest["hash"], guest["resyncs"]) == (straight, 0)
    assert murmur("run b.flock --backend cpu")["hash"] == straight
