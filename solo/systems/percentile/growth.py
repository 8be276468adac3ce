"""A stage of growth as the player meets it: the menus at which experience is spent."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from solo.model.events import happening, note
from solo.model.options import Pick, best, worth_of
from solo.model.play import Play
from solo.model.requests import choose
from solo.rulebook.words import WordsInUse
from solo.systems.percentile import common, manoeuvres, merits, purchases
from solo.systems.percentile.content import Content
from solo.systems.percentile.gear import kinds_carried
from solo.systems.percentile.purchases import Advance, Purchase, Rank, Specialisation
from solo.systems.percentile.sheet import Sheet
from solo.systems.percentile.skills import (
    BASIC,
    CHARACTERISTICS,
    MENTAL,
    USUAL_CHARACTERISTIC,
    Characteristic,
    Skill,
)
from solo.text.english import capitalised

_KINDS = {
    "characteristic": "A characteristic",
    "body": "A skill of the body",
    "mind": "A skill of the mind",
    "people": "A skill with people",
    "advanced": "An advanced skill",
    "specialisation": "A specialisation",
}
"""The first menu's lines, by the key that a save keeps."""
_KEEP = "keep"
_BACK = "(back)"
"""No name of a skill or a specialisation can be this."""
_MOST_NAMED = 3
_OTHER_USES: Mapping[str, str] = {
    Skill.WEAPON_SKILL: "strike",
    Skill.BALLISTIC_SKILL: "shoot",
    **{manoeuvre.test.skill: manoeuvre.name for manoeuvre in manoeuvres.MANOEUVRES},
}


def grow(content: Content, hero: Sheet, words: WordsInUse) -> Play[None]:
    hero.experience += purchases.EXPERIENCE
    yield happening("You gain {} experience.", purchases.EXPERIENCE, style="good")
    yield from purchases.tell_what_opens(hero.rank)
    yield purchases.LESSON
    while purchase := (yield from _ask(content, hero, words)):
        hero.experience -= _price(hero, purchase)
        yield from purchase.make(hero)
    if hero.experience:
        yield note("You keep {} experience for next time.", hero.experience)


def _ask(content: Content, hero: Sheet, words: WordsInUse) -> Play[Purchase | None]:
    """What to buy next, or None once the player will not or cannot buy more."""
    offered = _by_kind(content, hero, words)
    menus = {}
    for kind, of_that_kind in offered.items():
        if affordable := [one for one in of_that_kind if _can_afford(hero, one)]:
            menus[kind] = [_line(content, hero, one) for one in affordable]
    if not menus:
        return None
    kinds = [_kind_line(kind, lines) for kind, lines in menus.items()]
    waiting = _worth_of_waiting(content, hero, chain.from_iterable(offered.values()))
    keep = Pick(_KEEP, "Keep it for next time", _KEEP, worth=waiting)
    while True:
        question = f"You have {hero.experience} experience. What will you improve?"
        kind = (yield from choose(question, [*kinds, keep])).value
        if kind == _KEEP:
            return None
        back: Pick[Purchase | None] = Pick(_BACK, "Go back", None, worth=-1)
        chosen = yield from choose("Which?", [*menus[kind], back])
        if chosen.value:
            return chosen.value


def _by_kind(content: Content, hero: Sheet, words: WordsInUse) -> dict[str, list[Purchase]]:
    found: dict[str, list[Purchase]] = {kind: [] for kind in _KINDS}
    found["characteristic"] += map(Advance, CHARACTERISTICS)
    named = {*content.skills.known, *words.of(content.skills), *hero.skills}
    for skill in (*BASIC, *sorted(named.difference(BASIC))):
        found[_kind_of(skill)].append(Rank(skill))
    found["specialisation"] += map(Specialisation, _specialisations(content, hero, words))
    return found


def _kind_of(skill: str) -> str:
    characteristic = USUAL_CHARACTERISTIC.get(skill)
    if characteristic is None:
        return "advanced"
    if characteristic is Characteristic.FELLOWSHIP or skill == Skill.INTIMIDATE:
        return "people"
    return "mind" if characteristic in MENTAL else "body"


def _specialisations(content: Content, hero: Sheet, words: WordsInUse) -> list[str]:
    """Those that something could call for: the hero's weapons, and the adventure's own."""
    found = kinds_carried(content.armoury, hero)
    if content.is_for_any_rules:
        # Only in what the hero has trained, which keeps the menu short.
        for meaning in common.APPROACHES.values():
            if any(hero.rank_in(skill) > 1 for skill in meaning.skills):
                found.append(meaning.specialisation)
    found += sorted(words.of(content.specialisations))
    return list(dict.fromkeys(found))


def _can_afford(hero: Sheet, purchase: Purchase) -> bool:
    price = purchase.price(hero)
    return price is not None and price <= hero.experience


def _price(hero: Sheet, purchase: Purchase) -> int:
    price = purchase.price(hero)
    assert price is not None
    return price


def _worth(content: Content, hero: Sheet, purchase: Purchase) -> float:
    return merits.merit(content, hero, purchase) / _price(hero, purchase)


def _worth_of_waiting(content: Content, hero: Sheet, offered: Iterable[Purchase]) -> float:
    """That of the best thing which is out of reach now, and will not be next time."""
    dear = [one for one in offered if (one.price(hero) or 0) > hero.experience]
    return max([_worth(content, hero, one) for one in dear], default=0)


def _line(content: Content, hero: Sheet, purchase: Purchase) -> Pick[Purchase | None]:
    detail = f"costs {_price(hero, purchase)}: {purchase.gain(hero)}"
    if isinstance(purchase, Rank) and (uses := _uses(content, purchase.skill)):
        detail += f" to {' or '.join(uses)}"
    worth = _worth(content, hero, purchase)
    return Pick(purchase.name, capitalised(purchase.name), purchase, detail=detail, worth=worth)


def _uses(content: Content, skill: str) -> list[str]:
    """What a skill is for, where the script will never ask for it by name."""
    if not content.is_for_any_rules:
        return []
    approach = common.APPROACH_OF.get(skill)
    uses = ["be brave" if approach == "brave" else approach, _OTHER_USES.get(skill)]
    return [use for use in uses if use]


def _kind_line(kind: str, lines: Sequence[Pick[Purchase | None]]) -> Pick[str]:
    detail = ", ".join([line.key for line in lines[:_MOST_NAMED]])
    if len(lines) > _MOST_NAMED:
        detail += "..."
    return Pick(kind, _KINDS[kind], kind, detail=detail, worth=worth_of(best(lines)))
