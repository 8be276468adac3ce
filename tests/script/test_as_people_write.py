"""Scripts as authors, their editors and their other tools really write them."""

import pytest

from solo.saves import journal
from solo.script import loader
from solo.systems import SYSTEMS
from solo.text.printing import clean
from tests.support.cast import HERO, RAT
from tests.support.sitting import sit_down
from tests.support.table import Table, adventure, script

OPENING = "## Start\n@set coins = 5\n@set rich = true\n@give lantern\n\n"
CLOSING = """

@if has(lantern) and coins and rich -> Gate
-> Old Mill

## Gate
@end win: Gate

## Old Mill
@end win: Mill
"""


def book(lines, front=""):
    return script(HERO, RAT, front=front) + f"\n{OPENING}{lines}{CLOSING}"


def found(lines, front=""):
    return loader.examine({"test.md": clean(book(lines, front))}, SYSTEMS, thorough=True)[1]


def codes(lines):
    return {one.code for one in found(lines)}


def shown(lines):
    return [line for line in Table(book(lines)).lines if line.kind in ("prose", "quote", "break")]


@pytest.mark.parametrize(
    "jump",
    ["-\\> Old Mill", "-> **Old Mill**", "-> `Old Mill`", "-> _old mill_", "→\u200e Old Mill"],
)
def test_a_jump_is_read_through_what_a_tool_has_added(jump):
    assert Table(book(f"-   Wait {jump}\n- Stay")).choose("Wait").ending == "Mill"
    assert Table(book(jump)).ending == "Mill"


@pytest.mark.parametrize(
    "choice",
    [
        "[Wait here](#old-mill)",
        "[Wait](#Old%20Mill)",
        "Wait [[Old Mill]]",
        "[[Wait|Old Mill]]",
        "Wait => Old Mill",
        "Wait > Old Mill",
        "Wait >> old mill",
        "Wait –> Old Mill",
        "Wait -&gt; Old Mill",
        "Wait \\-\\> Old Mill",
        "Wait ⇒ Old Mill",
        "Wait ➡ Old Mill",
        "Wait ➡\ufe0f Old Mill",
        "Wait — Old Mill",
        "Wait: Old Mill",
        "Wait (Old Mill)",
        "Wait, and turn to Old Mill.",
        "Wait goto Old Mill",
        "Wait => Old Mill\n  @set coins += 1",
    ],
)
def test_a_choice_that_points_at_a_scene_is_told(choice):
    (warning,) = [one for one in found(f"- {choice}\n- Stay -> Gate") if one.code == "lost-jump"]
    assert '"-> Old Mill"' in warning.message


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("- Open it\nIt creaks.\n- Leave -> Gate\n- Stay", "split-menu"),
        ("- Open it\n\n@give rope\n\n- Leave\n  You go.", "split-menu"),
        ("- Stay\n  You stay.\n- Open it\n@set coins += 1\n- Leave\n  You go.", "split-menu"),
        ("- A\n@check brains 4\n@success\n  Yes.\n- B\n  No.", "split-menu"),
        ("- A\n  One.\n@give rope\n- B\n  Two.", "split-menu"),
        ("- [Wait](#gaet) here\n- Stay", "lost-jump"),
        ("- **[Wait](gate.md)**\n- Stay", "lost-jump"),
        ("@if rich\n  One.\n\u3000\u3000Two.", "misread"),
        ("- Stay\n@if rich\n  - Pay -> Gate\n- Leave\n  You go.", "split-menu"),
        ("- Stay\n- Leave\n@if rich\n  - Pay -> Gate", "split-menu"),
        ("@once\n  - Pay -> Gate\n- Stay\n- Leave", "split-menu"),
        ("- Who is there?\n- Only me, he said.", "lone-choice"),
        ("- 谁？\n- 是我。", "lone-choice"),
        ("@if coins = 1 or 2\n  Few.", "always-true"),
        ('@if name = "Ada" OR "Bo"\n  You.', "always-true"),
        ("- Pay @if rich and (coins = 1 or 2)\n- Stay", "always-true"),
        ("- Go\n- Stay\n\u3000\u3000你留下了。", "misread"),
        ("- Go\n\u3000\u3000@give rope\n- Stay", "indentation"),
        ("The tide comes in,  \nthe tide goes out.", "joined-lines"),
        ("@set cions += 10", "misspelt"),
        ("@set coin += 10", "misspelt"),
        ("@set rihc = false", "misspelt"),
        ("@ask coinz: How many?", "misspelt"),
        ("@give lanturn", "misspelt"),
        ("@give lanterns x2", "misspelt"),
    ],
)
def test_what_is_not_what_it_looks_like_is_told(lines, code):
    assert code in codes(lines)


