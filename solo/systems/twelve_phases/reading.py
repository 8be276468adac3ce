"""Reads a hero's or a foe's block."""

from collections.abc import Callable
from typing import TypeVar

from solo import limits
from solo.model.world import stow
from solo.rulebook import values
from solo.rulebook.amounts import read_amount
from solo.rulebook.definitions import Block
from solo.systems.twelve_phases import feats, phases, skills
from solo.systems.twelve_phases.classes import CLASSES
from solo.systems.twelve_phases.gear import UNARMED
from solo.systems.twelve_phases.kit import Kit
from solo.systems.twelve_phases.sheet import Sheet
from solo.text.names import key

T = TypeVar("T")

TYPES = values.entries(
    "animal, humanoid, undead, vermin, construct, magical beast, aberration, dragon, elemental, "
    "fey, giant, monstrous humanoid, ooze, outsider, plant"
)

_HIGHEST_LEVEL = 40
_ANY = (-limits.NUMBER, limits.NUMBER)

# Each value that a block may state outright: its range, and its other names.
_STATED: dict[str, tuple[tuple[int, int], tuple[str, ...]]] = {
    "speed": ((0, phases.MOST_SPEED), ()),
    "initiative": (_ANY, ()),
    "ac": (_ANY, ("armour class", "armor class")),
    "attack": (_ANY, ("attack bonus",)),
    "base attack": ((0, _HIGHEST_LEVEL), ("bab",)),
    "threat": ((2, 20), ()),
    "fortitude": (_ANY, ("fort",)),
    "reflex": (_ANY, ("ref",)),
    "will": (_ANY, ()),
}


def read_sheet(kit: Kit, block: Block) -> Sheet:
    class_name = _class_name(block)
    who = Sheet(
        name=block.name,
        class_name=class_name,
        level=block.number("level", 1, 1, _HIGHEST_LEVEL),
        scores={
            short: block.attribute(_spelling(block, short, long))
            for short, long in skills.ABILITIES.items()
        },
        ranks=block.read("skills", skills.skill_ratings, {}),
        experience=block.read("experience", skills.skill_ratings, {}),
        profession=block.read("profession", skills.skill_ratings, {}),
        feats=_list(block, "feats", lambda text: feats.feat_named(text, _weapon(kit, block))),
        enemies=_list(block, _spelling(block, "favoured enemy", "favored enemy"), creature_named),
        alignment=block.read("alignment", str, ""),
        race=block.read("race", key, "human"),
        creature_type=creature_type(block),
        steady=block.flag("steady"),
        stated_damage=block.read("damage", read_amount, None),
        natural_weapon=block.read("weapon", str, ""),
    )
    if key(who.natural_weapon) in kit.armoury.weapons:
        stow(who.pack, who.natural_weapon)
        who.natural_weapon = ""
    if "spells" in block:
        who.spells = _list(block, "spells", lambda text: values.spell(text, kit.spells))
    for name, (bounds, other_names) in _STATED.items():
        if (spelling := _spelling(block, name, *other_names)) in block:
            who.stated[name] = block.number(spelling, bounds[0], *bounds)
    who.settle_hp()
    who.extra_hp = block.number(_spelling(block, "hp", "hit points"), who.max_hp, 1) - who.max_hp
    who.settle_hp()
    return who


def creature_named(text: str) -> str:
    """The key of a foe's name, or of a type of creature in the singular."""
    name = key(text)
    singular = name.removesuffix("s")
    return "humanoid" if singular == "human" else singular if singular in TYPES else name


def creature_type(block: Block) -> str:
    return block.read("type", creature_named, "humanoid" if "class" in block else "")


def _class_name(block: Block) -> str:
    def named(text: str) -> str:
        return values.one_of(text, CLASSES, "class")

    if block.kind == "hero":
        return block.require("class", named, "fighter")
    return block.read("class", named, "")


def _spelling(block: Block, *names: str) -> str:
    """Whichever of some names for one key the block uses, or else the first."""
    return next((name for name in names if name in block), names[0])


def _list(block: Block, name: str, each: Callable[[str], T]) -> list[T]:
    return (
        block.read(name, lambda text: [each(entry) for entry in values.entries(text)], None) or []
    )


def _weapon(kit: Kit, block: Block) -> str:
    """The kind of the first weapon in the block's gear."""
    weapons, gear = kit.armoury.weapons, block.read("gear", values.pack, None) or {}
    return next((weapons[item].kind for item in gear if item in weapons), UNARMED.kind)
