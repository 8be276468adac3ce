"""Here, the careful player does this."""

import pytest

from solo.analysis.players import BluntPlayer, CarefulPlayer
from solo.sources.software import SoftwareDice
from tests.support.brawl import Brawl, troll
from tests.support.cast import HERO
from tests.support.table import Table, script

CRUSH = "@move Crush: It rears.\n  @if not (is(guarding) or behind_rock)\n    @hurt {}"
ROCK = "@set behind_rock = false"


def choice(table, player=CarefulPlayer):
    return player(table.adventure, SoftwareDice(1)).choose(table.request, table.world)


def warned(harm, **parts):
    return Brawl(troll(CRUSH.format(harm)), hero_first=False, before=ROCK, **parts)


@pytest.mark.parametrize(("harm", "kind"), [(25, "guard"), (0, "attack")])
def test_it_guards_against_a_move_that_is_worth_a_turn(harm, kind):
    assert choice(warned(harm)).kind == kind


def test_the_blunt_player_does_not():
    assert choice(warned(25, body="- Win\n  @stop win"), BluntPlayer).kind == "attack"


@pytest.mark.parametrize(
    "body", ["@make Troll stunned 2", "@set behind_rock = true\n  @hurt Troll 5", "@leave Troll"]
)
def test_it_sees_a_better_answer_in_the_script(body):
    assert choice(warned(25, body=f"- Trick\n  {body}")).label == "Trick"


def test_it_does_not_try_to_stun_what_cannot_be():
    fight = Brawl(troll(immune="stunned"), body="- Trick\n  @make Troll stunned 3")
    assert choice(fight).label != "Trick"


def test_weighing_changes_nothing():
    fight = warned(
        25, body="- Trick\n  @set behind_rock = true\n  @make all stunned\n  @make shielded"
    )
    before = fight.hero.copy(), fight.other("Troll").copy(), dict(fight.world.variables)
    choice(fight)
    assert (fight.hero, fight.other("Troll"), fight.world.variables) == before


def test_it_takes_a_free_choice_once_in_a_turn():
    fight = Brawl(troll(), body="- Jeer @free\n  Boo.")
    player = CarefulPlayer(fight.adventure, SoftwareDice(1))
    first, second = (player.choose(fight.request, fight.world).label for _ in range(2))
    assert first == "Jeer" != second


@pytest.mark.parametrize(
    ("body", "target"), [("", "imp, 1"), ("@when hp(Troll) = 0\n  @stop win", "troll, 1")]
)
def test_it_goes_for_the_foe_that_matters(body, target):
    fight = Brawl(troll(hp=15), troll(name="Imp", hp=10), foes="Imp x3, Troll", body=body)
    assert choice(fight).target == target


@pytest.mark.parametrize(
    ("harm", "order"),
    [("", "Pal: attack Imp"), ("@hurt 40", "Pal: cover me"), ("@hurt Pal 35", "Cover Pal")],
)
def test_it_gives_orders(harm, order):
    blocks = troll(), troll(name="Imp", hp=10), troll(name="Pal")
    assert choice(Brawl(*blocks, foes="Troll, Imp", before=f"@join Pal\n{harm}")).label == order


@pytest.mark.parametrize(
    ("bold", "label"),
    [
        ("@success\n      @set progress += 6", "Bold"),
        ("@success\n      @set progress += 3\n    @failure\n      @set setbacks += 9", "Safe"),
    ],
)
def test_it_weighs_a_bold_way_in_a_challenge(bold, label):
    ways = f"  - Safe\n    @check brains 6\n  - Bold\n    @check brains 8\n    {bold}"
    table = Table(script(HERO, f"## A\n@challenge Dig: 20 against 20\n{ways}\n@end win: Done"))
    assert choice(table).label == label
