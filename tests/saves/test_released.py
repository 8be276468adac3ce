"""Games saved by each release, which every later version must open whole.

`tests/saves/released/` has a folder for each format. Its games are never recorded again.
"""

import json
import os
import re
import shutil
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random

import pytest
from msgspec import structs, to_builtins

from solo.model.events import Ending
from solo.model.requests import Choose
from solo.model.rolls import Roll
from solo.saves import answers, fitting, journal, replay
from solo.saves.edits import Edits
from solo.saves.file import SaveFile
from solo.saves.records import FORMAT
from solo.script import files, loader
from solo.script.outlines import every_piece
from solo.systems import SYSTEMS
from tests.saves.released import schema, stored
from tests.support.sitting import answer_at_random, choose, labels, sit_down
from tests.support.terminal import solo

RELEASED = Path(__file__).with_name("released")
FOLDERS = sorted(RELEASED.glob("format*"))
GAMES = [game for folder in FOLDERS for game in sorted(folder.glob("*.solo"))]
FIGHTS = {"sure": "d20", "3d6": "d6", "2d10": "2d10", "d20": "d20", "d100": "d100"}
"""The prompts of the games that stop inside a turn of a fight, with typed dice for both sides.

That of d20 was 2d4, but a sorcerer in armour now rolls for the spell's failure first.
"""
MENDED = {
    "format1/kindness-ending",  # a halfling is harder to notice, but no harder to doubt
    "format1/shortly-call",  # constructs take no sneak attacks; trained-only skills; synergy
    "format1/shortly-challenge",  # trained-only skills
    "format1/shortly-ending",  # constructs take no sneak attacks; synergy
    "format2/kindness-ending",  # an opposing roll that could change nothing is not thrown
}
"""The games with a roll that a mended rule no longer asks for as it did."""

UPGRADED = {"format1": ("/answer", "/tables/entries/typed")}
"""The parts of each format that an upgrade rewrites."""


def name_of(game):
    return f"{game.parent.name}/{game.stem}"


every_game = pytest.mark.parametrize("game", GAMES, ids=name_of)
every_format = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


@cache
def adventure_called(name, system=None):
    path = files.bundled_adventures().get(name) or RELEASED / "books" / Path(name).name
    return loader.load(path, SYSTEMS, system)


@cache
def shown_in(folder):
    return json.loads((folder / "shown.json").read_text("utf-8"))


def shown(game):
    """What the release showed on opening a game."""
    if game.stem in FIGHTS:
        return {"prompt": FIGHTS[game.stem], "choices": [], "so far": [], "pack": []}
    return shown_in(game.parent)[game.stem]


def resumed(game, tmp_path, adventure=None):
    path = Path(shutil.copy(game, tmp_path))
    with closing(SaveFile(path)) as save:
        adventure = adventure or adventure_called(save.header.adventure, save.header.system)
    bag = {"bag": (6,)} if "half-typed" in game.stem else {}
    foe_dice = "same" if game.stem in FIGHTS else None
    return sit_down(path, adventure, "typed", foe_dice=foe_dice, **bag)


