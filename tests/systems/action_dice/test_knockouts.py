"""Ada has 4 hit points here, rolls Stealth at +6 and Medicine at +4."""

import pytest

from solo.model.requests import Choose
from tests.systems.action_dice.ring import ALL_OUT, MAGE, fight, story

AXEMAN = {"gear": "axe", "skills": "axes 1"}
DOWNED = "@join Pal\n@hurt Pal 20"


def fall(table):
    if table.hero.hp == 1:
        table.roll(13)
    else:
        table.roll(13, 6)
    asked = isinstance(table.request, Choose) and "knockout" in table.request.question
    return table.choose("Keep") if asked else table


def felled(after, **figures):
    return fall(fight(first=False, foe=AXEMAN, hp=4, after=f"@lose\n  {after}", **figures))


def usable(table):
    return [option.label for option in table.request.items]


def test_treatment_with_karma_restores_fully():
    table = felled("@heal 1\n  @check stealth", karma=1).choose("Spend")
    assert (table.hero.hp, table.hero.karma, table.request.bonus) == (4, 0, 6)


def test_a_scar_stands_outside_the_penalty_rule():
    table = felled("@rest\n  @check stealth, -2 dew", karma=1).choose("scar")
    assert table.request.bonus == 6 - 2 - 1


def test_a_healers_karma_serves():
    table = felled("@join Pal\n  @rest", karma=1, ally={"karma": 1}).choose("Pal's")
    assert (table.hero.karma, table.other("Pal").karma, table.hero.scars) == (1, 0, 0)


@pytest.mark.parametrize("karma", [0, 1])
def test_the_penalty_counts_from_the_knockout_with_karma_or_without(karma):
    assert felled("@check stealth", karma=karma).request.bonus == 6 - 1


def test_one_with_no_karma_whom_the_story_spares_is_scarred():
    table = felled("@rest\n  @check stealth")
    assert "dead or dying" in table.text
    assert (table.hero.scars, table.request.bonus) == (1, 6 - 1)


@pytest.mark.parametrize("karma", [0, 1])
def test_a_fight_that_is_not_lethal_costs_nobody_karma_or_a_scar(karma):
    table = felled("@rest\n  @check stealth", karma=karma, terms=["lethal: no"])
    assert (table.hero.hp, table.hero.karma, table.request.bonus) == (4, karma, 6)


@pytest.mark.parametrize(("answer", "bonus"), [("scar", 6 - 2), ("Spend", 6)])
def test_two_knockouts_are_minus_two_until_one_point_cures_both(answer, bonus):
    again = "@fight Oaf\n  @lose\n    @check stealth\n    @rest\n    @check stealth"
    table = fall(felled(again, karma=1).roll(3, 18))
    assert table.request.bonus == 6 - 2
    assert table.roll(18).choose(answer).request.bonus == bonus


def test_a_rest_does_not_raise_the_dying_but_healing_does():
    assert story(f"{DOWNED}\n@rest").other("Pal").hp == 0
    pal = story(f"{DOWNED}\n@heal Pal 2").other("Pal")
    assert (pal.hp, pal.scars) == (2, 1)


def test_a_foe_that_the_story_raises_is_as_good_as_new():
    body = ["- Trip", "  @hurt Oaf 99", "  @heal Oaf 15"]
    assert fight(terms=body).choose("Trip").choose(ALL_OUT).roll(2).request.bonus == 3


def test_karma_does_not_mend_ashes():
    witch = {"mind": 5, "skills": "magic 1", "spells": "fireball"}
    figures = {"foe": witch, "ally": {"hp": 1}, "front": "drain: no", "karma": 1}
    scene = "@join Pal\n@fight Oaf\n  @when hp(Pal) = 0\n    @heal Pal 5"
    table = story(scene, magic_defence=30, defence=30, **figures).roll(3, 3, 18).roll(7)
    assert (table.other("Pal").fate, table.request.kind) == ("ashes", "fight")


def test_medicine_of_eleven_treats_a_friend_who_is_down():
    table = story(DOWNED, ally={"karma": 1}).choose("Use Medicine")
    assert (table.request.why, table.request.needs) == ("Medicine", 11 - 4)
    pal = table.roll(7, dice="3d6").other("Pal")
    assert (pal.hp, pal.karma, pal.scars, usable(table)) == (15, 0, 0, [])


def test_medicine_has_one_try_and_a_rest_still_serves():
    table = story(f"{DOWNED}\n- Sleep\n  @rest\n  @end win: Rested", ally={"karma": 1})
    table.choose("Use Medicine")
    assert (table.roll(6).other("Pal").hp, usable(table)) == (0, [])
    assert table.choose("Sleep").other("Pal").hp == 15


def test_medicine_is_not_for_the_dead_or_for_a_scratch():
    assert usable(story(DOWNED, karma=1)) == []
    assert usable(story("@join Pal\n@hurt Pal 14\n@hurt 14", karma=1)) == []


def test_medicine_brings_round_the_unconscious():
    scene = "@join Pal\n@fight Oaf\n  @when hp(Pal) = 0\n    @stop win"
    table = story(scene, ally={"hp": 2}).roll(18).choose("Pal: cover me").choose("guard")
    pal = table.roll(2).roll(14, 2).choose("Use Medicine").roll(7).other("Pal")
    assert (pal.hp, pal.fate, pal.scars) == (1, None, 0)


def test_one_may_treat_ones_own_wound_if_there_is_karma_to_cure_it():
    assert usable(felled("Down.")) == []
    table = felled("Down.", karma=1).choose("Use Medicine")
    assert table.request.needs == 11 - 4 + 1
    assert table.roll(8).choose("Spend").hero.hp == 4


def test_only_the_patient_or_the_healer_pays():
    healer = MAGE | {"spells": "salve", "extra": "## Spell: Salve\nheal: 1\n"}
    scene = "@join Pal\n@cast salve"
    table = story(
        f"@hurt 20\n-> B\n## B\n{scene}", front="drain: no\ndefeat: B", ally={"karma": 1}, **healer
    )
    table.roll(18)
    assert (table.hero.scars, table.other("Pal").karma) == (1, 1)
