"""A check: how a script writes one, and what a system makes of it."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from typing import Generic

from msgspec import Struct

from solo.errors import Refusal, Where
from solo.model.grades import Outcome
from solo.model.odds import Trial
from solo.model.play import Play
from solo.model.rolls import Term
from solo.model.world import C, World
from solo.rulebook import values
from solo.rulebook.words import WordsInUse
from solo.text.english import listed
from solo.text.names import did_you_mean


class CheckOptions(Struct, frozen=True):
    """The options of a check, each as its name and whatever followed that."""

    given: tuple[tuple[str, str], ...]

    def __contains__(self, name: str) -> bool:
        return any(option == name for option, _ in self.given)

    def arguments(self, name: str) -> list[str]:
        """What followed an option, each time that it was given."""
        return [argument for option, argument in self.given if option == name]


class CheckForm(Struct, Generic[C], frozen=True):
    """A `@check`, `@cast` or like line, split up. Options whose condition is false are left out."""

    subject: str
    """The key of the words before the first comma: "stealth 15"."""
    written_options: tuple[str, ...]
    """The key of each option that is not a modifier."""
    modifiers: tuple[Term, ...]
    place: str
    where: Where
    cast: Mapping[str, C]
    """The adventure's characters as defined, by key."""
    words: WordsInUse

    def options(
        self, *known: str, bare: Collection[str] = (), either: Collection[str] = ()
    ) -> CheckOptions:
        """Read the options. Each needs an argument, unless it is `bare` or may be `either`."""
        given = [_split(text, known) for text in self.written_options]
        for name, argument in given:
            if argument and name in bare:
                raise Refusal(f'"{name}" takes nothing after it.', "unknown-option")
            if not (argument or name in bare or name in either):
                raise Refusal(f'"{name}" needs a name or a number after it.', "unknown-option")
        return CheckOptions(tuple(given))

    def characters(self, names: list[str]) -> list[C]:
        """The characters that an option names."""
        return [values.character(name, self.cast) for name in names]


def _split(text: str, known: Collection[str]) -> tuple[str, str]:
    for name in known:
        if text == name or text.startswith(f"{name} "):
            return name, text.removeprefix(name).strip()
    hint = did_you_mean(text, known) or did_you_mean(text.rpartition(" ")[0], known)
    hint = hint or f" Use {listed([*known, 'a modifier like -2 darkness'], 'or')}."
    raise Refusal(f'"{text}" is not an option here.{hint}', "unknown-option")


class Check(Struct, Generic[C], frozen=True):
    """A form that a system has read."""

    @abstractmethod
    def label(self, world: World[C]) -> str:
        """What `trial` would test now, to go beside its odds in a menu: "Stealth"."""

    def possible(self, world: World[C]) -> bool:
        """False only for a spell that the hero cannot cast, whose choice is not offered."""
        return True

    @abstractmethod
    def trial(self, world: World[C]) -> Trial:
        """The roll as the hero would best make it now, spending nothing."""

    @abstractmethod
    def attempt(self, world: World[C]) -> Play[Outcome]:
        """Make the check, with its questions, costs and consequences."""
