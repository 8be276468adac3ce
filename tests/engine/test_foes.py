"""Foes' moves and habits, and the hero's allies."""

import pytest

from tests.support.brawl import HIT, MISS, Brawl, book, troll
from tests.support.table import diagnostics

HAYMAKER = """
@move Haymaker, every 3: It draws back a fist.
  @if is(guarding)
    @make Troll exposed
  @else
    @hurt 7
"""


def landings(fight, turns):
    """The rounds in which moves land, each of which must have been warned of at the menu before."""
    found = []
    for _ in range(turns):
        warned = [foe.situation.warned for foe in fight.world.others.values()]
        start, number = len(fight.lines), fight.world.fight.round
        fight.turn()
        for line in fight.lines[start:]:
            number += line.kind == "round"
            if line.kind == "headline" and line.text.endswith("!"):
                found.append((number, line.text[:-1].rpartition(": ")[2]))
                assert found[-1][1] in [move.name for move in warned if move]
    return found


@pytest.mark.parametrize("hero_first", [True, False])
def test_a_move_lands_in_round_two_and_then_every_so_often(hero_first):
    fight = Brawl(troll(HAYMAKER), hero_first=hero_first)
    assert landings(fight, 8) == [(2, "Haymaker"), (5, "Haymaker"), (8, "Haymaker")]
    assert fight.hero.hp == 50 - 3 * 7
    # It has had eight or nine turns, and three of them went on the move.
    assert fight.rollers.count("Troll") == (5 if hero_first else 6)


def test_two_moves_take_turns():
    habits = "@move Left, every 2: Left!\n  @hurt 1\n@move Right, every 2: Right!\n  @hurt 1"
    assert landings(Brawl(troll(habits)), 5) == [
        (2, "Left"),
        (3, "Right"),
        (4, "Left"),
        (5, "Right"),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "@move Roar, every 9: It roars. @if round >= 4",
        "@move Roar, every 9 @if round >= 4: It roars.",
        "@move Roar every 9 rounds: It roars. @if round >= 4",
    ],
)
def test_a_move_waits_for_its_condition(line):
    assert landings(Brawl(troll(f"{line}\n  @hurt 1")), 6) == [(4, "Roar")]


def test_a_latecomer_has_a_round_before_its_first():
    fight = Brawl(troll(HAYMAKER), troll(name="Imp"), foes="Imp", body="@round 3\n  @enter Troll")
    fight.turn()
    fight.turn()
    fight.roll(1).misses()
    assert landings(fight, 2) == [(4, "Haymaker")]


def test_the_dice_of_a_move_are_the_foes_own():
    fight = Brawl(troll("@move Stamp: It lifts a foot.\n  @hurt 2d6"), hero_first=False)
    fight.turn()
    assert (fight.request.who, str(fight.request.dice)) == ("Troll", "2d6")


def test_guarding_answers_it():
    fight = Brawl(troll(HAYMAKER))
    fight.turn()
    fight.turn("guard")
    assert (fight.hero.hp, fight.conditions("Troll")) == (50, ["exposed"])


def test_a_stunned_foe_loses_it():
    fight = Brawl(troll(HAYMAKER), body="- Trip\n  @make Troll stunned")
    fight.turn()
    assert "Troll's Haymaker comes to nothing." in fight.turn("Trip")
    assert (landings(fight, 3), fight.hero.hp) == ([(5, "Haymaker")], 43)


def test_a_stunned_hero_still_gets_a_turn_before_it_lands():
    fight = Brawl(troll(HAYMAKER), body="- Slip\n  @make stunned 2")
    fight.turn("Slip")
    assert (fight.world.fight.round, fight.hero.hp) == (4, 50)
    assert fight.other("Troll").situation.warned.words == "It draws back a fist."


def test_on_hit_runs_only_when_the_hero_is_hit():
    fight = Brawl(troll("@on hit\n  @make hindered 2, winded"))
    fight.turn()
    assert fight.conditions() == []
    assert fight.choose("Attack").roll(MISS, HIT).conditions() == ["winded"]


def test_each_round_runs_for_the_fight_and_for_each_foe_as_itself():
    fight = Brawl(
        troll("@each round\n  @hurt Troll 1"),
        foes="Troll x2",
        body="@each round\n  Drip {round}.",
    )
    fight.turn()
    assert [foe.hp for foe in fight.world.others.values()] == [38, 38]
    assert [line.text for line in fight.lines if line.kind == "prose"] == ["Drip 1.", "Drip 2."]


def test_a_move_may_ask_the_player():
    fight = Brawl(
        troll("@move Grab: It reaches.\n  - Duck\n    @hurt Troll 5\n  - Stand"), foes="Troll x2"
    )
    fight.turn()
    fight.turn()
    fight.turn("Stand")
    fight.turn("Duck")
    assert sorted(foe.hp for foe in fight.world.others.values()) == [35, 40]


