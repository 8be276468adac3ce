"""Brings a saved game back to life: a checkpoint that fits, then the answers since."""

from msgspec import Struct

from solo.core.errors import Refusal, ScriptError
from solo.core.events import Ending
from solo.engine import game
from solo.engine.run import Run
from solo.saves import answers, fitting
from solo.saves.file import SaveFile
from solo.saves.records import Answer
from solo.script.adventure import Adventure


class Restored(Struct):
    run: Run
    last: int
    """The last entry that still holds. With 0 there is none, and the run is not yet started."""
    set_back: bool
    """Whether an edit to the adventure has cost entries."""
    fault: ScriptError | None = None
    """The script's error, if that is what cost them."""
    started: bool = False
    counter: int = 0
    parts: list[Answer] = []
    """The real throws made so far towards the open roll."""


def restore(adventure: Adventure, save: SaveFile, upto: int) -> Restored:
    """The game as it stood after an entry, or as near before that as the adventure allows."""
    fault = None
    while True:
        found, upto = _last_fitting(adventure, save, upto)
        try:
            if found.last:
                _replay(save, found, upto)
        except ScriptError as error:
            # What used to run now fails, so the answer that leads into it must be given again.
            fault, upto = fault or error, (found.last if found.started else found.last - 1)
        else:
            found.fault, found.set_back = fault, found.set_back or fault is not None
            return found


def _replay(save: SaveFile, found: Restored, upto: int) -> None:
    found.run.send(None)
    found.started = True
    first, *later = save.entries(found.last, upto)
    found.counter = first.counter
    for entry in later:
        if not (entry.answer and _replayed(entry.answer, found)):
            found.set_back = True
            return
        found.last += 1
        found.counter = entry.counter


def _last_fitting(adventure: Adventure, save: SaveFile, upto: int) -> tuple[Restored, int]:
    """The newest checkpoint that fits, and the last entry that is worth replaying from it."""
    reroll, header, set_back = adventure.rules.reroll, save.header, False
    for number, state in save.checkpoints(upto):
        if world := fitting.fitted(state, adventure):
            return Restored(Run(game.resume(adventure, world), reroll), number, set_back), upto
        # This entry's answer led to a place that is gone, so it is the player's to give again.
        set_back, upto = True, number - 1
    hero = header.hero if header.hero in adventure.cast else None
    scene = header.scene if header.scene in adventure.scenes else None
    run = Run(game.begin(adventure, hero, scene), reroll)
    return Restored(run, min(1, upto), set_back), upto


def _replayed(answer: Answer, found: Restored) -> bool:
    request = found.run.request
    if isinstance(request, Ending) or answer.request != answers.signature(request):
        return False
    if answer.part:
        found.parts.append(answer)
        return True
    try:
        value = answers.meaning(answer, request)
    except Refusal:
        return False
    found.parts.clear()
    found.run.send(value)
    return True
