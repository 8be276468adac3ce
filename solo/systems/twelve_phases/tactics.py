"""What each action is worth, in hit points, and so which target, weapon and spell are best."""

import math
from collections.abc import Iterable, Sequence

from msgspec import Struct

from solo.model.world import World
from solo.rulebook import conditions, sides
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
    spellbook,
    totals,
)
from solo.systems.twelve_phases.attacks import Attack
from solo.systems.twelve_phases.boons import Bonus, Boon
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.magic import Casting
from solo.systems.twelve_phases.manoeuvres import Manoeuvre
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


def best_attack(content: Content, world: World[Sheet], who: Sheet, foes: Iterable[Sheet]) -> Attack:
    """The target, the weapon and the way of using it that do most."""
    weapons = attacks.ready_weapons(content, who)
    variants: list[Attack] = []
    for foe in foes:
        for weapon in weapons:
            variants += _with_volley(attacks.line_up(content, world, who, weapon, foe))
    return best_of(variants)


def _with_volley(attack: Attack) -> list[Attack]:
    """Every way to make a plain attack, alone or as the first of several."""
    volley = attack.as_volley()
    return [*attack.variants(), volley.sure() or volley] if volley else attack.variants()


def best_of(variants: Sequence[Attack]) -> Attack:
    return max(variants, key=attack_worth) if len(variants) > 1 else variants[0]


def attack_worth(attack: Attack) -> float:
    if attack.volley:
        return _volley_worth(attack)
    return attack.chance() * _damage_worth(attack.blow().mean, attack.target)


def _volley_worth(attack: Attack) -> float:
    each = [(one.chance(), one.blow().mean) for one in attack.sequence()]
    any_hit = 1 - math.prod(1 - chance for chance, _ in each)
    harm_if_so = sum(chance * mean for chance, mean in each) / any_hit if any_hit else 0
    return any_hit * _damage_worth(harm_if_so, attack.target)


def _expected_harm(attack: Attack) -> float:
    """That of a plain attack, made in the best way."""
    return max(
        sum(one.chance() * one.blow().mean for one in way.sequence())
        for way in _with_volley(attack)
    )


class _Threat(Struct, frozen=True):
    """A plain attack, with the harm to expect of it."""

    attack: Attack
    harm: float


def _most_harmful(content: Content, world: World[Sheet], who: Sheet, target: Sheet) -> _Threat:
    weapons = attacks.ready_weapons(content, who)
    each = [attacks.line_up(content, world, who, weapon, target) for weapon in weapons]
    threats = [_Threat(attack, _expected_harm(attack)) for attack in each]
    return max(threats, key=lambda threat: threat.harm)


def actions_a_round(who: Sheet) -> int:
    return max(1, who.speed)


def harm_a_round(content: Content, world: World[Sheet], who: Sheet, target: Sheet) -> float:
    """Each action goes on the best attack, or on a better spell while its uses last."""
    actions = actions_a_round(who)
    harms = [_most_harmful(content, world, who, target).harm] * actions
    by_pool: dict[str, list[float]] = {}
    for spell in spellbook.ready_spells(content, who):
        if spell.damage:
            in_full, halved = _spell_chances(magic.aim(content, world, who, spell, target))
            castings = [(in_full + halved / 2) * spell.damage.mean] * spellbook.uses_left(
                who, spell
            )
            by_pool[spell.pool] = max(castings, by_pool.get(spell.pool, []))
    for castings in by_pool.values():
        harms += castings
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
        self._coming = phases.actions_before(world, actor.fight, hero)
        best = best_of(_with_volley(attack))
        self._attack_worth = attack_worth(best)
        theirs = sum(self._threats[foe.id].harm * actions_a_round(foe) for foe in foes)
        self._hit_point = self._attack_worth * actions_a_round(hero) / theirs
        if len(foes) == 1 and best.blow().mean >= best.target.hp:
            # A blow that ends the fight spares the hero everything.
            self._hit_point *= 1 - best.chance()

    def guard(self) -> float:
        if self._actor.who.situation.has("shielded"):
            return 0
        return self._spared_by(conditions.STEPS * rolls.STEP)

    def defensive(self, attack: Attack) -> float:
        bonus = totals.defensive_bonus(attack.attacker) if attack.defensive else 0
        return attack_worth(attack) + self._spared_by(bonus + attack.expertise)

    def _spared_by(self, armour_class: int) -> float:
        """The worth of being so much harder to hit until the hero's next action."""
        spared = 0.0
        for threat in self._threats.values():
            if blows := self._blows_coming(threat.attack.attacker):
                less = threat.harm - _expected_harm(threat.attack.against_more(armour_class))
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
            gain += self._threats[foe.id].harm * self._hit_point
        if manoeuvre.name == "trip" and foe is self._attack.target:
            gain += self._gain_while_prone(foe)
        if manoeuvre.name == "trip" and self._actor.who.has("improved trip"):
            gain += attack_worth(best_of(self._attack.variants()))
        return manoeuvre.trial().odds().chance * gain

    def feint(self, feint: Manoeuvre) -> float:
        """It costs no action, so it comes first, unless it would cost a better volley."""
        hero, chance = self._actor.who, feint.trial().odds().chance
        single = best_of(self._attack.variants())
        gain = max(0, feint.target.modifier("dex")) * attack_worth(single) / 20
        if hero.class_name == "rogue" and feint.target.has_vitals:
            sneak = 0 if single.blow().sneak_attack else progression.sneak_dice(hero.level).mean
            gain += single.chance() * sneak
        expected = attack_worth(single) + chance * gain
        return expected + 1 if expected > self._attack_worth else 0

    def _gain_while_prone(self, foe: Sheet) -> float:
        actor, attack = self._actor, self._attack
        blows = phases.actions_before(actor.world, actor.fight, foe)[actor.who.id]
        if not blows:
            return 0
        on_the_floor = attack.against_more(attacks.prone_armour_class(attack.weapon))
        return blows * (attack_worth(best_of(_with_volley(on_the_floor))) - self._attack_worth)


def outlook(actor: Actor[Sheet], attack: Attack) -> Outlook | None:
    """None for a player who would not look at it."""
    return None if actor.blind else Outlook(actor, attack)


def _loses_next_action(who: Sheet) -> bool:
    state = who.in_fight
    return state.dazed or (state.prone and state.off_balance) or state.recovering_until > 0


def casting_worth(casting: Casting) -> float:
    spell = casting.spell
    if spell.boon:
        is_cast = casting.armour_trial().odds().chance
        return is_cast * boon_worth(casting.world, casting.caster, spell.boon)
    return sum(map(_worth_on_one, casting.on_each()))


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
        return max([harm.weapon_damage(content, who, weapon).mean for weapon in weapons], default=0)

    dropped = [weapon for weapon in content.armoury.weapons_of(who) if weapon.name == weapon_name]
    return _BLOWS_TO_COME * (most_damage(dropped) - most_damage(equipment.weapons(content, who)))
