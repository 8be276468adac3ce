"""Rule code is a generator. It yields a request and is sent the answer, or yields an event."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

from msgspec import Struct

from solo.model.events import Event

T = TypeVar("T")


class Request(Struct, frozen=True):
    """Something that a game waits for: a `Roll`, a `Choose`, an `Ask` or a `Consult`."""


Play: TypeAlias = Generator[Request | Event, object, T]
"""Each request has a way to be asked that gives its answer a type, such as `Roll.throw`."""


def nothing() -> Play[None]:
    """A play in which nothing happens."""
    yield from ()
