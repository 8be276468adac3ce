"""SURE, as the engine sees it."""

from collections.abc import Callable, Iterable
from functools import partial

from solo.model.play import Play
from solo.model.world import World
from solo.rulebook.definitions import Block, Book
from solo.rulebook.display import Gauge, SheetPart
from solo.rulebook.system import System, SystemCommand
from solo.rulebook.words import WordsInUse
from solo.systems.sure import builder, checks, creation, display, growth, harm
from solo.systems.sure.common import COMMON_WORDS
from solo.systems.sure.content import read_content
from solo.systems.sure.fight import SureCombat
from solo.systems.sure.sheet import ATTRIBUTES, Sheet, read_sheet
from solo.text.names import key

_COMMANDS = {
    "hurt": SystemCommand(
        harm.hurt,
        "optional",
        named=True,
        words=ATTRIBUTES,
        effect="harms",
        enough=harm.most_to_take,
    ),
    "heal": SystemCommand(
        harm.heal,
        "optional",
        named=True,
        words=ATTRIBUTES,
        effect="heals",
        enough=harm.most_to_clear,
    ),
    "rest": SystemCommand(harm.rest, "none", effect="heals", enough=harm.most_to_clear),
}


_READERS: dict[str, Callable[[Sheet], int]] = {
    "hp": lambda who: who.hp,
    "failures": lambda who: sum(who.failures.values()),
    **{attribute: partial(Sheet.score, attribute=attribute) for attribute in ATTRIBUTES},
}


class Sure(System[Sheet]):
    def __init__(self, book: Book) -> None:
        self.content = read_content(book)
        super().__init__(
            character_type=Sheet,
            combat=SureCombat(self.content),
            checks={"check": partial(checks.read_check, self.content)},
            commands=_COMMANDS,
            readers=_READERS,
            spare_readers={"max_hp": lambda who: who.max_hp},
            common=COMMON_WORDS,
        )

    def character(self, block: Block) -> Sheet:
        return read_sheet(block)

    def broken_rules(self, hero: Sheet) -> Iterable[str]:
        return creation.broken_rules(self.content, hero)

    def build(self, name: str, start: Sheet | None, words: WordsInUse) -> Play[Sheet]:
        return builder.build(self.content, name, start)

    def grow(self, world: World[Sheet], words: WordsInUse) -> Play[None]:
        return growth.grow(world)

    def is_out(self, who: Sheet) -> bool:
        return who.out

    def is_hurt(self, who: Sheet) -> bool:
        return bool(who.failures)

    def harm_in_words(self, amount: str) -> str:
        return harm.in_words(amount)

    def revive(self, who: Sheet) -> None:
        harm.revive(who)

    def refresh(self, hero: Sheet) -> None:
        hero.failures = {}

    def item_meant(self, who: Sheet, item: str) -> str:
        if item == "gadget" and who.carried:
            return key(max(who.carried, key=lambda gadget: gadget.bonus).name)
        return item

    def gauge(self, who: Sheet) -> Gauge:
        return display.gauge(who)

    def sheet(self, who: Sheet) -> list[SheetPart]:
        return display.sheet(self.content, who)

    def dice(self, hero: Sheet) -> set[int]:
        return set(hero.scores.values())


SYSTEM = Sure
