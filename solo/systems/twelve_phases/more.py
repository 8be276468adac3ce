"""Every action of the hero's on every target: as one list, and by way of questions."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from solo.model.options import Action
from solo.model.play import Play
from solo.rulebook.combat import Actor
from solo.rulebook.tactics import standing_foes
from solo.systems.twelve_phases import (
    attack_lines,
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
from solo.systems.twelve_phases.appraisal import Appraisal, appraise
from solo.systems.twelve_phases.attacks import Attack
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.numbers import Numbers, numbers_of
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spells import Spell
from solo.systems.twelve_phases.wielding import Wielded
from solo.text.english import capitalised


def usual_attack(content: Content, actor: Actor[Sheet], numbers: Numbers, foe: Sheet) -> Attack:
    """A plain attack with the weapon last used. Until one has been, it is with the best."""
    world, hero = actor.world, actor.who
    for wielded in numbers.ready:
        # Fists are often a makeshift, and are not kept to once there is something better.
        if wielded.weapon.name == hero.in_fight.wielding and not wielded.weapon.unarmed:
            return attacks.line_up(content, world, hero, wielded, foe)
    return tactics.most_promising(attacks.line_up_each(content, world, hero, numbers.ready, foe))


def all_actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """Whatever has a target. The rest is always on the menu."""
    if harm.is_recovering(actor):
        return []
    world, hero = actor.world, actor.who
    numbers = numbers_of(content, hero)
    found = []
    for foe in standing_foes(world, hero):
        usual = usual_attack(content, actor, numbers, foe)
        appraisal = appraise(actor, usual)
        found += _ways(actor, usual, appraisal)
        for other in attacks.line_up_each(content, world, hero, numbers.ready, foe):
            if other.weapon != usual.weapon:
                for way in _ways(actor, other, appraisal):
                    found.append(replace(way, label=f"{way.label} ({other.weapon.name})"))
        found += _tricks(usual, appraisal)
    for spell in magic.usable_spells(content, world, hero):
        found += _castings(content, actor, spell)
    return found


def _ways(actor: Actor[Sheet], attack: Attack, appraisal: Appraisal | None) -> list[Action]:
    """Each way to use one weapon on one foe, the plainest first."""
    variants = attack.variants()
    if features.may_smite(attack.attacker, attack.weapon):
        variants += attack.smiting().variants()
    if volley := attack.as_volley():
        variants += [way for way in (volley, volley.sure()) if way]
    found = [attack_lines.plain(actor, variant) for variant in variants]
    found.append(attack_lines.defensive(attack, appraisal))
    if parrying := attack.with_expertise():
        found.append(attack_lines.expert(parrying, appraisal))
    if stunning := attack.to_stun():
        found.append(attack_lines.stunning(stunning))
    return found


def _tricks(attack: Attack, appraisal: Appraisal | None) -> list[Action]:
    """What else can be tried on an attack's target, spells aside."""
    found = [lines.manoeuvre(one, appraisal) for one in manoeuvres.in_place_of(attack)]
    if feint := manoeuvres.feint_before(attack):
        found.append(lines.feint(feint, appraisal))
    if turning := powers.turning(attack.world, attack.attacker, attack.target):
        found.append(lines.turn_undead(turning))
    return found


def _castings(content: Content, actor: Actor[Sheet], spell: Spell) -> list[Action]:
    world, hero = actor.world, actor.who
    targets = magic.targets_of(world, hero, spell)
    return [lines.cast(actor, magic.aim(content, world, hero, spell, one)) for one in targets]


def ask(content: Content, actor: Actor[Sheet]) -> Play[None]:
    """Ask for a weapon, a spell or a manoeuvre, and then for whatever else it needs."""
    world, hero = actor.world, actor.who
    numbers = numbers_of(content, hero)
    options = []
    for wielded in numbers.ready:
        name = wielded.weapon.name
        at_whom = partial(_ask_at_whom, content, actor, wielded)
        options.append(_question(f"weapon {name}", name, at_whom, f"{wielded.damage} damage"))
    for spell in magic.usable_spells(content, world, hero):
        on_whom = partial(_ask_on_whom, content, actor, spell)
        left = f"{spell.effect}, {spellbook.uses_left(hero, spell)} left"
        options.append(_question(f"spell {spell.key}", spell.name, on_whom, left))
    tricks = []
    for foe in standing_foes(world, hero):
        usual = usual_attack(content, actor, numbers, foe)
        tricks += _tricks(usual, appraise(actor, usual))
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


def _ask_on_whom(content: Content, actor: Actor[Sheet], spell: Spell) -> Play[None]:
    castings = _castings(content, actor, spell)
    return _ask_or_take(actor, "On whom?", castings[:1] if spell.area else castings)


def _ask_at_whom(content: Content, actor: Actor[Sheet], wielded: Wielded) -> Play[None]:
    options = []
    for foe in standing_foes(actor.world, actor.who):
        attack = attacks.line_up(content, actor.world, actor.who, wielded, foe)
        line, how = attack_lines.plain(actor, attack), partial(_ask_how, actor, attack)
        options.append(replace(line, label=foe.name, play=how, cost=0, kind=None))
    return _ask_or_take(actor, "At whom?", options)


def _ask_how(actor: Actor[Sheet], attack: Attack) -> Play[None]:
    return actor.submenu("How?", _ways(actor, attack, appraise(actor, attack)))
