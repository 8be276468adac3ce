"""Tells the scene in hand again from the adventure's present text. Nothing is saved or changed."""

from msgspec.structs import replace

from solo.errors import ScriptError
from solo.model import narration
from solo.saves import answers, fitting, replay
from solo.saves.file import SaveFile
from solo.saves.records import Answer, Chose, Entry, Landed, State
from solo.script.adventure import Adventure
from solo.text.lines import Line


def scene_again(adventure: Adventure, save: SaveFile, last: int, most_entries: int) -> list[Line]:
    """The lines from the top of the scene as far as an entry, each step as it would now read."""
    first = max(1, last - most_entries + 1)
    saved: dict[int, list[Line]] = {}
    for number, line in save.lines(first, last):
        saved.setdefault(number, []).append(line)
    headed = [n for n, lines in saved.items() if any(line.kind == "heading" for line in lines)]
    first = max(first, *headed, _last_entered(save, first, last))
    lines: list[Line] = []
    for number, entry in enumerate(save.entries(first, last), first):
        again = _step_again(adventure, save, number, entry)
        lines += saved.get(number, []) if again is None else again
    headings = [at for at, line in enumerate(lines) if line.kind == "heading"]
    return [line for line in lines[max(headings, default=0) :] if line.kind != "lesson"]


def _last_entered(save: SaveFile, first: int, last: int) -> int:
    """The entry in which the scene last began. One that jumps to itself has no heading then."""
    scene, visits, found = None, 0, first
    for number, state in save.checkpoints(last):
        if scene is None:
            scene, visits = state["scene"], _visits(state, state["scene"])
        if number < first or _visits(state, scene) != visits:
            break
        found = number
    return found


def _visits(state: State, scene: str) -> int:
    """At the very top of a scene, the visit is not yet counted."""
    counted: int = state["visits"].get(scene, 0)
    return counted + 1 if state["at"] == scene else counted


def _step_again(
    adventure: Adventure, save: SaveFile, number: int, entry: Entry
) -> list[Line] | None:
    """What an answer would now lead to from where it was given, if it still has a meaning."""
    answer = entry.given.answer
    if isinstance(answer, Landed) or (answer is None and number > 1):
        return None
    try:
        restored = replay.restore(adventure, save, number - 1)
        run = restored.run
        if answer is None:
            return narration.narrate([], run.send(None))
        if restored.last != number - 1:
            return None
        if not answers.fits(answer, run.request):
            answer = _reworded(adventure, save, number, answer)
        if (answer := answers.carried_over(answer, run.request)) is None:
            return None
        told = answers.told(answer, run.request, in_fight=bool(run.world and run.world.fight))
        return narration.narrate(told, run.send(answers.meaning(answer, run.request)))
    except ScriptError:
        return None


def _reworded(adventure: Adventure, save: SaveFile, number: int, answer: Answer) -> Answer:
    checkpoint = next(save.checkpoints(number - 1), None)
    if not (checkpoint and isinstance(answer, Chose)):
        return answer
    fitted = fitting.fitted(checkpoint[1], adventure, save, {answer.option})
    return replace(answer, option=fitted.choices[answer.option]) if fitted else answer
