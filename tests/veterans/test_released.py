"""Veterans kept by each release, which every later version must take whole into an adventure.

`tests/veterans/released/` has a folder for each format. Its files are never recorded again.
"""

import json
import shutil
from pathlib import Path

import pytest
from msgspec import to_builtins

from solo.roster import roster
from solo.systems import SYSTEMS
from solo.veterans import store
from tests.saves.released import schema
from tests.saves.test_released import holds
from tests.support.careers import begin, kept
from tests.support.table import script
from tests.veterans.released.record import current_shape

RELEASED = Path(__file__).with_name("released")
every_format = pytest.mark.parametrize(
    "folder", sorted(RELEASED.glob("format*")), ids=lambda folder: folder.name
)


def shape_in(folder):
    return json.loads((folder / "schema.txt").read_text())


@every_format
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_released_veteran_comes_whole_through_another_adventure(folder, system, solo_home):
    store.folder().mkdir(parents=True)
    file = Path(shutil.copy(folder / f"{system}.json", store.folder()))
    then = json.loads(file.read_text("utf-8"))["veteran"]
    book = solo_home / "road.md"
    book.write_text(script("## Road\n@end win: Arrived", rules=system))

    session = begin(book, veteran=roster().called(then["name"]).veteran)
    assert not any("not all of it works" in line.text for line in session.unseen_lines())
    now = json.loads(json.dumps(to_builtins(kept(session))))
    assert holds(now["sheet"], then["sheet"])
    assert then["carried"]
    assert all(any(holds(new, old) for new in now["carried"]) for old in then["carried"])
    assert holds(now["chronicle"][:-1], then["chronicle"])
    assert file.read_bytes() == (folder / file.name).read_bytes()


@every_format
def test_what_is_stored_has_only_been_added_to(folder):
    assert schema.losses(shape_in(folder), current_shape()) == []


def test_any_addition_has_its_own_format_number():
    """An older build would drop a field that it did not know, so it must refuse the file."""
    assert current_shape() == shape_in(RELEASED / f"format{store.FORMAT}")
