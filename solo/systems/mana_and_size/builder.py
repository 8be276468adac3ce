"""Making a hero with the player: a race, stats, skills and two meta-skills."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from solo.errors import Refusal
from solo.model.events import note
from solo.model.play import Play
from solo.model.requests import Ask
from solo.model.world import Pack
from solo.rulebook import values
from solo.rulebook.building import Budget, ask_name, pick, pick_name
from solo.rulebook.words import WordsInUse
from solo.systems.mana_and_size import display
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.creation import HIGHEST, POINTS, SKILL_POINTS, STAT_POINTS
from solo.systems.mana_and_size.races import RACES, race_of
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import (
    DODGE,
    EVERYDAY,
    FIGHTING,
    GATHERING,
    LONGEST_NAME,
    MELEE,
    RANGED,
    STATS,
    USUAL_STATS,
    best_first,
    read_names,
)
from solo.text.english import counted, listed
from solo.text.names import key

SKILL_SETS = ((5, 5, 3, 3, 3, 2, 2, 2, 2), (5, 5, 3, 3, 3, 3, 1, 1, 1, 1, 1, 1))
META_RATINGS = (2, 1)

_AVERAGE_SKILL = 2
_STOCK_META = ("a promise to keep", "love of home", "curiosity")


class Calling(Struct, frozen=True):
    """The builder's suggestions for one sort of hero. It is no part of the rules."""

    about: str
    stats: tuple[int, ...]
    skills: tuple[str, ...]
    """The most important first."""
    gear: str
    sidelines: tuple[str, ...]
    """The skills that come next, where the adventure favours none."""


CALLINGS = {
    "warrior": Calling(
        "sword and mail",
        (4, 4, 2, 2, 2, 1),
        (MELEE, DODGE),
        "sword, mail",
        ("athletics", "courage", "survival"),
    ),
    "scout": Calling(
        "bow and stealth",
        (2, 4, 2, 2, 4, 1),
        (RANGED, "stealth", DODGE),
        "bow, knife, leather",
        ("notice", "athletics", "survival"),
    ),
    "mage": Calling(
        "an Art and mana",
        (2, 2, 4, 4, 2, 1),
        (GATHERING, DODGE, MELEE),
        "staff",
        ("lore", "courage", "craft"),
    ),
    "envoy": Calling(
        "words first",
        (2, 3, 2, 3, 3, 3),
        ("persuade", "notice", MELEE, DODGE),
        "sword, leather",
        ("deceive", "lore", "courage"),
    ),
}
_OTHER_GEAR = ("axe, leather", "spear, knife, leather", "staff, leather", "greatsword")


def build(content: Content, name: str, start: Sheet | None, words: WordsInUse) -> Play[Sheet]:
    size = yield from _size(start.size if start else 0)
    model = start
    if model is None:
        model = yield from _from_a_calling(content)
    yield note("Stats of 1 to {} cost {} points.", HIGHEST, _prices(STAT_POINTS))
    stats = yield from STAT_POINTS.share(_trimmed(STAT_POINTS, model.stats))
    skills = yield from _skills(content, model, words, ready_made=start is not None)
    # An Art goes with the points that bought it, so only one that had no rating stays for nothing.
    unrated = set(model.arts) - set(model.skills)
    arts = [art for art in content.arts if art in skills or art in unrated]
    if bool(arts) != (GATHERING in skills):
        yield note("A mage needs both mana gathering and an Art, so you will cast no spells.")
        arts = []
    meta = yield from _meta(content, model, words)
    pack = model.pack
    # One who is going round again is not asked for a calling, which is what set their gear.
    if start and not start.kind:
        pack = yield from _gear(pack)
    hero = Sheet(
        name=name,
        pack=pack,
        hp=0,
        max_hp=0,
        stats=stats,
        size=size,
        skills=skills,
        meta=meta,
        arts=arts,
    )
    hero.refresh()
    return hero


def _prices(budget: Budget) -> str:
    return listed(budget.cost("", rating) for rating in range(1, HIGHEST + 1))


def _gear(carried: Pack) -> Play[Pack]:
    had = ", ".join(map(str, carried.values()))
    offered = [*[calling.gear for calling in CALLINGS.values()], *_OTHER_GEAR]
    packs = {"own": carried} | {gear: values.pack(gear) for gear in offered if gear != had}
    return pick("What will you carry?", packs, labels={"own": f"As before: {had or 'nothing'}"})


def _size(before: int) -> Play[int]:
    """Ask for a race. The Size that the hero had before comes first, whether a race's or not."""
    races = {race_of(before) or "own": before} | RACES
    return pick("What race are you?", races, _about_size, labels={"own": "As you were"})


def _about_size(size: int) -> str:
    return f"Size {size}: {size:+} Strength, {-size:+} Agility" if size else "Size 0"


