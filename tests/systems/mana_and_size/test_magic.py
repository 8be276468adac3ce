import pytest

from solo.systems.mana_and_size.spells import ARTS
from tests.systems.mana_and_size.people import ARCHMAGE, MAGE, book, fight, foe, graded, run


def test_twelve_arts_have_an_example_at_every_level():
    assert len(ARTS) == 12
    assert {"fire", "lightning", "animals", "flesh"} <= set(ARTS)
    assert all(len(set(filter(None, art.examples))) == 5 for art in ARTS.values())


def test_an_adventure_adds_arts_by_a_block_the_front_matter_or_a_character():
    glazier = MAGE.replace("fire", "glass")
    assert graded("@cast glass major", hero=glazier).roll(12).ending == "success"
    assert graded("@cast bells minor", front="arts: bells").ending == "failure"
    loaded = book(glazier, "## Spell: Glass\nminor: mend a pane\nheals: yes")
    sheet = {s.title: dict(s.rows) for s in loaded.rules.sheet(loaded.cast["ysolde"])}
    assert sheet["The Art of glass, cast at +8, can heal"]["Minor"].endswith("mend a pane")


def test_a_mage_with_no_arts_line_has_the_arts_among_their_skills():
    assert run("", MAGE.replace("arts: fire, flesh", "")).hero.arts == ["fire", "flesh"]


@pytest.mark.parametrize(
    ("level", "difficulty", "mana"),
    [("minor", 10, 1), ("major", 20, 3), ("dramatic", 30, 6), ("legendary", 40, 10)],
)
def test_each_level_has_its_difficulty_and_costs_mana_even_on_a_botch(level, difficulty, mana):
    table = graded(f"@cast fire {level}", hero=ARCHMAGE)
    assert table.request.against == difficulty
    assert (table.roll(2).ending, table.hero.mana) == ("fumble", 20 - mana)


def test_a_natural_twenty_alone_is_only_a_success_for_a_grand_spell():
    assert graded("@cast fire major").roll(20).ending == "critical"
    assert graded("@cast fire dramatic").roll(20).ending == "success"
    assert graded("@cast fire dramatic", hero=ARCHMAGE).roll(20).ending == "critical"


def test_a_trivial_spell_is_free_needs_one_in_hand_and_is_rolled_only_by_a_novice():
    table = graded("@cast flesh trivial, unhurried", "@set mana = 1")
    assert (table.ending, table.hero.mana) == ("success", 1)
    assert graded("@cast flesh trivial", "@set mana = 0").ending == "failure"
    novice = graded("@cast flesh trivial", hero=MAGE.replace("flesh 2", "flesh 1"))
    assert novice.request.against == 5


def test_a_spell_that_cannot_be_cast_is_not_offered():
    spells = ("fire minor", "fire major", "fire major, unhurried", "frost minor")
    menu = "\n".join(f"- {spell}\n  @cast {spell}" for spell in spells)
    assert run(f"@set mana = 2\n{menu}").labels == ["fire minor", "fire major, unhurried"]
    assert run(menu, MAGE.replace("mana gathering 5,", "")).ending == "Done"


@pytest.mark.parametrize(("level", "left"), [("major", 7), ("minor", 8)])
def test_five_minutes_take_two_off_but_never_below_nothing(level, left):
    table = graded(f"@cast fire {level}, unhurried").choose("five minutes").roll(12)
    assert (table.hero.mana, table.world.variables["time"]) == (left, 1)


def test_time_taken_over_a_spell_gives_its_bonus_and_the_preparation():
    table = graded("@cast fire major, unhurried 2").choose("2 steps").roll(10)
    assert (table.ending, table.hero.mana) == ("success", 7)


def test_a_round_takes_one_off_the_next_spell_only():
    table = fight().choose("Prepare").roll(3).choose("major fire").roll(3, 3)
    assert table.hero.mana == 6
    assert table.choose("major fire").roll(3, 3).hero.mana == 3


