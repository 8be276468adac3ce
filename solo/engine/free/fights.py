"""Fights and allies on request, from the bestiary and under any name that the story gives them."""

import re
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from solo import limits
from solo.engine import belongings, fight
from solo.engine.free import tables
from solo.engine.free.plans import CLOSE, Plan, plan, remark
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.events import Lesson, Prose
from solo.model.play import Play
from solo.script import free, nodes
from solo.script.adventure import Adventure
from solo.script.cast import kind_of
from solo.script.compile import numbers, rolls
from solo.script.expression import Number
from solo.script.nodes import Node
from solo.text.english import capitalised
from solo.text.names import did_you_mean, key

_STAGES_FOR_RANK = {1: 0, 2: 2, 3: 5, 4: 7, 5: 10}
"""The growth of the hero for whom a foe of each rank is a fair fight."""
_BETWEEN_FOES = re.compile(r"\s*,\s*(?:and\s+)?|\s+and\s+")
_COUNTS = {"a": 1, "an": 1, "the": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_PLURALS = {"": "", "s": "", "es": "", "ves": "f", "ies": "y", "men": "man"}
"""What each ending stands for in the singular."""
_LONGEST_NAME = 30
_MORE = "more"
_ON_FIGHTS = Lesson(
    "You can flee this fight, and losing it does not end the story. You can write and ask the "
    "oracle in the middle of it. If the story ends it first, type fight close."
)


def bestiary(adventure: Adventure) -> list[str]:
    """The keys of the foes."""
    return [name for name, one in adventure.characters.items() if one.block.kind == "foe"]


def read_fight(stage: Stage, text: str) -> Plan:
    if text == CLOSE:
        if not stage.world.fight:
            raise Refusal("You are in no fight.")
        return plan(partial(_close, stage))
    if stage.world.fight:
        # Without the word, "fight rat" might mean the rat that is here.
        word, _, text = text.partition(" ")
        if word != _MORE or not text:
            raise Refusal(
                'You are in a fight. Bring in foes like "fight more rat x2", or end it with '
                '"fight close".'
            )
    elif not text:
        return plan(partial(_fight_a_match, stage))
    entries, names = _read_foes(stage.adventure, text)
    foes = free.compile_foes(stage.adventure, ", ".join(entries))
    room = limits.FIGHTERS - len(stage.world.present)
    if not foes or sum(_most(count) for _, count in foes) > room:
        raise Refusal(f"A fight needs a foe, and has room for {limits.FIGHTERS} in all.")
    return plan(partial(_fight, stage, foes, names))


def _read_foes(adventure: Adventure, text: str) -> tuple[list[str], dict[str, str]]:
    """Each entry as a script would write it, and the names that are given to kinds."""
    entries: list[str] = []
    names: dict[str, str] = {}
    for written in filter(None, _BETWEEN_FOES.split(text)):
        counted, name = _split_name(written)
        what, count = _split_count(counted)
        kind = _kind(adventure, "fight", what)
        if names.setdefault(kind, name) != name:
            raise Refusal(f'Foes of one kind share a name, like "fight {kind} x2 as guard".')
        entries.append(f"{kind} x{count}")
    return entries, {kind: name for kind, name in names.items() if name}


def _split_name(text: str) -> tuple[str, str]:
    """Split "bandit as the nephew". The rules make their own sentences, so the article goes."""
    what, _, name = text.partition(" as ")
    if len(name) > _LONGEST_NAME:
        raise Refusal(f"A name has at most {_LONGEST_NAME} characters.")
    return what, capitalised(re.sub("^(a|an|the) ", "", name))


def _split_count(text: str) -> tuple[str, str]:
    """Split "wolf x2", "2 wolves", "two wolves" or "a wolf"."""
    first, _, rest = text.partition(" ")
    if rest and (first.isdecimal() or key(first) in _COUNTS):
        return rest, str(_COUNTS.get(key(first), first))
    return numbers.split_count(text)


def _kind(adventure: Adventure, word: str, text: str) -> str:
    kinds, wanted = bestiary(adventure), key(text)
    for plural, singular in _PLURALS.items():
        if (kind := wanted.removesuffix(plural) + singular) in kinds and wanted.endswith(plural):
            return kind
    hint = did_you_mean(text, kinds)
    hint = hint or f' Type foes for the list, or borrow one: "{word} bandit as {text[:40]}".'
    raise Refusal(f'The bestiary has no "{text[:40]}".{hint}')


def _most(count: Number) -> int:
    if isinstance(count, int):
        return count
    if not (totals := rolls.totals(count)):
        raise Refusal('Count foes with a number or with dice, like "wolf x2" or "rat x1d4".')
    return totals[-1]


def _fight_a_match(stage: Stage) -> Play[Node]:
    adventure, grown = stage.adventure, stage.world.hero.rank
    rank = max(rank for rank, stages in _STAGES_FOR_RANK.items() if stages <= grown)
    matches = [name for name in bestiary(adventure) if adventure.cast[name].rank == rank]
    foe = yield from tables.one_of(matches, "roll for a foe")
    return (yield from _fight(stage, ((foe, 1),), {}))


def _fight(
    stage: Stage, foes: tuple[tuple[str, Number], ...], names: Mapping[str, str]
) -> Play[Node]:
    for kind in dict.fromkeys(kind for kind, _ in foes if kind not in names):
        foe = stage.adventure.characters[kind]
        yield Prose("happening", f"{foe.block.name}: {foe.description}")
    node, renaming = stage.adventure.places[free.FIGHT], _renaming(stage, names)
    assert isinstance(node, nodes.Fight)
    if stage.world.fight:
        return (yield from fight.enter(renaming, nodes.Enter(node.where, node.next, foes)))
    yield _ON_FIGHTS
    return (yield from fight.begin(renaming, replace(node, foes=foes)))


def _renaming(stage: Stage, names: Mapping[str, str]) -> Stage:
    """A stage on which those who arrive have these names. The world then keeps them."""
    if not names:
        return stage
    cast = dict(stage.adventure.cast)
    for kind, name in names.items():
        cast[kind] = replace(cast[kind], name=name)
    return Stage(replace(stage.adventure, cast=cast), stage.world)


def _close(stage: Stage) -> Play[Node]:
    yield remark("The fight breaks off.")
    yield from leave_any_fight(stage)
    return stage.adventure.places[free.PROMPT]


def leave_any_fight(stage: Stage) -> Play[None]:
    yield from stage.unwind(lambda _frame: stage.world.fight is None)


def read_join(stage: Stage, text: str) -> Plan:
    what, name = _split_name(text)
    node = _company(stage, "join", what)
    for who in stage.world.party:
        if who.kind == kind_of(node.who):
            raise Refusal(f"{who.name} is already here, and you can have one ally of a kind.")
    return plan(partial(_join, stage, node, name))


def _join(stage: Stage, node: nodes.Join, name: str) -> Play[Node]:
    kind = kind_of(node.who)
    if not name:
        return node
    # Under a new name it is somebody new, and not the last ally of that kind come back.
    last = stage.world.others.get(kind)
    if last and last.name != name:
        del stage.world.others[kind]
    for changing_sides in stage.named(node.who):
        changing_sides.name = name
    following = yield from belongings.join(_renaming(stage, {kind: name}), node)
    # An ally has no number, and a kind alone means the first of them who is standing.
    stage.world.others = {kind: stage.world.others[kind], **stage.world.others}
    return following


def read_leave(stage: Stage, text: str) -> Plan:
    node = _company(stage, "leave", text)
    if all(who.is_hero for who in stage.named(node.who)):
        raise Refusal(f'Nobody called "{text[:40]}" is here.')
    return plan(partial(belongings.join, stage, node))


def _company(stage: Stage, word: str, text: str) -> nodes.Join:
    text = as_a_script_names(stage, text)
    if not stage.adventure.vocabulary.cast.find(text):
        text = _kind(stage.adventure, word, _split_count(text)[0])
    node = free.compile_line(stage.adventure, word, text, common_first=True).node
    assert isinstance(node, nodes.Join)
    return node


def as_a_script_names(stage: Stage, text: str) -> str:
    """The same words, but with the bestiary's name and number for anyone whom they open with."""
    others = [who for who in stage.world.present if not who.is_hero]
    for who in sorted(others, key=lambda who: len(who.name), reverse=True):
        name = key(who.name)
        if f"{key(text)} ".startswith(f"{name} "):
            if name != who.kind and stage.named(who.id) != [who]:
                raise Refusal(f"{who.name} is out, and must wait until the fight is over.")
            return who.id.replace(",", "") + key(text).removeprefix(name)
    return text
