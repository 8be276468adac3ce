"""Tables as people write them. Each expected row is read off the text by eye."""

from textwrap import dedent

import pytest

from solo.tables.layouts import BadRow
from solo.tables.markdown import read_tables

WEATHER = ["1-3 fog", "4-5 sleet", "6 sun"]


def read(text, title="Sky"):
    return list(read_tables(dedent(text), title))


def rows(table):
    return [f"{row.totals} {row.text}" for row in table.rows]


@pytest.mark.parametrize(
    "text",
    [
        "| d6 | Sky |\n|---|---|\n| 1-3 | fog |\n| 4-5 | sleet |\n| 6 | sun |",
        "d6 | Sky\n:-:|---\n1–3 | fog\n4 — 5 | sleet\n6 | sun",
        "| dice: 1D6 | Sky |\n|-|-|\n| 01-03 | fog |\n| 04-05 | sleet |\n| 06 | sun |\n^sky",
        "| Roll | Sky |\n|---|---|\n| **1-3** | fog |\n| **4-5** | sleet |\n| **6** | sun |",
        "| | |\n|---|---|\n| W6 | Sky |\n| 1-3 | fog |\n| 4 to 5 | sleet |\n| 6. | sun |",
        "| 1-3 | fog |\n| 4-5 | sleet |\n| 6 | sun |",
        "| 1-3 | fog |\n|---|---|\n| 4-5 | sleet |\n| 6 | sun |",
        "| d6 | Sky |\n|---|\n| 1-3 | fog |\n| 4-5 | sleet |\n| | |\n| 6 | sun",
        "| d6 | Sky | d6 | Sky |\n|-|-|-|-|\n| 1-3 | fog | 6 | sun |\n| 4-5 | sleet | | |",
        "| d6 | Sky |\n|-|-|\n| 1-3 | fog |\n\n| d6 | Sky |\n|-|-|\n| 4-5 | sleet |\n| 6 | sun |",
        "| d6 | Sky |\n|-|-|\n| 1-3 | fog |\n\n| 4-5 | sleet |\n\n| 6 | sun |",
        "Roll:\n- at dawn\n\n> | d6 | Sky |\n> |-|-|\n> |1-3|fog|\n> |4-5|sleet|\n> |6|sun|",
        "    | d6 | Sky |\n    |-|-|\n    | １－３ | fog |\n    | 4-5 | sleet |\n    | 6 | sun |",
        "- 1-3: fog\n- 4-5: sleet\n- 6: sun",
        "* **1–3** fog\n* **4–5** sleet\n* **6** sun",
        "Roll at dawn.\n\n1-3 fog\n4-5 sleet\n6 sun",
        "1-3\tfog\n4-5\tsleet\n6\tsun",
        "1-3. fog\n4-5. sleet\n6. sun",
        "| Sky | d6 |\n|-|-|\n| fog | 1-3 |\n| sleet | 4-5 |\n| sun | 6 |",
        "| 1--3 | fog |\n| 4--5 | sleet |\n| 6 | sun |",
    ],
)
def test_one_table_in_many_hands(text):
    (table,) = read_tables(text, "Sky")
    assert (table.name, table.dice, rows(table)) == ("Sky", "d6", WEATHER)


@pytest.mark.parametrize(
    "text",
    [
        "- fog\n- sleet\n- sun",
        "What the day brings:\n\n* fog\n\n* sleet\n+ sun\n---",
        "1. fog\n2. sleet\n3. sun",
        "1) fog\n1) sleet\n1) sun",
        "fog\nsleet\nsun",
        "fog\n\nsleet\n\nsun",
        "• fog\n• sleet\n• sun",
        "| Sky |\n|---|\n| fog |\n| sleet |\n| sun |",
    ],
)
def test_a_list_is_rolled_on_a_die_of_its_length(text):
    (table,) = read(text)
    assert (table.dice, rows(table)) == ("d3", ["1 fog", "2 sleet", "3 sun"])


