"""The standard spells, which a hero can learn in any adventure."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from msgspec import Struct

from solo.dice.notation import Dice
from solo.model.rolls import terms
from solo.rulebook.amounts import Amount
from solo.systems.twelve_phases import slots
from solo.systems.twelve_phases.boons import BOONS
from solo.systems.twelve_phases.classes import ClassName
from solo.systems.twelve_phases.spells import Affliction, Save, Spell
from solo.text.english import capitalised

_ByLevel = Callable[[int], Amount]
"""An amount for a caster's level."""


class Entry(Struct, frozen=True):
    """One that neither harms, heals nor afflicts is the boon of the same name."""

    levels: Mapping[ClassName, int]
    damage: _ByLevel | None = None
    healing: _ByLevel | None = None
    save: Save | None = None
    area: bool = False
    affliction: Affliction | None = None


def _dice(count: int, sides: int, plus_level_to: int = 0) -> _ByLevel:
    return lambda level: Amount(Dice(count, sides), terms(("level", min(level, plus_level_to))))


def _a_die_a_level(sides: int, most: int) -> _ByLevel:
    return lambda level: Amount(Dice(min(level, most), sides))


def _missiles(level: int) -> Amount:
    count = min(5, (level + 1) // 2)
    return Amount(Dice(count, 4), terms(("missiles", count)))


def _rays(level: int) -> Amount:
    return Amount(Dice(4 * max(1, min(3, (level + 1) // 4)), 6))


def _searing(level: int) -> Amount:
    return Amount(Dice(max(1, min(5, level // 2)), 8))


def _ten_a_level(level: int) -> Amount:
    return Amount(None, terms(("level", 10 * min(level, 15))))


def _mages(level: int) -> dict[ClassName, int]:
    return {"sorcerer": level, "wizard": level}


def _half(save: str) -> Save:
    return Save(save, None, negates=False)


def _negates(save: str) -> Save:
    return Save(save, None, negates=True)


_RAY = _negates("reflex")
"""No spell has an attack roll here, so what must touch its target can be dodged."""

# fmt: off
STANDARD: dict[str, Entry] = {
    "ray of frost": Entry(_mages(0), damage=_dice(1, 3), save=_RAY),
    "flare": Entry(
        {**_mages(0), "bard": 0, "druid": 0},
        save=_negates("fortitude"), affliction=Affliction("hindered", "dazzled", 1),
    ),
    "resistance": Entry({**_mages(0), "bard": 0, "cleric": 0, "druid": 0, "paladin": 1}),

    "magic missile": Entry(_mages(1), damage=_missiles),
    "burning hands": Entry(_mages(1), damage=_a_die_a_level(4, 5), save=_half("reflex"), area=True),
    "shocking grasp": Entry(_mages(1), damage=_a_die_a_level(6, 5), save=_RAY),
    "mage armour": Entry(_mages(1)),
    "shield": Entry(_mages(1)),
    "cause fear": Entry(
        {**_mages(1), "bard": 1, "cleric": 1},
        save=_negates("will"), affliction=Affliction("hindered", "afraid", 2, only="living"),
    ),
    "cure light wounds": Entry(
        {"bard": 1, "cleric": 1, "druid": 1, "paladin": 1, "ranger": 2}, healing=_dice(1, 8, 5)
    ),
    "inflict light wounds": Entry({"cleric": 1}, damage=_dice(1, 8, 5), save=_half("will")),
    "bless": Entry({"cleric": 1, "paladin": 1}, area=True),
    "divine favour": Entry({"cleric": 1, "paladin": 1}),
    "shield of faith": Entry({"cleric": 1}),
    "produce flame": Entry({"druid": 1}, damage=_dice(1, 6, 5), save=_RAY),
    "entangle": Entry(
        {"druid": 1, "ranger": 1},
        save=_negates("reflex"), area=True, affliction=Affliction("hindered", "entangled", 2),
    ),

    "scorching ray": Entry(_mages(2), damage=_rays, save=_RAY),
    "flaming sphere": Entry({**_mages(2), "druid": 2}, damage=_dice(2, 6), save=_negates("reflex")),
    "false life": Entry(_mages(2)),
    "glitterdust": Entry(
        {**_mages(2), "bard": 2},
        save=_negates("will"), area=True, affliction=Affliction("exposed", "blinded", 3),
    ),
    "sound burst": Entry({"bard": 2, "cleric": 2}, damage=_dice(1, 8), area=True),
    "hold person": Entry(
        {**_mages(3), "bard": 2, "cleric": 2},
        save=_negates("will"), affliction=Affliction("stunned", "held", 1, only="humanoid"),
    ),
    "cure moderate wounds": Entry({"bard": 2, "cleric": 2, "druid": 3}, healing=_dice(2, 8, 10)),
    "bull's strength": Entry({**_mages(2), "cleric": 2, "druid": 2, "paladin": 2}),
    "barkskin": Entry({"druid": 2, "ranger": 2}),
    "heroism": Entry({**_mages(3), "bard": 2}),

    "fireball": Entry(_mages(3), damage=_a_die_a_level(6, 10), save=_half("reflex"), area=True),
    "haste": Entry({**_mages(3), "bard": 3}, area=True),
    "searing light": Entry({"cleric": 3}, damage=_searing, save=_RAY),
    "call lightning": Entry({"druid": 3}, damage=_dice(3, 6), save=_half("reflex")),
    "cure serious wounds": Entry({"bard": 3, "cleric": 3, "druid": 4}, healing=_dice(3, 8, 15)),

    "ice storm": Entry({**_mages(4), "druid": 4}, damage=_dice(5, 6), area=True),
    "shout": Entry(
        {**_mages(4), "bard": 4}, damage=_dice(5, 6), save=_half("fortitude"), area=True
    ),
    "divine power": Entry({"cleric": 4}),
    "cure critical wounds": Entry({"bard": 4, "cleric": 4, "druid": 5}, healing=_dice(4, 8, 20)),

    "cone of cold": Entry(_mages(5), damage=_a_die_a_level(6, 15), save=_half("reflex"), area=True),
    "flame strike": Entry(
        {"cleric": 5, "druid": 4}, damage=_a_die_a_level(6, 15), save=_half("reflex"), area=True
    ),
    "hold monster": Entry(
        {**_mages(5), "bard": 4},
        save=_negates("will"), affliction=Affliction("stunned", "held", 1, only="living"),
    ),

    "chain lightning": Entry(_mages(6), damage=_a_die_a_level(6, 20), save=_half("reflex")),
    "fire seeds": Entry({"druid": 6}, damage=_a_die_a_level(6, 20), save=_RAY),
    "heal": Entry({"cleric": 6}, healing=_ten_a_level),
}
# fmt: on


@lru_cache(maxsize=2048)
def as_cast_by(key: str, class_name: ClassName, level: int, score: int) -> Spell:
    """A standard spell in the hands of one caster, whose ability to cast has this score."""
    entry = STANDARD[key]
    spell_level = entry.levels.get(class_name, min(entry.levels.values()))
    caster_level = slots.caster_level(class_name, level)
    return Spell(
        key=key,
        name=capitalised(key),
        classes=tuple(entry.levels),
        # A foe may be given a spell that no class or level would allow it.
        uses=max(1, slots.slots(class_name, level, score, spell_level)),
        level=spell_level,
        damage=entry.damage(caster_level) if entry.damage else None,
        healing=entry.healing(caster_level) if entry.healing else None,
        save=entry.save,
        is_standard=True,
        area=entry.area,
        affliction=entry.affliction,
        boon=BOONS.get(key),
    )
