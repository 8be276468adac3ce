"""Karma is spent on getting better: at a new chapter, and at each stage of growth."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from solo.errors import Refusal
from solo.model.events import note
from solo.model.options import Action, Option, worth_of
from solo.model.play import Play, nothing
from solo.model.requests import Ask
from solo.rulebook.menus import decide
from solo.systems.action_dice import merits, spending
from solo.systems.action_dice.builder import learn_spell
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.sheet import KARMA, Sheet
from solo.systems.action_dice.skills import FAMILIES, SKILLS, Skill, family, listing, skill_named
from solo.text.english import capitalised
from solo.text.names import key

_MOST_SPENT = 3
_ATTRIBUTE_COST = 3
_RANK_COST = 1
_SPELL_COST = 1
_SCAR_COST = 1
"""The point that would have treated the wound."""
_HIGHEST = 6
_RANKS_SUGGESTED = 3
_NONE = "none"
_KEEP = Option("keep", "Keep your karma", worth=1)


def advance(content: Content, hero: Sheet) -> Play[None]:
    """A chapter is the end of a session, in a story that awards karma of its own."""
    if content.for_any_rules:
        # Its karma comes only with a stage, which has had its own spending.
        return nothing()
    return _spend(hero, partial(_at_a_chapter, content, hero))


def grow(content: Content, hero: Sheet) -> Play[None]:
    """A stage is a session's karma, and its end."""
    # A hero with none left can then buy all that another can, and still go on with a point.
    gained = _MOST_SPENT if hero.karma else _MOST_SPENT + KARMA
    hero.karma += gained
    yield note("You gain {} karma.", gained, style="good")
    yield from _spend(hero, partial(_at_a_stage, content, hero))


def _spend(hero: Sheet, menu: Callable[[int], list[Option]]) -> Play[None]:
    """`menu` gives what the karma that is left can buy. Each purchase pays for itself."""
    must_keep = max(0, hero.karma - _MOST_SPENT)
    while left := hero.karma - must_keep:
        question = f"You have {hero.karma} karma, and may spend {left} on getting better."
        chosen = yield from decide(hero, question, menu(left))
        if not isinstance(chosen, Action):
            return
        yield from chosen.play()


def _at_a_chapter(content: Content, hero: Sheet, left: int) -> list[Option]:
    worth = spending.attribute_worth(hero, _ATTRIBUTE_COST)
    return [
        _KEEP,
        _any_rank(content, hero, "A rank in a skill"),
        *_spell(content, hero, worth=0),
        *_attributes(hero, left, lambda _attribute: worth),
    ]


def _at_a_stage(content: Content, hero: Sheet, left: int) -> list[Option]:
    return [
        *_mending(hero),
        *_suggested_ranks(content, hero),
        _any_rank(content, hero, "A rank in another skill"),
        *_spell(content, hero, worth=merits.spell_worth(content, hero)),
        *_attributes(hero, left, partial(merits.attribute_worth, content, hero)),
        replace(_KEEP, detail="for rerolls and knockouts", worth=merits.keeping_worth(hero)),
    ]


def _mending(hero: Sheet) -> Iterator[Action]:
    if hero.scars:
        detail = f"{_SCAR_COST} karma, +1 on every check and attack"
        play = partial(_mend_scar, hero)
        yield Action("scar", "Get over a scar", play, detail=detail, worth=merits.MENDING_A_SCAR)


def _suggested_ranks(content: Content, hero: Sheet) -> list[Action]:
    """The few skills that would serve the hero best."""
    untrained = [skill for skill in SKILLS if not hero.ranks(skill)]
    ranks = [
        Action(
            f"rank {skill}",
            f"{capitalised(skill)} {hero.ranks(skill) + 1}",
            partial(_raise_skill, hero, skill),
            detail=f"{_RANK_COST} karma",
            worth=merits.rank_worth(content, hero, skill),
        )
        for skill in (*hero.skills, *untrained)
        if hero.ranks(skill) < _HIGHEST
    ]
    return sorted(ranks, key=worth_of, reverse=True)[:_RANKS_SUGGESTED]


def _any_rank(content: Content, hero: Sheet, label: str) -> Action:
    return Action("skill", label, partial(_buy_rank, content, hero), detail=f"{_RANK_COST} karma")


def _spell(content: Content, hero: Sheet, *, worth: float) -> Iterator[Action]:
    if hero.ranks(Skill.MAGIC) and any(spell not in hero.spells for spell in content.spells):
        play = partial(_buy_spell, content, hero)
        yield Action("spell", "A new spell", play, detail=f"{_SPELL_COST} karma", worth=worth)


def _attributes(hero: Sheet, left: int, worth: Callable[[str], float]) -> Iterator[Action]:
    for name, score in hero.attributes.items():
        if left >= _ATTRIBUTE_COST and score < _HIGHEST:
            yield Action(
                name,
                f"{capitalised(name)} {score + 1}",
                partial(_buy_attribute, hero, name),
                detail=f"{_ATTRIBUTE_COST} karma",
                worth=worth(name),
            )


def _mend_scar(hero: Sheet) -> Play[None]:
    hero.karma -= _SCAR_COST
    hero.scars -= 1
    yield note("You get over a scar: {} left.", hero.scars or "none", style="good")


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
    how = f"You have {have or 'none'}. Name one, old or new. Enter goes back."
    question = Ask(
        "skill",
        "\n".join(["Which skill?", *listing(content.groups), how]),
        partial(_skill_to_raise, content, hero),
        default=_NONE,
        words=list(dict.fromkeys([*hero.skills, *SKILLS, *content.groups])),
    )
    skill = yield from question.answer()
    if skill is not None:
        yield from _raise_skill(hero, skill)


def _raise_skill(hero: Sheet, skill: str) -> Play[None]:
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