def test_another_action_wastes_the_preparation():
    table = fight().choose("Prepare").roll(3).choose("staff").roll(3, 3)
    assert table.choose("major fire").hero.mana == 5


@pytest.mark.parametrize(("pace", "left"), [("At once", 6), ("five minutes", 7)])
def test_the_two_preparations_do_not_add_up(pace, left):
    table = fight(body="- Melt the chain\n    @cast fire major, unhurried")
    assert table.choose("Prepare").roll(3).choose("Melt").choose(pace).hero.mana == left


def test_hiding_a_spell_is_harder_by_five():
    assert graded("@cast fire major, hidden").roll(16).ending == "failure"
    assert graded("@cast fire major, hidden").roll(17).ending == "success"


@pytest.mark.parametrize(("natural", "gained"), [(2, 0), (3, 1), (6, 1), (7, 2), (12, 3), (17, 4)])
def test_gathering_gives_one_and_one_more_for_each_five_of_margin(natural, gained):
    assert run("@set mana = 0\n@gather").roll(natural).hero.mana == gained


def test_gathering_stops_at_the_limit_and_takes_a_turn_in_a_fight():
    assert run("@gather").ending == "Done"
    table = fight(before="@set mana = 7").choose("Another").choose("Gather").roll(19)
    assert (table.hero.mana, table.request.who) == (8, "Bandit")


def test_rest_fills_mana_and_hit_points():
    hero = run("@set mana = 0\n@hurt 9\n@rest").hero
    assert (hero.hp, hero.mana) == (15, 8)


def test_both_its_level_and_the_defence_bound_an_attack_spell():
    assert fight().choose("minor fire").request.against == 13
    assert fight().choose("major fire").request.against == 20


@pytest.mark.parametrize(("natural", "damage"), [(4, 0), (5, 2), (15, 6)])
def test_a_spell_counts_armour_and_criticals_but_not_strength(natural, damage):
    table = fight(more=foe(more="gear: mail")).choose("minor fire").roll(natural)
    assert table.other("Bandit").hp == 14 - damage


@pytest.mark.parametrize(
    ("level", "natural", "damage"), [("dramatic", 10, 14), ("legendary", 20, 25)]
)
def test_a_grand_spell_is_one_roll_against_every_foe(level, natural, damage):
    foes = foe(more="hp: 60") + foe("Wisp", "defence: 45")
    table = fight("Bandit x2, Wisp", foes, ARCHMAGE).choose("Another").choose(f"cast {level} fire")
    table.roll(natural)
    assert [table.other(f"Bandit {n}").hp for n in (1, 2)] == [60 - damage] * 2
    assert table.other("Wisp").hp == (0 if natural == 20 else 14)


def test_a_healing_art_heals_against_the_levels_difficulty():
    table = fight(before="@hurt 12").choose("Another").choose("Heal yourself with major flesh")
    assert (table.roll(15).hero.hp, table.hero.mana) == (12, 5)


def test_a_foe_casts_and_gathers_without_a_prompt():
    witch = foe("Witch", "skills: frost 9, mana gathering 1\narts: frost\nmana: 3")
    table = fight("Witch", witch).choose("staff").roll(3)
    assert table.request.why == "major frost spell"
    table.roll(3).choose("staff").roll(3)
    assert (table.request.who, table.request.why) == ("Witch", "mana gathering")


def test_an_ally_heals_a_hero_who_is_badly_hurt():
    nurse = foe("Nurse", "skills: flesh 5, mana gathering 3\narts: flesh", "Ally")
    table = fight(more=foe() + nurse, before="@join Nurse\n@hurt 12").choose("staff").roll(3, 14)
    assert "Nurse works a healing" in table.text
    assert table.hero.hp > 3


def test_the_short_menu_has_each_level_once_with_the_better_art():
    spells = [label for label in fight().labels if label.startswith("Cast")]
    assert spells == ["Cast minor fire at Bandit", "Cast major fire at Bandit"]
