import pytest

from solo.model.needs import needed
from tests.support.table import diagnostics
from tests.systems.mana_and_size.people import MAGE, fight, foe, run, text

TOUGH = foe(more="hp: 50")


def armed(gear):
    return MAGE.replace("gear: staff", f"gear: {gear}")


def dealt(natural, gear="staff", foes=TOUGH):
    table = fight(more=foes, hero=armed(gear))
    return 50 - table.send(table.request.options[0]).roll(natural).other("Bandit").hp


def test_turns_go_by_agility_and_2d10_rolled_once():
    table = run("@fight Bandit", more=foe()).roll(10, 12)
    assert (table.request.who, table.request.why) == ("Bandit", "unarmed attack")
    table.roll(3).choose("staff").roll(3)
    assert (table.request.who, table.request.why) == ("Bandit", "unarmed attack")
    assert run("@fight Bandit", more=foe()).roll(10, 11).request.kind == "fight"


def test_an_attack_is_agility_and_skill_against_eleven_agility_and_dodge():
    roll = fight(more=foe(more="skills: dodge 2\nsize: -2")).choose("staff").request
    assert (roll.bonus, roll.against) == (6, 17)
    assert fight(hero=armed("bow")).choose("bow").request.bonus == 5
    assert fight().choose("staff").roll(3).request.against == 17


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        (weapon, damage)
        for damage, weapons in enumerate(
            ("rope", "knife", "staff club", "sword spear bow", "axe", "greatsword")
        )
        for weapon in weapons.split()
    ],
)
def test_a_hit_deals_the_weapons_damage_and_strength(weapon, damage):
    assert dealt(10, weapon) == damage + 2


@pytest.mark.parametrize(
    ("gear", "armour"),
    [("leather", 1), ("leather armor", 1), ("mail", 2), ("leather, plate armour", 3)],
)
def test_a_critical_doubles_before_armour_comes_off(gear, armour):
    assert dealt(17, foes=foe(more=f"hp: 50\ngear: {gear}")) == 8 - armour


def test_a_hit_always_deals_one():
    assert dealt(10, "rope", foe(more="hp: 50\ngear: plate")) == 1


@pytest.mark.parametrize(
    ("more", "down"), [("", True), ("gear: leather", False), ("size: 1", False)]
)
def test_more_than_strength_and_five_after_armour_knocks_down(more, down):
    table = fight(more=foe(more=more)).choose("staff").roll(18)
    assert ("knocked down" in table.text) == down


def test_one_who_is_down_is_easier_to_hit_and_spends_a_turn_rising():
    table = fight(more=TOUGH + foe("Pal", kind="Ally"), before="@join Pal").choose("staff").roll(17)
    assert (table.request.who, table.request.against) == ("Pal", 11)
    table.roll(3)
    assert "Bandit spends the turn rising" in table.text
    assert table.choose("staff").request.against == 13


def test_a_botch_loses_the_next_turn():
    table = fight().choose("staff").roll(2, 3)
    assert (table.world.fight.round, table.request.who) == (2, "Bandit")
    assert table.roll(3).request.kind == "fight"


def test_one_turn_pays_for_both_a_botch_and_a_knockdown():
    table = fight(more=foe(more="damage: 8")).choose("staff").roll(2, 15)
    assert "You spend the turn rising" in table.text
    assert (table.roll(3).request.kind, table.world.fight.round) == ("fight", 3)


def test_a_botched_check_in_a_fight_loses_a_turn_too():
    table = fight(body="- Taunt\n    @check presence 10").choose("Taunt").roll(2, 3)
    assert "You lose the turn" in table.text


def test_a_fighter_is_out_at_nothing_and_conditions_end_with_the_fight():
    assert fight(more=foe(more="hp: 4")).choose("staff").roll(7).ending == "Done"
    assert fight(more=foe(more="damage: 15")).choose("staff").roll(3, 15).ending == "Defeated"
    table = fight(body="@round 2\n    @stop win").choose("staff").roll(2, 3)
    assert (table.ending, table.hero.botched, table.hero.initiative) == ("Done", False, None)


