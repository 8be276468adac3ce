"""Random legal heroes in random fights, for property tests."""

from tests.support.table import script

ATTRIBUTES = ("brutality", "brains", "cowardice", "dependability", "combat")
CONDITIONS = ("stunned", "exposed", "shielded", "hindered", "ailing")


def _habits(random):
    one, other, third = random.choices(CONDITIONS, k=3)
    habits = [
        "@move Lunge, every 3: It crouches.\n"
        f"  @if is(guarding)\n    @make Thug {one}\n  @else\n    @hurt",
        f"@on hit\n  @make {other} 2",
        f"@each round\n  @if round = 2\n    @make Thug {third}",
    ]
    return "\n".join(habit for habit in habits if random.random() < 0.5)


def _scores(random, points):
    cuts = [0, *sorted(random.sample(range(1, points), 4)), points]
    return "\n".join(f"{name}: {cuts[n + 1] - cuts[n]}" for n, name in enumerate(ATTRIBUTES))


def arena(random):
    big, small = random.choices(ATTRIBUTES, k=2)
    using = random.sample(("combat", "cowardice", "brutality"), random.randint(1, 3))
    terms = [
        f"using: {', '.join(using)}",
        "exchanges: 1",
        "modifier: -1 smoke",
        "@round 2\n    @enter Storm",
        "- Think @once\n    @check brains or dependability vs 8, helped by Friend",
        f"- Jeer @once @free\n    @make all {random.choice(CONDITIONS)} 2",
    ]
    fight = [
        "## Arena",
        "@join Friend" * random.randint(0, 1),
        f"@fight {random.choice(('Thug', 'Storm'))} x{random.randint(1, 3)}",
        *[f"  {term}" for term in terms if random.random() < 0.4],
        "@lose\n  @end lose: Lost\n@end win: Won",
    ]
    return script(
        f"## Hero: Champion\n{_scores(random, 40)}\ngadgets: big +4 {big}, small +2 {small}",
        f"## Foe: Thug\n{_scores(random, random.randint(10, 50))}\n\n{_habits(random)}",
        f"## Ally: Friend\n{_scores(random, 30)}",
        f"## Foe: Storm\nchallenge: {random.randint(2, 20)}\nfailures: {random.randint(0, 3)}",
        "\n".join(fight),
    )


def in_range(who):
    assert who.fights_with in who.scores
    assert len(set(who.met)) == len(who.met)
    for name, taken in who.failures.items():
        assert 1 <= taken <= who.allowed[name] + 1
