"""Making a hero: a race, 60 points of stats, 60 of skills, and two meta-skills."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from msgspec import Struct, structs

from solo.errors import Refusal
from solo.model.events import note
from solo.model.play import Play
from solo.model.requests import Ask
from solo.model.world import Pack
from solo.rulebook import values
from solo.rulebook.building import Budget, ask_name, pick, pick_name
from solo.systems.mana_and_size.lexicon import EVERYDAY, FIGHTING, Lexicon
from solo.systems.mana_and_size.sheet import GATHERING, RACES, STATS, Sheet, read_names, skill_named
from solo.text.english import capitalised, counted, listed
from solo.text.names import key


def _cost(_name: str, rating: int) -> int:
    """1 + 2 + ... + the rating."""
    return rating * (rating + 1) // 2


STAT_POINTS = Budget("stats", 60, STATS, 1, 5, lambda name, score: 2 * _cost(name, score))
SKILL_POINTS = Budget("skills", 60, FIGHTING, 0, 5, _cost, skill_named)
SKILL_SETS = ((5, 5, 3, 3, 3, 2, 2, 2, 2), (5, 5, 3, 3, 3, 3, 1, 1, 1, 1, 1, 1))
META_RATINGS = (2, 1)


class Calling(Struct, frozen=True):
    """The builder's suggestions for one sort of hero. It is no part of the rules."""

    about: str
    stats: tuple[int, ...]
    skills: str
    gear: str


CALLINGS = {
    "warrior": Calling("sword and mail", (4, 4, 2, 2, 2, 1), "melee, dodge", "sword, mail"),
    "scout": Calling(
        "bow and stealth", (2, 4, 2, 2, 4, 1), "ranged, stealth, dodge", "bow, knife, leather"
    ),
    "mage": Calling("an Art and mana", (2, 2, 4, 4, 2, 1), f"{GATHERING}, dodge, melee", "staff"),
    "envoy": Calling(
        "words first", (2, 3, 2, 3, 3, 3), "persuade, notice, melee, dodge", "sword, leather"
    ),
}
_STOCK_META = ("a promise to keep", "love of home", "curiosity")


def faults(hero: Sheet, meta_limit: int) -> Iterator[str]:
    yield from STAT_POINTS.faults(hero.stats)
    yield from SKILL_POINTS.faults(hero.skills)
    for name, rating in hero.meta.items():
        if rating > meta_limit:
            yield f"{capitalised(name)} is {rating}, and a meta-skill is at most {meta_limit}."
    if hero.arts and not hero.skill(GATHERING):
        yield "A mage needs mana gathering as well as an Art."
    if hero.stated:
        yield f"A hero's {listed(hero.stated)} should follow from the rules, not be stated."


def build(lexicon: Lexicon, name: str, start: Sheet | None) -> Play[Sheet]:
    size = yield from _size(start)
    model = start or (yield from _from_a_calling(lexicon))
    stats = yield from STAT_POINTS.share(_trimmed(STAT_POINTS, model.stats))
    skills = yield from _skills(lexicon, model, keep=start is not None)
    arts = [art for art in lexicon.arts if art in skills or (start and art in start.arts)]
    if bool(arts) != (GATHERING in skills):
        yield note("A mage needs both mana gathering and an Art, so you will cast no spells.")
        arts = []
    meta = yield from _meta(lexicon, model)
    hero = _sheet(name, stats, skills, model.pack)
    hero.size, hero.arts, hero.meta = size, arts, meta
    hero.refresh()
    return hero


def _sheet(name: str, stats: dict[str, int], skills: dict[str, int], pack: Pack) -> Sheet:
    return Sheet(name=name, hp=0, max_hp=0, stats=stats, skills=skills, pack=pack)


def _size(start: Sheet | None) -> Play[int]:
    def effect(size: int) -> str:
        return f"Size {size}: {size:+} Strength, {-size:+} Agility" if size else "Size 0"

    usual = start.size if start else 0
    own = {} if usual in RACES.values() else {"own": usual}
    races = dict(sorted((own | RACES).items(), key=lambda race: race[1] != usual))
    return pick("What race are you?", races, effect, {"own": "As you were"})


