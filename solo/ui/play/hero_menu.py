"""Offers the player's veterans along with an adventure's own heroes.

They come last in the menu, and a word means one of them only if it means nothing else there. So a
script that was written for the adventure's own menu means the same whoever has been kept.
"""

from msgspec import Struct, structs

from solo import opening, roster
from solo.model.requests import Ask, Choose
from solo.saves.records import VETERAN
from solo.saves.veteran import Veteran
from solo.session import Session
from solo.text.english import counted
from solo.text.names import key
from solo.ui import matching
from solo.ui.play import views
from solo.ui.terminal import Terminal

_MOST_SHOWN = 5
_ANOTHER = "Another veteran"
_LIKELY_COMMANDS = ("help", "quit", "rules", "dice")


class _Offered(Struct, frozen=True):
    name: str
    veteran: Veteran

    @property
    def label(self) -> str:
        return f"Veteran {self.name}"

    @property
    def row(self) -> tuple[str, str]:
        return self.label, self.veteran.career


class HeroMenu:
    def __init__(self, terminal: Terminal, session: Session) -> None:
        self._terminal = terminal
        self._screen = terminal.screen
        self._session = session
        self._offered: list[_Offered] = []

    @property
    def is_open(self) -> bool:
        session = self._session
        is_first = session.world is None and not session.can_undo
        return is_first and isinstance(session.request, Choose | Ask)

    @property
    def labels(self) -> list[str]:
        return [one.label for one in self._offered]

    def show(self) -> None:
        self._look_for_veterans()
        request, screen = self._session.request, self._screen
        if isinstance(request, Choose):
            screen.gap()
            views.menu(screen, request, with_odds=False, further=self._rows())
        elif isinstance(request, Ask):
            if self._offered:
                screen.title("To bring one of these, type its line in place of a name:")
                screen.facts(self._rows())
            views.question(screen, request)

    def answer(self, text: str) -> bool:
        meant = self._meant_by(text) if self._offered else []
        if len(meant) == 1:
            self._begin_with(meant[0].veteran)
        elif meant:
            self._pick(meant)
        return bool(meant)

    def _meant_by(self, text: str) -> list[_Offered]:
        """The veterans whom a line could mean: none, if it is an answer to the game."""
        request = self._session.request
        # Words may also name a veteran for whom the menu has no room.
        has_words = any(map(str.isalpha, text))
        found = matching.matches(text, self.labels) if has_words else []
        named = [self._offered[index] for index in found]
        if not isinstance(request, Choose):
            if key(text) == key(_ANOTHER):
                return self._offered
            return named if key(text).startswith("veteran ") else []
        own = [line.label for line in request.lines]
        if matching.matches(text, own):
            return []
        if named:
            return named
        shown = [*own, *[label for label, _ in self._rows()]]
        index = matching.meant(text, shown, _LIKELY_COMMANDS) - len(own)
        return [self._offered[index]] if index < _MOST_SHOWN else self._offered

    def _look_for_veterans(self) -> None:
        found = roster.roster()
        for problem in found.problems:
            self._screen.say(problem, "bad")
        kept = found.of(self._session.adventure.system)
        self._offered = [_Offered(one.name, one.veteran) for one in kept]
        # After an undo the save still has its copy, whatever has become of the veteran's file.
        copy = self._session.save.header.veteran
        if copy and all(one.veteran.id != copy.id for one in kept):
            self._offered.insert(0, _Offered(f"{copy.name} as before", copy))

    def _rows(self) -> list[tuple[str, str]]:
        rows = [one.row for one in self._offered[:_MOST_SHOWN]]
        if others := self._offered[_MOST_SHOWN:]:
            rows.append((_ANOTHER, f"You have {counted(len(others), 'other')}."))
        return rows

    def _pick(self, among: list[_Offered]) -> None:
        rows = [(one.name, one.veteran.career) for one in among]
        index = self._terminal.pick("Which veteran?", [*rows, ("Go back", "")])
        if index < len(among):
            self._begin_with(among[index].veteran)
        else:
            self.show()

    def _begin_with(self, veteran: Veteran) -> None:
        save = self._session.save
        header = structs.replace(save.header, hero=VETERAN, veteran=veteran, from_menu=True)
        self._session.begin_again(header, opening.adventure_of(save, header))


def go_back(session: Session) -> None:
    """Undo the choice of a veteran, which comes before the game's first answer."""
    header = structs.replace(session.save.header, hero=None, from_menu=False)
    session.begin_again(header, opening.adventure_of(session.save, header))
