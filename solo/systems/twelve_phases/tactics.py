"""What each action is worth, in hit points, and so which target, weapon and spell are best."""

import math
from collections.abc import Iterable, Sequence

from solo.model.world import World
from solo.rulebook import sides
from solo.rulebook.combat import Actor
from solo.rulebook.tactics import distinct, standing_foes
from solo.systems.twelve_phases import (
    attacks,
    equipment,
    magic,
    progression,
    spellbook,
    wielding,
)
from solo.systems.twelve_phases.attacks import Attack
from solo.systems.twelve_phases.boons import Bonus, Boon
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.magic import Casting
from solo.systems.twelve_phases.numbers import numbers_of
from solo.systems.twelve_phases.powers import Turning
from solo.systems.twelve_phases.sheet import Sheet

_MOST_TARGETS = 2
_FELLING = 4
"""What putting a foe out is worth beyond the damage."""
_URGENT_HEALING = 2
"""What a hit point is worth to one who is badly hurt."""
_OTHER_HEALING = 0.2
_DAMAGE_OF_A_BLOW = 4
"""A rough figure, for guessing how many blows a fight will take."""
_BLOWS_TO_COME = 3
"""The attacks over which a better weapon repays the action of picking it up."""
_A_POINT: dict[Bonus, float] = {"armour": 0.06, "saves": 0.01}
_A_POINT_IN_ARMS: dict[Bonus, float] = {"attack": 0.05, "damage": 0.08, "strength": 0.06}
"""The share of a fight's cost that each point of a boon saves, the second for one who hits."""
_SHAPE = 0.3
"""The same share for fighting as a bear."""


def targets(actor: Actor[Sheet]) -> list[Sheet]:
    """Those whom a foe or an ally weighs: their opponent, or the weakest of the weakest kinds."""
    allowed = sides.targets(actor.who, standing_foes(actor.world, actor.who))
    return distinct(allowed)[:_MOST_TARGETS]


def best_attack(plain: Iterable[Attack]) -> Attack:
    """Among some plain attacks, the one and the way of making it that do most."""
    ways: list[Attack] = []
    for attack in plain:
        ways += ways_of(attack)
    return best_of(ways)


def most_promising(plain: Sequence[Attack]) -> Attack:
    """The plain attack whose best way does most."""
    if len(plain) == 1:
        return plain[0]
    return max(plain, key=lambda attack: max(map(attack_worth, ways_of(attack))))


def ways_of(plain: Attack) -> list[Attack]:
    """Every way to make a plain attack, alone or as the first of several."""
    ways = plain.variants()
    if volley := plain.as_volley():
        ways.append(volley.surely())
    return ways


def best_of(ways: Sequence[Attack]) -> Attack:
    return max(ways, key=attack_worth) if len(ways) > 1 else ways[0]


def attack_worth(attack: Attack) -> float:
    if attack.volley:
        return _volley_worth(attack)
    return attack.chance() * _damage_worth(attack.blow().mean, attack.target)


def _volley_worth(attack: Attack) -> float:
    each = [(one.chance(), one.blow().mean) for one in attack.sequence()]
    any_hit = 1 - math.prod(1 - chance for chance, _ in each)
    harm_if_so = sum(chance * mean for chance, mean in each) / any_hit if any_hit else 0
    return any_hit * _damage_worth(harm_if_so, attack.target)


def expected_harm(plain: Attack) -> float:
    """That of a plain attack, made in the best way."""
    return max(map(_mean_harm, ways_of(plain)))


def _mean_harm(attack: Attack) -> float:
    if attack.volley:
        return sum(one.chance() * one.blow().mean for one in attack.sequence())
    return attack.chance() * attack.blow().mean


def actions_a_round(who: Sheet) -> int:
    return max(1, who.speed)


def harm_a_round(content: Content, world: World[Sheet], who: Sheet, target: Sheet) -> float:
    """Each action goes on the best attack, or on a better spell while its uses last."""
    numbers, actions = numbers_of(content, who), actions_a_round(who)
    plain = attacks.line_up_each(content, world, who, numbers.ready, target)
    harms = [max(map(expected_harm, plain))] * actions
    if numbers.spells:
        harms += _harm_of_each_casting(content, world, who, target)
    return sum(sorted(harms, reverse=True)[:actions])


