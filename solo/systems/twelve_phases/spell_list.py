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


class _Spec(Struct, frozen=True):
    """A standard spell apart from its caster.

    One that neither harms, heals nor afflicts is the boon of the same name.
    """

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
STANDARD: dict[str, _Spec] = {
    "ray of frost": _Spec(_mages(0), damage=_dice(1, 3), save=_RAY),
    "flare": _Spec(
        {**_mages(0), "bard": 0, "druid": 0},
        save=_negates("fortitude"), affliction=Affliction("hindered", "dazzled", 1),
    ),
    "resistance": _Spec({**_mages(0), "bard": 0, "cleric": 0, "druid": 0, "paladin": 1}),

    "magic missile": _Spec(_mages(1), damage=_missiles),
    "burning hands": _Spec(_mages(1), damage=_a_die_a_level(4, 5), save=_half("reflex"), area=True),
    "shocking grasp": _Spec(_mages(1), damage=_a_die_a_level(6, 5), save=_RAY),
    "mage armour": _Spec(_mages(1)),
    "shield": _Spec(_mages(1)),
    "cause fear": _Spec(
        {**_mages(1), "bard": 1, "cleric": 1},
        save=_negates("will"), affliction=Affliction("hindered", "afraid", 2, only="living"),
    ),
    "cure light wounds": _Spec(
        {"bard": 1, "cleric": 1, "druid": 1, "paladin": 1, "ranger": 2}, healing=_dice(1, 8, 5)
    ),
    "inflict light wounds": _Spec({"cleric": 1}, damage=_dice(1, 8, 5), save=_half("will")),
    "bless": _Spec({"cleric": 1, "paladin": 1}, area=True),
    "divine favour": _Spec({"cleric": 1, "paladin": 1}),
    "shield of faith": _Spec({"cleric": 1}),
    "produce flame": _Spec({"druid": 1}, damage=_dice(1, 6, 5), save=_RAY),
    "entangle": _Spec(
        {"druid": 1, "ranger": 1},
        save=_negates("reflex"), area=True, affliction=Affliction("hindered", "entangled", 2),
    ),

    "scorching ray": _Spec(_mages(2), damage=_rays, save=_RAY),
    "flaming sphere": _Spec({**_mages(2), "druid": 2}, damage=_dice(2, 6), save=_negates("reflex")),
    "false life": _Spec(_mages(2)),
    "glitterdust": _Spec(
        {**_mages(2), "bard": 2},
        save=_negates("will"), area=True, affliction=Affliction("exposed", "blinded", 3),
    ),
    "sound burst": _Spec({"bard": 2, "cleric": 2}, damage=_dice(1, 8), area=True),
    "hold person": _Spec(
        {**_mages(3), "bard": 2, "cleric": 2},
        save=_negates("will"), affliction=Affliction("stunned", "held", 1, only="humanoid"),
    ),
    "cure moderate wounds": _Spec({"bard": 2, "cleric": 2, "druid": 3}, healing=_dice(2, 8, 10)),
    "bull's strength": _Spec({**_mages(2), "cleric": 2, "druid": 2, "paladin": 2}),
    "barkskin": _Spec({"druid": 2, "ranger": 2}),
    "heroism": _Spec({**_mages(3), "bard": 2}),

    "fireball": _Spec(_mages(3), damage=_a_die_a_level(6, 10), save=_half("reflex"), area=True),
    "haste": _Spec({**_mages(3), "bard": 3}, area=True),
    "searing light": _Spec({"cleric": 3}, damage=_searing, save=_RAY),
    "call lightning": _Spec({"druid": 3}, damage=_dice(3, 6), save=_half("reflex")),
    "cure serious wounds": _Spec({"bard": 3, "cleric": 3, "druid": 4}, healing=_dice(3, 8, 15)),

    "ice storm": _Spec({**_mages(4), "druid": 4}, damage=_dice(5, 6), area=True),
    "shout": _Spec(
        {**_mages(4), "bard": 4}, damage=_dice(5, 6), save=_half("fortitude"), area=True
    ),
    "divine power": _Spec({"cleric": 4}),
    "cure critical wounds": _Spec({"bard": 4, "cleric": 4, "druid": 5}, healing=_dice(4, 8, 20)),

    "cone of cold": _Spec(_mages(5), damage=_a_die_a_level(6, 15), save=_half("reflex"), area=True),
    "flame strike": _Spec(
        {"cleric": 5, "druid": 4}, damage=_a_die_a_level(6, 15), save=_half("reflex"), area=True
    ),
    "hold monster": _Spec(
        {**_mages(5), "bard": 4},
        save=_negates("will"), affliction=Affliction("stunned", "held", 1, only="living"),
    ),

    "chain lightning": _Spec(_mages(6), damage=_a_die_a_level(6, 20), save=_half("reflex")),
    "fire seeds": _Spec({"druid": 6}, damage=_a_die_a_level(6, 20), save=_RAY),
    "heal": _Spec({"cleric": 6}, healing=_ten_a_level),
}
# fmt: on


@lru_cache(maxsize=2048)
def as_cast_by(key: str, class_name: ClassName, level: int, score: int) -> Spell:
    """A standard spell in the hands of one caster, whose ability to cast has this score."""
    spec = STANDARD[key]
    spell_level = spec.levels.get(class_name, min(spec.levels.values()))
    caster_level = slots.caster_level(class_name, level)
    return Spell(
        key=key,
        name=capitalised(key),
        classes=tuple(spec.levels),
        # A foe may be given a spell that no class or level would allow it.
        uses=max(1, slots.slots(class_name, level, score, spell_level)),
        level=spell_level,
        damage=spec.damage(caster_level) if spec.damage else None,
        healing=spec.healing(caster_level) if spec.healing else None,
        save=spec.save,
        is_standard=True,
        area=spec.area,
        affliction=spec.affliction,
        boon=BOONS.get(key),
    )
