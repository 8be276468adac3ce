"""A feint: some of a turn's dice on a Bluff, which leaves a foe exposed."""

from msgspec import Struct

from solo.model.events import headline
from solo.model.odds import Trial
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook import conditions
from solo.systems.action_dice import karma, rolls
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.sheet import NO_ATTACKS, Sheet
from solo.systems.action_dice.skills import Skill


class Feint(Struct, frozen=True):
    content: Content
    world: World[Sheet]
    feinter: Sheet
    target: Sheet
    dice: int

    def trial(self) -> Trial:
        terms = rolls.own_terms(self.content, self.feinter, Skill.BLUFF)
        return rolls.check(self.feinter, "Bluff", rolls.d6s(self.dice), terms)

    def play(self) -> Play[None]:
        self.feinter.in_fight.target = self.target.id
        # Karma can still be typed after it, but so small a roll is not worth a question.
        passed = yield from karma.passes(self.feinter, self.trial(), offering=False)
        if not passed:
            yield headline("{0} sees through {1:'s} feint.", self.target, self.feinter)
            return
        yield headline("{0} falls for {1:'s} feint.", self.target, self.feinter, style="good")
        yield from conditions.inflict(self.world, self.target, "exposed")


def can_feint(who: Sheet, target: Sheet) -> bool:
    return not who.has(NO_ATTACKS) and "exposed" not in target.immune
