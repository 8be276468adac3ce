"""The common words, and the stock heroes who use them."""

import pytest

from solo.script import loader
from solo.systems import SYSTEMS
from tests.support.table import Table, script
from tests.systems.twelve_phases.party import FIGHTER, ROGUE, SPELLS, play, read, sheet

WIZARD = {"class": "wizard", "int": 16, "spells": "magic missile, ray of frost"}


def under_any_rules(hero, *parts, front=""):
    text = script(*parts, "## A\n- Wait -> A", rules="any", front=front)
    return Table(loader.playable({"a.md": text}, SYSTEMS, "d20"), hero)


@pytest.mark.parametrize(
    ("check", "why", "dc"),
    [
        ("sneak easy", "Stealth", 8),
        ("sneak moderate", "Stealth", 12),
        ("stealth hard", "Stealth", 16),
        ("sneak daunting", "Stealth", 20),
        ("sneak 15", "Stealth", 15),
        ("force hard", "Strength", 14),
        ("strength hard", "Strength", 14),
        ("leap hard", "Climb", 16),
        ("notice hard", "Spot", 16),
        ("know hard", "Intelligence", 14),
        ("tinker hard", "Disable device", 16),
        ("deceive hard", "Bluff", 16),
        ("persuade hard", "Diplomacy", 16),
        ("endure hard", "Fortitude save", 16),
        ("brave hard", "Will save", 16),
    ],
)
def test_an_approach_is_the_heros_best_way(check, why, dc):
    roll = play(ROGUE, f"@check {check}").request
    assert (roll.why, roll.against) == (why, dc)


def test_an_approach_earns_experience():
    assert play(ROGUE, "@check sneak easy").roll(10).hero.experience == {"stealth": 1}


def test_magic_spends_the_least_spell_until_none_is_left():
    table = play(WIZARD, "- Conjure\n  @check magic hard\n  -> A")
    # A wizard of level 1 has three spells of level 0 and one of level 1, and one for Intelligence.
    for level in (0, 0, 0, 1, 1):
        assert table.option("Conjure").tests == f"Magic (spends a spell of level {level})"
        assert table.choose("Conjure").request.needs == 16 - 1 - 3
        table.roll(5)
    assert table.labels == ["Wait"]


@pytest.mark.parametrize(("name", "has_magic"), [("cleric", True), ("fighter", False)])
def test_an_adventures_own_spell_serves_for_magic(name, has_magic):
    table = play({"class": name}, "- Conjure\n  @check magic easy\n  -> A", SPELLS)
    assert ("Conjure" in table.labels) == has_magic


def test_common_gear_is_in_steps():
    sword = "## Item: Dawn\nlike: great weapon\nattack: 1"
    table = under_any_rules("Hedda Varr", sword, front="gear: Dawn")
    assert sheet(table)["Dawn"] == "+6 to hit, 2d6+4 damage, threat 19-20"


@pytest.mark.parametrize(("hero", "is_worn"), [("Hedda Varr", True), ("Oriel Thane", False)])
def test_under_any_rules_nobody_wears_what_they_are_not_trained_for(hero, is_worn):
    mail = "## Item: Old mail\nlike: heavy armour"
    table = under_any_rules(hero, mail, front="gear: Old mail")
    assert ("Old mail" in sheet(table)["Armour class"]) == is_worn


def test_the_stock_heroes_are_legal_and_differ():
    book = under_any_rules(0).adventure
    heroes = [book.cast[name.lower()] for name in book.cover.heroes]
    assert [hero.class_name for hero in heroes] == ["fighter", "rogue", "wizard"]
    assert [rule for hero in heroes for rule in book.rules.broken_rules(hero)] == []


def test_light_and_heavy_are_dice():
    table = play(FIGHTER, "@hurt light\n@hurt heavy").roll(2, dice="d3").roll(3, dice="d6")
    assert read(table, "hp") == [5]
