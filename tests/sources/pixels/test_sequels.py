"""A die that is thrown with an earlier roll, in a session."""

import threading

import pytest

from solo.model.rolls import Roll
from solo.sources.choice import DiceChoice
from solo.sources.pixels import source
from tests.sources.pixels.firmware import PretendDie
from tests.support.cast import HERO
from tests.support.sitting import choose, sit_down
from tests.support.table import script
from tests.support.terminal import PATIENCE

DIG = script(
    HERO.replace("brains: 13", "brains: 12"),
    "## A\n@challenge Dig: 20 against 20\n  - Dig\n    @check brains 7\n@end win: Done",
)
GREEN, BLUE = 0x00FF00, 0x0000FF


@pytest.fixture
def session(tmp_path, connect, monkeypatch):
    """A game that asks for a d12, and for a d6 of progress after it."""
    monkeypatch.setattr(source, "LAST_DIE_WITHIN", 1000)
    session = sit_down(tmp_path / "game", DIG, "typed")
    pixels = connect(PretendDie("Check", "d12"), PretendDie("Extra", "d6"))
    session.dice.use_pixels(DiceChoice("pixels"), pixels)
    choose(session, "Dig")
    return session


def progress(session):
    session.roll_on()
    return session.world.challenge.progress


def test_it_blinks_in_a_colour_of_its_own(air, session):
    air.await_blink("Check"), air.await_blink("Extra")
    assert (air.blinks("Check"), air.blinks("Extra")) == ([GREEN], [BLUE])


@pytest.mark.parametrize("order", [1, -1])
def test_it_counts_whichever_lands_first(air, session, order):
    air.toss("Check"), air.toss("Extra")
    for name, number in [("Check", 9), ("Extra", 4)][::order]:
        assert progress(session) == 0
        air.land(name, number)
    assert progress(session) == 4
    assert not isinstance(session.request, Roll)


def test_only_its_first_throw_counts(air, session):
    air.throw("Extra", 1, 6)
    air.throw("Check", 9)
    assert progress(session) == 1


def test_it_is_fixed_with_the_roll_as_a_typed_one_is(air, session):
    air.throw("Extra", 1)
    air.throw("Check", 9)
    session.roll_on()
    session.fix("9; 5", pytest.fail)
    assert progress(session) == 5


def test_it_is_not_kept_past_an_undo(air, session):
    air.throw("Extra", 6)
    session.roll_on()
    session.undo()
    choose(session, "Dig")
    air.throw("Check", 9)
    assert (progress(session), session.request.why) == (0, "progress")


@pytest.mark.parametrize("ending", ["crooked", "caught", "asleep", "never lands"])
def test_one_that_gives_no_face_is_asked_for_afterwards(air, session, monkeypatch, ending):
    if ending == "never lands":
        monkeypatch.setattr(source, "LAST_DIE_WITHIN", 0.3)
    air.toss("Extra")
    air.throw("Check", 9)
    woken = threading.Event()
    session.dice.source.watch(woken.set)
    session.roll_on()
    assert session.request.why == "Brains"
    if ending == "asleep":
        air.sleep("Extra")
    elif ending != "never lands":
        air.move("Extra", 4 if ending == "crooked" else 2)
    while session.request.why == "Brains":
        assert woken.wait(PATIENCE)
        woken.clear()
        session.roll_on()
    assert (progress(session), session.request.why) == (0, "progress")


@pytest.mark.parametrize("order", [1, -1])
def test_the_two_sizes_of_a_scripts_sum_may_land_in_either_order(tmp_path, air, connect, order):
    book = script(HERO, "## A\n- Dig\n  @set gold = 2d6 * 10 + d4\n  You find {gold}.\n-> A")
    session = sit_down(tmp_path / "game", book, "typed")
    pixels = connect(PretendDie("Red", "d6"), PretendDie("Tiny", "d4"))
    session.dice.use_pixels(DiceChoice("pixels"), pixels)
    choose(session, "Dig")
    air.toss("Tiny")
    for name, number in [("Red", 2), ("Red", 5), ("Tiny", 3)][::order]:
        air.throw(name, number)
    session.roll_on()
    assert "You find 73." in [line.text for line in session.unseen_lines()]
