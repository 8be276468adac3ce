"""The requests that the player answers in words: a choice, or a line of text."""

from collections.abc import Callable, Sequence
from typing import Generic, Literal, TypeVar, cast

from msgspec.structs import replace

from solo.model.options import AnyOption, Closed, Option
from solo.model.play import Play, Request
from solo.model.world import Character

T_co = TypeVar("T_co", covariant=True)

MenuKind = Literal["story", "challenge", "fight", "rule", "hero"]

TYPED_COMMAND = "/free"
"""The key of the `Ask` that reads a command of free play. No variable has a "/" in its name."""


class Choose(Request, frozen=True):
    """Asks for one of the options, and is answered with that `Option`."""

    question: str
    options: Sequence[Option]
    kind: MenuKind = "rule"
    items: Sequence[Option] = ()
    """Further legal answers that no menu lists: the items and remedies that `use` can name."""
    unlisted: Callable[[], Sequence[Option]] = tuple
    """Gives every action on every target, for a fight's turn. It is slow, and seldom needed."""
    about: Character | None = None
    """A hero whose whole sheet goes before the question."""
    with_closed: Sequence[Option] = ()
    """If the menu has any `Closed` lines: those and the options, in their order."""
    instead: "Ask[Option] | None" = None
    """Makes a further answer out of the player's own words, where the rules allow one."""

    @property
    def lines(self) -> Sequence[Option]:
        """What the player sees, and counts along."""
        return self.with_closed or self.options

    def closing(self) -> "Choose":
        """The same menu, in which the `Closed` lines are seen but are not among the options."""
        options = [option for option in self.options if type(option) is not Closed]
        if len(options) == len(self.options):
            return self
        return replace(self, options=options, with_closed=self.options)


def choose(
    question: str,
    options: Sequence[AnyOption],
    kind: MenuKind = "rule",
    items: Sequence[AnyOption] = (),
) -> Play[AnyOption]:
    return cast("AnyOption", (yield Choose(question, options, kind, items)))


def choose_open(
    question: str,
    lines: Sequence[AnyOption | Closed],
    kind: MenuKind,
    items: Sequence[AnyOption],
    instead: "Ask[AnyOption] | None" = None,
) -> Play[AnyOption]:
    """Ask at a menu that may have closed lines."""
    return cast(
        "AnyOption", (yield Choose(question, lines, kind, items, instead=instead).closing())
    )


def any_open(lines: Sequence[Option]) -> bool:
    return any(type(line) is not Closed for line in lines)


class Ask(Request, Generic[T_co], frozen=True):
    """Asks for a line of text, and is answered with what `read` makes of it."""

    key: str
    """Names the question in a save."""
    question: str
    read: Callable[[str], T_co]
    """Raises `Refusal` to explain a bad answer. It changes nothing, and may be called twice."""
    default: str | None = None
    """What an empty line means. With none, an empty line is refused."""
    words: Sequence[str] = ()
    """Completions."""
    kind: Literal["story", "hero"] = "hero"

    def answer(self) -> Play[T_co]:
        return cast("T_co", (yield self))
