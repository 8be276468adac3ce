"""How a menu or a question is shown."""

from collections.abc import Sequence

from solo.model.options import Closed, Option
from solo.model.requests import Ask, Choose
from solo.ui.screen import ACCENT, Screen, words


def chances(option: Option, with_odds: bool) -> str:
    """What an option tests, and its odds: "Stealth 74%, or take 10"."""
    if not (option.trial and with_odds):
        return option.tests
    odds = " ".join(filter(None, [option.tests, str(option.trial.odds()), option.goal]))
    offer = option.trial.certainty()
    return f"{odds}, or {offer.words}" if offer else odds


def detail(option: Option, with_odds: bool) -> str:
    """What stands beside an option's label: "1 mana, Stealth 74%"."""
    return ", ".join(filter(None, [option.detail, chances(option, with_odds)]))


def menu(
    screen: Screen, request: Choose, with_odds: bool, further: Sequence[tuple[str, str]] = ()
) -> None:
    if request.question:
        screen.put(words(request.question, "bold" if request.kind == "rule" else ACCENT))
    rows = [(option.label, detail(option, with_odds)) for option in request.lines]
    screen.menu([*rows, *further], closed_in(request))


def closed_in(request: Choose) -> set[int]:
    return {index for index, option in enumerate(request.lines) if isinstance(option, Closed)}


def question(screen: Screen, request: Ask[object]) -> None:
    screen.gap()
    hint = f" (Enter for {request.default})" if request.default and not request.words else ""
    first, _, rest = request.question.partition("\n")
    screen.put(words(first, "bold").append(words(hint, "not bold")))
    if rest:
        screen.say(rest)
