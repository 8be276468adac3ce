"""Random legal heroes in random fights, for property tests."""

from tests.support.table import script
from tests.systems.percentile.cast import SCORES, block

FIGURES = {
    "man": (20, 20, 20, 20, 20, 20),
    "ostlander": (20, 20, 20, 20, 20, 20),
    "dwarf": (30, 30, 20, 20, 20, 20),
    "halfling": (10, 20, 30, 20, 20, 30),
    "high elf": (20, 20, 30, 30, 20, 20),
    "wood elf": (20, 20, 30, 20, 30, 20),
    "ogre": (30, 30, 20, 10, 20, 10),
}
WEAPONS = ("dagger", "hand weapon", "spear", "great weapon", "sling", "bow", "crossbow")
SKILLS = ("weapon skill", "ballistic skill", "discipline", "athletics", "observation", "charm")
CONDITIONS = ("stunned", "exposed", "shielded", "hindered", "ailing")


def _gear(random):
    armour = random.sample(("leather", "mail armour", "plate"), random.randint(0, 2))
    meat = [f"meat x{random.randint(1, 4)}"] * random.randint(0, 1)
    return ", ".join(random.sample(WEAPONS, random.randint(0, 3)) + armour + meat)


def _hero(random):
    race = random.choice(list(FIGURES))
    fields = {}
    for index, (name, figure) in enumerate(zip(SCORES, FIGURES[race], strict=True)):
        dice = 3 if race == "ogre" and index < 2 else 2
        fields[name] = figure + sum(random.randint(1, 10) for _ in range(dice))
    for name in random.choices(list(SCORES), k=2 if race == "ostlander" else 0):
        fields[name] += 5
    raised = random.sample(SKILLS * 2, 8) + ["stealth"] * (race == "halfling")
    fields["skills"] = ", ".join(f"{s} {1 + raised.count(s)}" for s in dict.fromkeys(raised))
    fields |= {"race": race, "specialisations": random.choice(WEAPONS), "gear": _gear(random)}
    return block("Hero: Champion", fields)


def _other(random, name):
    fields = {score: random.randint(1, random.choice((25, 40, 40, 100))) for score in SCORES}
    fields["skills"] = ", ".join(f"{skill} {random.randint(1, 5)}" for skill in SKILLS[:3])
    fields |= {"race": random.choice(list(FIGURES)), "gear": _gear(random)}
    extras = {"fear": 3, "terror": 2, "chaos": "yes", "hp": 5, "soak": 9, "damage": 4, "armour": 2}
    extras["immune"] = random.choice(CONDITIONS)
    fields |= dict(random.sample(list(extras.items()), 2))
    return "\n".join([block(f"Foe: {name}", fields), *_habits(random, name)])


def _habits(random, name):
    habits = [
        f"@move Lunge, every {random.randint(2, 3)}: It crouches.\n"
        f"  @if is(guarding)\n    @make {name} exposed\n  @else\n    @hurt 1d4",
        f"@on hit\n  @make {random.choice(CONDITIONS[1:])} 2",
        f"@each round\n  @if round = 2\n    @make {name} {random.choice(CONDITIONS)}",
    ]
    return [habit for habit in habits if random.random() < 0.3]


def arena(random):
    others = [_other(random, name) for name in ("Brute", "Lurker", "Friend")]
    before = ["@join Friend", "@hours 2", "@terror 2", "@corrupt 9", "@hurt 1d4", "@stress 3"]
    before.append(f"@make {random.choice(CONDITIONS)} 2")
    terms = [
        f"- Shout @once @free\n    @make all {random.choice(CONDITIONS)} 1d3",
        "modifier: -30 darkness",
        "@round 2\n    @enter Lurker",
        "@round 3\n    @hours 9",
        "@round 4\n    @give meat x3",
        "- Taunt them @once\n    @check fellowship + intimidate, opposed by Brute",
    ]
    lines = [
        "## Arena",
        *[line for line in before if random.random() < 0.5],
        f"@fight Brute x{random.randint(1, 3)}{random.choice(('', ', Lurker'))}",
        *[f"  {term}" for term in terms if random.random() < 0.4],
        "@win\n  @end win: Won\n@lose\n  @end lose: Lost",
    ]
    return script(_hero(random), *others, "\n".join(lines), rules="d100")


def in_range(character):
    assert 0 <= character.hp <= character.max_hp
    assert all(1 <= score <= 100 for score in character.scores.values())
    assert all(1 <= rank <= 5 for rank in character.skills.values())
    assert 0 <= character.corruption <= character.corruption_threshold
    assert min(character.stress, character.mutations, character.missed_meals) >= 0
    assert character.race == "ogre" or not (character.missed_meals or character.collapsed)
    assert all(stack.count > 0 for stack in character.pack.values())
