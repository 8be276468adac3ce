"""A turn's menu. The hero's keeps its shape from turn to turn; the rest is in `more.py`."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from solo.model.options import Action, More
from solo.rulebook.combat import MORE, Actor
from solo.rulebook.tactics import standing_foes
from solo.systems.action_dice import aid, equipment, magic, more, options, tactics, turn
from solo.systems.action_dice.aid import Cure
from solo.systems.action_dice.attacks import Attack, line_up, others_after
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.feints import Feint, can_feint
from solo.systems.action_dice.gear import Weapon
from solo.systems.action_dice.monsters import monster_of
from solo.systems.action_dice.sheet import Sheet
from solo.systems.action_dice.skills import Skill
from solo.systems.action_dice.spells import SpellName

_MOST_LINES = 6
_MOST_FOES_LISTED = 3


def actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    return _heros(content, actor) if actor.who.is_hero else _anyone_elses(content, actor)


def _anyone_elses(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """Nobody reads these, so they are only the few of which one will be worth most."""
    best = tactics.best_attack(content, actor)
    lines = [options.guard(actor, actor.turn.actions)]
    if best:
        lines.append(options.attack(actor, best))
        lines += [*_guarded(actor, best), *_one_at_a_time(actor, best)]
    if spell := tactics.best_attack(content, actor, only_spells=True):
        lines += _drained(content, actor, spell)
    if tactics.should_close(best):
        lines += options.advance(actor)
    for weighed in tactics.aids(content, actor, best):
        lines.append(options.aid(weighed.aid, weighed.dice, weighed.worth))
    return [*lines, *_counterspell(content, actor, best), *options.summon(content, actor)]


def _heros(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """The attacks and the guard, then what the hero's sheet adds, then what the moment does."""
    foes = standing_foes(actor.world, actor.who)
    first, *others = equipment.ready_weapons(content, actor.who)
    on_each = _attacks(content, actor, actor.who, first, foes)
    usual = _at_the_usual_foe(actor.who, on_each)
    seconds = _second_attacks(content, actor, others, foes)
    lined_up = [attack for attack in (usual, *seconds) if attack]
    best = tactics.best_of(lined_up)
    spells = [attack for attack in lined_up if attack.weapon.magical]

    lines = _guarded(actor, usual) if usual else []
    lines.append(options.guard(actor, actor.turn.actions))
    lines += [options.attack(actor, attack) for attack in seconds]
    lines += options.summon(content, actor)
    lines += _drained(content, actor, spells[0]) if spells else []
    lines += _counterspell(content, actor, best)
    lines += _feint(content, actor, usual) if usual else []

    room = max(1, min(_MOST_FOES_LISTED, _MOST_LINES - len(lines)))
    lines = [*[options.attack(actor, one) for one in _listed(on_each, usual, room)], *lines]
    lines += _one_at_a_time(actor, usual) if usual else []
    lines += options.advance(actor) if tactics.should_close(best) else []
    lines += _aids(content, actor, best)
    if tactics.should_give_up(content, actor):
        play = partial(turn.give_up, actor.fight)
        lines.append(
            Action("give up", "Give up the fight", play, 0, "flee", worth=tactics.GIVING_UP)
        )
    ask = partial(more.ask, content, actor)
    return [*lines, More(MORE, "Another split...", ask, worth=-1)]


def _attacks(
    content: Content, actor: Actor[Sheet], attacker: Sheet, weapon: Weapon, foes: Sequence[Sheet]
) -> list[Attack]:
    """An attack with all the dice on each foe in reach, until one takes them all in."""
    world, dice = actor.world, actor.turn.actions
    if not tactics.can_attack(actor.who, attacker):
        return []
    found = []
    for foe in foes:
        others = others_after(foe, foes)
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
    if usual and all(attack is not usual for attack in listed):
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


def _guarded(actor: Actor[Sheet], attack: Attack) -> list[Action]:
    if attack.dice == 1:
        return []
    return [options.attack(actor, replace(attack, dice=attack.dice - 1), guard_dice=1)]


def _one_at_a_time(actor: Actor[Sheet], attack: Attack) -> list[Action]:
    """Against a foe so easy to hit that several attacks would do more than one."""
    if worth := tactics.worth_of_several(attack):
        return [replace(options.attack(actor, replace(attack, dice=1)), worth=worth)]
    return []


def _drained(content: Content, actor: Actor[Sheet], spell: Attack) -> list[Action]:
    if bearer := tactics.drain_bearer(content, actor):
        return [options.attack(actor, replace(spell, bearer=bearer))]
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
    return [options.feint(actor, feint, tactics.feint_worth(feint, attack))]


def _aids(content: Content, actor: Actor[Sheet], best: Attack | None) -> Iterator[Action]:
    for weighed in tactics.aids(content, actor, best):
        given = weighed.aid
        if isinstance(given, Cure):
            yield options.aid(given, weighed.dice, weighed.worth)
            continue
        healings = aid.healings(content, actor.world, actor.who)
        alike = [healing for healing in healings if healing.spell is given.spell]
        if len(alike) > 1:
            yield options.healing_of_any(alike, weighed.dice, weighed.worth)
        else:
            yield options.aid(given, weighed.dice, weighed.worth)
