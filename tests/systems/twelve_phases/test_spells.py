"""A spell's DC, its target, and what armour and rage do to it."""

from fractions import Fraction

import pytest

from tests.systems.twelve_phases.party import SPELLS, block, fight, foes_miss, play, sheet

WIZARD = {"class": "wizard", "int": 16}
PLATED = WIZARD | {"gear": "full plate"}
CLERIC = {"class": "cleric"}
SPARK = "## Spell: Spark\ndamage: 1d4"
PAL = block("Ally: Pal", hp=10)


@pytest.mark.parametrize("class_name", ["ranger", "paladin"])
def test_rangers_and_paladins_cast_with_wisdom_and_only_spells_that_name_them(class_name):
    thorns = "## Spell: Thorns\nclasses: ranger, paladin\nlevel: 2\nsave: will negates"
    hero = {"class": class_name, "wis": 16, "cha": 6}
    table = play(hero, "@cast Thorns, against Pal", thorns, SPARK, PAL)
    assert table.request.against == 10 + 2 + 3
    assert "Spark" not in sheet(table)


@pytest.mark.parametrize(
    ("class_name", "gear", "failure"),
    [
        *[("wizard", "padded", 5), ("wizard", "leather", 10), ("wizard", "studded leather", 15)],
        *[("wizard", "chain shirt", 20), ("wizard", "hide", 20), ("wizard", "scale mail", 25)],
        *[("wizard", "chainmail", 30), ("wizard", "breastplate", 25)],
        *[("wizard", "splint mail", 40), ("wizard", "banded mail", 35)],
        *[("wizard", "half-plate", 40), ("wizard", "full plate", 35), ("wizard", "buckler", 5)],
        *[("wizard", "light shield", 5), ("wizard", "tower shield", 50)],
        ("sorcerer", "leather, heavy shield", 25),
        ("bard", "chain shirt", 0),
        ("bard", "chain shirt, buckler", 5),
        ("bard", "hide", 20),
        ("cleric", "full plate, heavy shield", 0),
        ("druid", "hide", 0),
    ],
)
def test_arcane_spell_failure(class_name, gear, failure):
    table = play({"class": class_name, "gear": gear}, "- Zap\n  @cast Spark\n  -> A", SPARK)
    assert table.option("Zap").trial.odds().passing == Fraction(100 - failure, 100)
    assert sheet(table).get("Spell failure", "0%") == f"{failure}%"


def test_the_menu_counts_both_the_armour_and_the_save():
    odds = fight(PLATED, SPELLS).option("Cast Arc").trial.odds()
    assert odds.passing == Fraction(65, 100) * Fraction(13, 20)


@pytest.mark.parametrize(("rolls", "left"), [([7], 100), ([8, 9, 13], 91), ([8, 9, 14], 96)])
def test_a_spoilt_spell_spends_its_use_and_does_nothing(rolls, left):
    table = fight(PLATED, SPELLS).choose("Cast Arc").roll(*rolls)
    assert table.other("Post").hp == left
    assert "1 left" in table.option("Cast Arc").detail


@pytest.mark.parametrize(("rolls", "hp"), [([4], 1), ([5, 2], 4)])
def test_armour_can_spoil_a_cure_between_fights(rolls, hp):
    bard = {"class": "bard", "gear": "hide"}
    table = play(bard, "@hurt 5", SPELLS).choose("Use Knit").roll(*rolls)
    assert (table.hero.hp, table.request.items) == (hp, [])
    assert play(bard, "@hurt 5\n@cast Knit", SPELLS).roll(*rolls).hero.hp == hp


def test_a_foes_armour_spoils_its_spells_too():
    table = fight(CLERIC, SPELLS, **{"class": "wizard"}, gear="padded", speed=3)
    assert "The spell is spoilt." in table.roll(1, dice="d20").text


def test_nobody_casts_in_a_rage():
    table = fight({"class": "barbarian", "spells": "arc"}, SPELLS)
    assert "Cast Arc on Post" in table.labels
    assert "Cast Arc on Post" not in table.choose("Rage").labels


def test_a_script_casts_at_the_first_of_that_name_who_is_standing():
    body = "  @round 1\n    @hurt Post 100\n  - Zap\n    @cast Arc, against Post"
    assert fight(WIZARD, SPELLS, foes="Post x2", body=body).choose("Zap").request.who == "Post 2"


def test_no_use_is_wasted_on_a_foe_who_is_out():
    body = "  - Fell\n    @hurt Rat 99\n  - Zap\n    @cast Arc, against Rat"
    table = fight(WIZARD, SPELLS, block("Foe: Rat"), foes="Post, Rat", body=body)
    assert "Zap" in foes_miss(table).labels
    assert "Zap" not in foes_miss(table.choose("Fell")).labels


@pytest.mark.parametrize(("before", "hp"), [("@hurt Pal 10", 4), ("@hurt Pal 7\n@leave Pal", 7)])
def test_a_cure_reaches_an_ally_who_is_out_or_has_left(before, hp):
    table = play(CLERIC, f"@join Pal\n{before}\n@cast Knit, on Pal", SPELLS, PAL).roll(3, dice="d8")
    assert table.other("Pal").hp == hp


def test_a_cure_for_a_stranger_is_the_storys_to_tell():
    table = play(CLERIC, "@cast Knit, on Pal\n@success\n  @join Pal", SPELLS, PAL)
    assert (table.other("Pal").hp, sheet(table)["Knit"][:11]) == (10, "0 of 1 left")
