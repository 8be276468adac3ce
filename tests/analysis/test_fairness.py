import random

import pytest

from solo.analysis.fairness import ChiSquare, is_unseeded_arduino, judge, repeats

# avr-libc's random() from its default seed, which is the minimal standard generator.
AVR = [16807]
while len(AVR) < 40:
    AVR.append(AVR[-1] * 16807 % 2147483647)


def thrown(count, sides=6, seed=0, weights=None):
    return random.Random(seed).choices(range(1, sides + 1), weights, k=count)


@pytest.mark.parametrize(
    ("freedom", "critical", "p"),
    [
        (1, 3.841, 0.05),
        (2, 9.210, 0.01),
        (5, 11.070, 0.05),
        (5, 20.515, 0.001),
        (10, 3.940, 0.95),
        (19, 36.191, 0.01),
        (100, 124.342, 0.05),
    ],
)
def test_p_agrees_with_the_printed_tables(freedom, critical, p):
    assert ChiSquare(critical, freedom).p == pytest.approx(p, rel=0.001)


def test_the_statistic():
    counts = [5, 8, 9, 8, 10, 20]
    found = judge([face for face, count in enumerate(counts, 1) for _ in range(count)], 6)
    assert found.counts == tuple(counts)
    assert found.faces.statistic == pytest.approx((25 + 4 + 1 + 4 + 0 + 100) / 10)


def test_fair_dice_are_seldom_doubted():
    verdicts = [judge(thrown(120, seed=seed), 6).verdict for seed in range(1000)]
    assert 975 <= verdicts.count("no sign") < 1000


@pytest.mark.parametrize(
    ("faces", "verdict", "words"),
    [
        (thrown(600), "no sign", "No sign of bias in 600 throws."),
        (thrown(3000, weights=[2, 2, 2, 2, 2, 3]), "biased", "Biased."),
        ([6] * 100_000, "biased", "less than once in a million"),
        ([1, 2, 3, 4, 5, 6] * 10, "patterned", "depends on the one before"),
        ([6] * 29, "too few", "needs 30"),
        ([], "too few", "0 throws"),
    ],
    ids=range(6),
)
def test_verdicts(faces, verdict, words):
    found = judge(faces, 6)
    assert found.verdict == verdict
    assert words in found.in_words()


def test_a_repeat_is_seen_whichever_run_missed_its_first_throws():
    run = thrown(60)
    assert repeats(run, run[20:], 6)
    assert repeats(run[2:], run, 6)
    assert not repeats(run, thrown(60, seed=1), 6)
    assert not repeats(run, run[:5], 6)


def test_an_unseeded_arduino_is_known_by_its_rolls():
    d6 = [number % 6 + 1 for number in AVR]
    assert d6[:6] == [2, 2, 6, 3, 5, 3]
    assert is_unseeded_arduino(d6, 6)
    assert is_unseeded_arduino([number % 20 + 1 for number in AVR[9:]], 20)
    assert not is_unseeded_arduino(thrown(60), 6)