@pytest.mark.parametrize(
    "line",
    [
        "- Buy a rope if coins >= 5\n- Stay",
        "- Buy a rope (if has(lantern))\n- Stay",
        "- Buy a rope [unless rich]\n- Stay",
        "- {coins > 4} Buy a rope\n- Stay",
        "- Buy a rope // too cheap\n- Stay",
        "- [if coins >= 5] Buy\n- Stay",
        "- Buy (coins >= 5)\n- Stay",
        "- Buy {coins >= 5}\n- Stay",
        "- Buy (@once)\n- Stay",
        "Set coins = 4",
        "set coins to 4",
        "If coins > 3:",
        "coins = coins - 5;",
        "coins++",
        "You have $coins coins.",
        "[//]: # (note)",
        "[TODO: fix]",
        "set coins -= 5",
        "SET coins = 5",
        "coins += 2d6",
        "~ coins = coins - 5",
        "VAR coins = 0",
        "$ coins -= 5",
        "give lantern",
        "take lantern x2",
        "if coins > 3:",
        "else:",
        "endif",
        "goto Gate",
        "call Gate",
        "fight Rat x2",
        "check brains 7",
        "hurt 1d6",
        "end win: Home",
        "/give lantern",
        "＠give lantern",
        "*set coins 5",
        "*goto gate",
        "<<set $coins to 5>>",
        "(set: $coins to 5)",
        "[[Go on|Gate]] or not",
        "=== gate ===",
        ":: Gate",
        "// TODO",
        "It rains. // for now",
        "/* cut this */",
        "TODO: more rain",
        "%%he did it%%",
        "%%\n@give lantern\n%%",
    ],
)
def test_code_that_would_be_shown_is_told(line):
    assert "shown-code" in codes(line)


@pytest.mark.parametrize(
    "lines",
    [
        "Give me that.",
        "Take the left road, she says, and\ntake care not to\nset foot on the\ngrass",
        "if only he had known",
        "She tells you to\ncall her\nwhen you\nreturn",
        "Set sail",
        "He will not\ngive lantern\nto strangers.",
        "*if only he had\nknown*",
        "Es war am\n3. Mai, und kalt\n– sehr kalt.",
        "=== THE END ===\n\nTODO EL MUNDO lo sabe.",
        "- Nod.\n- Shrug.\n- Say nothing.",
        "- Open the door\n\nIt creaks.\n\n- Step inside",
        "- Weiter\nText.\n- Weiter\n\nMehr.\n\n- Continue...",
        "- Leave when rich\n- Shrug (gate)",
        "- A\n  \u3000\u3000One.\n- B",
        "@set fame = 2",
        "End of the line",
        "It is 50/50, or 100% (if you ask him): http://example.org/a",
        "*Set* the table, and *go to* bed",
        "> take heart",
        "The sign says: Gate",
        "Past the mill — Gate",
        "- Knock if you dare\n- Wait",
        "- Ask about the Gate\n- Think of the Old Mill",
        "- Go to Gate -> Gate\n- Say: Gate\n  He nods.",
        "- Run \\-> Gate\n- Stay",
        '- "Yes."\n- "No."',
        "- Go on\nIt rains.\n- Go on",
        "- Left\n- Right\n\nEither way, a fork.\n\n- Up\n- Down",
        "- Left\n- Right\n@if rich\n  A beggar stops you.\n  - Pay\n  - Pass",
        "One line.  \nAnother\nand a third.",
        "@set clue1 = 1\n@set clue2 = 1\n{clue1}",
        "@if rich or true\n  So.",
        "\\1. Lift\n\n\\– Hvem der?",
    ],
)
def test_ordinary_writing_draws_no_warning(lines):
    assert found(lines) == []


def scenes(*parts):
    text = script(HERO, *parts)
    return {one.code for one in loader.examine({"t.md": text}, SYSTEMS, thorough=True)[1]}


HUB = "## Start\n- Shop\n  @call Shop\n- Go\n  @end win: Out\n-> Start"


@pytest.mark.parametrize(
    ("shop", "told"),
    [
        ("- Leave -> Start\n- Buy", True),
        ("- Leave -> Street\n- Buy\n## Street\n-> Start", True),
        ("- Buy -> Shop\n- Leave", False),
        ("- Steal -> Gaol\n- Leave\n## Gaol\n@end lose: Caught", False),
    ],
)
def test_a_called_scene_that_jumps_back_to_its_caller_is_told(shop, told):
    assert ("call-loop" in scenes(HUB, f"## Shop\n{shop}")) == told


