"""Light, alpha, and the files that a film or a plot is delivered in."""

import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from driver import failure, murmur, pixels, probe, write

SVG = "{http://www.w3.org/2000/svg}"
LAYER = "{http://www.inkscape.org/namespaces/inkscape}"
OLD_DRIVER = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}


def discs(view="", count=1, tint="#ffffff", wind=0):
    """After one step they all lie in the middle, 20 pixels across."""
    start = [100 - wind, 50]
    return write(
        "discs.toml",
        f"""world.size = [200, 100]
        flock = {{ count = {count}, start = "box", start_min = {start}, start_max = {start} }}
        steer.max_speed = 0
        wind.velocity = [{wind}, 0]
        [view]
        shape = "disc"
        size = 20
        background = "#000000"
        palette = "tint"
        tint = "{tint}"
        {view}""",
    )


def picture(scene, flags="", **options):
    murmur(f"render {scene} --steps 1 --size 200x100 --out a.png {flags}", **options)
    return np.asarray(Image.open("a.png")).astype(float)


def light_of(levels):
    color = np.asarray(levels) / 255
    return np.where(color < 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4)


def decoded(name):
    """The last frame, with alpha, in levels of 255."""
    codec = ["-c:v", "libvpx-vp9"] if name.endswith(".webm") else []
    raw = ["-f", "rawvideo", "-pix_fmt", "rgba64le", "-"]
    frames = np.frombuffer(
        subprocess.check_output(["ffmpeg", "-v", "error", *codec, "-i", name, *raw]), "<u2"
    )
    return frames.reshape(-1, 100, 200, 4)[-1] / 257


def laid_over(frame, level):
    alpha = frame[..., 3:] / 255
    return frame[..., :3] * alpha + level * (1 - alpha)


def test_added_boids_sum_as_light_and_exposure_multiplies_it():
    lone = light_of([96, 64, 32])
    for view, times in [('blend = "add"', 3), ("exposure = 2", 2), ('blend = "add"\nexposure = 0.5', 1.5)]:
        assert light_of(picture(discs(view, 3, "#604020"))[50, 100]) == pytest.approx(times * lone, rel=0.04)


def test_the_film_curve_keeps_brightness_apart_that_clipping_would_not():
    reds = [
        picture(discs(f'tone = "film"\nexposure = {times}', 1, "#ff0000"))[50, 100]
        for times in (1, 2, 4, 100)
    ]
    assert 200 < reds[0][0] < reds[1][0] < reds[2][0] < 255 and reds[3].min() > 250


@pytest.mark.parametrize("env", [{}, OLD_DRIVER], ids=["4.3", "3.3"])
def test_glow_adds_its_share_of_the_light_evenly_all_round(env):
    sharp = light_of(picture(discs("exposure = 0.3"), env=env))[..., 0]
    halo = light_of(picture(discs("exposure = 0.3\nglow = 1\nglow_size = 0.1"), env=env))[..., 0] - sharp
    assert halo.sum() == pytest.approx(sharp.sum(), rel=0.06)
    rows, columns = np.indices(halo.shape) + 0.5
    assert [np.average(columns, weights=halo), np.average(rows, weights=halo)] == pytest.approx(
        [100, 50], abs=0.4
    )
    assert (np.diff(halo[50, 112:132:4]) < 0).all()


def test_a_bright_point_has_a_round_halo():
    light = "glow = 1, glow_size = 0.1, exposure = 300"
    view = f'shape = "disc", size = 2, follow = 0, background = "#000000", {light}'
    scene = write(
        "a.toml", f"flock.count = 1\nworld.size = [256, 256]\nview = {{ {view}, palette = 'tint' }}"
    )
    murmur(f"render {scene} --steps 1 --size 256x256 --out a.png")
    rows, columns = np.nonzero(pixels("a.png")[..., 0] > 10)
    # A square's diagonal is 1.41 times its side.
    assert np.ptp(rows) > 60 and np.ptp(rows + columns) / 2**0.5 == pytest.approx(np.ptp(rows), rel=0.06)


