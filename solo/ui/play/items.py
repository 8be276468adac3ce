"""The `use` command."""

from solo.errors import Refusal
from solo.model.requests import Choose
from solo.script.foresight import why_wasted
from solo.session import Session
from solo.text.english import listed
from solo.ui import matching
from solo.ui.terminal import Terminal


def use(_terminal: Terminal, session: Session, item: str) -> None:
    request, pack = session.request, session.require_world().hero.pack
    if not isinstance(request, Choose) or request.kind in ("rule", "hero"):
        raise Refusal("You can use an item only at a menu of the story, a challenge or a fight.")
    names = [option.label.removeprefix("Use ") for option in request.items]
    found = matching.matches(item, names)
    if len(found) == 1:
        session.choose(request.items[found[0]])
        return
    usable = f"You can use {listed(names, 'or')}." if names else "You have nothing to use just now."
    if not found and (carried := matching.matches(item, list(pack))):
        raise Refusal(_why_not_usable(session, list(pack)[carried[0]]))
    raise Refusal(usable if found or not item else f'You have no "{item}". {usable}')


def _why_not_usable(session: Session, item: str) -> str:
    adventure = session.adventure
    if item not in adventure.items or not adventure.items[item].use:
        return "That has no use of its own: the story will offer it when it helps."
    wasted = why_wasted(adventure, adventure.use_of(item), session.require_world())
    return wasted or "You cannot use that in the middle of something else."
