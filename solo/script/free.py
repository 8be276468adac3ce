"""The adventure of free play, and compiling the lines that are typed in it.

It has one prompt, one fight and one challenge. What tells one fight or challenge from another is
in the world, so a save needs no place for a typed line.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from solo.errors import Refusal, Report, Where
from solo.rulebook.words import FreeWords, WordsInUse
from solo.script import nodes, places
from solo.script.adventure import Adventure
from solo.script.compile import numbers
from solo.script.compile.commands import commands_of
from solo.script.compile.context import Command, Context
from solo.script.expression import Number
from solo.script.nodes import Node
from solo.script.syntax.scanner import Row
from solo.script.syntax.statements import Statement
from solo.script.templates import Template
from solo.text.names import key

PROMPT = places.inside(places.FREE, "prompt")
FIGHT = places.inside(places.FREE, "@fight")
CHALLENGE = places.inside(places.FREE, "@challenge")

_DOWN = "(down)"
_NOWHERE = Where("", 0, "")
_EDITION = 1
"""There is no text to edit, so every game is of the same edition."""
_LONGEST_LINE = 300


def opened(blank: Adventure) -> Adventure:
    """The adventure of free play, from one that has its cover, its heroes and every foe."""
    prompt = nodes.FreePrompt(_NOWHERE, PROMPT)
    coming_round = Template("You come round, barely able to stand.")
    down = nodes.Say(_NOWHERE, prompt, "happening", coming_round)
    scenes = {
        places.FREE: nodes.Scene(_NOWHERE, prompt, "", places.FREE, None, ()),
        _DOWN: nodes.Scene(_NOWHERE, down, "", _DOWN, None, ()),
    }
    fight = nodes.Fight(
        where=_NOWHERE,
        next=prompt,
        place=FIGHT,
        foes=(),
        fields={},
        modifiers=(),
        flee_after=0,
        choices=(),
        rounds={},
        each_round=None,
        triggers=(),
        branches={"win": prompt, "lose": down, "flee": prompt},
    )
    # A threshold that is an expression is read from the challenge's frame.
    in_frame = _context(blank).expression("0", _NOWHERE)
    challenge = nodes.Challenge(
        _NOWHERE, CHALLENGE, Template(""), in_frame, in_frame, (), prompt, prompt
    )
    return replace(
        blank,
        edition=_EDITION,
        start=places.FREE,
        defeat=_DOWN,
        scenes=scenes,
        places={**blank.places, **scenes, PROMPT: prompt, FIGHT: fight, CHALLENGE: challenge},
        sides=blank.sides | {6},
    )


class Compiled(Struct, frozen=True):
    node: Node
    doubts: Sequence[str]
    """What `solo check` would warn of."""
    slips: Mapping[str, str]
    """The warning for each word, such as a skill, that is nearly a known one."""


def compile_line(adventure: Adventure, word: str, text: str, *, common_first: bool) -> Compiled:
    """The node of a script's command, which leads back to the prompt; or a `Refusal`."""
    context, row = _context(adventure), _row(word, text)
    context.common_first = common_first
    command = context.commands[word]
    assert isinstance(command, Command)
    # The same check twice is at one place, whatever its options.
    place = places.inside(places.FREE, places.command_name(word, text.partition(",")[0]))
    try:
        node = command.compile(context, Statement([row], [place]), adventure.places[PROMPT])
    except Refusal as refusal:
        context.report.refused(row.where, refusal)
        node = nodes.Broken(row.where)
    assert isinstance(context.words, _PassingWords)
    return Compiled(node, _doubts(context), context.words.slips)


def compile_foes(adventure: Adventure, text: str) -> tuple[tuple[str, Number], ...]:
    context = _context(adventure)
    foes = numbers.foes(context, _row("fight", text))
    _doubts(context)
    return foes


def _row(word: str, text: str) -> Row:
    if len(text) > _LONGEST_LINE:
        raise Refusal(f"At most {_LONGEST_LINE} characters may follow {word}.")
    if marks := [mark for mark in ("{", "}", "@", "->") if mark in text]:
        raise Refusal(f'"{marks[0]}" means nothing after {word}.')
    return Row("command", Where("", 1, f"{word} {text}"), text, word, False, [])


def _context(adventure: Adventure) -> Context:
    rules = adventure.rules
    context = Context(rules, commands_of(rules), adventure.cast, Report())
    context.on_approaches = adventure.on_approaches
    context.words = _PassingWords(context.report, adventure.words)
    return context


def _doubts(context: Context) -> list[str]:
    """The warnings of a line, if it has no error. Commands are typed with no `@`."""
    found = context.report.diagnostics()
    for one in found:
        if one.severity == "error":
            raise Refusal(one.message.replace("@", ""), one.code)
    # Nothing here can set a variable or define a table, so "hurt badly" names no amount.
    read = [name for name, _ in context.mentions["read"]]
    unknown = [name for name in read if key(name) not in context.vocabulary.given]
    unknown += [name for name, _ in context.mentions["table"]]
    if unknown:
        raise Refusal(f'"{unknown[0]}" is no amount. Give a number or dice, like 2 or 1d6.')
    return [one.message.replace("@", "") for one in found]


class _PassingWords(WordsInUse):
    """Warns of a typed line's words, but keeps none: a resumed game would not know of them."""

    def __init__(self, report: Report, lasting: WordsInUse) -> None:
        super().__init__(report)
        self._lasting = lasting
        self.slips: dict[str, str] = {}

    def add(self, words: FreeWords, word: str, where: Where) -> None:
        super().add(words, word, where)
        if warning := replace(words, strict=False).doubt(word):
            self.slips[word] = warning

    def of(self, words: FreeWords) -> frozenset[str]:
        return self._lasting.of(words)
