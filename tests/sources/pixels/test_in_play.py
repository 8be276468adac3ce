"""The real program with Pixels dice, through bleak."""

import re
import subprocess

import pytest

from tests.sources.pixels.firmware import FACTORY, MARCH_2024, PretendDie
from tests.sources.pixels.remote import RemoteAir
from tests.sources.rig import running
from tests.support.cast import HERO
from tests.support.table import script
from tests.support.terminal import PATIENCE, Player, solo

PIPES = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
WHEEL = script(HERO, "## A\n- Spin\n  @set spin = 3d6\n  It stops at {spin}.\n-> A")
ABILITIES = "str: 10\ndex: 10\ncon: 10\nint: 10\nwis: 10\ncha: 10"
DUEL = f"""\
---
title: Duel
rules: d20
---

## Hero: Ann
class: fighter
{ABILITIES}
gear: longsword

## Foe: Post
{ABILITIES}
hp: 30
ac: 5
attack: -20

## Yard
@fight Post
@end win: Done
"""


@pytest.fixture
def wheel(tmp_path):
    (tmp_path / "wheel.md").write_text(WHEEL)
    return ["play", tmp_path / "wheel.md", "--hero", "Ada", "--save", tmp_path / "game"]


def finished(air, *arguments, lines=""):
    command = [*air.program, *map(str, arguments)]
    return subprocess.run(command, input=lines, capture_output=True, text=True, timeout=PATIENCE)


@pytest.mark.parametrize("plain", [[], ["--plain"]], ids=["full", "plain"])
def test_a_first_game(wheel, plain):
    air = RemoteAir(PretendDie("Red", "d6", FACTORY), PretendDie("Theirs", "d6"))
    with Player(*wheel, *plain, program=air.program) as player:
        player.answer("pixels")
        assert player.sees("1 Red (d6), battery 80% 2 Theirs (d6), battery 80%")
        assert player.answer("1", "spin") == "3d6>"
        assert air.connected() == {"Red"}
        air.throw("Red", 2, 5)
        assert player.sees("So far: 2, 5. Throw another.")
        air.throw("Red", 3)
        assert player.sees("2+5+3 = 10.")
        assert player.sees("It stops at 10.")
        assert player.answer("spin") == "3d6>"
        air.throw("Red", 6)
        air.sleep("Red")
        assert player.sees("Red (d6) is asleep or out of reach.")
        player.child.send("1 1\r")
        assert player.sees("6+1+1 = 8.")
        player.child.send("spin\r")
        assert player.sees("None of your Pixels dice is in reach.")
        blinks = len(air.blinks("Red"))
        air.wake("Red")
        air.await_blink("Red", blinks + 1)
        air.throw("Red", 4, 4, 4)
        assert player.sees("It stops at 12.")
    journal = solo("journal", wheel[-1]).stdout
    assert re.findall(r"\((Pixels.*)\)", journal) == ["Pixels", "Pixels and typed", "Pixels"]


def test_a_game_goes_on_with_the_same_dice_and_the_throws_so_far(wheel):
    dice = PretendDie("Red", "d6"), PretendDie("Theirs", "d6")
    air = RemoteAir(*dice)
    with Player(*wheel, "--dice", "typed", program=air.program) as player:
        player.answer("spin", "dice pixels", "1", "dice pixels")
        air.throw("Red", 2, 5)
        assert player.sees("So far: 2, 5.")
    air = RemoteAir(*dice)
    with Player(program=air.program) as player:
        assert player.prompt() == "d6>"
        assert air.connected() == {"Red"}
        air.throw("Red", 6)
        assert player.sees("It stops at 13.")
        player.answer("dice software")
        assert air.connected() == set()


def test_a_damage_die_thrown_with_the_attack(tmp_path):
    (tmp_path / "duel.md").write_text(DUEL)
    air = RemoteAir(PretendDie("Big", "d20"), PretendDie("Sharp", "d8"))
    game = "play", tmp_path / "duel.md", "--hero", "Ann", "--seed", 1, "--dice", "pixels"
    with Player(*game, program=air.program) as player:
        assert player.answer("all", "1") == "d20>"
        assert player.sees("You may throw a d8 for damage at the same time.")
        air.toss("Big"), air.toss("Sharp")
        air.land("Big", 15), air.land("Sharp", 7)
        assert player.sees("23/30")
        assert "d8>" not in player.text


