"""Making a hero with the player: a race, rolled characteristics, skills and a specialisation."""

from msgspec import Struct

from solo.model.events import note
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import stow
from solo.rulebook import values
from solo.rulebook.building import ask_name, pick, pick_name
from solo.rulebook.words import WordsInUse
from solo.systems.percentile import common
from solo.systems.percentile.content import Content
from solo.systems.percentile.creation import (
    impossible_scores,
    skill_budget,
    with_rolls_of,
)
from solo.systems.percentile.gear import kinds_carried
from solo.systems.percentile.races import DIVERSITY, RACES, ROGUISH_PURSUITS, Race, in_a_sentence
from solo.systems.percentile.sheet import MEAT, Sheet, new_sheet
from solo.systems.percentile.skills import (
    BASIC,
    CHARACTERISTICS,
    HIGHEST_STARTING_RANK,
    Characteristic,
)
from solo.text.english import listed
from solo.text.names import key

_OGRES_MEAT = 6
"""The pounds of meat that a new ogre carries."""

_MOST_SUGGESTIONS = 8
_KEEP = "keep"
_ANOTHER = "(named)"
"""The key of the option to name a specialisation, which a save keeps."""


class Calling(Struct, frozen=True):
    """Gear to start with, and a way to spend the ranks that the player may then change."""

    skills: str
    gear: str


_CALLINGS = {
    "soldier": Calling(
        skills="weapon skill 3, athletics 3, discipline 3, resilience 3",
        gear="hand weapon, mail",
    ),
    "brawler": Calling(
        skills="weapon skill 3, athletics 3, intimidate 3, resilience 3",
        gear="great weapon, leather",
    ),
    "hunter": Calling(
        skills="ballistic skill 3, nature lore 3, observation 3, stealth 3",
        gear="bow, dagger, leather",
    ),
    "thief": Calling(
        skills="skulduggery 3, stealth 3, guile 3, ballistic skill 2, observation 2",
        gear="sling, dagger, leather",
    ),
    "envoy": Calling(
        skills="charm 3, intuition 3, folklore 3, discipline 2, ballistic skill 2",
        gear="crossbow, dagger",
    ),
}


def build(content: Content, name: str, start: Sheet | None, words: WordsInUse) -> Play[Sheet]:
    hero = yield from _race_and_characteristics(name, start)
    yield from _starting_skills_and_gear(hero, start)

    yield note("Ranks 1, 2 and 3 give -10, +0 and +10. These start at rank 1: {}.", listed(BASIC))
    skills = content.skills.known | words.of(content.skills)
    if advanced := sorted(skills.difference(BASIC)):
        yield note("These are advanced, and start at 0: {}.", listed(advanced))
    if content.is_for_any_rules:
        yield note("This adventure tests {}.", _approaches_in_words())
    hero.skills = yield from skill_budget(hero.race).share(hero.skills)

    # A ready-made hero has a `kind`. One without is being built again, to change something.
    if start and not start.kind:
        yield from _change_gear(hero)

    useful = list(start.specialisations) if start else []
    useful += kinds_carried(content.armoury, hero)
    useful += sorted(words.of(content.specialisations))
    useful = useful[:_MOST_SUGGESTIONS]
    if content.is_for_any_rules:
        useful += [meaning.specialisation for meaning in common.APPROACHES.values()]
    specialisation = yield from _ask_specialisation(useful)
    hero.specialisations = [specialisation]
    if hero.pack:
        yield note("You carry {}.", listed(hero.pack.values()))
    return hero


def _race_and_characteristics(name: str, start: Sheet | None) -> Play[Sheet]:
    if start and not impossible_scores(start):
        keep = yield from _ask_to_keep_rolls(start)
        if keep:
            return with_rolls_of(start, name)
    race = yield from _ask_race()
    scores = yield from _roll_characteristics(race)
    return new_sheet(name, race, scores)


