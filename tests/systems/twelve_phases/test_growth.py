"""A stage of growth is a level. The figures are those of the System Reference Document."""

import random

import pytest

from solo.model.requests import Choose
from solo.systems.twelve_phases.classes import CLASSES
from solo.systems.twelve_phases.slots import slots
from tests.systems.twelve_phases.party import FIGHTER, ROGUE, SPELLS, faults, play, read, sheet

WIZARD = {"class": "wizard", "int": 18, "spells": "magic missile"}


def grown(hero, stages, *parts, pick=lambda options: options[0], command="@advance"):
    table = play(hero, f"{command}\n" * stages, *parts)
    while isinstance(table.request, Choose) and table.request.kind == "rule":
        table.send(pick(table.request.options))
    return table


def test_a_stage_is_a_level_and_brings_no_ranks():
    table = grown(ROGUE, 1)
    assert read(table, "level", "max_hp", "base_attack", "stealth_ranks") == [2, 16, 1, 10]
    assert "Evasion: no damage" in table.text


@pytest.mark.parametrize("name", CLASSES)
@pytest.mark.parametrize("seed", range(2))
def test_any_choices_reach_the_last_level_and_stages_go_on(name, seed):
    hero = {"class": name, "int": 16, "wis": 16, "cha": 16, "dex": 16, "gear": "dagger"}
    table = grown(hero, 21, pick=random.Random(seed).choice)
    assert (table.hero.level, table.hero.rank) == (20, 21)
    assert "There is no level above yours" in table.text


@pytest.mark.parametrize(("stages", "speed"), [(4, 4), (5, 5), (9, 5), (10, 6)])
def test_a_base_attack_of_6_and_of_11_each_add_to_speed(stages, speed):
    assert grown(FIGHTER | {"dex": 18}, stages).hero.speed == speed


def test_the_first_feat_on_offer_suits_the_hero():
    archer = {"class": "fighter", "dex": 14, "gear": "longbow", "feats": "point blank shot"}
    assert play(archer, "@advance").labels[0] == "Rapid shot"


@pytest.mark.parametrize(
    ("style", "feats"),
    [
        ("Archery", {"rapid shot", "manyshot"}),
        ("Two weapons", {"two-weapon fighting", "improved two-weapon fighting"}),
    ],
)
def test_a_rangers_style_needs_no_prerequisites(style, feats):
    def pick(options):
        return next((option for option in options if option.label == style), options[0])

    assert len(feats & set(grown({"class": "ranger"}, 4, pick=pick).hero.feats)) == 1
    assert feats <= set(grown({"class": "ranger"}, 5, pick=pick).hero.feats)


@pytest.mark.parametrize(
    ("name", "level", "feature"),
    [
        ("barbarian", 2, "Uncanny dodge"),
        ("barbarian", 7, "Damage reduction"),
        ("bard", 9, "Inspire greatness"),
        ("druid", 5, "Wild shape"),
        ("monk", 6, "Improved trip"),
        ("monk", 7, "Wholeness of body"),
        ("paladin", 2, "Divine grace"),
        ("paladin", 4, "Turn undead"),
        ("ranger", 9, "Evasion"),
        ("rogue", 10, "Crippling strike"),
    ],
)
def test_the_sheet_shows_a_feature_from_its_level(name, level, feature):
    assert feature not in sheet(grown({"class": name}, level - 2))
    assert feature in sheet(grown({"class": name}, level - 1))


@pytest.mark.parametrize(
    ("name", "level", "score", "expected"),
    [
        ("wizard", 1, 11, [3, 1, 0, 0, 0, 0, 0]),
        ("wizard", 10, 18, [4, 5, 5, 4, 4, 2, 0]),
        ("wizard", 10, 12, [4, 5, 4, 0, 0, 0, 0]),
        ("sorcerer", 10, 15, [6, 7, 7, 6, 5, 3, 0]),
        ("cleric", 5, 13, [5, 5, 3, 2, 0, 0, 0]),
        ("druid", 11, 16, [6, 6, 5, 5, 3, 2, 1]),
        ("bard", 7, 16, [3, 4, 3, 1, 0, 0, 0]),
        ("paladin", 4, 11, [0, 0, 0, 0, 0, 0, 0]),
        ("ranger", 10, 14, [0, 2, 2, 0, 0, 0, 0]),
        ("fighter", 10, 18, [0, 0, 0, 0, 0, 0, 0]),
    ],
)
def test_spells_between_rests(name, level, score, expected):
    assert [slots(name, level, score, spell_level) for spell_level in range(7)] == expected


def test_a_wizard_learns_a_spell_at_each_level_and_old_ones_grow():
    table = grown(WIZARD, 4)
    assert len(table.hero.learned) == 5
    assert sheet(table)["Magic missile"] == "4 of 4 left at level 1, 3d4+3 damage"
    assert "5d6 damage to every foe" in sheet(table)["Fireball"]


def test_a_cleric_has_each_cure_as_it_comes():
    assert "cure moderate wounds" in grown({"class": "cleric", "wis": 16}, 2).hero.learned


def test_a_scripts_level_leaves_spells_to_the_script():
    table = grown({"class": "wizard", "int": 18}, 4, SPELLS, command="@level")
    assert (table.hero.level, table.hero.learned) == (5, [])


def test_an_adventures_spell_takes_the_place_of_the_standard_one():
    table = play(WIZARD, "", "## Spell: Magic missile\nuses: 9\ndamage: 1d12")
    assert sheet(table)["Magic missile"] == "9 of 9 left, d12 damage"


def test_a_new_hero_knows_only_first_spells():
    assert "Fireball is beyond this hero's level or ability." in faults(
        WIZARD | {"spells": "fireball"}
    )
