"""What an adventure's items do in every system."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import islice
from typing import Generic, TypeVar

from msgspec import Struct

from solo.errors import Refusal
from solo.model.rolls import Term
from solo.model.world import Character
from solo.rulebook import values
from solo.rulebook.definitions import Block, Book
from solo.text.names import near_miss

W = TypeVar("W")
A = TypeVar("A")

_MOST_PROOFREAD = 200
"""Characters whose gear is searched for misspelt weapons, which is slow in a cast of thousands."""


class ItemModifiers:
    """The `modifier: -1 diplomacy` lines of the items, which hold while an item is carried."""

    def __init__(self, book: Book, subject: Callable[[str], str]) -> None:
        """`subject` gives the key of a skill or an attribute, or refuses the name."""

        def read(text: str) -> Sequence[tuple[str, int]]:
            found = []
            for entry in values.entries(text):
                term = values.modifier(entry)
                if term is None:
                    raise Refusal(f'Write a sign, a number and what it helps, not "{entry}".')
                found.append((subject(term.label), term.value))
            return found

        self._by_subject: dict[str, list[tuple[str, Term]]] = {}
        for key, item in book.items.items():
            for helped, value in item.read("modifier", read, ()):
                self._by_subject.setdefault(helped, []).append((key, Term(item.name, value)))

    def on(self, who: Character, *subjects: str) -> tuple[Term, ...]:
        """The terms that a character's pack adds to a roll of these skills or attributes."""
        return tuple(
            term
            for subject in subjects
            for item, term in self._by_subject.get(subject, ())
            if item in who.pack
        )


def by_every_spelling(armours: Mapping[str, A]) -> dict[str, A]:
    """The armours, with "mail" also as "mail armour", and any "armour" also as "armor"."""
    found: dict[str, A] = {}
    for name, armour in armours.items():
        stem = name.removesuffix(" armour")
        found |= dict.fromkeys((name, f"{stem} armour", f"{stem} armor"), armour)
    return found


class Make(Struct, frozen=True):
    """What an item adds to the weapon or armour that it is `like:`, in the system's own terms."""

    block: Block
    attack: int
    damage: int
    armour: int


class Armoury(Generic[W, A]):
    """A system's weapons and armours by key, together with the adventure's items made from them."""

    def __init__(
        self,
        book: Book,
        weapons: Mapping[str, W],
        armours: Mapping[str, A],
        make_weapon: Callable[[W, Make], W],
        make_armour: Callable[[A, Make], A],
    ) -> None:
        self.weapons, self.armours = dict(weapons), dict(armours)
        self._charms: dict[str, int] = {}
        for key, item in book.items.items():
            # An item that is named for a weapon or an armour is one, without saying so.
            like = item.word("like", [*weapons, *armours], key)
            make = Make(item, *(item.number(field, 0) for field in ("attack", "damage", "armour")))
            if like in weapons:
                self.weapons[key] = make_weapon(weapons[like], make)
            elif (make.attack or make.damage) and (like in armours or "like" not in item):
                message = f'{item.name} needs "like:" and a weapon to have "attack:" or "damage:".'
                item.report.error(item.where, "missing-key", message)
            if like in armours:
                self.armours[key] = make_armour(armours[like], make)
            elif make.armour:
                self._charms[key] = make.armour
        if book.front.report.thorough:
            _proofread(book, {*self.weapons, *self.armours})

    def weapons_of(self, who: Character) -> list[W]:
        return [self.weapons[item] for item in who.pack if item in self.weapons]

    def armours_of(self, who: Character) -> list[A]:
        return [self.armours[item] for item in who.pack if item in self.armours]

    def extra_armour(self, who: Character) -> int:
        """The `armour:` of carried items that are not themselves armour, such as a ring."""
        return sum([bonus for item, bonus in self._charms.items() if item in who.pack])


def _proofread(book: Book, arms: Collection[str]) -> None:
    """Warn of gear that is nearly a weapon or an armour, since it would silently be neither."""
    for block in islice(book.characters.values(), _MOST_PROOFREAD):
        for name, stack in (block.read("gear", values.pack, None) or {}).items():
            if name not in arms and name not in book.items and (near := near_miss(name, arms)):
                message = f'"{stack.name}" is read as a plain item. Did you mean "{near}"?'
                block.report.warning(block.fields["gear"].where, "misread", message)
