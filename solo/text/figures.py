"""Numbers and signs, as any keyboard or word processor gives them."""

import unicodedata

_SIGNS = {"−": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "、": ",", "،": ","}


def in_ascii(text: str) -> str:
    """The text with each digit, dash and sign in its plain form, whatever its width or script."""
    if text.isascii():
        return text
    # A raised or circled figure is no digit: "d6²" must not become "d62".
    parts = [
        mark if unicodedata.category(mark) == "No" else unicodedata.normalize("NFKC", mark)
        for mark in text
    ]
    return "".join(map(_plain, "".join(parts)))


def _plain(mark: str) -> str:
    if mark.isdecimal():
        return str(int(mark))
    return "-" if unicodedata.category(mark) == "Pd" else _SIGNS.get(mark, mark)
