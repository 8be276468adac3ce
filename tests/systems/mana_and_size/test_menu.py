"""The hero's menu, and what the screen is told of a turn."""

import pytest

from tests.systems.mana_and_size.people import ARCHMAGE, MAGE, fight, foe

FIGHTER = foe("Hild", "skills: melee 4\ngear: knife, sword", "Hero")
MORE = "Another action or target..."


def headlines(table):
    return [line.text for line in table.lines if line.kind == "headline"]


def test_a_mages_lines_are_aimed_at_one_foe():
    assert fight("Bandit x2", before="@hurt 1", body="- Shout").labels == [
        "Attack Bandit 1 with staff",
        "Guard",
        "Cast minor fire at Bandit 1",
        "Cast major fire at Bandit 1",
        "Hex Bandit 1 with minor fire",
        "Heal yourself with minor flesh",
        "Shout",
        "Turn to Bandit 2",
        MORE,
    ]


def test_a_fighter_has_a_line_for_each_weapon_and_foe_however_hurt_they_are():
    table = fight("Bandit x2", hero=FIGHTER)
    before = table.labels
    attacks = [f"Attack Bandit {n} with {arm}" for arm in ("sword", "knife") for n in (1, 2)]
    assert before == [*attacks, "Guard", MORE]
    assert table.choose("Bandit 2 with sword").roll(10, 3, 3).labels == before


def test_turning_to_a_foe_costs_nothing_and_moves_no_line():
    table = fight("Bandit x2")
    before = table.labels
    table.choose("Turn to")
    assert table.labels[:5] == [label.replace("1", "2") for label in before[:5]]
    assert (table.request.kind, table.world.fight.round) == ("fight", 1)


def test_the_menu_follows_the_foe_last_attacked_until_that_one_is_out():
    table = fight("Bandit x3", foe(more="hp: 8"))
    table.choose("Attack Bandit 3 with staff").roll(10, 3, 3, 3)
    assert table.labels[0] == "Attack Bandit 3 with staff"
    assert table.choose("staff").roll(10, 3, 3).labels[0] == "Attack Bandit 1 with staff"


def test_gathering_takes_the_place_of_a_spell_that_there_is_no_mana_for():
    full, low = fight().labels, fight(before="@set mana = 2").labels
    assert low == [*full[:3], "Gather mana", *full[4:]]
    assert fight(before="@set mana = 0").labels == [*full[:2], "Gather mana", MORE]


def test_in_a_crowd_the_menu_is_short_and_every_target_is_within_reach():
    table = fight("Bandit x99", hero=FIGHTER)
    assert len(table.labels) == 5
    assert table.choose(MORE).choose("Back").request.kind == "fight"
    table.choose(MORE).choose("attack unarmed").choose("Attack Bandit 57 unarmed").roll(12)
    assert table.other("Bandit 57").hp == 12


def test_every_action_can_be_named_and_a_spells_plain_use_comes_first():
    table = fight("Bandit x2", hero=ARCHMAGE, before="@hurt 1\n@set mana = 19")
    named = table.request.unlisted()
    keys = [action.key for action in named]
    assert len(set(keys)) == len(keys)
    assert all(action.kind and action.name for action in named)
    assert {option.key for option in table.request.options} - set(keys) == {"turn", "more"}
    same = [one for one in named if (one.name, one.target) == ("minor fire", "bandit, 2")]
    assert [one.plain for one in same] == [True, False]


@pytest.mark.parametrize(
    ("more", "detail"),
    [("", "9 damage, knocks down"), ("hp: 9", "9 damage"), ("gear: mail", "7 damage")],
)
def test_a_line_says_when_a_hit_would_knock_down(more, detail):
    assert fight(more=foe(more=more)).option("major fire").detail == f"3 mana, {detail}"


@pytest.mark.parametrize(
    ("action", "natural", "said"),
    [
        ("staff", 2, "You botch the attack, and will lose a turn."),
        ("staff", 6, "You miss Bandit."),
        ("staff", 7, "You hit Bandit."),
        ("staff", 17, "You hit Bandit. Critical!"),
        ("minor fire", 4, "Your minor fire misses Bandit."),
        ("Hex", 4, "Your minor fire does not take hold."),
        ("Heal", 4, "Your minor flesh heals nobody."),
        ("gather", 7, "You gather 2 mana: 7/8."),
    ],
)
def test_each_action_has_one_headline(action, natural, said):
    table = fight(hero=MAGE, before="@hurt 1\n@set mana = 5").choose(action).roll(natural)
    assert headlines(table)[:2] == ["Order for the fight: you and Bandit.", said]
