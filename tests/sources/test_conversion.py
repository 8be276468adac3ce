from collections import Counter
from itertools import product

import pytest

from solo.dice.notation import Dice
from solo.sources.conversion import Conversion, mean_throws


def made(dice, real_sides, throws):
    """The faces that these throws make, and how many it took; or None if they are too few."""
    conversion = Conversion(dice)
    for used, throw in enumerate(throws, 1):
        conversion.add(throw, real_sides)
        if conversion.done:
            return tuple(conversion.faces), used
    return None


@pytest.mark.parametrize(
    ("sides", "throws", "face"),
    [(7, [3, 5], 3), (7, [6, 6, 1, 2], 2), (20, [2, 4], 10), (20, [5, 1, 3], 7)],
)
def test_worked_examples_from_a_d6(sides, throws, face):
    assert made(Dice(1, sides), 6, throws) == ((face,), len(throws))


@pytest.mark.parametrize(("real_sides", "depth"), [(2, 10), (4, 5), (6, 4), (10, 3), (20, 2)])
@pytest.mark.parametrize("sides", [*range(2, 21), 37, 100])
def test_after_any_number_of_throws_every_face_is_equally_likely(sides, real_sides, depth):
    runs = product(range(1, real_sides + 1), repeat=depth)
    outcomes = Counter(made(Dice(1, sides), real_sides, run) for run in runs)
    for used in range(1, depth + 1):
        assert len({outcomes[(face,), used] for face in range(1, sides + 1)}) == 1
    # No fair method could leave fewer runs undecided.
    assert outcomes[None] == real_sides**depth % sides


@pytest.mark.parametrize("sides", [6, 20, 100, 255, 257, 1000])
def test_every_pair_of_bytes_gives_every_face_equally(sides):
    runs = product(range(1, 257), repeat=2)
    faces = Counter(result[0] for run in runs if (result := made(Dice(1, sides), 256, run)))
    assert faces == {(face,): 65536 // sides for face in range(1, sides + 1)}


def test_the_dice_of_one_roll_are_independent():
    runs = product(range(1, 7), repeat=5)
    pairs = Counter(result[0] for run in runs if (result := made(Dice(2, 7), 6, run)))
    assert set(pairs) == set(product(range(1, 8), repeat=2))
    assert len(set(pairs.values())) == 1


@pytest.mark.parametrize(
    ("sides", "real_sides", "mean"), [(7, 6, 2.06), (20, 6, 2.53), (7, 8, 8 / 7), (3, 6, 1)]
)
def test_mean_throws(sides, real_sides, mean):
    assert mean_throws(sides, real_sides) == pytest.approx(mean, abs=0.005)


@pytest.mark.parametrize("throw", [0, 7])
def test_a_face_that_the_die_lacks_is_never_wrapped(throw):
    with pytest.raises(ValueError, match="no face"):
        Conversion(Dice(1, 20)).add(throw, 6)
