"""Here, a fighter does this: the choices of foes, allies and the careful player."""

import pytest

from solo.model.options import best
from solo.model.rolls import Roll
from tests.systems.percentile.cast import foe, play

MAUL = "## Item: Maul\nlike: great weapon\ndamage: +40"
PAL = foe("Pal", strength=70)
"""An ally who hits too well to spend a turn on aiming."""
CLUMSY = {"race": "man", "strength": 20, "agility": 1, "skills": ""}
"""A hero who hits one time in ten, and never hits a guarded foe."""


def start(scene, *blocks, **hero):
    """A fight at the hero's first turn, which comes before anybody else's."""
    table = play(scene, *blocks, **hero).roll(10, dice="d10")
    while isinstance(table.request, Roll):
        table.roll(1, dice="d10")
    return table


def duel(enemy, *blocks, **hero):
    return start("@fight Bandit", enemy, *blocks, **hero)


def attacks_after(table, action="attack"):
    """The hero acts, and every throw until the next menu is 100. Gives who attacked whom, how."""
    table.choose(action)
    made = {}
    while isinstance(roll := table.request, Roll):
        if roll.why == "initiative":
            table.roll(1)
        else:
            made[roll.who or "you"] = roll.why
            table.roll(100)
    return made


def victims_after(table):
    return {who: why.partition(" on ")[2] for who, why in attacks_after(table).items()}


def bandits_turn(table):
    return attacks_after(table).get("Bandit", "aim").removesuffix(" on you")


def preferred(table):
    return best(table.request.options).label


def test_a_foe_with_nothing_to_fear_goes_all_out():
    # Even at +20 this hero cannot hit, so the foe's 50% for 30% costs nothing.
    table = start("@fight Bandit\n  modifier: -90 blindfold", foe())
    assert bandits_turn(table) == "all-out attack"


def test_a_foe_guards_when_that_shuts_out_a_deadly_blow():
    table = duel(foe(strength=90), MAUL, gear="maul", **CLUMSY)
    assert bandits_turn(table) == "guarded attack"


def test_a_foe_fears_the_best_weapon_that_the_hero_carries():
    table = duel(foe(strength=90), MAUL, gear="dagger, maul", **CLUMSY)
    assert bandits_turn(table) == "guarded attack"


def test_nobody_cowers_from_a_scratch():
    # Guarding would shut this hero out too, but a punch is only 1 wound.
    assert bandits_turn(duel(foe(strength=90), gear="", **CLUMSY)) != "guarded attack"


def test_a_foe_who_hits_well_does_not_open_up_to_a_deadly_blow():
    # All out would take the foe from 70% to 90%, and the maul from 40% to 60%.
    table = duel(foe(strength=70), MAUL, gear="maul", strength=30)
    assert bandits_turn(table) == "attack"


def test_equals_attack_plainly_since_a_stance_helps_both_alike():
    twin = {"race": "man", "strength": 50, "toughness": 30, "skills": "weapon skill 2"}
    table = duel(foe(**twin), gear="hand weapon", **twin)
    assert preferred(table) == "Attack Bandit"
    assert bandits_turn(table) == "attack"


def test_a_foe_who_can_hit_in_no_stance_aims_and_then_attacks():
    # The target is -24: all out leaves it below 1, and aiming makes it 6.
    rusty = "## Item: Rusty sword\nlike: sword\nattack: -15"
    table = duel(foe(strength=1, skills="", gear="rusty sword", agility=1), rusty)
    assert bandits_turn(table) == "aim"
    assert bandits_turn(table).endswith("attack")


def test_nobody_aims_twice_since_aims_do_not_add_up():
    table = start("@fight Bandit\n  modifier: -107 blindfold", foe())
    attacks_after(table, "aim")
    # Aimed and all out, the target is 0. Only a second +30 could make a hit.
    assert preferred(table) != "Aim"


def test_a_fair_chance_twice_is_better_than_aiming_once():
    # Two tries at 57% are worth more than one at 87%.
    table = duel(foe(strength=80))
    assert table.option("aim").worth < table.option("attack").worth


def test_aiming_is_not_worth_a_slight_gain():
    # Every hit is 1 wound, so two tries at 28% are within a whisker of one at 58%.
    table = duel(foe(soak=30, strength=80), strength=18)
    assert table.option("aim").worth < table.option("attack").worth


