"""A turn's menu, the manoeuvres on it, and what is said of each action."""

import pytest

from solo.analysis import outlooks
from solo.engine.stage import Stage
from solo.model.options import Laying
from solo.model.requests import Choose
from solo.ui.play import effects
from tests.systems.percentile.cast import foe, play
from tests.systems.percentile.test_fight import duel, until_menu


def headlines(table):
    return [line.text for line in table.lines if line.kind == "headline"]


def test_each_line_gives_its_odds_and_its_effect():
    lines = [
        (option.label, str(option.trial.odds()) if option.trial else "", option.detail)
        for option in duel().request.options
    ]
    assert lines == [
        ("Attack Bandit", "57%", "great weapon, 6-11 damage"),
        ("All-out attack on Bandit", "77%", "6-13 damage, +20 against you"),
        ("Guarded attack on Bandit", "47%", "6-10 damage, -10 against you"),
        ("Aim", "", "+30 on your next attack"),
        ("Guard", "", "shielded until your next turn"),
        ("Knock down Bandit", "57%", "stunned: loses a turn"),
        ("More...", "", "feint or daunt"),
    ]


@pytest.mark.parametrize("action", ["all out", "aim", "guard", "knock down"])
def test_the_lines_keep_their_places(action):
    table = duel(foe(immune="stunned"))
    before = table.labels
    assert until_menu(table.choose(action)).labels == before


def test_every_action_on_every_target_can_be_named_and_the_plainest_comes_first():
    table = play("@fight Bandit x2", foe(), gear="dagger, spear").roll(10, 1, 1)
    every = {one.key: one for one in table.request.unlisted()}
    # Two weapons in three stances and three manoeuvres on each foe, and then aim and guard.
    assert len(every) == len(table.request.unlisted()) == 2 * (2 * 3 + 3) + 2
    for shown in table.request.options[:6]:
        assert (every[shown.key].name, every[shown.key].target) == (shown.name, shown.target)
    first = next(one for one in every.values() if (one.name, one.target) == ("dagger", "bandit, 2"))
    assert first.label == "Attack Bandit 2 with dagger"
    assert table.send(first).roll(57).other("Bandit 2").wounds == 2 + 4 - 3


def test_a_change_of_target_costs_nothing():
    table = play("@fight Bandit x2", foe()).roll(10, 1, 1).choose("more").choose("Turn to Bandit 2")
    assert (table.world.fight.round, table.labels[5]) == (1, "Knock down Bandit 2")


@pytest.mark.parametrize(
    ("label", "changes", "needs"),
    [
        ("Knock down Bandit", {"strength": 39}, 57),
        ("Knock down Bandit", {"strength": 50}, 37),
        ("Feint at Bandit", {"intelligence": 5}, 28 - 10 + 30),
        ("Daunt Bandit", {"willpower": 29}, 33 + 10 + 10),
    ],
)
def test_a_manoeuvre_goes_by_how_far_the_foes_bonus_is_from_3(label, changes, needs):
    assert duel(foe(**changes)).choose(label).request.needs == needs


@pytest.mark.parametrize(("thrown", "needs"), [(30, 57), (29, 77)])
def test_one_knocked_down_loses_a_turn_and_on_a_critical_is_exposed(thrown, needs):
    table = duel().choose("knock down").roll(thrown)
    assert table.world.fight.round == 2
    assert table.choose("attack").request.needs == needs
    assert table.roll(100).request.who == "Bandit"


@pytest.mark.parametrize(("thrown", "rounds"), [(43, 2), (21, 4), (44, 0)])
def test_daunting_lasts_two_rounds_and_one_for_each_degree(thrown, rounds):
    table = duel(foe(strength=80)).choose("Daunt Bandit").roll(thrown)
    hindered = []
    for _ in range(5):
        hindered.append("hindered" in [term.label for term in table.request.terms])
        until_menu(table).choose("aim")
    assert hindered == [True] * rounds + [False] * (5 - rounds)


