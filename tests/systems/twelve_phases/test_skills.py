"""Who may use a skill, what other skills add to it, and how well it went."""

import pytest

from solo.model.grades import Grade
from tests.systems.twelve_phases.party import FIGHTER, ROGUE, fight, play, read, sheet

TRAINED_ONLY = [
    *("decipher script", "disable device", "handle animal", "knowledge", "knowledge (local)"),
    *("open lock", "profession (cook)", "sleight of hand", "speak language", "spellcraft"),
    *("tumble", "use magic device"),
]


def trying(form, hero=FIGHTER):
    return play(hero, f"- Try\n  @check {form}\n  @failure\n    Missed by {{margin}}.\n  -> A")


@pytest.mark.parametrize("skill", TRAINED_ONLY)
def test_a_trained_only_skill_fails_with_no_roll_and_teaches_nothing(skill):
    table = trying(f"{skill} 11, +20 luck")
    option = table.option("Try")
    assert option.tests.endswith("(untrained)")
    assert option.trial.odds().grades[Grade.FAILURE] == 1
    assert "Missed by -1." in table.choose("Try").text
    assert (table.hero.ranks, table.hero.experience) == ({}, {})


@pytest.mark.parametrize("skill", TRAINED_ONLY)
def test_one_rank_is_training(skill):
    assert (
        trying(f"{skill} 11", FIGHTER | {"skills": f"{skill} 1"}).choose("Try").request.bonus == 1
    )


def test_neither_a_profession_nor_a_rank_of_zero_is_training():
    table = trying("open lock 5", FIGHTER | {"profession": "open lock +3", "skills": "open lock 0"})
    assert table.option("Try").trial.odds().chance == 0
    assert sheet(table)["Open lock"].startswith("untrained")


def test_the_best_speciality_is_one_that_can_be_used():
    hero = FIGHTER | {"profession": "knowledge (arcana) +3", "skills": "knowledge (local) 1"}
    assert trying("knowledge 15", hero).option("Try").tests == "Knowledge (local)"


@pytest.mark.parametrize(
    ("skill", "ability"), [("knowledge (nature)", "Intelligence"), ("sleight of hand", "Dexterity")]
)
def test_up_to_ten_two_of_them_are_plain_ability_checks(skill, ability):
    table = trying(f"{skill} 10", FIGHTER | {"int": 14, "dex": 14})
    assert table.option("Try").tests == ability
    assert "Success." in table.choose("Try").roll(8).text
    assert (table.hero.ranks, table.hero.experience) == ({}, {})


@pytest.mark.parametrize(
    ("ranks", "skill", "bonus"),
    [
        ("bluff 4", "diplomacy", 0),
        ("bluff 5", "diplomacy", 2),
        ("bluff 9, sense motive 5, knowledge (nobility) 5", "diplomacy", 6),
        ("bluff 5", "intimidate", 2),
        ("bluff 5, sleight of hand 1", "sleight_of_hand", 3),
        ("bluff 5", "disguise", 0),
        ("handle animal 5", "ride", 2),
        ("jump 5, tumble 5", "tumble", 7),
        ("jump 5, tumble 5", "jump", 7),
        ("tumble 5", "balance", 2),
        ("knowledge (arcana) 5, spellcraft 1", "spellcraft", 3),
        ("knowledge (local) 5", "gather_information", 2),
        ("knowledge 5", "gather_information", 2),
        ("survival 5, knowledge (nature) 1", "knowledge_nature", 3),
    ],
)
def test_five_ranks_give_a_synergy(ranks, skill, bonus):
    assert read(play({"class": "rogue", "skills": ranks}), skill) == [bonus]


def test_a_synergy_is_part_of_the_total_that_experience_must_reach():
    table = play({"class": "rogue", "skills": "bluff 5, diplomacy 1"}, "@check diplomacy 5")
    assert "Diplomacy experience: 1 of 3." in table.roll(9).text


@pytest.mark.parametrize(
    ("subject", "barred"),
    [
        *[(skill, True) for skill in ("stealth", "search", "bluff", "concentration")],
        *[(skill, False) for skill in ("balance", "escape artist", "intimidate", "ride")],
        *[(subject, False) for subject in ("climb", "spot", "dex", "reflex")],
    ],
)
def test_a_rage_bars_the_skills_that_take_patience(subject, barred):
    table = fight({"class": "barbarian"}, body=f"  - Try\n    @check {subject} 10")
    assert table.option("Try").trial.odds().chance > 0
    assert (table.choose("Rage").option("Try").trial.odds().chance == 0) == barred


@pytest.mark.parametrize(
    ("rolls", "degree"),
    [
        ([12], ""),
        ([20, 10], ""),
        ([20, 11], "superior"),
        ([20, 15], "superior"),
        ([20, 16], "flawless"),
        ([1, 1], "worst case"),
        ([1, 2], "critical fumble"),
        ([1, 5], "critical fumble"),
        ([1, 6], "minor fumble"),
        ([1, 19], "minor fumble"),
        ([1, 20], ""),
    ],
)
def test_a_script_can_read_the_degree_of_the_last_check(rolls, degree):
    scene = f'@check spot 9\n@check spot 15\n@if degree = "{degree}"\n  @end win: Told'
    assert play(ROGUE, scene).roll(20, 20, *rolls).ending == "Told"


def test_a_script_keeps_its_own_variable_called_degree():
    table = play(ROGUE, "@set degree = 3\n@check spot 15\nIt is {degree}.").roll(20, 20)
    assert "It is 3." in table.text
