"""The numbers that follow from a character's sheet, worked out once for each state of it.

Every turn asks for the same few, of fighters who have mostly changed only in their hit points.
"""

from functools import cached_property, lru_cache

from msgspec import msgpack
from msgspec.structs import replace

from solo.model.rolls import Term, total
from solo.model.situation import Situation
from solo.systems.twelve_phases import equipment, spellbook, totals
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spells import Spell
from solo.systems.twelve_phases.wielding import Wielded, wield

_NO_SITUATION = Situation()


class Numbers:
    """Each is worked out when first asked for, from a copy of the sheet that never changes."""

    def __init__(self, content: Content, who: Sheet) -> None:
        self._content = content
        self._who = who
        self._wielded: dict[Weapon, Wielded] = {}
        self._checks: dict[str, tuple[Term, ...]] = {}

    @cached_property
    def armour_class(self) -> int:
        return total(totals.armour_class(self._content, self._who))

    @cached_property
    def damage_reduction(self) -> int:
        return self._who.damage_reduction

    @cached_property
    def has_powers(self) -> bool:
        return bool(self._who.powers)

    @cached_property
    def ready(self) -> tuple[Wielded, ...]:
        """What the character can attack with in this action."""
        return tuple(map(self.wielding, equipment.ready_weapons(self._content, self._who)))

    @cached_property
    def in_hand(self) -> Wielded:
        return self.wielding(equipment.in_hand(self._content, self._who))

    @cached_property
    def fists(self) -> Wielded:
        return self.wielding(equipment.fists(self._who))

    @cached_property
    def spells(self) -> tuple[Spell, ...]:
        """Those that are known, whether or not they have a use left."""
        return tuple(spellbook.known_spells(self._content, self._who))

    @cached_property
    def fights_with_spells(self) -> bool:
        return any(spell.effect for spell in self.spells)

    def wielding(self, weapon: Weapon) -> Wielded:
        if weapon not in self._wielded:
            self._wielded[weapon] = wield(self._content, self._who, weapon)
        return self._wielded[weapon]

    def check_terms(self, subject: str) -> tuple[Term, ...]:
        if subject not in self._checks:
            self._checks[subject] = totals.check_terms(self._content, self._who, subject)
        return self._checks[subject]


def numbers_of(content: Content, who: Sheet) -> Numbers:
    """A character's numbers as they stand now.

    They are worked out from the very bytes that they are kept under, and so cannot be stale. The
    fields that are cleared here change often, and a number cannot see them.
    """
    state = replace(
        who.in_fight,
        acted=False,
        dodging="",
        facing="",
        late=False,
        recovering_until=0,
        raging_until=1 if who.in_fight.raging_until else 0,
    )
    lasting = replace(
        who,
        hp=0,
        situation=_NO_SITUATION,
        experience={},
        powers_used={},
        spells_cast={},
        degree="",
        in_fight=state,
    )
    return _numbers(content, msgpack.encode(lasting))


@lru_cache(maxsize=1024)
def _numbers(content: Content, sheet: bytes) -> Numbers:
    return Numbers(content, msgpack.decode(sheet, type=Sheet))