def test_counts_that_open_the_items_of_a_list_are_no_totals():
    (table,) = read("- 2-5 wolves\n- 1 bear\n- 3 crows")
    assert rows(table) == ["1 2-5 wolves", "2 1 bear", "3 3 crows"]


@pytest.mark.parametrize(
    ("totals", "dice", "last"),
    [
        ("2-6 7 8-12", "2d6", "8-12"),
        ("3-9 10-18", "3d6", "10-18"),
        ("01-50 51-96 97-00", "d100", "97-100"),
        ("01-99 00", "d100", "100"),
        ("00-49 50-99", "d100 - 1", "50-99"),
        ("11-36 41-66", "d66", "41-66"),
        ("1-5 6-9 0", "d10", "10"),
        ("1-10 11+", "d11", "11+"),
    ],
)
def test_the_ranges_imply_the_dice(totals, dice, last):
    (table,) = read("\n".join(f"| {one} | x |" for one in totals.split()))
    assert (table.dice, str(table.rows[-1].totals), table.flaws()) == (dice, last, [])


def test_headings_and_titles_name_tables_and_their_dice():
    found = read("""\
        ---
        title: Notes
        ---
        ## Moods (2d2)
        - low
        - even
        - high

        ## Advice
        Roll twice.

        ## Prices
        | Thing | Cost |
        |---|---|
        | rope | 5 |

        **Table: Doors**
        | d8 + depth | Door | Lock |
        |---|---|---|
        | 3 or less | oak | 2 |
        | 4, 6 | iron | 9 |

        ### Both
        | d2 | Hat | d2 | Boot |
        |-|-|-|-|
        | 1 | cap | 1 | clog |
        | 2 | hood | 2 | wader |
        """)
    assert [(table.name, table.dice, rows(table)) for table in found] == [
        ("Moods", "2d2", ["2 low", "3 even", "4 high"]),
        ("Doors", "d8 + depth", ["3 or less oak, 2", "4 iron, 9", "6 iron, 9"]),
        ("Hat", "d2", ["1 cap", "2 hood"]),
        ("Boot", "d2", ["1 clog", "2 wader"]),
    ]


def test_a_bar_in_braces_or_in_a_link_ends_no_cell():
    (table,) = read("| d2 | X |\n|-|-|\n| 1 | {a | b} |\n| 2 | [[Note|c]] \\| d |")
    assert rows(table) == ["1 {a | b}", "2 [[Note|c]] | d"]


def test_a_flawed_table_names_the_rows_and_still_rolls():
    (table,) = read("| d10 | X |\n|-|-|\n| 2-4 | a |\n| 4-5 | b |\n| 8-10 | c |\n| 12 | d |")
    flaws = {(flaw.kind, str(flaw.totals), table.rows[flaw.row].line) for flaw in table.flaws()}
    assert flaws == {
        ("gap", "1", 3),
        ("overlap", "4", 4),
        ("gap", "6-7", 4),
        ("impossible", "12", 6),
    }
    assert "".join(table.rows[table.index_for(n)].text for n in range(1, 11)) == "aaaabbbccc"


@pytest.mark.parametrize(("cell", "words"), [("5-2", "2-5"), ("l-3", '"l-3" is no total')])
def test_a_row_that_cannot_be_read_is_named(cell, words):
    bad, good = read(f"| d6 | X |\n|-|-|\n| 6 | a |\n| {cell} | b |\n# Next\n- c\n- d")
    assert (type(bad), bad.line, good.name) == (BadRow, 4, "Next")
    assert words in str(bad)


def test_tables_under_one_heading_stay_apart():
    found = read(
        "| d% | A |\n|-|-|\n| 1-60 | a |\n| 61-00 | b |\n\n| d2 | B |\n| 1 | c |\n| 2 | d |"
    )
    assert [(table.dice, len(table.rows)) for table in found] == [("d100", 2), ("d2", 2)]


