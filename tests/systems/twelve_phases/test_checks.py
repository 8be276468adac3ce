import json
from fractions import Fraction

import icepool
import pytest

from solo.analysis.odds import of_check
from solo.model.grades import Grade
from tests.support.sitting import choose, sit_down
from tests.support.table import adventure
from tests.support.terminal import solo
from tests.systems.twelve_phases.party import (
    ROGUE,
    SPELLS,
    block,
    fight,
    play,
    read,
    take,
    text,
)

BRANCHES = "".join(f"\n  @{grade}\n    @end win: {grade}" for grade in Grade)
WOLF = block("Foe: Wolf", type="animal", reflex=3)
WIZARD = {"class": "wizard", "int": 16}


def check(form, hero=ROGUE):
    return play(hero, f"- Try\n  @check {form}{BRANCHES}").choose("Try")


def offers(table):
    return [(offer.words, offer.gives, offer.worthwhile) for offer in table.request.offers]


def judged(bonus, dc, save=False):
    def grade(face, second):
        plain = "success" if face + bonus >= dc else "failure"
        if face == 1:
            return "failure" if save or second == 20 else "fumble"
        if face == 20:
            return "success" if save or 6 <= second <= 10 else "critical" if second > 10 else plain
        return plain

    die = icepool.map(grade, icepool.d20, icepool.d20)
    return {g: Fraction(die.quantity(g.value), die.denominator()) for g in Grade}


@pytest.mark.parametrize("dc", [-5, 5, 15, 22, 40])
@pytest.mark.parametrize(
    ("form", "bonus", "save"),
    [
        ("stealth {}", 13, False),
        ("move silently DC {}, -2 gravel", 11, False),
        ("search {}, unhurried", 8, False),
        ("craft (boats) {}", 2, False),
        ("spot {}, against Wolf", 10, False),
        ("str {}", 1, False),
        ("Dexterity {}, +1 luck if hp > 1, -9 pain if hp < 1", 4, False),
        ("reflex {}", 5, True),
        ("fort save {}", 2, True),
    ],
)
def test_odds_agree_with_icepool(form, bonus, save, dc):
    book = adventure(text(ROGUE, "", WOLF))
    assert of_check(book, "isaude", form.format(dc)).grades == judged(bonus, dc, save)


def test_the_odds_of_a_spell_are_those_of_the_save_failing():
    book = adventure(text(WIZARD, "", WOLF, SPELLS))
    saved = judged(3, 14, save=True)[Grade.SUCCESS]
    assert of_check(book, "isaude", "cast Arc, against Wolf").grades[Grade.FAILURE] == saved
    assert of_check(book, "isaude", "cast Arc").grades[Grade.SUCCESS] == 1
    assert of_check(book, "isaude", "cast Knit").grades[Grade.FAILURE] == 1


@pytest.mark.parametrize(
    ("form", "shares"),
    [("stealth 15", ["1/40", "37/40", "1/400", "19/400"]), ("reflex 14", ["0", "3/5", "2/5", "0"])],
)
def test_solo_odds(tmp_path, form, shares):
    (path := tmp_path / "a.md").write_text(text(ROGUE, ""))
    found = json.loads(solo("odds", form, "--in", path, "--hero", "Isaude", "--json").stdout)
    assert [Fraction(found[grade]) for grade in Grade] == list(map(Fraction, shares))


@pytest.mark.parametrize(
    ("form", "rolls", "grade"),
    [
        ("stealth 20", [7], "success"),
        ("stealth 20", [6], "failure"),
        ("stealth 40", [20, 5], "failure"),
        ("stealth 20", [20, 5], "success"),
        ("stealth 40", [20, 6], "success"),
        ("stealth 40", [20, 10], "success"),
        ("str 40", [20, 11], "critical"),
        ("stealth 40", [20, 20], "critical"),
        ("stealth 5", [1, 10], "fumble"),
        ("stealth 5", [1, 19], "fumble"),
        ("stealth 5", [1, 20], "failure"),
        ("will 40", [20], "success"),
        ("will 1", [1], "failure"),
    ],
)
def test_the_d20_and_its_tables(form, rolls, grade):
    assert check(form).roll(*rolls, dice="d20").ending == grade


def test_a_roll_shows_its_whole_sum():
    table = check("spot 15, -1 fog").roll(6)
    assert "6 + ranks 6 + profession 2 + Wis 2 - fog 1 = 15 against 15. Success." in table.text


