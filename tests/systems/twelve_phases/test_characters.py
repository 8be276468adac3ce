from pathlib import Path

import pytest

from tests.support.table import adventure, diagnostics, script
from tests.systems.twelve_phases.party import (
    FIGHTER,
    ROGUE,
    SPELLS,
    block,
    faults,
    play,
    read,
    sheet,
    text,
)


def errors(hero, scene="", *parts):
    return [
        (d.code, d.message) for d in diagnostics(text(hero, scene, *parts)) if d.severity == "error"
    ]


def test_a_legal_rogue_has_no_faults_and_the_expected_numbers():
    assert faults(ROGUE) == []
    table = play(ROGUE)
    assert read(table, "hp", "ac", "fortitude", "reflex", "will") == [8, 15, 2, 5, 2]
    assert read(table, "stealth", "spot", "stealth_ranks", "swim") == [13, 10, 10, 1]
    assert sheet(table)["Phases"] == "1, 5, 9"
    assert sheet(table)["Rapier"] == "+3 to hit, d6+1 damage, threat 18-20"


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"level": 2}, "A hero starts at level 1, not 2."),
        ({"race": "elf"}, "A hero is human."),
        ({"cha": 14}, "The abilities cost 84 points, and there are 83."),
        ({"dex": 19, "cha": 10}, "Dex is 19, and the most is 18."),
        ({"cha": 2}, "Cha is 2, and the least is 3."),
        ({"skills": "stealth 45"}, "The skills cost 45 points, and there are 44."),
        ({"skills": "stealth 41, heal 2"}, "The skills cost 45 points, and there are 44."),
        ({"skills": "heal 3"}, "Heal is no rogue's skill, so its most is 2 ranks."),
        ({"profession": None}, "A profession gives"),
        ({"profession": "spot +3, listen +1"}, "A profession gives"),
        ({"profession": "spot +1, heal +1, climb +1"}, "Heal is not one"),
        ({"feats": "dodge, toughness, iron will"}, "There are 3 feats, and this hero may have 2."),
        ({"feats": "dodge, dodge"}, "Dodge can be taken only once."),
        ({"feats": "power attack"}, "Power attack needs Strength 13."),
        ({"feats": "weapon focus (rapier)"}, "needs a base attack of +1."),
        ({"feats": "ranged combat focus"}, "needs +5 in ranged"),
        ({"favoured enemy": "undead"}, "0 favoured enemies"),
        ({"spells": "arc"}, "Arc is no rogue's spell."),
        ({"hp": 30}, "The rules work out a hero's hp."),
    ],
)
def test_each_creation_rule_is_a_fault_when_broken(change, fault):
    (found,) = faults(ROGUE | change, SPELLS)
    assert fault in found


@pytest.mark.parametrize(
    "change",
    [
        {"skills": "stealth 44"},
        {"skills": "hide 40, Knowledge (nature) 2"},
        {"profession": "spot +3"},
        {"profession": "heal +3"},
        {"profession": "heal +2, ride +2"},
        {"profession": "spot +1, listen +1, craft (locks) +1"},
        {"feats": "toughness, toughness", "alignment": "mostly kind"},
    ],
)
def test_what_the_creation_rules_allow(change):
    assert faults(ROGUE | change) == []


def test_a_fighter_has_a_bonus_feat_that_must_be_a_fighting_one():
    fighter = FIGHTER | {"str": 18, "profession": "climb +3"}
    assert faults(fighter | {"feats": "toughness, iron will, melee combat focus"}) == []
    assert faults(fighter | {"feats": "toughness, iron will, alertness"}) == [
        "A fighter's bonus feats must be fighting feats."
    ]
    assert faults(fighter | {"feats": "improved melee combat focus"}) == [
        "Improved melee combat focus needs +10 in melee from base attack and ability "
        "and melee combat focus."
    ]


