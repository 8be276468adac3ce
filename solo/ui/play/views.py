"""How the state of a game is shown: the request in hand, everyone's health, the hero."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from rich.text import Text

from solo.dice.notation import Dice
from solo.model import narration
from solo.model.needs import needed
from solo.model.notebook import Clock
from solo.model.options import Closed, Option
from solo.model.requests import Ask, Choose
from solo.model.rolls import Roll, Sequel
from solo.model.situation import Warned
from solo.model.world import Character, World
from solo.rulebook.display import Gauge
from solo.script.adventure import Adventure, Shown
from solo.session import Session
from solo.sources.entry import PERCENTILE
from solo.text.english import capitalised, listed
from solo.text.names import key
from solo.ui.screen import ACCENT, Screen, words

_COUNTS = ("no", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


_ORDERS = {"cover": "covering you", "back": "staying back", "covered": "covered by you"}


class Bar(NamedTuple):
    name: str
    gauge: Gauge
    colour: str
    warning: str = ""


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


def dice_call(session: Session, roll: Roll) -> str:
    """The line above a dice prompt: whose roll it is, its purpose and its target."""
    dice, real, source = roll.dice, session.wanted, session.dice.source_for(roll)
    made = real.sides != dice.sides
    throw = f"throw {_handful(real)}"
    if made:
        throw += f", from which the game makes {_handful(dice)}"
    if dice.drop:
        kept = f"{_count(dice.keep)} count" if dice.keep > 1 else "counts"
        throw += f", and the {'lowest' if dice.by == 'low' else 'best'} {kept}"
    elif dice.by == "digits":
        throw += ", and the first is the highest digit" if dice.count > 2 else ", tens first"
    elif real == PERCENTILE:
        throw += ", tens first"
    if source is not session.dice.typed:
        throw = f"waiting for {dice} from {source.name}. To type it instead, {throw}"
    needs = needed(roll)
    if made:
        needs = needs.replace("It needs", f"The {dice} needs")
    offers = [f'Type "{offer.words}" for {offer.gives}.' for offer in roll.offers]
    invitation = _invitation(sequel) if (sequel := session.sequel) else ""
    if sequel := session.dice.invited(roll):
        invitation = f"You may throw {_handful(sequel.dice)} for {sequel.why} at the same time."
    return " ".join(
        filter(None, (f"{narration.whose(roll)}: {throw}.", needs, *offers, invitation))
    )


def _invitation(sequel: Sequel) -> str:
    return f"Add {_handful(sequel.dice)} for {sequel.why} after a semicolon."


def offer_call(roll: Roll) -> str:
    return f"{narration.whose(roll)}, on {roll.dice}. {needed(roll)}"


def _count(number: int) -> str:
    return _COUNTS[number] if number < len(_COUNTS) else str(number)


def _handful(dice: Dice) -> str:
    return f"{_count(dice.count)} d{dice.sides}"


def gauges(screen: Screen, bars: list[Bar]) -> None:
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


def health(
    screen: Screen, adventure: Adventure, world: World[Character], people: list[Character]
) -> None:
    """Everyone's health, and how far from the first they stand, if that is more than a step."""
    bars, here = [], adventure.rules.gauge(people[0]).square
    warnings: set[Warned] = set()
    for who in people:
        gauge = _gauge(adventure, world, who)
        if here is not None and gauge.square is not None and abs(gauge.square - here) > 1:
            away = f"{abs(gauge.square - here)} squares away"
            gauge = replace(gauge, remarks=(*gauge.remarks, away))
        warning = ""
        if move := who.situation.warned:
            warning = f"{move.name}, too." if move in warnings else f"{move.name}: {move.words}"
            warnings.add(move)
        colour = "green" if who.side == "party" else "red"
        bars.append(Bar(capitalised(f"{who}"), gauge, colour, warning))
    gauges(screen, bars)


def _gauge(adventure: Adventure, world: World[Character], who: Character) -> Gauge:
    """The system's own, with the conditions and the orders that all systems share."""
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


def sheet(screen: Screen, adventure: Adventure, world: World[Character]) -> None:
    screen.title(world.hero.name)
    health(screen, adventure, world, world.party)
    if adventure.shown:
        screen.gap()
        seen = adventure.shown.values()
        screen.facts((capitalised(one.label), _standing(screen, one, world)) for one in seen)
    _figures(screen, adventure, world.hero)


def new_hero(screen: Screen, adventure: Adventure, hero: Character) -> None:
    screen.title(hero.name)
    health(screen, adventure, World(hero, ""), [hero])
    _figures(screen, adventure, hero)
    if hero.pack:
        screen.gap()
        screen.say(f"You carry: {', '.join(map(str, hero.pack.values()))}.")
    screen.gap()


def _figures(screen: Screen, adventure: Adventure, hero: Character) -> None:
    for section in adventure.rules.sheet(hero):
        if section.rows:
            screen.gap()
            screen.say(section.title)
            screen.facts(section.rows)


def _standing(screen: Screen, shown: Shown, world: World[Character]) -> str:
    """A shown variable's value, with its clock if it has one."""
    value = shown.read(world, ())
    if shown.most and type(value) is int:
        return f"{screen.clock(value, shown.most)} {shown.worded(value)}".strip()
    return shown.worded(value)


def clock_in_brief(screen: Screen, clock: Clock) -> str:
    parts = clock.name, screen.clock(clock.filled, clock.size), f"{clock.filled}/{clock.size}"
    return " ".join(filter(None, parts))


def notes(screen: Screen, clues: Sequence[str], own: Sequence[str]) -> None:
    for title, texts in (("Clues", clues), ("Your notes", own)):
        if texts:
            screen.title(title)
        for text in texts:
            screen.put(words(text), "  - ")
    if not (clues or own):
        screen.say("You have no clues or notes yet. To write one, type note and some words.")


def pack(screen: Screen, adventure: Adventure, world: World[Character]) -> None:
    rows = []
    for stack in world.hero.pack.values():
        item = adventure.items.get(key(stack.name))
        about = [item.description, "You can use it." if item.use else ""] if item else []
        rows.append((str(stack), " ".join(filter(None, about))))
    screen.title("You carry" if rows else "You carry nothing.")
    screen.facts(rows)
    if spells := [f'"{key(option.label)}"' for option in adventure.rules.remedies(world)]:
        screen.say(f"To heal, type {listed(spells, 'or')} at a menu of the story.")


def toolbar(session: Session, screen: Screen) -> str:
    """The hero's state in one line. Whole parts are left off the end, so no number is cut."""
    width, parts = screen.width, [f"dice: {session.dice.source.name}", "help"]
    if world := session.world:
        gauge = _gauge(session.adventure, world, world.hero)
        health = f"{gauge.label} {gauge.now}/{gauge.most}".strip()
        shown = session.adventure.shown.values()
        seen = [f"{one.label} {_standing(screen, one, world)}" for one in shown]
        if world.notebook:
            seen += [clock_in_brief(screen, clock) for clock in world.notebook.clocks.values()]
        state = [health, *gauge.remarks, *seen] if world.fight else [health, *seen, *gauge.remarks]
        name = world.hero.name[: width // 2]
        # The player knows their own name, so that is the first to make room for a variable.
        is_crowded = bool(seen) and not _fits([name, health, *seen], width)
        parts = [*state, *parts] if is_crowded else [name, *state, *parts]
    while parts and not _fits(parts, width):
        parts.pop()
    return f" {' | '.join(parts)} "


def _fits(parts: Sequence[str], width: int) -> bool:
    return words(f" {' | '.join(parts)} ").cell_len < width
