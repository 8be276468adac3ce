"""The one roll of the system: 2d10 and its terms, against a difficulty."""

from collections.abc import Mapping

from msgspec import Struct

from solo.dice.notation import Dice
from solo.model.events import Verdict, verdict
from solo.model.odds import Grade, Outcome
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.rulebook.verdicts import HIT, MISS, VERDICTS, a_natural

TWO_D10 = Dice(2, 10)

_OF_CHECKS = VERDICTS | {Grade.FUMBLE: verdict("Botch!", style="bad")}
_OF_ATTACKS = {
    Grade.CRITICAL: verdict("Critical hit!", style="strong"),
    Grade.SUCCESS: HIT,
    Grade.FAILURE: MISS,
    Grade.FUMBLE: verdict("Botch!", style="strong"),
}


class Naturals(Struct, frozen=True):
    """The throws of the dice alone that settle a roll, whatever its total."""

    critical: int = 20
    botch: int = 2
    lucky: Grade = Grade.CRITICAL
    """What a natural critical is worth when the total has not earned one."""

    def grade(self, natural: int, margin: int) -> Grade:
        if natural <= self.botch:
            return Grade.FUMBLE
        if margin >= 10:
            return Grade.CRITICAL
        if natural >= self.critical:
            return self.lucky
        return Grade.SUCCESS if margin >= 0 else Grade.FAILURE


USUAL = Naturals()


def check(roll: Roll, naturals: Naturals = USUAL) -> Play[Outcome]:
    return _resolve(roll, naturals, _OF_CHECKS)


def attack(roll: Roll, naturals: Naturals) -> Play[Outcome]:
    return _resolve(roll, naturals, _OF_ATTACKS)


def _resolve(roll: Roll, naturals: Naturals, verdicts: Mapping[Grade, Verdict]) -> Play[Outcome]:
    assert roll.needs is not None
    natural = yield roll
    margin = natural - roll.needs
    grade = naturals.grade(natural, margin)
    if not naturals.botch < natural < naturals.critical:
        yield a_natural(natural)
    yield verdicts[grade]
    return Outcome(grade, margin)
