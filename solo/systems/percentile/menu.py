"""A turn's actions: an attack in each stance, aiming, and the way to another target or weapon."""

from functools import partial

from solo.model.options import Action, More, Pick
from solo.model.play import Play
from solo.rulebook.combat import MORE, Actor
from solo.rulebook.menus import decide
from solo.systems.percentile import hunger, rage, tactics
from solo.systems.percentile.attacks import (
    AIM,
    ATTACK_NAMES,
    STANCE_MODIFIERS,
    Attack,
    take_aim,
    weapons_of,
)
from solo.systems.percentile.content import Content
from solo.systems.percentile.sheet import Sheet, Stance
from solo.text.english import capitalised
from solo.text.names import key


def actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    world, who = actor.world, actor.who
    foes = _targets(actor)
    attack = tactics.usual_attack(content, world, who, tactics.opponent(who, foes))
    reply = tactics.reply_to(content, world, attack)
    found = _in_each_stance(attack, reply)
    if not (who.in_fight.aiming or hunger.raging(who)):
        found.append(_aim(attack, reply))
    changeable = []
    if len(foes) > 1:
        changeable.append("target")
    if len(weapons_of(content, who)) > 1:
        changeable.append("weapon")
    if changeable:
        label = f"Another {' or '.join(changeable)}..."
        found.append(More(MORE, label, partial(_another, content, actor, foes), worth=-1))
    return found


def _targets(actor: Actor[Sheet]) -> list[Sheet]:
    world, who = actor.world, actor.who
    if hunger.raging(who) and (prey := rage.prey(world, who)):
        return [prey]
    return [foe for foe in world.foes_of(who) if not foe.out]


def _in_each_stance(attack: Attack, reply: Attack) -> list[Action]:
    stances = rage.STANCES if hunger.raging(attack.who) else tuple(Stance)
    return [_attack(attack.in_stance(stance), reply) for stance in stances]


def _attack(attack: Attack, reply: Attack) -> Action:
    if attack.stance is Stance.PLAIN:
        label = f"Attack {attack.victim.name}"
        detail = attack.weapon.name
    else:
        label = capitalised(ATTACK_NAMES[attack.stance])
        detail = f"{STANCE_MODIFIERS[attack.stance]:+} against you"
    return Action(
        attack.stance.value,
        label,
        attack.play,
        detail=detail,
        trial=attack.trial(),
        goal="to hit",
        worth=tactics.attack_worth(attack, reply),
    )


def _aim(attack: Attack, reply: Attack) -> Action:
    return Action(
        "aim",
        "Aim",
        partial(take_aim, attack.who),
        detail=f"{AIM.value:+} on your next attack",
        worth=tactics.aim_worth(attack, reply),
    )


def _another(content: Content, actor: Actor[Sheet], foes: list[Sheet]) -> Play[None]:
    """Ask for a target, a weapon and a stance, and make that attack."""
    world, who = actor.world, actor.who
    targets = [_as_target(tactics.usual_attack(content, world, who, foe)) for foe in foes]
    target = yield from decide(who, "Attack whom?", targets)

    attacks = tactics.attacks_on(content, world, who, target.value.victim)
    weapon = yield from decide(who, "With what?", [_as_weapon(attack) for attack in attacks])
    attack = weapon.value
    if attack.weapon != target.value.weapon:
        # Only a change is a preference, and a change back to the best is none.
        who.in_fight.weapon = "" if attack is attacks[0] else attack.weapon.name

    reply = tactics.reply_to(content, world, attack)
    action = yield from decide(who, "How?", _in_each_stance(attack, reply))
    yield from actor.take(action)


def _as_target(attack: Attack) -> Pick[Attack]:
    foe = attack.victim
    return _pick(attack, key=foe.id, label=foe.name, detail=f"{foe.hp}/{foe.max_hp}")


def _as_weapon(attack: Attack) -> Pick[Attack]:
    name, damage = attack.weapon.name, attack.weapon.damage
    return _pick(attack, key=key(name), label=capitalised(name), detail=f"damage {damage}")


def _pick(attack: Attack, *, key: str, label: str, detail: str) -> Pick[Attack]:
    worth = tactics.share_of_victim(attack)
    return Pick(key, label, attack, detail=detail, trial=attack.trial(), goal="to hit", worth=worth)
