"""The adventure's spells, read from its `## Spell:` blocks."""

import re

from msgspec import Struct

from solo.errors import Refusal
from solo.rulebook import uses, values
from solo.rulebook.amounts import Amount, read_amount
from solo.rulebook.definitions import Block
from solo.systems.twelve_phases.classes import CASTERS, CLASSES
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import save_named
from solo.text.names import key

MOST_USES = 99

_SAVE = re.compile(r"([a-z]+)(?: dc)?(?: ([0-9]+))?(?: for)?(?: (half|halves|negates))?")


class Save(Struct, frozen=True):
    name: str
    dc: int | None
    """None where it follows from the spell's level and the caster."""
    negates: bool


class Spell(Struct, frozen=True):
    key: str
    name: str
    classes: list[str]
    uses: int
    level: int
    damage: Amount | None
    healing: Amount | None
    save: Save | None

    def left(self, who: Sheet) -> int:
        return uses.left(who.cast, self.key, self.uses)

    def spend(self, who: Sheet) -> None:
        uses.spend(who.cast, self.key)

    def dc(self, caster: Sheet) -> int:
        if self.save and self.save.dc is not None:
            return self.save.dc
        return 10 + self.level + caster.modifier(caster.calling.casts_with or "cha")


def read_spell(block: Block) -> Spell:
    healing = block.read("heal", read_amount, block.read("healing", read_amount, None))
    damage = block.read("damage", read_amount, None)
    if damage and healing:
        block.report.error(block.where, "bad-value", f"{block.name} can harm or heal, not both.")
    return Spell(
        key=block.key,
        name=block.name,
        classes=block.read("classes", _classes, block.read("class", _classes, CASTERS)),
        uses=block.read("uses", _uses, 1),
        level=block.number("level", 1, 0, 9),
        damage=damage,
        healing=healing,
        save=block.read("save", _save, None),
    )


def _classes(text: str) -> list[str]:
    if key(text) == "none":
        return []
    return [values.one_of(name, CLASSES, "class") for name in values.entries(text)]


def _uses(text: str) -> int:
    return values.whole(key(text).removesuffix("per rest"), 1, MOST_USES)


def _save(text: str) -> Save | None:
    words = key(text.replace(",", " "))
    if words in ("none", "no"):
        return None
    if not (parts := _SAVE.fullmatch(words)):
        raise Refusal(f'Write a save like "reflex half" or "will 14 negates", not "{text}".')
    dc = values.whole(parts[2]) if parts[2] else None
    return Save(save_named(parts[1]), dc, parts[3] == "negates")
