import json

from hypothesis import given, settings
from hypothesis import strategies as st

from solo.saves.patches import difference, patched

KEYS = st.sampled_from("abc")
LEAVES = st.none() | st.booleans() | st.integers(0, 2) | KEYS | st.lists(KEYS, max_size=2)
STATES = st.dictionaries(KEYS, st.recursive(LEAVES, lambda inner: st.dictionaries(KEYS, inner)))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(STATES, STATES)
def test_a_patch_gives_back_the_new_state_in_its_order_and_leaves_the_old(old, new):
    old, new = {"world": old}, {"world": new}
    before = json.dumps(old)
    assert json.dumps(patched(old, difference(old, new))) == json.dumps(new)
    assert json.dumps(old) == before


def test_a_patch_holds_only_what_changed():
    old = {"visits": {str(n): 1 for n in range(100)}, "at": "a"}
    assert difference(old, {"visits": {**old["visits"], "7": 2}, "at": "a"}) == {
        "visits": {"7": [2]}
    }
