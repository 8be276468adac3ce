"""Damage, injuries, knockouts, and getting over them."""

from solo.model.events import Lesson, happening, note
from solo.model.options import Option
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.model.world import World
from solo.rulebook import health
from solo.rulebook.menus import decide
from solo.rulebook.rules import Order
from solo.rulebook.values import yes_or_no
from solo.systems.action_dice import karma
from solo.systems.action_dice.rolls import d6s
from solo.systems.action_dice.setting import Setting
from solo.systems.action_dice.sheet import Fate, Injury, Sheet

MARKS = (10, 5)
"""The hit points at which an attack injures."""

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
    setting: Setting,
    world: World[Sheet],
    who: Sheet,
    damage: int,
    injury: Injury | None = None,
    fate: Fate = Fate.DYING,
) -> Play[int]:
    """Take damage, with the injury or the knockout that it may bring. Returns what was taken."""
    if not who.hp:
        return 0
    before, working, armour = who.hp, "", setting.worn(who)
    if damage and armour and armour.kind == "heavy":
        damage, working = damage - 1, f"{damage}, less 1 for {armour.name}"
    yield from health.wound(who, damage, working)
    if not who.hp:
        yield from _knock_out(setting, world, who, fate)
    elif injury and not who.has(injury) and any(before > mark >= who.hp for mark in MARKS):
        yield from _injure(world, who, injury)
    return damage


def suffer_dice(
    setting: Setting,
    world: World[Sheet],
    who: Sheet,
    dice: int,
    why: str,
    injury: Injury | None = None,
) -> Play[int]:
    """Take damage that one rolls against oneself."""
    damage = yield Roll(d6s(dice), why, who.roller, better="low")
    return (yield from suffer(setting, world, who, damage, injury))


def bleed_and_burn(setting: Setting, world: World[Sheet], who: Sheet) -> Play[None]:
    for injury in (Injury.BLEEDING, Injury.BURNING):
        if injury in who.injuries:
            yield from health.wound(who, 1, injury)
            if not who.hp:
                yield from _knock_out(setting, world, who, Fate.DYING)


def _injure(world: World[Sheet], who: Sheet, injury: Injury) -> Play[None]:
    yield note("{0} {0:are/is} {1}: {2}.", who, injury, EFFECTS[injury], style=health.tone(who))
    yield _LESSON
    if world.fight and (yield from karma.offer(who, "Cancel the injury?", "Shrug it off", 0.4)):
        yield note("{0} {0:shrug/shrugs} it off.", who)
    else:
        who.injuries.append(injury)


def _knock_out(setting: Setting, world: World[Sheet], who: Sheet, fate: Fate) -> Play[None]:
    gain = "Stay up, with 1 hit point"
    if world.fight and (yield from karma.offer(who, "Cancel the knockout?", gain, 2)):
        who.hp = 1
        yield note("{0} {0:stay/stays} up, with 1 hit point.", who)
        return
    lethal = not world.fight or yes_or_no(world.fight.terms.get("lethal", "yes"))
    if who.karma and fate in _DEADLY and (lethal or who.is_hero):
        fate, who.untreated = Fate.HURT, True
    elif fate in _DEADLY and not lethal:
        fate = Fate.BEATEN
    who.fate, who.injuries = fate, []
    who.stance.dodge_points = who.stance.ward_points = 0
    yield happening(_KNOCKOUTS[fate], who, style=health.tone(who))
    if summoner := world.by_id(who.summoner):
        who.side = "away"
        yield from suffer_dice(setting, world, summoner, 1, "backlash")
    elif monster := monster_of(world, who):
        monster.side = "away"
        yield happening("{} fades away.", monster)


def monster_id(caster: Sheet) -> str:
    return f"{caster.id}, (monster)"


def monster_of(world: World[Sheet], caster: Sheet) -> Sheet | None:
    monster = world.others.get(monster_id(caster))
    return monster if monster and monster.side != "away" else None


def hurt(setting: Setting, world: World[Sheet], order: Order[Sheet]) -> Play[None]:
    yield from suffer(setting, world, order.who, order.amount)


def heal(world: World[Sheet], order: Order[Sheet]) -> Play[None]:
    who = order.who
    if who.untreated:
        yield from _treat(world, who)
    if who.fate not in _PAST_HEALING:
        yield from health.heal(who, order.amount)
    if who.hp:
        who.fate = None


def rest(world: World[Sheet], _order: Order[Sheet]) -> Play[None]:
    for who in world.party:
        if who.fate not in _DEADLY:
            who.castings.clear()
            who.shake_off(Injury.DRAINED)
            yield from heal(world, Order(who, "", who.max_hp))


def revive(who: Sheet) -> None:
    health.revive(who)
    who.fate = None


def _treat(world: World[Sheet], who: Sheet) -> Play[None]:
    """A point of karma, the patient's or a healer's, restores them fully. Otherwise they scar."""
    who.untreated = False
    healers = [friend for friend in world.friends_of(who) if friend.hp and friend is not who]
    options = [
        Option(
            payer.id, f"Spend 1 of {payer:'s} {payer.karma} karma", payer, "a full cure", worth=1
        )
        for payer in (who, *healers)
        if payer.karma
    ]
    options.append(
        Option("scar", "Let it scar", None, "-1 on every check and attack, for good", worth=0)
    )
    # An ally with karma of their own needs nothing from the player.
    decider = who if who.karma or who.side != "party" else world.hero
    question = f"How will {who:'s} wounds be treated?"
    if payer := (yield from decide(decider, question, options)).value:
        yield from karma.pay(payer)
        yield from health.heal(who, who.max_hp)
    else:
        who.scars += 1
        words = "{0} {0:keep/keeps} a scar: -{1} on every check and attack."
        yield note(words, who, who.scars, style=health.tone(who))
