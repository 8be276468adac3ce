"""What an adventure adds to SURE."""

from msgspec import Struct

from solo.rulebook.definitions import Book
from solo.rulebook.gear import ItemModifiers, read_modifiers
from solo.systems.sure.gear import Arms, read_arms
from solo.systems.sure.sheet import ATTRIBUTES, attribute_named

_POINTS = 40


class Content(Struct, frozen=True, eq=False):
    points: int
    """Those that a new hero shares among the attributes."""
    modifiers: ItemModifiers
    arms: Arms


def read_content(book: Book) -> Content:
    points = book.front.number("points", _POINTS, low=len(ATTRIBUTES))
    return Content(points, read_modifiers(book, attribute_named), read_arms(book))