def _starting_skills_and_gear(hero: Sheet, start: Sheet | None) -> Play[None]:
    if start and not skill_budget(hero.race).broken_rules(start.skills):
        hero.skills = start.skills
    else:
        yield from _take_up_calling(hero)
    if start:
        hero.pack = start.pack
        if start.race == Race.OGRE and hero.race != Race.OGRE and not start.kind:
            hero.pack.pop(MEAT, None)
    _provision(hero)


def _provision(hero: Sheet) -> None:
    if hero.race == Race.OGRE and MEAT not in hero.pack:
        stow(hero.pack, MEAT, _OGRES_MEAT)


def _approaches_in_words() -> str:
    return listed(
        f"{listed(meaning.skills, 'or')} ({approach})"
        for approach, meaning in common.APPROACHES.items()
    )


def _change_gear(hero: Sheet) -> Play[None]:
    kits = {_KEEP: ", ".join(map(str, hero.pack.values()))}
    kits |= {name: calling.gear for name, calling in _CALLINGS.items()}
    question = "Will you keep your gear, or take that of a calling?"
    chosen = yield from pick_name(question, kits, detail=lambda name: kits[name])
    if chosen != _KEEP:
        hero.pack = values.pack(kits[chosen])
        _provision(hero)


def _ask_to_keep_rolls(start: Sheet) -> Play[bool]:
    scores = ", ".join(f"{name.title()} {score}" for name, score in start.scores.items())
    question = f"{start.name}, {in_a_sentence(start.race)}: {scores}."
    labels = {"keep": "Keep these", "change": "Pick a race and roll your own"}
    return pick(question, {"keep": True, "change": False}, labels=labels)


def _ask_race() -> Play[Race]:
    races = {race.value: race for race in Race}
    return pick("What is your race?", races, detail=lambda race: RACES[race].about)


def _roll_characteristics(race: Race) -> Play[dict[Characteristic, int]]:
    traits = RACES[race]
    scores = {}
    for characteristic in CHARACTERISTICS:
        figure = Term(in_a_sentence(race.value), traits.figure(characteristic))
        roll = Roll(traits.dice(characteristic), characteristic.title(), terms=(figure,))
        scores[characteristic] = yield from roll.result()
    if race == Race.OSTLANDER:
        yield from _add_diversity(scores)
    return scores


def _add_diversity(scores: dict[Characteristic, int]) -> Play[None]:
    choices = {characteristic.value: characteristic for characteristic in CHARACTERISTICS}
    for question in (
        f"Which characteristic gains {DIVERSITY}?",
        f"Which characteristic gains another {DIVERSITY}? It may be the same one.",
    ):
        raised = yield from pick(question, choices, detail=lambda name: str(scores[name]))
        scores[raised] += DIVERSITY


def _take_up_calling(hero: Sheet) -> Play[None]:
    question = "What is your calling? It gives you gear, and skills that you can then change."
    calling = yield from pick(question, _CALLINGS, detail=lambda one: f"{one.gear}; {one.skills}")
    hero.skills = values.ratings(calling.skills)
    hero.pack = values.pack(calling.gear)
    if hero.race == Race.HALFLING:
        yield from _add_free_rank(hero)


def _add_free_rank(hero: Sheet) -> Play[None]:
    skills = [
        skill.value for skill in ROGUISH_PURSUITS if hero.rank_in(skill) < HIGHEST_STARTING_RANK
    ]
    chosen = skills[0]
    if len(skills) > 1:
        chosen = yield from pick_name("Where does your free rank go?", skills)
    hero.skills[chosen] = hero.rank_in(chosen) + 1


def _ask_specialisation(useful: list[str]) -> Play[str]:
    question = "What is your specialisation? It adds 10 to any test that calls for it."
    if useful:
        choices: dict[str, str | None] = {name: name for name in useful}
        choices[_ANOTHER] = None
        chosen = yield from pick(question, choices, labels={_ANOTHER: "Another..."})
        if chosen:
            return chosen
    question += " Name a weapon, such as dagger or bow, or a pursuit, such as climbing or haggling."
    named = yield from ask_name("specialisation", question, default="climbing")
    return key(named)