def _from_a_calling(content: Content) -> Play[Sheet]:
    """A model to start from, whose skills are in order of importance."""
    question = "What is your calling? It sets your gear, and suggests the rest."
    calling = yield from pick(question, CALLINGS, lambda one: one.about)
    skills = calling.skills
    if GATHERING in skills:
        about = partial(display.uses_of, content)
        art = yield from pick_name("Which is your Art?", content.arts, about)
        skills = (art, *skills)
    if content.is_for_any_rules:
        # Such an adventure tests every usual skill, so what it tests suggests nothing.
        skills += calling.sidelines
    return Sheet(
        name="",
        pack=values.pack(calling.gear),
        hp=0,
        max_hp=0,
        stats=dict(zip(STATS, calling.stats, strict=True)),
        skills=dict.fromkeys(skills, _AVERAGE_SKILL),
    )


def _trimmed(budget: Budget, scores: Mapping[str, int]) -> dict[str, int]:
    """A ready-made hero may break the rules, but what the builder starts from must not."""
    kept = {name: min(max(score, budget.low), HIGHEST) for name, score in scores.items()}
    while budget.left(kept) < 0:
        highest = max(kept, key=kept.__getitem__)
        kept[highest] -= 1
    return {name: score for name, score in kept.items() if score}


def _skills(
    content: Content, model: Sheet, words: WordsInUse, *, ready_made: bool
) -> Play[dict[str, int]]:
    tested = sorted(words.of(content.skill_words) - {*content.arts, GATHERING})
    suggested = [*best_first(model.skills), *tested, *EVERYDAY, *FIGHTING, "haggle"]
    likely = list(dict.fromkeys(suggested))
    completions = list(dict.fromkeys([*likely, *USUAL_STATS, *content.arts]))
    ratings = yield from _skill_set(ready_made=ready_made)
    yield note("Any word can be a skill. Fights use melee, ranged and dodge.")
    if tested:
        yield note("This adventure also tests {}.", listed(tested))
    yield note("The Arts, which also need mana gathering, are {}.", listed(content.arts))
    plain = [name for name in completions if name not in content.arts]
    if ratings:
        return (yield from _name_skills(ratings, likely, plain, completions))
    yield note("Some to choose from: {}.", ", ".join(plain))
    yield note("Skills of 1 to {} cost {} points.", HIGHEST, _prices(SKILL_POINTS))
    budget = replace(SKILL_POINTS, names=completions)
    return (yield from budget.share(_trimmed(budget, model.skills)))


def _skill_set(*, ready_made: bool) -> Play[tuple[int, ...]]:
    """The ratings of a suggested set, or none if the player would rather share points."""
    sets = {", ".join(map(str, ratings)): ratings for ratings in SKILL_SETS}
    labels = {ratings: f"A set: {ratings}" for ratings in sets}
    if ready_made:
        labels["share"] = "Adjust the skills you have"
        choices = {"share": (), **sets}
    else:
        labels["share"] = f"Share {POINTS} points as you like"
        choices = {**sets, "share": ()}
    return pick("How will you buy skills?", choices, labels=labels)


def _name_skills(
    ratings: Sequence[int], likely: list[str], shown: list[str], completions: list[str]
) -> Play[dict[str, int]]:
    """Name the skills of a suggested set, a rating at a time."""
    skills: dict[str, int] = {}
    for rating in dict.fromkeys(ratings):
        count = ratings.count(rating)
        unused = [name for name in likely if name not in skills]
        default = ", ".join(unused[:count])
        choices = ", ".join(name for name in shown if name not in skills)
        question = (
            f"Which {count} skills are at {rating}?\n"
            f"Choose from {choices}, an Art, or any other word.\n"
            f"{SKILL_POINTS.left(skills)} points left "
            f"of {POINTS}. Put commas between them. Enter takes {default}."
        )
        read = partial(_read_new_skills, count, tuple(skills))
        ask = Ask(f"skills at {rating}", question, read, default=default, words=completions)
        names = yield from ask.answer()
        skills |= dict.fromkeys(names, rating)
    return skills


def _read_new_skills(count: int, taken: Sequence[str], text: str) -> list[str]:
    names = read_names(text)
    if repeated := [name for name in names if name in taken]:
        raise Refusal(f"You have {listed(repeated)} already.")
    if len(names) != count:
        raise Refusal(f"That is {counted(len(names), 'different skill')}, and this takes {count}.")
    return names


def _meta(content: Content, model: Sheet, words: WordsInUse) -> Play[dict[str, int]]:
    yield note(
        "A meta-skill is a specialisation, a relationship or a motive. It can cut both ways."
    )
    if tested := sorted(words.of(content.meta_words)):
        yield note("This adventure calls on: {}.", "; ".join(tested))
    suggested = [*best_first(model.meta), *tested, *_STOCK_META]
    likely = [name for name in suggested if len(name) <= LONGEST_NAME]
    meta: dict[str, int] = {}
    for rating in META_RATINGS:
        name = yield from _name_meta(rating, likely, taken=set(map(key, meta)))
        meta[name] = rating
    return meta


def _name_meta(rating: int, likely: list[str], taken: set[str]) -> Play[str]:
    free: dict[str, str] = {}
    for name in likely:
        if key(name) not in taken:
            free.setdefault(key(name), name)
    default, *_others = free.values()
    question = (
        f"What is your meta-skill of {rating}?\n"
        f"Choose from {'; '.join(free.values())}; or words of your own."
    )
    while True:
        name = yield from ask_name("meta", question, default)
        if key(name) not in taken:
            return name
        yield note("You have {} already. Name another.", name)
