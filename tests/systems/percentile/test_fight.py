import pytest

from solo.model.requests import Choose
from solo.model.rolls import Roll
from tests.systems.percentile.cast import foe, play


def duel(enemy=None, *blocks, terms="", **changes):
    """A fight at the hero's first turn."""
    return play(f"@fight Bandit\n  {terms}", enemy or foe(), *blocks, **changes).roll(10, 1)


def foe_target(table):
    """What the foe's attack needs, whatever stance it has taken for itself."""
    own = sum(term.value for term in table.request.terms if term.label in ("all out", "guarded"))
    return table.request.needs - own


def until_menu(table):
    while isinstance(table.request, Roll):
        table.roll(100, dice="d100")
    return table


def test_turns_go_by_agility_bonus_and_a_d10_rolled_once():
    assert play("@fight Bandit", foe()).roll(5, 5, dice="d10").request.who == "Bandit"
    tied = play("@fight Bandit", foe()).roll(6, 5)
    assert isinstance(tied.request, Choose)
    assert until_menu(tied.choose("attack")).world.fight.round == 2


@pytest.mark.parametrize(
    ("kind", "ours", "theirs"), [("attack", 57, 80), ("guarded", 47, 70), ("all out", 77, 100)]
)
def test_a_stance_changes_both_attacks_until_the_next_turn(kind, ours, theirs):
    table = duel(foe(strength=80)).choose(kind)
    assert table.request.needs == ours
    assert foe_target(table.roll(100)) == theirs
    assert foe_target(until_menu(table).choose("aim")) == 80


def test_aim_adds_30_to_one_attack():
    table = until_menu(duel().choose("aim"))
    assert table.option("aim").detail == "adds nothing: you have aimed"
    assert table.other("Bandit").wounds == 0
    assert ("aim", 30) in [(t.label, t.value) for t in table.choose("attack").request.terms]
    assert "aim" not in [t.label for t in until_menu(table).choose("attack").request.terms]


@pytest.mark.parametrize(
    ("weapon", "needs", "wounds"),
    [
        ("", 57, 2),
        ("dagger", 57, 4),
        ("hand weapon", 57, 5),
        ("sword", 57, 5),
        ("spear", 57, 5),
        ("great weapon", 57, 7),
        ("sling", 68, 2),
        ("bow", 68, 4),
        ("crossbow", 68, 5),
    ],
)
def test_damage_with_one_degree_against_a_soak_of_3(weapon, needs, wounds):
    table = duel(gear=weapon, agility=58, skills="weapon skill 3, ballistic skill 3")
    assert table.choose(f"Attack Bandit with {weapon or 'unarmed'}").request.needs == needs
    assert table.roll(needs - 10).other("Bandit").wounds == wounds


@pytest.mark.parametrize(
    ("fields", "wounds"),
    [
        ({"gear": "leather"}, 5),
        ({"gear": "mail armour"}, 4),
        ({"gear": "leather armor, plate"}, 2),
        ({"race": "ogre"}, 5),
        ({"armour": 2}, 4),
        ({"soak": 0}, 9),
        ({"soak": 30}, 1),
    ],
)
def test_soak(fields, wounds):
    assert duel(foe(**fields)).choose("attack").roll(57).other("Bandit").wounds == wounds


def test_a_hit_shows_its_sum():
    shown = duel().choose("attack").roll(23).text
    assert "great weapon 5 + Strength bonus 4 + degrees 3 - soak 3." in shown
    assert "Bandit takes 9 damage" in shown


@pytest.mark.parametrize(
    ("fields", "out"),
    [({"threshold": 6}, False), ({"wounds": 5}, True), ({"hp": 7}, False), ({"hp": 6}, True)],
)
def test_wounds_equal_to_the_threshold_leave_a_foe_standing(fields, out):
    assert duel(foe(**fields)).choose("attack").roll(57).other("Bandit").out == out


def test_a_beast_may_state_its_damage():
    table = duel(foe(gear="", damage=6, strength=70)).choose("attack").roll(100)
    assert table.roll(table.request.needs).hero.wounds == 6 + 7 - 5


def test_an_adventures_own_weapon_and_a_specialisation_in_it():
    item = "## Item: Oar\nlike: spear\nattack: +5\ndamage: +1"
    table = duel(None, item, gear="oar", specialisations="spear").choose("attack")
    assert table.request.needs == 72
    assert table.roll(72).other("Bandit").wounds == 5


