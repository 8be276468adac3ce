"""A device that misbehaves in the middle of a real game, on a real terminal."""

import random
from contextlib import ExitStack

import pytest

from solo import settings
from tests.sources.rig import emulated
from tests.support.terminal import HURRIED, Player, solo

ADVENTURE = """\
---
title: The Wheel
rules: sure
---

## Hero: Ann
brutality: 6
brains: 6
cowardice: 6
dependability: 6
combat: 6

## The Wheel

- Spin
  @set spin = d20
  It stops at {spin}.
  -> The Wheel
- Leave
  @end win: Away
"""


@pytest.fixture(params=[[], ["--plain"]], ids=["full", "plain"])
def play(request, tmp_path):
    """Starts a game on a port, and makes the choice that asks for a d20."""
    (tmp_path / "wheel.md").write_text(ADVENTURE)
    game = ["play", tmp_path / "wheel.md", "--hero", "Ann", "--save", tmp_path / "save"]
    with ExitStack() as held:

        def play(port, *options, **start):
            player = Player(*game, *request.param, "--dice", port, *options, **start)
            held.enter_context(player)
            player.press("spin\r")
            return player

        yield play


def test_commands_and_typed_dice_work_while_the_device_waits(play, cable):
    player = play(cable.port)
    roll_id = cable.greet()
    cable.send(f"WAIT {roll_id}\n")
    player.press("sheet\r")
    assert player.sees("Brutality")
    player.press("17\r")
    assert player.sees("It stops at 17.")
    assert cable.expect("CANCEL") == [roll_id]
    player.press("spin\r")
    cable.send(f"ROLLED {roll_id} 1\nROLLED {cable.expect('ROLL')[0]} 4\n")
    assert player.sees("It stops at 4.")
    assert "It stops at 1." not in player.text


def test_an_unplugged_device_is_picked_up_again_for_the_same_roll(play, cable, tmp_path):
    player = play(cable.port)
    cable.send(f"ROLLED {cable.greet()} 1")
    cable.unplug()
    assert player.sees("disconnected")
    cable.plug_in()
    cable.send(f"ROLLED {cable.greet()} 12\n")
    assert player.sees("It stops at 12.")
    assert player.text.count("disconnected") == 1
    assert "device Bones" in solo("journal", tmp_path / "save").stdout


def test_a_silent_device_leaves_the_roll_to_the_player(play, cable):
    player = play(cable.port, program=HURRIED)
    assert player.sees("does not answer")
    assert player.answer("9") == ">"
    assert player.sees("It stops at 9.")


def test_a_face_out_of_range_is_asked_for_again(play, cable):
    player = play(cable.port)
    cable.send(f"ROLLED {cable.greet()} 21\n")
    assert player.sees("not a throw of d20")
    cable.send(f"ROLLED {cable.expect('ROLL')[0]} 20\n")
    assert player.sees("It stops at 20.")


def test_a_failed_health_test_stops_the_rolls_until_the_generator_recovers(play, cable):
    with cable.streaming(lambda: bytes(64)):
        player = play(cable.port, "--profile", "truerng")
        assert player.sees("health test")
        assert "It stops" not in player.text
    healthy = random.Random(1)
    with cable.streaming(lambda: healthy.randbytes(256)):
        assert player.sees("It stops at")


def test_a_d6_that_prints_makes_the_games_d20(play):
    kind = ["--profile", "lines", "--sides", 6]
    with emulated(*kind) as (port, _):
        assert play(port, *kind).sees("made from d6")


def test_a_die_that_floods_the_port_with_sixes_leaves_the_d20_to_the_player(play, cable):
    with cable.streaming(lambda: "6\n"):
        player = play(cable.port, "--profile", "lines", "--sides", 6)
        assert player.sees("shows 6 every time")
        player.child.send("17\r")
        assert player.sees("It stops at 17.")
    assert player.text.count("So far") <= 15


def test_the_dice_command_changes_source_in_mid_roll(play, cable):
    player = play(cable.port)
    roll_id = cable.greet()
    player.press("dice software\r")
    assert player.sees("It stops at")
    assert cable.expect("CANCEL") == [roll_id]


