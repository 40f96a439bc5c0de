"""The remote control."""

import json
import os
import random
import socket
import time
from pathlib import Path

import pytest
from murmur import Flock

from driver import failure, finish, murmur, start, wait_until, write
from osc import Listener, bundle, message, padded, send, typed


class Host:
    """A headless host that records, and whose statistics are kept."""

    def __init__(self, source="classic", *arguments):
        self.listener = Listener()
        port = self.listener.port
        flags = f"--headless --port 0 --backend cpu --osc 0 --osc-out {port} --record take.flock --json"
        self.process = start(f"host {source} {flags}", *arguments)
        while "listening for OSC" not in (line := self.process.stderr.readline()):
            assert line
        self.address = line.split()[-1]
        self.port = int(self.address.split(":")[1])

    def send(self, line):
        self.send_bytes(typed(*f"/murmur/{line}".split()))

    def send_bytes(self, packet):
        send(self.port, packet)

    def heard(self, name):
        return self.listener.heard[f"/murmur/stats/{name}"]

    def settle(self):
        """Ten reports on, and so at least as many steps."""
        wait_until(lambda: self.heard("count"))
        before = len(self.heard("count"))
        wait_until(lambda: len(self.heard("count")) > before + 10)

    def end(self):
        """The scene as the recording leaves it, and what the host said."""
        self.settle()
        self.process.terminate()
        out, said = finish(self.process)
        assert (
            murmur("run take.flock --backend reference --save end.flock")["hash"] == json.loads(out)["hash"]
        )
        return Flock("end.flock"), said


@pytest.fixture
def open_host():
    hosts = []

    def opened(*arguments):
        hosts.append(Host(*arguments))
        return hosts[-1]

    yield opened
    for host in hosts:
        host.process.kill()


def test_every_kind_of_key_takes_its_values_and_its_slider(open_host):
    host = open_host(
        write("two.toml", "species = [{ count = 30, name = 'a' }, { count = 10, name = 'hawk' }]")
    )
    assert host.address.startswith("127.0.0.1:")
    wanted = {
        "steer/cohesion f 2.1": ("steer.cohesion", 2.1),
        "steer/alignment i 3": ("steer.alignment", 3),
        "steer/sight d 61.25": ("steer.sight", 61.25),
        "steer/max_speed s 4.5": ("steer.max_speed", 4.5),
        "flock/nearest f 6.7": ("flock.nearest", 7),
        "steer/damping T": ("steer.damping", True),
        "view/outline f 1": ("view.outline", True),
        "view/palette s ember": ("view.palette", "ember"),
        "view/color f 2": ("view.color", "speed"),
        "view/background fff 1 0.5 0": ("view.background", "#ff8000"),
        "view/ground s #102030": ("view.ground", "#102030"),
        "steer/view_angle fff 100 200 300": ("steer.view_angle", 300),
        "view/colors ss #ff0000 #0000ff": ("view.colors", ["#ff0000", "#0000ff"]),
        "wind/velocity ff 0.5 -1": ("wind.velocity", [0.5, -1]),
        "species/hawk/max_speed f 5": ("species.hawk.max_speed", 5),
        "species/a/flees s hawk": ("species.a.flees", ["hawk"]),
        "slider/steer/separation f 0.5": ("steer.separation", 2.5),
        "slider/steer/max_force f 7": ("steer.max_force", 0.5),
        "slider/view/zoom f 0.5": ("view.zoom", pytest.approx(5)),
        "slider/view/trails f 1": ("view.trails", "lasting"),
        "slider/food/position ff 0.25 1": ("food.position", [320, 720]),
    }
    for line in wanted:
        host.send(line)
    host.send_bytes(bundle(message("/murmur/wind/curl", 1), bundle(message("/murmur/food/weight", 2))))
    flock, said = host.end()
    assert "OSC" not in said
    for key, value in [*wanted.values(), ("wind.curl", 1), ("food.weight", 2)]:
        assert flock[key] == value, key


