"""What a player's own tables cost: many files, one large one, and one past the limit."""

import json
import subprocess
import time

from solo import limits
from tests.benchmarks.timing import SOLO, cost, ms


def _folder(folder):
    folder.mkdir()
    for number in range(500):
        rows = "".join(f"| {n} | Thing {n} of list {number} |\n" for n in range(1, 51))
        text = f"# Oddments {number}\n\n| d50 | Result |\n|---|---|\n{rows}"
        (folder / f"{number}.md").write_text(text)
    return folder


def _oracle(number):
    id = f"oracle_rollable:big/all/t{number}"
    rows = [
        {"_id": f"{id}.{n}", "roll": {"min": n, "max": n}, "text": f"Thing {n} of list {number}"}
        for n in range(1, 101)
    ]
    rows[-1]["oracle_rolls"] = [{"oracle": "oracle_rollable:big/all/t0"}]
    return {"_id": id, "name": f"Oddments {number}", "dice": "1d100", "rows": rows}


def _datasworn(path):
    oracles = {"all": {"name": "All", "contents": {f"t{n}": _oracle(n) for n in range(280)}}}
    path.write_text(json.dumps({"datasworn_version": "0.1.0", "oracles": oracles}))
    return path


def _timed(*arguments):
    run = cost(SOLO, *arguments)
    return f"{ms(run.seconds)}, {ms(run.cpu)} of CPU"


def tables(scratch):
    folder, big = _folder(scratch / "many"), _datasworn(scratch / "big.json")
    yield "roll dice", _timed("roll", "d66")
    yield "roll npc", _timed("roll", "--table", "npc")
    yield "roll npc, beside 500 tables", _timed("roll", "--table", "npc", "--tables", folder)
    yield "roll one of 500 tables", _timed("roll", "--table", "oddments 250", "--tables", folder)
    yield "list 500 tables of 50 rows", _timed("tables", folder)
    size = f"{big.stat().st_size / 1e6:.1f} MB"
    yield f"list {size} of Datasworn", _timed("tables", big)
    yield f"list {size} of Datasworn as JSON", _timed("tables", big, "--json")
    vast = scratch / "vast.md"
    vast.write_bytes(b"- a\n" * limits.TABLE_BYTES)
    start = time.perf_counter()
    refused = subprocess.run([SOLO, "tables", vast], capture_output=True)
    assert refused.returncode == 1
    yield "refuse 40 MB", ms(time.perf_counter() - start)
