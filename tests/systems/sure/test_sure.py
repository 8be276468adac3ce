from fractions import Fraction
from itertools import product

import pytest

from solo.errors import Refusal
from solo.model.grades import Grade
from tests.support.cast import HERO, PAL, RAT
from tests.support.table import Table, adventure, script

THUG = "## Foe: Thug\nbrutality: 10\nbrains: 3\ncowardice: 2\ndependability: 3\ncombat: 5"


def check(form, before=""):
    scene = f"## A\n{before}\n- Try\n  @check {form}\n  @success\n    @end win: Yes\n@end lose: No"
    return Table(script(HERO, PAL, scene))


def chance(form, before=""):
    return check(form, before).option("Try").trial.odds().grades[Grade.SUCCESS]


def run(commands):
    return Table(script(HERO, f"## A\n{commands}\n@end win: Standing"))


def fight(foes, terms=""):
    return Table(script(HERO, RAT, THUG, f"## A\n@fight {foes}\n  {terms}\n@end win: Won"))


def faults(hero, front=""):
    book = adventure(script(hero, "## A\n@end win: Done", front=front))
    return list(book.rules.broken_rules(book.cast["ada"]))


def builder(front=""):
    return Table(script(HERO, "## A\n- Wait -> A", front=front), hero=None).choose("Build")


def test_five_attributes_share_forty_points_or_the_adventures_budget():
    assert faults(HERO) == []
    assert faults(HERO.replace("combat: 7", "combat: 8")) == [
        "The attributes cost 41 points, and there are 40."
    ]
    assert faults(HERO.replace("combat: 7", "combat: 8"), "points: 41") == []


def test_an_attribute_rolls_a_die_of_its_own_size():
    assert check("dependability 4").choose("Try").roll(4, dice="d7").ending == "Yes"
    assert check("dependability 4").choose("Try").roll(3).ending == "No"


def test_the_worked_figures():
    assert chance("brains 7") == Fraction(9, 13)
    assert chance("combat vs 8") == Fraction(1, 2)


def test_the_builder_offers_both_spreads():
    table = builder().choose("nothing").reply("Bo")
    assert table.labels[:2] == ["Real dice: 12, 10, 8, 6, 4", "Real dice: 10, 8, 8, 8, 6"]
    table.choose("12, 10")
    for attribute in ("Combat", "Brains", "Cowardice", "Brutality"):
        table.choose(attribute)
    table.reply("sword").choose("Combat").reply("Sword").reply("shield").choose("Combat")
    assert list(table.hero.scores.values()) == [6, 10, 8, 4, 12]
    assert [term.value for term in table.hero.bonuses("combat")] == [4, 2]


def test_the_builder_shows_points_left_and_explains_refusals():
    table = builder().choose("Start from Ada").reply("")
    for text, cause in [("brains 14", "cost 41"), ("combat 0", "least is 1"), ("1 2", "5 numbers")]:
        with pytest.raises(Refusal, match=cause):
            table.reply(text)
    assert "3 points left" in table.reply("brains 10").request.question
    table.reply("8 8 8 8 8").reply("").reply("").choose("Brains").reply("").choose("Brains")
    assert (table.hero.name, set(table.hero.scores.values())) == ("Ada", {8})


def test_a_hero_has_one_gadget_of_each_bonus():
    assert faults(HERO.replace("+2", "+4")) == ["A hero has a +4 gadget and a +2 gadget."]


def test_a_gadget_changes_neither_the_threshold_nor_the_failures():
    assert check("cowardice 12, threshold 10").choose("Try").roll(7, dice="d9").ending == "No"
    assert run("@hurt cowardice 3").ending == "Defeated"


def test_a_gadget_can_be_lost_by_name_or_as_the_best():
    assert chance("brains 7", "@take atlas") == Fraction(7, 13)
    assert list(run("@take gadget").hero.pack) == ["atlas"]
    assert run("@take gadget\n@take gadget\n@take gadget").hero.pack == {}


def test_one_failure_more_than_a_quarter_of_the_score_is_out():
    assert run("@hurt brains\n" * 3).ending == "Standing"
    assert run("@hurt brains\n" * 4).ending == "Defeated"
    weak = HERO.replace("brutality: 4", "brutality: 3")
    assert Table(script(weak, "## A\n@hurt brutality\n@end win: Up")).ending == "Defeated"


def test_only_risky_checks_and_hurt_count_outside_a_fight():
    assert check("brains 7").choose("Try").roll(1).hero.failures == {}
    assert check("brains 7, risky").choose("Try").roll(1).hero.failures == {"brains": 1}
    assert run("@hurt").hero.failures == {"combat": 1}


def test_heal_clears_one_and_rest_clears_all():
    assert run("@hurt brains 2\n@heal brains").hero.failures == {"brains": 1}
    assert run("@hurt brains 2\n@hurt\n@rest").hero.failures == {}


def test_meeting_a_threshold_needs_no_roll():
    assert check("brains 99, threshold 13").choose("Try").ending == "Yes"


def test_a_tie_with_an_event_succeeds():
    assert check("combat vs 8").choose("Try").roll(5).roll(5, dice="d8").ending == "Yes"
    assert check("combat vs 8").choose("Try").roll(5, 6).ending == "No"


def test_the_player_picks_an_attribute_seeing_the_odds_of_each():
    table = check("combat or brutality vs 8").choose("Try")
    assert [str(option.trial.odds()) for option in table.request.options] == ["50%", "31%"]
    assert table.choose("Brutality").roll(4, dice="d4").roll(4).ending == "Yes"


