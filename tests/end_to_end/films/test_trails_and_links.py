"""Trails under a moving camera, links, and following."""

import numpy as np
import pytest

from driver import failure, murmur, noticed, pixels, write

OLD_DRIVER = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
WHITE = 'palette = "tint", background = "#000000", shape = "none"'


def last_picture(scene, flags="--steps 60", **options):
    murmur(f"render --size 320x200 --out a.png {flags}", write("a.toml", scene), **options)
    return pixels("a.png")


@pytest.mark.parametrize("look", ['"lasting"', '"fading"', '"fading", blend = "add", glow = 1'])
@pytest.mark.parametrize(
    ("world", "key", "values"),
    [
        ("[300, 200]", "zoom", [0.3, 1.3]),
        ("[300, 200]", "roll", [0, 70]),
        ("[100, 100, 100]", "yaw", [-60, 60]),
    ],
)
def test_a_moving_camera_shows_what_one_that_stood_still_at_its_last_place_does(world, key, values, look):
    view = f"trail_opacity = 0.7, trail_width = 1.5, trail_length = 25, size = 3, trails = {look}"
    scene = f"world.size = {world}\nflock.count = 40\nview = {{ {key} = {values[1]}, {view} }}\n"
    # A film draws each stroke once if the camera is still, and all of them in every frame if it moves.
    for name, track in [
        ("still", ""),
        ("moving", f'[[track]]\nkey = "view.{key}"\nsteps = [0, 60]\nvalues = {values}'),
    ]:
        murmur(
            f"render --steps 60 --every 6 --size 320x200 --out {name}%d.png", write("a.toml", scene + track)
        )
    still = pixels("still10.png")
    assert np.abs(pixels("moving10.png") - still).max() <= 2
    assert (np.abs(last_picture(scene, "--steps 60 --set view.trails=off") - still).max(2) > 30).sum() > 500


@pytest.mark.parametrize("env", [{}, OLD_DRIVER], ids=["4.3", "3.3"])
def test_a_trail_keeps_the_width_that_it_had_and_goes_on_across_a_wrapped_edge(env):
    write("one.csv", "x,y,vx,vy\n260,100,3.5,0")
    scene = f"""world.size = [320, 200]
    flock.start_file = "one.csv"
    steer = {{ max_speed = 3.5, min_speed = 3.5 }}
    view = {{ {WHITE}, trails = "lasting", trail_opacity = 1, trail_width = 4 }}
    event = [{{ step = 40, set = {{ "view.trail_width" = 10 }} }}]"""
    widths = last_picture(scene, env=env)[..., 0].sum(0) / 255
    assert widths == pytest.approx(np.r_[[4] * 80, [10] * 70, [0] * 110, [4] * 60], abs=0.1)


def test_an_obstacle_hides_the_trail_behind_it():
    write("two.csv", "x,y,z,vx,vy,vz\n5,45,5,1.5,0,0\n5,55,95,1.5,0,0")
    scene = """world.size = [100, 100, 100]
    flock.start_file = "two.csv"
    steer = { max_speed = 1.5, min_speed = 1.5, sight = 1, separation_radius = 1 }
    avoid.distance = 1
    obstacle = [{ radius = 20 }]
    [view]
    colors = ["#ff0000", "#ff0000"]
    shape = "none"
    trails = "lasting"
    trail_opacity = 1
    trail_width = 3
    yaw = 0
    pitch = 0"""
    picture = last_picture(scene)
    is_red = picture[..., 0] - picture[..., 1] > 150
    assert is_red[:100, 160].any() and is_red[100:, 125].any() and not is_red[100:, 160].any()


@pytest.mark.parametrize(("backend", "env"), [("gpu", {}), ("cpu", {}), ("cpu", OLD_DRIVER)])
def test_links_join_near_boids_and_fade_with_distance(backend, env):
    write(
        "a.csv",
        "x,y,vx,vy\n300,150,0,0\n20,50,0,0\n200,50,0,0\n40,50,0,0\n260,50,0,0\n10,150,0,0\n100,150,0,0",
    )
    view = f"{WHITE}, links = 80, link_width = 4, link_opacity = 1"
    scene = f'world.size = [320, 200]\nflock.start_file = "a.csv"\nsteer.max_speed = 0\nview = {{ {view} }}'
    expected = np.zeros((200, 320))
    expected[48:52, 20:40] = 0.75 * 255
    expected[48:52, 200:260] = 0.25 * 255
    assert np.abs(last_picture(scene, f"--steps 2 --backend {backend}", env=env)[..., 0] - expected).max() < 2


@pytest.mark.parametrize("scene", ["fireworks", "reef --count 600"])
def test_links_and_trails_change_no_hash_and_look_alike_on_both_backends(scene):
    drawn = "--size 160x90 --set view.links=25 --set view.trails=fading"
    hashes = {
        murmur(f"render {scene} --steps 70 {drawn} --backend {name} --out {name}.png")["hash"]
        for name in ["cpu", "gpu"]
    }
    assert hashes == {murmur(f"run {scene} --steps 70")["hash"]}
    assert (pixels("cpu.png") == pixels("gpu.png")).all()


def test_a_crowd_has_a_limited_number_of_links():
    command = (
        "render classic --count 50000 --steps 0 --size 8x8 --set view.links=500 --backend cpu --out a.png"
    )
    assert "2,000,000 pairs" in noticed(command)[1]


PAIR = """world.size = [100, 100, 100]
flock.start_file = "a.csv"
steer.max_speed = 0
species = [{ name = "gull" }, { name = "skua", color = "#ff0000" }]
view = { size = 3, shape = "disc", zoom = 5 }
"""


def test_zoom_means_the_same_when_following_a_boid_or_a_species():
    write("a.csv", "x,y,z,vx,vy,vz,species\n30,50,50,0,0,0,gull\n40,60,50,0,0,0,skua\n45,60,50,0,0,0,skua")
    fixed = last_picture(PAIR, "--steps 1 --set view.center=[40,60,50]")
    assert fixed[100, 160, 0] > 150
    for whom in ["1", "skua"]:
        assert np.abs(last_picture(PAIR, f"--steps 1 --set view.follow={whom}") - fixed).max() <= 2
    assert "gull, skua" in failure(2, "run a.toml --steps 1 --set view.follow=tern")
    assert (
        "that species" in noticed("run hunt --steps 0 --set view.follow=shark --set species.shark.count=0")[1]
    )


def test_following_a_species_moves_on_when_its_boid_dies():
    write("a.csv", "x,y,z,vx,vy,vz,species\n30,50,50,0,0,0,gull\n40,60,50,0,0,0,skua\n80,20,50,0,0,0,skua")
    rule = "void respond(inout Boid self) { if (world.step == 2 && self.id == 1) die(); }"
    write("a.toml", f"model = 'rule'\nrule.text = '{rule}'\n" + PAIR.replace("steer.max_speed = 0\n", ""))
    murmur("render a.toml --steps 5 --size 64x64 --set view.follow=skua --out f%d.png")
    assert all(pixels(f"f{frame}.png")[32, 32, 0] > 150 for frame in range(1, 6))
