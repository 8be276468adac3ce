"""Spreadsheets as they are saved. Each expected row is read off the text by eye."""

import pytest

from solo.tables.spreadsheet import read_tables


def read(text):
    return [
        (table.name, table.dice, [f"{row.totals} {row.text}" for row in table.rows])
        for table in read_tables(text, "sky")
    ]


@pytest.mark.parametrize(
    "text",
    [
        'd6,Sky\n1-3,"fog, thick"\n4-5,sleet\n6,sun\n',
        "Roll;Sky\n1-3;fog, thick\n4-5;sleet\n6;sun",
        "sep=;\nRoll;Sky\n1-3;fog, thick\n4-5;sleet\n6;sun",
        "01-03|fog, thick\n04-05|sleet\n06|sun",
        "1–3\tfog, thick\n4–5\tsleet\n6\tsun",
        "1-3,fog,thick\n4-5,sleet,\n6,sun,",
        'My weather,,\n,,\n,d6,Sky\n,1-3,"fog,\nthick"\n,,\n,4-5,sleet\n,6,sun\nBy Ann,,',
        'Sky,d6\n"fog, thick",1-3\nsleet,4-5\nsun,6',
        'From,To,Sky\n1,3,"fog, thick"\n4,5,sleet\n6,6,sun',
        'd6,Sky,d6,Sky\n1-3,"fog, thick",6,sun\n4-5,sleet,,',
    ],
)
def test_one_table_from_many_programs(text):
    assert read(text) == [("sky", "d6", ["1-3 fog, thick", "4-5 sleet", "6 sun"])]


@pytest.mark.parametrize("header", ["", "Sky\n", "Result\n"])
def test_one_column_is_a_list(header):
    assert read(f"{header}fog, thick\nsleet\nsun") == [
        ("sky", "d3", ["1 fog, thick", "2 sleet", "3 sun"])
    ]


def test_columns_with_no_totals_are_lists():
    assert read("Hat,Boot\ncap,clog\nhood,wader\nfez,") == [
        ("Hat", "d3", ["1 cap", "2 hood", "3 fez"]),
        ("Boot", "d2", ["1 clog", "2 wader"]),
    ]


@pytest.mark.parametrize("text", ["Thing,Cost\nrope,5\nlamp,12", "Level,Title\n1,page\n2,squire"])
def test_a_sheet_for_reference_is_passed_over(text):
    assert read(text) == []


@pytest.mark.parametrize("text", ["d6,Sky\n1,fog\n05-Feb,sleet\n6,sun", "d6,Sky\n\n03-Jan,a\n4,b"])
def test_a_range_that_became_a_date_is_named(text):
    (bad,) = read_tables(text, "sky")
    assert bad.line == 3
    assert "is no total" in str(bad)
