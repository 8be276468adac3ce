"""A turn's actions. The hero has a line for each attribute; anyone else has one thing to do."""

from collections.abc import Sequence
from functools import partial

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
from solo.text.english import counted

_WAIT = Action("wait", "Wait", nothing)


def actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    if not actor.who.is_hero:
        return [_exchange(content, actor)]
    foe = _usual_target(actor)
    using = USING.of(actor.fight)
    set_ups = _set_ups_on(actor, foe)
    listed = [set_up for set_up in set_ups if set_up.attribute not in using]
    found = [*_against(content, actor, foe, using, listed), plain_guard(actor, 0)]
    left_out = [set_up.name for set_up in set_ups if set_up not in listed]
    if len(standing_foes(actor.world, actor.who)) > 1:
        left_out.append("another foe")
    if left_out:
        ask = partial(_more, content, actor)
        found.append(More(MORE, "More...", ask, detail=", ".join(left_out), worth=-1))
    return found


def all_actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    found = []
    for foe in standing_foes(actor.world, actor.who):
        found += _against(content, actor, foe, USING.of(actor.fight), _set_ups_on(actor, foe))
    return [*found, plain_guard(actor, 0)]


def _more(content: Content, actor: Actor[Sheet]) -> Play[None]:
    foes = [Pick(foe.id, foe.name, foe) for foe in standing_foes(actor.world, actor.who)]
    foe = (yield from decide(actor.who, "Against whom?", foes)).value
    on_the_menu = {action.key for action in actions(content, actor)}
    every = _against(content, actor, foe, USING.of(actor.fight), _set_ups_on(actor, foe))
    yield from actor.submenu("How?", [one for one in every if one.key not in on_the_menu] or every)


def _usual_target(actor: Actor[Sheet]) -> Sheet:
    """The foe whom the hero last went for, or else the first who is standing."""
    foes = standing_foes(actor.world, actor.who)
    return next((foe for foe in foes if foe.id == actor.who.going_for), foes[0])


def _set_ups_on(actor: Actor[Sheet], foe: Sheet) -> list[SetUp]:
    return [one for one in SET_UPS if one.condition not in one.subject(actor.who, foe).immune]


def _against(
    content: Content,
    actor: Actor[Sheet],
    foe: Sheet,
    attributes: Sequence[str],
    set_ups: Sequence[SetUp],
) -> list[Action]:
    found = [_fight(content, actor, name, foe) for name in attributes]
    found += [_set_up(content, actor, one, foe) for one in set_ups]
    if actor.blind:
        return found
    blows = [line_up(content, actor.world, actor.who, name, foe) for name in attributes]
    outlook = tactics.outlook(actor.world, blows)
    weighed = [(blow, outlook.worth_of_blow(blow)) for blow in blows]
    for set_up in set_ups:
        attack = set_up.line_up(content, actor.world, foe)
        weighed.append((attack, outlook.worth_of_set_up(set_up, attack)))
    return [_appraised(actor, line, *more) for line, more in zip(found, weighed, strict=True)]


def _appraised(actor: Actor[Sheet], action: Action, attack: Attack, worth: float) -> Action:
    """A line with its risk, its odds and its worth."""
    risk = _risk(actor, attack)
    detail = f"{action.detail}; {risk}" if action.detail else risk
    return replace(action, detail=detail, trial=attack.trial(), worth=worth)


def _fight(content: Content, actor: Actor[Sheet], name: str, foe: Sheet) -> Action:
    attribute = actor.who.own(name)
    is_alone = len(standing_foes(actor.world, actor.who)) == 1
    whom = "" if is_alone else f" {foe.name}"
    return Action(
        _key(actor, attribute, foe),
        f"Fight{whom} with {attribute.title()}",
        partial(attacks.press, content, actor, attribute, foe),
        goal="to win",
        kind="attack",
        name=attribute,
        target=foe.id,
        plain=True,
    )


def _set_up(content: Content, actor: Actor[Sheet], set_up: SetUp, foe: Sheet) -> Action:
    subject = set_up.subject(actor.who, foe)
    effect = f"you are {set_up.condition}" if subject.is_hero else set_up.condition
    return Action(
        _key(actor, set_up.name, foe),
        f"{set_up.name.capitalize()} {foe.name}",
        partial(set_up.play, content, actor, foe),
        detail=f"{effect} for {counted(set_up.rounds, 'round')}",
        tests=set_up.attribute.title(),
        kind="manoeuvre",
        name=set_up.name,
        target=foe.id,
        ploy=Ploy(lays=(Laying(subject.id, set_up.condition, set_up.rounds),)),
    )


def _key(actor: Actor[Sheet], name: str, foe: Sheet) -> str:
    return name if foe is _usual_target(actor) else f"{name} {foe.id}"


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
