"""Characters and small games for the Percentile tests."""

from tests.support.table import Table, script

SCORES = {
    "strength": 47,
    "toughness": 45,
    "agility": 28,
    "intelligence": 21,
    "willpower": 33,
    "fellowship": 22,
}
SKILLS = "athletics 3, weapon skill 3, resilience 3, intimidate 3"


def block(heading, fields):
    lines = [f"{name.replace('_', ' ')}: {value}" for name, value in fields.items() if value != ""]
    return "\n".join([f"## {heading}", *lines, ""])


def hero(**changes):
    """An ogre who keeps the creation rules, unless the changes break them."""
    fields = {"race": "ogre", **SCORES, "skills": SKILLS, "specialisations": "climbing"}
    return block("Hero: Borka", fields | {"gear": "great weapon, meat x6"} | changes)


def foe(name="Bandit", **changes):
    """30 in everything: attacks at 30 for 6, soaks 3, and has a wound threshold of 12."""
    fields = dict.fromkeys(SCORES, 30) | {"skills": "weapon skill 2", "gear": "hand weapon"}
    return block(f"Foe: {name}", fields | changes)


def text(commands, *blocks, front="", **changes):
    scene = f"## A\n{commands}\n- Stop\n@end win: Done"
    return script(hero(**changes), *blocks, scene, rules="d100", front=front)


def play(commands, *blocks, front="", **changes):
    return Table(text(commands, *blocks, front=front, **changes))


def target(form, *blocks, before="", **changes):
    return play(f"{before}\n@check {form}", *blocks, **changes).request.needs
