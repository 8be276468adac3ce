"""Splits a script into sections, and each section into a tree of rows by their indentation."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NoReturn, TypeAlias

from msgspec import Struct

from solo import limits
from solo.errors import Diagnostic, Report, ScriptError, Where
from solo.rulebook.definitions import Block
from solo.script.syntax.comments import WAS_COMMENT, check_guard, without_comments
from solo.script.syntax.forms import UNKNOWN, Grammar
from solo.script.syntax.front_matter import read_front_matter

RowKind = Literal["prose", "block", "break", "choice", "jump", "command"]

_BREAK = re.compile(r"([-*_])(?:[ \t]*\1){2,}")
_COMMAND = re.compile(r"@(\w*)\s*(.*)")
_ENDING = re.compile(r"\n[^\S\n]*@end\b[^:\n]*:(.*)", re.IGNORECASE)
_HEADING_END = re.compile(r"(?:\s+##+|\s+\{[#.][^{}]*\})+$")
_JUMP = re.compile(r"->|-\\>|→")
_MOST_LINES = 1_000_000
_FRONT_LINES = 10_000
_LONGEST_LINE = 2_000


class Row(Struct):
    kind: RowKind
    where: Where
    text: str
    """The line without its indentation and its opening mark or command word; or a whole block."""
    word: str
    """A command's name, in lower case."""
    after_blank: bool
    body: "list[Row]"
    ends_in_spaces: bool = False
    """Whether it ends as Markdown ends a line of verse."""
    in_a_sentence: bool = False
    """Whether the line before it has left a sentence unfinished."""


Levels: TypeAlias = list[tuple[int, list[Row]]]
"""The depth and the rows of each body that is open, from the outermost."""


class Section(Struct):
    """A `##` heading and all that is under it."""

    title: str
    where: Where
    rows: list[Row]
    source: list[str]
    """The lines of its whole file."""
    quiet: bool = False
    """Whether its heading is a `###`."""

    def line(self, number: int) -> str:
        return self.source[number - 1].replace(WAS_COMMENT, "").strip()

    @property
    def text(self) -> str:
        """What stands under the heading, as it is written but for comments."""
        last, rows = self.where.line, self.rows
        while rows:
            last, rows = rows[-1].where.line, rows[-1].body
        return "\n".join(self.source[self.where.line : last]).replace(WAS_COMMENT, "")


class Scan(Struct):
    front: Block | None
    sections: list[Section]
    endings: list[str]
    """Their titles."""
    has_minor_headings: bool


def scan(file: str, text: str, grammar: Grammar, report: Report) -> Scan:
    if text.count("\n") > _MOST_LINES:
        _refuse(Where(file, _MOST_LINES + 1, ""), f"A file has at most {_MOST_LINES:,} lines.")
    check_guard(file, text, report)
    text = without_comments(file, text, report)
    lines = text.split("\n")
    if max(map(len, lines)) > _LONGEST_LINE:
        _refuse_long_lines(file, lines, grammar)
    opening = (line.replace(WAS_COMMENT, "") for line in lines[:_FRONT_LINES])
    front, start = read_front_matter(file, opening, report)
    blocks: dict[int, str] = {}
    if "```" in text or "~~~" in text:
        blocks = _lift_blocks(file, lines, start, report)
        text = "\n".join(lines)
    endings = [" ".join(title.split()) for title in _ENDING.findall(text.replace(WAS_COMMENT, ""))]
    sections = list(_sections(file, lines, start, blocks, report))
    return Scan(front, sections, endings, "###" in text)


def _lift_blocks(file: str, lines: list[str], start: int, report: Report) -> dict[int, str]:
    """Take each fenced block out of the lines, and give it by the number of its opening line."""
    from solo.script.syntax.fences import fenced_blocks

    plain = [line.replace(WAS_COMMENT, "") for line in lines]
    blocks = {}
    for index, block in fenced_blocks(file, plain, start, report).items():
        blocks[index + 1] = block.text
        lines[index + 1 : block.end + 1] = [WAS_COMMENT] * (block.end - index)
    return blocks


def _refuse(where: Where, message: str) -> NoReturn:
    raise ScriptError([Diagnostic(where, "error", "limit", message)])


def _refuse_long_lines(file: str, lines: list[str], grammar: Grammar) -> None:
    """This bounds the work of every pattern that later reads a line."""
    for number, line in enumerate(lines, 1):
        if len(text := line.strip()) <= _LONGEST_LINE:
            continue
        row = _row(Where(file, number, text[:100]), after_blank=False)
        is_prose = row.kind == "prose" and text[0] != "#"
        if not (is_prose or grammar.get(row.word, UNKNOWN).holds_text):
            _refuse(row.where, f"A line of this kind has at most {_LONGEST_LINE:,} characters.")
        if len(text) > 2 * limits.TEXT:
            message = f"A text has at most {limits.TEXT:,} characters, and a line twice that."
            _refuse(row.where, message)


