import compileall
import gc
import os
import sys
from pathlib import Path
from uuid import uuid4

import pytest

WITHOUT_BLEAK = Path(__file__).parent / "support/without_bleak"
IN_MEMORY = "/dev/shm"
ROOM_NEEDED = 2**30

if sys.platform == "win32":
    # These are about POSIX itself: its signals, permissions, limits and terminals.
    collect_ignore = [
        "cli/test_devices.py",
        "saves/test_bad_days.py",
        "sources/firmware",
        "sources/serial/test_device.py",
    ]


def pytest_configure(config):
    if hasattr(config, "workerinput"):
        return
    # Hundreds of tests start the program, which Python may have been told not to cache.
    compileall.compile_dir(Path(__file__).parents[1] / "solo", quiet=1)
    # Every answer is synced to its save, and on a disk that is a long wait.
    if can_work_in_memory():
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", IN_MEMORY)


def can_work_in_memory():
    """A container's folder there is often small, or cannot hold the programs that tests build."""
    if sys.platform != "linux" or not os.access(IN_MEMORY, os.W_OK):
        return False
    folder = os.statvfs(IN_MEMORY)
    return folder.f_bavail * folder.f_frsize >= ROOM_NEEDED and not folder.f_flag & os.ST_NOEXEC


def pytest_sessionstart():
    """Compiling makes very many objects, and collecting garbage after each 700 is mostly waste."""
    gc.set_threshold(50_000)


def pytest_collection_finish():
    """The tests themselves are never garbage, so the collector need not look through them."""
    gc.freeze()


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def solo_home(homes, monkeypatch):
    """Keep every test, and every program that it starts, away from the player's own files."""
    home = homes / uuid4().hex
    monkeypatch.setenv("SOLO_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def no_radio(monkeypatch):
    """Hide bleak from every test and every program that it starts, so none reaches a real radio."""
    monkeypatch.setitem(sys.modules, "bleak", None)
    monkeypatch.setenv("PYTHONPATH", str(WITHOUT_BLEAK), prepend=os.pathsep)
