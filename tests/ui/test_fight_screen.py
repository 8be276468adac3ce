"""A fight as the player meets it: the menu, typed actions, the lines that follow, and `auto`."""

import pytest

from solo.errors import Refusal
from solo.model.rolls import Roll
from solo.saves import journal
from solo.ui.play import aiming, auto
from solo.ui.play.digest import digest
from tests.engine.test_foes import HAYMAKER
from tests.support.brawl import Brawl, book, troll
from tests.support.sitting import sit_down
from tests.support.terminal import Player, solo

STUNTS = """
- Throw sand @once
  @check agility
  @success
    @make all hindered 2
    @make Troll stunned
  @failure
    @hurt 1d4
- Jeer @free
  Boo.
"""
CROWD = [troll(HAYMAKER), troll(name="Giant rat", hp=1), troll(name="Pal")]
PARTS = {"foes": "Troll, Giant rat x12", "before": "@join Pal", "body": STUNTS}


def meant(fight, text):
    return aiming.meant(text, fight.request, fight.world, ["undo"])


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("attack rat 2", "giant rat, 2"),
        ("great weapon giant rat 12", "giant rat, 12"),
        ("Attack giant 1", "giant rat, 1"),
        ("great at the troll", "troll, 1"),
        ("all out rat 11", "giant rat, 11"),
    ],
)
def test_an_action_and_its_target_in_one_line(text, target):
    action = meant(Brawl(*CROWD, **PARTS), text)
    assert (action.kind, action.target) == ("attack", target)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("pal attack rat 3", "Pal: attack Giant rat 3"),
        ("cover pal", "Cover Pal"),
        ("pal back", "Pal: stay back"),
        ("sand", "Throw sand"),
        ("guard", "Guard"),
    ],
)
def test_other_lines(text, label):
    assert meant(Brawl(*CROWD, **PARTS), text).label == label


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("attack rat 13", "is not a choice here. Type a number, or an action and a target."),
        ("attack giant rat 1", "Giant rat 1 is out of the fight."),
        ("atack rat 2", 'Did you mean "attack"?'),
        ("udno", 'Did you mean "undo"?'),
    ],
)
def test_no_guess_names_another_target(text, message):
    fight = Brawl(*CROWD, **PARTS | {"body": "@round 1\n  @hurt Giant rat 1 1"})
    with pytest.raises(Refusal) as refusal:
        meant(fight, text)
    assert str(refusal.value).endswith(message)


def at_the_menu(path, text, seed=1):
    session = sit_down(path / "game", text, "typed", seed)
    if isinstance(session.request, Roll):
        session.type_dice("10")
    return session


def test_an_action_from_no_menu_is_saved(tmp_path):
    text = book(*CROWD, **PARTS | {"foes": "Troll, Giant rat x2"})
    session = at_the_menu(tmp_path, text)
    session.choose(meant(session, "attack rat 2"))
    again = sit_down(tmp_path / "game", text, "typed")
    assert (again.change, again.request.why) == (None, "attack on Giant rat 2")


def test_what_happened_comes_first_and_the_journal_keeps_every_sum(tmp_path):
    session = at_the_menu(tmp_path, book(troll()))
    session.choose(session.request.options[0])
    session.unseen_lines()
    session.type_dice("20")
    shown = [line for line in digest(session.unseen_lines(), session) if line.kind != "lesson"]
    assert [line.kind for line in shown] == ["headline", "sum", "sum", "headline"]
    assert shown[0].text.startswith("You hit Troll. Troll takes")
    assert [line.source for line in shown] == [""] * 4
    written = journal.markdown(session.save)
    assert "(typed" in written
    assert "attack on you, d100:" in written


def test_a_source_is_named_when_it_is_not_the_usual_one(tmp_path):
    session = at_the_menu(tmp_path, book(troll()))
    session.choose(session.request.options[0])
    session.roll_for_me()
    assert "software" in [line.source for line in digest(session.unseen_lines(), session)]


@pytest.mark.parametrize(
    ("foe", "body", "reason"),
    [
        (troll(HAYMAKER), "", "about to make a move"),
        (troll(hp=900), "@each round\n  @hurt 6", "half health"),
        (troll(hp=900), "@each round\n  @heal 50", "settled nothing"),
        (troll(hp=900), "@round 3\n  - Left\n  - Right", "only you can make"),
        (troll(hp=9), "", None),
    ],
)
def test_auto_stops_and_one_undo_takes_it_back(tmp_path, foe, body, reason):
    session = at_the_menu(tmp_path, book(foe, body=body))
    before = session.save.last
    stopped = auto.fight_on(session)
    assert reason in stopped if reason else (stopped, session.world.fight) == (None, None)
    assert session.save.last > before
    session.undo()
    assert (session.save.last, session.world.fight.round) == (before, 1)


def test_auto_leaves_the_next_fight_to_the_player(tmp_path):
    text = book(troll(hp=900), troll(name="Imp", hp=1), before="@fight Imp")
    session = at_the_menu(tmp_path, text)
    assert "Another fight" in auto.fight_on(session)
    assert session.request.why == "initiative"
    assert [foe.name for foe in session.world.foes_of(session.world.hero)] == ["Troll"]
    assert not any("attack on Troll" in line.text for line in session.unseen_lines())


def play(tmp_path, text, *lines):
    (tmp_path / "a.md").write_text(text)
    arguments = "--hero", "Borka", "--dice", "typed", "--seed", 1, "--save", tmp_path / "a.solo"
    output = solo("play", tmp_path / "a.md", *arguments, lines=lines).stdout
    return " ".join(output.rpartition(f"> {lines[-1]}\n")[2].split())


def test_a_choice_keeps_a_word_that_is_now_a_command(tmp_path):
    text = book(troll(), body="- Start the automaton\n  Whirr.")
    assert "Whirr." in play(tmp_path, text, "10", "auto")


def test_details_shows_the_other_sides_sums(tmp_path):
    assert "attack on you, d100:" in play(tmp_path, book(troll()), "10", "1", "90", "details")


def test_each_line_gives_its_cost_odds_and_effect(tmp_path):
    shown = play(tmp_path, book(troll(HAYMAKER), body=STUNTS), "1")
    assert "! Haymaker: It draws back a fist." in shown
    assert (
        "Agility 28%, hinders Troll for 2 rounds, stuns Troll, "
        "answers Haymaker; if it fails, 1d4 damage to you"
    ) in shown
    assert "(1 action to spend)" in shown
    assert "Jeer free" in shown


@pytest.mark.parametrize("columns", [45, 80])
def test_beaten_foes_leave_the_table_and_nothing_runs_over(tmp_path, columns):
    (tmp_path / "a.md").write_text(book(*CROWD, **PARTS | {"foes": "Troll, Giant rat x2"}))
    arguments = "--hero", "Borka", "--dice", "typed", "--seed", 1, "--save", tmp_path / "a.solo"
    with Player("play", tmp_path / "a.md", *arguments, columns=columns) as player:
        player.answer("10", "attack rat 2", "1")
        table = player.text.rpartition("Round 2")[2]
    assert "Troll" in table
    assert "Giant rat 2" not in table
