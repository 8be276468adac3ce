"""The ending's screen and its offers, `rewind`, and `undo N`."""

import pytest

from tests.saves.released import stored
from tests.support.careers import heroes, said
from tests.support.cast import HERO
from tests.support.table import script
from tests.support.terminal import Player, solo

BOOK = script(
    HERO,
    """
    ## Gate
    A gate, and {steps} steps.
    - On -> Yard
    ## Yard
    @chapter The House
    @set steps += 1d6
    A yard, and {steps} steps.
    - On
      @check brains 5
      @give key
      -> Hall
    - Aside -> Shed
    ## Shed
    A shed.
    - On
      @end lose: Shut in after {steps}
    ## Hall
    A hall, and {count(key)} keys.
    - On
      @end win: Home
    - Ask
      @ask word: What?
      You say {word}.
    - Tinker
      - Rewind the clock
        Tick.
      - Undo 25 buttons
        Pop.
      - Undo the knots
        Loose.
    -> Hall
    ## Attic
    Dust.
    @end draw: Lost
    """,
)
WIN = ["on", "on", "on"]


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.md").write_text(BOOK)
    return ["play", "book.md", "--hero", "Ada", "--seed", 3]


def saves(home):
    return sorted(path.stem for path in (home / "saves").iterdir())


def test_endings_are_named_and_scenes_counted_over_all_games(game, solo_home):
    said(*game, lines=["on", "aside"])
    first = said(*game, lines=WIN)
    assert 'Endings found: 1 of 3. You have seen "Home". 2 more are' in first
    assert "saw 3 of 5 scenes (60%), and all your games have seen 4 (80%)" in first
    assert "Lost" not in first

    for save in (solo_home / "saves").iterdir():
        save.unlink()
    second = said(*game, lines=["on", "aside", "on"])
    assert 'You have seen "Home" and "Shut in after ' in second
    assert "saw 3 of 5 scenes (60%), and all your games have seen 4 (80%)" in second
    assert '"Shut in after ..."' in said(*game, lines=WIN)


def test_luck_is_of_the_dice_as_they_finally_stand(game):
    words = said(*game, "--dice", "typed", lines=["on", "3", "on", "1", "fix 13", "on"])
    # A 13 on a d13 beats twelve faces, and ties with one.
    assert f"lucky: over 1 roll, the average beat {12.5 / 13:.0%}" in words


@pytest.mark.parametrize("left_over", ["", "1", "2", "3 4"])
def test_a_script_leaves_an_ending_as_it_always_did(game, solo_home, left_over):
    words = said(*game, lines=[*WIN, left_over, "note Late."])
    assert (saves(solo_home), "Noted" in words) == (["test-1"], False)


@pytest.mark.parametrize("columns", [80, 45])
def test_a_player_takes_each_offer_by_its_number(game, solo_home, tmp_path, columns):
    (solo_home / "adventures").mkdir(parents=True)
    sequel = script("## A\nHello, {name}, with {count(key)} keys.\n@end win: Next", rules="any")
    (solo_home / "adventures/next.md").write_text(sequel.replace("Test", "Afterwards"))
    with Player(*game, columns=columns) as player:
        player.answer(*WIN, "4", "")
        assert "The end: Home" in (tmp_path / "test-1.md").read_text()
        player.answer("3", "afterwards")
        assert player.sees("Hello, Ada, with 1 keys.")
        player.press("\r")
        assert player.exit_status() == 0
    assert heroes() == {"Ada": ["Home", "Next"]}

    with Player("play", "--save", "test-1", columns=columns) as player:
        player.answer("1", "house", "aside", "on", "2")
        assert player.sees("Who will you be?")
        player.answer("1")
    assert saves(solo_home) == ["afterwards-1", "test-1", "test-2", "test-3"]


def test_rewind_restores_everything_and_the_dice_fall_as_before(game, solo_home):
    said(*game, lines=["on"])
    words = said(*game, lines=["on", "on", "note Mine.", "rewind", "house"])
    assert "1 Gate 2 answers ago 2 The House chapter, 1 answer ago 3 Stay here" in words
    then, now = (stored.last_world(solo_home / f"saves/test-{n}.solo") for n in (1, 2))
    assert now == then
    for name in ("test-1", "test-2"):
        said("play", "--save", name, lines=["on", "on"])
    rewound = solo("journal", "test-2").stdout
    assert (
        rewound.replace("\n> **Note:** Mine.\n", "") == solo("journal", "test-1").stdout != rewound
    )


def test_rewind_from_an_ending_leaves_the_finished_game(game, solo_home):
    said(*game, lines=WIN)
    finished = (solo_home / "saves/test-1.solo").read_bytes()
    said("play", "--save", "test-1", lines=["rewind", "stay"])
    assert saves(solo_home) == ["test-1"]
    said("play", "--save", "test-1", lines=["go back", "house", "aside"])
    assert (solo_home / "saves/test-1.solo").read_bytes() == finished
    assert "A shed." in said()


def test_rewind_asks_if_an_edit_has_removed_the_place(game, solo_home, tmp_path):
    said(*game, lines=WIN)
    (tmp_path / "book.md").write_text(BOOK.replace("Yard", "Court"))
    words = said("play", "--save", "test-1", lines=["rewind house", "no"])
    assert "rewind would go further back" in words
    assert saves(solo_home) == ["test-1"]


def test_rewind_lists_every_chapter_but_only_recent_scenes(game, tmp_path):
    scenes = [f"## S{n}\n{'@chapter Two' * (n == 3)}\nText.\n- On -> S{n + 1}" for n in range(20)]
    (tmp_path / "book.md").write_text(script(HERO, *scenes, "## S20\nText.\n- On -> S0"))
    listing = solo(*game, lines=[*["on"] * 20, "rewind"]).stdout.partition("Go back to where?")[2]
    titles = [row.split()[1] for row in listing.splitlines() if "ago" in row]
    assert titles == ["S0", "Two", *[f"S{n}" for n in range(12, 20)]]


def test_undo_n_is_undo_n_times(game):
    answers = ["on", "on", "tinker", "knots", "ask", "hello"]
    assert "Undone: 5 answers." in said(*game, lines=[*answers, "undo 5"])
    said(*game, lines=[*answers, *["undo"] * 5])
    assert solo("journal", "test-1").stdout == solo("journal", "test-2").stdout
    assert "A hall" not in solo("journal", "test-1").stdout


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["undo 9"], "Undone: 2 answers, which is all"),
        (["undo 0"], "the least is 1"),
        (["/undo some"], "not a whole number"),
        (["undo 2", "undo 2"], "nothing to undo"),
        (["undo 2", "rewind"], "no earlier chapter or scene"),
        (["tinker", "rewind"], "Tick."),
        (["tinker", "rewind clo"], "Tick."),
        (["tinker", "/rewind"], "Go back to where?"),
        (["tinker", "undo 2"], "Pop."),
        (["tinker", "undo kn"], "Loose."),
        (["ask", "rewind"], "You say rewind."),
        (["ask", "undo it"], "You say undo it."),
        (["ask", "undo 2"], "You say undo 2."),
        (["ask", "/undo 2"], "Undone: 2 answers."),
        (["on", "dance"], "Enter leaves"),
    ],
)
def test_words(game, lines, words):
    assert words in said(*game, lines=["on", "on", *lines])
