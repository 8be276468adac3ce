import sys
import threading
from contextlib import ExitStack, closing

import bleak
import pytest

from solo.ui.pixels import Talk, open_pixels
from tests.sources.pixels.air import Air


@pytest.fixture
def air(no_radio, monkeypatch):
    monkeypatch.setitem(sys.modules, "bleak", bleak)
    air = Air()
    air.install(monkeypatch.setattr)
    yield air
    assert "Pixels" not in [thread.name for thread in threading.enumerate()]


@pytest.fixture
def said():
    return []


@pytest.fixture
def connect(air, said):
    """Puts dice in reach and opens them. Given `answers`, there is a player at a terminal."""
    with ExitStack() as held:

        def connect(*dice, answers=None, in_a_row=False):
            air.add(*dice)
            talk = Talk(said.append, None if answers is None else iter(answers).__next__)
            return held.enter_context(closing(open_pixels(talk, in_a_row=in_a_row)))

        yield connect
