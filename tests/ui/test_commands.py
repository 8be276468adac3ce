import json
import os

import pytest

from tests.support.terminal import solo
from tests.systems.action_dice import ring


def after(arguments, *lines, **options):
    """What follows the last of these lines, with its wrapping undone."""
    result = solo(*arguments, lines=lines, **options)
    assert (result.returncode, result.stderr) == (0, "")
    return " ".join(result.stdout.rpartition(f"> {lines[-1]}\n")[2].split())


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["help"], "fix FACES"),
        (["look"], "A girl is in the well [y/n] [/x] <b>"),
        (["coins", "sheet"], "Brains d13, failures 0 of 3"),
        (["pack"], "tonic Bitter. You can use it."),
        (["use ton"], "You drink."),
        (["use atlas"], "no use of its own"),
        (["coins", "use tonic"], "only at a menu"),
        (["odds"], "Save the girl 92% to succeed: success 92%, failure 8%"),  # 3 + 2 + 1 of 78 fail
        (["fight", "odds"], "Winning this fight about"),
        (["rules"], "a topic: characters, gadgets"),
        (["rules challenge"], "a race between your progress"),
        (["rules xyzzy"], "The topics are"),
        (["note Mind the rope", "recap"], "Note: Mind the rope"),
        (["note"], "Type note TEXT"),
        (["undo"], "nothing to undo"),
        (["coins", "345", "1", "fix 4"], "You have 16 coins"),
        (["coins", "dice software"], "Your roll for gold, 3d6"),
        (["coins", "dice typed d6", "111"], "d6>"),
        (["dice sofware"], 'Did you mean "software"'),
        (["coins", "r"], "(software)"),
        (["shet"], 'Did you mean "sheet"'),
        (["coins", "udno"], 'Did you mean "undo"'),
        (["r"], "not a choice"),
        (["dig"], "That fits 2 and 3"),
        (["9"], "a number from 1 to 5"),
        (["Save the girl"], "Your Brains: throw"),
        (["shout", "look out"], "You shout look out!"),
        (["shout", "[red]{name}*x*"], "You shout [red]{name}*x*!"),
        (["1", "9", "undo"], "Your Brains: throw"),
        (["1", "9"], "Endings found: 1 of 1"),
        (["shout", '"help"'], "You shout help!"),
        (["shout", "Save Us"], "You shout Save Us!"),
        (["shout", "note this"], "Noted"),
        (["look around"], "A girl is in the well"),
        (["inventory"], "You carry"),
        (
            ["coins", "345", "1", "trench", "fix 2"],
            "Your roll for gold was your last throw of real dice",
        ),
        (["dice typed d6", "1", "3", "4", "undo"], "So far: 3."),
        (["rules writing"], "@take gadget"),
        (["save " + "x" * 300], "name too long"),
        (["journal --story"], "is a folder"),
        (["1", "9", "dance"], "undo goes back"),
        (["quit"], "solo play --save"),
    ],
)
def test_what_each_line_brings(game, lines, words):
    assert words in after(game, *lines)


def test_a_slash_makes_it_the_command_and_replacing_a_file_is_asked_first(game, solo_home):
    copy = solo_home / "saves" / "the girl.solo"
    assert "A copy" in after(game, "/save the girl")
    before = copy.read_bytes()
    assert "Nothing is written" in after(game, "trench", "/save the girl", "no")
    assert copy.read_bytes() == before
    after(game, "/save the girl", "yes")
    assert "trench" in solo("journal", "the girl").stdout


def test_the_journal_is_never_written_over_the_game(game, tmp_path):
    assert "the file of this game" in after(game, f"journal {game[-1]}")
    after(game, "coins", "345", "1", "journal log.md", cwd=tmp_path)
    assert "3+4+5 = 12. (typed)" in (tmp_path / "log.md").read_text()


def test_the_adventure_is_never_written_over(game):
    assert "the adventure itself" in after(game, f'journal "{game[1]}"')


def test_a_kept_copy_is_still_there_after_playing_on_from_it(game):
    after(game, "save before")
    assert "Hauled up" in after(["play", "--save", "before"], "1", "9")
    assert "Hauled up" in after(["play"], "open a saved", "before", "1", "9")
    assert "Hauled up" not in solo("journal", "before").stdout


