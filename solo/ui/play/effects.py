"""Puts into a few words what a choice in a contest, or a foe's move, would do."""

from collections.abc import Sequence

from solo.analysis.changes import (
    Arrival,
    Change,
    Cured,
    Departure,
    Harm,
    Healing,
    Laid,
    Ruled,
    Spent,
    Stopped,
    Tracked,
)
from solo.analysis.outlooks import Outlook
from solo.engine.stage import Stage
from solo.model.situation import Condition
from solo.model.world import Character, FightResult
from solo.text.english import listed
from solo.text.names import key

_LAYS: dict[Condition, str] = {
    "stunned": "stuns {}",
    "exposed": "exposes {}",
    "shielded": "shields {}",
    "hindered": "hinders {}",
    "ailing": "leaves {} ailing",
}
_STOPS: dict[FightResult, str] = {
    "win": "wins the fight",
    "lose": "loses the fight",
    "flee": "gets you away",
}


def described(stage: Stage, ways: Sequence[Outlook], gains: Sequence[str] = ()) -> str:
    """What comes of success, with any further `gains`, and then what else comes of failure."""
    hoped = [*_phrases(stage, ways[0]), *gains]
    feared = [phrase for way in ways[1:] for phrase in _phrases(stage, way) if phrase not in hoped]
    parts = [", ".join(hoped), f"if it fails, {listed(feared)}" if feared else ""]
    return "; ".join(filter(None, parts))


def of_item(stage: Stage, ways: Sequence[Outlook], item: str) -> str:
    """What using an item does, where it goes without saying that it is used up."""
    for way in ways:
        own = [one for one in way.changes if isinstance(one, Spent) and key(one.item) == key(item)]
        way.changes = [change for change in way.changes if change not in own]
    return described(stage, ways)


def _phrases(stage: Stage, way: Outlook) -> list[str]:
    """One thing that is done to several people is said once."""
    subjects: dict[tuple[str, str], list[Character]] = {}
    for change in way.changes:
        before, who, after = _wording(stage, change)
        people = subjects.setdefault((before, after), [])
        if who:
            people.append(who)
    found = [f"{before}{_names(people)}{after}" for (before, after), people in subjects.items()]
    if (fight := stage.world.fight) and way.modifiers is not None:
        new = [term for term in way.modifiers if term not in fight.modifiers]
        found += [f"{term.value:+} to your attacks" for term in new]
        lifted = [term for term in fight.modifiers if term not in way.modifiers]
        found += [f"ends the {term.value:+} for {term.label}" for term in lifted]
    return found


def _names(people: Sequence[Character]) -> str:
    return f"{len(people)} foes" if len(people) > 2 else listed(f"{who}" for who in people)


def _wording(stage: Stage, change: Change) -> tuple[str, Character | None, str]:
    """The words before whomever a change concerns, that character, and the words after."""
    match change:
        case Harm(who, size):
            return f"{stage.rules.harm_in_words(size.words)} to ", who, ""
        case Healing(who, size) if who.is_hero:
            return f"heals {size.words}", None, ""
        case Healing(who, size):
            return f"heals {size.words} for ", who, ""
        case Laid(who, condition, rounds):
            before, _, after = _LAYS[condition].partition("{}")
            length = "" if rounds.words == "1" else f" for {rounds.words} rounds"
            return before, who, after + length
        case Cured(who, condition):
            return "leaves ", who, f" no longer {condition}"
        case Departure(who, changes_sides):
            return ("wins ", who, " over") if changes_sides else ("sends ", who, " away")
        case Arrival(who):
            return "brings in ", who, ""
        case Stopped(None):
            return f"leaves the {'fight' if stage.world.fight else 'challenge'}", None, ""
        case Stopped(result) if result:
            return _STOPS[result], None, ""
        case Tracked(track, size):
            return f"{track} {'-' if size.middling < 0 else '+'}{size.words}", None, ""
        case Spent(item):
            return f"uses up {item}", None, ""
        case Ruled(command, size):
            words = stage.rules.commands[command].in_words or f"{command} {{}}"
            return words.format(size.words).strip(), None, ""
    raise TypeError(f"there are no words for {change!r}")
