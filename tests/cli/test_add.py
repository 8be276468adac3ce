"""Other people's adventures: `solo add`, and whatever is in the player's folder of them."""

import json
import os
import resource
import shutil
import stat
import struct
import zipfile

import pytest

from tests.support.cast import HERO
from tests.support.table import script
from tests.support.terminal import Player, solo


def book(words="The wheel turns.", title="The Mill"):
    text = script(HERO, f"## A\n{words}\n- Wait -> A\n- Leave\n  @end win: Out")
    return text.replace("title: Test", f"title: {title}")


FRONT, _, SCENES = book().partition("## A")
PARTS = {"front.md": FRONT, "scenes/a.md": f"## A{SCENES}", "README.md": "By Someone."}
PLAY = "--hero", "Ada", "--dice", "software"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    return folder


def written(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def zipped(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def listed():
    return {one["name"]: one for one in json.loads(solo("list", "--json").stdout)["adventures"]}


def files_in(folder):
    found = [path for path in folder.rglob("*") if path.is_file()]
    return sorted(path.relative_to(folder).as_posix() for path in found)


@pytest.mark.parametrize("form", ["file", "folder", "zip", "zip of a folder"])
def test_an_added_adventure_is_listed_and_played_without_its_source(form, here, solo_home):
    if form == "file":
        source = written(here / "from/Old Mill.md", book())
    elif form == "folder":
        source = here / "from/Old Mill"
        for name, text in {**PARTS, "map.png": "", ".git/x.md": "@"}.items():
            written(source / name, text)
    else:
        outer = "mill-main/" if "folder" in form else ""
        members = {outer + name: text for name, text in PARTS.items()}
        (here / "from").mkdir()
        source = zipped(here / "from/Old Mill.zip", {**members, "__MACOSX/._a.md": "\0"})
    result = solo("add", source)
    assert (result.returncode, "solo play old-mill" in result.stdout) == (0, True)
    shutil.rmtree(here / "from")

    expected = ["old-mill.md"] if form == "file" else sorted(f"old-mill/{name}" for name in PARTS)
    assert files_in(solo_home / "adventures") == expected
    assert (listed()["old-mill"]["title"], listed()["old-mill"]["rules"]) == ("The Mill", "sure")
    assert "The wheel turns." in solo("play", "old-mill", *PLAY).stdout
    assert "The wheel turns." in solo("play", *PLAY, lines=["the mill"]).stdout


def test_what_is_dropped_in_the_folder_is_listed_and_what_is_broken_is_named(solo_home):
    folder = solo_home / "adventures"
    written(folder / "My Mill.md", book())
    written(folder / "sunday.md", book("Not that Sunday.", "Monday"))
    written(folder / "notes.md", "Shopping.")
    (folder / "empty").mkdir()
    zipped(folder / "packed.zip", PARTS)
    result = solo("list")
    assert result.returncode == 0
    said = " ".join(result.stdout.split())
    for words in ("my-mill", "notes.md has errors", "holds no adventure", "must be unpacked"):
        assert words in said
    by_title = {one["title"]: name for name, one in listed().items()}
    assert by_title["The Sunday Job"] == "sunday"
    assert "Not that Sunday." in solo("play", by_title["Monday"], *PLAY).stdout


def test_a_path_still_means_itself(here):
    solo("add", written(here / "from/mill.md", book()))
    (here / "mill").mkdir()
    assert "The wheel turns." in solo("play", "mill", *PLAY).stdout
    written(here / "mill/a.md", book("The wheel is still."))
    assert "The wheel is still." in solo("play", "mill", *PLAY).stdout
    assert "The wheel turns." in solo("play", *PLAY, lines=["the mill"]).stdout


def test_an_adventure_with_errors_is_not_added(here, solo_home):
    source = zipped(here / "mill.zip", {"mill/a.md": book().replace("-> A", "-> Nowhere")})
    result = solo("add", source)
    assert result.returncode == 1
    assert f"{source / 'a.md'}:" in result.stderr
    assert 'no scene called "Nowhere"' in result.stderr
    assert not (solo_home / "adventures").exists()


def test_nothing_is_replaced_unasked_and_what_is_replaced_is_kept(here, solo_home):
    source, added = written(here / "mill.md", book()), solo_home / "adventures/mill.md"
    solo("add", source)
    solo("play", added, *PLAY, lines="1")
    assert "already" in solo("add", source).stdout

    written(source, book("The wheel creaks."))
    refused = solo("add", source, lines=["y"])
    assert (refused.returncode, "--replace" in refused.stderr) == (1, True)
    assert solo("add", zipped(here / "mill.zip", PARTS)).returncode == 1
    assert added.read_text() == book()

    assert solo("add", source, "--name", "Mill Two").returncode == 0
    assert solo("add", source, "--replace").returncode == 0
    assert {"mill", "mill-two"} <= listed().keys()
    assert (solo_home / "adventures/.replaced/mill-1.md").read_text() == book()
    assert "The wheel creaks." in solo(lines="1").stdout


@pytest.mark.parametrize(("answer", "words"), [("y", "creaks"), ("", "turns")])
def test_a_player_at_a_terminal_is_asked(here, solo_home, answer, words):
    solo("add", written(here / "mill.md", book()))
    with Player("add", written(here / "mill.md", book("The wheel creaks."))) as player:
        player.sees("Replace it?")
        player.child.sendline(answer)
        player.exit_status()
    assert words in (solo_home / "adventures/mill.md").read_text()


@pytest.mark.parametrize(("name", "status"), [("sunday", 1), ("../up", 2), ("", 2), ("readme", 2)])
def test_a_name_that_cannot_be_had(here, solo_home, name, status):
    assert solo("add", written(here / "mill.md", book()), "--name", name).returncode == status
    assert not solo_home.exists()


@pytest.mark.parametrize("name", ["../out.md", "a/../../out.md", "..\\out.md", "C:/out.md", "/"])
def test_a_zip_is_held_to_its_own_folder(name, here, tmp_path):
    name = f"{tmp_path}/out.md" if name == "/" else name
    result = solo("add", zipped(here / "mill.zip", {**PARTS, name: "## B\n@end win: B"}))
    assert (result.returncode, "outside its own folder" in result.stderr) == (1, True)
    assert files_in(tmp_path) == ["here/mill.zip"]


def test_a_zip_with_a_link(here):
    link = zipfile.ZipInfo("b.md")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    result = solo("add", zipped(here / "mill.zip", {**PARTS, link: "../elsewhere.md"}))
    assert (result.returncode, "is a link" in result.stderr) == (1, True)


@pytest.mark.parametrize(("honest", "words"), [(True, "more than 50 MB"), (False, "damaged")])
def test_a_zip_is_held_to_the_size_limit(here, solo_home, honest, words):
    size = 50_000_001
    source = zipped(here / "mill.zip", {"a.md": " " * size})
    if not honest:
        stated, claimed = struct.pack("<I", size), struct.pack("<I", 100)
        source.write_bytes(source.read_bytes().replace(stated, claimed))
    result = solo("add", source)
    assert (result.returncode, words in result.stderr) == (1, True)
    assert not solo_home.exists()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path: None, "There is no file"),
        (lambda path: path.write_text("Not a zip."), "is no zip"),
        (lambda path: zipped(path, {"map.png": ""}), "no .md files"),
        (lambda path: zipped(path, PARTS, zipfile.ZIP_BZIP2), "unusual way"),
        (lambda path: zipped(path, {"a.md": b"\xff"}), "not UTF-8"),
        (lambda path: zipped(path, {"a.md": book(), "a.md/b.md": ""}), "cannot be unpacked"),
    ],
)
def test_a_zip_that_cannot_be_read(here, make, words):
    make(here / "mill.zip")
    result = solo("add", "mill.zip")
    assert (result.returncode, words in result.stderr) == (1, True)


