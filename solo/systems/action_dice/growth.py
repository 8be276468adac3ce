"""At the end of a chapter, karma can be spent on getting better."""

from collections.abc import Iterator
from functools import partial

from solo.errors import Refusal
from solo.model.events import note
from solo.model.options import Action, Option
from solo.model.play import Play
from solo.model.requests import Ask
from solo.rulebook.menus import decide
from solo.systems.action_dice import spending
from solo.systems.action_dice.builder import learn_spell
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.sheet import Sheet
from solo.systems.action_dice.skills import FAMILIES, SKILLS, Skill, family, skill_named
from solo.text.english import capitalised
from solo.text.names import key

_MOST_SPENT = 3
_ATTRIBUTE_COST = 3
_RANK_COST = 1
_SPELL_COST = 1
_HIGHEST = 6
_NONE = "none"
_KEEP = Option("keep", "Keep your karma", worth=1)


def advance(content: Content, hero: Sheet) -> Play[None]:
    must_keep = max(0, hero.karma - _MOST_SPENT)
    while left := hero.karma - must_keep:
        question = f"You have {hero.karma} karma, and may spend {left} on getting better."
        chosen = yield from decide(hero, question, [_KEEP, *_purchases(content, hero, left)])
        if not isinstance(chosen, Action):
            return
        yield from chosen.play()


def _purchases(content: Content, hero: Sheet, left: int) -> Iterator[Action]:
    """What the karma that is left can buy. Each purchase pays for itself once it is made."""
    play = partial(_buy_rank, content, hero)
    yield Action("skill", "A rank in a skill", play, detail=f"{_RANK_COST} karma")
    if hero.ranks(Skill.MAGIC) and any(spell not in hero.spells for spell in content.spells):
        play = partial(_buy_spell, content, hero)
        yield Action("spell", "A new spell", play, detail=f"{_SPELL_COST} karma")
    for name, score in hero.attributes.items():
        if left >= _ATTRIBUTE_COST and score < _HIGHEST:
            yield Action(
                name,
                f"{capitalised(name)} {score + 1}",
                partial(_buy_attribute, hero, name),
                detail=f"{_ATTRIBUTE_COST} karma",
                worth=spending.attribute_worth(hero, _ATTRIBUTE_COST),
            )


def _buy_attribute(hero: Sheet, attribute: str) -> Play[None]:
    hero.karma -= _ATTRIBUTE_COST
    hero.attributes[attribute] += 1
    yield note("{} is now {}.", capitalised(attribute), hero.attributes[attribute], style="good")


def _buy_spell(content: Content, hero: Sheet) -> Play[None]:
    spell = yield from learn_spell(content, hero, "Which spell?")
    hero.karma -= _SPELL_COST
    yield note("You learn {}.", spell.name, style="good")


def _buy_rank(content: Content, hero: Sheet) -> Play[None]:
    have = ", ".join(f"{skill} {ranks}" for skill, ranks in hero.skills.items())
    question = Ask(
        "skill",
        f"Which skill?\nYou have {have or 'none'}. Name one, old or new. Enter goes back.",
        partial(_skill_to_raise, content, hero),
        default=_NONE,
        words=list(dict.fromkeys([*hero.skills, *SKILLS, *content.groups])),
    )
    skill = yield from question.answer()
    if skill is None:
        return
    hero.karma -= _RANK_COST
    hero.skills[skill] = hero.skills.get(skill, 0) + 1
    yield note("{} is now {}.", capitalised(skill), hero.skills[skill], style="good")


def _skill_to_raise(content: Content, hero: Sheet, text: str) -> str | None:
    if key(text) == _NONE:
        return None
    if text.split()[-1].isdigit():
        raise Refusal("Name the skill alone, with no number: it gains one rank.")
    skill = skill_named(text, content.groups)
    if skill in FAMILIES:
        own = [name for name in hero.skills if family(name) == skill]
        skill = max(own, key=hero.ranks, default=skill)
    if hero.ranks(skill) >= _HIGHEST:
        raise Refusal(f"Nothing goes above {_HIGHEST}.")
    return skill
