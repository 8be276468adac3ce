"""Whatever is written, the answer is an adventure or a diagnostic, and never a crash."""

import os
import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from solo.analysis import drawing, runs
from solo.analysis.graph import graph
from solo.dice.formula import parse_formula
from solo.dice.notation import Dice, parse_dice
from solo.errors import Refusal, ScriptError
from solo.script import loader
from solo.script.files import clean
from solo.systems import SYSTEMS
from solo.text.printing import printable
from tests.support.cast import HERO, PAL, RAT
from tests.support.table import Table, script

# To fuzz for longer, set SOLO_FUZZ to a number of examples.
FUZZ = int(os.environ.get("SOLO_FUZZ", 0))
seeded = settings(max_examples=FUZZ or 100, derandomize=not FUZZ, deadline=None, database=None)


def one_of(words):
    return st.sampled_from(words.split("|"))


def soup(words):
    parts = one_of(words) | st.text(max_size=2)
    return st.lists(parts, max_size=8).map("".join)


expressions = soup('1|0|x| |d|2d6|kh|%|(|)|+|-|*|/|=|<|!=|"|"a"|,|min(|has(|hp(Rat)| and |not |²|٣')
openings = one_of(
    "|- |-> |## |## Foe: |## Item: |> |<!--|---|@|@if |@elif |@else|@once|@set x = |@ask x: |@give "
    "|@take |@hurt |@heal |@roll |@on |@call |@return|@join |@chapter |@was |@end win: |@check "
    "|@success|@challenge |@fight |@round |@when |@enter |@stop |@win|@use|flee: |modifier: "
    "|### |## Table: |```|~~~|@draw |@card |@repeat|@shop |@note |1. |rope: "
)
tails = soup(
    "A|Rat|Pal| x2|1|d6|brains 7|, |-2 fog| if x|: 3 against 3| -> A| @once| @if |{|}|*|\\|-->|win"
    "|(x)|(|)|/|+|&|: | @needs |roll(A)|![a](b)"
)
grid = st.lists(one_of("|d6|2d6 + x|1|2-4|00|5+|-|---|a|{x}|{") | tails, max_size=4).map("|".join)
lines = st.tuples(st.sampled_from(["", "", "  ", "    ", "\t"]), openings, tails | expressions)


@seeded
@given(st.lists(grid | lines.map("".join), max_size=6))
def test_any_table_is_refused_or_can_be_rolled_on(rows):
    story = "## B\n@set x = 0\n@roll A\n@end win: Done\n## Table: A\n"
    text = clean(script(HERO, RAT, story) + "\n".join(rows))
    book, found = loader.examine({"a.md": text}, SYSTEMS, thorough=True)
    assert all(1 <= one.where.line <= text.count("\n") + 1 for one in found)
    if not any(one.severity == "error" for one in found):
        tally = runs.play(book, runs.Plan(1, "random", ("ada",)), range(1, 6))
        assert tally.endings.total() + len(tally.problems) == 5


@seeded
@given(st.lists(lines.map("".join) | grid, max_size=8), st.booleans())
def test_any_lines_give_diagnostics_with_real_places(written, whole):
    text = clean(script(HERO, RAT, PAL, "## A\n") * whole + "\n".join(written))
    for found in loader.examine({"a.md": text}, SYSTEMS, thorough=True)[1]:
        assert 1 <= found.where.line <= text.count("\n") + 1
        assert str(found) == printable(str(found))


def indented(rows):
    return [f"  {row}" for row in rows]


simple = one_of(
    "Words {x}.|@set x += d4|@ask x: Well?|@give pie|@take all|@hurt|@heal|@hurt Rat|@join Pal"
    "|@leave Pal|@join Rat|@call B|-> B|@end draw: Even|@set progress += 2|@chapter Two"
    "|@draw Road|@roll Sky|@note {x}|{x > 1: a}|@give {roll(Sky)}|@shop x\n  pie: (x)/1"
).map(lambda rows: rows.split("\n"))
FORMS = [
    ("- One", "- Two @once"),
    ("- One @needs x", "- Two"),
    ("@repeat\n  - Again @once\n  - Enough\n    @stop\n@once", "@if x % 2"),
    ("@if x > 2", "@else"),
    ("@check brains 7, risky\n@success", "@fumble"),
    ("@roll d6\n@on 1-3", "@else"),
    ("@challenge Go: 4 against 4\n  - Try @once\n    @check brains 9\n@success", "@failure"),
    ("@fight Rat x(x % 3)\n  - Trick\n    @call B\n  @round 2\n    @enter Rat\n@flee", "@lose"),
]
passages = st.recursive(
    simple,
    lambda inner: (
        st.builds(
            lambda form, a, b: [*form[0].split("\n"), *indented(a), form[1], *indented(b)],
            st.sampled_from(FORMS),
            inner,
            inner,
        )
        | st.builds(list.__add__, inner, inner)
    ),
    max_leaves=6,
)


@seeded
@given(passages, passages, passages)
def test_any_story_that_compiles_can_be_mapped_and_played(first, second, use):
    parts = [
        ["## A", "@set x = 0", *first, "@end win: Done"],
        ["## B", "- Go in", *second, "@end lose: Over"],
        ["## Card", "@card Road @once", *use],
        ["## Table: Sky", "- fog", "- {roll(Sky)} again"],
        ["## Item: Pie", "@use", "  @take pie", *indented(use)],
    ]
    text = script(HERO, RAT, PAL, *map("\n".join, parts), front="gear: pie")
    book, found = loader.examine({"a.md": text}, SYSTEMS, thorough=True)
    assert [one for one in found if one.severity == "error"] == []
    assert list(drawing.dot(graph(book)))[-1] == "}"
    tally = runs.play(book, runs.Plan(1, "careful", ("ada",)), range(1, 2))
    tally.add(runs.play(book, runs.Plan(1, "random", ("ada",)), range(2, 4)))
    assert tally.endings.total() + len(tally.problems) == 3


@seeded
@given(expressions)
def test_any_expression_is_evaluated_or_refused(expression):
    with suppress(ScriptError):
        table = Table(script(HERO, RAT, f"## A\n@set x = {expression}\n@end win: Done"))
        assert getattr(table.request, "dice", None) or "x" in table.world.variables


sums = st.recursive(
    st.integers(0, 30).map(str),
    lambda inner: (
        st.builds("{} {} {}".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("({}) / {}".format, inner, st.integers(1, 9))
        | st.builds("-({})".format, inner)
        | st.builds("max({}, {})".format, inner, inner)
    ),
    max_leaves=8,
)


@seeded
@given(sums)
def test_arithmetic_agrees_with_python(text):
    table = Table(script(HERO, f"## A\n@set x = {text}\n@end win: Done"))
    assert table.world.variables["x"] == eval(text.replace("/", "//"))


@seeded
@given(st.integers(1, 1_000), st.integers(1, 10**6), st.data())
def test_dice_are_read_back_as_they_are_written(count, sides, data):
    dice = Dice(count, sides, data.draw(st.integers(0, count - 1)))
    assert (
        parse_dice(str(dice)) == parse_dice(re.sub("([A-Z])", r" \1 ", str(dice).upper())) == dice
    )


@seeded
@given(soup("d|D|6|0|2|1000|kh|%|+|-| |²|٣|−|99999999999999999999"))
def test_any_notation_is_dice_within_the_limits_or_is_refused(text):
    with suppress(Refusal):
        for _, dice in parse_formula(text).dice:
            assert 1 <= dice.keep <= dice.count <= 1_000
            assert 1 <= dice.sides <= 10**6
