"""Games saved in format 1, which every version must open whole. Never regenerate these files.

Each stops in the middle of a turn of a fight, with typed dice for both sides.
"""

import shutil
from pathlib import Path
from random import Random

import pytest
from msgspec import to_builtins

from solo.core.events import Ending
from solo.saves.file import SaveFile
from solo.saves.fitting import world_from
from tests.support.sitting import answer_at_random, sit_down
from tests.support.terminal import solo

KEPT = Path(__file__).with_name("format1")
PROMPTS = {"sure": "d20", "3d6": "d6", "2d10": "2d10", "d20": "2d4", "d100": "d100"}

pytestmark = pytest.mark.parametrize("system", PROMPTS)


@pytest.fixture
def save(system, tmp_path):
    return shutil.copytree(KEPT, tmp_path / "kept") / f"{system}.solo"


def resumed(save):
    return sit_down(save, save.with_suffix(".md").read_text(), "typed", foe_dice="same")


def holds(now, then):
    """Whether all that was saved is still there. Later versions may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_it_opens_at_the_same_prompt(save, system):
    result = solo("play", "--save", save, "--dice", "typed", "--foe-dice", "same")
    assert result.returncode == 0
    assert f"\n{PROMPTS[system]}> \n" in result.stdout


def test_its_journal_is_the_same(save):
    assert solo("journal", save).stdout == save.with_suffix(".journal").read_text("utf-8")


def test_no_part_of_its_world_is_dropped(save):
    file = SaveFile(save)
    _, stored = next(file.checkpoints(file.last))
    assert holds(to_builtins(world_from(stored, resumed(save).adventure)), stored)


def test_it_plays_to_an_end_and_undoes_to_its_start(save):
    session, random = resumed(save), Random(0)
    while not isinstance(session.request, Ending):
        answer_at_random(session, random)
    while session.save.find("prompted", session.save.last):
        session.undo()
    assert session.save.last == 1