def test_bluetooth_that_is_off_leaves_the_game_on_its_old_dice(wheel):
    air = RemoteAir(failure="POWERED_OFF")
    output = finished(air, *wheel, "--dice", "software", lines="dice pixels\nspin\n").stdout
    assert "Bluetooth is turned off. Turn it on." in output
    assert "It stops at" in output


def test_solo_roll_takes_several_sizes_in_any_order_and_outlasts_a_nap():
    kinds = "d6", "d8", "d00", "d10"
    air = RemoteAir(*[PretendDie(kind, kind) for kind in kinds])
    command = [*air.program, "roll", "2d6+d8+d100+d1", "--times", 2, "--dice", "pixels"]
    with running(command, text=True, **PIPES) as roll:
        air.await_blink("d6")
        for kind, number in [("d10", 3), ("d8", 7), ("d6", 1), ("d00", 40), ("d6", 2)]:
            air.throw(kind, number)
        assert roll.stdout.readline().startswith("1+2 + 7 + 43 + 1 = 54  [Pixels")
        air.throw("d8", 8), air.throw("d00", 0), air.throw("d10", 0), air.throw("d6", 5)
        air.sleep("d6")
        assert any("asleep" in line for line in roll.stderr)
        blinks = len(air.blinks("d6"))
        air.wake("d6")
        air.await_blink("d6", blinks + 1)
        air.throw("d6", 6)
        assert roll.stdout.readline().startswith("5+6 + 8 + 100 + 1 = 120")
        assert roll.wait(PATIENCE) == 0


def test_a_loaded_die_fails_its_test():
    air = RemoteAir(PretendDie("Tiny", "d4"))
    command = [*air.program, "devices", "test", "--dice", "pixels", "--times", 30, "--plain"]
    with running(command, text=True, **PIPES) as test:
        air.await_blink("Tiny")
        air.throw("Tiny", 1, 2, *[4] * 28)
        assert test.communicate(timeout=PATIENCE)[0].startswith("1   1\n2   1\n3   0\n4  28\n")
    assert test.returncode == 1


def test_a_size_that_would_have_to_be_made_is_not_tested():
    air = RemoteAir(PretendDie("Tiny", "d4"), PretendDie("Big", "d20"))
    result = finished(air, "devices", "test", "--dice", "pixels")
    assert (result.returncode, result.stdout) == (1, "")
    assert "Use --sides 4 or 20." in result.stderr


def test_solo_devices_lists_the_dice_in_reach_and_which_are_chosen():
    dice = [
        PretendDie("Big", "d20", battery=35),
        PretendDie("Red", "d6", FACTORY, battery=0x80 | 90),
        PretendDie("Tiny", "d4", MARCH_2024),
    ]
    assert finished(RemoteAir(*dice), "devices", "choose", lines="3\n").returncode == 0
    listing = finished(RemoteAir(*dice), "devices").stdout.partition("Pixels dice:\n")[2]
    tiny, red, big, _advice = listing.splitlines()
    assert tiny.startswith("  Tiny (d4), battery 80%. It cannot be used.")
    assert red == "  Red (d6), battery 90% and on its charger"
    assert big == "  Yours: Big (d20), battery 35%"


def test_solo_devices_still_lists_the_profiles_when_bluetooth_is_denied():
    result = finished(RemoteAir(failure="DENIED_BY_USER"), "devices")
    assert result.returncode == 0
    assert "truerng" in result.stdout
    assert "not allowed to use Bluetooth" in result.stdout


@pytest.mark.parametrize("command", [["play", "sunday"], ["roll", "d6"], ["devices", "test"]])
def test_without_the_extra_the_game_says_how_to_get_it(command):
    result = solo(*command, "--dice", "Pixels")
    assert (result.returncode, result.stdout) == (1, "")
    assert "pip install '.[pixels]'" in result.stderr


def test_other_dice_load_nothing_of_pixels(wheel):
    profile = {"PYTHONPROFILEIMPORTTIME": "1"}
    imports = solo(*wheel, "--dice", "software", lines=["spin"], env=profile).stderr
    assert "solo.session" in imports
    assert not re.search("bleak|pixels|asyncio", imports)
