"""A character who is about to act, from whom each possible attack is lined up."""

from solo.rulebook.combat import Actor
from solo.rulebook.tactics import standing_foes
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.numbers import numbers_of
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.targets import Target, as_target


class Fighter:
    """What all the actions of one menu start from. It holds only until one of them is played."""

    def __init__(self, content: Content, actor: Actor[Sheet]) -> None:
        self.content = content
        self.actor = actor
        self.world = actor.world
        self.who = actor.who
        self.numbers = numbers_of(content, actor.who)
        self.foes = standing_foes(actor.world, actor.who)
        self._targets: dict[str, Target] = {}

    def target(self, foe: Sheet) -> Target:
        if foe.id not in self._targets:
            self._targets[foe.id] = as_target(self.content, self.actor.fight, self.who, foe)
        return self._targets[foe.id]
