"""Twelve Phases, as the engine sees it."""

from collections.abc import Callable, Iterable
from functools import partial

from solo.model.options import Action
from solo.model.play import Play
from solo.model.rolls import total
from solo.model.world import Value, World
from solo.rulebook import health
from solo.rulebook.definitions import Block, Book
from solo.rulebook.display import Gauge, SheetPart
from solo.rulebook.system import SystemCommand
from solo.rulebook.words import WordsInUse
from solo.systems.twelve_phases import (
    builder,
    checks,
    common,
    creation,
    display,
    growth,
    harm,
    magic,
    powers,
    spellbook,
    totals,
)
from solo.systems.twelve_phases.content import Content, read_content
from solo.systems.twelve_phases.fight import TwelvePhasesCombat
from solo.systems.twelve_phases.sheet import Sheet, read_sheet
from solo.systems.twelve_phases.skills import ABILITIES, SAVES, SKILLS


def _commands(content: Content) -> dict[str, SystemCommand[Sheet]]:
    return {
        **health.commands(),
        "rest": SystemCommand(harm.rest, "none", effect="heals"),
        "level": SystemCommand(partial(growth.gain_levels, content), "optional", named=True),
    }


def _readers(content: Content) -> dict[str, Callable[[Sheet], Value]]:
    def total_of(subject: str, who: Sheet) -> int:
        return total(totals.check_terms(content, who, totals.skill_rolled(who, subject)))

    def ranks_in(skill: str, who: Sheet) -> int:
        return who.ranks.get(totals.skill_rolled(who, skill), 0)

    return {
        **health.READERS,
        "class": lambda who: who.class_name,
        "level": lambda who: who.level,
        "alignment": lambda who: who.alignment,
        "ac": lambda who: total(totals.armour_class(content, who)),
        "base_attack": lambda who: who.base_attack,
        "speed": lambda who: who.speed,
        "initiative": lambda who: who.initiative,
        "wounds": lambda who: len(who.wounds),
        **{ability: partial(Sheet.score, ability=ability) for ability in ABILITIES},
        **{subject: partial(total_of, subject) for subject in (*SAVES, *SKILLS)},
        **{f"{skill} ranks": partial(ranks_in, skill) for skill in SKILLS},
    }


class TwelvePhases(health.MortalSystem[Sheet]):
    def __init__(self, book: Book) -> None:
        self.content = read_content(book)
        super().__init__(
            character_type=Sheet,
            combat=TwelvePhasesCombat(self.content),
            checks={
                "check": partial(checks.read_check, self.content),
                "cast": partial(checks.read_cast, self.content),
            },
            commands=_commands(self.content),
            readers=_readers(self.content),
            spare_readers={"degree": lambda who: who.degree},
            common=common.common_words(self.content),
        )

    def character(self, block: Block) -> Sheet:
        return read_sheet(self.content, block)

    def broken_rules(self, hero: Sheet) -> Iterable[str]:
        return creation.broken_rules(self.content, hero)

    def build(self, name: str, start: Sheet | None, words: WordsInUse) -> Play[Sheet]:
        return builder.build(self.content, name, start)

    def grow(self, world: World[Sheet], words: WordsInUse) -> Play[None]:
        return growth.grow(self.content, world.hero)

    def remedies(self, world: World[Sheet]) -> list[Action]:
        return magic.remedies(self.content, world) + powers.remedies(world)

    def refresh(self, hero: Sheet) -> None:
        harm.refresh(hero)

    def spells_of(self, hero: Sheet) -> list[str]:
        return [spell.key for spell in spellbook.known_spells(self.content, hero)]

    def gauge(self, who: Sheet) -> Gauge:
        return display.gauge(who)

    def sheet(self, who: Sheet) -> list[SheetPart]:
        return display.sheet(self.content, who)

    def dice(self, hero: Sheet) -> set[int]:
        return display.dice(self.content, hero)


SYSTEM = TwelvePhases
