"""Action Dice, as the engine sees it."""

from collections.abc import Callable, Iterable
from functools import partial
from types import MappingProxyType

from solo.model.grades import Grade
from solo.model.options import Action
from solo.model.play import Play
from solo.model.world import Value, World
from solo.rulebook import conditions, health
from solo.rulebook.definitions import Block, Book
from solo.rulebook.display import Gauge, SheetPart
from solo.rulebook.system import SystemCommand
from solo.rulebook.words import WordsInUse
from solo.systems.action_dice import (
    builder,
    checks,
    common,
    creation,
    display,
    gear,
    growth,
    harm,
    karma,
    magic,
    recovery,
)
from solo.systems.action_dice.content import Content, read_content
from solo.systems.action_dice.fight import ActionDiceCombat
from solo.systems.action_dice.sheet import Sheet, read_sheet
from solo.systems.action_dice.skills import ATTRIBUTES


def _set_karma(who: Sheet, points: int) -> None:
    who.karma = max(0, points)


def _score(attribute: str, who: Sheet) -> int:
    return who.attributes[attribute]


def _knows(spell: str, who: Sheet) -> bool:
    return spell in who.spells


def _readers(content: Content) -> dict[str, Callable[[Sheet], Value]]:
    return {
        **health.READERS,
        "karma": lambda who: who.karma,
        "scars": lambda who: who.scars,
        **{attribute: partial(_score, attribute) for attribute in ATTRIBUTES},
        **{skill: partial(Sheet.ranks, skill=skill) for skill in content.skills},
        **{f"knows {spell}": partial(_knows, spell) for spell in content.spells},
    }


class ActionDice(health.MortalSystem[Sheet]):
    grade_names = MappingProxyType({Grade.CRITICAL: "extraordinary"})

    def __init__(self, book: Book) -> None:
        self.content = read_content(book)
        super().__init__(
            character_type=Sheet,
            combat=ActionDiceCombat(self.content),
            checks={
                "check": partial(checks.read_check, self.content),
                "cast": partial(checks.read_cast, self.content, book.front.report),
            },
            commands={
                "hurt": SystemCommand(
                    partial(harm.hurt, self.content),
                    named=True,
                    effect="harms",
                    enough=partial(harm.enough_to_fell, self.content),
                ),
                "heal": SystemCommand(
                    recovery.heal, named=True, effect="heals", enough=health.missing
                ),
                "rest": SystemCommand(recovery.rest, "none", effect="heals"),
            },
            readers=_readers(self.content),
            spare_readers={name: partial(Sheet.ranks, skill=name) for name in self.content.groups},
            writers={"karma": _set_karma},
            variables=(magic.ABLAZE,),
            reroll=karma.REROLL,
            common=common.words(self.content),
        )

    def character(self, block: Block) -> Sheet:
        return read_sheet(
            block,
            known_spells=self.content.spells,
            groups=self.content.groups,
            natural_weapons=gear.NATURAL_WEAPONS,
        )

    def broken_rules(self, hero: Sheet) -> Iterable[str]:
        return creation.broken_rules(self.content, hero)

    def build(self, name: str, start: Sheet | None, words: WordsInUse) -> Play[Sheet]:
        return builder.build(self.content, name, start)

    def advance(self, world: World[Sheet]) -> Play[None]:
        return growth.advance(self.content, world.hero)

    def grow(self, world: World[Sheet], words: WordsInUse) -> Play[None]:
        return growth.grow(self.content, world.hero)

    def remedies(self, world: World[Sheet]) -> list[Action]:
        hindrance = conditions.own_terms(world.hero, self.combat.step)
        check_for = partial(checks.spell_check, self.content, modifiers=hindrance)
        spells = magic.remedies(self.content, world, check_for)
        return [*spells, *recovery.remedies(self.content, world)]

    def is_hurt(self, who: Sheet) -> bool:
        return recovery.is_hurt(who)

    def revive(self, who: Sheet) -> None:
        recovery.revive(who)

    def refresh(self, hero: Sheet) -> None:
        recovery.refresh(hero)

    def spells_of(self, hero: Sheet) -> list[str]:
        return hero.spells

    def gauge(self, who: Sheet) -> Gauge:
        return display.gauge(who)

    def sheet(self, who: Sheet) -> list[SheetPart]:
        return display.sheet(self.content, who)

    def dice(self, hero: Sheet) -> set[int]:
        return {6}


SYSTEM = ActionDice
