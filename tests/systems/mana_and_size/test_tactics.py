"""Here, a fighter does this. Foes, allies and the careful playtester all choose in the same way."""

import pytest

from solo.model.options import best
from solo.model.world import Turn
from solo.rulebook.combat import Actor
from solo.systems.mana_and_size import menu
from solo.systems.mana_and_size.fighter import Fighter
from tests.systems.mana_and_size.people import fight, foe, graded


def hero(more):
    """Every stat is 2, so each roll is 2 + the skill, and each hit is 2 + the weapon."""
    return foe("Hild", more, "Hero")


def mage(arts, mana=8, gathering=3, more=""):
    return hero(f"skills: {arts}, mana gathering {gathering}\nmana: {mana}\n{more}")


def ally(name, hp=14):
    return foe(name, f"hp: {hp}", "Ally")


SWORDSMAN = hero("skills: melee 4\ngear: sword")
"""+6 to hit, for 5 damage."""
HEALER = mage("flesh 12", mana=3)
"""+14 with minor and major spells, and no mana for greater ones."""
UNHEXABLE = "immune: stunned, exposed, hindered, ailing"
OGRE = foe("Ogre", f"hp: 90\nknockdown: 90\n{UNHEXABLE}")
KNIGHT = foe("Knight", f"hp: 90\nknockdown: 90\ndefence: 20\ngear: plate\n{UNHEXABLE}")
"""A minor spell is as hard to land on him as a major one, and does 1 damage to the other's 6."""


def decision(table, who=None):
    """The label of what a fighter would do now. The hero is judged as an ally would be."""
    world, who = table.world, who or table.hero
    actor = Actor(world, world.fight, Turn(who.id), who)
    return best(menu.shortlist(Fighter(table.adventure.rules.content, actor))).label


def test_a_fighter_takes_the_heavier_weapon():
    table = fight("Ogre", OGRE, hero("gear: knife, axe, club"))
    assert decision(table) == "Attack Ogre with axe"


def test_an_archer_takes_the_bow_over_a_heavier_weapon_that_would_miss():
    archer = hero("skills: ranged 5\ngear: greatsword, bow")
    assert decision(fight(more=foe(more="defence: 18"), hero=archer)) == "Attack Bandit with bow"


def test_a_fighter_gives_up_a_point_of_damage_for_frequent_criticals():
    rapier = "## Item: Rapier\nlike: sword\ncritical: 12-20"
    table = fight("Ogre", OGRE + rapier, hero("gear: axe, rapier"))
    assert decision(table) == "Attack Ogre with Rapier"


@pytest.mark.parametrize("protection", ["defence: 20", "gear: plate"])
def test_a_fighter_goes_for_the_foe_who_is_less_protected(protection):
    table = fight("Guard, Bandit", foe("Guard", protection) + foe(), SWORDSMAN)
    assert decision(table) == "Attack Bandit with sword"


def test_a_fighter_finishes_a_foe_who_is_one_hit_from_out():
    table = fight("Ogre, Rat", OGRE + foe("Rat", "hp: 5"), SWORDSMAN)
    assert decision(table) == "Attack Rat with sword"


def test_a_fighter_does_not_waste_a_great_blow_on_a_gnat():
    table = fight("Gnat, Ogre", foe("Gnat", "hp: 1") + OGRE, hero("damage: 12"))
    assert decision(table) == "Attack Ogre unarmed"


def test_a_fighter_goes_for_the_foe_whom_a_hit_would_knock_down():
    table = fight("Bandit, Imp", foe() + foe("Imp", "knockdown: 4"), SWORDSMAN)
    assert decision(table) == "Attack Imp with sword"


def test_a_fighter_does_not_count_on_knocking_down_a_foe_who_is_down():
    # Down, the imp has the same defence as the sprite.
    foes = foe("Imp", "knockdown: 4\ndefence: 15") + foe("Sprite", "knockdown: 4")
    table = fight("Imp, Sprite", foes, SWORDSMAN)
    table.other("Imp").down = True
    assert decision(table) == "Attack Sprite with sword"


def test_a_fighter_keeps_to_the_most_hurt_of_a_kind():
    table = fight("Ogre x3", OGRE, SWORDSMAN)
    table.other("Ogre 2").hp = 60
    assert decision(table) == "Attack Ogre 2 with sword"


def test_a_fighter_finds_the_weakest_in_a_crowd_of_many_kinds():
    names = ["Ogre", "Troll", "Bear", "Boar"]
    foes = "".join(foe(name, "hp: 90") for name in names) + foe("Rat", "hp: 5")
    table = fight(", ".join([*names, "Rat"]), foes, SWORDSMAN)
    assert decision(table) == "Attack Rat with sword"


