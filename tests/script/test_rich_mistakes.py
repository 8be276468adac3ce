"""What `solo check` says of mistakes in varying text, tables, decks, sums, repeats and shops."""

import pytest

from solo.script import loader
from solo.systems import SYSTEMS
from tests.support.cast import HERO, RAT
from tests.support.table import script

END = "\n@end win: Done\n"
SKY = "## Table: Sky\n- fog\n- sun\n"
ROLL = f"@roll Sky{END}## Table: Sky\n"
HEAD = "| d6 | X |\n|-|-|\n"
CARD = f"@draw Road{END}## Toll\n"


def found_in(lines, front=""):
    ending = "" if "@end" in lines else END
    text = script(HERO, RAT, f"## A\n@set n = 1\n{lines}{ending}", front=front)
    return loader.examine({"a.md": text}, SYSTEMS, thorough=True)[1]


@pytest.mark.parametrize(
    ("lines", "code", "line", "words"),
    [
        ("{n: a | b | c}", "syntax", "{n: a", "two texts"),
        ("{n >: a | b}", "bad-expression", "{n >", "needs a value"),
        ("{m: a | b}", "never-set", "{m:", '"m"'),
        ("{a | b\nand on", "syntax", "{a | b", 'no "}"'),
        ("{~a|b}", "misread", "{~a", "table"),
        ("{n: {2d6} | b}", "bad-dice", "{n:", "Roll them first"),
        ("```\nmap", "misread", "```", "closes it"),
        ("```\nmap\n@set n = 2\n```", "shown-code", "```", "is not run"),
        ("### Aside", "misread", "### Aside", "leads to"),
        (f"-> Asdie\n\n### Aside{END}", "dead-jump", "-> Asdie", 'Did you mean "Aside"?'),
        (f"@roll Skye{END}{SKY}", "unknown-table", "@roll", '"Sky"?'),
        (f"@if roll(Sky) = 1\n  Hm.\n@roll Sky{END}{SKY}", "bad-dice", "@if", "Roll on it first"),
        (f"{END}{SKY}", "unreachable", "## Table", "Nothing rolls"),
        (f"{ROLL}- fog\n  @set n = 2\n@end win: X", "unknown-table", "@roll", "is a scene"),
        (ROLL, "bad-table", "## Table", "no rows"),
        (f"{ROLL}{HEAD}| 1-3 | a |\n| four | b |", "bad-table", "| four", "no total"),
        (f"{ROLL}| a | b |\n|-|-|\n| c | d |", "bad-table", "| a", "first column"),
        (f"{ROLL}{HEAD}| 1-6 | a |\n\n{HEAD}| 1-6 | b |", "bad-table", "| 1-6 | b", "start again"),
        (f"{ROLL}{HEAD}| 1-2 | a |\n| 5-6 | b |", "table-gap", "| 1-2", "3-4"),
        (f"{ROLL}{HEAD}| 1-4 | a |\n| 4-6 | b |", "table-overlap", "| 4-6", "takes 4 too"),
        (f"{ROLL}{HEAD}| 1-6 | a |\n| 7 | b |", "never-runs", "| 7", "1 to 6"),
        (f"{ROLL}- a\n- {{rol(Sky)}}", "bad-expression", "- {rol", '"roll"?'),
        (f"{ROLL}- {{roll(Sky)}}\n- {{roll(Sky)}}s", "endless-loop", "## Table", "without end"),
        (f"{ROLL}- a\n- b\n{SKY}", "duplicate-name", "## Table", "already a table"),
        ("@roll d6, loudly\n@on 1+\n  Hm.", "unknown-option", "@roll", "for the weather"),
        ("@roll d6\n@on 1, 2\n  Hm.\n@on 4+\n  Ha.", "table-gap", "@roll", "takes 3"),
        ("@roll n", "empty-branch", "@roll", "@on"),
        (f"@draw Raod\n{CARD}@card Road", "unknown-deck", "@draw Raod", '"road"?'),
        (f"{CARD}@card Road @frist", "unknown-command", "@card", '"first"?'),
        (f"{CARD}@card Road\n## B\n@card Marsh", "unreachable", "## B", "@draw"),
        (f"{CARD}@card Road\nPay.\n@card Road", "misplaced-branch", "@card", "first line"),
        (f"- Go\n{CARD}@card Road\n- Pay -> A\n- Run", "call-loop", "- Pay", "Let the card end"),
        ("@check brains (n + dpeth)", "never-set", "@check", "dpeth"),
        ("@check brians (n + 1)", "unknown-attribute", "@check", "brains"),
        ("@check brains (n + d6)", "bad-dice", "@check", "Roll them first"),
        ("@fight Rat x(n +)", "bad-expression", "@fight", "needs a value"),
        ("@repeat\n  Words.", "empty-branch", "@repeat", "choices"),
        ("@repeat\n  - A\n  Words.\n  - B\n    @stop", "syntax", "- B", "one menu"),
        ("@stop", "misplaced-branch", "@stop", "@repeat"),
        ("@repeat\n  - Hit\n    @fight Rat\n      - Run\n        @stop", "syntax", "@stop", "flee"),
        (f"-> B\n## B\n@repeat\n  - Ask @once\n## C{END}", "runs-off-end", "## B", "run off"),
        ("- Pay @needs m > 1\n- Go", "never-set", "- Pay", '"m"'),
        ("@shop\n  rope: 1", "syntax", "@shop", "@shop coins"),
        ("@shop n\nrope: 1", "empty-branch", "@shop", "indented"),
        ("@shop n\n  rope 1", "syntax", "rope 1", "rope: 5"),
        ("@shop n\n  rope: 1.5", "bad-value", "rope", "whole number"),
        ("@shop n\n  rope: 1\n  Rope: 2", "duplicate-name", "Rope", "already"),
        ("@shop n\n  rope: 1/2", "misread", "rope", "no end"),
        ("@set coins = n\n{coins}\n@shop cions\n  rope: 2/1", "never-given", "@shop", '"coins"?'),
    ],
)
def test_a_mistake_is_named_at_its_line(lines, code, line, words):
    found = found_in(lines)
    found = [one for one in found if one.severity == "error"] or found
    assert [(one.code, one.where.text[: len(line)]) for one in found] == [(code, line)]
    assert words in found[0].message


@pytest.mark.parametrize(
    ("front", "words"),
    [("show: m", "Nothing sets"), ("show: n/0", "too low"), ("shows: n", '"show"?')],
)
def test_what_cannot_be_shown_is_a_warning(front, words):
    (found,) = found_in("", front)
    assert (found.severity, found.code, words in found.message) == ("warning", "not-shown", True)


@pytest.mark.parametrize(
    "lines",
    [
        "note the time\n\nrepeat after me\n\ndraw nearer\n\nshop around\n\nroll over",
        f"@call B{END}## B\n@repeat\n  - Ask @if n < 3\n    @set n += 1",
        f"@give {{roll(Sky)}}\n@if has(fog)\n  Damp.{END}{SKY}",
        "@shop gold\n  - **Rope**: 5 / 2\n\n  - pelt: /3\n@give pelt",
        f"{ROLL}Roll at dawn. <!-- or dusk -->\n\n1. fog -> rain\n<!-- rare -->\n2. {{roll(Sky)}}",
        f"@draw C\n@roll Sky{END}## **Table:** Sky (2d2)\n- a\n- b\n- c\n### B\n@card C\n",
    ],
)
def test_what_is_sound_is_left_alone(lines):
    assert found_in(lines) == []