@pytest.mark.parametrize(
    ("menu", "told"),
    [
        ("- A @once\n- B @once\n-> Start", True),
        ("- A @once -> Start\n- B @once -> Start\nAgain.\n-> Yard\n## Yard\n-> Start", True),
        ("- A @once\n- B\n-> Start", False),
        ("- A @once\n- B @once\n  @end win: Out\n-> Start", False),
        ("- A @once -> Start\n- B @once -> Start\n@end win: Out", False),
    ],
)
def test_a_menu_that_runs_out_inside_a_loop_is_told(menu, told):
    assert ("spent-menu" in scenes(f"## Start\n{menu}")) == told


@pytest.mark.parametrize(
    ("lines", "paragraphs"),
    [
        ("\\1. Lift", ["1. Lift"]),
        ("\\– Hvem der?", ["– Hvem der?"]),
        ("\\• One \\« two", ["• One « two"]),
        ("Wächter*innen und Händler*innen", ["Wächter*innen und Händler*innen"]),
        ("*Die Wächter*innen* und Händler*innen", ["Die Wächter*innen und Händler*innen"]),
        ("2*3 and 4*5, 2*3*4, 2**3 and 4**5", ["2*3 and 4*5, 2*3*4, 2**3 and 4**5"]),
        (
            "un*believ*able, *un*true, 这是*重要，很重要*的",
            ["unbelievable, untrue, 这是重要，很重要的"],
        ),
        ("이것은 *매우 중요*합니다. 他*真的*来了。", ["이것은 매우 중요합니다. 他真的来了。"]),
        ("The *Sea Witch*es and *so* on", ["The Sea Witches and so on"]),
        ("{coins}*3 and (4+1)*5, f**k this s**t", ["5*3 and (4+1)*5, f**k this s**t"]),
        ("他说：\n“走吧。”\n就走了。", ["他说：“走吧。”就走了。"]),
        ("It stopped.\x0bSomebody coughed.", ["It stopped. Somebody coughed."]),
        ("It stopped.\u2028Somebody\x0c coughed.", ["It stopped. Somebody coughed."]),
        ("雨停了。\n有人咳嗽。\x0b门开了。", ["雨停了。有人咳嗽。门开了。"]),
        ("비가 그쳤다\n누가 기침했다", ["비가 그쳤다 누가 기침했다"]),
        ("ฝนหยุด\nแล้ว", ["ฝนหยุดแล้ว"]),
        ("@if false\n  Hidden.\n\u3000\u3000一。\n\u3000\u3000二。", ["一。", "二。"]),
        ("@if false\n  Hidden.\n\u2003Shown.", ["Shown."]),
        ("\u2060@if false\n\u200e  Hidden.\n\u200d  Hidden.\nSh\xadown.", ["Shown."]),
        ("👩\u200d🔧 می\u200cروم", ["👩\u200d🔧 می\u200cروم"]),
        ("In,\\\nout,<br>\nin<br/>again. C:\\\\", ["In,\nout,\nin\nagain. C:\\"]),
        ("Write \\<br> for that.", ["Write <br> for that."]),
        ("@if coins \\>= 5 and coins ≠ ６\n  {coins \\* ２}", ["10"]),
        ("@set a\\_b = 2\n{a\\_b − 1}", ["1"]),
    ],
)
def test_prose_is_shown_as_it_was_meant(lines, paragraphs):
    assert [line.text for line in shown(lines)] == paragraphs


@pytest.mark.parametrize("rule", ["* * *", "*\xa0*\xa0*", "- - -", "_ _ _", "-" * 72])
def test_a_break(rule):
    assert [line.kind for line in shown(f"One.\n{rule}\nTwo.")] == ["prose", "break", "prose"]


def test_line_breaks_are_kept_in_the_journal(tmp_path):
    session = sit_down(tmp_path / "game", book("> In,\\\n> 1. *out*"))
    assert "> In,\\\n> 1\\. *out*" in journal.markdown(session.save)


@pytest.mark.parametrize(
    "heading", ["**Cellar**", "*Cellar*", "`Cellar`", "Cellar ##", "Cellar {#cellar}", "Cel\xadlar"]
)
def test_a_heading_is_found_without_its_marks(heading):
    table = Table(script(HERO, f"## A\n-> Cellar\n## {heading}\n{{visits(*Cellar*)}}\n- Go -> A"))
    assert [line.text for line in table.lines] == ["Cellar", "1"]


