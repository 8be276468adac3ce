"""Making a hero with the player. Every question has a sound answer ready."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

from msgspec import Struct

from solo.errors import Refusal
from solo.model.events import note
from solo.model.play import Play
from solo.model.requests import Ask
from solo.model.world import Pack
from solo.rulebook import values
from solo.rulebook.building import ask_name, pick
from solo.systems.twelve_phases import (
    creation,
    feats,
    outfitting,
    progression,
    skills,
    spellbook,
)
from solo.systems.twelve_phases.choices import Choices
from solo.systems.twelve_phases.classes import CLASSES, CharacterClass, ClassName
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.feats import FeatName
from solo.systems.twelve_phases.sheet import Sheet
from solo.text.english import listed


class Suggestion(Struct, frozen=True):
    """What the builder suggests for a class."""

    scores: tuple[int, ...]
    """Strength, Dexterity, Constitution, Intelligence, Wisdom and Charisma."""
    gear: str
    feats: tuple[FeatName, ...] = ()


_SUGGESTIONS: dict[ClassName, Suggestion] = {
    "barbarian": Suggestion((18, 14, 16, 12, 13, 10), "greataxe, javelin, studded leather"),
    "bard": Suggestion(
        (12, 16, 14, 14, 11, 16), "rapier, shortbow, leather armour", ("weapon finesse",)
    ),
    "cleric": Suggestion((14, 14, 14, 12, 16, 13), "heavy mace, sling, scale mail, heavy shield"),
    "druid": Suggestion((14, 14, 14, 12, 18, 11), "scimitar, sling, leather armour, heavy shield"),
    "fighter": Suggestion(
        (18, 14, 16, 12, 12, 11), "longsword, shortbow, scale mail, heavy shield"
    ),
    "monk": Suggestion((16, 16, 14, 12, 16, 9), "sling"),
    "paladin": Suggestion((16, 14, 14, 12, 11, 16), "longsword, javelin, scale mail, heavy shield"),
    "ranger": Suggestion((14, 18, 14, 12, 14, 11), "longbow, longsword, studded leather"),
    "rogue": Suggestion(
        (12, 18, 14, 14, 12, 13), "rapier, shortbow, leather armour", ("weapon finesse",)
    ),
    "sorcerer": Suggestion((10, 16, 16, 12, 11, 18), "light crossbow, dagger"),
    "wizard": Suggestion((10, 16, 16, 18, 12, 11), "light crossbow, quarterstaff"),
}
_MAGES_SPELLS = ["magic missile", "mage armour", "ray of frost"]
_USUAL_SPELLS: dict[ClassName, list[str]] = {
    "bard": ["flare", "resistance"],
    "cleric": ["cure light wounds", "shield of faith", "resistance"],
    "druid": ["cure light wounds", "produce flame", "flare"],
    "sorcerer": _MAGES_SPELLS,
    "wizard": _MAGES_SPELLS,
}
_USUAL_RANKS = 4


def build(content: Content, name: str, start: Sheet | None) -> Play[Sheet]:
    """The defaults are those of `start` if the hero keeps its class, and else the class's own."""
    class_name = yield from _ask_class(start)
    who = _suggested_hero(name, class_name)
    if start and start.class_name == class_name:
        model = start
        who.pack = dict(start.pack)
    else:
        model = who
        if start:
            who.pack |= _without_arms(content, start.pack)
    who.scores = yield from _ask_scores(who, model)
    who.ranks = yield from _ask_ranks(who, model)
    who.profession = yield from _ask_profession(who, model)
    choices = Choices(content, who, menu_kind="hero")
    yield from _ask_feats(choices, model.feats or _SUGGESTIONS[class_name].feats)
    if progression.enemy_slots(class_name, level=1):
        yield from choices.add_enemy(suggested=model.enemies)
    who.alignment = yield from _ask_alignment(model)
    yield from _ask_gear(choices)
    who.learned = yield from outfitting.ask_spells(content, who, _usual_spells(content, who, model))
    who.settle_hp()
    return who


def _ask_class(start: Sheet | None) -> Play[ClassName]:
    listed_first: dict[str, CharacterClass] = {}
    if start:
        listed_first[start.class_name] = start.character_class
    chosen = yield from pick("Your class?", listed_first | CLASSES, _summary)
    return chosen.name


def _summary(character_class: CharacterClass) -> str:
    return f"d{character_class.hit_die} hit die, {character_class.features}"


def _suggested_hero(name: str, class_name: ClassName) -> Sheet:
    suggestion = _SUGGESTIONS[class_name]
    return Sheet(
        name=name,
        class_key=class_name,
        scores=dict(zip(skills.ABILITIES, suggestion.scores, strict=True)),
        pack=values.pack(suggestion.gear),
    )


