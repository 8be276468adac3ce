"""A game being played: the engine, the dice and the save together, with no terminal.

Every answer becomes an entry, and nothing is handed out to be shown until its entry is on disk.
Undoing, fixing and resuming are all one move: restore a checkpoint and replay the answers since.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import msgpack

from solo.core import narration
from solo.core.dice import Dice, Throw
from solo.core.errors import Refusal
from solo.core.events import Ending
from solo.core.lines import Line, line
from solo.core.requests import Ask, Choose, Offer, Option, Request, Roll
from solo.core.world import World
from solo.engine.run import Run
from solo.saves import answers, journal, replay
from solo.saves.file import Mark, Overtaken, SaveFile
from solo.saves.records import Answer, Entry, SaveError, Status
from solo.script.adventure import Adventure
from solo.sources import typed
from solo.sources.cup import Cup
from solo.sources.source import SourceError

_MOVES = ("story", "challenge", "fight")
"""The kinds of request whose answers take the game on, rather than settling what came of a roll."""


class Session:
    set_back: bool
    """Whether an edit to the adventure has cost answers. The save has them until the next write."""

    def __init__(self, adventure: Adventure, save: SaveFile, cup: Cup) -> None:
        """Take up a game where its save stands. Call `roll_on` to set any waiting dice going."""
        self.adventure = adventure
        self.save = save
        self.cup = cup
        self.trouble: SourceError | None = None
        """Why the dice have stopped, until whoever tells the player clears it."""
        self._news: list[Line] = []
        self._pending: list[Entry] = []
        self._unsaved_news: list[Line] = []
        self._restore(save.last)

    @property
    def request(self) -> Request | Ending:
        return self._run.request

    @property
    def world(self) -> World[Any] | None:
        return self._run.world

    @property
    def begun(self) -> bool:
        """Whether there is anything to come back to: a hero, or an answer towards one."""
        return self.world is not None or self._last > 1

    @property
    def wanted(self) -> Dice:
        """The real dice that the player would throw next for the open roll."""
        return self.cup.typed.wanted(self._roll.dice)

    def news(self) -> list[Line]:
        """What has happened since this was last called."""
        news, self._news = self._news, []
        return news

    def recent(self, entries: int) -> list[Line]:
        """What the last few entries showed."""
        return list(journal.transcript(self.save, self._last - entries + 1, self._last))

    def rehearsal(self) -> Run:
        """A separate copy of the game at the open request. Playing it changes nothing."""
        return replay.restore(self.adventure, self.save, self._last).run

    @property
    def offering(self) -> bool:
        """Whether dice that would roll by themselves are held back for an offer worth taking."""
        roll = self.request
        return (
            isinstance(roll, Roll)
            and not self._declined
            and any(offer.worthwhile for offer in roll.offers)
            and not self.cup.source_for(roll).by_hand
        )

    @property
    def can_take_back(self) -> bool:
        """Whether the last answer was a choice for which the player has not yet rolled."""
        number = self.save.find("prompted", self._last)
        since = self.save.entries(number, self._last) if number else []
        return bool(since) and not any(entry.own_roll or entry.typed for entry in since)

    def roll_on(self) -> None:
        """Take whatever rolls the dice have ready."""
        with self._saving():
            pass

    def choose(self, option: Option) -> None:
        assert isinstance(self.request, Choose)
        kind = self.request.kind
        of_story = kind in _MOVES and not callable(option.value)
        with self._saving():
            self._answer(option.key, line("chosen" if of_story else "move", option.label))

    def reply(self, text: str) -> None:
        ask = self.request
        assert isinstance(ask, Ask)
        text = text or ask.default or ""
        if not text:
            raise Refusal("Type an answer, or help.")
        ask.read(text)
        told = [line("prose", ask.question), line("chosen", text)] if ask.kind == "story" else []
        with self._saving():
            self._answer(text, *told)

    def type_dice(self, text: str) -> None:
        """Answer the open roll with what the player's own dice show."""
        throw = typed.read(text, self.wanted)
        with self._saving():
            self._enter(throw)

    def roll_for_me(self) -> None:
        with self._saving():
            self._rolled(self.cup.software.throw(self._roll.dice)).prompted = True

    def take(self, offer: Offer | None) -> None:
        """Take an offer in place of the open roll, or with None let the dice roll after all."""
        with self._saving():
            if offer:
                self._answer(offer.words, line("move", offer.words))
            else:
                self._declined = True

    def undo(self, agreed: Callable[[], bool] = lambda: False) -> None:
        """Go back to the last prompt answered. If an edit has removed it, `agreed` is asked."""
        number = self._last_marked("prompted", "There is nothing to undo.")
        (entry,) = self.save.entries(number, number)
        with self._saving():
            self._restore(number - 1)
            if self.set_back and not agreed():
                raise Refusal("Nothing is changed.")
            if entry.answer and entry.answer.again and not self.set_back:
                self._repeat_roll(number, again=False)

    def fix(self, text: str, agreed: Callable[[Roll, int], bool]) -> None:
        """Retype the last typed roll. If later answers would be lost, `agreed` is asked first."""
        number = self._last_marked("typed", "You have typed no roll to fix.")
        since = self.save.entries(number + 1, self._last)
        lost = sum(entry.prompted or entry.own_roll for entry in since)
        with self._saving():
            self._back_to_roll(number)
            throw = typed.read(text, self.wanted)
            if lost and not agreed(self._roll, lost):
                raise Refusal("Nothing is changed.")
            self._enter(throw)

    def reroll(self) -> None:
        """Pay the system's price to roll the hero's last roll again."""
        number = self._last_marked("own_roll", "You have made no roll yet.")
        if any(map(_is_a_move, self.save.entries(number + 1, self._last))):
            raise Refusal("It is too late: you have moved on since your last roll.")
        with self._saving():
            self._back_to_roll(number)
            reroll = self.adventure.rules.reroll
            assert reroll
            if not (self.world and reroll.affordable(self.world.hero)):
                raise Refusal(f"You had no {reroll.word} to spend on that roll.")
            self._repeat_roll(number, again=True)
            if self.cup.source is self.cup.software:
                # What came after the first roll has been seen, and must fall the same way again.
                self._rolled(self.cup.aside(number).throw(self._roll.dice))

    def note(self, text: str) -> None:
        with self._saving():
            self.save.add_note(self._last, text)

    @property
    def _roll(self) -> Roll:
        assert isinstance(self.request, Roll)
        return self.request

    def _last_marked(self, mark: Mark, otherwise: str) -> int:
        if (number := self.save.find(mark, self._last)) is None:
            raise Refusal(otherwise)
        return number

    def _back_to_roll(self, number: int) -> None:
        self._restore(number - 1)
        if self.set_back or not isinstance(self.request, Roll):
            raise Refusal("The adventure has changed since that roll.")

    def _repeat_roll(self, number: int, *, again: bool) -> None:
        """Let an entry's dice fall as they did, and this time reroll them or let them stand."""
        (old,) = self.save.entries(number, number)
        (_, shown), *_ = self.save.lines(number, number)
        assert old.answer
        self.cup.software.counter = old.counter
        entry = self._answer(old.answer.value, shown, again=again)
        entry.prompted, entry.typed, entry.own_roll = again or old.typed, old.typed, True

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """Make a change, roll what follows, and save it all; or fall back to what is saved."""
        saved = self._last
        try:
            yield
            self._roll_while_ready()
            if self._pending or self._last != saved:
                self.save.write(self._last, self._pending, self._status())
        except Overtaken:
            self.save.refresh()
            self._restore(self.save.last)
            raise
        except (SaveError, Refusal):
            self._restore(saved)
            raise
        self._news += self._unsaved_news
        self._last += len(self._pending)
        self._pending, self._unsaved_news = [], []

    def _roll_while_ready(self) -> None:
        while isinstance(roll := self.request, Roll) and not self.offering:
            try:
                throw = self.cup.source_for(roll).throw(roll.dice)
            except SourceError as error:
                self.trouble, throw = error, None
            if throw is None:
                return
            declined = self._declined
            self._rolled(throw).prompted = declined

    def _enter(self, throw: Throw) -> None:
        self.cup.typed.enter(throw)
        if finished := self.cup.typed.throw(self._roll.dice):
            entry = self._rolled(finished)
        else:
            part = Answer(answers.signature(self._roll), str(self.wanted), part=throw)
            entry = Entry(part, counter=self.cup.software.counter)
            self._pending.append(entry)
        entry.prompted = entry.typed = True

    def _rolled(self, throw: Throw) -> Entry:
        roll = self._roll
        entry = self._answer(throw.total, *[narration.rolled(roll, throw)] * (not roll.secret))
        entry.prompted, entry.own_roll = False, not (roll.who or roll.secret)
        return entry

    def _answer(self, value: int | str, *told: Line, again: bool = False) -> Entry:
        assert not isinstance(self.request, Ending)
        answer = Answer(answers.signature(self.request), value, again)
        meaning = answers.meaning(answer, self.request)
        return self._record(Entry(answer, prompted=True), meaning, told)

    def _record(self, entry: Entry, value: object, told: tuple[Line, ...] = ()) -> Entry:
        before, self._declined = self._run.snapshot, False
        self.cup.cancel()
        lines = narration.narrate(told, self._run.send(value))
        entry.lines = [shown for shown in lines if shown.kind != "lesson"]
        if (snapshot := self._run.snapshot) and snapshot is not before:
            entry.state = msgpack.decode(snapshot)
        entry.counter = self.cup.software.counter
        self._pending.append(entry)
        # The player has just read the question and typed the answer, so only a roll is shown back.
        self._unsaved_news += lines[sum(shown.kind != "roll" for shown in told) :]
        return entry

    def _restore(self, upto: int) -> None:
        found = replay.restore(self.adventure, self.save, upto)
        self._run, self._last = found.run, found.last
        self.set_back, self.fault = found.set_back, found.fault
        self._pending, self._unsaved_news = [], []
        self._declined = False
        self.cup.cancel()
        self.cup.software.counter = found.counter
        if not found.last:
            self._record(Entry(None), None)
        for answer in found.parts:
            # With another bag the throws are of another die, and cannot count.
            if answer.part and answer.value == str(self.wanted):
                self.cup.typed.enter(answer.part)

    def _status(self) -> Status:
        ending = self.request.title if isinstance(self.request, Ending) else None
        if self.world is None:
            return Status()
        scene = self.adventure.scenes.get(self.world.scene)
        return Status(self.world.hero.name, scene.name if scene else "", ending)


def _is_a_move(entry: Entry) -> bool:
    return entry.answer is not None and entry.answer.request.startswith(_MOVES)
