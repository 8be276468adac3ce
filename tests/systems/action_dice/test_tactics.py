"""Here, a fighter does this: foes, allies and the careful player take what is worth most.

Ada attacks at +8, or as a mage casts at +9. An Oaf's defences are 15 and 12.
"""

import pytest
from msgspec.structs import replace

from solo.model.options import best
from solo.model.world import Turn
from solo.rulebook.combat import Actor
from solo.systems.action_dice import equipment
from solo.systems.action_dice.sheet import Injury
from tests.systems.action_dice.ring import MAGE, attack, block, fight, guard, story

SALVE = "## Spell: Salve\nheal: 1d6+2\n"
HEALER = {"skills": "blades 4, magic 6", "spells": "salve", "extra": SALVE}
"""Attacks at +8 and heals at +9."""
WITCH = {"skills": "magic 1", "spells": "charm person"}
BOSS = {"hp": 40, "defence": 15}


def actions(table, who=None, dice=3):
    """What a fighter could do if it were their turn, with these dice left."""
    world = table.world
    who = who or world.hero
    actor = Actor(world, world.fight, Turn(who.id, dice), who)
    return table.adventure.rules.combat.actions(actor)


def does(table, who=None, dice=3):
    return best(actions(table, who, dice)).label


def her_twin_does(table):
    """What an ally just like the hero would do, who chooses from more than a menu."""
    return does(table, replace(table.hero, id="twin"))


def considers(table, words, dice=3):
    return [action.label for action in actions(table, dice=dice) if words in action.label]


def answers(table):
    return best(table.request.options).label


def mage(spells, foes="Oaf", **figures):
    return fight(foes, spells=spells, **(MAGE | figures))


def injure(who, injury, hp=None):
    who.injuries.append(injury)
    who.hp = hp or who.hp


# Targets


def test_of_two_alike_the_weaker_is_attacked():
    table = fight("Oaf x2")
    table.other("Oaf 2").hp = 9
    assert does(table) == "Longsword at Oaf 2"


def test_a_foe_who_is_nearly_out_comes_before_a_fresh_one_of_another_kind():
    table = fight("Oaf, Pal", ally={"hp": 1}, skills="blades 1")
    assert does(table) == "Longsword at Pal"


def test_the_foe_who_is_easier_to_hit_is_attacked():
    assert does(fight("Oaf, Pal", foe={"defence": 23})) == "Longsword at Pal"


def test_a_great_blow_is_not_wasted_on_a_foe_with_little_left():
    bolt = "## Spell: Bolt\ndamage: 4d6\n"
    table = mage("bolt", "Oaf, Pal", foe={"hp": 2}, extra=bolt)
    assert her_twin_does(table).startswith("Bolt at Pal")


def test_nobody_runs_to_a_weak_foe_while_another_is_at_hand():
    table = fight("Oaf x2")
    table.other("Oaf 2").hp = 1
    table.other("Oaf 2").in_fight.square = 10
    assert does(table) == "Longsword at Oaf 1"


def test_with_nobody_at_hand_the_nearest_foe_is_charged():
    table = fight("Oaf x2", terms=["distance: 11"])
    table.other("Oaf 2").in_fight.square = 9
    assert her_twin_does(table) == "Longsword at Oaf 2"


def test_an_archer_shoots_past_a_near_foe_at_a_weak_one():
    table = fight("Oaf x2", skills="bows 4", gear="crossbow")
    table.other("Oaf 2").hp = 9
    table.other("Oaf 2").in_fight.square = 15
    assert does(table) == "Crossbow at Oaf 2"


def test_a_second_target_is_left_out_if_it_would_spoil_the_shot():
    table = fight("Oaf x2", skills="bows 4", gear="bow")
    table.other("Oaf 2").in_fight.square = 30
    assert her_twin_does(table) == "Bow at Oaf 1"


# Weapons


@pytest.mark.parametrize(("skills", "weapon"), [("blades 4", "Longsword"), ("axes 4", "Axe")])
def test_the_weapon_that_one_is_trained_in_is_used(skills, weapon):
    assert does(fight(skills=skills, gear="axe, longsword")).startswith(weapon)


@pytest.mark.parametrize(("defence", "weapon"), [(14, "Axe"), (24, "Rapier")])
def test_damage_is_chosen_against_a_low_defence_and_accuracy_against_a_high_one(defence, weapon):
    table = fight(foe={"defence": defence}, skills="blades 4, axes 4", gear="axe, rapier")
    assert does(table).startswith(weapon)


@pytest.mark.parametrize(("foes", "weapon"), [("Oaf", "Crossbow"), ("Oaf x2", "Bow")])
def test_a_weapon_of_two_targets_is_used_when_there_are_two(foes, weapon):
    assert does(fight(foes, skills="bows 4", gear="bow, crossbow")).startswith(weapon)


