"""What a spell is, and reading an adventure's own. The standard ones are in `spell_list.py`."""

import re
from typing import Literal

from msgspec import Struct

from solo.errors import Refusal
from solo.model.situation import Condition
from solo.rulebook import values
from solo.rulebook.amounts import Amount, read_amount
from solo.rulebook.definitions import Block
from solo.systems.twelve_phases.boons import Boon
from solo.systems.twelve_phases.classes import CASTERS, ClassName, class_named
from solo.systems.twelve_phases.skills import save_named
from solo.text.english import counted
from solo.text.names import key

_MOST_USES = 99

_SAVE = re.compile(
    r"(?P<name>[a-z]+)(?: dc)?(?: (?P<dc>[0-9]+))?(?: for)?(?: (?P<effect>half|halves|negates))?"
)


class Save(Struct, frozen=True):
    name: str
    dc: int | None
    """None where it follows from the spell's level and the caster."""
    negates: bool
    """Whether it stops all of the damage, and not half."""


class Affliction(Struct, frozen=True):
    """A condition that a spell lays on whoever fails to save."""

    condition: Condition
    label: str
    rounds: int
    only: Literal["living", "humanoid", ""] = ""

    def __str__(self) -> str:
        only = f" if {self.only}" if self.only else ""
        return f"{self.condition} for {counted(self.rounds, 'round')}{only}"


class Spell(Struct, frozen=True):
    key: str
    name: str
    classes: tuple[ClassName, ...]
    uses: int
    level: int
    damage: Amount | None
    healing: Amount | None
    save: Save | None
    is_carried: bool = False
    """Whether the hero has brought it from another adventure, so that nobody else knows it."""
    is_standard: bool = False
    area: bool = False
    """Whether it falls on every foe, or as a boon on every friend."""
    affliction: Affliction | None = None
    boon: Boon | None = None

    @property
    def pool(self) -> str:
        """What its uses are counted under. Standard spells of one level share theirs."""
        return f"(level {self.level})" if self.is_standard else self.key

    @property
    def is_hostile(self) -> bool:
        return self.damage is not None or self.affliction is not None

    @property
    def effect(self) -> str:
        """What it does in a fight, in a few words."""
        if self.healing:
            return f"heals {self.healing}"
        if self.boon:
            return f"{self.boon}{' for your side' if self.area else ''}"
        if self.affliction:
            return f"{'every foe ' if self.area else ''}{self.affliction}"
        if self.damage is None:
            return ""
        or_half = " or half" if self.save and not self.save.negates else ""
        return f"{self.damage} damage{or_half}{' to every foe' if self.area else ''}"


def read_spell(block: Block) -> Spell:
    healing = block.read(block.spelling("heal", "healing"), read_amount, None)
    damage = block.read("damage", read_amount, None)
    if damage and healing:
        block.report.error(block.where, "bad-value", f"{block.name} can harm or heal, not both.")
    return Spell(
        key=block.key,
        name=block.name,
        classes=block.read(block.spelling("classes", "class"), _read_classes, CASTERS),
        uses=block.read("uses", _read_uses, 1),
        level=block.number("level", 1, low=0, high=9),
        damage=damage,
        healing=healing,
        save=block.read("save", _read_save, None),
        is_carried=block.is_carried,
    )


def _read_classes(text: str) -> tuple[ClassName, ...]:
    if key(text) == "none":
        return ()
    return tuple(class_named(name) for name in values.entries(text))


def _read_uses(text: str) -> int:
    return values.whole(key(text).removesuffix("per rest"), 1, _MOST_USES)


def _read_save(text: str) -> Save | None:
    words = key(text.replace(",", " "))
    if words in ("none", "no"):
        return None
    if not (parts := _SAVE.fullmatch(words)):
        raise Refusal(f'Write a save like "reflex half" or "will 14 negates", not "{text}".')
    dc = values.whole(parts["dc"]) if parts["dc"] else None
    return Save(save_named(parts["name"]), dc, negates=parts["effect"] == "negates")
