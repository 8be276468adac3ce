"""The requests that the player answers in words: a choice, or a line of text."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from solo.model.options import Option
from solo.model.play import Request


class Choose(Request, frozen=True):
    """Asks for one of the options, and is answered with that `Option`."""

    question: str
    options: Sequence[Option]
    kind: Literal["story", "challenge", "fight", "rule", "hero"] = "rule"
    items: Sequence[Option] = ()
    """Further legal answers that no menu lists: the items and remedies that `use` can name."""


class Ask(Request, frozen=True):
    """Asks for a line of text, and is answered with what `read` makes of it."""

    key: str
    question: str
    read: Callable[[str], Any] = str
    """Raises `Refusal` to explain a bad answer. It changes nothing, and may be called twice."""
    default: str | None = None
    """What an empty line means. With none, an empty line is refused."""
    words: Sequence[str] = ()
    """Completions."""
    kind: Literal["story", "hero"] = "hero"
