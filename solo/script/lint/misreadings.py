"""Lines that the script reads one way, and that their author may have meant in another."""

import re
import unicodedata
from urllib.parse import unquote

from solo.errors import Report
from solo.script import nodes, places
from solo.script.adventure import Adventure
from solo.script.lint import flow
from solo.script.syntax.scanner import Row, minor_title
from solo.script.syntax.statements import ARROW
from solo.text.names import key

_INNER_COMMAND = re.compile(r"(?<=\s)@(\w+)")
_HEADING = re.compile(r"#{1,6} *[^#\s]")
_BULLET = re.compile(r"[+•◦▪‣·–－＊] |[0-9]{1,2}[.)] |-[^\s-]")
_POINTS = r"[>#|]|&gt;|\[\[|\]\(|\bgoto\b|[^\x00-\x7f\w\s]"
_POINTER = re.compile(_POINTS, re.IGNORECASE)
_ANY_POINTER = re.compile(rf"{_POINTS}|[:(\[=]|-(?=\s)|\b(?:go|turn|jump) to\b", re.IGNORECASE)
_AROUND_A_NAME = "\ufe0f .[](){}<>#`\"'“”\\"
_LONGEST_POINTER = 250
_LINK = re.compile(r"\]\((?:#|[^)]*\.md\b)")
_JUMP_ADVICE = 'A jump opens a line, or ends the first line of a choice. "\\->" shows an arrow.'
_COUNTED = re.compile(r"([0-9]*d?[0-9]+)x? ")
_STOPS = tuple(".!?,;:…\"”'’")


def find(adventure: Adventure, report: Report) -> None:
    commands = set(adventure.grammar)
    for row in adventure.prose:
        if doubt := _doubt(row, adventure, commands):
            report.warning(row.where, "misread", f"This is shown as prose. {doubt}")
    for choice in adventure.choices.values():
        text = choice.label.text
        if _holds_an_arrow(text):
            message = r'This arrow is shown as text. A choice has one jump, "->"; "\->" is plain.'
            report.warning(choice.where, "misread", message)
        elif scene := _pointed_at(choice, adventure):
            message = f'This choice does not lead to "{scene}". For that, end it in "-> {scene}".'
            report.warning(choice.where, "lost-jump", message)
        elif "](" in text and _LINK.search(text):
            message = 'A link leads nowhere. End the choice in "->" and the name of a scene.'
            report.warning(choice.where, "lost-jump", message)
    for name, where in (*adventure.mentions.get("given", ()), *adventure.mentions.get("item", ())):
        if (counted := _COUNTED.match(name)) and key(name) not in adventure.items:
            message = f'"{name}" is read as the name of one item. A count is "x{counted[1]}", last.'
            report.warning(where, "misread", message)


def _pointed_at(choice: nodes.Choice, adventure: Adventure) -> str | None:
    """The scene that a choice's words point at, if its body does not go there."""
    text = choice.label.text
    scene = _scene_at_the_end(text, adventure, bare=not choice.has_body)
    if scene is None:
        return None
    ahead = flow.reachable([choice.body], flow.following)
    exits = {node for node in ahead if isinstance(node, nodes.Jump | nodes.Call)}
    there = {node for node in exits if node.scene == scene.place}
    # Its own body may go there, or else all that follows the menu must.
    if there and (there == exits or there - flow.reachable([choice.after], flow.following)):
        return None
    return scene.name


def _scene_at_the_end(text: str, adventure: Adventure, *, bare: bool = False) -> nodes.Scene | None:
    """The scene whose name ends a line, after anything that points.

    On a `bare` choice, which would otherwise do nothing, even a colon or a dash points.
    """
    tail = text[-_LONGEST_POINTER:]
    for pointer in (_ANY_POINTER if bare else _POINTER).finditer(tail):
        if tail[: pointer.end()].endswith(("\\->", "\\→")):
            continue
        if not pointer[0].isascii() and not _is_arrow_or_dash(pointer[0], bare):
            continue
        written = unquote(tail[pointer.end() :]).strip(_AROUND_A_NAME)
        name = places.scene_key(written)
        scene = adventure.scenes.get(name) or adventure.scenes.get(name.replace("-", " "))
        # After a mere colon or dash, "nothing" is a word, and only "Nothing" is the scene.
        is_mere = pointer[0] not in ">#|" and unicodedata.category(pointer[0][0])[0] != "S"
        if scene and not (is_mere and written[0].islower() and not scene.name[0].islower()):
            return scene
    return None


def _is_arrow_or_dash(mark: str, bare: bool) -> bool:
    kind = unicodedata.category(mark)
    return kind in ("Sm", "So") or (bare and kind in ("Pd", "Po", "Ps"))


def _doubt(row: Row, adventure: Adventure, commands: set[str]) -> str | None:
    text = row.text
    if _like_a_jump(text, adventure):
        return _JUMP_ADVICE
    if "@" in text:
        for word in _INNER_COMMAND.findall(text):
            if word.lower() in commands:
                return rf'A command needs a line of its own. "\@{word}" shows it as it is.'
    if title := minor_title(row):
        return f'It starts a scene only if something leads to "{title}", and no "##" has that name.'
    if _HEADING.match(text):
        return r'A scene starts with "##" and a space. "\#" shows the mark.'
    if _BULLET.match(text) and not row.in_a_sentence:
        return 'A choice starts with "-" and a space. "\\" before the mark makes it plain.'
    if "](#" in text:
        return 'A link leads nowhere. Write a choice: "- Text -> Scene".'
    name, colon, _ = text[:30].partition(":")
    if colon and name in ("flee", "modifier", *[one.name for one in adventure.rules.combat.fields]):
        return "The terms of a fight are indented under its @fight."
    return None


def _holds_an_arrow(text: str) -> bool:
    """Whether it has one with anything after it."""
    return ("-" in text or "→" in text) and ARROW.search(text[:-1]) is not None


def _like_a_jump(text: str, adventure: Adventure) -> bool:
    if _holds_an_arrow(text):
        return True
    may_point = not text.endswith(_STOPS) and not text.startswith(">")
    return may_point and _scene_at_the_end(text, adventure) is not None
