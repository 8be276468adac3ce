import pytest

from solo.model.needs import needed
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


@pytest.mark.parametrize("order", [1, -1])
def test_an_art_that_another_character_invents_is_one_wherever_they_are_defined(order):
    glazier = MAGE.replace("arts: fire, flesh", "").replace("fire", "glass")
    rival = foe("Rival", "skills: glass 2, mana gathering 2\narts: glass")
    assert book(*[glazier, rival][::order]).cast["ysolde"].arts == ["glass", "flesh"]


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


@pytest.mark.parametrize(
    ("level", "pace", "cost", "time"),
    [
        ("major", "At once", 3, 0),
        ("major", "a round", 2, 0),
        ("major", "five minutes", 1, 1),
        ("dramatic", "a round", 5, 0),
        ("minor", "a round", 0, 0),
    ],
)
def test_a_round_takes_one_off_and_five_minutes_two(level, pace, cost, time):
    table = graded(f"@cast fire {level}, unhurried").choose(pace).roll(12)
    assert (table.hero.mana, table.world.variables.get("time", 0)) == (8 - cost, time)


def test_preparation_never_takes_a_cost_below_nothing():
    assert graded("@cast fire minor, unhurried").labels == ["At once", "Prepare for a round"]
    assert graded("@cast fire minor, unhurried 1").choose("1 step").roll(12).hero.mana == 8


def test_a_round_brings_a_spell_within_reach_at_no_cost_in_time():
    table = graded("@cast fire major, unhurried", "@set mana = 2")
    assert table.labels == ["Prepare for a round", "Prepare for five minutes"]


def hurt(before=""):
    """At a menu of the story, with 3 hit points of 15."""
    return run(f"@hurt 12\n{before}\n- Walk on")


@pytest.mark.parametrize(
    ("pace", "cost", "time"), [("At once", 3, 0), ("a round", 2, 0), ("five minutes", 1, 1)]
)
def test_a_healing_between_fights_can_be_prepared(pace, cost, time):
    table = hurt().choose("Use major flesh")
    assert table.option(pace).detail == f"{cost} mana"
    # Drive 3 and Flesh 2, against 20.
    assert needed(table.choose(pace).request) == "They need 15 or more."
    table.roll(15)
    assert (table.hero.hp, table.hero.mana) == (12, 8 - cost)
    assert table.world.variables.get("time", 0) == time


def test_five_minutes_bring_a_healing_within_reach():
    table = hurt("@set mana = 1").choose("Use major flesh").roll(15)
    assert (table.hero.hp, table.hero.mana, table.world.variables["time"]) == (12, 0, 1)


def test_a_healing_that_would_be_free_is_not_offered_between_fights():
    assert hurt().choose("Use minor flesh").roll(5).hero.mana == 7


def test_a_prepared_healing_leaves_the_scripts_own_text_in_time():
    table = hurt('@set time = "dusk"').choose("Use major flesh").choose("five minutes").roll(15)
    assert (table.world.variables["time"], table.hero.mana) == ("dusk", 7)


def test_time_taken_over_a_spell_gives_its_bonus_and_the_preparation():
    table = graded("@cast fire major, unhurried 2").choose("2 steps").roll(10)
    assert (table.ending, table.hero.mana) == ("success", 7)


def test_a_round_takes_one_off_the_next_spell_only():
    table = fight().choose("prepare").roll(3).choose("major fire").roll(3, 3)
    assert table.hero.mana == 6
    assert table.choose("major fire").roll(3, 3).hero.mana == 3


def test_another_action_wastes_the_preparation():
    table = fight().choose("prepare").roll(3).choose("staff").roll(3, 3)
    assert table.choose("major fire").hero.mana == 5


def test_in_a_fight_an_unhurried_spell_has_only_the_turn_that_was_spent_preparing():
    body = "- Melt the chain\n    @cast fire major, unhurried"
    assert fight(body=body).choose("Melt").hero.mana == 5
    assert fight(body=body).choose("prepare").roll(3).choose("Melt").hero.mana == 6
    assert "Melt the chain" not in fight(body=body, before="@set mana = 2").labels


def test_a_hindered_trivial_spell_can_fail_and_is_still_free():
    table = graded("@cast fire trivial, hidden, -4 sleet").roll(5)
    assert (table.ending, table.hero.mana) == ("failure", 8)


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


def sweep(foes):
    return fight("Bandit, Wisp", foes, ARCHMAGE).choose("Another")


def test_a_grand_spell_says_what_each_target_needs():
    table = sweep(foe() + foe("Wisp", "defence: 36\narmour: 3"))
    option = table.option("cast dramatic fire")
    assert (option.detail, option.goal) == ("6 mana, 11 to 14 damage", "to hit at least one")
    roll = table.send(option).request
    assert needed(roll) == "Bandit: They need 10 or more. Wisp: They need 16 or more."
    assert [str(stake.odds()) for stake in roll.stakes] == ["64%", "15%"]


@pytest.mark.parametrize(
    ("natural", "dealt"),
    [(9, [0, 0]), (10, [14, 0]), (15, [14, 0]), (16, [14, 14]), (20, [28, 14])],
)
def test_a_grand_spell_grades_each_target_by_itself(natural, dealt):
    table = sweep(foe(more="hp: 60") + foe("Wisp", "hp: 60\ndefence: 36"))
    table.choose("cast dramatic fire").roll(natural)
    assert [60 - table.other(name).hp for name in ("Bandit", "Wisp")] == dealt


def test_a_grand_spell_says_it_once_where_the_targets_are_alike():
    table = sweep(foe() + foe("Wisp"))
    option = table.option("cast dramatic fire")
    assert (option.detail, option.goal) == ("6 mana, 14 damage", "to hit")
    assert needed(table.send(option).request) == "They need 10 or more."


def test_a_foes_grand_spell_says_what_it_needs_against_the_hero_and_each_ally():
    witch = foe("Witch", "skills: frost 23, mana gathering 4\narts: frost")
    table = fight("Witch", witch + foe("Pal", "defence: 33", "Ally"), before="@join Pal")
    roll = table.choose("staff").roll(3, 3).request
    assert (roll.why, roll.bonus) == ("dramatic frost spell", 25)
    assert needed(roll) == "You: They need 5 or more. Pal: They need 8 or more."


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


def test_a_foes_grand_spell_spares_an_ally_who_stays_back():
    witch = foe("Witch", "skills: frost 23, mana gathering 4\narts: frost\nmana: 6")
    others = witch + foe("Pal", kind="Ally") + foe("Page", kind="Ally")
    table = fight("Witch", others, before="@join Pal\n@join Page")
    roll = table.choose("Page: stay back").choose("staff").roll(3, 3).request
    assert [stake.name for stake in roll.stakes] == ["You", "Pal"]


def test_a_healing_asks_on_whom_only_when_more_than_one_is_hurt():
    def hurt(lines):
        return fight(more=foe() + foe("Pal", kind="Ally"), before=f"@join Pal\n{lines}")

    assert not [option for option in hurt("").request.unlisted() if "Heal" in option.label]
    assert hurt("@hurt Pal 5").choose("Heal").roll(10).other("Pal").hp == 13
    table = hurt("@hurt Pal 5\n@hurt 5").choose("Heal")
    assert (table.request.question, table.labels) == ("On whom?", ["Yourself", "Pal"])
    assert (table.choose("Pal").roll(10).other("Pal").hp, table.hero.hp) == (13, 10)
