"""Making a hero: a race, six rolled characteristics, eight skill ranks and a specialisation."""

from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement

from msgspec import Struct

from solo.model.events import note
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import stow
from solo.rulebook import values
from solo.rulebook.building import Budget, ask_name, pick, pick_name
from solo.systems.percentile.gear import UNARMED, Gear
from solo.systems.percentile.races import RACES, shown
from solo.systems.percentile.repertoire import Repertoire
from solo.systems.percentile.sheet import MEAT, Sheet, new_sheet
from solo.systems.percentile.skills import BASIC, CHARACTERISTICS, skill_named, starting_rank
from solo.text.english import listed
from solo.text.names import key

SKILL_RANKS = 8
HIGHEST_RANK = 3
ROGUISH = ("ballistic skill", "guile", "skulduggery", "stealth")
"""A halfling has a free rank in one of these."""
DIVERSITY = 5
"""An Ostlander adds this twice: to two characteristics, or both times to one."""
PROVISIONS = 6
"""The pounds of meat that a new ogre carries."""
_SUGGESTIONS = 8


class Calling(Struct, frozen=True):
    """Gear to start with, and a way to spend the ranks that the player may then change."""

    skills: str
    gear: str


CALLINGS = {
    "soldier": Calling(
        "weapon skill 3, athletics 3, discipline 3, resilience 3", "hand weapon, mail"
    ),
    "brawler": Calling(
        "weapon skill 3, athletics 3, intimidate 3, resilience 3", "great weapon, leather"
    ),
    "hunter": Calling(
        "ballistic skill 3, nature lore 3, observation 3, stealth 3", "bow, dagger, leather"
    ),
    "thief": Calling(
        "skulduggery 3, stealth 3, guile 3, ballistic skill 2, observation 2",
        "sling, dagger, leather",
    ),
    "envoy": Calling(
        "charm 3, intuition 3, folklore 3, discipline 2, ballistic skill 2", "crossbow, dagger"
    ),
}


def _rank_cost(skill: str, rank: int) -> int:
    return rank - starting_rank(skill)


def _free_rank_faults(skills: Mapping[str, int]) -> list[str]:
    spent = sum(_rank_cost(skill, rank) for skill, rank in skills.items())
    if spent > SKILL_RANKS and all(skills.get(skill, 1) == 1 for skill in ROGUISH):
        return [f"A halfling's free rank goes in {listed(ROGUISH, 'or')}."]
    return []


def _budget(race: str) -> Budget:
    halfling = race == "halfling"
    return Budget(
        "skills",
        SKILL_RANKS + halfling,
        BASIC,
        high=HIGHEST_RANK,
        cost=_rank_cost,
        name=skill_named,
        rules=_free_rank_faults if halfling else lambda _: (),
    )


def faults(hero: Sheet) -> Iterator[str]:
    yield from _characteristic_faults(hero)
    yield from _budget(hero.race).faults(hero.skills)
    if len(hero.specialisations) > 1:
        yield f"A new hero has one specialisation, not {len(hero.specialisations)}."
    new = new_sheet(hero.name, hero.race, hero.scores)
    if (hero.max_hp, hero.corruption_threshold) != (new.max_hp, new.corruption_threshold):
        yield "A hero's thresholds follow from race and Toughness."
    if hero.stated_soak is not None or hero.hide or hero.claws:
        yield "A hero's soak and damage follow from race, characteristics and gear."


def _characteristic_faults(hero: Sheet) -> list[str]:
    """Those that the race's dice cannot give, with an Ostlander's additions placed most kindly."""
    race = RACES[hero.race]

    def unrollable(raised: tuple[str, ...]) -> list[str]:
        found = []
        for name, score in hero.scores.items():
            totals, figure = race.dice(name).totals, race.figure(name)
            if score - figure - DIVERSITY * raised.count(name) not in totals:
                rolls = f"{figure + totals[0]} to {figure + totals[-1]}"
                found.append(
                    f"{name.title()} is {score}, and the {shown(hero.race)} rolls {rolls}."
                )
        return found

    additions = combinations_with_replacement(("", *CHARACTERISTICS), 2)
    return min(map(unrollable, additions if hero.race == "ostlander" else [()]), key=len)


