"""Experience, and what it buys: characteristics, ranks and specialisations."""

from abc import abstractmethod

from msgspec import Struct

from solo.model.events import Lesson, note
from solo.model.play import Play
from solo.systems.percentile.sheet import Sheet
from solo.systems.percentile.skills import (
    HIGHEST_SCORE,
    RANKS,
    SPECIALISATION,
    STEP,
    Characteristic,
    bonus_of,
)
from solo.text.english import capitalised

EXPERIENCE = 6
"""What a stage of growth brings. No purchase costs more."""
ADVANCE = 5
"""What one advance adds to a characteristic."""

_ADVANCE_PRICE = 3
_SPECIALISATION_PRICE = 3

# Without these a fighter would be at their best half way through a campaign.
_ADVANCE_STAGES = (1, 3, 5, 7, 9)
"""At each of these stages of growth, every characteristic can take one more advance."""
_FIRST_STAGE = {4: 4, 5: 8}
"""The stage from which each of the highest ranks can be bought."""
LESSON = Lesson(
    f"A rank costs its own number. Rank 4 waits for stage {_FIRST_STAGE[4]} of your growth, and "
    f"rank 5 for stage {_FIRST_STAGE[5]}. Only what you can buy now is listed."
)


class Purchase(Struct, frozen=True):
    """One thing that a hero could spend experience on."""

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def price(self, who: Sheet) -> int | None:
        """None if the hero cannot have it at any price."""

    @abstractmethod
    def gain(self, who: Sheet) -> str:
        """What it would change, for a menu."""

    @abstractmethod
    def make(self, who: Sheet) -> Play[None]:
        """Give it to the hero, who has paid, and say so."""


class Advance(Purchase, frozen=True):
    characteristic: Characteristic

    @property
    def name(self) -> str:
        return self.characteristic.value

    def price(self, who: Sheet) -> int | None:
        allowed = len([stage for stage in _ADVANCE_STAGES if stage <= who.rank])
        if who.advances.get(self.name, 0) >= allowed or self._raised(who) > HIGHEST_SCORE:
            return None
        return _ADVANCE_PRICE

    def gain(self, who: Sheet) -> str:
        change = f"{who.score(self.characteristic)} to {self._raised(who)}"
        if self._raises_bonus(who):
            return f"{change}, bonus {who.bonus(self.characteristic) + 1}"
        return change

    def make(self, who: Sheet) -> Play[None]:
        raises_bonus = self._raises_bonus(who)
        who.scores[self.name] = self._raised(who)
        who.advances[self.name] = who.advances.get(self.name, 0) + 1
        words = "{} rises to {}, and its bonus to {}." if raises_bonus else "{} rises to {}."
        score, bonus = who.score(self.characteristic), who.bonus(self.characteristic)
        yield note(words, capitalised(self.name), score, bonus, style="good")
        if raises_bonus and self.characteristic is Characteristic.TOUGHNESS:
            who.hp += 1
            who.max_hp += 1
            who.corruption_threshold += 1
            yield note("Your soak and both your thresholds rise by 1.", style="good")

    def _raised(self, who: Sheet) -> int:
        return who.score(self.characteristic) + ADVANCE

    def _raises_bonus(self, who: Sheet) -> bool:
        return bonus_of(self._raised(who)) > who.bonus(self.characteristic)


class Rank(Purchase, frozen=True):
    """The next rank in a skill, which costs its own number."""

    skill: str

    @property
    def name(self) -> str:
        return self.skill

    def price(self, who: Sheet) -> int | None:
        rank = self._next(who)
        if rank not in RANKS or who.rank < _FIRST_STAGE.get(rank, 0):
            return None
        return rank

    def gain(self, who: Sheet) -> str:
        rank = self._next(who)
        return f"rank {rank}, {STEP} more" if rank > 1 else "rank 1, to try it at all"

    def make(self, who: Sheet) -> Play[None]:
        rank = who.skills[self.skill] = self._next(who)
        words = "{} rises to rank {}, which tests at {}."
        yield note(words, capitalised(self.skill), rank, f"{RANKS[rank]:+}", style="good")

    def _next(self, who: Sheet) -> int:
        return who.rank_in(self.skill) + 1


class Specialisation(Purchase, frozen=True):
    subject: str

    @property
    def name(self) -> str:
        return self.subject

    def price(self, who: Sheet) -> int | None:
        return None if self.subject in who.specialisations else _SPECIALISATION_PRICE

    def gain(self, who: Sheet) -> str:
        return f"{SPECIALISATION:+}"

    def make(self, who: Sheet) -> Play[None]:
        who.specialisations.append(self.subject)
        yield note("You specialise in {}, for {:+}.", self.subject, SPECIALISATION, style="good")


def tell_what_opens(stage: int) -> Play[None]:
    """Say what can be bought at this stage of growth that could not be at the one before."""
    if stage in _ADVANCE_STAGES:
        most = ADVANCE * (_ADVANCE_STAGES.index(stage) + 1)
        yield note("Each characteristic can now be raised by up to {} in all.", most)
    for rank, first in _FIRST_STAGE.items():
        if first == stage:
            yield note("Your skills can now reach rank {}.", rank)
