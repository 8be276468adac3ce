"""Finding tables by name, and rolling on them with dictated dice."""

import json
from pathlib import Path

import pytest

from solo import limits
from solo.errors import Refusal
from solo.tables.collection import Collection
from solo.tables.doubts import doubts

BUILT_IN = "action theme name calling manner want place feature twist interruption find weather"
D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


@pytest.fixture
def collect(tmp_path):
    def collect(files):
        for name, text in files.items():
            path = tmp_path / "mine" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return Collection([tmp_path / "mine"])

    return collect


def rolled(collection, name, *totals):
    """The result and the rolls that were asked for, which must use up the totals."""
    play, asked = collection.roll(collection.find(name)), []
    try:
        for total in (None, *totals):
            roll = play.send(total)
            asked.append(f"{roll.dice} {roll.why}")
    except StopIteration as stop:
        result = stop.value
    assert len(asked) == len(totals)
    return result, asked


@pytest.mark.parametrize("name", [*BUILT_IN.split(), "rumour"])
def test_a_built_in_table_has_its_own_row_for_each_throw_of_d66(name):
    collection = Collection([])
    results = [rolled(collection, name, total) for total in D66]
    assert len({text for text, _ in results}) == 36
    assert {asked[0] for _, asked in results} == {f"d66 roll on {name}"}


def test_the_composed_tables_read_as_phrases_whatever_the_player_has(collect):
    collection = collect({"a.md": "# Action\n- x\n- y\n# Name\n- x\n- y"})
    assert rolled(collection, "idea", 11, 12)[0] == "smuggle the only bridge"
    assert (
        rolled(collection, "location", 11, 15)[0] == "a toll bridge, where children are in charge"
    )
    assert rolled(collection, "npc", 11, 12, 13, 11)[0] == (
        "Abeni, a midwife, who writes down whatever you say, and wants to be gone before morning"
    )


def test_nothing_is_read_until_it_is_asked_for(solo_home):
    collection = Collection([])
    (solo_home / "tables").mkdir(parents=True)
    (solo_home / "tables" / "hats.txt").write_text("cap\nhood\n")
    assert rolled(collection, "HATS", 2) == ("hood", ["d2 roll on hats"])


def test_namesakes_are_told_apart_and_each_listed_name_finds_its_table(collect):
    collection = collect(
        {
            "coast.md": "# Beasts\n- seal\n- x\n# Weather\n- spray\n- x",
            "hills.md": "# High\n## Beasts\n- goat\n- x\n# Low\n## Beasts\n- hare\n- x",
            "north/inns.md": "- The Bear\n- x",
            "south/inns.md": "- The Vine\n- x",
            "twice.md": "# Doors\n- oak\n- x\n# Doors\n- iron\n- x",
        }
    )
    firsts = {
        "coast/Beasts": "seal",
        "Weather": "spray",
        "High/Beasts": "goat",
        "Low/Beasts": "hare",
        "north/inns": "The Bear",
        "south/inns": "The Vine",
        "twice/Doors (1)": "oak",
        "twice/Doors (2)": "iron",
    }
    assert {name: rolled(collection, name, 1)[0] for name in collection.names()[:8]} == firsts
    assert "built-in/weather" in collection.names()
    assert rolled(collection, "hills/low/beasts", 1)[0] == "hare"
    with pytest.raises(Refusal, match=r'"coast/Beasts", "High/Beasts" or "Low/Beasts"'):
        collection.find("beasts")


def test_a_wrong_name_gets_a_hint():
    with pytest.raises(Refusal, match='Did you mean "rumour"'):
        Collection([]).find("rumor")


@pytest.mark.parametrize(
    "link",
    [
        "{roll(Sea Fish)}",
        "{roll(Water/Sea Fish)}",
        "[[Water#^fish]]",
        "[[water#Sea Fish|some fish]]",
        "[[deep/Water]]",
        "![[Water#^fish]]",
        "`dice: [[Water^fish]]`",
        "`dice:[[Water#^fish]]|noform`",
    ],
)
def test_a_link_is_rolled_in_its_place(collect, link):
    collection = collect(
        {
            "catch.md": f"- boot\n- a **big** {link}, alive",
            "deep/Water.md": "# Sea Fish\n- cod\n- ling\n- eel\n\n^fish",
        }
    )
    asked = ["d2 roll on catch", "d3 roll on Sea Fish"]
    assert rolled(collection, "catch", 2, 3) == ("a big eel, alive", asked)


@pytest.mark.parametrize(
    ("row", "totals", "result"),
    [
        ("Roll twice", (1, 2), "a; b"),
        ("**Roll twice** on this table.", (1, 1), "a; a"),
        ("Roll three times", (2, 3, 1, 1, 1, 2), "b; a; a; a; b"),
        (
            "Roll twice, ignoring this result",
            (3, 1, 1, 2),
            "Roll twice, ignoring this result: a; b",
        ),
        ("Roll again", (3, 2), "b"),
        ("Barrels roll twice as fast", (), "Barrels roll twice as fast"),
        ("Cursed: roll twice for each attack", (), "Cursed: roll twice for each attack"),
        ("{2d6 + 1} rats and `dice: 1d4` cats", (7, 3), "8 rats and 3 cats"),
        ("`dice: 2[[#^more]]`", (1, 2), "c; d"),
        ("See [the rest](#more-things)", (2,), "See the rest: d"),
        ("[[Old Name#^more]]", (2,), "d"),
        ("[[Elsewhere#^more]] of [[Tom|him]]", (), "more of him"),
        ("[bold]{x}<br>&amp; [map](http://a.example) \x1b", (), "[bold]{x} & map"),
    ],
)
def test_what_a_row_calls_for(collect, row, totals, result):
    text = f"# Old Name\n## T\n- a\n- b\n- {row}\n## More things\n- c\n- d\n^more"
    assert rolled(collect({"t.md": text}), "T", 3, *totals)[0] == result


