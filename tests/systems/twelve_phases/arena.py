"""Random legal heroes in random fights, for property tests."""

import random

from solo.systems.twelve_phases.classes import CLASSES
from solo.systems.twelve_phases.gear import ARMOURS, WEAPONS
from solo.systems.twelve_phases.skills import ABILITIES
from solo.systems.twelve_phases.spell_list import STANDARD
from solo.systems.twelve_phases.tables import LOCATIONS
from tests.support.table import script

_SPELLS = """
## Spell: Arc
classes: sorcerer, wizard, druid
uses: 3
damage: 2d4+1
save: reflex half

## Spell: Dread
classes: bard, cleric, wizard
uses: 2
damage: 1d8
save: will negates

## Spell: Needle
classes: sorcerer
damage: 3

## Spell: Knit
classes: bard, cleric, druid
uses: 2
heal: 1d8+1
"""
_CONDITIONS = ["stunned", "exposed", "shielded", "hindered", "ailing"]
_OPEN_FEATS = ["toughness", "improved initiative", "weapon finesse", "iron will", "alertness"]


def _gear(random):
    gear = random.sample(sorted(WEAPONS), random.randint(0, 3))
    return ", ".join(gear + random.sample(sorted(ARMOURS), random.randint(0, 2)))


def _block(heading, lines):
    return "\n".join([f"## {heading}", *[f"{k}: {v}" for k, v in lines.items() if v != ""]])


def _hero(random):
    name = random.choice(sorted(CLASSES))
    scores = dict.fromkeys(ABILITIES, 3)
    for _ in range(83 - 18):
        scores[random.choice([a for a in scores if scores[a] < 18])] += 1
    feats = [*_OPEN_FEATS, *["dodge"] * (scores["dex"] > 12)]
    feats += ["power attack"] * (scores["str"] > 12)
    feats += ["two-weapon fighting"] * (scores["dex"] > 14)
    feats += ["combat expertise"] * (scores["int"] > 12)
    skill = random.choice(CLASSES[name].skills)
    lines = {
        "class": name,
        **scores,
        "skills": f"{skill} {random.randint(1, 8)}",
        "profession": f"{skill} +3",
        "feats": ", ".join(random.sample(feats, 2)),
        "favoured enemy": "animal" * (name == "ranger"),
        "gear": _gear(random),
    }
    return _block("Hero: Hero", lines), skill


def _other(random, heading):
    def sometimes(value):
        return value if random.random() < 0.3 else ""

    lines = {
        "class": random.choice(["", "", *sorted(CLASSES)]),
        "level": random.randint(1, 3),
        **{ability: random.randint(3, 18) for ability in ABILITIES},
        "feats": sometimes("dodge, power attack, melee combat focus, cleave, rapid shot"),
        "gear": _gear(random),
        "type": sometimes(random.choice(["animal", "ooze", "undead"])),
        "spells": sometimes(", ".join(random.sample(sorted(STANDARD), 2))),
        "damage reduction": sometimes(random.randint(0, 1)),
        "steady": sometimes("yes"),
        "hp": sometimes(random.randint(1, 20)),
        "ac": sometimes(random.randint(5, 20)),
        "attack": sometimes(random.randint(-2, 6)),
        "damage": sometimes(random.choice(["1", "1d4-1", "2d4+1"])),
        "speed": sometimes(random.randint(0, 14)),
        "initiative": sometimes(random.randint(-13, 13)),
        "legs": sometimes(random.choice([0, 4])),
        "immune": sometimes(random.choice(_CONDITIONS)),
    }
    return _block(heading, lines)


def _habits(random):
    habits = [
        f"@move Lunge, every {random.randint(2, 3)}: It crouches.\n"
        "  @if is(guarding)\n    @make Brute exposed\n"
        f"  @else\n    @hurt 1d4\n    @make {random.choice(_CONDITIONS)}",
        f"@on hit\n  @make {random.choice(_CONDITIONS[1:])} 1d2",
        f"@each round\n  @make Brute {random.choice(_CONDITIONS[1:])}",
    ]
    return "\n".join(["", "", *random.sample(habits, random.randint(0, 3))])


def arena(random: random.Random) -> str:
    hero, skill = _hero(random)
    scene = ["## Arena", f"@level {random.choice([0, 0, 1, 4, 11, 19])}"]
    scene += ["@advance"] * random.choice([0, 0, 3, 10])
    scene += ["@join Friend"] * random.randint(0, 1)
    scene += [f"@fight Brute x{random.randint(1, 3)}{', Rival' * random.randint(0, 1)}"]
    scene += [f"  modifier: {random.randint(-3, 3):+} footing"]
    scene += ["  - Try a trick @once", f"    @check {skill} 12"]
    scene += ["  - Jeer @free @once", f"    @make all {random.choice(_CONDITIONS)} 2"]
    scene += ["  @round 2", "    @enter Rival"] * random.randint(0, 1)
    scene += ["@win", "  @end win: Won", "@lose", "  @end lose: Lost"]
    others = [_other(random, name) for name in ("Foe: Brute", "Foe: Rival", "Ally: Friend")]
    others[0] += _habits(random)
    return script(hero, *others, _SPELLS, "\n".join(scene), rules="d20")


def in_range(character) -> None:
    assert 0 <= character.hp <= character.max_hp
    assert 1 <= character.level <= 20
    assert all(3 <= score <= 18 for score in character.scores.values())
    assert character.speed >= 0
    assert all(count >= 0 for count in (*character.ranks.values(), *character.experience.values()))
    assert all(1 <= count <= 7 for count in character.spells_cast.values())
    assert all(1 <= used <= character.powers[one] for one, used in character.powers_used.items())
    assert len(set(character.wounds)) == len(character.wounds)
    assert set(character.wounds) <= set(LOCATIONS)
    assert len(set(character.in_fight.dropped)) == len(character.in_fight.dropped)
