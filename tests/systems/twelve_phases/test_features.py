"""Class features, fighting feats and standard spells in a fight, with the SRD's figures."""

import pytest

from solo.model.requests import Choose
from tests.systems.twelve_phases.party import (
    FIGHTER,
    ROGUE,
    SPELLS,
    fight,
    foes_miss,
    miss,
    play,
    read,
    sheet,
)

TWO_HANDS = FIGHTER | {"feats": "two-weapon fighting", "gear": "longsword, dagger, heavy shield"}
EXPERT = FIGHTER | {"level": 3, "feats": "combat expertise"}
WIZARD = {"class": "wizard", "int": 16, "level": 5}
EARLY = {"speed": 1, "initiative": 11}
"""A foe who acts in the first phase, and only then."""


def lost(table, name="Post"):
    return table.other(name).max_hp - table.other(name).hp


def test_two_weapons_are_at_minus_2_with_half_strength_in_the_off_hand_and_no_shield():
    table = fight(TWO_HANDS).choose("Two weapons")
    assert table.request.bonus == 1
    assert table.roll(15).roll(4, dice="d8").request.bonus == 1
    assert lost(table.roll(15).roll(3, dice="d4")) == (4 + 2) + (3 + 1)
    assert read(table, "ac") == [10]


def test_a_second_weapon_that_is_not_light_costs_4():
    table = fight(TWO_HANDS | {"gear": "longsword x2"}).choose("Two weapons")
    assert table.request.bonus == 3 - 4


def test_improved_two_weapon_fighting_adds_an_attack_at_minus_5():
    feats = "two-weapon fighting, improved two-weapon fighting, two-weapon defense"
    table = fight(TWO_HANDS | {"feats": feats}).choose("Two weapons").roll(2, 2)
    assert table.request.bonus == 3 - 2 - 5
    assert read(table, "ac") == [11]


def test_a_fumble_ends_a_volley():
    table = fight(TWO_HANDS).choose("Two weapons").roll(1, 17)
    assert isinstance(table.request, Choose)
    assert not any("wo weapons" in label for label in table.labels)


@pytest.mark.parametrize(
    ("gear", "feats", "is_offered"),
    [("longbow", "", True), ("crossbow", "", False), ("crossbow", ", rapid reload", True)],
)
def test_rapid_shot_needs_a_weapon_that_is_quick_to_load(gear, feats, is_offered):
    table = fight({"class": "fighter", "gear": gear, "feats": f"rapid shot{feats}"})
    assert ("Rapid shot on Post" in table.labels) == is_offered


@pytest.mark.parametrize(("level", "bonus"), [(1, 0 - 2), (5, 3 - 1), (9, 6)])
def test_a_flurry_gets_easier(level, bonus):
    table = fight({"class": "monk", "level": level}, ac=30).choose("Flurry")
    assert (table.request.bonus, table.roll(2).request.bonus) == (bonus, bonus)


@pytest.mark.parametrize(
    ("feats", "felled"), [("dodge", 1), ("cleave", 2), ("cleave, great cleave", 3)]
)
def test_cleave(feats, felled):
    table = fight(FIGHTER | {"feats": feats}, foes="Post x4", hp=1, ac=5)
    table.choose("Attack").roll(*[10] * felled)
    assert sum(who.hp == 0 for who in table.world.others.values()) == felled
    assert isinstance(table.request, Choose) == (felled < 3)


def test_expertise_trades_base_attack_for_armour_class_until_the_next_action():
    table = fight(EXPERT, ac=20, speed=1, initiative=3).choose("with expertise")
    assert table.request.bonus == 5 - 3
    assert table.roll(2).request.against == 13
    assert read(foes_miss(table), "ac") == [10]


def test_improved_trip_adds_4_and_a_blow():
    table = fight(FIGHTER | {"feats": "improved trip"}).choose("Trip")
    assert table.request.bonus == 6
    assert lost(table.roll(19).roll(5, dice="d8")) == 7


def test_a_feint_takes_only_the_move_and_earns_one_sneak_attack():
    table = foes_miss(fight(ROGUE | {"dex": 10, "feats": "improved feint"}, **EARLY))
    assert "sneak" not in table.option("Attack").detail
    table.choose("Feint").roll(2)
    assert "sneak d6" in table.option("Attack").detail
    assert "Feint at Post" not in table.labels
    assert "sneak" not in miss(table).option("Attack").detail


def test_stunning_fist():
    table = fight({"class": "monk", "wis": 16}, ac=20).choose("Stunning").roll(20, 1, 3)
    assert table.request.against == 13
    assert table.roll(2).other("Post").situation.has("stunned")
    assert sheet(table)["Stunning fist"] == "0 of 1 left"


def test_a_monk_deflects_one_shot_in_a_round():
    table = fight({"class": "monk", "level": 2}, gear="shortbow", speed=2, initiative=11)
    assert table.roll(15, 15).hero.hp == 16 - 1