def test_a_loop_of_links_is_stopped(collect):
    collection = collect({"t.md": "# A\n- a {roll(B)}\n# B\n- b {roll(A)}"})
    assert rolled(collection, "A")[0] == "a b a b a b (stopped: A keeps leading to more rolls)"


def test_links_that_multiply_are_stopped(collect):
    text = "".join(f"# T{n}\n- {f'{{roll(T{n + 1})}}' * 3}\n" for n in range(300))
    assert "stopped" in rolled(collect({"t.md": text}), "T0")[0]


def test_a_link_reads_no_file_outside_the_folder(collect, tmp_path):
    (tmp_path / "diary.md").write_text("- private\n- private")
    collection = collect({"t.md": f"- [[../diary]]\n- `dice: [[{tmp_path}/diary]]`\n- [[near]]"})
    (tmp_path / "mine" / "near.md").symlink_to(tmp_path / "diary.md")
    results = [rolled(collection, "t", total)[0] for total in (1, 2, 3)]
    assert results == ["../diary", f"{tmp_path}/diary", "near"]
    (warning,) = doubts(collection.find("t"), collection.follow)
    assert "t.md:2: warning: t: Row 2 leads to" in warning


def test_what_is_added_to_the_dice_counts_if_it_is_a_number(collect):
    rows = "|-|-|\n|1-2|low|\n|3+|high|"
    collection = collect({"t.md": f"# A\n|d4+1|X|\n{rows}\n# B\n|d4 + depth|X|\n{rows}"})
    assert [rolled(collection, name, 2)[0] for name in "AB"] == ["high", "low"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("old.csv", b"1,caf\xe9\n2,tea", "Save it as UTF-8"),
        ("cut.json", '{"oracles": {', "cannot be read"),
        ("other.json", "[1, 2]", "not Datasworn"),
        ("deep.json", "[" * 100_000, "cannot be read"),
        ("vast.md", None, "at most 10 MB"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_is_named_and_stops_no_other(collect, name, content, words):
    content = content or b"a" * (limits.TABLE_BYTES + 1)
    collection = collect({name: content, "hats.md": b"\xef\xbb\xbf- cap\r\n- hood\r\n"})
    assert rolled(collection, "hats", 1)[0] == "cap"
    with pytest.raises(Refusal, match=f"{name}: .*{words}"):
        collection.find(Path(name).stem)


def datasworn(version):
    is_old = version == "0.0.10"

    def id(name):
        return f"sea/oracles/{name}" if is_old else f"oracle_rollable:sea/{name}"

    def row(low, high, text, **more):
        totals = {"min": low, "max": high}
        return {"text": text, **more, **(totals if is_old else {"roll": totals if low else None})}

    def oracle(name, path, dice, *rows):
        return {"_id": id(path), "name": name, "dice": dice, "rows": rows}

    hull, wrecked = id("ship/hull"), id("wreck/hull")
    twice = {"oracle": None, "dice": None, "auto": True, "number_of_rolls": 2}
    mark, scheme = (":", "id") if is_old else (">", "datasworn")
    cargo = oracle(
        "Cargo",
        "ship/cargo",
        "1d100",
        row(None, None, "Legal goods"),
        row(1, 40, "__Salt__\u001b", text2="in sacks"),
        row(41, 60, "Tea"),
        row(61, 70, f"[Hull]({scheme}:{hull})"),
        row(71, 80, "A boat.", oracle_rolls=[{"oracle": wrecked, "dice": "1d4"}]),
        row(81, 90, "Planks", template={"text": f"{{{{text{mark}{hull}}}}} planks"}),
        row(91, 100, "Roll twice", oracle_rolls=[{**twice, "duplicates": "reroll"}]),
    )
    sound = oracle("Hull", "ship/hull", "1d6", row(1, 3, "Oak"), row(4, 6, "Teak"))
    rotten = oracle("Hull", "ship/wreck/hull", "1d6", row(1, 3, "Holed"), row(4, 6, "Burnt"))
    wreck = {"name": "Wreck", "contents": {"hull": rotten}}
    ship = {"name": "Ship", "contents": {"c": cargo, "h": sound}, "collections": {"w": wreck}}
    return json.dumps({"_id": "sea", "datasworn_version": version, "oracles": {"ship": ship}})


@pytest.mark.parametrize("version", ["0.0.10", "0.1.0"])
def test_datasworn(collect, version):
    collection = collect({"sea.json": datasworn(version)})
    assert collection.names()[:3] == ["Cargo", "Ship/Hull", "Wreck/Hull"]
    assert doubts(collection.find("cargo"), collection.follow) == []
    assert rolled(collection, "cargo", 40) == ("Salt, in sacks", ["d100 roll on Cargo"])
    assert rolled(collection, "cargo", 61, 4)[0] == "Hull: Teak"
    asked = ["d100 roll on Cargo", "d4 roll on Hull"]
    assert rolled(collection, "cargo", 71, 4) == ("A boat. Burnt", asked)
    assert rolled(collection, "cargo", 81, 1)[0] == "Oak planks"
    assert rolled(collection, "cargo", 91, 41, 60, 100, 1)[0] == "Tea; Salt, in sacks"
