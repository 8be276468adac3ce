"""An adventure edited under a save."""

import pytest

from solo.core.errors import Refusal
from tests.support.cast import HERO, RAT
from tests.support.sitting import choose, labels, sit_down
from tests.support.table import script

BOOK = script(
    HERO,
    RAT,
    """
    ## Gate
    The gate is shut.
    - Knock -> Hall

    ## Hall
    Visit {visits(Hall)}.
    - Take the coin @once -> Hall
    - Listen
      @call Whisper
      Afterwards.
      -> Hall
    - Descend -> Cellar

    ## Whisper
    - Answer

    ## Cellar
    @fight Rat
    @end win: Out
    """,
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.solo"


def resumed(path, *edits, **options):
    text = BOOK
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return sit_down(path, text, **options)


def test_prose_changed_and_choices_added_and_reordered(path):
    choose(sit_down(path, BOOK), "Knock", "coin")
    session = resumed(
        path,
        *("Visit", "New words.\n- A new menu\nVisit"),
        *("- Descend -> Cellar\n", ""),
        *("- Take the", "- Descend -> Cellar\n- Sing -> Hall\n- Take the"),
    )
    assert not session.set_back
    assert labels(session) == ["Descend", "Sing", "Listen"]


def test_a_menu_is_still_found_when_its_first_choice_is_reworded(path):
    choose(sit_down(path, BOOK), "Knock")
    assert labels(resumed(path, "Take the coin", "Pocket it"))[0] == "Pocket it"


def test_renamed_scenes_keep_their_place_visits_and_once_only_choices(path):
    choose(sit_down(path, BOOK), "Knock", "coin", "Listen")
    session = resumed(
        path,
        *("Hall", "Foyer", "## Foyer", "## Foyer\n@was Hall"),
        *("Whisper", "Murmur", "## Murmur", "## Murmur\n@was Whisper"),
    )
    assert not session.set_back
    assert choose(session, "Answer") == "Afterwards.\nVisit 3."
    assert labels(session) == ["Listen", "Descend"]


def test_a_deleted_scene_falls_back_to_the_last_place_that_fits(path):
    choose(sit_down(path, BOOK), "Knock", "coin", "Descend")
    before = path.read_bytes()
    session = resumed(path, "Cellar", "Attic")
    assert session.set_back
    assert labels(session) == ["Listen", "Descend"]
    assert path.read_bytes() == before
    choose(session, "Descend")
    assert not resumed(path, "Cellar", "Attic").set_back


def test_with_every_place_gone_the_game_starts_again(path):
    choose(sit_down(path, BOOK), "Knock")
    session = resumed(path, "Gate", "Door", "Hall", "Foyer")
    assert session.set_back
    session.roll_on()
    assert labels(resumed(path, "Gate", "Door", "Hall", "Foyer")) == ["Knock"]


def test_a_foe_changed_in_mid_fight_stays_as_it_was_met(path):
    session = sit_down(path, BOOK, "typed", foe_dice="same")
    choose(session, "Knock", "Descend", "Combat")
    session.type_dice("4")
    session = resumed(path, "challenge: 6", "challenge: 20", dice="typed", foe_dice="same")
    assert not session.set_back
    assert str(session.wanted) == "d6"


def test_replay_stops_at_the_first_roll_that_no_longer_matches(path):
    book = script(HERO, "## A\n- Go\n  @set a = d6\n  @set b = d6\n  @set c = d6\n-> A")
    session = sit_down(path, book, "typed")
    choose(session, "Go")
    session.type_dice("5")
    session.type_dice("4")
    session = sit_down(path, book.replace("b = d6", "b = d8"), "typed")
    assert session.set_back
    assert (session.world.variables, str(session.wanted)) == ({"a": 5}, "d8")


def test_a_deleted_menu_is_not_mistaken_for_the_next(path):
    book = script(HERO, "## A\n- Left\n@give key\n- Right\n@end win: Out")
    sit_down(path, book)
    assert sit_down(path, book.replace("- Left\n", "")).set_back


def test_a_roll_is_not_given_to_another_purpose(path):
    book = script(HERO, "## A\n- Go\n  @set gold = d6\n  @set debt = d6\n-> A")
    session = sit_down(path, book, "typed")
    choose(session, "Go")
    session.type_dice("6")
    session = sit_down(path, book.replace("gold", "x").replace("debt", "gold"), "typed")
    assert (session.set_back, session.world.variables) == (True, {})


def test_undo_asks_before_going_further_back_than_the_last_answer(path):
    choose(sit_down(path, BOOK), "Knock")
    session = resumed(path, "## Gate", "## Door")
    with pytest.raises(Refusal, match="Nothing is changed"):
        session.undo(lambda: False)
    assert labels(resumed(path))[0] == "Take the coin"


def test_an_edit_that_makes_the_saved_step_fail_offers_the_step_before(path):
    book = script(HERO, "## A\n@ask bet: How much?\n- Play @if bet -> A\n- Stop -> A")
    sit_down(path, book).reply("five")
    session = sit_down(path, book.replace("@if bet", "@if bet * 2"))
    assert (session.set_back, session.request.question) == (True, "How much?")
    assert "is text" in str(session.fault)
