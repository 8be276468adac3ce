import json
import shlex

import pytest

from solo.systems import SYSTEMS
from tests.support.cast import HERO
from tests.support.table import script
from tests.support.terminal import solo, solo_afresh


@pytest.fixture
def written(tmp_path):
    def write(*parts):
        path = tmp_path / "it's my story.md"
        path.write_text(script(HERO, *parts), "utf-8")
        return path

    return write


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_new_adventure_is_clean_and_can_be_won_and_lost(tmp_path, system):
    assert solo("new", "old-mill", "--rules", system, cwd=tmp_path).returncode == 0
    path = tmp_path / "old-mill.md"
    assert json.loads(solo("check", path, "--json").stdout) == []
    played = solo("playtest", path, "--runs", 300, "--seed", 1, "--jobs", 1, "--json")
    report = json.loads(played.stdout)
    assert report["title"] == "Old mill"
    assert report["problems"] == report["unreached_endings"] == report["untaken"] == []


def test_new_never_replaces_a_file(tmp_path):
    (tmp_path / "mine.md").write_text("Years of work.")
    result = solo("new", tmp_path / "mine.md")
    assert (result.returncode, (tmp_path / "mine.md").read_text()) == (1, "Years of work.")
    assert "exists" in result.stderr


def test_check_fails_on_errors_and_not_on_warnings(written):
    path = written("## A\n@end win: Done\n## B\n-> A")
    result = solo("check", path)
    assert result.returncode == 0
    assert result.stdout.endswith("0 errors and 1 warning in 2 scenes.\n")
    result = solo("check", written("## A\n-> Nowhere"), "--json")
    assert result.returncode == 1
    assert json.loads(result.stdout) == [
        {
            "file": str(path),
            "line": path.read_text().splitlines().index("-> Nowhere") + 1,
            "severity": "error",
            "code": "dead-jump",
            "message": 'There is no scene called "Nowhere".',
        }
    ]


def test_a_seed_gives_the_same_report_for_any_number_of_jobs():
    one, three, other = (
        solo_afresh("playtest", "sunday", "--runs", 160, "--seed", seed, "--jobs", jobs, "--json")
        for seed, jobs in ((5, 1), (5, 3), (6, 1))
    )
    assert (one.returncode, one.stdout) == (0, three.stdout)
    report = json.loads(one.stdout)
    assert sum(report["endings"].values()) == report["runs"] == 160
    assert report["endings"] != json.loads(other.stdout)["endings"]


RARE_TROUBLE = """
## A
@roll d20
@on 1
  - Divide
    @set n = 1 / 0
@on 2
  - Sink -> Pit
@on 3
  - Spin -> Wheel
@end win: Done
## Pit
- Shout -> Pit
## Wheel
@if true -> Wheel
@end win: Off
"""


@pytest.mark.parametrize("player", ["random", "careful"])
def test_each_problem_comes_with_a_command_that_replays_it(written, player):
    result = solo(
        "playtest", written(RARE_TROUBLE), "--runs", 80, "--seed", 2, "--player", player, "--json"
    )
    problems = json.loads(result.stdout)["problems"]
    choices = {"bad-value": "Divide", "stall": "Sink", "endless-loop": "Spin"}
    assert result.returncode == 1
    assert sorted(problem["code"] for problem in problems) == sorted(choices)
    for problem in problems:
        program, *arguments = shlex.split(problem["command"])
        replayed = solo(*arguments)
        assert (program, replayed.returncode) == ("solo", 1)
        assert f":{problem['line']}: error: {problem['message']}" in replayed.stderr
        assert f"> {choices[problem['code']]}\n" in replayed.stdout


def test_a_playtest_that_only_stalls_stops_early_and_says_so(written):
    result = solo("playtest", written("## A\n- Again -> A"), "--jobs", 1)
    assert "Stopped short of 1,000 runs" in result.stdout
    assert "In 50 runs." in result.stdout


def test_the_report_shows_a_scripts_text_as_it_is(written):
    result = solo("playtest", written("## A\n@end win: [/red] {hp}"), "--runs", 10, "--plain")
    assert "100% [/red] {hp} (win)" in result.stdout
    assert "72% to 100% at 95% confidence" in result.stdout


@pytest.mark.parametrize(("form", "opening"), [("mermaid", "flowchart"), ("dot", "digraph")])
def test_map_writes_either_language(written, form, opening):
    drawn = solo("map", written("## Café\n@end win: Done"), "--format", form).stdout
    assert drawn.startswith(opening)
    assert '"Café"' in drawn
