"""The shared conditions, foes' moves and guarding, as they meet this system's rules."""

import pytest

from tests.systems.mana_and_size.people import fight, foe, graded, run

SWIPE = """
@move Swipe, every 3: It rears.
  @if is(guarding)
    @hurt 1
  @else
    @hurt 6
"""


def under(*lines, **rest):
    """A fight in which these lines run as the first round begins."""
    return fight(body="\n    ".join(["@round 1", *lines]), **rest)


@pytest.mark.parametrize(
    ("line", "shift"),
    [("@make Bandit exposed", 4), ("@make Bandit shielded", -4), ("@make hindered", -4)],
)
@pytest.mark.parametrize(("action", "bonus"), [("staff", 6), ("minor fire", 8), ("Hex", 8)])
def test_a_condition_moves_any_attack_by_four(line, shift, action, bonus):
    assert under(line).choose(action).request.bonus == bonus + shift


@pytest.mark.parametrize(("action", "bonus"), [("gather", 8), ("Heal", 5)])
def test_one_who_is_hindered_gathers_and_heals_at_four_less(action, bonus):
    table = under("@make hindered", "@hurt 3", "@set mana = 2")
    assert table.choose(action).request.bonus == bonus - 4


@pytest.mark.parametrize(
    ("command", "bonus"),
    [("@check wits 10", 3), ("@cast fire minor", 8), ("@cast fire trivial", 8)],
)
def test_a_scripts_roll_is_hindered_once(command, bonus):
    assert graded(command, "@make hindered").request.bonus == bonus - 4


def test_a_hindrance_that_is_carried_into_a_fight_slows_initiative():
    assert run("@make hindered\n@fight Bandit", more=foe()).request.bonus == 3 - 4


def test_being_down_and_being_exposed_add_up():
    others = foe(more="hp: 50") + foe("Pal", kind="Ally")
    table = under("@make Bandit exposed", more=others, before="@join Pal").choose("staff").roll(13)
    assert (table.request.who, table.request.needs) == ("Pal", 13 - 2 - 4 - 2)


def test_ailing_takes_two_through_armour_and_knocks_nobody_down():
    table = under("@make Bandit ailing", more=foe(more="gear: plate\nknockdown: 1"))
    bandit = table.choose("guard").other("Bandit")
    assert (bandit.hp, bandit.down) == (12, False)


def test_a_guard_is_four_harder_to_hit_until_the_next_turn():
    table = fight().choose("guard")
    assert table.request.bonus == 2 - 4
    assert table.roll(3).choose("staff").roll(3).request.bonus == 2


def test_guarding_or_being_stunned_wastes_a_preparation():
    assert not fight().choose("prepare").roll(3).choose("guard").hero.prepared
    table = fight(body="@round 2\n    @make stunned").choose("prepare").roll(3, 3)
    assert (table.world.fight.round, table.hero.prepared) == (3, False)


def warned():
    return fight(more=foe(more=f"hp: 50\n{SWIPE}")).choose("staff").roll(3, 3)


def test_a_move_takes_the_foes_turn_and_sees_a_guard():
    table = warned().choose("guard")
    assert (table.hero.hp, table.world.fight.round) == (14, 3)
    assert warned().choose("staff").roll(3).hero.hp == 9


def test_a_foe_who_has_botched_warns_of_nothing_until_it_can_act_again():
    table = fight(more=foe(more=f"hp: 50\n{SWIPE}")).choose("staff").roll(3, 2)
    assert table.other("Bandit").situation.warned is None
    assert table.choose("staff").roll(3).other("Bandit").situation.warned.name == "Swipe"


def test_a_knockdown_foils_a_move_and_its_line_says_so():
    table = warned()
    assert table.option("major fire").ploy.foils
    assert table.option("minor fire").ploy is None
    table.choose("major fire").roll(12)
    assert (table.hero.hp, table.world.fight.round) == (15, 3)
    assert "Swipe comes to nothing" in table.text


@pytest.mark.parametrize(("natural", "hp"), [(14, 15), (15, 15 - 2 - 3)])
def test_a_foe_that_is_like_another_has_its_values_and_its_on_hit(natural, hp):
    foes = foe(more="\n@on hit\n  @hurt 3") + "## Foe: Thug\nlike: Bandit\nhp: 5\n"
    table = fight("Thug", foes).choose("staff").roll(3, natural)
    assert (table.hero.hp, table.other("Thug").max_hp) == (hp, 5)


JEER = "- Jeer @free @once\n    @check presence 10"


def test_a_free_choice_costs_neither_the_turn_nor_a_preparation():
    table = fight(body=JEER).choose("prepare").roll(3).choose("Jeer").roll(10)
    assert table.choose("major fire").hero.mana == 6


def test_a_botched_free_choice_still_costs_the_next_turn():
    table = fight(body=JEER).choose("Jeer").roll(2).choose("staff").roll(3, 3)
    assert "You lose the turn" in table.text


def test_no_dice_are_thrown_for_a_fall_that_must_put_the_hero_out():
    assert run("@hurt 13\n@fall 2d10").ending == "Defeated"
    assert str(run("@hurt 12\n@fall 2d10").request.dice) == "2d10"
