import pytest


@pytest.fixture(autouse=True)
def empty_folder_without_a_display(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path.with_suffix(".data")))
    monkeypatch.setenv("MURMUR_GL_DEBUG", "1")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
