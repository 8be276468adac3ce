"""What came of an attack, in one line with no sums."""

from collections.abc import Sequence

from msgspec import Struct

from solo.model.events import Headline, headline
from solo.model.grades import Grade
from solo.rulebook import health
from solo.systems.action_dice.sheet import Sheet
from solo.text.english import listed

_VERBS = {
    Grade.CRITICAL: "{0:land/lands} an extraordinary hit on",
    Grade.SUCCESS: "{0:hit/hits}",
    Grade.FAILURE: "{0:miss/misses}",
}


class Blow(Struct, frozen=True):
    """An attack as one of its targets met it."""

    target: Sheet
    grade: Grade
    dodged: bool
    """Whether points were spent to bring it down to that grade."""


def _name(target: Sheet, attacker: Sheet) -> str:
    return f"{target:yourself/themself}" if target is attacker else f"{target}"


def of_attack(attacker: Sheet, blows: Sequence[Blow], steps: int) -> Headline:
    values: list[object] = [attacker]
    clauses = []
    if steps:
        clauses.append("{0:charge/charges}" if steps > attacker.walk else "{0:close/closes} in")
    for grade, verb in _VERBS.items():
        if names := [_name(blow.target, attacker) for blow in blows if blow.grade is grade]:
            clauses.append(f"{verb} {{{len(values)}}}")
            values.append(listed(names))
    template = f"{{0}} {listed(clauses)}."
    for blow in blows:
        if blow.dodged:
            outcome = "takes the worst of it" if blow.grade.passed else "turns it"
            template += f" {{{len(values)}}} guard {outcome}."
            values.append("Your" if blow.target.is_hero else f"{blow.target:'s}")
    hits = [blow.target for blow in blows if blow.grade.passed]
    return headline(template, *values, style=health.tone(hits[0]) if hits else "")
