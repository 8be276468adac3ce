"""Which of a menu's lines a typed answer means."""

import re
import unicodedata
from collections.abc import Sequence

from solo.errors import Refusal
from solo.text.english import listed
from solo.text.figures import in_ascii
from solo.text.names import did_you_mean, key

_OTHER_WORDS = {"?": "help", "i": "pack", "inventory": "pack", "q": "quit", "exit": "quit"}


def command_word(word: str, *, punctuated: bool = True) -> str:
    """The name of the command that a word would be, at any prompt: "/q" and "Exit." are quit."""
    name = key(word).removeprefix("/")
    if punctuated:
        name = name.rstrip(".!?") or name
    return _OTHER_WORDS.get(name, name)


def words(text: str) -> list[str]:
    """Without the apostrophes and Latin accents that a player will not trouble to type."""
    bare = re.sub("['\u0300-\u036f]", "", unicodedata.normalize("NFD", key(text)))
    return re.findall(r"[^\s!-/:-@\[-`{-~]+", bare)


def matches(text: str, labels: Sequence[str]) -> list[int]:
    """The indexes of the labels that fit: by number, in whole, or by the starts of their words."""
    if number := re.fullmatch(r"([0-9]{1,9})[.)]?", in_ascii(text)):
        return [int(number[1]) - 1] if 1 <= int(number[1]) <= len(labels) else []
    typed, split = words(text), [words(label) for label in labels]
    fitting = [
        index
        for index, parts in enumerate(split)
        if typed and all(any(word.startswith(start) for word in parts) for start in typed)
    ]
    return [index for index in fitting if split[index] == typed] or fitting


def in_whole_words(text: str, labels: Sequence[str]) -> bool:
    """Whether some label has each of the words in full."""
    typed = set(words(text))
    return any(typed.issubset(words(label)) for label in labels)


def meant(text: str, labels: Sequence[str], also_known: Sequence[str] = ()) -> int:
    """The index of the one label that fits, or a `Refusal` that helps."""
    # Somebody who types r is a prompt early for a roll, and has chosen nothing.
    found = [] if key(text) == "r" else matches(text, labels)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"That fits {listed(index + 1 for index in found)}. Type the number.")
    numbers = "1" if len(labels) == 1 else f"a number from 1 to {len(labels)}"
    if not text or text.isdigit():
        raise Refusal(f"Type {numbers}, or some words of a choice.")
    known = [*also_known, *labels, *[w for label in labels for w in words(label) if len(w) > 3]]
    hint = did_you_mean(text, known) or did_you_mean(text.split()[0], known)
    raise Refusal(f'"{text[:40]}" is not a choice here.{hint or f" Type {numbers}, or help."}')
