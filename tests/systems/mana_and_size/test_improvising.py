"""Free-form magic. Ysolde has 8 mana, +8 with fire, and +5 to sneak."""

import pytest

from solo.errors import Refusal
from solo.saves import journal
from solo.ui.play import answering, commands
from tests.support.sitting import choose, sit_down
from tests.support.terminal import Player
from tests.systems.mana_and_size.people import ARCHMAGE, MAGE, fight, foe, run, text

SNEAK = "- Sneak\n  @check agility + stealth 15\n"
SCENE = f"## A\n{SNEAK}- Cast off the rope\n- Brawl\n  @fight Bandit\n- Stop\n  @end win: X\n-> A"


def cast(table, words):
    return table.send(table.request.instead.read(words))


def seated(tmp_path):
    return sit_down(tmp_path / "game", text(MAGE, foe(), SCENE), "typed", foe_dice="same")


@pytest.mark.parametrize(
    ("level", "difficulty", "mana"),
    [("minor", 10, 1), ("major", 20, 3), ("dramatic", 30, 6), ("legendary", 40, 10)],
)
def test_each_level_has_its_difficulty_and_price_and_helps_by_as_much(level, difficulty, mana):
    table = cast(run(SNEAK, ARCHMAGE), f"fire {level} distract him")
    assert (table.request.against, table.hero.mana) == (difficulty, 20 - mana)
    assert table.roll(20).choose("Sneak").request.bonus == 5 + mana


def test_it_shows_in_the_odds_and_helps_one_check_only():
    table = cast(run(SNEAK + "Then.\n" + SNEAK), "fire minor distract him").roll(9)
    # 15 less 6 needs 9 on 2d10.
    assert table.option("Sneak").trial.odds().chance == pytest.approx(0.72)
    assert table.choose("Sneak").roll(9).choose("Sneak").request.bonus == 5


def test_it_helps_a_scripts_spell_but_not_the_next_of_its_own_kind():
    table = cast(run("- Melt\n  @cast fire major\nThen.\n" + SNEAK), "fire minor a").roll(9)
    assert cast(table, "fire minor b").request.bonus == 8
    assert table.roll(2).choose("Melt").request.bonus == 9
    assert table.roll(9).choose("Sneak").request.bonus == 5


def test_a_failure_costs_the_mana_and_helps_nothing():
    table = cast(run(SNEAK), "major fire melt the lock").roll(11)
    assert "Your major fire fails, in a shower of sparks: melt the lock." in table.text
    assert (table.hero.mana, table.choose("Sneak").request.bonus) == (5, 5)


def test_spells_do_not_add_up_and_the_better_stands():
    table = cast(cast(run(SNEAK), "fire major a").roll(12), "fire minor b").roll(12)
    assert table.choose("Sneak").request.bonus == 8


def test_rest_ends_the_help():
    table = cast(run(f"- Sleep\n@rest\n{SNEAK}"), "fire major a").roll(12).choose("Sleep")
    assert table.choose("Sneak").request.bonus == 5


def test_a_trivial_spell_is_free_and_needs_no_roll():
    table = cast(run(SNEAK), "fire trivial light my pipe")
    assert (table.hero.mana, table.choose("Sneak").request.bonus) == (8, 5)


@pytest.mark.parametrize(
    "words",
    ["fire minor hidden warm Ann", "Hidden minor FIRE: warm Ann", "fire minor warm Ann, hidden"],
)
def test_hiding_is_five_harder(words):
    table = cast(run(SNEAK), words)
    assert table.request.bonus == 3
    assert "with no sign of magic: warm Ann." in table.roll(7).text


def test_a_manner_within_the_purpose_is_only_a_word():
    assert cast(run(SNEAK), "fire minor find what is hidden").request.bonus == 8


def test_a_round_of_preparation_saves_one_and_takes_no_time():
    table = cast(run(SNEAK), "fire major prepared melt it")
    assert (table.hero.mana, table.world.variables) == (6, {})


def test_steps_of_time_add_to_the_roll_save_two_and_are_counted():
    table = cast(run(SNEAK), "fire major unhurried melt it").choose("5 steps")
    assert (table.request.bonus, table.hero.mana, table.world.variables) == (13, 7, {"time": 5})


def test_text_that_a_script_keeps_in_time_stays():
    table = cast(run(f'@set time = "dusk"\n{SNEAK}'), "fire major unhurried a").choose("1 step")
    assert table.world.variables == {"time": "dusk"}


