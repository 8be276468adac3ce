"""The shared conditions, foes' moves and orders, as they come out under these rules.

Ada attacks at +8 and bluffs at +6. An Oaf attacks at +3, and its defences are 15 and 12.
"""

import pytest

from solo.model.rolls import Roll
from tests.systems.action_dice.ring import ALL_OUT, MAGE, attack, block, fight, story

HAYMAKER = """
@move Haymaker, every 2: A fist goes back.
  @if is(guarding)
    Parried.
  @else
    @check dodge 15
    @failure
      @hurt 4
"""


def brute(habits, **figures):
    """A foe like an Oaf, with lines of its own."""
    return block("Foe: Brute", {"like": "Oaf"} | figures) + habits


def under(*lines, **figures):
    return fight(terms=["@round 1", *[f"  {line}" for line in lines]], **figures)


def warned(**figures):
    """It is Ada's turn in round 2, and the Haymaker is coming."""
    table = fight("Brute", extra=brute(HAYMAKER), **figures).choose("longsword at brute, 1, 3+0")
    assert "readies Haymaker" in table.roll(3, 3).text
    return table


@pytest.mark.parametrize(
    ("lines", "bonus"),
    [
        (["@make Oaf exposed"], 8 + 2),
        (["@make Oaf shielded"], 8 - 2),
        (["@make hindered"], 8 - 2),
        (["@make hindered", "@make Oaf shielded"], 8 - 2 - 1),
        (["@make hindered", "@make Oaf exposed"], 8),
    ],
)
def test_two_steps_are_two_and_penalties_combine_as_any_do(lines, bonus):
    assert under(*lines).choose(ALL_OUT).request.bonus == bonus


def test_a_condition_counts_against_a_spell_and_for_a_foe():
    table = under("@make Oaf shielded", "@make exposed", spells="fireball", **MAGE)
    assert table.choose(ALL_OUT).request.bonus == 9 - 2
    assert table.roll(3).request.bonus == 3 + 2


def test_a_condition_on_one_of_two_targets_moves_only_its_number():
    lines = ["@make hindered", "@make Oaf 2 shielded"]
    table = under(*lines, foes="Oaf x2", skills="bows 4", gear="bow").choose(ALL_OUT)
    assert table.request.bonus == 8 - 2
    assert "Hits Oaf 1 (defence 15). Misses Oaf 2 (defence 16)." in table.roll(9).text


def test_being_hindered_counts_once_in_a_scripts_check_and_in_the_systems_own():
    assert story("@make hindered\n@check stealth").request.bonus == 6 - 2
    assert fight(before="@make hindered").choose("Feint at Oaf with two dice").request.bonus == 4
    assert story("@make hindered\n@fight Oaf").request.bonus == 5 - 2


@pytest.mark.parametrize(("gear", "left"), [("longsword", 13), ("plate", 14)])
def test_ailing_costs_two_less_heavy_armour(gear, left):
    assert under("@make ailing", gear=gear).hero.hp == left


def test_a_feint_exposes_a_foe_for_this_turn_and_the_next():
    table = fight().choose("Feint")
    assert (table.request.needs, str(table.request.dice)) == (11 - 6, "d6")
    assert table.roll(5).choose(ALL_OUT).request.bonus == 10
    assert table.roll(2, 3).choose(ALL_OUT).request.bonus == 10
    assert table.roll(3, 3).choose(ALL_OUT).request.bonus == 8


def test_a_failed_feint_costs_its_die_and_asks_nothing():
    roll = fight(karma=1).choose("Feint").roll(4).choose(ALL_OUT).request
    assert (roll.bonus, roll.dice.keep) == (8, 2)


@pytest.mark.parametrize(("total", "winded"), [(13, False), (14, True)])
def test_on_hit_follows_a_hit(total, winded):
    table = fight("Brute", first=False, extra=brute("@on hit\n  @make hindered, winded\n"))
    table.roll(total, *[1] * winded)
    assert table.choose(ALL_OUT).request.bonus == (6 if winded else 8)