@pytest.mark.parametrize(
    ("dodge", "worn"), [(2, "chainmail"), (3, "chainmail"), (4, "hide armour")]
)
def test_only_the_nimble_prefer_light_armour_to_heavy(dodge, worn):
    table = fight(skills=f"dodge {dodge}", gear="hide, chainmail")
    assert equipment.protection(table.adventure.rules.content, table.hero).worn.name == worn


# Splitting the dice, and guarding


def test_all_the_dice_go_on_an_attack_that_needs_them():
    assert does(fight(foe={"defence": 19})) == "Longsword at Oaf"


def test_a_foe_whom_one_die_hits_is_attacked_three_times():
    assert does(fight(foe={"defence": 9})) == "Longsword at Oaf with one die"


def test_one_die_is_not_considered_where_it_cannot_hit():
    assert not considers(fight(), "one die")


def test_a_die_guards_when_two_are_all_but_sure_to_finish_the_foe():
    keen = "## Item: Needle\nlike: rapier\nattack: +4\n"
    assert does(fight(foe={"hp": 1}, gear="needle", extra=keen)) == "Needle at Oaf, guard with one"


@pytest.mark.parametrize(
    ("hp", "choice"), [(6, "Longsword at Oaf"), (5, "Longsword at Oaf, guard with one")]
)
def test_a_fighter_down_to_a_third_gives_up_more_to_guard(hp, choice):
    table = fight(foe={"hp": 1})
    table.hero.hp = hp
    assert does(table) == choice


def test_no_die_guards_if_the_other_two_could_not_hit():
    table = fight(foe={"defence": 21})
    table.hero.hp = 1
    assert does(table) == "Longsword at Oaf"


@pytest.mark.parametrize(("defence", "choice"), [(14, "Longsword at Oaf"), (15, "Guard")])
def test_a_last_die_guards_only_if_it_cannot_hit(defence, choice):
    assert does(fight(foe={"defence": defence}), dice=1) == choice


def test_a_whole_turn_goes_on_a_hopeless_attack_sooner_than_on_standing_still():
    assert does(fight(foe={"defence": 40})) == "Longsword at Oaf"


def test_the_charmed_guard():
    table = fight()
    injure(table.hero, Injury.CHARMED)
    assert does(table) == "Guard"


def test_a_guard_chosen_the_long_way_takes_every_die():
    assert answers(fight().choose("Another split").choose("guard")) == "Three dice"


def test_points_are_spent_on_the_hit_in_hand():
    assert answers(guard(fight("Oaf x3"), 3).roll(14)) == "Spend 1 of your 3 points"


@pytest.mark.parametrize(("friends", "feints"), [("", False), ("@join Pal\n@join Chum", True)])
def test_a_feint_is_worth_its_die_only_with_friends_to_gain_by_it(friends, feints):
    chum = block("Ally: Chum", {"body": 3, "mind": 1, "social": 1})
    table = fight(before=friends, extra=chum, skills="blades 4, bluff 6", foe=BOSS)
    assert (does(table) == "Feint at Oaf") is feints


# Moving, and giving up


def test_a_fighter_closes_with_a_foe_out_of_reach():
    assert does(fight(terms=["distance: 30"])) == "Run closer, and guard"


@pytest.mark.parametrize(
    ("defence", "choice"),
    [(15, "Longsword at Oaf"), (20, "Run closer, and guard")],
)
def test_a_charge_is_made_only_with_a_fair_chance(defence, choice):
    assert does(fight(terms=["distance: 11"], foe={"defence": defence})) == choice


@pytest.mark.parametrize(
    ("round_", "defence", "gives_up"), [(19, 40, False), (20, 40, True), (20, 26, False)]
)
def test_the_hero_gives_up_only_after_long_and_with_no_chance(round_, defence, gives_up):
    table = fight(foe={"defence": defence})
    table.world.fight.round = round_
    assert (does(table) == "Give up the fight") is gives_up


def test_a_foe_never_gives_up():
    table = fight(defence=40)
    table.world.fight.round = 25
    assert does(table, table.other("Oaf")) == "Unarmed attack at Ada"


# Aid


@pytest.mark.parametrize(("hp", "choice"), [(10, "Longsword at Oaf"), (2, "Stop the bleeding")])
def test_bleeding_interrupts_a_good_attack_only_when_it_is_about_to_fell(hp, choice):
    table = fight(skills="blades 4, endurance 3", foe={"defence": 16})
    injure(table.hero, Injury.BLEEDING, hp)
    assert does(table) == choice