@pytest.mark.parametrize(
    ("fields", "weapon"),
    [
        ({"gear": "dagger, great weapon, spear"}, "great weapon"),
        ({"gear": "crossbow, dagger", "strength": 70, "agility": 20}, "dagger"),
        ({"gear": "great weapon, sling", "strength": 25, "agility": 80}, "sling"),
        ({"gear": "dagger", "damage": 4}, "natural weapon"),
    ],
)
def test_a_foe_uses_the_weapon_that_does_most_in_its_hands(fields, weapon):
    table = duel(foe(**fields)).choose("attack").roll(100).roll(1)
    assert f"Damage to you: {weapon} " in table.text


@pytest.mark.parametrize(("soak", "weapon"), [(0, "great weapon"), (30, "Needle")])
def test_accuracy_counts_for_more_where_no_weapon_gets_through_the_soak(soak, weapon):
    needle = "## Item: Needle\nlike: dagger\nattack: +10\ndamage: -2"
    table = duel(foe(soak=soak), needle, gear="great weapon, needle")
    assert table.option("attack").name == weapon


def test_the_hero_keeps_a_weapon_that_the_player_picked():
    table = duel(foe(), gear="dagger, great weapon").choose("more")
    attacks_after(table.choose("Dagger"))
    assert table.option("attack").name == "dagger"


def test_a_lone_weapon_was_not_picked_and_gives_way_to_a_better():
    table = start("@fight Bandit x2\n  @round 2\n    @give great weapon", foe(), gear="dagger")
    attacks_after(table.choose("more").choose("Bandit 2"))
    assert table.option("attack").name == "great weapon"


def test_foes_pair_off_against_the_party_starting_with_the_hero():
    table = start("@join Pal\n@fight Bandit x3", foe(), PAL)
    victims = victims_after(table)
    assert [victims[f"Bandit {number}"] for number in (1, 2, 3)] == ["you", "Pal", "you"]


def test_foes_pair_off_only_against_those_who_are_standing():
    scene = "@join Lump\n@join Pal\n@hours 11\n@fight Bandit x3"
    table = start(scene, foe(), foe("Lump", race="ogre"), PAL, race="dwarf")
    assert table.other("Lump").collapsed
    victims = victims_after(table)
    assert [victims[f"Bandit {number}"] for number in (1, 2, 3)] == ["you", "Pal", "you"]


def test_a_foe_keeps_to_its_opponent_when_another_comes_in():
    scene = "@join Pal\n@fight Bandit x3\n  @round 2\n    @join Mate\n    @enter Wolf"
    table = start(scene, foe(), PAL, foe("Mate"), foe("Wolf"))
    attacks_after(table)
    assert victims_after(table)["Bandit 3"] == "you"


def test_a_foe_whose_opponent_is_out_turns_on_the_weakest():
    scene = "@join Pal\n@join Mate\n@fight Bandit x2\n  @round 1\n    @hurt Pal 99"
    table = start(scene, foe(), PAL, foe("Mate", hp=2))
    victims = victims_after(table)
    assert (victims["Bandit 1"], victims["Bandit 2"]) == ("you", "Mate")


def test_the_party_starts_on_the_foe_who_is_nearest_to_out():
    table = start("@join Pal\n@fight Bandit, Runt", foe(), foe("Runt", hp=3), PAL)
    victims = victims_after(table)
    assert (victims["you"], victims["Pal"]) == ("Runt", "Runt")


def test_an_ally_keeps_to_one_foe_though_another_grows_weaker():
    scene = "@join Pal\n@fight Bandit, Runt\n  @round 2\n    @hurt Bandit 12"
    table = start(scene, foe(), foe("Runt", hp=3), PAL)
    attacks_after(table)
    assert table.other("Bandit").hp == 1
    assert victims_after(table)["Pal"] == "Runt"


def test_an_ally_attacks_the_foe_that_the_hero_names():
    table = start("@join Pal\n@fight Bandit, Runt", foe(), foe("Runt", hp=3), PAL)
    assert victims_after(table.choose("Pal: attack Bandit"))["Pal"] == "Bandit"


