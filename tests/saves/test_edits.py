"""An adventure edited under a save."""

import pytest

from solo.errors import Refusal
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
    assert "is text" in str(session.change.error)


def edited(path, before, choices, after, **options):
    """Play some choices under one text of a scene, and resume under another."""
    choose(sit_down(path, script(HERO, RAT, before), **options), *choices)
    return sit_down(path, script(HERO, RAT, after), **options)


PURSE = "A purse?\n- Yes\n  @set gold += 5\n- No\n"
RIDE = "A ride?\n- Yes\n  You ride.\n- No\n"
SONG = "A song?\n- Yes\n  @set songs += 1\n- No\n"
END = "@end win: Out\n"


@pytest.mark.parametrize(
    "menus",
    [
        SONG + PURSE + RIDE,
        PURSE + SONG + RIDE,
        PURSE + RIDE + SONG.replace("Yes", "Please"),
        PURSE + RIDE.replace("A ride?", "Will you take a ride?"),
        PURSE + RIDE.replace("You ride.", "Off you trot."),
        SONG + PURSE + RIDE.replace("Yes", "Gladly"),
        RIDE,
    ],
)
def test_of_menus_with_the_same_choices_the_game_stays_at_its_own(path, menus):
    session = edited(path, f"## A\n{PURSE}{RIDE}{END}", ["Yes"], f"## A\n{menus}{END}")
    assert not session.change
    session.choose(session.request.options[0])
    assert session.world.variables == {"gold": 5}
    assert session.unseen_lines()[0].text in ("You ride.", "Off you trot.")


@pytest.mark.parametrize(
    "menus",
    [RIDE + PURSE, SONG + PURSE, PURSE + SONG, PURSE + RIDE + RIDE],
    ids=["swapped", "replaced above", "replaced in place", "doubled"],
)
def test_where_that_is_in_doubt_the_player_is_asked(path, menus):
    assert edited(path, f"## A\n{PURSE}{RIDE}{END}", ["Yes"], f"## A\n{menus}{END}").set_back


def test_a_payment_that_has_moved_below_the_menu_is_not_made_again_unasked(path):
    pay = "@set gold += 5\n"
    assert edited(path, f"## A\n{pay}{RIDE}{END}", [], f"## A\n{RIDE}{pay}{END}").set_back


SEARCH = "- Search\n  @once\n    @set gold += 5\n"
WAIT = "- Wait\n-> A\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (SEARCH, SEARCH.replace("Search", "Search the room")),
        (SEARCH, SEARCH.replace("Search", "Rummage")),
        (SEARCH, SEARCH.replace("+= 5", "+= 6")),
        (SEARCH, "- Search\n  @once\n    A draught stirs.\n  @once\n    @set gold += 5\n"),
        (SEARCH, "- Search\n  @if true\n    @once\n      @set gold += 5\n"),
        (SEARCH, f"- Search\n  @call B\n{WAIT}## B\n@once\n  @set gold += 5\n"),
        (SEARCH, f"- Sing\n- Search @if false\n  Nothing.\n{SEARCH}"),
        ("- Search @once\n  @set gold += 5\n", "- Search well @once\n  @set gold += 5\n"),
        ("- Search @once\n  @set gold += 5\n", "- Rummage @once\n  @set gold += 5\n"),
    ],
)
def test_what_happens_once_does_not_happen_again_after_an_edit(path, before, after):
    after = after if "## B" in after else after + WAIT
    session = edited(path, f"## A\n{before}{WAIT}", ["Search"], f"## A\n{after}")
    for _ in range(2):
        assert not session.change
        for label in labels(session):
            choose(session, label)
        assert session.world.variables["gold"] == 5
        session = sit_down(path, session.adventure)


def test_a_new_line_that_happens_once_still_happens(path):
    new = "- Search\n  @once\n    @give lamp\n  @once\n    @set gold += 5\n- Sing @once\n"
    session = edited(path, f"## A\n{SEARCH}{WAIT}", ["Search"], f"## A\n{new}{WAIT}")
    assert "Sing" in labels(session)
    assert "Gained: lamp" in choose(session, "Search")


def test_undo_after_an_edit_goes_back_under_the_new_names(path):
    after = SEARCH.replace("Search", "Rummage")
    session = edited(path, f"## A\n{SEARCH}{WAIT}", ["Search", "Wait"], f"## A\n{after}{WAIT}")
    choose(session, "Wait")
    session.undo()
    session.undo()
    choose(session, "Rummage")
    assert session.world.variables["gold"] == 5


