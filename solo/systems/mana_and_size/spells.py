"""The five levels of spell, and the Arts that spells are cast with."""

from msgspec import Struct

from solo.rulebook.definitions import Block


class Level(Struct, frozen=True):
    name: str
    difficulty: int
    mana: int
    power: int
    """The damage or the healing of a spell."""
    grand: bool = False
    """A grand spell reaches a whole side, and luck alone cannot make it a critical."""


TRIVIAL = Level("trivial", difficulty=5, mana=0, power=0)
POTENT = (
    Level("minor", difficulty=10, mana=1, power=4),
    Level("major", difficulty=20, mana=3, power=9),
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


class Art(Struct, frozen=True):
    examples: tuple[str, ...] = ("",) * len(LEVELS)
    """A spell of each level, lowest first."""
    heals: bool = False


def _art(examples: str, *, heals: bool = False) -> Art:
    return Art(tuple(examples.split("; ")), heals)


ARTS = {
    "air": _art("stir a curtain; slam a door; ride a gust; raise a gale; lift a town"),
    "animals": _art(
        "coax a sparrow; calm a dog; command a bear; start a stampede; rule a forest's beasts"
    ),
    "earth": _art("crack a pebble; hurl a rock; open a wall; bring down a tower; move a hill"),
    "fire": _art("light a candle; throw a flame; melt a lock; set a street ablaze; wake a volcano"),
    "flesh": _art(
        "fade a bruise; close a cut; knit a bone; regrow a limb; end a plague", heals=True
    ),
    "frost": _art("chill a cup; glaze a step; freeze a pond; call a blizzard; hold back spring"),
    "light": _art(
        "make a glimmer; dazzle a guard; cast a phantom; turn night to noon; halt the sunset",
        heals=True,
    ),
    "lightning": _art(
        "snap a spark; jolt a hand; split an oak; call a thunderstorm; shatter a fortress"
    ),
    "mind": _art("sense a mood; plant a doubt; read a memory; sway a crowd; make a city forget"),
    "plants": _art(
        "open a bud; snare an ankle; grow a bridge; march an orchard; raise a forest", heals=True
    ),
    "shadow": _art("dim a lamp; hide a face; pass unseen; darken a valley; bring an eclipse"),
    "water": _art(
        "dry a sleeve; sweeten a well; walk on a river; raise a flood; part a sea", heals=True
    ),
}


def read_art(block: Block) -> Art:
    """Read a `## Spell:` block, which adds an Art or rewords one of the twelve."""
    usual = ARTS.get(block.key, Art())
    examples = [
        block.read(level, str, example)
        for level, example in zip(LEVELS, usual.examples, strict=True)
    ]
    return Art(tuple(examples), block.flag("heals", usual.heals))
