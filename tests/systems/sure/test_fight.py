"""Who meets whom in a round, and what conditions, moves, set-ups and orders do to an exchange."""

from fractions import Fraction

import pytest

from solo.model.rolls import Roll
from tests.support.table import Table, script

EIGHTS = "brutality: 8\nbrains: 8\ncowardice: 8\ndependability: 8\ncombat: 8\n"
LUNGE = """
@move Lunge, every 3: He crouches.
  @if is(guarding)
    He sails past.
  @else
    @hurt brains
"""
BITE = "\n@on hit\n  @make exposed, bitten"


def fight(body="", *, foes="Thug", thug="", ally=False, before="", more=""):
    """Everybody has a d8 in everything, and is out at the third failure."""
    before += "\n@join Pal" if ally else ""
    return Table(
        script(
            f"## Hero: Ada\n{EIGHTS}",
            f"## Ally: Pal\n{EIGHTS}",
            f"## Foe: Thug\n{EIGHTS}{thug}",
            more,
            f"## A\n{before}\n@fight {foes}\n  {body}\n@end win: Won",
        )
    )


def opening(command, **rest):
    return fight(f"- Wait\n  @round 1\n    {command}", **rest)


def tie(table):
    return table.choose("Combat").roll(4, 4)


def conditions(who):
    return [lasting.condition for lasting in who.situation.conditions]


def chance(table, words="Combat"):
    return table.option(words).trial.odds().passing


def headlines(table):
    return [line.text for line in table.lines if line.kind == "headline"]


# A d8 beats a d8 in 28 of 64 throws. With 2 more it does in 43, and with 2 less in 15.
@pytest.mark.parametrize(
    ("command", "wins"),
    [
        ("@cure", 28),
        ("@make Thug exposed", 43),
        ("@make Thug hindered", 43),
        ("@make shielded", 43),
        ("@make Thug shielded", 15),
        ("@make hindered", 15),
        ("@make exposed", 15),
    ],
)
def test_a_condition_moves_an_exchange_by_two(command, wins):
    assert chance(opening(command)) == Fraction(wins, 64)


def test_an_opening_is_no_help_in_holding_a_foe_off():
    assert opening("@make Thug exposed").choose("Wait").request.bonus == 0
    assert opening("@make hindered").choose("Wait").request.bonus == -2


@pytest.mark.parametrize(
    ("who", "option", "wins"),
    [("", "opposed by Thug", 21), ("Thug", "opposed by Thug", 49)],
)
def test_hindrance_counts_once_on_either_side_of_a_check(who, option, wins):
    # A check needs only to tie: 36 throws of 64, or 21 with 2 less and 49 with 2 more.
    body = f"- Try\n    @check brains -9, {option}\n  @round 1\n    @make {who} hindered"
    assert chance(fight(body), "Try") == Fraction(wins, 64)


def test_a_hindered_helper_rolls_two_less():
    body = "- Try\n    @check brains 7, helped by Pal\n  @round 1\n    @make Pal hindered"
    assert chance(fight(body, ally=True), "Try") == Fraction(2, 8)


@pytest.mark.parametrize(("face", "failures"), [(2, {"combat": 1}), (3, {})])
def test_one_who_is_ailing_takes_a_failure_on_one_or_two(face, failures):
    assert opening("@make ailing").roll(face, dice="d6").hero.failures == failures


def test_a_stunned_foe_can_be_struck_and_cannot_strike_back():
    table = opening("@make Thug stunned 2").choose("Combat").roll(2, 8)
    assert (table.hero.failures, headlines(table)) == ({}, ["Thug holds you off, 8 to 2."])
    assert table.choose("Combat").roll(5, 4).other("Thug").failures == {"combat": 1}


def test_a_stunned_foe_is_struck_even_when_the_hero_goes_for_another():
    table = opening("@make Thug 2 stunned", foes="Thug x2")
    assert tie(table).roll(5, 4).other("Thug 2").failures == {"combat": 1}


