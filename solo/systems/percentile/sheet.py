"""A Percentile character, and how one is read from a block."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct, field

from solo.errors import Refusal
from solo.rulebook import values
from solo.rulebook.definitions import Block
from solo.rulebook.health import Mortal
from solo.systems.percentile.races import RACES, Race, race_named
from solo.systems.percentile.skills import (
    CHARACTERISTICS,
    HIGHEST_SCORE,
    MENTAL,
    RANKS,
    Characteristic,
    bonus_of,
    skill_named,
    starting_rank,
)
from solo.text.english import capitalised
from solo.text.names import key

MEAT = "meat"
MISSED_MEAL = 10
"""The penalty for each meal that an ogre has missed."""


class Fear(Struct, frozen=True):
    """A Fear or Terror rating."""

    rating: int
    terror: bool = False
    chaos: bool = False

    def __str__(self) -> str:
        return f"{'Terror' if self.terror else 'Fear'} {self.rating}"


class Stance(StrEnum):
    PLAIN = "attack"
    ALL_OUT = "all out"
    GUARDED = "guarded"


class FightState(Struct):
    """What a character has only for the length of a fight."""

    initiative: int = 0
    stance: str = Stance.PLAIN.value
    """The `Stance` of the last attack, which holds until the next turn."""
    aiming: bool = False
    opponent: str = field(default="", name="quarry")
    """The id of the one whom this character is fighting."""
    weapon: str = ""
    """The name of the weapon that the player picked, if they did."""
    faced: list[str] = []
    """The kinds of foe whose Fear or Terror has been tested."""


class Sheet(Mortal, kw_only=True):
    """`hp` is the wounds that would still put the character out: one more than they can bear."""

    race: str
    """A `Race`, which a save keeps as text."""
    scores: dict[str, int]
    corruption_threshold: int
    skills: dict[str, int] = {}
    specialisations: list[str] = []
    experience: int = 0
    """What has not been spent."""
    advances: dict[str, int] = {}
    """How many have been bought in each characteristic. `scores` includes them."""
    stress: int = 0
    corruption: int = 0
    mutations: int = 0
    missed_meals: int = 0
    raging: bool = False
    collapsed: bool = False
    terrified: bool = False
    """Whether the next turn in a fight is lost."""
    causes: Fear | None = field(default=None, name="dread")
    """The Fear or Terror that this character causes."""
    natural_armour: int = field(default=0, name="hide")
    natural_damage: int = field(default=0, name="claws")
    stated_soak: int | None = None
    """A soak that the script gives, in place of the one that would be worked out."""
    in_fight: FightState = field(name="bearing")

    @property
    def out(self) -> bool:
        return self.hp <= 0 or self.collapsed

    @property
    def wounds(self) -> int:
        return self.max_hp - self.hp

    @property
    def wound_threshold(self) -> int:
        return self.max_hp - 1

    @property
    def meat(self) -> int:
        """The pounds of it in the pack."""
        return self.pack[MEAT].count if MEAT in self.pack else 0

    @property
    def meals_behind(self) -> int:
        """The missed meals that count. Meat in one's own pack is as good as eaten.

        An ally also has a share of the hero's, which `hunger.once_fed` allows for.
        """
        return max(0, self.missed_meals - self.meat) if self.missed_meals else 0

    @property
    def hunger(self) -> int:
        """The penalty that missed meals put on every test."""
        return MISSED_MEAL * self.meals_behind

    def score(self, characteristic: Characteristic) -> int:
        return self.scores[characteristic]

    def bonus(self, characteristic: Characteristic) -> int:
        return bonus_of(self.scores[characteristic])

    def rank_in(self, skill: str) -> int:
        return self.skills.get(skill) or starting_rank(skill)

    def distressed(self, characteristic: Characteristic) -> bool:
        if characteristic not in MENTAL:
            return False
        bearable = self.bonus(characteristic)
        if self.race == Race.OSTLANDER:
            # Stubborn: the characteristic counts as 10 higher.
            bearable += 1
        return self.stress > bearable

    def leave_fight(self) -> None:
        self.in_fight = FightState()


def new_sheet(name: str, race: Race, scores: Mapping[Characteristic, int]) -> Sheet:
    toughness_bonus = bonus_of(scores[Characteristic.TOUGHNESS])
    wound_threshold = RACES[race].wound_threshold + toughness_bonus
    return Sheet(
        name=name,
        race=race.value,
        scores={characteristic.value: score for characteristic, score in scores.items()},
        hp=wound_threshold + 1,
        max_hp=wound_threshold + 1,
        corruption_threshold=RACES[race].corruption_threshold + toughness_bonus,
        in_fight=FightState(),
    )


def read_sheet(block: Block) -> Sheet:
    scores = {name: block.attribute(name, low=1, high=HIGHEST_SCORE) for name in CHARACTERISTICS}
    who = new_sheet(block.name, block.read("race", race_named, Race.MAN), scores)
    who.skills = block.read("skills", _read_ranks, who.skills)
    # These are lists, so a block that uses two of the spellings has the entries of both.
    for spelling in ("specialisations", "specialisation", "specializations", "specialization"):
        who.specialisations += map(key, block.read(spelling, values.entries, ()))

    spelling = block.spelling("wound threshold", "threshold", "wounds")
    wound_threshold = block.number(spelling, who.wound_threshold, low=0)
    who.hp = who.max_hp = block.number("hp", wound_threshold + 1, low=1)
    who.corruption_threshold = block.number("corruption threshold", who.corruption_threshold, low=1)
    who.stated_soak = block.read("soak", lambda text: values.whole(text, low=0), None)
    who.natural_armour = block.number(block.spelling("armour", "armor"), 0, low=0)
    who.natural_damage = block.number("damage", 0, low=0)
    who.causes = _read_fear(block)
    return who


def _read_ranks(text: str) -> dict[str, int]:
    ranks = values.ratings(text, skill_named)
    for skill, rank in ranks.items():
        if rank not in RANKS and rank != starting_rank(skill):
            raise Refusal(f"{capitalised(skill)} is {rank}, and a rank is from 1 to 5.")
    return {skill: rank for skill, rank in ranks.items() if rank}


def _read_fear(block: Block) -> Fear | None:
    fear = block.number("fear", 0, low=0)
    terror = block.number("terror", 0, low=0)
    chaos = block.flag("chaos")
    if terror:
        return Fear(terror, terror=True, chaos=chaos)
    return Fear(fear, chaos=chaos) if fear else None
