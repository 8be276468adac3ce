"""A character as the player sees one: at a glance, and as a sheet."""

from collections import Counter
from typing import TypeAlias

from solo.rulebook.display import Gauge, SheetPart
from solo.systems.action_dice import defence, equipment, harm, rolls
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.gear import Armour, Weapon
from solo.systems.action_dice.sheet import Fate, Injury, Sheet
from solo.systems.action_dice.skills import Skill, attribute_of
from solo.systems.action_dice.spells import Spell
from solo.text.english import capitalised, counted

_Rows: TypeAlias = list[tuple[str, str]]


def with_commas(*parts: str) -> str:
    return ", ".join(part for part in parts if part)


def _bonus(dice: int) -> str:
    return "+1 die" if dice == 1 else f"+{dice} dice"


def about_weapon(weapon: Weapon) -> str:
    """What sets a weapon apart, in a few words."""
    return with_commas(
        f"{_bonus(weapon.attack)} to hit" if weapon.attack else "",
        f"{weapon.hit_dice}d6 a hit" if weapon.hit_dice > 1 else "",
        f"{_bonus(weapon.damage)} for damage" if weapon.damage else "",
        f"{weapon.targets} targets" if weapon.targets > 1 else "",
        f"injury: {weapon.injury}" if weapon.injury is not Injury.INJURED else "",
        f"knockout: {weapon.knockout}" if weapon.knockout is not Fate.DYING else "",
    )


def about_damage(weapon: Weapon) -> str:
    """What an ordinary hit deals."""
    best_of = f" (best of {weapon.hit_dice + weapon.damage})" if weapon.damage else ""
    return f"{weapon.hit_dice}d6{best_of} damage"


def about_spell(spell: Spell) -> str:
    return about_weapon(spell.weapon) if spell.weapon else spell.about


def uses_left(spell: Spell, who: Sheet) -> str:
    left = spell.uses_left(who)
    return "" if left is None else f"{counted(left, 'use')} left"


def about_armour(armour: Armour) -> str:
    match armour.kind:
        case "light":
            return f"{armour.bonus:+} to dodge"
        case "heavy":
            return f"{armour.bonus} in place of dodge, and 1 off all damage"
        case "shield":
            return _about_shield(armour.bonus)


def _about_shield(points: int) -> str:
    return f"{points} dodge points each round"


def gauge(who: Sheet) -> Gauge:
    if not who.hp:
        return Gauge("", 0, who.max_hp, (str(who.fate or "out"),))
    state = who.in_fight
    remarks = []
    if who.injuries or state.pending:
        remarks += rolls.tallied(who.injuries + state.pending)
    if state.ran:
        remarks.append("running")
    if state.dodge_points:
        remarks.append(counted(state.dodge_points, "dodge point"))
    if state.counterspell_points:
        remarks.append(f"counterspell {state.counterspell_points}")
    if state.guard_dice:
        remarks.append(f"{state.guard_dice}d6 guard")
    if who.untreated:
        remarks.append("untreated")
    if who.karma:
        remarks.append(f"karma {who.karma}")
    return Gauge("", who.hp, who.max_hp, tuple(remarks), square=state.square)


def sheet(content: Content, who: Sheet) -> list[SheetPart]:
    attributes = [(capitalised(name), str(score)) for name, score in who.attributes.items()]
    skills = [
        (capitalised(skill), f"{ranks}, {_rolls_at(content, who, skill)}")
        for skill, ranks in who.skills.items()
    ]
    attributes.append(("Karma", str(who.karma)))
    if who.is_hero and who.rank:
        attributes.append(("Stages of growth", str(who.rank)))
    return [
        SheetPart("Attributes", attributes),
        SheetPart("Skills", skills),
        SheetPart("In a fight", _fighting(content, who)),
        SheetPart("Weapons", _weapons(content, who)),
        SheetPart("Spells", _spells(content, who)),
        SheetPart("Injuries", _injuries(content, who)),
    ]


def _rolls_at(content: Content, who: Sheet, skill: str) -> str:
    ranks = equipment.protection(content, who).dodge if skill == Skill.DODGE else who.ranks(skill)
    return f"rolls at +{who.attributes[attribute_of(skill)] + ranks}"


def _fighting(content: Content, who: Sheet) -> _Rows:
    rows = [
        ("Weapon defence", str(defence.weapon_defence(content, who))),
        ("Magic defence", str(defence.magic_defence(who))),
        ("Walk", f"{who.walk} squares"),
    ]
    protection = equipment.protection(content, who)
    if armour := protection.worn:
        rows.append((capitalised(armour.name), about_armour(armour)))
    if points := protection.shield_points:
        rows.append(("Shield", _about_shield(points)))
    return rows


def _weapons(content: Content, who: Sheet) -> _Rows:
    rows = []
    for weapon in equipment.weapons(content, who):
        if not weapon.magical:
            about = with_commas(_rolls_at(content, who, weapon.training), about_weapon(weapon))
            rows.append((capitalised(weapon.title), about))
    return rows


def _spells(content: Content, who: Sheet) -> _Rows:
    rows = []
    for name in who.spells:
        if spell := content.spells.get(name):
            about = with_commas(about_spell(spell), uses_left(spell, who))
            rows.append((capitalised(spell.name), about))
    return rows


def _injuries(content: Content, who: Sheet) -> _Rows:
    rows = [
        (capitalised(injury), harm.effect(content, who, injury, times))
        for injury, times in Counter([*who.injuries, *who.in_fight.pending]).items()
    ]
    if who.wounds:
        rows.append(("Untreated", f"-{who.wounds} on every check and attack"))
    if who.scars:
        rows.append(("Scars", f"-{who.scars} on every check and attack"))
    return rows
