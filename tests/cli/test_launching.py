"""What is done on the way to a game's first prompt."""

import os
import subprocess
import sys

import pytest

from solo import catalogue, library, opening
from solo.script import loader
from solo.systems import SYSTEMS
from tests.support.cast import HERO
from tests.support.table import script
from tests.support.terminal import solo

# The real program, which says on standard error each time that it reads or compiles a book.
TELLING = """
import sys
from solo.cli import main
from solo.script import loader

def told(name):
    step = getattr(loader, name)
    setattr(loader, name, lambda *given: print(name, file=sys.stderr) or step(*given))

told("read_contents")
told("assemble")
main()
"""
ONCE = ["read_contents", "assemble"]
STORY = "## Ford\nThe river is high.\n- Wade\n- Swim\n- Look\n  -> Ford\n@end win: Across"
ADA = HERO.replace("Ada\n", "Ada\nrules: sure\n")


def steps(*arguments, lines=()):
    command = [sys.executable, "-c", TELLING, *map(str, arguments), "--dice", "software"]
    typed = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=True)
    return done.stdout, done.stderr.split()


def book(folder, *parts):
    path = folder / "ford.md"
    path.write_text(script(*parts, rules="any"))
    return path


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        (["--hero", "Hedda"], []),
        (["--hero", "Hedda", "--rules", "d20"], []),
        (["--hero", "Oriel"], ["d20"]),
        ([], ["d20", "Hedda"]),
    ],
)
def test_a_new_game_is_read_and_compiled_once(tmp_path, options, lines):
    shown, done = steps("play", book(tmp_path, STORY), *options, lines=lines)
    assert "(Twelve Phases rules)" in shown
    assert "The river is high." in shown
    assert done == ONCE


def test_so_is_a_resumed_game_and_free_play(tmp_path):
    steps("play", book(tmp_path, STORY), "--hero", "Hedda", lines=["look"])
    shown, done = steps()
    assert ("Where you left off" in shown, done) == (True, ONCE)
    assert steps("free", "--hero", "Hedda")[1] == ONCE


@pytest.mark.parametrize(
    ("parts", "hero", "systems"),
    [
        ([], "Oriel", ["2d10", "d20"]),
        ([ADA], "Ada", ["sure"]),
        ([ADA], "Finch", ["2d10"]),
        (["## Foe: Oriel Quill\nlike: Wolf\n"], "Oriel", ["d20"]),
        ([HERO], "Ada", list(SYSTEMS)),
    ],
)
def test_the_rules_that_have_a_hero(tmp_path, parts, hero, systems):
    assert opening.candidate(str(book(tmp_path, *parts, STORY))).systems_for(hero) == systems


@pytest.mark.parametrize(
    ("options", "lines"), [(["--hero", "Hedda"], []), (["--hero", "Nemo"], []), ([], ["d20"])]
)
def test_a_broken_adventure_is_refused_however_its_rules_are_settled(tmp_path, options, lines):
    path = book(tmp_path, "## Ford\n-> Nowhere")
    refused = solo("play", path, "--dice", "software", *options, lines=lines)
    assert (refused.returncode, "[dead-jump]" in refused.stderr) == (1, True)


DECK = """
## Road
@draw weather
The road goes on.
@fight Rat
  @round 1
    @call Shout
@end win: Home

## Rain
@card weather
It rains.
@call Shelter
-> Puddle

## Puddle
You splash through.

## Shelter
You find a tree.
@return

## Shout
The rat squeaks.
"""


def from_scene(folder, scene):
    options = "--hero", "Hedda", "--dice", "software", "--seed", 1, "--start", scene
    return solo("play", book(folder, DECK), *options)


@pytest.mark.parametrize("scene", ["Rain", "Puddle", "Shelter"])
def test_a_card_or_a_called_scene_that_is_begun_at_goes_on_under_its_caller(tmp_path, scene):
    played = from_scene(tmp_path, scene)
    before, _, after = " ".join(played.stdout.split()).partition('under "@draw weather", in Road.')
    assert played.returncode == 0
    assert ("You splash through." in before, "The road goes on." in after) == (True, True)


def test_a_scene_that_only_a_fight_calls_has_nowhere_to_go_on(tmp_path):
    played = from_scene(tmp_path, "Shout")
    assert (played.returncode, "[runs-off-end]" in played.stderr) == (1, True)


def test_leaving_a_game_or_adding_an_adventure_spares_the_next_list_the_older_ones(
    tmp_path, solo_home, monkeypatch
):
    path = book(tmp_path, STORY)
    solo("add", path, "--name", "old")
    solo("play", "old", "--hero", "Hedda", "--dice", "software", lines=["look"])
    for file in solo_home.glob("[as]*/*"):
        os.utime(file, (1e9, 1e9))
    solo("add", path, "--name", "new")
    solo("play", "sunday", "--hero", "Len")
    (solo_home / "adventures/new.md").unlink()
    (solo_home / "saves/the-sunday-job-1.solo").unlink()
    monkeypatch.delattr(loader, "Draft")
    monkeypatch.delattr(catalogue, "SaveFile")
    assert library.contents().adventures[-1].name == "old"
    assert [game.hero for game in catalogue.saved_games()] == ["Hedda Varr"]
