"""A weapon in one character's hands: all of its numbers that hold against any target."""

from msgspec import Struct

from solo.model.rolls import Term, terms, total
from solo.rulebook.amounts import Amount
from solo.systems.twelve_phases import equipment, volleys
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Armour, Weapon
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import Ability
from solo.systems.twelve_phases.tables import Hindrance
from solo.systems.twelve_phases.volleys import Volley

_MOST_EXPERTISE = 5


class Wielded(Struct, frozen=True, kw_only=True):
    weapon: Weapon
    to_hit: tuple[Term, ...]
    bonus: int
    """What the terms `to_hit` come to."""
    damage: Amount
    threat: int
    """The lowest natural roll that goes on to the critical table if it hits."""
    number_to_take: int | None
    """The best number that may be taken in place of the roll."""
    most_power: int
    """How much of the bonus power attack can trade for damage."""
    most_expertise: int
    """How much of it combat expertise can trade for armour class."""
    volley: Volley | None
    """What can be made of an action that opens with this weapon."""


def wield(content: Content, who: Sheet, weapon: Weapon) -> Wielded:
    to_hit = _attack_terms(content, who, weapon)
    return Wielded(
        weapon=weapon,
        to_hit=to_hit,
        bonus=total(to_hit),
        damage=weapon_damage(content, who, weapon),
        threat=_threat(who, weapon),
        number_to_take=_number_to_take(who, weapon),
        most_power=_most_power(who, weapon),
        most_expertise=_most_expertise(who, weapon),
        volley=volleys.volley(content, who, weapon),
    )


def _attack_terms(content: Content, who: Sheet, weapon: Weapon) -> tuple[Term, ...]:
    if (stated := who.stated_value("attack")) is not None:
        added = [("attack", stated), (who.shifted_by, who.shift("dex" if weapon.ranged else "str"))]
    else:
        added = _worked_out_terms(content, who, weapon)
    added.append(("courage", who.in_fight.courage))
    if who.suffers(Hindrance.ATTACK):
        added.append(("wound", -2))
    return terms(*added) + who.boon_terms("attack")


def _worked_out_terms(content: Content, who: Sheet, weapon: Weapon) -> list[tuple[str, int]]:
    worn = equipment.worn(content, who, using=weapon)
    ability, hindering = _ability_and_hindering_armour(who, weapon, worn)
    added = [
        ("base", who.base_attack),
        (ability.title(), who.modifier(ability)),
        (weapon.name, weapon.attack),
    ]
    if who.has("weapon focus", weapon.kind):
        added.append(("focus", 2 if who.has("greater weapon focus", weapon.kind) else 1))
    if weapon.ranged and who.has("point blank shot"):
        added.append(("point blank", 1))
    if not who.proficient_with(weapon):
        added.append(("untrained", -4))
    added += [(piece.name, piece.penalty) for piece in hindering]
    if any(piece.group == "tower" for piece in worn):
        added.append(("tower shield", -2))
    return added


def _ability_and_hindering_armour(
    who: Sheet, weapon: Weapon, worn: equipment.Worn
) -> tuple[Ability, list[Armour]]:
    """The ability that an attack uses, and the pieces whose check penalty counts against it."""
    unproficient = [piece for piece in worn if not who.proficient_with(piece)]
    if weapon.allows_finesse and who.has("weapon finesse"):
        # Any shield hinders finesse, so Strength may still be the better.
        shields = [piece for piece in worn if piece.shield and piece not in unproficient]
        with_finesse = who.modifier("dex") + sum(piece.penalty for piece in shields)
        if with_finesse > who.modifier("str"):
            return "dex", unproficient + shields
    if weapon.ranged:
        return "dex", unproficient
    return "str", unproficient


def _threat(who: Sheet, weapon: Weapon) -> int:
    if (stated := who.stated_value("threat")) is not None:
        return stated
    faces = 21 - weapon.threat
    if who.has("improved critical", weapon.kind):
        faces *= 2
    return 21 - faces


def _number_to_take(who: Sheet, weapon: Weapon) -> int | None:
    if not (who.is_hero or who.steady) or not who.proficient_with(weapon):
        return None
    if who.has("improved ranged combat focus" if weapon.ranged else "improved melee combat focus"):
        return 20
    if who.has("ranged combat focus" if weapon.ranged else "melee combat focus"):
        return 15
    return 10


def _most_power(who: Sheet, weapon: Weapon) -> int:
    """Power attack gains nothing with a light weapon, fists aside."""
    too_light = weapon.grip == "light" and not weapon.unarmed
    if not who.has("power attack") or weapon.ranged or too_light:
        return 0
    return max(0, who.base_attack)


def _most_expertise(who: Sheet, weapon: Weapon) -> int:
    if weapon.ranged or not who.has("combat expertise"):
        return 0
    return max(0, min(_MOST_EXPERTISE, who.base_attack))


def weapon_damage(content: Content, who: Sheet, weapon: Weapon) -> Amount:
    courage = ("courage", who.in_fight.courage)
    strength = weapon.strength_damage(who.modifier("str"))
    boons = who.boon_terms("damage")
    if stated := _stated_damage(content, who, weapon):
        shift = strength - weapon.strength_damage(who.lasting_modifier("str"))
        return Amount(stated.dice, stated.terms + terms((who.shifted_by, shift), courage) + boons)
    added = [("Str", strength), (weapon.name, weapon.damage)]
    if who.has("weapon specialization", weapon.kind):
        added.append(("specialization", 2))
    if weapon.ranged and who.has("point blank shot"):
        added.append(("point blank", 1))
    return Amount(weapon.dice, terms(*added, courage) + boons)


def _stated_damage(content: Content, who: Sheet, weapon: Weapon) -> Amount | None:
    """Stated damage is that of the weapons carried, where there are any, and not of fists too."""
    bare_handed = weapon.unarmed and not who.natural_weapon
    if bare_handed and content.armoury.weapons_of(who):
        return None
    return who.stated_damage
