"""A stage of growth is three karma, at the author's prices."""

import pytest

from solo.model.options import best
from tests.systems.action_dice.ring import MAGE, story


def stage(**figures):
    return story("@advance", **({"karma": 1} | figures))


def carefully(stages, **figures):
    table = story("@advance\n" * stages, **({"karma": 1} | figures))
    while table.request.kind != "story":
        table.send(best(table.request.options))
    return table.hero


@pytest.mark.parametrize("rules", ["3d6", "any"])
def test_a_stage_buys_an_attribute(rules):
    table = stage(rules=rules).choose("Mind 4")
    assert (table.hero.attributes["mind"], table.hero.karma, table.request.kind) == (4, 1, "story")
    assert "You gain 3 karma." in table.text
    assert "Mind is now 4." in table.text
    sheet = table.adventure.rules.sheet(table.hero)
    assert {("Mind", "4"), ("Stages of growth", "1")} <= set(sheet[0].rows)


def test_a_stage_buys_three_ranks_or_spells_and_no_more():
    table = stage(karma=5, **MAGE).choose("Magic wild 5")
    assert "Body 3" not in table.labels
    table.choose("another skill")
    assert "Social skills: bluff, conviction" in table.request.question
    hero = table.reply("pilot boats").choose("spell").choose("Knock").hero
    assert (hero.skills, hero.spells) == ({"magic wild": 5, "pilot boats": 1}, ["knock"])
    assert (hero.karma, table.request.kind) == (5, "story")


@pytest.mark.parametrize(("before", "after"), [(0, 4), (1, 4), (2, 5)])
def test_karma_can_be_kept_and_one_with_none_has_the_first_point_back(before, after):
    assert stage(karma=before).choose("Keep").hero.karma == after


def test_a_scar_is_got_over_for_a_point_at_a_stage_but_not_at_a_chapter():
    after = "## Found\n@rest\n@set karma = 1\n@chapter Two\n@advance\n- Stop -> A\n"
    table = story("@hurt 99", front="start: A\ndefeat: Found", extra=after)
    assert table.hero.scars == 1
    assert "Get over a scar" not in table.labels
    table.choose("Keep")
    assert best(table.request.options).label == "Get over a scar"
    table.choose("scar")
    assert (table.hero.scars, table.hero.karma) == (0, 3)
    assert "Get over a scar" not in table.labels


def test_a_chapter_asks_nothing_under_any_rules():
    assert story("@chapter Two", rules="any", karma=3).request.kind == "story"


def test_a_careful_fighter_learns_to_hit_and_then_to_dodge():
    hero = carefully(2)
    assert (hero.ranks("blades"), hero.ranks("dodge"), hero.attributes["body"]) == (6, 4, 5)


def test_a_careful_fighter_in_plate_does_not_learn_to_dodge():
    assert carefully(5, gear="longsword, plate").ranks("dodge") == 3


def test_a_careful_mage_learns_an_attack_and_keeps_to_the_best_school():
    hero = carefully(1, **(MAGE | {"skills": "magic tame 1, magic wild 4"}))
    assert hero.spells == ["magic missile"]
    assert hero.skills == {"magic tame": 1, "magic wild": 6}


def test_growth_goes_on_past_ten_stages_and_nothing_passes_six():
    hero = carefully(80)
    assert set(hero.attributes.values()) == {6}
    assert max(hero.skills.values()) == 6
    assert hero.max_hp == 15
