"""Fights for tests whose subject is not a rule system. Each fighter has one turn a round."""

from textwrap import dedent, indent

from solo.model.rolls import Roll
from tests.support.table import Table, script
from tests.systems.percentile.cast import foe, hero

MISS, HIT = 90, 20


def troll(habits="", name="Troll", **fields):
    """It attacks at 30, does 2 or 3 with a hit, and has 40 hit points."""
    return foe(name, **{"hp": 40, **fields}) + f"\n{dedent(habits)}"


def book(*blocks, foes="Troll", body="", before="", front=""):
    fight = f"@fight {foes}\n{indent(dedent(body).strip(), '  ')}"
    scene = f"## A\n{before}\n{fight}\n- Stop\n@end win: Done"
    return script(hero(hp=50), *blocks, scene, rules="d100", front=front)


class Brawl(Table):
    """At the hero's first menu. Any roll that a test does not dictate is a miss."""

    def __init__(self, *blocks, hero_first=True, **parts):
        super().__init__(book(*blocks, **parts))
        while isinstance(self.request, Roll) and self.request.why == "initiative":
            self.roll(10 if hero_first == (not self.request.who) else 1)
        self.rollers = []
        self.misses()

    def misses(self):
        while isinstance(self.request, Roll) and self.request.dice.sides == 100:
            self.rollers.append(self.request.who or "you")
            self.roll(MISS)
        return self

    def turn(self, words="Attack"):
        """Take a turn, and go on to the next menu. Give what was shown."""
        start = len(self.lines)
        self.choose(words).misses()
        return "\n".join(line.text for line in self.lines[start:])

    def conditions(self, name=None):
        who = self.other(name) if name else self.hero
        return [lasting.label for lasting in who.situation.conditions]
