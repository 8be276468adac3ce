"""Reads the `@` marks at the end of a choice or a card."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from solo.errors import Where
from solo.script.compile.context import Context
from solo.text.names import did_you_mean


class Allowed(Struct, frozen=True):
    """The marks that a kind of line takes."""

    conditions: Collection[str]
    """Those that words follow. Each may be given once."""
    flags: Collection[str]
    in_words: str


def read_marks(
    context: Context, parts: Sequence[str], allowed: Allowed, where: Where
) -> dict[str, str]:
    """What follows each mark, by its word. `parts` has each word, and then what follows it."""
    found: dict[str, str] = {}
    for at in range(0, len(parts), 2):
        word, following = parts[at].lower(), parts[at + 1]
        is_a_flag = word in allowed.flags and not following.strip()
        if is_a_flag or (word in allowed.conditions and word not in found):
            found[word] = following
        else:
            hint = did_you_mean(word, {*allowed.conditions, *allowed.flags} - {word})
            message = f"{allowed.in_words}, not @{parts[at]} like this.{hint}"
            context.report.error(where, "unknown-command", message)
    return found
