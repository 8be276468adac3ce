"""At the end of a chapter, karma can be spent on getting better."""

from collections.abc import Iterator
from functools import partial

from solo.errors import Refusal
from solo.model.events import note
from solo.model.options import Option
from solo.model.play import Play
from solo.model.requests import Ask
from solo.model.world import World
from solo.rulebook.menus import decide
from solo.systems.action_dice.creation import learn_spell
from solo.systems.action_dice.setting import Setting
from solo.systems.action_dice.sheet import Sheet
from solo.systems.action_dice.skills import FAMILIES, SKILLS, family, skill_named
from solo.text.english import capitalised
from solo.text.names import key

_MOST_SPENT = 3
_ATTRIBUTE_COST = 3
_HIGHEST = 6
_NONE = "none"


def advance(setting: Setting, world: World[Sheet]) -> Play[None]:
    hero = world.hero
    left = min(hero.karma, _MOST_SPENT)
    while left:
        question = f"You have {hero.karma} karma, and may spend {left} on getting better."
        chosen = yield from decide(hero, question, list(_purchases(setting, hero, left)))
        if not chosen.value:
            return
        cost = yield from chosen.value()
        hero.karma -= cost
        left -= cost


def _purchases(setting: Setting, hero: Sheet, left: int) -> Iterator[Option]:
    """Each option's value plays the purchase, and returns what it cost."""
    yield Option("keep", "Keep your karma", worth=1)
    yield Option("skill", "A rank in a skill", partial(_train, hero), "1 karma", worth=0)
    if hero.ranks("magic") and set(setting.spells).difference(hero.spells):
        yield Option("spell", "A new spell", partial(_study, setting, hero), "1 karma", worth=0)
    for name, score in hero.attributes.items():
        if left >= _ATTRIBUTE_COST and score < _HIGHEST:
            label, cost = f"{capitalised(name)} {score + 1}", f"{_ATTRIBUTE_COST} karma"
            # Worth it to a careful player who would still have a point for a knockout.
            worth = 2 if hero.karma > _ATTRIBUTE_COST else 0
            yield Option(name, label, partial(_grow, hero, name), cost, worth=worth)


def _grow(hero: Sheet, attribute: str) -> Play[int]:
    hero.attributes[attribute] += 1
    yield note("{} is now {}.", capitalised(attribute), hero.attributes[attribute], style="good")
    return _ATTRIBUTE_COST


def _study(setting: Setting, hero: Sheet) -> Play[int]:
    yield from learn_spell(setting, hero, "Which spell?")
    yield note("You learn {}.", setting.spells[hero.spells[-1]].name, style="good")
    return 1


def _train(hero: Sheet) -> Play[int]:
    def read(text: str) -> str | None:
        if key(text) == _NONE:
            return None
        if text.split()[-1].isdigit():
            raise Refusal("Name the skill alone, with no number: it gains one rank.")
        skill = skill_named(text)
        if skill in FAMILIES:
            own = [name for name in hero.skills if family(name) == skill]
            skill = max(own, key=hero.ranks, default=skill)
        if hero.ranks(skill) >= _HIGHEST:
            raise Refusal(f"Nothing goes above {_HIGHEST}.")
        return skill

    have = ", ".join(f"{skill} {ranks}" for skill, ranks in hero.skills.items())
    question = f"Which skill?\nYou have {have or 'none'}. Name one, old or new. Enter goes back."
    skill = yield Ask("skill", question, read, _NONE, list({**hero.skills, **SKILLS}))
    if skill is None:
        return 0
    hero.skills[skill] = hero.skills.get(skill, 0) + 1
    yield note("{} is now {}.", capitalised(skill), hero.skills[skill], style="good")
    return 1
