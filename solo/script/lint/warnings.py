"""What is probably a mistake, though the adventure plays. Only `solo check` looks for these."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping

from solo.errors import Report
from solo.script import nodes
from solo.script.adventure import Adventure
from solo.script.compile import ranges
from solo.script.hints import Hints
from solo.script.lint import flow, menus, misreadings, shown_code, slips
from solo.script.lint.flow import Exits
from solo.text.english import listed
from solo.text.names import key


def find(adventure: Adventure, exits: Mapping[str, Exits], report: Report) -> None:
    # One broken line cuts off all that follows it, which would bury the error under warnings.
    if report.errors:
        named = {key(name) for name, _ in adventure.mentions.get("scene", ())}
        _unreachable(adventure, named | {adventure.start}, report)
    else:
        _lost_scenes(adventure, exits, report)
    for passage in adventure.passages:
        if not report.errors:
            live = exits[passage.place].live if passage.place in exits else flow.live_nodes(passage)
            _dead_lines(passage, live, report)
        for node in passage.nodes:
            if type(node) is nodes.Roll:
                _table(node, report)
    _endings_alike(adventure, report)
    misreadings.find(adventure, report)
    shown_code.find(adventure, report)
    slips.find(adventure, report)
    if not report.errors:
        menus.find(adventure, exits, report)
    _items_never_given(adventure, report)
    _illegal_heroes(adventure, report)


def _endings_alike(adventure: Adventure, report: Report) -> None:
    kinds: dict[str, str] = {}
    for node in (node for passage in adventure.passages for node in passage.nodes):
        if type(node) is nodes.End:
            title, kind = node.ending.title, node.ending.kind
            if (other := kinds.setdefault(title, kind)) != kind:
                message = f'"{title}" is also a {other}. Endings with one title are counted as one.'
                report.warning(node.where, "misread", message)


def _illegal_heroes(adventure: Adventure, report: Report) -> None:
    broken = {found.where for found in report.diagnostics() if found.severity == "error"}
    for name in map(key, adventure.cover.heroes):
        block = adventure.characters[name].block
        if broken.isdisjoint([block.where, *[field.where for field in block.fields.values()]]):
            for broken_rule in adventure.rules.broken_rules(adventure.cast[name]):
                message = f"{block.name} breaks the creation rules. {broken_rule}"
                report.warning(block.where, "illegal-hero", message)


def _unreachable(adventure: Adventure, reached: set[str], report: Report) -> None:
    for name, scene in adventure.scenes.items():
        if name not in reached:
            message = f'No path from the start leads to "{scene.name}".'
            report.warning(scene.where, "unreachable", message)


def _lost_scenes(adventure: Adventure, exits: Mapping[str, Exits], report: Report) -> None:
    uses = [flow.exits(passage) for passage in adventure.defined_passages]
    from_items = [name for found in uses for name in (*found.jumps, *found.calls)]
    entrances = [adventure.start, *filter(None, [adventure.defeat]), *from_items]
    reached = flow.reachable(entrances, lambda name: exits[name].jumps + exits[name].calls)
    _unreachable(adventure, reached, report)

    jumping_to, calling = flow.entrances(exits)
    last = [name for name, found in exits.items() if found.ends]
    # Defeat leads to the adventure's scene for it, or else is an ending itself.
    (jumping_to[adventure.defeat] if adventure.defeat else last).extend(
        name for name, found in exits.items() if found.deadly
    )
    ending = flow.reachable(last, lambda name: jumping_to[name] + calling[name])
    # A scene that comes back from a call has its caller's ways to an ending.
    coming_back = [name for name, found in exits.items() if found.returns or found.runs_off]
    ending |= flow.reachable(coming_back, jumping_to.__getitem__)
    item_ends = any(found.ends or ending.intersection(found.jumps) for found in uses)

    for name, scene in adventure.scenes.items():
        if name in reached and name not in ending and not item_ends:
            message = f'No ending can be reached from "{scene.name}".'
            report.warning(scene.where, "no-ending", message)


def _dead_lines(passage: nodes.Scene, live: set[nodes.Node], report: Report) -> None:
    dead = [node for node in passage.nodes if node not in live]
    # Only the first line of each dead stretch is named.
    later = {after for node in dead for after in flow.following(node)}
    for node in dead:
        if node not in later:
            message = "This line can never run: every path before it has gone elsewhere."
            report.warning(node.where, "never-runs", message)


def _table(table: nodes.Roll, report: Report) -> None:
    if table.gaps and not table.has_else:
        gaps = [f"{gap[0]}-{gap[-1]}" if len(gap) > 1 else gap[0] for gap in table.gaps]
        message = f"No @on takes {listed(gaps[:10], 'or')}. Add one, or an @else."
        report.warning(table.where, "table-gap", message)
    possible = ranges.totals(table.roll)
    widest = None
    for row in sorted(table.rows, key=lambda row: row.low):
        if widest and row.low <= widest.high:
            first, second = sorted([widest.where, row.where])
            message = f"Line {first.line} takes {row.low} too, and comes first."
            report.warning(second, "table-overlap", message)
        if possible and bisect_left(possible, row.low) == bisect_right(possible, row.high):
            message = f"{table.roll.text} gives {possible[0]} to {possible[-1]}, and never this."
            report.warning(row.where, "never-runs", message)
        if widest is None or row.high > widest.high:
            widest = row


def _items_never_given(adventure: Adventure, report: Report) -> None:
    heroes = [adventure.cast[key(name)] for name in adventure.cover.heroes]
    given = {key(name) for name, _ in adventure.mentions.get("given", ())}
    given.update(adventure.gear, *[hero.pack for hero in heroes])
    # `has()` is also true of an ally.
    given.update(key(name) for name, _ in adventure.mentions.get("joined", ()))
    hints = Hints()
    for name, where in adventure.mentions.get("item", ()):
        meanings = (adventure.rules.item_meant(hero, key(name)) for hero in heroes[:10])
        if key(name) not in given and given.isdisjoint(meanings):
            message = f'"{name}" is asked for here, but nothing gives it.'
            report.warning(where, "never-given", message + hints.offer(name, given))
