import pytest

from tests.support.cast import HERO, PAL, RAT
from tests.support.table import Table, script

GATE = """
## A
@challenge The gate: 8 against 6
  - Haul
    @check brains 7
  - Wedge @once
    @set progress += 3
  - Slip and shove @once
    @set setbacks += 6
    @set progress += 20
  - Leave -> Away
@success
  @end win: Open
@failure
  @end lose: Shut
## Away
@end draw: Left
"""


def play(*parts, **options):
    return Table(script(HERO, RAT, PAL, *parts, **options))


def fight(body="", after="@end win: Won", foes="Rat"):
    return play(f"## A\n@fight {foes}\n{body}\n{after}\n## Away\n@end draw: Left")


def test_a_challenge_is_won_when_progress_reaches_its_goal():
    table = play(GATE).choose("Haul").roll(1, 2).choose("Wedge").choose("Haul").roll(13)
    assert table.roll(5, dice="d6").ending == "Open"
    assert table.world.margin == 8 - 2


def test_a_challenge_is_lost_when_setbacks_reach_their_limit():
    assert play(GATE).choose("Haul").roll(1, 6).ending == "Shut"


def test_the_first_threshold_reached_decides():
    assert play(GATE).choose("Slip").ending == "Shut"


def test_a_jump_out_of_a_challenge_takes_no_branch():
    table = play(GATE).choose("Leave")
    assert (table.ending, table.world.frames) == ("Left", [])


def test_a_challenge_with_no_choice_left_is_lost():
    text = (
        "## A\n@challenge T: 5 against 5\n  - Try @once\n@failure\n  @end lose: No\n@end win: Yes"
    )
    assert play(text).choose("Try").ending == "No"


def test_foes_start_each_fight_fresh():
    table = fight(after="@fight Rat\n@end win: Won")
    table.choose("Combat").roll(6, 1).choose("Combat").roll(6, 1)
    assert table.other("Rat").failures == {}


def test_flight_needs_a_branch_and_waits_for_its_round():
    assert "Flee" not in fight().labels
    table = fight("  flee: after round 1\n@flee -> Away")
    assert "Flee" not in table.labels
    assert table.choose("Combat").roll(3, 3).choose("Flee").ending == "Left"


def test_rounds_triggers_and_reinforcements():
    table = fight(
        "  @round 2\n    Second.\n  @when hp(Rat) = 0\n    @enter Rat x2\n"
        "  - Stamp\n    @hurt Rat 2"
    )
    table.choose("Stamp")
    assert [who.name for who in table.world.present] == ["Ada", "Rat", "Rat 2", "Rat 3"]
    assert table.text.count("Second.") == 1
    table.choose("Stamp").roll(3, 3).choose("Stamp")
    assert table.ending == "Won"


def test_stop_takes_the_branch_that_it_names():
    table = fight(
        "  - Yield\n    @call Kneel\n@lose -> Away", "@end win: Won\n## Kneel\n@stop lose"
    )
    assert table.choose("Yield").ending == "Left"


def test_a_beaten_hero_goes_on_standing_or_goes_to_defeat():
    for body, ending in (("@lose -> Away", "Left"), ("", "Defeated")):
        table = fight(body).choose("Combat").roll(1, 6).choose("Combat").roll(1, 6)
        assert table.ending == ending
        assert table.hero.hp == (1 if body else 0)


def test_a_fights_modifier_holds_while_its_condition_does():
    table = fight("  modifier: -2 dark if not lit\n  - Light up\n    @set lit = true")
    assert table.choose("Combat").request.bonus == -2
    assert table.roll(5, 3).choose("Light up").request.bonus == 0


def test_an_item_costs_an_action_in_a_fight():
    salt = "## Item: Salt\n\n@use\n  @hurt Rat"
    table = play(salt, "## A\n@fight Rat\n@end win: Won", front="gear: salt")
    table.choose("Use Salt").roll(5, 1)
    assert (table.other("Rat").hp, table.world.fight.round) == (1, 2)


def test_an_ally_fights_with_no_prompt():
    table = play("## A\n@join Pal\n@fight Rat\n@end win: Won").choose("Combat")
    assert table.roll(6, 1).request.who == "Pal"
    assert table.roll(6, 1).ending == "Won"


def test_no_item_is_free_at_a_menu_inside_a_fight():
    salt = "## Item: Salt\n\n@use\n  - Throw it"
    table = play(
        salt, "## A\n@fight Rat\n  @round 1\n    - Brace\n@end win: Won", front="gear: salt"
    )
    assert not table.request.items
    assert not table.choose("Brace").choose("Use Salt").request.items


def test_a_challenge_inside_a_fight_is_lost_with_the_hero():
    climb = "  - Climb\n    @challenge Up: 5 against 5\n      - Fall\n        @hurt 9"
    assert fight(climb).choose("Climb").choose("Fall").ending == "Defeated"


def test_a_trigger_fires_before_a_victory_that_took_no_action():
    assert "Eek" in fight("  @round 1\n    @hurt Rat 9\n  @when hp(Rat) = 0\n    Eek.").text


def test_joining_twice_does_not_replace_the_first_ally():
    table = fight("  - Tame\n    @join Rat\n    @join Rat", foes="Rat x2").choose("Tame")
    assert [(who.name, who.side) for who in table.world.present[1:]] == [
        ("Rat 2", "foes"),
        ("Rat 1", "party"),
    ]


def test_a_foe_can_leave_or_change_sides_with_its_wounds():
    assert fight("  - Shoo\n    @leave Rat").choose("Shoo").ending == "Won"
    table = fight("  - Tame\n    @hurt Rat\n    @join Rat").choose("Tame")
    assert (table.ending, [who.hp for who in table.world.party]) == ("Won", [2, 1])


def test_a_foe_who_enters_never_takes_the_place_of_another():
    fight = (
        "## A\n@fight Rat x2\n  - Tame\n    @join Rat\n    @hurt Rat\n    @enter Rat\n@end win: W"
    )
    table = Table(script(HERO, RAT.replace("failures: 1", "failures: 5"), fight))
    table.choose("Tame")
    rats = {who.name: (who.side, who.hp) for who in table.world.others.values()}
    assert sorted(rats) == ["Rat 1", "Rat 2", "Rat 3"]
    assert [rats[name][0] for name in sorted(rats)] == ["party", "foes", "foes"]


@pytest.mark.parametrize(
    ("use", "in_the_story"),
    [
        ("@hurt Rat 2", False),
        ("You scatter it.\n  @if true\n    @hurt Rat 2", False),
        ("@stop win", False),
        ("@hurt Rat 2\n  @heal 1", False),
        ("@hurt Rat 2\n  @set baited = true", True),
        ("You sniff it.", True),
    ],
)
def test_an_item_is_not_spent_on_somebody_who_is_not_there(use, in_the_story):
    item = f"## Item: Bait\n\n@use\n  @take bait\n  {use}"
    table = Table(
        script(HERO, RAT, item, "## A\n- Go\n@fight Rat\n@end win: W", front="gear: bait")
    )
    assert bool(table.request.items) == in_the_story
    assert "Use Bait" in table.choose("Go").labels
