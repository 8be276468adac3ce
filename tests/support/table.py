"""Plays a script through the real engine with no terminal, on dice that the test dictates."""

from copy import copy
from textwrap import dedent

from msgspec import msgpack

from solo.dice.notation import Throw
from solo.engine import game
from solo.engine.run import Run
from solo.model import narration
from solo.model.events import Ending
from solo.model.requests import Ask, Choose
from solo.model.rolls import Roll
from solo.saves.fitting import world_from
from solo.script import loader
from solo.systems import SYSTEMS
from solo.text.printing import clean


def script(*parts, rules="sure", front=""):
    """A whole adventure's text from its sections, each of which is dedented."""
    return "\n".join([f"---\ntitle: Test\nrules: {rules}\n{front}\n---", *map(dedent, parts)])


def adventure(text):
    return loader.playable({"test.md": clean(text)}, SYSTEMS)


def diagnostics(text):
    return loader.examine({"test.md": clean(text)}, SYSTEMS)[1]


class Table:
    """A game in progress. With `hero=None` it starts at the choice of hero and the builder.

    With `reloading`, the game is rebuilt from its saved state at each menu that opens a step.
    That shows up anything that a rule remembers outside the world.
    """

    def __init__(self, text, hero=0, reloading=True):
        self.adventure = adventure(text) if isinstance(text, str) else text
        if hero is not None:
            name = self.adventure.cover.heroes[hero] if isinstance(hero, int) else hero
            hero = self.adventure.hero_called(name)
        self.lines = []
        self._reloading = reloading
        self._run = Run(game.begin(self.adventure, hero), self.adventure.rules.reroll)
        self.send(None)

    @property
    def request(self):
        return self._run.request

    @property
    def world(self):
        return self._run.world

    @property
    def hero(self):
        return self.world.hero

    @property
    def text(self):
        """Everything shown so far."""
        return "\n".join(line.text for line in self.lines)

    @property
    def labels(self):
        return [option.label for option in self._expect(Choose).options]

    @property
    def ending(self):
        return self._expect(Ending).title

    def other(self, name):
        """The ally or foe with this name."""
        return next(who for who in self.world.others.values() if who.name == name)

    def option(self, words):
        """The option whose key or label is these words, or else the first whose label has them."""
        request = self._expect(Choose)
        options = [*request.options, *request.items]
        found = [option for option in options if words in (option.key, option.label)]
        found += [option for option in options if words.lower() in option.label.lower()]
        found = found or [one for one in request.unlisted() if words in (one.key, one.label)]
        assert found, f"no {words!r} among {[option.label for option in options]}"
        return found[0]

    def choose(self, words):
        return self.send(self.option(words))

    def reply(self, text):
        ask = self._expect(Ask)
        return self.send(ask.read(text or ask.default))

    def roll(self, *totals, dice=None):
        """Answer the next rolls with these kept totals. `dice` is what each must ask for."""
        for total in totals:
            roll = self._expect(Roll)
            assert dice in (None, str(roll.dice)), f"{roll.dice} is asked for, not {dice}"
            assert total in roll.dice.totals, f"{roll.dice} cannot give {total}\n{self.text}"
            shown = [] if roll.secret else [narration.rolled(roll, Throw(total, (), "test"))]
            self.send(total, *shown)
        return self

    def send(self, answer, *shown):
        self.lines += narration.narrate(shown, self._run.send(answer))
        if getattr(self.request, "about", None):
            # The sheet at the builder's end has a test of its own.
            return self.choose("accept")
        if self._reloading and getattr(self.request, "kind", "") in ("story", "challenge", "fight"):
            self._reload()
        return self

    def branch(self):
        """Another game at this menu, which must open a step. It has shown nothing yet."""
        other = copy(self)
        other.lines = []
        other._reload()
        return other

    def _reload(self):
        state = msgpack.decode(self._run.snapshot)
        resumed = game.resume(self.adventure, world_from(state, self.adventure))
        self._run = Run(resumed, self.adventure.rules.reroll)
        self._run.send(None)

    def _expect(self, kind):
        assert isinstance(self.request, kind), f"the game is at {self.request}\n{self.text}"
        return self.request
