"""Healing spells cast from a menu of the story."""

import pytest

from solo.analysis.players import CarefulPlayer
from solo.model.rolls import Roll
from solo.sources.software import SoftwareDice
from tests.support.sitting import sit_down
from tests.support.terminal import solo
from tests.systems.action_dice import ring
from tests.systems.mana_and_size import people
from tests.systems.twelve_phases import party

CLERIC = {"class": "cleric", "level": 3}
"""24 hit points, and one use of Knit, which heals d8+1."""
PAL = party.block("Ally: Pal", hp=10)


def offered(table):
    return [option.label for option in table.request.items]


def cleric(scene, *parts):
    return party.play(CLERIC, scene, party.SPELLS, PAL, *parts)


def salver(scene, spell="heal: 1d6+2\nuses: 1"):
    return ring.story(scene, spells="salve", extra=f"## Spell: Salve\n{spell}\n", **ring.MAGE)


def mage(scene, **rest):
    more = people.foe("Pal", kind="Ally") + people.foe()
    return people.run(f"{scene}\n- Fight\n  @fight Bandit", more=more, **rest)


@pytest.mark.parametrize("healer", [cleric, salver, mage])
def test_there_is_a_remedy_only_when_one_of_the_party_is_hurt(healer):
    assert offered(healer("@join Pal")) == []
    assert offered(healer("@hurt 1"))
    assert offered(healer("@join Pal\n@hurt Pal 1"))


def test_a_remedy_spends_a_use_and_comes_back_to_the_menu():
    table = cleric("@hurt 12")
    assert (offered(table), table.labels) == (["Use Knit"], ["Wait"])
    assert table.choose("Use Knit").roll(5, dice="d8").hero.hp == 12 + 5 + 1
    assert (offered(table), table.labels) == ([], ["Wait"])


def test_the_player_picks_among_several_who_are_hurt():
    table = cleric("@join Pal\n@hurt Pal 10\n@hurt 1").choose("Use Knit")
    assert table.labels == ["Yourself", "Pal"]
    assert (table.choose("Pal").roll(3).other("Pal").hp, table.hero.hp) == (4, 23)


def test_a_spell_that_harms_is_no_remedy():
    assert offered(party.play({"class": "wizard"}, "@hurt 1", party.SPELLS)) == []


def test_a_menu_inside_a_fight_offers_none():
    body = "  - Parley\n    - Plead\n    - Threaten"
    table = party.fight(CLERIC, party.SPELLS, before="@hurt 5", body=body)
    assert offered(table) == []
    assert (table.choose("Parley").labels, offered(table)) == (["Plead", "Threaten"], [])


def test_an_item_of_the_same_name_comes_first():
    table = cleric("@hurt 5\n@give knit", "## Item: Knit\n@use\n  Purl one.")
    assert offered(table) == ["Use Knit"]
    assert "Purl one." in table.choose("Use Knit").text


def test_action_dice_offers_no_spell_without_a_limit():
    assert offered(salver("@hurt 9", "heal: 1d6+2")) == []


@pytest.mark.parametrize(("total", "hp"), [(6, 6), (7, 6 + 3 + 2)])
def test_action_dice_takes_a_magic_check_of_eleven_and_spends_the_use_either_way(total, hp):
    table = salver(
        "@hurt 9\n@give gloves", "heal: 1d6+2\nuses: 1\n## Item: Gloves\nmodifier: -5 magic"
    )
    table.choose("Use Salve").choose("Salve").roll(total, dice="3d6")
    if isinstance(table.request, Roll):
        table.roll(3, dice="d6")
    assert (table.hero.hp, offered(table)) == (hp, [])


def test_a_drain_that_knocks_the_hero_out_is_a_defeat():
    table = salver(
        "@hurt 12\n@give gloves", "heal: 2\nuses: 1\n## Item: Gloves\nmodifier: -5 magic"
    )
    assert table.choose("Use Salve").choose("with drain").roll(6, 18).ending == "Defeated"


@pytest.mark.parametrize(
    ("mana", "levels"), [(0, []), (2, ["minor", "major"]), (7, ["minor", "major", "dramatic"])]
)
def test_mana_and_size_offers_each_healing_that_there_is_mana_for(mana, levels):
    assert offered(mage(f"@hurt 9\n@set mana = {mana}")) == [f"Use {n} flesh" for n in levels]


@pytest.mark.parametrize(("total", "hp"), [(2, 5), (4, 5), (5, 9), (15, 13)])
def test_mana_and_size_rolls_the_spell_and_leaves_nothing_over_for_the_next_fight(total, hp):
    hero = mage("@hurt 10").choose("Use minor flesh").roll(total, dice="2d10").hero
    assert (hero.hp, hero.mana, hero.botched, hero.healings) == (hp, 7, False, 0)


def test_a_dramatic_healing_reaches_the_whole_party():
    table = mage("@join Pal\n@hurt Pal 9\n@hurt 9", hero=people.ARCHMAGE)
    table.choose("Use dramatic flesh").choose("At once").roll(13)
    assert (table.hero.hp, table.other("Pal").hp) == (27, 14)


def test_the_careful_player_chooses_as_if_there_were_none():
    table = cleric("@hurt 20")
    player = CarefulPlayer(table.adventure, SoftwareDice(1))
    assert offered(table)
    assert player.choose(table.request, table.world).label == "Wait"


def test_a_remedy_is_saved_half_way_and_can_be_undone(tmp_path):
    text = party.text(CLERIC, "@hurt 12", party.SPELLS)
    first = sit_down(tmp_path / "game", text, "typed")
    first.choose(first.request.items[0])
    resumed = sit_down(tmp_path / "game", text, "typed")
    resumed.type_dice("5")
    assert (resumed.world.hero.hp, resumed.request.items) == (18, [])
    resumed.undo()
    resumed.undo()
    assert (resumed.world.hero.hp, len(resumed.request.items)) == (12, 1)


def test_the_pack_says_what_to_type_and_typing_it_heals(tmp_path):
    path = tmp_path / "test.md"
    path.write_text(party.text(CLERIC, "@hurt 12", party.SPELLS))
    lines = ["pack", "use knit", "5"]
    said = solo("play", path, "--hero", "Isaude", "--dice", "typed", lines=lines).stdout
    assert 'To heal, type "use knit"' in said
    assert "You heal 6: 18/24." in said
