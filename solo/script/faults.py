"""The errors that show only when the whole adventure is known."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping

from solo.core.errors import Report
from solo.core.text import did_you_mean, key
from solo.script import flow
from solo.script.adventure import Adventure
from solo.script.expressions import Use
from solo.script.flow import Exits


class Hints:
    """Suggests names until its allowance is spent, since that is slow in a huge script."""

    def __init__(self) -> None:
        self._letters = 200_000

    def offer(self, word: str, known: Collection[str], shown: Callable[[str], str] = str) -> str:
        self._letters -= len(known) * min(len(word), 100)
        return did_you_mean(word, map(shown, known)) if self._letters > 0 else ""


def find(adventure: Adventure, exits: Mapping[str, Exits], report: Report) -> None:
    _unknown_names(adventure, report)
    _running_off(adventure, exits, report)
    _endless_loops(adventure, exits, report)


def _unknown_names(adventure: Adventure, report: Report) -> None:
    mentions = adventure.mentions
    variables = adventure.vocabulary.given | {key(name) for name, _ in mentions.get("set", ())}
    hints = Hints()

    def check(use: Use, known: Collection[str], shown: Callable[[str], str], *words: str) -> None:
        code, message = words
        for name, where in mentions.get(use, ()):
            if key(name) not in known:
                report.error(where, code, message.format(name) + hints.offer(name, known, shown))

    scenes, cast = adventure.scenes, adventure.cast
    no_scene = 'There is no scene called "{}".'
    check("scene", scenes, lambda name: scenes[name].name, "dead-jump", no_scene)
    check("visits", scenes, lambda name: scenes[name].name, "dead-jump", no_scene)
    check("character", cast, lambda name: cast[name].name, "unknown-foe", 'Nobody is called "{}".')
    check("read", variables, str, "never-set", '"{}" is read here, but nothing sets it.')


def _running_off(adventure: Adventure, exits: Mapping[str, Exits], report: Report) -> None:
    """A scene may reach its end, or a `@return`, only if it can only have been called."""

    def jumps(name: str) -> list[str]:
        return exits[name].jumps if name in exits else []

    uses = [flow.exits(item.use) for item in adventure.items.values() if item.use]
    calls = [name for found in (*exits.values(), *uses) for name in found.calls]
    called = flow.reachable(calls, jumps)
    uncalled = flow.reachable([adventure.start, adventure.defeat or ""], jumps)
    for name, found in exits.items():
        if (found.runs_off or found.returns) and (name in uncalled or name not in called):
            scene = adventure.scenes[name]
            how = "run off its end" if found.runs_off else "reach @return with no @call before it"
            message = f'"{scene.name}" can {how}. Finish every path with a jump or an @end.'
            report.error(scene.where, "runs-off-end", message)


def _endless_loops(adventure: Adventure, exits: Mapping[str, Exits], report: Report) -> None:
    """Scenes that lead only to each other, without ever waiting for the player."""
    leading_to = defaultdict(list)
    free = set()
    for name, found in exits.items():
        for target in (*found.jumps, *found.calls):
            leading_to[target].append(name)
        stops = found.waits or found.ends or found.returns or found.runs_off or found.can_defeat
        if stops or not found.jumps or not all(target in exits for target in found.jumps):
            free.add(name)
    # A call that merely comes back is no way out, so only jumps carry freedom backwards.
    waiting = flow.reachable(
        [name for name, found in exits.items() if found.waits or found.ends], leading_to.__getitem__
    )
    free = flow.reachable(
        free | waiting, lambda name: [one for one in leading_to[name] if name in exits[one].jumps]
    )
    for name in exits:
        if name in free:
            continue
        path: dict[str, None] = {}
        while name not in path and name not in free:
            path[name] = None
            name = min(exits[name].jumps)
        if name in path:
            loop = [adventure.scenes[one].name for one in list(path)[list(path).index(name) :]]
            route = " -> ".join([*loop[:8], "..." if loop[8:] else loop[0]])
            message = f"This loop has no way out: {route}."
            report.error(adventure.scenes[name].where, "endless-loop", message)
        free.update(path)
