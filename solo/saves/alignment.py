"""Tells which lines of an edited scene are which lines of the scene as it was.

Siblings are paired first where nothing about them has changed, and then by likeness. Where two
could equally be meant, neither is.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property

from solo.script.compile.commands import GENERAL
from solo.script.compile.context import Clause
from solo.script.outlines import Outline, Piece, every_piece

_ALIKE = 0.6
"""The share of the shorter text's runs of three letters that the other must have."""
_IN_ANY_ORDER = {
    "choice",
    *[f"@{word}" for word, one in GENERAL.items() if isinstance(one, Clause)],
}


class Alignment:
    def __init__(self, old: Outline, new: Outline) -> None:
        self.moves: dict[str, str] = {}
        """The place that each old place has become, if it has become any."""
        self.overtaken: set[str] = set()
        """The old places that a line which came before them now follows, to be run again."""
        self._align(Piece("scene", "the start", body=old), Piece("scene", "the start", body=new))

    def _align(self, old: Piece, new: Piece) -> None:
        old_ones = _siblings(old.body, _words(old))
        pairs = _paired(old_ones, _siblings(new.body, _words(new)))
        furthest = -1
        left_behind: set[tuple[str, str]] = set()
        for before in old_ones:
            piece = before.piece
            if (after := pairs.get(before)) is None:
                if piece.kind not in _IN_ANY_ORDER:
                    left_behind.add((piece.kind, piece.words))
                continue
            self.moves[piece.place] = after.piece.place
            self._align(piece, after.piece)
            if piece.kind == "@round" and piece.words != after.piece.words:
                self._overtake(old)
            if piece.kind in _IN_ANY_ORDER:
                continue
            was_ahead, is_ahead = old.body[before.index :], new.body[after.index :]
            if after.index < furthest or any(
                _times(line, is_ahead) > _times(line, was_ahead) for line in left_behind
            ):
                self._overtake(piece)
            furthest = max(furthest, after.index)

    def _overtake(self, old: Piece) -> None:
        self.overtaken.update(piece.place for piece in every_piece([old]))


def _times(line: tuple[str, str], pieces: Outline) -> int:
    return sum((piece.kind, piece.words) == line for piece in every_piece(pieces))


def alike(one: str, other: str) -> bool:
    return _alike(_trigrams(one), _trigrams(other))


def likeness(one: str, other: str) -> float:
    return _likeness(_trigrams(one), _trigrams(other))


def contents(piece: Piece) -> str:
    """All the words under a piece. The labels of a menu's choices count as the menu's own words."""
    if piece.kind == "@ask":
        return piece.words.partition(":")[0]
    if piece.kind == "menu":
        return " ".join(filter(None, map(contents, piece.body)))
    return " ".join(filter(None, [inner.words for inner in every_piece(piece.body)]))


def effects(piece: Piece) -> list[tuple[str, str]]:
    """The commands under a piece, other than those that only hold or choose among others."""
    inner = every_piece(piece.body)
    return [(one.kind, one.words) for one in inner if one.kind[0] == "@" and not one.body]


class _Sibling:
    """A piece, with the three traits that it is known by: its words, its body and its lead."""

    def __init__(self, piece: Piece, index: int, lead: str) -> None:
        self.piece = piece
        self.index = index
        self.words = _words(piece)
        self.contents = contents(piece)
        self.effects = effects(piece)
        self.lead = lead
        """The words of the statement before it."""

    @cached_property
    def trigrams(self) -> tuple[set[str], ...]:
        texts = [self.words, self.contents]
        if self.piece.kind != "choice":
            texts.append(self.lead)
        return tuple(map(_trigrams, texts))


def _words(piece: Piece) -> str:
    return " ".join(choice.words for choice in piece.body) if piece.kind == "menu" else piece.words


def _siblings(pieces: Outline, lead: str) -> list[_Sibling]:
    found = []
    for index, piece in enumerate(pieces):
        if piece.place:
            found.append(_Sibling(piece, index, lead))
        lead = _words(piece) or piece.kind
    return found


def _paired(old_ones: Sequence[_Sibling], new_ones: Sequence[_Sibling]) -> dict[_Sibling, _Sibling]:
    pairs: dict[_Sibling, _Sibling] = {}
    new_kinds = _grouped(new_ones, lambda one: one.piece.kind)
    for kind, old in _grouped(old_ones, lambda one: one.piece.kind).items():
        new = new_kinds[kind]
        alone = len(old) == len(new) == 1
        for traits in (_all_traits, _own_traits):
            pairs |= _identical(old, new, traits)
            taken = set(pairs.values())
            old = [one for one in old if one not in pairs]
            new = [one for one in new if one not in taken]
        pairs |= _likest(old, new, alone)
    return pairs


def _all_traits(one: _Sibling) -> Hashable:
    return one.words, one.contents, tuple(one.effects), one.lead


def _own_traits(one: _Sibling) -> Hashable:
    return one.words, one.contents, tuple(one.effects)


def _grouped(
    siblings: Sequence[_Sibling], traits: Callable[[_Sibling], Hashable]
) -> defaultdict[Hashable, list[_Sibling]]:
    groups = defaultdict(list)
    for one in siblings:
        groups[traits(one)].append(one)
    return groups


def _identical(
    old_ones: Sequence[_Sibling],
    new_ones: Sequence[_Sibling],
    traits: Callable[[_Sibling], Hashable],
) -> dict[_Sibling, _Sibling]:
    """Pair the siblings with the same traits, in order, if there are as many as there were."""
    pairs: dict[_Sibling, _Sibling] = {}
    new_groups = _grouped(new_ones, traits)
    for same, group in _grouped(old_ones, traits).items():
        if len(group) == len(new_groups[same]):
            pairs.update(zip(group, new_groups[same], strict=True))
    return pairs


def _likest(
    old_ones: Sequence[_Sibling], new_ones: Sequence[_Sibling], alone: bool
) -> dict[_Sibling, _Sibling]:
    """Pair the siblings that are more like each other than like any rival."""
    scores = {old: {new: _score(old, new, alone) for new in new_ones} for old in old_ones}
    pairs = {}
    for old in old_ones:
        new = _clear_best(scores[old])
        if new and _clear_best({rival: scores[rival][new] for rival in old_ones}) is old:
            pairs[old] = new
    return pairs


def _score(old: _Sibling, new: _Sibling, alone: bool) -> float:
    """A piece must keep two of its traits; or one, if it is a choice or is alone of its kind."""
    traits = list(zip(old.trigrams, new.trigrams, strict=True))
    signs = sum(_alike(*trigrams) for trigrams in traits)
    score = sum(_likeness(*trigrams) for trigrams in traits)
    if old.effects and old.effects == new.effects:
        # What a line does tells it from another better than any of its words.
        signs += 2
        score += 2
    needed = 1 if alone or old.piece.kind == "choice" else 2
    return score if signs >= needed else 0


def _clear_best(scores: dict[_Sibling, float]) -> _Sibling | None:
    top = max(scores.values(), default=0)
    best = [one for one, score in scores.items() if score == top]
    return best[0] if top and len(best) == 1 else None


def _trigrams(text: str) -> set[str]:
    spaced = f" {text} "
    return {spaced[at : at + 3] for at in range(len(text))}


def _alike(one: set[str], other: set[str]) -> bool:
    return bool(one and other) and len(one & other) >= _ALIKE * min(len(one), len(other))


def _likeness(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other) if one and other else 0