def test_a_hindered_mage_casts_at_four_less():
    assert cast(run(f"@make hindered\n{SNEAK}"), "fire minor a").request.bonus == 4


@pytest.mark.parametrize(
    ("mana", "words", "refusal"),
    [
        (8, "", 'Name an Art, a level and what you want: "cast fire minor throw a flame"'),
        (8, "fire warm her hands", "Name an Art, a level"),
        (8, "fire minro a", 'Did you mean "minor"'),
        (8, "frost minor a", "do not have the Art of frost, only fire and flesh"),
        (8, "fire minor " + "a" * 300, "at most 300"),
        (1, "fire major a", 'takes 3 mana, and you have 1. Add "unhurried"'),
        (7, "fire legendary unhurried a", r"takes 10 mana, and you have 7\.$"),
        (0, "fire trivial a", "needs 1 in hand"),
    ],
)
def test_what_cannot_be_cast_is_explained(mana, words, refusal):
    with pytest.raises(Refusal, match=refusal):
        cast(run(f"@set mana = {mana}\n{SNEAK}"), words)


def test_only_a_mage_can():
    with pytest.raises(Refusal, match="you are no mage"):
        cast(run(SNEAK, foe("Brand", kind="Hero")), "fire minor a")


def test_an_adventures_art_may_have_several_words():
    hero = MAGE.replace("fire", "wild fire")
    assert cast(run(SNEAK, hero), "wild fire minor a").request.bonus == 8


def test_in_a_challenge_it_is_no_attempt():
    table = run("@challenge Creep: 9 against 9\n  - Sneak\n    @check agility + stealth 15")
    frame = cast(table, "fire major a").roll(12).world.challenge
    assert (frame.attempts, frame.progress) == (0, 0)
    assert table.choose("Sneak").request.bonus == 8


def test_it_works_in_a_shop():
    table = run("@set coins = 3\n@shop coins\n  - rope: 2")
    assert cast(table, "fire minor a").roll(9).labels == ["Buy rope", "Leave"]


def test_no_menu_within_a_fight_offers_it():
    table = fight(body="- Parley\n    - Shout\n    - Whisper")
    assert table.request.instead is None
    assert table.choose("Parley").request.instead is None


def test_it_is_resumed_at_every_step_and_journalled_and_undone(tmp_path):
    seated(tmp_path).improvise("fire major unhurried warm {her} *hands*")
    choose(seated(tmp_path), "2 steps")
    seated(tmp_path).type_dice("5 5")
    session = seated(tmp_path)
    hero = session.world.hero
    assert (session.change, hero.mana, hero.aid.value) == (None, 7, 3)
    assert r"warm {her} \*hands\*" in journal.markdown(session.save, story_only=True)
    for _ in range(3):
        session.undo()
    hero = seated(tmp_path).world.hero
    assert (hero.mana, hero.aid, session.world.variables) == (8, None, {})
    assert "warm" not in journal.markdown(session.save)


def test_it_is_refused_at_a_roll(tmp_path):
    choose(session := seated(tmp_path), "Sneak")
    with pytest.raises(Refusal, match="only at a menu"):
        session.improvise("fire minor a")


def is_a_command(session, line):
    return commands.recognise(session, line, answering.labels(session)) is not None


@pytest.mark.parametrize(
    ("line", "expected"),
    [("cast", False), ("cast off", False), ("/cast", True), ("cast fire minor dry it", True)],
)
def test_the_word_gives_way_to_a_choice(tmp_path, line, expected):
    assert is_a_command(seated(tmp_path), line) == expected


def test_in_a_fight_the_word_still_names_a_spell_that_no_menu_lists(tmp_path):
    choose(session := seated(tmp_path), "Brawl")
    session.type_dice("10 10")
    session.type_dice("1 1")
    assert not is_a_command(session, "cast major flesh at bandit")


def test_in_a_terminal(tmp_path):
    (path := tmp_path / "test.md").write_text(text(MAGE, foe(), SCENE))
    options = ["--hero", "Ysolde", "--dice", "typed", "--save", tmp_path / "game"]
    with Player("play", path, *options) as player:
        assert player.answer("cast fire minor warm her hands") == "2d10>"
        player.answer("3 4")
        assert player.sees("warm her hands.")
        assert player.sees("Your next check has +1.")
