"""A stage of growth: a point of an attribute, or a better gadget. The author gives no such rule."""

from functools import partial

from msgspec.structs import replace

from solo.model.events import note
from solo.model.options import Action
from solo.model.play import Play
from solo.model.world import World, stow
from solo.rulebook.menus import decide
from solo.systems.sure.sheet import ATTRIBUTES, POINTS_A_FAILURE, Gadget, Sheet
from solo.text.english import capitalised, counted
from solo.text.names import key

_BEST_SCORE = 20
"""The largest of the common dice."""
_BEST_GADGET = 6

# How much a hero leans on Combat, on the best of their other attributes, and on any of the rest.
_COMBAT_USE, _FORTE_USE, _OTHER_USE = 7, 5, 1


def grow(world: World[Sheet]) -> Play[None]:
    hero = world.hero
    ways = [_point(hero, name) for name, score in hero.scores.items() if score < _BEST_SCORE]
    for place, gadget in enumerate(hero.gadgets):
        # One that has been confiscated is not lost, since the story may hand it back.
        if gadget not in hero.carried and key(gadget.name) not in world.confiscated:
            ways.append(_replacement(hero, place))
        elif gadget.bonus < _BEST_GADGET:
            ways.append(_improvement(hero, place))
    if not ways:
        yield note("Your attributes and gadgets are as good as they can be.")
        return
    chosen = yield from decide(hero, "You have grown. What gets better?", ways)
    yield from chosen.play()


def _point(hero: Sheet, attribute: str) -> Action:
    score = hero.scores[attribute]
    short = POINTS_A_FAILURE - score % POINTS_A_FAILURE
    when = "" if short == 1 else f" at d{score + short}"
    return Action(
        attribute,
        attribute.title(),
        partial(_raise, hero, attribute),
        detail=f"d{score} to d{score + 1}; takes another failure{when}",
        # A side more adds a half to the average roll, and is part of the way to another failure.
        worth=_worth(hero, attribute, 0.5 + 1 / short),
    )


def _raise(hero: Sheet, attribute: str) -> Play[None]:
    hero.scores[attribute] += 1
    score = hero.scores[attribute]
    sturdier = ""
    if score % POINTS_A_FAILURE == 0:
        hero.allowed[attribute] += 1
        sturdier = f", and can take {counted(hero.allowed[attribute], 'failure')}"
    yield note("Your {} is now a d{}{}.", attribute.title(), score, sturdier, style="good")


def _improvement(hero: Sheet, place: int) -> Action:
    gadget = hero.gadgets[place]
    return Action(
        f"improve gadget {place + 1}",
        capitalised(gadget.name),
        partial(_improve, hero, place),
        detail=f"{gadget.bonus:+} to {gadget.bonus + 1:+} {gadget.attribute.title()}",
        worth=_worth(hero, gadget.attribute, 1),
    )


def _improve(hero: Sheet, place: int) -> Play[None]:
    gadget = hero.gadgets[place]
    better = hero.gadgets[place] = replace(gadget, bonus=gadget.bonus + 1)
    yield note("You improve your {}: {}.", gadget.name, better.effect, style="good")


def _replacement(hero: Sheet, place: int) -> Action:
    gadget = hero.gadgets[place]
    return Action(
        f"replace gadget {place + 1}",
        f"Replace your {gadget.name}",
        partial(_replace, hero, gadget),
        detail=gadget.effect,
        worth=_worth(hero, gadget.attribute, gadget.bonus),
    )


def _replace(hero: Sheet, gadget: Gadget) -> Play[None]:
    stow(hero.pack, gadget.name)
    yield note("You replace your {}: {}.", gadget.name, gadget.effect, style="good")


def _worth(hero: Sheet, attribute: str, gain: float) -> float:
    """The share that a gain adds to an attribute's average roll, by how much that is used."""
    average = partial(_average, hero)
    forte = max((name for name in ATTRIBUTES if name != "combat"), key=average)
    use = {"combat": _COMBAT_USE, forte: _FORTE_USE}.get(attribute, _OTHER_USE)
    return use * gain / max(1, average(attribute))


def _average(hero: Sheet, attribute: str) -> float:
    return (hero.scores[attribute] + 1) / 2 + sum(term.value for term in hero.bonuses(attribute))
