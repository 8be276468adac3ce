"""A game being played: the engine, the dice and the save together, with no terminal.

Undoing, fixing and resuming are all one move: restore a checkpoint and replay the answers since.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import structs

from solo.dice.notation import Dice, Throw
from solo.engine.run import Run
from solo.errors import Refusal, ScriptError
from solo.model.consulting import Consult
from solo.model.events import Ending
from solo.model.options import Option
from solo.model.play import Request
from solo.model.requests import Ask, Choose
from solo.model.rolls import Offer, Roll, Sequel
from solo.model.world import Character, World
from solo.saves import answers, journal, replay
from solo.saves.bookmarks import Bookmark, bookmarks
from solo.saves.file import Mark, Overtaken, SaveFile
from solo.saves.recording import Recording
from solo.saves.records import (
    Answer,
    Chose,
    Consulted,
    Given,
    Header,
    Landed,
    Replied,
    Rolled,
    Took,
    Wrote,
)
from solo.script.adventure import Adventure
from solo.sources import typed
from solo.sources.in_use import DiceInUse
from solo.sources.source import SourceError, ZeroShown
from solo.sources.tray import Part, Tray, face_printed
from solo.text.figures import in_ascii
from solo.text.lines import Line

if TYPE_CHECKING:
    from solo.tables.collection import Collection

Consent = Callable[[Roll, int], bool]
"""Asks the player whether to go back to a roll, at the cost of so many answers since."""


class Session:
    def __init__(self, adventure: Adventure, save: SaveFile, dice: DiceInUse) -> None:
        """Take up a game where its save stands. Call `roll_on` to set any waiting dice going."""
        self.adventure = adventure
        self.save = save
        self.dice = dice
        self.dice_error: SourceError | None = None
        """Why the dice have stopped, until whoever tells the player clears it."""
        self.debugging = save.header.debug
        """Whether the author's commands work, so that the game earns nothing."""
        self._recording = Recording(adventure, save, dice)
        self._declined: Roll | None = None
        """The roll whose offers the player has turned down. Each such roll is a new object."""

    @property
    def request(self) -> Request | Ending:
        return self._recording.request

    @property
    def world(self) -> World[Character] | None:
        return self._recording.world

    @cached_property
    def tables(self) -> "Collection":
        """The built-in tables and the player's own. Only free play has a use for them."""
        from solo.tables.collection import Collection

        return Collection([Path(path) for path in self.save.header.tables])

    @property
    def landed(self) -> list[Part]:
        """The real throws made so far towards the open roll."""
        return self._recording.landed

    @property
    def change(self) -> replay.Change | None:
        """How the game differed from its save when it was last restored, if it did."""
        return self._recording.change

    @property
    def set_back(self) -> bool:
        """Whether an edit has cost answers, so that the player must be asked before going on."""
        return self.change is not None and self.change.needs_consent

    @property
    def begun(self) -> bool:
        """Whether there is anything to come back to: a hero, an answer towards one, or a note."""
        return self.world is not None or self._last > 1 or bool(self.save.notes())

    @property
    def wanted(self) -> Dice:
        """The real dice that the player would throw next for the open roll."""
        return self.dice.typed.wanted(self._tray().remaining)

    @property
    def sequel(self) -> Sequel | None:
        """What the player may throw with the open roll, if they have the very dice for both."""
        roll, wanted = self._roll, self.dice.typed.wanted
        at_hand = roll.then and all(wanted(dice) == dice for dice in (roll.dice, roll.then.dice))
        return roll.then if at_hand else None

    def unseen_lines(self) -> list[Line]:
        """What has happened since this was last called."""
        return self._recording.unseen_lines()

    def recent(self, entries: int) -> list[Line]:
        """What the last few entries showed."""
        return list(journal.transcript(self.save, self._last - entries + 1, self._last))

    def scene_again(self, entries: int) -> list[Line]:
        """The scene in hand as the present text would have told it, from the last few entries."""
        from solo.saves import retelling

        return retelling.scene_again(self.adventure, self.save, self._last, entries)

    def copy_of_run(self) -> Run:
        """A separate copy of the game at the open request. Playing it changes nothing."""
        return replay.restore(self.adventure, self.save, self._last).run

    @property
    def offering(self) -> bool:
        """Whether dice that would roll by themselves are held back for an offer worth taking."""
        roll = self.request
        return (
            isinstance(roll, Roll)
            and roll is not self._declined
            and any(offer.worthwhile for offer in roll.offers)
            and not self.dice.source_for(roll).by_hand
        )

    @property
    def can_take_back(self) -> bool:
        """Whether the last answer was a choice for which the player has not yet rolled."""
        number = self.save.find("prompted", self._last)
        if number is None:
            return False
        return not any(given.own_roll or given.fixable for given in self._given_from(number))

    def roll_on(self) -> None:
        """Take whatever rolls the dice have ready."""
        with self._saving():
            pass

    def choose(self, option: Option) -> None:
        assert isinstance(self.request, Choose)
        with self._saving():
            self._recording.give(Chose(self.request.kind, option.key), prompted=True)

    def reply(self, text: str) -> None:
        ask = self.request
        assert isinstance(ask, Ask)
        text = text or ask.default or ""
        if not text:
            raise Refusal("Type an answer, or help.")
        ask.read(text)
        try:
            with self._saving():
                self._recording.give(Replied(ask.kind, ask.key, text), prompted=True)
        except ScriptError as error:
            # The script has done sums with words, or with a number that is out of its range.
            cause = error.diagnostics[0]
            if cause.code not in ("bad-value", "limit"):
                raise
            raise Refusal(f"The story cannot use that answer. {cause.message}") from error

    def improvise(self, text: str) -> None:
        """Answer a menu with a deed in the player's own words."""
        ask = self.request.instead if isinstance(self.request, Choose) else None
        if ask is None:
            raise Refusal("You can do that only at a menu of the story or a challenge.")
        ask.read(text)
        with self._saving():
            self._recording.give(Replied(ask.kind, ask.key, text), prompted=True)

    def write(self, text: str) -> None:
        """Add a line of the player's own story, and leave the request open."""
        if self.landed:
            raise Refusal("Finish this roll first.")
        with self._saving():
            self._recording.give(Wrote(text), prompted=True)

    def type_dice(self, text: str) -> None:
        """Answer the open roll with what the player's own dice show."""
        text, _, rest = in_ascii(text).partition(";")
        part, spare = typed.read(text, self.wanted), self._read_spare(rest)
        with self._saving():
            self.dice.source.cancel()
            self._land(part, prompted=True, fixable=True, spare=spare)

    def roll_for_me(self) -> None:
        """Let the computer throw whatever the open roll still needs."""
        with self._saving():
            self._recording.give(self._rolled_by_software(), prompted=True)

    def settle_zero(self, zero: ZeroShown, *, from_zero: bool) -> None:
        """Go on with a roll in which a die printed 0. If it counts from 0, its faces are mended."""
        first: Literal[0, 1] = 0 if from_zero else 1
        self.dice.count_from(first)
        die, device = Dice(1, zero.sides), self.dice.source.name

        def printed(number: int) -> Part:
            face = face_printed(number, zero.sides, first)
            return Part(die, Throw(face, (face,), device))

        earlier = self._given_from(self._last - len(self.landed) + 1)
        parts = [
            printed(one.throw.total) if one.throw.source == device else one for one in self.landed
        ]
        parts += map(printed, zero.printed)
        prompted = [given.prompted for given in earlier] + [False] * len(zero.printed)
        with self._saving():
            self._recording.restore(self._last - len(earlier))
            for part, at_a_prompt in zip(parts, prompted, strict=True):
                if 1 <= part.throw.total <= part.dice.totals[-1]:
                    self._land(part, prompted=at_a_prompt, fixable=True)
                    if not self.landed:
                        break

    def take(self, offer: Offer | None, spare: str = "") -> None:
        """Take an offer in place of the open roll, or with None let the dice roll after all."""
        with self._saving():
            if offer:
                took = Took(answers.roll_key(self._roll), offer.total, self._read_spare(spare))
                self._recording.give(took, prompted=True)
            else:
                self._declined = self._roll

    def play_by(self, tactics: Callable[[Choose], Option | None]) -> None:
        """Fight on with the computer's dice, until the fight ends or the tactics give no answer.

        Only the first answer counts as the player's, so that one `undo` takes back them all.
        """
        prompted = True
        with self._saving():
            while self.world and self.world.fight:
                request = self.request
                answer: Answer
                if isinstance(request, Roll):
                    offer = next((one for one in request.offers if one.worthwhile), None)
                    key = answers.roll_key(request)
                    answer = Took(key, offer.total) if offer else self._rolled_by_software()
                elif isinstance(request, Choose) and (option := tactics(request)):
                    answer = Chose(request.kind, option.key)
                else:
                    break
                self._recording.give(answer, prompted=prompted)
                prompted = False

    def undo(self, agreed: Callable[[], bool] = lambda: False) -> None:
        """Go back to the last prompt answered. If an edit has removed it, `agreed` is asked."""
        number = self._last_marked("prompted", "There is nothing to undo.")
        replaced = self.save.entry(number).replaced
        with self._saving():
            self._recording.restore(number - 1)
            if self.set_back and not agreed():
                raise Refusal("Nothing is changed.")
            for given in replaced:
                if not self._recording.give_again(given):
                    break

    @property
    def can_undo(self) -> bool:
        return self.save.find("prompted", self._last) is not None

    def bookmarks(self) -> list[Bookmark]:
        return bookmarks(self.save, self._last)

    def rewind(self, mark: Bookmark, agreed: Callable[[], bool]) -> None:
        """Go back to a chapter or a scene. If an edit has removed it, `agreed` is asked."""
        with self._saving():
            self._recording.restore(mark.entry)
            if self.set_back and not agreed():
                raise Refusal("Nothing is changed.")

    def begin_again(self, header: Header, adventure: Adventure) -> None:
        """Start the game afresh with another hero, and the adventure as loaded for them."""
        try:
            self.save.begin_again(header)
        except Overtaken:
            self.save.refresh()
            self._recording.restore(self.save.last)
            raise
        self.take_up(adventure)

    def fix(self, text: str, agreed: Consent) -> None:
        """Correct the last throw of real dice, or the whole roll that it was a part of."""
        number = self._last_marked("fixable", "You have thrown no real dice to fix.")
        thrown, *since = self._given_from(number)
        if isinstance(thrown.answer, Rolled) and thrown.answer.again:
            # Paying to roll it again was an answer too.
            since.insert(0, thrown)
        text, semicolon, rest = in_ascii(text).partition(";")
        if isinstance(thrown.answer, Rolled) and thrown.answer.spare:
            if not semicolon:
                raise Refusal(
                    "You threw for two rolls at once. Give both, with a semicolon between."
                )
            since = [given for given in since if given.prompted or given.fixable]
        with self._saving():
            self._back_to_roll(number)
            part, spare = self._corrected(thrown.answer, text), self._read_spare(rest)
            self._ask_before_losing(since, agreed)
            self._land(part, prompted=True, fixable=True, spare=spare)

    def reroll(self, agreed: Consent = lambda _roll, _lost: False) -> None:
        """Pay the system's price to roll the hero's last roll again."""
        number = self._last_marked("own_roll", "You have made no roll yet.")
        number = self._thrown_with(number)
        first, *since = self._given_from(number)
        assert isinstance(first.answer, Rolled)
        if first.answer.again:
            raise Refusal("You are already rolling that again.")
        if any(answers.moves_on(given.answer) for given in since):
            raise Refusal("It is too late: you have moved on since your last roll.")
        with self._saving():
            self._back_to_roll(number)
            reroll = self.adventure.rules.reroll
            assert reroll
            if not (self.world and reroll.affordable(self.world.hero)):
                raise Refusal(f"You had no {reroll.word} to spend on that roll.")
            self._ask_before_losing(since, agreed)
            self.dice.software.counter = first.counter
            key = answers.roll_key(self._roll)
            again = structs.replace(first.answer, roll=key, again=True)
            entry = self._recording.give(again, prompted=True, fixable=first.fixable)
            entry.replaced = (first, *since)
            if self.dice.source is self.dice.software:
                # What came after the first roll has been seen, and must fall the same way again.
                self._recording.give(Rolled(key, self.dice.aside(number).throw(key.dice)))

    def at_checkpoint(self) -> World[Character]:
        """A copy of the world as the step in hand began."""
        return self._recording.at_checkpoint()

    def restart(self, world: World[Character], words: str) -> None:
        """Go on from a world that an author has changed by hand, in the way that the words say."""
        if not self.save.header.debug:
            self.save.replace_header(structs.replace(self.save.header, debug=True))
        with self._saving():
            self._recording.restart(world, words)

    def take_up(self, adventure: Adventure) -> None:
        """Go on under another edition. Nothing is written until the next answer."""
        self._recording = Recording(adventure, self.save, self.dice)
        self.adventure = adventure

    def note(self, text: str) -> None:
        self.save.add_note(self.save.last, text)

    @property
    def _last(self) -> int:
        return self._recording.last

    @property
    def _roll(self) -> Roll:
        assert isinstance(self.request, Roll)
        return self.request

    def _tray(self) -> Tray:
        return Tray(self._roll.dice, self.landed)

    def _rolled_by_software(self) -> Rolled:
        throw = self.dice.software.throw(self._roll.dice, self.landed)
        return Rolled(answers.roll_key(self._roll), throw)

    def _read_spare(self, text: str) -> Part | None:
        if self.sequel:
            return typed.read_spare(text, self.sequel.dice)
        if text.strip():
            raise Refusal("No dice follow this roll just now, so leave out the semicolon.")
        return None

    def _thrown_with(self, number: int) -> int:
        """The entry of the roll with which a sequel's dice were thrown; or else this entry."""
        thrown = self.save.find("fixable", number)
        if thrown is None or (self.save.find("prompted", number) or 0) > thrown:
            return number
        answer = self.save.entry(thrown).given.answer
        return thrown if isinstance(answer, Rolled) and answer.spare else number

    def _last_marked(self, mark: Mark, otherwise: str) -> int:
        if (number := self.save.find(mark, self._last)) is None:
            raise Refusal(otherwise)
        return number

    def _given_from(self, number: int) -> list[Given]:
        return [entry.given for entry in self.save.entries(number, self._last)]

    def _back_to_roll(self, number: int) -> None:
        """Go back to the open roll that an entry answered."""
        answer = self.save.entry(number).given.answer
        self._recording.restore(number - 1)
        if self.change or not (answer and answers.carried_over(answer, self.request)):
            raise Refusal("The game has changed since that roll. You can still undo.")

    def _ask_before_losing(self, since: list[Given], agreed: Consent) -> None:
        lost = [given for given in since if given.prompted or given.fixable or given.own_roll]
        if lost and not agreed(self._roll, len(lost)):
            raise Refusal("Nothing is changed.")

    def _corrected(self, old: Answer | None, text: str) -> Part:
        """Read a correction. If it is of the whole roll, the throws before it are taken back."""
        if isinstance(old, Landed):
            dice, was, was_of = old.part.dice, old.part.throw, old.part.dice
        else:
            assert isinstance(old, Rolled)
            dice, was, was_of = old.last or self._tray().remaining, old.throw, old.roll.dice
        if self.landed and len(text.split()) == self._roll.dice.count > dice.count:
            dice = self._roll.dice
            self._recording.restore(self._last - len(self.landed))
        part = typed.read(text, dice)
        throw = part.throw
        if was.source != typed.TYPED:
            said = f"corrected from {was.working(was_of)} on {was.source}"
            throw = structs.replace(throw, reading=", ".join(filter(None, [throw.reading, said])))
        return Part(part.dice, throw)

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """Make a change, go on for as long as the player is not needed, and save it all."""
        with self._recording.saving():
            yield
            steps = self._recording.give_held, self._read_table, self._take_spare, self._take_roll
            while any(step() for step in steps):
                pass

    def _read_table(self) -> bool:
        """Answer a question about a table, and say whether there was one."""
        consult = self.request
        if not isinstance(consult, Consult):
            return False
        from solo.saves.readings import reading

        may_wait = self.dice.source is not self.dice.software
        found = reading(self.tables, consult, with_results=may_wait)
        self._recording.give(Consulted(consult.table, consult.thrown, found))
        return True

    def _take_spare(self) -> bool:
        """Give a sequel the dice that were thrown for it, and say whether there were any."""
        roll, spare = self.request, self._recording.spare
        if not (spare and isinstance(roll, Roll) and roll.is_sequel and not roll.who):
            return False
        if spare.dice.sides != roll.dice.sides:
            return False
        faces = spare.throw.faces[: roll.dice.count]
        dice = roll.dice if len(faces) == roll.dice.count else Dice(len(faces), roll.dice.sides)
        throw = Throw(dice.total(faces), faces, spare.throw.source)
        onward = None
        if roll.then and (rest := spare.throw.faces[len(faces) :]):
            onward = Part(Dice(len(rest), dice.sides), Throw(sum(rest), rest, throw.source))
        # They were part of an earlier answer, and only with that can they be fixed or undone.
        self._land(Part(dice, throw), prompted=False, fixable=False, spare=onward)
        return True

    def _take_roll(self) -> bool:
        """Take what the dice have for the open roll, and say whether they had anything."""
        roll = self.request
        if not isinstance(roll, Roll) or self.offering:
            return False
        source = self.dice.source_for(roll)
        try:
            throw, spare = self.dice.throw(roll, self.landed)
        except SourceError as error:
            self.dice_error, throw, spare = error, None, None
        parts = source.landed[len(self.landed) :]
        if not (parts or throw):
            return False
        key = answers.roll_key(roll)
        on_a_device = source not in (self.dice.software, self.dice.typed)
        fixable = on_a_device and (source.by_hand or key.own)
        # Turning down an offer was an answer, which `undo` comes back to.
        prompted = roll is self._declined and not self.landed
        for part in parts:
            with_it = spare if part is parts[-1] else None
            self._land(part, prompted=prompted, fixable=fixable, spare=with_it)
            prompted = False
        if throw and not parts:
            self._recording.give(Rolled(key, throw), prompted=prompted, fixable=fixable)
        return True

    def _land(
        self, part: Part, *, prompted: bool, fixable: bool, spare: Part | None = None
    ) -> None:
        """Add real dice to the open roll, which they may finish."""
        tray, key = self._tray(), answers.roll_key(self._roll)
        last = None if part.dice == tray.remaining else part.dice
        tray.add(part)
        throw = tray.result()
        if spare and not throw:
            raise Refusal(f"Give all of the {self._roll.dice} before the semicolon.")
        answer = Rolled(key, throw, last, spare=spare) if throw else Landed(key, part)
        self._recording.give(answer, prompted=prompted, fixable=fixable)
