"""What a menu says is tested is what the odds beside it are for."""

import pytest
from icepool import d, d6

from tests.support.cast import HERO
from tests.support.table import Table, script
from tests.systems.action_dice import ring
from tests.systems.mana_and_size import people
from tests.systems.percentile import cast
from tests.systems.twelve_phases import party


def choice(command):
    return f"- Try\n  {command}\n  @end win: Done"


def shown(table):
    option = table.option("Try")
    return option.tests, option.trial.odds().chance


@pytest.mark.parametrize(
    ("check", "skills", "label", "bonus"),
    [
        ("stealth 20", "magic 4", "Invisibility (for Stealth)", 9),
        ("stealth 20", "magic 2, stealth 6", "Stealth", 8),
        ("stealth 20", "magic 2, stealth 5", "Stealth", 7),
        ("body 20, lock", "magic 4", "Knock (for Body)", 9),
        ("body 20", "magic 4", "Body", 2),
    ],
)
def test_action_dice_names_a_spell_only_where_it_is_the_better_way(check, skills, label, bonus):
    hero = ring.MAGE | {"skills": skills, "spells": "invisibility, knock"}
    chance = float((3 @ d6 + bonus).probability(">=", 20))
    assert shown(ring.story(choice(f"@check {check}"), **hero)) == (label, chance)


@pytest.mark.parametrize(
    ("check", "label"),
    [
        ("brains 5", "Brains"),
        ("combat or brains 5", "Brains (or Combat)"),
        ("combat or brains 5, risky", "Brains (or Combat, risky)"),
    ],
)
def test_sure_names_the_best_attribute_first(check, label):
    table = Table(script(HERO, f"## A\n{choice(f'@check {check}')}\n@end win: Done"))
    assert shown(table) == (label, float((d(13) + 2).probability(">=", 5)))


@pytest.mark.parametrize(("mana", "cost"), [(3, 3), (2, 2), (1, 1)])
def test_mana_and_size_gives_the_cost_of_the_quickest_casting_within_reach(mana, cost):
    table = people.run(f"@set mana = {mana}\n{choice('@cast fire major, unhurried')}")
    assert table.option("Try").tests == f"Major fire ({cost} mana, unhurried)"


def test_twelve_phases_names_the_speciality_that_is_rolled():
    table = party.play({"class": "bard", "skills": "perform (lute) 4"}, choice("@check perform 15"))
    assert table.option("Try").tests == "Perform (lute)"
    assert table.choose("Try").request.needs == 15 - 4


def test_twelve_phases_calls_no_check_unhurried_in_a_fight():
    scene = choice("@check climb 15, unhurried")
    assert party.play(party.FIGHTER, scene).option("Try").tests == "Climb (unhurried)"
    body = "  " + scene.replace("\n", "\n  ")
    assert party.fight(body=body).option("Try").tests == "Climb"


@pytest.mark.parametrize(("race", "label"), [("man", "Terror 2"), ("ogre", "Fear 2")])
def test_percentile_names_the_dread_that_the_hero_feels(race, label):
    assert cast.play(choice("@terror 2"), race=race).option("Try").tests == label
