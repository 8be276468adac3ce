"""The commands that free play shares with scripts: checks, harm, gear, allies and growth."""

import re
from contextlib import suppress
from functools import partial

from solo.engine.free.deeds import Deed, Told, deed
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.events import note
from solo.model.options import Action
from solo.model.play import Play
from solo.rulebook.common import APPROACHES, DIFFICULTIES
from solo.script import free, nodes
from solo.script.cast import kind_of
from solo.script.compile.common import approach_of
from solo.script.free import Compiled
from solo.script.nodes import Node
from solo.script.operators import number
from solo.text.english import listed
from solo.text.lines import line
from solo.text.names import did_you_mean, key

_WORDS_IN_AN_ITEM = 5
_NO_ITEM = re.compile(r"^(me|you|him|her|it|us|them|up|in|way)\b(?!-)|\bto\b|[.!?;]$")
"""What shows that the words after "give" are a sentence: "give up", "give it to her"."""


def compiled_check(stage: Stage, text: str) -> Compiled:
    """An approach is read as the common word, and anything else as the system's own."""
    subject, comma, options = text.partition(",")
    subject = key(subject)
    compiled = partial(free.compile_line, stage.adventure, "check")
    if subject in APPROACHES or (approach_of(subject) and subject.split()[1] in DIFFICULTIES):
        return compiled(text, common_first=True)
    try:
        return compiled(text, common_first=False)
    except Refusal as refusal:
        if subject and not subject[-1].isdigit():
            with suppress(Refusal):
                return compiled(f"{subject} moderate{comma}{options}", common_first=False)
        raise _with_approaches(refusal, subject) from None


def _with_approaches(refusal: Refusal, subject: str) -> Refusal:
    first = subject.partition(" ")[0]
    if first in APPROACHES or "Did you mean" in str(refusal):
        return refusal
    if hint := did_you_mean(first, APPROACHES):
        return Refusal(f'"{first}" is no approach.{hint}')
    return Refusal(f"{refusal} Or name an approach: {listed(APPROACHES, 'or')}.")


def read_check(stage: Stage, text: str) -> Deed:
    if not text:
        approaches, difficulties = listed(APPROACHES, "or"), listed(DIFFICULTIES, "or")
        raise Refusal(f"Name an approach ({approaches}) and how hard it is ({difficulties}).")
    return _check(stage, f"check {text}", compiled_check(stage, text))


def read_own_check(word: str, stage: Stage, text: str) -> Deed:
    compiled = free.compile_line(stage.adventure, word, text, common_first=False)
    return _check(stage, f"{word} {text}", compiled)


def _check(stage: Stage, words: str, compiled: Compiled) -> Deed:
    node, world = compiled.node, stage.world
    assert isinstance(node, nodes.Check)
    for word, warning in compiled.slips.items():
        if not _is_on_the_sheet(stage, word):
            raise Refusal(warning)
    if not node.check(world).possible(world):
        raise Refusal("You have no magic for that just now.")
    return deed(partial(_attempt, stage, words, node, compiled), line("move", words))


def _is_on_the_sheet(stage: Stage, word: str) -> bool:
    """A hero from the builder may have a skill whose name is much like another's."""
    parts = stage.rules.sheet(stage.world.hero)
    text = "\n".join(key(" ".join(row)) for part in parts for row in part.rows)
    return re.search(rf"\b{re.escape(word)}\b", text) is not None


def _attempt(stage: Stage, words: str, node: nodes.Check, compiled: Compiled) -> Play[Node]:
    check = node.check(stage.world)
    odds = check.trial(stage.world).odds()
    yield Told(line("odds", f"{check.label(stage.world) or words}: {odds} to succeed."))
    return (yield from _run(compiled))


def read_cast(stage: Stage, text: str) -> Deed:
    rules = stage.rules
    if own := rules.improvisation:
        action = own.read(stage.world, text)
        return deed(partial(_act, action), line("move", action.label))
    if "cast" not in rules.checks:
        raise Refusal("These rules have no spells.")
    if not text:
        raise Refusal('Name a spell from your sheet, or type "check magic".')
    # A spell that heals does so, where a script's `@cast` would leave that to the next line.
    for remedy in rules.remedies(stage.world):
        if key(remedy.label) == key(f"use {text}"):
            return deed(partial(_act, remedy), line("move", remedy.label))
    return read_own_check("cast", stage, text)


def _act(action: Action) -> Play[None]:
    yield from action.play()


def read_command(word: str, stage: Stage, text: str) -> Deed:
    compiled = free.compile_line(stage.adventure, word, text, common_first=True)
    node = compiled.node
    if isinstance(node, nodes.SystemCommand):
        if not stage.named(node.who):
            raise Refusal(f"{word} is for you, or for somebody who has joined you.")
        # A sum that cannot be done is refused before any dice are thrown for it.
        number(node.amount.evaluate(stage.world, [dice.totals[0] for dice in node.amount.dice]))
    return deed(partial(_run, compiled), line("move", f"{word} {text}".strip()))


def read_give(stage: Stage, text: str) -> Deed:
    if len(text.split()) > _WORDS_IN_AN_ITEM or _NO_ITEM.search(key(text)):
        raise Refusal('give puts one item in your pack, like "give rope" or "give arrow x3".')
    if key(text) == "all" and not stage.world.confiscated:
        raise Refusal('"give all" hands back what "take all" took, and that is nothing.')
    return read_command("give", stage, text)


def read_take(stage: Stage, text: str) -> Deed:
    node = free.compile_line(stage.adventure, "take", text, common_first=True).node
    hero, meant = stage.world.hero, stage.rules.item_meant
    if isinstance(node, nodes.Transfer) and meant(hero, key(node.item)) not in hero.pack:
        hint = did_you_mean(node.item, [stack.name for stack in hero.pack.values()])
        hint = hint or " take is for what leaves your pack, and give for what goes in."
        raise Refusal(f'You carry no "{node.item[:40]}".{hint}')
    return read_command("take", stage, text)


def read_company(word: str, stage: Stage, text: str) -> Deed:
    """Read `join` or `leave`."""
    compiled = free.compile_line(stage.adventure, word, text, common_first=True)
    node = compiled.node
    assert isinstance(node, nodes.Join)
    present = [who for who in stage.world.party if who.kind == kind_of(node.who)]
    if present and not node.leaves:
        raise Refusal(f"{present[0].name} is already here.")
    if node.leaves and all(who.is_hero for who in present):
        raise Refusal(f'Nobody called "{text[:40]}" has joined you.')
    return deed(partial(_run, compiled))


def _run(compiled: Compiled) -> Play[Node]:
    for doubt in compiled.doubts:
        yield note("{}", doubt)
    return compiled.node
