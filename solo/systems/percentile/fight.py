"""The order of a fight: Fear and Terror, initiative, and then one action each, highest first."""

from collections.abc import Sequence

from solo.dice.notation import Dice
from solo.model.events import headline, note
from solo.model.options import Action
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import Fight, Turn, World
from solo.rulebook.combat import Actor, Combat
from solo.rulebook.tactics import by_initiative
from solo.systems.percentile import fear, harm, hunger, menu, tactics
from solo.systems.percentile.content import Content
from solo.systems.percentile.sheet import Sheet, Stance
from solo.systems.percentile.skills import STEP, Characteristic
from solo.text.english import listed


class PercentileCombat(Combat[Sheet]):
    step = STEP
    two_steps = 0.6
    ailing_harm = harm.AILING_WOUNDS

    def __init__(self, content: Content) -> None:
        self._content = content

    def begin(self, world: World[Sheet], fight: Fight, arrivals: Sequence[Sheet]) -> Play[None]:
        yield from hunger.eat_what_is_owed(world)
        for who in world.party:
            if not who.out:
                yield from fear.face_foes(self._content, world, who)
        arriving = {who.id for who in arrivals}
        for who in world.present:
            # The meal may have roused an ogre who was not counted among the arrivals.
            if who.id in arriving or not (who.out or who.in_fight.initiative):
                yield from _roll_initiative(who)
        order = [format(who) for who in _in_order(world) if not who.out]
        yield headline("The order of turns: {}.", listed(order))

    def schedule(self, world: World[Sheet], fight: Fight) -> list[Turn]:
        return [Turn(who.id) for who in _in_order(world)]

    def open_turn(self, actor: Actor[Sheet]) -> Play[None]:
        who = actor.who
        who.in_fight.stance = Stance.PLAIN.value
        yield from hunger.eat_what_is_owed(actor.world)
        if not who.in_fight.initiative:
            # An ally who was out as the fight began has since been healed or fed.
            yield from self.begin(actor.world, actor.fight, [who])
        if who.terrified:
            who.terrified = False
            actor.turn.actions = 0
            yield note("{0} {0:lose/loses} the turn to terror.", who, style="bad")

    def actions(self, actor: Actor[Sheet]) -> list[Action]:
        return menu.actions(self._content, actor)

    def all_actions(self, actor: Actor[Sheet]) -> list[Action]:
        return menu.all_actions(self._content, actor)

    def harm_a_round(self, world: World[Sheet], attacker: Sheet, target: Sheet) -> float:
        return tactics.harm_a_round(self._content, world, attacker, target)

    def ail(self, world: World[Sheet], who: Sheet) -> Play[None]:
        return harm.ail(who)

    def end(self, world: World[Sheet]) -> None:
        for who in world.everyone:
            who.leave_fight()


def _in_order(world: World[Sheet]) -> list[Sheet]:
    return by_initiative(world, lambda who: who.in_fight.initiative)


def _roll_initiative(who: Sheet) -> Play[None]:
    bonus = Term("Agility bonus", who.bonus(Characteristic.AGILITY))
    roll = Roll(Dice(1, 10), "initiative", who.roller, (bonus,), aim="The highest goes first")
    who.in_fight.initiative = yield from roll.result()
