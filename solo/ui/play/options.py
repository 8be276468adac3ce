"""The options of `solo play`, and the new game that they describe."""

from typing import Any

from msgspec import Struct

from solo import opening, roster
from solo.opening import Candidate, Game
from solo.saves.veteran import Veteran


class PlayOptions(Struct, kw_only=True):
    """What the command line asked for. None is whatever it left open."""

    adventure: str | None = None
    save: str | None = None
    system: str | None = None
    hero: str | None = None
    veteran: str | None = None
    start: str | None = None
    settings: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()
    debug: bool = False
    seed: int | None = None
    dice: dict[str, Any] = {}
    """The fields of a `DiceChoice` that were given."""
    with_odds: bool = True
    plain: bool = False
    carry_on: bool = False
    """Whether to go on with the last game, if it is unfinished and no other is named."""

    def chosen_veteran(self, system: str | None = None) -> Veteran | None:
        if self.veteran is None:
            return None
        return roster.roster().called(self.veteran, self.system or system).veteran

    def systems_for(self, chosen: Candidate) -> list[str]:
        """The rules that these options leave to choose among."""
        return [self.system] if self.system else chosen.systems_for(self.hero)

    def new_game(self, chosen: Candidate, system: str | None) -> Game:
        veteran = self.chosen_veteran(system)
        return opening.new_game(
            chosen, self.hero, self.start, self.seed, self.settings, self.gear, system, veteran
        )

    def settled_game(self, chosen: Candidate) -> Game | None:
        """A new game, unless the player must first say under which rules."""
        systems = self.systems_for(chosen)
        if len(systems) == 1:
            return self.new_game(chosen, systems[0])
        return self.new_game(chosen, None) if self.veteran else None
