"""From format 1 to 2, in which an answer is a record, keeps its dice, and hangs on no wording."""

import re
from sqlite3 import Connection
from typing import Any

from msgspec import json, msgpack

_CHOSE, _REPLIED, _ROLLED, _LANDED, _TOOK = range(1, 6)

_TABLES = (
    "ALTER TABLE entries RENAME COLUMN typed TO fixable",
    "ALTER TABLE entries ADD COLUMN edition INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE entries ADD COLUMN replaced BLOB",
    "ALTER TABLE entries ADD COLUMN held BLOB",
    "CREATE TABLE outlines (hash INTEGER PRIMARY KEY, outline BLOB NOT NULL)",
)
_ROLL = re.compile(r"(.+) (\S+) (-?[0-9]+) (None|-?[0-9]+)")
_DICE = re.compile(r"([0-9]*)d([0-9]+)(?:kh([0-9]+))?")
_SUBJECTS = {
    "my": "",
    "their": "",
    "luck": "@roll",
    "roll for harm": "@harms",
    "roll for healing": "@heals",
}
_BUILDER_KEYS = {
    "sure": {r"real dice: (.*)": r"\1", r"share [0-9]+ points as you like": "share"},
    "3d6": {
        "a (fighter|scout|talker|mage)": r"\1",
        "a blank sheet": "blank",
        "choose afresh": "change",
        "something else, by name": "(named)",
        "nothing more": "(done)",
    },
    "2d10": {
        "as you were": "own",
        "a set: (.*)": r"\1",
        "adjust the skills you have|share 60 points as you like": "share",
    },
    "d100": {
        "keep these": "keep",
        "pick a race and roll your own": "change",
        r"another\.\.\.": "(named)",
    },
}
_D20_ATTACK = re.compile(
    r"(attack .*?: .*?), (?:take ([0-9]+)(?:, )?)?(smite)?(?:, )?(?:power attack ([0-9]+))?"
)
_PRACTISED = " (practised)"


def upgrade(db: Connection) -> None:
    for statement in _TABLES:
        db.execute(statement)
    system = json.decode(db.execute("SELECT header FROM game").fetchone()[0])["system"]
    query = "SELECT number, answer, lines, own_roll, fixable, counter FROM entries"
    for number, old, lines, own, typed, counter in db.execute(query).fetchall():
        if (answer := msgpack.decode(old)) is None:
            continue
        new, replaced = _answer(db, system, answer, lines, bool(own)), None
        if new[0] == _ROLLED and new[-1]:
            first_roll = [*new[:-1], False]
            replaced = msgpack.encode([[first_roll, bool(typed), bool(typed), counter]])
        on_a_device = new[0] == _ROLLED and own and new[2]["source"].startswith("device")
        db.execute(
            "UPDATE entries SET answer = ?, replaced = ?, fixable = ? WHERE number = ?",
            [msgpack.encode(new), replaced, typed or on_a_device, number],
        )
    if system == "d20":
        _mark_practice_by_place(db)


def _answer(db: Connection, system: str, old: list[Any], lines: bytes, own: bool) -> list[Any]:
    # Defaults at the end of an answer were left out.
    request, value, *rest = old
    again = rest[0] if rest else False
    part = rest[1] if len(rest) > 1 else None
    if not (roll := _ROLL.fullmatch(request)):
        kind, _, question = request.partition(" ")
        if question:
            return [_REPLIED, kind, question, value]
        return [_CHOSE, kind, _option_key(system, kind, value)]
    whose, dice, bonus, needs = roll.groups()
    if isinstance(value, str):
        own = whose != "their"
    subject = _SUBJECTS.get(whose, whose.removeprefix("roll for ").replace("_", " ").casefold())
    key = [own, subject, _dice(dice), int(bonus), None if needs == "None" else int(needs)]
    if part:
        return [_LANDED, key, [_dice(value), part]]
    if isinstance(value, str):
        return [_TOOK, key, int(value.removeprefix("take "))]
    throw = _throw(db, value, _dice(dice)["count"], lines)
    made = re.match("made from (d[0-9]+)", throw["reading"])
    return [_ROLLED, key, throw, _dice(made[1]) if made else None, again]


def _option_key(system: str, menu: str, key: str) -> str:
    if menu == "hero":
        for pattern, new in _BUILDER_KEYS.get(system, {}).items():
            if found := re.fullmatch(pattern, key):
                return found.expand(new)
    elif system == "3d6" and menu == "rule":
        return key.lower()
    elif system == "d20" and (attack := _D20_ATTACK.fullmatch(key)):
        start, taking, smite, power = attack.groups()
        return f"{start}, {taking or 0} {power or 0} {int(bool(smite))}"
    return key


def _dice(text: str) -> dict[str, int]:
    parts = _DICE.fullmatch(text)
    if parts is None:
        raise ValueError(f'"{text}" is not dice')
    count = int(parts[1] or 1)
    return {"count": count, "sides": int(parts[2]), "drop": count - int(parts[3] or count)}


def _throw(db: Connection, total: int, count: int, lines: bytes) -> dict[str, Any]:
    """Only the roll's line in the journal has its faces. A secret roll has no line."""
    throw = {"total": total, "faces": [], "source": "software", "reading": ""}
    for hash in msgpack.decode(lines)[:1]:
        (stored,) = db.execute("SELECT line FROM lines WHERE hash = ?", [hash]).fetchone()
        kind, spans, source = msgpack.decode(stored)
        if kind == "roll":
            working = next(text for style, text in spans if style == "dice")
            faces = [int(face) for face in re.findall("[0-9]+", working)]
            throw["faces"] = faces if len(faces) == count else []
            throw["source"], _, throw["reading"] = source.partition(", ")
    return throw


def _mark_practice_by_place(db: Connection) -> None:
    """A check that has earned experience is marked in `done` by its place alone."""
    for column in ("patch", "snapshot"):
        query = f"SELECT number, {column} FROM entries WHERE instr({column}, ?)"
        for number, stored in db.execute(query, [_PRACTISED.encode()]).fetchall():
            state = msgpack.decode(stored)
            done = state.get("done", {})
            # A patch either changes some keys, or holds the whole of the new value in a list.
            marks = done[0] if isinstance(done, list) else done
            for place in list(marks):
                marks[place.removesuffix(_PRACTISED)] = marks.pop(place)
            update = f"UPDATE entries SET {column} = ? WHERE number = ?"
            db.execute(update, [msgpack.encode(state), number])
