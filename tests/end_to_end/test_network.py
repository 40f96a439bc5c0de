"""Real hosts and guests on loopback."""

import json
import os
import random
import re
import select
import signal
import socket
import threading
import time
from collections import deque

import numpy as np
import pytest

from driver import BACKENDS, failure, finish, murmur, plant_fault, save_heights, start


@pytest.fixture
def launch():
    processes = []

    def launched(*arguments):
        processes.append(start(*arguments, "--headless", "--json"))
        return processes[-1]

    yield launched
    for process in processes:
        process.kill()


def address_of(host):
    return re.search(r"hosting at (\S+)", host.stderr.readline())[1]


def result(process):
    return json.loads(finish(process)[0])


class Relay(threading.Thread):
    """Passes UDP on after a delay, each way, and loses a share of the packets."""

    def __init__(self, address, delay=0.0, loss=0.0, own_address="127.0.0.1"):
        super().__init__(daemon=True)
        self.host = ("127.0.0.1", int(address.split(":")[1]))
        self.delay, self.loss = delay, loss
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**22)
        self.socket.bind((own_address, 0))
        self.address = f"{own_address}:{self.socket.getsockname()[1]}"
        self.seen = bytearray()
        self.most_on_the_way = 0
        self.start()

    def run(self):
        dice, waiting, guest, on_the_way = random.Random(1), deque(), None, 0
        while True:
            if select.select([self.socket], [], [], 0.002)[0]:
                packet, sender = self.socket.recvfrom(65536)
                self.seen += packet
                guest = guest if sender == self.host else sender
                if dice.random() >= self.loss:
                    waiting.append(
                        (time.monotonic() + self.delay, packet, guest if sender == self.host else self.host)
                    )
                    on_the_way += len(packet)
                    self.most_on_the_way = max(self.most_on_the_way, on_the_way)
            while waiting and waiting[0][0] <= time.monotonic():
                on_the_way -= self.socket.sendto(*waiting.popleft()[1:])


def test_eight_guests_on_mixed_backends_end_on_the_hosts_hash(launch):
    host = launch("host flee --port 0 --steps 720 --backend cpu --record shared.flock")
    address = address_of(host)
    assert address.startswith("127.0.0.1:")
    guests = []
    for index in range(8):
        guests.append(launch("join", address, "--backend", BACKENDS[index % 3]))
        assert "joined" in guests[-1].stderr.readline()
    expected = murmur("run flee --steps 720")["hash"]
    for each in map(result, [host, *guests]):
        assert (each["step"], each["hash"], each["resyncs"]) == (720, expected, 0)
    assert murmur("run shared.flock")["hash"] == expected


def test_cells_births_and_deaths_reach_guests_and_recordings(launch):
    small = "pasture --count 100 --keep-density --steps 300"
    host = launch(f"host {small} --port 0 --backend cpu --record shared.flock")
    address = address_of(host)
    guests = [launch("join", address, "--backend", backend) for backend in ("cpu", "gpu")]
    expected = murmur(f"run {small}")
    for each in map(result, [host, *guests]):
        assert (each["hash"], each["count"], each["resyncs"]) == (expected["hash"], expected["count"], 0)
    assert murmur("run shared.flock")["hash"] == expected["hash"] and expected["count"] > 100


def test_a_guest_on_a_bad_link_ends_on_the_hash_and_the_code_never_crosses(launch):
    host = launch("host flee --port 0 --steps 900 --backend cpu --code very-secret")
    link = Relay(address_of(host), delay=0.15, loss=0.1)
    guest = result(launch("join", link.address, "--code", "very-secret", "--backend", "cpu", "--steps", 900))
    assert guest["hash"] == result(host)["hash"]
    assert b"secret" not in link.seen
    # The whole exchange, snapshot included, over the 15 seconds that 900 steps last.
    assert guest["bytes_sent"] + guest["bytes_received"] < 15 * 2000


