"""What a fighter does with an action, when nobody chooses for them."""

import pytest

from solo.model.options import best
from solo.systems.twelve_phases.attacks import line_up
from solo.systems.twelve_phases.numbers import numbers_of
from tests.systems.twelve_phases.party import FIGHTER, block, fight, foes_miss, miss

FIRST = {"speed": 1, "initiative": 11}
"""One action a round, in phase 1."""
STURDY = FIGHTER | {"hp": 20}
CLERIC = {"class": "cleric", "gear": "heavy mace"}
WIZARD = {"class": "wizard", "str": 10, "gear": "dagger"}


def with_osk(osk, *parts, before="", **rest):
    """A fight in which the ally Osk acts first. Unless changed, he is +3 to hit for d8+2."""
    ally = block("Ally: Osk", FIGHTER | FIRST | osk)
    return fight(STURDY, ally, *parts, before=f"@join Osk\n{before}", **rest)


def foe(name, **lines):
    return block(f"Foe: {name}", {"hp": 100, "ac": 13, "speed": 0}, **lines)


def spell(name, **lines):
    return "\n".join([f"## Spell: {name}", *[f"{key}: {value}" for key, value in lines.items()]])


def advice(table):
    """What tactics would have the hero do."""
    return best(table.request.options).label


def once_cast(table):
    """All that is told by the end of Osk's spell, with every die low."""
    while "Osk casts" not in table.text:
        table.roll(table.request.dice.totals[1])
    return table.text


def power_attack(table):
    return -sum(term.value for term in table.request.terms if term.label == "power attack")


KNIT = spell("Knit", heal="1d8+1")
FELL_PAL = "  @round 1\n    @hurt Pal 99"


def test_a_fighter_attacks_the_foe_who_is_easier_to_hit():
    table = with_osk({}, foe("Crab", hp=90, ac=22), foes="Crab, Post")
    assert table.request.why == "longsword at Post"


def test_a_fighter_would_rather_fell_a_foe_than_dent_one_who_is_a_little_easier_to_hit():
    table = with_osk({}, foe("Rat", hp=6, ac=14), foes="Post, Rat")
    assert table.request.why == "longsword at Rat"


def test_among_foes_of_one_kind_a_fighter_goes_for_the_most_hurt():
    table = with_osk({"speed": 0, "dex": 11}, foes="Post x3")
    table.choose("Another").choose("Longsword").choose("Post 2").choose("Take 10").roll(8)
    assert table.choose("Attack").roll(2).request.why == "longsword at Post 2"


def test_in_a_crowd_a_fighter_looks_to_the_weakest():
    crowd = [foe("Ox"), foe("Bear"), foe("Rat", hp=5)]
    table = with_osk({}, *crowd, foes="Post, Ox, Bear, Rat")
    assert table.request.why == "longsword at Rat"


def test_a_fighter_leaves_alone_a_foe_who_is_out():
    table = with_osk({}, foe("Rat", hp=5), foes="Rat, Post", body="  @round 1\n    @hurt Rat 5")
    assert table.request.why == "longsword at Post"


def test_foes_spread_their_blows_however_weak_one_of_the_party_is():
    table = with_osk({"speed": 0, "hp": 1}, foes="Post x2", **FIRST)
    assert [table.request.why, table.roll(2).request.why] == ["attack at you", "attack at Osk"]


def test_an_ally_attacks_the_foe_whom_the_hero_names():
    table = with_osk({"speed": 0, "dex": 11}, foe("Rat", hp=5), foes="Post, Rat")
    table.choose("Osk: attack Post").choose("Guard").choose("Guard")
    assert table.request.why == "longsword at Post"


def test_a_foe_casts_at_the_ally_who_covers_the_hero():
    table = with_osk({"speed": 0}, spell("Sting", damage=3), spells="sting")
    table.choose("Osk: cover me").choose("Guard").choose("Guard")
    assert (table.hero.hp, table.other("Osk").hp) == (20, 7)


def test_a_quick_hero_trips_a_slow_foe_and_a_slow_hero_does_not_trip_a_quick_one():
    assert advice(fight(FIGHTER | {"speed": 4}, ac=14)) == "Trip Post"
    assert advice(foes_miss(fight(speed=4, ac=14))) == "Attack Post"


def test_a_quick_hero_disarms_a_slow_foe_unless_it_has_another_weapon():
    quick = FIGHTER | {"speed": 4}
    assert advice(fight(quick, legs=0, gear="club")) == "Disarm Post"
    assert advice(fight(quick, legs=0, gear="club, dagger")) == "Take 10 on Post"


