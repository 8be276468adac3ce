"""What came of an attack, in one line with no sums."""

from collections.abc import Sequence

from msgspec import Struct

from solo.model.events import Event, headline
from solo.model.grades import Grade
from solo.rulebook import health
from solo.systems.action_dice import ground
from solo.systems.action_dice.attacks import Attack
from solo.systems.action_dice.sheet import Sheet
from solo.text.english import listed
from solo.text.lines import Line, Style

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


class AttackHeadline(Event, frozen=True):
    attacker: Sheet
    approach: str
    """The template for any move that came first."""
    blows: Sequence[Blow]
    style: Style

    def line(self) -> Line:
        values: list[object] = [self.attacker]

        def hole_for(value: str) -> str:
            values.append(value)
            return f"{{{len(values) - 1}}}"

        clauses = [self.approach] if self.approach else []
        for grade, verb in _VERBS.items():
            if names := [self._name(blow.target) for blow in self.blows if blow.grade is grade]:
                clauses.append(f"{verb} {hole_for(listed(names))}")
        template = f"{{0}} {listed(clauses)}."
        for blow in self.blows:
            if blow.dodged:
                whose = "Your" if blow.target.is_hero else f"{blow.target:'s}"
                outcome = "takes the worst of it" if blow.grade.passed else "turns it"
                template += f" {hole_for(whose)} guard {outcome}."
        return headline(template, *values, style=self.style).line()

    def _name(self, target: Sheet) -> str:
        return f"{target:yourself/themself}" if target is self.attacker else f"{target}"


def of_attack(attack: Attack, blows: Sequence[Blow], hits: Sequence[Blow]) -> AttackHeadline:
    approach = ""
    if ground.is_a_run(attack.attacker, attack.steps):
        approach = "{0:charge/charges}"
    elif attack.steps:
        approach = "{0:close/closes} in"
    style = health.tone(hits[0].target) if hits else ""
    return AttackHeadline(attack.attacker, approach, blows, style)
