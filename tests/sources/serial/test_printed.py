import pytest

from solo.sources.serial.printed import faces_in, plain


@pytest.mark.parametrize(
    "line",
    [
        *["4", "  4 ", "Dice: 4", "dice:4      ", "dice result: 4", "You rolled a 4!", "Dice 4"],
        *["Würfelwert: 4", "Dice 2: 4", "Dice2=4", "Roll #12: 4", "Die 1 shows 4.", "d6 -> 4"],
        "\x1b[0;32mI (5120) DICE: random number 4\x1b[0m",
        "12:00:01.250 -> Rolled 4",
        "Dice: 4, battery: 3",
        "Dice:\t4",
    ],
)
def test_a_four(line):
    assert faces_in(plain(line), 6) == [4]


@pytest.mark.parametrize(
    "line",
    [
        *["Total: 4", "Dice total: 4", "Sum of dice = 4", "wait 2sec", "Battery: 4", "Value: 4"],
        *["Dice battery: 4", "Dice ID: 4", "Dice v4", "Dice roller v1.4", "Dice: 3.4", "3.4", "4%"],
        *["Number of dice: 2", "Roll count: 3", "Roll number 3", "Rolls: 3", "Random seed: 4"],
        *["Dice 1:", "Dice #1", "Dice1", "Dice: 3 4", "Dice: 1 + 3 = 4", "Dice: 1,000", "1 4"],
        *["d20: 4", "Roll 2d6", "Dice: 1-6", "Press the button to roll 2", "Dice: 1:4"],
        *["I (310) DICE: init on core 1", "E (310) DICE: 4", "clock div:1", "Dice " * 3000 + "4"],
    ],
    ids=lambda line: line[:30],
)
def test_not_a_face(line):
    assert faces_in(plain(line), 6) == []


def test_two_dice_on_a_line():
    assert faces_in("Dice 1: 3, Dice 2: 5, Total: 8", 6) == [3, 5]


def test_a_profiles_pattern_replaces_the_guessing():
    assert faces_in("T=21 top=3 top=x top=5", 6, r"top=(\w+)") == [3, 5]
    assert faces_in("4", 6, r"top=(\w+)") == []


@pytest.mark.parametrize(
    ("line", "faces"),
    [
        ("Dice 1: 3 Dice 2: 5", [3, 5]),
        ("Dice1=3,Dice2=5", [3, 5]),
        ("Dice 1: 3 Dice 2: 5 Total: 8", [3, 5]),
        ("Battery: 87 Dice: 5", [5]),
        ("*** Dice: 5 ***", [5]),
        ("--- Dice: 5 ---", [5]),
        ("== You rolled a 5 ==", [5]),
        ("🎲 Rolled: 5 🎲", [5]),
        ("Dice: [5]", [5]),
        ("[DICE] result -> 5", [5]),
        ('{"dice": 5}', [5]),
        ('{"roll":5,"battery":87}', [5]),
        ("dice_value=5", [5]),
        ("| Roll: 5 |", [5]),
        ("Dice A: 3 Dice B: 5", [3, 5]),
        ("Dice 1: 1 Dice 2: 2 Result: 3", [1, 2]),
        ("Roll 1 | Dice: 5", [5]),
        ("--- Roll 1 ---", []),
        ("[Dice 1]", []),
        ("Roll: 1 Result: 5", []),
        ("Dice: [3, 5]", []),
        ("Dice: 5/6", []),
        ("Dice: 50%", []),
        ("Roll: 2 sec", []),
        ("*** 5 ***", []),
        ("Dice: 3 (5)", []),
    ],
)
def test_decoration_hides_no_roll_and_makes_none(line, faces):
    assert faces_in(line, 6) == faces
