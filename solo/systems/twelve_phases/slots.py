"""How many of the standard spells of each level a class can cast between rests."""

from msgspec import Struct

from solo.systems.twelve_phases.classes import ClassName
from solo.systems.twelve_phases.skills import modifier_of


class _Table(Struct, frozen=True):
    cantrips: tuple[int, ...]
    """Slots of level 0, from the class's first level. The last figure stands from then on."""
    opens_at: tuple[int, ...]
    """The class's level at which each level of spell comes, from the first."""
    growth: tuple[int, ...]
    """The slots of any such level, from when it comes."""
    first_growth: tuple[int, ...] = ()
    """Those of the first level, if they differ."""


_ODD_LEVELS = (1, 3, 5, 7, 9, 11)
_HALF_CASTER = _Table((0,), (4, 8), (0, 0, 1))
_TABLES: dict[ClassName, _Table] = {
    "bard": _Table((2, 3), (2, 4, 7, 10), (0, 1, 2, 2, 3), first_growth=(0, 1, 2, 3)),
    # A cleric's figures include the slot for a domain.
    "cleric": _Table((3, 4, 4, 5, 5, 5, 6), _ODD_LEVELS, (2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6)),
    "druid": _Table((3, 4, 4, 5, 5, 5, 6), _ODD_LEVELS, (1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5)),
    "paladin": _HALF_CASTER,
    "ranger": _HALF_CASTER,
    "sorcerer": _Table((5, 6), (1, 4, 6, 8, 10, 12), (3, 4, 5, 6)),
    "wizard": _Table((3, 4), _ODD_LEVELS, (1, 2, 2, 3, 3, 3, 4)),
}


def slots(class_name: ClassName, level: int, score: int, spell_level: int) -> int:
    """`score` is that of the ability with which the class casts."""
    table = _TABLES.get(class_name)
    if table is None or spell_level > len(table.opens_at) or score < 10 + spell_level:
        return 0
    if spell_level == 0:
        return _at(table.cantrips, level - 1)
    levels_since = level - table.opens_at[spell_level - 1]
    if levels_since < 0:
        return 0
    for_ability = max(0, (modifier_of(score) - spell_level) // 4 + 1)
    growth = table.first_growth if spell_level == 1 and table.first_growth else table.growth
    return _at(growth, levels_since) + for_ability


def _at(figures: tuple[int, ...], index: int) -> int:
    return figures[min(index, len(figures) - 1)]


def caster_level(class_name: ClassName, level: int) -> int:
    return max(1, level // 2) if class_name in ("paladin", "ranger") else level
