"""Finds a caller for a card or a called scene that an author has gone straight to."""

from collections.abc import Iterator
from functools import cache

from solo.script import nodes, places
from solo.script.adventure import Adventure
from solo.script.lint import flow


def usual_caller(adventure: Adventure, end: nodes.Return) -> nodes.Call | nodes.Draw | None:
    """The `@call` or `@draw` nearest the start that this end of a scene can go back to.

    There is none for a scene that the story can also come to with no call.
    """

    @cache
    def jumps(name: str) -> list[str]:
        return flow.exits(adventure.scenes[name]).jumps

    scenes = adventure.scenes.values()
    ended = {scene.place for scene in scenes if end in scene.nodes or end.where == scene.where}
    if ended & flow.reachable(adventure.entrances, jumps):
        return None
    for caller in _callers(adventure):
        if ended & flow.reachable(caller.scenes, jumps) and not _in_a_contest(caller, adventure):
            return caller
    return None


def _callers(adventure: Adventure) -> Iterator[nodes.Call | nodes.Draw]:
    """Each that the story can come to, the nearest first."""
    order, seen = adventure.entrances, set(adventure.entrances)
    for name in order:
        exits = flow.exits(adventure.scenes[name])
        callers = [node for node in exits.live if isinstance(node, nodes.Call | nodes.Draw)]
        yield from sorted(callers, key=lambda node: node.where)
        order += sorted({*exits.jumps, *exits.calls} - seen)
        seen.update(exits.jumps, exits.calls)


def _in_a_contest(caller: nodes.Call | nodes.Draw, adventure: Adventure) -> bool:
    """What follows such a line may need its fight or challenge to be under way."""
    place = caller.place
    while place := places.parent_of(place):
        if isinstance(adventure.places.get(place), nodes.Fight | nodes.Challenge):
            return True
    return False
