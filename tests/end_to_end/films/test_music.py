"""Tracks that follow a sound, films that carry it, and loops."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy.io import wavfile

from driver import failure, murmur, noticed, pixels, probe, wait_until, write

RATE = 48000


def save_song(name="song.wav", seconds=3):
    """A low note at full strength at 0.5 s and at half at 2 s, and a high one between. Each lasts 0.25 s."""
    time = np.arange(int(seconds * RATE)) / RATE
    notes = [(0.5, 100, 0.8), (1.25, 4000, 0.4), (2, 100, 0.4)]
    wave = sum(
        level * np.sin(2 * np.pi * hertz * time) * ((time >= at) & (time < at + 0.25))
        for at, hertz, level in notes
    )
    # The channels cancel, so only an analysis of each one hears anything.
    wavfile.write(name, RATE, (np.c_[wave, -wave] * 32767).astype(np.int16))
    return wave


def scene_with(track, more=""):
    """Its one boid is carried by the wind alone."""
    return write(
        "a.toml",
        f"""flock.count = 1
        steer.max_speed = 0
        world.size = [100000, 100]
        {more}
        [[track]]
        {track}""",
    )


def levels(track="", steps=200, more=""):
    """The track's value at each step."""
    scene = scene_with(f'key = "wind.velocity"\nsound = "song.wav"\nvalues = [[1, 0], [3, 0]]\n{track}', more)
    murmur(f"run {scene} --steps {steps} --every 1 --out a.csv")
    return np.diff(np.loadtxt("a.csv", delimiter=",", skiprows=1)[:, 2]) % 100000


def flashing():
    """The background is white while the low note sounds."""
    bass = 'sound = "song.wav"\nband = [40, 200]\nrelease = 0'
    track = f'key = "view.background"\n{bass}\nvalues = ["#000000", "#ffffff"]'
    return scene_with(track, 'view.shape = "none"')


def ffmpeg(*arguments):
    return subprocess.check_output(["ffmpeg", "-v", "error", *arguments])


def sound_of(film):
    return np.frombuffer(ffmpeg("-i", film, "-vn", "-ar", str(RATE), "-f", "f32le", "-"), "<f4")[::2]


def brightness_of(film):
    return np.frombuffer(
        ffmpeg(
            "-i",
            film,
            "-an",
            "-fps_mode",
            "passthrough",
            "-s",
            "1x1",
            "-f",
            "rawvideo",
            "-pix_fmt",
            "gray",
            "-",
        ),
        np.uint8,
    )


def test_a_band_follows_its_own_notes_and_falls_back_in_its_release():
    save_song()
    low = levels("band = [40, 200]\nrelease = 0.5")
    assert low[:29] == pytest.approx(1, abs=0.01) and low[33:44] == pytest.approx(3, abs=0.08)
    assert np.diff(low[47:73]) == pytest.approx(-2 / 30, abs=0.005)
    assert low[77:120] == pytest.approx(1, abs=0.05) and low[123:134] == pytest.approx(2, abs=0.05)
    assert low[180:] == pytest.approx(1, abs=0.01)
    high = levels("band = [2000, 100000]\nrelease = 0")
    assert np.flatnonzero(high > 1.1)[[0, -1]].tolist() == [75, 90]
    assert levels("release = 0")[[37, 82, 127]] == pytest.approx([3, 2, 2], abs=0.05)


@pytest.mark.parametrize("rate", [25, 240])
def test_step_s_is_at_s_over_the_rate(rate):
    save_song()
    loud = (
        np.flatnonzero(levels("band = [2000, 8000]\nrelease = 0", 2 * rate, f"world.rate = {rate}") > 2.4)
        / rate
    )
    assert loud[[0, -1]] == pytest.approx([1.25, 1.5], abs=max(1 / rate, 1 / 120))


def test_every_lossless_form_gives_one_run_and_a_snapshot_needs_no_file():
    save_song()
    track = 'key = "steer.cohesion"\nsound = "{}"\nband = [40, 200]\nvalues = [0, 4]'
    scene = lambda name: write("a.toml", f"[[track]]\n{track.format(name)}")  # noqa: E731
    whole = murmur("verify --steps 150", scene("song.wav"))["hash"]
    # The analysis uses only arithmetic that every machine rounds alike.
    assert whole == "ed036fa6a7b1ea77"
    for name, codec in [
        ("-my song.flac", "flac"),
        ("deep.wav", "pcm_s24le"),
        ("a.aiff", "pcm_s16be"),
        ("a.w64", "pcm_s16le"),
        ("a.m4a", "alac"),
    ]:
        ffmpeg("-i", "song.wav", "-c:a", codec, f"./{name}")
        assert murmur("run --steps 150", scene(name))["hash"] == whole, name
    murmur("run --steps 10 --save early.flock", scene("song.wav"))
    Path("song.wav").unlink()
    assert murmur("run early.flock --steps 140")["hash"] == whole


