"""Each way to attack, as an `Action`: its key, its wording and its worth."""

from functools import partial

from msgspec.structs import replace

from solo.model.odds import trial
from solo.model.options import Action
from solo.rulebook.combat import Actor
from solo.systems.twelve_phases import blows, powers, rolls, tactics, totals
from solo.systems.twelve_phases.appraisal import Appraisal
from solo.systems.twelve_phases.attacks import Attack
from solo.systems.twelve_phases.sheet import Sheet
from solo.text.english import capitalised


def plain(actor: Actor[Sheet], attack: Attack) -> Action:
    """One that is meant only to do harm, with as much of its odds and worth as will be read."""
    action = unweighed(attack)
    if actor.blind:
        return action
    worth = tactics.attack_worth(attack)
    if not actor.reads_menu:
        return replace(action, worth=worth)
    return replace(action, detail=_detail(attack), trial=attack.trial(), worth=worth)


def unweighed(attack: Attack) -> Action:
    return Action(
        _key(attack),
        _label(attack),
        partial(blows.play, attack),
        goal="for the first to hit" if attack.volley else "to hit",
        kind="attack",
        name=attack.weapon.name,
        target=attack.target.id,
        plain=True,
    )


def defensive(attack: Attack, appraisal: Appraisal | None) -> Action:
    """It takes 10 where that would hit in spite of the penalty."""
    chosen = attack.defensively().surely()
    action = _wary(chosen, totals.defensive_bonus(attack.attacker), appraisal)
    return replace(action, label=f"Fight {attack.target.name} defensively")


def expert(parrying: Attack, appraisal: Appraisal | None) -> Action:
    chosen = parrying.surely()
    action = _wary(chosen, chosen.expertise, appraisal)
    label = f"Fight {chosen.target.name} with expertise"
    return replace(action, key=f"expertise: {action.key}", label=label)


def _wary(attack: Attack, armour_class: int, appraisal: Appraisal | None) -> Action:
    """An attack that gives up something for armour class."""
    action = replace(unweighed(attack), kind="manoeuvre", plain=False)
    if appraisal is None:
        return action
    taking = f"takes {attack.taking}, " if attack.taking else ""
    detail = f"{taking}{attack.blow().amount} damage, +{armour_class} armour class"
    return replace(action, detail=detail, trial=attack.trial(), worth=appraisal.defensive(attack))


def stunning(attack: Attack) -> Action:
    chosen, monk = attack.surely(), attack.attacker
    dc, left = powers.stunning_dc(monk), monk.uses_left("stunning fist")
    fails = 1 - trial(rolls.save, chosen.stun_save()).odds().chance
    is_idle = chosen.target.situation.has("stunned")
    return replace(
        unweighed(chosen),
        detail=f"{chosen.blow().amount} damage, Fortitude {dc} or stunned, {left} left",
        trial=chosen.trial(),
        # A round of the foe's is taken to be worth a round of such blows.
        worth=0 if is_idle else tactics.attack_worth(chosen) * (1 + fails * monk.speed),
        kind="manoeuvre",
        name="stunning fist",
        plain=False,
    )


def _key(attack: Attack) -> str:
    manner = f"{attack.taking or 0} {attack.power} {1 if attack.smite else 0}"
    verb = "fend off" if attack.defensive else "attack"
    if attack.volley:
        verb = attack.volley.name
    elif attack.stunning:
        verb = "stun"
    return f"{verb} {attack.target.id}: {attack.weapon.name}, {manner}"


def _label(attack: Attack) -> str:
    manner = []
    if attack.taking:
        manner.append(f"take {attack.taking}")
    if attack.volley:
        manner.append(attack.volley.name)
    if attack.stunning:
        manner.append("stunning fist")
    if attack.smite:
        manner.append("smite")
    if attack.power:
        manner.append(f"power attack {attack.power}")
    verb = f"{capitalised(', '.join(manner))} on" if manner else "Attack"
    return f"{verb} {attack.target.name}"


def _detail(attack: Attack) -> str:
    if attack.taking and not attack.chance():
        roll = attack.roll()
        return f"{attack.taking + roll.bonus} falls short of {roll.against}"
    blow = attack.blow()
    detail = f"{attack.weapon.name}, {blow.amount} damage"
    if attack.volley:
        each = [str(one.blow().amount) for one in attack.sequence()]
        detail = f"{attack.weapon.name}, {' then '.join(each)} damage"
    if attack.expertise:
        detail += f", +{attack.expertise} armour class"
    if blow.sneak_attack:
        detail += f" and sneak {blow.sneak_attack}"
    if attack.smite:
        detail += f", {attack.attacker.uses_left('smite')} left"
    return detail
