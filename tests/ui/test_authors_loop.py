"""Reloading, setting the stage and debugging; and how the newer kinds of line are shown."""

import json

import pytest

from solo.systems import SYSTEMS
from tests.support.cast import HERO
from tests.support.systems import under
from tests.support.table import script
from tests.support.terminal import Player, solo

BOOK = script(
    HERO,
    """
    ## Hall
    The hall is {cold | colder | icy}. You have {coins}.
    - Wait -> Hall
    - Notes on the wall
      @note The key is under the mat.
      @ask word: Say?
      You say {word}.
      -> Hall
    - Set the table, or reload
      Clatter.
      -> Hall
    - Bribe @needs coins >= 5 -> Vault

    ## Vault
    @set coins += 1
    @set tide += 2
    @if has(lantern)
      It is lit.
    - Leave
      @end win: Rich
    - Look about
      @give lantern
      -> Vault
    """,
    front="show: coins, tide/6",
)


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "hall.md"
    path.write_text(BOOK)
    return path


def start(book, *more):
    return [
        "play",
        book,
        "--hero",
        "Ada",
        "--dice",
        "software",
        "--save",
        book.with_suffix(".solo"),
        *more,
    ]


def edit(book, old, new):
    assert old in book.read_text()
    book.write_text(book.read_text().replace(old, new))


def test_an_edit_is_taken_up_and_a_broken_one_is_not(book):
    with Player(*start(book)) as player:
        player.prompt()
        edit(book, "The hall is", "The lobby is")
        player.answer("wait")
        assert player.sees("is reloaded. The lobby is colder.")
        edit(book, "- Wait -> Hall", "- Wait -> Hal")
        player.answer("wait")
        assert player.sees("plays on with the old text.")
        assert player.sees('no scene called "Hal"')
        assert player.sees("The lobby is icy.")
        player.answer("wait")
        assert player.text.count("dead-jump") == 1


def test_a_number_means_the_choice_that_was_on_the_screen(book):
    with Player(*start(book)) as player:
        player.prompt()
        edit(book, "- Wait", "- Jump\n  @end lose: Splat\n- Wait")
        player.answer("1")
        assert player.sees("colder. You have 0. The adventure has changed, and is reloaded. 1 Jump")


def test_reload_shows_the_scene_anew_and_moves_nothing_on(book):
    with Player(*start(book)) as player:
        player.answer("wait")
        edit(book, "The hall is", "The lobby is")
        edit(book, "- Wait", "- Wait a while")
        player.answer("/reload", "look", "/reload")
        assert player.text.count("The lobby is colder.") == 2
        assert "is cold." not in player.text.partition("/reload")[2].partition("> look")[0]
        player.answer("wait")
        assert player.sees("The lobby is icy.")


def test_an_edit_that_removes_the_place_asks_first(book):
    with Player(*start(book, "--set", "coins=5")) as player:
        player.answer("bribe")
        book.write_text(
            BOOK.partition("## Vault")[0]
            + "## Vault\n@set coins = tide\n@set tide = 0\n@end win: Bare"
        )
        player.answer("pack", "no", "look about")
        assert player.sees("your place in it is gone")
        assert player.sees("It is lit.")
        player.answer("reload", "yes", "bribe")
        assert player.sees("The end: Bare")


def test_the_stage_is_set_and_stays_set_after_undo(book):
    stage = "--start", "vault", "--set", "coins=5", "--give", "Lantern"
    shown = solo(*start(book, *stage), lines=["look about", "undo", "pack"]).stdout
    assert "Coins: 6 (+1)." in shown
    assert "It is lit." in shown.partition("> look")[0]
    assert "lantern\n" in shown.partition("> pack")[2]


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("--set=cions=5", 'Did you mean "coins"?'),
        ("--set=coins", "like coins=5"),
        ("--set=hp=1", 'The rules keep "hp"'),
        ("--give=lanturn", 'Did you mean "lantern"?'),
    ],
)
def test_a_stage_that_cannot_be_set_is_refused(book, option, words):
    result = solo(*start(book, option))
    assert (result.returncode, words in result.stderr) == (2, True)
    assert not book.with_suffix(".solo").exists()


def endings_found(solo_home):
    settings = solo_home / "settings.json"
    return json.loads(settings.read_text()).get("endings", {})


def test_a_debugged_game_can_be_steered_and_undone_and_earns_nothing(book, solo_home):
    lines = [
        "set coins = 7",
        "vars",
        "goto vault",
        "undo",
        "undo",
        "bribe",
        "goto Vualt",
        "goto vault",
    ]
    shown = solo(*start(book, "--debug"), lines=lines).stdout
    assert "coins  7" in shown
    assert "Coins: 8 (+1)." in shown
    assert '"Bribe" needs 5 coins.' in shown
    assert 'Did you mean "Vault"?' in shown
    resumed = solo(*start(book), lines=["vars", "leave"]).stdout
    assert "coins  1" in resumed
    assert "earns no ending" in resumed
    assert endings_found(solo_home) == {}


