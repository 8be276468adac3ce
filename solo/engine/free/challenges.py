"""Fights and challenges on request."""

import re
from functools import partial

from msgspec.structs import replace

from solo import limits
from solo.engine.free import tables
from solo.engine.free.deeds import Deed, deed, notebook_of, remark
from solo.engine.free.lists import CLOSE
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.events import Lesson, Prose, note
from solo.model.play import Play
from solo.rulebook.common import DIFFICULTIES
from solo.script import free, nodes
from solo.script.adventure import Adventure
from solo.script.compile import rolls
from solo.script.expression import Number
from solo.script.nodes import Node
from solo.text.english import listed
from solo.text.names import did_you_mean, key

_THRESHOLDS = {"easy": (6, 10), "moderate": (9, 9), "hard": (12, 8), "daunting": (15, 7)}
"""The progress that wins a challenge, and the setbacks that lose it."""
_OWN_THRESHOLDS = re.compile("([1-9][0-9]{0,2}) against ([1-9][0-9]{0,2})")
_STAGES_FOR_RANK = {1: 0, 2: 2, 3: 5, 4: 7, 5: 10}
"""The growth of the hero for whom a foe of each rank is a fair fight."""
_ON_CHALLENGES = Lesson(
    "Each check is now an attempt: a success adds a d6 to progress, and a failure to setbacks. "
    "Write what you try in between. To give up, type challenge close."
)
_ON_FIGHTS = Lesson(
    "You can flee this fight, and losing it does not end the story. "
    "To write in the middle of it, put the line in quotes."
)


def bestiary(adventure: Adventure) -> list[str]:
    """The keys of the foes."""
    return [name for name, one in adventure.characters.items() if one.block.kind == "foe"]


def read_fight(stage: Stage, text: str) -> Deed:
    if not text:
        return deed(partial(_fight_a_match, stage))
    foes = free.compile_foes(stage.adventure, text)
    if not foes or sum(_most(count) for _, count in foes) > limits.FIGHTERS - len(
        stage.world.party
    ):
        raise Refusal(f"A fight needs a foe, and has room for {limits.FIGHTERS} in all.")
    return deed(partial(_fight, stage, foes))


def _most(count: Number) -> int:
    if isinstance(count, int):
        return count
    if not (totals := rolls.totals(count)):
        raise Refusal('Count foes with a number or with dice, like "wolf x2" or "rat x1d4".')
    return totals[-1]


def _fight_a_match(stage: Stage) -> Play[Node]:
    adventure, grown = stage.adventure, stage.world.hero.rank
    rank = max(rank for rank, stages in _STAGES_FOR_RANK.items() if stages <= grown)
    matches = [name for name in bestiary(adventure) if adventure.cast[name].rank == rank]
    foe = yield from tables.one_of(matches, "roll for a foe")
    return (yield from _fight(stage, ((foe, 1),)))


def _fight(stage: Stage, foes: tuple[tuple[str, Number], ...]) -> Play[Node]:
    for kind in dict.fromkeys(kind for kind, _ in foes):
        foe = stage.adventure.characters[kind]
        yield Prose("happening", f"{foe.block.name}: {foe.description}")
    yield _ON_FIGHTS
    fight = stage.adventure.places[free.FIGHT]
    assert isinstance(fight, nodes.Fight)
    return replace(fight, foes=foes)


def read_challenge(stage: Stage, text: str) -> Deed:
    in_hand = notebook_of(stage.world).challenge
    if text == CLOSE:
        if not in_hand:
            raise Refusal("You are in no challenge.")
        return deed(partial(_close, stage, "given up"))
    title, colon, terms = (part.strip() for part in text.rpartition(":"))
    if not colon and text[:1].isupper():
        title, terms = text, "moderate"
    if not title:
        raise Refusal('Write it like "challenge Cross the ice: hard".')
    if in_hand:
        raise Refusal(f'"{in_hand}" is not settled. To give it up, type "challenge close".')
    return deed(partial(_begin, stage, title, *_thresholds(key(terms))))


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
