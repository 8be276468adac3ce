"""The words that finish a roll's line, where every system has the same."""

from solo.model.events import Verdict, verdict
from solo.model.grades import Grade

VERDICTS = {
    Grade.CRITICAL: verdict("Critical success!", style="good"),
    Grade.SUCCESS: verdict("Success.", style="good"),
    Grade.FAILURE: verdict("Failure.", style="bad"),
    Grade.FUMBLE: verdict("Fumble!", style="bad"),
}

# Neither is good or bad, since a foe's attack ends in the same words.
HIT, MISS = verdict("Hit.", style="strong"), verdict("Miss.")


def a_natural(thrown: int) -> Verdict:
    return verdict("A natural {}.", thrown)
