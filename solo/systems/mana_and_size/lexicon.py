"""The skills, meta-skills and Arts of one adventure.

They are free words, so a misspelt one is legal and would silently count as untrained. A word
that is nearly a known one therefore gets a warning.
"""

from collections.abc import Collection

from solo.errors import Where
from solo.rulebook.definitions import Block, Book
from solo.systems.mana_and_size.arts import ARTS, Art, read_art
from solo.systems.mana_and_size.sheet import GATHERING, Sheet, read_names
from solo.text.names import key, near_miss

FIGHTING = ("melee", "ranged", "dodge")
EVERYDAY = ("notice", "athletics", "stealth", "persuade", "lore", "survival", "medicine", "craft")


class Lexicon:
    """Grows as the characters and then the checks are read, and is whole before play begins."""

    def __init__(self, book: Book) -> None:
        self._front = front = book.front
        self.arts = dict.fromkeys(front.read("arts", read_names, ()), Art()) | ARTS
        self.arts |= {name: read_art(block) for name, block in book.spells.items()}
        self.skills = {*FIGHTING, GATHERING, *front.read("skills", read_names, ())}
        """Those that the rules use, that the front matter declares or that somebody has."""
        self.meta: set[str] = set()
        self.tested_skills: set[str] = set()
        self.tested_meta: set[str] = set()

    def learn(self, who: Sheet, block: Block) -> None:
        """Note a character's words. A mage with no `arts:` line has the Arts among their skills."""
        if who.mana_limit and "arts" not in block:
            who.arts = [name for name in who.skills if name in self.arts]
        self.skills.update(who.skills, who.arts)
        self.meta.update(map(key, who.meta))
        for art in who.arts:
            if art not in who.skills:
                self._doubt(art, self.arts, "unknown-spell", block.fields["arts"].where)
            self.arts.setdefault(art, Art())

    def test_skill(self, name: str, where: Where) -> None:
        self.tested_skills.add(name)
        self._doubt(name, {*self.skills, *self.arts, *EVERYDAY}, "unknown-skill", where)

    def test_meta(self, name: str, where: Where | None = None) -> None:
        self.tested_meta.add(name)
        self._doubt(name, self.meta, "unknown-skill", where or self._front.where)

    def _doubt(self, name: str, known: Collection[str], code: str, where: Where) -> None:
        if name not in known and (near := near_miss(name, known)):
            message = f'Nobody is trained in "{name}", so it counts as 0. Did you mean "{near}"?'
            self._front.report.warning(where, code, message)