def test_a_feint_with_no_degrees_opens_the_way_for_two_attacks():
    table = duel().choose("Feint at Bandit").roll(18)
    targets = []
    for _ in range(3):
        plain = until_menu(table).choose("attack").request
        stance = [term.value for term in plain.terms if term.label == "target all out"]
        targets.append(plain.needs - sum(stance))
    assert targets == [77, 77, 57]


def test_a_manoeuvre_tells_tactics_how_long_it_is_likely_to_last():
    # At 43 the degrees average 2.2.
    assert duel().option("Daunt Bandit").ploy.lays == (Laying("bandit, 1", "hindered", 4),)


def test_nothing_is_rolled_against_one_who_is_immune():
    table = duel(foe(immune="stunned"))
    line = table.option("knock down")
    assert (str(line.trial.odds()), line.detail, line.ploy) == ("0%", "cannot be stunned", None)
    assert table.send(line).request.who == "Bandit"


def test_an_attack_that_no_throw_could_land_is_not_rolled():
    assert duel(terms="modifier: -56 fog").choose("attack").request.who == ""
    table = duel(foe(strength=80), terms="modifier: -57 fog").choose("attack")
    assert table.request.who == "Bandit"
    assert headlines(table)[-1] == "You miss Bandit, as any throw would."


@pytest.mark.parametrize(
    ("bandit", "modifier", "rolled"),
    [
        ({"hp": 6}, 43, False),
        ({"hp": 7}, 43, True),
        ({"hp": 6}, 42, True),
        ({"soak": 30}, 43, False),
    ],
)
def test_a_sure_hit_is_rolled_only_if_its_degrees_matter(bandit, modifier, rolled):
    table = duel(foe(**bandit), terms=f"modifier: +{modifier} luck").choose("attack")
    assert (table.other("Bandit").wounds == 0) == rolled


def test_a_foes_fear_that_no_throw_could_withstand_is_not_rolled():
    table = play("@fight Bandit", foe(fear=4), race="man")
    assert (table.request.why, table.hero.stress) == ("initiative", 4)


def test_an_ordinary_turn_is_a_choice_and_one_throw():
    table = duel(gear="dagger, spear").choose("attack")
    assert (table.request.who, table.request.then) == ("", None)
    assert table.roll(5).request.who == "Bandit"
    assert isinstance(table.roll(5).request, Choose)


@pytest.mark.parametrize(
    ("action", "thrown", "words"),
    [
        ("attack", 57, "You hit Bandit."),
        ("all out", 78, "You go all out, and miss Bandit."),
        ("guarded", 1, "You strike warily, and hit Bandit."),
        ("knock down", 57, "You knock down Bandit."),
        ("Feint at Bandit", 19, "You try to feint at Bandit, in vain."),
    ],
)
def test_a_headline_says_what_came_of_each_throw(action, thrown, words):
    table = duel().choose(action).roll(thrown)
    assert headlines(table)[:2] == ["The order of turns: you and Bandit.", words]


def test_no_lesson_comes_before_the_first_menu():
    table = play("@fight Bandit x3", foe(fear=1)).roll(100, 1, 10, 10, 10, 20, 20, 20)
    assert isinstance(table.request, Choose)
    assert (table.hero.wounds, table.hero.stress) == (3 * 4, 1)
    assert "lesson" not in [line.kind for line in table.lines]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("@eat 6", "feeds an ogre 6 lb"),
        ("@corrupt 3", "+3 corruption"),
        ("@stress 2", "+2 stress"),
        ("@hours 1", "takes 1 h"),
        ("@rest", "a rest"),
    ],
)
def test_a_menu_says_what_the_rules_own_commands_do(command, words):
    table = play(f"@challenge Climb: 9 against 9\n  - Try it\n    {command}")
    stage = Stage(table.adventure, table.world)
    assert effects.described(stage, outlooks.of_option(stage, table.option("Try it"))) == words