@pytest.mark.parametrize(
    ("line", "rolls", "parried"),
    [
        ("guard", [], True),
        ("Longsword at Brute, guard with two", [], True),
        ("Longsword at Brute, guard with one", [2], False),
    ],
)
def test_guarding_takes_two_dice(line, rolls, parried):
    assert ("Parried." in warned().choose(line).roll(*rolls).text) is parried


def test_two_dice_guard_though_given_one_at_a_time_and_before_waiting():
    table = fight(before="@join Pal").choose("guard, 1")
    assert not table.hero.situation.guarding
    assert table.choose("guard, 1").choose("wait").roll(3).hero.situation.guarding


def test_a_moves_check_has_three_dice_and_takes_the_foes_turn():
    table = warned().choose(ALL_OUT).roll(3).roll(3, dice="3d6")
    assert (table.hero.hp, table.world.fight.round, table.option(ALL_OUT).cost) == (11, 3, 3)


@pytest.mark.parametrize("spell", ["charm person", "flesh to stone"])
def test_an_injury_that_stops_attacks_stops_a_move(spell):
    table = warned(spells=spell, mind=5, skills="blades 4, magic 4")
    assert "Haymaker comes to nothing" in attack(table, spell).roll(3, 5).text


def test_a_guard_that_was_not_rolled_is_rolled_if_an_attack_comes_after_all():
    body = ["@round 1", "  @make Oaf stunned 3", "@when is(guarding)", "  @set ready = 1"]
    body += ["@round 2", "  @cure Oaf"]
    table = fight(terms=body, first=False).choose("guard")
    assert (table.request.why, table.world.fight.round) == ("guard", 2)
    assert "You spend 4 dodge points" in table.roll(4, 17).text


def test_a_free_choice_spends_no_dice_and_its_check_has_those_of_its_odds():
    table = fight(terms=["- Jeer @free", "  @check bluff 13"]).choose("guard, 1")
    assert table.option("Jeer").trial.odds().chance == 21 / 36
    assert table.choose("Jeer").roll(7, dice="2d6").option(ALL_OUT).cost == 2


def targets_of_foes(table):
    """Those at whom each foe's attack is aimed, until the hero's next turn."""
    met = []
    while isinstance(roll := table.request, Roll):
        if roll.who.startswith("Oaf"):
            met.append([stake.name for stake in roll.stakes])
        table.roll(roll.dice.keep)
    return met


@pytest.mark.parametrize(
    ("order", "met"),
    [
        (None, [["Ada"], ["Pal"]]),
        ("Pal: stay back", [["Ada"], ["Ada"]]),
        ("Pal: cover me", [["Pal"], ["Pal"]]),
    ],
)
def test_foes_spread_their_blows_over_those_who_are_not_sheltered(order, met):
    table = fight("Oaf x2", before="@join Pal")
    if order:
        table.choose(order)
    assert targets_of_foes(table.choose(ALL_OUT)) == met


def test_one_who_stays_back_is_out_of_a_fireball():
    witch = {"mind": 5, "skills": "magic 4", "spells": "fireball"}
    table = fight(before="@join Pal", foe=witch, front="drain: no").choose("Pal: stay back")
    assert targets_of_foes(table.choose("guard"))[0] == ["Ada"]


def test_covering_takes_one_of_an_allys_dice():
    table = fight(before="@join Pal").choose("Pal: cover me").choose("guard")
    assert (table.request.who, str(table.request.dice)) == ("Pal", "2d6")


def test_an_ally_attacks_the_foe_who_is_named_and_not_the_weaker():
    table = fight("Oaf x2", before="@join Pal")
    table.other("Oaf 1").hp = 2
    roll = table.choose("Pal: attack Oaf 2").choose(ALL_OUT).roll(3).request
    assert (roll.who, roll.stakes[0].name) == ("Pal", "Oaf 2")


def test_a_monster_that_covers_its_caster_cannot_attack():
    table = fight(spells="summon monster", **MAGE).choose("summon").choose("No")
    assert "Monster's lunge at Oaf" in table.labels
    assert "Monster's lunge at Oaf" not in table.choose("Summoned monster: cover me").labels


def test_a_foe_who_cannot_reach_its_opponent_makes_do():
    table = fight(before="@join Pal").choose("run back").choose("guard")
    assert targets_of_foes(table) == [["Pal"]]
