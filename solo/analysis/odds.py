"""Exact odds for `solo odds`: of a dice formula, or of a check in an adventure."""

from typing import TYPE_CHECKING

from solo.dice import distribution
from solo.dice.formula import Formula
from solo.errors import Refusal, Report, SoloError, Where

if TYPE_CHECKING:
    from solo.model.grades import Odds
    from solo.script.adventure import Adventure

ADDITIONS = 10_000_000
TOTALS = 100_000
RUNS = 300_000


def of_formula(formula: Formula) -> tuple[dict[int, int], int]:
    """The ways of making each total, and the number of throws in all."""
    work, spread = 0, 1
    for _, dice in formula.dice:
        work += distribution.work(dice) + spread * len(dice.totals)
        spread += dice.totals[-1] - dice.totals[0]
    if work > ADDITIONS or spread > TOTALS:
        raise SoloError(
            f"That is too much to count exactly: the budget is {TOTALS:,} different totals "
            f"and about {ADDITIONS:,} additions."
        )
    ways, throws = {formula.constant: 1}, 1
    for sign, dice in formula.dice:
        combined: dict[int, int] = {}
        for total, count in zip(dice.totals, distribution.ways(dice), strict=True):
            for before, earlier in ways.items():
                after = before + sign * total
                combined[after] = combined.get(after, 0) + earlier * count
        ways, throws = combined, throws * dice.sides**dice.count
    return dict(sorted(ways.items())), throws


def of_check(adventure: "Adventure", hero: str, text: str) -> "Odds":
    """The odds of a check as a script would write it, for a ready-made hero at the start."""
    from solo.engine import heroes
    from solo.rulebook.common import ANY
    from solo.script.compile.checks import compile_check
    from solo.script.compile.commands import commands_of
    from solo.script.compile.context import Context

    command, _, rest = text.strip().removeprefix("@").partition(" ")
    if command.lower() not in adventure.rules.checks:
        command, rest = "check", text
    context = Context(adventure.rules, commands_of(adventure.rules), adventure.cast, Report())
    context.common_first = adventure.cover.system == ANY
    context.on_approaches = adventure.on_approaches
    read = compile_check(context, command.lower(), rest, Where("", 0, text), "")
    if errors := [one for one in context.report.diagnostics() if one.severity == "error"]:
        raise Refusal(errors[0].message)
    world = heroes.new_world(adventure, heroes.ready_made(adventure, hero))
    if odds := read(world).trial(world).exact_odds(RUNS):
        return odds
    raise SoloError(f"That is too much to count exactly: the budget is {RUNS:,} runs of the rule.")
