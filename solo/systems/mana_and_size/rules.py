"""Mana and Size, as the engine sees it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from solo.model.events import note
from solo.model.odds import Grade
from solo.model.options import Option
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook import health, rules
from solo.rulebook.definitions import Block, Book
from solo.rulebook.rules import Command, Order, Section
from solo.systems.mana_and_size import creation, display, healing, magic
from solo.systems.mana_and_size.fight import Combat
from solo.systems.mana_and_size.forms import Forms
from solo.systems.mana_and_size.gear import Gear
from solo.systems.mana_and_size.lexicon import Lexicon
from solo.systems.mana_and_size.pace import TIME
from solo.systems.mana_and_size.sheet import STATS, Sheet, read_sheet


def _fall(_world: World[Sheet], order: Order[Sheet]) -> Play[None]:
    size = order.who.size
    working = f"fall {order.amount} {'-' if size < 0 else '+'} Size {abs(size)}" if size else ""
    return health.wound(order.who, max(0, order.amount + size), working)


def _rest(world: World[Sheet], _order: Order[Sheet]) -> Play[None]:
    for who in world.party:
        if who.hp < who.max_hp or who.mana < who.mana_limit:
            who.refresh()
            what = "hit points and mana" if who.mana else "hit points"
            yield note("Rest fills {0:'s} {1}.", who, what, style="good")


def _gather(gear: Gear, world: World[Sheet], order: Order[Sheet]) -> Play[None]:
    who = order.who
    if who.hp and who.mana < who.mana_limit:
        grade = yield from magic.gather(gear, who)
        who.botched |= world.fight is not None and grade is Grade.FUMBLE
    elif who.hp:
        yield note("{0} can hold no {1}mana.", who, "more " if who.mana else "")


def _set_mana(who: Sheet, mana: int) -> None:
    who.mana = min(max(mana, 0), who.mana_limit)


class System:
    character_type = Sheet
    variables = (TIME,)
    reroll = None
    advance = staticmethod(rules.nothing)
    is_out = staticmethod(health.is_out)
    revive = staticmethod(health.revive)
    gauge = staticmethod(display.gauge)
    item_meant = staticmethod(rules.item_named)

    def __init__(self, book: Book) -> None:
        self._gear = gear = Gear(book)
        self._lexicon = lexicon = Lexicon(book)
        self._meta_limit = 5 if book.front.flag("cinematic") else 3
        # Read at once, since the names that scripts can use depend on everybody's skills.
        self._cast = {name: read_sheet(block) for name, block in book.characters.items()}
        for name, who in self._cast.items():
            lexicon.learn(who, book.characters[name])
        forms = Forms(gear, lexicon, book.front.word("patience", ("bonus", "dice"), "bonus"))
        self.combat = Combat(gear, lexicon)
        self.checks: Mapping[str, Callable[[rules.CheckForm[Sheet]], rules.Check[Sheet]]] = {
            "check": forms.check,
            "cast": forms.cast,
        }
        self.commands: Mapping[str, Command[Sheet]] = {
            **health.COMMANDS,
            "fall": Command(_fall, named=True, effect="harms"),
            "rest": Command(_rest, "none", effect="heals"),
            "gather": Command(partial(_gather, gear), "none", named=True),
        }
        self.writers: Mapping[str, Callable[[Sheet, int], None]] = {"mana": _set_mana}
        rated: dict[str, Callable[[Sheet], int]] = {
            **{name: partial(Sheet.meta_rating, name=name) for name in lexicon.meta},
            **{name: partial(Sheet.skill, name=name) for name in lexicon.skills},
            **{name: partial(Sheet.stat, name=name) for name in STATS},
        }
        self.readers: Mapping[str, Callable[[Sheet], int]] = {
            **{name.replace(" ", "_"): read for name, read in rated.items() if name != TIME},
            **health.READERS,
            "mana": lambda who: who.mana,
            "max_mana": lambda who: who.mana_limit,
            "size": lambda who: who.size,
        }

    def character(self, block: Block) -> Sheet:
        return self._cast[block.key].copy()

    def faults(self, hero: Sheet) -> Iterable[str]:
        return creation.faults(hero, self._meta_limit)

    def build(self, name: str, start: Sheet | None) -> Play[Sheet]:
        return creation.build(self._lexicon, name, start)

    def remedies(self, world: World[Sheet]) -> list[Option]:
        return healing.remedies(self._gear, self._lexicon.arts, world)

    def sheet(self, who: Sheet) -> Sequence[Section]:
        return display.sections(self._gear, self._lexicon.arts, who)

    def dice(self, hero: Sheet) -> set[int]:
        return {10}


# Has mypy hold this system to the protocol, which the lazy import in `solo.systems` cannot.
_: Callable[[Book], rules.Rules[Sheet]] = System
