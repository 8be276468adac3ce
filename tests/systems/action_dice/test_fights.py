import pytest
from icepool import d6

from solo.analysis.players import CarefulPlayer
from solo.model.grades import Grade
from solo.model.rolls import Roll
from solo.sources.software import SoftwareDice
from tests.support.table import Table
from tests.systems.action_dice.arena import played
from tests.systems.action_dice.ring import ALL_OUT, attack, book, fight, guard, story

LAMP = ["- Kick the lamp", "  @check stealth 11"]


@pytest.mark.parametrize(("theirs", "first"), [(13, True), (14, False)])
def test_the_best_perception_goes_first_and_a_tie_is_the_heros(theirs, first):
    table = story("@join Pal\n@fight Oaf x2").roll(3, 13, 3, theirs)
    assert isinstance(table.request, Roll) is not first


def test_the_hero_can_let_allies_go_first():
    table = fight(before="@join Pal").choose("Another split").choose("allies")
    assert table.request.who == "Pal"
    assert table.roll(3).world.fight.round == 1
    assert table.choose(ALL_OUT).roll(3).request.who == "Oaf"


def test_the_menu_is_short_with_exact_odds_and_the_long_way_last():
    table = fight(terms=LAMP)
    assert table.labels == [
        "Longsword at Oaf",
        "Longsword at Oaf, guard with one",
        "Guard",
        "Feint at Oaf",
        "Kick the lamp",
        "Another split...",
    ]
    for option, dice in zip(table.request.options, (3, 2), strict=False):
        result = d6.highest(dice + 1, dice) + 8
        grades = option.trial.odds().grades
        assert grades[Grade.FAILURE] == result.probability("<", 15)
        assert grades[Grade.CRITICAL] == result.probability(">=", 20)


def test_the_odds_allow_for_the_targets_dodge_points():
    grades = fight(foe={"gear": "shield"}).request.options[0].trial.odds().grades
    result = d6.highest(4, 3) + 8
    assert grades[Grade.FAILURE] == result.probability("<", 18)
    assert grades[Grade.CRITICAL] == result.probability(">=", 23)


def test_a_choices_check_rolls_the_dice_that_its_odds_were_for():
    table = attack(fight(terms=LAMP), "longsword", "One die")
    failing = table.option("Kick").trial.odds().grades[Grade.FAILURE]
    assert failing == (2 @ d6 + 6).probability("<", 11)
    assert table.choose("Kick").roll(5, dice="2d6").request.who == "Oaf"


def test_a_check_in_a_menu_inside_a_fight_rolls_the_dice_that_its_odds_were_for():
    body = ["- Look round", "  - Hide", "    @check stealth 15"]
    table = attack(fight(terms=body), "longsword", "One die").choose("Look round")
    assert table.option("Hide").trial.odds().chance == 10 / 36
    assert table.choose("Hide").roll(9, dice="2d6").request.who == "Oaf"


def test_a_check_late_in_a_choice_spends_the_dice_that_it_rolls():
    table = fight(terms=["- Vault", "  @set vaulted = 1", "  @check athletics"]).choose("Vault")
    assert table.roll(9, dice="3d6").request.who == "Oaf"


def test_a_check_in_an_item_spends_the_dice_that_it_rolls():
    flare = "## Item: Flare\n\n@use\n  @check survival\n"
    table = attack(fight(gear="longsword, flare", extra=flare), "longsword", "One die")
    assert table.choose("Use Flare").roll(9, dice="2d6").request.who == "Oaf"


def test_a_check_with_no_dice_left_takes_the_next_turns():
    table = fight(terms=[*LAMP, "  @check endurance"]).choose("Kick").roll(9, 9, dice="3d6")
    assert (table.roll(3).request.who, table.world.fight.round) == ("Oaf", 2)
    assert table.roll(3).labels[0] == "Longsword at Oaf"


def test_a_check_that_the_fight_itself_calls_for_is_no_action():
    body = ["- Shout", "  @set loud = 1", "@when loud", "  @check willpower"]
    table = fight(terms=body).choose("Shout").roll(9, dice="3d6")
    assert table.option(ALL_OUT).cost == 2


def test_an_item_costs_one_die():
    tonic = "## Item: Tonic\n\n@use\n  @heal 1\n"
    table = fight(before="@hurt 1", gear="longsword, tonic", extra=tonic)
    assert str(table.choose("Use Tonic").choose(ALL_OUT).request.dice) == "3d6kh2"


