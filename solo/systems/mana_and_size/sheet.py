"""A character: six stats, Size, skills, meta-skills and Arts, and what follows from them."""

from solo import limits
from solo.errors import Refusal
from solo.model.rolls import Term
from solo.rulebook import values
from solo.rulebook.definitions import Block
from solo.rulebook.health import Mortal
from solo.text.english import capitalised
from solo.text.names import key

STATS = ("strength", "agility", "drive", "wits", "senses", "presence")
RACES = {"human": 0, "pixie": -2, "giant": 2}
GATHERING = "mana gathering"

_SIZE_COUNTS = {"strength": 1, "agility": -1}
_DERIVED = ("hp", "mana", "attack", "damage", "defence", "armour", "knockdown", "initiative")
_AMERICAN = {"defence": "defense", "armour": "armor"}
_LEAST = {"hp": 1, "mana": 0, "armour": 0}


class Sheet(Mortal, kw_only=True):
    stats: dict[str, int]
    """As bought, before Size."""
    size: int = 0
    skills: dict[str, int] = {}
    meta: dict[str, int] = {}
    """By name as written, since these often hold somebody's name."""
    arts: list[str] = []
    stated: dict[str, int] = {}
    """Derived values that the character's block gives outright."""
    mana: int = 0

    initiative: int | None = None
    down: bool = False
    botched: bool = False
    prepared: bool = False
    healings: int = 0
    """The healing spells cast in this fight."""

    def stat(self, name: str) -> int:
        return self.stats[name] + self.size * _SIZE_COUNTS.get(name, 0)

    def stat_terms(self, name: str) -> tuple[Term, ...]:
        """A stat as part of a sum, with what Size does to it shown apart."""
        own, size = Term(capitalised(name), self.stats[name]), self.stat(name) - self.stats[name]
        return (own, Term("Size", size)) if size else (own,)

    def skill(self, name: str) -> int:
        return self.skills.get(name, 0)

    def meta_rating(self, name: str) -> int:
        return sum([rating for own, rating in self.meta.items() if key(own) == name])

    def meta_terms(self, leanings: "Leanings") -> tuple[Term, ...]:
        return tuple(
            Term(own, sign * rating)
            for name, sign in leanings
            for own, rating in self.meta.items()
            if key(own) == name
        )

    @property
    def mana_limit(self) -> int:
        gathering = self.skill(GATHERING)
        return self.stated.get("mana", self.stat("drive") + gathering if gathering else 0)

    @property
    def knockdown(self) -> int:
        """The most damage in one hit that leaves this character standing."""
        return self.stated.get("knockdown", self.stat("strength") + 5)

    def refresh(self) -> None:
        """Work out the hit points, and fill them and the mana."""
        hit_points = max(1, self.stat("strength") + self.stat("drive") + 10)
        self.hp = self.max_hp = self.stated.get("hp", hit_points)
        self.mana = self.mana_limit


Leanings = tuple[tuple[str, int], ...]
"""The keys of the meta-skills that bear on a roll, each with 1 if it helps or -1 if it hinders."""


def skill_named(text: str) -> str:
    """Any word is a skill, so long as it is not a stat and a check could name it."""
    name = key(text)
    if name in (*STATS, "size"):
        raise Refusal(f"{capitalised(name)} is a stat, not a skill.", "unknown-skill")
    if "+" in name or not name[:1].isalpha() or name[-1].isdigit() or len(name) > 60:
        message = f'"{text.strip()[:60]}" cannot be a skill. Name one in a word or a few.'
        raise Refusal(message, "unknown-skill")
    return name


def read_skills(text: str) -> dict[str, int]:
    return _not_negative(values.ratings(text, skill_named))


def read_meta(text: str) -> dict[str, int]:
    values.ratings(text)  # Refuses two names that differ only in case.
    return _not_negative(values.ratings(text, str))


def read_names(text: str) -> list[str]:
    return list(dict.fromkeys(map(skill_named, values.entries(text))))


def _not_negative(ratings: dict[str, int]) -> dict[str, int]:
    for name, rating in ratings.items():
        if rating < 0:
            raise Refusal(f'"{name}" is rated {rating}, and the least is 0.')
    return ratings


def read_sheet(block: Block) -> Sheet:
    sheet = Sheet(
        name=block.name,
        hp=0,
        max_hp=0,
        stats={name: block.attribute(name) for name in STATS},
        size=block.number("size", RACES[block.word("race", RACES, "human")]),
        skills=block.read("skills", read_skills, {}),
        meta=block.read("meta", read_meta, {}),
        arts=block.read("arts", read_names, []),
        stated={
            name: block.number(spelling, 1, _LEAST.get(name, -limits.NUMBER))
            for name in _DERIVED
            for spelling in (name, _AMERICAN.get(name, name))
            if spelling in block
        },
    )
    sheet.refresh()
    return sheet
