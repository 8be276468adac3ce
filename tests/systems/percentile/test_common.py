import pytest

from tests.support.table import Table
from tests.systems.percentile import anywhere
from tests.systems.percentile.cast import play, target

APPROACHES = ("force", "leap", "sneak", "notice", "know", "tinker", "persuade", "deceive")
APPROACHES += ("endure", "brave")


def needs(form, *blocks, **changes):
    return anywhere.play(f"@check {form}", *blocks, **changes).request.needs


def chances(hero, difficulty):
    menu = "\n".join(f"- {one}\n  @check {one} {difficulty}" for one in APPROACHES)
    options = Table(anywhere.book(menu), hero).request.options
    return {option.label: option.trial.odds().chance for option in options if option.trial}


@pytest.mark.parametrize(
    ("approach", "expected"),
    list(zip(APPROACHES, (57, 18, 18, 11, 11, 18, 12, 12, 55, 23), strict=True)),
)
def test_a_daunting_approach_is_an_average_test(approach, expected):
    assert needs(f"{approach} daunting") == expected


@pytest.mark.parametrize(("difficulty", "adds"), [("easy", 55), ("moderate", 35), ("hard", 15)])
def test_the_other_difficulties(difficulty, adds):
    assert needs(f"sneak {difficulty}") == 18 + adds


def test_the_better_of_two_skills_is_tested():
    assert needs("persuade daunting", skills="charm 2, leadership 3") == 32


def test_the_worst_score_that_can_be_rolled_has_a_chance():
    assert needs("know daunting", intelligence=12) == 2


@pytest.mark.parametrize(("hero", "forte"), [(0, "force"), (1, "sneak"), (2, "know")])
def test_each_stock_hero_is_legal_and_far_the_best_at_something(hero, forte):
    table = Table(anywhere.book(""), hero)
    assert not list(table.adventure.rules.broken_rules(table.hero))
    others = [chances(other, "hard")[forte] for other in range(3) if other != hero]
    assert chances(hero, "hard")[forte] >= max(others) + 0.2


def test_an_approach_calls_for_its_specialisation_only_under_any_rules():
    assert needs("sneak daunting", specialisations="sneaking") == 28
    assert needs("leap daunting", specialisations="sneaking") == 18
    assert target("agility + stealth", specialisations="sneaking") == 18


def test_a_modifier_is_in_steps_and_a_halfling_still_sees_in_the_dark():
    assert needs("sneak hard, -3 darkness") == 3
    assert needs("sneak hard, -3 darkness", race="halfling") == 23


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("force hard", 72),
        ("force -15", 42),
        ("athletics", 57),
        ("athletics hard", 37),
        ("strength + athletics hard", 37),
        ("strength + athletics moderate", 57),
    ],
)
def test_in_an_adventure_for_percentile_a_skill_keeps_the_rules_own_words(form, expected):
    assert target(form) == expected


def test_nobody_has_magic():
    table = anywhere.play("- Cast\n  @check magic easy\n- Walk")
    assert table.labels == ["Walk", "Stop"]


@pytest.mark.parametrize(("size", "wounds"), [("light", 2), ("heavy", 4)])
def test_harm_is_not_rolled(size, wounds):
    assert anywhere.play(f"@hurt {size}").hero.wounds == wounds


def rows(table, title):
    parts = table.adventure.rules.sheet(table.hero)
    return dict(next(part.rows for part in parts if part.title == title))


@pytest.mark.parametrize(
    ("like", "row"),
    [
        ("blade", "target 67, damage 7"),
        ("great weapon", "target 67, damage 9"),
        ("bow", "target 28, damage 6"),
    ],
)
def test_common_weapons_with_a_step_to_hit(like, row):
    table = anywhere.play("", f"## Item: Gift\nlike: {like}\nattack: 1", gear="gift")
    assert rows(table, "Weapons")["Gift"].startswith(row)


@pytest.mark.parametrize(("like", "soak"), [("light armour", "6"), ("heavy armour", "9")])
def test_common_armour(like, soak):
    table = anywhere.play("", f"## Item: Gift\nlike: {like}", gear="gift")
    assert rows(table, "Condition")["Soak"] == soak


def test_the_rules_names_are_the_scripts_to_use():
    table = anywhere.play("@set stress = 9\n@set raging = 1\n@set wounds = 3\n{stress + wounds}")
    assert (table.hero.stress, table.hero.raging, table.hero.wounds) == (0, False, 0)
    assert "12" in table.text


@pytest.mark.parametrize("respite", ["@rest", "@chapter Later", "@advance"])
def test_under_any_rules_stress_passes_with_time(respite):
    table = anywhere.play(f"- Wait\n{respite}")
    table.hero.stress = 7
    assert table.choose("Wait").hero.stress == 0


@pytest.mark.parametrize("line", ["@chapter Later", "@advance"])
def test_in_an_adventure_for_percentile_it_does_not(line):
    assert play(f"@stress 3\n{line}").hero.stress == 3


def test_under_any_rules_an_ogre_with_no_meat_is_none_the_worse():
    table = anywhere.play("@chapter A year on\n@rest\n@check force daunting", gear="club")
    assert table.request.needs == 57


def test_a_foe_of_the_bestiary_causes_fear():
    table = Table(anywhere.book("@fight Skeleton"), 0).roll(100)
    assert table.hero.stress == 1
