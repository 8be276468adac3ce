"""A character as the player sees one: at a glance, and as a sheet."""

from solo.rulebook.rules import Gauge, Section
from solo.systems.action_dice import defence, harm
from solo.systems.action_dice.arms import Armour, Weapon
from solo.systems.action_dice.setting import Setting
from solo.systems.action_dice.sheet import Fate, Injury, Sheet
from solo.systems.action_dice.skills import attribute_of
from solo.systems.action_dice.spells import Spell
from solo.text.english import capitalised, counted


def _bonus(dice: int) -> str:
    return "+1 die" if dice == 1 else f"+{dice} dice"


def about(weapon: Weapon) -> str:
    """What sets a weapon apart, in a few words."""
    parts = [
        f"{_bonus(weapon.attack)} to hit" if weapon.attack else "",
        f"{weapon.hit_dice}d6 a hit" if weapon.hit_dice > 1 else "",
        f"{_bonus(weapon.damage)} for damage" if weapon.damage else "",
        f"{weapon.targets} targets" if weapon.targets > 1 else "",
        f"injury: {weapon.injury}" if weapon.injury is not Injury.INJURED else "",
        f"knockout: {weapon.knockout}" if weapon.knockout is not Fate.DYING else "",
    ]
    return ", ".join(filter(None, parts))


def about_spell(spell: Spell) -> str:
    return about(spell.weapon) if spell.weapon else spell.about


def about_armour(armour: Armour) -> str:
    return {
        "light": f"{armour.bonus:+} to dodge",
        "heavy": f"{armour.bonus} in place of dodge, and 1 off all damage",
        "shield": f"{armour.bonus} dodge points each round",
    }[armour.kind]


def gauge(who: Sheet) -> Gauge:
    if not who.hp:
        return Gauge("", 0, who.max_hp, (str(who.fate or "out"),))
    stance = who.stance
    remarks = [
        *map(str, who.injuries),
        "running" if stance.ran else "",
        counted(stance.dodge_points, "dodge point") if stance.dodge_points else "",
        f"counterspell {stance.ward_points}" if stance.ward_points else "",
        f"guarding with {stance.guard_dice}" if stance.guard_dice else "",
        "untreated" if who.untreated else "",
        f"karma {who.karma}" if who.karma else "",
    ]
    return Gauge("", who.hp, who.max_hp, tuple(filter(None, remarks)), stance.square)


def sections(setting: Setting, who: Sheet) -> list[Section]:
    def with_attribute(skill: str) -> str:
        return f"rolls at +{who.attributes[attribute_of(skill)] + who.ranks(skill)}"

    def with_uses(spell: Spell) -> str:
        left = spell.uses_left(who)
        uses = "" if left is None else f"{counted(left, 'use')} left"
        return ", ".join(filter(None, (about_spell(spell), uses)))

    attributes = [(capitalised(name), str(score)) for name, score in who.attributes.items()]
    skills = [(capitalised(s), f"{ranks}, {with_attribute(s)}") for s, ranks in who.skills.items()]
    fighting = [
        ("Weapon defence", str(defence.weapon_defence(setting, who))),
        ("Magic defence", str(defence.magic_defence(who))),
        ("Walk", f"{who.walk} squares"),
    ]
    if armour := setting.worn(who):
        fighting.append((capitalised(armour.name), about_armour(armour)))
    if points := setting.shield_points(who):
        fighting.append(("Shield", about_armour(Armour("shield", "shield", points))))
    weapons = [
        (capitalised(w.title), ", ".join(filter(None, (with_attribute(w.skill), about(w)))))
        for w in setting.weapons_of(who)
        if not w.magical
    ]
    known = [setting.spells[name] for name in who.spells if name in setting.spells]
    spells = [(capitalised(spell.name), with_uses(spell)) for spell in known]
    troubles = [(capitalised(injury), harm.EFFECTS[injury]) for injury in who.injuries]
    if who.scars:
        troubles.append(("Scars", f"-{who.scars} on every check and attack"))
    return [
        Section("Attributes", [*attributes, ("Karma", str(who.karma))]),
        Section("Skills", skills),
        Section("In a fight", fighting),
        Section("Weapons", weapons),
        Section("Spells", spells),
        Section("Injuries", troubles),
    ]