def test_a_fights_modifier_is_the_heros_alone():
    table = duel(foe(strength=60), terms="modifier: -30 darkness").choose("attack")
    assert table.request.needs == 27
    assert foe_target(table.roll(100)) == 60
    assert (
        duel(terms="modifier: -30 darkness", race="halfling").choose("attack").request.needs == 47
    )


def test_another_target_stays_the_target():
    table = play("@fight Bandit x2", foe()).roll(10, 1, 1)
    table.choose("more").choose("Bandit 2").choose("guarded")
    assert until_menu(table).labels[0] == "Attack Bandit 2"


def test_fear_is_tested_once_for_each_kind_of_foe():
    table = play("@fight Bandit x3", foe(fear=2, chaos="yes"), race="ostlander")
    assert table.request.needs == 23
    assert table.roll(24).hero.stress == 1
    assert table.request.why == "initiative"


@pytest.mark.parametrize(("before", "terror"), [("@terror 1", ""), ("", 1)])
def test_terror_costs_the_first_turn(before, terror):
    table = play(f"{before}\n@fight Bandit", foe(terror=terror), race="man").roll(100, 10, 1)
    assert until_menu(table).world.fight.round == 2
    assert not table.hero.terrified


def test_a_foe_that_cannot_hit_plainly_finds_a_way():
    table = duel(foe(strength=1, skills="")).choose("attack").roll(100)
    assert "Bandit looks for an opening." in table.text
    assert table.choose("attack").roll(100).request.needs >= 1 - 10 + 30


def test_the_way_to_other_targets_follows_the_scripts_choices():
    table = play("@fight Bandit x2\n  - Shout", foe()).roll(10, 1, 1)
    assert table.labels[-2:] == ["Shout", "More..."]


def test_a_beasts_damage_is_its_natural_weapon():
    table = duel(foe(strength=80, gear="", damage=2)).choose("attack").roll(100)
    assert "natural weapon 2 + Strength bonus 8" in table.roll(1).text


def test_foes_leave_a_collapsed_ally_alone():
    scene = "@join Lump\n@fight Bandit x2\n  @round 1\n    @hours 4"
    table = play(scene, foe(strength=80), foe("Lump", race="ogre"), race="man", gear="spear")
    table = until_menu(table.roll(10, 1, 1, 1).choose("attack"))
    assert table.other("Lump").collapsed
    assert (table.text.count("attack on you"), table.text.count("attack on Lump")) == (2, 0)


def test_an_ally_who_joins_a_fight_faces_its_terror_and_rolls_initiative():
    scene = "@fight Bandit\n  @round 1\n    @join Pal"
    table = play(scene, foe(terror=1), foe("Pal")).roll(1, 10, 1)
    assert (table.request.who, table.request.why) == ("Pal", "test of Terror 1")
    assert table.roll(1, 5).other("Pal").in_fight.initiative == 8


def test_an_ogre_whom_a_meal_rouses_as_the_fight_begins_rolls_initiative():
    scene = "@join Gut\n@hours 11\n@give meat x9\n@fight Bandit"
    table = play(scene, foe(), foe("Gut", race="ogre"), race="man").roll(10, 5, 1, dice="d10")
    assert table.other("Gut").in_fight.initiative == 8


def test_an_ally_who_is_healed_in_a_fight_faces_its_terror_and_rolls_initiative():
    scene = "@join Pal\n@hurt Pal 99\n@fight Bandit\n  @round 1\n    @heal Pal 5"
    table = play(scene, foe(terror=1), foe("Pal")).roll(1, 10, 1).choose("attack").roll(100, 100)
    assert (table.request.who, table.request.why) == ("Pal", "test of Terror 1")
    assert table.roll(1, 5).other("Pal").in_fight.initiative == 8


def test_meat_found_in_a_fight_rouses_a_collapsed_ally():
    scene = "@join Gut\n@hours 11\n@fight Bandit\n  @round 1\n    @give meat x9"
    gut = play(scene, foe(), foe("Gut", race="ogre"), race="man").roll(10, 1).other("Gut")
    assert (gut.out, gut.missed_meals) == (False, 0)


def test_night_vision_does_nothing_for_a_clumsy_weapon_with_a_dark_name():
    blade = "## Item: Blade of darkness\nlike: sword\nattack: -10"
    table = duel(None, blade, gear="blade of darkness", race="halfling")
    assert table.choose("attack").request.needs == 47
