from fractions import Fraction

import pytest

from solo.model.grades import Grade
from solo.systems.twelve_phases.phases import phases
from tests.systems.twelve_phases.party import (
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
    assert [phases(speed, 0) for speed in range(15)] == rows


def test_initiative_moves_phases_but_loses_none_and_never_moves_speed_zero():
    assert phases(4, 1) == [2, 5, 8, 11]
    assert phases(4, 7) == [1, 1, 2, 5]
    assert phases(4, -4) == [7, 10, 12, 12]
    assert phases(0, 5) == [12]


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
    assert table.choose("Attack").roll(18, 1).ending == "Won"


def test_taking_ten_is_a_line_of_its_own_only_where_it_would_hit():
    table = fight()
    assert table.labels == ["Take 10 on Post", "Attack Post", "Another weapon, spell or target..."]
    assert dealt(table.choose("Take 10").roll(4, dice="d8")) == 6
    assert "Take 10 on Post" not in fight(ac=14).labels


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
    table = (
        wounded(7, hp=1, after="@heal 50\n- Sleep\n  @rest\n@set slept = 1")
        .choose("Take 10")
        .roll(1)
    )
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


def test_the_end_of_a_rage_puts_nobody_out():
    table = fight(FIGHTER | {"class": "barbarian"}, before="@hurt 11", hp=1).choose("Rage")
    assert table.choose("Attack").roll(2).choose("Attack").roll(2, 15).hero.hp == 2
    assert read(table.choose("Take 10").roll(1), "hp", "max_hp", "str") == [1, 12, 14]


def test_inspire_courage_helps_the_whole_side():
    table = fight({"class": "bard", "gear": "club"}, OSK, before="@join Osk").choose("Inspire")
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
    [("reflex half", 13, 7), ("reflex half", 14, 3), ("reflex 5 negates", 5, 0)],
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
    assert len(table.labels) == 3
    table.choose("Another").choose("Unarmed").choose("Post 7").choose("Take 10").roll(3, dice="d3")
    assert table.other("Post 7").hp == 95
