"""What the syntax needs to know of the words that follow an `@`."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct


class Form(Struct, frozen=True, kw_only=True):
    branches: tuple[str, ...] = ()
    """The words of the branches that may follow it."""
    may_jump: bool = False
    """Whether a jump at the end of its line is its body."""
    holds_text: bool = False
    """Whether its line may be as long as a text."""


Grammar: TypeAlias = Mapping[str, Form]

UNKNOWN = Form()
