"""Bars in a column: everyone's health, or a challenge's progress."""

from typing import NamedTuple

from msgspec.structs import replace
from rich.text import Text

from solo.model.situation import Warned
from solo.model.world import Character, Frame, World
from solo.rulebook.display import Gauge
from solo.script.adventure import Adventure
from solo.text.english import capitalised
from solo.ui.screen import Screen, words

_ORDERS = {"cover": "covering you", "back": "staying back", "covered": "covered by you"}


class _Bar(NamedTuple):
    name: str
    gauge: Gauge
    colour: str
    warning: str = ""


def _show(screen: Screen, bars: list[_Bar]) -> None:
    """Named bars in one column, each with its numbers and its remarks."""
    cells = 10 if screen.width >= 50 else 6
    column = min(max(words(bar.name).cell_len for bar in bars), screen.width // 2)
    with screen.console:
        for name, gauge, colour, warning in bars:
            row = words(name)
            row.pad_right(max(column - row.cell_len, 0) + 2)
            row += screen.bar(gauge.now, gauge.most, cells, colour)
            row += words(f"{gauge.now}/{gauge.most} {gauge.label}".rstrip())
            remarks = words(", ".join(gauge.remarks), "yellow")
            beside = row.cell_len + remarks.cell_len + 4 <= screen.width
            screen.put(Text.assemble(row, "  ", remarks) if beside else row, "  ")
            if remarks and not beside:
                screen.put(remarks, "    ")
            if warning:
                screen.put(words(warning, "bold red"), Text("    ! ", "bold red"))


def challenge(screen: Screen, frame: Frame, goal: int, limit: int) -> None:
    progress = _Bar("Progress", Gauge("", frame.progress, goal), "green")
    setbacks = _Bar("Setbacks", Gauge("", frame.setbacks, limit), "red")
    _show(screen, [progress, setbacks])


def health(
    screen: Screen, adventure: Adventure, world: World[Character], people: list[Character]
) -> None:
    """Everyone's health, and how far from the first they stand, if that is more than a step."""
    bars, here = [], adventure.rules.gauge(people[0]).square
    warnings: set[Warned] = set()
    for who in people:
        gauge = gauge_of(adventure, world, who)
        if here is not None and gauge.square is not None and abs(gauge.square - here) > 1:
            away = f"{abs(gauge.square - here)} squares away"
            gauge = replace(gauge, remarks=(*gauge.remarks, away))
        warning = ""
        if move := who.situation.warned:
            warning = f"{move.name}, too." if move in warnings else f"{move.name}: {move.words}"
            warnings.add(move)
        colour = "green" if who.side == "party" else "red"
        bars.append(_Bar(capitalised(f"{who}"), gauge, colour, warning))
    _show(screen, bars)


def gauge_of(adventure: Adventure, world: World[Character], who: Character) -> Gauge:
    """A character's gauge, with the conditions and the orders that all systems share."""
    gauge, state = adventure.rules.gauge(who), who.situation
    if adventure.rules.is_out(who):
        return gauge
    remarks = [lasting.label for lasting in state.conditions]
    if state.guarding and not state.has("shielded"):
        remarks.append("guarding")
    if state.order in _ORDERS:
        remarks.append(_ORDERS[state.order])
    opponent = world.by_id(state.opponent)
    if opponent and not (opponent.is_hero or adventure.rules.is_out(opponent)):
        remarks.append(f"on {opponent}")
    return replace(gauge, remarks=tuple(dict.fromkeys([*gauge.remarks, *remarks])))
