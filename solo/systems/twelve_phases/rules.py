"""Twelve Phases, as the engine sees it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from solo.model.events import note
from solo.model.options import Option
from solo.model.play import Play
from solo.model.rolls import total
from solo.model.world import Value, World
from solo.rulebook import health, rules
from solo.rulebook.definitions import Block, Book
from solo.rulebook.rules import Check, CheckForm, Command, Order, Section
from solo.systems.twelve_phases import (
    builder,
    classes,
    creation,
    display,
    levels,
    reading,
    strikes,
    totals,
)
from solo.systems.twelve_phases.casting import read_casting, remedies
from solo.systems.twelve_phases.checks import read_check
from solo.systems.twelve_phases.fight import Combat
from solo.systems.twelve_phases.kit import Kit
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import ABILITIES, SAVES, SKILLS


def _rest(world: World[Sheet], _order: Order[Sheet]) -> Play[None]:
    for who in world.party:
        if who.hp < who.max_hp or who.wounds or who.used or who.cast:
            who.hp, who.wounds, who.used, who.cast = who.max_hp, [], {}, {}
            yield note("{0} {0:are/is} fully rested: {1}/{1}.", who, who.hp, style="good")


def _readers(kit: Kit) -> dict[str, Callable[[Sheet], Value]]:
    def total_of(subject: str, who: Sheet) -> int:
        return total(totals.of_check(kit, who, totals.own_skill(who, subject)))

    def ranks_in(skill: str, who: Sheet) -> int:
        return who.ranks.get(totals.own_skill(who, skill), 0)

    readers: dict[str, Callable[[Sheet], Value]] = {
        **health.READERS,
        "class": lambda who: who.class_name,
        "level": lambda who: who.level,
        "alignment": lambda who: who.alignment,
        "ac": lambda who: total(totals.armour_class(kit, who)),
        "base_attack": lambda who: who.base_attack,
        "speed": lambda who: who.speed,
        "initiative": lambda who: who.initiative,
        "wounds": lambda who: len(who.wounds),
    }
    readers |= {name: partial(Sheet.score, ability=name) for name in ABILITIES}
    readers |= {name.replace(" ", "_"): partial(total_of, name) for name in (*SAVES, *SKILLS)}
    readers |= {f"{name.replace(' ', '_')}_ranks": partial(ranks_in, name) for name in SKILLS}
    return readers


class System:
    character_type = Sheet
    variables = ()
    reroll = None
    advance = staticmethod(rules.nothing)
    gauge = staticmethod(display.gauge)
    item_meant = staticmethod(rules.item_named)
    is_out = staticmethod(health.is_out)
    revive = staticmethod(health.revive)

    def __init__(self, book: Book) -> None:
        kit = self._kit = Kit(book)
        foes = [block for block in book.characters.values() if block.kind != "hero"]
        # A ranger is offered first the types that this adventure has.
        self._types = [*filter(None, map(reading.creature_type, foes)), *reading.TYPES]
        self.combat = Combat(kit)
        self.readers = _readers(kit)
        self.writers: Mapping[str, Callable[[Sheet, int], None]] = {}
        self.checks: Mapping[str, Callable[[CheckForm[Sheet]], Check[Sheet]]] = {
            "check": partial(read_check, kit),
            "cast": partial(read_casting, kit),
        }
        self.commands: Mapping[str, Command[Sheet]] = {
            **health.COMMANDS,
            "rest": Command(_rest, "none", effect="heals"),
            "level": Command(self._level, "optional", named=True),
        }

    def _level(self, _world: World[Sheet], order: Order[Sheet]) -> Play[None]:
        for _ in range(min(order.amount, classes.MOST_LEVEL - order.who.level)):
            yield from levels.gain_level(self._kit, order.who, self._types)

    def character(self, block: Block) -> Sheet:
        return reading.read_sheet(self._kit, block)

    def faults(self, hero: Sheet) -> Iterable[str]:
        return creation.faults(self._kit, hero)

    def build(self, name: str, start: Sheet | None) -> Play[Sheet]:
        return builder.build(self._kit, self._types, name, start)

    def remedies(self, world: World[Sheet]) -> list[Option]:
        return remedies(self._kit, world)

    def sheet(self, who: Sheet) -> Sequence[Section]:
        return display.sections(self._kit, who)

    def dice(self, hero: Sheet) -> set[int]:
        kit = self._kit
        # Fists are a last resort for one who is armed, and no reason to fetch a die.
        *armed, fists = kit.weapons(hero)
        weapons = armed if armed and hero.class_name != "monk" else [*armed, fists]
        amounts = [strikes.weapon_damage(kit, hero, weapon) for weapon in weapons]
        amounts += filter(None, [spell.damage or spell.healing for spell in kit.spells_of(hero)])
        sneak = [6] * (hero.class_name == "rogue")
        return {20, *sneak, *[amount.dice.sides for amount in amounts if amount.dice]}


# Has mypy hold this system to the protocol, which the lazy import in `solo.systems` cannot.
_: Callable[[Book], rules.Rules[Sheet]] = System
