"""Fights: both sides roll, and the lower takes a failure on the attribute that it rolled."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec import structs

from solo.errors import Refusal
from solo.model.events import Lesson, note, verdict
from solo.model.odds import Grade, Outcome, trial
from solo.model.options import Option
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.model.world import Fight, Turn, World
from solo.rulebook import rules, values
from solo.rulebook.gear import ItemModifiers
from solo.systems.sure.checks import attribute_roll, in_short
from solo.systems.sure.sheet import Sheet, fail

_FIGHTING = ("combat", "cowardice", "brutality")
_LESSON = Lesson(
    "In a fight you and each foe roll once a round. The lower takes a failure; a tie harms nobody."
)


def _using(text: str) -> list[str]:
    names = values.entries(text.replace(" or ", ","))
    if not names:
        raise Refusal('Name the attributes: "using: combat, cowardice".')
    found = [values.one_of(n, _FIGHTING, "fighting attribute", "unknown-attribute") for n in names]
    return list(dict.fromkeys(found))


def exchange(ours: Roll, theirs: Roll) -> Play[Outcome]:
    """A margin of 0 is a tie."""
    margin = (yield ours) + ours.bonus
    margin -= (yield theirs) + theirs.bonus
    return Outcome(Grade.SUCCESS if margin > 0 else Grade.FAILURE, margin)


class Combat:
    """A round: the hero picks an attribute, has an exchange with each foe, then allies do."""

    terms: Mapping[str, Callable[[str], object]]
    spend = staticmethod(rules.one_action)
    close_turn = staticmethod(rules.nothing)

    def __init__(self, items: ItemModifiers) -> None:
        self._items = items
        self.terms = {"using": _using, "exchanges": lambda text: values.whole(text, 1, 1)}

    def begin(self, world: World[Sheet], fight: Fight, arrivals: Sequence[Sheet]) -> Play[None]:
        allowed = _using(fight.terms.get("using", "combat"))
        for who in arrivals:
            who.stance = who.own(max(allowed, key=partial(self._mean, world, who)))
        yield _LESSON

    def schedule(self, world: World[Sheet], fight: Fight) -> list[Turn]:
        hero, *allies = world.party
        return [Turn(who.id) for who in (hero, *world.foes_of(hero), *allies)]

    def open_turn(self, world: World[Sheet], turn: Turn, who: Sheet) -> Play[None]:
        who.pressing = not who.is_hero
        return rules.nothing()

    def actions(self, world: World[Sheet], turn: Turn, who: Sheet) -> list[Option]:
        assert world.fight
        foe, *others = [foe for foe in world.foes_of(world.hero) if not foe.out]
        if not who.is_hero:
            pair = (who, foe) if who.side == "party" else (world.hero, who)
            return [Option("exchange", "Fight", partial(self._exchange, world, turn, *pair))]
        # The odds are those of the first exchange, and the others may differ.
        options, goal = [], f"to beat {foe.name}" if others else "to win"
        for attribute in _using(world.fight.terms.get("using", "combat")):
            ours, theirs = self._roll(world, who, attribute), self._roll(world, foe, foe.stance)
            win = trial(exchange, ours, theirs)
            loss = trial(exchange, theirs, ours).odds().chance
            # The exchanges that one can expect to win before this attribute gives out.
            worth = win.odds().chance * who.left(attribute) / max(loss, 1e-9)
            action = partial(_press, turn, who, attribute)
            label, left = f"Fight with {attribute.title()}", f"{who.left(attribute)} from out,"
            options.append(Option(attribute, label, action, left, win, goal, worth))
        return options

    def end(self, world: World[Sheet]) -> None:
        for who in world.party:
            who.stance, who.pressing = who.own("combat"), False

    def _roll(self, world: World[Sheet], who: Sheet, attribute: str) -> Roll:
        return attribute_roll(who, attribute, self._items, world.attack_modifiers(who))

    def _mean(self, world: World[Sheet], who: Sheet, attribute: str) -> float:
        roll = self._roll(world, who, attribute)
        return roll.dice.mean + roll.bonus

    def _exchange(self, world: World[Sheet], turn: Turn, friend: Sheet, foe: Sheet) -> Play[None]:
        assert world.fight
        turn.actions -= 1
        ours, theirs = (self._roll(world, who, who.stance) for who in (friend, foe))
        ours = structs.replace(ours, aim=f"It must beat {in_short(theirs)}")
        margin = (yield from exchange(ours, theirs)).margin
        if margin == 0:
            yield verdict("A tie.")
        elif margin > 0 and not friend.pressing:
            yield note("{0} {0:hold/holds} {1} off.", friend, foe)
        else:
            loser = foe if margin > 0 else friend
            yield from fail(loser, loser.stance)
            if "exchanges" in world.fight.terms:
                world.fight.result = "win" if margin > 0 else "lose"


def _press(turn: Turn, hero: Sheet, attribute: str) -> Play[None]:
    turn.actions -= 1
    hero.stance, hero.pressing = attribute, True
    return rules.nothing()
