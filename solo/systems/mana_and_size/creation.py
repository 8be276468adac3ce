"""The rules that a new hero keeps to. The questions that make one are in `builder.py`."""

from collections.abc import Iterator

from solo.rulebook.building import Budget
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import (
    FIGHTING,
    GATHERING,
    STATS,
    skill_named,
)
from solo.text.english import capitalised, listed

POINTS = 60
HIGHEST = 5
"""The most that a new hero has in a stat or a skill."""


def skill_cost(_name: str, rating: int) -> int:
    """1 + 2 + ... + the rating."""
    return rating * (rating + 1) // 2


def stat_cost(name: str, score: int) -> int:
    return 2 * skill_cost(name, score)


STAT_POINTS = Budget("stats", POINTS, STATS, low=1, high=HIGHEST, cost=stat_cost)
SKILL_POINTS = Budget("skills", POINTS, FIGHTING, high=HIGHEST, cost=skill_cost, name=skill_named)


def broken_rules(content: Content, hero: Sheet) -> Iterator[str]:
    yield from STAT_POINTS.broken_rules(hero.stats)
    yield from SKILL_POINTS.broken_rules(hero.skills)
    limit = content.meta_limit
    for name, rating in hero.meta.items():
        if rating > limit:
            yield f"{capitalised(name)} is {rating}, and a meta-skill is at most {limit}."
    if hero.arts and not hero.skill(GATHERING):
        yield "A mage needs mana gathering as well as an Art."
    if hero.stated:
        yield f"A hero's {listed(hero.stated)} should follow from the rules, not be stated."
