"""What is probably a mistake, though the adventure plays. Only `solo check` looks for these."""

import re
from collections.abc import Mapping

from solo.errors import Report
from solo.script import nodes
from solo.script.adventure import Adventure
from solo.script.hints import Hints
from solo.script.lint import flow, menus, misreadings, shown_code, slips, tables
from solo.script.lint.flow import Exits
from solo.text.names import did_you_mean, key


def find(adventure: Adventure, exits: Mapping[str, Exits], report: Report) -> None:
    # One broken line cuts off all that follows it, which would bury the error under warnings.
    if report.errors:
        named = {key(name) for name, _ in adventure.mentions.get("scene", ())}
        _unreachable(adventure, {*named, *adventure.cards, adventure.start}, report)
    else:
        _lost_scenes(adventure, exits, report)
        for passage in adventure.passages:
            live = exits[passage.place].live if passage.place in exits else flow.live_nodes(passage)
            if not live.issuperset(passage.nodes):
                _dead_lines(passage, live, report)
    ends, transfers = [], []
    for passage in adventure.passages:
        for node in passage.nodes:
            if type(node) is nodes.Roll:
                tables.doubt_roll(node, report)
            elif type(node) is nodes.Shop:
                _money_never_given(adventure, node, report)
            elif type(node) is nodes.End:
                ends.append(node)
            elif type(node) is nodes.Transfer:
                transfers.append(node)
    tables.doubt_tables(adventure, report)
    _endings_alike(ends, report)
    misreadings.find(adventure, report)
    shown_code.find(adventure, report)
    slips.find(adventure, report)
    if not report.errors:
        menus.find(adventure, exits, report)
    _items_never_given(adventure, transfers, report)
    _illegal_heroes(adventure, report)


def _endings_alike(ends: list[nodes.End], report: Report) -> None:
    kinds: dict[str, str] = {}
    for node in ends:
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
    cards = adventure.cards
    for name, scene in adventure.scenes.items():
        if name not in reached:
            message = f'No path from the start leads to "{scene.name}".'
            message += " No @draw that can run names a deck that it is in." if name in cards else ""
            report.warning(scene.where, "unreachable", message)


def _lost_scenes(adventure: Adventure, exits: Mapping[str, Exits], report: Report) -> None:
    uses = [flow.exits(passage) for passage in adventure.defined_passages]
    from_items = [name for found in uses for name in (*found.jumps, *found.calls)]
    entrances = [*adventure.entrances, *from_items]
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


def _money_never_given(adventure: Adventure, shop: nodes.Shop, report: Report) -> None:
    setters = [(key(name), where) for name, where in adventure.mentions["set"]]
    others = {name for name, where in setters if where != shop.where} | adventure.vocabulary.given
    hint = did_you_mean(shop.money, others) if shop.money not in others else ""
    if shop.money not in others and (hint or all(ware.resale is None for ware in shop.wares)):
        message = f'Nothing gives the hero any "{shop.money}" to spend here.{hint}'
        report.warning(shop.where, "never-given", message)


def _named_by_values(adventure: Adventure, transfers: list[nodes.Transfer]) -> set[str]:
    """The items that a line like `@give {loot}` might give: any text or row of the script."""
    gives = [node for node in transfers if node.varying]
    if not gives:
        return set()
    texts = [text for text, _ in adventure.mentions.get("compared", ())]
    texts += [row.outline for table in adventure.tables.values() for row in table.results]
    texts += [part for node in gives for part in re.split("[{}|:&]", node.item)]
    return {key(re.sub(r" [x×] ?[\d{].*", "", text)) for text in texts}


def _items_never_given(
    adventure: Adventure, transfers: list[nodes.Transfer], report: Report
) -> None:
    heroes = [adventure.cast[key(name)] for name in adventure.cover.heroes]
    given = {key(name) for name, _ in adventure.mentions.get("given", ())}
    given.update(adventure.gear, *[hero.pack for hero in heroes])
    # `has()` is also true of an ally.
    given.update(key(name) for name, _ in adventure.mentions.get("joined", ()))
    given.update(_named_by_values(adventure, transfers))
    hints = Hints()
    for name, where in adventure.mentions.get("item", ()):
        meanings = (adventure.rules.item_meant(hero, key(name)) for hero in heroes[:10])
        if key(name) not in given and given.isdisjoint(meanings):
            message = f'"{name}" is asked for here, but nothing gives it.'
            report.warning(where, "never-given", message + hints.offer(name, given))
