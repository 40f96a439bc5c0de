"""The real window on a virtual display, worked with xdotool."""

import itertools
import json
import select
import subprocess
import time
import tomllib
from pathlib import Path

from Xlib import X, display
from Xlib.protocol.event import ClientMessage, SelectionNotify

from driver import finish, start


def xdotool(command, *arguments):
    words = ["xdotool", *command.split(), *map(str, arguments)]
    return subprocess.check_output(words, text=True, timeout=120)


class Window:
    NUMBERS = itertools.count()

    def __init__(self, command, *arguments, **options):
        self.server = display.Display()
        self.server.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)
        xdotool("mousemove 1 1")
        self.widgets = Path.cwd().with_suffix(f".{next(self.NUMBERS)}.widgets")
        env = options.pop("env", {}) | {"MURMUR_WIDGETS": str(self.widgets)}
        self.process = start(command, *arguments, "--json", "--screenshot", "last.png", env=env, **options)
        self.id = int(xdotool(f"search --sync --all --pid {self.process.pid} --name murmur:").split()[0])
        self.target = self.server.create_resource_object("window", self.id)
        self.do("windowfocus", self.id)

    def send(self, name, *data):
        fields = (32, [*data, 0, 0, 0, 0][:5])
        kind = self.server.intern_atom(name)
        self.target.send_event(ClientMessage(window=self.target, client_type=kind, data=fields))

    def wait_for(self, kind):
        self.server.flush()
        deadline = time.monotonic() + 120
        while True:
            while self.server.pending_events():
                if (event := self.server.next_event()).type == kind:
                    return event
            assert self.process.poll() is None, (self.process.returncode, self.process.communicate()[1])
            assert time.monotonic() < deadline, "the window does not answer"
            select.select([self.server], [], [], 0.1)

    def wait_for_frames(self, count=4):
        """GLFW answers a window manager's ping when it polls, which is once a frame."""
        for _ in range(count):
            self.send("WM_PROTOCOLS", self.server.intern_atom("_NET_WM_PING"), X.CurrentTime, self.id)
            self.wait_for(X.ClientMessage)

    def do(self, command, *arguments):
        """xdotool has queued the input when it ends, so the window gets that before the pings."""
        xdotool(command, *arguments)
        self.wait_for_frames()

    def places(self):
        """The middle of the first button or row of each name."""
        rows = [line.split(" ", 2) for line in self.widgets.read_text().splitlines()]
        return {label: (int(x), int(y)) for x, y, label in reversed(rows)}

    def place_of(self, name):
        return self.places()[name]

    def enter(self, text):
        self.do("type --delay 1", text)
        self.do("key Return")

    def press(self, *names):
        for name in names:
            self.click(*self.place_of(name))

    def slide(self, name, pixels):
        """Drags a slider from its middle."""
        x, y = self.place_of(name)
        self.drag((x, y), (x + pixels, y))

    def click(self, x, y):
        self.do("mousemove", x, y)
        self.do("mousedown 1 mouseup 1")

    def drag(self, *points, button=1):
        self.do("mousemove", *points[0])
        self.do("mousedown", button)
        for point in points[1:]:
            self.do("mousemove", *point)
        self.do("mouseup", button)

    def drop(self, path):
        """As a file manager does, by the XDND protocol."""
        atom = self.server.intern_atom
        source = self.server.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        self.send("XdndEnter", source.id, 5 << 24, atom("text/uri-list"))
        self.send("XdndDrop", source.id)
        asked = self.wait_for(X.SelectionRequest)
        asked.requestor.change_property(
            asked.property, asked.target, 8, f"{path.absolute().as_uri()}\r\n".encode()
        )
        fields = {
            name: getattr(asked, name) for name in ["time", "requestor", "selection", "target", "property"]
        }
        asked.requestor.send_event(SelectionNotify(**fields))
        # The window answers when it has taken the drop, and the source must still be there.
        self.wait_for(X.ClientMessage)
        source.destroy()
        self.wait_for_frames()

    def quit(self):
        """Its JSON result, with its scene parsed and what it said."""
        self.process.terminate()
        out, said = finish(self.process)
        result = json.loads(out)
        return result | {"scene": tomllib.loads(result["scene"]), "said": said}
