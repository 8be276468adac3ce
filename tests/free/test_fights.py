"""What the story can do to a fight: name its foes, ask about them, and end it."""

import pytest

from solo.model.events import Ending
from solo.model.requests import Choose
from solo.systems import SYSTEMS
from solo.ui.play.free.sorting import is_at_the_prompt

under_each = pytest.mark.parametrize("system", SYSTEMS)


def at_the_menu(story, foes):
    story.type(f"fight {foes}")
    while not isinstance(story.session.request, Choose):
        story.type("r")
    assert story.session.request.kind == "fight"
    return story


def names(story):
    return [who.name for who in story.world.present if not who.is_hero]


@under_each
def test_the_oracle_and_the_notebook_take_nothing_of_a_turn(begin, system):
    story = at_the_menu(begin(system), "rat")
    before = story.world
    story.type("Does he run?")
    assert "= Yes, and..." in story.type("6 6")
    assert "= It seemed likely. No." in story.type("ask likely Is he alone?", "1 2")
    assert "Weather: Fog" in story.type("roll weather", "1 1")
    story.type("thread Who sent it?", "clock help 4", "tick", "give torch", "take torch")
    assert (story.world.fight, story.world.others) == (before.fight, before.others)
    assert (story.world.hero, story.drafts) == (before.hero, [])
    assert story.world.notebook.clocks["help"].filled == 1
    assert story.session.request.kind == "fight"


@under_each
def test_the_story_can_break_off_a_fight_within_a_challenge(begin, system):
    story = begin(system)
    story.type("challenge Get out: easy")
    assert "The fight breaks off." in at_the_menu(story, "rat").type("fight close")
    assert is_at_the_prompt(story.session)
    assert (names(story), story.world.notebook.challenge) == ([], "Get out")
    story.type("undo")
    assert names(story) == ["Rat"]


@under_each
def test_the_story_can_end_in_a_fight(begin, system):
    story = at_the_menu(begin(system), "rat")
    assert "kept as a veteran" in story.type("end To be continued")
    assert (story.session.request, story.world.fight) == (Ending("win", "To be continued"), None)


@under_each
def test_an_ally_can_come_and_a_foe_can_run(begin, system):
    story = at_the_menu(begin(system, dice="software"), "rat x2 as courtier")
    story.type("join wolf as Ash", "leave courtier 2")
    assert sorted(names(story)) == ["Ash", "Courtier 1"]
    assert "The fight is won." in story.type("leave Courtier 1")


@under_each
def test_more_foes_can_come_and_be_undone(begin, system):
    story = at_the_menu(begin(system, dice="software"), "rat")
    assert "Into the fight: Rat 2 and Ash." in story.type("fight more rat, wolf as Ash")
    assert names(story) == ["Rat", "Rat 2", "Ash"]
    story.type("undo")
    assert names(story) == ["Rat"]
    assert story.session.request.kind == "fight"


def test_a_foe_is_never_brought_in_on_a_guess(begin):
    story = at_the_menu(begin("d20", dice="software"), "rat")
    assert "fight more rat x2" in story.type("fight wolf")
    assert names(story) == ["Rat"]


@pytest.mark.parametrize("line", ["check sneak", "rest", "advance", "challenge Run: easy"])
def test_what_takes_time_waits_for_the_end_of_a_fight(story, line):
    last = at_the_menu(story, "rat").session.save.last
    assert "must wait until the fight is over" in story.type(line)
    assert story.session.save.last == last


@pytest.mark.parametrize(
    ("written", "foes"),
    [
        ("2 bandits and a wolf", ["Bandit 1", "Bandit 2", "Wolf"]),
        ("two wolves, an adder, and the ogre", ["Wolf 1", "Wolf 2", "Adder", "Ogre"]),
        ("2 drowned men, harpies x2", ["Drowned man 1", "Drowned man 2", "Harpy 1", "Harpy 2"]),
        ("bandit as the nephew, rat", ["Nephew", "Rat"]),
    ],
)
def test_foes_are_read_as_people_write_them(story, written, foes):
    story.type(f"fight {written}")
    assert [name.lower() for name in names(story)] == [name.lower() for name in foes]


def test_a_foe_with_a_name_of_its_own_is_not_described_and_lends_it_to_no_other(story):
    assert "farm failed" not in story.type("fight bandit as Ned", "fight close")
    assert "farm failed" in story.type("fight bandit")
    assert names(story) == ["Bandit"]


def test_an_ally_goes_by_their_name(begin):
    story = begin("d20", dice="software")
    assert "Osk takes 3 damage" in story.type("join sellsword as Osk", "hurt Osk 3")
    assert "Osk is already here" in story.type("join sellsword as Tam", "no")
    assert "Osk joins you." in story.type("leave osk", "join sellsword")
    assert "Tam joins you." in story.type("leave sellsword", "join sellsword as Tam")


def test_an_unknown_foe_leads_to_the_bestiary(story):
    assert '"fight bandit as thug"' in story.type("fight thug", "no")
    assert "Rank 1 rat, wolf, bandit" in story.type("foes")


def test_a_foe_can_change_sides_under_a_name_that_is_like_its_kind(begin):
    story = at_the_menu(begin(dice="software"), "wolf x2")
    story.type("join wolf 2 as Wolfgang")
    assert [who.name for who in story.world.party[1:]] == ["Wolfgang"]
    story.type("leave Wolfgang")
    assert names(story) == ["Wolf 1"]


def test_what_is_meant_for_a_fallen_ally_does_not_go_to_a_foe_of_their_kind(begin):
    story = begin(dice="software")
    story.type("join wolf as Ash", "hurt Ash 99")
    assert "Ash is out" in at_the_menu(story, "wolf").type("/heal Ash 9")
