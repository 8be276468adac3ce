"""Finding the faces in a line that a home-made die has printed.

Such lines come among boot logs, battery readings and totals, all full of numbers. So a number
counts only alone on its line, or after a label whose every word is known to be about a roll.
"""

import re

_DICE_WORDS = frozenset(
    re.split(
        " ",
        "dice die roll rolled rolls threw thrown throw face pips result random "
        "würfel wuerfel würfelwert wuerfelwert würfelzahl wurf gewürfelt augenzahl ergebnis "
        "dé lancer résultat dado resultado risultato tirada dobbelsteen worp",
    )
)
_SMALL_WORDS = frozenset(
    re.split(
        " ",
        "a an the you your you've have has is was it got shows showing landed on new first second "
        "left right number value score eine zahl wert valeur valor número numero",
    )
)
# Made of known words, yet as likely to count the rolls as to give a face.
_COUNTERS = (["roll", "number"], ["throw", "number"], ["rolls"], ["dice", "rolls"])

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_GARBLED = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufffd]")
_NEVER_IN_TEXT = re.compile(rb"[\x00-\x06\xc0\xc1\xf5-\xff]")
_NUMBER = re.compile(r"-?[0-9]{1,20}")
_LOG_PREFIX = re.compile(r"[DIVW] \([0-9]+\)|\[[0-9 .:]+\]|[0-9]+:[0-9]+:[0-9.]+(?: ->)?")
_CLAUSE_END = re.compile(r", |[;|]")
# With no mark between them, one "label: number" can only be told from the next if both are such.
_NEXT_LABEL = re.compile(r"([:=] ?-?[0-9]+),? ?(?=[^\W0-9][^:=]*[:=] ?-?[0-9])")
_DECORATION = re.compile(
    r"[^\w\s:=#,;|.!'%/+-]|_|[-=#]{2,}|(?<![^\s])[-#](?![0-9])|(?<=[0-9] )[=|]+$"
)
_LABELLED = re.compile(
    r"""
    (?P<label> [^0-9#]+? )
    (?: (?<![:=]\ )(?<![:=]) \#? [0-9]{1,4} (?P<more> \ ?[:=] [^0-9#]*? | \ [^\W0-9][^0-9#]*? ) )?
    (?<=[\ :=>]) (?P<face> -?[0-9]{1,20} ) \ ? [!.]*
    """,  # The middle part says which die or roll this is: "Dice 2: 5".
    re.VERBOSE,
)
_WORD = re.compile(r"[^\s:=>!.*-]+")
_LONGEST = 200


def has_noise(data: bytes) -> bool:
    """Whether some of these bytes could be no part of any text."""
    return bool(_NEVER_IN_TEXT.search(data))


def plain(line: str) -> str | None:
    """The line without colour codes or padding, or None if it is noise rather than text."""
    text = _COLOUR.sub("", line)
    return None if _GARBLED.search(text) else " ".join(text.split())


def is_bare(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def faces_in(text: str, sides: int, pattern: str = "") -> list[int]:
    """The faces that a plain line gives, whether or not the die has them."""
    if pattern:
        return [int(face) for face in re.findall(pattern, text) if is_bare(face)]
    if is_bare(text):
        return [int(text)]
    if len(text) > _LONGEST:
        return []
    if prefix := _LOG_PREFIX.match(text):
        text = text[prefix.end() :]
    text = re.sub(rf"\bd{sides}\b", "dice", text.lower())
    text = " ".join(_DECORATION.sub(" ", text).split())
    text = _NEXT_LABEL.sub(r"\1;", text)
    clauses = [_LABELLED.fullmatch(clause.strip()) for clause in _CLAUSE_END.split(text)]
    return [
        int(clause["face"])
        for clause in clauses
        if clause and _is_about_a_roll(f"{clause['label']} {clause['more'] or ''}")
    ]


def _is_about_a_roll(label: str) -> bool:
    words = _WORD.findall(label)
    return (
        any(word in _DICE_WORDS for word in words)
        and all(word in _DICE_WORDS or word in _SMALL_WORDS for word in words)
        and words not in _COUNTERS
    )
