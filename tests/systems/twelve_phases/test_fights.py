from fractions import Fraction

import pytest

from solo.model.grades import Grade
from solo.systems.twelve_phases.phases import phases
from tests.systems.twelve_phases.party import (
    BARD,
    FIGHTER,
    ROGUE,
    SPELLS,
    block,
    fight,
    foes_miss,
    miss,
    moment,
    play,
    read,
    sheet,
    take,
)

CHART = """12; 12; 6 12; 4 8 12; 3 6 9 12; 3 5 8 10 12; 2 4 6 8 10 12; 2 3 5 7 9 11 12;
2 3 5 6 8 9 11 12; 2 3 4 6 7 8 10 11 12; 1 3 4 5 7 8 9 10 11 12; 1 3 4 5 6 7 8 9 10 11 12;
1 2 3 4 5 6 7 8 9 10 11 12; 1 2 3 4 5 6 7 8 9 10 11 12 12; 1 2 3 4 5 6 6 7 8 9 10 11 12 12"""
OSK = block("Ally: Osk", speed=0)


def dealt(table):
    return 100 - table.other("Post").hp


def order(table):
    fight = table.world.fight
    return [(turn.phase, table.world.by_id(turn.who).name) for turn in (fight.turn, *fight.queue)]


def test_the_phase_chart():
    rows = [list(map(int, row.split())) for row in CHART.split(";")]
    assert [list(phases(speed, 0)) for speed in range(15)] == rows


def test_initiative_moves_phases_but_loses_none_and_never_moves_speed_zero():
    assert phases(4, 1) == (2, 5, 8, 11)
    assert phases(4, 7) == (1, 2, 3, 5)
    assert phases(4, -4) == (7, 10, 11, 12)
    assert phases(0, 5) == (12,)


@pytest.mark.parametrize(("dex", "speed"), [(1, 0), (3, 0), (8, 1), (10, 2), (13, 2), (18, 4)])
def test_speed_is_two_and_half_the_dexterity_modifier(dex, speed):
    assert read(play(FIGHTER | {"dex": dex}), "speed") == [speed]


def test_within_a_phase_speed_goes_first_then_dexterity_then_the_hero():
    foes = [
        block("Foe: Equal"),
        block("Foe: Deft", dex=11),
        block("Foe: Quick", dex=3, speed=3, initiative=0),
    ]
    table = fight(FIGHTER | {"dex": 10}, *foes, foes="Post, Equal, Deft, Quick")
    assert [name for phase, name in order(table) if phase == 12] == [
        *("Quick", "Deft", "Isaude", "Equal", "Post")
    ]


def test_a_latecomer_acts_in_what_is_left_of_the_round():
    bat = block("Foe: Bat", speed=4)
    table = fight(FIGHTER, bat, body="  - Shout\n    @enter Bat").choose("Shout")
    assert order(table) == [(9, "Bat"), (12, "Bat"), (12, "Isaude"), (12, "Post")]


@pytest.mark.parametrize(
    ("rolls", "damage"),
    [
        ([9], 0),
        ([10, 5], 7),
        ([18, 5], 7),
        ([19, 5, 5], 7),
        ([19, 6, 5], 10),
        ([20, 10, 5], 10),
        ([19, 11, 5], 14),
        ([20, 15, 5], 14),
        ([20, 16, 5, 7], 14),
    ],
)
def test_an_attack_and_the_critical_table(rolls, damage):
    table = fight().choose("Attack").roll(*rolls)
    assert (dealt(table), moment(table)) == (damage, (1, 12))


def test_a_threat_must_hit_but_a_natural_twenty_always_does():
    assert moment(fight(ac=30).choose("Attack").roll(19)) == (1, 12)
    assert dealt(fight(ac=30).choose("Attack").roll(20, 1, 1)) == 3


def test_the_menu_gives_exact_odds_with_the_fights_modifier():
    odds = fight(body="  modifier: -2 mud").option("Attack").trial.odds().grades
    assert odds[Grade.CRITICAL] == Fraction(2, 20) * Fraction(15, 20)
    assert odds[Grade.CRITICAL] + odds[Grade.SUCCESS] == Fraction(9, 20)


