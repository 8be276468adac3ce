"""An Action Dice character, and what is true of one only during a fight."""

from collections.abc import Collection
from enum import StrEnum
from functools import partial

from msgspec import Struct, field

from solo.rulebook import values
from solo.rulebook.definitions import Block
from solo.rulebook.health import Mortal
from solo.rulebook.uses import Spent
from solo.systems.action_dice.skills import (
    ATTRIBUTES,
    FAMILIES,
    Skill,
    attribute_of,
    family,
    read_ranks,
)

HIT_POINTS = 15
KARMA = 1
ACTION_DICE = 3
INJURY_MARKS = (10, 5)
"""The hit points at which an attack injures."""
_LEAST_WALK = 5


class Derived(StrEnum):
    """A value that is worked out, unless a character's block states it."""

    DEFENCE = "defence"
    MAGIC_DEFENCE = "magic defence"
    WALK = "walk"


_SPELLINGS = {
    Derived.DEFENCE: ("weapon defense", "weapon defence", "defense", "defence"),
    Derived.MAGIC_DEFENCE: ("magic defense", "magic defence"),
    Derived.WALK: ("speed", "walk"),
}


class Injury(StrEnum):
    INJURED = "injured"
    PRONE = "prone"
    BLEEDING = "bleeding"
    BURNING = "burning"
    CHARMED = "charmed"
    DOMINATED = "dominated"
    PETRIFIED = "petrified"
    STIFF = "stiff"
    """Still easy to hit, between a turn lost to being petrified and the next."""
    DRAINED = "drained"


NO_ATTACKS = frozenset({Injury.CHARMED, Injury.DOMINATED, Injury.PETRIFIED})
"""The injuries that leave a fighter no attack of their own choosing for a turn."""
FOR_A_TURN = NO_ATTACKS | {Injury.INJURED}
"""The injuries that last for the victim's next turn."""
PENALTIES = frozenset({Injury.INJURED, Injury.PRONE, Injury.DRAINED})
"""The injuries that count once for each time that they are suffered. The others are states."""
HELPLESS = frozenset({Injury.PETRIFIED, Injury.STIFF})


class Fate(StrEnum):
    """What a knockout has done."""

    DYING = "dead or dying"
    BEATEN = "beaten"
    HURT = "badly hurt"
    UNCONSCIOUS = "unconscious"
    FRIEND = "won over"
    ASHES = "ashes"
    STONE = "stone"


PAST_HEALING = (Fate.ASHES, Fate.STONE)
DEADLY = (Fate.DYING, *PAST_HEALING)


class FightState(Struct, omit_defaults=True):
    square: int = 0
    party_first: bool = field(default=False, name="first")
    """On the hero: whether the party won the initiative."""
    waiting: bool = False
    """The turn is open, but put off until the allies have acted."""
    moved: bool = False
    ran: bool = False
    attacked: bool = False
    guard_dice: int = 0
    check_dice: int = field(default=0, name="pledged_dice")
    """The die paid for a script's choice or an item, until a check in it rolls that die."""
    in_script: bool = False
    """Such a choice or item is being played, so the turn pays for its checks."""
    in_free_choice: bool = False
    """A choice that costs nothing is being played. Its checks borrow the dice that are left."""
    turns_owed: int = 0
    """The turns to come whose dice those checks have already rolled."""
    dodge_points: int = 0
    counterspell_points: int = field(default=0, name="ward_points")
    master: str = ""
    """The id of the caster who commands this fighter while they are dominated."""
    target: str = ""
    """The id of the foe whom the hero last aimed at, and at whom the menu goes on aiming."""
    pending: list[Injury] = []
    """Injuries for the next turn that were suffered in this one. They set in as it closes."""

    def begin_turn(self, shield_points: int) -> None:
        """Drop all that lasts from one of a fighter's turns to the next."""
        self.moved = self.ran = self.attacked = False
        self.guard_dice = 0
        self.counterspell_points = 0
        self.dodge_points = shield_points


