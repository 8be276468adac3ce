"""A starving ogre kills and eats whatever is near."""

import pytest

from solo.model.needs import needed
from solo.model.rolls import Roll
from tests.systems.percentile.cast import foe, play


def raging(then, *blocks, before="", **changes):
    """Five meals behind: -50, against a Toughness of 45. A plain attack's target is 7."""
    return play(f"{before}\n@hours 11\n{then}", *blocks, **changes).choose("rage")


def brawl(pal, bandit, **changes):
    """The hero's first turn, in a fight that an ally joined after the rage began."""
    cast = foe("Pal", hp=pal), foe(hp=bandit)
    return raging("@join Pal\n@fight Bandit", *cast, **changes).roll(10, 1, 1)


@pytest.mark.parametrize(
    "form",
    ["fellowship", "fellowship + intimidate", "intelligence + folklore", "strength + leadership"],
)
def test_charm_and_reason_fail_with_no_roll(form):
    table = raging(f"- Try\n  @check {form} +90\n  @success\n    @end win: Yes\n  @end lose: No")
    assert str(table.option("Try").trial.odds()) == "0%"
    assert table.choose("Try").ending == "No"


@pytest.mark.parametrize(
    ("form", "needs"), [("strength + intimidate", 97), ("intelligence + observation", 51)]
)
def test_force_and_the_senses_remain(form, needs):
    assert raging(f"@check {form} +90").request.needs == needs


def test_meat_brings_back_reason():
    assert raging("@give meat x5\n@check fellowship").request.needs == 22


@pytest.mark.parametrize(("pal", "victim"), [(5, "Pal"), (6, "Pal"), (7, "Bandit")])
def test_it_falls_on_the_weakest_with_no_guard_aim_or_choice_of_target(pal, victim):
    assert brawl(pal, 6).labels == [
        f"Attack {victim}",
        f"All-out attack on {victim}",
        "Tell Pal...",
    ]


def test_another_weapon_is_no_way_round_it():
    table = brawl(5, 6, gear="club, dagger, meat x6").choose("more").choose("Dagger")
    assert table.option("attack").detail.startswith("dagger")
    assert {one.target for one in table.request.unlisted() if one.kind} == {"pal"}


@pytest.mark.parametrize(("pal", "bandit", "victim"), [(6, 9, "Pal"), (9, 6, "Bandit")])
def test_the_first_to_fall_is_eaten_and_that_ends_it(pal, bandit, victim):
    # Great weapon 5 + Strength bonus 4 - soak 3.
    table = brawl(pal, bandit).choose("attack").roll(7)
    assert table.other(victim).out
    assert (table.hero.raging, table.hero.missed_meals) == (False, 0)


def test_a_wound_is_no_meal():
    assert brawl(7, 9).choose("attack").roll(7).hero.raging


def test_outside_a_fight_it_strikes_an_ally_whenever_time_passes():
    table = raging("@hours 0\n@hours 1", foe("Pal"), before="@join Pal")
    assert needed(table.request) == "It needs 27 or less."
    assert table.roll(27).other("Pal").wounds == 6
    assert needed(table.request) == "It needs 17 or less."
    assert table.roll(18).hero.in_fight.stance == "attack"
    assert table.labels == ["Stop"]


def test_a_helpless_ally_is_not_spared():
    table = raging("", foe("Gut", race="ogre"), before="@join Gut")
    assert table.other("Gut").collapsed
    assert table.request.why == "all-out attack on Gut"


def test_with_nobody_near_nothing_is_rolled():
    assert not isinstance(raging("@hours 1").request, Roll)
