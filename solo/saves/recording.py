"""A running game that is kept in step with its save.

Every answer becomes an entry, and nothing is handed out to be shown until its entry is on disk.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import msgpack, structs

from solo.engine import game
from solo.engine.run import Run
from solo.errors import SoloError
from solo.model import narration
from solo.model.events import Ending
from solo.model.play import Request
from solo.model.rolls import Roll
from solo.model.world import Character, World
from solo.saves import answers, replay
from solo.saves.file import Flag, Overtaken, SaveFile
from solo.saves.fitting import Outliner, world_from
from solo.saves.records import Answer, Entry, Given, Landed, Rolled, Status, Wrote
from solo.script.adventure import Adventure
from solo.sources.in_use import DiceInUse
from solo.sources.tray import Part
from solo.text.lines import Line, line


class Recording:
    last: int
    """The number of the last saved entry that this game has been through."""
    change: replay.Change | None
    """How the game differed from its save when it was last restored, if it did."""
    landed: list[Part]
    """The real throws made so far towards the open roll."""
    spare: Part | None
    """Real dice that were thrown with an earlier roll of this step, for its sequel."""

    def __init__(self, adventure: Adventure, save: SaveFile, dice: DiceInUse) -> None:
        self.adventure = adventure
        self.save = save
        self._dice = dice
        self._outliner = Outliner(adventure)
        self._held: list[Given] = []
        self._unsaved: list[Entry] = []
        self._unsaved_lines: list[Line] = []
        self._unseen_lines: list[Line] = []
        self.restore(save.last)

    @property
    def request(self) -> Request | Ending:
        return self._run.request

    @property
    def world(self) -> World[Character] | None:
        return self._run.world

    def unseen_lines(self) -> list[Line]:
        """What has been saved since this was last called."""
        lines, self._unseen_lines = self._unseen_lines, []
        return lines

    def last_flagged(self, flag: Flag) -> int | None:
        """The number of the last saved entry with a flag that this game has been through."""
        return self.save.find(flag, self.last)

    def given_from(self, number: int) -> list[Given]:
        """The answers of a saved entry and of those that this game has been through since."""
        return [entry.given for entry in self.save.entries(number, self.last)]

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Save whatever is restored and given within, or else fall back to what is saved."""
        before = self.last
        try:
            yield
            if self._unsaved:
                self._unsaved[-1].held = tuple(self._held)
            if self._unsaved or self.last != before:
                self.save.write(self.last, self._unsaved, self._status(), self._words_undone())
        except SoloError as error:
            if isinstance(error, Overtaken):
                self.save.refresh()
            self.restore(self.save.last)
            raise
        self.last += len(self._unsaved)
        self._unseen_lines += self._unsaved_lines
        self._unsaved, self._unsaved_lines = [], []

    def restore(self, upto: int) -> None:
        """Go back to the game as it stood after an entry."""
        restored = replay.restore(self.adventure, self.save, upto)
        self._run = restored.run
        self.last = restored.last
        self.change = restored.change
        self.landed = restored.landed
        self.spare = restored.spare
        self._held = restored.held
        self._unsaved, self._unsaved_lines = [], []
        self._outliner.restart(restored.unedited)
        self._dice.source.cancel()
        self._dice.software.counter = restored.counter
        if not restored.last:
            self._advance(Given(None), None, [])

    def give(self, answer: Answer, *, prompted: bool = False, fixable: bool = False) -> Entry:
        """Answer the open request, which the answer must fit."""
        if isinstance(answer, Rolled) and isinstance(self.request, Roll):
            answer = structs.replace(answer, better=self.request.better)
        given = Given(answer, prompted, fixable, self._dice.software.counter)
        self.spare = answers.spare_after(answer, self.request, self.spare)
        if isinstance(answer, Landed):
            self.landed.append(answer.part)
            self._unsaved.append(Entry(given, self.adventure.edition))
        elif isinstance(answer, Wrote):
            story = [line("prose", answer.text)]
            self._unsaved.append(Entry(given, self.adventure.edition, lines=story))
        else:
            request = self.request
            told = answers.told(answer, request, in_fight=bool(self.world and self.world.fight))
            self._advance(given, answers.meaning(answer, request), told)
        return self._unsaved[-1]

    def restart(self, world: World[Character], words: str) -> None:
        """Go on from a world that has been changed by hand, in a way that some words tell of."""
        self._run = Run(game.restart(self.adventure, world), self.adventure.rules.reroll)
        given = Given(None, prompted=True, counter=self._dice.software.counter)
        self._advance(given, None, [line("move", words)])

    def at_checkpoint(self) -> World[Character]:
        """A copy of the world as the step in hand began."""
        assert self._run.snapshot
        return world_from(msgpack.decode(self._run.snapshot), self.adventure)

    def give_again(self, given: Given) -> bool:
        """Give an old answer if it still applies, and say whether it did."""
        answer = answers.carried_over(given.answer, self.request) if given.answer else None
        if answer is None:
            return False
        software = self._dice.software
        software.counter = max(software.counter, given.counter)
        self.give(answer, prompted=given.prompted, fixable=given.fixable)
        return True

    def give_held(self) -> bool:
        """Give an answer from before the step changed, if one applies, and say whether one did.

        Choices stand only in their order. A roll stands wherever it is still asked for.
        """
        for index, given in enumerate(self._held):
            if given.answer and answers.carried_over(given.answer, self.request):
                del self._held[index]
                return self.give_again(given)
            if not (isinstance(given.answer, Rolled | Landed) or isinstance(self.request, Roll)):
                break
        return False

    def _advance(self, given: Given, value: object, told: list[Line]) -> None:
        """Send the game a value, and make an entry of what comes of it."""
        self.landed = []
        self._dice.source.cancel()
        checkpoint = self._run.snapshot
        lines = narration.narrate(told, self._run.send(value))
        entry = Entry(given, self.adventure.edition)
        entry.lines = [line for line in lines if line.kind != "lesson"]
        if (snapshot := self._run.snapshot) and snapshot is not checkpoint:
            entry.state, entry.outlines = self._outliner.state(snapshot)
            self._held, self.spare = [], None
        self._unsaved.append(entry)
        # The player has just read the question and typed the answer, so only a roll is shown back.
        echoed = 0 if isinstance(given.answer, Rolled) else len(told)
        self._unsaved_lines += lines[echoed:]

    def _words_undone(self) -> list[str]:
        """What the player wrote in the entries that are about to be replaced."""
        if self.last == self.save.last or not self.adventure.is_free:
            return []
        undone = self.save.entries(self.last + 1, self.save.last)
        given_again = [entry.given.answer for entry in self._unsaved]
        lost = [entry.given.answer for entry in undone if entry.given.answer not in given_again]
        return [words for answer in lost if (words := answers.own_words(answer))]

    def _status(self) -> Status:
        request = self.request
        awaits = answers.roll_key(request) if isinstance(request, Roll) else None
        if self.world is None:
            return Status(awaits=awaits)
        ending = request.title if isinstance(request, Ending) else None
        if notebook := self.world.notebook:
            return Status(self.world.hero.name, notebook.scene, ending, awaits, notebook.title)
        scene = self.adventure.scenes.get(self.world.scene)
        return Status(self.world.hero.name, scene.name if scene else "", ending, awaits)
