"""Dice that are thrown with an earlier roll, and typed after a semicolon."""

import pytest

from solo.errors import Refusal
from tests.support.cast import HERO
from tests.support.sitting import choose, sit_down
from tests.support.table import script

DIG = "## A\n@challenge Dig: {} against {}\n  - Dig\n    @check brains 7\n- Stop\n@end win: Done"
LONG_DIG = DIG.format(20, 20)


def digging(path, text=LONG_DIG, **choice):
    session = sit_down(path / "game", script(HERO, text), "typed", **{"bag": (6, 13), **choice})
    if hasattr(session.request, "options"):
        choose(session, "Dig")
    return session


def tracks(session):
    frame = session.world.challenge
    return frame.progress, frame.setbacks


@pytest.mark.parametrize(
    ("line", "expected"),
    [("9; 4", (4, 0)), ("2;5", (0, 5)), ("９；４", (4, 0)), (" 9 ;  6 ", (6, 0))],
)
def test_a_challenges_die_goes_with_its_check(tmp_path, line, expected):
    session = digging(tmp_path)
    session.type_dice(line)
    assert (tracks(session), session.request.kind) == (expected, "challenge")


@pytest.mark.parametrize("line", ["9", "9;"])
def test_it_may_be_left_for_a_prompt_of_its_own(tmp_path, line):
    session = digging(tmp_path)
    session.type_dice(line)
    assert session.request.why == "progress"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("9; 7", "1 to 6, not 7"),
        ("9; 3 3", "face of the d6"),
        ("9; 3; 3", "face of"),
        ("; 3", "Type"),
    ],
)
def test_a_bad_line_changes_nothing(tmp_path, line, words):
    session = digging(tmp_path)
    with pytest.raises(Refusal, match=words):
        session.type_dice(line)
    assert (session.request.why, tracks(session)) == ("Brains", (0, 0))


def test_one_undo_takes_back_the_line(tmp_path):
    session = digging(tmp_path)
    session.type_dice("9; 4")
    session.undo()
    assert (session.request.why, tracks(session)) == ("Brains", (0, 0))
    session.type_dice("9")
    assert session.request.why == "progress"


def test_fix_takes_the_whole_line(tmp_path):
    session = digging(tmp_path)
    session.type_dice("9; 4")
    with pytest.raises(Refusal, match="Give both"):
        session.fix("5", pytest.fail)
    session.fix("1; 5", pytest.fail)
    assert tracks(session) == (0, 5)


def test_it_is_not_invited_where_a_die_must_be_made_from_another(tmp_path):
    session = digging(tmp_path, bag=(6, 20))
    assert session.sequel is None
    with pytest.raises(Refusal, match="leave out the semicolon"):
        session.type_dice("9; 4")


def test_no_die_is_thrown_for_the_last_point_unless_the_script_reads_it(tmp_path):
    session = digging(tmp_path, DIG.format(1, 1))
    assert session.sequel is None
    session.type_dice("9")
    assert session.request.options[0].label == "Stop"
    (tmp_path / "other").mkdir()
    assert digging(tmp_path / "other", DIG.format(1, 1).replace("- Stop", "- {margin}")).sequel


def test_it_waits_through_other_rolls_and_a_restart(tmp_path):
    text = LONG_DIG.replace("brains 7", "brains vs 6")
    digging(tmp_path, text, foe_dice="same").type_dice("9; 4")
    session = digging(tmp_path, text, foe_dice="same")
    session.type_dice("2")
    assert tracks(session) == (4, 0)
