"""The rules that a new hero keeps to. The questions that make one are in `builder.py`."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial

from solo.rulebook.building import Budget
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.sheet import HIT_POINTS, KARMA, Sheet
from solo.systems.action_dice.skills import (
    ATTRIBUTES,
    GROUPS,
    SKILLS,
    attribute_of,
    skill_named,
)
from solo.text.english import capitalised, counted

_LEAST_IN_A_GROUP = 3


def _thin_groups(skills: Mapping[str, int]) -> list[str]:
    """A sentence for each group of skills that has too few ranks."""
    broken = []
    for group in GROUPS:
        total = sum(ranks for skill, ranks in skills.items() if attribute_of(skill) == group)
        if total < _LEAST_IN_A_GROUP:
            have = f"{capitalised(group)} skills have {counted(total, 'rank')}"
            broken.append(f"{have}, and each group needs {_LEAST_IN_A_GROUP}.")
    return broken


ATTRIBUTE_POINTS = Budget("attributes", 10, ATTRIBUTES, low=1, high=5)


def skill_points(groups: Collection[str]) -> Budget:
    """The ranks to share among the skills, and an adventure's own weapon groups."""
    name = partial(skill_named, others=groups)
    return Budget("skills", 20, [*SKILLS, *groups], high=5, name=name, rules=_thin_groups)


def broken_rules(content: Content, hero: Sheet) -> Iterator[str]:
    yield from misspent_points(content, hero)
    if len(hero.spells) > hero.spells_allowed:
        known = counted(len(hero.spells), "spell")
        yield f"A hero has a spell for each rank of magic: {hero.spells_allowed}, not {known}."
    if hero.karma > KARMA:
        yield f"A hero starts with {KARMA} karma, not {hero.karma}."
    if hero.max_hp != HIT_POINTS:
        yield f"A hero has {HIT_POINTS} hit points, not {hero.max_hp}."
    if hero.natural_weapon:
        yield f"A hero has bare hands, not {hero.natural_weapon}."
    for name in hero.stated:
        yield f"A hero's {name} is worked out, not stated."


def misspent_points(content: Content, hero: Sheet) -> list[str]:
    return [
        *ATTRIBUTE_POINTS.broken_rules(hero.attributes),
        *skill_points(content.groups).broken_rules(hero.skills),
    ]
