"""A turn's actions: a short menu, and the long way to everything else."""

from collections.abc import Callable
from functools import partial

from solo.model.options import Action, More, Pick, best_first, worth_of
from solo.model.play import Play
from solo.rulebook.combat import MORE, Actor
from solo.rulebook.menus import decide, shortened
from solo.rulebook.tactics import standing_foes
from solo.systems.twelve_phases import attacks, features, harm, magic, progression, tactics
from solo.systems.twelve_phases.attacks import Attack
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.magic import Casting
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spells import Spell
from solo.text.english import capitalised

_LINES = 4


def actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """The best attack, whatever is rare or urgent, and as much else as a short menu holds."""
    if harm.is_recovering(actor):
        recover = partial(harm.recover, actor)
        return [Action("recover", "Recover", recover, detail="you can only move", worth=0)]
    who = actor.who
    targets = tactics.targets(actor)
    best_attack, *other_attacks = tactics.best_attacks(content, actor, targets)
    first = _attack(best_attack)
    others = [_attack(attack) for attack in other_attacks]
    harming, healing = _spells(content, actor, targets)

    special = healing[:1]
    if features.may_smite(who, best_attack.weapon):
        special.append(_attack(tactics.best_smite(best_attack)))
    if features.may_rage(who):
        special.append(_rage(actor, best_attack=first, spells=[*harming, *healing]))
    if features.may_inspire(who):
        special.append(_inspire(actor))
    special += [_pick_up(content, who, name) for name in who.in_fight.dropped]

    if not who.is_hero:
        return [first, *others, *harming, *special]
    every_line = [first, _attack(best_attack.plain()), *others, *harming, *special]
    lines = shortened(every_line, kept=[first, *harming[:1], *special], lines=_LINES)
    if _has_more(content, actor):
        label = "Another weapon, spell or target..."
        lines.append(More(MORE, label, partial(_more, content, actor)))
    return lines


def _attack(attack: Attack) -> Action:
    manner = []
    if attack.taking:
        manner.append(f"take {attack.taking}")
    if attack.smite:
        manner.append("smite")
    if attack.power:
        manner.append(f"power attack {attack.power}")
    verb = f"{capitalised(', '.join(manner))} on" if manner else "Attack"
    return Action(
        _attack_key(attack),
        f"{verb} {attack.target.name}",
        partial(attack.play, tactics.WOUND_WORTH),
        detail=_attack_detail(attack),
        trial=attack.trial(),
        goal="to hit",
        worth=tactics.attack_worth(attack),
    )


def _attack_key(attack: Attack) -> str:
    manner = f"{attack.taking or 0} {attack.power} {1 if attack.smite else 0}"
    return f"attack {attack.target.id}: {attack.weapon.name}, {manner}"


def _attack_detail(attack: Attack) -> str:
    detail = f"{attack.weapon.name} {attack.damage()}"
    if sneak_dice := attack.sneak_attack():
        detail += f" and sneak {sneak_dice}"
    return detail


def _usable_spells(content: Content, actor: Actor[Sheet]) -> list[Spell]:
    """The spells that harm, and those that heal if anyone is hurt."""
    return [
        spell
        for spell in magic.ready_spells(content, actor.who)
        if spell.damage or (spell.healing and magic.patients(actor.world, actor.who))
    ]


def _spells(
    content: Content, actor: Actor[Sheet], foes: list[Sheet]
) -> tuple[list[Action], list[Action]]:
    """The spells that harm and those that heal, each on its best target, and the best first."""
    harming, healing = [], []
    for spell in _usable_spells(content, actor):
        if spell.healing:
            patients = magic.patients(actor.world, actor.who)
            healing.append(_cast(tactics.best_casting(content, actor.who, spell, patients)))
        else:
            harming.append(_cast(tactics.best_casting(content, actor.who, spell, foes)))
    return best_first(harming), best_first(healing)


