"""A turn's menu. The hero's keeps its shape from turn to turn; the rest is in `more.py`."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from solo.model.options import Action, More
from solo.rulebook.combat import MORE, Actor
from solo.rulebook.tactics import standing_foes
from solo.systems.action_dice import aid, equipment, magic, more, options, tactics, targets
from solo.systems.action_dice.aid import Healing
from solo.systems.action_dice.attacks import Attack, line_up, others_after
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.feints import Feint, can_feint
from solo.systems.action_dice.gear import Weapon
from solo.systems.action_dice.monsters import monster_of
from solo.systems.action_dice.sheet import Sheet
from solo.systems.action_dice.skills import Skill
from solo.systems.action_dice.spells import SpellName
from solo.systems.action_dice.tactics import WeighedAid

_MOST_LINES = 6
_MOST_FOES_LISTED = 3


def actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    return _heros(content, actor) if actor.who.is_hero else _anyone_elses(content, actor)


def _anyone_elses(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """Nobody reads these, so they are only the few of which one will be worth most."""
    candidates = targets.candidates(content, actor)
    best = tactics.best_of(candidates)
    if best and (split := tactics.best_split(actor, best)):
        lines = [options.attack(actor, split)]
    else:
        lines = [options.guard(actor, actor.turn.actions)]
    if spells := [attack for attack in candidates if attack.weapon.magical]:
        lines += _drained(content, actor, tactics.best_of(spells))
    if tactics.should_close(best):
        lines += options.advance(actor)
    for weighed in tactics.aids(content, actor, best):
        lines.append(options.aid(weighed.aid, weighed.dice, weighed.worth))
    if actor.who.spells:
        lines += [*_counterspell(content, actor, best), *options.summon(content, actor)]
    return lines


def _heros(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """The attacks and the guard, then what the hero's sheet adds, then what the moment does."""
    foes = standing_foes(actor.world, actor.who)
    first, *others = equipment.ready_weapons(content, actor.who)
    on_each = _attacks(content, actor, actor.who, first, foes)
    usual = _at_the_usual_foe(actor.who, on_each)
    seconds = _second_attacks(content, actor, others, foes)
    lined_up = [usual, *seconds] if usual else seconds
    best = tactics.best_of(lined_up)

    lines = []
    if usual and (guarded := tactics.guarded(actor, usual)):
        lines.append(options.attack(actor, guarded))
    lines.append(options.guard(actor, actor.turn.actions))
    lines += _all_out(actor, seconds)
    if actor.who.spells:
        spells = [attack for attack in lined_up if attack.weapon.magical]
        lines += options.summon(content, actor)
        lines += _drained(content, actor, spells[0] if spells else None)
        lines += _counterspell(content, actor, best)
    if usual:
        lines += _feint(content, actor, usual)

    room = max(1, min(_MOST_FOES_LISTED, _MOST_LINES - len(lines)))
    lines = _all_out(actor, _listed(on_each, usual, room)) + lines
    if usual and (first_of_several := tactics.one_at_a_time(usual)):
        lines.append(options.attack(actor, first_of_several))
    if tactics.should_close(best):
        lines += options.advance(actor)
    for weighed in tactics.aids(content, actor, best):
        lines.append(_aid(content, actor, weighed))
    if tactics.should_give_up(content, actor):
        lines.append(options.give_up(actor))
    lines.append(More(MORE, "Another split...", partial(more.ask, content, actor), worth=-1))
    return lines


def _all_out(actor: Actor[Sheet], attacks: Sequence[Attack]) -> list[Action]:
    return [options.attack(actor, tactics.weighed(actor, attack)) for attack in attacks]


def _attacks(
    content: Content, actor: Actor[Sheet], attacker: Sheet, weapon: Weapon, foes: Sequence[Sheet]
) -> list[Attack]:
    """An attack with all the dice on each foe in reach, until one takes them all in."""
    world, dice = actor.world, actor.turn.actions
    if not targets.can_attack(actor.who, attacker):
        return []
    found = []
    for foe in foes:
        others = others_after(foe, foes) if weapon.targets > 1 else ()
        if attack := line_up(content, world, attacker, weapon, foe, dice=dice, others=others):
            found.append(attack)
            if len(attack.targets) == len(foes):
                break
    return found


def _at_the_usual_foe(who: Sheet, attacks: Sequence[Attack]) -> Attack | None:
    """The attack on the foe whom the hero last aimed at, or else on the first of the nearest."""
    for attack in attacks:
        if attack.target.id == who.in_fight.target:
            return attack
    return min(attacks, key=lambda attack: attack.steps, default=None)


def _listed(attacks: Sequence[Attack], usual: Attack | None, room: int) -> list[Attack]:
    """The first few attacks, of which the usual one is always one."""
    listed = list(attacks[:room])
    if usual and len(attacks) > room and all(attack is not usual for attack in listed):
        listed[-1] = usual
    return listed


def _second_attacks(
    content: Content, actor: Actor[Sheet], weapons: Sequence[Weapon], foes: Sequence[Sheet]
) -> list[Attack]:
    """One line for the hero's other weapon, and one for a monster of theirs."""
    armed = [(actor.who, weapon) for weapon in weapons]
    if monster := monster_of(actor.world, actor.who):
        armed.append((monster, equipment.weapons(content, monster)[0]))
    found = []
    for attacker, weapon in armed:
        attacks = _attacks(content, actor, attacker, weapon, foes)
        ordered = [one for one in attacks if one.target.id == attacker.situation.opponent]
        if attack := _at_the_usual_foe(actor.who, ordered or attacks):
            found.append(attack)
    return found


def _drained(content: Content, actor: Actor[Sheet], spell: Attack | None) -> list[Action]:
    if spell and (bearer := tactics.drain_bearer(content, actor)):
        return _all_out(actor, [replace(spell, bearer=bearer)])
    return []


def _counterspell(content: Content, actor: Actor[Sheet], best: Attack | None) -> list[Action]:
    world, who = actor.world, actor.who
    if not content.can_cast(who, SpellName.COUNTERSPELL):
        return []
    if not magic.faces_spells(content, world, who):
        return []
    return [options.counterspell(content, actor, 1, worth=tactics.counterspell_worth(actor, best))]


def _feint(content: Content, actor: Actor[Sheet], attack: Attack) -> list[Action]:
    if not (actor.who.ranks(Skill.BLUFF) and can_feint(actor.who, attack.target)):
        return []
    feint = Feint(content, actor.world, actor.who, attack.target, dice=1)
    worth = 0 if actor.blind else tactics.feint_worth(feint, attack)
    return [options.feint(actor, feint, worth)]


def _aid(content: Content, actor: Actor[Sheet], weighed: WeighedAid) -> Action:
    """A spell that several people need has one line for them all."""
    given = weighed.aid
    if isinstance(given, Healing):
        healings = aid.healings(content, actor.world, actor.who)
        alike = [healing for healing in healings if healing.spell is given.spell]
        if len(alike) > 1:
            return options.healing_of_any(alike, weighed.dice, weighed.worth)
    return options.aid(given, weighed.dice, weighed.worth)
