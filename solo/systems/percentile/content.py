"""What an adventure adds to Percentile."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from solo.rulebook.definitions import Book
from solo.rulebook.gear import Armoury, ItemModifiers, read_modifiers
from solo.rulebook.words import FreeWords
from solo.systems.percentile.gear import Weapon, read_gear
from solo.systems.percentile.sheet import Sheet, read_sheet
from solo.systems.percentile.skills import BASIC, subject_named


class Content(Struct, frozen=True, eq=False):
    modifiers: ItemModifiers
    armoury: Armoury[Weapon, int]
    equipment: frozenset[str]
    """The keys of the items that change a number while they are carried."""
    characters: Mapping[str, Sheet]
    """The characters as defined, by key. The game is given only copies."""
    skills: FreeWords
    """The basic skills, and the advanced ones that some character has."""
    specialisations: FreeWords
    readable_skills: frozenset[str]
    """The skills whose rank a script can read: the basic ones, and any of a ready-made hero."""
    is_for_any_rules: bool
    """Whether the script knows nothing of these rules' meals, stress and specialisations."""


def read_content(book: Book) -> Content:
    modifiers = read_modifiers(book, subject_named)
    armoury = read_gear(book)
    characters = {key: read_sheet(block) for key, block in book.characters.items()}
    heroes = [characters[key] for key, block in book.characters.items() if block.kind == "hero"]
    skills = FreeWords(
        kind="skill",
        known=_skills_of(characters.values()),
        warning='Nobody has a rank in "{}", so this fails with no roll.',
        strict=True,
        stray_words=True,
    )
    specialisations = FreeWords(
        kind="specialisation",
        known=frozenset(name for who in characters.values() for name in who.specialisations),
        warning='Nobody specialises in "{}", so it adds nothing.',
        stray_words=True,
    )
    return Content(
        modifiers=modifiers,
        armoury=armoury,
        equipment=armoury.items | modifiers.items,
        characters=characters,
        skills=skills,
        specialisations=specialisations,
        readable_skills=_skills_of(heroes),
        is_for_any_rules=book.is_for_any_rules,
    )


def _skills_of(characters: Iterable[Sheet]) -> frozenset[str]:
    return frozenset(BASIC).union(skill for who in characters for skill in who.skills)