def _cast(casting: Casting) -> Action:
    spell, target = casting.spell, casting.target
    key = f"cast {spell.key}: {target.id}"
    label = f"Cast {spell.name} on {'yourself' if target is casting.caster else target.name}"
    left = f"{magic.uses_left(casting.caster, spell)} left"
    effect = f"heals {spell.healing}" if spell.healing else str(spell.damage)
    goal = _casting_goal(casting)
    return Action(
        key,
        label,
        casting.play,
        detail=f"{effect}, {left}",
        trial=casting.trial() if goal else None,
        goal=goal,
        worth=tactics.casting_worth(casting),
    )


def _casting_goal(casting: Casting) -> str:
    """What a spell's odds are of. A cure that cannot fail shows none."""
    if casting.armour_roll():
        return "to cast it and beat the save" if casting.save_roll() else "to cast it"
    if casting.spell.healing:
        return ""
    return "to beat the save" if casting.save_roll() else "to hit"


def _rage(actor: Actor[Sheet], *, best_attack: Action, spells: list[Action]) -> Action:
    return Action(
        "rage",
        "Rage",
        partial(features.rage, actor),
        cost=0,
        detail=f"costs no action, {actor.who.uses_left('rage')} left",
        worth=tactics.rage_worth(
            actor,
            best_attack=worth_of(best_attack),
            best_spell=max(map(worth_of, spells), default=0),
        ),
    )


def _inspire(actor: Actor[Sheet]) -> Action:
    bonus = progression.courage_bonus(actor.who.level)
    return Action(
        "inspire",
        "Inspire courage",
        partial(features.inspire, actor),
        detail=f"+{bonus} to hit and damage, {actor.who.uses_left('inspire courage')} left",
        worth=tactics.inspire_worth(actor),
    )


def _pick_up(content: Content, who: Sheet, weapon_name: str) -> Action:
    return Action(
        f"pick up {weapon_name}",
        f"Pick up the {weapon_name}",
        partial(harm.pick_up, who, weapon_name),
        worth=tactics.pick_up_worth(content, who, weapon_name),
    )


def _has_more(content: Content, actor: Actor[Sheet]) -> bool:
    """Whether the long way has anything that the short menu may lack."""
    who = actor.who
    return (
        len(attacks.ready_weapons(content, who)) > 1
        or len(standing_foes(actor.world, who)) > 1
        or len(_usable_spells(content, actor)) > 0
        or who.has("power attack")
    )


def _more(content: Content, actor: Actor[Sheet]) -> Play[None]:
    """Ask for a weapon or a spell, and then for whatever else it needs."""
    who = actor.who
    options: list[Pick[Callable[[], Play[Action]]]] = []
    for weapon in attacks.ready_weapons(content, who):
        ask = partial(_choose_attack, content, actor, weapon)
        damage = str(harm.weapon_damage(content, who, weapon))
        options.append(Pick(f"weapon {weapon.name}", capitalised(weapon.name), ask, detail=damage))
    for spell in _usable_spells(content, actor):
        ask = partial(_choose_casting, content, actor, spell)
        left = f"{magic.uses_left(who, spell)} left"
        options.append(Pick(f"spell {spell.key}", spell.name, ask, detail=left))
    chosen = yield from decide(who, "With what?", options)
    action = yield from chosen.value()
    yield from actor.take(action)


def _choose_attack(content: Content, actor: Actor[Sheet], weapon: Weapon) -> Play[Action]:
    who = actor.who
    foes = standing_foes(actor.world, who)
    options = [_target(attacks.line_up(content, actor, weapon, foe)) for foe in foes]
    chosen = yield from decide(who, "At whom?", options)
    attack = chosen.value
    variants = attack.variants()
    if features.may_smite(who, weapon):
        variants += attack.smiting().variants()
    return (yield from decide(who, "How?", [_attack(variant) for variant in variants]))


def _target(attack: Attack) -> Pick[Attack]:
    return Pick(
        _attack_key(attack),
        attack.target.name,
        attack,
        detail=_attack_detail(attack),
        trial=attack.trial(),
        goal="to hit",
        worth=tactics.attack_worth(attack),
    )


def _choose_casting(content: Content, actor: Actor[Sheet], spell: Spell) -> Play[Action]:
    world, who = actor.world, actor.who
    targets = magic.patients(world, who) if spell.healing else standing_foes(world, who)
    options = [_cast(Casting(content, who, spell, target)) for target in targets]
    return decide(who, "On whom?", options)
