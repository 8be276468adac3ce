"""A turn's menu, which keeps its lines in one order, and the few that a foe or an ally weighs."""

from functools import partial

from solo.model.options import Action, More, best
from solo.rulebook.combat import MORE, Actor
from solo.rulebook.tactics import standing_foes
from solo.systems.twelve_phases import (
    attacks,
    features,
    harm,
    lines,
    magic,
    manoeuvres,
    more,
    powers,
    spellbook,
    tactics,
    totals,
)
from solo.systems.twelve_phases.attacks import Attack
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spells import Spell

_MOST_LINES = 7
"""Past this many, trip and disarm are left to the further questions."""


def actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    if harm.is_recovering(actor):
        return [lines.recover(actor)]
    if actor.who.is_hero:
        return _heros_menu(content, actor)
    return _best_of_each_kind(content, actor)


def _heros_menu(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """Every line is aimed at the foe whom the hero last went for, or else at the first."""
    world, hero = actor.world, actor.who
    foes = standing_foes(world, hero)
    foe = next((one for one in foes if one.id == hero.in_fight.facing), foes[0])
    attack = more.usual_attack(content, actor, foe)
    outlook = tactics.outlook(actor, attack)

    ways = [attack]
    if taken := attack.taken():
        ways.append(taken)
    if volley := attack.as_volley():
        ways.append(volley.sure() or volley)
    menu = [lines.attack(way, blind=actor.blind) for way in ways]
    menu.append(_wary_attack(attack, outlook))
    menu.append(lines.guard(actor, outlook.guard() if outlook else 0))
    spells = _spells(content, actor, foe)
    own = _powers(content, actor, attack, menu + spells) + _heros_powers(actor, attack, outlook)
    # There is room for spells or for manoeuvres, and the rest are one question away.
    tricks = more.manoeuvres_on(actor, attack, outlook)
    known = spellbook.known_spells(content, hero)
    is_caster = any(spell.effect for spell in known)
    is_crowded = is_caster or len(menu) + len(tricks) + len(own) > _MOST_LINES
    hidden = [trick for trick in tricks if is_crowded and not _is_a_speciality(hero, trick)]
    menu += spells + [trick for trick in tricks if trick not in hidden] + own

    label = "Another weapon, spell or target..."
    detail = ", ".join(f"or {trick.name}" for trick in hidden)
    menu.append(More(MORE, label, partial(more.ask, content, actor), detail=detail))
    return menu


def _is_a_speciality(hero: Sheet, trick: Action) -> bool:
    return hero.has("improved trip" if trick.name == "trip" else "improved disarm")


def _wary_attack(attack: Attack, outlook: tactics.Outlook | None) -> Action:
    """Expertise is the better bargain, once it can give as much armour class."""
    parrying = attack.with_expertise()
    if parrying and parrying.expertise >= totals.defensive_bonus(attack.attacker):
        return lines.expert_attack(parrying, outlook)
    return lines.defensive_attack(attack, outlook)


def _spells(content: Content, actor: Actor[Sheet], foe: Sheet) -> list[Action]:
    """One that harms, one that afflicts or helps, and one that heals if anyone is hurt.

    Of an adventure's own spells only the first is in the running, as its author ordered them.
    """
    world, hero = actor.world, actor.who
    usable = magic.usable_spells(content, world, hero)

    def in_the_running(spells: list[Spell]) -> list[Spell]:
        own = [spell for spell in spells if not spell.is_standard]
        return own[:1] + [spell for spell in spells if spell.is_standard]

    def cast(spell: Spell) -> Action:
        return lines.cast(magic.aim(content, world, hero, spell, hero if spell.boon else foe))

    harming = in_the_running([spell for spell in usable if spell.damage])
    healing = in_the_running([spell for spell in usable if spell.healing])
    afflicting = [spell for spell in usable if spell.affliction]
    others = [spell for spell in usable if spell.boon]
    others += [spell for spell in afflicting if foe in magic.targets_of(world, hero, spell)]
    kinds = [
        [cast(spell) for spell in harming],
        [cast(spell) for spell in others],
        [lines.cure(content, actor, spell) for spell in healing],
    ]
    return [best(kind) for kind in kinds if kind]


def _heros_powers(
    actor: Actor[Sheet], attack: Attack, outlook: tactics.Outlook | None
) -> list[Action]:
    world, hero = actor.world, actor.who
    found = []
    if feint := manoeuvres.feint(attack.content, actor, attack.weapon, attack.target):
        found.append(lines.feint(feint, outlook))
    if stunning := attack.to_stun():
        found.append(lines.stunning_attack(stunning))
    if turning := powers.turning(world, hero, attack.target):
        found.append(lines.turn_undead(turning))
    if shape := powers.wild_shape(hero):
        found.append(lines.wild_shape(actor, shape))
    if powers.may_inspire_greatness(hero):
        found.append(lines.greatness(actor))
    if hurt := powers.touchable(world, hero):
        found.append(lines.healing_touch(actor, hurt))
    return found


def _best_of_each_kind(content: Content, actor: Actor[Sheet]) -> list[Action]:
    world, who = actor.world, actor.who
    foes = tactics.targets(actor)
    attack = tactics.best_attack(content, world, who, foes)
    found = [lines.attack(attack)]
    for spell in magic.usable_spells(content, world, who):
        among = magic.targets_of(world, who, spell)
        if spell.is_hostile:
            among = [foe for foe in foes if foe in among]
        if castings := [magic.aim(content, world, who, spell, target) for target in among]:
            found.append(lines.cast(max(castings, key=tactics.casting_worth)))
    return found + _powers(content, actor, attack, found)


def _powers(
    content: Content, actor: Actor[Sheet], attack: Attack, rivals: list[Action]
) -> list[Action]:
    """What anyone of a class can do a few times between rests, and picking up what is dropped."""
    who = actor.who
    found = []
    if features.may_smite(who, attack.weapon):
        smite = attacks.line_up(content, actor.world, who, attack.weapon, attack.target).smiting()
        found.append(lines.attack(smite.sure() or smite))
    if features.may_rage(who):
        found.append(lines.rage(actor, rivals))
    if features.may_inspire(who):
        found.append(lines.inspire(actor))
    return found + [lines.pick_up(content, who, name) for name in who.in_fight.dropped]
