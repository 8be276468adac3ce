import pytest

from solo.text.emphasis import HOLE, spans
from solo.text.names import key
from solo.text.printing import printable


def test_names_ignore_case_spacing_quotes_and_accent_encoding():
    assert key("  WIDOW’S   Cafe\u0301") == key("widow's café")


def test_control_codes_are_removed():
    assert printable("a\x1b[2J\x07\x9b\u202eb\n") == "a[2Jb\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a *b* _c_", [("", "a "), ("em", "b"), ("", " "), ("em", "c")]),
        ("**a *b* c**", [("strong", "a "), ("strong em", "b"), ("strong", " c")]),
        ("2 * 3 * 4, snake_case_name, *open", [("", "2 * 3 * 4, snake_case_name, *open")]),
        (r"\*a\* \{b} c:\dir [y/n] [/x]", [("", r"*a* {b} c:\dir [y/n] [/x]")]),
    ],
)
def test_emphasis(text, expected):
    assert list(spans(text)) == expected


def test_a_filled_value_is_never_styled_by_its_own_marks():
    assert spans(f"*{HOLE}* {HOLE}", ["x", "*y*"]) == (("em", "x"), ("", " *y*"))