@pytest.mark.parametrize(
    ("name", "die", "attack", "saves", "points"),
    [
        ("barbarian", 12, 12, [8, 4, 4], 4),
        ("bard", 6, 9, [4, 8, 8], 6),
        ("cleric", 8, 9, [8, 4, 8], 2),
        ("druid", 8, 9, [8, 4, 8], 4),
        ("fighter", 10, 12, [8, 4, 4], 2),
        ("monk", 8, 9, [8, 8, 8], 4),
        ("paladin", 10, 12, [8, 4, 4], 2),
        ("ranger", 8, 12, [8, 8, 4], 6),
        ("rogue", 6, 9, [4, 8, 4], 8),
        ("sorcerer", 4, 6, [4, 4, 8], 2),
        ("wizard", 4, 6, [4, 4, 8], 2),
    ],
)
def test_the_class_table(name, die, attack, saves, points):
    table = play({"class": name, "level": 12})
    assert read(table, "hp", "base_attack") == [12 * die, attack]
    assert read(table, "fortitude", "reflex", "will") == saves
    hero = {"class": name, "profession": "craft +3"}
    assert faults(hero | {"skills": f"craft {4 * points + 4}"}) == []
    assert len(faults(hero | {"skills": f"craft {4 * points + 5}"})) == 1


@pytest.mark.parametrize(
    ("change", "name", "value"),
    [
        ({"feats": "toughness", "con": 14, "level": 2}, "hp", 27),
        ({"class": "wizard", "con": 3}, "hp", 1),
        ({"feats": "improved initiative", "dex": 12}, "initiative", 5),
        ({"feats": "great fortitude"}, "fortitude", 4),
        ({"feats": "lightning reflexes"}, "reflex", 2),
        ({"feats": "iron will"}, "will", 2),
        ({"feats": "skill focus (spot), alertness"}, "spot", 5),
        ({"gear": "Leather Armor", "dex": 18}, "ac", 16),
        ({"gear": "full plate, heavy steel shield, mace", "dex": 18}, "ac", 21),
        ({"gear": "leather, chain mail, shield, greatsword"}, "ac", 15),
        ({"gear": "chain shirt"}, "climb", 0),
        ({"gear": "chain shirt"}, "swim", -2),
        ({"class": "monk", "wis": 16, "dex": 14, "level": 5}, "ac", 16),
        ({"class": "monk", "wis": 16, "gear": "breastplate"}, "ac", 15),
    ],
)
def test_feats_and_armour_change_the_numbers(change, name, value):
    assert read(play(FIGHTER | change), name) == [value]


@pytest.mark.parametrize(
    ("change", "weapon", "line"),
    [
        ({"feats": "weapon focus"}, "Longsword", "+4 to hit, d8+2 damage, threat 19-20"),
        ({"gear": "greataxe", "str": 16}, "Greataxe", "+4 to hit, d12+4 damage"),
        ({"gear": "longbow", "dex": 16}, "Longbow", "+4 to hit, d8 damage"),
        ({"gear": "longbow", "str": 8}, "Longbow", "+1 to hit, d8-1 damage"),
        ({"gear": "javelin"}, "Javelin", "+1 to hit, d6+2 damage"),
        ({"class": "wizard", "gear": "flail"}, "Flail", "-2 to hit, d8+2 damage"),
        ({"class": "wizard", "gear": "club, scale mail"}, "Club", "-2 to hit, d6+2 damage"),
        ({"class": "monk"}, "Unarmed strike", "+2 to hit, d6+2 damage, flurry at -2/-2"),
        (
            {"class": "monk", "level": 12},
            "Unarmed strike",
            "+11 to hit, 2d6+2 damage, flurry at +0/+0",
        ),
        ({"gear": "Thorn"}, "Thorn", "+4 to hit, d8+4 damage"),
    ],
)
def test_weapons(change, weapon, line):
    thorn = "## Item: Thorn\nlike: battleaxe\nattack: +1\ndamage: +2"
    assert sheet(play(FIGHTER | change, "", thorn))[weapon] == line


