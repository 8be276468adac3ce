"""Fits a saved world to an adventure that may have been edited since."""

from typing import Any

import msgspec

from solo.core.world import World
from solo.saves.records import SaveError, State
from solo.script.adventure import Adventure
from solo.script.compiler import MENU
from solo.script.nodes import COUNT, STEP, Menu


def world_from(state: State, adventure: Adventure) -> World[Any]:
    world_type: Any = World
    try:
        world: World[Any] = msgspec.convert(state, world_type[adventure.rules.character_type])
    except msgspec.ValidationError as error:
        raise SaveError(f"The saved game is damaged: {error}.") from error
    return world


def fitted(state: State, adventure: Adventure) -> World[Any] | None:
    """The world under the adventure's present names, or None if its place is gone."""
    world = world_from(state, adventure)
    if adventure.former_names:
        _rename(world, adventure)
    if (at := _found(world.at, adventure)) is None:
        return None
    world.at = at
    for frame in world.frames:
        if (place := _found(frame.place, adventure)) is None:
            return None
        frame.place = place
    return world


def _rename(world: World[Any], adventure: Adventure) -> None:
    former = adventure.former_names
    calls = {f"@call {old}": f"@call {new}" for old, new in former.items()}

    def line_renamed(line: str) -> str:
        words, *count = line.partition(COUNT)
        return "".join([calls.get(words, words), *count])

    def renamed(place: str) -> str:
        if place in adventure.places:
            return place
        scene, *lines = place.split(STEP)
        return STEP.join([former.get(scene, scene), *map(line_renamed, lines)])

    world.at, world.scene = renamed(world.at), renamed(world.scene)
    for frame in world.frames:
        frame.place = renamed(frame.place)
    world.done = dict.fromkeys(map(renamed, world.done), True)
    for old in former.keys() & world.visits.keys():
        world.visits[former[old]] = world.visits.get(former[old], 0) + world.visits.pop(old)


def _found(place: str, adventure: Adventure) -> str | None:
    """A menu is known by its first choice, or by its position if no menu has come or gone."""
    if place in adventure.places:
        return place
    parent, _, name = place.rpartition(STEP)
    if not parent or not name.startswith(MENU):
        return None
    count, _, choice = name.removeprefix(MENU).partition(" ")
    prefix = f"{parent}{STEP}{MENU}"
    menus = [
        node
        for node in adventure.places.values()
        if isinstance(node, Menu) and node.place.startswith(prefix)
    ]
    holding = [menu for menu in menus if any(one.option.key == choice for one in menu.choices)]
    counted = [menu for menu in menus if menu.place.startswith(f"{prefix}{count} ")]
    return next((menu.place for menu in holding + counted), None)
