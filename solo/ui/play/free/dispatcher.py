"""Takes each line of a game with no script: as story, as a command, or as an answer."""

from collections.abc import Sequence

from solo.engine.free import commands as free_commands
from solo.errors import Refusal, ScriptError
from solo.model.events import Ending
from solo.model.requests import Ask
from solo.saves.file import Overtaken
from solo.session import Session
from solo.text.names import key
from solo.ui import matching
from solo.ui.play import answering
from solo.ui.play.free import completion, rolling, sorting, views
from solo.ui.play.free.drafts import Drafts, is_a_sentence
from solo.ui.play.free.guide import Guide
from solo.ui.play.free.sorting import Kind, Sorted
from solo.ui.terminal import Terminal

_WORDS_IN_A_SENTENCE = 3


class Dispatcher:
    def __init__(self, terminal: Terminal, session: Session) -> None:
        self._terminal = terminal
        self._screen = terminal.screen
        self._session = session
        self._drafts = Drafts(terminal, session)
        self._guide = Guide(terminal, is_new_game=session.save.last <= 1 or not session.world)
        self._shown: tuple[int, int] | None = None
        """How a challenge stood when its bars were last shown."""
        self._is_resuming = session.world is not None
        self._is_in_epilogue = False
        """Whether the last line was written after the ending."""

    def takes(self, text: str, choices: Sequence[str]) -> bool:
        """Whether a line is for `act`. After the ending, one of its `choices` is not."""
        session = self._session
        if not isinstance(session.request, Ending):
            return session.world is not None and not isinstance(session.request, Ask)
        if not text:
            return self._is_in_epilogue or self._drafts.is_offering
        if self._drafts.is_offering or is_a_sentence(text) or text.startswith(sorting.QUOTES):
            return True
        return any(map(str.isalpha, text)) and not matching.matches(text, choices)

    @property
    def is_open(self) -> bool:
        """Whether the game is at its own prompt, and not at a menu or a roll."""
        return sorting.is_at_the_prompt(self._session)

    def completions(self, typed: str) -> list[str]:
        return completion.of(self._session, typed)

    def show(self) -> None:
        if self._is_resuming:
            views.open_threads(self._screen, self._session)
        world = self._session.world
        frame = world.challenge if world else None
        standing = (frame.progress, frame.setbacks) if frame else None
        if standing != self._shown:
            self._shown = standing
            views.challenge_in_hand(self._screen, self._session)
        self._guide.show()
        self._is_resuming = False

    def act(self, text: str) -> bool:
        """Act on a line, and say whether the request should be shown again."""
        # A blank line between two paragraphs of an epilogue must not leave the game.
        passes_a_blank = self.is_open or self._is_in_epilogue
        self._is_resuming = self._is_in_epilogue = False
        if self._drafts.settle_offer(text) or (passes_a_blank and not text):
            self._guide.notice("story" if self._drafts.was_kept else "")
            return self.is_open
        line = sorting.sort(self._session, text)
        try:
            return self._do(line, text) or self.is_open
        except Overtaken:
            if line.kind is Kind.STORY or free_commands.has_own_words(text):
                self._session.save.add_draft(text)
                self._screen.say("Your line is in drafts.")
            raise
        except ScriptError as error:
            # The rules have met an amount or a count that they cannot use.
            self._drafts.offer(text, error.diagnostics[0].message)
        except Refusal as refusal:
            if not _may_be_story(line, text):
                raise
            is_unasked = line.kind is Kind.FREE and text[0].isupper()
            opening = f"That opens with the command {line.word}. " if is_unasked else ""
            self._drafts.offer(text, f"{opening}{refusal}")
        return False

    def _do(self, line: Sorted, text: str) -> bool:
        match line.kind:
            case Kind.STORY:
                self._write(text)
            case Kind.DOUBTFUL:
                raise Refusal(line.doubt)
            case Kind.FREE:
                self._command(text)
            case Kind.GENERAL:
                return self._general(line)
            case Kind.VIEW:
                self._view(line)
            case Kind.ANSWER:
                self._answer(text)
        return False

    def _write(self, text: str) -> None:
        self._session.write(text)
        self._guide.notice("story")
        if isinstance(self._session.request, Ending):
            self._is_in_epilogue = True
            self._screen.say("Written in the epilogue. Enter twice leaves.", "dim")
        elif not self.is_open:
            self._screen.say("Written.", "dim")

    def _answer(self, text: str) -> None:
        """Answer a menu or a roll. What is no answer to it may be a command, or else story."""
        session = self._session
        try:
            answering.answer(session, rolling.with_semicolon(session, text))
        except Refusal:
            if not sorting.is_meant_as_a_command(session, text):
                if not is_a_sentence(text) or len(text.split()) < _WORDS_IN_A_SENTENCE:
                    raise
                self._write(text)
            elif sorting.reader_of_commands(session):
                self._command(text)
            else:
                self._put_off(text)

    def _put_off(self, text: str) -> None:
        kept = ""
        if " " in text or free_commands.is_question(text):
            self._session.save.add_draft(text)
            kept = " Your line is in drafts."
        self._screen.say(f"That must wait until this is answered.{kept}")

    def _command(self, text: str) -> None:
        session, before = self._session, self._session.save.last
        text = text.removeprefix("/")
        word = "ask" if free_commands.is_only_a_question(text) else key(text.partition(" ")[0])
        if word == "roll":
            text = rolling.with_tables_found(session, text)
        if objection := sorting.reading(session, text).objection:
            raise Refusal(objection)
        session.improvise(text)
        if word == "title":
            self._screen.say("Your journal has its title.", "dim")
        elif self.is_open and _tells_nothing(session, session.save.last - before):
            self._screen.say("Nothing changes.", "dim")
        self._guide.notice(word)

    def _general(self, line: Sorted) -> bool:
        session, before = self._session, self._session.save.last
        command = sorting.general_commands(session)[line.word]
        rest = rolling.as_a_fix(session, line.rest) if line.word == "fix" else line.rest
        with self._drafts.telling_of_new_ones():
            command.run(self._terminal, session, rest)
        if line.word == "undo" and session.save.last < before and self.is_open:
            views.last_line(self._screen, session)
        return command.then == "request"

    def _view(self, line: Sorted) -> None:
        if line.word == "guide":
            self._guide.switch(on=key(line.rest) != "off")
        elif line.word == "drafts" and line.rest:
            self._drafts.put_back(int(line.rest), self.act)
        elif line.word == "drafts":
            self._drafts.show()
        else:
            views.VIEWS[line.word](self._screen, self._session)


def _may_be_story(line: Sorted, text: str) -> bool:
    """A mistyped roll, choice or bare word is not worth an offer."""
    if line.kind is Kind.ANSWER:
        words = [word for word in text.split() if any(map(str.isalpha, word))]
        return len(words) >= _WORDS_IN_A_SENTENCE or free_commands.has_own_words(text)
    if line.kind is Kind.GENERAL:
        return any(map(str.isalpha, line.rest))
    return line.kind is not Kind.VIEW


def _tells_nothing(session: Session, entries: int) -> bool:
    """Whether the last few entries have only the player's own command to show."""
    return all(shown.kind == "move" for shown in session.recent(entries))
