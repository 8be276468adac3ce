from fractions import Fraction

import pytest

from solo.analysis import findings, runs
from solo.analysis.forecast import outcomes
from solo.systems import SYSTEMS
from tests.support.cast import HERO, RAT
from tests.support.sitting import choose, sit_down
from tests.support.table import adventure, script

END = "\n@end win: Done"


def report(*parts, player="random", count=200, front=""):
    book = adventure(script(HERO, RAT, *parts, front=front))
    plan = runs.Plan(1, player, ("ada",))
    return findings.findings([(book, plan)], runs.play(book, plan, range(1, count + 1)), str)


def test_the_win_rate_is_that_of_the_dice():
    # A d7 reaches 6 in two ways.
    found = report(f"## A\n@check combat 6\n@failure\n  @end lose: No{END}", count=3_000)
    assert found.wins / found.runs == pytest.approx(2 / 7, abs=0.025)
    assert found.endings == {"No": 3_000 - found.wins, "Done": found.wins}


@pytest.mark.parametrize(
    ("wins", "count", "expected"),
    # Newcombe (1998), "Two-sided confidence intervals for the single proportion", method 3.
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_the_interval_is_wilsons(wins, count, expected):
    assert findings.interval(wins, count) == expected


def test_what_is_reached_and_the_values_on_the_way():
    found = report(
        "## A\n@set n = 1d4\n@set n += 10\n- One\n- Two @if n > 99 -> B\n@set n = 3\n- On" + END,
        "## B\n- Unseen\n@end lose: Never",
    )
    assert (found.choices, found.scenes, found.unreached) == (400, 2, ["B"])
    assert found.unreached_endings == ["Never"]
    assert [choice.text for choice in found.untaken] == ["Two"]
    assert (found.variables["n"].least, found.variables["n"].most) == (1, 14)


def test_contests_have_their_results_and_lengths():
    challenge, fight = report(
        "## A\n@challenge Dig: 3 against 9\n  - Dig\n    @set progress += 1",
        f"@fight Rat\n  @round 1\n    @end draw: Truce{END}",
    ).contests
    assert (challenge.kind, challenge.results) == ("challenge", {"win": 200})
    assert (challenge.mean_length, challenge.longest, challenge.win_rates) == (3, 3, {"Ada": 1})
    assert (fight.kind, fight.results, fight.mean_length) == ("fight", {"left": 200}, 1)


@pytest.mark.parametrize("player", ["random", "careful"])
@pytest.mark.parametrize("test", ['word = "An echo"', "word = 4711", "word >= 4711"])
def test_a_question_is_answered_both_rightly_and_wrongly(player, test):
    found = report(f"## A\n@ask word: What?\n@if {test}\n  @end lose: Right{END}", player=player)
    assert (set(found.endings), found.problems) == ({"Right", "Done"}, [])


def test_the_random_player_sometimes_uses_an_item():
    found = report(
        "## Item: Horn\n@use\n  @end draw: Blown", f"## A\n- On{END}", front="gear: horn"
    )
    assert 0 < found.endings["Blown"] < found.endings["Done"]


@pytest.mark.parametrize("scene", ["- Again -> A", "@ask word: Well?\n-> A"])
def test_going_round_for_ever_is_one_stall(scene):
    (problem,) = report(f"## A\n{scene}", count=3).problems
    assert (problem.code, problem.runs) == ("stall", 3)


def test_a_long_game_that_keeps_finding_new_choices_is_no_stall():
    scenes = [
        f"## S{n}\n- On @if visits(S{n}) = 50 -> S{n + 1}\n- Wait @if visits(S{n}) < 50 -> S{n}"
        for n in range(200)
    ]
    found = report(*scenes, f"## S200{END}", count=1)
    assert (found.choices, found.problems) == (10_000, [])


def test_the_careful_player_takes_the_best_odds():
    menu = "## A\n- Hard\n  @check combat 7\n  @end lose: Hard\n- Easy\n  @check brains 2" + END
    assert report(menu, player="careful").endings == {"Done": 200}


def test_the_careful_player_gives_up_a_best_check_that_leads_nowhere():
    menu = "## A\n- Idle\n  @check brains 2\n  -> A\n- Leap\n  @check combat 7" + END
    assert report(menu, player="careful", count=5).wins == 5


@pytest.mark.parametrize(("harm", "ending"), [("@hurt 1", "Healed"), ("", "Done")])
def test_the_careful_player_heals_only_when_hurt(harm, ending):
    tonic = "## Item: Tonic\n@use\n  @heal\n  @take tonic"
    scene = f"## A\n{harm}\n- On\n@if not has(tonic)\n  @end win: Healed{END}"
    assert report(tonic, scene, player="careful", front="gear: tonic").endings == {ending: 200}


@pytest.mark.parametrize(
    "scene", ["- Pray\n  @heal brains\n  -> B\n- On", "@fight Rat\n  - Pray\n    @heal brains"]
)
def test_the_careful_player_does_not_loop_on_cures_that_do_nothing(scene):
    parts = "## Item: Dud\n@use\n  @heal 0", "## A\n@hurt 1\n-> B", f"## B\n{scene}{END}"
    found = report(*parts, player="careful", front="gear: dud")
    assert not found.problems
    assert found.choices < 12 * found.runs


@pytest.mark.parametrize(
    ("body", "taken"),
    [
        ("@stop win", True),
        ("@hurt Rat 2", True),
        ("@check brains 3\n    @success\n      @stop win", True),
        ("@check brains 15\n    @success\n      @stop win", False),
        ("@if false\n      @stop win", False),
        ("You whistle.", False),
    ],
)
def test_the_careful_player_takes_a_fights_choice_that_is_plainly_better(body, taken):
    found = report(f"## A\n@fight Rat\n  - Trick\n    {body}{END}", player="careful")
    assert bool(found.untaken) is not taken


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("player", ["random", "careful"])
def test_with_no_ready_made_hero_one_is_built(system, player):
    book = adventure(script(f"## A\n@if hp > 0\n  @end win: Fit{END}", rules=system))
    tally = runs.play(book, runs.Plan(1, player, (None,)), range(1, 6))
    assert {ending.title: count for (_, ending), count in tally.endings.items()} == {"Fit": 5}


def test_the_forecast_agrees_with_counting(tmp_path):
    # The d7 beats the d6 in 21 throws of 42, and there is no second try.
    fight = "## A\n@fight Rat\n  exchanges: 1\n  @round 2\n    @stop lose"
    session = sit_down(tmp_path / "a", script(HERO, RAT, fight + END), "typed")
    choose(session, "Combat")
    results = outcomes(session.adventure, session.copy_of_run)
    assert results.total() == 400
    assert abs(Fraction(results["win"], 400) - Fraction(21, 42)) < 0.07


@pytest.mark.parametrize("player", ["random", "careful"])
def test_cards_never_drawn_decks_run_dry_and_wares_never_bought_are_named(player):
    found = report(
        f"## A\n@set gold = 3\n@draw Road\n@draw Road\n@shop gold\n  bun: 1\n  crown: 99{END}",
        "## Crows\n@card Road @once\nCaw.",
        "## King\n@card Road @if gold > 3\nBow.",
        player=player,
    )
    assert found.undrawn == ["King"]
    assert [(one.text, one.dry, one.times) for one in found.dry_decks] == [("@draw Road", 200, 200)]
    assert [one.text for one in found.untaken] == ["Buy crown"]