def test_with_accuracy_to_spare_a_hero_fights_defensively_when_a_blow_is_coming():
    table = fight(ac=9, legs=0)
    assert advice(table) == "Take 10 on Post"
    assert advice(table.choose("Take 10").roll(1)) == "Fight Post defensively"


def test_a_quick_hero_guards_only_in_the_action_before_a_slow_foes_blow():
    table = fight(FIGHTER | {"speed": 4, "ac": 16}, ac=14, legs=0)
    advised = [advice(table), *[advice(miss(table)) for _ in range(3)]]
    assert advised == ["Attack Post"] * 3 + ["Guard"]


def test_a_disarmed_foe_goes_for_the_weapon_whose_damage_is_stated_however_strong_its_fists():
    table = fight(gear="club", str=20).choose("Disarm").roll(20).choose("Guard")
    assert "Post picks up the club." in table.text


def test_harm_a_round_counts_each_action_and_a_spell_while_it_lasts():
    table = fight(FIGHTER | {"spells": "bolt"}, spell("Bolt", damage=20))
    combat, post = table.adventure.rules.combat, table.other("Post")
    assert combat.harm_a_round(table.world, table.hero, post) == 20 + 6.5
    assert combat.harm_a_round(table.world, post, table.hero) == pytest.approx(0.55)


@pytest.mark.parametrize(
    ("osk", "weapon"),
    [
        ({"gear": "dagger, greatsword, club"}, "greatsword"),
        ({"gear": "longsword, shortbow", "str": 10, "dex": 18}, "shortbow"),
        ({"gear": "longsword, club", "class": "wizard"}, "club"),
        ({"gear": "dagger", "class": "monk"}, "unarmed strike"),
    ],
    ids=["the most damage", "the surer aim", "proficiency", "a monk's fists"],
)
def test_a_fighter_uses_the_weapon_that_does_most(osk, weapon):
    assert with_osk(osk).request.why == f"{weapon} at Post"


def test_of_two_weapons_that_would_each_fell_a_foe_a_fighter_uses_the_heavier():
    assert with_osk({"gear": "club, battleaxe"}, hp=2).request.why == "battleaxe at Post"


@pytest.mark.parametrize(("armour_class", "traded"), [(2, 3), (22, 0)])
def test_a_fighter_trades_for_damage_only_the_accuracy_that_is_to_spare(armour_class, traded):
    table = with_osk({"level": 3, "feats": "power attack"}, ac=armour_class)
    assert power_attack(table) == traded


def test_a_steady_fighter_takes_ten_where_it_hits_and_rolls_where_it_does_not():
    assert "taking 10" in with_osk({"steady": "yes"}, ac=13).text
    assert with_osk({"steady": "yes"}, ac=14).request.why == "longsword at Post"


def test_a_paladin_smites():
    table = with_osk({"class": "paladin", "cha": 16})
    assert "smite" in [term.label for term in table.request.terms]


def test_a_paladin_smites_the_foe_who_is_the_better_target():
    table = with_osk({"class": "paladin", "cha": 16}, foe("Crab", hp=90, ac=22), foes="Crab, Post")
    assert table.request.why == "longsword at Post"
    assert "smite" in [term.label for term in table.request.terms]


def test_a_paladin_smites_without_a_roll_where_only_the_smite_makes_ten_enough():
    assert advice(fight(FIGHTER | {"class": "paladin", "cha": 16}, ac=16)) == (
        "Take 10, smite on Post"
    )


def test_a_wizard_casts_the_spell_that_does_most():
    spells = [spell("Spark", damage="1d4"), spell("Bolt", damage="3d6"), spell("Sting", damage=2)]
    assert "Osk casts Bolt on Post." in once_cast(with_osk(WIZARD, *spells))


def test_a_caster_with_a_good_weapon_does_not_bother_with_a_feeble_spell():
    assert with_osk(CLERIC, spell("Sting", damage=1)).request.why == "heavy mace at Post"


def test_a_wizard_casts_at_the_foe_with_the_worse_save():
    bolt = spell("Bolt", damage="3d6", save="reflex half")
    table = with_osk(WIZARD, bolt, foe("Cat", hp=90, reflex=10), foes="Cat, Post")
    assert "Osk casts Bolt on Post." in once_cast(table)


def test_against_a_good_save_a_wizard_casts_the_spell_that_it_only_halves():
    dread = spell("Dread", damage="4d6", save="will negates")
    ache = spell("Ache", damage="3d6", save="will half")
    assert "Osk casts Ache" in once_cast(with_osk(WIZARD, dread, ache, will=8))
    assert "Osk casts Dread" in once_cast(with_osk(WIZARD, dread, ache, will=-8))


