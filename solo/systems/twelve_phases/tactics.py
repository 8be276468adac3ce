"""What each action is worth, in hit points, and so which target, weapon and spell are best."""

from collections.abc import Iterable, Sequence

from solo.rulebook.amounts import Amount
from solo.rulebook.combat import Actor
from solo.rulebook.tactics import distinct, standing_foes
from solo.systems.twelve_phases import attacks, equipment, harm, progression
from solo.systems.twelve_phases.attacks import Attack
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.magic import Casting
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spells import Spell
from solo.systems.twelve_phases.tables import Hindrance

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

WOUND_WORTH = {
    Hindrance.SPEED: 4,
    Hindrance.ACTION: 3,
    Hindrance.ATTACK: 2,
    Hindrance.ARMOUR_CLASS: 1,
}


def targets(actor: Actor[Sheet]) -> list[Sheet]:
    """The foes who are worth weighing: the weakest of each of the weakest kinds."""
    return distinct(standing_foes(actor.world, actor.who))[:_MOST_TARGETS]


def best_attacks(content: Content, actor: Actor[Sheet], foes: Iterable[Sheet]) -> list[Attack]:
    """The best attack on each foe, with the best of all first."""
    each = [_best_attack(content, actor, foe) for foe in foes]
    if len(each) > 1:
        each.sort(key=attack_worth, reverse=True)
    return each


def _best_attack(content: Content, actor: Actor[Sheet], target: Sheet) -> Attack:
    """The weapon, and the way of using it, that does most to a foe."""
    variants: list[Attack] = []
    for weapon in attacks.ready_weapons(content, actor.who):
        variants += attacks.line_up(content, actor, weapon, target).variants()
    return _best_of(variants)


def best_smite(attack: Attack) -> Attack:
    """The best way to smite with an attack's weapon, at its target."""
    return _best_of(attack.smiting().variants())


def _best_of(variants: Sequence[Attack]) -> Attack:
    return max(variants, key=attack_worth) if len(variants) > 1 else variants[0]


def attack_worth(attack: Attack) -> float:
    damage = attack.damage().mean
    if sneak_dice := attack.sneak_attack():
        damage += sneak_dice.mean
    return attack.trial().odds().chance * _damage_worth(damage, attack.target)


def best_casting(content: Content, caster: Sheet, spell: Spell, among: Iterable[Sheet]) -> Casting:
    """A spell on whichever of these targets it does most for."""
    return max([Casting(content, caster, spell, target) for target in among], key=casting_worth)


def casting_worth(casting: Casting) -> float:
    spell, target = casting.spell, casting.target
    cast = casting.armour_trial().odds().chance
    if spell.healing:
        return cast * _healing_worth(spell.healing, target)
    if spell.damage is None:
        return 0
    in_full = _damage_worth(spell.damage.mean, target)
    if_saved = (
        0 if spell.save and spell.save.negates else _damage_worth(spell.damage.mean / 2, target)
    )
    chance = casting.trial().odds().chance
    return chance * in_full + (cast - chance) * if_saved


def _healing_worth(healing: Amount, patient: Sheet) -> float:
    urgency = _URGENT_HEALING if patient.badly_hurt else _OTHER_HEALING
    return urgency * min(healing.mean, patient.max_hp - patient.hp)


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

    def most_damage(weapons: Iterable[Weapon]) -> float:
        return max([harm.weapon_damage(content, who, weapon).mean for weapon in weapons], default=0)

    dropped = [weapon for weapon in content.armoury.weapons_of(who) if weapon.name == weapon_name]
    return _BLOWS_TO_COME * (most_damage(dropped) - most_damage(equipment.weapons(content, who)))
