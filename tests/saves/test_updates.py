"""A step that a newer solo runs differently, though the adventure is as it was."""

import pytest
from msgspec import structs

from solo.model.options import Option
from solo.model.requests import Choose
from solo.model.rolls import Term
from solo.systems.sure import checks, rolls
from tests.support.cast import HERO
from tests.support.sitting import choose, sit_down
from tests.support.table import script
from tests.support.terminal import SOLO, Player

BOOK = script(
    HERO,
    """
    ## A
    - Think
      @check brains 9
      @success
        @set gold += d6
    -> A
    """,
)


@pytest.fixture
def path(tmp_path):
    """A game in which an 8 and an atlas have passed a check, and its reward is to be rolled."""
    session = sit_down(tmp_path / "game", BOOK, "typed", bag=(6, 13))
    choose(session, "Think")
    session.type_dice("8")
    return tmp_path / "game"


def with_term(monkeypatch, value):
    rule = rolls.attribute_roll

    def mended(*arguments):
        roll = rule(*arguments)
        return structs.replace(roll, terms=(*roll.terms, Term("mended", value)))

    monkeypatch.setattr(rolls, "attribute_roll", mended)


def test_a_roll_stands_under_a_new_sum(path, monkeypatch):
    with_term(monkeypatch, 1)
    session = sit_down(path, BOOK, "typed")
    assert (session.change.cause, session.set_back, str(session.wanted)) == ("update", False, "d6")
    assert "8 + atlas 2 + mended 1 = 11" in session.unseen_lines()[0].text
    assert sit_down(path, BOOK, "typed").change is None


def test_a_result_that_changes_is_shown(path, monkeypatch):
    contest = rolls.contest
    monkeypatch.setattr(rolls, "contest", lambda ours, theirs, bar: contest(ours, theirs, bar + 5))
    session = sit_down(path, BOOK, "typed")
    assert (session.change.cause, session.request.kind) == ("update", "story")
    assert session.unseen_lines()[0].text.endswith("Failure.")


def test_a_roll_waits_while_a_new_question_is_answered(path, monkeypatch):
    attempt = checks.AttributeCheck.attempt

    def asking(check, world):
        yield Choose("Ready?", [Option("yes", "Yes"), Option("no", "No")])
        return (yield from attempt(check, world))

    monkeypatch.setattr(checks.AttributeCheck, "attempt", asking)
    session = sit_down(path, BOOK, "typed")
    assert "d13: 8" in choose(session, "Yes")
    assert str(session.wanted) == "d6"


def test_undo_asks_nothing(path, monkeypatch):
    sit_down(path, BOOK, "typed").type_dice("3")
    with_term(monkeypatch, 1)
    session = sit_down(path, BOOK, "typed")
    session.undo(pytest.fail)
    assert (session.change.cause, str(session.wanted)) == ("update", "d6")


def test_the_player_is_told_in_a_line_and_asked_nothing(path, tmp_path):
    (tmp_path / "test.md").write_text(BOOK)
    mended = (
        "from solo.systems.sure import rolls; from solo.cli import main; rule = rolls.contest;"
        "rolls.contest = lambda ours, theirs, bar: rule(ours, theirs, bar + 5); main()"
    )
    with Player("play", "--save", path, "--dice", "typed", program=[SOLO[0], "-c", mended]) as ada:
        assert ada.prompt() == ">"
        assert sum("an earlier version of solo" in row for row in ada.rows) == 1
        assert "yes or no" not in ada.text


def test_the_player_is_told_if_the_roll_that_they_left_open_is_now_another(tmp_path, monkeypatch):
    choose(sit_down(tmp_path / "game", BOOK, "typed"), "Think")
    assert sit_down(tmp_path / "game", BOOK, "typed").change is None
    with_term(monkeypatch, 1)
    assert sit_down(tmp_path / "game", BOOK, "typed").change.cause == "update"


def test_a_note_stays_after_the_roll_that_it_followed(path, monkeypatch):
    sit_down(path, BOOK, "typed").note("Lucky.")
    with_term(monkeypatch, 1)
    lines = sit_down(path, BOOK, "typed").recent(5)
    assert [line.kind for line in lines][-2:] == ["roll", "memo"]
