"""An attack: what it adds, what it must reach, the ways to make it, and making it."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from solo.dice.notation import Dice
from solo.model.odds import Trial, staked, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term, terms, total
from solo.model.world import World
from solo.rulebook.amounts import Amount
from solo.rulebook.combat import Actor
from solo.systems.twelve_phases import equipment, features, harm, rolls, totals
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Armour, Weapon
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import Ability
from solo.systems.twelve_phases.tables import Hindrance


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

    def plain(self) -> Self:
        return replace(self, smite=False, power=0, taking=None)

    def smiting(self) -> Self:
        return replace(self.plain(), smite=True)

    def variants(self) -> list[Self]:
        """A plain attack or a smite: rolled at each degree of power attack, and then not rolled."""
        most = _most_power(self.attacker, self.weapon)
        variants = [replace(self, power=power) for power in range(most + 1)]
        if number := _number_to_take(self.attacker, self.weapon):
            taken = rolls.plain_result(self._roll(), number)
            if taken.grade.passed:
                variants.append(replace(self, taking=number, power=min(most, taken.margin)))
        return variants

    def damage(self) -> Amount:
        """All the damage that a critical multiplies."""
        added = terms(
            ("smite", self.attacker.level if self.smite else 0),
            ("power attack", 2 * self.power if self.weapon.two_handed else self.power),
            ("favoured enemy", features.bonus_against(self.attacker, self.target)),
        )
        return Amount(self.plain_damage.dice, self.plain_damage.terms + added)

    def sneak_attack(self) -> Dice | None:
        return features.sneak_attack(self.world, self.attacker, self.target)

    def trial(self) -> Trial:
        return trial(rolls.attack, self._roll(), self.threat, self.taking)

    def play(self, wound_worth: Mapping[Hindrance, float]) -> Play[None]:
        """Make the attack. `wound_worth` guides the attacker's choice of wound, if they get one."""
        attacker, target = self.attacker, self.target
        attacker.in_fight.wielding = self.weapon.name
        attacker.in_fight.dodging = target.id
        if _dodges(self.world, target, attacker):
            target.in_fight.dodging = attacker.id
        if self.smite:
            attacker.use("smite")
        result = yield from self._strike()
        if result.fumble:
            yield from harm.suffer_fumble(
                self.content, self.world, attacker, result.fumble, weapon=self.weapon
            )
        elif result.grade.passed:
            critical = result.critical
            yield from harm.deal_damage(
                attacker, target, self.damage(), critical=critical, sneak_attack=self.sneak_attack()
            )
            if critical and critical.wounds and target.hp > 0:
                location = yield from harm.wound_location(attacker, wound_worth)
                yield from harm.suffer_wound(target, location)

    def _strike(self) -> Play[rolls.Result]:
        """Only the first roll has a stake, since the tables that follow do not decide the hit."""
        roll = self._roll()
        if self.taking:
            return (yield from rolls.attack(roll, self.threat, self.taking))
        answer = yield from staked(roll, {self.target.name: self.trial()}).throw_or_take()
        return (yield from rolls.graded_attack(roll, self.threat, answer))

    def _roll(self) -> Roll:
        attacker = self.attacker
        added = terms(
            ("smite", max(0, attacker.modifier("cha")) if self.smite else 0),
            ("power attack", -self.power),
        )
        added += self.world.attack_modifiers(attacker)
        roll = replace(self.plain_roll, terms=self.plain_roll.terms + added)
        if attacker.is_hero and (number := _number_to_take(attacker, self.weapon)):
            return rolls.with_attack_offer(roll, number)
        return roll


def line_up(content: Content, actor: Actor[Sheet], weapon: Weapon, target: Sheet) -> Attack:
    """A plain attack."""
    who = actor.who
    armour_class = total(totals.armour_class(content, target))
    if _dodges(actor.world, target, who):
        armour_class += 1
    if target.in_fight.prone:
        armour_class += 4 if weapon.ranged else -4
    # A creature with no class may have no fists, so its unnamed weapon goes unnamed.
    unnamed = weapon.unarmed and not who.class_name and not who.natural_weapon
    why = f"{'attack' if unnamed else weapon.name} at {target}"
    added = attack_terms(content, who, weapon)
    return Attack(
        content=content,
        world=actor.world,
        attacker=who,
        weapon=weapon,
        target=target,
        plain_roll=Roll(rolls.D20, why, who.roller, added, against=armour_class),
        plain_damage=harm.weapon_damage(content, who, weapon),
        threat=threat(who, weapon) if target.has_vitals else None,
    )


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


def _number_to_take(who: Sheet, weapon: Weapon) -> int | None:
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
