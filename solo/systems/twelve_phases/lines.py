"""Each thing but an attack that a fighter can do, as an `Action`: its key, wording and worth."""

from functools import partial

from msgspec.structs import replace

from solo.model.options import Action, Laying, Ploy, worth_of
from solo.rulebook.combat import Actor
from solo.systems.twelve_phases import (
    features,
    harm,
    magic,
    manoeuvres,
    powers,
    progression,
    spellbook,
    tactics,
)
from solo.systems.twelve_phases.appraisal import Appraisal
from solo.systems.twelve_phases.boons import BOONS
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.magic import Casting
from solo.systems.twelve_phases.manoeuvres import Disarm, Feint, Trip
from solo.systems.twelve_phases.powers import Turning
from solo.systems.twelve_phases.sheet import Sheet
from solo.text.english import capitalised


def manoeuvre(manoeuvre: Trip | Disarm, appraisal: Appraisal | None) -> Action:
    foe = manoeuvre.target
    action = Action(
        f"{manoeuvre.name} {foe.id}",
        f"{capitalised(manoeuvre.name)} {foe.name}",
        manoeuvre.play,
        kind="manoeuvre",
        name=manoeuvre.name,
        target=foe.id,
        # With no move to foil, all that it does is already in its worth.
        ploy=Ploy(foils=True) if foe.situation.warned else None,
    )
    if appraisal is None:
        return action
    detail = "prone, loses an action"
    if isinstance(manoeuvre, Disarm):
        detail = f"drops the {manoeuvre.held.weapon.name}"
    if manoeuvre.taking:
        detail = f"takes {manoeuvre.taking}, {detail}"
    trial = manoeuvre.trial()
    worth = trial.odds().chance * appraisal.gain_from(manoeuvre)
    return replace(action, detail=detail, trial=trial, worth=worth)


def feint(feint: Feint, appraisal: Appraisal | None) -> Action:
    foe, trial = feint.target, feint.trial()
    return Action(
        f"feint {foe.id}",
        f"Feint at {foe.name}",
        feint.play,
        cost=0,
        detail="takes only your move, and opens the way for your blow",
        trial=trial,
        worth=appraisal.feint(trial.odds().chance) if appraisal else None,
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


def cast(actor: Actor[Sheet], casting: Casting) -> Action:
    spell, target = casting.spell, casting.target
    on_whom = f" on {'yourself' if target is casting.caster else target.name}"
    ploy = None
    if laid := spell.affliction:
        each = [Laying(one.target.id, laid.condition, laid.rounds) for one in casting.on_each()]
        ploy = Ploy(lays=tuple(each))
    action = Action(
        f"cast {spell.key}: {target.id}",
        f"Cast {spell.name}{'' if spell.boon or spell.area else on_whom}",
        casting.play,
        worth=None if actor.blind else tactics.casting_worth(casting),
        kind="spell",
        name=spell.name,
        target=target.id,
        plain=spell.damage is not None,
        ploy=ploy,
    )
    if not actor.reads_menu:
        return action
    detail = f"{spell.effect}, {spellbook.uses_left(casting.caster, spell)} left"
    goal = _casting_goal(casting)
    return replace(action, detail=detail, trial=casting.trial() if goal else None, goal=goal)


def _casting_goal(casting: Casting) -> str:
    """What a spell's odds are of. A cure that cannot fail shows none."""
    if casting.armour_roll():
        return "to cast it and beat the save" if casting.has_save else "to cast it"
    if not casting.spell.is_hostile:
        return ""
    return "to beat the save" if casting.has_save else "to hit"


def cure_for_any(actor: Actor[Sheet], best: Casting) -> Action:
    """A healing spell that asks on whom, and is worth as much as its best casting."""
    spell = best.spell
    return replace(
        cast(actor, best),
        key=f"cast {spell.key}",
        label=f"Cast {spell.name}...",
        play=partial(magic.treat, best.content, actor.world, spell),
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