def test_a_killed_guest_rejoins_and_a_corrupted_one_is_resynchronised(launch):
    host = launch("host flee --port 0 --steps 720 --backend cpu")
    address = address_of(host)
    corrupted = launch("join", address, "--backend", "gpu", "--shaders", plant_fault(step=480, boid=3))
    killed = launch("join", address, "--backend", "cpu")
    assert "joined" in killed.stderr.readline()
    killed.kill()
    rejoined = result(launch("join", address, "--backend", "cpu"))
    out, said = finish(corrupted)
    host_out, host_said = finish(host)
    assert "differs" in said and "differs" in host_said
    assert int(re.search(r"resynchronised with \S+ at step (\d+)", said)[1]) < 480 + 3 * 60
    ends = [json.loads(host_out), json.loads(out), rejoined]
    assert [end["resyncs"] for end in ends] == [1, 1, 0] and len({end["hash"] for end in ends}) == 1


def test_a_host_and_a_guest_whose_gpus_fail_the_self_check_use_the_cpu(launch):
    faulty = ["--shaders", plant_fault(step=5, boid=3)]
    host = launch("host flee --port 0", *faulty)
    assert "the CPU steps the flock" in host.stderr.readline()
    address = address_of(host)
    for command in ["host flee --port 0", f"join {address}"]:
        assert "cannot share a flock" in failure(1, f"{command} --headless --backend gpu", *faulty)
    guest = launch("join", address, *faulty)
    assert "the CPU steps the flock" in guest.stderr.readline()
    assert "joined" in guest.stderr.readline()
    host.terminate()
    for end in map(result, [host, guest]):
        assert (end["backend"], end["resyncs"]) == ("cpu", 0)
        assert end["hash"] == murmur(f"run flee --steps {end['step']}")["hash"]


def test_a_large_flock_and_its_heightmap_reach_a_late_guest(launch):
    save_heights("hills.png", np.random.default_rng(1).random((500, 500)))
    large = "million --count 300000 --keep-density --set terrain.image=hills.png --set world.rate=4"
    host = launch(f"host {large} --port 0 --steps 24 --backend cpu")
    address = address_of(host)
    os.remove("hills.png")
    link = Relay(address, delay=0.05)
    guest = result(launch("join", link.address, "--backend", "cpu"))
    assert (guest["hash"], guest["resyncs"]) == (result(host)["hash"], 0)
    assert link.most_on_the_way > 2 * 65536


def test_a_wrong_code_is_refused_and_changes_nothing(launch):
    host = launch("host flee --port 0 --backend cpu --code right")
    address = address_of(host)
    assert "wrong join code" in failure(1, "join --headless --backend cpu --code wrong", address)
    assert "wrong join code" in failure(1, "join --headless --backend cpu", address)
    host.send_signal(signal.SIGINT)
    end = result(host)
    assert end["bytes_sent"] < 1500 and end["hash"] == murmur(f"run flee --steps {end['step']}")["hash"]


def test_wrong_codes_from_one_address_do_not_lock_out_another(launch):
    host = launch("host flee --port 0 --backend cpu --code right")
    address = address_of(host)
    guess = ["join", address, "--backend", "cpu", "--code", "wrong"]
    # More than the allowance, and still coming while the right code is tried.
    guessers = [launch(*guess) for _ in range(60)]
    while "too many wrong" not in host.stderr.readline():
        assert host.poll() is None
    guest = launch(
        "join", Relay(address, own_address="127.0.0.2").address, "--backend", "cpu", "--code", "right"
    )
    assert "joined" in guest.stderr.readline()
    assert all(finish(guesser, 1) for guesser in guessers)


def test_a_guest_that_loses_its_host_says_so(launch):
    host = launch("host flee --port 0 --backend cpu")
    guest = launch("join", address_of(host), "--backend", "cpu")
    assert "joined" in guest.stderr.readline()
    host.kill()
    assert "trying again" in finish(guest, 1)[1]
