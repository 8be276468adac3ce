"""What a new hero has to spend, and what arms cost, in gold pieces."""

from solo.systems.twelve_phases.classes import ClassName

# fmt: off
STARTING_GOLD: dict[ClassName, int] = {
    "barbarian": 100, "bard": 100, "cleric": 125, "druid": 50, "fighter": 150, "monk": 12,
    "paladin": 150, "ranger": 150, "rogue": 125, "sorcerer": 75, "wizard": 75,
}

PRICES = {
    "dagger": 2, "punching dagger": 2, "spiked gauntlet": 5, "light mace": 5, "sickle": 6,
    "club": 0, "heavy mace": 12, "morningstar": 8, "shortspear": 1, "longspear": 5,
    "quarterstaff": 0, "spear": 2, "dart": 1, "javelin": 1, "sling": 0, "light crossbow": 35,
    "heavy crossbow": 50,

    "throwing axe": 8, "light hammer": 1, "handaxe": 6, "kukri": 8, "light pick": 4, "sap": 1,
    "short sword": 10, "battleaxe": 10, "flail": 8, "longsword": 15, "heavy pick": 8, "rapier": 20,
    "scimitar": 15, "trident": 15, "warhammer": 12, "falchion": 75, "glaive": 8, "greataxe": 20,
    "greatclub": 5, "heavy flail": 15, "greatsword": 50, "guisarme": 9, "halberd": 10, "lance": 10,
    "ranseur": 10, "scythe": 18, "longbow": 75, "shortbow": 30, "composite longbow": 100,
    "composite shortbow": 75,

    "kama": 2, "nunchaku": 2, "sai": 1, "siangham": 3, "bastard sword": 35, "dwarven waraxe": 30,
    "whip": 1, "spiked chain": 25, "bolas": 5, "shuriken": 1, "hand crossbow": 100,

    "padded armour": 5, "leather armour": 10, "studded leather": 25, "chain shirt": 100,
    "hide armour": 15, "scale mail": 50, "chainmail": 150, "breastplate": 200, "splint mail": 200,
    "banded mail": 250, "half-plate": 600, "full plate": 1500, "buckler": 15, "light shield": 3,
    "heavy shield": 7, "tower shield": 30,
}
# fmt: on
