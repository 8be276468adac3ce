"""What Tab offers at the prompt of free play. Nothing is looked up until it is pressed."""

from solo.engine.free import commands, fights, oracle
from solo.engine.free.plans import notebook_of
from solo.rulebook.common import APPROACHES, DIFFICULTIES
from solo.session import Session
from solo.text.names import key
from solo.ui.play.free.views import VIEWS


def of(session: Session, typed: str) -> list[str]:
    """Whole lines that the typed one may be the start of."""
    assert session.world
    word, space, rest = typed.partition(" ")
    if space:
        lines = [f"{word} {words}" for words in _after(session, key(word), rest)]
    else:
        lines = [*commands.table(session.adventure.rules), *VIEWS, "drafts", "guide"]
        lines.remove("?")
    # A name can go anywhere in a line of story.
    before, _, last = typed.rpartition(" ")
    names = [person.name for person in notebook_of(session.world).people.values()]
    return lines + [f"{before} {name}".lstrip() for name in names if last]


def _after(session: Session, word: str, rest: str) -> list[str]:
    assert session.world
    adventure, world = session.adventure, session.world
    notebook, rules = notebook_of(world), adventure.rules
    people = [person.name for person in notebook.people.values()]
    clocks = [clock.name for clock in notebook.clocks.values()]
    match word:
        case "ask":
            return list(oracle.ODDS)
        case "check" if " " in rest:
            return [f"{rest.rpartition(' ')[0]} {difficulty}" for difficulty in DIFFICULTIES]
        case "check":
            return list(APPROACHES)
        case "challenge" if ":" in rest:
            return [f"{rest.rpartition(':')[0]}: {difficulty}" for difficulty in DIFFICULTIES]
        case "fight" | "join":
            before, comma, _ = rest.rpartition(", ")
            return [f"{before}{comma}{foe}" for foe in fights.bestiary(adventure)]
        case "leave":
            return [who.name for who in world.party if not who.is_hero]
        case "roll":
            return session.tables.names()
        case "hurt" | "heal":
            return ["light", "heavy"]
        case "take":
            return [stack.name for stack in world.hero.pack.values()]
        case "cast" if rules.improvisation:
            return list(rules.improvisation.openings(world.hero))
        case "cast":
            return list(rules.spells_of(world.hero))
        case "tick":
            return clocks
        case "clock":
            return [f"close {name}" for name in clocks]
        case "who":
            return [*people, *[f"close {name}" for name in people]]
        case "thread":
            return [f"close {thread}" for thread in notebook.threads.values()]
    return []
