"""The characters and the small scenes that the tests of this system share."""

from tests.support.table import Table, adventure, script

MAGE = """
## Hero: Ysolde
strength: 2
agility: 3
drive: 3
wits: 3
senses: 3
presence: 2
size: 0
skills: mana gathering 5, fire 5, melee 3, dodge 3, lore 3, stealth 2, notice 2, flesh 2, ranged 2
arts: fire, flesh
meta: debt to Anselm 2
gear: staff
"""
"""15 hit points, 8 mana, defence 17, +6 with the staff and +8 with fire."""

ARCHMAGE = MAGE.replace("drive: 3", "drive: 15")
"""20 mana, and +20 with fire."""


def foe(name="Bandit", more="", kind="Foe"):
    """14 hit points, defence 13, +2 to hit, and knocked down by 8."""
    stats = "strength: 2\nagility: 2\ndrive: 2\nwits: 2\nsenses: 2\npresence: 2"
    return f"## {kind}: {name}\n{stats}\n{more}\n"


def text(*parts, front=""):
    return script(*parts, rules="2d10", front=front)


def book(*parts, front=""):
    return adventure(text(*parts, "## A\n@end win: Done", front=front))


def run(commands, hero=MAGE, more="", front=""):
    return Table(text(hero, more, f"## A\n{commands}\n@end win: Done", front=front))


def graded(command, before="", **rest):
    """A game whose ending is the grade of this command."""
    grades = ("critical", "success", "failure", "fumble")
    branches = "".join(f"@{grade}\n  @end win: {grade}\n" for grade in grades)
    return run(f"{before}\n{command}\n{branches}", **rest)


def fight(foes="Bandit", more=None, hero=MAGE, body="", before=""):
    """A fight at the hero's first turn, with everyone else to follow in the order written."""
    table = run(f"{before}\n@fight {foes}\n  {body}", hero, more or foe()).roll(20)
    while getattr(table.request, "why", "") == "initiative":
        table.roll(2)
    return table
