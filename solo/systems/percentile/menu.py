"""A turn's actions: an attack in each stance, aiming, guarding and the manoeuvres."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from solo.model.events import note
from solo.model.options import Action, Laying, More, Ploy
from solo.model.play import Play
from solo.rulebook import sides
from solo.rulebook.combat import MORE, Actor, plain_guard
from solo.systems.percentile import hunger, manoeuvres, rage, tactics
from solo.systems.percentile.attacks import (
    AIM,
    STANCE_MODIFIERS,
    Attack,
    take_aim,
)
from solo.systems.percentile.content import Content
from solo.systems.percentile.gear import weapons_of
from solo.systems.percentile.manoeuvres import Attempt, Manoeuvre
from solo.systems.percentile.sheet import Sheet, Stance
from solo.systems.percentile.tactics import Exchange
from solo.text.english import capitalised, listed
from solo.text.names import key

_STANCES = tuple(Stance)
_ATTACK_LABELS = {
    Stance.PLAIN: "Attack",
    Stance.ALL_OUT: "All-out attack on",
    Stance.GUARDED: "Guarded attack on",
}
_AIM_DETAIL = f"{AIM.value:+} on your next attack"


def actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """They are all aimed at the fighter's present opponent, so the menu is short and steady."""
    who = actor.who
    foes = _targets(actor)
    exchange = _exchange(content, actor, tactics.opponent(who, foes))
    if not who.is_hero:
        return [_best_turn(exchange)]
    found = _in_each_stance(actor, exchange)
    if not hunger.raging(who):
        found.append(_aim_line(actor, exchange))
        found.append(plain_guard(actor, 0))
        found.append(_manoeuvre(content, actor, exchange, manoeuvres.KNOCK_DOWN))
    if rest := _left_out(content, who, foes):
        # The label names none of them, so that typing "feint" makes a feint at once.
        more = partial(_more, content, actor, exchange)
        found.append(More(MORE, "More...", more, detail=listed(rest, "or"), worth=-1))
    return found


def _best_turn(exchange: Exchange) -> Action:
    """For a foe or an ally, whose other actions nobody would see."""
    who = exchange.attack.who
    worths = {stance: tactics.attack_worth(exchange, stance) for stance in _stances_of(who)}
    stance = max(worths, key=worths.__getitem__)
    if not hunger.raging(who) and (aiming := tactics.aim_worth(exchange)) > worths[stance]:
        return _aim(who, aiming)
    return _attack(exchange.attack, stance, worths[stance])


def all_actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """The present opponent comes first, and against each foe the usual weapon does."""
    world, who = actor.world, actor.who
    foes = _targets(actor)
    opponent = tactics.opponent(who, foes)
    found = []
    for foe in sorted(foes, key=lambda foe: foe is not opponent):
        usual = _exchange(content, actor, foe)
        is_opponent = foe is opponent
        found += _with_weapon_named(actor, usual, on_menu=is_opponent)
        for attack in tactics.attacks_on(content, world, who, foe):
            if attack.weapon != usual.attack.weapon:
                other = Exchange(attack, usual.replies)
                found += _with_weapon_named(actor, other, on_menu=False)
        if hunger.raging(who):
            continue
        for manoeuvre in manoeuvres.MANOEUVRES:
            found.append(_manoeuvre(content, actor, usual, manoeuvre, on_menu=is_opponent))
        if is_opponent:
            found += [_aim_line(actor, usual), plain_guard(actor, 0)]
    return found


def _targets(actor: Actor[Sheet]) -> list[Sheet]:
    world, who = actor.world, actor.who
    if hunger.raging(who) and (prey := rage.prey(world, who)):
        return [prey]
    return sides.targets(who, [foe for foe in world.foes_of(who) if not foe.out])


def _exchange(content: Content, actor: Actor[Sheet], foe: Sheet) -> Exchange:
    if actor.blind:
        # The replies bear only on what an action is worth.
        return Exchange(tactics.usual_attack(content, actor.world, actor.who, foe), [])
    return tactics.exchange_with(content, actor.world, actor.who, foe)


def _stances_of(who: Sheet) -> Sequence[Stance]:
    return rage.STANCES if hunger.raging(who) else _STANCES


def _attack(attack: Attack, stance: Stance, worth: float | None = None) -> Action:
    return Action(
        str(stance),
        f"{_ATTACK_LABELS[stance]} {attack.victim.name}",
        partial(attack.play, stance),
        worth=worth,
        kind="attack",
        name=attack.weapon.name,
        target=attack.victim.id,
        plain=stance is not Stance.GUARDED,
    )


def _in_each_stance(actor: Actor[Sheet], exchange: Exchange) -> list[Action]:
    attack, stances = exchange.attack, _stances_of(actor.who)
    if actor.blind:
        return [_attack(attack, stance) for stance in stances]
    return [
        replace(
            _attack(attack, stance, tactics.attack_worth(exchange, stance)),
            detail=_attack_detail(attack, stance),
            trial=attack.trial(stance),
            goal="to hit",
        )
        for stance in stances
    ]