def holds(now, then):
    """Whether all that was saved is still there. Later versions may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@every_game
def test_it_opens_at_its_place_and_is_not_written_to(game, tmp_path):
    session, then = resumed(game, tmp_path), shown(game)
    request = session.request
    assert session.change is None
    assert (str(session.wanted) if isinstance(request, Roll) else "") == then["prompt"]
    now = labels(session) if isinstance(request, Choose) else []
    # A long label was wrapped, and only its first row was recorded.
    kept = [row for row in then["choices"] if any(label.startswith(row) for label in now)]
    kind = getattr(request, "kind", "")
    if kind == "fight":
        # A system's own lines have been reworded since format 2.
        assert session.world.fight.round == stored.last_world(game)["fight"]["round"]
        assert kept
    elif kind == "challenge":
        assert kept == then["choices"]
    else:
        assert all(label.startswith(row) for label, row in zip(now, then["choices"], strict=True))
    assert [str(part.throw.total) for part in session.landed] == then["so far"]
    if then["pack"]:
        assert list(map(str, session.world.hero.pack.values())) == then["pack"]
    assert session.save.path.read_bytes() == game.read_bytes()


@every_game
def test_its_journal_and_notes_are_the_same_before_and_after_it_is_written_to(game, tmp_path):
    save, then = resumed(game, tmp_path).save, game.with_suffix(".journal").read_text("utf-8")
    assert journal.markdown(save) == then
    save.add_note(save.last, "Later.")
    assert stored.rows(save.path, "PRAGMA user_version") == [(FORMAT,)]
    assert journal.markdown(SaveFile(save.path)) == f"{then}\n> **Note:** Later.\n"


@every_game
def test_no_part_of_its_world_is_dropped(game, tmp_path):
    session, then = resumed(game, tmp_path), stored.last_world(game)
    if then is None:
        assert session.world is None
        return
    _, state = next(session.save.checkpoints(session.save.last))
    world = fitting.fitted(state, session.adventure, session.save, set()).world
    then.pop("outlines", None)
    then["done"] = {place.removesuffix(" (practised)"): True for place in then["done"]}
    assert holds(to_builtins(world), then)


@every_game
def test_each_of_its_answers_can_be_undone(game, tmp_path):
    session, undone, ran_anew = resumed(game, tmp_path), 0, False
    while session.save.find("prompted", session.save.last):
        session.undo(pytest.fail)
        assert not session.set_back
        ran_anew |= session.change is not None
        undone += 1
    assert undone >= stored.prompts_answered(game) or ran_anew
    assert len(session.save.notes()) == len(stored.rows(game, "SELECT * FROM notes"))


@every_game
def test_each_of_its_answers_still_fits_what_was_asked(game, tmp_path):
    session = resumed(game, tmp_path)
    altered = []
    for number, entry in enumerate(session.save.entries(2, session.save.last), 2):
        restored = replay.restore(session.adventure, session.save, number - 1)
        assert not (restored.change and restored.change.needs_consent)
        fits = not restored.change and answers.fits(entry.given.answer, restored.run.request)
        if not (fits or is_reworked(game, restored.run.world)):
            altered.append(number)
    assert bool(altered) == (name_of(game) in MENDED), altered


def is_reworked(game, world):
    """Fights and challenges ask for other things than they did before format 3."""
    in_contest = world and any(frame.kind in ("fight", "challenge") for frame in world.frames)
    return game.parent.name in ("format1", "format2") and in_contest


@pytest.mark.parametrize(
    "game", [game for game in GAMES if game.stem in FIGHTS or "half" in game.stem], ids=name_of
)
def test_it_plays_on(game, tmp_path):
    session, random = resumed(game, tmp_path), Random(0)
    for _ in range(30):
        if not isinstance(session.request, Ending):
            answer_at_random(session, random)
    assert session.save.last > stored.rows(game, "SELECT max(number) FROM entries")[0][0]
    assert sit_down(session.save.path, session.adventure, "typed").change is None


def test_the_program_opens_one_whose_adventure_is_beside_it(tmp_path):
    shutil.copy(RELEASED / "books/ferry-d20.md", tmp_path)
    save = shutil.copy(RELEASED / "format1/ferry-d20-call.solo", tmp_path)
    result = solo("play", "--save", save, "--dice", "typed", lines=["pay"])
    assert "Wager on a gull" in result.stdout.partition("> pay")[2]


@pytest.mark.parametrize("story", sorted(RELEASED.glob("format*/free/*.solo")), ids=name_of)
def test_a_game_with_no_script_opens_with_all_that_was_written(story, tmp_path):
    save = shutil.copy(story, tmp_path)
    assert solo("journal", save).stdout == story.with_suffix(".journal").read_text("utf-8")
    shown = solo("play", "--save", save, "--dice", "software", lines=["undo", "thread"]).stdout
    assert "Wolf" in shown.partition("> undo")[0]
    assert "Who untied it?" in shown.rpartition("> thread")[2]


def test_undo_takes_back_karma_that_was_spent_in_format_1(tmp_path):
    session = resumed(RELEASED / "format1/ferry-3d6-rerolled.solo", tmp_path)
    assert (session.world.variables["purse"], session.world.hero.karma) == (19, 0)
    for _ in range(3):
        session.undo()
    assert (session.world.variables["purse"], session.world.hero.karma) == (14, 1)


def test_undo_into_an_old_fight_says_why_it_differs_and_claims_no_update(tmp_path):
    shutil.copy(RELEASED / "books/sure.md", tmp_path)
    save = shutil.copy(RELEASED / "format1/sure.solo", tmp_path)
    shown = solo("play", "--save", save, "--dice", "typed", lines=["undo"] * 3).stdout
    *earlier, last = shown.split("> undo")
    assert "saved by an earlier version of solo" in last
    assert "earlier version" not in "".join(earlier)
    assert not re.search("updated|has changed", shown)


def ferry(*edits):
    text = (RELEASED / "books/ferry-sure.md").read_text()
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return loader.playable({"ferry.md": text}, SYSTEMS)


def test_format_1_under_an_edit_keeps_its_question_and_pays_nothing_twice(tmp_path):
    book = ferry("do they call", "shall I call", "Search the nets @once", "Search the old nets")
    session = resumed(RELEASED / "format1/ferry-sure-question.solo", tmp_path, book)
    assert session.change is None
    session.reply("Wren")
    assert "cork" not in choose(session, "Pay", "Search")


@pytest.mark.parametrize("edited", [False, True])
def test_format_1_says_that_it_cannot_follow_every_edit(tmp_path, edited):
    book = Path(shutil.copy(RELEASED / "books/ferry-sure.md", tmp_path))
    save = SaveFile(Path(shutil.copy(RELEASED / "format1/ferry-sure-menu.solo", tmp_path)))
    save.replace_header(structs.replace(save.header, adventure=str(book)))
    os.utime(book, (0, save.path.stat().st_mtime + (60 if edited else -60)))
    output = solo("play", "--save", save.path, "--dice", "typed", lines=["hail"]).stdout
    assert ("cannot tell what" in " ".join(output.split())) == edited
    assert "What do they call you?" in output


def test_format_1_asks_where_a_menu_could_be_either_of_two(tmp_path):
    book = ferry("- Pay him", "- Pay him\n- Haggle\nAgain?\n- Pay him")
    assert resumed(RELEASED / "format1/ferry-sure-call.solo", tmp_path, book).set_back


@cache
def places_in(folder):
    return json.loads((folder / "places.json").read_text("utf-8"))


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        pytest.param(folder, name, id=f"{folder.name}-{name}")
        for folder in FOLDERS
        for name in places_in(folder)
    ],
)
def test_every_released_place_of_a_bundled_adventure_is_found(folder, name):
    released = places_in(folder)[name]
    adventure = adventure_called(name)
    edits = Edits(adventure, lambda _: None, ())
    stops = {place: edits.stop(place) for place in released["stops"]}
    assert [place for place, found in stops.items() if found is None] == []
    assert len(set(stops.values())) == len(stops)
    lines = {one.place for scene in adventure.rows for one in every_piece(adventure.outline(scene))}
    assert [place for place in released["once"] if lines.isdisjoint(edits.marks(place))] == []


@every_format
def test_what_is_stored_has_only_been_added_to(folder):
    then = json.loads((folder / "schema.json").read_text())
    losses = schema.losses(then, json.loads(json.dumps(schema.current())))
    rewritten = UPGRADED.get(folder.name, ())
    assert [loss for loss in losses if not loss.startswith(rewritten)] == []


def test_any_addition_has_its_own_format_number():
    """An older build would drop a field that it did not know, so it must refuse the file."""
    then = json.loads((RELEASED / f"format{FORMAT}" / "schema.json").read_text())
    now = json.loads(json.dumps(schema.current()))
    del then["settings"], now["settings"]
    assert now == then


@pytest.mark.parametrize(
    ("old", "new", "loss"),
    [
        ('"margin"', '"lead"', "margin is gone"),
        ('"0 who"', '"1 who"', "0 who is gone"),
        ('"default": "1"', '"default": "2"', "was 1 and is 2"),
        ('"foes"', '"enemies"', "foes is gone"),
        ('"margin": {', '"luck": {"type": "int"}, "margin": {', "luck is new and has no default"),
    ],
)
def test_the_guard_sees_each_kind_of_change(old, new, loss):
    text = json.dumps(schema.current())
    assert any(
        loss in one for one in schema.losses(*map(json.loads, [text, text.replace(old, new)]))
    )


def test_an_upgraded_file_has_the_tables_of_a_new_one(tmp_path):
    save = resumed(GAMES[0], tmp_path).save
    save.add_note(0, "Upgraded.")
    for table, columns in schema.current()["tables"].items():
        query = f"SELECT name, type FROM pragma_table_info('{table}')"
        assert stored.rows(save.path, query) == list(columns.items())


def test_a_failed_write_leaves_an_old_file_as_it_was(tmp_path):
    session = resumed(RELEASED / "format1/ferry-sure-menu.solo", tmp_path)
    before = session.save.path.read_bytes()
    with pytest.raises(Exception, match=re.escape("NOT NULL")):
        session.save.add_note(0, None)
    assert session.save.path.read_bytes() == before
    assert "Wager" in labels(session)[-2]
