import subprocess
import sys
from collections import Counter

import pytest

from solo.dice.notation import Dice
from solo.sources.software import SoftwareDice, fresh_seed


def faces(source, count=50, sides=1000):
    return [source.face(sides) for _ in range(count)]


def test_the_numbers_are_splitmix64():
    source = SoftwareDice(0)
    source._start = 1234567
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [source.face(2**64) - 1 for _ in published] == published


def test_a_seed_falls_as_it_does_in_existing_saves():
    assert faces(SoftwareDice(1), 8, 20) == [10, 16, 5, 11, 4, 20, 6, 18]


def test_seed_and_counter_are_the_whole_state():
    source = SoftwareDice(7)
    faces(source)
    counter, ahead = source.counter, faces(source)
    assert faces(SoftwareDice(7, counter)) == ahead
    other = SoftwareDice(8)
    other.seed, other.counter = 7, counter
    assert faces(other) == ahead


def test_no_two_seeds_share_a_stretch_of_numbers():
    seeds = [-2, -1, 0, 1, 2, 2**64, 2**64 + 1, 10**5000]
    drawn = [face for seed in seeds for face in faces(SoftwareDice(seed), 200, 2**60)]
    assert len(set(drawn)) == len(drawn)


@pytest.mark.parametrize("dice", [Dice(1, 20), Dice(3, 6), Dice(4, 6, 1), Dice(2, 1)], ids=str)
def test_total_and_face_draw_what_throw_draws(dice):
    thrown, totalled, single = SoftwareDice(3), SoftwareDice(3), SoftwareDice(3)
    for _ in range(50):
        throw = thrown.throw(dice)
        assert throw.total == totalled.total(dice) == sum(sorted(throw.faces)[dice.drop :])
        assert list(throw.faces) == faces(single, dice.count, dice.sides)


def test_the_incomplete_run_of_faces_is_thrown_again():
    # On a die this large, a plain remainder would give the lowest third half of all throws.
    thirds = Counter((face - 1) >> 62 for face in faces(SoftwareDice(5), 3000, 3 << 62))
    assert all(900 < thirds[third] < 1100 for third in range(3))


def test_fresh_seeds_differ_and_fit_a_database_integer():
    seeds = {fresh_seed() for _ in range(100)}
    assert len(seeds) == 100
    assert all(0 <= seed < 2**63 for seed in seeds)


def test_choosing_dice_loads_no_serial_code():
    program = "import sys, solo.sources.choice, solo.sources.software; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"serial", "tomllib", "solo.sources.serial"} & set(loaded)
