import pytest

from solo.model.rolls import Roll
from tests.support.table import diagnostics
from tests.systems.action_dice.ring import MAGE, attack, book, fight, guard

TOUGH = {"hp": 11}
DRAINED_AT_A_RUN = "at a run, costs 1d6 hit points, 1d6 damage"


def mage(spells, foes="Oaf", **figures):
    return fight(foes, spells=spells, **(MAGE | {"front": "drain: no"} | figures))


def cast(spell, total=3, damage=2, **figures):
    """An ordinary hit, which injures."""
    return attack(mage(spell, **({"foe": TOUGH} | figures)), spell).roll(total, damage)


@pytest.mark.parametrize(
    ("gear", "name", "to_hit", "damage", "targets", "injury", "fate"),
    [
        ("twig", "unarmed attack", "3d6", "d6", 1, "prone", "unconscious"),
        ("knife", "", "4d6kh3", "d6", 1, "bleeding", "dead or dying"),
        ("rapier", "", "5d6kh3", "d6", 1, "injured", "dead or dying"),
        ("longsword", "", "4d6kh3", "2d6kh1", 1, "injured", "dead or dying"),
        ("crossbow", "", "4d6kh3", "2d6kh1", 1, "injured", "dead or dying"),
        ("rifle", "", "4d6kh3", "2d6kh1", 1, "injured", "dead or dying"),
        ("axe", "", "3d6", "3d6kh1", 1, "injured", "dead or dying"),
        ("flail", "", "3d6", "2d6kh1", 1, "prone", "dead or dying"),
        ("club", "", "3d6", "2d6kh1", 1, "prone", "unconscious"),
        ("bow", "", "3d6", "2d6kh1", 2, "injured", "dead or dying"),
        ("pistol", "", "4d6kh3", "d6", 1, "injured", "dead or dying"),
        ("pistol x2", "pistol", "4d6kh3", "d6", 2, "injured", "dead or dying"),
        (
            "automatic rifle",
            "automatic rifle (aimed)",
            "4d6kh3",
            "d6",
            2,
            "injured",
            "dead or dying",
        ),
        (
            "automatic rifle",
            "automatic rifle (burst)",
            "3d6",
            "2d6kh1",
            2,
            "injured",
            "dead or dying",
        ),
        ("automatic rifle", "automatic rifle (spray)", "3d6", "d6", 4, "injured", "dead or dying"),
        ("twig", "charm person", "3d6", "2d6kh1", 1, "charmed", "won over"),
        ("twig", "dominate person", "4d6kh3", "d6", 1, "dominated", "won over"),
        ("twig", "magic missile", "4d6kh3", "d6", 2, "injured", "dead or dying"),
        ("twig", "fireball", "3d6", "d6", 4, "burning", "ashes"),
        ("twig", "flesh to stone", "3d6", "d6", 1, "petrified", "stone"),
    ],
)
def test_the_tables(gear, name, to_hit, damage, targets, injury, fate):
    spells = "charm person, dominate person, magic missile, fireball, flesh to stone"
    names = [f"Oaf {number + 1}" for number in range(targets)]

    def struck(hp):
        table = fight("Oaf x5", foe={"hp": hp}, gear=gear, spells=spells, skills="bluff 1")
        return attack(table, name or gear, at=names).roll(11, dice=to_hit).roll(2, dice=damage)

    text = struck(11).text
    assert [n for n in range(1, 6) if f"Oaf {n} is {injury}:" in text] == [*range(1, targets + 1)]
    assert struck(2).other("Oaf 1").fate == fate


def test_an_item_adds_bonus_dice_to_the_weapon_that_it_is_like():
    table = fight(gear="needle", extra="## Item: Needle\nlike: rapier\ndamage: +1\n")
    attack(table, "needle").roll(7, dice="5d6kh3").roll(3, dice="2d6kh1")
    assert table.other("Oaf").hp == 12


def test_prone_is_minus_four_on_the_next_attack_only():
    table = attack(fight(foe=TOUGH), "unarmed attack").roll(11, 1)
    assert table.request.bonus == -1
    assert attack(table.roll(3), "longsword").roll(3).request.bonus == 3