def test_a_trigger_that_is_reworded_does_not_run_again(path):
    fight = "## A\n@fight Rat\n  - Wave\n  @when true\n    @set gold += 5\n@lose -> A\n-> A"
    session = edited(path, fight, ["Wave"], fight.replace("when true", "when hp > 0"), dice="typed")
    assert not session.change
    assert session.world.variables["gold"] == 5


@pytest.mark.parametrize("question", ["What is your name?", "Who goes there?"])
def test_a_question_may_be_reworded(path, question):
    ask = "## A\n@ask age: How old?\n@ask called: Waht is your name?\n" + END
    sit_down(path, script(HERO, ask)).reply("9")
    session = sit_down(path, script(HERO, ask.replace("Waht is your name?", question)))
    assert (session.change, session.request.question) == (None, question)


def test_a_choice_may_be_reworded_while_its_dice_are_awaited(path):
    dig = "## A\n- Dig\n  @set gold = d6 + d8\n- Leave\n" + END
    session = sit_down(path, script(HERO, dig), "typed")
    choose(session, "Dig")
    session.type_dice("4")
    session = sit_down(path, script(HERO, dig.replace("Dig", "Delve")), "typed")
    assert (session.change, str(session.wanted)) == (None, "d8")


def test_the_rolls_that_still_apply_stand_even_across_new_prompts(path):
    book = script(HERO, "## A\n- Go\n  @set a = d6\n  @set b = d8\n  @set c = d4\n-> A")
    session = sit_down(path, book, "typed")
    choose(session, "Go")
    session.type_dice("5")
    session.type_dice("7")
    book = book.replace("@set a = d6", "@set x = d10\n  @set y = d12\n  @set a = d6")
    session = sit_down(path, book, "typed")
    assert session.change.cause == "step"
    session.type_dice("1")
    session = sit_down(path, book, "typed")
    session.type_dice("2")
    assert session.world.variables == {"x": 1, "y": 2, "a": 5, "b": 7}


COIN = "@once\n  A purse lies here.\n  @set gold += 5\n"
DOG = "@once\n  The dog barks.\n  @set fear += 1\n"
LOOT = "- Search @once\n  @set gold += 5\n"


def indented(lines):
    return "".join(f"  {line}\n" for line in lines.splitlines())


@pytest.mark.parametrize(
    "texts",
    [
        [COIN + DOG, DOG + "@set gold += 0\n", COIN + DOG],
        [COIN, "@if true\n" + indented(COIN.replace("lies", "lays"))],
        ["Hello.\n" + COIN, "Hello.\n" + DOG + COIN.replace("A purse lies here", "Money")],
        [LOOT, "- Look about\n" + indented(LOOT + "- Back")],
        [LOOT, "- Search\n  @once\n    @set gold += 5\n"],
        [SEARCH, LOOT],
    ],
    ids=["removed and restored", "wrapped", "displaced", "nested", "handed down", "handed up"],
)
def test_what_happens_once_is_followed_through_several_changes(path, texts):
    for text in texts:
        session = sit_down(path, script(HERO, f"## A\n{text}{WAIT}"))
        assert not session.change
        for _ in range(4):
            session.choose(session.request.options[0])
        choose(session, "Wait")
        assert session.world.variables["gold"] == 5


def test_a_payment_that_has_moved_into_the_open_menu_is_not_made_again_unasked(path):
    before = f"## A\n@set gold += 5\n- Thank him\n- Leave\n{END}"
    after = f"## A\n- Thank him\n  @set gold += 5\n- Leave\n{END}"
    assert edited(path, before, [], after).set_back


def test_a_round_that_is_renumbered_does_not_run_again_unasked(path):
    fight = "## A\n@fight Rat\n  @round 1\n    @set gold += 5\n" + END
    assert edited(path, fight, [], fight.replace("round 1", "round 2")).set_back


def test_a_choice_may_be_reworded_in_a_second_edit(path):
    dig = "## A\nDry.\n- Dig\n  @set gold = d6\n- Leave\n" + END
    choose(edited(path, dig, [], dig.replace("Dry", "Wet"), dice="typed"), "Dig")
    assert sit_down(path, script(HERO, dig.replace("Dig", "Dig on")), "typed").change is None
