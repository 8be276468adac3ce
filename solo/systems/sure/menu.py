"""A turn's actions. The hero has a line for each attribute; anyone else has one thing to do."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from solo.model.options import Action, Laying, More, Pick, Ploy
from solo.model.play import Play, nothing
from solo.rulebook import sides
from solo.rulebook.combat import MORE, Actor, plain_guard
from solo.rulebook.menus import decide
from solo.systems.sure import attacks, tactics
from solo.systems.sure.attacks import USING, Attack, can_strike, line_up, standing_foes
from solo.systems.sure.content import Content
from solo.systems.sure.setups import SET_UPS, SetUp
from solo.systems.sure.sheet import Sheet

_WAIT = Action("wait", "Wait", nothing)


class _HerosTurn(Struct, frozen=True):
    """What all the lines of the hero's menus are made from."""

    content: Content
    actor: Actor[Sheet]
    using: Sequence[str]
    foes: Sequence[Sheet]
    usual: Sheet
    """The foe whom the hero last went for, or else the first who is standing."""

    def key(self, name: str, foe: Sheet) -> str:
        return name if foe is self.usual else f"{name} {foe.id}"

    def set_ups_on(self, foe: Sheet) -> Sequence[SetUp]:
        hero = self.actor.who
        if not (hero.immune or foe.immune):
            return SET_UPS
        return [one for one in SET_UPS if one.condition not in one.subject(hero, foe).immune]


def _heros_turn(content: Content, actor: Actor[Sheet]) -> _HerosTurn:
    foes = standing_foes(actor.world, actor.who)
    last = [foe for foe in foes if foe.id == actor.who.going_for]
    return _HerosTurn(content, actor, USING.of(actor.fight), foes, usual=(last or foes)[0])


def actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    if not actor.who.is_hero:
        return [_exchange(content, actor)]
    turn = _heros_turn(content, actor)
    set_ups = turn.set_ups_on(turn.usual)
    # An attribute has one line, so its set-up is left out where it can be fought with.
    listed = [set_up for set_up in set_ups if set_up.attribute not in turn.using]
    left_out = [set_up for set_up in set_ups if set_up.attribute in turn.using]
    found = [*_against(turn, turn.usual, turn.using, listed), plain_guard(actor, 0)]
    others = [set_up.name for set_up in left_out]
    if len(turn.foes) > 1:
        others.append("another foe")
    if others:
        ask = partial(_more, turn, left_out)
        found.append(More(MORE, "More...", ask, detail=", ".join(others), worth=-1))
    return found


def all_actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    turn = _heros_turn(content, actor)
    found = []
    for foe in turn.foes:
        found += _against(turn, foe, turn.using, turn.set_ups_on(foe))
    return [*found, plain_guard(actor, 0)]


def _more(turn: _HerosTurn, left_out: Sequence[SetUp]) -> Play[None]:
    foes = [Pick(foe.id, foe.name, foe) for foe in turn.foes]
    chosen = yield from decide(turn.actor.who, "Against whom?", foes)
    foe = chosen.value
    if foe is turn.usual and left_out:
        lines = _against(turn, foe, (), left_out)
    else:
        lines = _against(turn, foe, turn.using, turn.set_ups_on(foe))
    yield from turn.actor.submenu("How?", lines)


def _against(
    turn: _HerosTurn, foe: Sheet, attributes: Sequence[str], set_ups: Sequence[SetUp]
) -> list[Action]:
    content, actor = turn.content, turn.actor
    if actor.blind:
        fights = [_fight(turn, name, foe) for name in attributes]
        return fights + [_set_up(turn, set_up, foe) for set_up in set_ups]
    blows = {name: line_up(content, actor.world, actor.who, name, foe) for name in turn.using}
    outlook = tactics.outlook(actor.world, list(blows.values()), foes=len(turn.foes))
    found = []
    for name in attributes:
        worth = outlook.worth_of_blow(blows[name])
        found.append(_appraised(actor, _fight(turn, name, foe), blows[name], worth))
    for set_up in set_ups:
        attack = set_up.line_up(content, actor.world, foe)
        worth = outlook.worth_of_set_up(set_up, attack)
        found.append(_appraised(actor, _set_up(turn, set_up, foe), attack, worth))
    return found


def _appraised(actor: Actor[Sheet], action: Action, attack: Attack, worth: float) -> Action:
    """A line with its risk, its odds and its worth."""
    risk = _risk(actor, attack)
    detail = f"{action.detail}; {risk}" if action.detail else risk
    return replace(action, detail=detail, trial=attack.trial(), worth=worth)


def _fight(turn: _HerosTurn, attribute: str, foe: Sheet) -> Action:
    whom = "" if len(turn.foes) == 1 else f" {foe.name}"
    return Action(
        turn.key(attribute, foe),
        f"Fight{whom} with {attribute.title()}",
        partial(attacks.press, turn.content, turn.actor, attribute, foe),
        goal="to win",
        kind="attack",
        name=attribute,
        target=foe.id,
        plain=True,
    )


def _set_up(turn: _HerosTurn, set_up: SetUp, foe: Sheet) -> Action:
    subject = set_up.subject(turn.actor.who, foe)
    return Action(
        turn.key(set_up.name, foe),
        f"{set_up.name.capitalize()} {foe.name}",
        partial(set_up.play, turn.content, turn.actor, foe),
        detail=set_up.effect,
        tests=set_up.attribute.title(),
        kind="manoeuvre",
        name=set_up.name,
        target=foe.id,
        ploy=Ploy(lays=(Laying(subject.id, set_up.condition, set_up.rounds),)),
    )


def _risk(actor: Actor[Sheet], attack: Attack) -> str:
    """What losing an exchange would mean."""
    if not attack.they_strike:
        return "no blow back"
    victim = attacks.bearer(actor.world, attack.friend)
    if not victim.is_hero:
        return f"{victim.name} takes any blow"
    return f"{victim.left(attack.attribute)} from out"


def _exchange(content: Content, actor: Actor[Sheet]) -> Action:
    """The turn of a foe or an ally, who may have had their exchange already."""
    world, who = actor.world, actor.who
    enemies = sides.targets(who, standing_foes(world, who))
    if who.side == "foes":
        friend, foe = enemies[0], who
        is_done = who.id in world.hero.met
    else:
        friend, foe = who, tactics.safest(enemies)
        is_done = foe.id in who.met if who.situation.order == "attack" else bool(who.met)
    if is_done:
        return _WAIT
    we_strike = friend is who or can_strike(friend)
    attack = line_up(content, world, friend, friend.fights_with, foe, we_strike=we_strike)
    play = partial(attack.play, world, actor.fight)
    target = foe if who is friend else friend
    return Action("exchange", "Fight", play, kind="attack", target=target.id, plain=True)
