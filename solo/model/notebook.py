"""What a game with no script keeps track of. It is part of the world, so a save holds it."""

from msgspec import Struct


class Clock(Struct):
    name: str
    size: int
    filled: int = 0


class Person(Struct, frozen=True):
    name: str
    about: str = ""

    def __str__(self) -> str:
        return f"{self.name}: {self.about}" if self.about else self.name


class Notebook(Struct):
    """Every mapping is by key."""

    title: str = ""
    scene: str = ""
    challenge: str = ""
    """The title of the one in hand."""
    threads: dict[str, str] = {}
    people: dict[str, Person] = {}
    clocks: dict[str, Clock] = {}