def test_an_item_sets_its_own_ranges_and_multiplier():
    pick = "## Item: Pick\nlike: club\ndamage: +1\ncritical: 15-20\nbotch: 2-8\nmultiplier: 3"
    assert [dealt(natural, "pick", TOUGH + pick) for natural in (8, 9, 14, 15)] == [0, 5, 5, 15]


KEEN = "## Item: Pick\nlike: club\ncritical: 16-20"


@pytest.mark.parametrize(
    ("defence", "natural", "damage"),
    [(24, 17, 0), (24, 18, 8), (21, 15, 4), (21, 16, 8), (50, 19, 0), (50, 20, 8)],
)
def test_a_throw_in_the_critical_range_must_still_hit_unless_it_is_twenty(defence, natural, damage):
    assert dealt(natural, "pick", foe(more=f"hp: 50\ndefence: {defence}") + KEEN) == damage


def test_a_miss_in_the_critical_range_is_told_as_any_other():
    table = fight(more=foe(more="defence: 24") + KEEN, hero=armed("pick"))
    assert str(table.option("with Pick").trial.odds()) == "6%"
    assert needed(table.choose("with Pick").request) == "They need 18 or more."
    assert "= 23 against 24. Miss." in table.roll(17).text


@pytest.mark.parametrize(("natural", "verdict"), [(5, "Botch!"), (8, "Botch!"), (9, "Hit.")])
def test_the_menu_the_prompt_and_the_result_agree_on_a_wide_botch(natural, verdict):
    # The total would reach a defence of 8 on any throw, and 28 throws in 100 are 8 or less.
    flail = "## Item: Flail\nlike: greatsword\nbotch: 2-8"
    table = fight(more=foe(more="defence: 8") + flail, hero=armed("flail"))
    assert str(table.option("with Flail").trial.odds()) == "72%"
    roll = table.choose("with Flail").request
    assert needed(roll) == "They need 9 or more."
    assert [str(stake.odds()) for stake in roll.stakes] == ["72%"]
    assert verdict in table.roll(natural).text


@pytest.mark.parametrize("keys", ["critical: 17-19", "botch: 1", "critical: 5\nbotch: 6"])
def test_bad_ranges_are_refused(keys):
    found = diagnostics(text(MAGE, f"## Item: Pick\nlike: club\n{keys}", "## A\n@end win: X"))
    assert [one.code for one in found] == ["bad-value"]


def test_a_foe_may_state_its_derived_values():
    stated = "hp: 30\nattack: 9\ndamage: 3\ndefense: 8\narmour: 2\nknockdown: 20\ninitiative: 0"
    table = fight(more=foe(more=stated)).choose("staff").roll(12, 8)
    assert (table.other("Bandit").hp, table.hero.hp) == (24, 12)


def test_the_fights_modifier_and_meta_skill_bear_on_the_hero_alone():
    table = fight(body="modifier: -1 smoke\n  with: debt to Anselm").choose("staff")
    assert table.request.bonus == 7
    assert table.roll(3).request.bonus == 2


def test_a_meta_skill_that_a_fight_names_twice_counts_once():
    assert fight(body="with: debt to Anselm, debt to anselm").choose("staff").request.bonus == 8


def test_a_beast_with_its_own_damage_is_not_called_unarmed():
    assert fight(more=foe(more="damage: 4")).choose("staff").roll(3).request.why == "attack"


def test_a_misspelt_meta_skill_in_a_fight_is_a_warning():
    scene = "## A\n@fight Bandit\n  against: debt to anslem\n@end win: X"
    (found,) = diagnostics(text(MAGE, foe(), scene))
    assert (found.severity, found.code) == ("warning", "unknown-skill")
    assert 'Did you mean "debt to anselm"' in found.message


def test_a_weapon_keeps_the_name_that_the_script_gave_it():
    assert fight(hero=armed("dagger")).option("dagger").detail == "3 damage"
