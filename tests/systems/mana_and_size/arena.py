"""Random legal heroes in random fights."""

import random

from solo.systems.mana_and_size.spells import ARTS

STATS = ("strength", "agility", "drive", "wits", "senses", "presence")
WEAPONS = ("knife", "staff", "club", "sword", "spear", "bow", "axe", "greatsword", "cleaver")
ITEMS = """
## Item: Cleaver
like: axe
attack: -1
critical: 18-20
botch: 2-4
multiplier: 3

## Item: Tonic

@use
  @heal 1d10
  @set mana += 2
  @take tonic

## Spell: Glass
heals: yes
hex: exposed, glazed
"""
CONDITIONS = ("stunned", "exposed", "shielded", "hindered", "ailing")
HABITS = (
    "@move Pounce, every 2: It crouches.\n  @if is(guarding)\n    @make Second exposed\n"
    "  @else\n    @hurt 1d6\n    @make stunned",
    "@on hit\n  @make hindered 2, winded",
    "@each round\n  @if round = 2\n    @make ailing 1d3",
)


def _spend(random, scores, price):
    """Raise scores at random for as long as 60 points allow."""
    for name in random.choices(list(scores), k=60):
        raised = scores | {name: scores[name] + 1}
        if raised[name] <= 5 and sum(price * n * (n + 1) // 2 for n in raised.values()) <= 60:
            scores = raised
    return scores


def _character(random, heading):
    arts = random.sample([*ARTS, "glass"], random.choice((0, 0, 1, 3)))
    magic = dict.fromkeys(["mana gathering", *arts] if arts else (), 1)
    skills = _spend(random, {"melee": 0, "ranged": 0, "dodge": 0} | magic, 1)
    gear = random.sample(WEAPONS, random.randint(0, 2))
    gear += random.sample(("leather", "mail", "plate armour", "tonic"), random.randint(0, 2))
    lines = {
        **_spend(random, dict.fromkeys(STATS, 1), 2),
        "size": random.choice((-2, 0, 2)),
        "skills": ", ".join(f"{name} {rating}" for name, rating in skills.items()),
        "arts": ", ".join(arts),
        "meta": f"old grudge {random.randint(1, 3)}",
        "gear": ", ".join(gear),
    }
    return "\n".join([f"## {heading}", *[f"{k}: {v}" for k, v in lines.items() if v != ""], ""])


def arena(random: random.Random) -> str:
    terms = (
        "modifier: -2 smoke",
        f"{random.choice(('with', 'against'))}: old grudge",
        "- Leap the rail @once\n    @check agility + athletics 14, unhurried 2\n    @failure\n"
        "      @fall 1d10",
        "- Scorch the ropes @once\n    @cast fire minor, hidden",
        "@round 3\n    @enter Second",
        f"- Throw sand @once\n    @make all {random.choice(CONDITIONS)} 2",
        "- Jeer @once @free\n    @check presence 12\n    @success\n      @make First exposed",
    )
    body = [f"  {term}" for term in terms if random.random() < 0.4]
    return "\n".join(
        [
            f"---\ntitle: Arena\nrules: 2d10\npatience: {random.choice(('bonus', 'dice'))}\n---",
            *[_character(random, heading) for heading in ("Hero: One", "Ally: Pal", "Foe: First")],
            _character(random, "Foe: Second") + f"immune: {random.choice(CONDITIONS)}\n",
            *random.sample(HABITS, random.randint(0, 3)),
            ITEMS,
            "## Arena",
            "@join Pal" * random.randint(0, 1),
            f"@fight First x{random.randint(1, 3)}{', Second' * random.randint(0, 1)}",
            *body,
            "@win\n  @end win: Won\n@lose\n  @end lose: Lost",
        ]
    )


def in_range(character) -> None:
    assert 0 <= character.hp <= character.max_hp
    assert 0 <= character.mana <= character.mana_limit
    assert all(1 <= score <= 5 for score in character.stats.values())
    assert all(0 <= rating <= 5 for rating in character.skills.values())
    assert not (character.down and character.prepared)
