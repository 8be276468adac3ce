"""What the common words mean in SURE. It has no magic, and its gear is in `gear.py`."""

from collections.abc import Mapping

from solo.rulebook.common import Approach, CommonWords, Difficulty
from solo.systems.sure.sheet import Sheet

# Combat serves no approach: in a fight a failed check is a failure, and would be a wound as well.
_APPROACHES: Mapping[Approach, tuple[str, ...]] = {
    "force": ("brutality",),
    "leap": ("brutality", "cowardice"),
    "sneak": ("cowardice",),
    "notice": ("brains",),
    "know": ("brains",),
    "tinker": ("brains", "dependability"),
    "persuade": ("dependability",),
    "deceive": ("cowardice",),
    "endure": ("brutality", "dependability"),
    "brave": ("dependability",),
}

_CHALLENGE: Mapping[Difficulty, int] = {"easy": 4, "moderate": 8, "hard": 12, "daunting": 20}

# A new hero is out at about the third failure and a seasoned one at the fourth, so a sixth or a
# third of either is seldom a whole number. A die makes up the fraction.
_HALF, _TWO_THIRDS, _FOUR_THIRDS = "d2-1", "d3/2", "1+d6/5"
_LIGHT = (_HALF, _HALF, _HALF, _HALF, _TWO_THIRDS)
_HEAVY = ("1", "1", "1", _FOUR_THIRDS, _FOUR_THIRDS)
IN_WORDS = {
    _HALF: "an even chance of a failure",
    _TWO_THIRDS: "a likely failure",
    _FOUR_THIRDS: "a failure or two",
}


def _as_event(attributes: str, difficulty: Difficulty) -> str:
    """An object's fixed number would be beyond a small die, but an event can always roll a 1."""
    return f"{attributes} vs {_CHALLENGE[difficulty]}"


COMMON_WORDS = CommonWords[Sheet](
    approaches=_APPROACHES, difficulty=_as_event, amounts={"light": _LIGHT, "heavy": _HEAVY}
)
