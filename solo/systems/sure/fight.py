"""The order of a fight: the hero, then any foe who has not met the hero, and then allies."""

from collections.abc import Sequence

from solo.model.events import Lesson
from solo.model.options import Action
from solo.model.play import Play, nothing
from solo.model.situation import Condition, Until
from solo.model.world import Fight, Turn, World
from solo.rulebook.combat import Actor, Combat
from solo.systems.sure import harm, menu, rolls, setups, tactics
from solo.systems.sure.attacks import EXCHANGES, USING
from solo.systems.sure.content import Content
from solo.systems.sure.sheet import Sheet

_LESSON = Lesson("You and a foe both roll, and the lower takes a failure.")


class SureCombat(Combat[Sheet]):
    fields = (USING, EXCHANGES)
    step = rolls.STEP
    # Two steps turn an even exchange of d10s from 45% won to 64%.
    two_steps = 0.4
    ailing_harm = harm.AILING_CHANCE

    def __init__(self, content: Content) -> None:
        self._content = content

    def begin(self, world: World[Sheet], fight: Fight, arrivals: Sequence[Sheet]) -> Play[None]:
        for who in arrivals:
            who.fights_with = tactics.strongest(self._content, fight, who)
        if fight.round == 0:
            yield _LESSON

    def schedule(self, world: World[Sheet], fight: Fight) -> list[Turn]:
        hero, *allies = world.party
        return [Turn(who.id) for who in (hero, *world.foes_of(hero), *allies)]

    def open_turn(self, actor: Actor[Sheet]) -> Play[None]:
        if actor.who.is_hero:
            self._open_round(actor.world, actor.fight)
        return nothing()

    def _open_round(self, world: World[Sheet], fight: Fight) -> None:
        for who in world.party:
            who.pressing, who.met = False, ()
            if who.is_companion and who.fights_with not in USING.of(fight):
                # An ally who was out as the fight began had no chance to pick.
                who.fights_with = tactics.strongest(self._content, fight, who)

    def actions(self, actor: Actor[Sheet]) -> list[Action]:
        return menu.actions(self._content, actor)

    def all_actions(self, actor: Actor[Sheet]) -> list[Action]:
        return menu.all_actions(self._content, actor)

    def harm_a_round(self, world: World[Sheet], attacker: Sheet, target: Sheet) -> float:
        return tactics.harm_a_round(self._content, world, attacker, target)

    def until(self, world: World[Sheet], who: Sheet, condition: Condition, rounds: int) -> Until:
        return setups.until(world, who, condition, rounds)

    def ail(self, world: World[Sheet], who: Sheet) -> Play[None]:
        return harm.ail(who)

    def end(self, world: World[Sheet]) -> None:
        for who in world.everyone:
            if who.is_hero or who.is_companion:
                who.leave_fight()
