"""Open Sound Control, as another program would speak it."""

import socket
import struct
import threading
from collections import defaultdict


def padded(text):
    return text.encode() + b"\0" * (4 - len(text.encode()) % 4)


def typed(address, types="", *words):
    """With a letter of `types` for each of `words`. T, for true, takes none."""
    encoders = {
        "i": lambda word: struct.pack(">i", int(word)),
        "f": lambda word: struct.pack(">f", float(word)),
        "d": lambda word: struct.pack(">d", float(word)),
        "s": padded,
        "r": bytes.fromhex,
        "t": lambda word: struct.pack(">Q", int(word)),
        "b": lambda word: struct.pack(">I", 4) + word.encode(),
    }
    values = [encoders[kind](word) for kind, word in zip(types.replace("T", ""), words, strict=True)]
    return padded(address) + padded("," + types) + b"".join(values)


def message(address, *numbers):
    return typed(address, "f" * len(numbers), *numbers)


def bundle(*parts):
    sized = b"".join(struct.pack(">I", len(part)) + part for part in parts)
    return b"#bundle\0" + struct.pack(">Q", 1) + sized


def send(port, packet):
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.sendto(packet, ("127.0.0.1", int(port)))


class Listener(threading.Thread):
    """Keeps the numbers of every message, by address."""

    def __init__(self):
        super().__init__(daemon=True)
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.port = self.socket.getsockname()[1]
        self.heard = defaultdict(list)
        self.start()

    def run(self):
        while packet := self.socket.recv(65536):
            address, types = [text.decode() for text in packet.split(b"\0") if text.isascii() and text][:2]
            numbers = packet.removeprefix(padded(address) + padded(types))
            self.heard[address].append(list(struct.unpack(">" + types[1:], numbers)))
