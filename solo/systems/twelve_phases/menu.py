"""A turn's menu, which keeps its lines in one order, and the few that a foe or an ally weighs."""

from functools import partial

from solo.model.options import Action, More
from solo.rulebook.combat import MORE, Actor
from solo.rulebook.tactics import standing_foes
from solo.systems.twelve_phases import (
    attack_lines,
    attacks,
    features,
    harm,
    lines,
    magic,
    manoeuvres,
    more,
    powers,
    tactics,
    totals,
)
from solo.systems.twelve_phases.appraisal import Appraisal, appraise
from solo.systems.twelve_phases.attacks import Attack
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.manoeuvres import Disarm, Trip
from solo.systems.twelve_phases.numbers import numbers_of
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
    hero = actor.who
    numbers = numbers_of(content, hero)
    foe = _faced(hero, standing_foes(actor.world, hero))
    attack = more.usual_attack(content, actor, numbers, foe)
    appraisal = appraise(actor, attack)

    menu = [attack_lines.plain(actor, attack)]
    if taken := attack.taken():
        menu.append(attack_lines.plain(actor, taken))
    if volley := attack.as_volley():
        menu.append(attack_lines.plain(actor, volley.surely()))
    menu.append(_wary_attack(attack, appraisal))
    menu.append(lines.guard(actor, appraisal.guard() if appraisal else 0))
    if numbers.spells:
        menu += _spells(content, actor, foe)
    own = _powers(actor, attack, menu) if numbers.has_powers else []
    own += _pick_ups(content, hero)
    if feint := manoeuvres.feint_before(attack):
        own.append(lines.feint(feint, appraisal))
    if numbers.has_powers:
        own += _heros_powers(actor, attack)

    # There is room for spells or for manoeuvres, and the rest are one question away.
    tricks = manoeuvres.in_place_of(attack)
    is_crowded = numbers.fights_with_spells or len(menu) + len(tricks) + len(own) > _MOST_LINES
    hidden = []
    for trick in tricks:
        if is_crowded and not _is_a_speciality(hero, trick):
            hidden.append(f"or {trick.name}")
        else:
            menu.append(lines.manoeuvre(trick, appraisal))
    ask = partial(more.ask, content, actor)
    further = More(MORE, "Another weapon, spell or target...", ask, detail=", ".join(hidden))
    return [*menu, *own, further]


def _faced(hero: Sheet, foes: list[Sheet]) -> Sheet:
    for foe in foes:
        if foe.id == hero.in_fight.facing:
            return foe
    return foes[0]


def _is_a_speciality(hero: Sheet, trick: Trip | Disarm) -> bool:
    return hero.has("improved trip" if isinstance(trick, Trip) else "improved disarm")


def _wary_attack(attack: Attack, appraisal: Appraisal | None) -> Action:
    """Expertise is the better bargain, once it can give as much armour class."""
    parrying = attack.with_expertise()
    if parrying and parrying.expertise >= totals.defensive_bonus(attack.attacker):
        return attack_lines.expert(parrying, appraisal)
    return attack_lines.defensive(attack, appraisal)


def _spells(content: Content, actor: Actor[Sheet], foe: Sheet) -> list[Action]:
    """One that harms, one that afflicts or helps, and one that heals if anyone is hurt."""
    world, hero = actor.world, actor.who
    usable = magic.usable_spells(content, world, hero)
    aim = partial(magic.aim, content, world, hero)
    found = []

    harming = _in_the_running([spell for spell in usable if spell.damage])
    if castings := [aim(spell, foe) for spell in harming]:
        found.append(lines.cast(actor, tactics.best_casting(castings)))

    castings = [aim(spell, hero) for spell in usable if spell.boon]
    for spell in usable:
        if spell.affliction and foe in magic.targets_of(world, hero, spell):
            castings.append(aim(spell, foe))
    if castings:
        found.append(lines.cast(actor, tactics.best_casting(castings)))

    if healing := _in_the_running([spell for spell in usable if spell.healing]):
        patients = magic.patients(world, hero)
        cure = tactics.best_casting([aim(spell, one) for spell in healing for one in patients])
        line = lines.cure_for_any if len(patients) > 1 else lines.cast
        found.append(line(actor, cure))
    return found


def _in_the_running(spells: list[Spell]) -> list[Spell]:
    """Of an adventure's own spells only the first counts, as its author ordered them."""
    own = [spell for spell in spells if not spell.is_standard]
    return own[:1] + [spell for spell in spells if spell.is_standard]


def _heros_powers(actor: Actor[Sheet], attack: Attack) -> list[Action]:
    world, hero = actor.world, actor.who
    found = []
    if stunning := attack.to_stun():
        found.append(attack_lines.stunning(stunning))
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
    numbers, foes = numbers_of(content, who), tactics.targets(actor)
    plain = []
    for foe in foes:
        plain += attacks.line_up_each(content, world, who, numbers.ready, foe)
    attack = tactics.best_attack(plain)
    if not (numbers.spells or numbers.has_powers or who.in_fight.dropped):
        # There is nothing to weigh it against.
        return [attack_lines.unweighed(attack)]
    found = [attack_lines.plain(actor, attack), *_best_castings(content, actor, foes)]
    return found + _powers(actor, attack, found) + _pick_ups(content, who)


def _best_castings(content: Content, actor: Actor[Sheet], foes: list[Sheet]) -> list[Action]:
    """Each spell on its best target, which for a hostile one is among these foes."""
    world, who = actor.world, actor.who
    found = []
    for spell in magic.usable_spells(content, world, who):
        among = magic.targets_of(world, who, spell)
        if spell.is_hostile:
            among = [foe for foe in foes if foe in among]
        if castings := [magic.aim(content, world, who, spell, target) for target in among]:
            found.append(lines.cast(actor, tactics.best_casting(castings)))
    return found


def _powers(actor: Actor[Sheet], attack: Attack, rivals: list[Action]) -> list[Action]:
    """What anyone of a class can do a few times between rests."""
    who = actor.who
    found = []
    if features.may_smite(who, attack.weapon):
        plain = attacks.line_up(attack.content, actor.world, who, attack.wielded, attack.target)
        found.append(attack_lines.plain(actor, plain.smiting().surely()))
    if features.may_rage(who):
        found.append(lines.rage(actor, rivals))
    if features.may_inspire(who):
        found.append(lines.inspire(actor))
    return found


def _pick_ups(content: Content, who: Sheet) -> list[Action]:
    return [lines.pick_up(content, who, name) for name in who.in_fight.dropped]