def test_presets_spawns_restarts_and_statistics(open_host):
    presets = Path(os.environ["XDG_DATA_HOME"], "murmur/presets")
    presets.mkdir(parents=True)
    write(presets / "Calm.toml", "flock.count = 30\nsteer = { sight = 33, min_speed = 3 }")
    assert murmur("run calm --steps 0")["count"] == 30
    host = open_host()
    for line, count in [
        ("preset s vicsek", 100),
        ("preset f 0", 30),
        ("spawn", 40),
        ("slider/spawn fff 5 0.5 0.5", 45),
    ]:
        host.send(line)
        host.settle()
        assert host.heard("count")[-1] == [count]
    # Two notes of a chord each add their own, and a button's release is no second press.
    host.send_bytes(bundle(*(message("/murmur/spawn", count) for count in [1, 2, 0])))
    host.send("preset sf calm 0.3")
    wait_until(lambda: host.heard("count")[-1] == [30] and host.heard("step")[-1][0] > 150)
    reports = len(host.heard("step"))
    host.send_bytes(bundle(message("/murmur/restart", 1), message("/murmur/restart", 0)))
    wait_until(lambda: min(host.heard("step")[reports:], default=[150])[0] < 100)
    flock, said = host.end()
    assert "OSC" not in said and flock["steer.sight"] == 33

    report = len(host.heard("step")) - 2
    same = Flock(presets / "Calm.toml")
    same.step(int(host.heard("step")[report][0]))
    for name in ["polarization", "milling", "mean_speed", "mean_neighbors"]:
        assert host.heard(name)[report] == pytest.approx([same.statistics()[name]], abs=1e-5)
    assert len(host.heard("centroid")[report]) == 2 and all(
        0 <= part <= 1 for part in host.heard("centroid")[report]
    )


@pytest.mark.parametrize("color", ["r ff800080", "ffff 1 0.5 0 0.5", "s #ff800080", "ffffff 0 0 1 1 0.5 0"])
def test_a_colour_may_come_in_any_usual_form(open_host, color):
    host = open_host()
    host.send(f"view/background {color}")
    flock, said = host.end()
    assert flock["view.background"] == "#ff8000" and "OSC" not in said


def test_a_message_that_cannot_be_read_spares_the_rest_of_its_bundle(open_host):
    host = open_host()
    unread = [typed("/murmur/steer/sight", "b", "blob"), typed("/murmur/steer/sight", "t", 1)]
    host.send_bytes(bundle(unread[0], message("/murmur/wind/curl", 1), unread[1], padded("/murmur/spawn")))
    flock, said = host.end()
    assert (flock["wind.curl"], flock["steer.sight"], flock["flock.count"]) == (1, 50, 110)
    assert "not the type" in said


def test_a_repeat_is_not_a_new_press(open_host):
    host = open_host()
    held = bundle(
        typed("/murmur/preset", "s", "classic"), message("/murmur/spawn", 1), message("/murmur/restart", 1)
    )
    held = bundle(held, message("/murmur/spawn", 0, 300, 100), message("/murmur/slider/spawn", 0, 0.5, 0.5))
    # As a program does that sends every channel in every frame.
    wait_until(lambda: host.send_bytes(held) or host.heard("step")[-1:] > [[90]])
    (count,) = host.heard("count")[-1]
    host.send_bytes(bundle(*(message("/murmur/spawn", value) for value in [0, 1, 1, 0, 1, 0])))
    assert count <= 101 and host.end()[0]["flock.count"] == count + 2


def test_pause_and_next(open_host):
    write("few.toml", "flock.count = 7")
    turns = "{ source = 'classic', seconds = 900 }, { source = 'few.toml', seconds = 900 }"
    host = open_host(write("show.toml", f"blend = 0\nplay = [{turns}]"))
    host.send("next")
    wait_until(lambda: [7] in host.heard("count"))
    host.send("pause f 1")

    def stands_still():
        before = host.heard("step")[-1]
        time.sleep(0.4)
        return host.heard("step")[-1] == before

    wait_until(stands_still)
    host.send("pause")
    wait_until(lambda: not stands_still())
    assert "OSC" not in host.end()[1]


