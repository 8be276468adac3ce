"""The oracle, which answers yes or no on one throw of d66, and its twists."""

from functools import partial

from solo.dice.notation import parse_dice
from solo.engine.free import tables
from solo.engine.free.plans import Plan, Told, notebook_of, plan, result
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.events import Lesson
from solo.model.play import Play
from solo.text.english import listed
from solo.text.lines import Line, line
from solo.text.names import key, near_miss

ODDS = {"certain": 2, "likely": 3, "even": 4, "unlikely": 5, "hopeless": 6}
"""The least that the first die must show for a yes."""

_D66 = parse_dice("d66")
_RIDERS = {1: ", but...", 6: ", and..."}
_TWISTS = (22, 33, 44, 55)
_OPEN_WORDS = ("what", "who", "whom", "whose", "where", "when", "why", "how", "which")
_YES_OR_NO = "am is are was were do does did has have had can could will would shall should may"
_ON_RIDERS = Lesson(
    'After "but", write what softens the answer. After "and", write what takes it further.'
)
_ON_OPEN_QUESTIONS = Lesson(
    "Yes or no would not answer that, so you have an idea to read as you like. "
    "For a yes or a no, open with ask."
)


def read_question(stage: Stage, text: str) -> Plan:
    """Read a line that is only a question. "When I knock, does he come?" is not an open one."""
    opening = key(text).rstrip("?!").partition(" ")[0].partition("'")[0]
    if opening in _OPEN_WORDS and "," not in text:
        return plan(_answer_openly, line("question", text))
    return plan(partial(_answer, stage, "even"), line("question", text))


def read_ask(stage: Stage, text: str) -> Plan:
    first, _, question = text.partition(" ")
    odds = key(first).rstrip(",:")
    if odds not in ODDS:
        _insist_on_a_question(text)
        odds, question = "even", text
    opening = [line("question", question)] if question else []
    return plan(partial(_answer, stage, odds), *opening)


def _insist_on_a_question(text: str) -> None:
    words = key(text).split()
    if words and words[0] in _YES_OR_NO.split():
        return
    known = listed(ODDS, "or")
    if any(near_miss(word, ODDS) for word in words[:2]):
        raise Refusal(f"The odds are one word: {known}.")
    if not text.endswith("?"):
        raise Refusal(f'Write it like "ask unlikely Is he alone?" The odds are {known}.')


def _answer(stage: Stage, odds: str) -> Play[None]:
    least = ODDS[odds]
    aim = f"It is yes if the first shows {least}{' or more' if least < 6 else ''}"
    total = yield from tables.inquiry(_D66, f"question ({odds})", aim).throw()
    first, second = divmod(total, 10)
    answer = "Yes" if first >= least else "No"
    hunch = "" if odds == "even" else f"It seemed {odds}. "
    words = answer + _RIDERS.get(second, ".")
    yield Told(Line("answer", (("", hunch), ("strong", words))))
    if second in _RIDERS:
        yield _ON_RIDERS
    if total in _TWISTS:
        yield from twist(stage)


def _answer_openly() -> Play[None]:
    yield from tables.show_built_in("idea", "Idea")
    yield _ON_OPEN_QUESTIONS


def read_twist(stage: Stage, text: str) -> Plan:
    tables.refuse_more("twist", text)
    return plan(partial(twist, stage))


def twist(stage: Stage) -> Play[None]:
    notebook = notebook_of(stage.world)
    yield from tables.show_built_in("twist", "Twist")
    subjects = [*notebook.threads.values(), *[one.name for one in notebook.people.values()]]
    if subjects:
        yield result("It has to do with", (yield from tables.one_of(subjects, "twist's subject")))
