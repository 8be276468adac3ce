"""Action Dice, as the engine sees it."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial

from solo.errors import Refusal
from solo.model.options import Option
from solo.model.play import Play
from solo.model.world import Value, World
from solo.rulebook import health, rules
from solo.rulebook.definitions import Block, Book
from solo.rulebook.rules import Command, Section
from solo.systems.action_dice import advancement, creation, display, harm, karma, magic
from solo.systems.action_dice.checks import read_cast, read_check, remedies
from solo.systems.action_dice.fight import Combat
from solo.systems.action_dice.setting import Setting
from solo.systems.action_dice.sheet import Sheet, read_sheet
from solo.systems.action_dice.skills import ATTRIBUTES, SKILLS, read_ranks


def _set_karma(who: Sheet, points: int) -> None:
    who.karma = max(0, points)


def _attribute(name: str, who: Sheet) -> int:
    return who.attributes[name]


def _knows(spell: str, who: Sheet) -> bool:
    return spell in who.spells


def _skills_in(book: Book) -> set[str]:
    """Every skill, with the vehicles, topics and schools that the adventure's characters have."""
    found = set(SKILLS)
    for block in book.characters.values():
        # A bad list is reported when its character is read.
        with suppress(Refusal):
            found.update(read_ranks(block.fields["skills"].value) if "skills" in block else ())
    return found


class System:
    character_type = Sheet
    variables = (magic.ABLAZE,)
    reroll = karma.REROLL
    is_out = staticmethod(health.is_out)
    revive = staticmethod(harm.revive)
    gauge = staticmethod(display.gauge)
    item_meant = staticmethod(rules.item_named)

    def __init__(self, book: Book) -> None:
        setting = self._setting = Setting(book)
        self.combat = Combat(setting)
        self.checks = {"check": partial(read_check, setting), "cast": partial(read_cast, setting)}
        self.commands = {
            "hurt": Command(partial(harm.hurt, setting), named=True, effect="harms"),
            "heal": Command(harm.heal, named=True, effect="heals"),
            "rest": Command(harm.rest, "none", effect="heals"),
        }
        self.writers = {"karma": _set_karma}
        readers: dict[str, Callable[[Sheet], Value]] = {
            **health.READERS,
            "karma": lambda who: who.karma,
            "scars": lambda who: who.scars,
            **{name: partial(_attribute, name) for name in ATTRIBUTES},
            **{skill: partial(Sheet.ranks, skill=skill) for skill in _skills_in(book)},
            **{f"knows {spell}": partial(_knows, spell) for spell in setting.spells},
        }
        self.readers: Mapping[str, Callable[[Sheet], Value]] = {
            name.replace(" ", "_"): read for name, read in readers.items()
        }

    def character(self, block: Block) -> Sheet:
        return read_sheet(block, self._setting.spells)

    def faults(self, hero: Sheet) -> Iterable[str]:
        return creation.faults(hero)

    def build(self, name: str, start: Sheet | None) -> Play[Sheet]:
        return creation.build(self._setting, name, start)

    def advance(self, world: World[Sheet]) -> Play[None]:
        return advancement.advance(self._setting, world)

    def remedies(self, world: World[Sheet]) -> list[Option]:
        return remedies(self._setting, world)

    def sheet(self, who: Sheet) -> list[Section]:
        return display.sections(self._setting, who)

    def dice(self, hero: Sheet) -> set[int]:
        return {6}


# Has mypy hold this system to the protocol, which the lazy import in `solo.systems` cannot.
_: Callable[[Book], rules.Rules[Sheet]] = System
