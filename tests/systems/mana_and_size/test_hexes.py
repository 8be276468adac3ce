import pytest

from solo.model.needs import needed
from solo.model.options import Laying
from tests.support.table import diagnostics
from tests.systems.mana_and_size.people import MAGE, fight, foe, text

TOUGH = foe(more="hp: 50")


def mage(art):
    return MAGE.replace("fire", art)


def held(who):
    return [(one.condition, one.label) for one in who.situation.conditions]


def test_a_hex_is_an_attack_spell_that_lays_a_condition_in_place_of_harm():
    table = fight(hero=mage("water"))
    option = table.option("Hex Bandit with minor water")
    assert option.detail == "1 mana, hinders (-4) for 3 rounds"
    assert option.ploy.lays == (Laying("bandit, 1", "hindered", 3),)
    assert needed(table.send(option).request) == "They need 5 or more."
    bandit = table.roll(5).other("Bandit")
    assert (bandit.hp, held(bandit), table.hero.mana) == (14, [("hindered", "drenched")], 7)


def test_a_hex_that_misses_still_costs_its_mana():
    table = fight(hero=mage("water")).choose("Hex").roll(4)
    assert (held(table.other("Bandit")), table.hero.mana) == ([], 7)


def test_a_hindrance_lasts_three_of_the_foes_turns():
    table = fight(hero=mage("water")).choose("Hex").roll(10)
    bonuses = []
    for _ in range(4):
        bonuses.append(table.request.bonus)
        table.roll(3).choose("staff").roll(3)
    assert bonuses == [-2, -2, -2, 2]


def test_an_exposed_foe_is_open_to_three_of_the_casters_attacks():
    table = fight(more=TOUGH, hero=mage("light")).choose("Hex").roll(10)
    bonuses = []
    for _ in range(4):
        bonuses.append(table.roll(3).choose("staff").request.bonus)
        table.roll(3)
    assert bonuses == [10, 10, 10, 6]


def test_a_burning_foe_takes_six_in_all():
    table = fight().choose("Hex").roll(10, 3)
    for _ in range(4):
        table.choose("guard").roll(3)
    assert table.other("Bandit").hp == 8


def test_a_stun_is_five_harder_and_takes_one_turn():
    table = fight(hero=mage("air")).choose("Hex")
    assert needed(table.request) == "They need 10 or more."
    assert table.roll(10).world.fight.round == 2
    assert table.choose("staff").roll(3).request.who == "Bandit"


def test_a_ward_shields_a_friend_against_the_levels_difficulty_alone():
    table = fight(hero=mage("earth"), body="modifier: -3 smoke").choose("Ward yourself")
    assert (table.request.bonus, table.request.against) == (8, 10)
    assert table.roll(3).request.bonus == 2 - 4


def test_a_major_hex_is_one_roll_that_each_foe_who_is_not_immune_judges():
    foes = foe() + foe("Wisp", "defence: 25") + foe("Eel", "immune: hindered")
    table = fight("Bandit, Wisp, Eel", foes, mage("water"))
    table.choose("Hex every foe with major water")
    assert needed(table.request) == "Bandit: They need 12 or more. Wisp: They need 17 or more."
    table.roll(16)
    assert [bool(held(table.other(name))) for name in ("Bandit", "Wisp")] == [True, False]
    assert table.hero.mana == 5


def test_no_hex_is_offered_on_one_who_is_immune():
    table = fight(more=foe(more="immune: ailing"))
    assert not [one for one in table.request.unlisted() if one.label.startswith("Hex")]


@pytest.mark.parametrize(
    ("line", "laid"),
    [("hex: Exposed, glazed", ("exposed", "glazed")), ("", ("hindered", "hindered"))],
)
def test_an_adventure_gives_its_own_art_a_hex(line, laid):
    table = fight(more=f"{foe()}## Spell: Glass\nminor: mend a pane\n{line}", hero=mage("glass"))
    assert held(table.choose("Hex").roll(10).other("Bandit")) == [laid]


def test_a_hex_must_be_one_of_the_five_conditions():
    (found,) = diagnostics(text(MAGE, "## Spell: Fire\nhex: exposd", "## A\n@end win: X"))
    assert 'Did you mean "exposed"' in found.message
