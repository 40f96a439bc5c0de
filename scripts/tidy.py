#!/usr/bin/env python3
"""Runs clang-tidy on all our C and C++.

scripts/lint calls it once build/lint and the site are configured. A file that has passed is not checked again
until it, a header that it includes, its flags or clang-tidy change. Passes are kept beside ccache's results.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LINT = ROOT / "build/lint"
WINDOWS_COMPILER = "x86_64-w64-mingw32-g++-posix"
GCC_ONLY = ("--param=", "-fno-gnu-unique", "-fsched", "-mmove-max", "-mstore-max", "-mno-avx256")


def output(*command: str) -> str:
    return subprocess.check_output(command, text=True, cwd=ROOT).strip()


PASSES = Path(output("ccache", "--get-config", "cache_dir")) / "murmur-tidy"
TOOL = output("clang-tidy", "--version").split("Host CPU")[0] + (ROOT / ".clang-tidy").read_text()

# A source file, a compiler that can list its headers, and flags for both that and clang-tidy.
Unit = tuple[str, str, list[str]]


def join(path: Path, parts: list[Unit]) -> Unit:
    """Writes one file that includes what these unity files do, and gives it all their flags."""
    includes = re.findall(r'(?m)^#include ".*"', "".join(Path(source).read_text() for source, _, _ in parts))
    path.write_text("".join(f"{line} // NOLINT(bugprone-suspicious-include)\n" for line in includes))
    flags = " ".join(shlex.join(flags) for _, _, flags in parts).replace("-isystem ", "-isystem")
    return str(path), parts[0][1], list(dict.fromkeys(shlex.split(flags)))


def units_of_build() -> list[Unit]:
    units = []
    # Most of a unit's time goes on library headers, so src/ is joined into two: with OpenGL, and without.
    joined: dict[Path, list[Unit]] = {}
    for entry in json.loads((LINT / "compile_commands.json").read_text()):
        source = entry["file"]
        compiler, *flags = shlex.split(entry["command"].split(" -o ")[0])
        # The built-in models' kernels are the same C++ round different GLSL, so one of them stands for all.
        if re.search(
            "third_party|embedded_files|murmur_model_(?!steer|rule)", entry["command"].split(" -o ")[1]
        ):
            continue
        flags = [flag for flag in flags if not flag.startswith(GCC_ONLY)]
        if "unity_" not in source:
            units.append((source, compiler, flags))
        elif "/lint/src/" in source:
            name = "graphics.cpp" if "glad" in entry["command"] else "engine.cpp"
            joined.setdefault(LINT / name, []).append((source, compiler, flags))
        elif "third_party" not in Path(source).read_text():
            units.append(join(Path(source), [(source, compiler, flags)]))
    built = {path.name: join(path, parts) for path, parts in joined.items()}
    return [*built.values(), unit_of_site(built["graphics.cpp"]), *units]


def unit_of_site(graphics: Unit) -> Unit:
    """The site's own C++ is checked with the window's flags, and the site's versions of the libraries."""
    cache = (ROOT / "build/web/program/CMakeCache.txt").read_text()
    (libraries,) = re.findall(r"(?m)^MURMUR_LIBRARIES:\w+=(.*)", cache)
    patterns = ["src/web/*.cpp", "src/platform/web/*.cpp", "src/**/browser/*.cpp"]
    sources = sorted(source for pattern in patterns for source in ROOT.glob(pattern))
    path = LINT / "site.cpp"
    path.write_text("".join(f'#include "{source}"\n' for source in sources))
    return join(path, [(str(path), graphics[1], [f"-isystem{libraries}/include", *graphics[2]])])


def units_of_other_systems() -> list[Unit]:
    """These are in no build here. The headers of macOS's OpenGL and IOKit cannot be had."""
    windows = ["-DNOMINMAX", "-DWIN32_LEAN_AND_MEAN", "-Isrc", "-Iinclude"]
    macos = [
        path for path in ROOT.glob("src/platform/macos/*.cpp") if path.stem not in ("gl_context", "display")
    ]
    return [
        *((str(path), "c++", ["-std=c++20", "-Isrc"]) for path in macos),
        *(
            (str(path), WINDOWS_COMPILER, [*windows, "-std=c++20"])
            for path in ROOT.glob("src/platform/windows/*.cpp")
        ),
        *((str(path), WINDOWS_COMPILER, windows) for path in ROOT.glob("tests/portability/*.c")),
    ]


def check(unit: Unit) -> bool:
    source, compiler, flags = unit
    inputs = shlex.split(output(compiler, *flags, "-M", source).replace("\\\n", ""))[1:]
    digest = hashlib.sha256(f"{TOOL} {flags}".replace(str(ROOT), "").encode())
    for name in inputs:
        digest.update((ROOT / name).read_bytes().replace(bytes(ROOT), b""))
    record = PASSES / digest.hexdigest()
    if record.exists():
        return True
    if compiler == WINDOWS_COMPILER:
        headers = output(compiler, "-print-file-name=include/c++")
        flags = [
            *flags,
            "--target=x86_64-w64-mingw32",
            f"-isystem{headers}",
            f"-isystem{headers}/x86_64-w64-mingw32",
        ]
    command = ["clang-tidy", "--quiet", source, "--", *flags]
    done = subprocess.run(command, cwd=ROOT, text=True, capture_output=True, check=False)
    if done.returncode == 0:
        record.touch()
    else:
        print(done.stdout + done.stderr, flush=True)
    return done.returncode == 0


PASSES.mkdir(parents=True, exist_ok=True)
with ThreadPoolExecutor(os.cpu_count()) as pool:
    passed = list(pool.map(check, units_of_build() + units_of_other_systems()))
sys.exit(0 if passed and all(passed) else 1)