def test_motion_blur_spreads_the_same_light_back_over_its_share_of_the_frame():
    sharp = light_of(picture(discs("exposure = 0.99", wind=20)))[..., 0]
    for flags, length in [("", 10), ("--fps 30", 20)]:
        blurred = light_of(
            picture(discs("exposure = 0.99\nshutter = 0.5\nshutter_samples = 40", wind=20), flags)
        )[..., 0]
        assert blurred.sum() == pytest.approx(sharp.sum(), rel=0.02)
        assert np.average(np.arange(200) + 0.5, weights=blurred.sum(0)) == pytest.approx(
            100 - length / 2, abs=0.4
        )


def test_light_leaves_the_backdrop_as_it_was():
    sky = write("sky.toml", "world.size = [300, 200, 300]\nterrain.height = 60\nflock.count = 0")
    assert np.abs(picture(sky, "--set view.glow=2 --set view.tone=film") - picture(sky)).max() <= 2


def test_a_palette_runs_through_the_users_colours():
    scene = write("a.toml", 'view = { colors = ["#FF0000", "#0000ff"], size = 60, background = "#000000" }')
    colors = picture(scene).reshape(-1, 3)
    assert colors[:, 1].max() == 0 and colors[:, 0].max() > 240 and colors[:, 2].max() > 240
    assert "view.colors" in failure(2, "run --steps 1 --set view.colors=red")


@pytest.mark.parametrize(
    "view", ["", 'blend = "add"\nglow = 1\nshutter = 0.5\nexposure = 0.5'], ids=["plain", "lit"]
)
def test_alpha_has_no_fringe_over_black_or_white(view):
    scene = discs(view, 1, "#ffa040", wind=8)
    opaque = picture(scene)
    frame = picture(scene, "--alpha --set view.background=#3060ff")
    assert frame[0, 0, 3] == 0 and ((frame[..., 3] > 10) & (frame[..., 3] < 245)).sum() > 30
    assert np.abs(laid_over(frame, 0) - opaque).max() < 10
    assert laid_over(frame, 255)[..., 0].min() >= 254
    assert np.abs(frame[frame[..., 3] > 0][:, :3] - [255, 160, 64]).max() <= 2


@pytest.mark.parametrize(("name", "codec", "most"), [("a.mov", "prores", 4), ("a.webm", "vp9", 40)])
def test_films_keep_their_alpha(name, codec, most):
    scene = discs("glow = 0.5", 1, "#ffa040")
    frame = picture(scene, "--alpha")
    murmur(f"render {scene} --steps 3 --size 200x100 --alpha --out {name}")
    film = probe(name)
    assert (film["codec_name"], film["nb_read_frames"]) == (codec, "3")
    assert codec != "prores" or (film["profile"] == "4444" and film["pix_fmt"].startswith("yuva444p"))
    for level in (0, 255):
        assert np.abs(laid_over(decoded(name), level) - laid_over(frame, level)).max() < most


def test_sixteen_bits_hold_the_same_picture_in_finer_levels():
    scene = discs("glow = 1\nexposure = 0.2")
    murmur(f"render {scene} --steps 1 --size 200x100 --depth 16 --out deep.png")
    assert probe("deep.png")["pix_fmt"] == "rgb48be"
    deep = decoded("deep.png")[..., :3]
    assert np.abs(deep - picture(scene)).max() < 1.01 and len(np.unique(deep)) > 400


