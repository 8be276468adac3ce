"""Runs the examples in the authors' manual."""

import re
from pathlib import Path

import pytest

from solo.analysis import runs
from solo.script import loader
from solo.systems import SYSTEMS
from tests.support.cast import HERO, RAT
from tests.support.table import Table, adventure, script
from tests.support.terminal import solo

ROOT = Path(__file__).parents[2]
END = "\n@end win: Done\n"


def page(name):
    return (ROOT / "docs" / "writing" / f"{name}.md").read_text(encoding="utf-8")


def blocks(text, language="markdown"):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def found_in(text):
    return loader.examine({"test.md": text}, SYSTEMS, thorough=True)[1]


def examples():
    _, errors, warnings = re.split(r"^## (?:Errors|Warnings)$", page("tools"), flags=re.MULTILINE)
    for severity, part in (("error", errors), ("warning", warnings)):
        for code, cell in re.findall(r"^\| `(.+?)` \| .+ \| (.+) \|$", part, re.MULTILINE):
            example = "".join(line.strip("`") + "\n" for line in cell.split("<br>"))
            yield pytest.param(severity, code, example, id=code)


def whole(example):
    """An example with what the manual leaves out: the front matter, a start and an ending."""
    front, _, rest = example.partition("\n")
    if not re.fullmatch(r"[a-z]+: .+", front):
        front, rest = "", example
    if front.startswith("rules:"):
        return f"---\ntitle: Example\n{front}\n---\n## Start\n{rest}{END}"
    if rest.startswith("##"):
        return script(HERO, RAT, f"## Start{END}", rest, front=front)
    return script(HERO, RAT, f"## Start\n{rest}{'' if '@end' in rest else END}", front=front)


@pytest.mark.parametrize(("severity", "code", "example"), list(examples()))
def test_each_example_gives_its_diagnostic_and_no_other(tmp_path, severity, code, example):
    path = tmp_path / "example.md"
    path.write_text(whole(example), "cp1252" if code == "encoding" else "utf-8")
    found = loader.check(path, SYSTEMS)[1]
    assert {one.code for one in found if one.severity == severity} == {code}
    assert severity == "error" or all(one.severity == "warning" for one in found)


def test_every_code_in_the_source_has_an_example():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "solo").rglob("*.py"))
    reported = re.findall(r'\.(?:error|warning)\(\s*[^,]+,\s*"([a-z-]+)"', source)
    refused = re.findall(r'"((?:bad|unknown|never|dead|read)-[a-z]+)"[,)]', source)
    assert {*reported, *refused} | {"encoding"} == {param.id for param in examples()}


def played(text):
    book = adventure(text)
    return book, runs.play(book, runs.Plan(1, "random", ("oona",)), range(1, 301))


def test_the_tutorial_builds_an_adventure_in_which_every_ending_is_reached():
    text = "\n".join(blocks(page("tutorial")))
    assert found_in(text) == []
    book, tally = played(text)
    assert not tally.problems
    assert {ending.title for _, ending in tally.endings} == book.cover.endings


def test_the_tutorial_shows_what_check_really_prints(tmp_path):
    (tmp_path / "lamp.md").write_text("\n".join(blocks(page("tutorial"))[:2]))
    assert [solo("check", "lamp.md", cwd=tmp_path).stdout] == blocks(page("tutorial"), "text")


OPENING, *RECIPES, TOWN = blocks(page("recipes"))
SHOP, HUB, RIDDLE, COMPANION, BOSS = (OPENING + recipe for recipe in RECIPES)


@pytest.mark.parametrize("text", [SHOP, HUB, RIDDLE, COMPANION, BOSS, TOWN], ids=range(6))
def test_a_recipe_is_clean_and_all_of_it_can_be_reached(text):
    assert found_in(text) == []
    book, tally = played(text)
    assert not tally.problems
    assert {ending.title for _, ending in tally.endings} == book.cover.endings
    assert tally.taken == set(book.choices)


def test_the_shop_sells_only_what_can_be_paid_for():
    table = Table(SHOP).choose("Haggle").choose("Buy rope").choose("Buy rope")
    assert table.labels == ["Sell rope", "Leave"]
    assert "You leave with 1 coin." in table.choose("Leave").text


def test_the_market_town_is_short_and_plays_to_each_of_its_endings():
    assert TOWN.count("\n") < 80
    table = Table(TOWN).choose("fishwife").choose("the news").roll(2).roll(7, dice="2d6")
    assert "The mayor owes 7 crowns" in table.text
    assert table.choose("another way").labels == ["Ask for more news", "Let her work"]
    table.choose("Let her").choose("chandler").choose("Buy lantern").choose("Leave")
    assert table.choose("marsh").ending == "The long way home"

    table = Table(TOWN).choose("Wander").roll(1, dice="d2").roll(8, dice="d8")
    assert "The crowd thins." in table.text
    table.choose("chandler").choose("Sell eel").choose("Leave")
    assert table.choose("ferry").ending == "Home by water"

    table = Table(TOWN).choose("chandler").choose("lantern").choose("candle").choose("Leave")
    table.choose("Wander").roll(1).choose("Wander").choose("Wander").choose("Wander")
    assert "all there is of Saltby" in table.text
    assert table.ending == "A night on the quay"


def test_the_hub_allows_two_errands():
    assert Table(HUB).choose("baker").choose("Confront").ending == "A seat by the window"
    assert Table(HUB).choose("smith").choose("baker").ending == "The coach has gone"


def test_the_riddle_hints_and_then_relents():
    table = Table(RIDDLE).reply("time").reply("7")
    assert "Look at the snow" in table.text
    assert table.reply("FootSteps").ending == "The gate swings open"


def test_the_boss_rises_again_when_it_falls():
    book = adventure(BOSS)
    plan = runs.Plan(1, "careful", ("oona",))
    games = [" ".join(line.text for line in runs.transcript(book, plan, n)) for n in range(1, 30)]
    won = [game for game in games if "You win" in game]
    assert won
    assert all(re.search("out of the bell.*The armour falls.*ghost takes", game) for game in won)


def test_the_examples_in_the_reference_compile():
    menus, tables, draw, card, item = blocks(page("format"))
    challenge, fight, troll = blocks(page("contests"))
    foes = [f"## Foe: {name}\nchallenge: 4" for name in ("Wolf", "Poacher", "Ogre")]
    places = [f"## {name}{END}" for name in ("Overboard", "Clearing", "Road")]
    scenes = (
        f"## Start\n@set coins = roll(Trouble)\n{menus}\n{draw}\n{challenge}\n## Harbour\n{fight}"
    )
    gear = "gear: cork, lantern, smelling salts"
    assert (
        found_in(script(HERO, scenes, tables, card, troll, item, *foes, *places, front=gear)) == []
    )
