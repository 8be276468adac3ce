"""How the state of a game is shown: the request in hand, a fight, a challenge, the hero."""

from collections import Counter
from itertools import groupby

from msgspec.structs import replace
from rich.text import Text

from solo.dice.notation import Dice
from solo.model import narration
from solo.model.needs import needed
from solo.model.options import Option
from solo.model.requests import Ask, Choose
from solo.model.rolls import Roll
from solo.model.world import Character, Fight, World
from solo.rulebook.display import Gauge
from solo.script.adventure import Adventure
from solo.script.nodes import Challenge
from solo.session import Session
from solo.sources.entry import PERCENTILE
from solo.text.english import capitalised, listed
from solo.text.names import key
from solo.ui.screen import ACCENT, Screen, words

_COUNTS = ("no", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def detail(option: Option, with_odds: bool) -> str:
    """What stands beside an option's label: "1 mana, Stealth 74%, or take 10"."""
    odds, offer = [option.tests], None
    if option.trial and with_odds:
        odds += [str(option.trial.odds()), option.goal]
        offer = option.trial.certainty()
    parts = [option.detail, " ".join(filter(None, odds)), f"or {offer.words}" if offer else ""]
    return ", ".join(filter(None, parts))


def menu(screen: Screen, session: Session, request: Choose, with_odds: bool) -> None:
    world = session.world
    screen.gap()
    if world and world.fight and request.kind == "fight":
        _fight(screen, session.adventure, world, world.fight)
    elif request.question:
        screen.put(words(request.question, "bold" if request.kind == "rule" else ACCENT))
    if world and (frame := world.challenge) and request.kind == "challenge":
        node = session.adventure.places[frame.place]
        assert isinstance(node, Challenge)
        progress = Gauge("", frame.progress, node.goal)
        setbacks = Gauge("", frame.setbacks, node.limit)
        gauges(screen, [("Progress", progress, "green"), ("Setbacks", setbacks, "red")])
        screen.gap()
    screen.menu([(option.label, detail(option, with_odds)) for option in request.options])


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
    return " ".join(filter(None, (f"{narration.whose(roll)}: {throw}.", needs, *offers)))


def offer_call(roll: Roll) -> str:
    return f"{narration.whose(roll)}, on {roll.dice}. {needed(roll)}"


def _count(number: int) -> str:
    return _COUNTS[number] if number < len(_COUNTS) else str(number)


def _handful(dice: Dice) -> str:
    return f"{_count(dice.count)} d{dice.sides}"


def gauges(screen: Screen, rows: list[tuple[str, Gauge, str]]) -> None:
    """Named bars in one column, each with its colour, its numbers and its remarks."""
    cells = 10 if screen.width >= 50 else 6
    column = min(max(words(name).cell_len for name, _, _ in rows), screen.width // 2)
    with screen.console:
        for name, gauge, colour in rows:
            row = words(name)
            row.pad_right(max(column - row.cell_len, 0) + 2)
            row += screen.bar(gauge.now, gauge.most, cells, colour)
            row += words(f"{gauge.now}/{gauge.most} {gauge.label}".rstrip())
            remarks = words(", ".join(gauge.remarks), "yellow")
            beside = row.cell_len + remarks.cell_len + 4 <= screen.width
            screen.put(Text.assemble(row, "  ", remarks) if beside else row, "  ")
            if remarks and not beside:
                screen.put(remarks, "    ")


def health(screen: Screen, adventure: Adventure, people: list[Character]) -> None:
    """Everyone's health, and how far from the first they stand, if that is more than a step."""
    rows, here = [], adventure.rules.gauge(people[0]).square
    for who in people:
        gauge = adventure.rules.gauge(who)
        if here is not None and gauge.square is not None and abs(gauge.square - here) > 1:
            away = f"{abs(gauge.square - here)} squares away"
            gauge = replace(gauge, remarks=(*gauge.remarks, away))
        rows.append((capitalised(f"{who}"), gauge, "green" if who.side == "party" else "red"))
    gauges(screen, rows)


def _fight(screen: Screen, adventure: Adventure, world: World[Character], fight: Fight) -> None:
    phase = f", phase {fight.turn.phase}" if fight.turn and fight.turn.phase else ""
    screen.put(words(f"Round {fight.round}{phase}", ACCENT))
    health(screen, adventure, world.party + world.foes_of(world.hero))
    if phase:
        coming = []
        for number, turns in groupby(fight.queue, key=lambda turn: turn.phase):
            people = [world.by_id(turn.who) for turn in turns]
            acts = Counter(f"{who}" for who in people if who and not adventure.rules.is_out(who))
            if names := [name if n == 1 else f"{name} x{n}" for name, n in acts.items()]:
                coming.append(f"{number}: {listed(names)}")
        _timeline(screen, coming, fight.round + 1)
    screen.gap()


def _timeline(screen: Screen, phases: list[str], next_round: int) -> None:
    """Who acts next, broken only between phases."""
    rows = ["Next"]
    for part in (*phases, f"round {next_round}"):
        if words(f"    {rows[-1]} > {part}").cell_len <= screen.width:
            rows[-1] += f" > {part}"
        else:
            rows.append(f"> {part}")
    for index, row in enumerate(rows):
        screen.put(words(row, "dim"), "    " if index else "  ")


def sheet(screen: Screen, adventure: Adventure, world: World[Character]) -> None:
    screen.title(world.hero.name)
    health(screen, adventure, world.party)
    for section in adventure.rules.sheet(world.hero):
        if section.rows:
            screen.gap()
            screen.say(section.title)
            screen.facts(section.rows)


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


def toolbar(session: Session, width: int) -> str:
    """The hero's state in one line. Whole parts are left off the end, so no number is cut."""
    parts = [f"dice: {session.dice.source.name}", "help"]
    if world := session.world:
        gauge = session.adventure.rules.gauge(world.hero)
        state = [f"{gauge.label} {gauge.now}/{gauge.most}".strip(), *gauge.remarks]
        parts = [world.hero.name[: width // 2], *state, *parts]
    while parts and words(line := f" {' | '.join(parts)} ").cell_len >= width:
        parts.pop()
    return line
