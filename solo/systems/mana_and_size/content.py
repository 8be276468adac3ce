"""What an adventure adds to Mana and Size."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from solo.errors import Where
from solo.rulebook.definitions import Block, Book
from solo.rulebook.gear import ItemModifiers, read_modifiers
from solo.rulebook.words import FreeWords
from solo.systems.mana_and_size.gear import Arms, read_arms
from solo.systems.mana_and_size.sheet import Sheet, read_sheet
from solo.systems.mana_and_size.skills import (
    EVERYDAY,
    FIGHTING,
    GATHERING,
    read_names,
    stat_or_skill_named,
)
from solo.systems.mana_and_size.spells import ARTS, Art, read_art
from solo.text.names import key

_META_LIMIT = 3
_CINEMATIC_META_LIMIT = 5
_UNTRAINED = 'Nobody is trained in "{}", so it counts as 0.'


class Patience(StrEnum):
    """What taking time over a roll gives: +1 a step, or a further die to choose from."""

    BONUS = "bonus"
    DICE = "dice"


class Content(Struct, frozen=True, eq=False, kw_only=True):
    arms: Arms
    modifiers: ItemModifiers
    arts: Mapping[str, Art]
    characters: Mapping[str, Sheet]
    """By key, to be copied. The names that a script can read depend on everybody's skills."""
    skills: frozenset[str]
    """Those that the rules use, that the front matter declares or that somebody has."""
    skill_words: FreeWords
    meta_words: FreeWords
    meta_limit: int
    patience: Patience
    front_matter: Where
    """Where a warning goes that has no line of its own."""


def read_content(book: Book) -> Content:
    front = book.front
    arts = _read_arts(book)
    skills = {*FIGHTING, GATHERING, *front.read("skills", read_names, ())}
    meta: set[str] = set()
    characters = {}
    for name, block in book.characters.items():
        who = _read_character(block, arts)
        characters[name] = who
        skills.update(who.skills, who.arts)
        meta.update(map(key, who.meta))
        for art in who.arts:
            arts.setdefault(art, Art())
    return Content(
        arms=read_arms(book),
        modifiers=read_modifiers(book, stat_or_skill_named),
        arts=arts,
        characters=characters,
        skills=frozenset(skills),
        skill_words=FreeWords("skill", frozenset({*skills, *arts, *EVERYDAY}), _UNTRAINED),
        meta_words=FreeWords("meta-skill", frozenset(meta), _UNTRAINED),
        meta_limit=_CINEMATIC_META_LIMIT if front.flag("cinematic") else _META_LIMIT,
        patience=Patience(front.word("patience", list(Patience), Patience.BONUS)),
        front_matter=front.where,
    )


def _read_arts(book: Book) -> dict[str, Art]:
    declared = dict.fromkeys(book.front.read("arts", read_names, ()), Art())
    defined = {name: read_art(block) for name, block in book.spells.items()}
    return declared | ARTS | defined


def _read_character(block: Block, arts: Mapping[str, Art]) -> Sheet:
    """Read a sheet, given the Arts that are known so far."""
    who = read_sheet(block)
    if who.mana_limit and "arts" not in block:
        who.arts = [skill for skill in who.skills if skill in arts]
    for art in who.arts:
        # A new Art with no rating may be a known one misspelt.
        if art not in who.skills and art not in arts:
            warning = FreeWords("Art", frozenset(arts), _UNTRAINED).doubt(art)
            if warning:
                block.report.warning(block.fields["arts"].where, "unknown-spell", warning)
    return who
