"""The bundled SURE adventure, from the command line to an ending, on a pseudo-terminal."""

import subprocess

import pytest

from tests.support.terminal import SOLO, Player, solo, solo_afresh


def play_to_the_end(player):
    for turn in range(400):
        prompt = player.prompt()
        if "Endings found" in player.text:
            player.press("\r")
            return player.exit_status()
        # Any die has a 2, and moving about the menu keeps a game from circling.
        player.press("2\r" if prompt != ">" else f"{1 + turn % 3}\r")
    raise AssertionError(player.text)


@pytest.mark.parametrize("columns", [80, 40])
def test_a_new_player_types_solo_and_plays_to_an_ending(columns):
    with Player(columns=columns) as player:
        player.answer("computer", "sunday", "1")
        assert play_to_the_end(player) == 0
        assert "dice: software" in player.raw.decode()


def test_typed_dice():
    with Player("play", "sunday", "--dice", "typed", "--hero", "Len") as player:
        assert player.answer("drainpipe") == "d20>"
        assert play_to_the_end(player) == 0
        assert player.sees("(made from d20: 2)")


def test_a_serial_device_on_a_second_terminal():
    with subprocess.Popen(
        [*SOLO, "devices", "emulate"], stdout=subprocess.PIPE, text=True
    ) as device:
        try:
            port = device.stdout.readline().strip()
            with Player("play", "sunday", "--dice", port, "--hero", "Len") as player:
                assert play_to_the_end(player) == 0
                assert player.sees("Your Cowardice, d13:")
                assert "(software)" not in player.text
        finally:
            device.terminate()


def test_a_game_left_at_any_prompt_resumes_there(tmp_path):
    options = "play", "sunday", "--dice", "software", "--seed", 3, "--hero", "Len", "--save"
    answers = ["1", "2"] * 4
    solo_afresh(*options, tmp_path / "whole", lines=answers)
    for answer in answers:
        assert solo(*options, tmp_path / "parts", lines=[answer]).returncode == 0
    whole = solo("journal", tmp_path / "whole").stdout
    assert whole.count("**→") >= 4
    assert solo("journal", tmp_path / "parts").stdout == whole


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["play", "sundya"], 1, 'Did you mean "sunday"'),
        (["play", "sunday", "--hero", "Len Flnch"], 2, 'Did you mean "Len Flinch"'),
        (["play", "sunday", "--dice", "/no/such/port"], 1, "/no/such/port"),
        (["play", "--bogus"], 2, "--bogus"),
        (["sunday"], 2, "solo play sunday"),
        (["play", "sunday", "--save", "x" * 300], 1, "too long"),
        (["odds", "stealth 15"], 2, "--in ADVENTURE"),
        (["odds", "3d"], 2, "not dice"),
        (["odds", "1000d1000000"], 1, "budget"),
    ],
)
def test_errors_go_to_standard_error_with_their_status(arguments, status, words):
    result = solo(*arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert words in result.stderr
