import pytest

from solo.errors import Refusal
from tests.support.sitting import choose, sit_down
from tests.support.terminal import Player
from tests.systems.action_dice.ring import book

SNEAK = "- Sneak\n  @check stealth 15\n  By {margin}.\n"
BRAWL = "@fight Oaf"


def typed(path, scene, *throws, karma=1):
    session = sit_down(path / "game", book(scene, karma=karma), "typed", foe_dice="same")
    return throw(session, *throws)


def throw(session, *throws):
    for faces in throws:
        session.type_dice(faces)
    return session


def sneaked(path, faces, karma=1):
    session = typed(path, f"{SNEAK}Then.", karma=karma)
    choose(session, "Sneak")
    return throw(session, faces)


@pytest.mark.parametrize(
    ("first", "second", "margin"), [("9", "14", 5), ("9", "3", 0), ("3", "9", 0)]
)
def test_the_better_roll_stands_and_is_saved(tmp_path, first, second, margin):
    session = sneaked(tmp_path, first)
    session.reroll()
    throw(session, second)
    for game in (session, typed(tmp_path, f"{SNEAK}Then.")):
        assert (game.world.margin, game.world.hero.karma) == (margin, 0)


def test_each_reroll_costs_a_point_and_with_none_nothing_changes(tmp_path):
    session = sneaked(tmp_path, "9", karma=2)
    for faces in ("12", "10"):
        session.reroll()
        throw(session, faces)
    with pytest.raises(Refusal, match="no karma"):
        session.reroll()
    assert (session.world.margin, session.world.hero.karma) == (3, 0)


def test_undo_gives_the_point_back(tmp_path):
    session = sneaked(tmp_path, "9")
    session.reroll()
    session.undo()
    assert session.world.hero.karma == 1


def test_it_is_too_late_after_the_next_move(tmp_path):
    session = sneaked(tmp_path, "9")
    choose(session, "Wait")
    with pytest.raises(Refusal, match="too late"):
        session.reroll()


def test_a_missed_attack_can_be_rolled_again(tmp_path):
    session = typed(tmp_path, BRAWL, "18")
    choose(session, "Longsword at Oaf")
    throw(session, "1 1 1 1").reroll()
    assert throw(session, "3 3 3 1").request.why == "damage"


def test_harm_keeps_the_lower_roll(tmp_path):
    session = typed(tmp_path, "@hurt 1d6", "6")
    session.reroll()
    assert throw(session, "2").world.hero.hp == 13


def test_undo_gives_the_point_back_and_lets_the_first_roll_stand(tmp_path):
    session = typed(tmp_path, "@hurt 1d6", "6")
    karma = session.world.hero.karma
    session.reroll()
    session.undo()
    assert (session.world.hero.hp, session.world.hero.karma) == (9, karma)


def test_software_dice_fall_afresh(tmp_path):
    same = 0
    for seed in range(8):
        session = sit_down(tmp_path / str(seed), book("@set n = 1d1000", karma=1), seed=seed)
        first = session.world.variables["n"]
        session.reroll()
        same += session.request.kind == "story" and session.world.variables["n"] == first
    assert not same


@pytest.mark.parametrize("columns", [80, 40])
def test_the_command_and_the_offers_in_a_terminal(tmp_path, columns):
    (path := tmp_path / "test.md").write_text(book(f"@check stealth 15\n{BRAWL}", karma=4))
    options = [
        "--hero",
        "Ada",
        "--dice",
        "typed",
        "--foe-dice",
        "same",
        "--save",
        tmp_path / "game",
    ]
    with Player("play", path, *options, columns=columns) as player:
        player.answer("1 1 1", "reroll", "3 3 3")
        assert player.answer("karma", "6 6 6") == "3d6>"
        assert player.sees("An extraordinary success!")
        player.answer("3", "18", "18", "6", "shrug", "1", "1 1 1 1", "18", "6", "keep")
        player.answer("1", "1 1 1 1", "18", "6", "stay")
        assert player.sees("You stay up, with 1 hit point.")


def test_what_followed_the_first_roll_falls_the_same_way_after_the_second(tmp_path):
    text = book("@check stealth 1\n@roll d1000, secret\n@on 1-500\n  Low.\n@else\n  High.", karma=1)
    for seed in range(8):
        session = sit_down(tmp_path / str(seed), text, seed=seed)
        before = session.unseen_lines()[-1]
        session.reroll()
        assert session.unseen_lines()[-1] == before


def test_it_is_too_late_once_the_story_has_been_answered(tmp_path):
    session = typed(tmp_path, "@hurt 1d6\n@ask word: Well?", "6")
    session.reply("Ow")
    with pytest.raises(Refusal, match="too late"):
        session.reroll()


def journal_of(session):
    return [line.text for line in session.recent(100)]


def test_it_asks_before_dropping_a_purchase_and_undo_restores_all(tmp_path):
    session = typed(tmp_path, "@set n = 1d6\n@chapter Two", "2", karma=2)
    choose(session, "A rank")
    session.reply("stealth")
    choose(session, "Keep")
    before = session.world.hero.copy(), journal_of(session)
    with pytest.raises(Refusal, match="Nothing is changed"):
        session.reroll(lambda roll, lost: False)
    assert session.world.hero == before[0]
    session.reroll(lambda roll, lost: lost == 3)
    assert session.world.hero.skills != before[0].skills
    session = typed(tmp_path, "@set n = 1d6\n@chapter Two", karma=2)
    session.undo()
    assert (session.world.hero, journal_of(session)) == before


@pytest.mark.parametrize("dice", ["typed", "software"])
def test_undoing_it_any_number_of_times_leaves_the_journal_as_it_was(tmp_path, dice):
    session = sit_down(tmp_path / "game", book("@check stealth 99", karma=1), dice)
    if dice == "typed":
        throw(session, "1 1 1")
    before = journal_of(session)
    for _ in range(3):
        session.reroll()
        session.undo()
    assert journal_of(session) == before
    assert "".join(before).count("Failure.") == 1


def test_it_cannot_be_spent_twice_on_a_roll_that_is_yet_to_be_thrown_again(tmp_path):
    session = sneaked(tmp_path, "9", karma=2)
    session.reroll()
    with pytest.raises(Refusal, match="already"):
        session.reroll()


def test_fix_asks_before_it_drops_the_reroll(tmp_path):
    session = sneaked(tmp_path, "9")
    session.reroll()
    with pytest.raises(Refusal, match="Nothing is changed"):
        session.fix("3 3 3", lambda roll, lost: False)
    assert session.world.hero.karma == 0
