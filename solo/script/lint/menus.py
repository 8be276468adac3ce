"""Menus, calls and loops that are not what they look like on the page."""

from collections.abc import Callable, Mapping
from functools import cache

from solo.errors import Report
from solo.script import nodes, places
from solo.script.adventure import Adventure
from solo.script.lint import flow
from solo.script.lint.flow import Exits
from solo.script.nodes import Choice, Menu, Node
from solo.script.syntax.scanner import Row
from solo.text.names import key

Reach = Callable[[str], set[str]]

_STOPS = tuple(".!?,;:…\"”'’。！？")
_QUOTES = tuple("\"“'‘«„「")
_NO_MENUS = ("fight", "challenge", "shop")
"""The commands whose choices are one list, whatever stands between them."""
_PAUSES = {"go on", "continue", "next", "more", "read on", "ok", ""}


def find(adventure: Adventure, exits: Mapping[str, Exits], report: Report) -> None:
    @cache
    def reach(scene: str) -> set[str]:
        """The scenes that jumps alone can come to from one."""
        return flow.reachable([scene], lambda name: exits[name].jumps)

    for rows in adventure.rows.values():
        _bodies_at_the_margin([row for row in rows if row.word != "was"], report)
    for passage in adventure.passages:
        for node in passage.nodes:
            if type(node) is Menu:
                _dialogue(node, report)
                if _runs_out(node, adventure) and _all_come_back(node, reach):
                    advice = "Add a choice that stays, or a way out under the menu."
                    message = f"Once all these are taken, the scene loops for ever. {advice}"
                    report.warning(node.where, "spent-menu", message)
            elif type(node) is nodes.If or type(node) is nodes.Once:
                _wrapped_choices(node, passage, report)
            elif type(node) is nodes.Call or type(node) is nodes.Draw:
                for called in node.scenes:
                    if passage.place in reach(called):
                        _call_that_loops(node, called, passage.place, exits, reach, report)


def _is_plain(choice: Choice) -> bool:
    return not (choice.has_body or choice.condition or choice.need or choice.once)


def _dialogue(menu: Menu, report: Report) -> None:
    """A bare "- Go on" is a pause, and "- Nod." a choice for its own sake. Speech is neither."""
    if not all(map(_is_plain, menu.choices)):
        return
    labels = [choice.label.text for choice in menu.choices]
    if len(labels) == 1:
        if _reads_as_prose(labels[0]) and not _is_pause(labels[0]):
            message = r'This is a menu of one choice that does nothing. For prose, write "\-".'
            report.warning(menu.where, "lone-choice", message)
    elif _is_speech(labels):
        message = r'This is a menu whose choices all do nothing. For speech, write "\-".'
        report.warning(menu.where, "lone-choice", message)


def _reads_as_prose(text: str) -> bool:
    return text[:1].islower() or text.endswith(_STOPS) or len(text.split()) > 6


def _is_pause(text: str) -> bool:
    return key(text).rstrip(".…") in _PAUSES


def _is_speech(lines: list[str]) -> bool:
    """Unquoted sentences, one of which asks, exclaims or names its speaker."""
    sentences = all(line.endswith(_STOPS) and not line.startswith(_QUOTES) for line in lines)
    return sentences and any(mark in line for line in lines for mark in "?!,？！，")


def _bodies_at_the_margin(rows: list[Row], report: Report) -> None:
    """Find lines between two choices that leave one of them a menu by itself."""
    menus: list[list[Row]] = []
    lines_under: list[Row] = []
    for row in rows:
        if row.kind == "choice":
            if len(menus) == len(lines_under):
                menus.append([])
            menus[-1].append(row)
        elif len(menus) > len(lines_under):
            lines_under.append(row)
        if row.body and row.body[0].kind != "jump" and row.word not in _NO_MENUS:
            _bodies_at_the_margin(row.body, report)
    for at in range(len(menus) - 1):
        above, line = menus[at], lines_under[at]
        if _is_a_body(above, line, menus[at + 1]):
            advice = f'If it is what "{above[-1].text[:40]}" does, indent it.'
            message = f"This line ends one menu, and the choice below it starts another. {advice}"
            report.warning(line.where, "split-menu", message)


def _is_a_body(above: list[Row], line: Row, below: list[Row]) -> bool:
    choice = above[-1]
    if _is_pause(choice.text) or key(choice.text) == key(below[0].text):
        return False
    if line.body and line.body[0].kind == "choice":
        return False
    both_forced = len(above) == len(below) == 1
    if choice.body:
        return both_forced and not line.after_blank
    return not line.after_blank or (both_forced and line.kind != "prose")


def _wrapped_choices(node: nodes.If | nodes.Once, passage: nodes.Scene, report: Report) -> None:
    """A body that is only choices is a menu of its own, and no part of its neighbour."""
    if isinstance(node, nodes.Once):
        body, after, word = node.body, node.next, "@once"
    else:
        (condition, body), after = node.arms[0], node.otherwise
        word = f"@if {condition.text}"
    if not isinstance(body, Menu) or body.where.line < node.where.line:
        return
    menu_above = any(type(other) is Menu and other.next is node for other in passage.nodes)
    menu_below = isinstance(after, Menu) and body.next is after
    if (menu_above and menu_below) or (len(body.choices) == 1 and (menu_above or menu_below)):
        advice = f'Put it on the choice: "- {body.choices[0].label.outline[:30]} {word}".'
        report.warning(node.where, "split-menu", f"This makes a menu of its own. {advice}")


def _runs_out(menu: Menu, adventure: Adventure) -> bool:
    """Whether the story would come straight back to a menu with nothing left in it."""
    if not all(choice.once for choice in menu.choices):
        return False
    node: Node = menu.next
    passed = set()
    while node is not menu and node not in passed:
        passed.add(node)
        if isinstance(node, nodes.Jump):
            node = adventure.scenes[node.scene]
        elif isinstance(
            node, nodes.Say | nodes.Set | nodes.Transfer | nodes.Once | nodes.Scene | nodes.Repeat
        ):
            node = node.next
        else:
            return False
    return node is menu


def _all_come_back(menu: Menu, reach: Reach) -> bool:
    here = places.scene_of(menu.place)
    for choice in menu.choices:
        ahead = flow.reachable([choice.body], flow.following)
        if menu.repeats and any(isinstance(one, nodes.Again) for one in ahead):
            continue
        if not any(isinstance(one, nodes.Jump) and here in reach(one.scene) for one in ahead):
            return False
    return True


def _call_that_loops(
    call: Node, called: str, caller: str, exits: Mapping[str, Exits], reach: Reach, report: Report
) -> None:
    """A jump stays inside a call, so a way back to the caller nests the calls deeper each time."""
    for node in exits[called].live:
        if isinstance(node, nodes.Jump) and node.scene != called and caller in reach(node.scene):
            advice = f"Write @return, or make the @call at line {call.where.line} a jump."
            if isinstance(call, nodes.Draw):
                advice = f"Let the card end, and the story goes on under line {call.where.line}."
            message = f"This scene is called, and this jump goes on inside the call. {advice}"
            report.warning(node.where, "call-loop", message)
