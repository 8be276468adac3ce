import os

import pytest

from solo.errors import SoloError
from solo.script import loader
from solo.systems import SYSTEMS
from tests.support.cast import HERO, RAT
from tests.support.table import adventure, diagnostics, script

END = "\n@end win: Done"


def errors(text):
    return [found for found in diagnostics(text) if found.severity == "error"]


@pytest.mark.parametrize(
    ("scene", "code", "words"),
    [
        ("-> Strat", "dead-jump", 'Did you mean "Start"'),
        (f"@giev rope{END}", "unknown-command", 'Did you mean "@give"'),
        (f"@set gold = 1\n{{glod}}{END}", "never-set", 'Did you mean "gold"'),
        (f"@check brians 7{END}", "unknown-attribute", 'Did you mean "brains"'),
        (f"@check brains 7, riksy{END}", "unknown-option", 'Did you mean "risky"'),
        (f"@fight Rta{END}", "unknown-foe", 'Did you mean "Rat"'),
        (f"@hurt Ratt 2{END}", "unknown-foe", 'Did you mean "Rat"'),
        (f"@fight Rat\n  usng: combat{END}", "unknown-key", 'Did you mean "using"'),
        (f"@fight Rat x100{END}", "limit", "100"),
        (f"@set brains = 3{END}", "read-only", "brains"),
        (f"@if 1d6 > 3\n  Lucky.{END}", "bad-dice", "condition"),
        (f"You roll {{1d6}}.{END}", "bad-dice", "prose"),
        (f"Text.\n@success -> Start{END}", "misplaced-branch", "formatter"),
        (f"@check brains 7\n@success\nFlat.{END}", "empty-branch", "formatter"),
        (f"@if true\n    a\n  b{END}", "indentation", "indented less than"),
        (f"@give rope\n  Indented.{END}", "indentation", "no body"),
        (f"- Go -> Start\n  More.{END}", "syntax", "both a jump and a body"),
        (f"A {{brace.{END}", "syntax", 'no "}"'),
        (f"- Go -> Start @once{END}", "syntax", "The jump comes last"),
        (f"@give rope @if true{END}", "syntax", "Only a choice"),
        ("@stop win", "misplaced-branch", "inside a @fight"),
        (f"@fight Rat\n  @round 2\n    @fight Rat{END}", "syntax", "inside another"),
        (f"- {'long ' * 500}{END}", "limit", "2,000 characters"),
        (f"{'long ' * 5000}{END}", "limit", "10,000 characters"),
        ("- Go --> Start", "syntax", "one dash"),
        (f"@call Other{END}\n## Other\n@call Start", "endless-loop", "Start -> Other -> Start"),
        ("@check brains 7\n-> Start", "endless-loop", "Start -> Start"),
        (f"@goto Start{END}", "unknown-command", "-> Name"),
        ("Nothing more.", "runs-off-end", "Start"),
        ("@check brains 7\n@success -> Start", "runs-off-end", "Start"),
        ("-> Other\n## Other\n-> Start", "endless-loop", "Start -> Other -> Start"),
        (f"{END}\n## START{END}", "duplicate-name", "already defined"),
        (f"{END}\n## A, B{END}", "bad-name", "comma"),
        (f"{END}\n<!-- open", "syntax", "never closed"),
    ],
    ids=lambda text: text[:30],
)
def test_each_mistake_is_one_error_that_explains_itself(scene, code, words):
    (error,) = errors(script(HERO, RAT, f"## Start\n{scene}"))
    assert error.code == code
    assert words in error.message


def test_one_pass_finds_every_error_with_its_place():
    text = "---\ntitle: T\nrules: sure\nauthr: X\n---\n## A\n@hrut 1\n- Go -> Nowhere\n"
    found = errors(text)
    assert [(e.where.line, e.code) for e in found] == [
        (4, "unknown-key"),
        (7, "unknown-command"),
        (8, "dead-jump"),
    ]
    assert str(found[2]).startswith("test.md:8: error:")
    assert str(found[2]).endswith("- Go -> Nowhere")


