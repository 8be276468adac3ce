"""One adventure under any rules: its definitions, its names, and the commands that take it."""

import json

import pytest

from solo.script import loader
from solo.systems import SYSTEMS
from tests.support.cast import HERO
from tests.support.table import Table, script
from tests.support.terminal import solo
from tests.systems.percentile import cast

END = "\n@end win: Done"
ADA = HERO.replace("Ada\n", "Ada\nrules: sure\n")


def under(system, *parts, rules="any", front=""):
    return loader.playable({"a.md": script(*parts, rules=rules, front=front)}, SYSTEMS, system)


def test_a_hero_is_for_one_system_and_the_others_have_their_stock():
    assert under("sure", ADA, f"## A{END}").cover.heroes == ("Ada",)
    assert len(under("d20", ADA, f"## A{END}").cover.heroes) == 3


def test_a_systems_block_is_laid_over_the_shared_one():
    shared = "## Foe: Imp\nlike: Goblin\nimmune: stunned\n\nSmall."
    own = "## Foe: Imp\nrules: d20, d100\nhp: 77"
    for system, is_own in (("d20", True), ("d100", True), ("3d6", False)):
        book = under(system, own, shared, f"## A\n@fight Imp{END}")
        imp = book.cast["imp"]
        assert (imp.hp == 77, imp.immune) == (is_own, ("stunned",))
        assert book.characters["imp"].description == "Small."


def test_an_adventures_own_foe_wins_and_may_start_from_the_stock_one():
    fight = f"## A\n@fight Wolf x2, Giant spider{END}"
    own = under("d100", cast.hero(), cast.foe("Wolf"), fight, rules="d100")
    assert (list(own.habits), own.cast["giant spider"].rank) == (["giant spider"], 2)
    remade = under("d100", "## Foe: Wolf\nlike: Wolf\nhp: 77", fight)
    assert (remade.cast["wolf"].hp, list(remade.habits["wolf"].moves)) == (77, ["drag down"])


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_other_name_is_the_adventures_own(system):
    names = ["level", "speed", "mana", "stress", "karma", "time", "brains", "size", "swim"]
    lines = [f"@set {name} = {number}" for number, name in enumerate(names)]
    shown = " ".join(f"{{{name}}}" for name in names)
    table = Table(
        under(system, "\n".join(["## A", *lines, f"{shown} {{rank}} {{max_hp > 0}}{END}"]))
    )
    assert [line.text for line in table.lines][1:-1] == ["0 1 2 3 4 5 6 7 8 0 true"]


def test_modifiers_are_in_steps():
    lamp = "## Item: Lamp\nmodifier: +2 notice"
    scene = f"## A\n@check notice hard, -1 dark\n@check sneak hard{END}"
    table = Table(under("d100", lamp, scene, front="gear: lamp"))
    terms = {term.label: term.value for term in table.request.terms}
    assert (terms["dark"], terms["Lamp"]) == (-10, 20)
    assert "Lamp" not in [term.label for term in table.roll(50).request.terms]


def test_magic_is_offered_only_to_a_hero_who_has_some():
    table = Table(under("sure", f"## A\n- Chant\n  @check magic easy\n- Walk{END}"))
    assert table.labels == ["Walk"]


def test_a_variable_keeps_a_common_word():
    scene = f"## A\n@set heavy = 3\n@set rank = 9\n@hurt heavy\n{{rank}}{END}"
    table = Table(under("d100", cast.hero(hp=20), scene, rules="d100"))
    assert (table.hero.hp, table.lines[-2].text) == (17, "9")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("@check snek hard", '"snek" is no approach. Did you mean "sneak"?'),
        ("@check sneak tricky", '"tricky" is no difficulty.'),
        ("@fight Wolff", 'Did you mean "Wolf"?'),
        ("@fear", "Under sure, 3d6, 2d10 and d20: There is no command @fear"),
    ],
)
def test_check_says_each_mistake_once(tmp_path, line, words):
    (tmp_path / "a.md").write_text(script(f"## A\n{line}{END}", rules="any"))
    found = json.loads(solo("check", tmp_path / "a.md", "--json").stdout)
    assert sum(words in one["message"] for one in found) == 1


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "a.md"
    path.write_text(script(ADA, f"## A\n- Go\n  @check leap hard\n- Stop{END}", rules="any"))
    return path


def test_play_asks_for_the_rules_and_a_save_keeps_them(book, tmp_path):
    arguments = "play", book, "--dice", "typed", "--save", tmp_path / "a.solo"
    first = solo(*arguments, lines=["percentile", "1", "go"]).stdout
    assert "Under which rules?" in first
    assert solo(*arguments).stdout.rpartition("throw")[2].startswith(" a d100")


@pytest.mark.parametrize("options", [["--hero", "Ada"], ["--rules", "SURE"]])
def test_it_does_not_ask_what_it_can_tell(book, options):
    shown = solo("play", book, "--dice", "typed", *options).stdout
    assert "(SURE rules)" in shown
    assert "Under which rules?" not in shown


def test_other_rules_than_an_adventures_own_are_refused():
    result = solo("play", "sunday", "--rules", "d20")
    assert (result.returncode, "written for sure rules" in result.stderr) == (2, True)


def test_a_playtest_covers_all_five_with_any_number_of_jobs(book):
    one, two = (
        json.loads(solo("playtest", book, "--runs", 300, "--seed", 1, "--json", "--jobs", n).stdout)
        for n in (1, 2)
    )
    assert one == two
    assert [hero["runs"] for hero in one["heroes"]] == [60] + [20] * 12
    assert one["heroes"][0]["name"] == "Ada (sure)"


def test_the_bestiary():
    foes = json.loads(solo("bestiary", "--json").stdout)
    ranks = {foe["name"]: foe["rank"] for foe in foes}
    assert (ranks["Rat"], ranks["Dragon"], set(ranks.values())) == (1, 5, {1, 2, 3, 4, 5})
    shown = solo("bestiary", "giant", "spider", "--rules", "d20").stdout
    assert ("@move Web" in shown, "SURE" in shown) == (True, False)
    assert 'Did you mean "Troll"' in solo("bestiary", "trol").stderr
