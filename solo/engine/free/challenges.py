"""Challenges on request, whose attempts are the checks that follow."""

import re
from functools import partial

from solo.engine.free.plans import CLOSE, Plan, notebook_of, plan, remark
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.events import Lesson, note
from solo.model.play import Play
from solo.rulebook.common import DIFFICULTIES
from solo.script import free
from solo.text.english import listed
from solo.text.names import did_you_mean, key

_THRESHOLDS = {"easy": (6, 10), "moderate": (9, 9), "hard": (12, 8), "daunting": (15, 7)}
"""The progress that wins a challenge, and the setbacks that lose it."""
_OWN_THRESHOLDS = re.compile("([1-9][0-9]{0,2}) against ([1-9][0-9]{0,2})")
_ON_CHALLENGES = Lesson(
    "Each check is now an attempt: a success adds a d6 to progress, and a failure to setbacks. "
    "Write what you try in between. To give up, type challenge close."
)


def read_challenge(stage: Stage, text: str) -> Plan:
    in_hand = notebook_of(stage.world).challenge
    if text == CLOSE:
        if not in_hand:
            raise Refusal("You are in no challenge.")
        return plan(partial(_close, stage, "given up"))
    title, colon, terms = (part.strip() for part in text.rpartition(":"))
    if not colon and text[:1].isupper():
        title, terms = text, "moderate"
    if not title:
        raise Refusal('Write it like "challenge Cross the ice: hard".')
    if in_hand:
        raise Refusal(f'"{in_hand}" is not settled. To give it up, type "challenge close".')
    return plan(partial(_begin, stage, title, *_thresholds(key(terms))))


def _thresholds(terms: str) -> tuple[int, int]:
    if own := _OWN_THRESHOLDS.fullmatch(terms):
        return int(own[1]), int(own[2])
    if terms not in _THRESHOLDS:
        allowed = listed([*DIFFICULTIES, 'numbers like "8 against 6"'], "or")
        hint = did_you_mean(terms, DIFFICULTIES) or f" Use {allowed}."
        raise Refusal(f'"{terms[:40]}" is no difficulty.{hint}')
    return _THRESHOLDS[terms]


def _begin(stage: Stage, title: str, goal: int, limit: int) -> Play[None]:
    notebook_of(stage.world).challenge = title
    stage.push("challenge", free.CHALLENGE)
    frame = stage.world.frames[-1]
    frame.goal, frame.limit = goal, limit
    yield remark(f"A challenge: {title}", "strong")
    yield note("It takes {} progress, before {} setbacks.", goal, limit)
    yield _ON_CHALLENGES


def close_if_settled(stage: Stage) -> Play[None]:
    """End a challenge whose race is run. One that has put the hero out has lost its frame."""
    frame = stage.world.challenge
    if notebook_of(stage.world).challenge and (frame is None or frame.won is not None):
        yield from _close(stage, "done" if frame and frame.won else "failed")


def _close(stage: Stage, outcome: str) -> Play[None]:
    notebook, won = notebook_of(stage.world), outcome == "done"
    if stage.world.challenge:
        yield from stage.pop("win" if won else "lose")
    yield remark(f"{notebook.challenge}: {outcome}.", "good" if won else "bad")
    notebook.challenge = ""
