"""Random legal heroes in random fights."""

from solo.model.events import Ending
from solo.model.rolls import Roll
from solo.systems.action_dice.gear import ARMOURS, WEAPONS
from solo.systems.action_dice.sheet import PENALTIES
from solo.systems.action_dice.skills import FAMILIES, GROUPS, SKILLS, WEAPON_KINDS
from solo.systems.action_dice.spells import ATTACK_SPELLS, OTHER_SPELLS

SPELLS = [*[spell.name for spell in ATTACK_SPELLS], *OTHER_SPELLS, "salve"]
CONDITIONS = ["stunned", "exposed", "shielded", "hindered", "ailing"]


def _share(random, scores, names, points):
    for _ in range(points):
        name = random.choice([name for name in names if scores.get(name, 0) < 5])
        scores[name] = scores.get(name, 0) + 1


def _character(random, heading):
    attributes, skills = dict.fromkeys(GROUPS, 1), {}
    _share(random, attributes, list(GROUPS), 7)
    for group in GROUPS.values():
        _share(random, skills, group, 3)
    favourites = {random.choice(WEAPON_KINDS), random.choice(["magic", "dodge"]), "athletics"}
    _share(random, skills, sorted(favourites | set(random.sample(list(SKILLS), 3))), 11)
    gear = [w.name for w in random.sample(WEAPONS, 4) if w.skill in skills]
    gear += [armour.name for armour in random.sample(ARMOURS, random.randint(0, 2))]
    gear += random.sample(["shield", "pistol x2", "tonic", "knife"], random.randint(0, 2))
    ranks = [f"{name}{' old' * (name in FAMILIES)} {n}" for name, n in skills.items()]
    lines = [heading, *[f"{name}: {score}" for name, score in attributes.items()]]
    lines.append(f"skills: {', '.join(ranks)}")
    if spells := random.sample(SPELLS, skills.get("magic", 0)):
        lines.append(f"spells: {', '.join(spells)}")
    if gear:
        lines.append(f"gear: {', '.join(gear)}")
    if "Hero" not in heading:
        lines += [f"hp: {random.choice([1, 6, 12, 15, 25])}", f"karma: {random.choice([0, 0, 1])}"]
    return "\n".join(lines)


def _habits(random, name):
    lines = [f"immune: {random.choice(CONDITIONS)}"] * (random.random() < 0.2) + [""]
    if random.random() < 0.5:
        lines += [f"@move Haymaker, every {random.randint(2, 3)}: A fist goes back."]
        lines += ["  @if is(guarding)", f"    @make {name} exposed", "  @else"]
        lines += ["    @check dodge 15", "    @failure", "      @hurt 1d6"]
    if random.random() < 0.4:
        lines += ["@on hit", f"  @make {random.choice(CONDITIONS)} {random.randint(1, 2)}"]
    if random.random() < 0.2:
        lines += ["@each round", "  @if round < 5", f"    @heal {name} 1"]
    return "\n" + "\n".join(lines)


def arena(random):
    foes = ["Ruffian", "Brute", "Witch"][: random.randint(1, 3)]
    allies = ["Squire", "Hound"][: random.randint(0, 2)]
    body = [f"distance: {random.choice([1, 1, 4, 9, 15, 40])}"]
    body += ["modifier: -2 fog"] * (random.random() < 0.3)
    body += ["- Topple a shelf @once", "  @check athletics 11", "  @success", "    @hurt Ruffian 2"]
    body += ["@round 2", "  @enter Ruffian"] * (random.random() < 0.3)
    body += [
        "- Jeer @once @free",
        "  @check intimidation 13",
        "  @success",
        "    @make all exposed",
    ]
    body += ["- Throw sand @once", f"  @make Ruffian {random.choice(CONDITIONS)} 1d3"]
    body += ["@each round", "  @if round = 3", "    @cure"] * (random.random() < 0.3)
    fight = [
        "## Ring",
        *[f"@join {ally}" for ally in allies],
        f"@fight {', '.join(f'{foe} x{random.randint(1, 2)}' for foe in foes)}",
        *[f"  {line}" for line in body],
        "@win\n  @rest\n  @end win: Won\n@lose\n  @heal 2\n  @end lose: Lost",
    ]
    return "\n\n".join(
        [
            f"---\ntitle: Arena\nrules: 3d6\ndrain: {random.choice(['yes', 'no', 'shared'])}\n---",
            _character(random, "## Hero: Champion"),
            *[
                _character(random, f"## Foe: {name}") + _habits(random, name)
                for name in foes + allies
            ],
            "## Item: Tonic\n\n@use\n  @heal 1d6\n  @take tonic",
            "## Spell: Salve\nheal: 1d6+1",
            "\n".join(fight),
        ]
    )


def in_range(character):
    state = character.in_fight
    assert 0 <= character.hp <= character.max_hp
    assert min(character.karma, character.scars, state.dodge_points, state.counterspell_points) >= 0
    assert 0 <= state.guard_dice + state.check_dice <= 3
    assert all(0 <= n <= 6 for n in (*character.attributes.values(), *character.skills.values()))
    states = [injury for injury in character.injuries if injury not in PENALTIES]
    assert len(set(states)) == len(states)
    assert character.untreated or not character.relapses
    assert character.fate is None or character.hp == 0


def played(table, player):
    for _ in range(5_000):
        request = table.request
        if isinstance(request, Ending):
            return request
        for who in (table.hero, *table.world.others.values()):
            in_range(who)
        rolling = isinstance(request, Roll)
        table.send(player.roll(request) if rolling else player.choose(request, table.world))
    raise AssertionError("the fight has stalled")
