"""Finding the faces in a line that a home-made die has printed.

Such lines come among boot logs, battery readings and totals, all full of numbers. So a number
counts only alone on its line, or after a label whose every word is known to be about a roll.
"""

import re

from msgspec import Struct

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
        "b c left right number value score eine zahl wert valeur valor número numero",
    )
)
# Made of known words, yet as likely to count the rolls as to give a face.
_COUNTERS = (["roll", "number"], ["throw", "number"], ["rolls"], ["dice", "rolls"])
_HEADINGS = ("roll", "dice", "die", "throw", "würfel", "wuerfel", "wurf", "dé", "lancer", "dado")

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_GARBLED = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufffd]")
_NEVER_IN_TEXT = re.compile(rb"[\x00-\x06\xc0\xc1\xf5-\xff]")
_NUMBER = re.compile(r"-?[0-9]{1,20}")
_LOG_PREFIX = re.compile(r"[DIVW] \([0-9]+\)|\[[0-9 .:]+\]|[0-9]+:[0-9]+:[0-9.]+(?: ->)?")
_CLAUSE_END = re.compile(r", |[;|]")
# With no mark between them, one "label: number" can only be told from the next if both are such.
_NEXT_LABEL = re.compile(r"([:=] ?-?[0-9]+),? ?(?=[^\W0-9][^:=]*[:=] ?-?[0-9])")
_DECORATION = re.compile(
    r"""
    [^\w\s:=#,;|.!'%/+>-] | _     # stars, brackets, emoji
    | [-=#]{2,}                   # a ruled line
    | (?<![^\s]) [-#] (?![0-9])   # a bullet
    | (?<=[0-9]\ ) [=|]+ $        # the edge of a box
    """,
    re.VERBOSE,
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
    bare = " ".join(_DECORATION.sub(" ", text).split())
    parts = [part.strip() for part in _CLAUSE_END.split(_NEXT_LABEL.sub(r"\1;", bare))]
    if any(map(is_bare, parts)):
        # "Dice: 3, 5" may be two faces, or a face and something else.
        return []
    clauses = [clause for part in parts if (clause := _clause(part))]
    if len(clauses) > 1 or bare != text.strip():
        # Among other things, "Roll 1" is a heading.
        clauses = [clause for clause in clauses if not clause.may_be_heading]
    return _of_one_kind(clauses)


class _Clause(Struct, frozen=True):
    face: int
    about: frozenset[str]
    """The words of its label that speak of a roll."""
    may_be_heading: bool


def _clause(text: str) -> _Clause | None:
    parts = _LABELLED.fullmatch(text)
    if parts is None:
        return None
    label = f"{parts['label']} {parts['more'] or ''}"
    words = _WORD.findall(label)
    about = _DICE_WORDS.intersection(words)
    known = all(word in about or word in _SMALL_WORDS for word in words)
    if not (about and known) or words in _COUNTERS:
        return None
    return _Clause(int(parts["face"]), about, label.strip() in _HEADINGS)


def _of_one_kind(clauses: list[_Clause]) -> list[int]:
    """Dice are labelled alike. In "Dice 1: 1 Dice 2: 2 Result: 3" the odd one is their sum."""
    kinds: dict[frozenset[str], list[int]] = {}
    for clause in clauses:
        kinds.setdefault(clause.about, []).append(clause.face)
    if len(kinds) > 1:
        kinds = {about: faces for about, faces in kinds.items() if len(faces) > 1}
    return next(iter(kinds.values())) if len(kinds) == 1 else []
