from tests.systems.twelve_phases.party import (
    BARD,
    FIGHTER,
    SPELLS,
    block,
    fight,
    foes_miss,
    moment,
    play,
)

ANOTHER = "Another weapon, spell or target..."
RAT = block("Foe: Rat", hp=50, speed=0)
DART = "## Spell: Dart\ndamage: 1d4+1"


def test_a_fighters_menu():
    assert fight(gear="club").labels == [
        "Attack Post",
        "Take 10 on Post",
        "Fight Post defensively",
        "Guard",
        "Trip Post",
        "Disarm Post",
        ANOTHER,
    ]


def test_a_caster_has_a_spell_and_a_cure_in_place_of_the_manoeuvres():
    spells = SPELLS.replace("wizard, sorcerer", "bard")
    table = fight(FIGHTER | BARD, RAT, spells, DART, foes="Post, Rat x2", before="@hurt 1")
    assert table.labels[4:] == [
        "Cast Arc on Post",
        "Cast Knit on yourself",
        "Inspire courage",
        ANOTHER,
    ]
    assert table.choose("Another").labels[2:] == ["Arc", "Knit", "Dart", "Trip", "Back"]
    assert table.choose("Trip").choose("Rat 2").request.why == "Strength to trip Rat 2"


def test_the_menu_keeps_to_the_foe_and_the_weapon_last_chosen_while_the_foe_stands():
    hero = FIGHTER | {"gear": "dagger, longsword"}
    table = fight(hero, RAT, foes="Post, Rat", body="  - Stamp\n    @hurt Rat 99")
    assert (table.labels[0], table.option("Attack").name) == ("Attack Post", "longsword")
    table.choose("Attack Rat (dagger)").roll(2)
    assert (table.labels[0], table.option("Attack").name) == ("Attack Rat", "dagger")
    assert foes_miss(table.choose("Stamp")).labels[0] == "Attack Post"


def test_going_back_from_the_long_way_spends_nothing():
    table = fight(foes="Post x2").choose("Another").choose("Longsword").choose("Post 2")
    assert moment(table.choose("Back")) == (1, 6)


def test_every_action_has_a_key_of_its_own_and_the_plain_roll_comes_first():
    hero = FIGHTER | {"class": "paladin", "level": 2, "feats": "power attack", "spells": "arc"}
    table = fight(hero, SPELLS, foes="Post x2", gear="club")
    every = table.request.unlisted()
    assert len({one.key for one in every}) == len({one.label for one in every}) == len(every)
    at_the_second = [one for one in every if one.target == "post, 2"]
    assert at_the_second[0].label == "Attack Post 2"
    names = {"longsword", "unarmed strike", "trip", "disarm", "Arc"}
    assert {one.name for one in at_the_second} == names


def test_a_cure_asks_on_whom_only_when_several_are_hurt():
    def cleric(before):
        pal = block("Ally: Pal", hp=20, speed=0)
        return fight({"class": "cleric"}, SPELLS, pal, before=f"@join Pal\n{before}")

    assert not [label for label in cleric("").labels if "Knit" in label]
    assert cleric("@hurt Pal 9").choose("Cast Knit on Pal").request.why == "healing"
    table = cleric("@hurt Pal 9\n@hurt 1").choose("Cast Knit")
    assert table.labels == ["Yourself", "Pal"]
    assert table.choose("Pal").roll(3).other("Pal").hp == 15


def test_the_way_to_everything_else_follows_the_scripts_choices():
    assert fight(body="  - Leap\n    @check jump 5").labels[-2:] == ["Leap", ANOTHER]


def test_taking_ten_carries_as_much_power_attack_as_still_hits():
    table = fight(FIGHTER | {"level": 3, "feats": "power attack"})
    assert table.choose("Another").choose("Longsword").labels == [
        "Attack Post",
        *[f"Power attack {power} on Post" for power in (1, 2, 3)],
        "Take 10, power attack 2 on Post",
        "Fight Post defensively",
        "Back",
    ]


def test_a_strong_foe_uses_the_weapon_whose_damage_is_stated():
    assert fight(speed=3, str=20, gear="dagger").request.why == "dagger at you"


def test_an_item_lets_a_healer_cast_at_any_menu():
    beads = "## Item: Beads\n\n@use\n  @cast Knit"
    table = play({"class": "cleric", "gear": "beads"}, "@once\n  @hurt 6", SPELLS, beads)
    assert table.send(table.request.items[0]).roll(3, dice="d8").hero.hp == 6
