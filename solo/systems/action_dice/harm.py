"""Damage, injuries and knockouts. Getting over them is in `recovery.py`."""

from solo.model.events import Lesson, happening, headline, note
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.model.world import World
from solo.rulebook import health, values
from solo.rulebook.combat import FightField
from solo.rulebook.system import Arguments
from solo.systems.action_dice import equipment, karma, rolls, spending
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.monsters import monster_of
from solo.systems.action_dice.sheet import (
    DEADLY,
    FOR_A_TURN,
    INJURY_MARKS,
    PENALTIES,
    Fate,
    Injury,
    Sheet,
)

LETHAL = FightField("lethal", values.yes_or_no, True)
"""Whether a knockout in the fight can kill."""
AILING_HARM = 2
"""A point more than bleeding, so that heavy armour does not stop it all."""

_EFFECTS = {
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
_EACH_TURN = (Injury.BLEEDING, Injury.BURNING)
_LESSON = Lesson("An attack that brings hit points down to 10, or to 5, also injures.")
_TREATMENT_LESSON = Lesson(
    'A bad wound is treated by any healing or rest, or by "use medicine" at a menu of the story.'
)


def effect(content: Content, who: Sheet, injury: Injury, times: int = 1) -> str:
    """What an injury does to a character who has suffered it so many times."""
    if injury in _EACH_TURN and (armour := equipment.protection(content, who).soak):
        return f"1 damage a turn, which {armour.name} stops"
    if times > 1:
        return f"{_EFFECTS[injury]}, and {times // 2} worse for having {times}"
    return _EFFECTS[injury]


def enough_to_fell(content: Content, who: Sheet) -> int:
    """The damage past which more does no more."""
    return who.hp + 1 if equipment.protection(content, who).soak else who.hp


def wound(content: Content, who: Sheet, damage: int, by: Sheet | None = None) -> Play[int]:
    """Take off damage, less what armour stops, and return it. `follow_up` must come next."""
    working = ""
    if damage and (armour := equipment.protection(content, who).soak):
        working = f"{damage}, less 1 for {armour.name}"
        damage -= 1
    yield from health.wound(who, damage, working, by=by)
    return damage


def follow_up(
    content: Content,
    world: World[Sheet],
    who: Sheet,
    hp_before: int,
    *,
    injury: Injury | None,
    knockout: Fate = Fate.DYING,
    attacker: Sheet | None = None,
) -> Play[None]:
    """The injury or the knockout that a wound brings."""
    if who.fate:
        # The fall of a monster in the same blast has already put its caster out.
        return
    if not who.hp:
        yield from _knock_out(content, world, who, knockout)
    elif injury and any(hp_before > mark >= who.hp for mark in INJURY_MARKS):
        yield from _injure(content, world, who, injury, attacker)


def suffer(
    content: Content, world: World[Sheet], who: Sheet, damage: int, *, injury: Injury | None = None
) -> Play[int]:
    """Take damage that is no attack's, and all that comes of it. Returns what was taken."""
    if not (before := who.hp):
        return 0
    taken = yield from wound(content, who, damage)
    yield from follow_up(content, world, who, before, injury=injury)
    return taken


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
    damage = dice
    if dice < enough_to_fell(content, who):
        damage = yield from Roll(rolls.d6s(dice), why, who.roller, better="low").throw()
    return (yield from suffer(content, world, who, damage, injury=injury))


def bleed_and_burn(content: Content, world: World[Sheet], who: Sheet) -> Play[None]:
    for injury in _EACH_TURN:
        if injury in who.injuries:
            yield headline("{0} {0:are/is} still {1}.", who, injury)
            yield from suffer(content, world, who, 1)


def end_turn(who: Sheet) -> None:
    """The injuries that lasted for a turn wear off, and any for the next set in."""
    if Injury.PETRIFIED in who.injuries:
        who.injuries.append(Injury.STIFF)
    who.shake_off(*FOR_A_TURN)
    who.injuries += who.in_fight.pending
    who.in_fight.pending = []


def ail(content: Content, world: World[Sheet], who: Sheet) -> Play[None]:
    yield from suffer(content, world, who, AILING_HARM)


def _injure(
    content: Content, world: World[Sheet], who: Sheet, injury: Injury, attacker: Sheet | None
) -> Play[None]:
    too_late = injury in FOR_A_TURN and _in_own_turn(world, who)
    injuries = who.in_fight.pending if too_late else who.injuries
    if injury in injuries and injury not in PENALTIES:
        return
    words = "{0} {0:are/is} {1} again: {2}." if injury in injuries else "{0} {0:are/is} {1}: {2}."
    result = effect(content, who, injury, injuries.count(injury) + 1)
    yield note(words, who, injury, result, style=health.tone(who))
    # The start of a fight has enough to take in.
    if not world.fight or world.hero.situation.last_round:
        yield _LESSON
    if world.fight:
        cancelled = yield from karma.offer(
            who, "Cancel the injury?", gain="Shrug it off", worth=spending.CANCELLING_AN_INJURY
        )
        if cancelled:
            yield note("{0} {0:shrug/shrugs} it off.", who)
            return
    injuries.append(injury)
    if attacker and injury is Injury.DOMINATED:
        who.in_fight.master = attacker.id


def _in_own_turn(world: World[Sheet], who: Sheet) -> bool:
    """Whether a fighter's turn is open, though it may be put off. A monster's is its caster's."""
    owner = world.by_id(who.summoner) or who
    turn = world.fight.turn if world.fight else None
    return owner.in_fight.waiting or (turn is not None and turn.who == owner.id)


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
    who.fate = _fate(content, world, who, knockout)
    who.tended = False
    who.injuries = []
    who.in_fight.pending = []
    who.in_fight.dodge_points = 0
    who.in_fight.counterspell_points = 0
    yield happening(_KNOCKOUTS[who.fate], who, style=health.tone(who))
    yield from _leave_a_wound(who)
    if summoner := world.by_id(who.summoner):
        who.side = "away"
        yield from suffer_dice(content, world, summoner, dice=1, why="backlash")
    elif monster := monster_of(world, who):
        monster.side = "away"
        yield happening("{} fades away.", monster)


def _fate(content: Content, world: World[Sheet], who: Sheet, knockout: Fate) -> Fate:
    """What a knockout comes to. It kills nobody in a fight that isn't lethal, nor who has karma."""
    if knockout not in DEADLY:
        return knockout
    if world.fight and not LETHAL.of(world.fight):
        return Fate.BEATEN
    if who.karma:
        return Fate.HURT
    # Such a script can neither call a fight harmless nor award the karma that treats a wound. So
    # it alone says who dies, and the defeats that it forgives do not add up to a ruined hero.
    if content.for_any_rules and who.side == "party":
        return Fate.BEATEN
    return knockout


def _leave_a_wound(who: Sheet) -> Play[None]:
    # One of the party whom the story brings back from worse is no better off for having no karma.
    if who.fate is Fate.HURT or (who.fate in DEADLY and who.side == "party"):
        who.relapses = who.wounds
        who.untreated = True
    if who.fate is Fate.HURT:
        words = "Untreated, that leaves {0} at -{1} on every check and attack."
        yield note(words, who, who.wounds + who.scars, style=health.tone(who))
        yield _TREATMENT_LESSON


def hurt(content: Content, world: World[Sheet], given: Arguments[Sheet]) -> Play[None]:
    yield from suffer(content, world, given.who, given.amount)
