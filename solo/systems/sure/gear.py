"""The common kinds of gear. SURE has no weapons or armour, so each is a small gadget."""

from collections.abc import Mapping

from msgspec import Struct

from solo.model.rolls import Term
from solo.rulebook.common import Gear
from solo.rulebook.definitions import Block, Book
from solo.systems.sure.sheet import Sheet

_WEAPONS: Mapping[Gear, Mapping[str, int]] = {
    "blade": {"combat": 1},
    "great weapon": {"combat": 1, "brutality": 1},
    "bow": {"combat": 1},
}
_ARMOURS: Mapping[Gear, Mapping[str, int]] = {
    "light armour": {"combat": 1},
    "heavy armour": {"combat": 2, "cowardice": -2},
}
_KINDS = {str(kind): bonuses for kind, bonuses in {**_WEAPONS, **_ARMOURS}.items()}
_SPELLINGS = {"light armor": "light armour", "heavy armor": "heavy armour"}


class Piece(Struct, frozen=True):
    name: str
    slot: str
    """Of the pieces that share one, only the best is used."""
    bonuses: Mapping[str, int]


class Arms(Struct, frozen=True, eq=False):
    pieces: Mapping[str, Piece]
    """By the key of the item."""

    def in_use(self, who: Sheet) -> list[Piece]:
        """The best weapon and the best armour that a character carries, and every charm."""
        best: dict[str, Piece] = {}
        for item, piece in self.pieces.items():
            if item in who.pack:
                best[piece.slot] = max(best.get(piece.slot, piece), piece, key=_merit)
        return list(best.values())

    def on(self, who: Sheet, attribute: str) -> tuple[Term, ...]:
        """The terms that they add to a roll of an attribute."""
        if not self.pieces:
            return ()
        helping = [piece for piece in self.in_use(who) if piece.bonuses.get(attribute)]
        return tuple([Term(piece.name, piece.bonuses[attribute]) for piece in helping])


def _merit(piece: Piece) -> tuple[int, int]:
    return piece.bonuses["combat"], sum(piece.bonuses.values())


def read_arms(book: Book) -> Arms:
    """Only `like:` makes a weapon. An item that is merely called Bow may be meant for a fiddle."""
    pieces = {name: _piece(item) for name, item in book.items.items()}
    return Arms({name: piece for name, piece in pieces.items() if piece})


def _piece(item: Block) -> Piece | None:
    like = item.word("like", [*_KINDS, *_SPELLINGS], "")
    like = _SPELLINGS.get(like, like)
    attack, damage = item.number("attack", 0), item.number("damage", 0)
    armour = item.number("armour", 0)
    if (attack or damage) and (like in _ARMOURS or "like" not in item):
        message = f'{item.name} needs "like:" and a weapon to have "attack:" or "damage:".'
        item.report.error(item.where, "missing-key", message)
    if not like:
        return Piece(item.name, f"charm {item.key}", {"combat": armour}) if armour else None
    bonuses = dict(_KINDS[like])
    # One roll is blow and parry alike, so there is nowhere else for any of the three to go.
    bonuses["combat"] += attack + damage // 2 + armour
    return Piece(item.name, "weapon" if like in _WEAPONS else "armour", bonuses)