def test_a_hit_does_at_least_one_and_a_fighter_is_out_at_zero():
    table = fight(FIGHTER | {"str": 4}, hp=1, after="@end win: Won")
    assert table.choose("Attack").roll(18).ending == "Won"


def test_taking_ten_is_a_line_of_its_own_which_says_when_it_would_miss():
    assert dealt(fight().choose("Take 10").roll(4, dice="d8")) == 6
    short = fight(ac=14).option("Take 10")
    assert (short.trial.odds().chance, short.detail) == (0, "13 falls short of 14")


def test_taking_ten_at_an_attacks_prompt_needs_proficiency_and_halts_nothing():
    table = fight().choose("Attack")
    assert [(o.gives, o.worthwhile) for o in table.request.offers] == [("13, a hit", False)]
    assert dealt(take(table, 10).roll(4)) == 6
    untrained = fight(FIGHTER | {"gear": "spiked chain", "str": 10}, ac=2).choose("Attack")
    assert "spiked chain" in untrained.request.why
    assert untrained.request.offers == ()


def test_combat_focus_takes_fifteen_for_its_own_kind_of_attack():
    hero = FIGHTER | {"feats": "melee combat focus"}
    assert dealt(fight(hero, ac=18).choose("Take 15").roll(1, dice="d8")) == 3
    archer = hero | {"gear": "longbow", "dex": 18}
    assert fight(archer).choose("Attack").request.offers[0].words == "take 10"
    archer["feats"] = "ranged combat focus"
    assert fight(archer).choose("Attack").request.offers[0].words == "take 15"


def test_improved_focus_takes_twenty_with_a_roll_on_the_critical_table():
    hero = FIGHTER | {"feats": "melee combat focus, improved melee combat focus"}
    assert dealt(fight(hero, ac=23).choose("Take 20").roll(11, dice="d20").roll(3)) == 10
    assert dealt(take(fight(hero, ac=24).choose("Attack"), 20)) == 0


def test_only_a_steady_foe_takes_ten():
    assert fight(speed=3, attack=5).request.who == "Post"
    assert fight(speed=3, attack=5, steady="yes").hero.hp == 9


def test_the_worst_fumble():
    table = fight(speed=1, initiative=5).choose("Attack").roll(1, 1).roll(3, dice="d8")
    assert (table.hero.hp, table.request.against) == (5, 10 - 4)
    assert "Pick up the longsword" in foes_miss(table).labels
    assert not table.hero.in_fight.prone


@pytest.mark.parametrize("face", [2, 5])
def test_a_critical_fumble_drops_the_weapon_or_fells_the_unarmed(face):
    table = fight().choose("Attack").roll(1, face)
    assert "unarmed strike" in table.option("Attack").detail
    assert "longsword" in foes_miss(table.choose("Pick up")).option("Attack").detail
    assert "You fall prone." in fight({"class": "monk"}).choose("Attack").roll(1, face).text


@pytest.mark.parametrize("face", [6, 10])
def test_a_minor_fumble_makes_the_next_action_a_phase_late(face):
    table = fight(FIGHTER | {"initiative": 2}).choose("Attack").roll(1, face)
    assert moment(table) == (1, 11)
    assert moment(foes_miss(table.choose("Attack").roll(1, face))) == (2, 5)
    assert moment(miss(table)) == (2, 10)


@pytest.mark.parametrize("face", [11, 15])
def test_a_round_is_lost_recovering(face):
    assert moment(foes_miss(fight().choose("Attack").roll(1, face))) == (2, 12)


@pytest.mark.parametrize(("face", "weapon"), [(16, "unarmed"), (19, "unarmed"), (20, "crossbow")])
def test_off_balance_leaves_no_move_to_load_with(face, weapon):
    table = fight(FIGHTER | {"gear": "crossbow", "str": 10}).choose("Attack").roll(1, face)
    assert weapon in table.option("Attack").detail
    assert "crossbow" in miss(table).option("Attack").detail


def test_a_fumbled_check_in_a_fight_has_the_fights_consequence():
    table = fight(body="  - Leap\n    @check jump 5").choose("Leap").roll(1, 2)
    assert "Pick up the longsword" in table.labels


