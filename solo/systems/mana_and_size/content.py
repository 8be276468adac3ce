"""What an adventure adds to Mana and Size."""

from collections.abc import Collection, Iterable, Mapping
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
    equipment: frozenset[str]
    """The keys of the items that change a number while they are carried."""
    arts: Mapping[str, Art]
    characters: Mapping[str, Sheet]
    """By key, to be copied. The names that a script can read depend on everybody's skills."""
    skills: frozenset[str]
    """Those that the rules use, that the front matter declares or that somebody has."""
    hero_skills: frozenset[str]
    """The same, without those that only foes and allies have."""
    hero_meta: frozenset[str]
    """The ready-made heroes' meta-skills."""
    skill_words: FreeWords
    meta_words: FreeWords
    meta_limit: int
    patience: Patience
    is_for_any_rules: bool
    """If so the script knows nothing of `time`, and its checks test only the usual skills."""
    front_matter: Where
    """Where a warning goes that has no line of its own."""


def read_content(book: Book) -> Content:
    front = book.front
    characters = {name: read_sheet(block) for name, block in book.characters.items()}
    everyone = characters.values()
    heroes = [who for name, who in characters.items() if book.characters[name].kind == "hero"]
    arts = _read_arts(book)
    rated = {*arts, *[art for who in everyone for art in who.arts if art in who.skills]}
    arts |= {art: Art() for who in everyone for art in who.arts if art not in arts}
    for name, block in book.characters.items():
        _proofread_arts(block, characters[name], rated)
        _infer_arts(block, characters[name], arts)
    declared = {*FIGHTING, GATHERING, *front.read("skills", read_names, ())}
    skills = _skills_of(everyone) | declared
    arms, modifiers = read_arms(book), read_modifiers(book, stat_or_skill_named)
    return Content(
        arms=arms,
        modifiers=modifiers,
        equipment=arms.items | modifiers.items,
        arts=arts,
        characters=characters,
        skills=skills,
        hero_skills=_skills_of(heroes) | declared,
        hero_meta=_meta_of(heroes),
        skill_words=FreeWords("skill", frozenset({*skills, *arts, *EVERYDAY}), _UNTRAINED),
        meta_words=FreeWords("meta-skill", _meta_of(everyone), _UNTRAINED),
        meta_limit=_CINEMATIC_META_LIMIT if front.flag("cinematic") else _META_LIMIT,
        patience=Patience(front.word("patience", list(Patience), Patience.BONUS)),
        is_for_any_rules=book.is_for_any_rules,
        front_matter=front.where,
    )


def _read_arts(book: Book) -> dict[str, Art]:
    declared = dict.fromkeys(book.front.read("arts", read_names, ()), Art())
    defined = {name: read_art(block) for name, block in book.spells.items()}
    return declared | ARTS | defined


def _infer_arts(block: Block, who: Sheet, arts: Collection[str]) -> None:
    """A mage with no `arts:` line has every Art that is among their skills."""
    if who.mana_limit and "arts" not in block:
        who.arts = [skill for skill in who.skills if skill in arts]


def _proofread_arts(block: Block, who: Sheet, known: Collection[str]) -> None:
    """A new Art that nobody has a rating in may be a known one misspelt."""
    for art in who.arts:
        if art in known:
            continue
        if warning := FreeWords("Art", frozenset(known), _UNTRAINED).doubt(art):
            block.report.warning(block.fields["arts"].where, "unknown-spell", warning)


def _skills_of(characters: Iterable[Sheet]) -> frozenset[str]:
    return frozenset(name for who in characters for name in (*who.skills, *who.arts))


def _meta_of(characters: Iterable[Sheet]) -> frozenset[str]:
    return frozenset(key(name) for who in characters for name in who.meta)