@pytest.fixture
def printing(tmp_path, cable):
    """The arguments of a game in which a die that prints its rolls has given a 2 and a 5 of 3d6."""
    (tmp_path / "wheel.md").write_text(ADVENTURE.replace("d20", "3d6"))
    game = ["play", tmp_path / "wheel.md", "--hero", "Ann", "--save", tmp_path / "save"]
    die = ["--dice", cable.port, "--profile", "lines", "--sides", 6]
    with Player(*game, *die) as player:
        assert player.answer("spin") == "3d6>"
        cable.send("\n2\n5\n")
        assert player.sees("So far: 2, 5.")
        yield player, game, die


def test_what_a_printing_die_has_given_stands_after_a_kill(printing, cable):
    player, game, die = printing
    player.hang_up()
    with Player(*game, *die) as player:
        assert player.prompt() == "d6>"
        cable.send("\n4\n")
        assert player.sees("It stops at 11.")


@pytest.mark.parametrize("replugged", [True, False])
def test_what_a_printing_die_has_given_stands_when_it_is_unplugged(printing, cable, replugged):
    player, _, _ = printing
    cable.unplug()
    assert player.sees(cable.port[-20:])
    if replugged:
        cable.plug_in()
        with cable.streaming(lambda: "4\n"):
            assert player.sees("It stops at 11.")
    else:
        player.answer("4")
        assert player.sees("2+5+4 = 11. (device d6 and typed)")


@pytest.mark.parametrize(("faces", "total"), [("6", 13), ("1 1 6", 8)])
def test_a_devices_throw_can_be_fixed_and_the_journal_says_so(printing, cable, faces, total):
    player, game, _ = printing
    cable.send("4\n")
    assert player.sees("It stops at 11.")
    player.answer(f"fix {faces}")
    assert player.sees(f"It stops at {total}.")
    assert "corrected from 2+5+4 on device d6" in solo("journal", game[-1]).stdout


def test_a_mistake_in_changing_the_device_in_use_changes_nothing(printing, cable):
    player, _, _ = printing
    player.answer(f"dice {cable.port} linez")
    assert player.sees('Did you mean "lines"')
    cable.send("4\n")
    assert player.sees("2+5+4 = 11. It stops at 11.")


@pytest.mark.parametrize(("answer", "then", "total"), [("yes", "", 10), ("no", "4\n", 11)])
def test_after_a_zero_the_player_says_whether_the_die_counts_from_it(
    printing, cable, answer, then, total
):
    player, _, _ = printing
    cable.send("0\n")
    assert player.sees("Does it count from 0")
    player.answer(answer)
    with cable.streaming(lambda: then):
        assert player.sees(f"It stops at {total}.")
    assert settings.load().dice.counts_from == (answer == "no")


def test_a_profile_can_say_that_a_die_counts_from_zero(cable, tmp_path):
    (profile := tmp_path / "zero.toml").write_text('read = "lines"\nsides = 6\ncounts_from = 0')
    with cable.streaming(lambda: "5\n"):
        result = solo("roll", "2d6", "--dice", cable.port, "--profile", profile)
    assert result.stdout.startswith("6+6 = 12")


def test_a_table_and_the_table_inside_it_are_rolled_on_the_device(tmp_path, cable):
    tables = "## Table: Prize\n- a pie\n- {roll(Pet)}\n- a hat\n## Table: Pet\n- a cat\n- an eel\n"
    book = tmp_path / "wheel.md"
    book.write_text(ADVENTURE.replace("= d20", "= roll(Prize)") + tables)
    with Player("play", book, "--hero", "Ann", "--dice", cable.port) as player:
        player.press("spin\r")
        cable.send(f"ROLLED {cable.greet()} 2\n")
        cable.send(f"ROLLED {cable.expect('ROLL')[0]} 2\n")
        assert player.sees("Your roll on Pet, d2: 2.")
        assert player.sees("It stops at an eel.")
