"""The builder's last questions: gear for starting gold, and spells."""

from collections.abc import Iterator

from msgspec import Struct

from solo.errors import Refusal
from solo.model.events import note
from solo.model.options import Option
from solo.model.play import Play
from solo.model.requests import Ask, choose
from solo.model.world import Pack, stow
from solo.rulebook import values
from solo.systems.twelve_phases import progression, spellbook
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import ARMOURS, WEAPONS, Armour, Weapon
from solo.systems.twelve_phases.prices import PRICES, STARTING_GOLD
from solo.systems.twelve_phases.sheet import Sheet
from solo.text.english import listed
from solo.text.names import key

_DONE = "done"
_NONE = "none"
_WARES: dict[str, Weapon | Armour] = {**WEAPONS, **ARMOURS}
_MOST_OF_A_KIND = 2
"""One for each hand."""


class Shop(Struct, frozen=True):
    content: Content
    who: Sheet

    def visit(self) -> Play[None]:
        """Offer the kit that the hero has, or the gold that it would take to choose another."""
        keep = Option("keep", "Keep this kit", detail=_in_words(self.who.pack))
        buy = Option("buy", "Buy and sell", detail=f"{self._left(self.who.pack)} gold to spare")
        if (yield from choose("Your gear?", [keep, buy], "hero")).key == keep.key:
            return
        for heading, wares in self._price_lists():
            yield note("{}: {}.", heading, ", ".join(wares))
        while (pack := (yield from self._question().answer())) is not None:
            self.who.pack = pack

    def _price_lists(self) -> Iterator[tuple[str, list[str]]]:
        who = self.who
        affordable = [_WARES[name] for name, price in PRICES.items() if price <= self._gold]
        trained = [ware for ware in affordable if who.proficient_with(ware)]
        lists: dict[str, list[Weapon | Armour]] = {
            "Weapons": [one for one in trained if isinstance(one, Weapon) and not one.ranged],
            "At range": [one for one in trained if isinstance(one, Weapon) and one.ranged],
            "Armour": [one for one in trained if isinstance(one, Armour)],
        }
        for heading, wares in lists.items():
            if wares:
                yield heading, [_priced(ware) for ware in wares]

    @property
    def _gold(self) -> int:
        return STARTING_GOLD[self.who.class_name]

    def _price(self, item: str) -> int | None:
        """An adventure's own arms are worth what they are like. Nothing else has a price."""
        armoury = self.content.armoury
        ware = armoury.weapons.get(item) or armoury.armours.get(item)
        return None if ware is None else PRICES.get(ware.name, PRICES[ware.kind])

    def _left(self, pack: Pack) -> int:
        spent = sum((self._price(item) or 0) * stack.count for item, stack in pack.items())
        return self._gold - spent

    def _question(self) -> Ask[Pack | None]:
        pack = self.who.pack
        return Ask(
            "gear",
            f"Gear: {_in_words(pack)}.\n{self._left(pack)} gold left of {self._gold}. "
            'Type what to buy, or "sell" and what to give back, with commas between. '
            "Enter keeps this.",
            self._changed,
            default=_DONE,
            words=[*PRICES, *[f"sell {item}" for item in pack if self._price(item) is not None]],
        )

    def _changed(self, text: str) -> Pack | None:
        if key(text) == _DONE:
            return None
        pack, has_bought = dict(self.who.pack), False
        for entry in values.entries(key(text)):
            if entry.startswith("sell "):
                stow(pack, self._owned(pack, entry.removeprefix("sell ")), -1)
            else:
                _buy(pack, entry.removeprefix("buy "))
                has_bought = True
        if has_bought and (left := self._left(pack)) < 0:
            raise Refusal(f"That is {-left} gold more than you have. Sell something first.")
        return pack

    def _owned(self, pack: Pack, name: str) -> str:
        saleable = [item for item in pack if self._price(item) is not None]
        if name not in pack and name in _WARES:
            name = _WARES[name].name
        return values.one_of(name, saleable, "weapon or armour of yours")


def _buy(pack: Pack, words: str) -> None:
    name, count = values.with_count(words)
    ware = _WARES[values.one_of(name, _WARES, "weapon or armour")]
    stow(pack, ware.name, count)
    if pack[ware.name].count > _MOST_OF_A_KIND:
        raise Refusal("Two of a kind is as many as you could use.")


def _priced(ware: Weapon | Armour) -> str:
    does = f"{ware.bonus:+}" if isinstance(ware, Armour) else str(ware.dice)
    return f"{ware.name} ({does}) {PRICES[ware.name]}"


def _in_words(pack: Pack) -> str:
    return ", ".join(map(str, pack.values())) or "nothing"


def ask_spells(content: Content, who: Sheet, usual: list[str]) -> Play[list[str]]:
    """The standard spells that a new hero knows, beside any that the adventure gives."""
    on_offer = {spell.key: spell for spell in spellbook.learnable(content, who)}
    if not on_offer:
        return []

    def read(text: str) -> list[str]:
        if key(text) == _NONE:
            return []
        names = [values.one_of(one, on_offer, "spell on offer") for one in values.entries(text)]
        if len(set(names)) > progression.FIRST_SPELLS:
            raise Refusal(f"A new hero knows at most {progression.FIRST_SPELLS} of these.")
        return list(dict.fromkeys(names))

    if given := spellbook.known_spells(content, who):
        yield note("This adventure gives you {}.", listed([spell.name for spell in given]))
    for spell in on_offer.values():
        yield note("{} (level {}): {}.", spell.name, spell.level, spell.effect)
    default = ", ".join(name for name in usual if name in on_offer) or _NONE
    question = (
        f"Your spells: {default}.\n"
        f"Type up to {progression.FIRST_SPELLS} of these, with commas between. Enter keeps this."
    )
    return (yield from Ask("spells", question, read, default, words=list(on_offer)).answer())
