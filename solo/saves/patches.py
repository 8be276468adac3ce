"""The difference between two states, so that a save stores only what each step changed.

A patch maps a key to `[value]` to set it, to `[]` to remove it, or to a patch of its value.
"""

from solo.saves.records import State


def difference(old: State, new: State) -> State:
    patch: State = {key: [] for key in old if key not in new}
    for key, value in new.items():
        if key not in old:
            patch[key] = [value]
        elif isinstance(value, dict) and isinstance(before := old[key], dict):
            if not _order_kept(before, value):
                patch[key] = [value]
            elif inner := difference(before, value):
                patch[key] = inner
        # To Python 1 equals True, but a script shows them differently.
        elif value != old[key] or type(value) is not type(old[key]):
            patch[key] = [value]
    return patch


def patched(old: State, patch: State) -> State:
    """The new state. It shares with the old one whatever did not change."""
    new = dict(old)
    for key, change in patch.items():
        if isinstance(change, dict):
            new[key] = patched(old[key], change)
        elif change:
            new[key] = change[0]
        else:
            del new[key]
    return new


def _order_kept(old: State, new: State) -> bool:
    """Whether patching would leave the keys in their order, on which the order of turns depends."""
    kept = [key for key in old if key in new]
    return kept == list(new)[: len(kept)]
