"""Records a veteran of each system, and the shape of their files, for a new format.

python -m tests.veterans.released.record FOLDER
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from msgspec import inspect

from solo.systems import SYSTEMS
from solo.veterans import store
from tests.saves.released.schema import shape
from tests.support.careers import come_through, kept


def current_shape():
    """The sheet is left open here. It is a save's character, which the saves' own guard holds."""
    return json.loads(json.dumps(shape(inspect.type_info(store.Record))))


def record(folder):
    folder.mkdir()
    (folder / "schema.txt").write_text(json.dumps(current_shape(), indent=1) + "\n")
    for system in SYSTEMS:
        with tempfile.TemporaryDirectory() as home:
            os.environ["SOLO_HOME"] = home
            kept(come_through(system))
            (file,) = store.folder().iterdir()
            shutil.copy(file, folder / f"{system}.json")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
