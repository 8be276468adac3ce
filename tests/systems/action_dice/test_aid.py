import pytest
from icepool import d6

from solo.analysis.players import CarefulPlayer
from solo.sources.software import SoftwareDice
from tests.support.table import Table
from tests.systems.action_dice.arena import played
from tests.systems.action_dice.ring import ALL_OUT, MAGE, book, fight, story

SALVE = "## Spell: Salve\nheal: 1d6+2\nuses: 1\n"
HEALER = MAGE | {"spells": "salve", "extra": SALVE}


def beside_a_bleeding_pal(**hero):
    """The Oaf has knifed Pal, who was covering the hero, and it is the hero's turn."""
    table = fight(before="@join Pal", foe={"gear": "knife"}, **hero).choose("Pal: cover me")
    table.choose("guard").roll(2).roll(14, 5).choose("Pal: fight as you like")
    assert "Pal is bleeding" in table.text
    return table


@pytest.mark.parametrize(("total", "left"), [(6, 9), (7, 10)])
def test_medicine_of_eleven_stops_a_friends_bleeding(total, left):
    table = beside_a_bleeding_pal(skills="medicine 1, endurance 5")
    option = table.option("Stop Pal's bleeding")
    assert option.trial.odds().chance == float((3 @ d6 + 4).probability(">=", 11))
    assert table.send(option).request.why == "Medicine"
    assert table.roll(total, dice="3d6").other("Pal").hp == left


def test_a_friend_is_tended_only_within_reach():
    table = beside_a_bleeding_pal().choose("Another split").choose("Run back")
    assert not any("bleeding" in label for label in table.labels)


def test_a_healing_spell_is_a_magic_check_on_the_dice_given_to_it():
    table = fight(before="@hurt 9", **HEALER).choose("Salve on yourself")
    assert table.request.needs == 11 - 9
    assert table.roll(2, 3, dice="d6").hero.hp == 6 + 3 + 2
    assert table.world.fight.turn.actions == 2
    assert not any("Salve" in label for label in table.labels)


def test_a_failed_healing_spell_is_spent_all_the_same():
    table = fight(before="@hurt 9", **HEALER).choose("Salve").roll(1)
    assert table.hero.hp == 6
    assert not any("Salve" in label for label in table.choose("Another split").labels)


def test_an_ally_can_be_healed_with_any_dice_and_drain():
    table = fight(before="@join Pal\n@hurt Pal 9", **HEALER).choose("Another split")
    table.choose("Salve on Pal").choose("Two dice, with drain").roll(1, dice="d6")
    table.roll(4)
    assert (table.hero.hp, table.other("Pal").hp) == (14, 12)


def test_an_ally_heals_a_hero_in_need():
    healer = {"mind": 5, "skills": "magic 4", "spells": "salve"}
    table = fight(before="@join Pal\n@hurt 12", ally=healer, extra=SALVE)
    assert table.choose(ALL_OUT).roll(3).request.why == "Salve"
    assert table.roll(2, 6).hero.hp == 3 + 6 + 2


def test_a_foe_that_could_heal_for_ever_does_not():
    foe = {"mind": 5, "skills": "magic 5", "spells": "salve", "hp": 60}
    text = book("@fight Oaf", foe=foe, extra="## Spell: Salve\nheal: 60\n", defence=40)
    table = Table(text, reloading=False)
    assert played(table, CarefulPlayer(table.adventure, SoftwareDice(1))).kind == "win"
    assert "Oaf heals" in table.text


def test_in_the_story_the_player_picks_among_the_wounded():
    table = story("@join Pal\n@hurt Pal 9\n@hurt 1\n@cast salve", **HEALER).roll(3)
    assert table.labels == ["Yourself", "Pal"]
    assert table.choose("Pal").roll(1).other("Pal").hp == 9


def test_a_spell_may_heal_a_plain_number():
    figures = HEALER | {"extra": "## Spell: Salve\nheal: 3\n"}
    assert story("@hurt 9\n@cast salve", **figures).roll(3).hero.hp == 9
