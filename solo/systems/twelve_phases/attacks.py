"""An attack: what it adds, what it must reach, the ways to make it, and making it."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from solo.model.events import headline, upshot
from solo.model.odds import Trial, staked, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term, terms, total
from solo.model.world import World
from solo.rulebook import conditions, health, sides
from solo.rulebook.amounts import Amount
from solo.rulebook.tactics import standing_foes
from solo.systems.twelve_phases import equipment, features, harm, powers, rolls, totals, volleys
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Armour, Weapon
from solo.systems.twelve_phases.harm import Blow
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import Ability
from solo.systems.twelve_phases.tables import Critical, Fumble, Hindrance
from solo.systems.twelve_phases.volleys import Strike, Volley

DEFENSIVE_PENALTY = -4
_MOST_EXPERTISE = 5
_CRIPPLING = 2


class Attack(Struct, frozen=True, kw_only=True):
    """One weapon against one target. Nothing changes until it is played."""

    content: Content
    world: World[Sheet]
    attacker: Sheet
    weapon: Weapon
    target: Sheet
    # Tactics weigh many variants of an attack, and these three are the same for them all.
    plain_roll: Roll
    plain_damage: Amount
    threat: int | None
    """None against a target who takes no criticals."""
    smite: bool = False
    power: int = 0
    """The attack bonus that power attack trades for damage."""
    taking: int | None = None
    """The number that is taken in place of the roll."""
    defensive: bool = False
    expertise: int = 0
    """The attack bonus that combat expertise trades for armour class."""
    stunning: bool = False
    volley: Volley | None = None
    """The further attacks that this one opens."""

    def smiting(self) -> Self:
        return replace(self, smite=True)

    def defensively(self) -> Self:
        return replace(self, defensive=True)

    def with_expertise(self) -> Self | None:
        """With all the expertise that the attacker has, if any."""
        most = _most_expertise(self.attacker, self.weapon)
        return replace(self, expertise=most) if most else None

    def to_stun(self) -> Self | None:
        target = self.target
        if not (self.weapon.unarmed and target.has_vitals) or "stunned" in target.immune:
            return None
        return replace(self, stunning=True) if self.attacker.uses_left("stunning fist") else None

    def as_volley(self) -> Self | None:
        volley = volleys.volley(self.content, self.attacker, self.weapon)
        if volley is None:
            return None
        return replace(self._at_a_penalty(volley.name, volley.penalty), volley=volley)

    def _at_a_penalty(self, label: str, penalty: int) -> Self:
        added = self.plain_roll.terms + terms((label, penalty))
        return replace(self, plain_roll=replace(self.plain_roll, terms=added))

    def sequence(self) -> list["Attack"]:
        """This attack and the rest of its volley, as they would be if nobody fell."""
        further = self.volley.further if self.volley else ()
        return [self, *[self._follow_up(strike, self.target) for strike in further]]

    def _follow_up(self, strike: Strike, target: Sheet) -> "Attack":
        """A later attack of the same action. It is rolled if this one is, or if it must be."""
        attack = line_up(self.content, self.world, self.attacker, strike.weapon, target)
        attack = attack._at_a_penalty(self.volley.name if self.volley else "", strike.penalty)
        attack = replace(attack, defensive=self.defensive, expertise=self.expertise)
        if strike.secondary:
            attack = replace(attack, plain_damage=_with_half_strength(attack.plain_damage))
        return (attack.sure() if self.taking else None) or attack

    def against_more(self, armour_class: int) -> Self:
        """The attack as it would be if the target were so much harder to hit."""
        against = (self.plain_roll.against or 0) + armour_class
        return replace(self, plain_roll=replace(self.plain_roll, against=against))

    def taken(self) -> Self | None:
        """With a number in place of the roll. What is to spare goes on power, then expertise."""
        number = number_to_take(self.attacker, self.weapon)
        if number is None:
            return None
        to_spare = max(0, rolls.plain_result(self._without_offer(), number).margin)
        power = min(to_spare, _most_power(self.attacker, self.weapon))
        most = _most_expertise(self.attacker, self.weapon)
        # Expertise holds for the whole action, and a volley's later attacks have less to spare.
        expertise = self.expertise if self.volley else min(most, self.expertise + to_spare - power)
        return replace(self, taking=number, power=power, expertise=expertise)

    def sure(self) -> Self | None:
        """With a number in place of the roll, if that would hit."""
        taken = self.taken()
        return taken if taken and taken.chance() else None

    def variants(self) -> list[Self]:
        """Rolled at each degree of power attack, and then not rolled if that would hit."""
        most = _most_power(self.attacker, self.weapon)
        variants = [replace(self, power=power) for power in range(most + 1)]
        if sure := self.sure():
            variants.append(sure)
        return variants

    def blow(self) -> Blow:
        """What a hit does, short of a critical."""
        added = terms(
            ("smite", self.attacker.level if self.smite else 0),
            ("power attack", 2 * self.power if self.weapon.two_handed else self.power),
            ("favoured enemy", features.bonus_against(self.attacker, self.target)),
        )
        amount = Amount(self.plain_damage.dice, self.plain_damage.terms + added)
        sneak_attack = features.sneak_attack(self.world, self.attacker, self.target)
        return Blow(amount, sneak_attack, reduction=self.target.damage_reduction)

    def trial(self) -> Trial:
        return trial(rolls.attack, self.roll(), self._threat(), self.taking)

    def chance(self) -> float:
        """That of a hit."""
        return rolls.chance_to_hit(self._without_offer(), self.taking)

    def _threat(self) -> int | None:
        """The critical table is not rolled where any hit puts the target out."""
        return None if self.threat and self.blow().lowest >= self.target.hp else self.threat

    def play(self, wound_worth: Mapping[Hindrance, float]) -> Play[None]:
        """Make the attack, and any that follow from it.

        `wound_worth` guides the attacker's choice of wound, if they get one.
        """
        state, volley = self.attacker.in_fight, self.volley
        state.wielding = self.weapon.name
        state.defensive, state.expertise = self.defensive, self.expertise
        state.two_weapons = volley is not None and volley.name == volleys.TWO_WEAPONS
        further = list(volley.further if volley else ())
        may_cleave = not self.weapon.ranged and self.attacker.has("cleave")
        attack: Attack = self
        while (yield from attack._make(wound_worth)):
            if may_cleave and attack.target.hp == 0:
                may_cleave = self.attacker.has("great cleave")
                further.insert(0, Strike(self.weapon, volley.penalty if volley else 0))
            if not further or (target := attack._next_target()) is None:
                return
            attack = self._follow_up(further.pop(0), target)

    def _next_target(self) -> Sheet | None:
        if self.target.hp:
            return self.target
        if self.target.is_hero:
            return None
        standing = standing_foes(self.world, self.attacker)
        return min(standing, key=lambda foe: foe.hp, default=None)

    def _make(self, wound_worth: Mapping[Hindrance, float]) -> Play[bool]:
        """One roll and what comes of it. False for a fumble, which ends the action."""
        attacker, target = self.attacker, self.target
        attacker.engage(target)
        if _dodges(self.world, target, attacker):
            target.in_fight.dodging = attacker.id
        if self.smite:
            attacker.use("smite")
        if self.stunning:
            attacker.use("stunning fist")
        result = yield from self._strike()
        if result.grade.passed and self.world.fight and self._is_deflected():
            target.in_fight.deflected_in = self.world.fight.round
            yield headline("{0} {0:knock/knocks} {1:'s} shot aside.", target, attacker)
        elif result.grade.passed:
            yield from self._hit(result.critical, wound_worth)
        elif result.fumble and result.fumble is not Fumble.SAVED:
            yield headline("{0} {0:fumble/fumbles}.", attacker)
            yield from harm.suffer_fumble(
                self.content, self.world, attacker, result.fumble, weapon=self.weapon
            )
            return False
        else:
            yield headline("{0} {0:miss/misses} {1}.", attacker, target)
        attacker.in_fight.feinted = ""
        return True

    def _hit(self, critical: Critical | None, wound_worth: Mapping[Hindrance, float]) -> Play[None]:
        attacker, target = self.attacker, self.target
        blow = self.blow()
        words = "{0} {0:hit/hits} {1}."
        if self.taking and not attacker.is_hero:
            words = "{0} takes {2} and hits {1}."
        if critical and critical.multiplier > 1:
            blow = replace(blow, multiplier=critical.multiplier)
            words = "{0} {0:hit/hits} {1}: a critical!"
        damage, working = yield from blow.roll(attacker, target)
        location = None
        if critical and critical.wounds and damage < target.hp:
            location = yield from harm.wound_location(attacker, wound_worth)
        yield headline(words, attacker, target, self.taking)
        yield from health.wound(target, damage, working, by=attacker)
        sides.landed(attacker, target)
        if location:
            yield from harm.suffer_wound(target, location)
        if target.hp and blow.sneak_attack and attacker.has_feature("crippling strike"):
            target.in_fight.crippled += _CRIPPLING
            yield upshot("{0} {0:lose/loses} {1} Strength.", target, _CRIPPLING, style="good")
        if (
            target.hp
            and self.stunning
            and not (yield from rolls.save(self.stun_save())).grade.passed
        ):
            yield from conditions.inflict(self.world, target, "stunned")

    def stun_save(self) -> Roll:
        hindrance = conditions.own_terms(self.target, rolls.STEP)
        dc = powers.stunning_dc(self.attacker)
        return rolls.check_roll(self.content, self.target, "fortitude", dc, hindrance)

    def _is_deflected(self) -> bool:
        """Whether the target knocks this shot aside, as a monk may once in a round."""
        target, fight = self.target, self.world.fight
        if not (fight and self.weapon.ranged and target.has_feature("deflect arrows")):
            return False
        return target.in_fight.deflected_in != fight.round and not target.situation.has("stunned")

    def _strike(self) -> Play[rolls.Result]:
        """Only the first roll has a stake, since the tables that follow do not decide the hit."""
        roll, threat = self.roll(), self._threat()
        if self.taking:
            return (yield from rolls.attack(roll, threat, self.taking))
        asked = staked(roll, {self.target.name: self.trial()})
        if self.attacker.is_hero:
            asked = replace(asked, then=self.blow().sequel(self.target))
        return (yield from rolls.graded_attack(roll, threat, (yield from asked.throw_or_take())))

    def roll(self) -> Roll:
        roll = self._without_offer()
        if self.attacker.is_hero and (number := number_to_take(self.attacker, self.weapon)):
            return rolls.with_attack_offer(roll, number)
        return roll

    def _without_offer(self) -> Roll:
        roll = self.plain_roll
        if not (self.smite or self.power or self.defensive or self.expertise):
            return roll
        added = terms(
            ("smite", max(0, self.attacker.modifier("cha")) if self.smite else 0),
            ("power attack", -self.power),
            ("expertise", -self.expertise),
            ("defensive", DEFENSIVE_PENALTY if self.defensive else 0),
        )
        return replace(roll, terms=roll.terms + added)


def line_up(
    content: Content, world: World[Sheet], who: Sheet, weapon: Weapon, target: Sheet
) -> Attack:
    """A plain attack."""
    armour_class = total(totals.armour_class(content, target))
    if _dodges(world, target, who):
        armour_class += 1
    if target.in_fight.prone:
        armour_class += prone_armour_class(weapon)
    if who.in_fight.feinted == target.id:
        armour_class -= max(0, target.modifier("dex"))
    # A creature with no class may have no fists, so its unnamed weapon goes unnamed.
    unnamed = weapon.unarmed and not who.class_name and not who.natural_weapon
    why = f"{'attack' if unnamed else weapon.name} at {target}"
    added = attack_terms(content, who, weapon) + world.attack_modifiers(who)
    added += conditions.attack_terms(who, target, rolls.STEP)
    return Attack(
        content=content,
        world=world,
        attacker=who,
        weapon=weapon,
        target=target,
        plain_roll=Roll(rolls.D20, why, who.roller, added, against=armour_class),
        plain_damage=harm.weapon_damage(content, who, weapon),
        threat=threat(who, weapon) if target.has_vitals else None,
    )


def prone_armour_class(weapon: Weapon) -> int:
    """What lying prone adds to armour class against a weapon."""
    return 4 if weapon.ranged else -4


def ready_weapons(content: Content, who: Sheet) -> list[Weapon]:
    """What a fighter can attack with in this action."""
    weapons = equipment.carried_weapons(content, who)
    if who.in_fight.moved:
        # Drawing another weapon takes the move, and so does loading one.
        held = equipment.in_hand(content, who)
        if not who.has("quick draw"):
            weapons = [weapon for weapon in weapons if weapon == held]
        weapons = [weapon for weapon in weapons if not equipment.is_slow_to_load(who, weapon)]
    # Where the author has stated a weapon's damage, a strong foe does not punch instead.
    if weapons and who.stated_damage and not (who.is_hero or who.natural_weapon):
        return weapons
    return [*weapons, equipment.fists(who)]


def attack_terms(content: Content, who: Sheet, weapon: Weapon) -> tuple[Term, ...]:
    """What a character adds to hit with a weapon, whoever it is aimed at."""
    if (stated := who.stated_value("attack")) is not None:
        added = [("attack", stated), (who.shifted_by, who.shift("dex" if weapon.ranged else "str"))]
    else:
        added = _worked_out_terms(content, who, weapon)
    added.append(("courage", who.in_fight.courage))
    if who.suffers(Hindrance.ATTACK):
        added.append(("wound", -2))
    return terms(*added) + who.boon_terms("attack")


def _worked_out_terms(content: Content, who: Sheet, weapon: Weapon) -> list[tuple[str, int]]:
    worn = equipment.worn(content, who, using=weapon)
    ability, hindering = _ability_and_hindering_armour(who, weapon, worn)
    added = [
        ("base", who.base_attack),
        (ability.title(), who.modifier(ability)),
        (weapon.name, weapon.attack),
    ]
    if who.has("weapon focus", weapon.kind):
        added.append(("focus", 2 if who.has("greater weapon focus", weapon.kind) else 1))
    if weapon.ranged and who.has("point blank shot"):
        added.append(("point blank", 1))
    if not who.proficient_with(weapon):
        added.append(("untrained", -4))
    added += [(piece.name, piece.penalty) for piece in hindering]
    if any(piece.group == "tower" for piece in worn):
        added.append(("tower shield", -2))
    return added


def _ability_and_hindering_armour(
    who: Sheet, weapon: Weapon, worn: equipment.Worn
) -> tuple[Ability, list[Armour]]:
    """The ability that an attack uses, and the pieces whose check penalty counts against it."""
    unproficient = [piece for piece in worn if not who.proficient_with(piece)]
    if weapon.allows_finesse and who.has("weapon finesse"):
        # Any shield hinders finesse, so Strength may still be the better.
        shields = [piece for piece in worn if piece.shield and piece not in unproficient]
        with_finesse = who.modifier("dex") + sum(piece.penalty for piece in shields)
        if with_finesse > who.modifier("str"):
            return "dex", unproficient + shields
    if weapon.ranged:
        return "dex", unproficient
    return "str", unproficient


def threat(who: Sheet, weapon: Weapon) -> int:
    """The lowest natural roll that goes on to the critical table if it hits."""
    if (stated := who.stated_value("threat")) is not None:
        return stated
    faces = 21 - weapon.threat
    if who.has("improved critical", weapon.kind):
        faces *= 2
    return 21 - faces


def number_to_take(who: Sheet, weapon: Weapon) -> int | None:
    """The best number that a fighter may take in place of this weapon's roll."""
    if not (who.is_hero or who.steady) or not who.proficient_with(weapon):
        return None
    if who.has("improved ranged combat focus" if weapon.ranged else "improved melee combat focus"):
        return 20
    if who.has("ranged combat focus" if weapon.ranged else "melee combat focus"):
        return 15
    return 10


def _most_power(who: Sheet, weapon: Weapon) -> int:
    """How much power attack can trade. It gains nothing with a light weapon, fists aside."""
    too_light = weapon.grip == "light" and not weapon.unarmed
    if not who.has("power attack") or weapon.ranged or too_light:
        return 0
    return max(0, who.base_attack)


def _most_expertise(who: Sheet, weapon: Weapon) -> int:
    if weapon.ranged or not who.has("combat expertise"):
        return 0
    return max(0, min(_MOST_EXPERTISE, who.base_attack))


def _with_half_strength(damage: Amount) -> Amount:
    halved = [
        (term.label, term.value // 2 if term.label == "Str" and term.value > 0 else term.value)
        for term in damage.terms
    ]
    return Amount(damage.dice, terms(*halved))


def _dodges(world: World[Sheet], who: Sheet, attacker: Sheet) -> bool:
    """The dodge feat watches one foe: the last attacked, or failing that the next to attack."""
    if not who.has("dodge") or who.stated_value("ac") is not None:
        return False
    watched = world.by_id(who.in_fight.dodging)
    if watched and watched.hp > 0 and watched.side == attacker.side:
        return watched is attacker
    return True
