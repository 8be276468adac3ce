"""The hero's menu, the prompts of a turn, and what is said of it."""

import pytest

from solo.model.rolls import Roll
from solo.model.world import Turn
from solo.rulebook.combat import Actor
from tests.support.sitting import choose, sit_down
from tests.systems.action_dice.ring import ALL_OUT, MAGE, book, fight, story

SALVE = "## Spell: Salve\nheal: 1d6+2\n"


def test_the_lines_keep_their_order_whatever_they_are_worth():
    table = fight("Oaf x2")
    lines = [
        "Longsword at Oaf 1",
        "Longsword at Oaf 2",
        "Longsword at Oaf 1, guard with one",
        "Guard",
        "Feint at Oaf 1",
        "Another split...",
    ]
    assert table.labels == lines
    table.other("Oaf 2").hp = 1
    assert table.choose("guard").roll(3, 3, 3).labels == lines


def test_the_split_follows_the_foe_who_was_last_attacked():
    table = fight("Oaf x5").choose("Longsword at Oaf 5").roll(3, 3, 3, 3, 3, 3)
    assert table.labels[2:4] == ["Longsword at Oaf 5", "Longsword at Oaf 5, guard with one"]


def test_a_mages_menu_has_six_lines_and_the_way_to_more():
    table = fight(
        "Oaf x3",
        foe={"magic_defence": 17},
        spells="fireball, magic missile, summon monster",
        **MAGE,
    )
    assert table.labels == [
        "Magic missile at Oaf 1 and Oaf 2",
        "Magic missile at Oaf 1 and Oaf 2, guard with one",
        "Guard",
        "Fireball at all 3 foes",
        "Summon a monster",
        "Magic missile at Oaf 1 and Oaf 2, with drain",
        "Another split...",
    ]


@pytest.mark.parametrize(("other", "listed"), [("rapier", True), ("bow", True), ("pin", False)])
def test_a_second_weapon_is_listed_unless_the_first_outdoes_it(other, listed):
    pin = "## Item: Pin\nlike: longsword\ndamage: -1\n"
    labels = fight(gear=f"longsword, {other}", extra=pin).labels
    assert (f"{other.capitalize()} at Oaf" in labels) is listed


def test_every_action_can_be_named_and_the_plainest_comes_first():
    figures = MAGE | {"spells": "fireball, counterspell, salve, summon monster", "extra": SALVE}
    table = fight("Oaf x2", before="@join Pal\n@hurt Pal 3", front="drain: shared", **figures)
    every = {action.key: action for action in table.request.unlisted()}
    assert len(every) == len(table.request.unlisted())
    for line in table.request.options:
        if line.kind:
            assert (every[line.key].label, every[line.key].cost) == (line.label, line.cost)
    first = next(one for one in every.values() if (one.name, one.target) == ("fireball", "oaf, 2"))
    assert first.key == "fireball at oaf, 2, 3+0"


def test_healing_is_offered_only_with_somebody_hurt():
    figures = MAGE | {"spells": "salve", "extra": SALVE}
    assert not [one for one in fight(**figures).request.unlisted() if one.name == "Salve"]
    table = fight(before="@join Pal\n@hurt 5\n@hurt Pal 5", **figures).choose("Salve")
    assert table.request.question == "On whom?"
    assert table.choose("Pal").request.then.why == "healing"
    assert table.roll(2, 1).other("Pal").hp == 13


@pytest.mark.parametrize(
    ("line", "typed", "hp", "points"),
    [
        ("Longsword at Oaf", "1 2 3 4; 5 2", 10, 0),
        ("Longsword at Oaf", "1 2 3 4; 5 2 6", 10, 0),
        ("Longsword at Oaf", "6 6 6 6; 5 2 6", 4, 0),
        ("guard with one", "1 4 4; 6 1 3", 12, 6),
        ("guard with one", "6 6 1; 6 1 3 4", 8, 6),
        ("guard with one", "1 1 1; 6 1 3", 15, 6),
    ],
)
def test_a_turn_with_typed_dice_is_two_prompts(tmp_path, line, typed, hp, points):
    session = sit_down(tmp_path / "game", book("@fight Oaf"), "typed", foe_dice="same")
    session.type_dice("18")
    choose(session, line)
    session.type_dice(typed)
    world = session.world
    assert session.request.who == "Oaf"
    assert (world.others["oaf, 1"].hp, world.hero.in_fight.dodge_points) == (hp, points)
    session.undo()
    assert session.request.why == "longsword"


