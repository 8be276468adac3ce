"""An adventure's gear and spells, and what a character makes of those that they have."""

from msgspec.structs import replace

from solo.core.blocks import Book
from solo.core.gear import ItemModifiers
from solo.core.requests import Term, terms
from solo.systems.twelve_phases import classes, gear
from solo.systems.twelve_phases.gear import HAND_AND_A_HALF, UNARMED, Armour, Weapon
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import subject_named
from solo.systems.twelve_phases.spells import Spell, read_spell


class Kit:
    def __init__(self, book: Book) -> None:
        self.armoury = gear.armoury(book)
        self.modifiers = ItemModifiers(book, subject_named)
        self.spells = {key: read_spell(block) for key, block in book.spells.items()}

    def spells_of(self, who: Sheet) -> list[Spell]:
        if who.spells is None:
            return [spell for spell in self.spells.values() if who.class_name in spell.classes]
        return [self.spells[key] for key in who.spells if key in self.spells]

    def weapons(self, who: Sheet) -> list[Weapon]:
        """What a character can attack with, ending with their bare hands or natural weapon."""
        carried = {weapon.name: weapon for weapon in self.armoury.weapons_of(who)}
        held = [_gripped(who, one) for one in carried.values() if one.name not in who.bout.dropped]
        return [*held, _fists(who)]

    def in_hand(self, who: Sheet) -> Weapon:
        weapons = self.weapons(who)
        return next((one for one in weapons if one.name == who.bout.wielding), weapons[0])

    def worn(self, who: Sheet, weapon: Weapon | None = None) -> list[Armour]:
        """The armour and shield that protect best, while using this weapon or the one in hand."""
        carried = self.armoury.armours_of(who)
        if not carried:
            return []
        suits = [[one] for one in carried if not one.shield]
        shields = [[one] for one in carried if one.shield]
        if shields and (weapon or self.in_hand(who)).two_handed:
            shields = []
        outfits = [suit + shield for suit in [*suits, []] for shield in [*shields, []]]
        return max(outfits, key=lambda outfit: sum(t.value for t in protection(who, outfit)))


def protection(who: Sheet, outfit: list[Armour]) -> tuple[Term, ...]:
    """What Dexterity and an outfit add to armour class, or a monk's poise where there is none."""
    dexterity = min([who.modifier("dex"), *[piece.most_dex for piece in outfit]])
    poised = who.class_name == "monk" and not outfit
    return terms(
        ("Dex", dexterity),
        *[(piece.name, piece.bonus) for piece in outfit],
        ("Wis", max(0, who.modifier("wis")) * poised),
        ("monk", who.level // 5 * poised),
    )


def _gripped(who: Sheet, weapon: Weapon) -> Weapon:
    if weapon.kind in HAND_AND_A_HALF and not who.trained_in(weapon.kind, weapon.group):
        return replace(weapon, group="martial", grip="two hands")
    return weapon


def _fists(who: Sheet) -> Weapon:
    fists = UNARMED
    if who.class_name == "monk":
        fists = replace(fists, dice=classes.monk_damage(who.level))
    return replace(fists, name=who.natural_weapon) if who.natural_weapon else fists
