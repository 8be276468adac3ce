"""A hero between adventures, as plain data. Both a veteran's own file and a save hold one."""

from typing import Any

from msgspec import Struct

from solo.model.events import EndingKind
from solo.model.world import Value
from solo.script.carried import Carried


class Exploit(Struct, frozen=True):
    """A line of a chronicle."""

    adventure: str
    ending: str
    outcome: EndingKind
    date: str
    """As in 2027-01-31."""


class Veteran(Struct, frozen=True, kw_only=True):
    """It never changes. An adventure that the hero comes through makes another."""

    id: str
    """The same whenever one game comes to its end by the same answers."""
    parent: str = ""
    """The id of the veteran that the game began with."""
    name: str
    system: str
    sheet: dict[str, Any]
    """The system's character, as a save holds one."""
    carried: tuple[Carried, ...] = ()
    variables: dict[str, Value] = {}
    chronicle: tuple[Exploit, ...] = ()
    left_behind: tuple[str, ...] = ()
    """A phrase for each thing that could not leave the last adventure."""

    @property
    def career(self) -> str:
        """The chronicle in a few words."""
        if not self.chronicle:
            return "Yet to set out."
        last = self.chronicle[-1]
        several = f"{len(self.chronicle)} adventures, lately " if len(self.chronicle) > 1 else ""
        return f"{several}{last.adventure}: {last.ending}, {last.date}."
