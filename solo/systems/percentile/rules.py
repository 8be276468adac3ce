"""Percentile, as the engine sees it."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from solo.model.events import note
from solo.model.play import Play
from solo.model.world import Value, World
from solo.rulebook import health, rules
from solo.rulebook.definitions import Block, Book
from solo.rulebook.rules import Check, CheckForm, Command, Order, Section
from solo.systems.percentile import creation, display, hunger, mind
from solo.systems.percentile.checks import read_check, read_fright
from solo.systems.percentile.fight import Combat
from solo.systems.percentile.gear import Gear
from solo.systems.percentile.repertoire import Repertoire
from solo.systems.percentile.sheet import Sheet, read_sheet
from solo.systems.percentile.skills import BASIC, CHARACTERISTICS

_READABLE = (
    "race",
    "max_hp",
    "wounds",
    "wound_threshold",
    "stress",
    "corruption",
    "corruption_threshold",
    "mutations",
)


def _rest(world: World[Sheet], _order: Order[Sheet]) -> Play[None]:
    yield from hunger.eat_what_is_owed(world)
    for who in world.party:
        if who.stress:
            who.stress = 0
            yield note("Rest clears {0:'s} stress.", who, style="good")
        yield from health.heal(who, who.bonus("toughness"))


def _score(characteristic: str, who: Sheet) -> int:
    return who.scores[characteristic]


def _set_raging(who: Sheet, raging: int) -> None:
    who.raging = bool(raging)


class System:
    character_type = Sheet
    variables = ()
    reroll = None
    advance = staticmethod(rules.nothing)
    remedies = staticmethod(rules.no_remedies)
    gauge = staticmethod(display.gauge)
    item_meant = staticmethod(rules.item_named)
    faults = staticmethod(creation.faults)

    def __init__(self, book: Book) -> None:
        gear = self._gear = Gear(book)
        repertoire = self._repertoire = Repertoire(book.front.report)
        self.combat = Combat(gear)
        self.checks: dict[str, Callable[[CheckForm[Sheet]], Check[Sheet]]] = {
            "check": partial(read_check, gear=gear, repertoire=repertoire),
            "fear": partial(read_fright, gear=gear, repertoire=repertoire, terror=False),
            "terror": partial(read_fright, gear=gear, repertoire=repertoire, terror=True),
        }
        self.commands: dict[str, Command[Sheet]] = {
            **health.COMMANDS,
            "rest": Command(_rest, "none", effect="heals"),
            "hours": Command(hunger.pass_hours),
            "eat": Command(hunger.feast, named=True),
            "stress": Command(lambda _, order: mind.strain(order.who, order.amount), named=True),
            "corrupt": Command(lambda _, order: mind.corrupt(order.who, order.amount), named=True),
        }
        self.writers = {"stress": mind.set_stress, "raging": _set_raging}
        self.readers: dict[str, Callable[[Sheet], Value]] = {
            "hp": lambda who: 0 if who.out else who.hp,
            "threshold": attrgetter("wound_threshold"),
            "soak": gear.soak,
            "missed_meals": attrgetter("meals_behind"),
            "raging": hunger.raging,
            **{name: attrgetter(name) for name in _READABLE},
        }
        for name in CHARACTERISTICS:
            self.readers[name] = partial(_score, name)
            self.readers[f"{name}_bonus"] = partial(Sheet.bonus, characteristic=name)
        for skill in BASIC:
            self._make_readable(skill)

    def character(self, block: Block) -> Sheet:
        who = read_sheet(block)
        self._repertoire.learn(who)
        if block.kind == "hero":
            for skill in who.skills:
                self._make_readable(skill)
        return who

    def build(self, name: str, start: Sheet | None) -> Play[Sheet]:
        return creation.build(name, start, self._gear, self._repertoire)

    def is_out(self, who: Sheet) -> bool:
        return who.out

    def revive(self, who: Sheet) -> None:
        health.revive(who)
        hunger.come_round(who)

    def sheet(self, who: Sheet) -> list[Section]:
        return display.sections(who, self._gear)

    def dice(self, hero: Sheet) -> set[int]:
        return {10, 100}

    def _make_readable(self, skill: str) -> None:
        self.readers.setdefault(skill.replace(" ", "_"), partial(Sheet.rank, skill=skill))


# Has mypy hold this system to the protocol, which the lazy import in `solo.systems` cannot.
_: Callable[[Book], rules.Rules[Sheet]] = System