def test_a_grid_with_an_id_needs_no_totals():
    (table,) = read("| Hat | Colour |\n|-|-|\n| cap | red |\n| hood | grey |\n^hats")
    assert (table.dice, rows(table)) == ("d2", ["1 cap, red", "2 hood, grey"])


DOORS = "## Doors\n| d2 | Door |\n|-|-|\n| 1 | oak |\n| 2 | iron |\n\n"


@pytest.mark.parametrize(
    "text",
    [
        "1. Roll for a name.\n2. Choose a trade.\n3. Buy what you can afford.",
        "- [Doors](#doors)\n- [Locks](#locks)",
        "- [ ] write more doors\n- [x] print them",
        "Everyone starts with:\n- a lamp\n- a rope\n\nThe rest must be bought.",
        "| Level | Spells |\n|-|-|\n| 1 | two |\n| 2 | three |",
        "These tables were made for a campaign on the coast, and most of\nthem suit any harbour.",
        "Doors matter. They slow the party down.\n\nUse few. One to a room is plenty.",
        "| Class | Hit die |\n|-|-|\n| monk | 8 |\n| bard | 6 |",
        "| Dice | Mean |\n|-|-|\n| 2d6 | a sum |\n| d66 | two digits |",
        "```\n- not\n- rows\n```",
        "- **Armour**: 12\n- **Speed:** 30 ft\n- Bite, and then let go",
        "Rope: 2 gp\nLamp: 5 gp",
    ],
)
def test_what_is_not_for_rolling_is_passed_over(text):
    assert [table.name for table in read(f"{DOORS}## Notes\n{text}")] == ["Doors"]


@pytest.mark.parametrize(
    "text",
    [
        "|d2|Hats|\n|-|-|\n|1|a|\n|2|b|\n\n|d2|Boots|\n|-|-|\n|1|c|\n|2|d|",
        "Hats\n|d2|Result|\n|-|-|\n|1|a|\n|2|b|\n\nBoots:\n\n|d2|Result|\n|-|-|\n|1|c|\n|2|d|",
        "|d2|X|\n|-|-|\n|1|a|\n|2|b|\n^Hats\n\n|d2|X|\n|-|-|\n|1|c|\n|2|d|\n\n^Boots",
        "Hats:\n- a\n- b\n\nBoots:\n- c\n- d",
        "- a\n- b\n^Hats\n\n- c\n- d\n^Boots",
        "- a\n- b\n\n^Hats\n\n- c\n- d\n\n^Boots",
        "**Hats**\n|d2|X|\n|-|-|\n|1|a|\n|2|b|\n\n**Boots**\n- c\n- d",
        "\nHats\n====\na\nb\n\nBoots\n-----\n- c\n- d",
        "> [!note] Hats\n> - a\n> - b\n\n> [!tip]- Boots\n> - c\n> - d",
        "## Table: Hats\n- a\n- b\n## Table: Boots (d2)\n- c\n- d",
        "|Hats||\n|-|-|\n|d2|X|\n|1|a|\n|2|b|\n\n|Boots (d2)||\n|-|-|\n|Roll|X|\n|1|c|\n|2|d|",
    ],
)
def test_each_table_under_a_heading_has_its_own_name(text):
    found = [(table.name, rows(table)) for table in read(f"# Clothes\n{text}")]
    assert found == [("Hats", ["1 a", "2 b"]), ("Boots", ["1 c", "2 d"])]


@pytest.mark.parametrize("heading", ["To do", "See also", "Credits", "Session recap 3"])
def test_a_list_about_the_notes_is_a_table_only_if_it_is_given_a_die(heading):
    assert list(read(f"## {heading}\n- the mill\n- the weir")) == []
    assert len(list(read(f"## {heading} (d2)\n- the mill\n- the weir"))) == 1