def build(name: str, start: Sheet | None, gear: Gear, repertoire: Repertoire) -> Play[Sheet]:
    if start and not _characteristic_faults(start) and (yield from _keeps_rolls(start)):
        hero = new_sheet(name, start.race, start.scores)
    else:
        race = yield from pick_name("What is your race?", RACES, lambda r: RACES[r].about)
        hero = new_sheet(name, race, (yield from _roll_characteristics(race)))

    budget = _budget(hero.race)
    if start and not budget.faults(start.skills):
        hero.skills, hero.pack = start.skills, start.pack
    else:
        yield from _take_up_calling(hero)
        hero.pack = start.pack if start else hero.pack
    if hero.race == "ogre" and MEAT not in hero.pack:
        stow(hero.pack, MEAT, PROVISIONS)

    yield note("Ranks 1, 2 and 3 give -10, +0 and +10. These start at rank 1: {}.", listed(BASIC))
    if advanced := sorted(repertoire.skills | repertoire.tested_skills):
        yield note("These are advanced, and start at 0: {}.", listed(advanced))
    hero.skills = yield from budget.share(hero.skills)

    weapons = [weapon.kind for weapon in gear.weapons(hero) if weapon.kind != UNARMED]
    useful = [
        *(start.specialisations if start else ()),
        *weapons,
        *sorted(repertoire.tested_specialisations),
    ]
    hero.specialisations = [(yield from _specialise(useful))]
    if hero.pack:
        yield note("You carry {}.", listed(hero.pack.values()))
    return hero


def _keeps_rolls(start: Sheet) -> Play[bool]:
    scores = ", ".join(f"{name.title()} {score}" for name, score in start.scores.items())
    question = f"{start.name}, {shown(start.race)}: {scores}."
    labels = {"keep": "Keep these", "change": "Pick a race and roll your own"}
    return pick(question, {"keep": True, "change": False}, labels=labels)


def _roll_characteristics(race: str) -> Play[dict[str, int]]:
    scores = {}
    for name in CHARACTERISTICS:
        figure = Term(shown(race), RACES[race].figure(name))
        scores[name] = (
            yield Roll(RACES[race].dice(name), name.title(), "", (figure,))
        ) + figure.value
    if race == "ostlander":
        for which in (f"gains {DIVERSITY}?", f"gains another {DIVERSITY}? It may be the same one."):
            question = f"Which characteristic {which}"
            raised = yield from pick_name(question, CHARACTERISTICS, lambda n: str(scores[n]))
            scores[raised] += DIVERSITY
    return scores


def _take_up_calling(hero: Sheet) -> Play[None]:
    question = "What is your calling? It gives you gear, and skills that you can then change."
    calling = yield from pick(question, CALLINGS, lambda one: one.gear)
    hero.skills, hero.pack = values.ratings(calling.skills), values.pack(calling.gear)
    if hero.race == "halfling":
        skills = [skill for skill in ROGUISH if hero.rank(skill) < HIGHEST_RANK]
        free, *others = skills
        if others:
            free = yield from pick_name("Where does your free rank go?", skills)
        hero.skills[free] = hero.rank(free) + 1


def _specialise(useful: list[str]) -> Play[str]:
    question = "What is your specialisation? It adds 10 to any test that calls for it."
    suggested = {name: name for name in useful[:_SUGGESTIONS]}
    if suggested:
        suggested["(named)"] = ""
        if chosen := (yield from pick(question, suggested, labels={"(named)": "Another..."})):
            return chosen
    return key((yield from ask_name("specialisation", question, "climbing")))