def test_only_looking_at_the_heroes_leaves_the_last_game_as_it_was(game, solo_home):
    after(game, "coins")
    assert "Who will you be?" in solo("play", "sunday").stdout
    assert not list((solo_home / "saves").iterdir())
    assert "3d6>" in solo("--plain").stdout


def test_the_odds_of_a_fight_count_the_rolls_of_the_open_turn(game):
    # With one exchange won, a 6 wins the fight against five faces of the d6, and ties the sixth.
    shown = after([*game, "--foe-dice", "same"], "fight", "1", "7", "1", "6", "odds")
    assert int(shown.partition("Winning this fight about ")[2].partition("%")[0]) >= 90


@pytest.mark.skipif(os.name == "nt", reason="names there are not bytes")
def test_a_folder_whose_name_is_not_unicode(game, tmp_path):
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    folder.mkdir()
    book = game[1].rename(folder / "well.md")
    assert "3d6>" in after(["play", book, *game[2:-1], folder / "game"], "coins")


def test_no_odds(game):
    assert "%" not in solo(*game, "--no-odds").stdout
    assert "92%" in solo(*game).stdout


def test_solo_alone_continues_the_last_game_with_its_dice(game):
    after(game, "coins", "345")
    assert "You have 13 coins" in after([], "1")


def test_after_an_ending_solo_offers_adventures_and_counts_the_endings_found():
    solo("play", "sunday", "--hero", "Len", "--seed", 1, lines="1" * 300)
    assert "1 of 7 endings found" in " ".join(solo().stdout.split())


def test_a_remembered_port_is_opened_only_when_chosen_again(solo_home):
    solo_home.mkdir()
    (solo_home / "settings.json").write_text(json.dumps({"dice": {"dice": str(solo_home / "tty")}}))
    shown = solo().stdout
    assert "as last time" in shown
    assert "Which adventure" not in shown


def test_saves_are_opened_and_deleted_from_the_menu(game, solo_home):
    after(game, "coins", "save hole")
    assert "3d6>" in after(["play"], "open a saved", "hole")
    after(["play"], "delete a saved", "hole", "yes")
    assert [path.name for path in (solo_home / "saves").iterdir()] == ["test-1.solo"]


@pytest.mark.parametrize("prompt", [[], ["coins"], ["shout"]], ids=["menu", "dice", "question"])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        *[(line, "You carry") for line in ("i", "I", "/i", "inventory", "/inventory")],
        *[(line, "Your game is saved") for line in ("q", "exit", "/q", "/exit", "Quit")],
        *[(line, "fix FACES") for line in ("?", "/?")],
    ],
)
def test_the_short_commands_work_at_every_prompt(game, prompt, line, words):
    choices = "- Inspect it\n- Question her\n- Exit left\n- Dig a trench"
    game[1].write_text(game[1].read_text().replace("- Dig a trench", choices))
    assert words in after(game, *prompt, line)


@pytest.mark.parametrize(
    ("line", "words"),
    [("quit.", "Your game is saved"), ("save th", "A copy"), ("note a", "Noted")],
)
def test_a_command_is_not_taken_for_the_start_of_a_choice(game, line, words):
    game[1].write_text(game[1].read_text().replace("Dig a trench", "Quite a notebook"))
    assert words in after(game, line)


@pytest.mark.parametrize("line", ["q", "exit", "/quit"])
def test_the_short_commands_leave_the_opening_menus(line):
    assert after(["play"], line) == ""


def test_a_number_that_the_rules_keep_is_asked_for_until_it_is_one(tmp_path):
    book = tmp_path / "book.md"
    book.write_text(ring.book("@ask karma: How many?\nNow {karma}."))
    game = ["play", book, "--hero", "Ada", "--dice", "typed"]
    assert "in digits" in after(game, "two")
    assert "Now 2." in after(game, "two", "2")


def test_an_item_with_nobody_to_use_it_on_is_refused_and_kept(game):
    game[1].write_text(game[1].read_text().replace("You drink.", "@hurt Rat 2"))
    assert "no Rat here" in after(game, "use tonic")
    assert "tonic" in after(game, "pack")


def test_some_of_the_faces_can_be_typed_and_the_rest_are_asked_for(game):
    assert "So far: 3, 4. Throw another. d6>" in after(game, "coins", "3 4")
    assert "3+4+5 = 12" in after(game, "5")
