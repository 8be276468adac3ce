"""What a typed command comes to, and the lines in which free play tells of it."""

from collections.abc import Callable

from solo.model.events import Event
from solo.model.notebook import Notebook
from solo.model.options import Typed
from solo.model.play import Play
from solo.model.world import Character, World
from solo.script.nodes import Node
from solo.text.lines import Line, Style, line

CLOSE = "close"
"""The word that ends a thread, a clock, a challenge or a fight."""


class Plan(Typed, frozen=True):
    """A command that has been read, and is ready to be played."""

    play: Callable[[], Play[Node | None]]
    """Gives the node to go on to, if that is not the prompt."""
    objection: str = ""
    """Why a player is stopped from doing it. A save that has it all the same can still replay."""


def plan(play: Callable[[], Play[Node | None]], *opening: Line) -> Plan:
    return Plan("typed", "", opening, play)


class Told(Event, frozen=True):
    """A line that holds the player's or a table's words, which stay just as they are."""

    told: Line

    def line(self) -> Line:
        return self.told


def remark(text: str, style: Style = "") -> Told:
    """A change to the notebook, or anything else that a journal of the story alone keeps."""
    return Told(line("happening", text, style))


def result(label: str, text: str) -> Told:
    """What the oracle or a table says."""
    return Told(Line("answer", (("", f"{label}: "), ("strong", text))))


def notebook_of(world: World[Character]) -> Notebook:
    assert world.notebook is not None
    return world.notebook