def test_from_gives_that_step_the_first_frame():
    small = "render turtles --count 200 --size 160x90 --backend cpu"
    murmur(f"{small} --steps 12 --out all%d.png")
    murmur(f"{small} --steps 12 --from 6 --every 3 --out late%d.png")
    assert len(list(Path().glob("late*"))) == 3
    for frame, step in [(1, 6), (2, 9), (3, 12)]:
        assert (pixels(f"late{frame}.png") == pixels(f"all{step}.png")).all()
    murmur(f"{small} --steps 4 --from 0 --out a.mov")
    assert probe("a.mov")["nb_read_frames"] == "5"


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("render --alpha --out a.mp4", ".mov"),
        ("render --alpha --out a.gif", ".mov"),
        ("render --depth 16 --out a.webm", ".png"),
        ("render --depth 12 --out a.png", "8, 16"),
        ("render --from 3 --out a.webm", "to step 2"),
        ("run --paper A4 --out a.csv", ".svg"),
        ("run --paper B9 --out a.svg", "letter"),
        ("run --paper A6 --margin 60 --out a.svg", "no room"),
        ("run --simplify=-1 --out a.svg", "millimetres"),
    ],
)
def test_what_cannot_be_delivered_is_refused_and_leaves_no_file(command, said):
    assert said in failure(2, f"{command} classic --steps 2")
    assert list(Path().iterdir()) == []


def plot(flags):
    """The root, and the lines of each layer by its label."""
    scene = 'world = { size = [400, 200], edges = "bounce" }\n'
    scene += '[[species]]\nname = "reds"\ncount = 5\n[[species]]\ncount = 3\n'
    murmur(f"run --steps 200 --out a.svg {flags}", write("two.toml", scene))
    root = ElementTree.parse("a.svg").getroot()
    layers = {}
    for layer in root.findall(f"{SVG}g[@{LAYER}groupmode='layer']"):
        lines = [line.get("points").replace(",", " ").split() for line in layer]
        layers[layer.get(f"{LAYER}label")] = [np.array(line, float).reshape(-1, 2) for line in lines]
    return root, layers


def test_a_plot_fits_its_paper_with_a_layer_for_each_species():
    bare = plot("")[1]
    root, layers = plot("--paper a4 --margin 20mm")
    assert (root.get("width"), root.get("height")) == ("297.000mm", "210.000mm")
    assert {label: len(lines) for label, lines in layers.items()} == {"1 reds": 5, "2": 3}
    assert layers["2"][0] == pytest.approx(bare["2"][0] * 257 / 260 + [20, (210 - 128.5) / 2], abs=0.002)


def test_simplified_lines_stay_within_their_tolerance():
    for full, short in zip(plot("")[1]["1 reds"], plot("--simplify 0.2")[1]["1 reds"], strict=True):
        assert len(short) < len(full) / 3 and (short[[0, -1]] == full[[0, -1]]).all()
        along, offsets = np.diff(short, axis=0), full[:, None] - short[:-1]
        fractions = ((offsets * along).sum(2) / (along**2).sum(1)).clip(0, 1)
        assert np.linalg.norm(offsets - fractions[..., None] * along, axis=2).min(1).max() < 0.202


@pytest.mark.parametrize(
    ("given", "rate"),
    [("29.97", "30000/1001"), ("23.976", "24000/1001"), ("30000/1001", "30000/1001"), ("12.5", "25/2")],
)
@pytest.mark.parametrize("name", ["a.mp4", "a.mov"])
def test_televisions_rates_are_exact(given, rate, name):
    murmur(f"render classic --steps 30 --size 32x32 --fps {given} --out {name}")
    assert probe(name)["r_frame_rate"] == rate


@pytest.mark.parametrize(("flag", "alpha"), [("--alpha", 2), ("", 0)])
def test_every_prores_frame_has_bitstream_version_1(flag, alpha):
    murmur(f"render classic --steps 5 --size 64x64 {flag} --out a.mov")
    # SMPTE RDD 36: after "icpf" come the header's size, a reserved byte and the version.
    headers = Path("a.mov").read_bytes().split(b"icpf")[1:]
    assert [(header[3], header[17]) for header in headers] == [(1, alpha)] * int(
        probe("a.mov")["nb_read_frames"]
    )


def test_an_ffmpeg_without_the_encoder_is_named():
    real = shutil.which("ffmpeg")
    Path(write("ffmpeg", f'#!/bin/bash\nexec {real} "${{@/libx264/absent}}"\n')).chmod(0o755)
    said = failure(1, "render classic --steps 3 --size 32x32 --out a.mp4", env={"PATH": str(Path.cwd())})
    assert "needs the encoder libx264" in said and not Path("a.mp4").exists()
