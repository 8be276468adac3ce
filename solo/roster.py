"""The player's veterans by name, with the hero of every finished game among them.

A game keeps its hero as it ends. That leaves the games from before there were veterans, and those
whose veteran was lost to a kill, a full disk or damage. Their saves have all that is needed.
"""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from solo import catalogue, opening
from solo.errors import Refusal, SoloError
from solo.model.events import Ending
from solo.saves import fitting, replay
from solo.saves.file import SaveFile
from solo.saves.records import SaveError
from solo.systems import SYSTEMS
from solo.text.english import listed
from solo.text.names import did_you_mean, key
from solo.veterans import arriving, keeping
from solo.veterans.store import Named, Store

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
    heroes, problems = Store(), []
    for game in reversed(catalogue.every_game()):
        try:
            _keep_if_missing(heroes, game)
        except SoloError as error:
            problems.append(f"{game.facts.hero} cannot be kept as a veteran for now. {error}")
    return Roster(heroes.veterans(), [*heroes.faults.values(), *problems])


def keep_hero_of(path: str) -> None:
    """Make sure that a game's hero is kept, before its save is deleted."""
    for game in catalogue.every_game():
        if game.path == path:
            _keep_if_missing(Store(), game)


def _keep_if_missing(heroes: Store, game: catalogue.Found) -> None:
    facts, ending = game.facts, game.facts.finish
    if ending is None or facts.debug or not keeping.earns_a_veteran(ending):
        return
    record = heroes.records.get(keeping.file_of(facts.identity, game.lasting_name, facts.hero))
    if record and [last.ending for last in record.veteran.chronicle[-1:]] == [ending.title]:
        return
    with closing(SaveFile(Path(game.path))) as save:
        _keep_from_save(heroes, save, ending)


def _keep_from_save(heroes: Store, save: SaveFile, ending: Ending) -> None:
    header, world = save.header, None
    if header.system not in SYSTEMS:
        raise SaveError(f"{save.path} is damaged: it names no rules that solo has.")
    try:
        adventure = opening.adventure_of(save, header)
        run = replay.restore(adventure, save, save.last).run
        incomplete = False
        if run.world and isinstance(run.request, Ending):
            world = run.world
    except SoloError:
        adventure = arriving.load(arriving.nowhere(header.system), header.system, header.guest)
        incomplete = True
    if world is None:
        # The last step no longer runs as it did, so the hero is taken as it began.
        _, state = next(save.checkpoints(save.last), (0, {}))
        world = fitting.world_from(state, adventure)
    keeping.keep(adventure, world, save, ending, heroes, incomplete=incomplete)


def _matches(name: str, veterans: Sequence[Named]) -> list[Named]:
    wanted = key(name)
    exact = [one for one in veterans if key(one.name) == wanted]
    return exact or [one for one in veterans if f" {wanted} " in f" {key(one.name)} "]


def _names(veterans: Sequence[Named], last: str) -> str:
    names = [f'"{one.name}"' for one in veterans[:_MOST_NAMED]]
    return listed([*names, "others"] if len(veterans) > _MOST_NAMED else names, last)
