"""Settles the two headings that can be read in two ways: `### Name`, and `## Table: Name`.

The first may be a line of prose, and the second a scene. What leads to them decides.
"""

import re
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from solo.rulebook.definitions import Block
from solo.script.places import scene_key
from solo.script.syntax.definitions import HABITS
from solo.script.syntax.scanner import Row, Section, every_row, minor_title
from solo.script.syntax.statements import ARROW

_VISITS = re.compile(r'\bvisits\s*\(\s*"?([^()"]*)"?\s*\)', re.IGNORECASE)
_PARTS_OF_DEFINITIONS = ("use", *HABITS)


class Headings:
    def __init__(self, sections: list[Section], front: Block) -> None:
        self._sections = sections
        self._front = front

    def with_quiet_scenes(self, section: Section, *, is_scene: bool) -> list[Section]:
        """A section, and the scenes that `###` lines start within it."""
        marks = [at for at, row in enumerate(section.rows) if minor_title(row)]
        if not marks:
            return [section]
        rows = section.rows
        found = [replace(section, rows=rows[: marks[0]])]
        for at, end in pairwise([*marks, len(rows)]):
            title, under = minor_title(rows[at]), rows[at + 1 : end]
            if self._is_a_scene(title, under, in_a_scene=is_scene or len(found) > 1):
                found.append(Section(title, rows[at].where, under, section.source, quiet=True))
            else:
                found[-1].rows += rows[at:end]
        return found

    def is_a_table(self, section: Section) -> bool:
        """Whether a section whose title starts "Table:" is one."""
        return scene_key(section.title) not in self._led_to and not self._has_script(section.rows)

    def _is_a_scene(self, title: str, rows: list[Row], *, in_a_scene: bool) -> bool:
        name = scene_key(title)
        if name in self._majors:
            return False
        if name in self._led_to or any(row.word in ("card", "was") for row in rows[:1]):
            return True
        own = [row for row in rows if row.word not in _PARTS_OF_DEFINITIONS]
        return not in_a_scene and self._has_script(own)

    def _has_script(self, rows: list[Row]) -> bool:
        for row in every_row(rows):
            if row.kind in ("command", "jump") or _target(row) in self._titles:
                return True
        return False

    @cached_property
    def _majors(self) -> set[str]:
        return {scene_key(section.title) for section in self._sections if not section.quiet}

    @cached_property
    def _titles(self) -> set[str]:
        minors = {scene_key(minor_title(row)) for row in self._rows if minor_title(row)}
        return minors | {scene_key(section.title) for section in self._sections}

    @cached_property
    def _led_to(self) -> set[str]:
        fields = self._front.fields
        found = {scene_key(fields[name].value) for name in ("start", "defeat") if name in fields}
        for row in self._rows:
            if row.kind != "prose" and (target := _target(row)):
                found.add(target)
            if "(" in row.text:
                found.update(map(scene_key, _VISITS.findall(row.text)))
        return found

    @cached_property
    def _rows(self) -> list[Row]:
        return every_row(row for section in self._sections for row in section.rows)


def _target(row: Row) -> str | None:
    if row.kind == "jump" or row.word == "call":
        return scene_key(row.text)
    if row.kind in ("choice", "command") and len(parts := ARROW.split(row.text)) > 1:
        return scene_key(parts[-1].strip())
    return None
