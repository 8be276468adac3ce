"""Pixels dice as a source, through bleak."""

import pytest
from bleak.exc import BleakDBusError

from solo import settings
from solo.dice.notation import Dice, Throw
from solo.sources.pixels import radio
from solo.sources.source import Away, SourceError
from tests.sources.pixels.firmware import FACTORY, MARCH_2024, NEWEST, ROLLING, PretendDie
from tests.sources.rig import news, until

D6, D20, THREE_D6 = Dice(1, 6), Dice(1, 20), Dice(3, 6)
GREEN = 0x00FF00


@pytest.fixture(params=[FACTORY, NEWEST], ids=["factory", "newest"])
def die(request):
    return lambda name, kind, **more: PretendDie(name, kind, request.param, **more)


def asked(pixels, dice):
    assert pixels.throw(dice) is None
    return pixels


@pytest.mark.parametrize("largest_message", [125, 22, 20])
def test_one_d6_thrown_three_times(air, connect, die, largest_message):
    pixels = asked(connect(die("Red", "d6", largest_message=largest_message)), THREE_D6)
    air.throw("Red", 2, 5, 3)
    assert news(pixels, THREE_D6) == Throw(10, (2, 5, 3), "Pixels")


def test_dice_in_the_air_together_count_as_they_land_and_others_do_not(air, connect, die):
    dice = die("A", "d6"), die("B", "pipped"), die("C", "d6"), die("Big", "d20")
    pixels = asked(connect(*dice), THREE_D6)
    for name in ("A", "B", "C", "Big"):
        air.toss(name)
    air.land("Big", 3)
    assert asked(pixels, THREE_D6).hint.startswith("Big (d20) does not count here.")
    for name, number in (("C", 4), ("A", 2), ("B", 6)):
        air.land(name, number)
    assert news(pixels, THREE_D6).faces == (4, 2, 6)


def test_a_missing_size_is_made_from_one_other(air, connect, die):
    pixels = asked(connect(die("Red", "d6"), die("Tiny", "d4")), D20)
    assert pixels.hint.startswith("Your d6 will make the d20")
    air.throw("Red", 2)
    air.throw("Tiny", 1)
    air.throw("Red", 4)
    assert news(pixels, D20) == Throw(10, (10,), "Pixels", "made from d6: 2, 4")


def test_a_d100(air, connect, die):
    d100 = Dice(1, 100)
    pixels = asked(connect(die("Tens", "d00"), die("Units", "d10")), d100)
    air.throw("Units", 0)
    assert asked(pixels, d100).hint == "The d10 shows 0. Now throw your d00."
    air.throw("Tens", 60)
    assert news(pixels, d100) == Throw(60, (60,), "Pixels", "tens 60 and units 0, read as 60")


def test_the_wanted_dice_blink_and_again_when_more_throws_are_needed(air, connect, die):
    pixels = asked(connect(die("A", "d6"), die("B", "d6"), die("Big", "d20")), THREE_D6)
    air.await_blink("A"), air.await_blink("B")
    air.throw("A", 1)
    asked(pixels, THREE_D6)
    air.throw("B", 1)
    assert (air.blinks("A"), air.blinks("B")) == ([GREEN], [GREEN])
    asked(pixels, THREE_D6)
    air.await_blink("A", 2), air.await_blink("B", 2)
    assert air.blinks("Big") == []


def test_a_die_that_is_slid_or_held_gives_nothing(air, connect, die):
    pixels = asked(connect(die("Big", "d20")), D20)
    air.move("Big", 2, air.dice["Big"].at_rest, index=19)
    air.move("Big", 2, 3, 2, air.dice["Big"].at_rest, index=18)
    air.throw("Big", 4)
    assert news(pixels, D20).total == 4


def test_a_die_thrown_before_it_was_asked_for_gives_nothing(air, connect, die):
    pixels = connect(die("Big", "d20"))
    air.throw("Big", 20)
    air.toss("Big")
    asked(pixels, D20)
    air.move("Big", ROLLING, index=7)
    air.land("Big", 19)
    assert "before it was asked for" in asked(pixels, D20).hint
    air.throw("Big", 4, 18)
    assert news(pixels, D20).total == 4
    asked(pixels, D20)


