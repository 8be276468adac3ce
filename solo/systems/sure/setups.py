"""Set-ups: exchanges in the other four attributes, which win a condition in place of a failure."""

from functools import cached_property

from msgspec import Struct

from solo.model.events import Lesson
from solo.model.play import Play
from solo.model.situation import Condition, Lasting, Until
from solo.model.world import World
from solo.rulebook import conditions
from solo.rulebook.combat import Actor
from solo.systems.sure.attacks import Attack, line_up, turn_on
from solo.systems.sure.content import Content
from solo.systems.sure.sheet import Sheet
from solo.text.english import counted

_LESSON = Lesson("A set-up pits an attribute against the foe's own. Losing it is a failure there.")


class SetUp(Struct, frozen=True, dict=True):
    name: str
    attribute: str
    condition: Condition
    rounds: int

    @cached_property
    def is_on_the_hero(self) -> bool:
        return self.condition == "shielded"

    @cached_property
    def effect(self) -> str:
        state = f"you are {self.condition}" if self.is_on_the_hero else self.condition
        return f"{state} for {counted(self.rounds, 'round')}"

    def subject(self, hero: Sheet, foe: Sheet) -> Sheet:
        """Whom the condition is laid on."""
        return hero if self.is_on_the_hero else foe

    def line_up(self, content: Content, world: World[Sheet], foe: Sheet) -> Attack:
        return line_up(content, world, world.hero, self.attribute, foe, foe_rolls=self.attribute)

    def play(self, content: Content, actor: Actor[Sheet], foe: Sheet) -> Play[None]:
        world = actor.world
        attack = self.line_up(content, world, foe)
        turn_on(world, foe)
        yield _LESSON
        # Only the hero sets up, so the verb needs no second form.
        if (yield from attack.contend(world, actor.fight, self.name)):
            who = self.subject(actor.who, foe)
            ends = until(world, who, self.condition, self.rounds)
            lasting = Lasting(self.condition, self.condition, ends)
            yield from conditions.make(who, lasting, self.rounds)


SET_UPS = (
    SetUp("shove", "brutality", "stunned", 1),
    SetUp("outwit", "brains", "exposed", 2),
    SetUp("trick", "cowardice", "hindered", 2),
    SetUp("face down", "dependability", "shielded", 2),
)


def until(world: World[Sheet], who: Sheet, condition: Condition, rounds: int) -> Until:
    """When a condition that is laid now will end: after so many more whole rounds.

    An exchange may come in either fighter's turn, so no one turn can mark the end.
    """
    fight = world.fight
    if fight is None or fight.turn is None or condition == "ailing":
        return conditions.until(world, who, condition, rounds)
    if condition == "stunned" and not who.is_hero and fight.turn.who == world.hero.id:
        # The turn that it is about to lose counts as one, but the hero still gets to strike.
        return Until(fight.round + rounds, fight.turn.mark, through=True)
    return Until(fight.round + rounds)