def _harm_of_each_casting(
    content: Content, world: World[Sheet], who: Sheet, target: Sheet
) -> list[float]:
    """Spells that share their uses spend them all on the most harmful."""
    most: dict[str, float] = {}
    uses: dict[str, int] = {}
    for spell in spellbook.ready_spells(content, who):
        if spell.damage:
            in_full, halved = _spell_chances(magic.aim(content, world, who, spell, target))
            harm = (in_full + halved / 2) * spell.damage.mean
            most[spell.pool] = max(harm, most.get(spell.pool, 0))
            uses[spell.pool] = spellbook.uses_left(who, spell)
    return [harm for pool, harm in most.items() for _ in range(uses[pool])]


def casting_worth(casting: Casting) -> float:
    spell = casting.spell
    if spell.boon:
        is_cast = casting.armour_trial().odds().chance
        return is_cast * boon_worth(casting.world, casting.caster, spell.boon)
    return sum(map(_worth_on_one, casting.on_each()))


def best_casting(castings: Sequence[Casting]) -> Casting:
    return max(castings, key=casting_worth) if len(castings) > 1 else castings[0]


def _worth_on_one(casting: Casting) -> float:
    spell, target = casting.spell, casting.target
    in_full, halved = _spell_chances(casting)
    if spell.healing:
        return in_full * healing_worth(spell.healing.mean, target)
    if spell.affliction:
        # This is enough to rank such spells. What one does for the hero is weighed as a ploy.
        is_idle = target.situation.has(spell.affliction.condition)
        return 0 if is_idle else in_full * (1 + 2 * spell.level)
    mean = spell.damage.mean if spell.damage else 0
    return in_full * _damage_worth(mean, target) + halved * _damage_worth(mean / 2, target)


def boon_worth(world: World[Sheet], who: Sheet, boon: Boon) -> float:
    """A boon saves a share of what is left of the fight, which is measured in the foes' health."""
    points = _A_POINT if who.class_name in ("sorcerer", "wizard") else _A_POINT | _A_POINT_IN_ARMS
    share = sum(points.get(bonus, 0) * value for bonus, value in boon.adds.items())
    share += boon.adds.get("speed", 0) / actions_a_round(who) + boon.adds.get("hp", 0) / who.max_hp
    if boon.shape:
        share += _SHAPE
    return share * sum(foe.hp for foe in standing_foes(world, who))


def turning_worth(turning: Turning) -> float:
    """Merely hindering the foe is weighed as a ploy."""
    if not turning.destroys:
        return 0
    return turning.trial().odds().chance * _damage_worth(turning.target.hp, turning.target)


def _spell_chances(casting: Casting) -> tuple[float, float]:
    """The chance that a spell has its full effect, and the chance that it has half."""
    in_full = casting.trial().odds().chance
    if casting.spell.save and casting.spell.save.negates:
        return in_full, 0
    return in_full, casting.armour_trial().odds().chance - in_full


def healing_worth(healing: float, patient: Sheet) -> float:
    urgency = _URGENT_HEALING if patient.badly_hurt else _OTHER_HEALING
    return urgency * min(healing, patient.max_hp - patient.hp)


def _damage_worth(damage: float, target: Sheet) -> float:
    """Damage past a foe's hit points counts a little, since it makes felling them surer."""
    share = min(1, damage / target.hp)
    return share * (target.hp + _FELLING) + damage / 10


def rage_worth(actor: Actor[Sheet], *, best_attack: float, best_spell: float) -> float:
    """A rage costs no action, so it comes first, unless it would bar a better spell or be idle."""
    if _foes_hp(actor) <= best_attack or best_spell > best_attack:
        return 0
    return best_attack + 1


def inspire_worth(actor: Actor[Sheet]) -> float:
    """The bonus counts on every blow that it will take to fell the foes."""
    return progression.courage_bonus(actor.who.level) * _foes_hp(actor) / _DAMAGE_OF_A_BLOW


def _foes_hp(actor: Actor[Sheet]) -> int:
    return sum(foe.hp for foe in standing_foes(actor.world, actor.who))


def pick_up_worth(content: Content, who: Sheet, weapon_name: str) -> float:
    """How much more a dropped weapon would do than the best that is left."""
    if who.stated_damage and not (who.is_hero or equipment.carried_weapons(content, who)):
        # The author has said what this fighter's blows are, and fists are not that.
        return math.inf

    def most_damage(weapons: Iterable[Weapon]) -> float:
        amounts = [wielding.weapon_damage(content, who, weapon) for weapon in weapons]
        return max([amount.mean for amount in amounts], default=0)

    dropped = [weapon for weapon in content.armoury.weapons_of(who) if weapon.name == weapon_name]
    return _BLOWS_TO_COME * (most_damage(dropped) - most_damage(equipment.weapons(content, who)))