def wounded(*location, **more):
    """A sturdy hero who has just taken a wound, in phase 1."""
    table = fight(FIGHTER | {"hp": 50}, speed=1, initiative=11, **more)
    return table.roll(20, 16, *location)


def test_the_location_table():
    places = ["head", *["hands"] * 2, *["arms"] * 3, *["chest"] * 4, *["waist"] * 2, "vitals"]
    places += ["legs"] * 4 + ["foot"] * 2
    assert [wounded(face).hero.wounds for face in range(1, 20)] == [[place] for place in places]


def test_what_each_wound_does():
    assert [moment(wounded(face)) for face in (1, 13)] == [(1, 12)] * 2
    assert [wounded(face).choose("Attack").request.bonus for face in (2, 4)] == [1, 1]
    assert [read(wounded(face), "ac") for face in (7, 11)] == [[8], [8]]
    assert [sheet(wounded(face))["Phases"] for face in (14, 18)] == ["12", "12"]


def test_a_wound_outlasts_the_fight_and_healing_until_a_rest():
    table = wounded(7, hp=1, after="@heal 50\n- Sleep\n  @rest\n@set slept = 1").choose("Take 10")
    assert read(table, "ac", "wounds") == [8, 1]
    assert read(table.choose("Sleep"), "ac", "wounds") == [10, 0]


def test_a_twenty_for_location_lets_the_attacker_move_the_next_roll():
    def again(face):
        return fight().choose("Attack").roll(20, 20, 1, 20, face)

    assert again(13).labels == ["Waist", "Legs"]
    assert again(13).choose("Legs").other("Post").wounds == ["legs"]
    found = [again(face).other("Post").wounds for face in (1, 8, 19, 20)]
    assert found == [["hands"], ["chest"], ["foot"], ["foot"]]


def test_a_sneak_attack_needs_surprise_or_an_ally_and_is_not_multiplied():
    table = fight(ROGUE).choose("Attack").roll(18, 11, 4).roll(3, dice="d6")
    assert dealt(table) == (4 + 1) * 2 + 3
    assert "sneak" not in miss(miss(table)).option("Attack").detail
    helped = fight(ROGUE | {"level": 3}, OSK, before="@join Osk")
    assert "sneak 2d6" in miss(miss(miss(helped))).option("Attack").detail


def test_dodge_counts_against_one_foe():
    table = fight(FIGHTER | {"feats": "dodge"}, foes="Post x2", speed=3)
    assert table.request.against == 11
    assert table.roll(2).request.against == 10


def test_power_attack_trades_accuracy_for_damage_and_twice_with_both_hands():
    hero = FIGHTER | {"level": 3, "feats": "power attack", "gear": "greatsword"}
    table = fight(hero).choose("Another").choose("Greatsword").choose("Power attack 3 on Post")
    assert table.request.bonus == 2
    assert dealt(table.roll(11, 7)) == 7 + 3 + 6


def test_rage_costs_no_action_and_ends_in_fatigue():
    table = fight(FIGHTER | {"class": "barbarian"}).choose("Rage")
    assert read(table, "str", "hp", "will", "ac") == [18, 14, 2, 8]
    assert "Rage" not in table.labels
    while moment(table) < (5, 12):
        miss(table)
    assert read(table, "str") == [18]
    assert read(miss(table), "str", "dex", "hp") == [12, 8, 12]


def test_a_tireless_barbarian_still_rages_only_once_in_a_fight():
    table = fight(FIGHTER | {"class": "barbarian", "level": 17}, ac=60).choose("Rage")
    while moment(table) < (7, 6):
        miss(table)
    assert read(table, "str", "dex") == [14, 10]
    assert "Rage" not in table.labels


def test_rage_adds_to_stated_fortitude_and_will():
    hero = FIGHTER | {"class": "barbarian", "fortitude": 5, "reflex": 5, "will": 5}
    assert read(fight(hero).choose("Rage"), "fortitude", "reflex", "will") == [7, 5, 7]


def test_a_rage_that_ends_with_the_fight_puts_nobody_out():
    table = fight(FIGHTER | {"class": "barbarian"}, before="@hurt 11", hp=1).choose("Rage")
    assert table.choose("Attack").roll(2).choose("Attack").roll(2, 15).hero.hp == 2
    assert read(table.choose("Take 10"), "hp", "max_hp", "str") == [1, 12, 14]


