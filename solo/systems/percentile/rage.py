"""A starving ogre's rage: what it rules out, and whom it falls on."""

from solo.model.events import happening, note
from solo.model.grades import Grade, Outcome
from solo.model.odds import Trial, foregone
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook.system import Arguments
from solo.systems.percentile import hunger, tactics
from solo.systems.percentile.content import Content
from solo.systems.percentile.rolls import Test
from solo.systems.percentile.sheet import Sheet, Stance
from solo.systems.percentile.skills import Characteristic, Skill

STANCES = (Stance.PLAIN, Stance.ALL_OUT)
"""Those that are open to one who rages."""

_PERSUASION = (Skill.CHARM, Skill.GUILE, Skill.LEADERSHIP)
_THOUGHTFUL = (Characteristic.INTELLIGENCE, Characteristic.FELLOWSHIP)


def rules_out(who: Sheet, test: Test) -> bool:
    """One who rages can still notice things, but can neither reason nor win anybody over."""
    if not hunger.raging(who) or test.skill == Skill.OBSERVATION:
        return False
    return test.characteristic in _THOUGHTFUL or test.skill in _PERSUASION


def past_reason() -> Trial:
    words = "In a rage you can neither charm nor reason. Failure, with no roll."
    return foregone(Outcome(Grade.FAILURE, -1), note(words, style="bad"))


def prey(world: World[Sheet], who: Sheet) -> Sheet | None:
    """The easiest meat, friend or foe. In a tie it is a friend, who stands nearer."""
    alive = [other for other in world.present if other is not who and other.hp]
    return min(alive, key=lambda other: (other.hp, other.side != who.side), default=None)


def pass_hours(content: Content, world: World[Sheet], given: Arguments[Sheet]) -> Play[None]:
    """Outside a fight a rage has no turns, so it strikes whenever time passes."""
    yield from hunger.pass_hours(world, given)
    hero = world.hero
    if world.fight or not (given.amount and hunger.raging(hero)):
        return
    if victim := prey(world, hero):
        yield happening("{0} {0:turn/turns} on {1}.", hero, victim, style="bad")
        attack = tactics.usual_attack(content, world, hero, victim)
        yield from attack.play(Stance.ALL_OUT)
        hero.leave_fight()