class Sheet(Mortal, kw_only=True):
    attributes: dict[str, int]
    skills: dict[str, int] = {}
    spells: list[str] = []
    castings: Spent = {}
    karma: int = 0
    stated: dict[str, int] = {}
    """The `Derived` values that the character's block gives outright."""
    natural_weapon: str = ""
    """What a creature has in place of bare hands, if anything."""
    injuries: list[Injury] = []
    fate: Fate | None = None
    untreated: bool = False
    relapses: int = 0
    """The further knockouts that came while one was already untreated."""
    scars: int = 0
    tended: bool = False
    """Whether the one try at Medicine that a knockout allows has been made."""
    summoner: str = ""
    """The id of the caster, if this is a summoned monster."""
    in_fight: FightState = field(default_factory=FightState, name="stance")

    def ranks(self, skill: str) -> int:
        """The ranks in a skill. A family's bare name, such as "magic", means the best of them."""
        if skill in FAMILIES:
            return max(self._ranks_in_family(skill), default=0)
        return self.skills.get(skill, 0)

    def bonus(self, skill: str) -> int:
        """The ranks in a skill, together with its attribute."""
        return self.attributes[attribute_of(skill)] + self.ranks(skill)

    def _ranks_in_family(self, name: str) -> list[int]:
        return [ranks for skill, ranks in self.skills.items() if family(skill) == name]

    @property
    def spells_allowed(self) -> int:
        return sum(self._ranks_in_family(Skill.MAGIC))

    @property
    def wounds(self) -> int:
        """The knockouts that await treatment, each of which is -1 as a scar is."""
        return 1 + self.relapses if self.untreated else 0

    @property
    def walk(self) -> int:
        return self.stated.get(Derived.WALK) or max(_LEAST_WALK, self.ranks(Skill.ATHLETICS))

    @property
    def run(self) -> int:
        return 2 * self.walk

    def has(self, injuries: frozenset[Injury]) -> bool:
        """Whether the character has any of these injuries."""
        return not injuries.isdisjoint(self.injuries)

    def shake_off(self, *injuries: Injury) -> None:
        if self.injuries:
            self.injuries = [injury for injury in self.injuries if injury not in injuries]

    def leave_fight(self) -> None:
        self.in_fight = FightState()
        self.injuries = [injury for injury in self.injuries if injury is Injury.DRAINED]


def read_sheet(
    block: Block,
    *,
    known_spells: Collection[str],
    groups: Collection[str],
    natural_weapons: Collection[str],
) -> Sheet:
    hp = block.number(block.spelling("hp", "hit points"), HIT_POINTS, low=1)
    return Sheet(
        name=block.name,
        hp=hp,
        max_hp=hp,
        attributes={name: block.attribute(name) for name in ATTRIBUTES},
        skills=dict(block.read("skills", partial(read_ranks, groups=groups), ())),
        spells=list(block.read("spells", partial(_spells, known_spells), ())),
        karma=block.number("karma", KARMA if block.kind == "hero" else 0, low=0),
        stated=_stated(block),
        natural_weapon=block.read("natural weapon", partial(_natural_weapon, natural_weapons), ""),
    )


def _spells(known: Collection[str], text: str) -> list[str]:
    spells = [values.spell(name, known) for name in values.entries(text)]
    return list(dict.fromkeys(spells))


def _natural_weapon(known: Collection[str], text: str) -> str:
    return values.one_of(text, known, "natural weapon")


def _stated(block: Block) -> dict[str, int]:
    stated = {}
    for derived, spellings in _SPELLINGS.items():
        spelling = block.spelling(*spellings)
        if spelling in block:
            stated[derived.value] = block.number(spelling, 1, low=1)
    walk = block.spelling(*_SPELLINGS[Derived.WALK])
    block.doubt_feet(walk, stated.get(Derived.WALK, 0), "the squares in a move")
    return stated
