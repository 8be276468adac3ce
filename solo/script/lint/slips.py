"""Names that are written to but never read, beside another that is one slip of the hand away."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from solo.errors import Report, Where
from solo.script.adventure import Adventure, Use
from solo.text.names import is_slip, key, slips_of

_SHORTEST = 4
"""Shorter words are too often one letter apart."""
_DIGITS = re.compile(r"\d+")


def find(adventure: Adventure, report: Report) -> None:
    def mentioned(use: Use) -> list[tuple[str, Where]]:
        return [(key(name), where) for name, where in adventure.mentions.get(use, ())]

    read = adventure.vocabulary.given | {name for name, _ in mentioned("read")}
    _warn(mentioned("set"), read, 'Nothing reads "{}". Did you mean "{}"?', report)
    asked_for = {*adventure.items, *[name for name, _ in mentioned("item")]}
    given = mentioned("given")
    for block in [one.block for one in adventure.characters.values() if "gear" in one.block.fields]:
        given += [(item, block.fields["gear"].where) for item in adventure.cast[block.key].pack]
    _warn(given, asked_for, 'Nothing asks for "{}". Did you mean "{}"?', report)


def _warn(
    written: Iterable[tuple[str, Where]], read: Collection[str], words: str, report: Report
) -> None:
    unread = [(name, where) for name, where in written if name not in read]
    if not unread:
        return
    by_slip = defaultdict(set)
    for name in read:
        if len(name) >= _SHORTEST:
            for slip in slips_of(name):
                by_slip[slip].add(name)
    for name, where in unread:
        near = {other for slip in slips_of(name) for other in by_slip.get(slip, ())}
        # "clue1" and "clue2" are meant to differ.
        near = {other for other in near if _DIGITS.sub("", other) != _DIGITS.sub("", name)}
        near = {other for other in near if is_slip(name, other)}
        if near and len(name) >= _SHORTEST:
            report.warning(where, "misspelt", words.format(name, min(near)))