def test_bleeding_costs_a_point_each_turn_until_a_check_of_eleven():
    table = fight(first=False, foe={"gear": "knife"}).roll(14, 5)
    assert table.hero.hp == 9
    table.choose("Stop the bleeding")
    assert (table.request.why, table.request.against) == ("Endurance", 11)
    assert table.roll(6, 3).hero.hp == 8
    assert table.choose("Stop the bleeding").roll(7, 3).hero.hp == 8


def test_a_fireball_burns_and_sets_ablaze():
    table = cast("fireball")
    assert (table.other("Oaf").hp, table.world.variables["ablaze"]) == (8, True)


@pytest.mark.parametrize(
    ("skills", "defence"), [("willpower 3, magic a 1", 15), ("willpower 1, magic a 4", 16)]
)
def test_magic_defence_takes_the_better_of_willpower_and_magic(skills, defence):
    table = attack(mage("fireball", foe={"skills": skills}), "fireball")
    assert table.request.against == defence


def test_an_ordinary_hit_beside_an_extraordinary_one_rolls_its_own_die():
    table = fight("Oaf, Pal", ally={"defence": 19}, skills="bows 4", gear="bow")
    attack(table, "bow").roll(12).roll(3, dice="3d6kh2")
    assert table.request.why == "damage to Pal"
    table.roll(4, dice="2d6kh1")
    assert (table.other("Oaf").hp, table.other("Pal").hp) == (12, 11)


def test_the_charmed_cannot_attack_for_a_turn():
    table = cast("charm person")
    assert table.request.why == "guard"
    assert guard(table.roll(3)).request.why == "unarmed attack"


def test_the_dominated_attack_whom_the_caster_names():
    table = attack(mage("dominate person", "Oaf x3", foe=TOUGH), "dominate person", at=["Oaf 1"])
    assert table.roll(3, 2).labels == ["Oaf 2", "Oaf 3"]
    assert table.choose("Oaf 3").roll(12, 4).other("Oaf 3").hp == 7
    assert table.request.who == "Oaf 2"


def test_an_injury_done_to_oneself_waits_for_the_next_turn():
    table = cast("dominate person", foe=TOUGH | {"gear": "axe"})
    assert table.request.bonus == 3
    assert guard(table.roll(12, 4)).request.bonus == 3 - 2
    assert guard(table.roll(3)).request.bonus == 3


def test_one_who_is_made_to_petrify_themself_loses_the_next_turn():
    gorgon = TOUGH | {"skills": "magic 1", "spells": "flesh to stone"}
    table = cast("dominate person", total=4, foe=gorgon)
    assert table.request.why == "flesh to stone"
    assert "Oaf cannot move" not in table.roll(10, 4).text
    assert "Oaf cannot move" in table.choose("guard").text


def test_a_hit_that_does_not_dominate_does_not_take_over_the_dominated():
    rival = {"mind": 5, "skills": "magic 5", "spells": "dominate person"}
    table = mage("dominate person", "Oaf x3", foe=TOUGH, before="@join Pal", ally=rival)
    attack(table, "dominate person", at=["Oaf 1"]).roll(3, 2)
    while isinstance(table.request, Roll):
        table.roll(1 if table.request.why == "damage" else table.request.dice.keep + 1)
    assert table.other("Oaf 1").hp < 9
    assert table.request.question == "Whom will Oaf 1 attack?"


def test_a_drained_spell_is_still_said_to_be_at_a_run():
    table = mage("fireball", front="drain: yes", foe={"magic_defence": 16})
    table.choose("Another split").choose("Run back")
    assert table.option("with drain").detail == DRAINED_AT_A_RUN
    table.choose("Another split").choose("attack fireball")
    assert table.option("Two dice").detail == "at a run, 1d6 damage"
    assert table.option("Two dice, with drain").detail == DRAINED_AT_A_RUN


def test_the_petrified_lose_a_turn_and_are_attacked_at_plus_four():
    table = attack(cast("flesh to stone"), "unarmed attack")
    assert (table.world.fight.round, table.request.bonus) == (2, 2 + 4)
    assert attack(table.roll(3, 3), "unarmed attack").request.bonus == 2


