"""The order of a fight: Fear and Terror, initiative, and then one action each, highest first."""

from collections.abc import Sequence

from solo.dice.notation import Dice
from solo.model.events import Lesson, note
from solo.model.options import Action
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import Fight, Turn, World
from solo.rulebook.combat import Actor, Combat
from solo.rulebook.tactics import by_initiative
from solo.systems.percentile import fear, hunger, menu, tactics
from solo.systems.percentile.content import Content
from solo.systems.percentile.sheet import Sheet, Stance
from solo.systems.percentile.skills import Characteristic

_LESSON = Lesson(
    "All out is +20 and guarded is -10, both to your attack and to attacks on you until your "
    "next turn."
)


class PercentileCombat(Combat[Sheet]):
    def __init__(self, content: Content) -> None:
        self._content = content

    def begin(self, world: World[Sheet], fight: Fight, arrivals: Sequence[Sheet]) -> Play[None]:
        yield from hunger.eat_what_is_owed(world)
        party = [who for who in world.party if not who.out]
        for who in party:
            yield from fear.face_foes(self._content, world, who)
        arriving = {who.id for who in arrivals}
        for who in world.present:
            # The meal may have roused an ogre who was not counted among the arrivals.
            if who.id in arriving or not (who.out or who.in_fight.initiative):
                yield from _roll_initiative(who)
        tactics.pair_off(world.foes_of(world.hero), party)

    def schedule(self, world: World[Sheet], fight: Fight) -> list[Turn]:
        return [Turn(who.id) for who in by_initiative(world, lambda who: who.in_fight.initiative)]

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
        elif who.is_hero:
            yield _LESSON

    def actions(self, actor: Actor[Sheet]) -> list[Action]:
        return menu.actions(self._content, actor)

    def end(self, world: World[Sheet]) -> None:
        for who in world.everyone:
            who.leave_fight()


def _roll_initiative(who: Sheet) -> Play[None]:
    bonus = Term("Agility bonus", who.bonus(Characteristic.AGILITY))
    roll = Roll(Dice(1, 10), "initiative", who.roller, (bonus,), aim="The highest goes first")
    who.in_fight.initiative = yield from roll.result()
