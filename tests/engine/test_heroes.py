"""The end of the builder, under every system."""

import pytest

from solo.analysis.players import RandomPlayer
from solo.engine import game
from solo.engine.run import Run
from solo.model.requests import Ask, Choose
from solo.sources.software import SoftwareDice
from solo.systems import SYSTEMS
from tests.support.table import adventure, script


def to_the_sheet(run, player, name):
    """Answer the builder at random, until it shows its hero."""
    while not getattr(run.request, "about", None):
        request = run.request
        if isinstance(request, Ask):
            run.send(request.read(name if request.key == "name" else player.reply(request)))
        elif isinstance(request, Choose):
            run.send(player.choose(request, None))
        else:
            run.send(player.roll(request))
    return run.request


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_sheet_can_be_changed_and_then_accepted(system):
    book = adventure(script("## A\n- Stop\n@end win: Done", rules=system))
    run, player = Run(game.begin(book), None), RandomPlayer(book, SoftwareDice(1))
    run.send(None)
    run.send(to_the_sheet(run, player, "Ann").options[1])
    assert (run.world, run.request.default) == (None, "Ann")
    sheet = to_the_sheet(run, player, "Bea")
    run.send(sheet.options[0])
    assert (run.world.hero.name, run.world.hero) == ("Bea", sheet.about)
