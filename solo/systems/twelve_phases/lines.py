"""Each thing that a fighter can do, as an `Action`: its key, its wording and its worth."""

from functools import partial

from msgspec.structs import replace

from solo.model.odds import trial
from solo.model.options import Action, Laying, Ploy, best, worth_of
from solo.rulebook.combat import Actor
from solo.systems.twelve_phases import (
    equipment,
    features,
    harm,
    magic,
    manoeuvres,
    powers,
    progression,
    rolls,
    spellbook,
    tactics,
    totals,
)
from solo.systems.twelve_phases.attacks import Attack
from solo.systems.twelve_phases.boons import BOONS
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.magic import Casting
from solo.systems.twelve_phases.manoeuvres import Manoeuvre
from solo.systems.twelve_phases.powers import Turning
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spells import Spell
from solo.systems.twelve_phases.tables import WOUND_WORTH
from solo.systems.twelve_phases.tactics import Outlook
from solo.text.english import capitalised


def attack(attack: Attack, *, blind: bool = False) -> Action:
    action = _unweighed(attack)
    if blind:
        return action
    worth = tactics.attack_worth(attack)
    if not attack.attacker.is_hero:
        return replace(action, worth=worth)
    return replace(action, detail=_attack_detail(attack), trial=attack.trial(), worth=worth)


def _unweighed(attack: Attack) -> Action:
    return Action(
        _attack_key(attack),
        _attack_label(attack),
        partial(attack.play, WOUND_WORTH),
        goal="for the first to hit" if attack.volley else "to hit",
        kind="attack",
        name=attack.weapon.name,
        target=attack.target.id,
        plain=True,
    )


def defensive_attack(plain: Attack, outlook: Outlook | None) -> Action:
    """It takes 10 where that would hit in spite of the penalty."""
    rolled = plain.defensively()
    action = _wary(rolled.sure() or rolled, totals.defensive_bonus(plain.attacker), outlook)
    return replace(action, label=f"Fight {plain.target.name} defensively")


def expert_attack(parrying: Attack, outlook: Outlook | None) -> Action:
    chosen = parrying.sure() or parrying
    action = _wary(chosen, chosen.expertise, outlook)
    label = f"Fight {chosen.target.name} with expertise"
    return replace(action, key=f"expertise: {action.key}", label=label)


def _wary(attack: Attack, armour_class: int, outlook: Outlook | None) -> Action:
    """An attack that gives up something for armour class."""
    action = replace(_unweighed(attack), kind="manoeuvre", plain=False)
    if outlook is None:
        return action
    taking = f"takes {attack.taking}, " if attack.taking else ""
    detail = f"{taking}{attack.blow().amount} damage, +{armour_class} armour class"
    return replace(action, detail=detail, trial=attack.trial(), worth=outlook.defensive(attack))


def stunning_attack(stunning: Attack) -> Action:
    chosen = stunning.sure() or stunning
    dc, left = powers.stunning_dc(chosen.attacker), chosen.attacker.uses_left("stunning fist")
    action = attack(chosen)
    fails = 1 - trial(rolls.save, chosen.stun_save()).odds().chance
    is_idle = chosen.target.situation.has("stunned")
    return replace(
        action,
        detail=f"{chosen.blow().amount} damage, Fortitude {dc} or stunned, {left} left",
        # A round of the foe's is taken to be worth a round of such blows.
        worth=0 if is_idle else worth_of(action) * (1 + fails * chosen.attacker.speed),
        kind="manoeuvre",
        name="stunning fist",
        plain=False,
    )


def _attack_key(attack: Attack) -> str:
    manner = f"{attack.taking or 0} {attack.power} {1 if attack.smite else 0}"
    verb = "fend off" if attack.defensive else "attack"
    if attack.volley:
        verb = attack.volley.name
    elif attack.stunning:
        verb = "stun"
    return f"{verb} {attack.target.id}: {attack.weapon.name}, {manner}"


def _attack_label(attack: Attack) -> str:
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


def _attack_detail(attack: Attack) -> str:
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


def manoeuvre(manoeuvre: Manoeuvre, outlook: Outlook | None) -> Action:
    foe = manoeuvre.target
    if manoeuvre.name == "trip":
        effect = "prone, loses an action"
    else:
        effect = f"drops the {equipment.in_hand(manoeuvre.content, foe).name}"
    return Action(
        f"{manoeuvre.name} {foe.id}",
        f"{capitalised(manoeuvre.name)} {foe.name}",
        manoeuvre.play,
        detail=f"takes {manoeuvre.taking}, {effect}" if manoeuvre.taking else effect,
        trial=manoeuvre.trial(),
        worth=outlook.manoeuvre(manoeuvre) if outlook else None,
        kind="manoeuvre",
        name=manoeuvre.name,
        target=foe.id,
        # With no move to foil, all that it does is already in its worth.
        ploy=Ploy(foils=True) if foe.situation.warned else None,
    )


def feint(feint: Manoeuvre, outlook: Outlook | None) -> Action:
    foe = feint.target
    return Action(
        f"feint {foe.id}",
        f"Feint at {foe.name}",
        feint.play,
        cost=0,
        detail="takes only your move, and opens the way for your blow",
        trial=feint.trial(),
        worth=outlook.feint(feint) if outlook else None,
        kind="manoeuvre",
        name="feint",
        target=foe.id,
    )


def guard(actor: Actor[Sheet], worth: float) -> Action:
    return Action(
        "guard",
        "Guard",
        partial(manoeuvres.guard, actor),
        detail="shielded until your next action",
        worth=worth,
        kind="guard",
        name="guard",
        ploy=Ploy(guards=True, lays=(Laying(actor.who.id, "shielded"),)),
    )


