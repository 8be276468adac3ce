"""Turns a world into a save's state, and fits a state to an adventure that may have been edited."""

from typing import Any

import msgspec
from msgspec import Struct, msgpack

from solo.model.world import Character, World
from solo.saves.file import SaveFile, hash_of
from solo.saves.records import SaveError, State
from solo.script import places
from solo.script.adventure import Adventure
from solo.script.outlines import Outline

_OUTLINES = "outlines"
"""The key under which a state has the hash of each scene that it has a place in."""


class Outliner:
    """Adds to each state of one game the outlines that will find its places after an edit."""

    def __init__(self, adventure: Adventure) -> None:
        self._adventure = adventure
        self._hashes: dict[str, int] = {}
        """By scene, the hash of each present outline that the save has or is about to be given."""

    def restart(self, unedited: State | None) -> None:
        """Forget what was not saved. The outlines of a state of this very edition still hold."""
        self._hashes = dict(unedited.get(_OUTLINES, {})) if unedited else {}

    def state(self, snapshot: bytes) -> tuple[State, dict[int, bytes]]:
        """The state for an encoded world, and the outlines that are new with it."""
        state: State = msgpack.decode(snapshot)
        in_use = [*state["done"], state["at"], *[frame["place"] for frame in state["frames"]]]
        new = {}
        for scene in dict.fromkeys(map(places.scene_of, in_use)):
            if scene not in self._hashes:
                outline = msgpack.encode(self._adventure.outline(scene))
                self._hashes[scene] = hash_of(outline)
                new[self._hashes[scene]] = outline
            state.setdefault(_OUTLINES, {})[scene] = self._hashes[scene]
        return state, new


class Fitted(Struct):
    world: World[Character]
    choices: dict[str, str]
    """The present key of each option that was taken after it: empty, for one that is gone."""


def world_from(state: State, adventure: Adventure) -> World[Character]:
    world_type: Any = World
    try:
        world: World[Character] = msgspec.convert(state, world_type[adventure.rules.character_type])
    except msgspec.ValidationError as error:
        raise SaveError(f"The saved game is damaged: {error}.") from error
    return world


def fitted(state: State, adventure: Adventure, save: SaveFile, chosen: set[str]) -> Fitted | None:
    """A world of another edition under the present names, or None if its place is gone.

    `chosen` are the keys of the options that were taken after it.
    """
    from solo.saves.edits import Edits

    def old_outline(scene: str) -> Outline | None:
        hash = state.get(_OUTLINES, {}).get(scene)
        return None if hash is None else save.outline(hash)

    world = world_from(state, adventure)
    edits = Edits(adventure, old_outline, world.done)

    menu = places.parent_of(world.at) if places.as_menu(places.name_of(world.at)) else world.at
    choices = {key: places.name_of(edits.choice(places.inside(menu, key)) or "") for key in chosen}
    if (at := edits.stop(world.at)) is None:
        return None
    world.at = at
    for frame in world.frames:
        if frame.kind == "fight" and world.fight:
            fired = [places.inside(frame.place, name) for name in world.fight.fired]
            world.fight.fired = [places.name_of(new) for old in fired for new in edits.marks(old)]
        if (place := edits.stop(frame.place)) is None:
            return None
        frame.place = place
    world.done = {new: True for old in world.done for new in edits.marks(old)}
    world.sequences = edits.sequences(world.sequences)
    world.scene = edits.scene(world.scene)
    visits, world.visits = world.visits, {}
    for old, count in visits.items():
        scene = edits.scene(old)
        world.visits[scene] = world.visits.get(scene, 0) + count
    return Fitted(world, choices)
