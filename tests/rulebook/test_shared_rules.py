import pytest

from solo.rulebook.amounts import read_amount
from solo.rulebook.gear import by_every_spelling
from solo.text.names import near_miss


@pytest.mark.parametrize("least", [0, 1])
def test_an_amount_never_comes_to_less_than_its_least(least):
    rolling = read_amount("1d4-3", least).roll("healing", "")
    assert next(rolling).bonus == -3
    with pytest.raises(StopIteration) as stop:
        rolling.send(1)
    assert stop.value.value == least


def test_armour_may_be_added_to_a_name_or_respelt_but_not_left_out():
    assert set(by_every_spelling({"mail": 2, "plate armour": 3})) == {
        "mail",
        "mail armour",
        "mail armor",
        "plate armour",
        "plate armor",
    }


@pytest.mark.parametrize(("word", "meant"), [("stelth", "stealth"), ("lock", None)])
def test_a_near_miss_is_one_slip_from_a_known_word(word, meant):
    assert near_miss(word, ["stealth", "lore"]) == meant
