"""The rules that a new hero keeps to. The questions that make one are in `builder.py`."""

from collections.abc import Iterator, Mapping

from solo.rulebook.building import Budget
from solo.systems.twelve_phases import feats, prerequisites, progression, skills, spellbook
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.creatures import HUMAN
from solo.systems.twelve_phases.sheet import MOST_SCORE, Sheet
from solo.systems.twelve_phases.stated import OPEN_TO_HEROES
from solo.text.english import capitalised, counted, listed

_ABILITY_POINTS = 83
_PROFESSIONS = ([3], [2, 2], [1, 1, 1])
PROFESSION_RULE = "+3 in one skill, +2 in two, or +1 in three class skills"


def broken_rules(content: Content, hero: Sheet) -> Iterator[str]:
    if hero.level != 1:
        yield f"A hero starts at level 1, not {hero.level}."
    if hero.race != HUMAN:
        yield "A hero is human."
    yield from ability_budget(hero.level).broken_rules(hero.scores)
    yield from skill_budget(hero).broken_rules(hero.ranks)
    yield from broken_profession_rules(hero, hero.profession)
    yield from _broken_feat_rules(hero)
    most_enemies = progression.enemy_slots(hero.class_name, hero.level)
    if len(hero.enemies) > most_enemies:
        yield f"This hero may have {counted(most_enemies, 'favoured enemy', 'favoured enemies')}."
    for spell in spellbook.known_spells(content, hero):
        if hero.class_name not in spell.classes:
            yield f"{spell.name} is no {hero.class_name}'s spell."
        elif spell.is_standard and not spellbook.has_slots_for(hero, spell):
            yield f"{spell.name} is beyond this hero's level or ability."
    if len(hero.learned) > progression.FIRST_SPELLS:
        yield f"A new hero knows at most {progression.FIRST_SPELLS} of the standard spells."
    if stated := _wrongly_stated(hero):
        yield f"The rules work out a hero's {listed(stated)}."


def ability_budget(level: int) -> Budget:
    points = _ABILITY_POINTS + progression.ability_points(level)
    names = list(skills.ABILITIES)
    return Budget("abilities", points, names, low=3, high=MOST_SCORE, name=skills.ability_named)


def skill_budget(who: Sheet) -> Budget:
    own_class = who.character_class
    limit = progression.cross_class_limit(who.level)

    def over_the_limit(ranks: Mapping[str, int]) -> list[str]:
        return [
            f"{skills.shown(skill)} is no {who.class_name}'s skill, so its most is {limit} ranks."
            for skill, rank in ranks.items()
            if rank > limit and not own_class.has_skill(skill)
        ]

    from_class = 4 * max(1, own_class.skill_points + who.modifier("int"))
    for_being_human = 4
    return Budget(
        "skills",
        from_class + for_being_human,
        list(dict.fromkeys([*own_class.skills, *skills.SKILLS])),
        cost=lambda skill, rank: rank if own_class.has_skill(skill) else 2 * rank,
        name=skills.skill_named,
        rules=over_the_limit,
    )


def broken_profession_rules(who: Sheet, profession: Mapping[str, int]) -> Iterator[str]:
    if list(profession.values()) not in _PROFESSIONS:
        yield f"A profession gives {PROFESSION_RULE}."
    elif len(profession) == 3:
        for skill in profession:
            if not who.character_class.has_skill(skill):
                yield f"Three +1s must be in class skills, and {skills.shown(skill)} is not one."


def _broken_feat_rules(who: Sheet) -> Iterator[str]:
    free_slots = progression.feat_slots(who.level)
    slots = free_slots + progression.bonus_feat_slots(who.class_name, who.level)
    not_fighting = [taken for taken in who.feats if not feats.feat_of(taken).fighting]
    if len(who.feats) > slots:
        yield f"There are {len(who.feats)} feats, and this hero may have {slots}."
    elif len(not_fighting) > free_slots:
        yield "A fighter's bonus feats must be fighting feats."
    for taken in dict.fromkeys(who.feats):
        if lacking := list(prerequisites.unmet(who, taken)):
            yield f"{capitalised(taken)} needs {listed(lacking)}."
        if who.feats.count(taken) > 1 and not feats.feat_of(taken).repeatable:
            yield f"{capitalised(taken)} can be taken only once."


def _wrongly_stated(hero: Sheet) -> list[str]:
    """What a hero's block states, and should leave to the rules."""
    stated = [name for name in hero.stated if name not in OPEN_TO_HEROES]
    if hero.extra_hp:
        stated.append("hp")
    if hero.stated_damage:
        stated.append("damage")
    return stated