def test_a_throw_for_a_roll_that_was_given_up_serves_no_other(air, connect, die):
    pixels = asked(connect(die("Red", "d6")), THREE_D6)
    air.throw("Red", 6, 6)
    pixels.cancel()
    asked(pixels, THREE_D6)
    air.throw("Red", 1, 2, 3)
    assert news(pixels, THREE_D6).faces == (1, 2, 3)


def test_a_crooked_die_is_called_for_again_each_time(air, connect):
    d4 = Dice(1, 4)
    pixels, hints = asked(connect(PretendDie("Tiny", "d4")), d4), set()
    for blinks in (2, 3):
        air.throw_crooked("Tiny")
        hints.add(asked(pixels, d4).hint)
        air.await_blink("Tiny", blinks)
    assert len(hints) == 2
    assert all(hint.startswith("Tiny (d4) landed crooked.") for hint in hints)
    air.throw("Tiny", 3)
    assert news(pixels, d4).total == 3


def test_a_die_that_sleeps_is_picked_up_again_with_its_earlier_throws(air, connect, die):
    pixels = asked(connect(die("Red", "d6")), THREE_D6)
    for number in (2, 5):
        air.throw("Red", number)
        air.sleep("Red")
        notice = news(pixels, THREE_D6)
        assert isinstance(notice, Away)
        assert str(notice).startswith("Red (d6) is asleep or out of reach.")
        asked(pixels, THREE_D6)
        air.refusals = 2
        air.wake("Red")
        until(lambda: asked(pixels, THREE_D6).at_hand)
    air.throw("Red", 6)
    assert news(pixels, THREE_D6).faces == (2, 5, 6)


def test_a_throw_that_wakes_a_die_does_not_count(air, connect, die):
    pixels = asked(connect(die("Red", "d6")), D6)
    air.toss("Red")
    air.sleep("Red")
    assert isinstance(news(pixels, D6), Away)
    air.wake("Red")
    until(lambda: asked(pixels, D6).at_hand)
    air.move("Red", ROLLING, index=2)
    air.land("Red", 6)
    air.throw("Red", 1)
    assert news(pixels, D6).total == 1


def test_while_a_size_is_away_it_is_made_and_when_it_is_back_it_is_read(air, connect, die):
    pixels = connect(die("Red", "d6"), die("Big", "d20"))
    air.sleep("Big")
    assert asked(pixels, D20).hint == (
        "Your d6 will make the d20: throw it each time that it blinks. "
        "Or shake Big (d20) to wake it."
    )
    air.throw("Red", 5)
    air.wake("Big")
    until(lambda: len(asked(pixels, D20).at_hand) == 2)
    air.throw("Big", 13)
    assert news(pixels, D20).total == 13


def test_a_die_under_test_has_no_stand_in(air, connect, die):
    pixels = connect(die("Red", "d6"), die("Big", "d20"), in_a_row=True)
    pixels.use_only([one for one in pixels.at_hand if one.name == "Red"])
    air.sleep("Red")
    assert isinstance(news(pixels, D6), Away)
    air.throw("Big", 3)
    asked(pixels, D6)


def test_bluetooth_that_is_turned_off_and_on_in_the_middle_of_a_roll(air, connect, die):
    pixels = asked(connect(die("Red", "d6")), D6)
    air.fail("POWERED_OFF")
    assert isinstance(news(pixels, D6), Away)
    assert str(news(pixels, D6)) == "Bluetooth is turned off. Turn it on."
    air.fail(None)
    until(lambda: asked(pixels, D6).at_hand)
    air.throw("Red", 2)
    assert news(pixels, D6).total == 2


