"""The conditions that all systems share, as a script lays, reads and ends them."""

import pytest

from tests.support.brawl import MISS, Brawl, book, troll
from tests.support.table import Table, diagnostics, script
from tests.systems.percentile.cast import hero


def trick(lines, **parts):
    body = "- Trick\n" + "".join(f"  {line}\n" for line in lines.splitlines())
    return Brawl(parts.pop("foe", troll()), body=body, **parts)


@pytest.mark.parametrize("hero_first", [True, False])
@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_a_stunned_foe_loses_a_turn_for_each_round(hero_first, rounds):
    fight = trick(f"@make Troll stunned {rounds}", hero_first=hero_first)
    fight.rollers.clear()
    fight.turn("Trick")
    for _ in range(3):
        fight.turn()
    assert fight.rollers.count("Troll") == 4 - rounds


def steps(roll):
    """What conditions add to a roll, in d100's steps of 10."""
    named = ("exposed", "shielded", "hindered")
    return sum(term.value for term in roll.terms if term.label.endswith(named)) / 10


@pytest.mark.parametrize("hero_first", [True, False])
def test_whoever_exposes_a_foe_has_one_blow_at_it(hero_first):
    fight = trick("@make Troll exposed", hero_first=hero_first)
    fight.turn("Trick")
    assert steps(fight.choose("Attack").request) == 2
    assert steps(fight.misses().choose("Attack").request) == 0


@pytest.mark.parametrize(
    ("line", "added"),
    [("Troll hindered", -2), ("shielded", -2), ("exposed", 2), ("Troll exposed", 0)],
)
def test_two_steps_on_a_foes_next_attack_and_no_later_one(line, added):
    fight = trick(f"@make {line}")
    assert steps(fight.choose("Trick").request) == added
    assert steps(fight.misses().choose("Attack").roll(MISS).request) == 0


def test_a_condition_that_can_do_no_more_is_not_shown():
    fight = trick("@make Troll hindered")
    fight.turn("Trick")
    assert fight.conditions("Troll") == []


def test_ailing_harms_once_a_round():
    fight = trick("@make Troll ailing 2, poisoned")
    shown = "".join([fight.turn("Trick"), fight.turn(), fight.turn()])
    assert shown.count("Troll is still poisoned") == 2
    assert fight.other("Troll").hp < 40


def test_rounds_may_be_rolled_and_a_label_is_shown():
    fight = trick("@make stunned 1d3, paralysed").choose("Trick").roll(2, dice="d3").misses()
    assert "You are paralysed (stunned) for 2 rounds." in fight.text
    assert fight.rollers == ["Troll"] * 3


def test_an_immune_foe_is_untouched_and_no_die_is_thrown():
    fight = trick("@make Troll stunned 1d3", foe=troll(immune="stunned, ailing"))
    assert "Troll cannot be stunned." in fight.turn("Trick")
    assert fight.rollers == ["Troll"]


@pytest.mark.parametrize(
    ("name", "struck"),
    [("all", [1, 2, 3]), ("Troll 2", [2]), ("troll", [1]), ("Troll 7", [])],
)
def test_whom_a_name_means(name, struck):
    fight = trick(f"@make {name} exposed 2\n@hurt {name} 3", foes="Troll x3")
    fight.turn("Trick")
    for number in (1, 2, 3):
        state = fight.conditions(f"Troll {number}"), fight.other(f"Troll {number}").hp
        assert state == ((["exposed"], 37) if number in struck else ([], 40))


@pytest.mark.parametrize(
    ("line", "left"),
    [("Troll 2", [38, 40]), ("Troll 2 + 1", [37, 40]), ("Troll 2 -1", [39, 40])],
)
def test_a_number_that_can_be_the_amount_is_the_amount(line, left):
    fight = trick(f"@hurt {line}", foes="Troll x2")
    fight.turn("Trick")
    assert [foe.hp for foe in fight.world.others.values()] == left


def test_an_adventure_keeps_its_own_all_and_round():
    fight = trick("@hurt all\nRound {round}.", before="@set all = 4\n@set round = 9")
    assert "Round 9." in fight.turn("Trick")
    assert (fight.hero.hp, fight.other("Troll").hp) == (46, 40)


@pytest.mark.parametrize(
    ("cure", "left"), [("", []), ("hindered", ["exposed"]), ("Troll", ["exposed", "hindered"])]
)
def test_cure(cure, left):
    fight = trick(f"@make exposed 3\n@make hindered 3\n@cure {cure}")
    fight.turn("Trick")
    assert fight.conditions() == left


def test_a_script_reads_them():
    reading = "{is(exposed)} {is(Troll 2, exposed)} {is(all, exposed)} {is(guarding)} {round}"
    fight = trick(f"@make Troll 2 exposed\n{reading}", foes="Troll x2")
    fight.turn()
    assert "false true false false 2" in fight.turn("Trick")


def test_the_end_of_a_fight_ends_them():
    fight = trick("@make hindered 9\n@stop win")
    fight.turn("Trick")
    assert (fight.labels, fight.conditions()) == (["Stop"], [])


def test_outside_a_fight_each_check_is_a_round():
    scene = "## A\n@make hindered 2\n" + "@check strength\n" * 3 + "@end win: Done"
    table, needs = Table(script(hero(), scene, rules="d100")), []
    for _ in range(3):
        needs.append(table.request.needs)
        table.roll(20)
    assert [needs[2] - one for one in needs] == [20, 20, 0]


def test_one_that_is_left_over_goes_into_the_next_fight():
    fight = Brawl(troll(), before="@make hindered")
    assert fight.conditions() == ["hindered"]
    fight.turn()
    assert fight.conditions() == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("@make stuned", 'Did you mean "stunned"'),
        ("@make Trol stunned", 'Did you mean "Troll"'),
        ("@make Troll", "needs a condition"),
        ("@make Troll frozen", "The conditions are stunned"),
        ("@cure Troll stunned 2", "means nothing after @cure"),
        ("@if is(Troll, prone) -> A", "condition"),
        ("@if is(Ogre, stunned) -> A", 'Nobody is called "Ogre"'),
        ("@join all", "one ally"),
    ],
)
def test_mistakes(line, words):
    (found,) = diagnostics(book(troll(), body=f"- Trick\n  {line}"))
    assert words in found.message


def test_a_condition_that_adds_nothing_is_not_announced_afresh():
    fight = trick("@make Troll hindered 2\n@make Troll hindered\n@make Troll hindered 3")
    said = [line.text for line in fight.choose("Trick").lines if "hindered" in line.text]
    assert said[:3] == [
        "Troll is hindered for 2 rounds.",
        "Troll is already hindered.",
        "Troll is hindered for 3 rounds.",
    ]


@pytest.mark.parametrize(
    ("line", "said"),
    [("@hurt Troll d2-1", "No harm is done."), ("@heal d2-1", "Nothing is healed.")],
)
def test_dice_that_come_to_nothing_are_said_to(line, said):
    fight = trick(f"@hurt 5\n{line}").choose("Trick").roll(1)
    assert said in [line.text for line in fight.lines]
