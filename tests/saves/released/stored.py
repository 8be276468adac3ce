"""Reads a save with none of the game's code, as `docs/saves.md` describes it."""

import sqlite3
from contextlib import closing

from msgspec import msgpack


def rows(path, query):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(query).fetchall()


def last_world(path):
    """The newest world as plain data, or None if there is no hero yet."""
    world = None
    for patch, snapshot in rows(path, "SELECT patch, snapshot FROM entries ORDER BY number"):
        if snapshot:
            world = msgpack.decode(snapshot)
        elif patch:
            _apply(msgpack.decode(patch), world)
    return world


def prompts_answered(path):
    return rows(path, "SELECT count(*) FROM entries WHERE prompted")[0][0]


def _apply(patch, data):
    for name, change in patch.items():
        if isinstance(change, dict):
            _apply(change, data[name])
        elif change:
            data[name] = change[0]
        else:
            del data[name]
