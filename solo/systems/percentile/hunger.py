"""An ogre's hunger: a pound of meat an hour, and what comes of going without."""

from msgspec.structs import replace

from solo import limits
from solo.model.events import Lesson, happening, note
from solo.model.options import Option
from solo.model.play import Play
from solo.model.requests import choose
from solo.model.world import World, stow
from solo.rulebook.system import Arguments
from solo.systems.percentile.races import Race
from solo.systems.percentile.sheet import MEAT, MISSED_MEAL, Sheet
from solo.systems.percentile.skills import Characteristic
from solo.text.english import counted

_LESSON = Lesson("Each meal an ogre misses is -10 on every test, until the meat is made up.")
_RAGE_LESSON = Lesson(
    "A raging ogre cannot charm or reason, attacks whoever is weakest, friend or foe, and feeds "
    "on the first to fall."
)
_RAGE = Option("rage", "Fly into a murderous rage", detail="you turn on friends too", worth=1)
_COLLAPSE = Option("collapse", "Collapse until fed", detail="you are out", worth=0)


def starving(who: Sheet) -> bool:
    return who.hunger > who.score(Characteristic.TOUGHNESS)


def raging(who: Sheet) -> bool:
    """A rage is as good as over once the pack holds the meat that will end it."""
    if not who.raging:
        return False
    meat_to_eat = who.meals_behind < who.missed_meals
    return starving(who) or not meat_to_eat


def set_raging(who: Sheet, value: int) -> None:
    who.raging = bool(value)


def pass_hours(world: World[Sheet], given: Arguments[Sheet]) -> Play[None]:
    if given.amount:
        yield note("{} by.", counted(given.amount, "hour goes", "hours go"))
    ogres = [who for who in world.party if who.race == Race.OGRE]
    for who in ogres:
        who.missed_meals = min(who.missed_meals + given.amount, limits.NUMBER)
    yield from eat_what_is_owed(world)
    for who in ogres:
        if who.missed_meals:
            words = "{0} {0:are/is} {1} behind: -{2} on all tests."
            yield note(words, who, counted(who.missed_meals, "meal"), who.hunger, style="bad")
            yield _LESSON
        if starving(who) and not (who.raging or who.out):
            yield from _rage_or_collapse(who)


def eat_what_is_owed(world: World[Sheet]) -> Play[None]:
    """Hungry ogres eat from their own packs, and then from the hero's."""
    for who in world.party:
        if who.missed_meals:
            own = _take_meat(who, who.missed_meals)
            shared = _take_meat(world.hero, who.missed_meals - own)
            yield from _eat(who, own + shared)


def once_fed(world: World[Sheet], who: Sheet) -> Sheet:
    """An ally as `eat_what_is_owed` will leave them, for odds that are counted before it."""
    spare = world.hero.meat
    for eater in world.party:
        share = min(spare, eater.missed_meals if eater.is_hero else eater.meals_behind)
        if eater is who:
            return replace(who, missed_meals=who.missed_meals - share)
        spare -= share
    return who


def devour(who: Sheet, victim: Sheet) -> Play[None]:
    """A raging ogre makes up every missed meal from one whom they have put out."""
    if who.missed_meals:
        yield happening("{0} {0:feed/feeds} on {1}.", who, victim, style="bad")
        yield from _eat(who, who.missed_meals)


def eat(_world: World[Sheet], given: Arguments[Sheet]) -> Play[None]:
    """Eat meat that the story provides, which never passes through the pack."""
    return _eat(given.who, min(given.amount, given.who.missed_meals))


def come_round(who: Sheet) -> None:
    """Leave a collapsed ogre as hungry as one can be and still stand."""
    if who.collapsed:
        who.collapsed = False
        bearable = who.score(Characteristic.TOUGHNESS) // MISSED_MEAL
        who.missed_meals = min(who.missed_meals, bearable)


def _take_meat(owner: Sheet, pounds: int) -> int:
    """Take up to this much meat from a pack, and give the pounds that were taken."""
    return -stow(owner.pack, MEAT, -pounds)


def _eat(who: Sheet, pounds: int) -> Play[None]:
    if not pounds:
        return
    who.missed_meals -= pounds
    left = f": {who.meat} left" if who.meat else ""
    yield note("{0} {0:eat/eats} {1} of meat{2}.", who, counted(pounds, "pound"), left)
    if (who.raging or who.collapsed) and not starving(who):
        who.raging = who.collapsed = False
        yield happening("Fed, {0} {0:come/comes} round.", who, style="good")


def _rage_or_collapse(who: Sheet) -> Play[None]:
    if who.is_hero:
        question = "Your hunger has passed your Toughness. What becomes of you?"
        chosen = yield from choose(question, [_RAGE, _COLLAPSE])
    else:
        # An ally would sooner lie down than turn on their friends.
        chosen = _COLLAPSE
    if chosen.key == _RAGE.key:
        who.raging = True
        yield happening("Hunger drives {0} into a murderous rage.", who, style="bad")
        yield _RAGE_LESSON
    else:
        who.collapsed = True
        yield happening("{0} {0:collapse/collapses} from hunger.", who, style="bad")
