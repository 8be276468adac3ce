"""An attack before it is made: what it adds, what it must reach and what it would do."""

from msgspec import Struct
from msgspec.structs import replace

from solo.dice.notation import Dice
from solo.model.odds import Trial, trial
from solo.model.rolls import Roll, Term, terms, total
from solo.model.world import World
from solo.rulebook.amounts import Amount
from solo.systems.twelve_phases import classes, rolls, totals
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.kit import Kit
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.tables import Hindrance


class Strike(Struct, frozen=True):
    who: Sheet
    weapon: Weapon
    target: Sheet
    roll: Roll
    """With no smite and no power attack. A menu weighs many ways, and works this out only once."""
    smite: bool = False
    power: int = 0
    """The attack bonus that power attack trades for damage."""
    taking: int = 0
    """The number that is taken in place of the roll, if any."""


def attack_terms(kit: Kit, who: Sheet, weapon: Weapon) -> tuple[Term, ...]:
    passing = terms(("courage", who.bout.courage), ("wound", -2 * who.suffers(Hindrance.ATTACK)))
    if "attack" in who.stated:
        rage = ("rage", who.rage * (not weapon.ranged))
        return terms(("attack", who.stated["attack"]), rage) + passing
    worn = kit.worn(who, weapon)
    ability = "dex" if weapon.ranged else "str"
    clumsy = [piece for piece in worn if not who.trained_in(piece.kind, piece.group)]
    if weapon.nimble and who.has("weapon finesse"):
        shields = [piece for piece in worn if piece.shield and piece not in clumsy]
        if who.modifier("dex") + sum(piece.penalty for piece in shields) > who.modifier("str"):
            ability, clumsy = "dex", clumsy + shields
    own = terms(
        ("base", who.base_attack),
        (ability.title(), who.modifier(ability)),
        (weapon.name, weapon.attack),
        ("focus", int(who.has("weapon focus", weapon.kind))),
        ("point blank", int(weapon.ranged and who.has("point blank shot"))),
        ("untrained", -4 * (not who.trained_in(weapon.kind, weapon.group))),
        *[(piece.name, piece.penalty) for piece in clumsy],
        ("tower shield", -2 * any(piece.group == "tower" for piece in worn)),
    )
    return own + passing


def weapon_damage(kit: Kit, who: Sheet, weapon: Weapon) -> Amount:
    courage = terms(("courage", who.bout.courage))
    stated = who.stated_damage
    # Stated damage is that of the weapons carried, where there are any, and not of fists too.
    if stated and not (weapon.unarmed and not who.natural_weapon and kit.armoury.weapons_of(who)):
        rage = terms(("rage", who.rage * (not weapon.ranged)))
        return Amount(stated.dice, stated.terms + rage + courage)
    own = terms(
        ("Str", weapon.strength(who.modifier("str"))),
        (weapon.name, weapon.damage),
        ("specialization", 2 * who.has("weapon specialization", weapon.kind)),
        ("point blank", int(weapon.ranged and who.has("point blank shot"))),
    )
    return Amount(weapon.dice, own + courage)


def threat(who: Sheet, weapon: Weapon) -> int:
    """The lowest natural roll that goes on to the critical table if it hits."""
    width = (21 - weapon.threat) * (1 + who.has("improved critical", weapon.kind))
    return who.stated.get("threat", 21 - width)


def may_take(who: Sheet, weapon: Weapon) -> int:
    """The best number that a fighter may take in place of this weapon's roll, or 0."""
    if not (who.is_hero or who.steady) or not who.trained_in(weapon.kind, weapon.group):
        return 0
    focus = f"{'ranged' if weapon.ranged else 'melee'} combat focus"
    return 20 if who.has(f"improved {focus}") else 15 if who.has(focus) else 10


def most_power(who: Sheet, weapon: Weapon) -> int:
    """How much power attack can trade. It gains nothing with a light weapon, fists aside."""
    gains = not weapon.ranged and (weapon.grip != "light" or weapon.unarmed)
    return max(0, who.base_attack) if gains and who.has("power attack") else 0


def may_smite(who: Sheet, weapon: Weapon) -> bool:
    return not weapon.ranged and who.uses_left("smite") > 0


def dodges(world: World[Sheet], who: Sheet, attacker: Sheet) -> bool:
    """The dodge feat watches one foe: the last attacked, or failing that the next to attack."""
    if not who.has("dodge") or "ac" in who.stated:
        return False
    watched = world.by_id(who.bout.dodging)
    return watched is attacker or not (watched and watched.hp and watched.side == attacker.side)


def line_up(kit: Kit, world: World[Sheet], who: Sheet, weapon: Weapon, target: Sheet) -> Strike:
    prone = (4 if weapon.ranged else -4) * target.bout.prone
    against = total(totals.armour_class(kit, target)) + dodges(world, target, who) + prone
    creature = weapon.unarmed and not (who.class_name or who.natural_weapon)
    why = f"{'attack' if creature else weapon.name} at {target}"
    roll = Roll(rolls.D20, why, who.roller, attack_terms(kit, who, weapon), against, naturals=True)
    return Strike(who, weapon, target, roll)


def attack_roll(world: World[Sheet], strike: Strike) -> Roll:
    who = strike.who
    manner = terms(
        ("smite", max(0, who.modifier("cha")) if strike.smite else 0),
        ("power attack", -strike.power),
    )
    roll = replace(strike.roll, terms=strike.roll.terms + manner + world.attack_modifiers(who))
    number = may_take(who, strike.weapon) if who.is_hero else 0
    return rolls.offering(roll, [number], attack=True) if number else roll


def attack_trial(world: World[Sheet], strike: Strike) -> Trial:
    roll = attack_roll(world, strike)
    if strike.taking:
        return trial(rolls.attack_taking, roll, strike.taking)
    return trial(rolls.attack, roll, threat(strike.who, strike.weapon))


def damage(kit: Kit, strike: Strike) -> Amount:
    """All the damage that a critical multiplies."""
    who, target = strike.who, strike.target
    usual = weapon_damage(kit, who, strike.weapon)
    added = terms(
        ("smite", who.level * strike.smite),
        ("power attack", strike.power * (2 if strike.weapon.two_handed else 1)),
        ("favoured enemy", who.favour_against(target.creature_type, target.kind)),
    )
    return Amount(usual.dice, usual.terms + added)


def sneak_attack(world: World[Sheet], strike: Strike) -> Dice | None:
    who = strike.who
    if who.class_name != "rogue":
        return None
    helped = any(friend.hp and friend is not who for friend in world.friends_of(who))
    return classes.sneak_dice(who.level) if helped or not strike.target.bout.acted else None
