"""The real program."""

import json
import signal

import pytest

from tests.sources.rig import emulated
from tests.support.terminal import Player, solo

SURE = "--rules", "sure", "--seed", 1


def test_the_guide_leads_through_a_first_scene_and_is_not_given_twice():
    lines = "1", "scene The ford", "I wade in.", "Is it deep?", "check leap", "idea", "thread Why?"
    first = solo("free", *SURE, lines=lines).stdout
    assert first.count("Guide:") == 7
    assert "Guide:" not in solo("free", *SURE, lines=lines).stdout
    assert "Guide:" in solo("free", *SURE, lines=["1", "guide"]).stdout


def test_it_is_last_in_the_menu_and_is_listed_and_resumed():
    played = solo(
        "play", "--seed", 1, lines=["free play", "sure", "1", "scene The ford", "I wade."]
    )
    menu = played.stdout.partition("Under which rules?")[0]
    assert menu.index("Free play") > menu.index("The Paper Fleet")
    (saved,) = json.loads(solo("list", "--json").stdout)["saves"]
    assert (saved["title"], saved["scene"]) == ("Free play", "The ford")
    for arguments in ([], ["free", "--continue"], ["play", "--save", saved["name"]]):
        assert "I wade." in solo(*arguments).stdout
    assert "I wade." in solo("journal", saved["name"], "--story").stdout


def test_the_end_keeps_a_veteran_who_can_play_again():
    ended = solo("free", *SURE, lines=["1", "give brass whistle", "title Low Water", "end"])
    assert "Low Water" in ended.stdout
    assert [said for said in ("Endings found", "You win") if said in ended.stdout] == []
    (veteran,) = json.loads(solo("heroes", "--json").stdout)
    again = solo("free", "--veteran", veteran["name"], "--seed", 1, lines=["pack", "fight rat"])
    assert "rested from Low Water" in again.stdout
    assert "brass whistle" in again.stdout
    assert "A fight with Rat" in again.stdout


def test_a_game_remembers_its_tables_from_any_folder(tmp_path):
    (tmp_path / "mine.md").write_text("## Omen\n\n- a crow\n- a crow again\n")
    solo("free", *SURE, "--tables", "mine.md", lines=["1"], cwd=tmp_path)
    assert "a crow" in solo(lines=["roll omen"]).stdout
    missing = solo("free", "--tables", tmp_path / "other.md")
    assert (missing.returncode, "other.md" in missing.stderr) == (2, True)


def test_tab_completes_and_a_kill_loses_nothing():
    long = "The ferry is on the far bank and its lamp has been out since Tuesday."
    with Player("free", *SURE, columns=45) as player:
        player.answer("1", "who Mara: a smith", long, "I pay Ma\t", "roll weat\t")
        player.answer("chec\t sn\t dau\t", "fight wol\t")
        assert "> The ferry is on the far bank and its lamp" in player.rows
        for words in ("> I pay Mara", "Weather:", "check sneak daunting", "A fight with Wolf"):
            assert player.sees(words)
        player.child.kill(signal.SIGKILL)
    assert "Round 1" in solo().stdout
    assert long in solo("journal", "free-play-1").stdout


def test_a_line_that_another_terminal_has_overtaken_is_in_drafts():
    with Player("free", *SURE) as player:
        player.answer("1", "First.")
        solo(lines=["Second, from elsewhere."])
        player.answer("Third, too late.", "drafts")
        assert player.sees("1 Third, too late.")


def test_a_built_hero_can_play():
    with Player("free", "--rules", "sure", "--dice", "software") as player:
        player.answer("build", "1")
        for _ in range(20):
            if "Guide:" in player.text:
                break
            player.answer("1" if player.rows[-3].startswith("  ") else "")
        player.answer("check sneak")
        assert player.sees("% to succeed")


@pytest.mark.parametrize("kind", [[], ["--profile", "lines", "--sides", 6]], ids=["solo", "prints"])
def test_a_device_throws_for_the_oracle_and_the_tables(kind):
    with (
        emulated(*kind) as (port, _),
        Player("free", "--rules", "sure", "--dice", port, *kind) as player,
    ):
        player.answer("1")
        player.press("idea\r")
        assert player.sees("= Idea:")
        player.press("ask likely Is it so?\r")
        assert player.sees("= It seemed likely.")