def test_only_looking_at_a_real_game_with_debug_does_not_spoil_it(book, solo_home):
    solo(*start(book, "--start", "vault"))
    assert "coins  1" in solo(*start(book, "--debug"), lines=["vars"]).stdout
    assert (
        "only in a game that is played with --debug"
        in solo(*start(book), lines=["goto hall", "leave"]).stdout
    )
    assert endings_found(solo_home) == {"Test": ["Rich"]}


def test_new_commands_leave_their_words_to_choices_and_answers(book):
    lines = ["notes", "notes", "set the table", "reload", "note Try the mat", "/notes"]
    shown = solo(*start(book, "--debug"), lines=lines).stdout
    assert "You say notes." in shown
    assert shown.count("Clatter.") == 2
    assert "Clues\n  - The key is under the mat.\n\nYour notes\n  - Try the mat" in shown


@pytest.mark.parametrize("columns", [80, 45])
def test_the_status_line_has_the_shown_variables(book, columns):
    with Player(*start(book, "--start", "vault"), columns=columns) as player:
        player.prompt()
        assert player.sees("coins 1 | tide ●●○○○○ 2/6")


def test_a_table_wraps_in_its_columns_and_a_block_keeps_its_spaces(book):
    rows = "| Room | Holds |\n|-|-|\n| Crypt | bones, and a long story about every one of them |"
    book.write_text(script(HERO, f"## A\n{rows}\n```\n #  #\n```\n@end win: Done"))
    shown = solo(*start(book), env={"COLUMNS": "45"}).stdout
    assert "Crypt  bones, and a long story about every\n       one of them\n\n #  #\n" in shown


@pytest.mark.parametrize(
    ("rules", "ware", "words"),
    [
        ("sure", "charm", "+1 brains. Lucky."),
        ("3d6", "rapier", "to hit"),
        ("2d10", "sword", "damage"),
        ("d20", "longsword", "threat 19-20"),
        ("d100", "spear", "damage"),
    ],
)
def test_a_shop_says_what_each_thing_does(book, rules, ware, words):
    charm = "## Item: Charm\nmodifier: +1 brains\n\nLucky." if rules == "sure" else ""
    tonic = "## Item: Tonic\n@use\n  @heal 2\n  @take tonic"
    shop = f"## A\n@set coins = 1\n@shop coins\n  {ware}: 9\n  tonic: 1\n@end win: Done"
    book.write_text(under(rules, charm, tonic, shop))
    first, _, second = " ".join(solo(*start(book)).stdout.split()).partition("Buy tonic")
    assert words in first.partition("needs 9 coins")[2]
    assert second.startswith(" 1 coin. Heals 2.")


def test_an_edit_that_fails_at_the_very_start_leaves_the_game_as_it_was(book):
    with Player(*start(book)) as player:
        player.prompt()
        edit(book, "## Hall\n", "## Gate\n@set coins = 1 / 0\n-> Hall\n## Hall\n")
        edit(book, "Hall", "Lobby")
        player.answer("pack", "yes", "wait")
        assert player.sees("This divides by zero.")
        assert player.sees("The hall is colder.")


def test_a_file_that_is_added_to_a_folder_is_noticed(tmp_path):
    folder = tmp_path / "story"
    (folder / "more").mkdir(parents=True)
    (folder / "hall.md").write_text(BOOK)
    with Player(*start(folder, "--debug")) as player:
        player.prompt()
        (folder / "more/attic.md").write_text("## Attic\nDust.\n@end draw: Up")
        player.answer("goto attic")
        assert player.sees("ATTIC Dust.")


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_fight_can_be_reloaded_set_and_left(book, rules):
    fight = "@fight Rat\n  - Bribe @needs coins > 2\n    @stop win\n@lose\n  Ow."
    book.write_text(
        under(rules, f"## A\n@set coins = 0\n{fight}\n-> B\n## B\n- Go\n@end win: Done")
    )
    with Player(*start(book, "--debug", "--seed", 1)) as player:
        player.answer("bribe")
        assert player.sees('"Bribe" needs more than 2 coins.')
        edit(book, "> 2", "> 4")
        player.answer("reload", "set coins=3", "bribe")
        assert player.sees('"Bribe" needs more than 4 coins.')
        player.answer("goto b", "undo", "set coins 5", "bribe")
        assert player.sees("The fight is won.")
