"""An attack: what it adds, what it must reach, the ways to make it, and making it."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from solo.model.events import headline
from solo.model.odds import Trial, staked, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term, terms, total
from solo.model.world import World
from solo.rulebook import conditions, health, sides
from solo.rulebook.amounts import Amount
from solo.systems.twelve_phases import equipment, features, harm, rolls, totals
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Armour, Weapon
from solo.systems.twelve_phases.harm import Blow
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import Ability
from solo.systems.twelve_phases.tables import Critical, Fumble, Hindrance

DEFENSIVE_PENALTY = -4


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

    def smiting(self) -> Self:
        return replace(self, smite=True)

    def defensively(self) -> Self:
        return replace(self, defensive=True)

    def against_more(self, armour_class: int) -> Self:
        """The attack as it would be if the target were so much harder to hit."""
        against = (self.plain_roll.against or 0) + armour_class
        return replace(self, plain_roll=replace(self.plain_roll, against=against))

    def taken(self) -> Self | None:
        """With a number in place of the roll, and as much power attack as would still hit."""
        number = number_to_take(self.attacker, self.weapon)
        if number is None:
            return None
        to_spare = max(0, rolls.plain_result(self.roll(), number).margin)
        power = min(to_spare, _most_power(self.attacker, self.weapon))
        return replace(self, taking=number, power=power)

    def sure(self) -> Self | None:
        """With a number in place of the roll, if that would hit."""
        taken = self.taken()
        if taken and taken.taking and rolls.plain_result(taken.roll(), taken.taking).grade.passed:
            return taken
        return None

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
        return Blow(amount, features.sneak_attack(self.world, self.attacker, self.target))

    def trial(self) -> Trial:
        return trial(rolls.attack, self.roll(), self._threat(), self.taking)

    def _threat(self) -> int | None:
        """The critical table is not rolled where any hit puts the target out."""
        return None if self.threat and self.blow().lowest >= self.target.hp else self.threat

    def play(self, wound_worth: Mapping[Hindrance, float]) -> Play[None]:
        """Make the attack. `wound_worth` guides the attacker's choice of wound, if they get one."""
        attacker, target = self.attacker, self.target
        attacker.in_fight.wielding = self.weapon.name
        attacker.in_fight.defensive = self.defensive
        attacker.engage(target)
        if _dodges(self.world, target, attacker):
            target.in_fight.dodging = attacker.id
        if self.smite:
            attacker.use("smite")
        result = yield from self._strike()
        if result.grade.passed:
            yield from self._hit(result.critical, wound_worth)
        elif result.fumble and result.fumble is not Fumble.SAVED:
            yield headline("{0} {0:fumble/fumbles}.", attacker)
            yield from harm.suffer_fumble(
                self.content, self.world, attacker, result.fumble, weapon=self.weapon
            )
        else:
            yield headline("{0} {0:miss/misses} {1}.", attacker, target)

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
        attacker = self.attacker
        roll = self.plain_roll
        if self.smite or self.power or self.defensive:
            added = terms(
                ("smite", max(0, attacker.modifier("cha")) if self.smite else 0),
                ("power attack", -self.power),
                ("defensive", DEFENSIVE_PENALTY if self.defensive else 0),
            )
            roll = replace(roll, terms=roll.terms + added)
        if attacker.is_hero and (number := number_to_take(attacker, self.weapon)):
            return rolls.with_attack_offer(roll, number)
        return roll


def line_up(
    content: Content, world: World[Sheet], who: Sheet, weapon: Weapon, target: Sheet
) -> Attack:
    """A plain attack."""
    armour_class = total(totals.armour_class(content, target))
    if _dodges(world, target, who):
        armour_class += 1
    if target.in_fight.prone:
        armour_class += prone_armour_class(weapon)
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
        weapons = [weapon for weapon in weapons if weapon == held and not weapon.needs_loading]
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
    return terms(*added)


def _worked_out_terms(content: Content, who: Sheet, weapon: Weapon) -> list[tuple[str, int]]:
    worn = equipment.worn(content, who, using=weapon)
    ability, hindering = _ability_and_hindering_armour(who, weapon, worn)
    added = [
        ("base", who.base_attack),
        (ability.title(), who.modifier(ability)),
        (weapon.name, weapon.attack),
    ]
    if who.has("weapon focus", weapon.kind):
        added.append(("focus", 1))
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


def _dodges(world: World[Sheet], who: Sheet, attacker: Sheet) -> bool:
    """The dodge feat watches one foe: the last attacked, or failing that the next to attack."""
    if not who.has("dodge") or who.stated_value("ac") is not None:
        return False
    watched = world.by_id(who.in_fight.dodging)
    if watched and watched.hp > 0 and watched.side == attacker.side:
        return watched is attacker
    return True