def test_a_stunned_hero_is_not_asked_and_only_holds_the_foe_off():
    table = opening("@make stunned").roll(7, 1)
    assert (table.other("Thug").failures, table.world.fight.round) == ({}, 2)


@pytest.mark.parametrize(
    ("name", "attribute", "who", "condition"),
    [
        ("Outwit", "Brains", "Thug", "exposed"),
        ("Trick", "Cowardice", "Thug", "hindered"),
        ("Face down", "Dependability", "Ada", "shielded"),
    ],
)
def test_a_set_up_helps_the_next_two_exchanges(name, attribute, who, condition):
    table = fight().choose(name)
    assert (table.request.why, table.roll(5).request.why) == (attribute, attribute)
    table.roll(4)
    laid = {one.name: conditions(one) for one in table.world.present if conditions(one)}
    assert (laid, table.other("Thug").failures) == ({who: [condition]}, {})
    for _ in range(2):
        assert chance(table) == Fraction(43, 64)
        table.choose("Combat").roll(2, 4)
    assert chance(table) == Fraction(28, 64)


def test_a_lost_set_up_is_a_failure_in_its_attribute_and_the_only_exchange():
    table = fight().choose("Outwit").roll(4, 5)
    assert (table.hero.failures, table.world.fight.round) == ({"brains": 1}, 2)


def test_a_shove_foils_a_move_and_leaves_the_foe_open_for_one_blow():
    table = tie(fight(thug=LUNGE)).choose("Shove").roll(5, 4)
    assert "Lunge comes to nothing" in table.text
    assert table.option("Combat").detail == "no blow back"
    table.choose("Combat").roll(2, 8)
    assert (table.hero.failures, table.world.fight.round) == ({}, 4)
    assert table.option("Combat").detail == "3 from out"


def test_no_set_up_is_offered_that_the_foe_is_immune_to():
    assert "Shove Thug" not in fight(thug="immune: stunned").labels


def test_a_move_takes_the_place_of_the_foes_blow():
    table = tie(fight(thug=LUNGE)).choose("Combat").roll(2, 8)
    assert table.hero.failures == {"brains": 1}


def test_a_foe_who_is_struck_still_makes_its_move():
    table = tie(fight(thug=LUNGE)).choose("Combat").roll(5, 4)
    assert (table.hero.failures, table.other("Thug").failures) == ({"brains": 1}, {"combat": 1})


def test_a_guard_meets_a_move_with_no_roll():
    table = tie(fight(thug=LUNGE)).choose("Guard")
    assert (table.hero.failures, table.world.fight.round) == ({}, 3)


def test_a_guard_takes_two_from_the_foe_and_gives_up_the_blow():
    table = fight().choose("Guard").roll(3, 5)
    assert (table.hero.failures, conditions(table.hero)) == ({}, [])
    assert table.choose("Guard").roll(5, 1).other("Thug").failures == {}


def test_a_free_choice_leaves_the_round_to_fight_in():
    table = fight("- Jeer @free @once").choose("Jeer").choose("Combat").roll(5, 4)
    assert table.other("Thug").failures == {"combat": 1}


def test_what_a_hit_lays_lasts_through_the_next_exchange():
    table = fight(thug=BITE).choose("Combat").roll(4, 5)
    assert chance(table) == Fraction(15, 64)
    assert chance(table.choose("Combat").roll(6, 4)) == Fraction(28, 64)


def test_a_foe_like_another_has_its_scores_and_its_habits():
    table = fight(foes="Boss", thug=BITE, more="## Foe: Boss\nlike: Thug\ncombat: 12")
    table.choose("Combat").roll(4).roll(12, dice="d12")
    assert conditions(table.hero) == ["exposed"]


def test_a_second_foe_takes_on_the_ally_and_each_has_one_exchange():
    table = tie(fight(foes="Thug x2", ally=True))
    assert (table.request.who, table.request.aim) == ("Pal", "It must beat Thug 2's d8")
    table.roll(4, 5)
    assert (table.other("Pal").failures, table.world.fight.round) == ({"combat": 1}, 2)


