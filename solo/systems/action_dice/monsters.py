"""Summoned monsters, of which a caster has one at a time."""

from solo.model.world import World
from solo.systems.action_dice.sheet import FightState, Sheet
from solo.systems.action_dice.skills import ATTRIBUTES, SKILLS, Attribute, Skill

MONSTER_HP = 5


def new_monster(caster: Sheet) -> Sheet:
    """A monster has the caster's Social for each attribute, and their magic for each skill."""
    return Sheet(
        name="Summoned monster" if caster.is_hero else f"{caster.name}'s monster",
        id=_monster_id(caster),
        kind="(monster)",
        side=caster.side,
        hp=MONSTER_HP,
        max_hp=MONSTER_HP,
        attributes=dict.fromkeys(ATTRIBUTES, caster.attributes[Attribute.SOCIAL]),
        skills=dict.fromkeys(SKILLS, caster.ranks(Skill.MAGIC)),
        summoner=caster.id,
        in_fight=FightState(square=caster.in_fight.square),
    )


def monster_of(world: World[Sheet], caster: Sheet) -> Sheet | None:
    monster = world.others.get(_monster_id(caster))
    return monster if monster and monster.side != "away" else None


def with_monster(world: World[Sheet], who: Sheet) -> list[Sheet]:
    """Those who share a fighter's turn: the fighter, and any monster of theirs."""
    monster = monster_of(world, who)
    return [who, monster] if monster else [who]


def _monster_id(caster: Sheet) -> str:
    return f"{caster.id}, (monster)"