def test_like_takes_numbers_and_habits_and_the_name_in_them():
    base = troll(f"{HAYMAKER}@each round\n  @hurt Troll 1", immune="stunned")
    bridge = "## Foe: Bridge troll\nlike: Troll\nhp: 20\n\n@move Haymaker: Oh dear.\n  @hurt 2"
    fight = Brawl(bridge, base, foes="Bridge troll")
    landings(fight, 2)
    foe = fight.other("Bridge troll")
    assert (foe.hp, foe.max_hp, foe.immune, fight.hero.hp) == (17, 20, ("stunned",), 48)


def test_a_foes_own_move_comes_before_one_that_it_takes_from_another():
    imp = "## Foe: Imp\nlike: Troll\n\n@move Pinch, every 9: Ow.\n  @hurt 1"
    fight = Brawl(imp, troll(HAYMAKER), foes="Imp")
    assert landings(fight, 4) == [(2, "Pinch"), (3, "Haymaker")]


def test_a_foe_may_take_only_the_numbers():
    imp = "## Foe: Imp\nlike: Troll\nhabits: own\n\n@move Pinch, every 9: Ow.\n  @hurt 1"
    assert landings(Brawl(imp, troll(HAYMAKER), foes="Imp"), 4) == [(2, "Pinch")]


def test_a_foe_who_changes_sides_leaves_its_moves_behind():
    parts = {"foes": "Troll, Imp", "body": "- Befriend\n  @join Troll"}
    fight = Brawl(troll(HAYMAKER), troll(name="Imp"), **parts)
    fight.turn()
    fight.choose("Befriend").roll(1).misses()
    assert (landings(fight, 4), fight.hero.hp) == ([], 50)


def test_a_free_choice_leaves_the_turn():
    fight = Brawl(troll(), body="- Jeer @free @once\n  Boo.")
    fight.turn("Jeer")
    assert (fight.rollers, fight.world.fight.round) == ([], 1)


@pytest.mark.parametrize(
    ("foe", "words"),
    [
        (troll("@move Haymaker\n  @hurt 1"), "Write this like"),
        (troll("@move Haymaker, every 0: Oh.\n  @hurt 1"), "0"),
        (troll("@move Haymaker: Oh."), "neither an indented body"),
        (troll("@on miss\n  @hurt 1"), "A foe can have"),
        (troll("@on hit\n  @hurt 1\n@on hit\n  @hurt 2"), "has this twice"),
        (troll("@on hit\n  -> Nowhere"), "no scene called"),
        (troll(immune="fire"), "condition"),
        (troll(like="Trol"), 'Did you mean "Troll"'),
        (troll() + troll(name="Imp", like="Imp"), "circle"),
    ],
)
def test_mistakes(foe, words):
    (found,) = diagnostics(book(foe))
    assert words in found.message


def with_pal(foes="Troll x2", **parts):
    return Brawl(troll(), troll(name="Pal"), foes=foes, before="@join Pal", **parts)


def blows(fight):
    """Who strikes at whom in the next round, besides the hero."""
    found = []
    fight.choose("Attack").roll(MISS)
    while not hasattr(fight.request, "options"):
        found.append((fight.request.who, fight.request.why.rpartition(" on ")[2]))
        fight.roll(MISS)
    return sorted(found)


def test_foes_spread_their_blows_and_a_lone_one_goes_for_the_hero():
    assert blows(with_pal())[1:] == [("Troll 1", "you"), ("Troll 2", "Pal")]
    assert blows(with_pal("Troll")) == [("Pal", "Troll"), ("Troll", "you")]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("Pal: attack Troll 2", [("Pal", "Troll 2"), ("Troll 1", "you"), ("Troll 2", "Pal")]),
        ("Pal: cover me", [("Troll 1", "Pal"), ("Troll 2", "Pal")]),
        ("Pal: stay back", [("Troll 1", "you"), ("Troll 2", "you")]),
        ("Cover Pal", [("Pal", "Troll 1"), ("Troll 1", "you"), ("Troll 2", "you")]),
    ],
)
def test_an_order_costs_nothing_and_stands(order, expected):
    fight = with_pal().choose("Tell Pal").choose(order)
    assert fight.world.fight.round == 1
    assert blows(fight) == blows(fight) == expected


TONIC = "## Item: Tonic\n\n@use\n  @take tonic\n  @heal 1d4"


@pytest.mark.parametrize(
    ("harm", "labels"), [("@hurt 9\n@hurt Pal 9", ["Yourself", "Pal"]), ("@hurt Pal 9", None)]
)
def test_an_item_heals_whoever_is_hurt_and_asks_only_if_two_are(harm, labels):
    blocks = troll(), troll(name="Pal"), TONIC
    fight = Brawl(*blocks, before=f"@join Pal\n{harm}", front="gear: tonic").choose("Use Tonic")
    if labels:
        assert (fight.request.question, fight.labels) == ("On whom?", labels)
        fight.choose("Pal")
    assert fight.roll(3).other("Pal").hp == 34


def test_an_item_is_not_spent_on_nobody_and_no_die_is_thrown_for_one_point():
    assert not Brawl(troll(), TONIC, front="gear: tonic").request.items
    fight = Brawl(troll(), TONIC, front="gear: tonic", before="@hurt 1")
    fight.turn("Use Tonic")
    assert fight.hero.hp == 50
