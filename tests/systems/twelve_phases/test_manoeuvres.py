"""Tripping, disarming, guarding and fighting defensively."""

from fractions import Fraction

import pytest

from solo.analysis.players import CarefulPlayer
from solo.sources.software import SoftwareDice
from tests.systems.twelve_phases.party import (
    FIGHTER,
    POST,
    block,
    fight,
    foes_miss,
    miss,
    moment,
    play,
    read,
)

LUNGE = """

@move Lunge, every 2: It crouches.
  @if is(guarding)
    @make Ogre exposed
  @else
    @hurt 4
"""
OGRE = block("Foe: Ogre", POST, gear="club", speed=2, initiative=-1) + LUNGE


def warned():
    """The hero's action in phase 6 of round 2. The ogre lunges in 7, and acts again in 12."""
    table = miss(miss(fight(FIGHTER | {"dex": 11}, OGRE, foes="Ogre")))
    assert (moment(table), table.other("Ogre").situation.warned.name) == ((2, 6), "Lunge")
    return table


@pytest.mark.parametrize(
    ("foe", "resistance"),
    [({}, 0), ({"str": 16}, 3), ({"str": 12, "dex": 14}, 2), ({"legs": 4}, 4)],
)
def test_a_trip_is_strength_against_the_foes_better_ability_and_legs(foe, resistance):
    table = fight(**foe).choose("Trip")
    assert (table.request.bonus, table.request.offers) == (2, ())
    assert table.roll(10).request.bonus == resistance


@pytest.mark.parametrize(("theirs", "tripped"), [(11, True), (12, False)])
def test_a_tie_goes_to_the_foe(theirs, tripped):
    assert fight().choose("Trip").roll(10, theirs).other("Post").in_fight.prone == tripped


def test_the_odds_of_a_trip():
    # A face from 2 to 19, with 2 added, beats one face more than itself.
    ways = sum(face + 1 for face in range(2, 20)) + 20
    assert fight().option("Trip").trial.odds().passing == Fraction(ways, 400)


@pytest.mark.parametrize("foe", [{"legs": 0}, {"type": "ooze"}])
def test_what_has_no_legs_or_weapon_cannot_be_tripped_or_disarmed(foe):
    assert not {"Trip Post", "Disarm Post"} & set(fight(**foe).labels)


def test_one_who_is_tripped_is_easier_to_hit_and_spends_an_action_getting_up():
    table = fight(ac=17).choose("Trip").roll(20)
    assert "Trip Post" not in table.labels
    table.choose("Take 10").roll(1)
    assert (table.other("Post").hp, moment(table)) == (97, (2, 6))
    assert table.option("Take 10").detail == "13 falls short of 17"


def test_a_disarm_is_an_attack_roll_against_the_foes():
    table = fight(gear="club", attack=5).choose("Disarm")
    assert (table.request.bonus, table.roll(10).request.bonus) == (3, 5)
    assert table.roll(7).other("Post").in_fight.dropped == ["club"]


def test_a_focus_feat_takes_its_number_on_a_disarm_and_the_foe_still_rolls():
    table = fight(FIGHTER | {"feats": "melee combat focus"}, gear="club").choose("Disarm")
    assert (table.request.who, table.request.against) == ("Post", 18)


def test_a_foe_who_cannot_match_the_roll_does_not_throw():
    assert "You trip Post." in fight().choose("Trip").roll(19).text


def test_a_manoeuvre_can_be_fumbled():
    assert "Pick up the longsword" in fight().choose("Trip").roll(1, 2).labels


@pytest.mark.parametrize("manoeuvre", ["Trip", "Disarm"])
def test_a_manoeuvre_foils_a_move(manoeuvre):
    table = warned()
    assert "Lunge comes to nothing" in table.choose(manoeuvre).roll(20).text
    assert table.hero.hp == 10


def careful_choice(table):
    player = CarefulPlayer(table.adventure, SoftwareDice(1))
    return player.choose(table.request, table.world).label


def test_the_careful_player_foils_a_move_that_no_guard_would_stop():
    crusher = OGRE.replace("@make Ogre exposed", "@hurt 12").replace("@hurt 4", "@hurt 12")
    table = fight(FIGHTER | {"dex": 11}, crusher, foes="Ogre")
    assert careful_choice(table) == "Take 10 on Ogre"
    assert careful_choice(miss(miss(table))) == "Disarm Ogre"


def test_the_careful_player_counts_on_taking_ten_in_a_challenge():
    ways = "  - Heave\n    @check str 8\n  - Climb\n    @check climb 13"
    table = play(FIGHTER | {"skills": "climb 1"}, f"@challenge Wall: 9 against 9\n{ways}")
    assert careful_choice(table) == "Climb"


def test_a_move_takes_one_of_a_foes_actions_and_not_its_round():
    table = warned().choose("Attack").roll(2)
    assert table.hero.hp == 6
    assert table.choose("Attack").roll(2).request.why == "club at you"


def test_a_guard_answers_a_move_and_fighting_defensively_does_not():
    assert warned().choose("Guard").other("Ogre").situation.has("exposed")
    assert warned().choose("defensively").roll(2).hero.hp == 6


def test_a_guard_lasts_only_until_the_next_action():
    table = fight(speed=3).roll(2).choose("Guard")
    assert [table.request.bonus, table.roll(2).request.bonus] == [-4, -4]
    assert foes_miss(table).choose("Attack").roll(2).request.bonus == 0


def test_a_guard_does_not_cut_a_longer_shield_short():
    table = fight(body="  @round 1\n    @make shielded").choose("Guard")
    assert table.choose("Attack").roll(2).request.bonus == -4


@pytest.mark.parametrize(("skills", "armour_class"), [("tumble 4", 12), ("tumble 5", 13)])
def test_fighting_defensively_trades_aim_for_armour_until_the_next_action(skills, armour_class):
    table = fight(FIGHTER | {"skills": skills}, speed=3).roll(2).choose("defensively")
    assert table.request.bonus == 3 - 4
    assert table.roll(2).request.against == armour_class
    assert read(foes_miss(table), "ac") == [10]


def test_fighting_defensively_takes_ten_only_where_that_still_hits():
    assert fight(ac=9).choose("defensively").request.why == "damage"
    assert fight(ac=10).choose("defensively").request.why == "longsword at Post"


def test_fighting_defensively_can_make_a_steady_foe_roll():
    def after(choice):
        return miss(fight(steady="yes", attack=1)).choose(choice).roll(2)

    assert "Post takes 10 and hits you." in after("Attack").text
    assert after("defensively").request.who == "Post"
