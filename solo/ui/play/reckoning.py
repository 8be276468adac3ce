"""What the screen says of a game that has ended, and what is remembered of it."""

import re

from solo.analysis import coverage
from solo.analysis.luck import luck_of
from solo.model.events import Ending
from solo.saves import journal
from solo.saves.records import SaveError
from solo.session import Session
from solo.settings import Seen
from solo.text.english import counted, listed
from solo.ui.screen import Screen
from solo.ui.terminal import Terminal
from solo.veterans import keeping
from solo.veterans.store import Named


def keep_hero(screen: Screen, session: Session, ending: Ending) -> Named | None:
    """Keep the hero if the ending earns that, and say what became of them."""
    world, save = session.world, session.save
    ending = journal.ending_of(save) or ending
    if world is None or not keeping.earns_a_veteran(ending):
        if save.header.guest:
            screen.say(f"Your veteran {save.header.guest.name} is as before this adventure.")
        return None
    try:
        kept = keeping.keep(session.adventure, world, save, ending)
    except SaveError as error:
        later = "This saved game has all that is needed: open it again once that is mended."
        screen.say(f"{world.hero.name} cannot be kept as a veteran for now. {error} {later}", "bad")
        return None
    if kept is None:
        screen.say(f"{world.hero.name} has since been through another adventure.")
        return None
    called = "" if kept.name == world.hero.name else f', called "{kept.name}"'
    screen.say(f"{world.hero.name} is kept as a veteran{called}.", "good")
    if kept.veteran.left_behind:
        screen.say(f"Left behind: {'; '.join(kept.veteran.left_behind)}.")
    return kept


def tell_of_endings_and_scenes(terminal: Terminal, session: Session, ending: Ending) -> None:
    adventure, cover = session.adventure, session.adventure.cover
    here = coverage.scenes_among(adventure, session.world.visits if session.world else ())
    with terminal.remembering() as remembered:
        found = remembered.endings.setdefault(cover.title, [])
        if ending.title in cover.endings.difference(found):
            found.append(ending.title)
        seen = coverage.with_saved_games(remembered.seen.get(cover.title, Seen()), cover.title)
        seen.scenes = sorted(here.union(seen.scenes))
        remembered.seen[cover.title] = seen

    screen = terminal.screen
    titles = [title for title in found if title in cover.endings]
    names = [f'"{_as_shown(title, ending)}"' for title in titles]
    rest = len(cover.endings) - len(titles)
    facts = [f"Endings found: {len(titles)} of {len(cover.endings)}."]
    if names:
        facts.append(f"You have seen {listed(names)}.")
    if rest:
        facts.append(f"{counted(rest, 'more is', 'more are')} still to be found.")
    screen.say(" ".join(facts))

    scenes, anywhere = len(adventure.scenes), len(coverage.scenes_among(adventure, seen.scenes))
    this_game = f"This game saw {len(here)} of {counted(scenes, 'scene')}"
    all_games = f"all your games have seen {anywhere} ({_share(anywhere, scenes)})"
    screen.say(f"{this_game} ({_share(len(here), scenes)}), and {all_games}.")


def tell_of_luck(screen: Screen, session: Session) -> None:
    save = session.save
    if luck := luck_of(entry.given for entry in save.entries(1, save.last)):
        rolls = counted(luck.rolls, "roll")
        beat = f"the average beat {luck.beaten:.0%} of all throws, where 50% is even luck"
        screen.say(f"Your dice were {luck.words}: over {rolls}, {beat}.")


def _as_shown(title: str, ending: Ending) -> str:
    """An ending's title. The holes in that of another game can no longer be filled."""
    if title == ending.title and ending.shown:
        return ending.shown
    return re.sub(r"(?<!\\)\{.*\}", "...", title)


def _share(part: int, whole: int) -> str:
    """Rounded down, so that only all of them is 100%."""
    return f"{100 * part // whole}%"
