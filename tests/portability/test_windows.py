"""The zip for Windows, under Wine. `scripts/portability windows` runs this."""

import os
import re
import subprocess
import time
from pathlib import Path

import pytest
from test_any_system import PEER, PROGRAM, ROOT, finish, murmur, png_size, start

WINE, EXE = PROGRAM
PACKAGE = Path(EXE).parent
HERE = Path(__file__).parent


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True, stdin=subprocess.DEVNULL)


def compile_c(source: Path, program: str, *flags: str) -> str:
    library = [f"-I{PACKAGE}/include", f"{PACKAGE}/lib/murmur.lib"]
    output(
        "x86_64-w64-mingw32-gcc-posix", "-Wall", "-Wextra", "-Werror", source, "-o", program, *library, *flags
    )
    return program


def linkage(file: str) -> tuple[set[str], set[str]]:
    """The libraries that it needs, and the names that it offers."""
    listing = output("x86_64-w64-mingw32-objdump", "-p", PACKAGE / file)
    needed = re.findall(r"DLL Name: (\w+)", listing)
    return {name.lower() for name in needed}, set(re.findall(r"^\t\[ *\d+\] (\w+)$", listing, re.MULTILINE))


def test_it_needs_only_windows_and_offers_only_what_it_means_to() -> None:
    system = {"advapi32", "gdi32", "kernel32", "msvcrt", "opengl32", "shell32", "user32", "winmm", "ws2_32"}
    declared = re.findall(r"MURMUR_API [\w* ]+ (murmur_\w+)\(", (PACKAGE / "include/murmur.h").read_text())
    strong_gpu = ["NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance"]
    for file, wanted in [("murmur.dll", declared), ("murmur.exe", strong_gpu)]:
        needed, offered = linkage(file)
        assert "kernel32" in needed and needed <= system and offered == set(wanted)


def test_it_holds_the_licence_of_all_that_is_in_it() -> None:
    fetched = (ROOT / "build/sources/versions.txt").read_text().split()[::2]
    # Only the site has glslang.
    kept = {path.parent.name for path in ROOT.glob("third_party/*/LICENSE")} - {"glslang"}
    for name in [*fetched, *kept, "mingw-w64"]:
        assert re.search(
            "copyright|licen[sc]e", (PACKAGE / f"licences/{name}.txt").read_text(errors="replace"), re.I
        )


def test_the_program_has_its_icon() -> None:
    # The last picture in the icon's file.
    assert (ROOT / "assets/murmur.ico").read_bytes()[-1000:] in Path(EXE).read_bytes()


def test_the_window_has_the_screens_own_pixels() -> None:
    """Windows would stretch the small window of a program that was not aware of scaling."""
    setting = [
        WINE,
        "reg",
        "add",
        r"HKCU\Control Panel\Desktop",
        "/v",
        "LogPixels",
        "/t",
        "REG_DWORD",
        "/f",
        "/d",
    ]
    for dots_an_inch, size in [(144, (1920, 1080)), (96, (1280, 720))]:
        output(*setting, str(dots_an_inch))
        output(Path(WINE).with_name("wineserver64"), "--wait")
        murmur("hunt --frames 5 --screenshot window.png")
        assert png_size("window.png") == size


def test_games_link_the_library(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("WINEPATH", str(PACKAGE))
    on_linux = output(Path(PEER[0]).with_name("game"))
    assert output(WINE, compile_c(PACKAGE / "examples/game.c", "game.exe")) == on_linux

    expected = murmur("run hunt --steps 20", program=PEER)["hash"]
    assert output(WINE, compile_c(HERE / "host_program.c", "host.exe")).split() == [expected] * 2
    assert murmur("run été.flock --steps 0", program=PEER)["hash"] == expected


def test_a_film_goes_to_the_ffmpeg_on_the_path(monkeypatch: pytest.MonkeyPatch) -> None:
    folder = Path("vols d'été & co")
    folder.mkdir()
    film = ["render classic --steps 5 --size 64x48 --out", f"{folder}/a film.mp4"]
    compile_c(HERE / "stand_in_ffmpeg.c", "ffmpeg.exe", "-municode")
    assert "cannot start ffmpeg" in finish(start(*film), 1)[1]

    os.renames("ffmpeg.exe", "tools/ffmpeg.exe")
    monkeypatch.setenv("WINEPATH", str(Path("tools").resolve()))
    murmur(*film)
    assert [path.read_text() for path in folder.iterdir()] == [str(5 * 64 * 48 * 3)]


def test_a_live_runs_output_is_left_alone_and_shutting_down_closes_it() -> None:
    process = start("run classic --steps 1e9 --backend cpu --stats a.csv --save a.flock")
    while not any(part.stat().st_size > 0 for part in Path().glob(".*.part")):
        assert process.poll() is None
        time.sleep(0.1)
    assert "killed" not in finish(start("run classic --steps 1 --backend cpu"))[1]
    output(WINE, "wineboot", "--end-session")
    assert "interrupted" in finish(process, 1)[1]
    assert sorted(os.listdir()) == ["a.csv", "a.flock"]


def test_names_that_differ_in_case_alone_are_one_file() -> None:
    assert "same file" in finish(start("run classic --steps 1 --out é.csv --stats É.CSV"), 2)[1]


@pytest.mark.parametrize("name", ["run 12:30.csv", "why?.csv", "NUL.csv", "com1.csv"])
def test_a_name_that_windows_forbids_is_refused_before_the_run(name: str) -> None:
    assert "cannot write" in finish(start("run classic --steps 1e9 --out", name), 2)[1]


def test_an_input_on_a_share_is_read_and_never_replaced(tmp_path: Path) -> None:
    # Wine takes this link for the share.
    share = Path(os.environ["WINEPREFIX"], "dosdevices/unc/nas/flocks")
    share.parent.mkdir(parents=True, exist_ok=True)
    share.unlink(missing_ok=True)
    share.symlink_to(tmp_path)
    Path("start.csv").write_text("x,y\n1,2\n")
    Path("a.toml").write_text("flock.start_file = 'start.csv'")
    run = r"run \\nas\flocks\a.toml --steps 1 --backend cpu"
    assert (
        murmur(run, "--save", r"\\nas\flocks\a.flock")["count"]
        == murmur("run a.flock --steps 0")["count"]
        == 1
    )
    assert "an input of this run" in finish(start(run, "--stats", r"\\nas\flocks\start.csv"), 2)[1]


def test_a_snapshot_cannot_send_murmur_to_a_share() -> None:
    # To Linux, this is a name with no folder.
    name = r"\\nas\flocks\start.csv"
    Path(name).write_text("x,y\n1,2\n")
    murmur("run classic --steps 0 --save a.flock --set", f"flock.start_file={name}", program=PEER)
    assert "on another machine" in finish(start("run a.flock --steps 0"), 2)[1]
