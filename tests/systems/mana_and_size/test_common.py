"""The common words. Ysolde has Agility 3, Drive 3, stealth 2 and fire 5."""

import pytest

from solo.script import loader
from solo.systems import SYSTEMS
from tests.support.table import Table, diagnostics, script
from tests.systems.mana_and_size.people import MAGE, foe, graded, run, text

FIGHTER = foe("Brand", kind="Hero")


def under_any(*parts, hero=0):
    source = script(*parts, rules="any")
    return Table(loader.playable({"test.md": source}, SYSTEMS, "2d10"), hero)


def sum_of(table):
    return table.request.bonus, table.request.against


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("sneak easy", (5, 11)),
        ("sneak moderate", (5, 14)),
        ("sneak hard", (5, 16)),
        ("sneak daunting", (5, 19)),
        ("sneak 15", (5, 15)),
        ("stealth hard", (5, 16)),
        ("wits + stealth hard", (5, 16)),
        ("presence hard", (2, 16)),
        ("fire hard", (8, 16)),
        ("know easy", (6, 11)),
        ("sneak hard, -1 moonlight", (3, 16)),
        ("agility + stealth 16, -1 moonlight", (4, 16)),
        ("sneak hard, with debt to Anselm", (7, 16)),
    ],
)
def test_a_common_word_is_a_stat_a_skill_and_a_number(line, expected):
    assert sum_of(run(f"@check {line}")) == expected


def test_an_approach_takes_the_better_of_its_stats():
    assert run("@check endure easy").request.bonus == 3
    assert run("@check endure easy", MAGE.replace("size: 0", "size: 2")).request.bonus == 4


def test_a_skill_with_no_usual_stat_must_be_given_one():
    (found,) = diagnostics(
        text(MAGE, "## A\n@check sailing hard\n@end win: X", front="skills: sailing")
    )
    assert "A skill is rolled with a stat" in found.message


@pytest.mark.parametrize(
    ("difficulty", "expected", "mana"),
    [
        ("easy", (8, 10), 7),
        ("moderate", (4, 10), 7),
        ("hard", (8, 20), 5),
        ("daunting", (4, 20), 5),
    ],
)
def test_magic_is_a_spell_of_the_best_art_at_its_price(difficulty, expected, mana):
    table = run(f"@check magic {difficulty}", MAGE.replace("fire, flesh", "flesh, fire"))
    assert (sum_of(table), table.hero.mana) == (expected, mana)


def test_magic_is_offered_only_to_one_who_can_pay():
    menu = "- Charm it\n  @check magic hard\n- Wait"
    assert run(menu).labels == ["Charm it", "Wait"]
    assert run(f"@set mana = 2\n{menu}").labels == ["Wait"]
    assert run(menu, FIGHTER).labels == ["Wait"]
    assert graded("@check magic easy", hero=FIGHTER).ending == "failure"


@pytest.mark.parametrize(("size", "lost"), [("light", 3), ("heavy", 5)])
def test_harm_is_about_a_sixth_or_a_third_of_fifteen(size, lost):
    assert run(f"@hurt {size}").hero.hp == 15 - lost


def test_common_gear_is_the_systems_own_and_its_attack_is_in_steps():
    kinds = ["blade", "great weapon", "bow", "heavy armour"]
    items = [f"## Item: My {kind}\nlike: {kind}" for kind in kinds]
    gifts = "".join(f"@give my {kind}\n" for kind in kinds)
    table = under_any(items[0] + "\nattack: 1", *items[1:], f"## A\n{gifts}@end win: X")
    rows = {part.title: dict(part.rows) for part in table.adventure.rules.sheet(table.hero)}
    # Hesper has Strength 4, Agility 3, melee 5 and ranged 2.
    assert rows["Fighting"]["My blade"] == "+10 to hit, 7 damage"
    assert rows["Fighting"]["My great weapon"] == "+8 to hit, 9 damage"
    assert rows["Fighting"]["My bow"] == "+5 to hit, 7 damage"
    assert rows["Fighting"]["Armour"] == "3 (My heavy armour)"


def test_under_any_rules_time_is_the_scripts_own_word():
    table = under_any("## A\n@set time = 7\n@hurt 9\n- Wait\n@end win: X", hero="Oriel Quill")
    table.choose("Use major flesh").choose("five minutes").roll(15)
    assert (table.hero.hp, table.world.variables) == (17, {"time": 7})


def test_the_stock_heroes_are_legal_and_one_is_a_mage():
    loaded = under_any("## A\n@end win: X").adventure
    heroes = [loaded.cast[loaded.hero_called(name)] for name in loaded.cover.heroes]
    assert [list(loaded.rules.broken_rules(hero)) for hero in heroes] == [[], [], []]
    assert [bool(hero.mana) for hero in heroes] == [False, False, True]