def cast(casting: Casting) -> Action:
    spell, target = casting.spell, casting.target
    left = f"{spellbook.uses_left(casting.caster, spell)} left"
    on_whom = f" on {'yourself' if target is casting.caster else target.name}"
    ploy = None
    if laid := spell.affliction:
        each = [Laying(one.target.id, laid.condition, laid.rounds) for one in casting.on_each()]
        ploy = Ploy(lays=tuple(each))
    goal = _casting_goal(casting)
    return Action(
        f"cast {spell.key}: {target.id}",
        f"Cast {spell.name}{'' if spell.boon or spell.area else on_whom}",
        casting.play,
        detail=f"{spell.effect}, {left}",
        trial=casting.trial() if goal else None,
        goal=goal,
        worth=tactics.casting_worth(casting),
        kind="spell",
        name=spell.name,
        target=target.id,
        plain=spell.damage is not None,
        ploy=ploy,
    )


def _casting_goal(casting: Casting) -> str:
    """What a spell's odds are of. A cure that cannot fail shows none."""
    if casting.armour_roll():
        return "to cast it and beat the save" if casting.save_roll() else "to cast it"
    if not casting.spell.is_hostile:
        return ""
    return "to beat the save" if casting.save_roll() else "to hit"


def cure(content: Content, actor: Actor[Sheet], spell: Spell) -> Action:
    """The hero's healing spell, which asks on whom if more than one is hurt."""
    patients = magic.patients(actor.world, actor.who)
    each = [
        cast(magic.aim(content, actor.world, actor.who, spell, patient)) for patient in patients
    ]
    if len(each) == 1:
        return each[0]
    return replace(
        best(each),
        key=f"cast {spell.key}",
        label=f"Cast {spell.name}...",
        play=partial(magic.treat, content, actor.world, spell),
        target="",
    )


def rage(actor: Actor[Sheet], rivals: list[Action]) -> Action:
    """The `rivals` are the attacks and spells that could be made in its place."""
    blows = [worth_of(action) for action in rivals if action.kind != "spell"]
    spells = [worth_of(action) for action in rivals if action.kind == "spell"]
    bonus = progression.rage_bonus(actor.who.level)
    return Action(
        "rage",
        "Rage",
        partial(features.rage, actor),
        cost=0,
        detail=f"+{2 * bonus} Str and Con, -2 armour class, {actor.who.uses_left('rage')} left",
        worth=tactics.rage_worth(actor, best_attack=max(blows), best_spell=max(spells, default=0)),
        kind="manoeuvre",
        name="rage",
    )


def inspire(actor: Actor[Sheet]) -> Action:
    bonus = progression.courage_bonus(actor.who.level)
    return Action(
        "inspire",
        "Inspire courage",
        partial(features.inspire, actor),
        detail=f"+{bonus} to hit and damage, {actor.who.uses_left('inspire courage')} left",
        worth=tactics.inspire_worth(actor),
        kind="manoeuvre",
        name="inspire courage",
    )


def greatness(actor: Actor[Sheet]) -> Action:
    who, boon = actor.who, BOONS["greatness"]
    return Action(
        "greatness",
        "Inspire greatness",
        partial(powers.inspire_greatness, who),
        detail=f"{boon}, {who.uses_left('inspire courage')} left",
        worth=tactics.boon_worth(actor.world, who, boon),
        kind="manoeuvre",
        name="inspire greatness",
    )


def wild_shape(actor: Actor[Sheet], shape: str) -> Action:
    who = actor.who
    return Action(
        "wild shape",
        f"Become a {shape}",
        partial(powers.take_shape, who, shape),
        detail=f"{BOONS[shape]}, {who.uses_left('wild shape')} left",
        worth=tactics.boon_worth(actor.world, who, BOONS[shape]),
        kind="manoeuvre",
        name="wild shape",
    )


def turn_undead(turning: Turning) -> Action:
    foe = turning.target
    effect = "destroyed" if turning.destroys else f"hindered for {powers.TURNED_ROUNDS} rounds"
    hinders = Ploy(lays=(Laying(foe.id, "hindered", powers.TURNED_ROUNDS),))
    return Action(
        f"turn {foe.id}",
        f"Turn {foe.name}",
        turning.play,
        detail=f"{effect}, {turning.who.uses_left('turn undead')} left",
        trial=turning.trial(),
        worth=tactics.turning_worth(turning),
        kind="manoeuvre",
        name="turn",
        target=foe.id,
        ploy=None if turning.destroys else hinders,
    )


def healing_touch(actor: Actor[Sheet], hurt: list[Sheet]) -> Action:
    power = powers.healing_touch(actor.who)
    left = actor.who.uses_left(power)
    return Action(
        power,
        capitalised(power),
        partial(powers.touch, actor.world, actor.who),
        detail=f"heals up to {left}",
        worth=max(tactics.healing_worth(left, one) for one in hurt),
        kind="manoeuvre",
        name=power,
    )


def pick_up(content: Content, who: Sheet, weapon_name: str) -> Action:
    return Action(
        f"pick up {weapon_name}",
        f"Pick up the {weapon_name}",
        partial(harm.pick_up, who, weapon_name),
        worth=tactics.pick_up_worth(content, who, weapon_name),
        kind="manoeuvre",
        name="pick up",
    )


def recover(actor: Actor[Sheet]) -> Action:
    play = partial(harm.recover, actor)
    return Action("recover", "Recover", play, detail="you can only move", worth=0, name="recover")
