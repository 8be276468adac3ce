from solo.model.options import best
from tests.support.cast import HERO
from tests.support.table import Table, script

ATTRIBUTES = ["Brutality", "Brains", "Cowardice", "Dependability", "Combat"]


def growing(stages=1, before="", hero=HERO):
    return Table(script(hero, f"## A\n{before}\n" + "@advance\n" * stages + "@end win: Grown"))


def test_a_stage_is_any_attribute_or_either_gadget():
    assert growing().labels == [*ATTRIBUTES, "Picks", "Atlas"]


def test_a_point_makes_the_die_a_side_larger():
    table = growing().choose("Brains")
    assert (table.hero.scores["brains"], table.hero.allowed["brains"]) == (14, 3)
    assert "Your Brains is now a d14." in table.text


def test_every_fourth_point_brings_a_failure_and_heals_nothing():
    table = growing(before="@hurt").choose("Combat")
    assert (table.hero.hp, table.hero.max_hp) == (2, 3)
    assert "now a d8, and can take 2 failures." in table.text


def test_a_hero_written_with_more_failures_keeps_them():
    assert growing(hero=f"{HERO}failures: 5").choose("Combat").hero.allowed["combat"] == 6


def test_a_gadget_gets_better_as_far_as_six():
    table = growing(3).choose("Picks").choose("Picks")
    assert [term.value for term in table.hero.bonuses("cowardice")] == [6]
    assert table.labels == [*ATTRIBUTES, "Atlas"]


def test_a_lost_gadget_can_be_replaced_as_good_as_it_was():
    table = growing(before="@take picks")
    assert table.labels[5:] == ["Replace your picks", "Atlas"]
    assert [term.value for term in table.choose("Replace").hero.bonuses("cowardice")] == [4]


def test_a_confiscated_gadget_is_not_lost():
    assert growing(before="@take all").labels[5:] == ["Picks", "Atlas"]


def test_growth_ends_at_the_caps_and_never_fails():
    # Five attributes go from 40 points to 100, and the gadgets from 6 to 12.
    table = growing(67)
    while hasattr(table.request, "options"):
        table.send(table.request.options[0])
    assert set(table.hero.scores.values()) == {20}
    assert set(table.hero.allowed.values()) == {5}
    assert [gadget.bonus for gadget in table.hero.gadgets] == [6, 6]
    assert table.text.count("as good as they can be") == 1


def test_the_sheet_shows_what_has_grown():
    table = growing(2).choose("Combat").choose("Atlas")
    rows = dict(row for part in table.adventure.rules.sheet(table.hero) for row in part.rows)
    assert (rows["Combat"], rows["atlas"]) == ("d8, failures 0 of 2", "+3 Brains")
    assert rows["Stages"] == "2"


def test_a_careful_hero_takes_a_failure_in_reach_and_replaces_what_is_lost():
    assert best(growing().request.options).label == "Combat"
    sturdy = HERO.replace("combat: 7", "combat: 8").replace("brains: 13", "brains: 8")
    table = growing(before="@take picks", hero=sturdy.replace("cowardice: 9", "cowardice: 13"))
    assert best(table.request.options).label == "Replace your picks"
