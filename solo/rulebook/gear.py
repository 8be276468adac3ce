"""What an adventure's items do in every system."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Generic, TypeVar

from msgspec import Struct

from solo.errors import Refusal
from solo.model.rolls import Term
from solo.model.world import Character
from solo.rulebook import values
from solo.rulebook.common import APPROACHES, Gear
from solo.rulebook.definitions import Block, Book
from solo.text.names import key, near_miss

W = TypeVar("W")
A = TypeVar("A")

_MOST_PROOFREAD = 200
"""Characters whose gear is searched for misspelt weapons, which is slow in a cast of thousands."""


class ItemModifiers(Struct, frozen=True, eq=False):
    """The `modifier: -1 diplomacy` lines of the items, which hold while an item is carried."""

    by_subject: Mapping[str, list[tuple[str, Term]]]
    """For each skill or attribute, the key of each item that bears on it, and its term."""

    @property
    def items(self) -> frozenset[str]:
        """The keys of those that have such a line."""
        return frozenset(item for bearing in self.by_subject.values() for item, _ in bearing)

    def on(self, who: Character, *subjects: str) -> tuple[Term, ...]:
        """The terms that a character's pack adds to a roll of these skills or attributes."""
        found = []
        for subject in subjects:
            for item, term in self.by_subject.get(subject, ()):
                if item in who.pack:
                    found.append(term)
        return tuple(found)


def read_modifiers(book: Book, subject_named: Callable[[str], str]) -> ItemModifiers:
    """`subject_named` gives the key of a skill or an attribute, or refuses the name."""

    def unless_an_approach(item: Block, name: str) -> str | None:
        if key(name) not in APPROACHES:
            return subject_named(name)
        with suppress(Refusal):
            return None if book.in_common_words(item) else subject_named(name)
        return None

    return _modifiers(book, unless_an_approach)


def approach_modifiers(book: Book) -> ItemModifiers:
    """Those on the common approaches, which are in steps."""
    return _modifiers(book, lambda _item, name: key(name) if key(name) in APPROACHES else None)


def _modifiers(book: Book, subject_of: Callable[[Block, str], str | None]) -> ItemModifiers:
    def read(item: Block, text: str) -> list[tuple[str, int]]:
        found = []
        for entry in values.entries(text):
            term = values.modifier(entry)
            if term is None:
                raise Refusal(f'Write a sign, a number and what it helps, not "{entry}".')
            if subject := subject_of(item, term.label):
                found.append((subject, term.value))
        return found

    by_subject: dict[str, list[tuple[str, Term]]] = {}
    for name, item in book.items.items():
        for subject, value in item.read("modifier", partial(read, item), ()):
            by_subject.setdefault(subject, []).append((name, Term(item.name, value)))
    return ItemModifiers(by_subject)


def also_spelt(table: Mapping[str, A], spellings: Mapping[str, str]) -> dict[str, A]:
    """A table with its entries under their other names too. `spellings` gives the usual name."""
    others = {other: table[usual] for other, usual in spellings.items() if usual in table}
    return {**table, **others}


def by_every_spelling(armours: Mapping[str, A]) -> dict[str, A]:
    """The armours, with "mail" also as "mail armour", and any "armour" also as "armor"."""
    found: dict[str, A] = {}
    for name, armour in armours.items():
        stem = name.removesuffix(" armour")
        found |= dict.fromkeys((name, f"{stem} armour", f"{stem} armor"), armour)
    return found


class Variant(Struct, frozen=True):
    """What an item adds to the weapon or armour that it is `like:`, in the system's own terms."""

    block: Block
    attack: int
    damage: int
    armour: int


class Armoury(Struct, Generic[W, A], frozen=True, eq=False):
    """A system's weapons and armours by key, together with the adventure's items made from them."""

    weapons: Mapping[str, W]
    armours: Mapping[str, A]
    charms: Mapping[str, int]
    """The `armour:` of each item that is not itself armour, such as a ring."""

    @property
    def items(self) -> frozenset[str]:
        return frozenset([*self.weapons, *self.armours, *self.charms])

    def weapons_of(self, who: Character) -> list[W]:
        return [self.weapons[item] for item in who.pack if item in self.weapons]

    def armours_of(self, who: Character) -> list[A]:
        return [self.armours[item] for item in who.pack if item in self.armours]

    def extra_armour(self, who: Character) -> int:
        return sum([bonus for item, bonus in self.charms.items() if item in who.pack])


def read_armoury(
    book: Book,
    weapons: Mapping[str, W],
    armours: Mapping[str, A],
    make_weapon: Callable[[W, Variant], W],
    make_armour: Callable[[A, Variant], A],
    common: Mapping[Gear, str] | None = None,
    step: int = 1,
) -> Armoury[W, A]:
    """The book's items, laid over the system's own weapons and armours.

    `common` gives the system's own name for each common kind of gear.
    """
    meanings = {str(kind): own for kind, own in (common or {}).items()}
    meanings |= {kind.replace("armour", "armor"): own for kind, own in meanings.items()}
    all_weapons, all_armours = dict(weapons), dict(armours)
    charms = {}
    for name, item in book.items.items():
        # An item that is named for a weapon or an armour is one, without saying so.
        like = item.word("like", [*weapons, *armours, *meanings], name)
        if "like" in item and like not in weapons and like not in armours:
            like = meanings.get(like, like)
        attack = item.number("attack", 0) * (step if book.in_common_words(item) else 1)
        variant = Variant(item, attack, item.number("damage", 0), item.number("armour", 0))
        if like in weapons:
            all_weapons[name] = make_weapon(weapons[like], variant)
        elif (variant.attack or variant.damage) and (like in armours or "like" not in item):
            message = f'{item.name} needs "like:" and a weapon to have "attack:" or "damage:".'
            item.report.error(item.where, "missing-key", message)
        if like in armours:
            all_armours[name] = make_armour(armours[like], variant)
        elif variant.armour:
            charms[name] = variant.armour
    if book.front.report.thorough:
        _proofread(book, {*all_weapons, *all_armours})
    return Armoury(all_weapons, all_armours, charms)


def _proofread(book: Book, arms: Collection[str]) -> None:
    """Warn of gear that is nearly a weapon or an armour, since it would silently be neither."""
    for block in islice(book.characters.values(), _MOST_PROOFREAD):
        for name, stack in (block.read("gear", values.pack, None) or {}).items():
            if name not in arms and name not in book.items and (near := near_miss(name, arms)):
                message = f'"{stack.name}" is read as a plain item. Did you mean "{near}"?'
                block.report.warning(block.fields["gear"].where, "misread", message)
