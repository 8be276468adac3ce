import pytest

from solo.errors import ScriptError
from tests.support.cast import HERO, RAT
from tests.support.table import Table, script


def value(expression, before=""):
    scene = f"## A\n{before}\n@set result = {expression}\n@end win: Done"
    return Table(script(HERO, RAT, scene)).world.variables["result"]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("10 - 3 - 2", 5),
        ("7 / 2", 3),
        ("-7 / 2", -4),
        ("min(4, 2, 3) + MAX(1, 5)", 7),
        ("1 < 2 and not 2 <= 1", True),
        ("1 = 2 or 1 != 1", False),
        ("true or false and false", True),
        ('"An  Écho" == "an e\u0301cho"', True),
        ('“it’s” = "IT\'S"', True),
        ('"a" + "b"', "ab"),
        ('"ten" >= 1 or "ten" < 1', False),
        ("name", "Ada"),
        ("Brains + hp", 13 + 2),
        ("has(PICKS) and not has(brass key)", True),
        ("count(atlas) + visits(A) + hp(Rat)", 1 + 1 + 2),
        ("+".join(["1"] * 3000), 3000),
    ],
)
def test_values(expression, expected):
    assert value(expression) == expected


def test_a_variable_starts_at_zero_and_may_be_in_any_script():
    assert value("सोना + 1", "@if false\n  @set सोना = 5") == 1


def test_dice_are_rolled_in_order():
    table = Table(script(HERO, "## A\n@set n = 2 D6 * 10 - d%\n@end win: Done"))
    table.roll(7, dice="2d6").roll(5, dice="d100")
    assert table.world.variables["n"] == 65


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1 / 0", "divides by zero"),
        ("1000000000000000 + 1", "10\\^15"),
        ('"a" * 2', "is text"),
        ("1 +", "needs a value"),
        ("1 < 2 < 3", "two comparisons"),
        ("(" * 51 + "1" + ")" * 51, "50 levels"),
        ("__import__(1)", "function"),
        ("2d", "is not dice"),
        ('"' + "x" * 10_001 + '"', "10,000 characters"),
    ],
)
def test_faults_name_their_cause(expression, cause):
    with pytest.raises(ScriptError, match=cause):
        value(expression)
