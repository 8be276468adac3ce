"""Says what a roll needs. It knows no rule: it reads the odds that each total would leave."""

from collections.abc import Sequence
from fractions import Fraction

from solo.model.rolls import Roll, Stake
from solo.text.english import listed


def needed(roll: Roll) -> str:
    """A sentence on what the dice must show, or else on what they are for."""
    if len(roll.stakes) == 1:
        return _sentence(roll, roll.stakes[0]) or _aim(roll)
    targets: dict[str, list[str]] = {}
    for stake in roll.stakes:
        targets.setdefault(_sentence(roll, stake), []).append(stake.name)
    if not targets or "" in targets:
        return _aim(roll)
    if len(targets) == 1:
        return next(iter(targets))
    return " ".join(f"{listed(names)}: {sentence}" for sentence, names in targets.items())


def _aim(roll: Roll) -> str:
    adds = f"The game adds {roll.bonus}." if roll.bonus and not roll.under else ""
    return f"{roll.aim}. {adds}".strip() if roll.aim else adds


def _sentence(roll: Roll, stake: Stake) -> str:
    """Empty where no number would tell the player anything."""
    odds = stake.odds_by_total(roll.dice)
    if odds is None:
        return ""
    chances = {total: odds[total].passing for total in roll.dice.totals}
    if len(set(chances.values())) == 1:
        return _settled(chances[roll.dice.totals[0]]) if stake.is_first_roll else ""
    purpose = ""
    if _opposes(roll, chances):
        chances = {total: 1 - chance for total, chance in chances.items()}
        purpose = " to foil it"
    sure = [total for total, chance in chances.items() if chance == 1]
    hopeful = [total for total, chance in chances.items() if chance > 0]
    needs = "They need" if roll.dice.count > 1 else "It needs"
    if sure == hopeful:
        return f"{needs} {_totals(sure, roll)}{purpose}."
    if roll.aim:
        return ""
    parts = []
    if sure:
        parts.append(f"{_totals(sure, roll)} to be sure")
    if len(hopeful) < len(chances):
        parts.append(f"{_totals(hopeful, roll)} to have a chance")
    if not parts:
        return ""
    opening = f"To foil it, {needs.lower()}" if purpose else needs
    return f"{opening} {', and '.join(parts)}."


def _settled(chance: Fraction) -> str:
    if chance == 1:
        return "Any throw is enough."
    return "No throw is enough." if chance == 0 else ""


def _opposes(roll: Roll, chances: dict[int, Fraction]) -> bool:
    """Whether the roller's best throw is the worst for the outcome, as a save is for a spell."""
    worst, best = roll.dice.totals[0], roll.dice.totals[-1]
    if roll.better == "low":
        worst, best = best, worst
    return chances[best] < chances[worst]


def _totals(totals: Sequence[int], roll: Roll) -> str:
    """Some totals as a phrase: "9 or more", "20", "2 to 5, or 9"."""
    runs: list[range] = []
    for total in totals:
        if runs and runs[-1].stop == total:
            runs[-1] = range(runs[-1].start, total + 1)
        else:
            runs.append(range(total, total + 1))
    return ", or ".join(_run(run, roll.dice.totals) for run in runs)


def _run(run: range, possible: Sequence[int]) -> str:
    if len(run) == 1:
        return str(run[0])
    if run[-1] == possible[-1]:
        return f"{run[0]} or more"
    if run[0] == possible[0]:
        return f"{run[-1]} or less"
    return f"{run[0]} to {run[-1]}"
