"""What goes with a hero from one adventure to the next."""

import pytest
from msgspec import to_builtins

from solo import opening
from solo.model.events import Ending
from solo.model.world import stow
from solo.starters import starter
from solo.systems import SYSTEMS
from solo.veterans import packing
from tests.support.careers import begin, come_through, kept, play_out
from tests.support.cast import HERO, PAL, RAT
from tests.support.sitting import choose
from tests.support.table import script

ROAD = "## Road\nDust.\n- Wait -> Road\n- Arrive\n  @end win: Arrived"
WEAR = {
    *("hp", "mana", "failures", "wounds", "used", "cast", "castings", "injuries", "fate"),
    *("untreated", "relapses", "tended", "stress", "missed_meals", "raging", "collapsed"),
    *("terrified", "kind", "situation"),
}
"""The parts of the five sheets that a long rest changes."""


@pytest.fixture
def book(tmp_path):
    def written(*parts, **options):
        path = tmp_path / f"{len(list(tmp_path.glob('*.md')))}.md"
        path.write_text(script(*parts, **options))
        return path

    return written


def lasting(hero):
    return {name: value for name, value in to_builtins(hero).items() if name not in WEAR}


def told(session):
    return " ".join(line.text for line in session.unseen_lines())


def rows(session, hero=None):
    parts = session.adventure.rules.sheet(hero or session.world.hero)
    return {part.title: list(part.rows) for part in parts}


