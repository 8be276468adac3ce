"""The points of a game to which `rewind` can go back."""

from bisect import bisect_right

from msgspec import Struct

from solo.saves.file import SaveFile

_RECENT_SCENES = 8


class Bookmark(Struct, frozen=True):
    entry: int
    """The entry that showed its title. The game goes on from just after that."""
    title: str
    is_chapter: bool
    answers_since: int


def bookmarks(save: SaveFile, last: int) -> list[Bookmark]:
    """The first scene, the chapters and the recent scenes, if the player has answered since."""
    answers = save.numbers("prompted", last)
    marks: dict[int, Bookmark] = {}
    for number, line in save.lines(1, max(answers, default=0) - 1):
        # One entry may pass through several scenes. It is named for its chapter, or for the last.
        in_a_chapter = number in marks and marks[number].is_chapter
        if line.kind == "chapter" or (line.kind == "heading" and not in_a_chapter):
            since = len(answers) - bisect_right(answers, number)
            marks[number] = Bookmark(number, line.text, line.kind == "chapter", since)
    every_one = list(marks.values())
    scenes = [mark for mark in every_one if not mark.is_chapter]
    wanted = {*every_one[:1], *scenes[-_RECENT_SCENES:]}
    return [mark for mark in every_one if mark.is_chapter or mark in wanted]
