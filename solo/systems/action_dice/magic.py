"""Drain, and the spells that are not attacks: healing, counterspell and summon monster."""

from solo import limits
from solo.dice.notation import Dice
from solo.model.events import happening, note, verdict
from solo.model.options import Option
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.model.world import World
from solo.rulebook.menus import decide
from solo.rulebook.rules import Order
from solo.systems.action_dice import harm, rolls
from solo.systems.action_dice.setting import Setting
from solo.systems.action_dice.sheet import Injury, Sheet, Stance
from solo.systems.action_dice.skills import ATTRIBUTES, SKILLS
from solo.systems.action_dice.spells import Spell
from solo.text.english import counted

ABLAZE = "ablaze"
_DRAIN_DICE = 2
_MONSTER_HP = 5
_MOST_OFFERED = 3


def bearers(setting: Setting, world: World[Sheet], caster: Sheet) -> list[Sheet]:
    """Those who could take the drain of a caster's spell."""
    if setting.drain != "shared":
        return [caster] if setting.drain == "yes" else []
    willing = [who for who in world.friends_of(caster) if who is not caster and not who.summoner]
    helpless = [who for who in world.foes_of(caster) if who.has(Injury.PETRIFIED, Injury.STIFF)]
    return [who for who in (caster, *willing, *helpless) if who.hp]


def thrown(dice: int, bearer: Sheet | None, bonus: int = 0) -> Dice:
    """The dice of a roll, with the bonus dice of drain if somebody bears it."""
    return rolls.d6s(dice, bonus + (_DRAIN_DICE if bearer else 0))


def drain_label(caster: Sheet, bearer: Sheet) -> str:
    return "with drain" if bearer is caster else f"draining {bearer.name}"


def drain_cost(caster: Sheet, bearer: Sheet | None) -> float:
    """What a drain is reckoned to cost, in damage dealt. Nobody sensible risks a knockout."""
    if bearer is None or bearer.side != caster.side:
        return 0
    return 3 if bearer.hp > 6 else 100


def cast(
    setting: Setting, world: World[Sheet], caster: Sheet, spell: str, bearer: Sheet | None
) -> Play[None]:
    """What goes with every magic roll. It is called once that roll's terms have been settled."""
    caster.shake_off(Injury.DRAINED)
    if known := setting.spells.get(spell):
        known.use(caster)
        if known.weapon and known.weapon.ignites:
            world.variables[ABLAZE] = True
    if bearer:
        yield from harm.suffer_dice(setting, world, bearer, 1, "drain", Injury.DRAINED)


def heal(world: World[Sheet], caster: Sheet, spell: Spell, patient: Sheet) -> Play[None]:
    """A spell raises nobody who is out."""
    if spell.heal and patient.hp:
        amount = yield from spell.heal.roll("healing", caster.roller)
        yield from harm.heal(world, Order(patient, "", amount))


def counterspell(
    setting: Setting, world: World[Sheet], caster: Sheet, dice: int, bearer: Sheet | None = None
) -> Play[None]:
    terms, aim = rolls.terms(setting, caster, "magic"), "The result is points against magic"
    roll = Roll(thrown(dice, bearer), "counterspell", caster.roller, terms, aim=aim)
    yield from cast(setting, world, caster, "counterspell", bearer)
    result = (yield roll) + roll.bonus
    if caster.hp:
        caster.stance.ward_points += max(0, result)
        yield verdict("{} against magic.", counted(caster.stance.ward_points, "point"))


def can_summon(setting: Setting, world: World[Sheet], caster: Sheet) -> bool:
    return (
        setting.can_cast(caster, "summon monster")
        and not harm.monster_of(world, caster)
        and len(world.present) < limits.FIGHTERS
    )


def new_monster(caster: Sheet) -> Sheet:
    return Sheet(
        name="Summoned monster" if caster.is_hero else f"{caster.name}'s monster",
        id=harm.monster_id(caster),
        kind="(monster)",
        side=caster.side,
        hp=_MONSTER_HP,
        max_hp=_MONSTER_HP,
        attributes=dict.fromkeys(ATTRIBUTES, caster.attributes["social"]),
        skills=dict.fromkeys(SKILLS, caster.ranks("magic")),
        summoner=caster.id,
        stance=Stance(caster.stance.square),
    )


def summon(setting: Setting, world: World[Sheet], caster: Sheet) -> Play[None]:
    options = [Option("0", f"No: {_MONSTER_HP} hit points will do", 0, worth=0)]
    for dice in range(1, _MOST_OFFERED + 1):
        # Worth it only for one who would still be above the last mark after the worst roll.
        spare = caster.hp - 6 * dice > harm.MARKS[-1]
        label, detail = f"Take {dice}d6 damage", "it gains as many hit points"
        options.append(Option(str(dice), label, dice, detail, worth=dice if spare else -dice))
    offered = (yield from decide(caster, "Give the monster some of your life?", options)).value
    setting.spells["summon monster"].use(caster)
    monster = new_monster(caster)
    if offered:
        monster.hp += yield from harm.suffer_dice(setting, world, caster, offered, "offering")
        monster.max_hp = monster.hp
    if caster.hp:
        world.others[monster.id] = monster
        yield happening("{0} {0:summon/summons} a monster.", caster)
        yield note("It has {} hit points, and attacks with {:'s} dice.", monster.hp, caster)
