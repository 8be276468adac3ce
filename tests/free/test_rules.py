"""Checks, challenges and fights on request. Each `type` takes the game up from its save."""

import random

import pytest

from solo.model.events import Ending
from solo.model.requests import Ask, Choose
from solo.model.rolls import Roll
from solo.rulebook.common import APPROACHES
from solo.systems import SYSTEMS
from solo.ui.play.free.sorting import is_at_the_prompt
from tests.support.sitting import answer_at_random

under_each = pytest.mark.parametrize("system", SYSTEMS)

OWN_WORDS = {
    "sure": "brains 5",
    "3d6": "stealth 15",
    "2d10": "agility + stealth 15",
    "d20": "stealth 15",
    "d100": "agility + stealth +10",
}


def see_through(story, seed=0):
    """Answer whatever the rules ask, until the game is back at its prompt."""
    session, chance = story.session, random.Random(seed)
    while not is_at_the_prompt(session):
        answer_at_random(session, chance)


def health(story):
    return story.session.adventure.rules.gauge(story.world.hero).now


@under_each
def test_a_check_shows_its_odds_before_its_dice(begin, system):
    story = begin(system)
    for words in ("sneak hard", "know", "leap easy, -1 mud", OWN_WORDS[system]):
        assert "% to succeed." in story.type(f"check {words}")
        assert not is_at_the_prompt(story.session)
        see_through(story)
    assert story.drafts == []


def test_the_odds_are_those_of_the_dice(begin):
    story = begin("d100")
    said = story.type("check agility + stealth +10", "1")
    target = said.split(". Critical")[0].split(". Success")[0].rpartition("= ")[2]
    assert f"{int(target)}% to succeed" in said


@under_each
def test_odds_lists_the_approaches_that_the_hero_has(begin, system):
    said = begin(system).type("odds")
    assert [word for word in APPROACHES if f" {word} " not in said] == ["magic"]


@under_each
def test_harm_healing_gear_allies_and_growth(begin, system):
    story = begin(system, dice="software")
    whole = health(story)
    story.type("hurt heavy")
    see_through(story)
    assert health(story) < whole
    story.type("heal 99", "give pebble x3", "take pebble", "join wolf")
    assert health(story) == whole
    assert story.world.hero.pack["pebble"].count == 2
    assert [who.name for who in story.world.party[1:]] == ["Wolf"]
    story.type("leave wolf", "rest", "advance")
    assert (len(story.world.party), story.world.hero.rank, story.drafts) == (1, 1, [])


@under_each
def test_a_fight_can_be_left_and_taken_up_at_every_answer(begin, system):
    story, chance = begin(system), random.Random(4)
    story.type("fight wolf x2")
    assert [foe.name for foe in story.world.others.values()] == ["Wolf 1", "Wolf 2"]
    for _ in range(25):
        if not story.world.fight:
            break
        answer_at_random(story.session, chance)
        world = story.world
        story.type()
        assert story.world == world
    story.type("undo 999")
    assert (story.world.fight, story.world.others) == (None, {})


@under_each
def test_one_can_flee_and_losing_ends_nothing(begin, system):
    story = begin(system, dice="software")
    assert "You get away" in story.type("fight rat", "flee")
    story.type("fight dragon x3")
    while story.world.fight:
        story.type("auto")
    see_through(story)
    assert "The fight is lost" in story.journal
    assert not story.session.adventure.rules.is_out(story.world.hero)
    story.type("I crawl away.")
    assert story.written[-1] == "I crawl away."


@pytest.mark.parametrize(("stages", "rank"), [(0, 1), (1, 1), (2, 2), (5, 3), (7, 4), (12, 5)])
def test_a_fight_with_no_name_suits_the_hero(story, stages, rank):
    story.world.hero.rank = stages
    story.session.improvise("fight")
    story.session.roll_for_me()
    assert [foe.rank for foe in story.world.others.values()] == [rank]


