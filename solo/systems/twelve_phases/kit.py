"""An adventure's gear and spells, and what a character makes of those that they have."""

from functools import lru_cache
from typing import TypeAlias

from msgspec.structs import replace

from solo.model.rolls import Term, terms, total
from solo.rulebook.definitions import Book
from solo.rulebook.gear import ItemModifiers
from solo.systems.twelve_phases import classes, gear
from solo.systems.twelve_phases.gear import HAND_AND_A_HALF, UNARMED, Armour, Weapon
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import subject_named
from solo.systems.twelve_phases.spells import Spell, read_spell

Outfit: TypeAlias = tuple[Armour, ...]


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

    def worn(self, who: Sheet, weapon: Weapon | None = None) -> Outfit:
        """The armour and shield that protect best, while using this weapon or the one in hand."""
        carried = self.armoury.armours_of(who)
        if not carried:
            return ()
        if any(one.shield for one in carried) and (weapon or self.in_hand(who)).two_handed:
            carried = [one for one in carried if not one.shield]
        return _best_outfit(tuple(carried), who.modifier("dex"), _poise(who))


@lru_cache(maxsize=1024)
def _best_outfit(carried: Outfit, dexterity: int, poise: tuple[Term, ...]) -> Outfit:
    suits = [(one,) for one in carried if not one.shield]
    shields = [(one,) for one in carried if one.shield]
    outfits = [suit + shield for suit in (*suits, ()) for shield in (*shields, ())]
    return max(outfits, key=lambda outfit: total(_protection(outfit, dexterity, poise)))


def protection(who: Sheet, outfit: Outfit) -> tuple[Term, ...]:
    """What Dexterity and an outfit add to armour class, or a monk's poise where there is none."""
    return _protection(outfit, who.modifier("dex"), _poise(who))


def _protection(outfit: Outfit, dexterity: int, poise: tuple[Term, ...]) -> tuple[Term, ...]:
    nimbleness = terms(("Dex", min([dexterity, *[piece.most_dex for piece in outfit]])))
    return nimbleness + (
        terms(*[(piece.name, piece.bonus) for piece in outfit]) if outfit else poise
    )


def _poise(who: Sheet) -> tuple[Term, ...]:
    if who.class_name != "monk":
        return ()
    return terms(("Wis", max(0, who.modifier("wis"))), ("monk", who.level // 5))


def _gripped(who: Sheet, weapon: Weapon) -> Weapon:
    if weapon.kind in HAND_AND_A_HALF and not who.trained_in(weapon.kind, weapon.group):
        return replace(weapon, group="martial", grip="two hands")
    return weapon


def _fists(who: Sheet) -> Weapon:
    fists = UNARMED
    if who.class_name == "monk":
        fists = replace(fists, dice=classes.monk_damage(who.level))
    return replace(fists, name=who.natural_weapon) if who.natural_weapon else fists
