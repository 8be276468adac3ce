"""The steps that bring a save from each format to the next.

A step runs inside a transaction. It works on plain data and spells out what it writes, because the
game's own types will go on changing and the format that it writes will not.
"""

from collections.abc import Callable
from sqlite3 import Connection

from solo.saves.upgrades import format1


def _only_additions(_db: Connection) -> None:
    """The next format adds fields, and the default of each is right for a game in this one."""


UPGRADES: dict[int, Callable[[Connection], None]] = {1: format1.upgrade, 2: _only_additions}
"""By the format that each step starts from."""
