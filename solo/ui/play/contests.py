"""The menus of fights and challenges, where each line gives its cost, odds and effect."""

from collections import defaultdict

from solo.analysis import outlooks
from solo.analysis.judge import Judge
from solo.engine.stage import Stage
from solo.model.options import Action, Closed, More, Option
from solo.model.requests import Choose
from solo.model.world import HERO, Fight, Frame, Turn
from solo.script.nodes import Challenge
from solo.script.options import ItemUse, ScriptChoice
from solo.ui.play import effects, gauges, views
from solo.ui.screen import ACCENT, Screen, words

_PHASES = 12
_LEGEND = "Y you, A ally, F foe"


def menu(screen: Screen, stage: Stage, request: Choose, with_odds: bool) -> None:
    world = stage.world
    if request.kind == "challenge" and world.challenge:
        _challenge(screen, stage, world.challenge, request, with_odds)
    elif world.fight and _is_of_a_turn(world.fight, request):
        _fight(screen, stage, world.fight, request, with_odds)
    else:
        views.menu(screen, request, with_odds)


def _challenge(
    screen: Screen, stage: Stage, frame: Frame, request: Choose, with_odds: bool
) -> None:
    goal, limit = stage.inside(frame, Challenge).thresholds(frame)
    screen.put(words(request.question, ACCENT))
    gauges.challenge(screen, frame, goal, limit)
    screen.gap()
    rows = []
    for option in request.lines:
        effect = effects.described(stage, outlooks.of_option(stage, option))
        rows.append((option.label, _joined(views.detail(option, with_odds), effect)))
    screen.menu_of_actions(rows, views.closed_in(request))


def _fight(screen: Screen, stage: Stage, fight: Fight, request: Choose, with_odds: bool) -> None:
    """The hero's turn, or one of the menus that it leads to."""
    world = stage.world
    if request.kind == "fight":
        phase = fight.turn.phase if fight.turn else 0
        moment = f"Round {fight.round}, phase {phase}" if phase else f"Round {fight.round}"
        left = stage.rules.combat.price(fight.turn.actions if fight.turn else 1)
        screen.put(words(moment, ACCENT).append(f" ({left} to spend)", "not bold dim"))
        foes = [foe for foe in world.foes_of(world.hero) if not stage.rules.is_out(foe)]
        gauges.health(screen, stage.adventure, world, world.party + foes)
        if phase:
            _timeline(screen, stage, fight, phase)
        screen.gap()
    else:
        screen.put(words(request.question, "bold"))
    judge = Judge(stage)
    rows = [(option.label, _detail(judge, option, with_odds)) for option in request.lines]
    screen.menu_of_actions(rows, views.closed_in(request))


def _detail(judge: Judge, option: Option, with_odds: bool) -> str:
    if isinstance(option, Closed):
        return option.detail
    return _joined(_price(judge, option), views.chances(option, with_odds), _effect(judge, option))


def _price(judge: Judge, option: Option) -> str:
    stage = judge.stage
    if cost := judge.cost_of(option):
        # With one thing left to spend, the heading has said what every such line costs.
        turn = stage.world.fight.turn if stage.world.fight else None
        return "" if turn and cost == turn.actions == 1 else stage.rules.combat.price(cost)
    does_something = isinstance(option, ScriptChoice | ItemUse | Action)
    return "free" if does_something and not isinstance(option, More) else ""


def _effect(judge: Judge, option: Option) -> str:
    """What an option does, and which of the foes' coming moves it answers."""
    is_scripted = isinstance(option, ScriptChoice | ItemUse)
    if not (is_scripted or (isinstance(option, Action) and option.ploy)):
        return option.detail
    ways = outlooks.of_option(judge.stage, option)
    moves = [foe.situation.warned for foe in judge.answered(ways[0])]
    answers = list(dict.fromkeys(f"answers {move.name}" for move in moves if move))
    if is_scripted:
        return effects.described(judge.stage, ways, answers)
    return _joined(option.detail, *answers)


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _timeline(screen: Screen, stage: Stage, fight: Fight, now: int) -> None:
    """The round's phases, with who is still to act in each, and a ! for a foe's move."""
    marks: defaultdict[int, dict[str, None]] = defaultdict(dict)
    seen = set()
    for turn in fight.queue:
        marks[turn.phase][_mark(stage, turn, is_next=turn.who not in seen)] = None
        seen.add(turn.who)
    cells = ["-"] * (now - 1) + [f"[Y]{''.join(marks[now])}"]
    cells += ["".join(marks[phase]) or "." for phase in range(now + 1, _PHASES + 1)]
    row = " ".join(cells)
    has_room = len(f"  {row}   {_LEGEND}") <= screen.width
    screen.put(words(row).append(f"   {_LEGEND}" if has_room else "", "dim"), "  ")


def _mark(stage: Stage, turn: Turn, *, is_next: bool) -> str:
    who = stage.world.by_id(turn.who)
    if who is None or who.side == "away" or stage.rules.is_out(who) or who.situation.has("stunned"):
        return ""
    if who.side == "foes":
        return "!" if who.situation.warned and is_next else "F"
    return "Y" if turn.who == HERO else "A"


def _is_of_a_turn(fight: Fight, request: Choose) -> bool:
    """Whether a menu is of the actions that the hero may take."""
    has_actions = any(isinstance(option, Action) for option in request.options)
    is_heros_turn = fight.turn is not None and fight.turn.who == HERO
    return request.kind == "fight" or (is_heros_turn and has_actions)
