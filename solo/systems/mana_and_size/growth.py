"""A stage of growth: points to spend at the builder's prices, or to keep for something dearer."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct

from solo.errors import Refusal
from solo.model.events import note
from solo.model.options import Action, Pick
from solo.model.play import Play, nothing
from solo.model.requests import Ask, choose
from solo.rulebook.building import ask_name
from solo.systems.mana_and_size import creation, display, merits
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import (
    GATHERING,
    STATS,
    USUAL_STATS,
    skill_named,
)
from solo.text.english import capitalised, counted, listed
from solo.text.names import key

POINTS_A_STAGE = 10
"""Enough for any stat that a new hero could have had, and a sixth of what their skills cost."""

_SUGGESTIONS = 4
_BACK = "back"
_NEVER = -1
"""The worth of a line that only leads to others: the best of those is suggested already."""


class Raise(Struct, frozen=True):
    """One more in a stat, a skill or a meta-skill."""

    kind: Literal["stat", "skill", "meta"]
    name: str
    to: int

    @property
    def price(self) -> int:
        cost = creation.stat_cost if self.kind == "stat" else creation.skill_cost
        return cost(self.name, self.to) - cost(self.name, self.to - 1)

    @property
    def key(self) -> str:
        return f"{self.kind} {key(self.name)}"

    @property
    def label(self) -> str:
        return f"{capitalised(self.name)} {self.to}"


def grow(content: Content, hero: Sheet) -> Play[None]:
    hero.points += POINTS_A_STAGE
    yield note("You have grown, and gain {} points.", POINTS_A_STAGE, style="good")
    while hero.points:
        question = f"What will you improve? You have {counted(hero.points, 'point')}."
        worths = _weighed(content, hero)
        keep = _keeping(hero, worths)
        lines = [*_suggested(content, hero, worths), *_ways(content, hero), keep]
        chosen = yield from choose(question, lines)
        if chosen is keep:
            yield note("You keep {} for later.", counted(hero.points, "point"))
            return
        yield from chosen.play()


def _stat_raise(hero: Sheet, stat: str) -> Raise:
    return Raise("stat", stat, hero.stats[stat] + 1)


def _skill_raise(hero: Sheet, skill: str) -> Raise:
    return Raise("skill", skill, hero.skill(skill) + 1)


def _affordable(hero: Sheet, raises: Iterable[Raise]) -> list[Raise]:
    return [one for one in raises if one.price <= hero.points]


def _weighed(content: Content, hero: Sheet) -> dict[Raise, float]:
    """The stats and skills that the hero has a use for, each with what a point buys in it."""
    worths = {}
    for name, gain in merits.of_one_more(content, hero).items():
        one = _stat_raise(hero, name) if name in STATS else _skill_raise(hero, name)
        worths[one] = gain / one.price
    return worths


def _suggested(content: Content, hero: Sheet, worths: Mapping[Raise, float]) -> list[Action]:
    best_first = sorted(_affordable(hero, worths), key=worths.__getitem__, reverse=True)
    return [
        Action(
            one.key,
            one.label,
            partial(_buy, content, hero, one),
            detail=_detail(content, hero, one),
            worth=worths[one],
        )
        for one in best_first[:_SUGGESTIONS]
    ]


def _keeping(hero: Sheet, worths: Mapping[Raise, float]) -> Action:
    """Keeping points is worth as much as the best thing that they cannot yet buy."""
    dearer = [one for one in worths if one.price > hero.points]
    if not dearer:
        return Action("keep", "Keep your points", nothing, worth=0)
    goal = max(dearer, key=worths.__getitem__)
    detail = f"{goal.label} takes {goal.price}"
    return Action("keep", "Keep your points", nothing, detail=detail, worth=worths[goal])


def _ways(content: Content, hero: Sheet) -> list[Action]:
    """The lines that lead to everything which can be bought."""
    lines = []
    if stats := _affordable(hero, [_stat_raise(hero, stat) for stat in STATS]):
        lines.append(
            Action("stat", "A stat...", partial(_a_stat, content, hero, stats), worth=_NEVER)
        )
    lines.append(Action("skill", "A skill...", partial(_a_skill, content, hero), worth=_NEVER))
    if arts := _arts_to_learn(content, hero):
        lines.append(
            Action("art", "A new Art...", partial(_an_art, content, hero, arts), worth=_NEVER)
        )
    lines.append(Action("meta", "A meta-skill...", partial(_a_meta, content, hero), worth=_NEVER))
    return lines


def _pick(content: Content, hero: Sheet, one: Raise) -> Pick[Raise | None]:
    return Pick(one.key, one.label, one, detail=_detail(content, hero, one))


def _a_stat(content: Content, hero: Sheet, raises: Sequence[Raise]) -> Play[None]:
    options = [_pick(content, hero, one) for one in raises]
    chosen = yield from choose("Which stat?", [*options, Pick(_BACK, "Back", None)])
    if chosen.value:
        yield from _buy(content, hero, chosen.value)


def _a_skill(content: Content, hero: Sheet) -> Play[None]:
    """Skills are too many for a menu, and any word can be one, so the player types it."""
    had = _affordable(hero, [_skill_raise(hero, skill) for skill in hero.skills])
    new = [skill for skill in USUAL_STATS if skill not in hero.skills]
    rows = ["Which skill? Each costs its new rating."]
    if had:
        rows.append(f"You can reach {listed([one.label.lower() for one in had], 'or')}.")
    rows.append(f"For 1 point you can start {listed([*new, 'any other'], 'or')}. Enter goes back.")
    names = [*[one.name for one in had], *new]
    ask = Ask("skill to raise", "\n".join(rows), partial(_read_skill, hero), _BACK, names)
    if one := (yield from ask.answer()):
        yield from _buy(content, hero, one)


def _read_skill(hero: Sheet, text: str) -> Raise | None:
    if key(text) == _BACK:
        return None
    name, _, rating = key(text).rpartition(" ")
    # The question lists each skill with its next rating, and a player may copy both.
    one = _skill_raise(hero, skill_named(name if name and rating.isdecimal() else text))
    if name and rating.isdecimal() and rating != str(one.to):
        raise Refusal(f"A skill rises by 1 at a time, so the next is {one.label.lower()}.")
    if "," in one.name:
        raise Refusal("Name one skill at a time.")
    if one.price > hero.points:
        raise Refusal(f"{one.label} takes {one.price} points, and you have {hero.points}.")
    return one


def _for_an_art(hero: Sheet, art: str) -> list[Raise]:
    """A first Art comes with mana gathering, since neither is of use alone."""
    skills = [art] if hero.mana_limit else [GATHERING, art]
    return [_skill_raise(hero, skill) for skill in skills]


def _arts_to_learn(content: Content, hero: Sheet) -> list[str]:
    unknown = [art for art in content.arts if art not in hero.arts]
    return [art for art in unknown if _price(_for_an_art(hero, art)) <= hero.points]


def _price(raises: Sequence[Raise]) -> int:
    return sum(one.price for one in raises)


def _an_art(content: Content, hero: Sheet, arts: Sequence[str]) -> Play[None]:
    options: list[Pick[Sequence[Raise]]] = []
    for art in arts:
        raises = _for_an_art(hero, art)
        parts = [counted(_price(raises), "point"), display.uses_of(content, art)]
        options.append(
            Pick(f"art {art}", capitalised(art), raises, detail=", ".join(filter(None, parts)))
        )
    question = "Which Art?" if hero.mana_limit else "Which Art? The price includes mana gathering."
    chosen = yield from choose(question, [*options, Pick(_BACK, "Back", ())])
    for one in chosen.value:
        yield from _buy(content, hero, one)


def _a_meta(content: Content, hero: Sheet) -> Play[None]:
    raises = [Raise("meta", name, rating + 1) for name, rating in hero.meta.items()]
    allowed = _affordable(hero, [one for one in raises if one.to <= content.meta_limit])
    options = [_pick(content, hero, one) for one in allowed]
    new = Pick[Raise | None]("new", "A new one...", None, detail="1 point")
    question = f"Which meta-skill? The most is {content.meta_limit}."
    chosen = yield from choose(question, [*options, new, Pick(_BACK, "Back", None)])
    if chosen.value:
        yield from _buy(content, hero, chosen.value)
    elif chosen is new:
        name = yield from ask_name("new meta", "Name a specialisation, a relationship or a motive.")
        if key(name) in map(key, hero.meta):
            yield note("You have {} already.", name)
        else:
            yield from _buy(content, hero, Raise("meta", name, 1))


def _buy(content: Content, hero: Sheet, one: Raise) -> Play[None]:
    before = hero.copy()
    hero.points -= one.price
    _apply(content, hero, one)
    gains = display.gains(content, before, hero)
    words = "{} is now {}: {}." if gains else "{} is now {}."
    yield note(words, capitalised(one.name), one.to, listed(gains), style="good")
    if one.kind == "skill" and one.name in content.arts and not hero.mana_limit:
        yield note("You will need mana gathering as well, to cast with it.")


def _detail(content: Content, hero: Sheet, one: Raise) -> str:
    after = hero.copy()
    _apply(content, after, one)
    return ", ".join([counted(one.price, "point"), *display.gains(content, hero, after)])


def _apply(content: Content, hero: Sheet, one: Raise) -> None:
    mana_limit = hero.mana_limit
    ratings = {"stat": hero.stats, "skill": hero.skills, "meta": hero.meta}[one.kind]
    ratings[one.name] = one.to
    if one.kind == "skill" and hero.mana_limit:
        # Whoever first gathers mana can cast with each Art that they had only studied.
        studied = [one.name] if mana_limit else list(hero.skills)
        hero.arts += [art for art in studied if art in content.arts and art not in hero.arts]
    # What is gained comes full, but growth mends no wound and stands nobody up.
    hero.mana += hero.mana_limit - mana_limit
    if hero.hp:
        hero.hp += hero.hp_limit - hero.max_hp
    hero.max_hp = hero.hp_limit