def test_a_helpless_foe_can_take_shared_drain():
    table = attack(cast("flesh to stone", front="drain: shared"), "flesh to stone", "draining Oaf")
    assert (table.roll(3).other("Oaf").hp, str(table.request.dice)) == (6, "5d6kh3")


def test_a_counterspell_shields_an_ally_and_lapses():
    witch = {"mind": 5, "skills": "magic 1", "spells": "charm person"}
    table = mage("counterspell", before="@join Pal", foe=witch, ally={"defence": 30})
    table.choose("Pal: cover me").choose("Counterspell").roll(1, dice="d6").choose("guard")
    assert table.hero.in_fight.counterspell_points == 10
    assert table.roll(2).request.why == "charm person"
    assert "Pal spends 5 points: a miss." in table.roll(10).text
    assert table.hero.in_fight.counterspell_points == 0


def summoned(offering="No", *rolls):
    table = mage("summon monster").choose("Another split").choose("summon")
    return table.choose(offering).roll(*rolls)


def test_a_monster_has_the_casters_social_and_magic_and_what_life_it_is_given():
    table = summoned("2d6", 4)
    assert (table.hero.hp, table.other("Summoned monster").hp) == (11, 9)
    attack(table, "monster's lunge", "Two dice")
    assert (table.request.bonus, table.request.who) == (3 + 4, "")
    table.roll(2, dice="3d6kh2").roll(3).choose("Summoned monster: cover me").choose("guard")
    assert table.request.against == 10 + 3 + 4


def test_a_monster_may_put_its_bonus_die_on_damage_and_hurts_its_caster_by_falling():
    table = attack(summoned(), "monster's maul", "Two dice")
    table.roll(8, dice="2d6").roll(1, dice="2d6kh1").roll(3)
    table.choose("Summoned monster: cover me").choose("guard").roll(14, 5).roll(3, dice="d6")
    assert (table.hero.hp, table.world.party) == (12, [table.hero])


def test_a_monster_does_not_outlast_the_fight():
    table = mage("summon monster", foe={"hp": 1}).choose("summon").choose("No")
    attack(table, "monster's maul", "Two dice").roll(8)
    assert (table.world.fight, table.world.party) == (None, [table.hero])


@pytest.mark.parametrize(
    ("lines", "ordinary", "extraordinary"),
    [
        ("damage: 2d6", "2d6", "4d6"),
        ("damage: d6", "d6", "2d6"),
        ("damage: +2", "3d6kh1", "4d6kh2"),
        ("damage: +1d6", "2d6kh1", "3d6kh2"),
        ("like: charm person\ndamage: 2d6", "3d6kh2", "5d6kh4"),
    ],
)
def test_an_adventures_spell_has_dice_of_its_own_or_bonus_dice(lines, ordinary, extraordinary):
    for total, dice in ((3, ordinary), (8, extraordinary)):
        table = attack(mage("bolt", extra=f"## Spell: Bolt\n{lines}\n"), "bolt")
        assert str(table.roll(total).request.dice) == dice


@pytest.mark.parametrize("line", ["damage: 3", "damage: 1d8", "damage: 2d6+1", "heal: 1d6+1d4"])
def test_a_spells_amount_is_never_guessed_at(line):
    found = diagnostics(book("", extra=f"## Spell: Bolt\n{line}\n"))
    assert [d.where.text for d in found if d.severity == "error"] == [line]


@pytest.mark.parametrize("line", ["classes: wizard", "save: reflex half"])
def test_a_spells_key_from_another_system_is_only_a_warning(line):
    found = diagnostics(book("", extra=f"## Spell: Bolt\n{line}\n"))
    assert [d.severity for d in found if d.where.text == line] == ["warning"]


def test_a_summons_counts_against_its_uses():
    table = mage("summon monster", extra="## Spell: Summon monster\nuses: 1\n")
    table.choose("Another split").choose("summon").choose("No")
    table.choose("Summoned monster: cover me").choose("guard")
    table.roll(14, 5, 1).choose("Another split")
    assert table.world.party == [table.hero]
    assert "Summon a monster" not in table.labels
