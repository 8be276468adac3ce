"""The spells of an adventure: the system's nine, and those of its `## Spell:` blocks."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from solo.errors import Refusal
from solo.rulebook import uses, values
from solo.rulebook.amounts import Amount, read_amount
from solo.rulebook.definitions import Block, Book
from solo.systems.action_dice import arms
from solo.systems.action_dice.arms import Weapon
from solo.systems.action_dice.sheet import Sheet
from solo.text.names import key

_ATTACKS = {weapon.name: weapon for weapon in arms.ATTACK_SPELLS}
_MOST_HIT_DICE = 10
_IDLE_KEYS = {
    "classes": "Action Dice has no classes, so anybody with magic may learn this spell.",
    "save": "Action Dice has no saves: a spell is resisted by magic defence.",
}
"""Keys that the format allows in any spell, with the reason why each does nothing here."""


class Spell(Struct, frozen=True):
    name: str
    weapon: Weapon | None = None
    about: str = ""
    heal: Amount | None = None
    uses: int | None = None
    """Between rests, if there is a limit."""

    def uses_left(self, who: Sheet) -> int | None:
        return self.uses and uses.left(who.castings, key(self.name), self.uses)

    def use(self, who: Sheet) -> None:
        if self.uses:
            uses.spend(who.castings, key(self.name))


def read_spells(book: Book) -> dict[str, Spell]:
    return {
        **{name: Spell(name, weapon) for name, weapon in _ATTACKS.items()},
        **{name: Spell(name, about=about) for name, about in arms.OTHER_SPELLS.items()},
        **{name: _read_spell(block) for name, block in book.spells.items()},
    }


def _read_spell(block: Block) -> Spell:
    for name, reason in _IDLE_KEYS.items():
        if name in block:
            block.report.warning(block.fields[name].where, "misread", reason)
    heal = block.read("heal", partial(read_amount, least=0), None)
    about = f"heals {heal}" if heal else arms.OTHER_SPELLS.get(block.key, "")
    return Spell(block.name, _weapon(block), about, heal, block.number("uses", 0, low=1) or None)


def _weapon(block: Block) -> Weapon | None:
    model = _ATTACKS.get(block.word("like", _ATTACKS, block.key))
    attack = block.read("attack", _bonus_dice, 0)
    hit_dice, damage = block.read("damage", _damage, (1, 0))
    if not (model or "attack" in block or "damage" in block):
        return None
    weapon = replace(model or Weapon("", "magic"), hit_dice=hit_dice)
    return weapon.bettered(block.name, attack, damage)


def _bonus_dice(text: str) -> int:
    """Read "+1" or "+1d6"."""
    return values.whole(key(text).removesuffix("d6"))


def _damage(text: str) -> tuple[int, int]:
    """The dice that count on a hit, and the bonus dice: "2d6" gives the one, "+1" the other."""
    words = key(text)
    if words.startswith(("+", "-")):
        return 1, _bonus_dice(words)
    count = words.removesuffix("d6") or "1"
    if not (words.endswith("d6") and count.isdigit()):
        raise Refusal(f'Write the d6 of a hit, like 2d6, or bonus dice, like +1, not "{text}".')
    return values.whole(count, 1, _MOST_HIT_DICE), 0