def test_a_missing_attribute_is_an_error():
    (error,) = errors(script(HERO.replace("combat: 7\n", ""), f"## Start{END}"))
    assert (error.code, error.message) == ("missing-key", 'Ada has no "combat:" line.')


def test_a_table_that_covers_its_dice_does_not_run_off():
    table = "## A\n@roll 1d6\n@on 1-3 -> B\n@on 4-{} -> B\n## B" + END
    assert errors(script(HERO, table.format(6))) == []
    assert [e.code for e in errors(script(HERO, table.format(5)))] == ["runs-off-end"]


def test_a_description_may_hold_a_colon_and_keys_may_follow_a_blank_line():
    items = "## Item: Cake\n\nWarning: it is stale.\n## Item: Hat\n\nModifier: +1 brains"
    book = adventure(script(HERO, f"## A{END}", items))
    assert [item.description for item in book.items.values()] == ["Warning: it is stale.", ""]


def test_a_called_scene_may_steer_a_fight():
    fight = f"## A\n@fight Rat\n  @round 2\n    @call B{END}\n## B\n@enter Rat"
    assert errors(script(HERO, RAT, fight)) == []


def test_errors_stop_at_two_hundred():
    found = errors(script(HERO, "## A\n" + "@oops\n" * 1_000))
    assert [error.code for error in found] == ["unknown-command"] * 201 + ["limit"]


def test_nesting_is_limited():
    nested = "".join(f"{' ' * depth}@if true\n" for depth in range(60))
    assert "limit" in {e.code for e in errors(script(HERO, f"## A\n{nested}{' ' * 60}x{END}"))}


def test_a_folder_is_one_adventure_that_starts_in_the_file_with_the_front_matter(tmp_path):
    (tmp_path / "a.md").write_text(f"## Later{END}")
    (tmp_path / "z.MD").write_text(script(HERO, "## First\n-> Later"))
    (tmp_path / "README.md").write_text("Not a script.")
    assert loader.load(tmp_path, SYSTEMS).start == "first"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), ("---\ntitle: é".encode("latin-1"), "not UTF-8"), (b"## A", "front matter")],
)
def test_a_file_that_is_no_script_says_why(tmp_path, content, cause):
    (tmp_path / "a.md").write_bytes(content)
    with pytest.raises(SoloError, match=cause):
        loader.load(tmp_path / "a.md", SYSTEMS)


@pytest.mark.skipif(os.name == "nt", reason="a link needs a privilege there")
def test_a_folder_cannot_link_to_files_outside_it(tmp_path):
    (tmp_path / "private").write_text("secret")
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "a.md").symlink_to(tmp_path / "private")
    with pytest.raises(SoloError, match="outside"):
        loader.load(tmp_path / "book", SYSTEMS)


def warnings(text):
    found = loader.examine({"test.md": text}, SYSTEMS, thorough=True)[1]
    return [one.message for one in found if one.code == "misread"]


def test_gear_that_is_nearly_a_weapon_is_a_warning():
    foe = "## Foe: Oaf\nbody: 1\nmind: 1\nsocial: 1\ngear: longswrod, crowbar, club"
    assert warnings(script(foe, f"## A{END}", rules="3d6")) == [
        '"longswrod" is read as a plain item. Did you mean "longsword"?'
    ]


def test_a_win_and_a_loss_with_one_title_are_a_warning():
    (message,) = warnings(script(HERO, "## A\n- Up\n  @end win: Home\n- Down\n  @end lose: Home"))
    assert "counted as one" in message


def test_00_ends_a_percentile_table():
    assert errors(script(HERO, f"## A\n@roll d%\n@on 01-50 -> B\n@on 51-00 -> B\n## B{END}")) == []
