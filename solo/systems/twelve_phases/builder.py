"""Making a hero with the player. Every question has a sound answer ready."""

from collections.abc import Sequence

from msgspec import Struct

from solo.errors import Refusal
from solo.model.events import note
from solo.model.play import Play
from solo.model.requests import Ask
from solo.rulebook import values
from solo.rulebook.building import ask_name, pick_name
from solo.systems.twelve_phases import classes, creation, skills
from solo.systems.twelve_phases.classes import CLASSES
from solo.systems.twelve_phases.kit import Kit
from solo.systems.twelve_phases.levels import Chooser
from solo.systems.twelve_phases.sheet import Sheet
from solo.text.english import listed


class Outfit(Struct, frozen=True):
    """What the builder suggests for a class."""

    scores: tuple[int, ...]
    gear: str
    feats: str = ""


OUTFITS = {
    "barbarian": Outfit((18, 14, 16, 12, 13, 10), "greataxe, javelin, studded leather"),
    "bard": Outfit((12, 16, 14, 14, 11, 16), "rapier, shortbow, leather armour", "weapon finesse"),
    "cleric": Outfit((14, 14, 14, 12, 16, 13), "heavy mace, sling, scale mail, heavy shield"),
    "druid": Outfit((14, 14, 14, 12, 18, 11), "scimitar, sling, leather armour, heavy shield"),
    "fighter": Outfit((18, 14, 16, 12, 12, 11), "longsword, shortbow, scale mail, heavy shield"),
    "monk": Outfit((16, 16, 14, 12, 16, 9), "sling"),
    "paladin": Outfit((16, 14, 14, 12, 11, 16), "longsword, javelin, scale mail, heavy shield"),
    "ranger": Outfit((14, 18, 14, 12, 14, 11), "longbow, longsword, studded leather"),
    "rogue": Outfit((12, 18, 14, 14, 12, 13), "rapier, shortbow, leather armour", "weapon finesse"),
    "sorcerer": Outfit((10, 16, 16, 12, 11, 18), "light crossbow, dagger"),
    "wizard": Outfit((10, 16, 16, 18, 12, 11), "light crossbow, quarterstaff"),
}
_USUAL_RANKS = 4


def build(kit: Kit, types: Sequence[str], name: str, start: Sheet | None) -> Play[Sheet]:
    first = [start.class_name] if start else []
    class_name = yield from pick_name("Your class?", (*first, *CLASSES), _summary)
    who = _suggested(name, class_name)
    model = start if start and start.class_name == class_name else who
    if model is start:
        who.pack = start.pack
    elif start:
        arms = {*kit.armoury.weapons, *kit.armoury.armours}
        who.pack |= {item: stack for item, stack in start.pack.items() if item not in arms}
    budget = creation.ability_budget(1)
    who.scores = yield from budget.share(
        who.scores if budget.faults(model.scores) else model.scores
    )
    who.ranks = yield from _ranks(who, model)
    who.profession = yield from _profession(who, model)
    yield from _feats(kit, who, model.feats or values.entries(OUTFITS[class_name].feats))
    if classes.enemy_slots(class_name, 1):
        yield from Chooser(kit, who, "hero").enemy([*model.enemies, *types])
    kindly = model.alignment if "evil" not in model.alignment.lower() else ""
    question = "Your alignment, in your own words?"
    who.alignment = yield from ask_name("alignment", question, kindly or "neutral good")
    who.settle_hp()
    belongings = [*map(str, who.pack.values()), *[spell.name for spell in kit.spells_of(who)]]
    yield note("You have {}.", listed([f"{who.max_hp} hit points", *belongings]))
    return who


def _summary(class_name: str) -> str:
    return f"d{CLASSES[class_name].die} hit die, {CLASSES[class_name].feature}"


def _suggested(name: str, class_name: str) -> Sheet:
    outfit = OUTFITS[class_name]
    scores = dict(zip(skills.ABILITIES, outfit.scores, strict=True))
    return Sheet(name=name, class_name=class_name, scores=scores, pack=values.pack(outfit.gear))


def _ranks(who: Sheet, model: Sheet) -> Play[dict[str, int]]:
    budget, own = creation.skill_budget(who), who.calling.skills
    ranks = model.ranks
    if not ranks or budget.faults(ranks):
        ranks = {}
        for share in range(budget.points // _USUAL_RANKS):
            skill = own[share % len(own)]
            ranks[skill] = ranks.get(skill, 0) + _USUAL_RANKS
    named = [skill for skill in own if skill == skills.family(skill) or "knowledge" not in own]
    words = "A rank costs 1 point in {}. In any other skill it costs 2, and {} ranks is the most."
    yield note(words, listed(sorted(named)), classes.cross_class_limit(1))
    return (yield from budget.share(ranks))


def _profession(who: Sheet, model: Sheet) -> Play[dict[str, int]]:
    def read(text: str) -> dict[str, int]:
        profession = skills.skill_ratings(text)
        if faults := list(creation.profession_faults(who, profession)):
            raise Refusal(" ".join(faults))
        return profession

    usual = model.profession
    if any(creation.profession_faults(who, usual)):
        usual = dict.fromkeys(who.calling.skills[:2], 2)
    default = ", ".join(f"{skill} {bonus:+}" for skill, bonus in usual.items())
    question = f"Your profession: {default}.\nType {creation.PROFESSION_RULE}. Enter keeps this."
    profession: dict[str, int] = yield Ask(
        "profession", question, read, default, who.calling.skills
    )
    return profession


def _feats(kit: Kit, who: Sheet, liked: Sequence[str]) -> Play[None]:
    choose, slots = Chooser(kit, who, "hero"), classes.feat_slots(1)
    for slot in range(1, slots + 1):
        yield from choose.feat(f"Feat {slot} of {slots}?", liked=liked)
    if classes.bonus_feat_slots(who.class_name, 1):
        yield from choose.feat("Your bonus feat?", martial=True, liked=liked)
