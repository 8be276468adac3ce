"""Finds what a row's text calls for: rolls on other tables, more rolls on its own, and dice."""

import html
import re

from solo.dice.formula import Formula, parse_formula
from solo.errors import Refusal
from solo.tables.table import Link, Row, Wording
from solo.text.emphasis import HOLE, unmarked

_HOLE = re.compile(
    r"""(?<!\\)\{\s*roll\s*\((?P<table>[^{}]+)\)\s*\}
      | (?<!\\)\{(?P<dice>[^{}]+)\}
      | `dice(?:-mod|[-+])?:\s*(?:(?P<times>[0-9]{1,2})d?\s*)?\[\[(?P<rolled>[^\[\]]+)\]\][^`]*`
      | `dice(?:-mod|[-+])?:(?P<inline>[^`|]+)[^`]*`
      | !?\[\[(?P<wiki>[^\[\]]+)\]\]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WEB_LINK = re.compile(r"!?\[([^\[\]]*)\]\(((?:[^()\s]|\([^()\s]*\))*)(?: \"[^\"]*\")?\)")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")
_AGAIN = re.compile(
    r"""(?:^|[.;,:(]\s*)(?:re-?)?roll\s+(?:again\s+)?(?:on\s+this\s+table\s+)?
        (?P<times>twice|thrice|(?:two|three|2|3)\s+(?:more\s+)?times)(?:\s+more)?
        (?:\s+on\s+this\s+table)?(?=\s*(?:$|[.,;:!()]|and\b|ignor|re-?roll|combin))
      | ^(?:roll\s+again|re-?roll)(?:\s+on\s+this\s+table)?[.!]?$
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NO_REPEATS = re.compile(r"ignor|duplicate|re-?rolling", re.IGNORECASE)


def wording(row: Row) -> Wording:
    if row.wording:
        return row.wording
    holes: list[Link | Formula] = []

    def punch(found: re.Match[str]) -> str:
        if (hole := _hole(found)) is None:
            return found[0]
        holes.append(hole)
        return HOLE

    text = _HOLE.sub(punch, row.text)
    then = [
        Link(target[1:], words=words, is_mention=True)
        for words, target in web_links(text)
        if target.startswith("#") and target != "#"
    ]
    text = readable(text)
    return Wording(text, tuple(holes), tuple(then or rolls_again(text)))


def links_in(row: Row) -> list[Link]:
    """A row's links to other tables."""
    if row.wording is None and "{" not in row.text and "[" not in row.text:
        return []
    found = wording(row)
    return [link for link in (*found.holes, *found.then) if isinstance(link, Link)]


def web_links(text: str) -> list[tuple[str, str]]:
    """The words and the target of each link in the form `[words](target)`."""
    return [(found[1], found[2]) for found in _WEB_LINK.finditer(text)]


def readable(text: str) -> str:
    """The text on one line, with each link as its words. Its emphasis is still marked."""
    text = _BREAK.sub(" ", _WEB_LINK.sub(r"\1", text))
    return " ".join(_ENTITY.sub(lambda found: html.unescape(found[0]), text).split())


def rolls_again(text: str) -> list[Link]:
    """The rolls on its own table that a row such as "Roll twice" calls for."""
    if not (found := _AGAIN.search(unmarked(text.replace(HOLE, "it")))):
        return []
    if not found["times"]:
        return [Link(distinct=True)]
    times = 2 if found["times"].lower().startswith(("tw", "2")) else 3
    return [Link(times=times, distinct=_NO_REPEATS.search(text) is not None)]


def says_only_roll_again(text: str) -> bool:
    return _AGAIN.fullmatch(text.rstrip(".!")) is not None


def _hole(found: re.Match[str]) -> Link | Formula | None:
    if name := found["table"]:
        return Link(name.strip(), words=name.strip())
    if target := found["rolled"] or found["wiki"]:
        return _wiki_link(target, int(found["times"] or 1), is_bare=not found["rolled"])
    try:
        return parse_formula(found["dice"] or found["inline"])
    except Refusal:
        return None


def _wiki_link(text: str, times: int, is_bare: bool) -> Link:
    """Read `Note`, `Note#Heading`, `Note#^id` or `Note^id`, any of which may end in `|words`."""
    target, _, words = text.partition("|")
    note, *inside = [part.strip() for part in re.split(r"#\^|[#^]", target)]
    name = inside[-1] if inside else ""
    is_mention = is_bare and "^" not in target
    return Link(name, note, words.strip() or name or note, times, is_mention=is_mention)
