"""The rules that a new hero keeps to. The questions that make one are in `builder.py`."""

from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement

from msgspec.structs import replace

from solo.rulebook.building import Budget
from solo.systems.percentile.races import DIVERSITY, RACES, ROGUISH_PURSUITS, Race, in_a_sentence
from solo.systems.percentile.sheet import Sheet, new_sheet
from solo.systems.percentile.skills import (
    BASIC,
    CHARACTERISTICS,
    HIGHEST_STARTING_RANK,
    Characteristic,
    skill_named,
    starting_rank,
)
from solo.text.english import listed

_SKILL_RANKS = 8


def skill_budget(race: str) -> Budget:
    budget = Budget(
        "skills", _SKILL_RANKS, BASIC, high=HIGHEST_STARTING_RANK, cost=_rank_cost, name=skill_named
    )
    if race == Race.HALFLING:
        return replace(budget, points=_SKILL_RANKS + 1, rules=_misplaced_free_rank)
    return budget


def _rank_cost(skill: str, rank: int) -> int:
    return rank - starting_rank(skill)


def _misplaced_free_rank(skills: Mapping[str, int]) -> list[str]:
    spent = sum(_rank_cost(skill, rank) for skill, rank in skills.items())
    if spent > _SKILL_RANKS and all(skills.get(skill, 1) == 1 for skill in ROGUISH_PURSUITS):
        return [f"A halfling's free rank goes in {listed(ROGUISH_PURSUITS, 'or')}."]
    return []


def broken_rules(hero: Sheet) -> Iterator[str]:
    yield from impossible_scores(hero)
    yield from skill_budget(hero.race).broken_rules(hero.skills)
    if len(hero.specialisations) > 1:
        yield f"A new hero has one specialisation, not {len(hero.specialisations)}."
    new = with_rolls_of(hero, hero.name)
    if hero.max_hp != new.max_hp or hero.corruption_threshold != new.corruption_threshold:
        yield "A hero's thresholds follow from race and Toughness."
    if hero.stated_soak is not None or hero.natural_armour or hero.natural_damage:
        yield "A hero's soak and damage follow from race, characteristics and gear."


def impossible_scores(hero: Sheet) -> list[str]:
    """The scores that the race cannot have, with an Ostlander's additions placed most kindly."""
    if hero.race != Race.OSTLANDER:
        return _unrollable(hero, raised=())
    # `None` is an addition that was not taken.
    placings = combinations_with_replacement((None, *CHARACTERISTICS), 2)
    return min((_unrollable(hero, raised) for raised in placings), key=len)


def _unrollable(hero: Sheet, raised: tuple[Characteristic | None, ...]) -> list[str]:
    """The scores that the race's dice cannot give, if these were raised afterwards."""
    traits = RACES[hero.race]
    race = in_a_sentence(hero.race)
    found = []
    for characteristic in CHARACTERISTICS:
        score = hero.score(characteristic)
        totals = traits.dice(characteristic).totals
        lowest = traits.figure(characteristic) + totals[0]
        highest = traits.figure(characteristic) + totals[-1]
        rolled = score - DIVERSITY * raised.count(characteristic)
        if not lowest <= rolled <= highest:
            name = characteristic.title()
            found.append(f"{name} is {score}, and the {race} rolls {lowest} to {highest}.")
    return found


def with_rolls_of(model: Sheet, name: str) -> Sheet:
    """A new character with only the race and the characteristics of another."""
    scores = {characteristic: model.score(characteristic) for characteristic in CHARACTERISTICS}
    return new_sheet(name, Race(model.race), scores)
