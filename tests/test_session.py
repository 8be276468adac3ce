import pytest

from solo.errors import Refusal
from solo.model.rolls import Roll
from solo.saves.file import Overtaken
from tests.support.cast import HERO, RAT
from tests.support.sitting import choose, labels, sit_down
from tests.support.table import script

BOOK = script(
    HERO,
    RAT,
    """
    ## Yard
    - Dig
      @set gold += 3d6
      You have {gold}.
    - Think
      @check brains vs 6
    - Peek
      @roll d6, secret
      @on 1-6
        Hidden.
    - Brawl
      @fight Rat
    - Leave
      @end win: Home
    -> Yard
    """,
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.solo"


def test_software_dice_fall_the_same_after_undo_and_after_resuming(path):
    session = sit_down(path, BOOK)
    digs = [choose(session, "Dig") for _ in range(3)]
    assert len(set(digs)) == 3
    session.undo()
    session.undo()
    assert choose(session, "Dig") == digs[1]
    assert choose(sit_down(path, BOOK), "Dig") == digs[2]


def test_undo_has_no_limit_and_works_from_an_ending(path):
    session = sit_down(path, BOOK)
    purses = []
    for _ in range(150):
        purses.append(session.world.variables.get("gold"))
        choose(session, "Dig")
    choose(session, "Leave")
    session = sit_down(path, BOOK)
    assert session.request.title == "Home"
    session.undo()
    for purse in reversed(purses):
        session.undo()
        assert session.world.variables.get("gold") == purse
    with pytest.raises(Refusal, match="nothing to undo"):
        session.undo()


def test_real_dice_are_thrown_again_after_undo(path):
    session = sit_down(path, BOOK, "typed")
    choose(session, "Dig")
    session.type_dice("1 2 3")
    session.undo()
    assert str(session.wanted) == "3d6"
    session.type_dice("666")
    assert session.world.variables["gold"] == 18


def test_a_bad_entry_spends_nothing(path):
    session = sit_down(path, BOOK, "typed")
    choose(session, "Dig")
    with pytest.raises(Refusal):
        session.type_dice("3 4 7")
    assert session.can_take_back


def test_throws_towards_a_made_die_survive_a_restart(path):
    # A d7 from d6s: 6, 6, 1, 2 gives 2.
    session = sit_down(path, BOOK, "typed", bag=(6,))
    choose(session, "Brawl", "Combat")
    for face in "6612":
        session = sit_down(path, BOOK, "typed", bag=(6,))
        session.type_dice(face)
    assert session.unseen_lines()[0].text == "Your Combat, d7: 2."


def test_throws_of_a_die_that_has_left_the_bag_still_count(path):
    # A 6 of 6 and a 3 of 8 are 5 * 8 + 2 = 42 of 48, which is past the sixth run of seven.
    # That leaves 0 of 6, and a 3 of 8 then makes 0 * 8 + 2, which is the third face.
    session = sit_down(path, BOOK, "typed", bag=(6,))
    choose(session, "Brawl", "Combat")
    session.type_dice("6")
    session = sit_down(path, BOOK, "typed", bag=(8,))
    session.type_dice("3")
    assert not session.unseen_lines()
    session.type_dice("3")
    assert session.unseen_lines()[0].text == "Your Combat, d7: 3."


def test_the_other_side_rolls_by_software_unless_asked(tmp_path):
    for foe_dice, waiting in ((None, False), ("same", True)):
        session = sit_down(tmp_path / str(foe_dice), BOOK, "typed", foe_dice=foe_dice)
        choose(session, "Think")
        session.type_dice("5")
        assert isinstance(session.request, Roll) is waiting


def test_a_secret_roll_is_neither_asked_for_nor_shown(path):
    assert choose(sit_down(path, BOOK, "typed", foe_dice="same"), "Peek") == "Hidden."


def test_fix_retypes_the_last_typed_roll_and_asks_before_losing_answers(path):
    session = sit_down(path, BOOK, "typed")
    choose(session, "Dig")
    session.type_dice("1 1 1")
    session.fix("2 2 2", agreed=None)
    assert session.world.variables["gold"] == 6
    choose(session, "Leave")
    with pytest.raises(Refusal, match="Nothing is changed"):
        session.fix("3 3 3", lambda roll, lost: False)
    with pytest.raises(Refusal, match="1 to 6"):
        session.fix("9 9 9", agreed=None)
    assert session.request.title == "Home"
    session.fix("3 3 3", lambda roll, lost: (roll.why, lost) == ("roll for gold", 1))
    assert sit_down(path, BOOK).world.variables["gold"] == 9


def test_a_second_terminal_cannot_spoil_the_game(path):
    first, second = sit_down(path, BOOK), sit_down(path, BOOK)
    choose(first, "Brawl")
    with pytest.raises(Overtaken):
        choose(second, "Leave")
    assert labels(second) == labels(sit_down(path, BOOK))
    assert labels(second)[0] == "Fight with Combat"
    assert not second.unseen_lines()


def test_a_note_is_taken_from_a_terminal_that_is_behind(path):
    first, second = sit_down(path, BOOK), sit_down(path, BOOK)
    choose(first, "Dig")
    second.note("Mine.")
    choose(first, "Dig")
    assert [text for _, text in first.save.notes()] == ["Mine."]


def test_the_computer_throws_only_what_a_roll_still_needs(path):
    session = sit_down(path, BOOK, "typed", bag=(8,))
    choose(session, "Dig")
    session.type_dice("6")
    session.roll_for_me()
    rolled = session.unseen_lines()[0]
    assert rolled.text.startswith("Your roll for gold, 3d6: 6+")
    assert rolled.source.startswith("typed and software")


@pytest.mark.parametrize(
    "scene", ["@ask bet: How many?\n@set gold -= bet", "@ask bet: How many?\n@hurt bet"]
)
def test_words_that_the_story_would_do_sums_with_are_asked_for_again(path, scene):
    session = sit_down(path, script(HERO, f"## A\n{scene}\n- Go -> A"))
    with pytest.raises(Refusal, match='"two" is text'):
        session.reply("two")
    session.reply("1")
    assert labels(session) == ["Go"]
