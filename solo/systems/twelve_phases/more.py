"""Every action of the hero's on every target: as one list, and by way of questions."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from solo.model.options import Action
from solo.model.play import Play
from solo.rulebook.combat import Actor
from solo.rulebook.tactics import standing_foes
from solo.systems.twelve_phases import (
    attacks,
    features,
    harm,
    lines,
    magic,
    manoeuvres,
    powers,
    spellbook,
    tactics,
)
from solo.systems.twelve_phases.attacks import Attack
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spells import Spell
from solo.systems.twelve_phases.tactics import Outlook
from solo.text.english import capitalised


def usual_attack(content: Content, actor: Actor[Sheet], foe: Sheet) -> Attack:
    """A plain attack with the weapon last used. Until one has been, it is with the best."""
    world, hero = actor.world, actor.who
    ready = attacks.ready_weapons(content, hero)
    # Fists are often a makeshift, and are not kept to once there is something better.
    held = [one for one in ready if one.name == hero.in_fight.wielding and not one.unarmed]
    weapon = held[0] if held else tactics.best_attack(content, world, hero, [foe]).weapon
    return attacks.line_up(content, world, hero, weapon, foe)


def manoeuvres_on(actor: Actor[Sheet], attack: Attack, outlook: Outlook | None) -> list[Action]:
    """Those that can be tried on an attack's target, in its place."""
    trip = manoeuvres.trip(attack.content, actor, attack.target)
    disarm = manoeuvres.disarm(attack.content, actor, attack.weapon, attack.target)
    return [lines.manoeuvre(one, outlook) for one in (trip, disarm) if one]


def _feats_on(actor: Actor[Sheet], attack: Attack, outlook: Outlook | None) -> list[Action]:
    """What only some heroes can try on an attack's target."""
    found = []
    if feint := manoeuvres.feint(attack.content, actor, attack.weapon, attack.target):
        found.append(lines.feint(feint, outlook))
    if turning := powers.turning(actor.world, actor.who, attack.target):
        found.append(lines.turn_undead(turning))
    return found


def all_actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """Whatever has a target. The rest is always on the menu."""
    if harm.is_recovering(actor):
        return []
    world, hero = actor.world, actor.who
    found = []
    for foe in standing_foes(world, hero):
        usual = usual_attack(content, actor, foe)
        outlook = tactics.outlook(actor, usual)
        found += _ways(usual, outlook)
        for weapon in attacks.ready_weapons(content, hero):
            if weapon != usual.weapon:
                ways = _ways(attacks.line_up(content, world, hero, weapon, foe), outlook)
                found += [replace(way, label=f"{way.label} ({weapon.name})") for way in ways]
        found += manoeuvres_on(actor, usual, outlook) + _feats_on(actor, usual, outlook)
    for spell in magic.usable_spells(content, world, hero):
        found += _castings(content, actor, spell)
    return found


def _ways(attack: Attack, outlook: Outlook | None) -> list[Action]:
    """Each way to use one weapon on one foe, the plainest first."""
    variants = attack.variants()
    if features.may_smite(attack.attacker, attack.weapon):
        variants += attack.smiting().variants()
    if volley := attack.as_volley():
        variants += [way for way in (volley, volley.sure()) if way]
    found = [*map(lines.attack, variants), lines.defensive_attack(attack, outlook)]
    if parrying := attack.with_expertise():
        found.append(lines.expert_attack(parrying, outlook))
    if stunning := attack.to_stun():
        found.append(lines.stunning_attack(stunning))
    return found


def _castings(content: Content, actor: Actor[Sheet], spell: Spell) -> list[Action]:
    world, hero = actor.world, actor.who
    targets = magic.targets_of(world, hero, spell)
    return [lines.cast(magic.aim(content, world, hero, spell, target)) for target in targets]


def ask(content: Content, actor: Actor[Sheet]) -> Play[None]:
    """Ask for a weapon, a spell or a manoeuvre, and then for whatever else it needs."""
    world, hero = actor.world, actor.who
    options = []
    for weapon in attacks.ready_weapons(content, hero):
        damage = f"{harm.weapon_damage(content, hero, weapon)} damage"
        at_whom = partial(_ask_at_whom, content, actor, weapon)
        options.append(_question(f"weapon {weapon.name}", weapon.name, at_whom, damage))
    for spell in magic.usable_spells(content, world, hero):
        castings = _castings(content, actor, spell)
        on_whom = partial(_ask_or_take, actor, "On whom?", castings[:1] if spell.area else castings)
        left = f"{spell.effect}, {spellbook.uses_left(hero, spell)} left"
        options.append(_question(f"spell {spell.key}", spell.name, on_whom, left))
    tricks = []
    for foe in standing_foes(world, hero):
        usual = usual_attack(content, actor, foe)
        outlook = tactics.outlook(actor, usual)
        tricks += manoeuvres_on(actor, usual, outlook) + _feats_on(actor, usual, outlook)
    for name in ("trip", "disarm", "feint", "turn"):
        # Even a lone target is asked for, so that the odds are seen before the action is spent.
        if each := [trick for trick in tricks if trick.name == name]:
            options.append(_question(name, name, partial(actor.submenu, "Whom?", each)))
    yield from actor.submenu("With what?", options)


def _question(key: str, label: str, ask: Callable[[], Play[None]], detail: str = "") -> Action:
    return Action(key, capitalised(label), ask, cost=0, detail=detail)


def _ask_or_take(actor: Actor[Sheet], question: str, options: list[Action]) -> Play[None]:
    if len(options) == 1:
        yield from actor.take(options[0])
    else:
        yield from actor.submenu(question, options)


def _ask_at_whom(content: Content, actor: Actor[Sheet], weapon: Weapon) -> Play[None]:
    options = []
    for foe in standing_foes(actor.world, actor.who):
        attack = attacks.line_up(content, actor.world, actor.who, weapon, foe)
        how = partial(actor.submenu, "How?", _ways(attack, tactics.outlook(actor, attack)))
        options.append(replace(lines.attack(attack), label=foe.name, play=how, cost=0, kind=None))
    return _ask_or_take(actor, "At whom?", options)
