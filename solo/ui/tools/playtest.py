"""The screen of `solo playtest`: its report."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import PurePath

from rich.text import Text

from solo.analysis.findings import Contest, DryDraw, Extent, Findings, Spot
from solo.model.grades import percent
from solo.text.english import counted
from solo.ui.screen import STYLES, Screen, words

_MOST_LISTED = 30
_TONES = {"win": STYLES["good"], "lose": STYLES["bad"], "draw": "yellow"}
_RESULTS = {"win": "won", "lose": "lost", "flee": "fled", "left": "left by a jump or an ending"}


def show(screen: Screen, found: Findings, asked_for: int) -> None:
    screen.title(found.title)
    screen.say(
        f"{counted(found.runs, 'run')} and {counted(found.choices, 'choice')} "
        f"by the {found.player} player, with --seed {found.seed}."
    )
    if found.runs < asked_for:
        screen.say(f"Stopped short of {asked_for:,} runs, because so many never ended.", "bad")
    screen.say(
        "It does not read the story, so it takes a losing path as often as any other.", "dim"
    )
    _endings(screen, found)
    if found.contests:
        screen.title("Fights and challenges")
    for contest in found.contests:
        _contest(screen, contest)
    if found.variables:
        screen.title("What each variable was set to")
        screen.facts((name, _range(values)) for name, values in found.variables.items())
    screen.title(f"Scenes reached: {found.scenes - len(found.unreached):,} of {found.scenes:,}")
    _names_under(screen, "Scenes never reached", found.unreached)
    _names_under(screen, "Endings never reached", found.unreached_endings)
    _names_under(
        screen, "Choices never taken", [f"{one.text} ({_spot(one)})" for one in found.untaken]
    )
    _names_under(screen, "Cards never drawn", found.undrawn)
    _names_under(screen, "Decks that ran dry", [_dry(one) for one in found.dry_decks])
    screen.title(counted(len(found.problems), "problem") if found.problems else "No problems")
    for problem in found.problems:
        screen.say(f"{problem.file}:{problem.line}: {problem.message} [{problem.code}]", "bad")
        screen.say(f"In {counted(problem.runs, 'run')}. To see it happen:")
        screen.command(problem.command)


def _endings(screen: Screen, found: Findings) -> None:
    for hero in found.heroes:
        low, high = map(_percent, hero.interval)
        screen.title(f"{hero.name}: wins {_percent(hero.wins / hero.runs)}")
        screen.say(f"{low} to {high} at 95% confidence, from {counted(hero.runs, 'run')}", "dim")
        for title, count in hero.endings.items():
            kind = found.ending_kinds[title]
            _bar(screen, count / hero.runs, f"{title} ({kind})", _TONES[kind])


def _contest(screen: Screen, contest: Contest) -> None:
    unit = "rounds" if contest.kind == "fight" else "attempts"
    results = ", ".join(
        f"{_RESULTS[result]} {_percent(count / contest.times)}"
        for result, count in contest.results.items()
    )
    screen.put(Text.assemble(words(contest.text, "bold"), words(f" ({_spot(contest)})", "dim")))
    length = f"{contest.mean_length:.1f} {unit}, at most {contest.longest:,}"
    screen.put(words(f"{counted(contest.times, 'time')}: {results}; {length}"), "  ")
    if contest.kind == "fight" and (taken := sum(contest.actions.values())):
        shares = [f"{kind} {_percent(n / taken)}" for kind, n in contest.actions.items() if n]
        screen.put(words(f"Actions: {', '.join(shares)}"), "  ")
    for hero, rate in contest.win_rates.items():
        _bar(screen, rate, f"won by {hero}", _TONES["win"])
    screen.gap()


def _bar(screen: Screen, share: float, label: str, style: str) -> None:
    bar = screen.bar(share, 1, screen.width // 4, style)
    screen.put(words(label), Text.assemble("  ", bar, f"{_percent(share):>4} "))


def _names_under(screen: Screen, title: str, names: Sequence[str]) -> None:
    if names:
        screen.say(f"{title}:", "strong")
    for name in names[:_MOST_LISTED]:
        screen.put(words(name), "  ", "    ")
    if len(names) > _MOST_LISTED:
        rest = len(names) - _MOST_LISTED
        screen.put(words(f"and {rest:,} more, which --json lists", "dim"), "  ")


def _percent(share: float) -> str:
    """Only never is 0%, and only always is 100%."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return "<1%" if share < 0.5 else ">99%"
    return percent(Fraction(str(share)))


def _range(values: Extent) -> str:
    ends = dict.fromkeys(f"{end:,}" for end in (values.least, values.most) if end is not None)
    return ", ".join(filter(None, [" to ".join(ends), *[f'"{t[:40]}"' for t in values.texts]]))


def _dry(draw: DryDraw) -> str:
    return f"{draw.text} ({_spot(draw)}): {draw.dry:,} of {counted(draw.times, 'draw')}"


def _spot(spot: Spot) -> str:
    return f"{spot.scene}, {PurePath(spot.file).name}:{spot.line}"
