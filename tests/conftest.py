import compileall
import os
import sys
from pathlib import Path

import pytest

WITHOUT_BLEAK = Path(__file__).parent / "support/without_bleak"

if sys.platform == "win32":
    # These are about POSIX itself: its signals, permissions, limits and terminals.
    collect_ignore = [
        "cli/test_devices.py",
        "saves/test_bad_days.py",
        "sources/firmware",
        "sources/serial/test_device.py",
    ]


def pytest_configure(config):
    """Hundreds of tests start the program, which Python may have been told not to cache."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(__file__).parents[1] / "solo", quiet=1)


@pytest.fixture(autouse=True)
def solo_home(tmp_path, monkeypatch):
    """Keep every test, and every program that it starts, away from the player's own files."""
    home = tmp_path / "home"
    monkeypatch.setenv("SOLO_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def no_radio(monkeypatch):
    """Hide bleak from every test and every program that it starts, so none reaches a real radio."""
    monkeypatch.setitem(sys.modules, "bleak", None)
    monkeypatch.setenv("PYTHONPATH", str(WITHOUT_BLEAK), prepend=os.pathsep)
