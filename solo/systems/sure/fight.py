"""The order of a fight: the hero picks an attribute, meets each foe, and then allies fight."""

from collections.abc import Sequence

from solo.model.events import Lesson
from solo.model.options import Action
from solo.model.play import Play, nothing
from solo.model.world import Fight, Turn, World
from solo.rulebook.combat import Actor, Combat
from solo.systems.sure import menu, tactics
from solo.systems.sure.attacks import EXCHANGES, USING
from solo.systems.sure.content import Content
from solo.systems.sure.sheet import Sheet

_LESSON = Lesson(
    "In a fight you and each foe roll once a round. The lower takes a failure; a tie harms nobody."
)


class SureCombat(Combat[Sheet]):
    fields = (USING, EXCHANGES)

    def __init__(self, content: Content) -> None:
        self._content = content

    def begin(self, world: World[Sheet], fight: Fight, arrivals: Sequence[Sheet]) -> Play[None]:
        for who in arrivals:
            who.fights_with = tactics.strongest(self._content, world, fight, who)
        yield _LESSON

    def schedule(self, world: World[Sheet], fight: Fight) -> list[Turn]:
        hero, *allies = world.party
        return [Turn(who.id) for who in (hero, *world.foes_of(hero), *allies)]

    def open_turn(self, actor: Actor[Sheet]) -> Play[None]:
        who = actor.who
        who.pressing = not who.is_hero
        if who.is_companion and who.fights_with not in USING.of(actor.fight):
            # An ally who was out as the fight began had no chance to pick.
            who.fights_with = tactics.strongest(self._content, actor.world, actor.fight, who)
        return nothing()

    def actions(self, actor: Actor[Sheet]) -> list[Action]:
        return menu.actions(self._content, actor)

    def end(self, world: World[Sheet]) -> None:
        for who in world.everyone:
            if who.is_hero or who.is_companion:
                who.leave_fight()