@pytest.mark.parametrize(
    ("failure", "words"),
    [
        ("POWERED_OFF", "turned off"),
        ("DENIED_BY_USER", "not allowed"),
        ("DENIED_BY_SYSTEM", "not allowed"),
        ("DENIED_BY_UNKNOWN", "not allowed"),
        ("NO_BLUETOOTH", "no Bluetooth adapter"),
        ("NO_BLE_CENTRAL_ROLE", "Low Energy"),
        ("UNKNOWN", "not available"),
        (BleakDBusError("org.freedesktop.DBus.Error.ServiceUnknown", []), "not running"),
        (BleakDBusError("org.freedesktop.DBus.Error.AccessDenied", []), "not allowed"),
        (OSError("The device is not ready."), "cannot be used: The device is not ready.$"),
    ],
)
def test_bluetooth_that_cannot_be_used_is_explained(air, connect, failure, words):
    if isinstance(failure, str):
        air.fail(failure)
    else:
        air.failure = failure
    with pytest.raises(SourceError, match=words):
        connect(PretendDie("Red", "d6"))


def test_a_weak_battery_is_pointed_out(air, connect):
    pixels = connect(PretendDie("Red", "d6"))
    assert asked(pixels, D6).hint == ""
    air.send("Red", [34, 8, 1])
    assert asked(pixels, D6).hint == "Red (d6) needs charging."


def test_closing_lets_go_of_the_dice(air, connect):
    pixels = connect(PretendDie("Red", "d6"), PretendDie("Big", "d20"))
    assert air.connected() == {"Red", "Big"}
    pixels.close()
    assert air.connected() == set()


def test_a_fault_on_the_radios_thread_reaches_the_caller(connect, monkeypatch):
    pixels = connect(PretendDie("Red", "d6"))
    monkeypatch.setattr(radio, "scan", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        news(pixels, D6)


class TestWhoseDice:
    @pytest.fixture(autouse=True)
    def _in_reach(self, air):
        air.add(PretendDie("Big", "d20", battery=9), PretendDie("Red", "d6"))
        air.add(PretendDie("Theirs", "d8"))

    def test_a_player_is_asked_once_and_the_others_are_left_alone(self, air, connect, said):
        connect(answers=["4", "red", "3, 1"]).close()
        assert said[2:5] == [
            "  1  Red (d6), battery 80%",
            "  2  Theirs (d8), battery 80%",
            "  3  Big (d20), battery 9%",
        ]
        assert "the most is 3" in said[6]
        for answers in ([], None):
            pixels = connect(answers=answers)
            assert air.connected() == {"Red", "Big"}
            assert said[-1].startswith("Not using Theirs (d8).")
            pixels.close()

    def test_enter_looks_again(self, air, connect):
        def answers():
            air.add(PretendDie("Late", "d4"))
            yield ""
            yield "all"

        connect(answers=answers())
        assert air.connected() == {"Late", "Red", "Theirs", "Big"}

    def test_with_nobody_to_ask_all_count_and_none_is_remembered(self, air, connect):
        pixels = connect()
        air.add(PretendDie("Late", "d4"))
        until(lambda: len(pixels.at_hand) == 4)
        assert settings.load().pixels == []

    def test_a_game_may_begin_while_the_players_dice_sleep(self, air, connect, said):
        connect(answers=["1"]).close()
        air.sleep("Red")
        with pytest.raises(SourceError, match="None of your Pixels dice is ready"):
            connect(in_a_row=True)
        pixels = connect()
        assert "Asleep or out of reach: 1 die of yours." in said
        assert isinstance(news(pixels, D6), Away)
        air.wake("Red")
        until(lambda: asked(pixels, D6).at_hand)
        assert air.connected() == {"Red"}

    def test_a_d4_whose_faces_are_in_doubt_is_left_out(self, air, connect, said):
        connect(PretendDie("Tiny", "d4", MARCH_2024))
        assert "Tiny" not in air.connected()
        assert said[-1].startswith("Tiny (d4) cannot be used.")

    def test_none_in_reach(self, air, connect):
        air.asleep.update(air.dice)
        with pytest.raises(SourceError, match="No Pixels dice were found"):
            connect()
