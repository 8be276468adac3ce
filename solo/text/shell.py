"""Writes a command so that the player can paste it into their own shell."""

import re
import shlex
import sys

_PLAIN_ON_WINDOWS = re.compile(r"[\w+:./\\-]+")


def command_line(*words: str) -> str:
    quote = quoted_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(map(quote, words))


def quoted_for_windows(word: str) -> str:
    """A word in double quotes if it needs them. cmd.exe knows no other kind."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    # A program reads backslashes in pairs if a quote follows them, the closing one included.
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'
