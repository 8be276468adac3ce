"""Finds what the places of a saved world have become, in an adventure that has been edited."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Protocol
from zlib import crc32

from msgspec import structs

from solo.saves.alignment import Alignment, alike, contents, effects, likeness
from solo.script import places
from solo.script.adventure import Adventure
from solo.script.outlines import Outline, Piece, every_piece
from solo.text.names import key
from solo.text.printing import clean


class Edit(Protocol):
    """What has become of the places of one scene."""

    def stop(self, place: str) -> str | None:
        """Where a game that was stopped here goes on, if there is no doubt of that."""

    def marks(self, place: str) -> list[str]:
        """The places to mark as done for one that was. In doubt, nothing may happen twice."""

    def choice(self, place: str) -> str | None:
        """The choice that this one has become, if there is no doubt of that."""


class Edits:
    """An `Edit` of every scene. `old_outline` gives a scene as it was, if the save knows."""

    def __init__(
        self,
        adventure: Adventure,
        old_outline: Callable[[str], Outline | None],
        marked: Iterable[str],
    ) -> None:
        self._adventure = adventure
        self._old_outline = old_outline
        self._marked = marked
        self._scenes: dict[str, Edit] = {}

    def scene(self, old: str) -> str:
        # An earlier version may have kept marks that cannot be seen.
        name = key(clean(old))
        return self._adventure.former_names.get(name, name)

    def stop(self, place: str) -> str | None:
        found = self._of(place).stop(place) if places.names_in(place) else self.scene(place)
        return found if found in self._adventure.places else None

    def marks(self, place: str) -> list[str]:
        return self._of(place).marks(place)

    def choice(self, place: str) -> str | None:
        return self._of(place).choice(place)

    def sequences(self, shown: Mapping[str, int]) -> dict[str, int]:
        """How often each of the text's sequences has been shown, by its present place."""
        renamed = {
            places.in_scene(self.scene(places.scene_of(old)), old): n for old, n in shown.items()
        }
        present = set(self._adventure.sequences)
        found = {place: count for place, count in renamed.items() if place in present}
        for old, count in renamed.items():
            if old not in present:
                unclaimed = [one for one in self._adventure.sequences if one not in found]
                # One that is gone keeps its count, in case its author brings it back.
                found[_sequence_like(old, unclaimed) or old] = count
        return found

    def _of(self, place: str) -> Edit:
        scene = places.scene_of(place)
        if scene not in self._scenes:
            adventure, old = self._adventure, self._old_outline(scene)
            if old is None:
                self._scenes[scene] = _ByName(adventure, self.scene(scene), self._marked)
            else:
                self._scenes[scene] = _ByOutline(adventure, self.scene(scene), old, self._twins)
        return self._scenes[scene]

    def _twins(self, checksum: str) -> list[str]:
        return self._by_checksum.get(checksum, [])

    @cached_property
    def _by_checksum(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for scene in self._adventure.rows:
            for piece in every_piece(self._adventure.outline(scene)):
                found.setdefault(_checksum(piece), []).append(piece.place)
        return found


def _sequence_like(old: str, present: list[str]) -> str | None:
    """The sequence of its scene that is most like an old one; or else its lone twin in another."""
    words, line = places.names_in(old)
    scores = {}
    for place in present:
        if places.scene_of(place) == places.scene_of(old):
            new_words, new_line = places.names_in(place)
            if alike(words, new_words) or alike(line, new_line):
                scores[place] = 2 * likeness(words, new_words) + likeness(line, new_line)
    if scores:
        return max(scores, key=scores.__getitem__)
    twins = [place for place in present if places.names_in(place)[0] == words]
    return twins[0] if len(twins) == 1 else None


def _checksum(piece: Piece) -> str:
    """A checksum of how a piece reads, wherever it stands."""
    text = f"{piece.kind} {piece.words} {contents(piece)}"
    return f"{crc32(text.encode()):x}"


class _ByOutline:
    def __init__(
        self, adventure: Adventure, scene: str, old: Outline, twins: Callable[[str], list[str]]
    ) -> None:
        """`twins` gives the places in the whole adventure of the pieces with a checksum."""
        new = adventure.outline(scene)
        self._scene = scene
        self._twins = twins
        self._old = {piece.place: piece for piece in every_piece(old)}
        self._alignment = Alignment(_renamed(old, adventure), new)
        self._claimed = set(self._alignment.moves.values())
        self._new_ones = [
            piece
            for piece in every_piece(new)
            if piece.kind in ("choice", "@once") and piece.place not in self._claimed
        ]

    def stop(self, place: str) -> str | None:
        return None if place in self._alignment.overtaken else self._alignment.moves.get(place)

    def marks(self, place: str) -> list[str]:
        if checksum := places.as_gone(places.name_of(place)):
            return self._lone_twin(checksum) or [places.in_scene(self._scene, place)]
        if (old := self._old.get(place)) is None:
            return self._unclaimed([places.in_scene(self._scene, place)])
        found = [new.place for new in self._new_ones if _does_the_same(old, new)]
        if moved := self._alignment.moves.get(place):
            # A choice may have handed its `@once` down to its body.
            return [moved, *[one for one in found if places.parent_of(one) == moved]]
        found += [new.place for new in self._new_ones if alike(old.words, new.words)]
        # Or a body may have handed it up. The mark means nothing on any other line.
        parent = self._alignment.moves.get(places.parent_of(place))
        if parent and places.is_choice(parent):
            found.append(parent)
        if elsewhere := self._lone_twin(_checksum(old)):
            return [*found, *elsewhere]
        # A line that is gone keeps a mark, in case its author brings it back.
        gone = places.inside(self._scene, places.gone_name(_checksum(old)))
        return [*found, gone, *self._unclaimed([places.in_scene(self._scene, place)])]

    def choice(self, place: str) -> str | None:
        return self._alignment.moves.get(place) if place in self._old else place

    def _lone_twin(self, checksum: str) -> list[str]:
        """The one piece that reads the same: in this scene if it has any, or else anywhere."""
        twins = self._unclaimed(self._twins(checksum))
        twins = [twin for twin in twins if places.scene_of(twin) == self._scene] or twins
        return twins if len(twins) == 1 else []

    def _unclaimed(self, found: list[str]) -> list[str]:
        return [place for place in found if place not in self._claimed]


def _does_the_same(old: Piece, new: Piece) -> bool:
    if effects(old):
        return effects(old) == effects(new)
    return new.kind == old.kind == "@once" and alike(contents(old), contents(new))


def _renamed(pieces: Outline, adventure: Adventure) -> Outline:
    """An old outline in which the jumps and calls name their scenes as those are now called."""
    if not adventure.former_names:
        return pieces
    renamed = []
    for piece in pieces:
        words = piece.words
        if piece.kind in ("jump", "@call"):
            words = adventure.former_names.get(words, words)
        renamed.append(structs.replace(piece, words=words, body=_renamed(piece.body, adventure)))
    return tuple(renamed)


class _ByName:
    """For a world from format 1, which kept no outlines: the names in a place are all there is."""

    def __init__(self, adventure: Adventure, scene: str, marked: Iterable[str]) -> None:
        self._scene = scene
        self._marked = marked
        self._calls = {
            places.command_name("call", old): places.command_name("call", new)
            for old, new in adventure.former_names.items()
        }
        self._children: dict[str, dict[str, Piece]] = {}
        for piece in every_piece(adventure.outline(scene)):
            siblings = self._children.setdefault(places.parent_of(piece.place), {})
            siblings[places.name_of(piece.place)] = piece

    def stop(self, place: str) -> str | None:
        place = self._followed(place, lambda _parent, name: name)
        parent, name = places.parent_of(place), places.name_of(place)
        siblings = self._children.get(parent, {})
        if name in siblings:
            return place
        if menu := places.as_menu(name):
            found = _menus_like(menu, siblings.values())
        else:
            opening, _, question = name.partition(":")
            questions = [piece for piece in siblings.values() if piece.kind == "@ask"]
            found = [one for one in questions if f"@ask {contents(one)}".strip() == opening.strip()]
            found = [one for one in found if alike(question, one.words.partition(":")[2])]
        return found[0].place if len(found) == 1 else None

    def marks(self, place: str) -> list[str]:
        return [self._followed(place, self._nearest)]

    def choice(self, place: str) -> str | None:
        return place

    def _followed(self, place: str, stand_in: Callable[[str, str], str]) -> str:
        found = self._scene
        for name in places.names_in(place):
            line, count = places.split_count(name)
            line = key(clean(line))
            name = places.counted(self._calls.get(line, line), count)
            if name not in self._children.get(found, ()):
                name = stand_in(found, name)
            found = places.inside(found, name)
        return found

    def _nearest(self, parent: str, name: str) -> str:
        """The sibling that a name is most like, of those that no other mark is on."""
        kind, _, words = name.partition(" ")
        marked = {step for mark in self._marked for step in places.names_in(mark)}
        rivals = {
            other: likeness(words, piece.words)
            for other, piece in self._children.get(parent, {}).items()
            if other.partition(" ")[0] == kind and other not in marked and alike(words, piece.words)
        }
        return max(rivals, key=rivals.__getitem__, default=name)


def _menus_like(menu: places.MenuName, siblings: Iterable[Piece]) -> list[Piece]:
    """A menu is known by its first choice, and by its position if no menu has come or gone."""
    holding, placed, menus = [], [], 0
    for piece in siblings:
        if name := places.as_menu(places.name_of(piece.place)):
            menus = name.menus
            first_line, _ = places.split_count(menu.first_choice)
            lines = [places.split_count(places.name_of(choice.place))[0] for choice in piece.body]
            if first_line in lines:
                holding.append(piece)
            if (name.number, name.menus) == (menu.number, menu.menus):
                placed.append(piece)
    if not placed and menus < menu.menus:
        # A menu has gone, and it may have been this one.
        return []
    return [piece for piece in holding if piece in placed] or holding or placed
