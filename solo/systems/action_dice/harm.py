"""Damage, injuries, knockouts, and getting over them."""

from solo.model.events import Lesson, happening, note
from solo.model.options import Pick
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.model.world import World
from solo.rulebook import health, values
from solo.rulebook.combat import FightField
from solo.rulebook.menus import decide
from solo.rulebook.system import Order
from solo.systems.action_dice import karma, rolls, spending
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.monsters import monster_of
from solo.systems.action_dice.sheet import INJURY_MARKS, Fate, Injury, Sheet

LETHAL = FightField("lethal", values.yes_or_no, True)
"""Whether a knockout in the fight can kill."""

EFFECTS = {
    Injury.INJURED: "-2 throughout the next turn",
    Injury.PRONE: "-4 on the next attack",
    Injury.BLEEDING: "1 hit point a turn until it is stopped",
    Injury.BURNING: "1 hit point a turn until it is put out",
    Injury.CHARMED: "no attacks next turn",
    Injury.DOMINATED: "the caster aims the next attack",
    Injury.PETRIFIED: "a turn lost, and attackers get +4",
    Injury.STIFF: "attackers get +4",
    Injury.DRAINED: "-2 on the next magic roll",
}
_KNOCKOUTS = {
    Fate.DYING: "{0} {0:fall/falls}, dead or dying.",
    Fate.BEATEN: "{0} {0:are/is} beaten.",
    Fate.HURT: "{0} {0:go/goes} down, badly hurt and in need of treatment.",
    Fate.UNCONSCIOUS: "{0} {0:drop/drops} unconscious.",
    Fate.FRIEND: "{0} {0:are/is} won over, and will fight no more.",
    Fate.ASHES: "{0} {0:burn/burns} to ashes.",
    Fate.STONE: "{0} {0:turn/turns} to stone.",
}
_PAST_HEALING = (Fate.ASHES, Fate.STONE)
_DEADLY = (Fate.DYING, *_PAST_HEALING)
_LESSON = Lesson("An attack that brings hit points down to 10, or to 5, also injures.")


def suffer(
    content: Content,
    world: World[Sheet],
    who: Sheet,
    damage: int,
    *,
    injury: Injury | None = None,
    knockout: Fate = Fate.DYING,
) -> Play[int]:
    """Take damage, with the injury or the knockout that it may bring. Returns what was taken."""
    if not who.hp:
        return 0
    working = ""
    armour = content.worn(who)
    if damage and armour and armour.kind == "heavy":
        working = f"{damage}, less 1 for {armour.name}"
        damage -= 1
    before = who.hp
    yield from health.wound(who, damage, working)
    reached_a_mark = any(before > mark >= who.hp for mark in INJURY_MARKS)
    if not who.hp:
        yield from _knock_out(content, world, who, knockout)
    elif injury and reached_a_mark and not who.has(injury):
        yield from _injure(world, who, injury)
    return damage


def suffer_dice(
    content: Content,
    world: World[Sheet],
    who: Sheet,
    *,
    dice: int,
    why: str,
    injury: Injury | None = None,
) -> Play[int]:
    """Take damage that one rolls against oneself. Returns what was taken."""
    damage = yield from Roll(rolls.d6s(dice), why, who.roller, better="low").throw()
    return (yield from suffer(content, world, who, damage, injury=injury))


def bleed_and_burn(content: Content, world: World[Sheet], who: Sheet) -> Play[None]:
    for injury in (Injury.BLEEDING, Injury.BURNING):
        if injury in who.injuries:
            yield from health.wound(who, 1, working=injury)
            if not who.hp:
                yield from _knock_out(content, world, who, Fate.DYING)


