"""What free play can show without changing the game: its lists, the odds, and help."""

from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path
from textwrap import shorten

from solo.engine.free.commands import table
from solo.engine.free.fights import bestiary
from solo.engine.free.rules import compiled_check
from solo.engine.stage import Stage
from solo.model.notebook import Notebook
from solo.rulebook.common import APPROACHES, DIFFICULTIES
from solo.script import nodes
from solo.session import Session
from solo.text.english import listed
from solo.ui.play import commands, gauges, sheets
from solo.ui.screen import ACCENT, Screen, words

_ENTRIES_LOOKED_BACK = 5
_HELP = {
    "Is it locked?": "a yes or a no from the oracle",
    "ask likely Is it?": "with odds: certain, likely, even, unlikely or hopeless",
    "check sneak hard": "a check; odds lists the approaches",
    "challenge Climb: hard": "a race, run by the checks that follow",
    "fight wolf x2": "a fight; alone, with a foe that suits you",
    "fight bandit as Ned": "under your own name for them; foes lists all",
    "fight more rat x2": "brings further foes into one",
    "fight close": "ends one that the story has settled",
    "roll 2d6, roll weather": "dice, or a table; tables lists them",
    "idea, npc, place, twist": "something to go on",
    "scene The ford": "a new scene, which may not go as you expect",
    "thread Who paid him?": "an open question",
    "who Mara: a smith": "a person",
    "clock alarm 6, tick": "something that draws near",
    "thread, who, clock": "alone, their lists; then thread close 2",
    "hurt light, heal 4, rest": "harm and healing",
    "give rope, take rope": "into your pack, and out of it",
    "join wolf as Ash": "an ally; leave Ash sends off an ally or a foe",
    "advance": "a stage of growth",
    "drafts": "what you wrote and undid",
    "title The Salt Road": "a name for your journal",
    "end": "finish, and keep your hero",
    "guide": "the guided first scene",
}


def _notebook(session: Session) -> Notebook:
    return (session.world.notebook if session.world else None) or Notebook()


def _numbered(screen: Screen, title: str, entries: Iterable[object], otherwise: str) -> None:
    texts = [str(entry) for entry in entries]
    if not texts:
        screen.say(otherwise)
        return
    screen.title(title)
    screen.menu([(text, "") for text in texts])


def _threads(screen: Screen, session: Session) -> None:
    otherwise = 'No thread is open. Add one like "thread Who paid the ferryman?"'
    _numbered(screen, "Threads", _notebook(session).threads.values(), otherwise)


def open_threads(screen: Screen, session: Session) -> None:
    if _notebook(session).threads:
        _threads(screen, session)


def last_line(screen: Screen, session: Session) -> None:
    """Say where the story stands, since the screen still shows what has been undone."""
    recent = session.recent(_ENTRIES_LOOKED_BACK)
    if lines := [shown for shown in recent if shown.kind not in ("memo", "move")]:
        screen.say(f"Back to: {shorten(lines[-1].text, 60, placeholder='...')}", "dim")


def _people(screen: Screen, session: Session) -> None:
    otherwise = 'You know nobody yet. Add somebody like "who Mara: keeps the ferry".'
    _numbered(screen, "People", _notebook(session).people.values(), otherwise)


def _clocks(screen: Screen, session: Session) -> None:
    clocks = [sheets.clock_in_brief(screen, one) for one in _notebook(session).clocks.values()]
    _numbered(screen, "Clocks", clocks, 'No clock is running. Start one like "clock alarm 6".')


def challenge_in_hand(screen: Screen, session: Session) -> None:
    if session.world and (frame := session.world.challenge):
        screen.put(words(_notebook(session).challenge, ACCENT))
        gauges.challenge(screen, frame, frame.goal, frame.limit)


def _challenge(screen: Screen, session: Session) -> None:
    if not (session.world and session.world.challenge):
        screen.say('You are in no challenge. Start one like "challenge Cross the ice: hard".')
    challenge_in_hand(screen, session)


def _tables(screen: Screen, session: Session) -> None:
    screen.title("Tables: roll NAME")
    for file, tables in groupby(session.tables.tables, key=lambda one: one.file):
        screen.put(words(", ".join(one.name for one in tables)), f"{Path(file).stem}: ", "  ")


def _foes(screen: Screen, session: Session) -> None:
    by_rank: dict[int, list[str]] = {}
    for kind in bestiary(session.adventure):
        by_rank.setdefault(session.adventure.cast[kind].rank, []).append(kind)
    screen.title("Foes and allies: rank 1 is a match for a new hero")
    screen.facts((f"Rank {rank}", ", ".join(kinds)) for rank, kinds in sorted(by_rank.items()))


def _odds(screen: Screen, session: Session) -> None:
    """Each approach that the hero has, at each difficulty."""
    assert session.world
    stage, world = Stage(session.adventure, session.world), session.world
    screen.title("The odds")
    screen.put(words(" " * 9 + "".join(f"{one:>9}" for one in DIFFICULTIES), "bold"))
    for approach in APPROACHES:
        found = [compiled_check(stage, f"{approach} {one}").node for one in DIFFICULTIES]
        checks = [node.check(world) for node in found if isinstance(node, nodes.Check)]
        if any(check.possible(world) for check in checks):
            odds = [one.trial(world).odds() if one.possible(world) else "-" for one in checks]
            screen.say(f"{approach:<9}" + "".join(f"{one!s:>9}" for one in odds))


def _help(screen: Screen, session: Session) -> None:
    screen.title("Free play")
    screen.say(
        "Write your story a line at a time. Whatever is no command goes into the journal, "
        "and so does any line in quotes. You can write and ask in a fight too. Tab completes."
    )
    screen.facts(_HELP.items())
    shown = {word.strip(",") for example in _HELP for word in example.split()}
    rules = session.adventure.rules
    if others := [word for word in (*rules.checks, *rules.commands) if word not in shown]:
        screen.say(f"These rules also have {listed(others)}: see rules.")
    screen.title("In any game")
    covered = {*table(rules), *VIEWS}
    general = {word: one for word, one in commands.table(session).items() if word not in covered}
    screen.facts((f"{word} {one.argument}".strip(), one.help) for word, one in general.items())


VIEWS: dict[str, Callable[[Screen, Session], None]] = {
    "help": _help,
    "?": _help,
    "odds": _odds,
    "tables": _tables,
    "challenge": _challenge,
    **dict.fromkeys(("foes", "bestiary"), _foes),
    **dict.fromkeys(("thread", "threads"), _threads),
    **dict.fromkeys(("who", "people"), _people),
    **dict.fromkeys(("clock", "clocks"), _clocks),
}
"""By the word that, alone on a line, shows each."""
