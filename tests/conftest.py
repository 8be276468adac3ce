import os
import sys
from pathlib import Path

import pytest

WITHOUT_BLEAK = Path(__file__).parent / "support/without_bleak"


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
