"""The class features of a fight: rage, inspire courage, smite, favoured enemy and sneak attack."""

from solo.dice.notation import Dice
from solo.model.events import note
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook import health
from solo.rulebook.combat import Actor
from solo.systems.twelve_phases import phases, progression, skills
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.sheet import Sheet

COURAGE_RANKS = 3
"""The ranks in Perform that it takes to inspire courage."""
_POISONS = ("poisoned", "envenomed")
_DISEASES = ("diseased", "festering", "fevered")


def may_rage(who: Sheet) -> bool:
    """There is only one rage to a fight."""
    return who.uses_left("rage") > 0 and not (who.in_fight.raging_until or who.in_fight.raged)


def rage(actor: Actor[Sheet]) -> Play[None]:
    who = actor.who
    who.use("rage")
    bonus = progression.rage_bonus(who.level)
    raised_constitution = who.modifier("con") + bonus
    rounds = max(1, 3 + raised_constitution)
    who.in_fight.raging_until = phases.now(actor.fight) + rounds * phases.ROUND
    who.settle_hp()
    words = "{0} {0:rage/rages} until round {1}: +{2} Str and Con, +{3} Will, -2 armour class."
    yield note(words, who, actor.fight.round + rounds, 2 * bonus, bonus, style="strong")


def end_rage_if_due(actor: Actor[Sheet]) -> Play[None]:
    who = actor.who
    state = who.in_fight
    if state.raging_until and phases.now(actor.fight) >= state.raging_until:
        state.raging_until = 0
        state.raged = True
        lacking = who.max_hp - who.hp
        who.settle_hp()
        fatigue = ", and fatigue brings -2 Str and Dex" if who.fatigued else ""
        yield note("{0:'s} rage ends{1}.", who, fatigue)
        if lacking >= who.max_hp:
            who.hp = 0
            words = "Without its hit points, {0} {0:are/is} out."
            yield note(words, who, style=health.tone(who))


def may_inspire(who: Sheet) -> bool:
    would_help = who.in_fight.courage < progression.courage_bonus(who.level)
    return would_help and who.uses_left("inspire courage") > 0 and can_perform(who)


def can_perform(who: Sheet) -> bool:
    """Whether a bard has the ranks to inspire. A foe or an ally need not list any skills."""
    if not (who.is_hero or who.ranks):
        return True
    performing = [rank for skill, rank in who.ranks.items() if skills.general(skill) == "perform"]
    return max(performing, default=0) >= COURAGE_RANKS


def inspire(actor: Actor[Sheet]) -> Play[None]:
    who = actor.who
    who.use("inspire courage")
    bonus = progression.courage_bonus(who.level)
    for friend in actor.world.friends_of(who):
        friend.in_fight.courage = max(friend.in_fight.courage, bonus)
    words = "{0} {0:inspire/inspires} courage: +{1} to hit and damage for {0:'s} side."
    yield note(words, who, bonus, style="strong")


def may_smite(who: Sheet, weapon: Weapon) -> bool:
    return not weapon.ranged and who.uses_left("smite") > 0


def favoured_enemy_bonus(who: Sheet, enemy: str) -> int:
    """The bonus against one of a ranger's enemies. That against the first grows with the level."""
    if enemy == who.enemies[0]:
        return 2 + 2 * (who.level // 5)
    return 2


def bonus_against(who: Sheet, creature: Sheet) -> int:
    """A ranger's bonus against a creature, which may be favoured by its type or by its name."""
    for enemy in who.enemies:
        if enemy in (creature.creature_type, creature.kind):
            return favoured_enemy_bonus(who, enemy)
    return 0


def sneak_attack(world: World[Sheet], who: Sheet, target: Sheet) -> Dice | None:
    """A rogue's extra dice, against one who is unready, outnumbered, stunned or fooled."""
    if who.class_name != "rogue" or not target.has_vitals:
        return None
    is_unready = not (target.in_fight.acted or target.has_feature("uncanny dodge"))
    has_ally = any(friend.hp > 0 and friend is not who for friend in world.friends_of(who))
    is_flanked = has_ally and not target.has_feature("improved uncanny dodge")
    is_open = target.situation.has("stunned") or who.in_fight.feinted == target.id
    return progression.sneak_dice(who.level) if is_unready or is_flanked or is_open else None


def shrugs_off(who: Sheet, ailment: str) -> bool:
    """Whether a class is proof against an ailing condition, by what the script calls it."""
    if ailment in _POISONS:
        return who.has_feature("venom immunity")
    is_proof = who.has_feature("divine health") or who.has_feature("purity of body")
    return is_proof and ailment in _DISEASES