def test_a_challenge_is_run_by_the_checks_that_follow(begin):
    story = begin("d100")
    story.type("challenge Cross the ice: 7 against 5", "check leap", "99", "4", "I slip.")
    assert (story.world.challenge.progress, story.world.challenge.setbacks) == (0, 4)
    assert "is not settled" in story.type("challenge Swim: easy")
    story.type("check leap", "50", "6")
    assert "Cross the ice: done." in story.type("check leap", "50")
    assert story.world.challenge is None
    assert "Swim: failed." in story.type("challenge Swim: hard", "hurt 999")
    assert "Row: given up." in story.type("challenge Row: easy", "challenge close")


def test_a_systems_own_commands_work(begin):
    story = begin("d100", dice="software")
    story.type("stress 2")
    assert story.world.hero.stress == 2
    assert "Fear 1:" in story.type("fear 1")


def test_a_mage_casts_in_their_own_words(begin):
    story = begin("2d10", hero=2)
    story.type("cast fire minor warm her hands", "9 9")
    assert "warm her hands" in story.journal
    assert "no mage" in begin("2d10").type("cast fire minor warm her hands")
    assert "no spells" in begin("sure").type("cast fire")


LINES = [
    "I walk on.",
    "Is it safe?",
    "check sneak",
    "check magic",
    "challenge Climb: easy",
    "fight",
    "fight rat x1d3",
    "scene Further on",
    "npc",
    "thread Why me?",
    "hurt heavy",
    "rest",
    "advance",
    "join goblin",
    "undo",
    "undo 3",
]
LINES_ELSEWHERE = [
    '"Hm."',
    "Does it run?",
    "npc",
    "/hurt heavy",
    "/join wolf as Ash",
    "/leave rat",
    "/fight close",
]


@under_each
def test_any_game_resumes_just_as_it_was_left(begin, system):
    story, chance = begin(system, hero=2), random.Random(system)
    for _ in range(30):
        story.type(chance.choice(LINES if is_at_the_prompt(story.session) else LINES_ELSEWHERE))
        for _ in range(chance.randrange(8)):
            if not is_at_the_prompt(story.session):
                answer_at_random(story.session, chance)
        world, journal, kind = story.world, story.journal, type(story.session.request)
        story.type()
        assert (story.world, story.journal) == (world, journal)
        assert type(story.session.request) is kind
        assert kind in (Choose, Roll, Ask)


def test_the_end_is_as_a_script_would_have_it(begin):
    for line, ending in {
        "end": Ending("win", "For now"),
        "end Home: at last": Ending("win", "Home: at last"),
        "end lose: eaten": Ending("lose", "eaten"),
    }.items():
        story = begin()
        story.type(line)
        assert story.session.request == ending


@pytest.mark.parametrize("system", ["2d10", "d100"])
def test_a_misspelt_skill_is_not_rolled_as_an_untrained_one(begin, system):
    story = begin(system)
    assert 'Did you mean "stealth"?' in story.type("check agility + stealht")
    assert is_at_the_prompt(story.session)


def test_a_command_that_changes_nothing_says_so(story):
    assert "Nothing changes." in story.type("rest")
    assert "Nothing changes." not in story.type("hurt 1", "rest", "give rope")


def test_an_item_is_taken_by_some_of_its_words_and_counted_as_people_count(story):
    story.type("give Wren's fiddle", "give red key", "give iron key", "give 20 gold")
    assert "Gone: Wren's fiddle." in story.type("take fiddle")
    assert 'Say which: "red key" or "iron key".' in story.type("take key")
    story.type("take 2 gold")
    assert story.world.hero.pack["gold"].count == 18


def test_an_everyday_word_points_to_its_approach_unless_the_rules_have_it(begin):
    assert 'Did you mean "leap"?' in begin("sure").type("check climb hard")
    assert "Climb:" in begin("d20").type("check climb hard")


def test_a_check_that_cannot_succeed_costs_a_challenge_nothing(begin):
    story = begin("d20", dice="software")
    assert "cannot succeed" in story.type("challenge Drive: easy", "check handle animal")
    assert story.world.challenge.attempts == 0
