"""Small adventures for any rules, played under Percentile."""

from solo.script import loader
from solo.systems import SYSTEMS
from tests.support.table import Table, script
from tests.systems.percentile import cast


def book(commands, *blocks):
    text = script(*blocks, f"## A\n{commands}\n- Stop\n@end win: Done", rules="any")
    return loader.playable({"test.md": text}, SYSTEMS, "d100")


def play(commands, *blocks, **changes):
    """With the usual ogre."""
    return Table(book(commands, cast.hero(rules="d100", **changes), *blocks))
