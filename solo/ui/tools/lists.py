"""The screen of `solo list`."""

from collections.abc import Sequence

from solo import catalogue, settings
from solo.library import Library
from solo.ui import blurbs
from solo.ui.screen import Screen, wants_plain


def show_lists(
    contents: Library, games: Sequence[catalogue.Saved], unopened: Sequence[str]
) -> None:
    """`unopened` has a sentence for each save that is not among the games."""
    screen, found = Screen(wants_plain()), settings.load().endings
    adventures = contents.adventures
    screen.title("Adventures: solo play NAME")
    screen.facts(
        (one.name, f"{one.cover.title}. {blurbs.about(one.cover, found)}") for one in adventures
    )
    for problem in contents.problems:
        screen.say(problem, "bad")
    if games or unopened:
        screen.title("Saved games: solo play --save NAME")
        screen.long_list([(game.name, game.summary) for game in games])
        for problem in unopened:
            screen.say(problem, "bad")
    elif not found:
        screen.gap()
        screen.say(blurbs.advice(adventures[0], f"solo play {adventures[0].name}"))
