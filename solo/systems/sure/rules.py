"""SURE, as the engine sees it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from solo.model.events import note
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook import rules
from solo.rulebook.definitions import Block, Book
from solo.rulebook.gear import ItemModifiers
from solo.rulebook.rules import Command, Order
from solo.systems.sure import creation
from solo.systems.sure.checks import read_check
from solo.systems.sure.fight import Combat
from solo.systems.sure.sheet import (
    ATTRIBUTES,
    Sheet,
    attribute_named,
    fail,
    gauge,
    read_sheet,
    sections,
)
from solo.text.english import counted
from solo.text.names import key


def _hurt(_world: World[Sheet], order: Order[Sheet]) -> Play[None]:
    return fail(order.who, order.who.own(order.word or "combat"), order.amount)


def _heal(_world: World[Sheet], order: Order[Sheet]) -> Play[None]:
    who = order.who
    # With no attribute named, healing goes where it is needed most.
    attribute = who.own(order.word) if order.word else min(who.failures, key=who.left, default="")
    if cleared := min(order.amount, who.failures.get(attribute, 0)):
        who.failures[attribute] -= cleared
        if not who.failures[attribute]:
            del who.failures[attribute]
        words = "{0} {0:recover/recovers} from {1} in {2}."
        yield note(words, who, counted(cleared, "failure"), attribute.title(), style="good")


def _rest(world: World[Sheet], _order: Order[Sheet]) -> Play[None]:
    for who in world.party:
        if who.failures:
            who.failures.clear()
            yield note("Rest clears all {0:'s} failures.", who, style="good")


def _score(attribute: str, who: Sheet) -> int:
    return who.scores[who.own(attribute)]


class System:
    character_type = Sheet
    variables = ()
    reroll = None
    advance = staticmethod(rules.nothing)
    remedies = staticmethod(rules.no_remedies)
    gauge = staticmethod(gauge)
    sheet = staticmethod(sections)

    def __init__(self, book: Book) -> None:
        items = ItemModifiers(book, attribute_named)
        self._points = book.front.number("points", creation.POINTS, low=len(ATTRIBUTES))
        self.combat = Combat(items)
        self.checks = {"check": partial(read_check, items=items)}
        self.commands = {
            "hurt": Command(_hurt, "optional", named=True, words=ATTRIBUTES, effect="harms"),
            "heal": Command(_heal, "optional", named=True, words=ATTRIBUTES, effect="heals"),
            "rest": Command(_rest, "none", effect="heals"),
        }
        self.writers: Mapping[str, Callable[[Sheet, int], None]] = {}
        self.readers: Mapping[str, Callable[[Sheet], int]] = {
            "hp": lambda who: who.hp,
            "failures": lambda who: sum(who.failures.values()),
            **{attribute: partial(_score, attribute) for attribute in ATTRIBUTES},
        }

    def character(self, block: Block) -> Sheet:
        return read_sheet(block)

    def faults(self, hero: Sheet) -> Iterable[str]:
        return creation.faults(hero, self._points)

    def build(self, name: str, start: Sheet | None) -> Play[Sheet]:
        return creation.build(name, start, self._points)

    def is_out(self, who: Sheet) -> bool:
        return who.out

    def revive(self, who: Sheet) -> None:
        capped = {name: min(taken, who.allowed[name]) for name, taken in who.failures.items()}
        who.failures = {name: taken for name, taken in capped.items() if taken}

    def item_meant(self, who: Sheet, item: str) -> str:
        if item == "gadget" and who.carried:
            return key(max(who.carried, key=lambda gadget: gadget.bonus).name)
        return item

    def dice(self, hero: Sheet) -> set[int]:
        return set(hero.scores.values())


# Has mypy hold this system to the protocol, which the lazy import in `solo.systems` cannot.
_: Callable[[Book], rules.Rules[Sheet]] = System
