import pytest

from solo.text.shell import quoted_for_windows


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"C:\Users\Zoë\a-1.solo", r"C:\Users\Zoë\a-1.solo"),
        (r"C:\Ann Lee\a.solo", r'"C:\Ann Lee\a.solo"'),
        ("Tom&Jo", '"Tom&Jo"'),
        ("it's", '"it\'s"'),
        ("a,b", '"a,b"'),
        ("", '""'),
        ("my book\\", r'"my book\\"'),
        ('Len "Fingers"', '"Len ""Fingers"""'),
    ],
)
def test_windows_gets_double_quotes_where_its_shells_need_them(word, typed):
    assert quoted_for_windows(word) == typed
