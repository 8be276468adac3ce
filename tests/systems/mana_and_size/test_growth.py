"""A stage is 10 points. A skill costs its new rating, and a stat twice that."""

import pytest

from solo.errors import Refusal
from solo.model.options import best
from tests.systems.mana_and_size.people import MAGE, foe, run

FIGHTER = foe("Brand", "skills: melee 4, dodge 2, animals 2\ngear: sword", kind="Hero")


def growing(hero=MAGE, before="", stages=1, front=""):
    return run(f"{before}\n" + "@advance\n" * stages + "- Wait", hero, front=front)


def skill(table, name):
    return table.choose("A skill...").reply(name)


def carefully(table):
    while table.request.kind == "rule":
        table.send(best(table.request.options))
    return table.hero


def test_a_stat_brings_its_hit_points_and_mana_but_mends_no_wound():
    table = growing(before="@hurt 4\n@set mana = 2").choose("A stat...").choose("Drive 4")
    hero = table.hero
    assert (hero.points, hero.hp, hero.max_hp, hero.mana, hero.mana_limit) == (2, 12, 16, 3, 9)
    assert "Drive is now 4: 16 hit points, 9 mana, fire spells +9" in table.text


def test_size_does_not_change_a_stats_price():
    table = growing(MAGE.replace("size: 0", "size: 2")).choose("A stat...").choose("Strength 3")
    assert table.hero.points == 4


def test_a_skill_can_pass_five_and_any_word_can_be_begun():
    table = skill(skill(growing(), "Fire 6"), "juggling")
    assert (table.hero.skills["fire"], table.hero.skills["juggling"]) == (6, 1)
    assert table.hero.points == 3


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("fire", "Fire 7 takes 7 points, and you have 4"),
        ("lore 5", "the next is lore 4"),
        ("wits", "Wits is a stat"),
        ("lore, dodge", "one skill at a time"),
    ],
)
def test_a_skill_that_cannot_be_bought_is_explained(typed, refusal):
    with pytest.raises(Refusal, match=refusal):
        skill(skill(growing(), "fire"), typed)


def test_going_back_costs_nothing():
    table = skill(growing(), "")
    for way in ("A stat...", "A new Art...", "A meta-skill..."):
        table.choose(way).choose("Back")
    assert table.hero.points == 10


def test_points_can_be_kept_for_what_one_stage_cannot_buy():
    table = growing(MAGE.replace("drive: 3", "drive: 5"), stages=2).choose("A stat...")
    assert "Drive 6" not in table.labels
    table.choose("Back").choose("Keep").choose("A stat...").choose("Drive 6").choose("Keep")
    sheet = {part.title: dict(part.rows) for part in table.adventure.rules.sheet(table.hero)}
    assert sheet["Growth"] == {"Stages": "2", "Points kept": "8"}


@pytest.mark.parametrize(("front", "most", "left"), [("", 3, 17), ("cinematic: yes", 5, 8)])
def test_a_meta_skill_reaches_three_or_five_when_cinematic(front, most, left):
    table = growing(stages=2, front=front).choose("Keep")
    for rating in range(3, most + 1):
        table.choose("A meta-skill...").choose(f"Debt to Anselm {rating}")
    assert table.choose("A meta-skill...").labels == ["A new one...", "Back"]
    assert (table.hero.meta, table.hero.points) == ({"debt to Anselm": most}, left)


def test_a_new_meta_skill_begins_at_one_and_replaces_none():
    table = growing()
    for name in ("DEBT to anselm", "Fear of eels"):
        table.choose("A meta-skill...").choose("A new one").reply(name)
    assert (table.hero.meta, table.hero.points) == ({"debt to Anselm": 2, "Fear of eels": 1}, 9)


def test_a_mage_learns_a_new_art_for_a_point():
    hero = growing().choose("A new Art...").choose("Frost").hero
    assert (hero.arts, hero.skills["frost"], hero.points) == (["fire", "flesh", "frost"], 1, 9)


def test_a_first_art_comes_with_mana_gathering_and_wakes_those_already_studied():
    hero = growing(FIGHTER).choose("A new Art...").choose("Frost").hero
    assert (hero.arts, hero.mana, hero.points) == (["animals", "frost"], 3, 8)


def test_an_art_without_mana_gathering_casts_nothing():
    table = skill(growing(FIGHTER), "frost")
    assert table.hero.arts == []
    assert "You will need mana gathering" in table.text


def test_the_careful_grow_in_what_they_fight_with():
    fighter = carefully(growing(FIGHTER, stages=10))
    assert min(fighter.skills["melee"] - 4, fighter.stats["agility"] - 2) >= 2
    assert (fighter.arts, fighter.stats["presence"]) == ([], 2)
    mage = carefully(growing(stages=10))
    assert min(mage.skills["fire"] - 5, mage.stats["drive"] - 3) >= 2
    assert mage.skills["ranged"] == 2


def test_growth_goes_on_far_past_ten_stages():
    hero = carefully(growing(stages=60))
    assert hero.rank == 60
    assert hero.points < 60
