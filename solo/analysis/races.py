"""Weighs a choice in a challenge."""

from solo.analysis import outlooks
from solo.analysis.changes import Change, Harm, Laid, Tracked
from solo.engine.stage import Stage
from solo.model.options import Option
from solo.script import nodes

_A_DIE = 3.5
"""What a check adds to a track."""


def promise(stage: Stage, option: Option) -> float:
    """The share of progress in all that a choice adds: for a plain check, its chance."""
    frame = stage.world.challenge
    assert frame
    goal, limit = stage.inside(frame, nodes.Challenge).thresholds(frame)
    gained = lost = 0.0
    for failed, way in enumerate(outlooks.of_option(stage, option)):
        moved = {"progress": 0.0, "setbacks": 0.0}
        if option.trial:
            moved["setbacks" if failed else "progress"] += _A_DIE
        price = 0.0
        for change in way.changes:
            if type(change) is Tracked:
                moved[change.track] += change.size.middling
            else:
                price += _in_setbacks(stage, change, limit)
        # Nothing counts past the end of a track, so a bold way is best when all is nearly lost.
        progress = min(moved["progress"], max(_A_DIE, goal - frame.progress))
        setbacks = min(moved["setbacks"], max(_A_DIE, limit - frame.setbacks))
        gained += way.chance * (max(0, progress) + max(0, -setbacks))
        lost += way.chance * (max(0, setbacks) + max(0, -progress) + price)
    return gained / (gained + lost) if gained else 0


def _in_setbacks(stage: Stage, change: Change, limit: int) -> float:
    """What a cost to the hero is taken for: all their health is as bad as losing."""
    if isinstance(change, Harm) and change.who.is_hero:
        return limit * change.size.middling / max(1, stage.rules.health(change.who).now)
    if isinstance(change, Laid) and change.who.is_hero and change.condition != "shielded":
        return change.rounds.middling
    return 0
