"""What each move is worth, in hit points, to foes, allies and the careful playtester."""

from collections.abc import Sequence

from solo.model.odds import Grade
from solo.systems.mana_and_size import magic
from solo.systems.mana_and_size.moves import Move
from solo.systems.mana_and_size.sheet import Sheet

_PUTTING_OUT, _KNOCKING_DOWN = 4, 2
_MENDING = 1.25
"""What a point healed on a badly hurt friend is worth, beside a point dealt."""
_PER_MANA = 0.97
"""What is left of a spell's worth for each point that it costs."""
_MOST_HEALINGS = 3
"""Mana can be gathered without end, so a healer who never gave up could stall a fight."""


def worth(move: Move, targets: Sequence[Sheet]) -> float:
    expected = 0.0
    for target in targets:
        odds = move.trial(move.difficulty(target)).odds()
        expected += odds.critical * _effect(move, target, Grade.CRITICAL)
        expected += (odds.chance - odds.critical) * _effect(move, target, Grade.SUCCESS)
    return expected * _PER_MANA ** magic.cost(move.who, move.level) if move.level else expected


def _effect(move: Move, target: Sheet, grade: Grade) -> float:
    amount = move.amount(target, grade)
    if move.heals:
        urgent = target.badly_hurt and move.who.healings < _MOST_HEALINGS
        return min(amount, target.max_hp - target.hp) * _MENDING if urgent else 0
    if amount >= target.hp:
        return target.hp + _PUTTING_OUT
    return amount + _KNOCKING_DOWN * (amount > target.knockdown and not target.down)
