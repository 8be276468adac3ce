"""A progress bar on standard error, which leaves nothing behind."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn


@contextmanager
def progress_bar(total: int, *, plain: bool = False) -> Iterator[Callable[[int], None]]:
    """Give a function to be called with each further amount done. Only a terminal shows the bar."""
    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    is_hidden = plain or not console.is_interactive
    with Progress(*columns, console=console, transient=True, disable=is_hidden) as progress:
        task = progress.add_task("", total=total)
        yield lambda done: progress.advance(task, done)