def test_one_line_of_dice_serves_both_grades_of_hit(tmp_path):
    text = book("@fight Oaf, Pal", ally={"defence": 19}, skills="bows 4", gear="bow")
    session = sit_down(tmp_path / "game", text, "typed", foe_dice="same")
    session.type_dice("18")
    choose(session, "Bow at both foes")
    session.type_dice("4 4 4; 1 2 3 4 1")
    assert [foe.hp for foe in session.world.others.values()] == [15 - 5, 15 - 4]


def test_an_extraordinary_hit_in_a_split_asks_only_for_the_die_that_is_missing(tmp_path):
    session = sit_down(tmp_path / "game", book("@fight Oaf"), "typed", foe_dice="same")
    session.type_dice("18")
    choose(session, "guard with one")
    session.type_dice("6 6 1; 2 1 3")
    session.type_dice("4")
    assert session.world.others["oaf, 1"].hp == 15 - 3 - 4


@pytest.mark.parametrize(("gear", "rolled"), [("twig", False), ("chainmail", True)])
def test_no_damage_is_thrown_or_invited_that_could_change_nothing(gear, rolled):
    table = fight(foe={"hp": 1, "gear": gear}).choose(ALL_OUT)
    assert (table.request.then is not None) is rolled
    assert isinstance(table.roll(9).request, Roll) is rolled


def test_no_guard_is_thrown_after_the_last_blow():
    assert fight(foe={"hp": 1}).choose("guard with one").roll(7).world.fight is None


def test_no_attack_is_thrown_that_could_not_hit():
    assert fight(foe={"defence": 27}).choose(ALL_OUT).request.who == "Oaf"
    assert fight(foe={"defence": 26}).choose(ALL_OUT).request.who == ""


def test_initiative_stops_once_it_is_settled():
    assert story("@fight Oaf x3").roll(15).request.kind == "fight"
    assert story("@fight Oaf x3").roll(3, 18).request.why == "unarmed attack"


def test_a_scripts_dice_are_not_thrown_for_a_foregone_end():
    assert story("@hurt 1\n@heal 1d6").hero.hp == 15


def headlines(table):
    return [line.text for line in table.lines if line.kind == "headline"]


def test_one_headline_tells_of_the_move_and_of_every_target():
    table = fight("Oaf, Pal", ally={"gear": "shield"}, skills="bows 4", gear="bow")
    said = "You hit Oaf and miss Pal. Pal's guard turns it."
    assert headlines(table.choose(ALL_OUT).roll(8, 1))[1:] == [said]
    table = fight(terms=["distance: 4"]).choose(ALL_OUT).roll(12, 2)
    assert headlines(table)[1:] == ["You close in and land an extraordinary hit on Oaf."]


def test_harm_a_round_is_that_of_the_best_attack():
    table = fight(foe={"defence": 6}, gear="knife")
    world, combat = table.world, table.adventure.rules.combat
    assert combat.harm_a_round(world, table.hero, table.other("Oaf")) == pytest.approx(7)
    # It needs 14 on 3d6, and cannot be extraordinary.
    harm = 35 / 216 * 3.5
    assert combat.harm_a_round(world, table.other("Oaf"), table.hero) == pytest.approx(harm)


def test_the_first_die_is_the_dearest():
    table = fight()
    world, combat = table.world, table.adventure.rules.combat
    first, last = (
        combat.share_of_round(Actor(world, world.fight, Turn(table.hero.id, left), table.hero), 1)
        for left in (3, 1)
    )
    assert first > 1 / 3 > last