@pytest.mark.parametrize(("ranks", "dice"), [(0, 3), (2, 2), (5, 1)])
def test_a_cure_takes_the_fewest_dice_that_make_it_likely(ranks, dice):
    table = fight(skills=f"endurance {ranks}")
    injure(table.hero, Injury.BLEEDING)
    assert [action.cost for action in actions(table) if action.key == "bleeding"] == [dice]


def test_a_cure_is_worth_a_die_that_the_attack_can_spare():
    table = fight(skills="blades 4, endurance 6", foe={"hp": 1})
    injure(table.hero, Injury.BURNING)
    assert does(table) == "Put out the flames"


def test_a_cure_that_cannot_succeed_is_not_considered():
    table = fight()
    injure(table.hero, Injury.BLEEDING)
    assert not considers(table, "bleeding", dice=1)


@pytest.mark.parametrize(("medicine", "skill"), [(1, "Endurance"), (4, "Medicine")])
def test_ones_own_cure_rolls_the_better_skill(medicine, skill):
    table = fight(
        first=False, foe={"gear": "knife"}, skills=f"dodge 3, medicine {medicine}, endurance 1"
    )
    assert table.roll(14, 5).choose("Stop the bleeding").request.why == skill


@pytest.mark.parametrize(("friends_hp", "whose"), [(10, "the"), (2, "Pal's")])
def test_ones_own_bleeding_comes_first_unless_a_friend_is_about_to_fall(friends_hp, whose):
    table = fight(before="@join Pal", skills="medicine 5", foe={"defence": 40})
    injure(table.hero, Injury.BLEEDING, 10)
    injure(table.other("Pal"), Injury.BLEEDING, friends_hp)
    assert does(table).startswith(f"Stop {whose} bleeding")


@pytest.mark.parametrize(("hurt", "heals"), [(0, False), (1, False), (6, False), (9, True)])
def test_a_healer_breaks_off_only_for_the_badly_hurt(hurt, heals):
    table = fight(before=f"@join Pal\n@hurt Pal {hurt}", foe={"defence": 18}, **HEALER)
    assert does(table).startswith("Salve on Pal") is heals


def test_a_great_healing_is_not_spent_on_a_small_wound():
    figures = HEALER | {"extra": "## Spell: Salve\nheal: 40\n"}
    assert does(fight(before="@hurt 1", **figures)) == "Longsword at Oaf"


@pytest.mark.parametrize(("own", "friends", "whom"), [(10, 2, "Yourself"), (2, 10, "Pal")])
def test_the_worse_hurt_is_healed(own, friends, whom):
    before = f"@join Pal\n@hurt {own}\n@hurt Pal {friends}"
    table = fight(before=before, foe={"defence": 18}, **HEALER)
    assert does(table) == "Salve..."
    assert answers(table.choose("Salve...")) == whom


def test_healing_stops_in_a_stalemate():
    table = fight(before="@hurt 10", foe={"defence": 18}, **HEALER)
    table.world.fight.round = 20
    assert does(table) == "Longsword at Oaf"


# Spells


@pytest.mark.parametrize(
    ("foe", "weapon"), [({"defence": 22}, "Fireball"), ({"magic_defence": 22}, "Longsword")]
)
def test_a_spell_or_a_weapon_is_chosen_for_the_weaker_defence(foe, weapon):
    assert does(fight(foe=foe, skills="blades 4, magic 5", spells="fireball")).startswith(weapon)


@pytest.mark.parametrize(("foes", "spell"), [("Oaf x2", "Magic missile"), ("Oaf x4", "Fireball")])
def test_a_fireball_is_for_a_crowd(foes, spell):
    assert does(mage("magic missile, fireball", foes)).startswith(spell)


@pytest.mark.parametrize(("hp", "drains"), [(15, True), (7, True), (6, False)])
def test_drain_is_taken_for_a_hard_shot_unless_it_could_knock_the_caster_out(hp, drains):
    table = mage("fireball", "Oaf x4", foe={"magic_defence": 22})
    table.hero.hp = hp
    assert does(table).endswith("with drain") is drains


def test_drain_is_not_taken_for_one_foe_nor_for_a_sure_hit():
    assert does(mage("fireball", foe={"magic_defence": 22})) == "Fireball at Oaf"
    assert does(mage("fireball", "Oaf x2", foe={"magic_defence": 13})) == "Fireball at both foes"


def test_shared_drain_is_put_on_a_helpless_foe_and_never_on_a_friend():
    foe = {"defence": 30, "magic_defence": 24}
    table = mage("fireball", before="@join Pal", foe=foe, front="drain: shared")
    assert considers(table, "drain") == ["Fireball at Oaf, with drain"]
    injure(table.other("Oaf"), Injury.STIFF)
    assert does(table) == "Fireball at Oaf, draining Oaf"