def test_a_lone_foe_goes_for_the_hero_though_an_ally_is_nearly_out():
    table = fight(more=foe() + ally("Pal", hp=2), hero=SWORDSMAN, before="@join Pal")
    assert "Bandit misses you." in table.choose("sword").roll(3, 3, 3).text


def test_two_foes_take_one_opponent_each():
    table = fight("Bandit x2", foe() + ally("Pal"), SWORDSMAN, before="@join Pal")
    table.choose("sword").roll(3, 3, 3, 3)
    assert "Bandit 1 misses you." in table.text
    assert "Bandit 2 misses Pal." in table.text


def test_an_ally_attacks_the_foe_they_are_told_to_and_not_the_easier():
    table = fight("Knight, Ogre", KNIGHT + OGRE + ally("Pal"), SWORDSMAN, before="@join Pal")
    table.choose("Pal: attack Knight").choose("guard").roll(3)
    assert "Pal misses Knight." in table.text


TROLL = foe("Troll", "hp: 90\nknockdown: 90")
CHAMPION = foe("Champion", "attack: 10\ndamage: 9", "Ally")


@pytest.mark.parametrize("art", ["air", "light", "water"])
def test_a_weak_mage_hexes_for_a_strong_friend(art):
    table = fight("Troll", TROLL + CHAMPION, mage(f"{art} 6"), before="@join Champion")
    assert decision(table) == f"Hex Troll with minor {art}"


def test_a_lone_mage_does_not_trade_turns_with_a_lone_foe():
    assert decision(fight("Troll", TROLL, mage("air 6"))) == "Cast minor air at Troll"


def test_a_mage_sets_fire_to_a_foe_once_and_then_throws_flames():
    table = fight("Troll", TROLL, mage("fire 4"))
    assert decision(table) == "Hex Troll with minor fire"
    assert decision(table.choose("Hex").roll(15, 3)) == "Cast minor fire at Troll"


@pytest.mark.parametrize("art", ["fire", "light", "water", "earth"])
def test_a_mage_wastes_no_hex_where_one_hit_ends_the_fight(art):
    table = fight("Rat", foe("Rat", "hp: 4"), mage(f"{art} 6"))
    assert decision(table) == f"Cast minor {art} at Rat"


def test_a_mage_hinders_the_foe_who_does_the_harm():
    foes = TROLL + foe("Brute", "hp: 90\nattack: 8\ndamage: 9")
    assert decision(fight("Troll, Brute", foes, mage("water 5"))) == "Hex Brute with minor water"


def test_harm_a_round_is_that_of_the_best_attack_that_can_be_made_now():
    def harm(table):
        combat = table.adventure.rules.combat
        return combat.harm_a_round(table.world, table.hero, table.other("Ogre"))

    # Against 13, +6 hits on 85 throws in 100, and 10 of those are criticals. +2 has 55 and 1.
    assert harm(fight("Ogre", OGRE, SWORDSMAN)) == pytest.approx(5 * 0.95)
    assert harm(fight("Ogre", OGRE, mage("fire 4"))) == pytest.approx(4 * 0.95)
    spent = fight("Ogre", OGRE, mage("fire 4"), before="@set mana = 0")
    assert harm(spent) == pytest.approx(2 * 0.56)


@pytest.mark.parametrize(("rating", "level"), [(4, "minor"), (14, "major")])
def test_a_mage_casts_the_strongest_spell_that_is_likely_to_work(rating, level):
    assert decision(fight("Ogre", OGRE, mage(f"fire {rating}"))) == f"Cast {level} fire at Ogre"


def test_a_mage_casts_with_the_better_art():
    table = fight("Ogre", OGRE, mage("fire 1, frost 4, air 2"))
    assert decision(table) == "Cast minor frost at Ogre"


def test_a_mage_casts_at_the_foe_who_is_less_protected():
    table = fight("Knight, Ogre", KNIGHT + OGRE, mage("fire 4"))
    assert decision(table) == "Cast minor fire at Ogre"


def test_a_mage_saves_mana_when_a_sword_is_nearly_as_sure():
    # Either puts the rat out. The spell hits 99 times in 100, and the sword 97.
    swordmage = mage("fire 6, melee 5", more="gear: sword")
    table = fight("Rat", foe("Rat", "hp: 4\ndefence: 11"), swordmage)
    assert decision(table) == "Attack Rat with sword"


@pytest.mark.parametrize(
    ("foes", "spell"), [("Ogre", "major fire at Ogre"), ("Ogre x4", "dramatic fire at every foe")]
)
def test_a_mage_risks_a_grand_spell_only_against_a_crowd(foes, spell):
    assert decision(fight(foes, OGRE, mage("fire 16"))) == f"Cast {spell}"


@pytest.mark.parametrize(
    ("hurt", "expected"), [(14, "Cast major flesh at Ogre"), (15, "Heal yourself with major flesh")]
)
def test_a_healer_heals_at_half_hit_points_and_not_before(hurt, expected):
    table = fight("Ogre", OGRE, mage("flesh 12", mana=3, more="hp: 30"), before=f"@hurt {hurt}")
    assert decision(table) == expected