def test_a_fights_modifier_applies_to_the_heros_attacks_alone():
    table = fight(terms=["modifier: -2 mud"]).choose(ALL_OUT)
    assert (table.request.bonus, table.roll(3).request.bonus) == (6, 3)


@pytest.mark.parametrize(
    ("distance", "athletics", "bonus"), [(6, 0, 8), (7, 0, 3), (11, 0, 3), (7, 6, 8), (13, 6, 3)]
)
def test_an_attack_walks_or_runs_into_reach(distance, athletics, bonus):
    table = fight(terms=[f"distance: {distance}"], skills=f"blades 4, athletics {athletics}")
    assert table.choose(ALL_OUT).request.bonus == bonus


@pytest.mark.parametrize(("lethal", "fate"), [("yes", "dead or dying"), ("no", "beaten")])
def test_a_fight_need_not_kill(lethal, fate):
    table = fight(terms=[f"lethal: {lethal}", "- Trip", "  @hurt Oaf 99"]).choose("Trip")
    assert table.other("Oaf").fate == fate


def test_a_run_adds_two_to_defence_until_the_next_turn():
    table = fight(terms=["distance: 11"]).choose(ALL_OUT).roll(3)
    assert table.request.against == 19
    assert table.roll(3).choose(ALL_OUT).request.bonus == 8
    assert table.roll(3).request.against == 17


def test_a_foe_out_of_reach_cannot_be_attacked():
    labels = fight(terms=["distance: 12"]).labels
    assert labels == ["Guard", "Run closer, and guard", "Another split..."]


@pytest.mark.parametrize(("foes", "whom"), [("Oaf x2", "both foes"), ("Oaf x3", "Oaf 1 and Oaf 2")])
def test_two_targets_are_named_only_if_there_are_others(foes, whom):
    assert fight(foes, gear="bow", skills="bows 4").labels[0] == f"Bow at {whom}"


def test_the_menu_says_when_an_attack_is_made_with_bare_hands():
    assert fight(gear="twig").labels[0] == "Unarmed attack at Oaf"


@pytest.mark.parametrize(("distance", "bonus"), [(20, 8), (25, 8), (26, 6)])
def test_a_shot_beyond_twenty_is_at_minus_two_unless_a_walk_closes_it(distance, bonus):
    table = fight(terms=[f"distance: {distance}"], skills="bows 4", gear="crossbow")
    assert table.choose(ALL_OUT).request.bonus == bonus


@pytest.mark.parametrize(("total", "dice", "left"), [(7, "2d6kh1", 13), (12, "3d6kh2", 13)])
def test_a_hit_deals_one_die_and_an_extraordinary_one_two(total, dice, left):
    assert fight().choose(ALL_OUT).roll(total).roll(2, dice=dice).other("Oaf").hp == left


def test_guard_dice_are_rolled_last_spent_unasked_and_then_lapse():
    table = fight().choose("guard with one").roll(2, dice="3d6kh2").roll(5, dice="d6").roll(15)
    assert "You spend 2 dodge points: a miss." in table.text
    assert (table.hero.hp, table.hero.in_fight.dodge_points) == (15, 0)


def test_too_few_points_for_a_miss_make_an_extraordinary_hit_ordinary():
    table = guard(fight(skills="bluff 1"), 3).roll(18)
    assert (str(table.request.dice), table.hero.in_fight.dodge_points) == ("d6", 0)


def test_points_that_would_change_nothing_are_kept():
    assert guard(fight(), 3).roll(17).hero.in_fight.dodge_points == 3


def test_the_game_asks_before_spending_only_while_several_attacks_are_to_come():
    table = guard(fight("Oaf x3"), 3).roll(14)
    assert table.labels == ["Spend 1 of your 3 points", "Take the hit, and keep them"]
    assert table.choose("keep").roll(1, 14, 15).request.kind == "fight"
    assert table.hero.hp == 14


@pytest.mark.parametrize(
    ("gear", "defence", "taken"),
    [
        ("leather armor", 18, 3),
        ("hide", 19, 3),
        ("kevlar vest", 19, 3),
        ("chainmail", 18, 2),
        ("kevlar jacket", 18, 2),
        ("scale mail", 19, 2),
        ("SWAT armour", 19, 2),
        ("leather, plate", 20, 2),
        ("bomb squad armour", 20, 2),
    ],
)
def test_armour(gear, defence, taken):
    table = fight(first=False, gear=gear)
    assert table.request.against == defence
    assert table.roll(18, 3).hero.hp == 15 - taken