@pytest.mark.parametrize(
    "front",
    [
        "gear: rope, candle x3\ntags: [a, b]\naliases:\ncreated: 2026-01-01T10:00",
        "gear: [rope, 'candle x3']\ntags:\n  - a\n  - b",
        'tags:\n- a\ngear:\n- rope\n- "candle x3"',
        "# Mine\ngear:\n  - rope\n  - candle x3\nbanner:\n  title: Other\n  size: 3",
        'gear: "rope,\n  candle x3"\nauthors: Me\nauthor: Me\nstate: draft\nyear: 2024',
        "gear: >-\n  rope,\n  candle x3",
    ],
)
def test_front_matter_as_editors_write_it(front):
    loaded = adventure(book("", front))
    assert (loaded.cover.title, [*map(str, loaded.gear.values())]) == (
        "Test",
        ["rope", "candle x3"],
    )


@pytest.mark.parametrize("key", ["sumary", "gears", "strat", "defaet"])
def test_a_key_that_is_nearly_ours_is_still_an_error(key):
    (error,) = found("", f"{key}: Gate")
    assert (error.code, "Did you mean" in error.message) == ("unknown-key", True)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("@if rich\n  A.\n@elseif coins\n  B.", "Write @elif"),
        ("@if rich\n  A.\n@elsif coins\n  B.", "Write @elif"),
        ("@if rich\n  A.\n@else if coins\n  B.", "Write @elif"),
        ("@fight Rat\n@success -> Gate", "Write @win"),
        ("@fight Rat\n@success -> Gate\n@failure -> Gate", "Write @lose"),
        ("@check brains 7\n@win -> Gate", "Write @success"),
        ("@check brains 7\n@success -> Gate\n@else -> Gate", "Write @failure"),
        ("@roll d6\n@on 1-6 -> Gate\n@flee -> Gate", "only @on and @else"),
        ("- Open the chest\n    A.\n  B.", '"- Open the chest"'),
        ("- Open the chest\n  A.\n    @give rope", '"- Open the chest"'),
        ("@gosub Gate", "Write @call"),
    ],
)
def test_a_message_says_what_to_write(lines, words):
    assert any(words in one.message for one in found(lines))


@pytest.mark.parametrize(
    ("dice", "asked"),
    [
        ("2d20kl1 + 1", "2d20kl1"),
        ("4d6dl1", "4d6kh3"),
        ("3W20", "3d20"),
        ("３ｄ６", "3d6"),
        ("D66", "d66"),
    ],
)
def test_a_script_has_the_one_grammar_of_dice(dice, asked):
    for command in (f"@set coins = {dice}", f"@give rope x{dice.removesuffix(' + 1')}"):
        assert str(Table(book(command)).request.dice) == asked


def test_a_d66_table_has_no_gap_between_its_tens():
    rows = [f"@on {tens}1-{tens}6\n  Row {tens}." for tens in range(1, 7)]
    assert found("\n".join(["@roll d66", *rows])) == []
    assert codes("\n".join(["@roll d66", *rows[1:], "@on 17-20\n  Never."])) == {
        "table-gap",
        "never-runs",
    }
    assert "Row 4." in Table(book("\n".join(["@roll d66", *rows]))).roll(42).text


def test_w_with_no_count_is_still_a_name():
    assert shown("@set w20 = 3\n{w20}")[0].text == "3"


ORC = "## Foe: Orc\nlevel: 1\nstr: 17\ndex: 11\ncon: 12\nint: 8\nwis: 7\ncha: 6\n"


@pytest.mark.parametrize(
    ("rules", "foe", "words"),
    [
        ("d20", f"{ORC}speed: 30", ["looks like a distance in feet"]),
        ("d20", f"{ORC}speed: 4", []),
        ("3d6", "## Foe: Orc\nbody: 4\nmind: 1\nsocial: 1\nspeed: 30", ["in feet"]),
        ("d20", f"{ORC}damage: 1d6+1 plus paralysis", ['"1d6+1 plus paralysis" is not dice']),
    ],
)
def test_a_foe_copied_from_another_game(rules, foe, words):
    text = script(foe, "## A\n@end win: Out", rules=rules)
    told = loader.examine({"test.md": text}, SYSTEMS, thorough=True)[1]
    assert all(said in one.message for said, one in zip(words, told, strict=True))
