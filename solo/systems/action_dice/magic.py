"""Casting and drain, and the spells that are not attacks: healing, counterspell and summoning."""

from collections.abc import Callable
from functools import partial

from solo import limits
from solo.model.events import headline, note
from solo.model.options import Action, Pick
from solo.model.play import Play
from solo.model.rolls import Roll, Sequel
from solo.model.world import World
from solo.rulebook import health
from solo.rulebook.checks import Check
from solo.rulebook.menus import decide
from solo.rulebook.remedies import remedy
from solo.rulebook.tactics import standing_foes, wounded_friends
from solo.systems.action_dice import equipment, harm, recovery, rolls, spending
from solo.systems.action_dice.content import Content, DrainRule
from solo.systems.action_dice.monsters import MONSTER_HP, monster_of, new_monster
from solo.systems.action_dice.sheet import HELPLESS, Injury, Sheet
from solo.systems.action_dice.skills import Skill
from solo.systems.action_dice.spells import Spell, SpellName
from solo.text.english import counted

ABLAZE = "ablaze"
"""The script variable that a fireball sets."""
DRAIN_DETAIL = "costs 1d6 hit points"
_DRAIN_BONUS_DICE = 2
_MOST_DICE_OFFERED = 3


def bearers(content: Content, world: World[Sheet], caster: Sheet) -> list[Sheet]:
    """Those who could take the drain of a caster's spell."""
    if content.drain is DrainRule.NO:
        return []
    if content.drain is DrainRule.YES:
        return [caster]
    willing = [who for who in world.friends_of(caster) if who is not caster and not who.summoner]
    helpless = [who for who in world.foes_of(caster) if who.has(HELPLESS)]
    return [who for who in (caster, *willing, *helpless) if who.hp]


def drain_dice(bearer: Sheet | None) -> int:
    """The bonus dice that drain adds to a roll, if somebody bears it."""
    return _DRAIN_BONUS_DICE if bearer else 0


def drain_label(caster: Sheet, bearer: Sheet) -> str:
    return "with drain" if bearer is caster else f"draining {bearer.name}"


def cast(
    content: Content, world: World[Sheet], caster: Sheet, spell: str, bearer: Sheet | None
) -> Play[None]:
    """What goes with every magic roll. It is called once that roll's terms have been settled."""
    caster.shake_off(Injury.DRAINED)
    if known := content.spells.get(spell):
        known.use(caster)
        if known.weapon and known.weapon.ignites and not content.for_any_rules:
            world.variables[ABLAZE] = True
    if bearer:
        yield from harm.suffer_dice(
            content, world, bearer, dice=1, why="drain", injury=Injury.DRAINED
        )


def heal(world: World[Sheet], caster: Sheet, spell: Spell, patient: Sheet) -> Play[None]:
    """Give a spell's healing. It raises nobody who is out."""
    if spell.heal and patient.hp:
        needed = health.missing(patient)
        amount = yield from spell.heal.roll("healing", caster.roller, enough=needed, is_sequel=True)
        yield headline("{0} {0:cast/casts} {1}.", caster, spell.name)
        yield from recovery.recover(world, patient, amount, caster)


def healing_sequel(spell: Spell, patient: Sheet) -> Sequel | None:
    """The dice to throw with a healing spell's check, if they could matter."""
    heal = spell.heal
    if heal and heal.dice and heal.lowest < health.missing(patient):
        return Sequel(heal.dice, "healing")
    return None


def remedies(
    content: Content, world: World[Sheet], check_for: Callable[[str], Check[Sheet]]
) -> list[Action]:
    """The hero's limited healing spells. `check_for` gives the check that casts one."""
    hero = world.hero
    found = []
    for name in hero.spells:
        spell = content.spells.get(name)
        if spell and spell.heal and spell.uses_left(hero) and wounded_friends(world, hero):
            found.append(remedy(spell.name, partial(check_for(name).attempt, world)))
    return found


def faces_spells(content: Content, world: World[Sheet], who: Sheet) -> bool:
    """Whether any foe has a spell that attacks."""
    casters = [foe for foe in standing_foes(world, who) if foe.spells]
    return any(weapon.magical for foe in casters for weapon in equipment.weapons(content, foe))


def counterspell(
    content: Content, world: World[Sheet], caster: Sheet, *, dice: int, bearer: Sheet | None = None
) -> Play[None]:
    roll = Roll(
        rolls.d6s(dice, drain_dice(bearer)),
        "counterspell",
        caster.roller,
        rolls.own_terms(content, caster, Skill.MAGIC),
        aim="The result is points against magic",
    )
    yield from cast(content, world, caster, SpellName.COUNTERSPELL, bearer)
    result = yield from roll.result()
    # The drain may have knocked the caster out.
    if caster.hp:
        caster.in_fight.counterspell_points += max(0, result)
        points = counted(caster.in_fight.counterspell_points, "point")
        yield headline("{0} {0:have/has} a counterspell of {1}.", caster, points)


def can_summon(content: Content, world: World[Sheet], caster: Sheet) -> bool:
    return (
        content.can_cast(caster, SpellName.SUMMON_MONSTER)
        and not monster_of(world, caster)
        and len(world.present) < limits.FIGHTERS
    )


def summon(content: Content, world: World[Sheet], caster: Sheet) -> Play[None]:
    options = [_offering(caster, dice) for dice in range(_MOST_DICE_OFFERED + 1)]
    chosen = yield from decide(caster, "Give the monster some of your life?", options)
    content.spells[SpellName.SUMMON_MONSTER].use(caster)
    monster = new_monster(caster)
    if dice := chosen.value:
        given = yield from harm.suffer_dice(content, world, caster, dice=dice, why="offering")
        monster.hp += given
        monster.max_hp += given
    if caster.hp:
        world.others[monster.id] = monster
        yield headline("{0} {0:summon/summons} a monster.", caster)
        yield note("It has {} hit points, and attacks with {:'s} dice.", monster.hp, caster)


def _offering(caster: Sheet, dice: int) -> Pick[int]:
    """The option of taking some dice of damage for a monster's sake."""
    if not dice:
        return Pick("0", f"No: {MONSTER_HP} hit points will do", 0, worth=0)
    return Pick(
        str(dice),
        f"Take {dice}d6 damage",
        dice,
        detail="it gains as many hit points",
        worth=spending.offering_worth(caster, dice),
    )