def test_inspire_courage_helps_the_whole_side():
    table = fight(BARD | {"gear": "club"}, OSK, before="@join Osk").choose("Inspire")
    assert "Inspire courage" not in table.labels
    assert dealt(table.choose("Attack").roll(12, 2)) == 3
    assert (table.request.who, table.request.bonus) == ("Osk", 2)


def test_a_smite_adds_charisma_and_level_and_is_spent_even_on_a_miss():
    paladin = FIGHTER | {"class": "paladin", "cha": 16, "level": 2}
    table = fight(paladin, ac=20).choose("Smite")
    assert dealt(table.roll(13, 1)) == 1 + 2 + 2
    assert "Smite on Post" not in fight(paladin, ac=20).choose("Smite").roll(12).labels


@pytest.mark.parametrize(("enemy", "damage"), [("undead", 5), ("Post", 5), ("animal", 3)])
def test_a_favoured_enemy_takes_two_more(enemy, damage):
    ranger = FIGHTER | {"class": "ranger", "favoured enemy": enemy}
    assert dealt(fight(ranger, type="undead").choose("Take 10").roll(1)) == damage


@pytest.mark.parametrize(
    ("save", "face", "damage"),
    [("reflex half", 13, 7), ("reflex half", 14, 3)],
)
def test_a_spell_and_its_save(save, face, damage):
    table = fight({"class": "wizard", "int": 16}, SPELLS.replace("reflex half", save))
    assert dealt(table.choose("Cast Arc").roll(7, dice="2d6").roll(face, dice="d20")) == damage
    assert "1 left" in table.option("Cast Arc").detail


def test_an_ally_heals_and_a_foe_casts_unprompted():
    healer = block("Ally: Osk", {"class": "cleric"}, initiative=5)
    table = fight(FIGHTER, healer, SPELLS, before="@join Osk\n@hurt 8").roll(4, dice="d8")
    assert table.hero.hp == 7
    table = fight(FIGHTER, SPELLS, spells="Arc", speed=3).roll(6, dice="2d6")
    assert (table.request.who, table.request.why) == ("", "Reflex save")


def test_any_target_can_be_reached_from_a_short_menu():
    table = fight(foes="Post x9")
    assert len(table.labels) == 6
    table.choose("Another").choose("Unarmed").choose("Post 7").choose("Take 10").roll(3, dice="d3")
    assert table.other("Post 7").hp == 95


def test_up_to_speed_twelve_there_is_one_action_to_a_phase():
    assert phases(4, 8) == (1, 2, 3, 4)
    for speed in range(1, 13):
        for initiative in range(-14, 15):
            own = list(phases(speed, initiative))
            assert len(own) == len(set(own) & set(range(1, 13))) == speed


def test_past_twelve_only_the_speed_left_over_doubles_a_phase():
    assert list(phases(14, 3)) == sorted([*range(1, 13), 3, 9])


def moments(table, count):
    """When the hero's next few actions come."""
    found = [moment(foes_miss(table))]
    return found + [moment(miss(table)) for _ in range(count - 1)]


def test_an_action_made_late_in_phase_twelve_comes_in_the_next_round():
    assert moments(fight().choose("Attack").roll(1, 8), 4) == [(2, 1), (2, 6), (2, 12), (3, 6)]


def test_a_lone_action_made_late_leaves_a_round_empty():
    table = fight(FIGHTER | {"speed": 1}).choose("Attack").roll(1, 8)
    assert moments(table, 3) == [(3, 1), (3, 12), (4, 12)]


def test_a_late_action_takes_the_next_free_phase():
    table = fight(FIGHTER | {"speed": 4, "initiative": 8}).choose("Attack").roll(1, 8)
    assert moments(table, 4) == [(1, 3), (1, 4), (1, 5), (2, 1)]


def test_with_no_phase_free_a_late_action_is_lost():
    table = fight(FIGHTER | {"speed": 12}).choose("Attack").roll(1, 8)
    every = [(round, phase) for round in (1, 2) for phase in range(1, 13)]
    assert moments(table, 22) == every[2:]


