"""A turn's short menu: the few sensible things to do. Foes and allies take the one worth most."""

from collections.abc import Iterator, Sequence
from functools import partial

from solo.model.options import Action, More
from solo.rulebook.combat import MORE, Actor
from solo.rulebook.menus import shortened
from solo.rulebook.tactics import standing_foes
from solo.systems.action_dice import defence, ground, magic, more, tactics, turn
from solo.systems.action_dice.aid import Cure
from solo.systems.action_dice.attacks import Attack
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.gear import UNARMED
from solo.systems.action_dice.rolls import in_words
from solo.systems.action_dice.sheet import ACTION_DICE, Sheet
from solo.systems.action_dice.tactics import WeighedAid, WeighedAttack
from solo.text.english import capitalised, counted, listed
from solo.text.names import key

_ALL = {1: "your last die", 2: "both dice", 3: "all three dice"}
_SOME = {1: "one", 2: "two"}
_MOST_LINES = 5
_LEADING_LINES = 2
"""The lines at the top, which stay whatever they are worth."""


def actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    ranked = tactics.ranked_attacks(content, actor)
    best = ranked[0].attack if ranked else None
    can_hit = tactics.can_hit(ranked)
    attacks = _attacks(content, actor, ranked) if tactics.worth_attacking(ranked) else []
    aids = [_aid(weighed) for weighed in tactics.aids(content, actor, best)]
    lines = [*attacks, *aids, *_spells(content, actor, best)]
    if not can_hit:
        lines = [*_advance(actor), _guard(actor), *lines]
    elif best and best.running:
        lines += _advance(actor)
    elif actor.turn.actions < ACTION_DICE:
        lines.append(_guard(actor))
    if not actor.who.is_hero:
        return lines
    if attacks and not can_hit and tactics.in_stalemate(actor.fight):
        lines.append(_give_up(actor))
    lines = shortened(lines, kept=[*lines[:_LEADING_LINES], *aids], lines=_MOST_LINES)
    return [*lines, More(MORE, "Another split...", partial(more.ask, content, actor), worth=-1)]


def _attacks(
    content: Content, actor: Actor[Sheet], ranked: Sequence[WeighedAttack]
) -> list[Action]:
    """The best attack in its sensible splits, the best few others, and a spell with drain."""
    best = ranked[0]
    others = tactics.alternatives(ranked)
    # With one foe, and one weapon in hand that is worth using, there is no need to name either.
    weapon = best.attack.weapon
    in_hand = not weapon.magical and weapon is not UNARMED
    obvious = in_hand and not others and len(standing_foes(actor.world, actor.who)) == 1
    lines = [_attack(actor, split, obvious=obvious) for split in tactics.splits(actor.who, best)]
    lines += [_attack(actor, other) for other in others]
    if drained := tactics.drained_spell(content, actor, ranked):
        lines.append(_attack(actor, drained))
    return lines


def _attack(actor: Actor[Sheet], weighed: WeighedAttack, *, obvious: bool = False) -> Action:
    attack = weighed.attack
    guard_dice = weighed.guard_dice
    name = f"{key(attack.weapon.title)} at {attack.target.id}, {attack.dice}+{guard_dice}"
    label = _attack_label(actor, weighed, obvious=obvious)
    if attack.bearer:
        name += ", drain"
        label += f", {magic.drain_label(actor.who, attack.bearer)}"
    return Action(
        name,
        capitalised(label),
        partial(turn.attack_and_guard, actor.who, attack, guard_dice),
        cost=attack.dice + guard_dice,
        detail=more.price(running=attack.running, bearer=attack.bearer),
        trial=attack.trial(),
        goal=more.goal(attack),
        worth=weighed.worth,
    )


def _attack_label(actor: Actor[Sheet], weighed: WeighedAttack, *, obvious: bool) -> str:
    attack = weighed.attack
    if weighed.guard_dice:
        rest = f", guard with {_SOME[weighed.guard_dice]}"
    elif kept := actor.turn.actions - attack.dice:
        rest = f", keep {_SOME[kept]}"
    else:
        rest = ""
    if not obvious:
        return f"{attack.weapon.title} at {_whom(attack)}: {in_words(attack.dice)}{rest}"
    if rest:
        return f"Attack with {_SOME[attack.dice]}{rest}"
    return f"{_ALL[attack.dice]} on the attack"


def _whom(attack: Attack) -> str:
    count = len(attack.targets)
    if count > 2:
        return f"{count} foes"
    if count == 2 and len(standing_foes(attack.world, attack.attacker)) == 2:
        return "both foes"
    return listed(target.name for target in attack.targets)


def _aid(weighed: WeighedAid) -> Action:
    given = weighed.aid
    return Action(
        given.key,
        f"{given.label}: {in_words(weighed.dice)}",
        partial(given.play, weighed.dice),
        cost=weighed.dice,
        detail=more.price(running=isinstance(given, Cure) and given.running),
        trial=given.trial(weighed.dice),
        worth=weighed.worth,
    )


def _spells(content: Content, actor: Actor[Sheet], best: Attack | None) -> Iterator[Action]:
    world, who = actor.world, actor.who
    if tactics.needs_counterspell(content, world, who):
        play = partial(magic.counterspell, content, world, who, dice=1)
        worth = tactics.counterspell_worth(actor, best)
        yield Action("counterspell", "Counterspell: one die", play, cost=1, worth=worth)
    if magic.can_summon(content, world, who):
        play = partial(magic.summon, content, world, who)
        worth = tactics.summoning_worth(content, world, who)
        yield Action("summon", "Summon a monster: one die", play, cost=1, worth=worth)


def _guard(actor: Actor[Sheet]) -> Action:
    dice = actor.turn.actions
    play = partial(defence.guard, actor.who, dice)
    return Action("guard", f"Guard with {_ALL[dice]}", play, cost=dice, worth=tactics.GUARDING)


def _advance(actor: Actor[Sheet]) -> Iterator[Action]:
    """The line for closing with the nearest foe, if there is ground to cover."""
    who = actor.who
    dice = actor.turn.actions
    if steps := min(ground.steps_to_nearest_foe(actor.world, who), ground.longest_move(who)):
        gait = "Run" if steps > who.walk else "Walk"
        yield Action(
            "advance",
            f"{gait} closer, and guard with {_ALL[dice]}",
            partial(turn.move_and_guard, actor, steps, guard_dice=dice),
            cost=dice,
            detail=counted(steps, "square"),
            worth=tactics.ADVANCING,
        )


def _give_up(actor: Actor[Sheet]) -> Action:
    play = partial(turn.give_up, actor.fight)
    return Action("give up", "Give up the fight", play, cost=0, worth=tactics.GIVING_UP)
