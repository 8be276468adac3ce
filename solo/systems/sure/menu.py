"""A turn's actions. The hero picks an attribute; each foe and ally then makes an exchange."""

from functools import partial

from msgspec.structs import replace

from solo.model.options import Action
from solo.model.play import Play, nothing
from solo.rulebook.combat import Actor
from solo.systems.sure import tactics
from solo.systems.sure.attacks import USING, line_up
from solo.systems.sure.content import Content
from solo.systems.sure.sheet import Sheet


def actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    world, who = actor.world, actor.who
    foes = [foe for foe in world.foes_of(world.hero) if not foe.out]
    if who.is_hero:
        return [_fight_with(content, actor, attribute, foes) for attribute in USING.of(actor.fight)]
    friend, foe = (who, foes[0]) if who.side == "party" else (world.hero, who)
    attack = line_up(content, world, friend, friend.fights_with, foe)
    attack = replace(attack, holding=not friend.pressing)
    return [Action("exchange", "Fight", partial(attack.play, actor.fight))]


def _fight_with(content: Content, actor: Actor[Sheet], attribute: str, foes: list[Sheet]) -> Action:
    """The odds are those of the first exchange, and the others may differ."""
    hero = actor.who
    attack = line_up(content, actor.world, hero, attribute, foes[0])
    return Action(
        attribute,
        f"Fight with {attribute.title()}",
        partial(_press, hero, attribute),
        detail=f"{hero.left(attribute)} from out",
        trial=attack.trial(),
        goal=f"to beat {attack.foe.name}" if len(foes) > 1 else "to win",
        worth=tactics.worth(attack, attribute),
    )


def _press(hero: Sheet, attribute: str) -> Play[None]:
    hero.fights_with, hero.pressing = attribute, True
    return nothing()