def test_only_a_rank_allows_taking_ten():
    assert offers(check("stealth 23")) == [("take 10", "23, a success", True)]
    assert offers(check("stealth 24")) == [("take 10", "23, a failure", False)]
    assert [offers(check(form)) for form in ("swim 5", "reflex 5", "str 5")] == [[], [], []]
    assert take(check("stealth 23"), 10).ending == "success"
    assert take(check("stealth 24"), 10).ending == "failure"


def test_taking_twenty_needs_time_and_uses_no_table():
    assert take(check("search 28, unhurried"), 20).ending == "success"
    assert take(check("search 29, unhurried"), 20).ending == "failure"
    assert offers(check("swim 5, unhurried")) == []
    table = fight(ROGUE, body="  - Try\n    @check search 28, unhurried").choose("Try")
    assert [offer.words for offer in table.request.offers] == ["take 10"]


def test_software_dice_stop_only_for_an_offer_that_would_succeed(tmp_path):
    scene = "- Easy\n  @check stealth 15\n- Hard\n  @check stealth 30\n@set tried = 1"
    session = sit_down(tmp_path / "game", text(ROGUE, scene))
    assert "Your Stealth, d20" in choose(session, "Hard")
    choose(session, "Wait", "Easy")
    assert session.offering
    session.take(session.request.offers[0])
    assert "taking 10: 10 + ranks 10 + Dex 3 = 23 against 15" in session.unseen_lines()[0].text


def test_take_ten_is_typed_at_the_dice_prompt_and_saved(tmp_path):
    (path := tmp_path / "a.md").write_text(text(ROGUE, "@check stealth 23\nIt is {margin}."))
    game = ("play", path, "--hero", "Isaude", "--dice", "typed", "--save", tmp_path / "game")
    shown = " ".join(solo(*game, lines=["take 10"]).stdout.split())
    assert 'Type "take 10" for 23, a success.' in shown
    assert "= 23 against 23. Success." in shown
    assert "Stealth experience: 1 of 13." in solo("journal", tmp_path / "game").stdout


def test_experience_that_reaches_the_total_earns_a_rank():
    table = play(ROGUE | {"experience": "stealth 12"}, "@check stealth 15\n@check stealth 16")
    table.roll(10)
    assert (read(table, "stealth"), table.hero.experience) == ([14], {"stealth": 0})
    assert "Stealth experience: 1 of 14." in table.roll(10).text


def test_a_check_is_useful_only_the_first_time_that_it_succeeds():
    table = play(ROGUE, "@check stealth 20\n@check reflex 5\n@check str 5").roll(2, 9, 9)
    assert table.hero.experience == {}
    for _ in range(2):
        assert table.choose("Wait").roll(9, 9, 9).hero.experience == {"stealth": 1}


def test_a_total_below_one_counts_as_one():
    assert play(ROGUE | {"str": 4}, "@check swim 5").roll(15).hero.ranks["swim"] == 1


def test_a_cross_class_skill_grows_no_further_than_its_limit():
    hero = ROGUE | {"skills": "heal 2", "experience": "heal 3"}
    table = play(hero, "@check heal 5\n@level 2\n@check heal 6").roll(9)
    assert table.hero.ranks == {"heal": 2}
    assert table.choose("Toughness").roll(9).hero.ranks == {"heal": 3}


def test_a_skill_with_no_speciality_named_is_the_best_one():
    hero = ROGUE | {"skills": "perform (lute) 2, perform (song) 5"}
    assert check("perform 10", hero).request.bonus == 6


def test_a_favoured_enemy_helps_the_hunting_skills():
    ranger = {"class": "ranger", "favoured enemy": "Animals"}
    for form, bonus in (("survival 9, against Wolf", 2), ("climb 9, against Wolf", 0)):
        assert play(ranger, f"@check {form}", WOLF).request.bonus == bonus


def test_a_spell_is_offered_until_its_uses_are_spent_and_again_after_a_rest():
    table = play(WIZARD, "- Zap\n  @cast Arc\n- Mend\n  @cast Knit\n- Sleep\n  @rest\n-> A", SPELLS)
    assert table.labels == ["Zap", "Sleep"]
    assert table.choose("Zap").choose("Zap").labels == ["Sleep"]
    assert table.choose("Sleep").labels == ["Zap", "Sleep"]


def test_a_healing_spell_heals_in_the_story():
    table = play({"class": "cleric"}, "@hurt 7\n@cast Knit", SPELLS).roll(3, dice="d8")
    assert table.hero.hp == 5
