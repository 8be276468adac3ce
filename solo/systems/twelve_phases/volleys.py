"""Several attacks in one action: two weapons, a rapid shot, a flurry of blows, claws and bite."""

from msgspec import Struct
from msgspec.structs import replace

from solo.systems.twelve_phases import equipment, progression
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.sheet import Sheet

TWO_WEAPONS = "two weapons"

_MONKS_WEAPONS = ("kama", "nunchaku", "quarterstaff", "sai", "shuriken", "siangham")
_LATER_ATTACK = -5


class Strike(Struct, frozen=True):
    weapon: Weapon
    penalty: int
    secondary: bool = False
    """Whether it adds only half of Strength to its damage, as an off hand does."""


class Volley(Struct, frozen=True):
    name: str
    penalty: int
    """That of the first attack."""
    further: tuple[Strike, ...]


def volley(content: Content, who: Sheet, weapon: Weapon) -> Volley | None:
    """What a fighter can make of an action that opens with this weapon."""
    is_bow = weapon.grip in ("bow", "composite")
    # All but manyshot take the move as well as the attack.
    if not who.in_fight.moved:
        if shape := who.shape:
            bite = Strike(replace(weapon, name="bite", dice=shape.bite), _LATER_ATTACK, True)
            return Volley("claws and bite", 0, (Strike(weapon, 0), bite))
        if _may_flurry(content, who, weapon):
            return _twice("flurry", weapon, progression.flurry_penalty(who.level))
        if weapon.ranged and who.has("rapid shot") and not equipment.is_slow_to_load(who, weapon):
            return _twice("rapid shot", weapon, -2)
        if who.has("two-weapon fighting") and (other := off_hand(content, who, weapon)):
            return _two_weapons(who, other)
    return _twice("manyshot", weapon, -4) if is_bow and who.has("manyshot") else None


def _twice(name: str, weapon: Weapon, penalty: int) -> Volley:
    return Volley(name, penalty, (Strike(weapon, penalty),))


def _may_flurry(content: Content, who: Sheet, weapon: Weapon) -> bool:
    if not who.has_feature("flurry of blows") or equipment.worn(content, who):
        return False
    return weapon.unarmed or weapon.kind in _MONKS_WEAPONS


def _two_weapons(who: Sheet, other: Weapon) -> Volley:
    penalty = -2 if other.grip == "light" else -4
    further = [Strike(other, penalty, secondary=True)]
    if who.has("improved two-weapon fighting"):
        further.append(Strike(other, penalty + _LATER_ATTACK, secondary=True))
    return Volley(TWO_WEAPONS, penalty, tuple(further))


def off_hand(content: Content, who: Sheet, main: Weapon) -> Weapon | None:
    """The best weapon for the other hand, which is a light one if there is any."""
    if main.unarmed or main.grip not in ("light", "one hand"):
        return None
    weapons = content.armoury.weapons
    of_main = [stack.count for item, stack in who.pack.items() if weapons.get(item) == main]
    others = [
        weapon
        for weapon in equipment.carried_weapons(content, who)
        if weapon.grip in ("light", "one hand") and (weapon != main or sum(of_main) > 1)
    ]
    return max(others, key=lambda one: (one.grip == "light", one.dice.mean), default=None)
