"""What an adventure's items do in every system."""

from collections.abc import Callable, Sequence

from solo.core import values
from solo.core.blocks import Book
from solo.core.errors import Refusal
from solo.core.requests import Term
from solo.core.world import Character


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