def test_what_a_guest_may_not_do_is_refused_with_the_reason(open_host):
    write("secret.toml", "steer.sight = 99")
    host = open_host()
    refusals = {
        "terrain/image s hills.png": "terrain.image brings a file",
        "view/mesh s builtin:knot": "view.mesh brings a file",
        "rule/text s void": "rule.text brings a file",
        "preset s secret.toml": "no preset or built-in scene 'secret.toml'",
        f"preset s ../../../{Path.cwd().name}/secret": "no preset or built-in scene",
        "steer/cohesoin f 1": "did you mean 'steer.cohesion'",
        "steer/sight f -1": "steer.sight must be a number from 0",
        "steer/sight f nan": "needs finite numbers",
        "spawn i 10001": "a count from 1 to 10000",
        "flock/count f 16000000": "100,000 boids at most",
    }
    for line, reason in refusals.items():
        host.send(line)
        assert reason in host.process.stderr.readline()
    flock, _ = host.end()
    assert flock.hash == murmur("run classic --steps", flock.step_count)["hash"]


def test_junk_and_floods_stop_nothing(open_host):
    host = open_host()
    dice = random.Random(1)
    sound = bundle(message("/murmur/steer/coh", 1, 2), message("/murmur/x"))
    began = time.monotonic()
    for index in range(20_000):
        spoilt = bytearray(sound[: dice.randrange(len(sound) + 1)])
        if spoilt:
            spoilt[dice.randrange(len(spoilt))] = dice.randrange(256)
        host.send_bytes(
            dice.choice([spoilt, dice.randbytes(dice.randrange(200)), message(f"/murmur/rule/a{index}", 1)])
        )
        host.send_bytes(message("/murmur/steer/cohesion", dice.random()))
    host.send_bytes(b"#bundle\0" * 8000)
    host.settle()
    host.send_bytes(bundle(*(message("/murmur/steer/cohesion", index / 1000) for index in range(1501))))
    flock, said = host.end()
    assert flock["steer.cohesion"] == 1.5 and "packet came that is not OSC" in said
    assert said.count("\n") < 15 + time.monotonic() - began


def test_a_value_that_stops_the_steps_does_not_stop_the_host(open_host):
    host = open_host("classic --set flock.crowd_limit=0")
    host.send("steer/max_speed f 0")
    host.send("flock/count f 30000")
    while "flock.crowd_limit" not in (line := host.process.stderr.readline()):
        assert line
    flock, _ = host.end()
    assert flock["flock.count"] == 100 and flock["steer.max_speed"] == 3


def test_a_host_plays_a_playlist(open_host):
    write("few.toml", "flock.count = 7")
    turns = "{ source = 'classic', seconds = 0.3 }, { source = 'few.toml', seconds = 0.3 }"
    host = open_host(write("show.toml", f"blend = 0.1\nplay = [{turns}]"))
    wait_until(lambda: [7] in host.heard("count") and host.heard("count")[-1] == [100])
    assert "playlist" not in host.end()[1]


@pytest.mark.parametrize(
    ("flags", "text", "cause"),
    [
        ("--osc 70000", "", "--osc: must be a whole number from 0 to 65,535"),
        ("--osc-bind 127.0.0.1", "", "--osc-bind needs --osc"),
        ("--osc-out speakers", "", "write PORT or NAME:PORT"),
        ("--show", "", "are for a window"),
        (
            "show.toml",
            "[[play]]\nsource = 'valeys'",
            "show.toml:1: there is no scene 'valeys'; did you mean 'valleys'",
        ),
        ("show.toml", "[[play]]\nsource = 'classic'\nsecs = 3", "show.toml:3: unknown key 'secs'"),
        ("show.toml", "[[play]]\nsource = 'classic'\nseconds = 0", "show.toml:3: seconds must be"),
        ("show.toml", "play = []", "give each scene a [[play]] table"),
    ],
)
def test_mistakes_show_before_the_show(flags, text, cause):
    write("show.toml", text)
    assert cause in failure(2, f"host --headless --steps 1 --port 0 --backend cpu {flags}")


def test_a_port_that_is_taken_is_an_error():
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        said = failure(1, f"host classic --headless --steps 1 --port 0 --backend cpu --osc {port}")
    assert f"cannot listen at 127.0.0.1:{port}" in said
