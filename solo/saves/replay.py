"""Brings a saved game back to life: a checkpoint that fits, then the answers since."""

from typing import Literal

from msgspec import Struct, structs

from solo.engine import game
from solo.engine.run import Run
from solo.errors import ScriptError
from solo.model.rolls import Roll
from solo.saves import answers, fitting
from solo.saves.file import SaveFile
from solo.saves.records import Chose, Entry, Given, Landed, State, Wrote
from solo.script import files
from solo.script.adventure import Adventure
from solo.sources.tray import Part


class Change(Struct, frozen=True):
    """Why a game is not just as it was saved. The file stays as it is until the next write."""

    cause: Literal["place", "step", "update"]
    """An edit has removed its place, or altered its step; or a newer solo runs the step anew."""
    error: ScriptError | None = None
    """What the script now runs into, if that is the change."""

    @property
    def needs_consent(self) -> bool:
        return self.cause != "update"


class Restored(Struct):
    run: Run
    last: int
    """The last entry that still holds. With 0 there is none, and the run is not yet started."""
    unedited: State | None = None
    """The checkpoint, if the adventure has not been edited since."""
    counter: int = 0
    landed: list[Part] = []
    """The real throws made so far towards the open roll."""
    spare: Part | None = None
    """Real dice that were thrown with an earlier roll of this step, for its sequel."""
    held: list[Given] = []
    """The later answers of a step that has changed."""
    change: Change | None = None


class _Diverged(Exception):
    """The game no longer goes through an entry as it did."""

    def __init__(self, number: int, error: ScriptError | None = None) -> None:
        self.number = number
        self.error = error


def restore(adventure: Adventure, save: SaveFile, upto: int) -> Restored:
    """The game as it stood after an entry, or as near before that as the adventure allows."""
    restored, diverged = _as_far_as_it_goes(adventure, save, upto)
    if diverged and diverged.error:
        # What used to run now fails, so the answer that leads into it must be given again.
        restored.change = Change("step", diverged.error)
    elif diverged and restored.change is None:
        lost = save.entries(diverged.number, upto)
        restored.held = [*[entry.given for entry in lost], *lost[-1].held]
        restored.counter = lost[-1].given.counter
        restored.change = Change("step" if _edited(adventure, save, lost[0]) else "update")
    elif restored.change is None and upto == save.last and _asks_anew(restored.run, save):
        # An edit that has cost no answer needs no word.
        restored.change = None if _edited(adventure, save, save.entry(upto)) else Change("update")
    return restored


def _as_far_as_it_goes(
    adventure: Adventure, save: SaveFile, upto: int
) -> tuple[Restored, _Diverged | None]:
    """Replay, stopping short of each entry that no longer fits. Also give the first one met."""
    first: _Diverged | None = None
    while True:
        try:
            return _replayed(adventure, save, upto), first
        except _Diverged as diverged:
            first = first or diverged
            upto = diverged.number - 1


def _asks_anew(run: Run, save: SaveFile) -> bool:
    """Whether the game was left at a roll that it does not ask for now."""
    awaits = save.status.awaits
    if awaits is None:
        return False
    return not (isinstance(run.request, Roll) and answers.roll_key(run.request) == awaits)


def _edited(adventure: Adventure, save: SaveFile, entry: Entry) -> bool:
    """Whether the author is known to have changed the adventure. A bundled one is part of solo."""
    if save.header.adventure in files.bundled_adventures():
        return False
    return entry.edition not in (0, adventure.edition)


def _replayed(adventure: Adventure, save: SaveFile, upto: int) -> Restored:
    change = None
    for number, state in save.checkpoints(upto):
        entries = save.entries(number, upto)
        if restored := _from_checkpoint(adventure, save, number, state, entries):
            break
        # This entry's answer led to a place that is gone, so it is the player's to give again.
        change, upto = Change("place"), number - 1
    else:
        restored, entries = _from_the_start(adventure, save, min(1, upto)), save.entries(1, upto)
    restored.change = change
    if entries:
        _replay(restored, entries)
    return restored


def _from_checkpoint(
    adventure: Adventure, save: SaveFile, number: int, state: State, entries: list[Entry]
) -> Restored | None:
    """The game at a checkpoint. The later entries are given the present keys of their choices."""
    reroll = adventure.rules.reroll
    if entries[0].edition == adventure.edition:
        world = fitting.world_from(state, adventure)
        if world.at not in adventure.places:
            return None
        return Restored(Run(game.resume(adventure, world), reroll), number, state)
    earlier = [entry for entry in entries[1:] if entry.edition != adventure.edition]
    chosen = {one.given.answer.option for one in earlier if isinstance(one.given.answer, Chose)}
    if (fitted := fitting.fitted(state, adventure, save, chosen)) is None:
        return None
    for entry in earlier:
        answer = entry.given.answer
        if isinstance(answer, Chose) and answer.option in fitted.choices:
            answer = Chose(answer.menu, fitted.choices[answer.option])
            entry.given = structs.replace(entry.given, answer=answer)
    return Restored(Run(game.resume(adventure, fitted.world), reroll), number)


def _from_the_start(adventure: Adventure, save: SaveFile, last: int) -> Restored:
    header = save.header
    hero = header.hero if header.hero in adventure.cast else None
    scene = adventure.former_names.get(header.scene or "", header.scene)
    scene = scene if scene in adventure.scenes else None
    start = game.begin(adventure, hero, scene, header.settings, header.gear)
    return Restored(Run(start, adventure.rules.reroll), last)


def _replay(restored: Restored, entries: list[Entry]) -> None:
    """Start the run, which the first of the entries led to, and give it the others' answers."""
    run = restored.run
    _send(run, None, restored.last)
    checkpoint = run.snapshot
    for number, entry in enumerate(entries[1:], restored.last + 1):
        answer = entry.given.answer
        if answer is None or not answers.fits(answer, run.request):
            raise _Diverged(number)
        restored.spare = answers.spare_after(answer, run.request, restored.spare)
        if isinstance(answer, Landed):
            restored.landed.append(answer.part)
            continue
        if isinstance(answer, Wrote):
            continue
        restored.landed.clear()
        _send(run, answers.meaning(answer, run.request), number)
        if run.snapshot is not checkpoint:
            # This answer now ends the step, and what comes of that has never been shown.
            raise _Diverged(number)
    restored.last += len(entries) - 1
    restored.counter = entries[-1].given.counter
    restored.held = list(entries[-1].held)


def _send(run: Run, value: object, number: int) -> None:
    try:
        run.send(value)
    except ScriptError as error:
        raise _Diverged(number, error) from error
