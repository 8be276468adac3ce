"""An attack: its weapon, its stance, its roll and its damage. And aiming, which prepares one."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from solo.model.events import headline
from solo.model.grades import Outcome
from solo.model.odds import Trial, foregone, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term, total
from solo.model.world import World
from solo.rulebook import conditions, sides
from solo.systems.percentile import harm, hunger, rolls
from solo.systems.percentile.content import Content
from solo.systems.percentile.gear import UNARMED, Weapon
from solo.systems.percentile.rolls import Test
from solo.systems.percentile.sheet import Sheet, Stance
from solo.systems.percentile.skills import STEP, Characteristic, Skill

STANCE_MODIFIERS: Mapping[str, int] = {Stance.PLAIN: 0, Stance.ALL_OUT: 20, Stance.GUARDED: -10}
"""What a stance adds to the attack, and to attacks on the attacker until their next turn."""
ATTACK_NAMES = {
    Stance.PLAIN: "attack",
    Stance.ALL_OUT: "all-out attack",
    Stance.GUARDED: "guarded attack",
}
AIM = Term("aim", 30)

_OPENINGS = {
    Stance.PLAIN: "{0}",
    Stance.ALL_OUT: "{0} {0:go/goes} all out, and",
    Stance.GUARDED: "{0} {0:strike/strikes} warily, and",
}


class Attack(Struct, frozen=True, kw_only=True):
    """An attack as things stand now. Nothing changes until it is played."""

    who: Sheet
    weapon: Weapon
    victim: Sheet
    terms: tuple[Term, ...]
    """The target, before the attacker's stance."""
    damage: tuple[Term, ...]
    """The damage, before degrees and soak."""
    soak: int
    stance: Stance = Stance.PLAIN

    def in_stance(self, stance: Stance) -> "Attack":
        return replace(self, stance=stance)

    def trial(self) -> Trial:
        if settled := self._settled():
            return foregone(settled)
        return trial(rolls.to_hit, self._roll())

    def wounds_range(self) -> tuple[int, int]:
        """The least and the most that a hit could do."""
        best, worst = rolls.best_and_worst(self._target())
        return self._wounds(max(0, worst.margin)), self._wounds(max(0, best.margin))

    def play(self) -> Play[None]:
        state = self.who.in_fight
        state.stance = self.stance.value
        state.aiming = False
        state.opponent = self.victim.id
        outcome = yield from self.trial().play()
        who, victim, opening = self.who, self.victim, _OPENINGS[self.stance]
        if not outcome.grade.passed:
            why = ", as any throw would" if self._settled() else ""
            yield headline(opening + " {0:miss/misses} {1}{2}.", who, victim, why)
            return
        yield headline(opening + " {0:hit/hits} {1}.", who, victim)
        sides.landed(who, victim)
        yield from harm.take_hit(victim, self.damage, outcome.margin, self.soak, by=who)
        if not victim.hp and hunger.raging(who):
            yield from hunger.devour(who, victim)

    def _target(self) -> int:
        return total(self.terms) + STANCE_MODIFIERS[self.stance]

    def _wounds(self, degrees: int) -> int:
        return harm.wounds_from_hit(total(self.damage), degrees, self.soak)

    def _settled(self) -> Outcome | None:
        """How the attack ends, if every throw would leave the victim the same."""
        best, worst = rolls.best_and_worst(self._target())
        if not best.grade.passed:
            return best
        if not worst.grade.passed:
            return None
        least, most = self.wounds_range()
        return worst if least >= min(most, self.victim.hp) else None

    def _roll(self) -> Roll:
        target = self.terms
        if modifier := STANCE_MODIFIERS[self.stance]:
            target = (*target, Term(self.stance.value, modifier))
        return rolls.roll_under(self.who, target, f"{ATTACK_NAMES[self.stance]} on {self.victim}")


def weapons_of(content: Content, who: Sheet) -> list[Weapon]:
    """The weapons carried, and bare hands unless a melee weapon makes them pointless."""
    carried = content.armoury.weapons_of(who)
    if any(not weapon.ranged and weapon.damage >= who.natural_damage for weapon in carried):
        return carried
    name = "natural weapon" if who.natural_damage else UNARMED
    return [*carried, Weapon(name, kind=UNARMED, damage=who.natural_damage, ranged=False)]


def damage_with(who: Sheet, weapon: Weapon) -> tuple[Term, ...]:
    """A hit's damage, before degrees and soak."""
    own = Term(weapon.name, weapon.damage)
    if weapon.ranged:
        return (own,)
    return (own, Term("Strength bonus", who.bonus(Characteristic.STRENGTH)))


def target_with(
    content: Content,
    who: Sheet,
    weapon: Weapon,
    modifiers: tuple[Term, ...] = (),
    extra: Sequence[Term] = (),
) -> tuple[Term, ...]:
    """The target of an attack. A weapon's name is kept from the `modifiers`, which have reasons."""
    own = Term(weapon.name, weapon.attack)
    test = _attack_test(weapon, modifiers).as_hindered(who)
    return rolls.target(content, who, test, (own, *extra))


def _attack_test(weapon: Weapon, modifiers: tuple[Term, ...]) -> Test:
    specialisations = (weapon.kind, weapon.name.lower())
    if weapon.ranged:
        return Test(Characteristic.AGILITY, Skill.BALLISTIC_SKILL, modifiers, specialisations)
    return Test(Characteristic.STRENGTH, Skill.WEAPON_SKILL, modifiers, specialisations)


def line_up(
    content: Content, world: World[Sheet], who: Sheet, weapon: Weapon, victim: Sheet
) -> Attack:
    """A plain attack, from which `Attack.in_stance` makes the others."""
    their_stance = victim.in_fight.stance
    extra = [Term(f"target {their_stance}", STANCE_MODIFIERS[their_stance])]
    extra += conditions.target_terms(victim, STEP)
    if who.in_fight.aiming:
        extra.append(AIM)
    return Attack(
        who=who,
        weapon=weapon,
        victim=victim,
        terms=target_with(content, who, weapon, world.attack_modifiers(who), extra),
        damage=damage_with(who, weapon),
        soak=harm.soak(content, victim),
    )


def take_aim(who: Sheet) -> Play[None]:
    who.in_fight.aiming = True
    yield headline("{0} {0:take aim/looks for an opening}.", who)