def _injure(world: World[Sheet], who: Sheet, injury: Injury) -> Play[None]:
    yield note("{0} {0:are/is} {1}: {2}.", who, injury, EFFECTS[injury], style=health.tone(who))
    yield _LESSON
    if world.fight:
        cancelled = yield from karma.offer(
            who, "Cancel the injury?", gain="Shrug it off", worth=spending.CANCELLING_AN_INJURY
        )
        if cancelled:
            yield note("{0} {0:shrug/shrugs} it off.", who)
            return
    who.injuries.append(injury)


def _knock_out(content: Content, world: World[Sheet], who: Sheet, knockout: Fate) -> Play[None]:
    if world.fight:
        cancelled = yield from karma.offer(
            who,
            "Cancel the knockout?",
            gain="Stay up, with 1 hit point",
            worth=spending.CANCELLING_A_KNOCKOUT,
        )
        if cancelled:
            who.hp = 1
            yield note("{0} {0:stay/stays} up, with 1 hit point.", who)
            return
    who.fate = _fate(world, who, knockout)
    if who.fate is Fate.HURT:
        who.untreated = True
    who.injuries = []
    who.in_fight.dodge_points = 0
    who.in_fight.counterspell_points = 0
    yield happening(_KNOCKOUTS[who.fate], who, style=health.tone(who))
    if summoner := world.by_id(who.summoner):
        who.side = "away"
        yield from suffer_dice(content, world, summoner, dice=1, why="backlash")
    elif monster := monster_of(world, who):
        monster.side = "away"
        yield happening("{} fades away.", monster)


def _fate(world: World[Sheet], who: Sheet, knockout: Fate) -> Fate:
    """What a knockout comes to. It kills nobody who has karma, nor in a fight that isn't lethal."""
    if knockout not in _DEADLY:
        return knockout
    lethal = world.fight is None or LETHAL.of(world.fight)
    if who.karma and (lethal or who.is_hero):
        return Fate.HURT
    return knockout if lethal else Fate.BEATEN


def recover(world: World[Sheet], who: Sheet, amount: int) -> Play[None]:
    """Regain hit points, after any treatment that a knockout has left owing."""
    if who.untreated:
        yield from _treat(world, who)
    if who.fate not in _PAST_HEALING:
        yield from health.heal(who, amount)
    if who.hp:
        who.fate = None


def _treat(world: World[Sheet], who: Sheet) -> Play[None]:
    """A point of karma, the patient's or a healer's, restores them fully. Otherwise they scar."""
    who.untreated = False
    healers = [friend for friend in world.friends_of(who) if friend.hp and friend is not who]
    options = [_paid_by(payer) for payer in (who, *healers) if payer.karma]
    scar = "-1 on every check and attack, for good"
    options.append(Pick("scar", "Let it scar", None, detail=scar, worth=0))
    # An ally with karma of their own needs nothing from the player.
    decider = who if who.karma or who.side != "party" else world.hero
    chosen = yield from decide(decider, f"How will {who:'s} wounds be treated?", options)
    if payer := chosen.value:
        yield from karma.pay(payer)
        yield from health.heal(who, who.max_hp)
    else:
        who.scars += 1
        words = "{0} {0:keep/keeps} a scar: -{1} on every check and attack."
        yield note(words, who, who.scars, style=health.tone(who))


def _paid_by(payer: Sheet) -> Pick[Sheet | None]:
    label = f"Spend 1 of {payer:'s} {payer.karma} karma"
    return Pick(payer.id, label, payer, detail="a full cure", worth=1)


def hurt(content: Content, world: World[Sheet], order: Order[Sheet]) -> Play[None]:
    yield from suffer(content, world, order.who, order.amount)


def heal(world: World[Sheet], order: Order[Sheet]) -> Play[None]:
    return recover(world, order.who, order.amount)


def rest(world: World[Sheet], _order: Order[Sheet]) -> Play[None]:
    for who in world.party:
        if who.fate not in _DEADLY:
            who.castings.clear()
            who.shake_off(Injury.DRAINED)
            yield from recover(world, who, who.max_hp)


def revive(who: Sheet) -> None:
    who.hp = max(who.hp, 1)
    who.fate = None