@pytest.mark.parametrize(("film", "rate"), [("a.mp4", 24), ("a.mov", 30000 / 1001), ("a.webm", 60)])
def test_a_film_runs_to_the_end_of_its_sound_in_step(film, rate):
    wave = save_song()
    murmur(f"render {flashing()} --size 32x32 --fps {rate} --out {film}")
    frames, sound = brightness_of(film), sound_of(film)
    assert len(frames) / rate == pytest.approx(3, abs=1 / rate) and len(sound) / RATE == pytest.approx(
        3, abs=1 / 24
    )
    assert np.corrcoef(sound[: 2 * RATE + 12000], wave[: 2 * RATE + 12000])[0, 1] > 0.95
    lit = np.flatnonzero(np.diff((frames > 60).astype(int)) > 0) + 1
    assert lit / rate == pytest.approx([0.5, 2], abs=1 / rate) and (lit / rate > [0.49, 1.99]).all()


def test_part_of_a_film_gets_its_part_of_the_sound():
    wave = save_song()
    murmur(f"render {flashing()} --size 32x32 --from 60 --steps 120 --out a.mov")
    assert sound_of("a.mov") == pytest.approx(wave[RATE : 2 * RATE], abs=1e-3)
    murmur("run a.toml --steps 60 --save a.flock")
    murmur("render a.flock --size 32x32 --sound song.wav --out b.mov")
    assert sound_of("b.mov") == pytest.approx(wave[RATE:], abs=1e-3)
    assert "silent" in noticed("render a.toml --size 32x32 --every 4 --fps 60 --out c.mov")[1]


@pytest.mark.parametrize("flags", ["", "--alpha --depth 16"])
def test_a_loop_ends_where_it_starts(flags):
    run = f"render classic --size 160x90 --steps 60 --fps 30 {flags}"
    murmur(f"{run} --out all%d.png")
    murmur(f"{run} --loop 0.2 --out loop%d.png")
    assert len(list(Path().glob("loop*"))) == 24
    for frame in range(1, 19):
        assert Path(f"loop{frame}.png").read_bytes() == Path(f"all{frame + 6}.png").read_bytes()

    def over_black(name):
        rgba = np.frombuffer(ffmpeg("-i", name, "-f", "rawvideo", "-pix_fmt", "rgba", "-"), np.uint8).reshape(
            -1, 4
        )
        return rgba[:, :3] * (rgba[:, 3:] / 255)

    for frame in range(1, 7):
        mixed = (
            over_black(f"all{frame + 24}.png") * (1 - frame / 7) + over_black(f"all{frame}.png") * frame / 7
        )
        assert np.abs(over_black(f"loop{frame + 18}.png") - mixed).max() < 3
    assert pixels("loop1.png").std() > 3 and not list(Path().glob(".murmur-*"))


def test_a_loops_sound_dissolves_with_its_picture():
    wave = save_song()
    murmur(f"render {flashing()} --size 32x32 --loop 0.75 --out a.mov")
    sound = sound_of("a.mov")
    assert (probe("a.mov")["nb_read_frames"], len(sound)) == ("135", 2.25 * RATE)
    assert sound[: int(1.5 * RATE)] == pytest.approx(wave[int(0.75 * RATE) : int(2.25 * RATE)], abs=1e-3)
    # The end is silent, so only the start is heard as it comes in.
    rising = np.sin(np.linspace(0, np.pi / 2, int(0.75 * RATE)))
    assert sound[int(1.5 * RATE) :] == pytest.approx(wave[: int(0.75 * RATE)] * rising, abs=1e-3)


@pytest.mark.parametrize(
    ("track", "said"),
    [
        ('sound = "absent.wav"', "absent.wav: there is no such file"),
        ('sound = "a.toml"', "no sound"),
        ('sound = "list.m3u8"', "no sound"),
        ('sound = "list.ffconcat"', "no sound"),
        ('sound = "song.wav"\nband = [200, 40]', "a.toml:9: a track's band"),
        ('sound = "song.wav"\nband = [30000, 40000]', "nothing above 24000 Hz"),
        ('sound = "song.wav"\nrelease = -1', "release"),
        ('sound = "song.wav"\nsteps = [0, 1]', "unknown sound track key 'steps'"),
        ('sound = "song.wav"\n[[event]]\nstep = 5\nset = { "world.rate" = 30 }', "world.rate"),
    ],
)
def test_a_sound_that_cannot_be_followed_says_why(track, said):
    save_song()
    write("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\nsong.wav\n#EXT-X-ENDLIST\n")
    write("list.ffconcat", "ffconcat version 1.0\nfile song.wav\n")
    assert said in failure(2, "run --steps 1", scene_with(f'key = "wind.curl"\nvalues = [0, 1]\n{track}'))


