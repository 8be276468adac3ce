"""The player's veterans by name, with the hero of every finished game among them."""

from collections.abc import Sequence

from msgspec import Struct

from solo import catalogue
from solo.errors import Refusal, SoloError
from solo.recovery import Recovery
from solo.text.english import listed
from solo.text.names import did_you_mean, key
from solo.veterans.store import Named

_MOST_NAMED = 8


class Roster(Struct):
    veterans: list[Named]
    """Newest first."""
    problems: list[str]

    def of(self, system: str | None) -> list[Named]:
        return [one for one in self.veterans if system in (None, one.veteran.system)]

    def called(self, name: str, system: str | None = None) -> Named:
        """The veteran with this name, or with it as a part of theirs that no other has."""
        found = _matches(name, self.of(system))
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(f'"{name}" could be {_names(found, "or")}. Give the whole name.')
        if system and (others := _matches(name, self.veterans)):
            other = others[0]
            raise Refusal(f"{other.name} is a hero of {other.veteran.system} rules, not {system}.")
        hint = did_you_mean(name, [one.name for one in self.veterans])
        hint = hint or " A hero who comes to a win or a draw is kept, and solo heroes lists them."
        raise Refusal("\n".join([f'There is no veteran called "{name}".{hint}', *self.problems]))


def roster() -> Roster:
    recovery, problems = Recovery(), []
    for game in reversed(catalogue.every_game()):
        try:
            recovery.keep_if_missing(game)
        except SoloError as error:
            problems.append(f"{game.facts.hero} cannot be kept as a veteran for now. {error}")
    heroes = recovery.heroes
    return Roster(heroes.veterans(), [*heroes.unreadable.values(), *problems])


def keep_hero_of(path: str) -> None:
    """Make sure that a game's hero is kept, before its save is deleted."""
    for game in catalogue.every_game():
        if game.path == path:
            Recovery().keep_if_missing(game)


def _matches(name: str, veterans: Sequence[Named]) -> list[Named]:
    wanted = key(name)
    exact = [one for one in veterans if key(one.name) == wanted]
    return exact or [one for one in veterans if f" {wanted} " in f" {key(one.name)} "]


def _names(veterans: Sequence[Named], last: str) -> str:
    names = [f'"{one.name}"' for one in veterans[:_MOST_NAMED]]
    return listed([*names, "others"] if len(veterans) > _MOST_NAMED else names, last)