def test_a_healer_heals_the_friend_who_is_badly_hurt_and_not_one_who_is_small():
    friends = ally("Page", hp=6) + ally("Pal", hp=30)
    before = "@join Page\n@join Pal\n@hurt Page 1\n@hurt Pal 20"
    table = fight("Knight", KNIGHT + friends, HEALER, before=before)
    assert decision(table) == "Heal Pal with major flesh"


def test_a_healer_casts_no_more_than_the_wound_needs():
    # The golem is no use as a target, and a minor spell fills the page's hit points.
    others = foe("Golem", f"hp: 90\narmour: 50\n{UNHEXABLE}") + ally("Page", hp=6)
    table = fight("Golem", others, HEALER, before="@join Page\n@hurt Page 4")
    assert decision(table) == "Heal Page with minor flesh"


def test_a_novice_healer_keeps_to_the_spell_that_is_likely_to_work():
    table = fight("Knight", KNIGHT, mage("flesh 3"), before="@hurt 12")
    assert decision(table) == "Heal yourself with minor flesh"


def test_a_healer_saves_mana_when_a_sword_does_nearly_as_much_good():
    # Healing the page and putting the rat out are worth the same, and the spell is a shade surer.
    others = foe("Rat", "hp: 1\ndefence: 11") + ally("Page", hp=8)
    paladin = mage("flesh 6, melee 5", more="gear: sword")
    table = fight("Rat", others, paladin, before="@join Page\n@hurt Page 4")
    assert decision(table) == "Attack Rat with sword"


def test_a_healer_heals_the_whole_side_when_all_are_badly_hurt():
    before = "@join Pal\n@join Page\n@hurt 12\n@hurt Pal 12\n@hurt Page 12"
    table = fight("Ogre", OGRE + ally("Pal") + ally("Page"), mage("flesh 20"), before=before)
    assert decision(table) == "Heal your side with dramatic flesh"


def test_a_healer_gives_up_after_three_healings_in_a_fight():
    table = fight("Knight", KNIGHT, mage("flesh 12", mana=20), before="@hurt 12")
    for _ in range(3):
        assert decision(table) == "Heal yourself with major flesh"
        # The spell fails, and the knight misses.
        table.choose("Heal yourself with major flesh").roll(3, 3)
    assert decision(table) == "Cast major flesh at Knight"


@pytest.mark.parametrize(("art", "hurt"), [("fire", 0), ("flesh", 12)])
def test_a_mage_with_no_mana_gathers_some(art, hurt):
    table = fight("Ogre", OGRE, mage(f"{art} 12"), before=f"@hurt {hurt}\n@set mana = 0")
    assert decision(table) == "Gather mana"


def test_a_mage_with_no_mana_swings_a_good_weapon_instead():
    # Either would do about 4 a turn, but the spell must wait a turn for its mana.
    table = fight("Ogre", OGRE, mage("fire 6, melee 4", more="gear: club"), before="@set mana = 0")
    assert decision(table) == "Attack Ogre with club"


def test_a_mage_with_mana_enough_casts_at_once():
    table = fight("Ogre", OGRE, mage("fire 14"), before="@set mana = 3")
    assert decision(table) == "Cast major fire at Ogre"


def test_a_mage_one_short_of_a_much_better_spell_prepares_rather_than_gamble_on_gathering():
    table = fight("Knight", KNIGHT, mage("fire 14", gathering=1), before="@set mana = 2")
    assert decision(table) == "Prepare a spell"


def test_a_mage_two_short_of_a_much_better_spell_gathers():
    table = fight("Knight", KNIGHT, mage("fire 14"), before="@set mana = 1")
    assert decision(table) == "Gather mana"


def test_a_mage_does_not_gather_for_a_spell_that_full_mana_would_not_pay_for():
    table = fight("Knight", KNIGHT, mage("fire 14", mana=2), before="@set mana = 1")
    assert decision(table) == "Cast minor fire at Knight"


def test_a_mage_prepares_a_spell_that_is_one_over_their_limit_and_then_casts_it():
    table = fight("Knight", KNIGHT, mage("fire 14", mana=2))
    assert decision(table) == "Prepare a spell"
    assert decision(table.choose("prepare").roll(3)) == "Cast major fire at Knight"


@pytest.mark.parametrize(
    ("command", "pace"),
    [
        ("@check wits 15, unhurried 3", "Take 3 steps of time"),
        ("@check wits 5, unhurried 3", "At once"),
        ("@cast fire major, unhurried", "Prepare for five minutes"),
    ],
)
def test_a_careful_hero_takes_time_only_for_better_odds_or_to_save_mana(command, pace):
    assert best(graded(command).request.options).label == pace
