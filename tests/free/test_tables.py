"""Rolling on the player's tables, whose files may change under a game."""

import pytest

from solo.model.rolls import Roll


@pytest.fixture
def omens(tmp_path):
    path = tmp_path / "mine.md"
    path.write_text(
        "## Omen\n\n| d6 | Omen |\n|-|-|\n| 1-3 | a *white* crow |\n| 4-6 | no wind |\n"
    )
    return path


def test_a_table_of_ones_own_is_rolled_with_real_dice(begin, omens):
    story = begin(tables=[omens])
    assert "Omen: a white crow" in story.type("roll omen", "2")
    assert "Omen: no wind" in story.type("fix 5")
    assert 'Did you mean "Omen"?' in story.type("roll omne")


def test_the_tables_folder_is_read_and_does_not_take_over_the_prompts(begin, solo_home):
    (solo_home / "tables").mkdir(parents=True)
    (solo_home / "tables" / "mine.md").write_text("## Twist\n\n- lemon\n- lime\n")
    story = begin(dice="software")
    said = story.type("roll twist")
    assert "lemon" in said or "lime" in said
    assert "d66" in story.type("twist")


@pytest.mark.parametrize("change", ["gone", "rewritten"])
def test_an_open_or_undone_roll_outlives_its_file(begin, omens, change):
    story = begin(tables=[omens])
    story.type("roll omen", "2", "roll omen")
    journal = story.journal
    omens.unlink()
    if change == "rewritten":
        omens.write_text("## Omen\n\n- rain\n- snow\n")
    assert "Omen: no wind" in story.type("6")
    story.type("undo")
    assert story.journal == journal
    assert "Omen: a white crow" in story.type("undo 2", "3")


def test_a_linked_table_that_has_gone_is_told_of_and_the_game_goes_on(begin, tmp_path):
    path = tmp_path / "mine.md"
    path.write_text("## Omen\n\n- a {roll(Bird)}\n- no wind\n\n## Bird\n\n- crow\n- wren\n")
    story = begin(tables=[path])
    story.type("roll omen")
    path.unlink()
    assert "no table called" in story.type("1")
    assert not isinstance(story.session.request, Roll)


ALL_ONES = "Somebody: Abeni, a debt collector, who eats all through the conversation, and wants to"


@pytest.mark.parametrize(
    "lines",
    [
        ["1 1 1 1 1 1 1 1"],
        ["11 11 11 11"],
        ["1 1; 1 1 1 1 1 1"],
        ["11 11", "11 11"],
        ["111", "1", "11", "11"],
        ["11", "11", "11", "11"],
    ],
)
def test_the_dice_for_somebody_can_go_on_one_line_or_several(story, lines):
    story.type("npc")
    for line in lines:
        said = story.type(line)
    assert ALL_ONES in said


def test_one_line_of_dice_is_read_in_order_and_undone_as_one(story):
    story.type("npc", "24 63 36 53")
    assert "(d66: 24, d66: 63, d66: 36, d66: 53)" in story.journal
    assert ALL_ONES in story.type("fix 11 11 11 11")
    story.type("undo")
    assert "d66" not in story.journal
    assert "After the semicolon" in story.type("11 11 11 11 11")


def test_several_tables_are_rolled_in_turn_unless_one_has_that_name(begin, omens):
    omens.write_text(omens.read_text() + "\n## Salt and pepper\n\n- white\n- black\n")
    story = begin(tables=[omens])
    said = story.type("roll omen + weather", "5", "1 1")
    assert said.index("Omen: no wind") < said.index("Weather: Fog")
    assert "Salt and pepper: white" in story.type("roll salt and pepper", "1")
    assert 'Did you mean "weather"?' in story.type("roll omen, wether")


def test_tables_are_listed_by_their_file(begin, omens):
    assert "mine: Omen built-in: idea, npc," in begin(tables=[omens]).type("tables")
