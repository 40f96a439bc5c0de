import signal
import subprocess

import pytest

from desktop import Window


@pytest.fixture(autouse=True)
def time_limit():
    """Fails a test that hangs, such as one that reads from a silent program, and shows where."""
    signal.signal(signal.SIGALRM, lambda *_: pytest.fail("it took more than 20 minutes"))
    signal.alarm(20 * 60)


@pytest.fixture(autouse=True)
def empty_folder_without_a_display(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path.with_suffix(".data")))
    monkeypatch.setenv("MURMUR_GL_DEBUG", "1")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)


@pytest.fixture
def open_window(monkeypatch, empty_folder_without_a_display):
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "2560x1440x24"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    monkeypatch.setenv("DISPLAY", ":" + server.stdout.readline().strip())
    # Or GLFW 3.4 looks for Wayland first, which writes to standard error.
    monkeypatch.setenv("XDG_SESSION_TYPE", "x11")
    # Mesa leaves allocations in a GLX driver that GLFW unloads, where no suppression can name them.
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0:verify_asan_link_order=0")
    windows = []

    def opened(*arguments, **options):
        windows.append(Window(*arguments, **options))
        return windows[-1]

    yield opened
    for window in windows:
        window.process.kill()
    server.terminate()
    server.wait()
