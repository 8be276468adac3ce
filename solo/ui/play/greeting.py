"""What is said as a game is begun or taken up again."""

from solo import opening
from solo.session import Session
from solo.systems import SYSTEMS
from solo.text.names import key
from solo.ui.play import recaps, reloading
from solo.ui.play.options import PlayOptions
from solo.ui.terminal import Terminal

_NO_OUTLINES = (
    "The adventure is newer than this game, which is from solo 0.1.0 and cannot tell what has "
    "changed. If lines have been added or moved, something may happen twice."
)


def greet(terminal: Terminal, session: Session, options: PlayOptions) -> bool:
    """Say what is being played and where it stands, and whether the player wants to go on."""
    screen, header, cover = terminal.screen, session.save.header, session.adventure.cover
    screen.title(f"{cover.title} ({SYSTEMS[session.adventure.system].title} rules)")
    screen.rule()
    if session.debugging:
        screen.say("A game for debugging: vars, set and goto work, and no ending is earned.")
    if not session.save.last:
        screen.say("Type help at any prompt. Every answer is saved at once.", "dim")
        screen.gap()
        return True
    other_seed = options.seed not in (None, header.seed)
    other_hero = options.hero and key(options.hero) not in (header.hero or "")
    if other_seed or other_hero or (options.start and key(options.start) != header.scene):
        screen.say("This game has begun, so --hero, --seed and --start do not apply.")
    if options.veteran:
        screen.say("This game has begun, so --veteran does not apply.")
    if options.settings or options.gear:
        screen.say("This game has begun, so --set and --give do not apply.")
    screen.say("Where you left off. For another game, quit and run: solo play", "dim")
    recaps.remind(screen, session)
    if opening.may_be_misled(session.save):
        screen.say(_NO_OUTLINES)
    if reloading.accepts_change(terminal, session.change):
        return True
    screen.say("The saved game is as it was.")
    return False
