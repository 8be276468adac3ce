"""What each action is worth, in hit points, and so which target, weapon and spell are best."""

import math
from collections.abc import Iterable, Sequence

from solo.model.world import World
from solo.rulebook import conditions, sides
from solo.rulebook.amounts import Amount
from solo.rulebook.combat import Actor
from solo.rulebook.tactics import distinct, standing_foes
from solo.systems.twelve_phases import (
    attacks,
    equipment,
    harm,
    magic,
    phases,
    progression,
    rolls,
    totals,
)
from solo.systems.twelve_phases.attacks import Attack
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.magic import Casting
from solo.systems.twelve_phases.manoeuvres import Manoeuvre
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
    """Those whom a foe or an ally weighs: their opponent, or the weakest of the weakest kinds."""
    allowed = sides.targets(actor.who, standing_foes(actor.world, actor.who))
    return distinct(allowed)[:_MOST_TARGETS]


def best_attack(content: Content, world: World[Sheet], who: Sheet, foes: Iterable[Sheet]) -> Attack:
    """The target, the weapon and the way of using it that do most."""
    weapons = attacks.ready_weapons(content, who)
    variants: list[Attack] = []
    for foe in foes:
        for weapon in weapons:
            variants += attacks.line_up(content, world, who, weapon, foe).variants()
    return best_of(variants)


def best_of(variants: Sequence[Attack]) -> Attack:
    return max(variants, key=attack_worth) if len(variants) > 1 else variants[0]


def attack_worth(attack: Attack) -> float:
    return attack.trial().odds().chance * _damage_worth(attack.blow().mean, attack.target)


def _expected_harm(attack: Attack) -> float:
    """That of a plain attack, made in the best way."""
    return max(way.trial().odds().chance * way.blow().mean for way in attack.variants())


def _most_harmful(content: Content, world: World[Sheet], who: Sheet, target: Sheet) -> Attack:
    weapons = attacks.ready_weapons(content, who)
    each = [attacks.line_up(content, world, who, weapon, target) for weapon in weapons]
    return max(each, key=_expected_harm) if len(each) > 1 else each[0]


def actions_a_round(who: Sheet) -> int:
    return max(1, who.speed)


def harm_a_round(content: Content, world: World[Sheet], who: Sheet, target: Sheet) -> float:
    """Each action goes on the best attack, or on a better spell while its uses last."""
    actions = actions_a_round(who)
    harms = [_expected_harm(_most_harmful(content, world, who, target))] * actions
    for spell in magic.ready_spells(content, who):
        if spell.damage:
            in_full, halved = _spell_chances(magic.aim(content, who, spell, target))
            harms += [(in_full + halved / 2) * spell.damage.mean] * magic.uses_left(who, spell)
    return sum(sorted(harms, reverse=True)[:actions])


class Outlook:
    """What the hero's defences and manoeuvres are worth, beside their plain attack.

    Sparing the party all that the foes do in a round is worth a round of the hero's attacks.
    """

    def __init__(self, actor: Actor[Sheet], attack: Attack) -> None:
        content, world, hero = attack.content, actor.world, actor.who
        self._actor = actor
        self._attack = attack
        foes = standing_foes(world, hero)
        self._threats = {foe.id: _most_harmful(content, world, foe, hero) for foe in foes}
        self._harms = {id: _expected_harm(threat) for id, threat in self._threats.items()}
        self._coming = phases.actions_before(world, actor.fight, hero)
        best = best_of(attack.variants())
        self._attack_worth = attack_worth(best)
        theirs = sum(self._harms[foe.id] * actions_a_round(foe) for foe in foes)
        self._hit_point = self._attack_worth * actions_a_round(hero) / theirs
        if len(foes) == 1 and best.blow().mean >= best.target.hp:
            # A blow that ends the fight spares the hero everything.
            self._hit_point *= 1 - best.trial().odds().chance

    def guard(self) -> float:
        if self._actor.who.situation.has("shielded"):
            return 0
        return self._spared_by(conditions.STEPS * rolls.STEP)

    def defensive(self, attack: Attack) -> float:
        return attack_worth(attack) + self._spared_by(totals.defensive_bonus(attack.attacker))

    def _spared_by(self, armour_class: int) -> float:
        """The worth of being so much harder to hit until the hero's next action."""
        spared = 0.0
        for id, threat in self._threats.items():
            if blows := self._blows_coming(threat.attacker):
                less = self._harms[id] - _expected_harm(threat.against_more(armour_class))
                spared += blows * less
        return spared * self._hit_point

    def _blows_coming(self, foe: Sheet) -> int:
        state = foe.situation
        if state.has("stunned") or state.opponent not in ("", self._actor.who.id):
            return 0
        is_busy = state.warned or _loses_next_action(foe)
        return max(0, self._coming[foe.id] - (1 if is_busy else 0))

    def manoeuvre(self, manoeuvre: Manoeuvre) -> float:
        """Either costs the foe an action. A trip also lays it open until then."""
        foe = manoeuvre.target
        gain = 0.0
        is_idle = foe.situation.has("stunned") or _loses_next_action(foe)
        has_a_spare = len(equipment.carried_weapons(manoeuvre.content, foe)) > 1
        if not (is_idle or (manoeuvre.name == "disarm" and has_a_spare)):
            gain += self._harms[foe.id] * self._hit_point
        if manoeuvre.name == "trip" and foe is self._attack.target:
            gain += self._gain_while_prone(foe)
        return manoeuvre.trial().odds().chance * gain

    def _gain_while_prone(self, foe: Sheet) -> float:
        actor, attack = self._actor, self._attack
        blows = phases.actions_before(actor.world, actor.fight, foe)[actor.who.id]
        if not blows:
            return 0
        on_the_floor = attack.against_more(attacks.prone_armour_class(attack.weapon))
        return blows * (attack_worth(best_of(on_the_floor.variants())) - self._attack_worth)


def _loses_next_action(who: Sheet) -> bool:
    state = who.in_fight
    return state.dazed or (state.prone and state.off_balance) or state.recovering_until > 0


def best_casting(content: Content, caster: Sheet, spell: Spell, among: Iterable[Sheet]) -> Casting:
    """A spell on whichever of these targets it does most for."""
    return max([magic.aim(content, caster, spell, target) for target in among], key=casting_worth)


def casting_worth(casting: Casting) -> float:
    spell, target = casting.spell, casting.target
    in_full, halved = _spell_chances(casting)
    if spell.healing:
        return in_full * _healing_worth(spell.healing, target)
    mean = spell.damage.mean if spell.damage else 0
    return in_full * _damage_worth(mean, target) + halved * _damage_worth(mean / 2, target)


def _spell_chances(casting: Casting) -> tuple[float, float]:
    """The chance that a spell has its full effect, and the chance that it has half."""
    in_full = casting.trial().odds().chance
    if casting.spell.save and casting.spell.save.negates:
        return in_full, 0
    return in_full, casting.armour_trial().odds().chance - in_full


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
    if who.stated_damage and not (who.is_hero or equipment.carried_weapons(content, who)):
        # The author has said what this fighter's blows are, and fists are not that.
        return math.inf

    def most_damage(weapons: Iterable[Weapon]) -> float:
        return max([harm.weapon_damage(content, who, weapon).mean for weapon in weapons], default=0)

    dropped = [weapon for weapon in content.armoury.weapons_of(who) if weapon.name == weapon_name]
    return _BLOWS_TO_COME * (most_damage(dropped) - most_damage(equipment.weapons(content, who)))
