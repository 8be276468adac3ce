"""An Action Dice character, and what is true of one only during a fight."""

from collections.abc import Collection
from enum import StrEnum

from msgspec import Struct, field

from solo.rulebook import values
from solo.rulebook.definitions import Block
from solo.rulebook.health import Mortal
from solo.rulebook.uses import Spent
from solo.systems.action_dice.skills import ATTRIBUTES, FAMILIES, family, read_ranks

HIT_POINTS = 15
KARMA = 1
ACTION_DICE = 3
_LEAST_WALK = 5

_STATED = {
    "defence": ("defence", "defense", "weapon defence", "weapon defense"),
    "magic defence": ("magic defence", "magic defense"),
    "walk": ("walk", "speed"),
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


class Fate(StrEnum):
    """What a knockout has done."""

    DYING = "dead or dying"
    BEATEN = "beaten"
    HURT = "badly hurt"
    UNCONSCIOUS = "unconscious"
    FRIEND = "won over"
    ASHES = "ashes"
    STONE = "stone"


class Stance(Struct, omit_defaults=True):
    square: int = 0
    first: bool = False
    """On the hero: whether the party won the initiative."""
    waiting: bool = False
    """The turn is open, but put off until the allies have acted."""
    moved: bool = False
    ran: bool = False
    attacked: bool = False
    guard_dice: int = 0
    pledged_dice: int = 0
    """Those given to a script's choice whose check is still to be rolled."""
    dodge_points: int = 0
    ward_points: int = 0
    """What is left of a counterspell."""
    master: str = ""
    """The id of the caster who commands this fighter while they are dominated."""


class Sheet(Mortal, kw_only=True):
    attributes: dict[str, int]
    skills: dict[str, int] = {}
    spells: list[str] = []
    castings: Spent = {}
    karma: int = 0
    stated: dict[str, int] = {}
    """Derived values that the character's block gives outright."""
    injuries: list[Injury] = []
    fate: Fate | None = None
    untreated: bool = False
    scars: int = 0
    summoner: str = ""
    stance: Stance = field(default_factory=Stance)

    def ranks(self, skill: str) -> int:
        """In a skill. A family's bare name, such as "magic", means the best of that family."""
        if skill in FAMILIES:
            return max([n for name, n in self.skills.items() if family(name) == skill], default=0)
        return self.skills.get(skill, 0)

    @property
    def spells_allowed(self) -> int:
        return sum(n for name, n in self.skills.items() if family(name) == "magic")

    @property
    def walk(self) -> int:
        return self.stated.get("walk") or max(_LEAST_WALK, self.ranks("athletics"))

    def has(self, *injuries: Injury) -> bool:
        return any(injury in injuries for injury in self.injuries)

    def shake_off(self, *injuries: Injury) -> None:
        self.injuries = [injury for injury in self.injuries if injury not in injuries]


def read_sheet(block: Block, known_spells: Collection[str]) -> Sheet:
    def spells(text: str) -> list[str]:
        return list(dict.fromkeys(values.spell(n, known_spells) for n in values.entries(text)))

    hp = block.number("hp", block.number("hit points", HIT_POINTS, low=1), low=1)
    return Sheet(
        name=block.name,
        hp=hp,
        max_hp=hp,
        attributes={name: block.attribute(name) for name in ATTRIBUTES},
        skills=dict(block.read("skills", read_ranks, ())),
        spells=list(block.read("spells", spells, ())),
        karma=block.number("karma", KARMA if block.kind == "hero" else 0, low=0),
        stated={
            name: block.number(spelling, 1, low=1)
            for name, spellings in _STATED.items()
            for spelling in spellings
            if spelling in block
        },
    )
