"""The conditions that all systems share, and foes' moves, as Percentile plays them."""

import pytest

from solo.model.requests import Choose
from tests.systems.percentile.cast import foe, play, target
from tests.systems.percentile.test_fight import duel, foe_target, until_menu

LUNGE = """
@move Lunge, every 2: He crouches.
  @if is(guarding)
    @make Bandit exposed
  @else
    @hurt 5
"""


def after(line, enemy=None, **changes):
    """The hero's first turn, once a line has run."""
    return duel(enemy or foe(strength=80), terms=f"@round 1\n    {line}", **changes)


@pytest.mark.parametrize(
    ("line", "ours", "theirs"),
    [
        ("@make hindered", 37, 80),
        ("@make exposed", 57, 100),
        ("@make shielded", 57, 60),
        ("@make Bandit hindered", 57, 60),
        ("@make Bandit exposed", 77, 80),
        ("@make Bandit shielded", 37, 80),
    ],
)
def test_a_condition_moves_an_attack_by_20(line, ours, theirs):
    table = after(line).choose("attack")
    assert table.request.needs == ours
    assert foe_target(table.roll(100)) == theirs


def test_a_condition_and_a_stance_add_up():
    assert foe_target(after("@make exposed", foe(strength=50)).choose("all out").roll(100)) == 90


def test_hindrance_is_counted_once_in_every_kind_of_test():
    assert target("strength + athletics", before="@make hindered") == 37
    assert play("@make hindered\n@fear 1").request.needs == 3
    assert play("@make hindered\n@fight Bandit", foe(fear=1)).request.needs == 3
    assert after("@make hindered", foe()).choose("knock down").request.needs == 37


def test_night_vision_eases_a_hindrance_that_is_a_want_of_light():
    line = "@make hindered, in the dark"
    assert after(line, race="halfling").choose("attack").request.needs == 57
    assert target("strength + athletics", before=line, race="halfling") == 57


def test_a_hindered_foe_opposes_a_check_less_well():
    terms = "@round 1\n    @make Bandit hindered\n  - Lie\n    @check strength, opposed by Bandit"
    assert duel(foe(intelligence=60), terms=terms).choose("Lie").roll(47).request.needs == 30


def test_ailing_is_one_wound_a_round_through_any_soak():
    table = after("@make ailing 2, bleeding", gear="plate")
    for _ in range(3):
        until_menu(table.choose("guard"))
    assert table.hero.wounds == 2


def test_guarding_gives_up_the_attack_for_20():
    table = duel(foe(strength=80)).choose("guard")
    assert (table.request.who, foe_target(table)) == ("Bandit", 60)
    assert foe_target(until_menu(table).choose("aim")) == 80


@pytest.mark.parametrize(("action", "wounds"), [("guard", 0), ("guarded", 5), ("aim", 5)])
def test_only_a_guard_counts_as_guarding_against_a_move(action, wounds):
    table = until_menu(duel(foe() + LUNGE).choose("attack"))
    assert table.other("Bandit").situation.warned
    assert until_menu(table.choose(action)).hero.wounds == wounds
    assert table.text.count("attack on you") == 1


def test_knocking_a_foe_down_foils_its_move():
    table = until_menu(duel(foe() + LUNGE).choose("attack")).choose("knock down").roll(57)
    assert (table.world.fight.round, table.hero.wounds) == (3, 0)


def test_a_foe_that_makes_a_move_is_no_longer_all_out():
    table = duel(foe() + LUNGE, terms="modifier: -150 fog").choose("aim")
    assert table.request.why == "all-out attack on you"
    assert until_menu(until_menu(table).choose("aim")).other("Bandit").in_fight.stance == "attack"


@pytest.mark.parametrize(("thrown", "hindered"), [(1, True), (100, False)])
def test_on_hit_follows_only_a_hit(thrown, hindered):
    table = duel(foe() + "\n@on hit\n  @make hindered").choose("aim").roll(thrown)
    assert table.hero.situation.has("hindered") == hindered


def test_a_free_choice_leaves_the_turn_and_the_aim():
    table = until_menu(duel(terms="- Shout @free\n    Oi.").choose("aim")).choose("Shout")
    assert isinstance(table.request, Choose)
    assert (table.world.fight.round, table.hero.in_fight.aiming) == (2, True)


def test_a_foe_can_be_like_another():
    chief = "## Foe: Chief\nlike: Bandit\nstrength: 70\nhp: 20"
    table = play("@fight Chief", foe(), chief).roll(10, 1).choose("aim")
    assert (foe_target(table), table.other("Chief").hp) == (70, 20)


def test_a_salve_is_not_offered_for_an_ogre_who_is_only_hungry():
    salve = "## Item: Salve\n@use\n  @heal 3"
    scene = "@join Gut\n@hours 11\n@fight Bandit"
    table = play(scene, foe(), foe("Gut", race="ogre"), salve, race="man", gear="salve").roll(10, 1)
    assert table.other("Gut").collapsed
    assert not table.request.items
