"""All that a player can do to a game. Each move is saved, with whatever follows by itself.

Undoing, fixing and resuming are all one move: restore a checkpoint and replay the answers since.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import structs

from solo.dice.notation import Dice
from solo.engine.run import Run
from solo.errors import Refusal, ScriptError
from solo.model.consulting import Consult
from solo.model.events import Ending
from solo.model.options import Option
from solo.model.play import Request
from solo.model.requests import Ask, Choose
from solo.model.rolls import Offer, Roll, Sequel
from solo.model.world import Character, World
from solo.saves import journal, replay
from solo.saves.bookmarks import Bookmark, bookmarks
from solo.saves.file import Overtaken, SaveFile
from solo.saves.recording import Recording
from solo.saves.records import (
    Chose,
    Consulted,
    Header,
    Replied,
    Wrote,
)
from solo.script.adventure import Adventure
from solo.session import corrections
from solo.session.corrections import Consent
from solo.session.rolling import Rolling
from solo.sources.in_use import DiceInUse
from solo.sources.source import SourceError, ZeroShown
from solo.sources.tray import Part
from solo.text.lines import Line

if TYPE_CHECKING:
    from solo.tables.collection import Collection


class Session:
    def __init__(self, adventure: Adventure, save: SaveFile, dice: DiceInUse) -> None:
        """Take up a game where its save stands. Call `roll_on` to set any waiting dice going."""
        self.adventure = adventure
        self.save = save
        self.dice = dice
        self.debugging = save.header.debug
        """Whether the author's commands work, so that the game earns nothing."""
        self._recording = Recording(adventure, save, dice)
        self._rolling = Rolling(self._recording, dice)

    @property
    def request(self) -> Request | Ending:
        return self._recording.request

    @property
    def world(self) -> World[Character] | None:
        return self._recording.world

    def require_world(self) -> World[Character]:
        """The world, for a command that is refused until there is a hero."""
        if self.world is None:
            raise Refusal("You have no hero yet.")
        return self.world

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
        return self._rolling.wanted

    @property
    def sequel(self) -> Sequel | None:
        """What the player may throw with the open roll, if they have the very dice for both."""
        return self._rolling.sequel

    def take_dice_error(self) -> SourceError | None:
        """Why the dice have stopped, if they have done so since this was last called."""
        error, self._rolling.error = self._rolling.error, None
        return error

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
        return self._rolling.offering

    @property
    def can_take_back(self) -> bool:
        """Whether the last answer was a choice for which the player has not yet rolled."""
        number = self._recording.last_flagged("prompted")
        if number is None:
            return False
        since = self._recording.given_from(number)
        return not any(given.own_roll or given.fixable for given in since)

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
        part, spare = self._rolling.read(text)
        with self._saving():
            self.dice.source.cancel()
            self._rolling.land(part, prompted=True, fixable=True, spare=spare)

    def roll_for_me(self) -> None:
        """Let the computer throw whatever the open roll still needs."""
        with self._saving():
            self._rolling.roll_by_software(prompted=True)

    def settle_zero(self, zero: ZeroShown, *, from_zero: bool) -> None:
        """Go on with a roll in which a die printed 0. If it counts from 0, its faces are mended."""
        first: Literal[0, 1] = 0 if from_zero else 1
        self.dice.count_from(first)
        with self._saving():
            self._rolling.settle_zero(zero, first)

    def take(self, offer: Offer | None, spare: str = "") -> None:
        """Take an offer in place of the open roll, or with None let the dice roll after all."""
        with self._saving():
            if offer:
                part = self._rolling.read_spare(spare)
                self._rolling.take_offer(offer, prompted=True, spare=part)
            else:
                self._rolling.decline_offers()

    def play_by(self, tactics: Callable[[Choose], Option | None]) -> None:
        """Fight on with the computer's dice, until this fight ends or the tactics give no answer.

        Only the first answer counts as the player's, so that one `undo` takes back them all.
        """
        world = self.world
        assert world
        assert world.fight
        fight, prompted = world.fight, True
        with self._saving():
            while world.fight is fight:
                request = self.request
                if isinstance(request, Roll):
                    if offer := next((one for one in request.offers if one.worthwhile), None):
                        self._rolling.take_offer(offer, prompted=prompted)
                    else:
                        self._rolling.roll_by_software(prompted=prompted)
                elif isinstance(request, Choose) and (option := tactics(request)):
                    self._recording.give(Chose(request.kind, option.key), prompted=prompted)
                else:
                    break
                prompted = False

    def undo(self, agreed: Callable[[], bool] = lambda: False) -> None:
        """Go back to the last prompt answered. If an edit has removed it, `agreed` is asked."""
        number = self._recording.last_flagged("prompted")
        if number is None:
            raise Refusal("There is nothing to undo.")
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
        return self._recording.last_flagged("prompted") is not None

    def bookmarks(self) -> list[Bookmark]:
        return bookmarks(self.save, self._last)

    def rewind(self, bookmark: Bookmark, agreed: Callable[[], bool]) -> None:
        """Go back to a chapter or a scene. If an edit has removed it, `agreed` is asked."""
        with self._saving():
            self._recording.restore(bookmark.entry)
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
        with self._saving():
            corrections.fix(self._recording, self._rolling, text, agreed)

    def reroll(self, agreed: Consent = lambda _roll, _lost: False) -> None:
        """Pay the system's price to roll the hero's last roll again."""
        with self._saving():
            corrections.reroll(self._recording, self.dice, agreed)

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
        self._rolling = Rolling(self._recording, self.dice, self._rolling.error)
        self.adventure = adventure

    def note(self, text: str) -> None:
        self.save.add_note(self.save.last, text)

    @property
    def _last(self) -> int:
        return self._recording.last

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """Make a change, go on for as long as the player is not needed, and save it all."""
        with self._recording.saving():
            yield
            while (
                self._recording.give_held()
                or self._read_table()
                or self._rolling.take_spare()
                or self._rolling.take_from_source()
            ):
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
