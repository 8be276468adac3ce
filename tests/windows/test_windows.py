import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.sources.rig import emulated
from tests.support.terminal import PATIENCE, Player

SCRIPTS = Path(os.environ["SOLO_WINDOWS_SCRIPTS"])
SOLO = ["wine", str(SCRIPTS / "solo.exe")]
NEW = "play", "book.md", "--hero", "Ada", "--dice", "software"


@pytest.fixture(scope="module", autouse=True)
def windows_is_up():
    """Wine's services outlive the first program, and would hold that one's pipes open."""
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    subprocess.run(["wineserver", "--wait"], timeout=PATIENCE, check=True)
    subprocess.run(["wineserver", "--persistent=10"], check=True, **streams)
    subprocess.run(["wine", "cmd", "/c", "exit"], check=True, **streams)


def run(command, lines=(), env=None):
    return subprocess.run(
        command,
        input="".join(f"{line}\r\n" for line in lines),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE * 4,
        env=env,
    )


def solo(*arguments, lines=()):
    return run([*SOLO, *map(str, arguments)], lines)


def in_cmd(printed, lines=()):
    """Run the last command that the game printed, as cmd.exe reads it."""
    command = re.findall(r"^  (solo .*)", printed, re.MULTILINE)[-1]
    Path("typed.bat").write_text(f"@{command}\r\n")
    path = f"{os.environ['WINEPATH']};Z:{SCRIPTS}".replace("/", "\\")
    return run(["wine", "cmd", "/c", "typed.bat"], lines, {**os.environ, "WINEPATH": path})


@pytest.mark.parametrize("dice", ["software", "typed", "COM5"])
def test_a_bundled_adventure_is_played_to_an_ending(dice, attach):
    with emulated("--seed", 1) as (port, _):
        attach("com5", port)
        options = "--hero", "Len", "--seed", 1, "--dice", dice
        result = solo("play", "sunday", *options, lines="123" * 400)
    assert "The end:" in result.stdout, result.stderr
    journal = solo("journal", "the-sunday-job-1").stdout
    assert ("(device emulator" if dice == "COM5" else f"({dice}") in journal


@pytest.mark.parametrize("name", ["COM15", "com15", r"\\.\COM15"])
def test_a_roll_on_a_com_port(name, attach):
    with emulated() as (port, _):
        attach("com15", port)
        result = solo("roll", "3d6", "--dice", name)
    assert re.fullmatch(r"[1-6]\+[1-6]\+[1-6] = \d+  \[device emulator\]\n", result.stdout), result


def test_a_port_that_is_not_there_is_said_to_be_so():
    result = solo("roll", "d6", "--dice", "COM77")
    assert result.returncode == 1
    assert result.stderr.startswith("Cannot open COM77: there is no such port.")


def test_the_command_to_come_back_works_in_cmd():
    printed = solo(*NEW, lines=["walk", "walk"]).stdout
    assert "Step 3." in in_cmd(printed, ["walk"]).stdout


def test_the_commands_for_a_new_adventure_work_in_cmd():
    printed = solo("new", "Tom & Jo").stdout
    assert in_cmd(printed.replace("solo playtest", "solo check")).returncode == 0


@pytest.mark.parametrize("name", ["con", "NUL", "com1.old", "a: b", "c: b", r".\new\boss", "a & b"])
def test_a_copy_may_have_any_name(name):
    result = solo(*NEW, lines=["walk", f"save {name}", "walk"])
    kept, _, rest = result.stdout.partition("> walk\n\nStep 2.")
    assert rest, result
    assert "Step 1." in in_cmd(kept).stdout
    assert "Step 1." in solo("play", "--save", name).stdout


@pytest.mark.parametrize("name", ["con", "a: b"])
def test_a_new_game_may_have_any_name(name):
    solo(*NEW, "--save", name, lines=["walk"])
    assert "Step 2." in solo("play", "--save", name, lines=["walk"]).stdout


@pytest.mark.parametrize("line", ["journal con", "journal nul.md", "save aux.solo"])
def test_no_file_is_written_to_a_device(line):
    output = solo(*NEW, lines=[line, "walk"]).stdout
    assert "name of a device" in " ".join(output.split())
    assert "Step 1." in output


@pytest.mark.parametrize("last_game", ["finished", "without its adventure"])
def test_the_last_game_can_be_deleted(here, last_game):
    solo(*NEW, lines=["stop" if last_game == "finished" else "walk"])
    if last_game != "finished":
        (here / "book.md").unlink()
    assert len(json.loads(solo("list", "--json").stdout)["saves"]) == 1
    assert solo(lines=["delete", "1", "yes"]).returncode == 0
    assert json.loads(solo("list", "--json").stdout)["saves"] == []


def test_a_game_is_saved_on_a_network_share(here, attach):
    (here / "share").mkdir()
    attach("unc/nas/games", here / "share")
    save = r"\\nas\games\road 1.solo"
    assert solo(*NEW, "--save", save, lines=["walk"]).stderr == ""
    assert "Step 2." in solo("play", "--save", save, lines=["walk"]).stdout
    assert (here / "share/road 1.solo").exists()


def test_pipes_carry_utf_8():
    output = solo(*NEW, lines=["\ufeffshout", "café 鐘"]).stdout
    assert "You shout café 鐘!" in output
    assert "You shout café 鐘!" in solo("journal", "test-1").stdout


@pytest.mark.parametrize("options", [["--plain"], []], ids=["plain", "full"])
def test_ctrl_c_at_a_console_takes_back_a_choice_and_eats_no_line(options):
    with Player(*NEW[:-1], "typed", *options, program=SOLO) as player:
        assert player.sees("Stop >")
        # Wine takes the terminal over only once the first line is asked for.
        assert player.child.waitnoecho(PATIENCE)
        player.child.send("spin\r")
        assert player.sees("d20>")
        player.child.send("\x03")
        assert player.sees("Undone. Step 0. 1 Walk 2 Shout 3 Spin 4 Stop >")
        player.child.send("walk\r")
        assert player.sees("Step 1.")
