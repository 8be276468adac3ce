"""The game in a Windows Python under wine. `.ci/windows` sets that up, and runs these tests."""

import os
from pathlib import Path

import pytest

from tests.support.cast import HERO
from tests.support.table import script

if "SOLO_WINDOWS_SCRIPTS" not in os.environ:
    collect_ignore_glob = ["test_*.py"]

BOOK = script(
    HERO,
    """
    ## Road
    Step {steps}.
    - Walk
      @set steps += 1
    - Shout
      @ask word: What do you shout?
      You shout {word}!
    - Spin
      @set spin = d20
      It stops at {spin}.
    - Stop
      @end win: Home
    -> Road
    """,
)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    """A working folder with an adventure, and a home with a space in its name, as is usual."""
    (tmp_path / "book.md").write_text(BOOK)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOLO_HOME", f"Z:{tmp_path}/Ann Lee".replace("/", "\\"))
    return tmp_path


@pytest.fixture
def attach():
    """Gives a file of this system one of the names that Windows has for devices and shares."""
    links = []

    def attach(name, target):
        link = Path(os.environ["WINEPREFIX"], "dosdevices", name)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(target)
        links.append(link)

    yield attach
    for link in links:
        link.unlink()
