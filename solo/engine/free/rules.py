"""The commands that free play shares with scripts: checks, harm, gear and growth."""

import re
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from solo.engine.free import fights, lists
from solo.engine.free.plans import Plan, Told, plan
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.events import note
from solo.model.options import Action
from solo.model.play import Play
from solo.model.world import Character
from solo.rulebook.common import APPROACHES, DIFFICULTIES
from solo.script import free, nodes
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
_COUNT_FIRST = re.compile(r"([0-9]{1,6}) (.+)")
_EVERYDAY_WORDS = {
    "force": "bash break lift pull push",
    "leap": "balance climb dodge jump run swim",
    "sneak": "creep hide steal stealth",
    "notice": "listen look perception search spot track",
    "know": "identify lore recall remember",
    "tinker": "craft disarm lockpick pick repair",
    "persuade": "bargain charm convince haggle intimidate",
    "deceive": "bluff disguise lie trick",
    "endure": "march resist survive",
    "brave": "courage nerve will",
}
"""What a player may type for each approach, under rules that have no such skill."""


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
    for approach, words in _EVERYDAY_WORDS.items():
        if first in words.split():
            return Refusal(f'These rules have no check of "{first}". Did you mean "{approach}"?')
    if first in APPROACHES or "Did you mean" in str(refusal):
        return refusal
    if hint := did_you_mean(first, APPROACHES):
        return Refusal(f'"{first}" is no approach.{hint}')
    return Refusal(f"{refusal} Or name an approach: {listed(APPROACHES, 'or')}.")


def read_check(stage: Stage, text: str) -> Plan:
    if not text:
        approaches, difficulties = listed(APPROACHES, "or"), listed(DIFFICULTIES, "or")
        raise Refusal(f"Name an approach ({approaches}) and how hard it is ({difficulties}).")
    return _check(stage, f"check {text}", compiled_check(stage, text))


def read_own_check(word: str, stage: Stage, text: str) -> Plan:
    compiled = free.compile_line(stage.adventure, word, text, common_first=False)
    return _check(stage, f"{word} {text}", compiled)


def _check(stage: Stage, words: str, compiled: Compiled) -> Plan:
    node, world = compiled.node, stage.world
    assert isinstance(node, nodes.Check)
    for word, warning in compiled.slips.items():
        if not _is_on_the_sheet(stage, word):
            raise Refusal(warning)
    check = node.check(world)
    if not check.possible(world):
        raise Refusal("You have no magic for that just now.")
    label, odds = check.label(world) or words, check.trial(world).odds()
    told = Told(line("odds", f"{label}: {odds} to succeed."))
    attempt = plan(partial(_attempt, told, compiled), line("move", words))
    if world.challenge and odds.exact and not odds.passing:
        return replace(attempt, objection=f"{label} cannot succeed. Try another way.")
    return attempt


def _is_on_the_sheet(stage: Stage, word: str) -> bool:
    """A hero from the builder may have a skill whose name is much like another's."""
    parts = stage.rules.sheet(stage.world.hero)
    text = "\n".join(key(" ".join(row)) for part in parts for row in part.rows)
    return re.search(rf"\b{re.escape(word)}\b", text) is not None


def _attempt(odds: Told, compiled: Compiled) -> Play[Node]:
    yield odds
    return (yield from _run(compiled))


def read_cast(stage: Stage, text: str) -> Plan:
    rules = stage.rules
    if own := rules.improvisation:
        action = own.read(stage.world, text)
        return plan(partial(_act, action), line("move", action.label))
    if "cast" not in rules.checks:
        raise Refusal("These rules have no spells.")
    if not text:
        raise Refusal('Name a spell from your sheet, or type "check magic".')
    # A spell that heals does so, where a script's `@cast` would leave that to the next line.
    for remedy in rules.remedies(stage.world):
        if key(remedy.label) == key(f"use {text}"):
            return plan(partial(_act, remedy), line("move", remedy.label))
    return read_own_check("cast", stage, text)


def _act(action: Action) -> Play[None]:
    yield from action.play()


def read_command(word: str, stage: Stage, text: str) -> Plan:
    scripted = fights.as_a_script_names(stage, text)
    compiled = free.compile_line(stage.adventure, word, scripted, common_first=True)
    node = compiled.node
    if isinstance(node, nodes.SystemCommand):
        if not stage.named(node.who):
            raise Refusal(f"{word} is for you, or for somebody who is here.")
        # A sum that cannot be done is refused before any dice are thrown for it.
        number(node.amount.evaluate(stage.world, [dice.totals[0] for dice in node.amount.dice]))
    return plan(partial(_run, compiled), line("move", f"{word} {text}".strip()))


def read_give(stage: Stage, text: str) -> Plan:
    if len(text.split()) > _WORDS_IN_AN_ITEM or _NO_ITEM.search(key(text)):
        raise Refusal('give puts one item in your pack, like "give rope" or "give arrow x3".')
    if key(text) == "all" and not stage.world.confiscated:
        raise Refusal('"give all" hands back what "take all" took, and that is nothing.')
    return plan(partial(_run, _transfer(stage, "give", text)))


def read_take(stage: Stage, text: str) -> Plan:
    """Some words of an item's name will do, if the pack has only one with those in it."""
    compiled = _transfer(stage, "take", text)
    node, hero = compiled.node, stage.world.hero
    if isinstance(node, nodes.Transfer):
        item = stage.rules.item_meant(hero, key(node.item))
        found = [item] if item in hero.pack else lists.holding(node.item, hero.pack)
        if len(found) != 1:
            raise _not_carried(hero, node.item, found)
        compiled = replace(compiled, node=replace(node, item=found[0]))
    return plan(partial(_run, compiled))


def _not_carried(hero: Character, item: str, alike: list[str]) -> Refusal:
    if alike:
        names = [f'"{hero.pack[one].name}"' for one in alike]
        return Refusal(f"Say which: {listed(names, 'or')}.")
    hint = did_you_mean(item, [stack.name for stack in hero.pack.values()])
    hint = hint or " take is for what leaves your pack, and give for what goes in."
    return Refusal(f'You carry no "{item[:40]}".{hint}')


def _transfer(stage: Stage, word: str, text: str) -> Compiled:
    """As in a script, except that the count may come first: "20 gold"."""
    counted = _COUNT_FIRST.fullmatch(text)
    if counted and key(text) not in stage.world.hero.pack:
        text = f"{counted[2]} x{counted[1]}"
    return free.compile_line(stage.adventure, word, text, common_first=True)


def _run(compiled: Compiled) -> Play[Node]:
    for doubt in compiled.doubts:
        yield note("{}", doubt)
    return compiled.node
