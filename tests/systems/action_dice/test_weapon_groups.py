import pytest

from tests.support.table import adventure, diagnostics
from tests.systems.action_dice.ring import attack, book, fight, story
from tests.systems.action_dice.test_heroes import builder, by_default

PIKE = "## Item: Pike\nlike: longsword\ngroup: Spears\n"
SPEARMAN = {"skills": "spears 5, blades 1, medicine 3, bluff 3", "extra": PIKE}


@pytest.mark.parametrize(("weapon", "ranks"), [("pike", 5), ("longsword", 1)])
def test_a_weapon_is_rolled_on_body_and_its_group(weapon, ranks):
    roll = attack(fight(gear="pike, longsword", **SPEARMAN), weapon).request
    assert (roll.bonus, str(roll.dice)) == (4 + ranks, "4d6kh3")


def test_the_systems_own_weapons_can_be_regrouped_and_handle_as_before():
    guns = "## Item: Pistol\ngroup: firearms\n"
    figures = {"skills": "firearms 3", "gear": "pistol x2", "extra": guns}
    roll = attack(fight("Oaf x2", terms=["distance: 15"], **figures), "pistol").request
    assert (roll.bonus, len(roll.stakes)) == (4 + 3, 2)


def test_a_group_is_a_skill_like_any_other():
    figures = SPEARMAN | {"gear": "strap", "extra": f"{PIKE}## Item: Strap\nmodifier: +1 spears\n"}
    table = story("Ranks: {spears}.\n@check spears 15", **figures)
    assert ("Ranks: 5." in table.text, table.request.bonus) == (True, 4 + 5 + 1)
    loaded = adventure(book("", **SPEARMAN))
    assert not list(loaded.rules.broken_rules(loaded.cast["ada"]))


def test_a_group_that_begins_like_another_skill_is_still_under_body():
    extra = "## Item: Kukri\nlike: knife\ngroup: survival knives\n"
    table = story("@check survival knives", skills="survival knives 2", extra=extra)
    assert table.request.bonus == 4 + 2


def test_karma_buys_a_rank_in_one():
    table = story("@chapter Two", karma=1, extra=PIKE).choose("skill").reply("spears")
    assert table.hero.skills["spears"] == 1


def test_two_ranks_come_with_the_groups_first_weapon():
    extra = f"{PIKE}## Item: Holy lance\nlike: longsword\ngroup: spears\ndamage: +3\n"
    table = builder("nothing", extra=extra).choose("blank").reply("")
    hero = by_default(table.reply("spears 3, medicine 3, bluff 3"))
    assert ("pike" in hero.pack, "holy lance" in hero.pack) == (True, False)


@pytest.mark.parametrize(
    ("skills", "extra", "found"),
    [
        ("spears 2", PIKE, []),
        ("spears 2", "", ["warning"]),
        ("speers 2", PIKE, ["error"]),
        ("body 2", "", ["error"]),
        ("blades 2", "## Item: Pike\nlike: longsword\ngroup: stealth\n", ["error"]),
        ("blades 2", "## Item: Pike\nlike: longsword\ngroup: magic swords\n", ["error"]),
        ("blades 2", "## Item: Pike\ngroup: spears\n", ["error"]),
    ],
)
def test_slips_are_still_caught(skills, extra, found):
    about = [d for d in diagnostics(book("", skills=skills, extra=extra)) if ":" in d.where.text]
    assert [d.severity for d in about if d.where.text.startswith(("skills", "group"))] == found
