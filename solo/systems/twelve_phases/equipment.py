"""What a character wields and wears, out of all that they carry."""

from typing import TypeAlias

from msgspec.structs import replace

from solo.model.rolls import Term, terms, total
from solo.systems.twelve_phases import progression
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import UNARMED, Armour, Weapon
from solo.systems.twelve_phases.sheet import Sheet

Worn: TypeAlias = tuple[Armour, ...]
"""At most one suit of armour, and at most one shield."""


def carried_weapons(content: Content, who: Sheet) -> list[Weapon]:
    """The weapons that a character has not dropped, each as they would hold it."""
    if who.shape:
        return []
    # A pack may hold one weapon under two spellings.
    by_name = {weapon.name: weapon for weapon in content.armoury.weapons_of(who)}
    kept = [weapon for weapon in by_name.values() if weapon.name not in who.in_fight.dropped]
    return [_as_held(who, weapon) for weapon in kept]


def _as_held(who: Sheet, weapon: Weapon) -> Weapon:
    if weapon.hand_and_a_half and not who.proficient_with(weapon):
        return weapon.in_both_hands()
    return weapon


def fists(who: Sheet) -> Weapon:
    """A character's bare hands, or their natural weapon."""
    weapon = UNARMED
    if shape := who.shape:
        return replace(weapon, name="claw", like=UNARMED.kind, dice=shape.claw)
    if who.class_name == "monk":
        weapon = replace(weapon, dice=progression.monk_damage(who.level))
    if who.natural_weapon:
        weapon = replace(weapon, name=who.natural_weapon, like=UNARMED.kind)
    return weapon


def weapons(content: Content, who: Sheet) -> list[Weapon]:
    """All that a character can attack with."""
    return [*carried_weapons(content, who), fists(who)]


def ready_weapons(content: Content, who: Sheet) -> list[Weapon]:
    """What a fighter can attack with in this action."""
    ready = carried_weapons(content, who)
    if who.in_fight.moved:
        # Drawing another weapon takes the move, and so does loading one.
        held = in_hand(content, who)
        if not who.has("quick draw"):
            ready = [weapon for weapon in ready if weapon == held]
        ready = [weapon for weapon in ready if not is_slow_to_load(who, weapon)]
    # Where the author has stated a weapon's damage, a strong foe does not punch instead.
    if ready and who.stated_damage and not (who.is_hero or who.natural_weapon):
        return ready
    return [*ready, fists(who)]


def in_hand(content: Content, who: Sheet) -> Weapon:
    """The weapon last used, or else the first."""
    own = weapons(content, who)
    return next((weapon for weapon in own if weapon.name == who.in_fight.wielding), own[0])


def is_slow_to_load(who: Sheet, weapon: Weapon) -> bool:
    """Whether loading a weapon takes the move of an action."""
    if weapon.kind in ("light crossbow", "hand crossbow") and who.has("rapid reload"):
        return False
    return weapon.needs_loading


def worn(content: Content, who: Sheet, using: Weapon | None = None) -> Worn:
    """The armour and shield that protect best, while using this weapon or the one in hand."""
    carried = content.armoury.armours_of(who)
    if not carried or who.shape:
        return ()
    if content.is_for_any_rules:
        # Such a script cannot know that its gift of armour would be a curse to a wizard.
        carried = [piece for piece in carried if who.proficient_with(piece)]
    if any(piece.shield for piece in carried):
        weapon = using or in_hand(content, who)
        if weapon.two_handed or who.in_fight.two_weapons:
            carried = [piece for piece in carried if not piece.shield]
    return _best_to_wear(carried, who.modifier("dex"), _unarmoured_bonus(who))


def protection(content: Content, who: Sheet) -> tuple[Term, ...]:
    """What Dexterity, armour and shield add to armour class."""
    return _protection(worn(content, who), who.modifier("dex"), _unarmoured_bonus(who))


def spell_failure(content: Content, who: Sheet) -> int:
    """The percentage of a character's spells that armour and shield spoil."""
    own = who.character_class
    if not own.arcane:
        return 0
    hindering = [piece for piece in worn(content, who) if piece.group not in own.casts_freely_in]
    return sum(piece.spell_failure for piece in hindering)


def _best_to_wear(
    carried: list[Armour], dexterity: int, unarmoured_bonus: tuple[Term, ...]
) -> Worn:
    suits: list[Worn] = [(piece,) for piece in carried if not piece.shield]
    shields: list[Worn] = [(piece,) for piece in carried if piece.shield]
    # Going without comes last, so that it must be better to be chosen.
    suits.append(())
    shields.append(())
    choices = [suit + shield for suit in suits for shield in shields]
    return max(choices, key=lambda pieces: total(_protection(pieces, dexterity, unarmoured_bonus)))


def _protection(
    pieces: Worn, dexterity: int, unarmoured_bonus: tuple[Term, ...]
) -> tuple[Term, ...]:
    if not pieces:
        return terms(("Dex", dexterity)) + unarmoured_bonus
    for piece in pieces:
        if piece.most_dex is not None:
            dexterity = min(dexterity, piece.most_dex)
    return terms(("Dex", dexterity), *[(piece.name, piece.bonus) for piece in pieces])


def _unarmoured_bonus(who: Sheet) -> tuple[Term, ...]:
    """What a monk adds to armour class with no armour or shield."""
    if who.class_name != "monk":
        return ()
    return terms(("Wis", max(0, who.modifier("wis"))), ("monk", who.level // 5))
