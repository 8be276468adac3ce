"""The game under terminals and input that are less than ideal."""

import re

import pytest

from tests.support.terminal import Player, solo, solo_after

CTRL_C, CTRL_D = "\x03", "\x04"
COLOUR = re.compile(rb"\x1b\[([0-9]+;)*(3[0-8]|9[0-7])[;m]")


@pytest.mark.parametrize("columns", [40, 57, 200])
def test_prose_wraps_at_the_window_or_at_eighty_and_keeps_its_words(game, columns):
    with Player(*game, columns=columns) as player:
        player.answer("sheet", "help", "fight")
        assert max(map(len, player.rows)) <= min(columns, 80)
        assert player.sees("and the café bell rings on across the wide, wet, empty square")
        assert player.sees("2/2")


def test_no_line_is_left_for_the_terminal_to_break(game):
    lines = ["coins", "345", "1", "fight", "1", "1", "sheet", "odds", "rules fights", "recap"]
    for columns in range(40, 46):
        game[-1].unlink(missing_ok=True)
        shown = solo(*game, lines=lines, env={"COLUMNS": str(columns)}).stdout
        *rows, _command_to_copy = shown.splitlines()
        assert max(map(len, rows)) <= columns


def test_a_resize_takes_effect_at_the_next_output(game):
    with Player(*game, columns=100) as player:
        player.prompt()
        assert any(len(row) > 60 for row in player.rows)
        player.child.setwinsize(50, 40)
        player.answer("look")
        assert max(map(len, player.text.partition("> look")[2].split("\n"))) <= 40


def test_the_toolbar_shows_without_asking_where_the_cursor_is(game):
    with Player(*game) as player:
        assert player.sees("Ada | Combat 2/2 | dice: typed")
        assert COLOUR.search(player.raw)
        assert b"\x1b[6n" not in player.raw
        assert b"\x1b[2J" not in player.raw


def test_no_color(game):
    with Player(*game, env={"NO_COLOR": "1"}) as player:
        player.answer("fight")
        assert not COLOUR.search(player.raw)


@pytest.mark.parametrize(("option", "env"), [([], {"TERM": "dumb"}), (["--plain"], {})])
def test_plain_mode_only_appends_text(game, option, env):
    with Player(*game, *option, env=env) as player:
        assert player.answer("rules all", "fight", "1") == "d8>"
        assert b"\x1b" not in player.raw
        assert not set("█░─│") & set(player.text)


def test_an_ascii_locale(game):
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with Player(*game, env=env) as player:
        player.answer("rules characters", "fight")
        assert player.raw.isascii()
        assert player.sees("########## 2/2")


@pytest.mark.parametrize("block", ["{}", "\x1b[200~{}\x1b[201~"])
def test_a_pasted_block_answers_a_prompt_with_each_line(game, block):
    with Player(*game) as player:
        player.press(block.format("coins\r3 4 5\r2\r"))
        assert player.sees("You have 14 coins")


def test_history_and_completion(game):
    with Player(*game) as player:
        player.answer("she\t")
        player.answer("\x1b[A")
        assert player.text.count("Attributes") == 2


def test_ctrl_c_before_the_first_roll_goes_back_and_later_clears_the_line(game):
    with Player(*game) as player:
        assert player.answer("coins") == "3d6>"
        player.press(CTRL_C)
        assert player.answer("coins", "345") == "d4>"
        player.press(f"3{CTRL_C}")
        player.answer("1")
        assert player.sees("You have 13 coins")


@pytest.mark.parametrize("plain", [[], ["--plain"]])
@pytest.mark.parametrize(
    ("lines", "key"),
    [([], CTRL_C), ([], CTRL_D), (["coins"], CTRL_D), (["shout"], CTRL_C), (["shout"], CTRL_D)],
)
def test_leaving_says_how_to_come_back(game, lines, key, plain):
    with Player(*game, *plain) as player:
        player.answer(*lines)
        player.press(key)
        assert player.exit_status() == 0
        assert player.sees("solo play --save")


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_leaving_before_there_is_a_game(key, solo_home):
    with Player() as player:
        player.press(key)
        assert player.exit_status() == 0
    assert not solo_home.exists()


def test_no_control_code_from_a_script_or_a_player_reaches_the_terminal(game):
    game[1].write_text(game[1].read_text().replace("A girl", "A\x1b]0;x\x07 \x9b2Jgirl"))
    shown = solo(*game, lines=["note \x1b[2J", "shout", "\x1b[31mx\x07", "\x1bq", "recap"]).stdout
    assert "You shout [31mx!" in shown
    assert not set("\x1b\x07\x9b") & set(shown + solo("journal", game[-1]).stdout)


def test_playing_imports_nothing_that_windows_lacks(game):
    # The libraries choose their own modules by platform, so only ours are held to this.
    code = (
        "import builtins\nreal = builtins.__import__\n"
        "def guarded(name, scope=None, *rest, **named):\n"
        "    ours = (scope or {}).get('__name__', '').startswith('solo')\n"
        "    assert not (ours and name in 'termios fcntl pty tty pwd grp resource'.split()), name\n"
        "    return real(name, scope, *rest, **named)\n"
        "builtins.__import__ = guarded"
    )
    with Player(*game, program=solo_after(code)) as player:
        assert player.answer("fight", "odds", "1") == "d8>"


def test_a_fault_of_ours_gives_a_short_message_a_log_and_an_intact_save(game, solo_home):
    code = "import solo.ui.play.sheets\nsolo.ui.play.sheets.sheet = lambda *_: 1 / 0"
    with Player(*game, program=solo_after(code)) as player:
        player.answer("coins", "345")
        player.press("sheet\r")
        assert player.exit_status() == 1
        assert "Traceback" not in player.text
    assert "ZeroDivisionError" in (solo_home / "faults.log").read_text()
    assert "You have 13 coins" in solo(*game, lines=["1"]).stdout
