"""Logos from pictures and SVG, and the weight of a variable font."""

from pathlib import Path

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from PIL import Image, ImageDraw

from driver import failure, murmur, noticed, pixels, write

ORANGE, NAVY = (255, 153, 0), (32, 40, 64)
FLAT = "world.size = [1200, 400]\n"
SOLID = "world.size = [1200, 400, 500]\n"


def settled(scene):
    """Places from the world's middle, and colours."""
    # Boids that ignore each other reach the shape's very edges.
    alone = "steer = { sight = 0.01, separation_radius = 0.01 }\n"
    murmur("run --count 1500 --steps 500 --backend cpu --out a.ply", write("a.toml", alone + scene))
    row = np.dtype([("place", "<f4", 3), ("velocity", "<f4", 3), ("id", "<i4"), ("color", "u1", 3)])
    boids = np.frombuffer(Path("a.ply").read_bytes().partition(b"end_header\n")[2], row)
    return boids["place"] - [600, 200, 250 * ("500]" in scene)], boids["color"]


def width_of(numbers):
    return np.ptp(np.percentile(numbers, [0.2, 99.8]))


def draw(ground, box=None):
    """An orange disc above a navy square, each 100 pixels across."""
    logo = Image.new("RGBA", (120, 240), ground)
    pen = ImageDraw.Draw(logo)
    pen.ellipse((10, 10, 109, 109), ORANGE)
    pen.rectangle((10, 130, 109, 229), NAVY)
    return logo.crop(box)


def svg(body, root='viewBox="0 0 120 240"'):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<?xml version="1.0"?>\n<svg {namespaces} {root}>\n{body}\n</svg>'


DISC = '<circle cx="60" cy="60" r="50" {}/>'
SQUARE = '<rect x="10" y="130" width="100" height="100" {}/>'
PLAIN = svg(DISC.format('fill="#ff9900"') + SQUARE.format('fill="#202840"'))


def save_logo(name):
    if name.endswith(".svg"):
        write(name, PLAIN)
    elif name == "clear.png":
        draw((0, 255, 0, 0)).save(name)
    elif name == "white.jpg":
        draw("white").convert("RGB").save(name, quality=95, subsampling=0)
    else:
        draw("white", (10, 10, 110, 230) if name == "cropped.png" else None).save(name)


@pytest.mark.parametrize("world", [FLAT, SOLID], ids=["2D", "3D"])
@pytest.mark.parametrize("name", ["white.png", "white.jpg", "cropped.png", "clear.png", "logo.svg"])
def test_a_logo_is_whole_round_upright_and_in_its_colours(name, world):
    save_logo(name)
    places, colors = settled(f'{world}shape.image = "{name}"\nview.color = "picture"')
    side = 400 * 100 / (220 if name == "cropped.png" else 240)
    is_on_top = places[:, 1] * (1 if world == SOLID else -1) > 0
    assert is_on_top.mean() == pytest.approx(np.pi / (np.pi + 4), abs=0.02)
    for part, color in [(is_on_top, ORANGE), (~is_on_top, NAVY)]:
        assert [width_of(places[part, 0]), width_of(places[part, 1])] == pytest.approx([side, side], rel=0.07)
        assert (np.abs(colors[part] - np.array(color)).max(1) < 20).mean() > 0.95
    assert width_of(places[:, 2]) < 45


def test_antialiased_edges_leave_no_specks_of_the_ground():
    draw("white").resize((66, 132), Image.BOX).save("soft.png")
    colors = settled(f'{FLAT}shape.image = "soft.png"\nview.color = "picture"')[1]
    assert set(map(tuple, colors.tolist())) == {ORANGE, NAVY}


def test_a_picture_can_be_stretched_and_laid_flat():
    save_logo("white.png")
    assert width_of(settled(FLAT + 'shape = { image = "white.png", stretch = true }')[0][:, 0]) > 950
    places = settled(SOLID + 'shape = { image = "white.png", flat = true }')[0]
    assert [width_of(axis) for axis in places.T] == pytest.approx([208, 400, 458], rel=0.06)


def test_the_picture_and_a_snapshot_show_those_colours_and_drawing_changes_no_hash():
    save_logo("white.png")
    scene = write(
        "a.toml", FLAT + 'flock.count = 3000\nshape.image = "white.png"\nview.background = "#000000"'
    )
    plain = murmur(f"run {scene} --steps 400 --backend cpu --save a.flock")["hash"]
    assert murmur(f"run {scene} --steps 400 --backend cpu --set view.color=picture")["hash"] == plain
    Path("white.png").unlink()
    murmur("render a.flock --steps 1 --size 600x200 --set view.color=picture --set view.size=30 --out a.png")
    assert pixels("a.png")[[50, 150], 300] == pytest.approx(np.array([ORANGE, NAVY]), abs=3)
    assert "shape.image" in noticed("run classic --steps 0 --set view.color=picture")[1]


