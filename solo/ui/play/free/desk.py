"""Takes each line of a game with no script: as story, as a command, or as an answer."""

from solo.engine.free import commands as free_commands
from solo.engine.free import tables
from solo.errors import Refusal, ScriptError
from solo.model.events import Ending
from solo.model.requests import Ask
from solo.saves.file import Overtaken
from solo.session import Session
from solo.text.names import key
from solo.ui.play import answering
from solo.ui.play.free import completion, sorting, views
from solo.ui.play.free.drafts import Drafts, is_a_sentence
from solo.ui.play.free.guide import Guide
from solo.ui.play.free.sorting import Kind, Sorted
from solo.ui.terminal import Terminal

_WORDS_IN_A_SENTENCE = 3


class Desk:
    def __init__(self, terminal: Terminal, session: Session) -> None:
        self._terminal = terminal
        self._screen = terminal.screen
        self._session = session
        self._drafts = Drafts(terminal, session)
        self._guide = Guide(terminal, is_new_game=session.save.last <= 1 or not session.world)
        self._shown: tuple[int, int] | None = None
        """How a challenge stood when its bars were last shown."""

    @property
    def takes_lines(self) -> bool:
        """Whether there is a story to write in, and no question of the rules wants words."""
        session = self._session
        return session.world is not None and not isinstance(session.request, Ask | Ending)

    @property
    def is_open(self) -> bool:
        """Whether the game is at its own prompt, and not at a menu or a roll."""
        return sorting.is_at_the_prompt(self._session)

    def completions(self, typed: str) -> list[str]:
        return completion.of(self._session, typed)

    def show(self) -> None:
        world = self._session.world
        frame = world.challenge if world else None
        standing = (frame.progress, frame.setbacks) if frame else None
        if standing != self._shown:
            self._shown = standing
            views.challenge_in_hand(self._screen, self._session)
        self._guide.show()

    def act(self, text: str) -> bool:
        """Act on a line, and say whether the request should be shown again."""
        if self._drafts.settle_offer(text) or (self.is_open and not text):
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
            if not self._may_be_story(line, text):
                raise
            is_unasked = line.kind is Kind.FREE and text[0].isupper()
            opening = f"That opens with the command {line.word}. " if is_unasked else ""
            self._drafts.offer(text, f"{opening}{refusal}")
        return False

    def _may_be_story(self, line: Sorted, text: str) -> bool:
        """A mistyped roll, choice or bare word is not worth an offer."""
        if line.kind is Kind.ANSWER:
            words = [word for word in text.split() if any(map(str.isalpha, word))]
            return len(words) >= _WORDS_IN_A_SENTENCE
        if line.kind is Kind.GENERAL:
            return any(map(str.isalpha, line.rest))
        return line.kind is not Kind.DESK

    def _do(self, line: Sorted, text: str) -> bool:
        session = self._session
        match line.kind:
            case Kind.STORY:
                session.write(text)
                self._guide.notice("story")
                if not self.is_open:
                    self._screen.say("Written.", "dim")
            case Kind.DOUBTFUL:
                raise Refusal(line.doubt)
            case Kind.FREE:
                self._command(line, text.removeprefix("/"))
            case Kind.GENERAL:
                return self._general(line)
            case Kind.DESK:
                self._own(line)
            case Kind.ANSWER:
                return self._answer(text)
        return False

    def _answer(self, text: str) -> bool:
        """Answer a menu or a roll. A whole sentence that is no answer to it is story."""
        try:
            answering.answer(self._session, text)
        except Refusal:
            if self._opens_with_a_command(text):
                return self._put_off(text)
            if not is_a_sentence(text) or len(text.split()) < _WORDS_IN_A_SENTENCE:
                raise
            self._session.write(text)
            self._screen.say("Written.", "dim")
        return False

    def _opens_with_a_command(self, text: str) -> bool:
        """In a fight, "cast" and the like have meanings of their own, and "take 10" at a roll."""
        word = text.removeprefix("/").partition(" ")[0]
        is_own = word in free_commands.table(self._session.adventure.rules)
        return free_commands.is_question(text) or (is_own and word not in ("cast", "take"))

    def _put_off(self, text: str) -> bool:
        world, kept = self._session.world, ""
        if free_commands.has_own_words(text):
            self._session.save.add_draft(text)
            kept = " Your line is in drafts."
        until = "the fight is over" if world and world.fight else "this is answered"
        self._screen.say(f"That must wait until {until}.{kept}")
        return True

    def _command(self, line: Sorted, text: str) -> None:
        session = self._session
        is_question = free_commands.is_question(text)
        if line.word == "roll" and not is_question and (name := tables.table_named(line.rest)):
            session.tables.find(name)
        session.improvise(text)
        if line.word == "title" and not is_question:
            self._screen.say("Your journal has its title.", "dim")
        self._guide.notice("ask" if is_question and line.word != "thread" else line.word)

    def _general(self, line: Sorted) -> bool:
        command = sorting.general_commands(self._session)[line.word]
        with self._drafts.telling_of_new_ones():
            command.run(self._terminal, self._session, line.rest)
        return command.then == "request"

    def _own(self, line: Sorted) -> None:
        if line.word == "guide":
            self._guide.switch(on=key(line.rest) != "off")
        elif line.word == "drafts" and line.rest:
            self._drafts.put_back(int(line.rest), self.act)
        elif line.word == "drafts":
            self._drafts.show()
        else:
            views.VIEWS[line.word](self._screen, self._session)
