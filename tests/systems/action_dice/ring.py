"""Characters and fights for these tests. Each figure can be changed by a keyword."""

from solo.script import loader
from solo.systems import SYSTEMS
from tests.support.table import Table, script

HERO = {
    "body": 4,
    "mind": 3,
    "social": 3,
    "skills": "blades 4, dodge 3, stealth 2, perception 2, medicine 1, bluff 3",
    "karma": 0,
    "gear": "longsword",
}
"""Attacks at +8. Defences 17 and 13."""
MAGE = {"mind": 5, "body": 2, "skills": "magic wild 4", "gear": "twig"}
"""Casts at +9. Defences 12 and 19."""
OAF = {"body": 3, "mind": 2, "social": 1, "skills": "dodge 2"}
"""Attacks at +3, and only ever with all three dice. Defences 15 and 12."""
ALL_OUT = " at "
"""Picks the first line of a fight's menu: an attack with all the dice that are left."""


def block(heading, figures):
    lines = [f"{name.replace('_', ' ')}: {value}" for name, value in figures.items()]
    return "\n".join([f"## {heading}", *lines, ""])


def book(scene, foe=None, ally=None, front="", extra="", rules="3d6", **hero):
    return script(
        block("Hero: Ada", HERO | hero),
        block("Foe: Oaf", OAF | (foe or {})),
        block("Ally: Pal", OAF | (ally or {})),
        extra,
        f"## A\n{scene}\n- Wait -> A\n- Stop\n  @end win: Done",
        rules=rules,
        front=front,
    )


def under_these_rules(text):
    return loader.playable({"test.md": text}, SYSTEMS, "3d6")


def story(scene, **figures):
    return Table(under_these_rules(book(scene, **figures)))


def fight(foes="Oaf", terms=(), before="", after="@lose\n  Down.", first=True, **figures):
    """A fight in which the initiative has been rolled."""
    body = "".join(f"  {line}\n" for line in terms)
    table = story(f"{before}\n@fight {foes}\n{body}{after}", **figures)
    table.roll(18 if first else 3)
    while getattr(table.request, "why", "") == "Perception":
        table.roll(3 if first else 18)
    return table


def attack(table, weapon, dice="Three dice", at=()):
    """Attack the long way, through the last line of the menu."""
    table.choose("Another split").choose(f"attack {weapon}")
    for name in at:
        table.choose(name)
    return table.choose(dice)


def guard(table, total=3):
    return table.choose("Another split").choose("guard").choose("Three dice").roll(total)
