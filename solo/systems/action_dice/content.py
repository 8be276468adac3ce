"""What an adventure adds to Action Dice."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from enum import StrEnum
from functools import partial

from msgspec import Struct

from solo.errors import Refusal
from solo.rulebook import values
from solo.rulebook.definitions import Block, Book
from solo.rulebook.gear import Armoury, ItemModifiers, read_modifiers
from solo.systems.action_dice import gear
from solo.systems.action_dice.gear import Armour, Modes
from solo.systems.action_dice.sheet import Sheet
from solo.systems.action_dice.skills import (
    ATTRIBUTES,
    SKILLS,
    family,
    read_ranks,
    spelt,
    subject_named,
)
from solo.systems.action_dice.spells import Spell, read_spells
from solo.text.names import did_you_mean


class DrainRule(StrEnum):
    """Whether a caster may take drain, and whether others may take it for them."""

    YES = "yes"
    NO = "no"
    SHARED = "shared"


class Content(Struct, frozen=True, eq=False):
    for_any_rules: bool
    """Whether the script knows nothing of these rules: of karma, `lethal:` or `ablaze`."""
    drain: DrainRule
    modifiers: ItemModifiers
    story_items: frozenset[str]
    """The keys of the adventure's own items, which a new hero cannot simply take."""
    armoury: Armoury[Modes, Armour]
    spells: Mapping[str, Spell]
    skills: frozenset[str]
    """Every skill, with the vehicles, topics and schools that the adventure's characters have."""
    groups: tuple[str, ...]
    """The weapon groups that the adventure adds, each of which is a further skill under Body."""

    def can_cast(self, who: Sheet, spell: str) -> bool:
        known = spell in who.spells and spell in self.spells
        return known and self.spells[spell].uses_left(who) != 0


def read_content(book: Book) -> Content:
    armoury = gear.read_gear(book)
    groups = _groups_in(book, armoury)
    return Content(
        for_any_rules=book.is_for_any_rules,
        drain=DrainRule(book.front.word("drain", list(DrainRule), DrainRule.YES)),
        modifiers=read_modifiers(book, partial(subject_named, groups=groups)),
        story_items=frozenset(book.items),
        armoury=armoury,
        spells=read_spells(book),
        skills=_skills_in(book, groups),
        groups=groups,
    )


def _groups_in(book: Book, armoury: Armoury[Modes, Armour]) -> tuple[str, ...]:
    """The groups that weapons are put in, and then those that are only trained."""
    of_weapons = {modes[0].training for modes in armoury.weapons.values()}.difference(SKILLS)
    groups = sorted(of_weapons)
    for block in book.characters.values():
        for name in _empty_groups(block, of_weapons):
            message = f'"{name}" is read as a weapon group, but no weapon has "group: {name}".'
            block.report.warning(block.fields["skills"].where, "unknown-skill", message)
            groups.append(name)
    return tuple(dict.fromkeys(groups))


def _empty_groups(block: Block, of_weapons: Collection[str]) -> list[str]:
    """A character's skills that are like no other. One that is like another is a slip."""
    known = [*SKILLS, *ATTRIBUTES, *of_weapons]
    if "skills" in block:
        # A bad list is reported when its character is read.
        with suppress(Refusal):
            names = values.ratings(block.fields["skills"].value, spelt)
            strange = [name for name in names if name and family(name) not in known]
            return [name for name in strange if not did_you_mean(name, known)]
    return []


def _skills_in(book: Book, groups: Collection[str]) -> frozenset[str]:
    skills = set(SKILLS)
    for block in book.characters.values():
        if "skills" in block:
            with suppress(Refusal):
                skills.update(read_ranks(block.fields["skills"].value, groups))
    return frozenset(skills.difference(groups))
