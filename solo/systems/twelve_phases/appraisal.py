"""What the hero's defences and manoeuvres are worth, beside their plain attack."""

from msgspec import Struct

from solo.rulebook import conditions
from solo.rulebook.combat import Actor
from solo.rulebook.tactics import standing_foes
from solo.systems.twelve_phases import (
    attacks,
    equipment,
    phases,
    progression,
    rolls,
    tactics,
    totals,
)
from solo.systems.twelve_phases.attacks import Attack
from solo.systems.twelve_phases.manoeuvres import Disarm, Trip
from solo.systems.twelve_phases.numbers import numbers_of
from solo.systems.twelve_phases.sheet import Sheet


class _Threat(Struct, frozen=True):
    """A foe's most harmful plain attack on the hero, with the harm to expect of it."""

    attack: Attack
    harm: float


class Appraisal:
    """Sparing the party all that the foes do in a round is worth a round of the hero's attacks."""

    def __init__(self, actor: Actor[Sheet], attack: Attack) -> None:
        world, hero = actor.world, actor.who
        self._actor = actor
        self._attack = attack
        foes = standing_foes(world, hero)
        self._threats = {foe.id: self._threat_from(foe) for foe in foes}
        self._coming = phases.actions_before(world, actor.fight, hero)
        best = tactics.best_attack([attack])
        self._attack_worth = tactics.attack_worth(best)
        theirs = sum(self._threats[foe.id].harm * tactics.actions_a_round(foe) for foe in foes)
        self._hit_point = self._attack_worth * tactics.actions_a_round(hero) / theirs
        if len(foes) == 1 and best.blow().mean >= best.target.hp:
            # A blow that ends the fight spares the hero everything.
            self._hit_point *= 1 - best.chance()

    def _threat_from(self, foe: Sheet) -> _Threat:
        content, actor = self._attack.content, self._actor
        ready = numbers_of(content, foe).ready
        each = attacks.line_up_each(content, actor.world, foe, ready, actor.who)
        threats = [_Threat(attack, tactics.expected_harm(attack)) for attack in each]
        return max(threats, key=lambda threat: threat.harm)

    def guard(self) -> float:
        if self._actor.who.situation.has("shielded"):
            return 0
        return self._spared_by(conditions.STEPS * rolls.STEP)

    def defensive(self, attack: Attack) -> float:
        bonus = totals.defensive_bonus(attack.attacker) if attack.defensive else 0
        return tactics.attack_worth(attack) + self._spared_by(bonus + attack.expertise)

    def _spared_by(self, armour_class: int) -> float:
        """The worth of being so much harder to hit until the hero's next action."""
        spared = 0.0
        for threat in self._threats.values():
            if blows := self._blows_coming(threat.attack.attacker):
                still_done = tactics.expected_harm(threat.attack.against_more(armour_class))
                spared += blows * (threat.harm - still_done)
        return spared * self._hit_point

    def _blows_coming(self, foe: Sheet) -> int:
        state = foe.situation
        if state.has("stunned") or state.opponent not in ("", self._actor.who.id):
            return 0
        is_busy = state.warned or _loses_next_action(foe)
        return max(0, self._coming[foe.id] - (1 if is_busy else 0))

    def gain_from(self, manoeuvre: Trip | Disarm) -> float:
        """If it works, either costs the foe an action. A trip also lays it open until then."""
        foe = manoeuvre.target
        if isinstance(manoeuvre, Disarm):
            has_a_spare = len(equipment.carried_weapons(manoeuvre.content, foe)) > 1
            return 0 if has_a_spare else self._an_action_of(foe)
        gain = self._an_action_of(foe) + self._gain_while_prone(foe)
        if self._actor.who.has("improved trip"):
            gain += tactics.attack_worth(tactics.best_of(self._attack.variants()))
        return gain

    def _an_action_of(self, foe: Sheet) -> float:
        if foe.situation.has("stunned") or _loses_next_action(foe):
            return 0
        return self._threats[foe.id].harm * self._hit_point

    def _gain_while_prone(self, foe: Sheet) -> float:
        actor, attack = self._actor, self._attack
        blows = phases.actions_before(actor.world, actor.fight, foe)[actor.who.id]
        if not blows:
            return 0
        on_the_floor = attack.against_more(attacks.prone_armour_class(attack.weapon))
        best = tactics.best_attack([on_the_floor])
        return blows * (tactics.attack_worth(best) - self._attack_worth)

    def feint(self, chance: float) -> float:
        """It costs no action, so it comes first, unless it would cost a better volley."""
        hero, foe = self._actor.who, self._attack.target
        single = tactics.best_of(self._attack.variants())
        worth = tactics.attack_worth(single)
        gain = max(0, foe.modifier("dex")) * worth / 20
        if hero.class_name == "rogue" and foe.has_vitals and not single.blow().sneak_attack:
            gain += single.chance() * progression.sneak_dice(hero.level).mean
        expected = worth + chance * gain
        return expected + 1 if expected > self._attack_worth else 0


def appraise(actor: Actor[Sheet], attack: Attack) -> Appraisal | None:
    """None for a player who would not look at it."""
    return None if actor.blind else Appraisal(actor, attack)


def _loses_next_action(who: Sheet) -> bool:
    state = who.in_fight
    return state.dazed or (state.prone and state.off_balance) or state.recovering_until > 0