def slipped(body=""):
    """A hero who can only move, with a tonic to drink and somewhere to run."""
    tonic = "## Item: Tonic\n@use\n  @heal 5"
    hero = FIGHTER | {"gear": "longsword, tonic"}
    body += "  - Shout\n    Hey!"
    table = fight(hero, tonic, body=body, after="@flee\n  @end draw: Gone")
    return table.choose("Attack").roll(1, 13)


def test_one_who_can_only_move_can_flee_and_do_nothing_else():
    table = slipped()
    assert (table.labels, table.request.items) == (["Recover", "Flee"], [])
    assert table.choose("Flee").ending == "Gone"


def test_recovering_lasts_a_round_and_asks_nothing_while_there_is_no_fleeing():
    table = foes_miss(slipped("  flee: after round 1\n"))
    assert (moment(table), table.labels) == ((2, 6), ["Recover", "Flee"])
    assert moment(table.choose("Recover")) == (2, 12)
    assert "Shout" in table.labels


def test_one_who_is_off_balance_cannot_both_get_up_and_attack():
    table = fight({"class": "monk"}, body="  - Vault\n    @check jump 5\n    @check climb 5")
    assert moment(foes_miss(table.choose("Vault").roll(1, 2, 1, 16))) == (2, 6)


@pytest.mark.parametrize("kind", ["construct", "elemental", "ooze", "plant", "Undead"])
def test_those_without_vitals_take_no_critical_or_sneak_attack(kind):
    table = fight(ROGUE, type=kind, ac=30)
    attack = table.option("Attack")
    assert (attack.detail, attack.trial.odds().critical) == ("rapier, d6+1 damage", 0)
    table.choose("Attack").roll(20).roll(4, dice="d6")
    assert (dealt(table), moment(table)) == (5, (1, 5))


def test_taking_twenty_finds_no_vitals_either():
    hero = FIGHTER | {"feats": "melee combat focus, improved melee combat focus"}
    assert dealt(fight(hero, type="ooze").choose("Take 20").roll(3, dice="d8")) == 5


def after_the_rage(table):
    while "rage ends" not in table.text:
        miss(table)
    return table


@pytest.mark.parametrize(
    ("gear", "raging", "tired"),
    [
        ("club", "+7 to hit, d6+5", "+4 to hit, d6+2"),
        ("greatclub", "+7 to hit, d6+6", "+4 to hit, d6+1"),
        ("javelin", "+5 to hit, d6+5", "+4 to hit, d6+2"),
        ("longbow", "+5 to hit, d6+3", "+4 to hit, d6+3"),
    ],
)
def test_rage_and_fatigue_move_a_stated_attack_as_they_would_any(gear, raging, tired):
    hero = {"class": "barbarian", "str": 14, "attack": 5, "damage": "1d6+3", "gear": gear}
    table = fight(hero).choose("Rage")
    assert sheet(table)[gear.title()] == f"{raging} damage"
    assert sheet(after_the_rage(table))[gear.title()] == f"{tired} damage"


def test_fatigue_lowers_whatever_is_stated_that_rests_on_dexterity():
    stated = {"ac": 15, "reflex": 4, "initiative": 0, "speed": 3, "will": 4, "fortitude": 4}
    table = after_the_rage(fight({"class": "barbarian", **stated}).choose("Rage"))
    assert read(table, *stated) == [14, 3, -1, 2, 4, 4]


@pytest.mark.parametrize(("harm", "out"), [(11, False), (12, True)])
def test_a_rage_that_runs_out_takes_its_hit_points_with_it(harm, out):
    body = f"  @round 2\n    @hurt {harm}"
    table = fight({"class": "barbarian"}, body=body, after="@lose\n  @end lose: Spent")
    after_the_rage(table.choose("Rage"))
    assert ("The fight is lost." in table.text) == out


@pytest.mark.parametrize(
    ("ranks", "able"), [(None, False), ("perform 2", False), ("perform (lute) 3", True)]
)
def test_it_takes_three_ranks_in_perform_to_inspire(ranks, able):
    assert ("Inspire courage" in fight(BARD | {"skills": ranks}).labels) == able
