"""The notebook's threads, people and clocks: adding to them, and closing them."""

import re
from collections.abc import Iterable, Mapping
from functools import partial

from solo.engine.free.plans import CLOSE, Plan, notebook_of, plan, remark
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.notebook import Clock, Notebook, Person
from solo.model.play import Play
from solo.text.english import listed
from solo.text.figures import in_ascii
from solo.text.names import did_you_mean, key

_LARGEST_CLOCK = 100
_WORDS_IN_A_NAME = 6
_NAME_AND_REST = re.compile(r"(.*?)(?:(?:[:,]|\s[-–—]\s)\s*(.*))?")
_READS_ON_FROM_WHO = re.compile(r"^([a-z]+s|are|did|do|had|can|will|[cw]ould|said) |^[a-z].*[.!]$")
"""What is no name, but the rest of a sentence: "who knows what he wants"."""
_ENDS_IN_A_NUMBER = re.compile(r"(?:(.*)\s)?([-+]?[0-9]{1,9})")


def _closing(text: str) -> str | None:
    """What follows "close", if a line opens with it."""
    word, _, rest = text.partition(" ")
    return rest if word == CLOSE else None


def holding(text: str, keys: Iterable[str]) -> list[str]:
    """The keys that have every word of a text in them. An empty text is in all."""
    words = set(re.findall(r"\w+", key(text)))
    if text and not words:
        return []
    return [one for one in keys if words.issubset(re.findall(r"\w+", one))]


def _found(text: str, names: Mapping[str, str], noun: str) -> str:
    """The key of the one entry that has this number, this name, or these words in it."""
    if not names:
        raise Refusal(f"You have no {noun} yet.")
    keys, wanted = list(names), key(text)
    if wanted in names:
        return wanted
    if re.fullmatch("[0-9]{1,9}", wanted) and 1 <= int(wanted) <= len(keys):
        return keys[int(wanted) - 1]
    found = holding(wanted, keys)
    if len(found) == 1:
        return found[0]
    if found:
        quoted = [f'"{names[one]}"' for one in found]
        raise Refusal(f"Say which {noun}: {listed(quoted, 'or')}.")
    raise Refusal(f'You have no {noun} "{text[:40]}".{did_you_mean(text, names.values())}')


def read_thread(stage: Stage, text: str) -> Plan:
    notebook = notebook_of(stage.world)
    if (closing := _closing(text)) is not None:
        return plan(partial(_close_thread, notebook, _found(closing, notebook.threads, "thread")))
    if not text:
        raise Refusal('Say what is open, like "thread Who paid the ferryman?"')
    if key(text) in notebook.threads:
        raise Refusal("That thread is already open.")
    return plan(partial(_add_thread, notebook, text))


def _add_thread(notebook: Notebook, text: str) -> Play[None]:
    notebook.threads[key(text)] = text
    yield remark(f"A thread opens: {text}")


def _close_thread(notebook: Notebook, thread: str) -> Play[None]:
    yield remark(f"A thread closes: {notebook.threads.pop(thread)}")


def read_who(stage: Stage, text: str) -> Plan:
    notebook = notebook_of(stage.world)
    if (closing := _closing(text)) is not None:
        names = {name: person.name for name, person in notebook.people.items()}
        return plan(partial(_drop_person, notebook, _found(closing, names, "person")))
    parts = _NAME_AND_REST.fullmatch(text)
    name, about = (parts[1].strip(), parts[2] or "") if parts else ("", "")
    if not name or _READS_ON_FROM_WHO.search(name) or len(name.split()) > _WORDS_IN_A_NAME:
        raise Refusal('Give a short name first, like "who Mara: keeps the ferry".')
    if key(name) in notebook.people and not about:
        raise Refusal(f"You already know {notebook.people[key(name)]}.")
    return plan(partial(_add_person, notebook, Person(name, about)))


def _add_person(notebook: Notebook, person: Person) -> Play[None]:
    known = notebook.people.get(key(person.name))
    yield remark(f"About {person}" if known else f"Enter {person}")
    if known:
        person = Person(known.name, "; ".join(filter(None, [known.about, person.about])))
    notebook.people[key(person.name)] = person


def _drop_person(notebook: Notebook, name: str) -> Play[None]:
    yield remark(f"{notebook.people.pop(name).name} is out of the story.")


def _clock_called(notebook: Notebook, text: str) -> str:
    return _found(text, {name: clock.name for name, clock in notebook.clocks.items()}, "clock")


def read_clock(stage: Stage, text: str) -> Plan:
    notebook = notebook_of(stage.world)
    if (closing := _closing(text)) is not None:
        return plan(partial(_stop_clock, notebook, _clock_called(notebook, closing)))
    name, _, size = text.rpartition(" ")
    if not (name and re.fullmatch("[0-9]{1,9}", in_ascii(size))):
        raise Refusal('Give a name and the ticks that fill it, like "clock alarm 6".')
    if not 1 <= int(in_ascii(size)) <= _LARGEST_CLOCK:
        raise Refusal(f"A clock has 1 to {_LARGEST_CLOCK} ticks.")
    if key(name) in notebook.clocks:
        raise Refusal(f'That clock is running. To start again, type "clock close {name}".')
    return plan(partial(_start_clock, notebook, Clock(name, int(in_ascii(size)))))


def _start_clock(notebook: Notebook, clock: Clock) -> Play[None]:
    notebook.clocks[key(clock.name)] = clock
    yield remark(f"A clock starts: {clock.name}, 0/{clock.size}.")


def _stop_clock(notebook: Notebook, name: str) -> Play[None]:
    clock = notebook.clocks.pop(name)
    yield remark(f"A clock stops: {clock.name}, at {clock.filled}/{clock.size}.")


def read_tick(stage: Stage, text: str) -> Plan:
    """Read "tick alarm", "tick alarm 2" or "tick alarm -1". A lone clock need not be named."""
    notebook, ticks = notebook_of(stage.world), 1
    parts = _ENDS_IN_A_NUMBER.fullmatch(text)
    if parts and key(text) not in notebook.clocks:
        text, ticks = parts[1] or "", int(parts[2])
    return plan(partial(_tick, notebook, _clock_called(notebook, text), ticks))


def _tick(notebook: Notebook, name: str, ticks: int) -> Play[None]:
    clock = notebook.clocks[name]
    clock.filled = min(max(clock.filled + ticks, 0), clock.size)
    standing = f"{clock.name}, {clock.filled}/{clock.size}"
    if clock.filled < clock.size:
        yield remark(f"The clock {'goes back' if ticks < 0 else 'ticks'}: {standing}.")
    else:
        del notebook.clocks[name]
        yield remark(f"The clock is full: {standing}. Its time has come.", "strong")
