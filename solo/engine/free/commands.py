"""The commands of free play. Reading a line, help and completion come from the one table."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from solo.engine.free import challenges, fights, lists, oracle, rules, scenes, tables
from solo.engine.free.plans import CLOSE, Plan
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.world import Character
from solo.rulebook.system import System
from solo.text.names import key

QUESTION_MARKS = ("?", "?!", "？")


class FreeCommand(Struct, frozen=True):
    read: Callable[[Stage, str], Plan]
    """Reads what follows the word, or raises `Refusal`. It changes nothing."""
    takes_any_words: bool = False
    """If so, a sentence that opens with its word would read as the command."""
    in_a_fight: bool = True
    """Whether it can be used at a fight's menu, where it takes nothing of the hero's turn."""


_GENERAL = {
    "ask": FreeCommand(oracle.read_ask, takes_any_words=True),
    "check": FreeCommand(rules.read_check, in_a_fight=False),
    "challenge": FreeCommand(challenges.read_challenge, takes_any_words=True, in_a_fight=False),
    "fight": FreeCommand(fights.read_fight),
    "roll": FreeCommand(tables.read_roll),
    "idea": FreeCommand(partial(tables.read_prompt, "idea", "idea")),
    "npc": FreeCommand(partial(tables.read_prompt, "npc", "npc")),
    "place": FreeCommand(partial(tables.read_prompt, "place", "location")),
    "twist": FreeCommand(oracle.read_twist),
    "scene": FreeCommand(scenes.read_scene, takes_any_words=True, in_a_fight=False),
    "thread": FreeCommand(lists.read_thread, takes_any_words=True),
    "who": FreeCommand(lists.read_who, takes_any_words=True),
    "clock": FreeCommand(lists.read_clock, takes_any_words=True),
    "tick": FreeCommand(lists.read_tick),
    "give": FreeCommand(rules.read_give, takes_any_words=True),
    "take": FreeCommand(rules.read_take),
    "join": FreeCommand(fights.read_join),
    "leave": FreeCommand(fights.read_leave),
    "advance": FreeCommand(partial(rules.read_command, "advance"), in_a_fight=False),
    "cast": FreeCommand(rules.read_cast, in_a_fight=False),
    "title": FreeCommand(scenes.read_title, takes_any_words=True),
    "end": FreeCommand(scenes.read_end, takes_any_words=True),
}


def table(system: System[Character]) -> dict[str, FreeCommand]:
    """The commands by name, with the rule system's own."""
    own = {}
    for word in system.checks:
        own[word] = FreeCommand(partial(rules.read_own_check, word), in_a_fight=False)
    for word in system.commands:
        own[word] = FreeCommand(
            partial(rules.read_command, word), in_a_fight=word in ("hurt", "heal")
        )
    return own | _GENERAL


def is_question(text: str) -> bool:
    return text.endswith(QUESTION_MARKS) and any(map(str.isalnum, text))


def is_only_a_question(text: str) -> bool:
    """A question that follows a command, as in "thread Who paid him?", is that command's."""
    word = text.partition(" ")[0]
    return is_question(text) and word not in ("ask", "thread", "scene", "title", "end")


def read(stage: Stage, text: str) -> Plan:
    """Read a question, or a line that opens with a command's word."""
    word, _, rest = text.partition(" ")
    name = key(word)
    command = table(stage.rules).get(name)
    gives_odds = name == "ask" and key(rest.partition(" ")[0]) in oracle.ODDS
    if is_only_a_question(text) and not gives_odds:
        return oracle.read_question(stage, text)
    if command is None:
        raise Refusal(f'There is no command "{word[:40]}".')
    if rest and command.takes_any_words and word != name and not gives_odds:
        raise Refusal(f'To mean that, write "{name}" in small letters.')
    if stage.world.fight and not command.in_a_fight:
        raise Refusal(f"{name} must wait until the fight is over.")
    return command.read(stage, rest)


def has_own_words(text: str) -> bool:
    """Whether a command has more in it than the rules' words, and so is worth keeping if undone."""
    word, _, rest = text.partition(" ")
    command = _GENERAL.get(key(word))
    if rest.partition(" ")[0] == CLOSE:
        return False
    is_worded = key(word) == "cast" or (command is not None and command.takes_any_words)
    return is_question(text) or (is_worded and bool(rest))
