"""A turn's short menu: the few sensible things to do. Foes and allies take the one worth most."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from solo.model.options import Option
from solo.rulebook.menus import MORE, shortened
from solo.rulebook.tactics import standing_foes
from solo.systems.action_dice import aid, ground, magic, splits, tactics
from solo.systems.action_dice.arms import UNARMED
from solo.systems.action_dice.attacks import Attack
from solo.systems.action_dice.rolls import in_words
from solo.systems.action_dice.sheet import ACTION_DICE
from solo.systems.action_dice.turn import Deeds
from solo.text.english import capitalised, counted, listed
from solo.text.names import key

_ALL = ("", "your last die", "both dice", "all three dice")
_SOME = ("", "one", "two")
_ALTERNATIVES = 2
_MOST_LINES = 5
_LIKELY = 0.7
_STALEMATE = 20
"""The round from which a hero who can hit nobody may give up, and healing leaves the menu."""


def options(deeds: Deeds) -> list[Option]:
    setting, world, who, dice = deeds.setting, deeds.world, deeds.who, deeds.turn.actions
    weighed = [
        pair
        for attacker in tactics.attackers(world, who)
        for pair in tactics.ranked(setting, world, attacker, dice)
    ]
    weighed.sort(key=lambda pair: -pair[0])
    attacks = [attack for _, attack in weighed]
    best = attacks[0] if attacks else None
    hopeless = not weighed or weighed[0][0] <= tactics.HOPELESS
    # A die left over, or a charge, that cannot hit is better spent on anything else.
    if best and hopeless and (dice < ACTION_DICE or best.running):
        attacks = []
    aids = list(_aids(deeds, best))
    found = [*_attacks(deeds, attacks), *aids, *_spells(deeds, best)]
    guard = Option("guard", f"Guard with {_ALL[dice]}", partial(deeds.guard, dice), worth=0)
    if hopeless:
        found = [*_advance(deeds), guard, *found]
    elif attacks[0].running:
        found += _advance(deeds)
    elif dice < ACTION_DICE:
        found.append(guard)
    if not who.is_hero:
        return found
    if attacks and hopeless and deeds.fight.round >= _STALEMATE:
        found.append(Option("give up", "Give up the fight", deeds.give_up, worth=0.01))
    more = Option(MORE, "Another split...", partial(splits.ask, deeds), worth=-1)
    return [*shortened(found, [*found[:2], *aids], _MOST_LINES), more]


def _attacks(deeds: Deeds, attacks: Sequence[Attack]) -> Iterator[Option]:
    """The best attack in its sensible splits, and then the best few others."""
    if not attacks:
        return
    best, who, dice = attacks[0], deeds.who, deeds.turn.actions
    others = _alternatives(attacks)
    # With one foe, and one weapon in hand that is worth using, there is no need to name either.
    wielded = not best.weapon.magical and best.weapon is not UNARMED
    obvious = wielded and not (others or standing_foes(deeds.world, who)[1:])
    line = partial(_line, deeds, obvious)
    whole = tactics.worth(best)
    yield line(best, whole)
    if dice > 1:
        careful = replace(best, dice=dice - 1)
        if (worth := tactics.worth(careful)) > tactics.HOPELESS:
            yield line(careful, worth * (1.5 if who.hp * 3 <= who.max_hp else 1.25), guard=1)
        if (worth := tactics.best_use(best, dice)) > whole + 0.1:
            yield line(replace(best, dice=1), worth)
    for other in others:
        yield line(other, tactics.worth(other))
    spell = next((attack for attack in attacks if attack.weapon.magical), None)
    if spell and (bearers := magic.bearers(deeds.setting, deeds.world, who)):
        # Nobody is volunteered for a friend's spell, but a helpless foe is.
        bearer = next((one for one in bearers if one.side != who.side), who)
        drained = replace(spell, bearer=bearer)
        if drained.trial().odds().chance >= spell.trial().odds().chance + 0.1:
            yield _line(deeds, False, drained, tactics.worth(drained))


def _alternatives(attacks: Sequence[Attack]) -> list[Attack]:
    """The best attack on each other kind of foe, and with each other weapon worth carrying."""
    shown = [attacks[0]]
    for attack in attacks[1:]:
        covered = [target for one in shown for target in one.targets]
        new_target = all(attack.targets[0] is not target for target in covered)
        new_weapon = all(attack.weapon != one.weapon for one in shown)
        chosen_for_it = attack.weapon is not UNARMED
        if new_target or (new_weapon and chosen_for_it and attack.trial().odds().chance):
            shown.append(attack)
        if len(shown) > _ALTERNATIVES:
            break
    return shown[1:]


def _line(deeds: Deeds, obvious: bool, attack: Attack, worth: float, guard: int = 0) -> Option:
    dice, kept = attack.dice, deeds.turn.actions - attack.dice - guard
    rest = f", guard with {_SOME[guard]}" if guard else f", keep {_SOME[kept]}" if kept else ""
    if obvious and not rest:
        label = f"{_ALL[dice]} on the attack"
    elif obvious:
        label = f"Attack with {_SOME[dice]}{rest}"
    else:
        label = f"{attack.weapon.title} at {_whom(attack)}: {in_words(dice)}{rest}"
    name = f"{key(attack.weapon.title)} at {attack.targets[0].id}, {dice}+{guard}"
    detail = "at a run," if attack.running else ""
    if attack.bearer:
        name, detail = f"{name}, drain", "1d6 damage,"
        label += f", {magic.drain_label(deeds.who, attack.bearer)}"
    play = partial(deeds.attack, attack, guard)
    return Option(
        name, capitalised(label), play, detail, attack.trial(), splits.goal(attack), worth
    )


def _whom(attack: Attack) -> str:
    names = [target.name for target in attack.targets]
    if len(names) == len(standing_foes(attack.world, attack.attacker)) == 2:
        return "both foes"
    return f"{len(names)} foes" if names[2:] else listed(names)


def _left_for_attacks(best: Attack | None, dice: int) -> float:
    return tactics.best_use(best, dice) if best else 0


def _aids(deeds: Deeds, best: Attack | None) -> Iterator[Option]:
    """Each cure of one's own, and the most pressing other help, on the fewest dice that suffice."""
    setting, world, who, most = deeds.setting, deeds.world, deeds.who, deeds.turn.actions
    cures = list(aid.cures(setting, world, who))
    own = [cure for cure in cures if cure.patient is who]
    others: list[aid.Cure | aid.Healing] = [cure for cure in cures if cure.patient is not who]
    # A healer who could outlast every blow would otherwise keep the fight going for ever.
    if deeds.fight.round < _STALEMATE:
        others += aid.healings(setting, world, who)
    for given in (*own, *sorted(others, key=lambda one: one.relief)[-1:]):
        dice = next((n for n in range(1, most) if given.trial(n).odds().chance >= _LIKELY), most)
        check = given.trial(dice)
        if chance := check.odds().chance:
            worth = chance * given.relief + _left_for_attacks(best, most - dice)
            label, play = f"{given.label}: {in_words(dice)}", partial(deeds.aid, given, dice)
            yield Option(given.key, label, play, trial=check, worth=worth)


