"""The weapons, armours and shields, under every usual spelling."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from solo.dice.notation import Dice
from solo.rulebook.common import Gear
from solo.rulebook.gear import Variant, also_spelt, by_every_spelling

WeaponGroup = Literal["unarmed", "simple", "martial", "exotic"]
ArmourGroup = Literal["light", "medium", "heavy", "shield", "tower"]
Grip = Literal["light", "one hand", "two hands", "thrown", "sling", "bow", "composite", "crossbow"]


class Weapon(Struct, frozen=True):
    name: str
    group: WeaponGroup
    grip: Grip
    dice: Dice
    threat: int = 20
    """The lowest natural roll that threatens a critical."""
    like: str = ""
    """The weapon that this one counts as, if it is not itself."""
    finesse: bool = False
    """Whether weapon finesse applies although it is not light."""
    hand_and_a_half: bool = False
    """Whether it is exotic in one hand, but martial in two."""
    attack: int = 0
    damage: int = 0

    @property
    def kind(self) -> str:
        """The name that proficiency and feats go by."""
        return self.like or self.name

    @property
    def ranged(self) -> bool:
        return self.grip not in ("light", "one hand", "two hands")

    @property
    def two_handed(self) -> bool:
        return self.grip in ("two hands", "bow", "composite", "crossbow")

    @property
    def needs_loading(self) -> bool:
        return self.grip in ("sling", "crossbow")

    @property
    def allows_finesse(self) -> bool:
        return self.grip == "light" or self.finesse

    @property
    def unarmed(self) -> bool:
        return self.group == "unarmed"

    def in_both_hands(self) -> Self:
        """A hand-and-a-half weapon as a martial one."""
        return replace(self, group="martial", grip="two hands")

    def strength_damage(self, modifier: int) -> int:
        """What a Strength modifier adds to the damage."""
        if self.grip == "crossbow":
            return 0
        if self.grip == "bow":
            return min(modifier, 0)
        if self.grip == "two hands" and modifier > 0:
            return modifier * 3 // 2
        return modifier


class Armour(Struct, frozen=True):
    name: str
    group: ArmourGroup
    bonus: int
    penalty: int
    """The check penalty, which is 0 or less."""
    spell_failure: int
    """The percentage of arcane spells that it spoils, always a multiple of 5."""
    most_dex: int | None = None
    """The highest Dexterity modifier that counts towards armour class, if it has a limit."""
    like: str = ""
    """The armour that this one counts as, if it is not itself."""

    @property
    def kind(self) -> str:
        """The name that proficiency goes by."""
        return self.like or self.name

    @property
    def shield(self) -> bool:
        return self.group in ("shield", "tower")


_D2, _D3, _D4, _D6 = Dice(1, 2), Dice(1, 3), Dice(1, 4), Dice(1, 6)
_D8, _D10, _D12 = Dice(1, 8), Dice(1, 10), Dice(1, 12)

UNARMED = Weapon("unarmed strike", "unarmed", "light", _D3)

_WEAPONS = (
    Weapon("dagger", "simple", "light", _D4, threat=19),
    Weapon("punching dagger", "simple", "light", _D4),
    Weapon("spiked gauntlet", "simple", "light", _D4),
    Weapon("light mace", "simple", "light", _D6),
    Weapon("sickle", "simple", "light", _D6),
    Weapon("club", "simple", "one hand", _D6),
    Weapon("heavy mace", "simple", "one hand", _D8),
    Weapon("morningstar", "simple", "one hand", _D8),
    Weapon("shortspear", "simple", "one hand", _D6),
    Weapon("longspear", "simple", "two hands", _D8),
    Weapon("quarterstaff", "simple", "two hands", _D6),
    Weapon("spear", "simple", "two hands", _D8),
    Weapon("dart", "simple", "thrown", _D4),
    Weapon("javelin", "simple", "thrown", _D6),
    Weapon("sling", "simple", "sling", _D4),
    Weapon("light crossbow", "simple", "crossbow", _D8, threat=19),
    Weapon("heavy crossbow", "simple", "crossbow", _D10, threat=19),
    Weapon("throwing axe", "martial", "light", _D6),
    Weapon("light hammer", "martial", "light", _D4),
    Weapon("handaxe", "martial", "light", _D6),
    Weapon("kukri", "martial", "light", _D4, threat=18),
    Weapon("light pick", "martial", "light", _D4),
    Weapon("sap", "martial", "light", _D6),
    Weapon("short sword", "martial", "light", _D6, threat=19),
    Weapon("battleaxe", "martial", "one hand", _D8),
    Weapon("flail", "martial", "one hand", _D8),
    Weapon("longsword", "martial", "one hand", _D8, threat=19),
    Weapon("heavy pick", "martial", "one hand", _D6),
    Weapon("rapier", "martial", "one hand", _D6, threat=18, finesse=True),
    Weapon("scimitar", "martial", "one hand", _D6, threat=18),
    Weapon("trident", "martial", "one hand", _D8),
    Weapon("warhammer", "martial", "one hand", _D8),
    Weapon("falchion", "martial", "two hands", Dice(2, 4), threat=18),
    Weapon("glaive", "martial", "two hands", _D10),
    Weapon("greataxe", "martial", "two hands", _D12),
    Weapon("greatclub", "martial", "two hands", _D10),
    Weapon("heavy flail", "martial", "two hands", _D10, threat=19),
    Weapon("greatsword", "martial", "two hands", Dice(2, 6), threat=19),
    Weapon("guisarme", "martial", "two hands", Dice(2, 4)),
    Weapon("halberd", "martial", "two hands", _D10),
    Weapon("lance", "martial", "two hands", _D8),
    Weapon("ranseur", "martial", "two hands", Dice(2, 4)),
    Weapon("scythe", "martial", "two hands", Dice(2, 4)),
    Weapon("longbow", "martial", "bow", _D8),
    Weapon("shortbow", "martial", "bow", _D6),
    Weapon("composite longbow", "martial", "composite", _D8, like="longbow"),
    Weapon("composite shortbow", "martial", "composite", _D6, like="shortbow"),
    Weapon("kama", "exotic", "light", _D6),
    Weapon("nunchaku", "exotic", "light", _D6),
    Weapon("sai", "exotic", "light", _D4),
    Weapon("siangham", "exotic", "light", _D6),
    Weapon("bastard sword", "exotic", "one hand", _D10, threat=19, hand_and_a_half=True),
    Weapon("dwarven waraxe", "exotic", "one hand", _D10, hand_and_a_half=True),
    Weapon("whip", "exotic", "one hand", _D3, finesse=True),
    Weapon("spiked chain", "exotic", "two hands", Dice(2, 4), finesse=True),
    Weapon("bolas", "exotic", "thrown", _D4),
    Weapon("shuriken", "exotic", "thrown", _D2),
    Weapon("hand crossbow", "exotic", "crossbow", _D4, threat=19),
)

_ARMOURS = (
    Armour("padded armour", "light", bonus=1, penalty=0, spell_failure=5, most_dex=8),
    Armour("leather armour", "light", bonus=2, penalty=0, spell_failure=10, most_dex=6),
    Armour("studded leather", "light", bonus=3, penalty=-1, spell_failure=15, most_dex=5),
    Armour("chain shirt", "light", bonus=4, penalty=-2, spell_failure=20, most_dex=4),
    Armour("hide armour", "medium", bonus=3, penalty=-3, spell_failure=20, most_dex=4),
    Armour("scale mail", "medium", bonus=4, penalty=-4, spell_failure=25, most_dex=3),
    Armour("chainmail", "medium", bonus=5, penalty=-5, spell_failure=30, most_dex=2),
    Armour("breastplate", "medium", bonus=5, penalty=-4, spell_failure=25, most_dex=3),
    Armour("splint mail", "heavy", bonus=6, penalty=-7, spell_failure=40, most_dex=0),
    Armour("banded mail", "heavy", bonus=6, penalty=-6, spell_failure=35, most_dex=1),
    Armour("half-plate", "heavy", bonus=7, penalty=-7, spell_failure=40, most_dex=0),
    Armour("full plate", "heavy", bonus=8, penalty=-6, spell_failure=35, most_dex=1),
    Armour("buckler", "shield", bonus=1, penalty=-1, spell_failure=5),
    Armour("light shield", "shield", bonus=1, penalty=-1, spell_failure=5),
    Armour("heavy shield", "shield", bonus=2, penalty=-2, spell_failure=15),
    Armour("tower shield", "tower", bonus=4, penalty=-10, spell_failure=50, most_dex=2),
)

_SPELLINGS = {
    "battle axe": "battleaxe",
    "chain mail": "chainmail",
    "crossbow": "light crossbow",
    "great axe": "greataxe",
    "great sword": "greatsword",
    "half plate": "half-plate",
    "hand axe": "handaxe",
    "heavy steel shield": "heavy shield",
    "heavy wooden shield": "heavy shield",
    "hide": "hide armour",
    "leather": "leather armour",
    "light steel shield": "light shield",
    "light wooden shield": "light shield",
    "long bow": "longbow",
    "long sword": "longsword",
    "mace": "heavy mace",
    "morning star": "morningstar",
    "padded": "padded armour",
    "plate armour": "full plate",
    "plate mail": "full plate",
    "scale armour": "scale mail",
    "shield": "heavy shield",
    "short bow": "shortbow",
    "short spear": "shortspear",
    "shortsword": "short sword",
    "staff": "quarterstaff",
    "war hammer": "warhammer",
}

COMMON: dict[Gear, str] = {
    "blade": "short sword",
    "great weapon": "greatsword",
    "bow": "shortbow",
    "light armour": "studded leather",
    "heavy armour": "banded mail",
}

WEAPONS = also_spelt({weapon.name: weapon for weapon in _WEAPONS}, _SPELLINGS)
ARMOURS = by_every_spelling(also_spelt({armour.name: armour for armour in _ARMOURS}, _SPELLINGS))


def make_weapon(like: Weapon, variant: Variant) -> Weapon:
    name = variant.block.name
    return replace(like, name=name, like=like.kind, attack=variant.attack, damage=variant.damage)


def make_armour(like: Armour, variant: Variant) -> Armour:
    return replace(like, name=variant.block.name, like=like.kind, bonus=like.bonus + variant.armour)
