"""The errors that show only when the whole adventure is known."""

from collections.abc import Collection, Mapping
from functools import cache

from solo.errors import Report
from solo.script.adventure import Adventure
from solo.script.hints import Hints
from solo.script.lint import flow
from solo.script.lint.flow import Exits
from solo.script.syntax.scanner import minor_title
from solo.script.syntax.statements import FLATTENED
from solo.text.names import key


def find(adventure: Adventure, exits: Mapping[str, Exits], report: Report) -> None:
    _unknown_names(adventure, report)
    _needing_a_call(adventure, exits, report)
    _endless_loops(adventure, exits, report)
    if adventure.tables:
        from solo.script.lint import tables

        tables.endless_tables(adventure, report)


def _unknown_names(adventure: Adventure, report: Report) -> None:
    mentions = adventure.mentions
    variables = adventure.vocabulary.given | {key(name) for name, _ in mentions.get("set", ())}
    hints = Hints()

    @cache
    def titles() -> list[str]:
        """A `###` line would start a scene, if a jump spelt its name."""
        minor = filter(None, map(minor_title, adventure.prose))
        return [*[scene.name for scene in adventure.scenes.values()], *minor]

    for name, where in (*mentions.get("scene", ()), *mentions.get("visits", ())):
        if key(name) not in adventure.scenes:
            message = f'There is no scene called "{name}".{hints.offer(name, titles())}'
            report.error(where, "dead-jump", message)
    for name, where in mentions.get("table", ()):
        if key(name) not in adventure.tables:
            message = f'There is no table called "{name}".{_table_hint(adventure, name, hints)}'
            report.error(where, "unknown-table", message)
    for name, where in mentions.get("read", ()):
        if key(name) not in variables:
            message = f'"{name}" is read here, but nothing sets it.{hints.offer(name, variables)}'
            report.error(where, "never-set", message)


def _table_hint(adventure: Adventure, name: str, hints: Hints) -> str:
    tables = adventure.tables
    if scene := adventure.scenes.get(key(f"Table: {name}")):
        return f' "{scene.name}" is a scene, because it has a command or a jump, or is led to.'
    hint = hints.offer(name, tables, lambda known: tables[known].table.name)
    return hint or f' Start one with "## Table: {name}".'


def _needing_a_call(adventure: Adventure, exits: Mapping[str, Exits], report: Report) -> None:
    """Only a scene that is always called may reach its end or a `@return`, or steer a fight."""

    def jumps(name: str) -> list[str]:
        return exits[name].jumps if name in exits else []

    uses = [flow.exits(passage) for passage in adventure.defined_passages]
    calls = [name for found in (*exits.values(), *uses) for name in found.calls]
    called = flow.reachable([*calls, *adventure.cards], jumps)
    uncalled = flow.reachable(adventure.entrances, jumps)
    for name, found in exits.items():
        if (found.runs_off or found.returns) and (name in uncalled or name not in called):
            scene = adventure.scenes[name]
            how = "run off its end" if found.runs_off else "reach @return with no @call before it"
            message = f'"{scene.name}" can {how}. Finish every path with a jump or an @end.'
            report.error(scene.where, "runs-off-end", message)
    for name, where in adventure.mentions.get("steers", ()):
        if name in exits and name not in called:
            message = f"This works only inside a @fight, or in what one calls. {FLATTENED}"
            report.error(where, "misplaced-branch", message)


def _endless_loops(adventure: Adventure, exits: Mapping[str, Exits], report: Report) -> None:
    """Scenes that lead only to each other, without ever waiting for the player."""
    # A scene that waits or ends needs no way out, and most do.
    passing = {name: found for name, found in exits.items() if not (found.waits or found.ends)}
    jumping_to, calling = flow.entrances(passing)
    halts = [name for name in (*jumping_to, *calling) if name in exits and name not in passing]
    waiting = flow.reachable(halts, lambda name: jumping_to[name] + calling[name])
    stopping = [name for name, found in passing.items() if _may_stop(found, exits)]
    # A call that merely comes back is no way out, so only jumps carry freedom backwards.
    free = flow.reachable([*waiting, *stopping], jumping_to.__getitem__)
    onward = {name: min(found.jumps) for name, found in passing.items() if name not in free}
    # A scene that is sure to call another is in a loop if that is sure to lead back to it.
    for name, scene in adventure.scenes.items():
        if target := flow.certain_target(scene):
            onward.setdefault(name, target.scene)
    for name in list(onward):
        path = []
        while name in onward:
            path.append(name)
            name = onward.pop(name)
        if name in path:
            loop = [adventure.scenes[one].name for one in path[path.index(name) :]]
            route = " -> ".join([*loop[:8], "..." if len(loop) > 8 else loop[0]])
            message = f"This loop has no way out: {route}."
            report.error(adventure.scenes[name].where, "endless-loop", message)


def _may_stop(found: Exits, scenes: Collection[str]) -> bool:
    """Whether a scene that never waits can do anything but jump to another."""
    if found.returns or found.runs_off or found.risky or not found.jumps:
        return True
    return not all(target in scenes for target in found.jumps)