def _spells(deeds: Deeds, best: Attack | None) -> Iterator[Option]:
    setting, world, who = deeds.setting, deeds.world, deeds.who
    if setting.can_cast(who, "counterspell") and not who.stance.ward_points:
        casters = [foe for foe in standing_foes(world, who) if foe.spells]
        if any(weapon.magical for foe in casters for weapon in setting.weapons_of(foe)):
            # In proportion to the attack that follows, or two casters would ward for ever.
            worth = 1.8 * (_left_for_attacks(best, deeds.turn.actions - 1) - 2 * tactics.HOPELESS)
            play = partial(deeds.counterspell, 1)
            yield Option("counterspell", "Counterspell: one die", play, worth=worth)
    if magic.can_summon(setting, world, who):
        prospects = tactics.ranked(setting, world, magic.new_monster(who), ACTION_DICE)
        worth = max([worth for worth, _ in prospects], default=0) / (1 if who.hp > 6 else 4)
        yield Option("summon", "Summon a monster: one die", deeds.summon, worth=worth)


def _advance(deeds: Deeds) -> Iterator[Option]:
    who, dice = deeds.who, deeds.turn.actions
    apart = ground.gap(who, tactics.nearest(deeds.world, who)) - ground.REACH
    if (steps := min(apart, ground.longest_move(who))) > 0:
        label = f"{'Run' if steps > who.walk else 'Walk'} closer, and guard with {_ALL[dice]}"
        play = partial(deeds.move, steps, dice)
        yield Option("advance", label, play, counted(steps, "square"), worth=1)