def _without_arms(content: Content, pack: Pack) -> Pack:
    arms = {*content.armoury.weapons, *content.armoury.armours}
    return {item: stack for item, stack in pack.items() if item not in arms}


def _ask_scores(who: Sheet, model: Sheet) -> Play[dict[str, int]]:
    budget = creation.ability_budget(level=1)
    return budget.share(who.scores if budget.broken_rules(model.scores) else model.scores)


def _ask_ranks(who: Sheet, model: Sheet) -> Play[dict[str, int]]:
    budget = creation.skill_budget(who)
    class_skills = who.character_class.skills
    ranks = model.ranks
    is_unanswered = not ranks and (model is who or _is_ready_made(model))
    if is_unanswered or budget.broken_rules(ranks):
        ranks = _suggested_ranks(class_skills, budget.points)
    if skills.KNOWLEDGE in class_skills:
        # Knowledge stands for all of its fields, which would crowd the line.
        named = [skill for skill in class_skills if skill not in skills.KNOWLEDGE_FIELDS]
    else:
        named = list(class_skills)
    words = "A rank costs 1 point in {}. In any other skill it costs 2, and {} ranks is the most."
    yield note(words, listed(sorted(named)), progression.cross_class_limit(level=1))
    others = [skill for skill in skills.SKILLS if not who.character_class.has_skill(skill)]
    yield note("The others are {}.", listed(sorted(set(map(skills.general, others)))))
    yield note("The fields of knowledge are {}.", listed(map(_field, skills.KNOWLEDGE_FIELDS)))
    yield note("It takes a rank to use {}.", listed(skills.TRAINED_ONLY, "or"))
    return (yield from budget.share(ranks))


def _field(skill: str) -> str:
    return skill.removeprefix(f"{skills.KNOWLEDGE} ")


def _is_ready_made(model: Sheet) -> bool:
    """Whether a model is an author's, and not the player's own answers come round again."""
    return bool(model.kind)


def _suggested_ranks(class_skills: Sequence[str], points: int) -> dict[str, int]:
    """The points dealt out among the class's skills, the most typical first."""
    ranks: dict[str, int] = {}
    for skill in islice(cycle(class_skills), points // _USUAL_RANKS):
        ranks[skill] = ranks.get(skill, 0) + _USUAL_RANKS
    return ranks


def _ask_profession(who: Sheet, model: Sheet) -> Play[dict[str, int]]:
    def read(text: str) -> dict[str, int]:
        profession = skills.skill_ratings(text)
        if broken := list(creation.broken_profession_rules(who, profession)):
            raise Refusal(" ".join(broken))
        return profession

    class_skills = who.character_class.skills
    usual = model.profession
    if any(creation.broken_profession_rules(who, usual)):
        usual = dict.fromkeys(class_skills[:2], 2)
    default = ", ".join(f"{skill} {bonus:+}" for skill, bonus in usual.items())
    question = (
        f"Your profession, in any of the skills above: {default}.\n"
        f"Type {creation.PROFESSION_RULE}. Enter keeps this."
    )
    words = list(dict.fromkeys([*class_skills, *skills.SKILLS]))
    return Ask("profession", question, read, default=default, words=words).answer()


def _ask_feats(choices: Choices, suggested: Sequence[str]) -> Play[None]:
    def untaken() -> list[str]:
        return list((Counter(suggested) - Counter(choices.who.feats)).elements())

    slots = progression.feat_slots(level=1)
    for slot in range(1, slots + 1):
        yield from choices.add_feat(f"Feat {slot} of {slots}?", suggested=untaken())
    if progression.bonus_feat_slots(choices.who.class_name, level=1):
        yield from choices.add_feat("Your bonus feat?", among=feats.FIGHTING, suggested=untaken())


def _ask_alignment(model: Sheet) -> Play[str]:
    default = model.alignment
    # The rulebook discourages evil heroes, so evil is never the default.
    if not default or ("evil" in default.lower() and _is_ready_made(model)):
        default = "neutral good"
    question = "Your alignment? Lawful, neutral or chaotic; good or neutral; or your own words."
    return ask_name("alignment", question, default)


def _ask_gear(choices: Choices) -> Play[None]:
    armoury, who = choices.content.armoury, choices.who
    had = {weapon.kind for weapon in armoury.weapons_of(who)}
    yield from outfitting.Shop(choices.content, who).visit()
    yield from choices.refit_weapon_feats(had - {weapon.kind for weapon in armoury.weapons_of(who)})


def _usual_spells(content: Content, who: Sheet, model: Sheet) -> list[str]:
    """An adventure that gives a class its spells has been balanced for those alone."""
    if model is not who or spellbook.known_spells(content, who):
        return model.learned
    return _USUAL_SPELLS.get(who.class_name, [])
