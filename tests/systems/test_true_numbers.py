"""What the menu, the prompt and `odds` say is what then happens.

The oracle is the game itself: it is played again for every way that the dice can fall, and what
it shows is read as a player would read it.
"""

import importlib
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

from solo.analysis.players import RandomPlayer
from solo.model.events import Ending
from solo.model.needs import needed
from solo.model.options import Action, More
from solo.model.requests import Choose
from solo.model.rolls import Roll
from solo.sources.software import SoftwareDice
from solo.systems import SYSTEMS
from tests.support.table import Table, adventure

MOST_THROWS = 450


def sure_check(random):
    attribute = random.choice(("brutality", "brains", "combat"))
    bar = random.choice((f"{random.randint(0, 22)}", f"vs {random.randint(2, 8)}"))
    return f"{attribute} {bar}" + random.choice(("", ", helped by Friend", ", opposed by Thug"))


def percentile_check(random):
    subject = random.choice(("strength", "agility + stealth", "willpower + discipline"))
    return f"{subject} {random.randint(-70, 80):+}"


CHECKS = {
    "sure": sure_check,
    "3d6": lambda r: f"{r.choice(('body', 'stealth', 'bluff'))} {r.randint(4, 27)}",
    "2d10": lambda r: f"{r.choice(('wits', 'agility + dodge'))} {r.randint(2, 34)}",
    "d20": lambda r: f"{r.choice(('str', 'climb', 'reflex', 'tumble'))} {r.randint(0, 34)}",
    "d100": percentile_check,
}
HIT = re.compile(r"\b(?:hits?(?! point)|(miss|misses|botch|fumble))\b", re.IGNORECASE)
EXCHANGE = re.compile(r"You beat|(A tie|beats you|holds you off)")


def arena(system, random):
    return importlib.import_module(f"tests.systems.{SYSTEMS[system].package}.arena").arena(random)


def replayed(menu, answers):
    table = menu.branch()
    for answer in answers:
        if isinstance(answer, int):
            table.roll(answer)
        else:
            table.choose(answer)
    return table


@cache
def chances(dice):
    throws = Counter(
        sum(sorted(faces)[dice.drop :])
        for faces in product(range(1, dice.sides + 1), repeat=dice.count)
    )
    return {total: Fraction(n, throws.total()) for total, n in sorted(throws.items())}


def totals_in(phrase, possible):
    found = set()
    for part in phrase.split(", or "):
        first, *last = map(int, re.findall("[0-9]+", part))
        low = min(possible) if part.endswith("less") else first
        high = max(possible) if part.endswith("more") else (last or [first])[0]
        found |= set(range(low, high + 1))
    return found


def hold_to(sentence, after):
    """Fail unless a prompt's sentence is true of the chance that each total leaves."""
    if "foil it" in sentence:
        after = {total: 1 - chance for total, chance in after.items()}
    sure = {total for total, chance in after.items() if chance == 1}
    hopeful = {total for total, chance in after.items() if chance}
    numbers = "([0-9][0-9, ormelst]*?)"
    if sentence == "Any throw is enough.":
        assert sure == set(after)
    elif sentence == "No throw is enough.":
        assert not hopeful
    elif plain := re.fullmatch(f"(?:It needs|They need) {numbers}(?: to foil it)?\\.", sentence):
        assert totals_in(plain[1], after) == sure == hopeful
    else:
        if said := re.search(f"{numbers} to be sure", sentence):
            assert totals_in(said[1], after) == sure
        if said := re.search(f"(?:needs?|and) {numbers} to have a chance", sentence):
            assert totals_in(said[1], after) == hopeful
        # Where the dice alone settle it, the prompt must give the number.
        assert sure != hopeful or len(set(after.values())) == 1, sentence


class TooLong(Exception):
    pass


class Counting:
    """Finds the true chance of a result by playing every throw, and checks each prompt."""

    def __init__(self, menu, result):
        self._menu, self._result, self._throws = menu, result, 0

    def chance(self, answers):
        table = replayed(self._menu, answers)
        if (passed := self._result(table)) is not None:
            return Fraction(passed)
        request = table.request
        if isinstance(request, Choose):
            keys = [option.key for option in request.options]
            return self.chance([*answers, "keep" if "keep" in keys else keys[0]])
        self._throws += len(chances(request.dice))
        if self._throws > MOST_THROWS:
            raise TooLong
        after = {total: self.chance([*answers, total]) for total in chances(request.dice)}
        chance = sum(after[total] * share for total, share in chances(request.dice).items())
        if len(set(after.values())) > 1:
            assert request.stakes, f"{request.why} decides it, and says nothing"
        if request.stakes:
            assert request.stakes[0].odds().passing == chance
        if len(request.stakes) == 1:
            hold_to(needed(request), after)
        return chance


def ending_of(table):
    return table.ending == "Passed" if isinstance(table.request, Ending) else None


@pytest.mark.parametrize("system", SYSTEMS)
def test_checks(system):
    counted = set()
    for seed in range(25):
        random = Random(seed)
        cast = re.split(r"## (?:Arena|Ring)\n", arena(system, random))[0]
        check = CHECKS[system](random) + random.choice(("", ", -3 rain", ", +2 luck"))
        scene = f"- Try\n  @check {check}\n  @success\n    @end win: Passed\n@end lose: Failed"
        book = adventure(f"{cast}\n## Test\n{scene}")
        menu = Table(book, reloading=False)
        try:
            chance = Counting(menu, ending_of).chance(["Try"])
        except TooLong:
            continue
        assert menu.option("Try").trial.odds().passing == chance, check
        counted.add(chance)
    assert len(counted) >= 8


def attacks_on_the_menu(book, seed):
    """Wander through a fight, and yield the game at each of its menus with an attack from it."""
    table = Table(book, reloading=False)
    player, random = RandomPlayer(book, SoftwareDice(seed)), Random(seed)
    for _ in range(60):
        if isinstance(request := table.request, Ending):
            return
        if isinstance(request, Roll):
            table.roll(player.dice.total(request.dice))
            continue
        attacks = [
            option
            for option in request.options
            if isinstance(option, Action) and re.match("to (hit|win)", option.goal)
        ]
        if request.kind == "fight" and attacks:
            yield table.branch(), random.choice(attacks)
        table.choose(random.choice([o for o in request.options if not isinstance(o, More)]).key)


@pytest.mark.parametrize("system", SYSTEMS)
def test_attacks(system):
    verdicts, counted = EXCHANGE if system == "sure" else HIT, set()

    def result(table):
        lines = [line.text for line in table.lines if line.kind != "lesson"]
        verdict = verdicts.search("\n".join(lines))
        return None if verdict is None else verdict[1] is None

    for seed in range(40 if system == "sure" else 14):
        book = adventure(arena(system, Random(seed)))
        for menu, attack in list(attacks_on_the_menu(book, seed))[-2:]:
            try:
                chance = Counting(menu, result).chance([attack.key])
            except TooLong:
                continue
            assert attack.trial.odds().passing == chance, f"seed {seed}: {attack.label}"
            counted.add(chance)
    assert len(counted) >= 6


@pytest.mark.parametrize(
    "sentence",
    ["It needs 3 or more.", "It needs 2 or less to foil it.", "Any throw is enough.", ""],
)
def test_the_oracle_rejects_a_false_prompt(sentence):
    with pytest.raises(AssertionError):
        hold_to(sentence, {1: 0, 2: 0, 3: 0, 4: 1})
