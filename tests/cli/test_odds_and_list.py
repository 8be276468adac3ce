import json
import sqlite3
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import icepool

from tests.support.cast import HERO
from tests.support.table import script
from tests.support.terminal import solo


def test_odds_of_a_formula_agree_with_icepool():
    expected = icepool.d6.highest(4, 3) - icepool.d4 + 2
    found = json.loads(solo("odds", "4d6kh3 - D4 + 2", "--json").stdout)
    assert {int(total): Fraction(chance) for total, chance in found.items()} == {
        total: expected.probability(total) for total in expected.outcomes()
    }


def test_odds_as_a_chart():
    assert " 7  16.67%  58.33%  ####" in solo("odds", "2d6").stdout


def test_odds_of_a_check_give_all_four_grades():
    # Brains 11 with no gadget needs 7 to 11.
    found = solo("odds", "brains 7", "--in", "sunday", "--hero", "miss pargeter", "--json")
    assert json.loads(found.stdout) == {
        "critical": "0",
        "success": "5/11",
        "failure": "6/11",
        "fumble": "0",
    }


def test_list_has_adventures_and_saves():
    solo("play", "sunday", "--dice", "software", "--hero", "Len")
    listing = json.loads(solo("list", "--json").stdout)
    sunday = next(found for found in listing["adventures"] if found["name"] == "sunday")
    assert (sunday["title"], sunday["rules"]) == ("The Sunday Job", "sure")
    assert "Len Flinch" in sunday["heroes"]
    assert [(game["name"], game["hero"]) for game in listing["saves"]] == [
        ("the-sunday-job-1", "Len Flinch")
    ]
    assert "the-sunday-job-1" in solo("list").stdout


def test_a_finished_game_is_listed_by_its_ending_as_that_was_shown(tmp_path):
    book = tmp_path / "purse.md"
    book.write_text(script(HERO, "## Start\n@set coins = 7\n- Go\n@end win: Home with {coins}"))
    solo("play", book, "--dice", "software", lines=["1", "Go"])
    assert "ended: Home with 7," in " ".join(solo("list").stdout.split())


def test_only_a_check_with_no_rules_is_told_to_name_them():
    assert "--in ADVENTURE or --rules" in solo("odds", "sneak hard").stderr
    assert "--in ADVENTURE" not in solo("odds", "snaek hard", "--rules", "d20").stderr


def test_a_save_that_will_not_open_is_named_with_the_reason():
    for _ in range(3):
        solo("play", "sunday", "--dice", "software", "--hero", "Len")
    saves = json.loads(solo("list", "--json").stdout)["saves"]
    deleted, cut, newer = (Path(game["path"]) for game in saves)
    deleted.unlink()
    cut.write_bytes(cut.read_bytes()[:-100])
    with closing(sqlite3.connect(newer)) as db:
        db.execute("PRAGMA user_version = 99")

    as_json = solo("list", "--json")
    assert json.loads(as_json.stdout)["saves"] == []
    lobby = solo("play", "--dice", "software", lines=["open saved"])
    for shown in (solo("list").stdout, as_json.stderr, lobby.stdout):
        unwrapped = "".join(shown.split())
        assert f"{cut.name}isdamaged" in unwrapped
        assert f"{newer.name}wassavedbyanewerversion" in unwrapped
        assert deleted.name not in unwrapped
