"""The rules that a new hero keeps to."""

from collections.abc import Iterator, Mapping

from solo.rulebook.building import Budget
from solo.systems.twelve_phases import classes, feats, skills
from solo.systems.twelve_phases.kit import Kit
from solo.systems.twelve_phases.sheet import MOST_SCORE, Sheet
from solo.text.english import capitalised, counted, listed

POINTS = 83
_PROFESSIONS = ([3], [2, 2], [1, 1, 1])
PROFESSION_RULE = "+3 in one class skill, +2 in two, or +1 in three"


def ability_budget(level: int) -> Budget:
    names = list(skills.ABILITIES)
    return Budget("abilities", POINTS + level // 4, names, 3, MOST_SCORE, name=skills.ability_named)


def skill_budget(who: Sheet) -> Budget:
    calling, limit = who.calling, classes.cross_class_limit(who.level)

    def over_the_limit(ranks: Mapping[str, int]) -> list[str]:
        return [
            f"{skills.shown(skill)} is no {who.class_name}'s skill, so its most is {limit} ranks."
            for skill, rank in ranks.items()
            if rank > limit and not calling.has_skill(skill)
        ]

    return Budget(
        "skills",
        4 * (max(1, calling.skill_points + who.modifier("int")) + 1),
        list(dict.fromkeys([*calling.skills, *skills.SKILLS])),
        cost=lambda skill, rank: rank if calling.has_skill(skill) else 2 * rank,
        name=skills.skill_named,
        rules=over_the_limit,
    )


def profession_faults(who: Sheet, profession: Mapping[str, int]) -> Iterator[str]:
    if list(profession.values()) not in _PROFESSIONS:
        yield f"A profession gives {PROFESSION_RULE}."
    for skill in profession:
        if not who.calling.has_skill(skill):
            yield f"A profession is in class skills, and {skills.shown(skill)} is not one."


def feat_faults(who: Sheet) -> Iterator[str]:
    free = classes.feat_slots(who.level)
    slots = free + classes.bonus_feat_slots(who.class_name, who.level)
    if len(who.feats) > slots:
        yield f"There are {len(who.feats)} feats, and this hero may have {slots}."
    elif sum(not feats.FEATS[feats.split(feat)[0]].martial for feat in who.feats) > free:
        yield "A fighter's bonus feats must be fighting feats."
    for feat in dict.fromkeys(who.feats):
        if lacking := list(feats.unmet(who, feat)):
            yield f"{capitalised(feat)} needs {listed(lacking)}."
        if who.feats.count(feat) > 1 and feat != "toughness":
            yield f"{capitalised(feat)} can be taken only once."


def faults(kit: Kit, hero: Sheet) -> Iterator[str]:
    if hero.level != 1:
        yield f"A hero starts at level 1, not {hero.level}."
    if hero.race != "human":
        yield "A hero is human."
    yield from ability_budget(hero.level).faults(hero.scores)
    yield from skill_budget(hero).faults(hero.ranks)
    yield from profession_faults(hero, hero.profession)
    yield from feat_faults(hero)
    if len(hero.enemies) > (most := classes.enemy_slots(hero.class_name, hero.level)):
        yield f"This hero may have {counted(most, 'favoured enemy', 'favoured enemies')}."
    for spell in kit.spells_of(hero):
        if hero.class_name not in spell.classes:
            yield f"{spell.name} is no {hero.class_name}'s spell."
    stated = [name for name in hero.stated if name not in ("speed", "initiative")]
    stated += ["hp"] * bool(hero.extra_hp) + ["damage"] * bool(hero.stated_damage)
    if stated:
        yield f"The rules work out a hero's {listed(stated)}."