def _with_weapon_named(actor: Actor[Sheet], exchange: Exchange, *, on_menu: bool) -> list[Action]:
    """One that is not on the menu has its target and its weapon in its key."""
    weapon, victim = exchange.attack.weapon.name, exchange.attack.victim
    suffix = "" if on_menu else f": {victim.id}: {key(weapon)}"
    return [
        replace(action, key=action.key + suffix, label=f"{action.label} with {weapon}")
        for action in _in_each_stance(actor, exchange)
    ]


def _attack_detail(attack: Attack, stance: Stance) -> str:
    if stance is Stance.PLAIN:
        return f"{attack.weapon.name}, {_damage(attack)}"
    return f"{_damage(attack, stance)}, {STANCE_MODIFIERS[stance]:+} against you"


def _damage(attack: Attack, stance: Stance = Stance.PLAIN) -> str:
    least, most = attack.wounds_range(stance)
    return f"{least} damage" if least == most else f"{least}-{most} damage"


def _aim(who: Sheet, worth: float | None) -> Action:
    # The line stays while it is of no use, so that the numbers of those after it do not move.
    return Action(
        "aim",
        "Aim",
        partial(take_aim, who),
        detail="adds nothing: you have aimed" if who.in_fight.aiming else _AIM_DETAIL,
        worth=worth,
        kind="manoeuvre",
        name="aim",
    )


def _aim_line(actor: Actor[Sheet], exchange: Exchange) -> Action:
    return _aim(actor.who, None if actor.blind else tactics.aim_worth(exchange))


def _manoeuvre(
    content: Content,
    actor: Actor[Sheet],
    exchange: Exchange,
    manoeuvre: Manoeuvre,
    *,
    on_menu: bool = True,
) -> Action:
    who, victim = actor.who, exchange.attack.victim
    action = Action(
        manoeuvre.name if on_menu else f"{manoeuvre.name}: {victim.id}",
        f"{capitalised(manoeuvre.verb)} {victim.name}",
        partial(manoeuvres.make, content, actor.world, who, manoeuvre, victim),
        kind="manoeuvre",
        name=manoeuvre.name,
        target=victim.id,
    )
    if actor.blind:
        return action
    attempt = manoeuvres.attempt(content, who, manoeuvre, victim)
    laying = Laying(victim.id, manoeuvre.condition, tactics.likely_rounds(attempt))
    return replace(
        action,
        detail=_manoeuvre_detail(attempt),
        trial=attempt.trial(),
        worth=tactics.manoeuvre_worth(exchange, attempt),
        ploy=None if attempt.is_hopeless else Ploy(lays=(laying,)),
    )


def _manoeuvre_detail(attempt: Attempt) -> str:
    manoeuvre = attempt.manoeuvre
    if attempt.victim_is_immune:
        return f"cannot be {manoeuvre.condition}"
    if manoeuvre.lengthens:
        return f"{manoeuvre.condition} for {manoeuvre.rounds} rounds or more"
    return f"{manoeuvre.condition}: loses a turn"


def _left_out(content: Content, who: Sheet, foes: list[Sheet]) -> list[str]:
    """What the hero could do that has no line of its own."""
    parts = [] if hunger.raging(who) else [manoeuvres.FEINT.name, manoeuvres.DAUNT.name]
    if len(foes) > 1:
        parts.append("another target")
    if len(weapons_of(content.armoury, who)) > 1:
        parts.append("another weapon")
    return parts


def _more(content: Content, actor: Actor[Sheet], exchange: Exchange) -> Play[None]:
    """A change of target or weapon is free, and leads back to the turn's menu."""
    world, who, usual = actor.world, actor.who, exchange.attack
    found = []
    if not hunger.raging(who):
        for manoeuvre in (manoeuvres.FEINT, manoeuvres.DAUNT):
            found.append(_manoeuvre(content, actor, exchange, manoeuvre))
    for foe in _targets(actor):
        if foe is not usual.victim:
            found.append(_turn_to(tactics.usual_attack(content, world, who, foe)))
    attacks = tactics.attacks_on(content, world, who, usual.victim)
    for attack in attacks:
        if attack.weapon != usual.weapon:
            found.append(_change_to(attack, is_best=attack is attacks[0]))
    return actor.submenu("What else?", found)


def _turn_to(attack: Attack) -> Action:
    foe = attack.victim
    play = partial(_set_opponent, attack.who, foe)
    return _change(attack, f"target {foe.id}", f"Turn to {foe.name}", play)


def _change_to(attack: Attack, *, is_best: bool) -> Action:
    name = attack.weapon.name
    play = partial(_set_weapon, attack.who, name, is_best=is_best)
    return _change(attack, f"weapon {key(name)}", f"Change to {name}", play)


def _change(attack: Attack, key: str, label: str, play: Callable[[], Play[None]]) -> Action:
    """Its line gives the plain attack that would then be on the menu."""
    detail, trial = _damage(attack), attack.trial()
    return Action(key, label, play, cost=0, detail=detail, trial=trial, goal="to hit", worth=-1)


def _set_opponent(who: Sheet, foe: Sheet) -> Play[None]:
    who.in_fight.opponent = foe.id
    yield note("{0} {0:turn/turns} to {1}.", who, foe)


def _set_weapon(who: Sheet, name: str, *, is_best: bool) -> Play[None]:
    # A change back to the best is no preference, and so gives way to a better that is found.
    who.in_fight.weapon = "" if is_best else name
    yield note("{0} {0:change/changes} to {0:'s} {1}.", who, name)
