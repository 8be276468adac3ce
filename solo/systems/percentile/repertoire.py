"""The advanced skills and the specialisations of one adventure.

They are free words, so a misspelt one is legal, and would silently fail or add nothing. So a
skill that nobody has gets a warning, as does a specialisation that is nearly a known one.
"""

from collections.abc import Collection

from solo.errors import Report, Where
from solo.systems.percentile.sheet import Sheet
from solo.systems.percentile.skills import BASIC
from solo.text.names import near_miss


class Repertoire:
    """Grows as the characters and then the checks are read, and is whole before play begins."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self.skills: set[str] = set()
        self.specialisations: set[str] = set()
        self.tested_skills: set[str] = set()
        self.tested_specialisations: set[str] = set()

    def learn(self, who: Sheet) -> None:
        self.skills.update(who.skills.keys() - BASIC)
        self.specialisations.update(who.specialisations)

    def test_skill(self, name: str, where: Where) -> None:
        self.tested_skills.add(name)
        problem = f'Nobody has a rank in "{name}", so this fails with no roll.'
        known = {*self.skills, *BASIC}
        if name not in known:
            self._report.warning(where, "unknown-skill", problem + _hint(name, known))

    def test_specialisation(self, name: str, where: Where) -> None:
        self.tested_specialisations.add(name)
        problem = f'Nobody specialises in "{name}", so it adds nothing.'
        if name not in self.specialisations and (hint := _hint(name, self.specialisations)):
            self._report.warning(where, "unknown-skill", problem + hint)


def _hint(name: str, known: Collection[str]) -> str:
    # "surgery hrad" is a known word and a stray one.
    opening = (word for word in sorted(known) if name.startswith(f"{word} "))
    near = next(opening, None) or near_miss(name, known)
    return f' Did you mean "{near}"?' if near else ""
