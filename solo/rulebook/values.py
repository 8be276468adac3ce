"""Readers for the small values that scripts and builders share. Each explains what it refuses."""

import re
from collections.abc import Callable, Collection, Mapping
from itertools import islice

from solo import limits
from solo.errors import Refusal
from solo.model.rolls import Term
from solo.model.world import C, Pack, stow
from solo.text.english import listed
from solo.text.figures import in_ascii
from solo.text.names import did_you_mean, key, unquoted

_MOST_COMPARED = 300
"""Names to search for a suggestion, which would be slow in a cast of thousands."""
_WHOLE = re.compile(r"[+-]?[0-9]{1,20}")
_MODIFIER = re.compile(r"(\S) ?(\d+)(?: (.+))?")
_COUNTED = re.compile(r"(.*\S) [x×] ?(\d+)", re.IGNORECASE)


def whole(text: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
    digits = in_ascii(text).strip()
    if not _WHOLE.fullmatch(digits):
        raise Refusal(f'"{text.strip()}" is not a whole number of up to 15 digits.')
    number = int(digits)
    if number < low:
        raise Refusal(f"{number:,} is too low: the least is {low:,}.")
    if number > high:
        raise Refusal(f"{number:,} is too high: the most is {high:,}.")
    return number


def one_of(text: str, known: Collection[str], what: str, code: str = "bad-value") -> str:
    """The key of the text, which must be among the known keys."""
    word = key(text)
    if word in known:
        return word
    hint = did_you_mean(word, known)
    if not hint and 0 < len(known) <= 12:
        hint = f" Use {listed(known, 'or')}."
    raise Refusal(f'There is no {what} called "{text.strip()}".{hint}', code)


def yes_or_no(text: str) -> bool:
    word = key(text)
    if word not in ("yes", "true", "no", "false"):
        raise Refusal(f'Write yes or no here, not "{text}".')
    return word in ("yes", "true")


def entries(text: str) -> list[str]:
    """The parts of a list with commas, which may be in brackets as YAML writes one."""
    if text.startswith("[") and text.endswith("]"):
        parts = [unquoted(part.strip()) for part in text[1:-1].split(",")]
    else:
        parts = text.split(",")
    return [" ".join(part.split()) for part in parts if part.strip()]


def ratings(text: str, name: Callable[[str], str] = key) -> dict[str, int]:
    """Read "blades 4, dodge 3". `name` gives each name's key, or refuses it."""
    found: dict[str, int] = {}
    for entry in entries(text):
        words, _, number = entry.rpartition(" ")
        if not words or not number[-1].isdigit():
            raise Refusal(f'"{entry}" needs a name and then a number, like "stealth 2".')
        rated = name(words)
        if rated in found:
            raise Refusal(f'"{words}" is listed twice.', "duplicate-name")
        found[rated] = whole(number)
    return found


def modifier(text: str) -> Term | None:
    """Read "-2 wet boots", if that is the form of the text."""
    parts = _MODIFIER.fullmatch(" ".join(text.split()))
    if parts is None or in_ascii(parts[1]) not in ("+", "-"):
        return None
    return Term(parts[3] or "modifier", whole(parts[1] + parts[2]))


def with_count(text: str) -> tuple[str, int]:
    """Read "arrow x3", or a name alone as one."""
    parts = _COUNTED.fullmatch(text)
    return (parts[1], whole(parts[2], 1)) if parts else (text, 1)


def pack(text: str) -> Pack:
    found: Pack = {}
    for entry in entries(text):
        stow(found, *with_count(entry))
    return found


def spell(name: str, known: Collection[str]) -> str:
    return one_of(name, known, "spell", "unknown-spell")


def character(name: str, cast: Mapping[str, C]) -> C:
    """The defined character with this name."""
    if key(name) not in cast:
        hint = did_you_mean(name, [who.name for who in islice(cast.values(), _MOST_COMPARED)])
        hint = hint or f' Define one with "## Foe: {name}".'
        raise Refusal(f'There is no foe or ally called "{name}".{hint}', "unknown-foe")
    return cast[key(name)]
