"""Here, a fighter does this: the choices of foes, allies and the careful player."""

import pytest

from solo.model.options import best
from tests.support.table import Table, script

ATTRIBUTES = ("brutality", "brains", "cowardice", "dependability", "combat")
ANY = "using: combat, cowardice, brutality"


def character(heading, lines="", **scores):
    """Somebody with 4 in each attribute that is not given."""
    attributes = [f"{name}: {scores.get(name, 4)}" for name in ATTRIBUTES]
    return "\n".join([f"## {heading}", *attributes, lines, ""])


def hero(lines="", **scores):
    return character("Hero: Ada", lines, **scores)


def thug(lines="", **scores):
    return character("Foe: Thug", lines, **scores)


def fight(*blocks, before="", foes="Thug", body=ANY):
    return Table(script(*blocks, f"## A\n{before}\n@fight {foes}\n  {body}\n@end win: Won"))


def foes_roll(table):
    """The hero fights with Combat and throws a 1. Gives the roll that the foe answers with."""
    return table.choose("Combat").roll(1).request


def preferred(table):
    return best(table.request.options).key


@pytest.mark.parametrize("attribute", ["combat", "cowardice", "brutality"])
def test_a_foe_fights_with_its_highest_attribute(attribute):
    roll = foes_roll(fight(hero(), thug(**{attribute: 10})))
    assert (roll.why, str(roll.dice)) == (attribute.title(), "d10")


def test_a_foe_keeps_to_the_attributes_that_the_fight_allows():
    brute = thug(brutality=20, brains=20, cowardice=6)
    assert foes_roll(fight(hero(), brute, body="using: combat, cowardice")).why == "Cowardice"
    assert foes_roll(fight(hero(), brute, body="")).why == "Combat"


@pytest.mark.parametrize(("combat", "attribute"), [(10, "Cowardice"), (14, "Combat")])
def test_a_foe_goes_by_the_average_roll_with_its_gadgets(combat, attribute):
    # A d4 + 4 averages 6.5, which is between a d10's 5.5 and a d14's 7.5.
    sneak = thug("gadgets: cosh +4 cowardice", combat=combat)
    assert fight(hero(), sneak).other("Thug").fights_with == attribute.lower()


def test_a_foe_counts_what_it_carries():
    splint = "## Item: Splint\nmodifier: -3 combat"
    lame = thug("gear: splint", combat=10, brutality=8)
    assert foes_roll(fight(hero(), lame, splint)).why == "Brutality"


def test_an_event_rolls_its_one_die_whatever_the_fight_allows():
    table = fight(hero(), "## Foe: Storm\nchallenge: 9", foes="Storm")
    assert table.other("Storm").fights_with == "challenge"
    assert str(foes_roll(table).dice) == "d9"


def test_a_foe_who_comes_in_late_also_picks_its_best():
    late = character("Foe: Sneak", cowardice=12)
    table = fight(hero(), thug(), late, body=f"{ANY}\n  @round 1\n    @enter Sneak")
    roll = table.choose("Combat").roll(1, 1).roll(1).request
    assert (roll.who, roll.why) == ("Sneak", "Cowardice")


def test_an_ally_fights_with_their_own_best_whatever_the_hero_picks():
    table = fight(hero(), thug(), character("Ally: Pal", brutality=9), before="@join Pal")
    roll = table.choose("Combat").roll(1, 1).request
    assert (roll.who, roll.why) == ("Pal", "Brutality")


def test_an_ally_takes_on_the_first_foe_who_is_still_standing():
    pal = character("Ally: Pal")
    table = fight(hero(), thug("hp: 1"), pal, before="@join Pal", foes="Thug x2")
    # Thug 2 turns on the hero when Thug 1 falls, which leaves Pal free.
    roll = table.choose("Combat").roll(4, 1).roll(1, 1).request
    assert table.other("Thug 1").out
    assert (roll.who, roll.aim) == ("Pal", "It must beat Thug 2's d4")


def test_a_lone_foe_goes_for_the_hero_and_not_for_a_weaker_ally():
    table = fight(hero(combat=12), thug(), character("Ally: Pal"), before="@join Pal")
    table.choose("Combat").roll(1, 4)
    assert (table.hero.failures, table.other("Pal").failures) == ({"combat": 1}, {})


def test_a_hero_who_is_busy_defends_with_their_best():
    table = fight(hero(cowardice=12), thug(), body=f"{ANY}\n  - Shout")
    assert table.choose("Shout").request.why == "Cowardice"


@pytest.mark.parametrize("attribute", ["combat", "cowardice", "brutality"])
def test_the_careful_player_fights_with_the_highest_attribute(attribute):
    # A 7 can take no more failures than a 4, so only the odds differ.
    assert preferred(fight(hero(**{attribute: 7}), thug())) == attribute


def test_the_careful_player_counts_a_gadget():
    assert preferred(fight(hero("gadgets: cosh +4 cowardice", combat=7), thug())) == "cowardice"


def test_the_careful_player_spares_an_attribute_that_is_one_failure_from_out():
    fighter = hero(combat=13, brutality=12)
    assert preferred(fight(fighter, thug(combat=8))) == "combat"
    assert preferred(fight(fighter, thug(combat=8), before="@hurt combat 3")) == "brutality"


def test_the_careful_player_takes_a_roll_that_cannot_lose_however_worn_it_is():
    # A d4 + 3 at worst ties with the foe's d4. A d20 wins nearly as often, but it can lose.
    fighter = hero("gadgets: cosh +3 cowardice", combat=20)
    assert preferred(fight(fighter, thug(), before="@hurt cowardice")) == "cowardice"


def test_of_two_rolls_that_cannot_lose_the_careful_player_takes_the_one_that_cannot_tie():
    fighter = hero("gadgets: stick +3 combat, cosh +4 cowardice")
    assert preferred(fight(fighter, thug())) == "cowardice"


def test_a_weak_fighter_first_outwits_a_stupid_foe_and_then_uses_the_opening():
    table = fight(hero(brains=20, combat=8), thug(brains=2, combat=8), body="")
    assert preferred(table) == "outwit"
    assert preferred(table.choose("Outwit").roll(3)) == "combat"


def test_nobody_sets_up_with_an_attribute_that_is_no_better_than_the_foes():
    assert preferred(fight(hero(combat=8), thug(combat=8), body="")) == "combat"


def test_nobody_sets_up_with_an_attribute_that_one_failure_would_finish():
    fighter, foe = hero(brains=16, combat=8), thug(brains=10, combat=8)
    assert preferred(fight(fighter, foe, body="")) == "outwit"
    assert preferred(fight(fighter, foe, before="@hurt brains 4", body="")) == "combat"


def test_a_round_of_harm_is_the_chance_of_winning_with_the_best_attribute():
    table = fight(hero(cowardice=8), thug())
    combat, foe = table.adventure.rules.combat, table.other("Thug")
    # Of the 32 throws of a d8 and a d4, 4 tie and the d4 is higher in 6.
    assert combat.harm_a_round(table.world, table.hero, foe) == 22 / 32
    assert combat.harm_a_round(table.world, foe, table.hero) == 6 / 32


def test_a_free_ally_goes_for_a_foe_who_cannot_strike_back():
    body = "@round 1\n    @make Thug 2 stunned"
    table = fight(
        hero(), thug(), character("Ally: Pal"), before="@join Pal", foes="Thug x2", body=body
    )
    roll = table.choose("Combat").roll(1, 1).request
    assert (roll.who, roll.aim) == ("Pal", "It must beat Thug 2's d4")
