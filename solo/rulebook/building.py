"""The questions that every system's character builder is made of."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from solo.errors import Refusal
from solo.model.options import Pick
from solo.model.play import Play
from solo.model.requests import Ask, choose
from solo.rulebook import values
from solo.text.english import capitalised, counted
from solo.text.names import key

T = TypeVar("T")

_DONE = "done"


class Budget(Struct, frozen=True):
    """Points to share among named scores. It both runs the question and judges a written hero."""

    what: str
    """The scores, in the plural: "attributes"."""
    points: int
    names: Sequence[str]
    low: int = 0
    """With a least of 0, a score that is not mentioned is 0 and is not listed."""
    high: int | None = None
    cost: Callable[[str, int], int] = lambda _name, score: score
    name: Callable[[str], str] | None = None
    """Gives the key of a name or refuses it, where more than `names` are allowed."""
    rules: Callable[[Mapping[str, int]], Sequence[str]] = lambda _scores: ()
    """Any further rules that a finished set of scores breaks."""

    def left(self, scores: Mapping[str, int]) -> int:
        return self.points - sum(self.cost(name, score) for name, score in scores.items())

    def broken_rules(self, scores: Mapping[str, int]) -> list[str]:
        """What is wrong with a finished set of scores. Points may go unspent."""
        return [*self._excesses(scores), *self.rules(scores)]

    def _excesses(self, scores: Mapping[str, int]) -> list[str]:
        found = []
        for name, score in scores.items():
            if score < self.low:
                found.append(f"{capitalised(name)} is {score}, and the least is {self.low}.")
            elif self.high is not None and score > self.high:
                found.append(f"{capitalised(name)} is {score}, and the most is {self.high}.")
        if (left := self.left(scores)) < 0:
            spent = self.points - left
            found.append(f"The {self.what} cost {spent} points, and there are {self.points}.")
        return found

    def share(self, start: Mapping[str, int]) -> Play[dict[str, int]]:
        """Let the player change the scores, a line at a time, until they are content."""
        scores = {**dict.fromkeys(self.names if self.low else (), self.low), **start}
        while True:
            changed = yield from self._question(scores).answer()
            if changed is None:
                return scores
            scores = changed

    def _question(self, scores: Mapping[str, int]) -> Ask[dict[str, int] | None]:
        now = ", ".join(f"{name} {score}" for name, score in scores.items()) or "none yet"
        # A score as it stands is the one example that is always allowed.
        name, score = next(iter(scores.items()), (self.names[0], 1))
        example = f'"{name} {score}"'
        how = f"all {len(self.names)} numbers in order, or " if self.low else ""
        return Ask(
            self.what,
            f"{capitalised(self.what)}: {now}.\n"
            f"{counted(self.left(scores), 'point')} left of {self.points}. "
            f"Type {how}changes like {example}, with commas between. Enter keeps these.",
            lambda text: self._changed(scores, text),
            default=_DONE,
            words=self.names,
        )

    def _changed(self, scores: Mapping[str, int], text: str) -> dict[str, int] | None:
        if key(text) == _DONE:
            _refuse(self.broken_rules(scores))
            return None
        if self.low and re.fullmatch(r"[0-9,\s]+", text):
            numbers = [values.whole(number) for number in text.replace(",", " ").split()]
            if len(numbers) != len(self.names):
                raise Refusal(f"Give {len(self.names)} numbers: {', '.join(self.names)}.")
            changes = dict(zip(self.names, numbers, strict=True))
        else:
            changes = values.ratings(text, self.name or self._known)
        changed = {name: n for name, n in {**scores, **changes}.items() if n or self.low}
        _refuse(self._excesses(changed))
        return changed

    def _known(self, name: str) -> str:
        return values.one_of(name, self.names, f"one of the {self.what}")


def _refuse(broken: Sequence[str]) -> None:
    if broken:
        raise Refusal(" ".join(broken))


def pick(
    question: str,
    choices: Mapping[str, T],
    detail: Callable[[T], str] = lambda _: "",
    labels: Mapping[str, str] | None = None,
) -> Play[T]:
    """Ask for one of some named things, each shown with its detail.

    A save keeps the name. One that is not a word of the rules is shown as its entry in `labels`.
    """
    labels = labels or {}
    options = [
        Pick(key(name), labels.get(name, capitalised(name)), choice, detail=detail(choice))
        for name, choice in choices.items()
    ]
    chosen = yield from choose(question, options, "hero")
    return chosen.value


def pick_name(
    question: str, names: Iterable[str], detail: Callable[[str], str] = lambda _: ""
) -> Play[str]:
    """Ask for one of some names. One that is given twice is listed where it first comes."""
    return pick(question, {name: name for name in names}, detail)


def ask_name(what: str, question: str, default: str | None = None) -> Play[str]:
    """Ask what something is called."""
    return Ask(what, question, _read_name, default).answer()


def _read_name(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > 60:
        raise Refusal("A name has at most 60 characters.")
    return name
