"""Who is kept, under what name, and how they are chosen again."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from solo.analysis.players import CarefulPlayer
from solo.model.requests import Ask
from solo.saves.file import SaveFile
from solo.saves.records import Header
from solo.script import loader, stock
from solo.session import Session
from solo.sources.in_use import DiceInUse
from solo.sources.software import SoftwareDice
from solo.systems import SYSTEMS
from tests.support.careers import heroes, said
from tests.support.cast import HERO
from tests.support.sitting import choose
from tests.support.table import diagnostics, script
from tests.support.terminal import Player, solo

ADA = "--hero", "Ada"
VETERAN = "--veteran", "Ada"
RELEASED = Path(__file__).parents[1] / "saves" / "released"


@pytest.mark.parametrize(
    ("choice", "kept"), [("win", {"Ada": ["Won"]}), ("draw", {"Ada": ["Drawn"]}), ("lose", {})]
)
def test_a_win_or_a_draw_keeps_the_hero(fork, choice, kept):
    assert ("Ada is kept" in said(*fork, *ADA, lines=[choice])) == bool(kept)
    assert heroes() == kept


def test_the_list_and_the_sheet(fork):
    said(*fork, *ADA, lines=["win"])
    (listed,) = json.loads(solo("heroes", "ada", "--json").stdout)
    (exploit,) = listed["chronicle"]
    assert (listed["name"], listed["rules"]) == ("Ada", "sure")
    assert (exploit["adventure"], exploit["ending"], exploit["outcome"]) == ("Test", "Won", "win")
    assert json.loads(solo("heroes", "--rules", "d20", "--json").stdout) == []
    sheet = said("heroes", "Ada")
    assert all(words in sheet for words in ("Brains", "medal", "Test: Won, a win", "coins 10"))


def test_a_chronicle_grows_and_a_loss_costs_nothing(fork):
    said(*fork, *ADA, lines=["win"])
    assert "10 coins and 1 medals" in said(*fork, *VETERAN, lines=["lose"])
    assert "10 coins and 1 medals" in said(*fork, *VETERAN, lines=["win"])
    assert "20 coins and 2 medals" in said(*fork, *VETERAN, lines=["draw"])
    assert heroes() == {"Ada": ["Won", "Won", "Drawn"]}


def test_hero_still_means_the_ready_made_one(fork):
    said(*fork, *ADA, lines=["win"])
    assert "0 coins and 0 medals" in said(*fork, *ADA)


def test_undoing_or_replaying_an_ending_rewards_once(fork):
    said(*fork, *ADA, lines=["win"])
    again = ["win", "undo", "wait", "win", "look", "save end", "rewind 1", "wait", "win"]
    said(*fork, *VETERAN, lines=again)
    said("play", "--save", "end")
    assert heroes() == {"Ada": ["Won", "Won"]}
    assert "20 coins and 2 medals" in said(*fork, *VETERAN)


def test_a_game_keeps_its_last_win_or_draw(fork):
    said(*fork, *ADA, lines=["win", "undo", "draw", "undo", "lose"])
    assert heroes() == {"Ada": ["Drawn"]}


def test_opening_an_old_ending_does_not_bring_back_an_earlier_self(fork):
    said(*fork, *ADA, lines=["win"])
    said(*fork, *VETERAN, lines=["draw"])
    assert "has since been through" in said("play", "--save", "test-1", lines=["undo", "win"])
    assert heroes() == {"Ada": ["Won", "Drawn"]}


def test_two_heroes_of_one_name_keep_their_own_numbers(fork):
    said(*fork, *ADA, "--seed", 1, lines=["win"])
    assert 'called "Ada 2"' in said(*fork, *ADA, "--seed", 1, lines=["win"])
    said(*fork, *VETERAN, lines=["draw"])
    said(*fork, "--veteran", "ada 2", lines=["win"])
    assert heroes() == {"Ada": ["Won", "Drawn"], "Ada 2": ["Won", "Won"]}


def test_two_terminals_with_one_veteran_overwrite_nothing(fork):
    said(*fork, *ADA, lines=["win"])
    with Player(*fork, *VETERAN) as first:
        first.prompt()
        with Player(*fork, *VETERAN) as second:
            second.prompt()
            first.press("win\r")
            second.press("draw\r")
            assert first.sees("is kept")
            assert second.sees("is kept")
    kept = heroes()
    assert sorted(kept) == ["Ada", "Ada 2"]
    assert sorted(kept.values()) == [["Won", "Drawn"], ["Won", "Won"]]


@pytest.mark.parametrize("how", ["copy", "rewind", "other hero"])
def test_another_ending_of_what_is_now_another_game_leaves_the_first_hero(fork, how, solo_home):
    said(*fork, *ADA, lines=["win"])
    if how == "copy":
        shutil.copy(solo_home / "saves/test-1.solo", solo_home / "saves/twin.solo")
        said("play", "--save", "twin", lines=["undo", "draw"])
    elif how == "rewind":
        said("play", "--save", "test-1", lines=["rewind 1", "draw"])
    else:
        shutil.rmtree(solo_home)
        fork[1].write_text(fork[1].read_text() + HERO.replace("Ada", "Bo"))
        said(*fork, lines=["ada", "win", "undo 2", "bo", "draw"])
    assert sorted(heroes().values()) == [["Drawn"], ["Won"]]


def test_a_game_for_debugging_keeps_nobody(fork):
    assert "keeps no veteran" in said(*fork, *ADA, "--debug", lines=["win"])
    said(*fork, *ADA, lines=["wait"])
    said("play", "--save", "test-2", "--debug", lines=["win"])
    assert heroes() == {}


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("1", "0 coins"),
        ("ada", "0 coins"),
        ("2", "Where will you start?"),
        ("3", "10 coins"),
        ("veteran", "10 coins"),
        ("4", "a number from 1 to 3"),
    ],
)
def test_the_menu_offers_veterans_after_its_own_lines(fork, answer, expected):
    said(*fork, *ADA, lines=["win"])
    menu, _, after = said(*fork, lines=[answer]).partition(f"> {answer}")
    assert "3 Veteran Ada" in menu
    assert f" {expected}" in after


def test_the_menu_has_only_heroes_of_its_own_rules(fork):
    said(*fork, *ADA, lines=["win"])
    assert "Veteran" not in said("play", "kindness")
    refused = solo("play", "kindness", *VETERAN)
    assert (refused.returncode, "sure rules, not d100" in refused.stderr) == (2, True)
    menu = said("play", *VETERAN)
    assert ("The Sunday Job" in menu, "The Kindness" in menu) == (True, False)


@pytest.mark.parametrize(
    ("options", "words"),
    [(["--veteran", "Adda"], 'Did you mean "Ada"'), ([*ADA, *VETERAN], "not both")],
)
def test_a_wrong_command_line(fork, options, words):
    said(*fork, *ADA, lines=["win"])
    result = solo(*fork, *options)
    assert (result.returncode, words in result.stderr) == (2, True)


def test_many_veterans_are_a_question_away(fork):
    said(*fork, lines=["ada", "win", *["play again", "ada", "draw"] * 6])
    menu = said(*fork)
    assert ("7 Veteran Ada 3" in menu, "8 Another veteran" in menu) == (True, True)
    assert " 10 coins" in said(*fork, lines=["8", "7"])
    assert " 10 coins" in said(*fork, lines=["veteran ada"])


def test_an_adventure_with_no_heroes_offers_veterans_at_its_first_question(fork):
    said(*fork, *ADA, lines=["win"])
    fork[1].write_text(fork[1].read_text().replace(HERO, ""))
    assert "Veteran Ada" in said(*fork)
    assert " 10 coins" in said(*fork, lines=["veteran ada"])
    assert "coins" not in said(*fork, lines=["Ada"])


def test_a_save_stands_alone(fork, solo_home, tmp_path, monkeypatch):
    tonic = "\n## Item: Medal\n@use\n  It gleams.\n"
    fork[1].write_text(fork[1].read_text() + tonic)
    said(*fork, *ADA, lines=["win"])
    fork[1].write_text(fork[1].read_text().replace(tonic, ""))
    said(*fork, "--save", tmp_path / "away.solo", lines=["veteran", "wait", "wait"])
    shutil.rmtree(solo_home)

    resumed = [*fork, "--save", tmp_path / "away.solo"]
    assert "It gleams." in said(*resumed, lines=["undo 2", "use medal"])
    assert "Who will you be?" in said(*resumed, lines=["undo 9"])
    assert "It gleams." in said(*resumed, lines=["veteran", "use medal", "win"])
    assert heroes() == {"Ada": ["Won", "Won"]}


def test_going_back_to_the_menu_leaves_nothing_of_the_veteran(fork):
    said(*fork, *ADA, lines=["win"])
    assert " 0 coins and 0 medals" in said(*fork, lines=["3", "undo", "1", "win"])
    assert heroes() == {"Ada": ["Won"], "Ada 2": ["Won"]}


def test_a_second_terminal_follows_the_choice_of_a_veteran(fork, tmp_path):
    fork[1].write_text(fork[1].read_text() + "\n## Item: Medal\n@use\n  It gleams.\n")
    said(*fork, *ADA, lines=["win"])
    fork[1].write_text(fork[1].read_text().partition("## Item")[0])
    game = [*fork, "--save", tmp_path / "both.solo"]
    with Player(*game) as behind:
        behind.prompt()
        said(*game, lines=["veteran"])
        behind.answer("1", "use medal")
        assert behind.sees("another terminal")
        assert behind.sees("It gleams.")


def test_variables_go_only_where_they_are_kept_and_outlast_other_adventures(fork, tmp_path):
    other = tmp_path / "other.md"
    other.write_text(fork[1].read_text().replace("keep: coins", ""))
    sequel = tmp_path / "sequel.md"
    sequel.write_text(script("## A\nStill {coins}.\n@end lose: B", front="keep: coins"))
    said(*fork, *ADA, lines=["win"])
    said(*fork, *VETERAN, lines=["win"])
    assert " 0 coins" in said("play", other, *VETERAN, lines=["win"])
    assert "Still 20." in said("play", sequel, *VETERAN)


@pytest.mark.parametrize(
    ("front", "codes"),
    [
        ("keep: spared", []),
        ("keeps: spared", []),
        ("keep: a ruin on the hill", ["not-kept"]),
        ("keep: hp, margin", ["not-kept", "not-kept"]),
    ],
)
def test_keep_is_never_an_error(front, codes):
    found = diagnostics(script(HERO, "## A\nText.\n@end win: B", front=front))
    assert [(one.severity, one.code) for one in found] == [("warning", code) for code in codes]


def built_in_a_game(system, path):
    """The lines that a player types to build some hero in an adventure, and that hero."""
    adventure = loader.playable(stock.BLANK, SYSTEMS, system)
    session = Session(adventure, SaveFile.create(path, Header("", "", system, 1)), DiceInUse(1))
    player, lines = CarefulPlayer(adventure, SoftwareDice(1)), []
    session.roll_on()
    if adventure.cover.heroes:
        choose(session, "Build your own")
    while session.world is None:
        request = session.request
        if isinstance(request, Ask):
            lines.append("Wren" if request.key == "name" else player.reply(request))
            session.reply(lines[-1])
        else:
            option = player.choose(request, None)
            lines.append(str(request.options.index(option) + 1))
            session.choose(option)
    return lines, session.world.hero


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_hero_built_outside_any_adventure(system, tmp_path):
    lines, hero = built_in_a_game(system, tmp_path / "game")
    lines = ["save", "save it", lines[0], "undo", *lines]
    assert "Wren is kept." in said("heroes", "new", "--rules", system, "--seed", 1, lines=lines)
    (listed,) = json.loads(solo("heroes", "--json").stdout)
    assert (listed["chronicle"], listed["sheet"]) == (
        [],
        msgspec.json.decode(msgspec.json.encode(hero)),
    )
    book = tmp_path / "any.md"
    book.write_text(script("## A\nHere is {name}.\n@end win: Out", rules="any"))
    assert "Here is Wren." in said("play", book, "--veteran", "wren", "--dice", "software")
    assert heroes() == {"Wren": ["Out"]}


def test_dice_that_cannot_be_opened_cost_a_builder_nothing(tmp_path):
    (first, *rest), _ = built_in_a_game("sure", tmp_path / "game")
    lines = [first, "dice marbles", *rest]
    shown = said("heroes", "new", "--rules", "sure", "--seed", 1, lines=lines)
    assert 'no dice called "marbles"' in shown
    assert "Wren is kept." in shown


def test_a_builder_that_is_left_keeps_nobody(solo_home):
    assert "No hero is kept." in said("heroes", "new", "--rules", "sure", lines=["quit"])
    assert not (solo_home / "heroes").exists()


@pytest.mark.parametrize("folder", sorted(RELEASED.glob("format[12]")), ids=lambda path: path.name)
@pytest.mark.parametrize("with_books", [True, False])
def test_heroes_of_games_from_before_there_were_veterans(folder, with_books, solo_home):
    (saves := solo_home / "saves").mkdir(parents=True)
    expected = []
    for game in folder.glob("*-ending.solo"):
        shutil.copy(game, saves)
        journal = game.with_suffix(".journal").read_text("utf-8")
        ending, _, verdict = journal.partition("## The end: ")[2].partition(" - ")
        if not verdict.startswith("You lose"):
            expected.append([ending])
    for book in (RELEASED / "books").glob("*.md") if with_books else ():
        shutil.copy(book, saves)
    assert len(expected) == 8
    assert sorted(heroes().values()) == sorted(expected)
    assert all(one.read_bytes() == (folder / one.name).read_bytes() for one in saves.glob("*.solo"))
    assert ("could not be opened" in said("heroes", "Ada")) != with_books

    shutil.rmtree(saves)
    assert "comes rested from The Sunday Job" in said(
        "play", "sunday", "--veteran", "Maureen", "--dice", "software"
    )
