"""Hunger, fear, stress, corruption and wounds."""

import pytest

from tests.systems.percentile.cast import foe, play, target


def test_an_ogre_eats_a_pound_an_hour():
    assert "4 0" in play("@hours 2\n{count(meat)} {missed_meals}").text
    assert target("strength", before="@hours 6") == 47


def test_nobody_else_goes_hungry():
    assert "6 0" in play("@hours 30\n{count(meat)} {missed_meals}", race="dwarf").text


@pytest.mark.parametrize(
    ("then", "needs"),
    [
        ("", 17),
        ("@hours 1", 7),
        ("@give meat x2", 37),
        ("@give meat x4\n@hours 1", 47),
        ("@eat 9", 47),
        ("@rest", 17),
    ],
)
def test_missed_meals_add_up_until_made_good(then, needs):
    assert target("strength", before=f"@hours 9\n{then}") == needs


def test_meat_that_lifts_a_penalty_is_gone():
    table = play("@hours 8\n@give meat x3\n@check strength")
    assert (table.hero.pack["meat"].count, table.hero.missed_meals) == (1, 0)


def test_hunger_must_pass_toughness_and_not_only_reach_it():
    assert play("@hours 10", toughness=40).labels == ["Stop"]
    assert len(play("@hours 11", toughness=40).labels) == 2


def test_rage_is_chosen_once_and_lasts_until_fed():
    table = play("@hours 11\n@hours 1\n@if raging\n  Red mist.\n- Feed\n@eat 2").choose("rage")
    assert "Red mist." in table.text
    assert not table.choose("Feed").hero.raging


def test_collapse_puts_the_hero_out():
    assert play("@hours 11").choose("collapse").ending == "Defeated"


def test_a_collapsed_hero_goes_on_barely_standing():
    later = "## Later\n- Stop\n@end lose: Woke"
    table = play("@hours 30", later, front="start: A\ndefeat: Later").choose("collapse")
    assert (table.hero.out, table.hero.missed_meals, table.hero.wounds) == (False, 4, 0)


def test_an_allied_ogre_shares_the_meat_and_collapses_until_fed():
    table = play("@join Gut\n@hours 10\n- Feed\n@eat Gut 1", foe("Gut", race="ogre"), race="man")
    assert "meat" not in table.hero.pack
    assert table.other("Gut").out
    assert not table.choose("Feed").other("Gut").out


@pytest.mark.parametrize(
    ("race", "line", "needs", "stress", "terrified"),
    [
        ("man", "@fear 1", 43, 1, False),
        ("man", "@fear 3", 23, 3, False),
        ("man", "@fear 3, chaos, +5 torchlight", 28, 3, False),
        ("man", "@terror 2", 33, 4, True),
        ("ogre", "@fear 1", 43, 1, False),
        ("ogre", "@fear 3", 33, 2, False),
        ("ogre", "@terror 3", 23, 3, False),
        ("ostlander", "@fear 3", 23, 3, False),
        ("ostlander", "@terror 3", 23, 6, True),
        ("ostlander", "@fear 3, chaos", 33, 2, False),
        ("ostlander", "@terror 3, chaos", 23, 3, False),
    ],
)
def test_fear_and_terror(race, line, needs, stress, terrified):
    passed = play(line, race=race, skills="discipline 3").roll(needs).hero
    failed = play(line, race=race, skills="discipline 3").roll(needs + 1).hero
    assert (passed.stress, passed.terrified) == (0, False)
    assert (failed.stress, failed.terrified) == (stress, terrified)


@pytest.mark.parametrize(
    ("race", "stress", "form", "needs"),
    [
        ("man", 2, "intelligence", 21),
        ("man", 3, "intelligence", 11),
        ("man", 3, "fellowship + charm", 2),
        ("man", 3, "willpower", 33),
        ("man", 4, "willpower", 23),
        ("man", 9, "agility", 28),
        ("ostlander", 4, "willpower", 33),
        ("ostlander", 5, "willpower", 23),
    ],
)
def test_distress(race, stress, form, needs):
    assert target(form, before=f"@set stress = {stress}", race=race) == needs


def test_resting_ends_stress_and_mends_some_wounds():
    assert "0 5 12 16" in play("@stress 5\n@hurt 9\n@rest\n{stress} {wounds} {hp} {threshold}").text


def test_wounds_must_pass_the_threshold():
    assert play("@hurt 16").hero.hp == 1
    assert play("@hurt 17").ending == "Defeated"


@pytest.mark.parametrize(("amount", "left"), [(14, "14 0"), (15, "1 1"), (28, "14 1"), (29, "1 2")])
def test_corruption_past_the_threshold_mutates(amount, left):
    table = play(f"@corrupt 2\n@corrupt {amount - 2}\nNow {{corruption}} {{mutations}}.")
    assert f"Now {left}." in table.text


def test_scripts_read_the_race_and_skills():
    table = play("{race} {weapon_skill} {ride} {rune_lore}", skills="weapon skill 3, rune lore 2")
    assert "ogre 3 1 2" in table.text


def test_an_ostlander_has_a_capital():
    assert (
        "To an Ostlander, Fear 2 is only Fear 1." in play("@fear 2, chaos", race="ostlander").text
    )


@pytest.mark.parametrize(("pounds", "seen"), [(1, "5 true"), (2, "4 false"), (9, "0 false")])
def test_scripts_see_meat_in_the_pack_as_eaten(pounds, seen):
    table = play(f"@hours 12\n@give meat x{pounds}\nNow {{missed_meals}} {{raging}}.").choose(
        "rage"
    )
    assert f"Now {seen}." in table.text


@pytest.mark.parametrize(("race", "needs"), [("man", 30), ("ogre", 10)])
def test_the_odds_against_an_allied_ogre_allow_for_their_share_of_the_meat(race, needs):
    # Both are two meals behind, and an ogre hero eats the two pounds first.
    scene = "@join Gut\n@hours 2\n@give meat x2\n- Try\n  @check strength, opposed by Gut"
    table = play(scene, foe("Gut", race="ogre", intelligence=40), race=race, gear="")
    promised = table.option("Try").trial.odds()
    assert table.choose("Try").request.stakes[0].odds() == promised
    assert table.roll(table.request.needs).request.needs == needs
