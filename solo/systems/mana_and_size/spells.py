"""The five levels of spell, and the Arts that spells are cast with."""

from typing import get_args

from msgspec import Struct

from solo.model.situation import Condition
from solo.rulebook import values
from solo.rulebook.definitions import Block
from solo.text.names import key


class Level(Struct, frozen=True):
    name: str
    difficulty: int
    mana: int
    power: int
    """The damage or the healing of a spell."""
    grand: bool = False
    """A grand spell reaches a whole side, and luck alone cannot make it a critical."""

    @property
    def aid(self) -> int:
        """What a free-form spell adds to the next check: as much as it costs, unprepared."""
        return self.mana


TRIVIAL = Level("trivial", difficulty=5, mana=0, power=0)
MINOR = Level("minor", difficulty=10, mana=1, power=4)
MAJOR = Level("major", difficulty=20, mana=3, power=9)
POTENT = (
    MINOR,
    MAJOR,
    Level("dramatic", difficulty=30, mana=6, power=14, grand=True),
    Level("legendary", difficulty=40, mana=10, power=25, grand=True),
)
"""The levels that can harm or heal."""
LEVELS = {level.name: level for level in (TRIVIAL, *POTENT)}


class Spell(Struct, frozen=True):
    """An Art, at one of the levels."""

    art: str
    level: Level

    @property
    def name(self) -> str:
        return f"{self.level.name} {self.art}"


class Hex(Struct, frozen=True):
    """The condition that an Art can lay in place of harm."""

    condition: Condition
    label: str

    @property
    def is_ward(self) -> bool:
        """Whether it is for friends."""
        return self.condition == "shielded"


class Art(Struct, frozen=True):
    examples: tuple[str, ...] = ("",) * len(LEVELS)
    """A spell of each level, lowest first."""
    heals: bool = False
    hex: Hex = Hex("hindered", "hindered")


def _art(examples: str, hex: Hex, *, heals: bool = False) -> Art:
    return Art(tuple(examples.split("; ")), heals, hex)


ARTS = {
    "air": _art(
        "stir a curtain; slam a door; ride a gust; raise a gale; lift a town",
        Hex("stunned", "winded"),
    ),
    "animals": _art(
        "coax a sparrow; calm a dog; command a bear; start a stampede; rule a forest's beasts",
        Hex("exposed", "harried"),
    ),
    "earth": _art(
        "crack a pebble; hurl a rock; open a wall; bring down a tower; move a hill",
        Hex("shielded", "stone-skinned"),
    ),
    "fire": _art(
        "light a candle; throw a flame; melt a lock; set a street ablaze; wake a volcano",
        Hex("ailing", "burning"),
    ),
    "flesh": _art(
        "fade a bruise; close a cut; knit a bone; regrow a limb; end a plague",
        Hex("ailing", "fevered"),
        heals=True,
    ),
    "frost": _art(
        "chill a cup; glaze a step; freeze a pond; call a blizzard; hold back spring",
        Hex("hindered", "numb"),
    ),
    "light": _art(
        "make a glimmer; dazzle a guard; cast a phantom; turn night to noon; halt the sunset",
        Hex("exposed", "dazzled"),
        heals=True,
    ),
    "lightning": _art(
        "snap a spark; jolt a hand; split an oak; call a thunderstorm; shatter a fortress",
        Hex("stunned", "jolted"),
    ),
    "mind": _art(
        "sense a mood; plant a doubt; read a memory; sway a crowd; make a city forget",
        Hex("hindered", "doubting"),
    ),
    "plants": _art(
        "open a bud; snare an ankle; grow a bridge; march an orchard; raise a forest",
        Hex("exposed", "snared"),
        heals=True,
    ),
    "shadow": _art(
        "dim a lamp; hide a face; pass unseen; darken a valley; bring an eclipse",
        Hex("shielded", "veiled"),
    ),
    "water": _art(
        "dry a sleeve; sweeten a well; walk on a river; raise a flood; part a sea",
        Hex("hindered", "drenched"),
        heals=True,
    ),
}

_CONDITIONS: dict[str, Condition] = {name: name for name in get_args(Condition)}


def read_art(block: Block) -> Art:
    """Read a `## Spell:` block, which adds an Art or rewords one of the twelve."""
    usual = ARTS.get(block.key, Art())
    examples = [
        block.read(level, str, example)
        for level, example in zip(LEVELS, usual.examples, strict=True)
    ]
    heals = block.flag("heals", usual.heals)
    return Art(tuple(examples), heals, block.read("hex", _read_hex, usual.hex))


def _read_hex(text: str) -> Hex:
    """Read "exposed", or "exposed, glazed"."""
    name, _, label = text.partition(",")
    condition = _CONDITIONS[values.one_of(key(name), _CONDITIONS, "condition")]
    return Hex(condition, label.strip() or condition)
