"""A planned attack: what it adds, what it must reach, and the ways to make it."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from solo.model.odds import Trial, trial
from solo.model.rolls import Roll, Term, terms, total
from solo.model.world import World
from solo.rulebook import conditions
from solo.rulebook.amounts import Amount
from solo.systems.twelve_phases import features, powers, rolls
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.harm import Blow
from solo.systems.twelve_phases.numbers import numbers_of
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.volleys import Strike, Volley
from solo.systems.twelve_phases.wielding import Wielded

_DEFENSIVE_PENALTY = -4


class Attack(Struct, frozen=True):
    """One weapon against one target. Nothing changes until `blows.py` makes it."""

    content: Content
    world: World[Sheet]
    attacker: Sheet
    wielded: Wielded
    target: Sheet
    armour_class: int
    circumstances: tuple[Term, ...]
    """What the script, conditions and a volley add to the roll."""
    plain_blow: Blow
    """What a hit does with no smite or power attack."""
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
    supposed: int = 0
    """How much of the armour class tactics have only supposed."""

    @property
    def weapon(self) -> Weapon:
        return self.wielded.weapon

    def smiting(self) -> Self:
        return replace(self, smite=True)

    def defensively(self) -> Self:
        return replace(self, defensive=True)

    def with_expertise(self) -> Self | None:
        """With all the expertise that the attacker has, if any."""
        most = self.wielded.most_expertise
        return replace(self, expertise=most) if most else None

    def to_stun(self) -> Self | None:
        target = self.target
        if not (self.weapon.unarmed and target.has_vitals) or "stunned" in target.immune:
            return None
        return replace(self, stunning=True) if self.attacker.uses_left("stunning fist") else None

    def as_volley(self) -> Self | None:
        volley = self.wielded.volley
        if volley is None:
            return None
        penalty = terms((volley.name, volley.penalty))
        return replace(self, circumstances=self.circumstances + penalty, volley=volley)

    def against_more(self, armour_class: int) -> Self:
        """The attack, and any that follow it, as if the target were so much harder to hit."""
        supposed = self.supposed + armour_class
        return replace(self, armour_class=self.armour_class + armour_class, supposed=supposed)

    def taken(self) -> Self | None:
        """With a number in place of the roll. What is to spare goes on power, then expertise."""
        wielded = self.wielded
        if wielded.number_to_take is None:
            return None
        to_spare = max(0, wielded.number_to_take - self._needs())
        power = min(to_spare, wielded.most_power)
        expertise = self.expertise
        # Expertise holds for the whole action, and a volley's later attacks have less to spare.
        if not self.volley:
            expertise = min(wielded.most_expertise, expertise + to_spare - power)
        return replace(self, taking=wielded.number_to_take, power=power, expertise=expertise)

    def sure(self) -> Self | None:
        """With a number in place of the roll, if that would hit."""
        number = self.wielded.number_to_take
        return self.taken() if number and rolls.chance_to_hit(self._needs(), number) else None

    def surely(self) -> Self:
        """With a number in place of the roll if that would hit, and otherwise as it is."""
        return self.sure() or self

    def variants(self) -> list[Self]:
        """Rolled at each degree of power attack, and then not rolled if that would hit."""
        variants = [self]
        for power in range(1, self.wielded.most_power + 1):
            variants.append(replace(self, power=power))
        if sure := self.sure():
            variants.append(sure)
        return variants

    def sequence(self) -> list["Attack"]:
        """This attack and the rest of its volley, as they would be if nobody fell."""
        further = self.volley.further if self.volley else ()
        return [self, *[self.follow_up(strike, self.target) for strike in further]]

    def follow_up(self, strike: Strike, target: Sheet) -> "Attack":
        """A later attack of the same action. It is rolled if this one is, or if it must be."""
        wielded = numbers_of(self.content, self.attacker).wielding(strike.weapon)
        if strike.secondary:
            wielded = replace(wielded, damage=_with_half_strength(wielded.damage))
        plain = line_up(self.content, self.world, self.attacker, wielded, target)
        penalty = terms((self.volley.name, strike.penalty)) if self.volley else ()
        attack = replace(
            plain.against_more(self.supposed),
            circumstances=plain.circumstances + penalty,
            defensive=self.defensive,
            expertise=self.expertise,
        )
        return attack.surely() if self.taking else attack

    def blow(self) -> Blow:
        """What a hit does, short of a critical."""
        if not (self.smite or self.power):
            return self.plain_blow
        added = terms(
            ("smite", self.attacker.level if self.smite else 0),
            ("power attack", 2 * self.power if self.weapon.two_handed else self.power),
        )
        amount = _damage(self.attacker, self.wielded, self.target, added)
        return replace(self.plain_blow, amount=amount)

    def chance(self) -> float:
        """That of a hit."""
        return rolls.chance_to_hit(self._needs(), self.taking)

    def trial(self) -> Trial:
        return trial(rolls.attack, self.roll(), self.threat(), self.taking)

    def threat(self) -> int | None:
        """None against a target who takes no criticals, or whom any hit puts out."""
        if not self.target.has_vitals or self.blow().lowest >= self.target.hp:
            return None
        return self.wielded.threat

    def roll(self) -> Roll:
        who, wielded = self.attacker, self.wielded
        # A creature with no class may have no fists, so its unnamed weapon goes unnamed.
        unnamed = wielded.weapon.unarmed and not who.class_name and not who.natural_weapon
        why = f"{'attack' if unnamed else wielded.weapon.name} at {self.target}"
        added = wielded.to_hit + self.circumstances + self._manner()
        roll = Roll(rolls.D20, why, who.roller, added, against=self.armour_class)
        if wielded.number_to_take and who.is_hero:
            return rolls.with_attack_offer(roll, wielded.number_to_take)
        return roll

    def stun_save(self) -> Roll:
        hindrance = conditions.own_terms(self.target, rolls.STEP)
        dc = powers.stunning_dc(self.attacker)
        return rolls.check_roll(self.content, self.target, "fortitude", dc, hindrance)

    def _needs(self) -> int:
        """What the die must show."""
        added = self.circumstances + self._manner()
        return self.armour_class - self.wielded.bonus - total(added)

    def _manner(self) -> tuple[Term, ...]:
        """What the way of making the attack adds to the roll."""
        if not (self.smite or self.power or self.defensive or self.expertise):
            return ()
        return terms(
            ("smite", max(0, self.attacker.modifier("cha")) if self.smite else 0),
            ("power attack", -self.power),
            ("expertise", -self.expertise),
            ("defensive", _DEFENSIVE_PENALTY if self.defensive else 0),
        )


def line_up(
    content: Content, world: World[Sheet], who: Sheet, wielded: Wielded, target: Sheet
) -> Attack:
    """A plain attack."""
    (attack,) = line_up_each(content, world, who, [wielded], target)
    return attack


def line_up_each(
    content: Content, world: World[Sheet], who: Sheet, arms: Iterable[Wielded], target: Sheet
) -> list[Attack]:
    """A plain attack with each of some weapons."""
    defence = numbers_of(content, target)
    standing = defence.armour_class
    if dodges(world, target, who):
        standing += 1
    if who.in_fight.feinted == target.id:
        standing -= max(0, target.modifier("dex"))
    added = circumstances(world, who, target)
    sneak_attack = features.sneak_attack(world, who, target)
    found = []
    for wielded in arms:
        armour_class = standing
        if target.in_fight.prone:
            armour_class += prone_armour_class(wielded.weapon)
        blow = Blow(_damage(who, wielded, target), sneak_attack, reduction=defence.damage_reduction)
        found.append(Attack(content, world, who, wielded, target, armour_class, added, blow))
    return found


def circumstances(world: World[Sheet], who: Sheet, target: Sheet) -> tuple[Term, ...]:
    """What the script and the conditions of both sides add to an attack roll."""
    return world.attack_modifiers(who) + conditions.attack_terms(who, target, rolls.STEP)


def prone_armour_class(weapon: Weapon) -> int:
    """What lying prone adds to armour class against a weapon."""
    return 4 if weapon.ranged else -4


def _damage(who: Sheet, wielded: Wielded, target: Sheet, added: tuple[Term, ...] = ()) -> Amount:
    if bonus := features.bonus_against(who, target):
        added += (Term("favoured enemy", bonus),)
    damage = wielded.damage
    return Amount(damage.dice, damage.terms + added) if added else damage


def _with_half_strength(damage: Amount) -> Amount:
    halved = [
        (term.label, term.value // 2 if term.label == "Str" and term.value > 0 else term.value)
        for term in damage.terms
    ]
    return Amount(damage.dice, terms(*halved))


def dodges(world: World[Sheet], who: Sheet, attacker: Sheet) -> bool:
    """The dodge feat watches one foe: the last attacked, or failing that the next to attack."""
    if not who.has("dodge") or who.stated_value("ac") is not None:
        return False
    watched = world.by_id(who.in_fight.dodging)
    if watched and watched.hp > 0 and watched.side == attacker.side:
        return watched is attacker
    return True
