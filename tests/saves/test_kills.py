"""kill -9 at every prompt of a game in each system."""

import re
import signal
import tempfile
import time
from pathlib import Path

import pytest

from solo.systems import SYSTEMS
from tests.support.terminal import Player, solo


def answer_for(prompt, turn):
    """Middling throws, and a way through the starter's check and fight."""
    if dice := re.fullmatch(r"([0-9]*)d([0-9]+).*>", prompt):
        count, sides = int(dice[1] or 1), int(dice[2])
        faces = [1 + (turn * 7 + n * 3) % sides for n in range(count)]
        return " ".join(map(str, faces))
    return "1"


def asked(player):
    """The prompt, and the line above it."""
    return player.prompt(), player.rows[-3]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_killed_game_resumes_at_the_same_prompt_and_comes_to_the_same_end(system, tmp_path):
    assert solo("new", "mill", "--rules", system, cwd=tmp_path).returncode == 0
    book = tmp_path / "mill.md"
    book.write_text(book.read_text().replace("@if unseen", "@if false"))  # so there is a fight
    hero = re.search("## Hero: (.*)", book.read_text())[1]
    game = "play", book, "--hero", hero, "--dice", "typed", "--seed", 4, "--plain", "--save"

    prompts = []
    with Player(*game, tmp_path / "calm") as player:
        while player.prompt() and "Endings found" not in player.text:
            prompts.append(asked(player))
            player.press(f"{answer_for(player.prompt(), len(prompts))}\r")
            assert len(prompts) < 200
    assert sum(prompt != ">" for prompt, _ in prompts) >= 3

    for turn, expected in enumerate(prompts, 1):
        with Player(*game, tmp_path / "killed") as player:
            assert asked(player) == expected
            player.answer(answer_for(expected[0], turn))
            player.child.kill(signal.SIGKILL)
    calm, killed = (solo("journal", tmp_path / name).stdout for name in ("calm", "killed"))
    assert "The end" in calm
    assert killed == calm


@pytest.fixture
def on_disk():
    """A folder in which saving takes long enough to be cut short. `tmp_path` may be in memory."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def test_a_kill_in_the_middle_of_saving_leaves_a_whole_game(tmp_path, on_disk):
    game = "play", "sunday", "--hero", "Len", "--seed", 1, "--plain", "--save"
    solo(*game, tmp_path / "calm", lines="1" * 300)
    whole = solo("journal", tmp_path / "calm").stdout
    for milliseconds in range(6):
        with Player(*game, on_disk / "killed") as player:
            player.answer("1")
            player.press("1\r" * 3)
            time.sleep(milliseconds / 1000)
            player.child.kill(signal.SIGKILL)
        journal = solo("journal", on_disk / "killed")
        assert journal.returncode == 0
        assert whole.startswith(journal.stdout)
        if "The end" in journal.stdout:
            break
