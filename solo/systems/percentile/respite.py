"""Relief from stress and hunger in an adventure for any rules, whose script knows of neither."""

from solo.model.events import note
from solo.model.play import Play
from solo.model.world import World
from solo.systems.percentile.content import Content
from solo.systems.percentile.sheet import Sheet


def take(content: Content, world: World[Sheet]) -> Play[None]:
    """What comes with each rest, chapter and stage of growth."""
    if not content.for_any_rules:
        return
    for who in world.party:
        if who.stress:
            who.stress = 0
            yield note("{0:'s} stress passes.", who, style="good")
        if who.missed_meals or who.raging or who.collapsed:
            who.missed_meals = 0
            who.raging = who.collapsed = False
            yield note("{0} {0:find/finds} enough to eat.", who, style="good")
