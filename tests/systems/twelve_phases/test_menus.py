from tests.systems.twelve_phases.party import BARD, FIGHTER, SPELLS, block, fight, play

ANOTHER = "Another weapon, spell or target..."
RAT = block("Foe: Rat", hp=50, speed=0)
DART = "## Spell: Dart\ndamage: 1d4+1"


def test_a_crowded_menu_keeps_the_best_attack_a_spell_a_cure_and_the_power():
    bard = FIGHTER | BARD | {"level": 3, "feats": "power attack"}
    spells = SPELLS.replace("wizard, sorcerer", "bard")
    table = fight(bard, RAT, spells, DART, foes="Post, Rat x2", before="@hurt 1")
    assert table.labels == [
        "Take 10, power attack 2 on Rat 1",
        "Cast Arc on Rat 1",
        "Cast Knit on yourself",
        "Inspire courage",
        ANOTHER,
    ]
    assert "Dart" in table.choose("Another").labels


def test_the_way_to_everything_else_follows_the_scripts_choices():
    assert fight(body="  - Leap\n    @check jump 5").labels[-2:] == ["Leap", ANOTHER]


def test_taking_ten_carries_as_much_power_attack_as_still_hits():
    table = fight(FIGHTER | {"level": 3, "feats": "power attack"})
    assert table.choose("Another").choose("Longsword").labels == [
        "Attack Post",
        *[f"Power attack {power} on Post" for power in (1, 2, 3)],
        "Take 10, power attack 2 on Post",
    ]


def test_a_strong_foe_uses_the_weapon_whose_damage_is_stated():
    assert fight(speed=3, str=20, gear="dagger").request.why == "dagger at you"


def test_an_item_lets_a_healer_cast_at_any_menu():
    beads = "## Item: Beads\n\n@use\n  @cast Knit"
    table = play({"class": "cleric", "gear": "beads"}, "@once\n  @hurt 6", SPELLS, beads)
    assert table.send(table.request.items[0]).roll(3, dice="d8").hero.hp == 6