@pytest.mark.parametrize(
    ("order", "victims"),
    [
        ("Pal: cover me", {"Bandit 1": "Pal", "Bandit 2": "Pal"}),
        ("Pal: stay back", {"Bandit 1": "you", "Bandit 2": "you"}),
        ("Cover Pal", {"Bandit 1": "you", "Bandit 2": "you", "Pal": "Bandit 1"}),
    ],
)
def test_foes_strike_only_those_within_reach(order, victims):
    table = start("@join Pal\n@fight Bandit x2", foe(), PAL).choose(order)
    assert victims_after(table) == {"you": "Bandit 1"} | victims


def test_the_hero_goes_all_out_at_a_foe_who_cannot_strike_back():
    assert preferred(duel(foe(strength=60))) == "Attack Bandit"
    stunned = start("@fight Bandit\n  @round 1\n    @make Bandit stunned", foe(strength=60))
    assert preferred(stunned) == "All-out attack on Bandit"


def test_the_hero_does_not_open_up_to_a_crowd():
    # The runt's target is -9, and 11 against one who is all out.
    runt = foe("Runt", strength=1, skills="", hp=3)
    for fight, stance in [("Runt", "All-out attack on Runt"), ("Runt, Bandit", "Attack Runt")]:
        table = start(f"@fight {fight}", runt, foe(strength=50, damage=9), strength=30)
        attacks_after(table)
        assert preferred(table) == stance


def best_of_all(table):
    return best(table.request.unlisted()).name


@pytest.mark.parametrize(("hp", "name"), [(40, "feint"), (1, "great weapon")])
def test_a_trickster_who_hits_badly_feints_unless_one_blow_would_do(hp, name):
    hero = {"strength": 30, "agility": 70, "skills": "guile 4"}
    assert best_of_all(duel(foe(hp=hp, strength=30, damage=20), **hero)) == name


@pytest.mark.parametrize(("immune", "name"), [("", "daunt"), ("hindered", "great weapon")])
def test_a_grim_hero_daunts_a_clumsy_foe_who_hits_hard(immune, name):
    hero = {"strength": 60, "willpower": 80, "skills": "intimidate 3, weapon skill 3"}
    assert best_of_all(duel(foe(hp=60, strength=25, damage=40, immune=immune), **hero)) == name


def test_a_manoeuvre_is_worth_nothing_against_one_already_in_its_condition():
    table = start("@fight Bandit\n  @round 1\n    @make Bandit exposed 3", foe())
    assert table.option("Feint at Bandit").worth == 0 < table.option("Daunt Bandit").worth


@pytest.mark.parametrize(
    ("before", "wounds"),
    [("", 4.87), ("@make hindered", 2.79), ("@make Bandit exposed", 7.35)],
)
def test_harm_a_round_is_the_mean_of_a_plain_attack(before, wounds):
    # At 57, 9 throws do 11, ten each do 10, 9, 8 and 7, and 8 do 6.
    table = start(f"@fight Bandit\n  @round 1\n    Now.\n    {before}", foe())
    combat, world = table.adventure.rules.combat, table.world
    assert combat.harm_a_round(world, world.hero, table.other("Bandit")) == wounds


def test_the_careful_player_attacks_even_without_hope_and_opens_no_further_menu():
    table = start("@fight Bandit x2\n  modifier: -99 blindfold", foe())
    assert preferred(table) == "Attack Bandit 1"


@pytest.mark.parametrize(("causes", "rolls"), [({"fear": 1}, False), ({"terror": 1}, True)])
def test_an_ally_tests_only_against_terror(causes, rolls):
    table = play("@join Pal\n@fight Bandit", foe(**causes), PAL).roll(1)
    assert (table.request.who == "Pal") == rolls


def test_a_starving_hero_would_rather_rage_and_an_ally_collapses():
    assert preferred(play("@hours 11")) == "Fly into a murderous rage"
    table = play("@join Gut\n@hours 11", foe("Gut", race="ogre"), race="man")
    assert table.other("Gut").collapsed


def test_a_new_target_with_the_same_weapon_is_no_pick_of_that_weapon():
    scene = "@fight Bandit x2\n  @round 2\n    @give great weapon"
    table = start(scene, foe(), gear="dagger, spear")
    attacks_after(table.choose("more").choose("Bandit 2"))
    assert table.option("attack").name == "great weapon"


def test_a_picked_weapon_outlasts_a_change_of_target():
    table = start("@fight Bandit x2", foe(), gear="dagger, spear")
    table.choose("more").choose("Dagger")
    attacks_after(table.choose("more").choose("Bandit 2"))
    assert table.option("attack").name == "dagger"
