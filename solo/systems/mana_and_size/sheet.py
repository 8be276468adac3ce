"""A character: six stats, Size, skills, meta-skills and Arts, and what follows from them."""

from collections.abc import Iterable
from typing import Literal

from solo import limits
from solo.model.grades import Grade
from solo.model.rolls import Term
from solo.rulebook.definitions import Block
from solo.rulebook.health import Mortal
from solo.systems.mana_and_size.races import read_size, size_modifier
from solo.systems.mana_and_size.skills import (
    GATHERING,
    STATS,
    MetaUse,
    Stat,
    read_meta,
    read_names,
    read_skills,
)
from solo.text.names import key

Derived = Literal["hp", "mana", "attack", "damage", "defence", "armour", "knockdown", "initiative"]
"""The values that follow from the rules, unless a character's block states them."""

_LEAST_STATED: dict[Derived, int] = {
    "hp": 1,
    "mana": 0,
    "attack": -limits.NUMBER,
    "damage": -limits.NUMBER,
    "defence": -limits.NUMBER,
    "armour": 0,
    "knockdown": -limits.NUMBER,
    "initiative": -limits.NUMBER,
}
_SPELLINGS: dict[Derived, tuple[str, ...]] = {
    "defence": ("defense", "defence"),
    "armour": ("armor", "armour"),
}


class Sheet(Mortal, kw_only=True):
    stats: dict[str, int]
    """As bought, before Size."""
    size: int = 0
    skills: dict[str, int] = {}
    meta: dict[str, int] = {}
    """By name as written, since these often hold somebody's name."""
    arts: list[str] = []
    stated: dict[str, int] = {}
    """Derived values that the character's block gives outright."""
    mana: int = 0
    points: int = 0
    """Those from growth that are not yet spent."""
    aid: Term | None = None
    """What a free-form spell will add to the next check."""
    # The fight's state, which a save keeps loose on the sheet.
    initiative: int | None = None
    down: bool = False
    botched: bool = False
    """Whether the next turn is lost to a botch."""
    prepared: bool = False
    """Whether the last turn went on preparing a spell."""
    healings: int = 0
    """The healing spells cast in this fight."""
    aim: str = ""
    """The id of the foe whom the hero last turned to, and at whom the short menu is aimed."""

    def stat(self, stat: Stat) -> int:
        return self.stats[stat] + size_modifier(self.size, stat)

    def skill(self, name: str) -> int:
        return self.skills.get(name, 0)

    def meta_rating(self, name: str) -> int:
        return sum([rating for own, rating in self.meta.items() if key(own) == name])

    def meta_terms(self, uses: Iterable[MetaUse]) -> tuple[Term, ...]:
        found = []
        for use in uses:
            for name, rating in self.meta.items():
                if key(name) == use.key:
                    found.append(Term(name, use.sign * rating))
        return tuple(found)

    def stated_value(self, name: Derived) -> int | None:
        return self.stated.get(name)

    def stated_or(self, name: Derived, by_the_rules: int) -> int:
        return self.stated.get(name, by_the_rules)

    @property
    def hp_limit(self) -> int:
        by_the_rules = max(1, self.stat(Stat.STRENGTH) + self.stat(Stat.DRIVE) + 10)
        return self.stated_or("hp", by_the_rules)

    @property
    def mana_limit(self) -> int:
        if "mana" in self.stated:
            return self.stated["mana"]
        gathering = self.skills.get(GATHERING)
        return self.stat(Stat.DRIVE) + gathering if gathering else 0

    @property
    def knockdown(self) -> int:
        """The most damage in one hit that leaves this character standing."""
        return self.stated_or("knockdown", self.stat(Stat.STRENGTH) + 5)

    def refresh(self) -> None:
        """Work out the hit points, and fill them and the mana."""
        self.max_hp = self.hp_limit
        self.hp = self.max_hp
        self.mana = self.mana_limit

    def end_action(self, grade: Grade) -> None:
        """After a rolled action in a fight, preparation is gone, and a botch costs a turn."""
        # A free choice may have been botched earlier in this turn.
        self.botched = self.botched or grade is Grade.FUMBLE
        self.prepared = False

    def leave_fight(self) -> None:
        self.initiative = None
        self.down = False
        self.botched = False
        self.prepared = False
        self.healings = 0
        self.aim = ""


def read_sheet(block: Block) -> Sheet:
    sheet = Sheet(
        name=block.name,
        hp=0,
        max_hp=0,
        stats={name: block.attribute(name) for name in STATS},
        size=read_size(block),
        skills=block.read("skills", read_skills, {}),
        meta=block.read("meta", read_meta, {}),
        arts=block.read("arts", read_names, []),
        stated=_read_stated(block),
    )
    sheet.refresh()
    return sheet


def _read_stated(block: Block) -> dict[str, int]:
    stated: dict[str, int] = {}
    for name, least in _LEAST_STATED.items():
        spelling = block.spelling(*_SPELLINGS.get(name, (name,)))
        if spelling in block:
            stated[name] = block.number(spelling, default=1, low=least)
    return stated
