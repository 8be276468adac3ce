"""The grammar of places, which name the lines of a script in a save.

A place is a scene's key, then the name of each enclosing line, then the line's own name:

    cellar / @if has(lamp) / - search the racks / @once

A line's name is its key, with its count if an earlier sibling reads the same. A branch is inside
its command. A menu encloses nothing, and is named for its position and its first choice. The use
of an item is inside a scene of its own, and so are the habits of a foe and the rows of a table.

Saves hold places, so any change to their spelling is a change of the save format.
"""

import re
from zlib import crc32

from msgspec import Struct

from solo.text.emphasis import unmarked
from solo.text.names import key

# No key holds either of these.
_STEP = "\n"
_COUNT = "\t"

FREE = "(free)"
"""The scene of a game with no script. No heading holds a bracket, so no script can have it."""

_GONE = "gone "
_LONGEST_NAME = 250
_MENU = re.compile(r"menu ([0-9]+)/([0-9]+) (.*)")


class MenuName(Struct, frozen=True):
    number: int
    menus: int
    """How many its block has."""
    first_choice: str


def scene_key(name: str) -> str:
    """A scene is the same with any emphasis on its name."""
    return key(unmarked(name))


def of_item(item: str) -> str:
    return f"item: {item}"


def of_foe(foe: str) -> str:
    return f"foe: {foe}"


def of_table(table: str) -> str:
    return f"table: {table}"


def inside(parent: str, name: str) -> str:
    return f"{parent}{_STEP}{name}"


def command_name(word: str, text: str) -> str:
    return _shortened(key(f"@{word} {text}"))


def choice_name(text: str) -> str:
    return _shortened(key(f"- {text}"))


def counted(name: str, count: int) -> str:
    """The name of the nth sibling that reads the same."""
    return name if count == 1 else f"{name}{_COUNT}{count}"


def menu_name(number: int, menus: int, first_choice: str) -> str:
    return f"menu {number}/{menus} {first_choice}"


def of_sequence(scene: str, words: str, line: str) -> str:
    """Prose has no place, so a sequence is known by its own words and by those round it."""
    around = f"{line.partition('{')[0]} {line.rpartition('}')[2]}"
    return _STEP.join([scene, _shortened(key(words)), _shortened(key(around))])


def gone_name(checksum: str) -> str:
    """Stands for a line that has happened and that an edit has since removed."""
    return f"{_GONE}{checksum}"


def _shortened(name: str) -> str:
    """Every place under a line repeats its name, so a long one ends in a checksum."""
    if len(name) <= _LONGEST_NAME:
        return name
    return f"{name[: _LONGEST_NAME - 10]} {crc32(name.encode()):x}"


def scene_of(place: str) -> str:
    return place.partition(_STEP)[0]


def parent_of(place: str) -> str:
    return place.rpartition(_STEP)[0]


def name_of(place: str) -> str:
    return place.rpartition(_STEP)[2]


def names_in(place: str) -> list[str]:
    """The names that follow the scene's key."""
    return place.split(_STEP)[1:]


def in_scene(scene: str, place: str) -> str:
    """The same lines in another scene."""
    return _STEP.join([scene, *names_in(place)])


def split_count(name: str) -> tuple[str, int]:
    line, _, count = name.partition(_COUNT)
    return line, int(count or 1)


def as_menu(name: str) -> MenuName | None:
    parts = _MENU.fullmatch(name)
    return MenuName(int(parts[1]), int(parts[2]), parts[3]) if parts else None


def as_gone(name: str) -> str | None:
    return name.removeprefix(_GONE) if name.startswith(_GONE) else None


def is_choice(place: str) -> bool:
    return name_of(place).startswith("- ")
