"""Records the shape of all that a player's files hold, and the bundled adventures' places.

python -m tests.saves.released.schema FOLDER
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

import msgspec
from msgspec import inspect

from solo.model.world import World
from solo.saves import records
from solo.saves.file import SaveFile
from solo.script import files, loader
from solo.script.outlines import every_piece
from solo.settings import Settings
from solo.systems import SYSTEMS
from solo.text.lines import Line


@cache
def current():
    stored = {
        "header": records.Header,
        "status": records.Status,
        "answer": records.Answer,
        "line": Line,
        "settings": Settings,
    }
    for path in files.bundled_adventures().values():
        adventure = loader.load(path, SYSTEMS)
        stored[f"world, {adventure.system}"] = World[adventure.rules.character_type]
    shapes = {name: shape(inspect.type_info(kind)) for name, kind in stored.items()}
    return {"tables": _tables(), **shapes}


def shape(kind):
    """A type as plain data, in which anything that may be added to is a dictionary."""
    match kind:
        case inspect.StructType():
            fields = {field.encode_name: _field(field) for field in kind.fields}
            if kind.array_like:
                fields = {f"{at} {name}": field for at, (name, field) in enumerate(fields.items())}
            return {"tag": kind.tag, "fields": fields}
        case inspect.UnionType():
            return {_alternative(one): shape(one) for one in kind.types}
        case inspect.LiteralType():
            return dict.fromkeys(kind.values, "literal")
        case inspect.EnumType():
            return {member.value: "literal" for member in kind.cls}
        case inspect.DictType():
            return {"keys": shape(kind.key_type), "values": shape(kind.value_type)}
        case inspect.TupleType():
            return [shape(item) for item in kind.item_types]
        case inspect.CollectionType():
            return {"items": shape(kind.item_type)}
    return type(kind).__name__.removesuffix("Type").lower()


def _alternative(kind):
    found = shape(kind)
    return found if isinstance(found, str) else str(found.get("tag") or "record or list")


def _field(field):
    if field.required:
        return {"type": shape(field.type)}
    default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return {"type": shape(field.type), "default": json.dumps(msgspec.to_builtins(default))}


def _tables():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game")
        SaveFile.create(path, records.Header("", "", "", 0)).close()
        with closing(sqlite3.connect(path)) as db:
            tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            query = "SELECT name, type FROM pragma_table_info(?)"
            return {table[0]: dict(db.execute(query, table).fetchall()) for table in tables}


def losses(old, new, path=""):
    """Each way in which the new shape is not the old one with additions."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return [] if old == new else [f"{path} was {old} and is {new}"]
    found = []
    for name, part in old.items():
        if name in new:
            found += losses(part, new[name], f"{path}/{name}")
        else:
            found.append(f"{path}/{name} is gone")
    if path.endswith("/fields"):
        required = [name for name in new.keys() - old.keys() if "default" not in new[name]]
        found += [f"{path}/{name} is new and has no default" for name in required]
    return found


def bundled_places():
    """Where a game can stop, and the lines that happen once."""
    found = {}
    for name, path in files.bundled_adventures().items():
        adventure = loader.load(path, SYSTEMS)
        pieces = [one for scene in adventure.rows for one in every_piece(adventure.outline(scene))]
        once = [one.place for one in pieces if one.kind in ("@once", "@when")]
        once += [choice.place for choice in adventure.choices.values() if choice.once]
        found[name] = {"stops": sorted(adventure.places), "once": sorted(once)}
    return found


if __name__ == "__main__":
    places = json.dumps(bundled_places(), indent=0, ensure_ascii=False)
    Path(sys.argv[1], "places.json").write_text(places, "utf-8")
    Path(sys.argv[1], "schema.json").write_text(json.dumps(current(), indent=1) + "\n")