def following(name):
    return scene_with(f'key = "wind.curl"\nvalues = [0, 1]\nsound = "{name}"')


@pytest.mark.parametrize("form", ["-f wav", "-f wav -rf64 always", "-f w64", "-f aiff"])
def test_a_sound_that_is_cut_short_is_refused(form):
    save_song()
    ffmpeg("-i", "song.wav", *form.split(), "whole")
    Path("cut.wav").write_bytes(Path("whole").read_bytes()[:-4800])
    assert "cut.wav: the sound is cut short" in failure(2, "run --steps 1", following("cut.wav"))


@pytest.mark.parametrize("claimed", [0xFFFFFFFF, 0x7FFFFFFF, 3 * RATE * 4 + 44])
def test_a_wav_that_was_streamed_or_counts_its_header_is_whole(claimed):
    save_song()
    song = Path("song.wav").read_bytes()
    Path("loose.wav").write_bytes(song[:40] + claimed.to_bytes(4, "little") + song[44:])
    whole = murmur("run --steps 180", following("song.wav"))["hash"]
    assert murmur("run --steps 180", following("loose.wav"))["hash"] == whole


@pytest.mark.parametrize(("name", "size"), [(b"fmt ", 1 << 62), (b"junk", 1 << 62), (b"junk", 1)])
def test_a_chunk_of_an_absurd_size_is_refused(name, size):
    save_song()
    ffmpeg("-i", "song.wav", "a.w64")
    song = bytearray(Path("a.w64").read_bytes())
    chunk = song.index(b"fmt ")
    song[chunk : chunk + 4] = name
    song[chunk + 16 : chunk + 24] = size.to_bytes(8, "little")
    Path("a.w64").write_bytes(song)
    assert "damaged" in failure(2, "run --steps 1", following("a.w64"))


def test_an_aiff_with_samples_of_40_bits_is_refused():
    save_song()
    ffmpeg("-i", "song.wav", "a.aiff")
    aiff = bytearray(Path("a.aiff").read_bytes())
    aiff[aiff.index(b"COMM") + 15] = 40
    Path("a.aiff").write_bytes(aiff)
    assert "damaged" in failure(2, "run --steps 1", following("a.aiff"))


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--loop 0.6 --out a.mp4", "half of the run"),
        ("--loop 0.1 --out a.png", "cannot loop"),
        ("--loop soon --out a.mp4", "seconds"),
        ("--sound absent.wav --out a.mp4", "absent.wav"),
        ("--sound absent.wav --out a.gif", ".mp4"),
    ],
)
def test_a_film_that_cannot_be_made_leaves_no_file(flags, said):
    assert said in failure(2, f"render classic --steps 60 --size 32x32 {flags}")
    assert list(Path().iterdir()) == []


def test_a_film_does_not_replace_its_own_sound():
    save_song()
    ffmpeg("-i", "song.wav", "song.mp4")
    before = Path("song.mp4").read_bytes()
    failure(2, "render --out song.mp4", following("song.mp4"))
    assert Path("song.mp4").read_bytes() == before


def test_the_window_plays_the_sound_saves_its_name_and_films_it_as_the_name_says(open_window):
    save_song(seconds=100)
    Path(write("ffplay", '#!/bin/bash\necho "$$ $*" >>played\nexec sleep 100\n')).chmod(0o755)
    window = open_window(flashing(), "--size", "800x700", env={"PATH": f"{Path.cwd()}:{os.environ['PATH']}"})
    wait_until(Path("played").exists)
    window.do("key space")
    players = [line.split() for line in Path("played").read_text().splitlines()]
    assert players[0][-1] == f"file:{Path('song.wav').absolute()}"
    assert not any(Path("/proc", player[0]).exists() for player in players)

    window.do("key ctrl+shift+s")
    window.enter("saved")
    assert 'sound = "song.wav"\nband = [40, 200]\n' in Path("saved.toml").read_text()
    window.press("Files", "MP4")
    window.enter("a.mov")
    window.press("Stop here")
    window.quit()
    probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", "a.mov"]
    streams = json.loads(subprocess.check_output(probe))["streams"]
    assert [stream["codec_name"] for stream in streams] == ["prores", "pcm_s24le"]