@pytest.mark.parametrize(("level", "taken"), [(6, 5), (7, 4), (10, 3)])
def test_a_barbarians_damage_reduction(level, taken):
    table = fight({"class": "barbarian", "level": level}, damage=5, **EARLY).roll(15)
    assert table.hero.max_hp - table.hero.hp == taken


def test_a_foes_damage_reduction_can_stop_a_blow():
    assert lost(fight(damage_reduction=5).choose("Attack").roll(15, 2)) == 0


@pytest.mark.parametrize(("level", "is_caught"), [(1, True), (2, False)])
def test_uncanny_dodge(level, is_caught):
    table = fight({"class": "barbarian", "level": level}, **EARLY, **{"class": "rogue"}).roll(15)
    assert ("sneak" in getattr(table.request, "why", "")) == is_caught


@pytest.mark.parametrize(
    ("name", "level", "save", "taken"),
    [("rogue", 1, 19, 2), ("rogue", 2, 19, 0), ("rogue", 2, 2, 4), ("monk", 9, 2, 2)],
)
def test_evasion(name, level, save, taken):
    table = fight({"class": name, "level": level}, SPELLS, spells="Arc", **EARLY).roll(4, save)
    assert table.hero.max_hp - table.hero.hp == taken


def test_a_foe_keeps_to_the_first_feature_of_its_class():
    table = fight(hp=None, ac=None, speed=None, level=10, **{"class": "barbarian"})
    assert (table.other("Post").speed, table.other("Post").damage_reduction) == (2, 0)


@pytest.mark.parametrize(("hp", "dc", "is_destroyed"), [(24, 4, True), (72, 16, False)])
def test_turning(hp, dc, is_destroyed):
    table = fight({"class": "cleric", "level": 4}, foes="Post x2", type="undead", hp=hp)
    assert table.choose("Turn").request.against == dc
    post = table.roll(dc).other("Post 1")
    assert (post.hp == 0, post.situation.has("hindered")) == (is_destroyed, not is_destroyed)


@pytest.mark.parametrize("foe", [{"type": "undead", "hp": 61}, {"hp": 10}])
def test_neither_the_mighty_nor_the_living_can_be_turned(foe):
    assert "Turn Post" not in fight({"class": "cleric"}, **foe).labels


def test_a_paladin_lays_on_hands_by_the_point_and_has_grace():
    table = play({"class": "paladin", "level": 3, "cha": 14}, "@hurt 4").choose("Lay on hands")
    assert read(table, "hp", "will") == [30, 1 + 2]
    assert sheet(table)["Lay on hands"] == "2 of 6 left"


@pytest.mark.parametrize(("label", "taken"), [("festering", 0), ("bleeding", 2)])
def test_divine_health(label, taken):
    table = fight({"class": "paladin", "level": 3}, before=f"@make ailing 3, {label}")
    assert table.hero.hp == 30 - taken


def test_a_bear_has_claws_and_no_gear_or_spells():
    druid = {"class": "druid", "level": 5, "wis": 16, "gear": "club, leather", "spells": "entangle"}
    table = fight(druid).choose("black bear")
    assert read(table, "str", "ac") == [19, 12]
    assert "d4+4 then d4+4 then d6+2" in table.option("claws and bite").detail
    assert not any("Cast" in label for label in table.labels)


def test_a_crippling_strike_saps_strength():
    table = fight(ROGUE | {"level": 9}, before="@advance").choose("Crippling")
    assert table.choose("Attack").roll(10, 10).other("Post").score("str") == 8


def test_a_fireball_is_rolled_once_and_each_foe_saves():
    table = fight(WIZARD | {"spells": "fireball"}, foes="Post x2").choose("Fireball")
    assert table.roll(20, dice="5d6").request.against == 10 + 3 + 3
    table.roll(2, 19)
    assert (lost(table, "Post 1"), lost(table, "Post 2")) == (20, 10)


def test_spells_of_one_level_share_their_uses():
    table = fight(WIZARD | {"spells": "magic missile, mage armour"}).choose("Mage armour")
    assert read(table, "ac") == [14]
    assert table.option("Magic missile").detail == "3d4+3 damage, 3 left"


def test_a_boon_ends_with_the_fight():
    table = fight(WIZARD | {"spells": "haste"}, body="  - Go\n    @stop win").choose("Haste")
    assert read(table, "speed", "ac") == [3, 11]
    assert read(table.choose("Go"), "speed", "ac") == [2, 10]


def test_hold_person_is_for_humanoids():
    wizard = WIZARD | {"spells": "hold person", "feats": "spell focus"}
    assert "Cast Hold person on Post" not in fight(wizard, type="animal").labels
    table = fight(wizard, type="humanoid").choose("Hold person")
    assert table.request.against == 10 + 3 + 3 + 1
    assert table.roll(2).other("Post").situation.has("stunned")


@pytest.mark.parametrize(("hp", "spell"), [(1000, "haste"), (20, "fireball")])
def test_tactics_prepare_only_for_a_long_fight(hp, spell):
    table = fight(WIZARD | {"spells": "haste, fireball, magic missile"}, hp=hp)
    assert max(table.request.options, key=lambda one: one.worth or 0).name.lower() == spell
