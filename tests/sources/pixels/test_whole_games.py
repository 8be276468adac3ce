"""Each bundled adventure, played to an ending with Pixels dice through bleak."""

import random

import pytest

from solo.model.events import Ending
from solo.model.rolls import Roll
from solo.saves.records import Rolled
from solo.script import files, loader
from solo.sources.choice import DiceChoice
from solo.systems import SYSTEMS
from tests.sources.pixels.firmware import FACTORY, NEWEST, PretendDie
from tests.sources.rig import until
from tests.support.sitting import answer_at_random, sit_down

GREEN = 0x00FF00
NUMBERS = {
    **{f"d{sides}": range(1, sides + 1) for sides in (4, 6, 8, 12, 20)},
    "d10": range(10),
    "d00": range(0, 100, 10),
}


@pytest.mark.parametrize(
    ("name", "built", "kinds"),
    [
        ("sunday", FACTORY, NUMBERS),
        ("fleet", FACTORY, ["d6"]),
        ("mooncalf", NEWEST, ["d6", "d00"]),
        ("shortly", NEWEST, NUMBERS),
        ("kindness", NEWEST, NUMBERS),
    ],
)
def test_a_player_who_throws_whatever_blinks_reaches_an_ending(
    tmp_path, air, connect, name, built, kinds
):
    session = sit_down(tmp_path / "game", loader.load(files.locate(name), SYSTEMS), "typed")
    pixels = connect(*[PretendDie(kind, kind, built) for kind in kinds])
    session.dice.use_pixels(DiceChoice("pixels"), pixels)
    chance, throws = random.Random(1), 0
    # One for each die, since which of two blinks first is up to the radio's thread.
    luck = {kind: random.Random(kind) for kind in kinds}
    session.roll_on()
    for _ in range(5000):
        if isinstance(session.request, Ending):
            break
        if not isinstance(session.request, Roll):
            answer_at_random(session, chance)
            continue
        kind = until(lambda: next((one for one in kinds if GREEN in air.blinks(one)), None))
        air.blinks(kind).remove(GREEN)
        air.throw(kind, luck[kind].choice(NUMBERS[kind]))
        throws += 1
        session.roll_on()
    assert isinstance(session.request, Ending)
    answers = [entry.given.answer for entry in session.save.entries(1, session.save.last)]
    own = [one.throw for one in answers if isinstance(one, Rolled) and one.roll.own]
    assert {throw.source for throw in own} == {"Pixels"}
    assert throws >= len(own) > 3
