"""Whatever a player does in a bundled adventure, the file holds the game that is on the screen."""

from contextlib import closing
from random import Random

import pytest
from msgspec import to_builtins

from solo.model.events import Ending
from solo.model.requests import Ask, Choose
from solo.script import files, loader
from solo.systems import SYSTEMS
from tests.support.sitting import answer_at_random, sit_down


def standing(session):
    request, dice = session.request, session.dice
    asked = request
    if isinstance(request, Choose):
        asked = request.kind, [option.key for option in request.options]
    elif isinstance(request, Ask):
        asked = request.question
    return asked, to_builtins(session.world), dice.software.counter, list(session.landed)


@pytest.mark.parametrize("dice", ["software", "typed"])
@pytest.mark.parametrize("name", files.bundled_adventures())
def test_resuming_and_undoing_restore_the_game_exactly(name, dice, tmp_path):
    adventure, random = loader.load(files.locate(name), SYSTEMS), Random(name)
    session, history = sit_down(tmp_path / "game", adventure, dice), []
    for _ in range(200):
        if history and (random.random() < 0.15 or isinstance(session.request, Ending)):
            session.undo()
            assert standing(session) == history.pop()
        else:
            history.append(standing(session))
            answer_at_random(session, random)
        resumed = sit_down(tmp_path / "game", adventure, dice)
        with closing(resumed.save):
            assert (standing(resumed), resumed.change) == (standing(session), None)
