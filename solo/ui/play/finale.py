"""The prompt after an ending, and what the player can do from there."""

import sys
from collections.abc import Callable

from msgspec import structs

from solo import library, opening, settings
from solo.errors import Refusal
from solo.model.events import Ending
from solo.session import Session
from solo.text.names import did_you_mean
from solo.ui import matching
from solo.ui.play import commands, copies, going_back, lobby
from solo.ui.play.interludes import GoOn
from solo.ui.terminal import Leave, Terminal
from solo.veterans.store import Named

_WAYS_OUT = "Enter leaves, and undo goes back a step."


class Finale:
    def __init__(self, terminal: Terminal, session: Session) -> None:
        self._terminal = terminal
        self._screen = terminal.screen
        self._session = session
        self._offers: dict[str, Callable[[], object]] = {}
        # A script cannot know when the story will end, and any numbers that it has left over
        # were meant for the story. So a number is an answer here only from a person.
        self._is_numbered = sys.stdin.isatty()
        self._finished_before = session.save.fingerprint() if self.is_open else None

    @property
    def is_open(self) -> bool:
        return isinstance(self._session.request, Ending)

    @property
    def labels(self) -> list[str]:
        return list(self._offers)

    def show(self) -> None:
        from solo.ui.play import reckoning

        screen, session, ending = self._screen, self._session, self._session.request
        assert isinstance(ending, Ending)
        kept = None
        if session.debugging:
            screen.say("A game for debugging earns no ending, and keeps no veteran.")
            self._mark_as_debugged()
        else:
            kept = reckoning.keep_hero(screen, session, ending)
        if not (session.debugging or session.adventure.is_free):
            reckoning.tell_of_endings_and_scenes(self._terminal, session, ending)
        reckoning.tell_of_luck(screen, session)

        self._offers = {"Go back to a chapter or a scene": self._rewind, "Play again": self._again}
        if kept:
            self._offers["Take this hero to another adventure"] = lambda: self._onward(kept)
        self._offers["Write the journal"] = self._journal
        if session.adventure.is_free:
            screen.say("Whatever you write now is the epilogue.")
        screen.title("What now?")
        rows = [(label, "") for label in self._offers]
        if self._is_numbered:
            screen.menu(rows)
        else:
            screen.facts(rows)
        screen.say(_WAYS_OUT if self._is_numbered else f"Type some words of one. {_WAYS_OUT}")

    def answer(self, text: str) -> bool:
        found = matching.matches(text, self.labels)
        if not any(map(str.isalpha, text)) and not (self._is_numbered and found):
            raise Leave
        if len(found) != 1:
            known = [*commands.table(self._session), *self.labels]
            hint = did_you_mean(text.partition(" ")[0], known)
            raise Refusal(f'"{text[:40]}" is not one choice here.{hint} {_WAYS_OUT}')
        self._offers[self.labels[found[0]]]()
        return True

    def _mark_as_debugged(self) -> None:
        """Otherwise an ordinary game that was finished with --debug would be taken for a win."""
        save = self._session.save
        if not save.header.debug and save.fingerprint() != self._finished_before:
            save.replace_header(structs.replace(save.header, debug=True))

    def _rewind(self) -> None:
        going_back.rewind(self._terminal, self._session, "")

    def _again(self) -> None:
        same = opening.candidate(self._session.save.header.adventure)
        system = lobby.choose_system(self._terminal, same.systems_for(None))
        game = opening.new_game(same, None, None, None, system=system)
        header = structs.replace(game.header, debug=self._session.debugging)
        raise GoOn(structs.replace(game, header=header))

    def _onward(self, kept: Named) -> None:
        veteran, found = kept.veteran, settings.load().endings
        played = {exploit.adventure for exploit in veteran.chronicle}
        adventures = library.contents().open_to(veteran.system)
        adventures.sort(key=lambda listed: listed.cover.title in played)
        rows = [lobby.menu_row(listed, found) for listed in adventures]
        has_new = any(listed.cover.title not in played for listed in adventures)
        advice = "" if has_new else "None is new to this hero. solo add brings in other people's."
        question = f"Where will {kept.name} go?"
        index = self._terminal.pick(question, [*rows, ("Stay here", "")], advice)
        if index < len(adventures):
            name = adventures[index].address
            raise GoOn(opening.new_game(name, None, None, None, veteran=veteran))

    def _journal(self) -> None:
        usual = f"{self._session.save.path.stem}.md"
        self._screen.say(f"To which file? (Enter for {usual})")
        name = self._terminal.read("> ") or usual
        if matching.command_word(name) == "quit":
            raise Leave
        copies.write_journal(self._terminal, self._session, name)