def _sections(
    file: str, lines: list[str], start: int, blocks: dict[int, str], report: Report
) -> Iterator[Section]:
    levels: Levels = []
    after_blank = strayed = False
    for number, raw in enumerate(lines[start:], start + 1):
        if not (text := raw.strip()):
            after_blank = True
            continue
        if WAS_COMMENT in text and not (text := text.replace(WAS_COMMENT, "").strip()):
            continue
        where = Where(file, number, text)
        if text[0] == "#" and text[:3] in ("##", "## ", "##\t"):
            section = Section(_title(text), where, [], lines)
            levels = [(0, section.rows)]
            yield section
        elif levels:
            if number in blocks:
                row = Row("block", where, blocks[number], "", True, [])
            else:
                row = _row(where, after_blank)
            depth = 0 if len(text) == len(raw) else _note_spaces(row, raw, levels, report)
            if depth == levels[-1][0]:
                levels[-1][1].append(row)
            else:
                _place(row, depth, levels, report)
        elif text.startswith("### "):
            section = Section(_title(text), where, [], lines, quiet=True)
            levels = [(0, section.rows)]
            yield section
        elif not (strayed or text.startswith("# ")):
            strayed = True
            report.error(where, "syntax", 'This is outside any scene. Start one with "## Name".')
        after_blank = False


def every_row(rows: Iterable[Row]) -> list[Row]:
    """Some rows and all that are under them, the least indented first."""
    found = list(rows)
    for row in found:
        found += row.body
    return found


def minor_title(row: Row) -> str:
    """The name on a `###` line, or nothing for any other."""
    is_one = row.kind == "prose" and row.text.startswith(("### ", "###\t"))
    return _title(row.text) if is_one else ""


def _title(heading: str) -> str:
    title = heading.lstrip("#")
    if title.endswith(("#", "}")):
        title = _HEADING_END.sub("", title)
    return " ".join(title.split())


def _note_spaces(row: Row, raw: str, levels: Levels, report: Report) -> int:
    """Take note of the spaces round a line, and give its depth."""
    row.ends_in_spaces = raw.endswith("  ")
    unindented = raw.lstrip(" \t")
    depth = len(raw.removesuffix(unindented).expandtabs(4))
    if unindented[0].isspace():
        _note_wide_space(row, depth, levels, report)
    return depth


def _note_wide_space(row: Row, depth: int, levels: Levels, report: Report) -> None:
    """Only spaces and tabs indent. Any other space opens a paragraph, as it does in Chinese."""
    message = "This opens with a wide space, which is not indentation. Indent with spaces or tabs."
    if row.kind != "prose":
        report.error(row.where, "indentation", message)
    elif not row.after_blank and depth <= levels[-1][0]:
        level, above = levels[-1]
        if depth < level or (above and above[-1].kind == "choice"):
            report.warning(row.where, "misread", message)
    row.after_blank = True


def _row(where: Where, after_blank: bool) -> Row:
    text = where.text
    mark = text[0]
    if mark == "@" and (command := _COMMAND.match(text)):
        return Row("command", where, command[2], command[1].lower(), after_blank, [])
    if mark in "-*_→":
        if text[-1] == mark and _BREAK.fullmatch(text):
            return Row("break", where, "", "", True, [])
        if mark in "-*" and text[1:2] in " \t":
            return Row("choice", where, text[1:].lstrip(), "", after_blank, [])
        if arrow := _JUMP.match(text):
            return Row("jump", where, text[arrow.end() :].strip(), "", False, [])
    return Row("prose", where, text, "", after_blank, [])


def _place(row: Row, depth: int, levels: Levels, report: Report) -> None:
    """Add a row whose depth differs from the one before."""
    closed: Row | None = None
    while len(levels) > 1 and depth < levels[-1][0]:
        levels.pop()
        closed = levels[-1][1][-1]
    level, siblings = levels[-1]
    if depth < level or not siblings:
        levels[-1] = (depth, siblings)
    elif depth > level and closed:
        above = f'"{closed.where.text[:40]}", at line {closed.where.line}'
        message = f"This is under {above}, but is indented less than the lines before it there."
        report.error(row.where, "indentation", message)
    elif depth > level and siblings[-1].kind in ("choice", "command"):
        if len(levels) > limits.NESTING:
            report.error(row.where, "limit", f"Lines nest at most {limits.NESTING} levels deep.")
        else:
            levels.append((depth, siblings[-1].body))
    elif depth > level and not {row.kind, siblings[-1].kind} <= {"prose", "block"}:
        message = "This line is indented, but is not under a choice or a command."
        if len(levels) > 1:
            owner = levels[-2][1][-1].where
            above = f'"{owner.text[:40]}", at line {owner.line}'
            message = f"This is under {above}, but is indented more than the line before it."
        report.error(row.where, "indentation", message)
    levels[-1][1].append(row)
