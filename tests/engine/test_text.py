"""Text that varies, blocks, tables in prose, and scenes with no heading."""

import pytest

from solo.text.lines import cells_of
from tests.support.cast import HERO
from tests.support.table import Table, script


def play(*parts, **options):
    return Table(script(HERO, *parts, **options))


def prose(table):
    return [line.text for line in table.lines if line.kind == "prose"]


def times(text, count, before=""):
    """What some lines show each time round."""
    table = play(f"## A\n{before}\n@set n += 1\n{text}\n- Again -> A\n- Stop\n@end win: Done")
    for _ in range(count - 1):
        table.choose("Again")
    return prose(table)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("She says it {n = 2: sharply | softly}.", "She says it softly.|She says it sharply."),
        ("{n} coin{n > 1: s}", "1 coin|2 coins"),
        (
            "He nods {n > 1: again}, and {n = 1: then} goes.",
            "He nods, and then goes.|He nods again, and goes.",
        ),
        ("{A stranger | The man again | Him}!", "A stranger!|The man again!|Him!|Him!"),
        ("{& tick | tock}", "tick|tock|tick"),
        ("{n > 1: {n} eels | {n = 1: *one* | no} eel}", "one eel|2 eels"),
        ("{n != 2: {a | b | c} | -}", "a|-|b|c"),
        ("{Only once. |}", "Only once."),
        ('{Guard: "Halt!" | Guard: "You again."}', 'Guard: "Halt!"|Guard: "You again."'),
        ("{10:30 | 11:00}", "10:30|11:00"),
        ("{n\\: one | n\\: two}", "n: one|n: two"),
        (
            "{visits(A) = 1: A long first\nsight of it | A short\nsecond}.",
            "A long first sight of it.|A short second.",
        ),
        ("{n % 2 = 0: even | odd}", "odd|even|odd"),
        ("![a map](maps/the (old) one.png) of {n}", "a map of 1"),
    ],
)
def test_words_vary(text, shown):
    assert times(text, max(2, shown.count("|") + 1))[: shown.count("|") + 1] == shown.split("|")


def test_a_paragraph_that_comes_to_nothing_is_left_out():
    assert times("{Once. |}", 3) == ["Once."]


def test_an_expression_with_a_colon_or_a_bar_is_still_an_expression():
    table = play('## Act 1: Dawn\n{"a|b: c"} {visits(Act 1: Dawn)} {has(x|y)}\n@end win: Done')
    assert prose(table) == ["a|b: c 1 false"]


def test_two_sequences_that_read_alike_are_counted_apart():
    assert times("{a | b} {a | b}\n@if n > 1\n  {a | b}", 2) == ["a a", "b b", "a"]


def test_a_value_is_never_taken_for_marks():
    table = play("## A\n@ask word: Well?\n{word: *{word}* | nothing}\n@end win: Done")
    assert table.reply("{a | b} **c**").lines[-2].spans == (("em", "{a | b} **c**"),)


def test_a_choice_moves_on_only_when_it_is_taken():
    table = play("## A\n- {Knock | Knock again} -> A\n- Wait -> A\n- Go\n@end win: Done")
    assert table.choose("Wait").choose("Wait").labels[0] == "Knock"
    assert table.choose("Knock").labels[0] == "Knock again"


def test_a_fenced_block_is_shown_as_written():
    drawing = "## . ##\n\n  - *a* {b}  \\\n@ <-- you"
    fenced = "\n".join(f"  {line}" for line in ["```text", *drawing.split("\n"), "```"])
    table = play(f"## A\n@once\n  Look:\n{fenced}\n  So.\n@end win: Done")
    assert [(line.kind, line.text) for line in table.lines[1:-1]] == [
        ("prose", "Look:"),
        ("verbatim", drawing),
        ("prose", "So."),
    ]


def test_lines_of_tildes_that_divide_prose_are_no_fence():
    table = play("## A\nOne.\n\n~~~\n\n*Two*.\n\n~~~\n\n~~~\nx  y\n~~~\n@end win: Done")
    assert [line.text for line in table.lines[1:-1]] == ["One.", "~~~", "Two.", "~~~", "x  y"]


def test_a_markdown_table_keeps_its_cells():
    table = play("""
        ## A
        @ask word: Well?
        Prices:
        | Thing | Cost |
        |:--|--:|
        | 2*3 | **{word}** |
        | a \\| b* | {1 > word: x | y} |
        That is all.
        @end win: Done
        """).reply("x|y")
    before, grid, after = table.lines[-4:-1]
    assert (before.text, grid.kind, after.text) == ("Prices:", "table", "That is all.")
    assert cells_of(grid) == [
        [[("", "Thing")], [("", "Cost")]],
        [[("", "2*3")], [("strong", "x|y")]],
        [[("", "a | b*")], [("", "y")]],
    ]


def test_a_quiet_scene_shows_no_heading():
    table = play(
        "## Inn\nWarm.\n- Sit -> By the fire\n- Go\n@end win: Out\n### By the fire\nAh.\n-> Inn"
    )
    assert table.choose("Sit").text == "Inn\nWarm.\nAh.\nWarm."


def test_a_quiet_scene_can_be_the_first():
    assert play("### Cold open\nBang.\n@end win: Done").text.startswith("Bang.")


def test_a_minor_heading_that_nothing_leads_to_is_prose():
    table = play("## A\nOne.\n\n### Later\n\nTwo.\n\n### B\n-> B\n## B\n@end win: Done")
    assert prose(table) == ["One.", "### Later", "Two.", "### B"]