@pytest.mark.parametrize(
    ("dc", "hp", "choice"), [(15, 15, "Knock"), (22, 15, "Knock, with drain"), (22, 6, "Knock")]
)
def test_drain_is_taken_for_a_hard_check_by_one_who_can_spare_it(dc, hp, choice):
    assert answers(story(f"@cast knock {dc}", **MAGE, spells="knock", hp=hp)) == choice


@pytest.mark.parametrize(("stealth", "choice"), [(1, "Invisibility"), (9, "Stealth")])
def test_a_spell_stands_in_for_a_skill_that_is_worse(stealth, choice):
    hero = MAGE | {"skills": f"magic 4, stealth {stealth}", "spells": "invisibility"}
    assert answers(story("@check stealth 18", front="drain: no", **hero)) == choice


def test_a_counterspell_is_raised_once_and_only_against_a_spell_that_attacks():
    spells = "counterspell, fireball"
    table = mage(spells, foe=WITCH)
    assert does(table) == "Counterspell"
    table.hero.in_fight.counterspell_points = 10
    assert does(table) != "Counterspell"
    assert not considers(mage(spells), "Counterspell")
    assert not considers(mage(spells, foe=WITCH | {"spells": "knock"}), "Counterspell")


def test_no_counterspell_is_raised_with_a_die_that_the_attack_needs():
    table = mage("counterspell, fireball", foe=WITCH | {"defence": 30, "magic_defence": 22})
    assert does(table) == "Fireball at Oaf"


def test_a_counterspell_chosen_the_long_way_takes_every_die_and_no_drain():
    table = mage("counterspell").choose("Another split").choose("counterspell")
    assert answers(table) == "Three dice"


@pytest.mark.parametrize(("hp", "summons"), [(7, True), (6, False)])
def test_a_poor_fighter_summons_unless_the_monsters_fall_could_knock_them_out(hp, summons):
    table = mage("summon monster", hp=hp, body=4)
    assert (does(table) == "Summon a monster") is summons


def test_a_good_fighter_does_not_summon_a_worse_one():
    table = fight(skills="blades 4, magic 1", spells="summon monster")
    assert does(table) == "Longsword at Oaf"


@pytest.mark.parametrize(("hp", "offering"), [(11, "No"), (12, "Take 1d6"), (24, "Take 3d6")])
def test_a_monster_gets_the_life_that_leaves_its_caster_above_five_at_worst(hp, offering):
    assert answers(mage("summon monster", hp=hp).choose("summon")).startswith(offering)


def test_the_dice_go_to_a_monster_that_fights_better_unless_it_is_charmed():
    table = mage("summon monster").choose("summon").choose("No")
    assert does(table).startswith("Monster's")
    injure(table.other("Summoned monster"), Injury.CHARMED)
    assert does(table).startswith("Unarmed attack")


def test_the_dominated_are_turned_on_the_easier_friend_with_their_best_weapon():
    foe = {"hp": 11, "skills": "axes 4", "gear": "knife, axe"}
    wall = block("Foe: Wall", {"body": 1, "mind": 1, "social": 1, "defence": 24})
    table = mage("dominate person", "Oaf, Wall, Pal", foe=foe, extra=wall)
    attack(table, "dominate person", at=["Oaf"]).roll(3, 2)
    assert answers(table) == "Pal"
    assert table.choose("Pal").request.why == "axe"


# Karma


@pytest.mark.parametrize(("karma", "choice"), [(2, "Keep your karma"), (3, "Shrug it off")])
def test_only_plentiful_karma_goes_on_an_injury(karma, choice):
    assert answers(fight(first=False, karma=karma).roll(14, 5)) == choice


def test_the_last_point_of_karma_goes_on_a_knockout():
    assert answers(fight(first=False, karma=1, hp=4).roll(14, 6)) == "Stay up, with 1 hit point"


@pytest.mark.parametrize(
    ("dc", "karma", "choice"), [(13, 1, "Reroll"), (18, 1, "Keep your karma"), (18, 3, "Reroll")]
)
def test_a_reroll_is_bought_with_good_odds_or_karma_to_spare(dc, karma, choice):
    assert answers(story(f"@check stealth {dc}", karma=karma).roll(3)) == choice


def test_karma_is_spent_sooner_than_a_scar_taken():
    foe = {"gear": "axe", "skills": "axes 1"}
    table = fight(first=False, foe=foe, hp=4, karma=1, after="@lose\n  @heal 1").roll(13, 6)
    assert answers(table.choose("Keep")) == "Spend 1 of your 1 karma"


@pytest.mark.parametrize(("karma", "choice"), [(3, "Keep your karma"), (4, "Body 5")])
def test_an_attribute_is_bought_if_a_point_of_karma_is_left_over(karma, choice):
    assert answers(story("@chapter Two", karma=karma)) == choice
