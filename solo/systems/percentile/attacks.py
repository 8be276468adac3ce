"""An attack: its weapon, its stance, its roll and its damage. And aiming, which prepares one."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from solo.model.events import note
from solo.model.odds import Trial, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import World
from solo.systems.percentile import harm, hunger, rolls
from solo.systems.percentile.content import Content
from solo.systems.percentile.gear import UNARMED, Weapon
from solo.systems.percentile.rolls import Test
from solo.systems.percentile.sheet import Sheet, Stance
from solo.systems.percentile.skills import Characteristic, Skill

STANCE_MODIFIERS: Mapping[str, int] = {Stance.PLAIN: 0, Stance.ALL_OUT: 20, Stance.GUARDED: -10}
"""What a stance adds to the attack, and to attacks on the attacker until their next turn."""
ATTACK_NAMES = {
    Stance.PLAIN: "attack",
    Stance.ALL_OUT: "all-out attack",
    Stance.GUARDED: "guarded attack",
}
AIM = Term("aim", 30)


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
        return trial(rolls.to_hit, self._roll())

    def play(self) -> Play[None]:
        state = self.who.in_fight
        state.stance = self.stance.value
        state.aiming = False
        state.opponent = self.victim.id
        outcome = yield from self.trial().play()
        if outcome.grade.passed:
            yield from harm.take_hit(self.victim, self.damage, outcome.margin, self.soak)
            if not self.victim.hp and hunger.raging(self.who):
                yield from hunger.devour(self.who, self.victim)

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
    return rolls.target(content, who, _attack_test(weapon, modifiers), (own, *extra))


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
    yield note("{0} {0:take/takes} aim.", who)
