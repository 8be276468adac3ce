import pytest

from solo.model.options import best
from tests.support.table import Table
from tests.systems.percentile import anywhere
from tests.systems.percentile.cast import play


def stages(count):
    return "@advance\n" * count


def at_stage(stage, after="", **changes):
    """At that stage's menu, with nothing yet spent."""
    table = play(stages(stage) + after, **changes)
    for _ in range(stage - 1):
        table.choose("keep")
    return table


def buy(table, kind, name):
    return table.choose(kind).choose(name)


def offered(table, kind):
    keys = [option.key for option in table.choose(kind).request.options]
    table.choose("Go back")
    return keys[:-1]


def carefully(table):
    while table.request.kind == "rule":
        table.send(best(table.request.options))
    return table.hero


def test_a_stage_brings_six_experience_which_can_be_kept():
    table = at_stage(2).choose("keep")
    assert (table.hero.experience, table.labels) == (12, ["Stop"])


def test_going_back_buys_nothing():
    table = at_stage(1).choose("characteristic").choose("Go back")
    assert "You have 6 experience" in table.request.question


@pytest.mark.parametrize(("skill", "rank"), [("stealth", 2), ("ride", 3), ("athletics", 4)])
def test_a_rank_costs_its_number(skill, rank):
    table = buy(at_stage(4, skills="ride 2, athletics 3"), "body", skill)
    assert (table.hero.rank_in(skill), table.hero.experience) == (rank, 24 - rank)


@pytest.mark.parametrize(
    ("rank", "stage", "is_offered"),
    [(3, 3, False), (3, 4, True), (4, 7, False), (4, 8, True), (5, 12, False)],
)
def test_the_high_ranks_come_late_and_five_is_the_last(rank, stage, is_offered):
    assert ("ride" in offered(at_stage(stage, skills=f"ride {rank}"), "body")) == is_offered


def test_rank_five_adds_thirty():
    table = at_stage(8, "@check strength + athletics")
    buy(buy(table, "body", "athletics"), "body", "athletics").choose("keep")
    assert table.request.needs == 47 + 30


def test_an_advanced_skill_that_the_adventure_tests_can_be_learnt():
    table = buy(at_stage(1, "@check intelligence + surgery"), "advanced", "surgery")
    assert table.hero.experience == 5
    assert table.choose("keep").request.needs == 21 - 10


def test_specialisations_are_of_weapons_and_of_what_the_adventure_calls_for():
    table = at_stage(1, "@check strength, in swimming\n@check agility, in climbing")
    assert offered(table, "specialisation") == ["great weapon", "swimming"]
    buy(table, "specialisation", "swimming")
    assert (table.hero.experience, table.choose("keep").request.needs) == (3, 57)


def test_under_any_rules_one_can_specialise_in_a_trained_approach():
    table = anywhere.play("@advance")
    assert offered(table, "specialisation") == ["great weapon", "brute force", "endurance"]


def test_toughness_carries_both_thresholds_with_its_bonus():
    table = buy(play("@hurt 3\n@advance"), "characteristic", "toughness")
    hero = table.hero
    assert (hero.scores["toughness"], hero.experience, hero.wounds) == (50, 3, 3)
    assert (hero.wound_threshold, hero.corruption_threshold) == (12 + 5, 10 + 5)
    assert "Toughness rises to 50, and its bonus to 5." in table.text


def test_the_thresholds_stay_while_the_bonus_does():
    hero = buy(at_stage(1, toughness=44), "characteristic", "toughness").hero
    assert (hero.wound_threshold, hero.corruption_threshold) == (12 + 4, 10 + 4)


@pytest.mark.parametrize(("stage", "most"), [(1, 5), (2, 5), (3, 10), (9, 25), (15, 25)])
def test_a_characteristic_rises_by_five_in_every_other_stage(stage, most):
    table = at_stage(stage)
    while "strength" in offered(table, "characteristic"):
        buy(table, "characteristic", "strength")
    assert table.hero.scores["strength"] == 47 + most


def test_no_characteristic_passes_a_hundred():
    found = offered(at_stage(1, strength=96, toughness=95), "characteristic")
    assert ("strength" in found, "toughness" in found) == (False, True)


def test_only_what_can_be_paid_for_is_offered_and_a_remainder_is_kept():
    table = buy(buy(at_stage(1), "body", "stealth"), "body", "ride")
    assert "A characteristic" not in table.labels
    assert "stealth" not in offered(table, "body")
    table = buy(buy(at_stage(1), "body", "stealth"), "body", "stealth")
    assert (table.hero.experience, table.labels) == (1, ["Stop"])


def test_the_sheet_shows_it():
    table = buy(at_stage(2), "characteristic", "agility")
    parts = {part.title: dict(part.rows) for part in table.adventure.rules.sheet(table.hero)}
    assert parts["Growth"] == {"Stages": "2", "Experience": "9 unspent"}
    assert parts["Characteristics"]["Agility"] == "33, bonus 3, raised by 5"


@pytest.mark.parametrize(
    ("hero", "used", "unused", "weapon"),
    [
        (0, "weapon skill", "ballistic skill", "great weapon"),
        (1, "ballistic skill", "weapon skill", "bow"),
    ],
)
def test_a_careful_player_masters_the_weapon_in_hand(hero, used, unused, weapon):
    grown = carefully(Table(anywhere.book(stages(10)), hero))
    assert (grown.rank_in(used), grown.rank_in(unused)) == (5, 1)
    assert weapon in grown.specialisations
    assert grown.advances["toughness"] == 5
    assert grown.experience < 6


def test_growth_goes_on_with_nothing_left_to_buy():
    table = Table(anywhere.book(stages(80)), 0)
    hero = carefully(table)
    assert (hero.rank, table.labels) == (80, ["Stop"])
    assert set(hero.skills.values()) == {5}
    assert hero.experience > 6
