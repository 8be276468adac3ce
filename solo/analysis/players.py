"""Players that need no person: a random one, a careful one, and one who only attacks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from random import Random
from typing import TypeVar

from solo.analysis import fighting, outlooks, races
from solo.analysis.changes import Change, Healing, Ruled
from solo.analysis.judge import Judge
from solo.engine.stage import Stage
from solo.errors import Refusal, SoloError
from solo.model.options import Action, Option, best
from solo.model.requests import Ask, Choose
from solo.model.rolls import Offer, Roll
from solo.model.world import Character, World
from solo.script.adventure import Adventure
from solo.script.options import ItemUse, ScriptChoice
from solo.sources.software import SoftwareDice
from solo.text.names import key

T = TypeVar("T")

_WHIM = 0.1
"""How often a random player uses an item or takes an offer in place of a roll."""
_WRONG_ANSWER = "no idea"
_HURT = 0.5
"""The share of its health at which a careful player heals."""
_DOSES = 3
"""How often a careful player takes a cure that leaves it hurt, before it gets on with the game."""
_PATIENCE = 30
"""The rounds of a fight, or repeats of a choice, after which it tries anything."""


class RandomPlayer:
    """Plays one game. All that it does follows from the dice that it is given."""

    picks_blindly = True
    """Whether it chooses with no look at an option's odds, detail or worth."""

    def __init__(self, adventure: Adventure, dice: SoftwareDice) -> None:
        self.adventure = adventure
        self.dice = dice
        # Far cheaper than a die, and the one method of `Random` that is the same in every Python.
        self._chance = Random(dice.face(2**53)).random

    def roll(self, request: Roll) -> int | Offer:
        if request.offers and self._chance() < _WHIM:
            return self._any_of(request.offers)
        return self.dice.total(request.dice)

    def choose(self, request: Choose, world: World[Character] | None) -> Option:
        options = request.items if request.items and self._chance() < _WHIM else request.options
        return options[int(self._chance() * len(options))]

    def reply(self, request: Ask[object]) -> str:
        """A line that the question accepts."""
        if request.kind == "story":
            known = _answers(self.adventure).get(request.key)
            text = self._any_of(known) if known and self._chance() < 0.5 else _WRONG_ANSWER
            try:
                request.read(text)
            except Refusal:
                return str(self.dice.face(6))
            return text
        for _ in range(1_000):
            with suppress(Refusal):
                request.read(text := self._guess(request))
                return text
        raise SoloError('The playtester cannot build a hero here. Add a "## Hero:" for it to play.')

    def _guess(self, request: Ask[object]) -> str:
        """In the builder: a name, a word or a change to a score, or now and then that it's done."""
        if not request.words:
            return request.default or f"{request.key} {self.dice.face(1_000)}"
        if request.default and self._chance() < 0.01:
            return request.default
        word = self._any_of(request.words)
        return word if self._chance() < 0.1 else f"{word} {round(100 ** self._chance())}"

    def _any_of(self, things: Sequence[T]) -> T:
        return things[int(self._chance() * len(things))]


class CarefulPlayer(RandomPlayer):
    """Takes the best odds in checks, weighs challenges and fights, and heals when hurt."""

    picks_blindly = False

    def __init__(self, adventure: Adventure, dice: SoftwareDice) -> None:
        super().__init__(adventure, dice)
        self._doses: Counter[tuple[str, int]] = Counter()
        self._repeats: Counter[tuple[str, str]] = Counter()
        self._free: set[tuple[str, int, str]] = set()
        """What it has done at no cost, by fight and round. It does no such thing twice."""
        self._stage: Stage | None = None

    def roll(self, request: Roll) -> int | Offer:
        worthwhile = [offer for offer in request.offers if offer.worthwhile]
        return worthwhile[0] if worthwhile else self.dice.total(request.dice)

    def choose(self, request: Choose, world: World[Character] | None) -> Option:
        options = request.options
        if world is None or (world.fight and world.fight.round > _PATIENCE):
            return self._any_of(options)
        if request.kind in ("rule", "hero"):
            weighed = any(option.worth is not None for option in options)
            return best(options) if weighed else self._best_check(options)
        if request.kind == "fight":
            return self._turn(request, self._stage_of(world))
        if cure := self._cure(request, world):
            return cure
        if request.kind == "challenge":
            chosen = max(options, key=partial(races.promise, self._stage_of(world)))
        else:
            chosen = self._best_check(options)
        self._repeats[world.at, chosen.key] += 1
        return chosen if self._repeats[world.at, chosen.key] <= _PATIENCE else self._any_of(options)

    def _stage_of(self, world: World[Character]) -> Stage:
        if self._stage is None or self._stage.world is not world:
            self._stage = Stage(self.adventure, world)
        return self._stage

    def _cure(self, request: Choose, world: World[Character]) -> Option | None:
        health = self.adventure.rules.health(world.hero)
        if health.now > health.most * _HURT:
            self._doses.clear()
            return None
        # An item that is used up changes the pack, so the next one counts as another cure.
        carried = sum(stack.count for stack in world.hero.pack.values())
        stage = self._stage_of(world)
        for option in (*request.items, *request.options):
            if isinstance(option, Action) or self._doses[option.key, carried] >= _DOSES:
                continue
            changes = outlooks.if_it_succeeds(stage, option)
            if any(_heals_the_hero(change, self.adventure) for change in changes):
                self._doses[option.key, carried] += 1
                return option
        return None

    def _best_check(self, options: Sequence[Option]) -> Option:
        """Any option; but if that is a check, the check with the best odds."""
        if (chosen := self._any_of(options)).trial is None:
            return chosen
        odds = [option.trial.odds().chance if option.trial else -1 for option in options]
        most = max(odds)
        return self._any_of([one for one, own in zip(options, odds, strict=True) if own == most])

    def _turn(self, request: Choose, stage: Stage) -> Option:
        world = stage.world
        if cure := self._cure(request, world):
            return cure
        assert world.fight
        judge, now = Judge(stage), (world.at, world.fight.round)
        tricks = [one for one in request.options if isinstance(one, (ScriptChoice, ItemUse))]
        tricks = [trick for trick in tricks if (*now, trick.key) not in self._free]
        chosen = fighting.next_order(judge) or fighting.careful_action(judge, request, tricks)
        if not judge.cost_of(chosen):
            self._free.add((*now, chosen.key))
        return chosen


class BluntPlayer(CarefulPlayer):
    """The careful player, except that in a fight it always makes its best plain attack."""

    def _turn(self, request: Choose, stage: Stage) -> Option:
        return fighting.plain_attack(request)


PLAYERS = {"random": RandomPlayer, "careful": CarefulPlayer, "blunt": BluntPlayer}


def _heals_the_hero(change: Change, adventure: Adventure) -> bool:
    if isinstance(change, Ruled):
        return adventure.rules.commands[change.command].effect == "heals"
    return isinstance(change, Healing) and change.who.is_hero


@lru_cache(maxsize=1)
def _answers(adventure: Adventure) -> Mapping[str, Sequence[str]]:
    """For each variable, the texts and numbers in the lines that read it."""
    compared: dict[object, list[str]] = {}
    for text, where in adventure.mentions.get("compared", ()):
        compared.setdefault(where, []).append(text)
    found: dict[str, set[str]] = {}
    for name, where in adventure.mentions.get("read", ()):
        found.setdefault(key(name), set()).update(filter(str.strip, compared.get(where, ())))
    return {name: sorted(texts) for name, texts in found.items()}
