"""Characters and scenes for the tests of Twelve Phases."""

from solo.model.rolls import Roll
from tests.support.table import Table, adventure, script

AVERAGE = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)

ROGUE = {
    "class": "rogue",
    "level": 1,
    "str": 12,
    "dex": 16,
    "con": 14,
    "int": 14,
    "wis": 14,
    "cha": 13,
    "skills": "stealth 10, spot 6, search 6, climb 6, disable device 6, bluff 6, listen 4",
    "profession": "spot +2, listen +2",
    "feats": "weapon finesse, dodge",
    "gear": "rapier, leather armour",
}
FIGHTER = {"class": "fighter", "str": 14, "gear": "longsword"}
"""+3 to hit for d8+2, armour class 10, 10 hit points, phases 6 and 12."""
BARD = {"class": "bard", "skills": "perform 3"}
POST = {"hp": 100, "ac": 13, "speed": 0, "attack": 0, "damage": 1}
"""A foe who acts once a round, last."""

SPELLS = """
## Spell: Arc
classes: wizard, sorcerer
uses: 2
damage: 2d6
save: reflex half

## Spell: Knit
classes: cleric, druid, bard
heal: 1d8+1
"""


def block(heading, lines=(), **more):
    fields = {**AVERAGE, **dict(lines), **{k.replace("_", " "): v for k, v in more.items()}}
    return "\n".join([f"## {heading}", *[f"{k}: {v}" for k, v in fields.items() if v is not None]])


def text(hero, scene, *parts):
    return script(block("Hero: Isaude", hero), *parts, f"## A\n{scene}\n- Wait -> A", rules="d20")


def play(hero, scene="", *parts):
    return Table(text(hero, scene, *parts))


def fight(hero=FIGHTER, *parts, foes="Post", before="", body="", after="", **foe):
    scene = f"{before}\n@fight {foes}\n{body}\n{after}"
    return play(hero, scene, block("Foe: Post", POST, **foe), *parts)


def faults(hero, *parts):
    book = adventure(text(hero, "", *parts))
    return list(book.rules.broken_rules(book.cast["isaude"]))


def sheet(table):
    sections = table.adventure.rules.sheet(table.hero)
    return {label: value for section in sections for label, value in section.rows}


def read(table, *names):
    return [table.adventure.rules.readers[name](table.hero) for name in names]


def take(table, number):
    return table.send(next(o for o in table.request.offers if o.words == f"take {number}"))


def foes_miss(table):
    while isinstance(table.request, Roll) and table.request.who:
        table.roll(2)
    return table


def miss(table):
    """The hero attacks and misses, and so does everyone until the hero's next action."""
    return foes_miss(table.choose("Attack").roll(2))


def moment(table):
    return table.world.fight.round, table.world.fight.turn.phase
