"""The rules that a new hero keeps to. The questions that make one are in `builder.py`."""

from collections.abc import Iterator

from solo import limits
from solo.rulebook.building import Budget
from solo.systems.sure.content import Content
from solo.systems.sure.sheet import ATTRIBUTES, Sheet, failures_allowed

GADGET_BONUSES = (4, 2)


def attribute_budget(points: int) -> Budget:
    return Budget("attributes", points, list(ATTRIBUTES), low=1, high=limits.SIDES)


def broken_rules(content: Content, hero: Sheet) -> Iterator[str]:
    yield from attribute_budget(content.points).broken_rules(hero.scores)
    if sorted((gadget.bonus for gadget in hero.gadgets), reverse=True) != list(GADGET_BONUSES):
        yield "A hero has a +4 gadget and a +2 gadget."
    if hero.allowed != failures_allowed(hero.scores):
        yield "Each attribute takes a quarter of its score in failures."