def test_heavy_armour_can_bring_damage_to_nothing():
    assert story("@hurt 1", gear="plate").hero.hp == 15


@pytest.mark.parametrize(
    "foe", [{"gear": "knife"}, {"skills": "magic 5", "spells": "fireball"}], ids=["cut", "burnt"]
)
def test_heavy_armour_stops_the_point_of_bleeding_or_burning(foe):
    table = fight(first=False, front="drain: no", gear="longsword, plate", foe=foe, mind=10)
    table.roll(18, 6)
    assert table.hero.injuries
    assert (table.hero.hp, table.request.kind) == (10, "fight")
    assert "which plate armour stops" in table.text
    assert not any("bleeding" in label or "flames" in label for label in table.labels)


@pytest.mark.parametrize(("gear", "dodge"), [("shield", 3), ("hide", 3 + 2), ("chainmail", 4)])
def test_armour_adds_to_dodge_or_replaces_it_in_a_check_too(gear, dodge):
    assert story("@check dodge", gear=gear).request.bonus == 4 + dodge


def test_a_shield_gives_three_points_each_round():
    table = fight(first=False, gear="longsword, shield").roll(16)
    assert table.choose(ALL_OUT).roll(3, 16).hero.hp == 15
    assert table.text.count("You spend 3 dodge points") == 2


def test_a_foe_may_state_its_defence():
    assert fight(foe={"defence": 19}).choose(ALL_OUT).request.against == 19


@pytest.mark.parametrize(
    ("hp", "damage", "bonus"),
    [(15, 4, 3), (15, 5, 1), (11, 6, 1), (10, 4, 3), (9, 5, 1), (5, 2, 3)],
)
def test_reaching_ten_or_five_injures(hp, damage, bonus):
    assert fight(foe={"hp": hp}).choose(ALL_OUT).roll(7, damage).request.bonus == bonus


def test_an_injury_lasts_the_whole_next_turn_and_no_longer():
    table = fight(first=False, foe={"gear": "axe", "skills": "axes 1"}).roll(13, 5)
    assert table.option("longsword at oaf, 1, 1+0").trial.arguments[0].bonus == 6
    assert (
        attack(table, "longsword", "One die").choose("longsword at oaf, 1, 2+0").request.bonus == 6
    )
    assert table.roll(2, 3).request.options[0].trial.arguments[0].bonus == 8


def test_karma_cancels_an_injury():
    table = fight(first=False, karma=1).roll(14, 5).choose("Shrug")
    assert (table.hero.karma, table.choose(ALL_OUT).request.bonus) == (0, 8)


def test_karma_is_not_offered_against_a_state_that_one_is_in_already():
    table = fight("Oaf x2", first=False, karma=1, foe={"gear": "knife"})
    table.roll(14, 5).choose("Keep").roll(14, 5)
    assert (table.hero.hp, table.request.kind) == (4, "fight")


@pytest.mark.parametrize(("gear", "penalty"), [("axe", -2 - 1), ("club", -4 - 1)])
def test_two_injuries_are_two_penalties(gear, penalty):
    table = fight("Oaf x2", first=False, foe={"gear": gear}).roll(14, 5, 14, 5)
    assert attack(table, "longsword", at=["Oaf 1"]).request.bonus == 8 + penalty


def test_karma_cancels_a_second_injury_and_leaves_the_first():
    table = fight("Oaf x2", first=False, karma=1, foe={"gear": "axe"})
    table.roll(14, 5).choose("Keep").roll(14, 5).choose("Shrug")
    assert attack(table, "longsword", at=["Oaf 1"]).request.bonus == 8 - 2


def test_one_blow_past_both_marks_is_one_injury():
    assert fight().choose(ALL_OUT).roll(12, 11).request.bonus == 3 - 2


def test_karma_cancels_a_knockout():
    table = fight(first=False, karma=1, hp=4).roll(14, 6).choose("Stay up")
    assert (table.hero.hp, table.hero.karma, table.request.kind) == (1, 0, "fight")


def test_a_fight_that_nobody_can_win_can_be_given_up():
    table = Table(book("@fight Oaf", foe={"defence": 40}, defence=40))
    assert played(table, CarefulPlayer(table.adventure, SoftwareDice(1))).kind == "lose"
