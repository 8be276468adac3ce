"""Which action a line typed in a fight means: "rapier courier 2". It may be on no menu."""

from collections.abc import Sequence
from itertools import pairwise

from solo.engine.orders import GivenOrder
from solo.errors import Refusal
from solo.model.options import Action, Option
from solo.model.requests import Choose
from solo.model.world import Character, World
from solo.text.english import capitalised, listed
from solo.text.names import did_you_mean, key
from solo.ui import matching

_SMALL_WORDS = frozenset({"a", "at", "my", "on", "the", "to", "with"})
_MOST_NAMED = 4


def meant(text: str, request: Choose, world: World[Character], commands: Sequence[str]) -> Option:
    shown = request.lines
    typed = matching.words(text)
    if all(word.isdigit() for word in typed) or key(text) == "r":
        return shown[matching.meant(text, [option.label for option in shown], commands)]
    unlisted = request.unlisted()
    for option in (*shown, *unlisted):
        if matching.words(option.label) == typed:
            return option
    for wanted in (typed, [word for word in typed if word not in _SMALL_WORDS] or typed):
        if found := [option for option in shown if _fits(wanted, option, world)]:
            numbers = [shown.index(option) + 1 for option in found]
            return _one_of(found, f"That fits {listed(numbers)}. Type the number.")
        if found := [option for option in unlisted if _fits(wanted, option, world)]:
            # "attack wolf" is the hero's own deed, unless an ally is named.
            found = [option for option in found if not isinstance(option, GivenOrder)] or found
            labels = [f'"{option.label}"' for option in _distinct(found)[:_MOST_NAMED]]
            return _one_of(found, f"Say which: {listed(labels, 'or')}.")
    raise Refusal(_why_not(text, [*shown, *unlisted], world, commands))


def _one_of(found: Sequence[Option], otherwise: str) -> Option:
    """The first of several, if they differ only in the manner or the weapon of one deed."""
    first = found[0]
    same_blow = isinstance(first, Action) and all(
        isinstance(one, Action) and (one.kind, one.target) == ("attack", first.target)
        for one in found
    )
    if same_blow or len(_distinct(found)) == 1:
        return first
    raise Refusal(otherwise)


def _distinct(options: Sequence[Option]) -> list[Option]:
    """The first of each name and target."""
    found: dict[object, Option] = {}
    for option in options:
        if isinstance(option, Action) and option.name:
            found.setdefault((option.name, option.target), option)
        else:
            found.setdefault(option.key, option)
    return list(found.values())


def _fits(typed: Sequence[str], option: Option, world: World[Character]) -> bool:
    own = matching.words(option.label)
    aimed_at = own
    if isinstance(option, Action):
        target = world.by_id(option.target)
        aimed_at = matching.words(target.name) if target else own
        own = [*own, *matching.words(option.name), *aimed_at]
        if option.kind == "attack":
            own.append("attack")
        if target and target.is_hero:
            own += ["me", "myself"]
    if not all(any(_is_short_for(start, word) for word in own) for start in typed):
        return False
    # A number that follows a foe's name belongs to it, and no other figure in a label will do.
    names = [matching.words(foe.name) for foe in world.others.values()]
    for word, number in pairwise(typed):
        is_name = any(part.startswith(word) for name in names for part in name)
        if number.isdigit() and is_name and not _is_numbered(aimed_at, word, number):
            return False
    return True


def _is_short_for(start: str, word: str) -> bool:
    return word == start if start.isdigit() else word.startswith(start)


def _is_numbered(words: Sequence[str], start: str, number: str) -> bool:
    """Whether the first figure after a word is this number."""
    for at, word in enumerate(words):
        if word.startswith(start) and next(filter(str.isdigit, words[at:]), None) == number:
            return True
    return False


def _why_not(
    text: str, options: Sequence[Option], world: World[Character], commands: Sequence[str]
) -> str:
    """A hint mends the spelling of one word, so it never puts forward another target."""
    typed = matching.words(text)
    targets = {option.target for option in options if isinstance(option, Action)}
    for foe in world.others.values():
        name = matching.words(foe.name)
        if foe.id not in targets and foe.side != "party" and set(name) <= set(typed):
            return f"{capitalised(foe.name)} is out of the fight."
    known = {word for option in options for word in matching.words(option.label)}
    known.update(w for one in options if isinstance(one, Action) for w in matching.words(one.name))
    for word in typed:
        is_known = word in _SMALL_WORDS or any(_is_short_for(word, other) for other in known)
        spellings = sorted(other for other in (*known, *commands) if len(other) > 3)
        if not (is_known or word.isdigit()) and (hint := did_you_mean(word, spellings)):
            return f'"{word[:40]}" means nothing here.{hint}'
    return f'"{text[:40]}" is not a choice here. Type a number, or an action and a target.'
