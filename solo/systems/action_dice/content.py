"""What an adventure adds to Action Dice, and what of it each character has."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from enum import StrEnum
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from solo.errors import Refusal
from solo.rulebook import values
from solo.rulebook.definitions import Block, Book
from solo.rulebook.gear import Armoury, ItemModifiers, read_modifiers
from solo.systems.action_dice import gear
from solo.systems.action_dice.gear import Armour, Modes, Weapon
from solo.systems.action_dice.sheet import Sheet
from solo.systems.action_dice.skills import (
    ATTRIBUTES,
    SKILLS,
    Skill,
    attribute_of,
    family,
    read_ranks,
    spelt,
    subject_named,
)
from solo.systems.action_dice.spells import Spell, read_spells
from solo.text.names import did_you_mean, key

_SOAK_AS_DEFENCE = 1.5
"""What heavy armour's point off all damage counts for, in points of defence."""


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

    def weapons_of(self, who: Sheet) -> list[Weapon]:
        """Every way in which a character can attack, with bare hands last."""
        if who.summoner:
            return list(gear.MONSTER_WEAPONS)
        weapons = [mode for modes in self.armoury.weapons_of(who) for mode in modes]
        if self._pistols(who) > 1:
            weapons = [_as_one_of_a_pair(weapon) for weapon in weapons]
        for name in who.spells:
            if self.can_cast(who, name) and (spell_weapon := self.spells[name].weapon):
                weapons.append(spell_weapon)
        weapons.append(gear.NATURAL_WEAPONS.get(who.natural_weapon, gear.UNARMED))
        # A pack may hold the same weapon under two of its names.
        by_title = {key(weapon.title): weapon for weapon in weapons}
        return list(by_title.values())

    def ready_weapons(self, who: Sheet) -> list[Weapon]:
        """The one or two that a character is best with, by their sheet alone."""

        def skill(weapon: Weapon) -> int:
            return who.attributes[attribute_of(weapon.training)] + who.ranks(weapon.training)

        def rating(weapon: Weapon) -> tuple[int, int]:
            bonus_dice = weapon.attack + weapon.damage
            return skill(weapon) + bonus_dice + weapon.hit_dice, weapon.targets

        first, *others = sorted(self.weapons_of(who), key=rating, reverse=True)
        for weapon in others:
            if weapon is gear.UNARMED and not who.ranks(Skill.UNARMED):
                continue
            if skill(weapon) > skill(first) or not first.outdoes(weapon):
                return [first, weapon]
        return [first]

    def worn(self, who: Sheet) -> Armour | None:
        """The armour that protects a character best, of those that they carry."""

        def protection(armour: Armour) -> float:
            if armour.kind == "heavy":
                return armour.bonus + _SOAK_AS_DEFENCE
            return armour.bonus + who.ranks(Skill.DODGE)

        suits = [armour for armour in self.armoury.armours_of(who) if armour.kind != "shield"]
        return max(suits, key=protection) if suits else None

    def soaks(self, who: Sheet) -> Armour | None:
        """The heavy armour that takes 1 off all damage to a character, if they wear any."""
        armour = self.worn(who)
        return armour if armour and armour.kind == "heavy" else None

    def dodge(self, who: Sheet) -> int:
        """A character's dodge, which light armour adds to and heavy armour replaces."""
        ranks = who.ranks(Skill.DODGE)
        if armour := self.worn(who):
            return armour.bonus if armour.kind == "heavy" else ranks + armour.bonus
        return ranks

    def shield_points(self, who: Sheet) -> int:
        armours = self.armoury.armours_of(who)
        points = [armour.bonus for armour in armours if armour.kind == "shield"]
        return max([0, *points])

    def _pistols(self, who: Sheet) -> int:
        weapons = self.armoury.weapons
        return sum(
            stack.count
            for item, stack in who.pack.items()
            if item in weapons and weapons[item][0].skill is Skill.PISTOLS
        )


def _as_one_of_a_pair(weapon: Weapon) -> Weapon:
    """Two pistols attack two enemies at once."""
    return replace(weapon, targets=2) if weapon.skill is Skill.PISTOLS else weapon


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