def _from_a_calling(lexicon: Lexicon) -> Play[Sheet]:
    """A model to start from, whose skills are in order of importance and not yet rated."""
    question = "What is your calling? It sets your gear, and suggests the rest."
    calling = yield from pick(question, CALLINGS, lambda one: one.about)
    skills = read_names(calling.skills)
    if GATHERING in skills:
        art = yield from pick_name("Which is your Art?", lexicon.arts, partial(_glimpse, lexicon))
        skills.insert(0, art)
    stats = dict(zip(STATS, calling.stats, strict=True))
    return _sheet("", stats, dict.fromkeys(skills, 0), values.pack(calling.gear))


def _glimpse(lexicon: Lexicon, name: str) -> str:
    art = lexicon.arts[name]
    return ", ".join(filter(None, (*art.examples[1:3], "heal wounds" * art.heals)))


def _trimmed(budget: Budget, scores: Mapping[str, int]) -> dict[str, int]:
    """A ready-made hero may break the rules, but what the builder starts from must not."""
    kept = {name: min(max(n, budget.low), budget.high or n) for name, n in scores.items()}
    while budget.left(kept) < 0:
        kept[max(kept, key=kept.__getitem__)] -= 1
    return {name: score for name, score in kept.items() if score}


def _skills(lexicon: Lexicon, model: Sheet, keep: bool) -> Play[dict[str, int]]:
    own = sorted(model.skills, key=lambda name: -model.skills[name])
    tested = sorted(lexicon.tested_skills - {*lexicon.arts, GATHERING})
    likely = list(dict.fromkeys([*own, *tested, *EVERYDAY, *FIGHTING, "haggle"]))
    words = list(dict.fromkeys([*likely, GATHERING, *lexicon.arts]))
    sets = {", ".join(map(str, ratings)): ratings for ratings in SKILL_SETS}
    labels = {ratings: f"A set: {ratings}" for ratings in sets}
    labels["share"] = "Adjust the skills you have" if keep else "Share 60 points as you like"
    ways = {"share": (), **sets} if keep else {**sets, "share": ()}
    ratings = yield from pick("How will you buy skills?", ways, labels=labels)
    yield note("Any word can be a skill. Fights use melee, ranged and dodge.")
    if tested:
        yield note("This adventure also tests {}.", listed(tested))
    if ratings:
        return (yield from _fill(ratings, likely, words))
    start = model.skills if keep else dict.fromkeys(own, 2)
    budget = structs.replace(SKILL_POINTS, names=words)
    return (yield from budget.share(_trimmed(SKILL_POINTS, start)))


def _fill(ratings: Sequence[int], likely: list[str], words: list[str]) -> Play[dict[str, int]]:
    """Name the skills of a suggested set, a rating at a time."""
    skills: dict[str, int] = {}
    for rating in dict.fromkeys(ratings):
        count = ratings.count(rating)
        default = ", ".join([name for name in likely if name not in skills][:count])
        question = (
            f"Which {count} skills are at {rating}?\n{SKILL_POINTS.left(skills)} points left "
            f"of 60. Put commas between them. Enter takes {default}."
        )
        read = partial(_new_skills, count, tuple(skills))
        names = yield Ask(f"skills at {rating}", question, read, default, words)
        skills |= dict.fromkeys(names, rating)
    return skills


def _new_skills(count: int, taken: Sequence[str], text: str) -> list[str]:
    names = read_names(text)
    if repeated := [name for name in names if name in taken]:
        raise Refusal(f"You have {listed(repeated)} already.")
    if len(names) != count:
        raise Refusal(f"That is {counted(len(names), 'different skill')}, and this takes {count}.")
    return names


def _meta(lexicon: Lexicon, model: Sheet) -> Play[dict[str, int]]:
    yield note(
        "A meta-skill is a specialisation, a relationship or a motive. It can cut both ways."
    )
    if tested := sorted(lexicon.tested_meta):
        yield note("This adventure calls on: {}.", "; ".join(tested))
    likely = [*sorted(model.meta, key=lambda name: -model.meta[name]), *tested, *_STOCK_META]
    meta: dict[str, int] = {}
    while len(meta) < len(META_RATINGS):
        rating, taken = META_RATINGS[len(meta)], set(map(key, meta))
        default = next(name for name in likely if key(name) not in taken and len(name) <= 60)
        name = yield from ask_name("meta", f"What is your meta-skill of {rating}?", default)
        if key(name) in taken:
            yield note("You have {} already. Name another.", name)
        else:
            meta[name] = rating
    return meta