def test_helpers_and_opponents_agree_with_brute_force():
    throws = list(product(range(1, 8), range(1, 9), range(1, 7)))
    helped = sum(max(hero, pal) >= event for hero, pal, event in throws)
    opposed = sum(hero >= max(pal, event) for hero, pal, event in throws)
    assert chance("combat vs 6, helped by Pal") == Fraction(helped, len(throws))
    assert chance("combat vs 6, opposed by Pal") == Fraction(opposed, len(throws))


def test_only_the_lower_roll_of_an_exchange_fails():
    table = fight("Thug").choose("Combat").roll(3, 3)
    assert (table.hero.failures, table.other("Thug").failures) == ({}, {})
    table.choose("Combat").roll(2, 3).choose("Combat").roll(4, 3)
    assert (table.hero.failures, table.other("Thug").failures) == ({"combat": 1}, {"combat": 1})


def test_a_fight_may_allow_other_attributes_and_a_foe_uses_its_best():
    table = fight("Thug", "using: cowardice, brutality")
    assert table.labels[:3] == ["Fight with Cowardice", "Fight with Brutality", "Outwit Thug"]
    table.choose("Cowardice").roll(2, dice="d9").roll(5, dice="d10")  # 2 and the picks' 4 beat 5
    assert table.other("Thug").failures == {"brutality": 1}


def test_an_event_with_one_failure_is_out_at_its_second():
    table = fight("Rat").choose("Combat").roll(6).roll(5, dice="d6")
    assert table.choose("Combat").roll(6, 5).ending == "Won"


def test_the_hero_rolls_against_every_foe_in_a_round():
    table = fight("Rat x2").choose("Combat").roll(6, 1).roll(1, 2)
    assert table.world.fight.round == 2
    assert [who.hp for who in table.world.present] == [1, 1, 2]


def test_one_exchange_settles_it_unless_it_is_a_tie():
    table = fight("Thug", "exchanges: 1").choose("Combat").roll(3, 3)
    assert table.choose("Combat").roll(4, 3).ending == "Won"
    assert fight("Thug", "exchanges: 1").choose("Combat").roll(1, 3).ending == "Defeated"


def test_where_one_exchange_settles_it_the_hero_rolls_before_an_ally():
    table = Table(
        script(HERO, RAT, PAL, "## A\n@join Pal\n@fight Rat\n  exchanges: 1\n@end win: Won")
    )
    roll = table.choose("Combat").request
    assert (roll.who, roll.aim) == ("", "It must beat Rat's d6")
    assert table.roll(3, 3).request.who == "Pal"


def test_a_helpers_items_count_as_they_do_in_a_fight():
    lens = "gear: lens\n## Item: Lens\nmodifier: +3 brains"
    scene = "## A\n@check brains 9, helped by Pal\n@success\n  @end win: Yes\n@end lose: No"
    assert Table(script(HERO, PAL + lens, scene)).roll(1, 6).ending == "Yes"


@pytest.mark.parametrize(
    ("form", "bars"),
    [("combat vs 6", "the event's d6 and Pal's d8"), ("combat 5", "5 and Pal's d8")],
)
def test_an_opposed_roll_names_all_that_it_must_reach(form, bars):
    roll = check(f"{form}, opposed by Pal").choose("Try").request
    assert (roll.needs, roll.aim) == (None, f"It must reach {bars}")


def test_a_risky_choice_of_attribute_shows_the_failures_left():
    options = check("brains or brutality 3, risky").choose("Try").request.options
    assert [option.detail for option in options] == ["4 from out", "2 from out"]


def test_among_several_foes_the_odds_say_whom_they_are_against():
    option = fight("Thug, Rat").option("Combat")
    # A d7 beats a d5 in 6 + 5 + 4 + 3 + 2 of the 35 throws.
    assert (option.trial.odds().grades[Grade.SUCCESS], option.label) == (
        Fraction(20, 35),
        "Fight Thug with Combat",
    )


@pytest.mark.parametrize(("points", "left"), [(40, None), (45, "5 points left of 45")])
def test_a_spread_leaves_any_further_points_to_spend(points, left):
    table = Table(script("## A\n@end win: Done", front=f"points: {points}"), hero=None)
    table.reply("Ada").choose("12, 10")
    for attribute in ("Brains", "Combat", "Cowardice", "Brutality"):
        table.choose(attribute)
    assert (left or "+4 gadget") in table.request.question


def test_a_helper_who_meets_the_threshold_needs_no_roll_either():
    form = "combat 20, threshold 8, helped by Pal"
    table = check(form).choose("Try")
    assert (chance(form), table.ending) == (1, "Yes")
    assert "Pal's Combat 8 meets the threshold of 8." in table.text
    assert chance("combat 20, threshold 9, helped by Pal") == 0
    assert chance(form, before="@join Pal\n@hurt Pal 3") == 0


def test_an_ally_who_is_healed_in_a_fight_keeps_to_its_attributes():
    terms = "  using: brutality\n  @round 1\n    @heal Pal 3"
    scene = f"## A\n@join Pal\n@hurt Pal 3\n@fight Rat\n{terms}\n@end win: Won"
    roll = Table(script(HERO, RAT, PAL, scene)).choose("Brutality").roll(3, 3).request
    assert (roll.who, roll.why) == ("Pal", "Brutality")


def test_an_ally_who_left_during_a_fight_is_measured_by_combat_afterwards():
    terms = "  using: brutality\n  @round 1\n    @leave Pal\n    @stop win"
    scene = f"## A\n@join Pal\n@fight Rat\n{terms}\n@join Pal\nLeft {{hp(Pal)}}.\n@end win: Won"
    assert "Left 3." in Table(script(HERO, RAT, PAL, scene)).text
