import pytest

from tests.systems.twelve_phases.party import FIGHTER, faults, play, read, sheet


@pytest.mark.parametrize(
    ("hero", "attack", "ac"),
    [
        ({}, "+3 to hit, d10+3 damage", 10),
        ({"feats": "exotic weapon proficiency (dwarven waraxe)"}, "+3 to hit, d10+2 damage", 12),
        ({"class": "cleric"}, "-2 to hit, d10+3 damage", 10),
    ],
)
def test_a_waraxe_is_martial_in_two_hands_and_exotic_in_one(hero, attack, ac):
    table = play(FIGHTER | {"gear": "dwarven waraxe, heavy shield"} | hero)
    assert (sheet(table)["Dwarven waraxe"], read(table, "ac")) == (attack, [ac])


def test_a_fighter_may_focus_on_a_bastard_sword():
    hero = FIGHTER | {"gear": "bastard sword", "feats": "weapon focus"}
    assert not [fault for fault in faults(hero) if "focus" in fault]
    assert sheet(play(hero))["Bastard sword"].startswith("+4 to hit")


def test_a_composite_bow_counts_as_a_plain_one_for_proficiency_and_feats():
    fighter = FIGHTER | {"gear": "composite longbow", "feats": "weapon focus (longbow)"}
    assert sheet(play(fighter))["Composite longbow"] == "+2 to hit, d8+2 damage"
    rogue = {"class": "rogue", "gear": "composite shortbow"}
    assert sheet(play(rogue))["Composite shortbow"] == "+0 to hit, d6 damage"


@pytest.mark.parametrize(
    ("class_name", "subject", "bonus"),
    [
        ("wizard", "dex", -5),
        ("wizard", "str", -5),
        ("wizard", "use rope", -5),
        ("wizard", "climb", -5),
        ("wizard", "swim", -10),
        ("wizard", "con", 0),
        ("wizard", "spot", 0),
        ("wizard", "reflex", 0),
        ("fighter", "dex", 0),
        ("fighter", "use rope", 0),
    ],
)
def test_armour_hinders_the_untrained_in_all_that_takes_str_or_dex(class_name, subject, bonus):
    table = play({"class": class_name, "gear": "chainmail"}, f"@check {subject} 10")
    assert table.request.bonus == bonus