def test_the_foe_whom_the_hero_goes_for_leaves_the_other_to_the_ally():
    table = fight(foes="Thug x2", ally=True).choose("Fight Thug 2 with Combat").roll(4, 4)
    assert table.request.aim == "It must beat Thug 1's d8"
    assert table.roll(4, 4).labels[0] == "Fight Thug 2 with Combat"


def test_an_ally_who_is_told_whom_to_attack_meets_that_foe_as_well():
    table = tie(fight(foes="Thug x2", ally=True).choose("Pal: attack Thug 1")).roll(4, 4)
    assert table.roll(5, 4).other("Thug 1").failures == {"combat": 1}


def test_an_ally_who_covers_takes_the_heros_failure():
    table = fight(thug=BITE, ally=True).choose("Pal: cover me").choose("Combat").roll(4, 5)
    assert (table.hero.failures, table.other("Pal").failures) == ({}, {"combat": 1})
    assert (conditions(table.hero), table.world.fight.round) == ([], 2)


def test_the_hero_takes_the_failure_of_an_ally_whom_they_cover():
    table = tie(fight(ally=True).choose("Cover Pal")).roll(4, 5)
    assert (table.hero.failures, table.other("Pal").failures) == ({"combat": 1}, {})
    assert headlines(table)[-1] == "Thug beats Pal, 5 to 4, but you step in."


def test_an_ally_who_stays_back_leaves_every_foe_to_the_hero():
    table = tie(fight(foes="Thug x2", ally=True).choose("Pal: stay back"))
    assert table.request.who == ""
    assert table.roll(4, 4).world.fight.round == 2


def test_the_heros_first_roll_invites_the_second():
    table = fight(foes="Thug x2").choose("Combat")
    assert table.request.then.why == "the roll against Thug 2"
    second = table.roll(4, 4).request
    assert (second.is_sequel, second.then) == (True, None)


def test_a_foe_does_not_roll_when_it_cannot_matter():
    table = opening("@make Thug exposed").choose("Combat").roll(7)
    assert headlines(table) == ["You beat Thug."]


def test_nobody_rolls_when_the_least_of_one_beats_the_most_of_the_other():
    gnat = "## Foe: Gnat\nchallenge: 2"
    assert opening("@make Gnat exposed", foes="Gnat", more=gnat).choose("Combat").ending == "Won"


def test_no_dice_are_thrown_for_harm_or_healing_that_is_bound_to_be_enough():
    assert opening("@hurt Thug 3d6").ending == "Won"
    assert fight(before="@hurt\n@heal d6").hero.failures == {}
    assert isinstance(opening("@hurt Thug 2d6").request, Roll)


def test_healing_is_offered_for_a_failure_in_any_attribute_and_not_for_none():
    for command in ("@heal", "@rest"):
        tea = f"## Item: Tea\n\n@use\n  {command}"
        assert "Use Tea" not in fight(before="@give tea", more=tea).labels
        assert "Use Tea" in fight(before="@give tea\n@hurt brains", more=tea).labels


def test_the_menu_has_a_line_for_each_attribute_and_keeps_its_order():
    table = fight(thug=LUNGE)
    lines = ["Fight with Combat", "Shove Thug", "Outwit Thug", "Trick Thug", "Face down Thug"]
    assert table.labels == [*lines, "Guard"]
    assert table.choose("Combat").roll(1, 8).labels == [*lines, "Guard"]


def test_more_has_the_set_ups_of_the_attributes_that_are_fought_with():
    table = fight("using: combat, brutality").choose("More")
    assert table.labels == ["Shove Thug", "Back"]
    assert table.choose("Back").world.fight.round == 1


def test_every_action_on_every_foe_can_be_named_and_keeps_the_menus_key():
    request = fight(foes="Thug x2").request
    every = {action.key: action.label for action in request.unlisted()}
    assert len(every) == 2 * 5 + 1
    assert [every[option.key] for option in request.options[:-1]] == [
        option.label for option in request.options[:-1]
    ]