def test_items_add_to_skills_and_armour_class():
    charm = "## Item: Charm\narmour: 1\nmodifier: -1 stealth, +2 will"
    table = play(ROGUE, "@give Charm", charm)
    assert read(table, "ac", "stealth", "will") == [16, 12, 4]


def test_a_level_brings_hit_points_but_no_skill_points_and_a_chapter_nothing():
    table = play(ROGUE, "@hurt 3\n@chapter Two\n@level")
    assert read(table, "level", "hp", "max_hp", "base_attack", "stealth") == [2, 13, 16, 1, 13]
    assert table.labels == ["Wait"]


def test_levels_bring_feats_and_an_ability_point_that_stops_at_eighteen():
    table = play(FIGHTER | {"str": 18, "con": 13}, "@level 3")
    assert "Toughness" not in table.labels
    table.choose("Melee combat focus").choose("Toughness")
    assert "Strength" not in table.labels
    table.choose("Constitution").choose("Weapon focus").choose("Longsword")
    assert table.hero.feats == ["melee combat focus", "toughness", "weapon focus (longsword)"]
    assert read(table, "level", "con", "hp") == [4, 14, 4 * 12 + 3]


def test_an_ally_gains_levels_with_no_prompt_and_nobody_passes_twenty():
    ally = block("Ally: Osk", {"class": "ranger"})
    table = play(ROGUE, "@join Osk\n@level Osk 30", ally)
    assert (table.other("Osk").level, table.labels) == (20, ["Wait"])


@pytest.mark.parametrize(
    ("change", "scene", "code", "words"),
    [
        ({"class": "rouge"}, "", "bad-value", 'Did you mean "rogue"?'),
        ({"dex": None}, "", "missing-key", '"dex:"'),
        ({"skills": "stelth 2"}, "", "unknown-skill", 'Did you mean "stealth"?'),
        ({"feats": "doge"}, "", "bad-value", 'Did you mean "dodge"?'),
        ({"feats": "skill focus"}, "", "bad-value", "Name the skill"),
        ({"spells": "ark"}, "", "unknown-spell", 'Did you mean "arc"?'),
        ({"damage": "1d6+1d4"}, "", "bad-value", "one kind of dice"),
        ({}, "@check stealth", "syntax", "stealth 15"),
        ({}, "@check reflx 12", "unknown-skill", 'Did you mean "reflex"?'),
        ({}, "@check spot 12, unhuried", "unknown-option", 'Did you mean "unhurried"?'),
        ({}, "@cast Firework", "unknown-spell", "firework"),
        ({}, "@set level = 3", "read-only", "level"),
    ],
)
def test_mistakes_are_explained(change, scene, code, words):
    ((found, message),) = errors(ROGUE | change, scene, SPELLS)
    assert found == code
    assert words in message


def test_the_manuals_example_is_legal():
    page = (Path(__file__).parents[3] / "docs/rules/d20.md").read_text(encoding="utf-8")
    example = page.split("```markdown")[1].split("```")[0]
    book = adventure(script(example, "## A\n@fight Fen hound\n@end win: Won", rules="d20"))
    assert list(book.rules.broken_rules(book.cast["brannoch"])) == []


def test_a_block_may_state_its_attack_outright():
    stated = FIGHTER | {"attack": "+7", "damage": "2d4+1", "threat": 18, "gear": None}
    line = "+7 to hit, 2d4+1 damage, threat 18-20"
    assert sheet(play(stated | {"weapon": "tusks"}))["Tusks"] == line
    armed = sheet(play(stated | {"weapon": "club"}))
    assert (armed["Club"], armed["Unarmed strike"][:15]) == (line, "+7 to hit, d3+2")


def test_the_dice_to_fetch_are_those_of_the_heros_weapons_and_spells():
    table = play({"class": "cleric", "gear": "dagger"}, "", SPELLS)
    assert table.adventure.rules.dice(table.hero) == {4, 8, 20}