def definitions(session):
    items = session.adventure.items
    held = {name: items[name] for name in session.world.hero.pack if name in items}
    return {name: (item.description, item.use is not None) for name, item in held.items()}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_hero_goes_from_a_bundled_adventure_through_others_with_nothing_lost(system, book):
    first = come_through(system)
    veteran = kept(first)
    for rules in ("any", system):
        session = begin(book(ROAD, rules=rules), veteran=veteran)
        hero, rules = session.world.hero, session.adventure.rules
        assert lasting(hero) == lasting(first.world.hero)
        assert not rules.is_hurt(hero)
        # The old adventure has every definition. A new one may add spells for the hero's class.
        for title, old_rows in rows(first, hero).items():
            assert set(old_rows) <= set(rows(session)[title])
        assert definitions(first).items() <= definitions(session).items()
        assert definitions(first)
        assert "not all of it works" not in told(session)
        choose(session, "Arrive")
        veteran = kept(session)
    assert [one.ending for one in veteran.chronicle[1:]] == ["Arrived", "Arrived"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_veteran_can_play_a_bundled_adventure_through(system):
    first = come_through(system)
    session = begin(first.save.header.adventure, veteran=kept(first))
    assert session.world.hero.name == first.world.hero.name
    assert isinstance(play_out(session).request, Ending)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_hero_who_ends_worn_out_in_a_fight_starts_as_new(system, book):
    text = starter("Test", system)
    foe = text.partition("## Foe: ")[2].partition("\n")[0]
    pit = f"\n## Pit\n@hurt 1\n@fight {foe}\n  @round 3\n    @end draw: Spent\n"
    pit += "@lose\n  @end draw: Spent\n@end draw: Spent\n"
    path = book()
    path.write_text(text.replace("---", "---\nstart: Pit", 1) + pit)
    adventure = opening.new_game(str(path), None, None, 0).adventure
    for name in adventure.cover.heroes:
        new = adventure.cast[adventure.hero_called(name)]
        session = play_out(begin(path, name))
        assert adventure.rules.gauge(session.world.hero) != adventure.rules.gauge(new)
        arrived = begin(book(ROAD, rules=system), veteran=kept(session)).world.hero
        assert adventure.rules.gauge(arrived) == adventure.rules.gauge(new)


def with_charm(book, use, fields=""):
    """A game in which a veteran arrives from an adventure that gave them a charm."""
    item = f"## Item: Charm\n{fields}\n\nOf tin.\n\n@use\n  {use}"
    others = "## Table: Loot\n1. a\n2. b\n## Elsewhere\n@set luck = 1\n@end lose: Gone"
    start = "## Start\n@give charm x2\n@end win: Out"
    first = begin(book(HERO, RAT, PAL, item, start, others), "Ada")
    # The next adventure has every name of the last, with meanings of its own.
    return begin(
        book(RAT, PAL, f"{ROAD}\n- Think\n  @check brains 8\n-> Road", others), veteran=kept(first)
    )


@pytest.mark.parametrize(
    "use",
    [
        "-> Elsewhere",
        "You have been there {visits(Elsewhere)} times.",
        "@set luck += 1",
        "@if luck\n    @heal 1",
        "@if luck\n    Words.\n  @else\n    @heal 1\n  More words.",
        "@if luck\n    Only words.",
        "@ask word: What?",
        "@hurt Rat 1",
        "@fight Rat",
        "@join Pal",
        "{roll(Loot)}",
        "@end win: Wished away",
    ],
)
def test_an_item_that_belongs_to_its_story_stays_behind(book, use):
    session = with_charm(book, use)
    assert "Left behind: Charm x2" in told(session)
    assert "charm" not in session.world.hero.pack


def test_such_an_item_goes_on_without_its_use_if_it_does_more(book):
    session = with_charm(book, "-> Elsewhere", "modifier: +3 brains")
    assert "the use of Charm" in told(session)
    assert (session.world.hero.pack["charm"].count, session.request.items) == (2, [])
    assert "Charm 3" in choose(session, "Think")


def test_an_aside_on_the_story_holds_no_item_back(book):
    use = "It rings.\n  @if luck\n    Lucky.\n  @else\n    Unlucky.\n  @take charm"
    session = with_charm(book, use)
    assert "Left behind" not in told(session)
    session.choose(session.request.items[0])
    assert "It rings. Gone: Charm." in told(session)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_item_of_a_bundled_adventure_can_travel(system):
    session = come_through(system)
    pack = session.world.hero.pack
    for item in session.adventure.items.values():
        stow(pack, item.block.name)
    veteran = packing.veteran_of(session.adventure, session.world, "", None, None)
    assert veteran.sheet["pack"].keys() == pack.keys()
    usable = {item.block.name for item in session.adventure.items.values() if item.use}
    assert {one.name for one in veteran.carried if one.use} == usable


def test_a_use_travels_whole_with_what_it_gives(book):
    items = """
    ## Item: Egg
    @use
      It *cracks*,
      {name}.

      ```
       (\\_
      ```
      - Keep it
        @take egg
        @if not has(chick)
          @give chick
      - Drop it
    ## Item: Chick
    @use
      Cheep.
    """
    story = "## Start\n@give egg\n- Wait -> Start\n- Leave\n  @end win: Out"
    first = begin(book(HERO, items, story), "Ada")
    told(first)
    first.choose(first.request.items[0])
    at_home = first.unseen_lines()
    choose(first, "Drop", "Leave")

    session = begin(book(ROAD), veteran=kept(first))
    assert "Left behind" not in told(session)
    session.choose(session.request.items[0])
    assert session.unseen_lines() == at_home
    choose(session, "Keep")
    session.choose(session.request.items[0])
    assert "Cheep." in told(session)


def test_the_player_is_told_of_companions_confiscated_gear_and_redefined_items(book):
    lamp = "## Item: Lamp\n\n{}"
    story = "## Start\n@join Pal\n@take all\n@give lamp\n@end win: Out"
    veteran = kept(begin(book(HERO, PAL, lamp.format("Bright."), story), "Ada"))
    session = begin(book(lamp.format("Dim."), ROAD), veteran=veteran)
    words = told(session)
    assert all(one in words for one in ("picks and atlas", "company of Pal", "its own Lamp"))
    assert session.adventure.items["lamp"].description == "Dim."
    assert "its own" not in told(begin(book(lamp.format("Bright."), ROAD), veteran=veteran))


def starter_with(book, system, *parts, rules=None):
    """An adventure that has a starter's heroes, gives them a charm, and ends."""
    sections = starter("Test", system).split("\n## ")
    heroes = [f"## {one}" for one in sections if one.startswith(("Hero:", "Spell:"))]
    story = "## Start\n@give charm\n@end win: Out"
    path = book(*heroes, *parts, story, rules=rules or system)
    hero = opening.new_game(str(path), None, None, 0, system=system).adventure.cover.heroes[0]
    return begin(path, hero, system=system)


@pytest.mark.parametrize(("home", "bonus", "away"), [("any", 1, "d100"), ("d100", 10, "any")])
def test_numbers_keep_the_meaning_that_they_were_written_with(book, home, bonus, away):
    blade = f"## Item: Charm\nlike: sword\nattack: +{bonus}"
    first = starter_with(book, "d100", blade, rules=home)
    session = begin(book(ROAD, rules=away), veteran=kept(first))
    assert "Charm" in str(rows(first))
    assert rows(session) == rows(first)


def test_a_use_that_cannot_work_in_one_adventure_is_back_in_the_next(book):
    charm = "## Item: Charm\n@use\n  You have {karma} karma.\n  @give spark"
    first = starter_with(book, "3d6", charm, "## Item: Spark\n\nBright.")
    second = begin(book(ROAD, rules="any"), veteran=kept(first))
    assert "You still have Charm" in told(second)
    choose(second, "Arrive")
    third = begin(book(ROAD, rules="3d6"), veteran=kept(second))
    assert "Use Charm" in [option.label for option in third.request.items]
    assert third.adventure.items["spark"].description == "Bright."


def test_a_foe_does_not_learn_the_spells_that_a_veteran_brings(book):
    scores = "str: 10\ndex: 10\ncon: 10\nint: 10\nwis: 14\ncha: 10\nclass: cleric"
    spell = "## Spell: {}\nclasses: cleric\ndamage: 1d6"
    story = "## Start\n@end win: Out"
    first = begin(book(f"## Hero: Bo\n{scores}", spell.format("Old"), story, rules="d20"), "Bo")
    path = book(f"## Foe: Priest\n{scores}", spell.format("New"), ROAD, rules="d20")
    session = begin(path, veteran=kept(first))

    def spells(who):
        return sorted(name for name, _ in rows(session, who)["Spells"])

    assert spells(session.world.hero) == ["New", "Old"]
    assert spells(session.adventure.cast["priest"]) == ["New"]
