"""What the lists and menus of adventures say of each."""

from collections.abc import Mapping

from solo.library import Listed
from solo.script.adventure import Cover
from solo.systems import SYSTEMS


def about(cover: Cover, found: Mapping[str, list[str]]) -> str:
    """`found` has the endings that the player has come to, by the adventure's title."""
    system = SYSTEMS.get(cover.system)
    endings_found = cover.endings.intersection(found.get(cover.title, ()))
    facts = []
    if cover.author:
        facts.append(f"by {cover.author}")
    if cover.minutes:
        facts.append(f"{cover.minutes} minutes")
    facts.append(f"{system.title} rules, {system.dice}" if system else "any rules")
    if endings_found:
        facts.append(f"{len(endings_found)} of {len(cover.endings)} endings found")
    return f"{cover.summary}\n{'; '.join(facts)}"


def advice(shortest: Listed, how: str) -> str:
    return f"New here? Start with {shortest.cover.title}, which is the shortest: type {how}"
