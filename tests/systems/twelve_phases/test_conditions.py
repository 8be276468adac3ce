"""The shared conditions and foes' habits, in a round of twelve phases."""

import pytest

from tests.systems.twelve_phases.party import (
    FIGHTER,
    POST,
    SPELLS,
    block,
    fight,
    foes_miss,
    miss,
    moment,
)

WIZARD = {"class": "wizard", "int": 16}


def made(line, hero=FIGHTER, *parts, body="", **foe):
    return fight(hero, *parts, body=f"  @round 1\n    @make {line}\n{body}", **foe)


@pytest.mark.parametrize(
    ("line", "bonus"), [("Post exposed", 7), ("Post shielded", -1), ("hindered", -1)]
)
def test_two_steps_are_four_on_an_attack_or_a_manoeuvre(line, bonus):
    assert made(line).choose("Attack").request.bonus == bonus
    assert made(line, gear="club").choose("Disarm").request.bonus == bonus
    assert made(line).choose("Trip").request.bonus == bonus - 1


def test_exposing_a_foe_can_make_ten_enough():
    assert made("Post exposed", ac=17).option("Take 10").trial.odds().chance == 1


@pytest.mark.parametrize(
    ("line", "needs"),
    [("Post exposed", 18), ("Post shielded", 10), ("hindered", 10), ("Post hindered", 18)],
)
@pytest.mark.parametrize("choice", ["Cast Arc", "Zap"])
def test_conditions_move_a_save_once_whoever_calls_for_the_spell(line, needs, choice):
    table = made(line, WIZARD, SPELLS, body="  - Zap\n    @cast Arc, against Post").choose(choice)
    if table.request.why == "damage":
        table.roll(7)
    assert table.request.needs == needs


def test_a_hindered_hero_saves_at_a_penalty():
    table = made("hindered", FIGHTER, SPELLS, spells="Arc", speed=3).roll(7)
    assert (table.request.why, table.request.bonus) == ("Reflex save", -4)


def test_ailing_costs_two_once_a_round_however_many_actions():
    table = made("ailing 2")
    assert [table.hero.hp, *[miss(table).hero.hp for _ in range(4)]] == [8, 8, 6, 6, 6]


def test_a_stunned_foe_loses_every_action_for_twelve_phases():
    table = foes_miss(fight(speed=3, body="  - Bang\n    @make Post stunned")).choose("Bang")
    table.choose("Attack").roll(2)
    assert moment(table) == (2, 6)
    assert moment(table.choose("Attack").roll(2)) == (2, 8)


def test_a_stunned_foe_stays_on_the_floor():
    table = made("Post stunned").choose("Trip").roll(20)
    assert miss(table).other("Post").in_fight.prone


@pytest.mark.parametrize(("face", "hindered"), [(9, False), (10, True)])
def test_a_foe_like_another_has_its_figures_and_its_habit_on_a_hit(face, hindered):
    asp = block("Foe: Asp", POST, speed=3) + "\n\n@on hit\n  @make hindered"
    table = fight(FIGHTER, asp, "## Foe: Adder\nlike: Asp\nlegs: 0", foes="Adder").roll(face)
    assert table.hero.situation.has("hindered") == hindered
    assert "Trip Adder" not in table.labels


def test_a_free_choice_leaves_the_action():
    assert moment(fight(body="  - Jeer @free\n    Boo.").choose("Jeer")) == (1, 6)


def test_looking_ahead_for_a_move_does_not_forgive_a_late_action():
    ogre = block("Foe: Ogre", POST) + "\n\n@move Lunge, every 2: It crouches.\n  @hurt 1"
    table = fight(FIGHTER, ogre, foes="Ogre").choose("Attack").roll(1, 8)
    table.adventure.rules.combat.schedule(table.world, table.world.fight)
    assert moment(foes_miss(table)) == (2, 1)
