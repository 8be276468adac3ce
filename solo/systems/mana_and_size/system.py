"""Mana and Size, as the engine sees it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from solo.model.grades import Grade
from solo.model.options import Action
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook import health
from solo.rulebook.definitions import Block, Book
from solo.rulebook.display import Gauge, SheetPart
from solo.rulebook.system import SystemCommand
from solo.rulebook.words import WordsInUse
from solo.systems.mana_and_size import (
    builder,
    checks,
    common,
    creation,
    display,
    growth,
    harm,
    improvising,
    magic,
    remedies,
)
from solo.systems.mana_and_size.content import Content, read_content
from solo.systems.mana_and_size.fight import ManaAndSizeCombat
from solo.systems.mana_and_size.pace import TIME
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import Stat


def _commands(content: Content) -> dict[str, SystemCommand[Sheet]]:
    return {
        **health.commands(),
        "fall": SystemCommand(harm.fall, named=True, effect="harms", enough=harm.fatal_fall),
        "rest": SystemCommand(harm.rest, "none", effect="heals"),
        "gather": SystemCommand(partial(magic.gather, content), "none", named=True),
    }


def _ratings(skills: frozenset[str], meta: frozenset[str]) -> dict[str, Callable[[Sheet], int]]:
    # The clock keeps its name, even where somebody has a skill that is called the same.
    return {
        **{name: partial(Sheet.meta_rating, name=name) for name in meta - {TIME}},
        **{name: partial(Sheet.skill, name=name) for name in skills - {TIME}},
    }


def _readers(content: Content) -> dict[str, Callable[[Sheet], int]]:
    return {
        **_ratings(content.hero_skills, content.hero_meta),
        **{stat.value: partial(Sheet.stat, stat=stat) for stat in Stat},
        **health.READERS,
        "mana": lambda who: who.mana,
        "max_mana": lambda who: who.mana_limit,
        "size": lambda who: who.size,
    }


class ManaAndSize(health.MortalSystem[Sheet]):
    grade_names: Mapping[Grade, str] = {Grade.FUMBLE: "botch"}

    def __init__(self, book: Book) -> None:
        self.content = read_content(book)
        super().__init__(
            character_type=Sheet,
            combat=ManaAndSizeCombat(self.content),
            checks={
                "check": partial(checks.read_check, self.content),
                "cast": partial(checks.read_cast, self.content),
            },
            commands=_commands(self.content),
            readers=_readers(self.content),
            # A hero from the builder may have what otherwise only a foe or an ally does.
            spare_readers=_ratings(self.content.skills, self.content.meta_words.known),
            writers={"mana": magic.set_mana},
            variables=(TIME,),
            improvisation=improvising.improvisation(self.content),
            common=common.words(self.content),
        )

    def character(self, block: Block) -> Sheet:
        return self.content.characters[block.key].copy()

    def broken_rules(self, hero: Sheet) -> Iterable[str]:
        return creation.broken_rules(self.content, hero)

    def build(self, name: str, start: Sheet | None, words: WordsInUse) -> Play[Sheet]:
        return builder.build(self.content, name, start, words)

    def grow(self, world: World[Sheet], words: WordsInUse) -> Play[None]:
        return growth.grow(self.content, world.hero)

    def remedies(self, world: World[Sheet]) -> list[Action]:
        return remedies.offered(self.content, world)

    def refresh(self, hero: Sheet) -> None:
        hero.refresh()
        hero.aid = None

    def spells_of(self, hero: Sheet) -> list[str]:
        return hero.arts

    def gauge(self, who: Sheet) -> Gauge:
        return display.gauge(who)

    def sheet(self, who: Sheet) -> list[SheetPart]:
        return display.sheet(self.content, who)

    def dice(self, hero: Sheet) -> set[int]:
        return {10}


SYSTEM = ManaAndSize
