"""Every word that may follow an `@`. A new command is a line here, a node, and its runner."""

from solo.model.world import Character
from solo.rulebook.system import System
from solo.script.compile import branching, conditions, contests, decks, lines, menus, rolls
from solo.script.compile.context import Clause, Command

_GRADES = ("critical", "success", "failure", "fumble")
_BRANCH = "must directly follow its command, at the same depth"
_IN_A_FIGHT = "belongs directly inside a @fight"

GENERAL: dict[str, Command | Clause] = {
    "set": Command(lines.assign, holds_text=True),
    "ask": Command(lines.ask, holds_text=True),
    "give": Command(lines.transfer),
    "take": Command(lines.transfer),
    "call": Command(lines.call),
    "return": Command(lines.come_back),
    "join": Command(lines.join),
    "leave": Command(lines.join),
    "chapter": Command(lines.chapter),
    "note": Command(lines.clue, holds_text=True),
    "advance": Command(lines.advance),
    "end": Command(lines.end),
    "enter": Command(lines.enter),
    "stop": Command(lines.stop),
    "make": Command(conditions.make),
    "cure": Command(conditions.cure),
    "if": Command(
        branching.condition,
        has_body=True,
        branches=("elif", "else"),
        may_jump=True,
        holds_text=True,
    ),
    "once": Command(branching.once, has_body=True, may_jump=True),
    "roll": Command(rolls.roll, branches=("on", "else")),
    "draw": Command(decks.draw, branches=("else",)),
    "repeat": Command(menus.repeat, has_body=True),
    "shop": Command(menus.shop, has_body=True),
    "challenge": Command(contests.challenge, has_body=True, branches=("success", "failure")),
    "fight": Command(contests.fight, has_body=True, branches=("win", "lose", "flee")),
    "elif": Clause(_BRANCH, may_jump=True, holds_text=True),
    **dict.fromkeys(
        ("else", "on", "win", "lose", "flee", *_GRADES), Clause(_BRANCH, may_jump=True)
    ),
    "round": Clause(_IN_A_FIGHT, may_jump=True),
    "when": Clause(_IN_A_FIGHT, may_jump=True, holds_text=True),
    "each": Clause("belongs directly inside a @fight, or in a foe's definition", may_jump=True),
    "move": Clause("belongs in a foe's definition", holds_text=True),
    "use": Clause("belongs in an item's definition", may_jump=True),
    "card": Clause("belongs on the first line of a scene"),
    "was": Clause("belongs at the top level of a scene"),
}
"""Those of every rule system."""


def commands_of(rules: System[Character]) -> dict[str, Command | Clause]:
    checks = dict.fromkeys(rules.checks, Command(branching.check, branches=_GRADES))
    others = dict.fromkeys(rules.commands, Command(lines.system_command))
    return {**others, **checks, **GENERAL}
