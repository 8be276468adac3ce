"""How much good a feat or a spell would do a hero, so that a menu can put the best first."""

from solo.systems.twelve_phases import equipment, feats, spellbook, volleys, wielding
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.feats import FeatName
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spells import Spell

_FOR_ANYONE: dict[FeatName, float] = {"dodge": 3, "toughness": 2, "improved initiative": 1.5}
_FOR_THE_MAIN_WEAPON: dict[FeatName, float] = {
    "weapon specialization": 7,
    "weapon focus": 6,
    "greater weapon focus": 5,
    "improved critical": 3.5,
}
_IN_MELEE: dict[FeatName, float] = {
    "improved melee combat focus": 10,
    "melee combat focus": 9,
    "improved two-weapon fighting": 6,
    "combat expertise": 4,
    "cleave": 3.5,
    "great cleave": 2,
    "improved trip": 2.5,
    "two-weapon defence": 2.5,
}
_AT_RANGE: dict[FeatName, float] = {
    "improved ranged combat focus": 10,
    "ranged combat focus": 9,
    "rapid shot": 8,
    "point blank shot": 7,
}
_FOR_A_CASTER: dict[FeatName, float] = {"spell focus": 7, "greater spell focus": 6.5}
_UNREMARKABLE = 1


def main_weapon(content: Content, who: Sheet) -> Weapon:
    """That which would do most to a foe of a middling armour class."""

    def promise(weapon: Weapon) -> float:
        wielded = wielding.wield(content, who, weapon)
        return (10 + wielded.bonus - who.base_attack) * wielded.damage.mean

    return max(equipment.weapons(content, who), key=promise)


def feat_worths(content: Content, who: Sheet) -> dict[str, float]:
    """For the feats that suit a hero, each as a sheet would hold it."""
    weapon = main_weapon(content, who)
    worths = _FOR_ANYONE | (_AT_RANGE if weapon.ranged else _IN_MELEE)
    if weapon.allows_finesse and who.scores["dex"] > who.scores["str"] + 2:
        worths["weapon finesse"] = 9.5
    if weapon.grip in ("one hand", "two hands") and not weapon.finesse:
        worths["power attack"] = 5.5
    if volleys.off_hand(content, who, weapon):
        worths["two-weapon fighting"] = 6.5
    if who.class_name == "rogue" and not weapon.ranged and who.ranks.get("bluff"):
        worths |= {"improved feint": 9.5, "combat expertise": 7}
    if any(spell.is_standard and spell.save for spell in spellbook.known_spells(content, who)):
        worths |= _FOR_A_CASTER
    found = {feats.written(name): worth for name, worth in worths.items()}
    for name, worth in _FOR_THE_MAIN_WEAPON.items():
        found[feats.written(name, weapon.kind)] = worth
    return found


def feat_worth(worths: dict[str, float], taken: str) -> float:
    return worths.get(taken, _UNREMARKABLE)


def spell_worth(spell: Spell, known: list[Spell]) -> float:
    """Spells of a level share their uses, so most is gained by a first, harmful one of a level."""
    rivals = [one for one in known if one.level == spell.level]
    worth = 2 * spell.level + (0 if rivals else 3)
    if spell.damage:
        is_first = not any(one.damage for one in rivals)
        return worth + (4 if is_first else 1) + spell.damage.mean / 100
    if spell.healing:
        return worth + (1 if any(one.healing for one in known) else 4)
    if spell.boon:
        adds = spell.boon.adds
        return worth + 2 + adds.get("speed", 0) + adds.get("armour", 0) / 4
    return worth + 1
