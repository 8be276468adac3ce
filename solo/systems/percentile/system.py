"""Percentile, as the engine sees it."""

from collections.abc import Callable, Iterable
from functools import partial

from solo.model.play import Play
from solo.model.world import Value, World
from solo.rulebook import health
from solo.rulebook.definitions import Block, Book
from solo.rulebook.display import Gauge, SheetPart
from solo.rulebook.system import SystemCommand
from solo.rulebook.words import WordsInUse
from solo.systems.percentile import (
    builder,
    checks,
    common,
    corruption,
    creation,
    display,
    fear,
    growth,
    harm,
    hunger,
    rage,
)
from solo.systems.percentile.content import Content, read_content
from solo.systems.percentile.fight import PercentileCombat
from solo.systems.percentile.sheet import Sheet
from solo.systems.percentile.skills import CHARACTERISTICS


def _commands(content: Content) -> dict[str, SystemCommand[Sheet]]:
    return {
        **health.commands(),
        "rest": SystemCommand(harm.rest, "none", effect="heals", in_words="a rest"),
        "hours": SystemCommand(partial(rage.pass_hours, content), in_words="takes {} h"),
        "eat": SystemCommand(hunger.eat, named=True, in_words="feeds an ogre {} lb"),
        "stress": SystemCommand(fear.stress, named=True, in_words="+{} stress"),
        "corrupt": SystemCommand(corruption.corrupt, named=True, in_words="+{} corruption"),
    }


def _readers(content: Content) -> dict[str, Callable[[Sheet], Value]]:
    return {
        # Skills come first, so that one called "stress" cannot hide the rules' own name.
        **{skill: partial(Sheet.rank_in, skill=skill) for skill in sorted(content.readable_skills)},
        **{name: partial(Sheet.score, characteristic=name) for name in CHARACTERISTICS},
        **{f"{name}_bonus": partial(Sheet.bonus, characteristic=name) for name in CHARACTERISTICS},
        "race": lambda who: who.race,
        "hp": lambda who: 0 if who.out else who.hp,
        "max_hp": lambda who: who.max_hp,
        "wounds": lambda who: who.wounds,
        "wound_threshold": lambda who: who.wound_threshold,
        "threshold": lambda who: who.wound_threshold,
        "soak": partial(harm.soak, content),
        "stress": lambda who: who.stress,
        "corruption": lambda who: who.corruption,
        "corruption_threshold": lambda who: who.corruption_threshold,
        "mutations": lambda who: who.mutations,
        "missed_meals": lambda who: who.meals_behind,
        "raging": hunger.raging,
    }


class Percentile(health.MortalSystem[Sheet]):
    def __init__(self, book: Book) -> None:
        self.content = read_content(book)
        super().__init__(
            character_type=Sheet,
            combat=PercentileCombat(self.content),
            checks={
                "check": partial(checks.read_check, self.content),
                "fear": partial(checks.read_fear, self.content, terror=False),
                "terror": partial(checks.read_fear, self.content, terror=True),
            },
            commands=_commands(self.content),
            readers=_readers(self.content),
            writers={"stress": fear.set_stress, "raging": hunger.set_raging},
            common=common.WORDS,
        )

    def character(self, block: Block) -> Sheet:
        return self.content.characters[block.key].copy()

    def broken_rules(self, hero: Sheet) -> Iterable[str]:
        return creation.broken_rules(hero)

    def build(self, name: str, start: Sheet | None, words: WordsInUse) -> Play[Sheet]:
        return builder.build(self.content, name, start, words)

    def advance(self, world: World[Sheet]) -> Play[None]:
        return fear.ease_with_time(self.content, world)

    def grow(self, world: World[Sheet], words: WordsInUse) -> Play[None]:
        yield from fear.ease_with_time(self.content, world)
        yield from growth.grow(self.content, world.hero, words)

    def is_out(self, who: Sheet) -> bool:
        return who.out

    def is_hurt(self, who: Sheet) -> bool:
        # An ogre who has collapsed shows an empty bar, which only meat can fill.
        return who.wounds > 0

    def revive(self, who: Sheet) -> None:
        super().revive(who)
        hunger.come_round(who)

    def refresh(self, hero: Sheet) -> None:
        hero.hp = hero.max_hp
        hero.stress = hero.missed_meals = 0
        hero.raging = hero.collapsed = hero.terrified = False

    def gauge(self, who: Sheet) -> Gauge:
        return display.gauge(who)

    def sheet(self, who: Sheet) -> list[SheetPart]:
        return display.sheet(self.content, who)

    def dice(self, hero: Sheet) -> set[int]:
        return {10, 100}


SYSTEM = Percentile
