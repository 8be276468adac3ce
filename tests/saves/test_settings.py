import json
import os
import stat

import pytest

from solo import settings
from tests.support.cast import HERO
from tests.support.sitting import sit_down
from tests.support.table import script
from tests.support.terminal import solo

ENDINGS = {"endings": {"The Sunday Job": ["Kept"]}}
PLAY = "play", "sunday", "--hero", "Len", "--dice", "typed"


@pytest.fixture
def file(solo_home):
    solo_home.mkdir()
    return solo_home / "settings.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_endings_and_a_newer_versions_keys_stay(file, encoding):
    file.write_text(json.dumps(ENDINGS | {"later": 1}), encoding)
    assert "damaged" not in solo(*PLAY).stdout
    assert json.loads(file.read_text()).items() >= (ENDINGS | {"later": 1}).items()


@pytest.mark.parametrize("content", [b'{"endings": {"The Sun', b"", b"[]", "{}".encode("utf-16")])
def test_a_damaged_file_is_kept_aside_with_a_message(file, content):
    file.write_bytes(content)
    result = solo(*PLAY)
    assert "It is kept as settings-damaged-1.json" in " ".join(result.stdout.split())
    assert [path.read_bytes() for path in file.parent.glob("*damaged*")] == [content]


@pytest.mark.parametrize("dice", [{"bag": []}, {"bag": [0]}, {"bag": [1]}, {"sides": 0}, 7])
def test_one_bad_key_costs_only_itself(file, dice):
    file.write_text(json.dumps(ENDINGS | {"dice": dice}))
    result = solo("play", "sunday", "--hero", "Len", lines=["own dice", "1"])
    assert (result.returncode, "is damaged" in " ".join(result.stdout.split())) == (0, True)
    assert settings.load().endings == ENDINGS["endings"]


def test_solo_is_not_said_to_continue_a_game_that_it_cannot_remember(file):
    file.mkdir()
    output = " ".join(solo(*PLAY, lines=["1", "quit"]).stdout.split())
    assert output.count("cannot be read") == 1
    assert "To come back, run: solo play --save" in output


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot sync a folder")
def test_settings_are_on_the_disk_before_they_take_their_name_and_that_is_synced_too(
    file, monkeypatch
):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.append((stat.S_ISDIR(os.fstat(fd).st_mode), file.exists()))
    )
    with settings.changing(pytest.fail) as remembered:
        remembered.lessons.append("One.")
    assert synced == [(False, False), (True, True)]


def test_a_save_waits_for_the_disk_as_long_as_sqlite_can(tmp_path):
    session = sit_down(tmp_path / "game", script(HERO, "## A\n- Go -> A"))
    with session.save._database.writing() as db:
        pragmas = [db.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")]
    assert pragmas == [(3,), (1,)]  # 3 is EXTRA