def test_a_healer_heals_a_friend_who_is_down_to_half():
    assert "Osk casts Knit on you." in once_cast(with_osk(CLERIC, KNIT, before="@hurt 10"))


@pytest.mark.parametrize("before", ["", "@hurt 1", "@hurt 9"])
def test_a_healer_fights_on_while_everyone_has_more_than_half(before):
    assert with_osk(CLERIC, KNIT, before=before).request.why == "heavy mace at Post"


def test_a_healer_does_not_spend_a_great_cure_on_a_scratch():
    table = with_osk(CLERIC, spell("Renew", heal="10d8"), before="@hurt 2")
    assert table.request.why == "heavy mace at Post"


def test_a_healer_heals_whoever_needs_it_most():
    table = with_osk(CLERIC, KNIT, before="@hurt 3\n@hurt Osk 6")
    assert "Osk casts Knit." in once_cast(table)


def test_a_healer_raises_a_friend_who_is_out():
    table = with_osk(CLERIC, KNIT, block("Ally: Pal"), before="@join Pal", body=FELL_PAL)
    assert "Osk casts Knit on Pal." in once_cast(table)


def test_a_healer_uses_the_greater_cure_on_a_deep_wound():
    table = with_osk(CLERIC, KNIT, spell("Renew", heal="3d8"), before="@hurt 18")
    assert "Osk casts Renew on you." in once_cast(table)


def test_a_barbarian_rages_and_then_attacks_in_the_same_action():
    table = with_osk({"class": "barbarian"})
    assert "Osk rages" in table.text
    assert (table.request.who, table.world.fight.turn.phase) == ("Osk", 1)


def test_a_barbarian_puts_off_a_rage_that_would_bar_a_better_spell():
    table = with_osk({"class": "barbarian", "spells": "bolt"}, spell("Bolt", damage="6d6"))
    assert "Osk casts Bolt" in once_cast(table)
    assert "rages" not in table.text


def test_a_wizard_whose_armour_spoils_most_spells_uses_a_weapon():
    spark = spell("Spark", damage="1d4")
    assert "Osk casts Spark" in once_cast(with_osk(WIZARD, spark, ac=10))
    burdened = WIZARD | {"gear": "dagger, half-plate, tower shield", "attack": 0}
    assert with_osk(burdened, spark, ac=10).request.why == "dagger at Post"


def test_a_barbarian_saves_the_rage_when_one_blow_should_end_the_fight():
    assert "rages" not in with_osk({"class": "barbarian"}, hp=1).text


def test_a_bard_inspires_courage_for_a_long_fight_and_not_for_a_short_one():
    assert "Osk inspires courage" in with_osk({"class": "bard"}, hp=100).text
    assert with_osk({"class": "bard"}, hp=5).request.why == "longsword at Post"


def disarmed(gear):
    """Osk fumbles his first attack and drops his weapon, and then has another action."""
    return with_osk({"gear": gear, "speed": 2}).roll(1, 2)


def test_a_fighter_with_only_fists_left_picks_up_the_weapon():
    assert "Osk picks up the greatsword." in disarmed("greatsword").text


def test_a_fighter_with_a_weapon_as_good_leaves_the_dropped_one():
    table = disarmed("longsword, battleaxe")
    assert "picks up" not in table.text
    assert table.request.why == "battleaxe at Post"


@pytest.mark.parametrize(
    ("face", "location"),
    [(13, "legs"), (14, "legs"), (12, "vitals"), (2, "head"), (7, "arms")],
)
def test_given_the_choice_a_fighter_takes_speed_then_an_action_then_aim(face, location):
    table = with_osk({}).roll(20, 20, 1, 20, face)
    assert table.other("Post").wounds == [location]


def test_an_ally_puts_an_ability_point_where_it_raises_a_modifier():
    table = with_osk({"level": 3, "str": 16, "wis": 11, "con": 13}, before="@level Osk")
    assert [table.other("Osk").scores[name] for name in ("str", "con", "wis")] == [16, 14, 11]


def test_a_defence_is_weighed_against_every_shot_of_a_volley():
    table = fight(gear="shortbow", feats="rapid shot")
    content, archer = table.adventure.rules.content, table.other("Post")
    bow = numbers_of(content, archer).in_hand
    volley = line_up(content, table.world, archer, bow, table.hero).as_volley()
    # At -2, a shot needs 12 against armour class 10, and 16 against 14.
    assert [shot.chance() for shot in volley.sequence()] == [0.45, 0.45]
    assert [shot.chance() for shot in volley.against_more(4).sequence()] == [0.25, 0.25]
