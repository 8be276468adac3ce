"""The spells of an adventure: the system's nine, and those of its `## Spell:` blocks."""

from enum import StrEnum
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from solo.errors import Refusal
from solo.rulebook import uses, values
from solo.rulebook.amounts import Amount, read_amount
from solo.rulebook.definitions import Block, Book
from solo.systems.action_dice.gear import Weapon
from solo.systems.action_dice.sheet import Fate, Injury, Sheet
from solo.systems.action_dice.skills import Skill
from solo.text.names import key


class SpellName(StrEnum):
    """The system's spells that are not attacks, each of which has a rule of its own."""

    COUNTERSPELL = "counterspell"
    INVISIBILITY = "invisibility"
    KNOCK = "knock"
    SUMMON_MONSTER = "summon monster"


ATTACK_SPELLS = (
    Weapon("magic missile", Skill.MAGIC, attack=1, targets=2),
    Weapon(
        "fireball", Skill.MAGIC, targets=4, injury=Injury.BURNING, knockout=Fate.ASHES, ignites=True
    ),
    Weapon("charm person", Skill.MAGIC, damage=1, injury=Injury.CHARMED, knockout=Fate.FRIEND),
    Weapon("dominate person", Skill.MAGIC, attack=1, injury=Injury.DOMINATED, knockout=Fate.FRIEND),
    Weapon("flesh to stone", Skill.MAGIC, injury=Injury.PETRIFIED, knockout=Fate.STONE),
)
OTHER_SPELLS = {
    SpellName.COUNTERSPELL.value: "points to spend against hostile magic",
    SpellName.INVISIBILITY.value: "magic stands in for stealth",
    SpellName.KNOCK.value: "magic opens locks",
    SpellName.SUMMON_MONSTER.value: "an ally that fights with your dice",
}

_ATTACKS = {weapon.name: weapon for weapon in ATTACK_SPELLS}
_PLAIN_ATTACK = Weapon("", Skill.MAGIC)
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
    """The castings allowed between rests, if there is a limit."""

    def uses_left(self, who: Sheet) -> int | None:
        if self.uses is None:
            return None
        return uses.left(who.castings, key(self.name), self.uses)

    def use(self, who: Sheet) -> None:
        if self.uses is not None:
            uses.spend(who.castings, key(self.name))


class _Damage(Struct, frozen=True):
    """A spell's `damage:` line."""

    hit_dice: int = 1
    bonus_dice: int = 0


def read_spells(book: Book) -> dict[str, Spell]:
    return {
        **{name: Spell(name, weapon) for name, weapon in _ATTACKS.items()},
        **{name: Spell(name, about=about) for name, about in OTHER_SPELLS.items()},
        **{name: _read_spell(block) for name, block in book.spells.items()},
    }


def _read_spell(block: Block) -> Spell:
    for name, reason in _IDLE_KEYS.items():
        if name in block:
            block.report.warning(block.fields[name].where, "misread", reason)
    heal = block.read("heal", partial(read_amount, least=0), None)
    return Spell(
        block.name,
        weapon=_weapon(block),
        about=f"heals {heal}" if heal else OTHER_SPELLS.get(block.key, ""),
        heal=heal,
        uses=block.read("uses", partial(values.whole, low=1), None),
    )


def _weapon(block: Block) -> Weapon | None:
    like = _ATTACKS.get(block.word("like", _ATTACKS, block.key))
    attack = block.read("attack", _bonus_dice, 0)
    damage = block.read("damage", _damage, _Damage())
    if not (like or "attack" in block or "damage" in block):
        return None
    weapon = replace(like or _PLAIN_ATTACK, hit_dice=damage.hit_dice)
    return weapon.variant(block.name, attack=attack, damage=damage.bonus_dice)


def _bonus_dice(text: str) -> int:
    """Read "+1" or "+1d6"."""
    return values.whole(key(text).removesuffix("d6"))


def _damage(text: str) -> _Damage:
    """Read the dice that count on a hit, like "2d6", or bonus dice, like "+1"."""
    words = key(text)
    if words.startswith(("+", "-")):
        return _Damage(bonus_dice=_bonus_dice(words))
    # Not `parse_dice`, which takes other spellings and names a limit that is not a spell's.
    count = words.removesuffix("d6") or "1"
    if not (words.endswith("d6") and count.isdigit()):
        raise Refusal(f'Write the d6 of a hit, like 2d6, or bonus dice, like +1, not "{text}".')
    return _Damage(hit_dice=values.whole(count, 1, _MOST_HIT_DICE))
