"""A Percentile character, and how one is read from a block."""

from msgspec import Struct

from solo.errors import Refusal
from solo.rulebook import values
from solo.rulebook.definitions import Block
from solo.rulebook.health import Mortal
from solo.systems.percentile.races import RACES, race_named
from solo.systems.percentile.skills import (
    CHARACTERISTICS,
    MENTAL,
    RANKS,
    skill_named,
    starting_rank,
)
from solo.text.english import capitalised
from solo.text.names import key

MEAT = "meat"


class Dread(Struct, frozen=True):
    """Something frightening."""

    rating: int
    terror: bool = False
    chaos: bool = False

    def __str__(self) -> str:
        return f"{'Terror' if self.terror else 'Fear'} {self.rating}"


class Bearing(Struct):
    """What a character has only for the length of a fight."""

    initiative: int = 0
    stance: str = "attack"
    """The kind of attack last made, which holds until the next turn."""
    aiming: bool = False
    quarry: str = ""
    """The id of the opponent that this character is fighting."""
    weapon: str = ""
    """The name of the weapon that the player picked, if they did."""
    faced: list[str] = []
    """The kinds of foe whose Fear or Terror has been tested."""


class Sheet(Mortal, kw_only=True):
    """`hp` is the wounds that would still put the character out: one more than they can bear."""

    race: str
    scores: dict[str, int]
    corruption_threshold: int
    skills: dict[str, int] = {}
    specialisations: list[str] = []
    stress: int = 0
    corruption: int = 0
    mutations: int = 0
    missed_meals: int = 0
    raging: bool = False
    collapsed: bool = False
    terrified: bool = False
    """Whether the next turn in a fight is lost."""
    dread: Dread | None = None
    hide: int = 0
    """Armour that is not gear."""
    claws: int = 0
    """Damage when unarmed."""
    stated_soak: int | None = None
    bearing: Bearing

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
    def meals_behind(self) -> int:
        """The missed meals that count. Meat in the pack is as good as eaten."""
        meat = self.pack[MEAT].count if MEAT in self.pack else 0
        return max(0, self.missed_meals - meat)

    @property
    def hunger(self) -> int:
        """The penalty on every test."""
        return 10 * self.meals_behind

    def bonus(self, characteristic: str) -> int:
        return self.scores[characteristic] // 10

    def rank(self, skill: str) -> int:
        return self.skills.get(skill) or starting_rank(skill)

    def distressed(self, characteristic: str) -> bool:
        bearable = self.bonus(characteristic) + (self.race == "ostlander")
        return characteristic in MENTAL and self.stress > bearable


def new_sheet(name: str, race: str, scores: dict[str, int]) -> Sheet:
    toughness_bonus = scores["toughness"] // 10
    hp = RACES[race].wounds + toughness_bonus + 1
    return Sheet(
        name=name,
        race=race,
        scores=scores,
        hp=hp,
        max_hp=hp,
        corruption_threshold=RACES[race].corruption + toughness_bonus,
        bearing=Bearing(),
    )


def read_sheet(block: Block) -> Sheet:
    scores = {name: block.attribute(name, 1, 100) for name in CHARACTERISTICS}
    who = new_sheet(block.name, block.read("race", race_named, "man"), scores)
    who.skills = block.read("skills", _ranks, who.skills)
    for field in ("specialisations", "specialisation", "specializations", "specialization"):
        who.specialisations += map(key, block.read(field, values.entries, ()))

    threshold = who.wound_threshold
    for field in ("wounds", "threshold", "wound threshold"):
        threshold = block.number(field, threshold, low=0)
    who.hp = who.max_hp = block.number("hp", threshold + 1, low=1)
    who.corruption_threshold = block.number("corruption threshold", who.corruption_threshold, low=1)
    who.stated_soak = block.read("soak", lambda text: values.whole(text, 0), None)
    who.hide = block.number("armour", block.number("armor", 0, low=0), low=0)
    who.claws = block.number("damage", 0, low=0)

    fear, terror = block.number("fear", 0, low=0), block.number("terror", 0, low=0)
    chaos = block.flag("chaos")
    if fear or terror:
        who.dread = Dread(terror or fear, bool(terror), chaos)
    return who


def _ranks(text: str) -> dict[str, int]:
    ranks = values.ratings(text, skill_named)
    for skill, rank in ranks.items():
        if rank not in RANKS and rank != starting_rank(skill):
            raise Refusal(f"{capitalised(skill)} is {rank}, and a rank is from 1 to 5.")
    return {skill: rank for skill, rank in ranks.items() if rank}