@pytest.mark.parametrize(
    "text",
    [
        svg(
            "<defs><style>/* a } */ .a, .c { fill: #f90 }\n"
            "rect { fill: red } #b { fill: #202840; }</style></defs>"
            + DISC.format('class="z a" fill="blue"')
            + SQUARE.format('id="b" class="a"')
        ),
        svg(
            '<symbol id="s" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="currentColor"/></symbol>'
            '<use xlink:href="#s" x="10" y="10" width="100" height="100" color="#ff9900"/>'
            '<g transform="translate(10 130)">'
            '<rect style="fill:rgb(32,40,64)" width="100" height="100" fill="red"/></g>'
            '<g style="display:none"><text>draft</text></g><rect width="9" height="9" fill="transparent"/>',
            'width="30mm" height="60mm" viewBox="0,0,120,240"',
        ),
        svg(
            '<g clip-path="url(#c)">' + DISC.format('fill="#F90"') + SQUARE.format('fill="#202840"') + "</g>"
            '<clipPath id="c"><rect width="120" height="240"/></clipPath>',
            'width="100%" viewBox="0 0 120 240" fill="none"',
        ),
        svg(
            DISC.format('fill="hsl(36deg, 100%, 50%)"')
            + SQUARE.format('style="fill:rgb(32 40 64 / 90%);fill:color(display-p3 0.1 0.2 0.3)"')
            + '<rect width="9" height="9" fill="rgba(0,0,0,0)" stroke="#0000"/>'
        ),
        svg(
            DISC.format('fill="var(--fill-0, #FF9900FF)"') + SQUARE.format('fill="rgb(12.5%, 15.7%, 25.1%)"')
        ),
    ],
    ids=["style sheet", "symbols", "clipped to its page", "functions", "variables"],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_svg_as_programs_save_it_reads_as_a_plain_one(text, encoding):
    write("plain.svg", PLAIN)
    Path("saved.SVG").write_text(text, encoding, newline="\r\n")
    for name in ["plain.svg", "saved.SVG"]:
        run = f"run classic --count 500 --steps 0 --set view.color=picture --set shape.image={name}"
        assert noticed(f"{run} --out {name}.ply")[1] == ""
    assert Path("plain.svg.ply").read_bytes() == Path("saved.SVG.ply").read_bytes()


@pytest.mark.parametrize(
    ("look", "said"), [('fill="oklch(0.7 0.2 60)"', "colours"), ('mask="url(#m)"', "mask")]
)
def test_what_an_svg_loses_gets_a_notice(look, said):
    assert (
        said
        in noticed(f"run classic --steps 0 --set shape.image={write('a.svg', svg(DISC.format(look)))}")[1]
    )


BOMB = "".join(f'<g id="n{n}">' + 9 * f'<use href="#n{n + 1}"/>' + "</g>" for n in range(12))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (PLAIN[:-20], "damaged or cut short"),
        ("<html/>", "not an SVG"),
        (svg(""), "shows nothing"),
        (svg("<text>murmur</text>"), "outlines"),
        (svg('<image href="../other.png"/>'), "a picture"),
        (svg('<use href="../other.svg#a"/>'), "not part of it"),
        (svg('<g id="a"><use href="#a"/></g>'), "uses itself"),
        (svg(BOMB), "elements"),
        (svg('<circle r="1e12"/>'), "far beyond"),
        (svg(DISC.format('stroke="red" stroke-dasharray="0.0001"')), "dashes"),
    ],
    ids=lambda value: value[:20],
)
def test_an_svg_that_cannot_be_drawn_says_why(text, said):
    assert said in failure(2, "run classic --steps 0 --set", f"shape.image={write('a.svg', text)}")


def test_an_effect_that_is_left_out_gets_a_notice():
    write("a.svg", svg(DISC.format('mask="url(#m)"')))
    assert "without its mask" in noticed("run classic --steps 0 --set shape.image=a.svg")[1]


def save_variable_font(name):
    """Its I is 1,000 tall, and a quarter of the weight wide. The default weight is 100."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in [(0, 1000), (25, 1000), (25, 0)]:
        pen.lineTo(corner)
    pen.closePath()
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder([".notdef", "I"])
    font.setupCharacterMap({ord("I"): "I"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "I": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (500, 0), "I": (500, 0)})
    font.setupHorizontalHeader(ascent=1000)
    font.setupNameTable({"familyName": "Bar", "styleName": "Thin"})
    font.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    font.setupGvar({"I": [TupleVariation({"wght": (0, 1, 1)}, [(0, 0)] * 2 + [(200, 0)] * 2 + [(0, 0)] * 4)]})
    font.save(name)


def test_a_variable_font_is_regular_unless_a_weight_is_given():
    save_variable_font("bar.ttf")
    text = FLAT + 'shape = { text = "I", font = "bar.ttf" }\n'
    for more, weight in [("", 400), ('event = [{ step = 100, set = { "shape.font_weight" = 800 } }]', 800)]:
        assert width_of(settled(text + more)[0][:, 0]) == pytest.approx(0.8 * 400 * weight / 4000, rel=0.06)
    assert "only one weight" in failure(2, "run title --steps 0 --set shape.font_weight=700")
