"""Lines that the script reads one way, and that their author may have meant in another."""

import re

from solo.errors import Report
from solo.script import nodes
from solo.script.adventure import Adventure
from solo.script.syntax.statements import ARROW
from solo.text.names import key

_INNER_COMMAND = re.compile(r"(?<=\s)@(\w+)")
_HEADING = re.compile(r"#{1,6} *[^#\s]")
_BULLET = re.compile(r"[+•–] |[0-9]{1,2}[.)] |-[^\s-]")
_NEAR_ARROW = re.compile(r"(?:=>|[–—]>|- >)([^>]+)$")
_COUNTED = re.compile(r"([0-9]*d?[0-9]+)x? ")
_STOPS = tuple(".!?,;:…\"”'’")


def find(adventure: Adventure, report: Report) -> None:
    commands = set(adventure.grammar)
    for row in adventure.prose:
        if doubt := _doubt(row.text, adventure, commands):
            report.warning(row.where, "misread", f"This is shown as prose. {doubt}")
    for place in adventure.places.values():
        if type(place) is nodes.Menu and len(place.choices) == 1:
            choice = place.choices[0]
            idle = choice.body is place.next and not (choice.condition or choice.once)
            if idle and _reads_as_prose(choice.label.text):
                message = r'This is a menu of one choice that does nothing. For prose, write "\-".'
                report.warning(choice.where, "lone-choice", message)
    for choice in adventure.choices.values():
        if _like_a_jump(choice.label.text, adventure):
            message = r'This arrow is shown as text. A choice has one jump, "->"; "\->" is plain.'
            report.warning(choice.where, "misread", message)
    for name, where in (*adventure.mentions.get("given", ()), *adventure.mentions.get("item", ())):
        if (counted := _COUNTED.match(name)) and key(name) not in adventure.items:
            message = f'"{name}" is read as the name of one item. A count is "x{counted[1]}", last.'
            report.warning(where, "misread", message)


def _reads_as_prose(text: str) -> bool:
    """A bare "- Go on" is a pause that its author meant. A sentence is more often dialogue."""
    return text[:1].islower() or text.endswith(_STOPS) or len(text.split()) > 6


def _doubt(text: str, adventure: Adventure, commands: set[str]) -> str | None:
    if _like_a_jump(text, adventure):
        return r'A jump is "->" at the start of a line or after a choice. "\->" shows an arrow.'
    for word in _INNER_COMMAND.findall(text) if "@" in text else ():
        if word.lower() in commands:
            return rf'A command needs a line of its own. "\@{word}" shows it as it is.'
    if _HEADING.match(text):
        return r'A scene starts with "##" and a space. "\#" shows the mark.'
    if _BULLET.match(text):
        return 'A choice starts with "-" and a space. "\\" before the mark makes it plain.'
    if "](#" in text:
        return 'A link leads nowhere. Write a choice: "- Text -> Scene".'
    name, colon, _ = text[:30].partition(":")
    if colon and name in ("flee", "modifier", *[one.name for one in adventure.rules.combat.fields]):
        return "The terms of a fight are indented under its @fight."
    return None


def _like_a_jump(text: str, adventure: Adventure) -> bool:
    if ">" not in text and "→" not in text:
        return False
    if ARROW.search(text[:-1]):
        return True
    arrow = _NEAR_ARROW.search(text[-200:])
    return arrow is not None and key(arrow[1]) in adventure.scenes
