"""A turn's menu, which keeps its lines in one order, and the few that a foe or an ally weighs."""

from functools import partial

from solo.model.options import Action, More
from solo.rulebook.combat import MORE, Actor
from solo.rulebook.tactics import standing_foes
from solo.systems.twelve_phases import attacks, features, harm, lines, magic, more, tactics
from solo.systems.twelve_phases.attacks import Attack
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.sheet import Sheet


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
    outlook = tactics.Outlook(actor, attack)

    menu = [lines.attack(attack)]
    if taken := attack.taken():
        menu.append(lines.attack(taken))
    menu.append(lines.defensive_attack(attack, outlook))
    menu.append(lines.guard(actor, outlook.guard()))
    # There is room for spells or for manoeuvres, and the rest are one question away.
    is_caster = any(spell.damage or spell.healing for spell in magic.known_spells(content, hero))
    tricks = more.manoeuvres_on(actor, attack, outlook)
    menu += _first_spells(content, actor, foe) if is_caster else tricks
    menu += _powers(content, actor, attack, menu)

    label = "Another weapon, spell or target..."
    hidden = [f"or {trick.name}" for trick in tricks] if is_caster else []
    menu.append(More(MORE, label, partial(more.ask, content, actor), detail=", ".join(hidden)))
    return menu


def _first_spells(content: Content, actor: Actor[Sheet], foe: Sheet) -> list[Action]:
    """The first that harms, and the first that heals if anyone is hurt."""
    usable = magic.usable_spells(content, actor.world, actor.who)
    found = []
    if harming := next((spell for spell in usable if spell.damage), None):
        found.append(lines.cast(magic.aim(content, actor.who, harming, foe)))
    if healing := next((spell for spell in usable if spell.healing), None):
        found.append(lines.cure(content, actor, healing))
    return found


def _best_of_each_kind(content: Content, actor: Actor[Sheet]) -> list[Action]:
    world, who = actor.world, actor.who
    foes = tactics.targets(actor)
    attack = tactics.best_attack(content, world, who, foes)
    found = [lines.attack(attack)]
    for spell in magic.usable_spells(content, world, who):
        among = magic.patients(world, who) if spell.healing else foes
        found.append(lines.cast(tactics.best_casting(content, who, spell, among)))
    return found + _powers(content, actor, attack, found)


def _powers(
    content: Content, actor: Actor[Sheet], attack: Attack, rivals: list[Action]
) -> list[Action]:
    """What a class can do a few times between rests, and picking up what is dropped."""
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
