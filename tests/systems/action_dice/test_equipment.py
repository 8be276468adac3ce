"""What a character fights with follows their sheet, though the answers are remembered."""

from solo.model.world import stow
from solo.systems.action_dice import defence, equipment
from tests.systems.action_dice.ring import MAGE, story


def hero_with(**figures):
    table = story("", **figures)
    return table.adventure.rules.content, table.hero


def names(weapons):
    return [weapon.name for weapon in weapons]


def test_defence_follows_armour_and_ranks():
    content, ada = hero_with()
    assert defence.weapon_defence(content, ada) == 10 + 4 + 3
    stow(ada.pack, "leather armour")
    assert defence.weapon_defence(content, ada) == 10 + 4 + 3 + 1
    ada.skills["dodge"] = 5
    assert defence.weapon_defence(content, ada) == 10 + 4 + 5 + 1
    stow(ada.pack, "leather armour", -1)
    assert defence.weapon_defence(content, ada) == 10 + 4 + 5


def test_each_adventure_has_its_own_meaning_for_an_item():
    for bonus in (1, 2):
        content, ada = hero_with(gear="ring", extra=f"## Item: Ring\narmour: {bonus}\n")
        assert defence.weapon_defence(content, ada) == 17 + bonus


def test_a_second_pistol_makes_a_pair():
    content, ada = hero_with(gear="pistol")
    assert equipment.weapons(content, ada)[0].targets == 1
    stow(ada.pack, "pistol")
    assert equipment.weapons(content, ada)[0].targets == 2


def test_a_spell_is_a_weapon_only_while_it_can_be_cast():
    bolt = "## Spell: Bolt\nlike: magic missile\nuses: 1\n"
    content, ada = hero_with(**MAGE, spells="bolt", extra=bolt)
    assert names(equipment.weapons(content, ada)) == ["Bolt", "unarmed attack"]
    content.spells["bolt"].use(ada)
    assert names(equipment.weapons(content, ada)) == ["unarmed attack"]


def test_training_changes_which_weapon_comes_first():
    content, ada = hero_with(skills="blades 3, axes 1", gear="longsword, axe")
    assert names(equipment.ready_weapons(content, ada))[0] == "longsword"
    ada.skills["axes"] = 5
    assert names(equipment.ready_weapons(content, ada))[0] == "axe"