def test_a_full_disk_leaves_the_old_adventure_whole(here, solo_home):
    solo("add", written(here / "mill.md", book()))
    result = solo(
        "add",
        written(here / "mill.md", book("Long. " * 1000)),
        "--replace",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert (result.returncode, "cannot be written" in result.stderr) == (1, True)
    assert files_in(solo_home / "adventures") == ["mill.md"]
    assert (solo_home / "adventures/mill.md").read_text() == book()


def test_lists_follow_every_change_whatever_state_the_cache_is_in(solo_home):
    def titles_and_endings():
        for path in solo_home.glob("[as]*/*"):
            os.utime(path, (1e9, 1e9))
        lists = json.loads(solo("list", "--json").stdout)
        return lists["adventures"][-1]["title"], [game["ending"] for game in lists["saves"]]

    added = written(solo_home / "adventures/mill.md", book())
    solo("play", "mill", *PLAY, lines="1")
    assert titles_and_endings() == ("The Mill", [None])
    assert files_in(solo_home / "cache") == ["adventures", "saves"]
    solo(lines="2")
    written(added, book(title="The Hill"))
    assert titles_and_endings() == ("The Hill", ["Out"])
    for cache in (solo_home / "cache").iterdir():
        cache.write_bytes(cache.read_bytes()[:-9])
    assert titles_and_endings() == ("The Hill", ["Out"])


def test_only_a_newcomer_is_told_where_to_start():
    for arguments in (["list"], ["play", "--dice", "software"]):
        assert "New here? Start with The Sunday Job" in solo(*arguments).stdout
    solo("play", "sunday", "--hero", "Len")
    for arguments in (["list"], ["play"]):
        assert "New here" not in solo(*arguments).stdout
