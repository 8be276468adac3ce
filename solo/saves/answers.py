"""Matches the answers that a save keeps with the requests that a game makes."""

from msgspec import structs

from solo.engine.rerolls import Rerolled
from solo.errors import Refusal
from solo.model import narration
from solo.model.consulting import Consult
from solo.model.events import Ending
from solo.model.options import Action, Option, Typed
from solo.model.play import Request
from solo.model.requests import TYPED_COMMAND, Ask, Choose
from solo.model.rolls import Offer, Roll
from solo.saves.records import (
    Answer,
    Chose,
    Consulted,
    Landed,
    Replied,
    Rolled,
    RollKey,
    Took,
    Wrote,
)
from solo.sources.tray import Part
from solo.text.lines import Line, line

_STORY_MENUS = ("story", "challenge", "fight")


def roll_key(roll: Roll) -> RollKey:
    return RollKey(not (roll.who or roll.secret), roll.key, roll.dice, roll.bonus, roll.needs)


def fits(answer: Answer, request: Request | Ending) -> bool:
    """Whether an answer means to this request what it meant when it was given."""
    match answer, request:
        case Wrote(), _:
            return True
        case Consulted(), Consult():
            return (answer.table, answer.thrown) == (request.table, request.thrown)
        case Chose(), Choose():
            return answer.menu == request.kind and _option(answer, request) is not None
        case Replied(), Ask():
            same = (answer.asker, answer.question) == (request.kind, request.key)
            return same and _is_accepted(answer.text, request)
        case Replied(), Choose(instead=Ask() as ask):
            return fits(answer, ask)
        case Took(), Roll():
            return answer.roll == roll_key(request) and _offer(answer, request) is not None
        case Rolled() | Landed(), Roll():
            return answer.roll == roll_key(request)
    return False


def carried_over(answer: Answer, request: Request | Ending) -> Answer | None:
    """An answer as it would be given now, if it still applies. A roll's sum may have changed."""
    if isinstance(answer, Rolled | Landed | Took) and isinstance(request, Roll):
        old, new = answer.roll, roll_key(request)
        if (old.own, old.subject, old.dice) == (new.own, new.subject, new.dice):
            answer = structs.replace(answer, roll=new)
    return answer if fits(answer, request) else None


def meaning(answer: Answer, request: Request | Ending) -> object:
    """What to send the game for an answer that fits its request."""
    match answer, request:
        case Consulted(), Consult():
            return answer.reading
        case Chose(), Choose():
            return _option(answer, request)
        case Replied(), Ask():
            return request.read(answer.text)
        case Replied(), Choose(instead=Ask() as ask):
            return ask.read(answer.text)
        case Took(), Roll():
            return _offer(answer, request)
        case Rolled(), Roll():
            return Rerolled(answer.throw.total) if answer.again else answer.throw.total
    raise ValueError(f"{answer} does not answer {request}")


def told(answer: Answer, request: Request | Ending, *, in_fight: bool) -> list[Line]:
    """How the journal tells of an answer that fits its request."""
    match answer, request:
        case Chose(), Choose() if option := _option(answer, request):
            of_story = answer.menu in _STORY_MENUS and not isinstance(option, Action)
            return [line("chosen" if of_story else "move", option.label)]
        case Replied(asker="story"), Ask():
            return [line("prose", request.question), line("chosen", answer.text)]
        case Replied(), Choose(instead=Ask() as ask):
            deed = ask.read(answer.text)
            return list(deed.opening) if isinstance(deed, Typed) else [line("move", deed.label)]
        case Took(), Roll() if offer := _offer(answer, request):
            return [line("move", offer.words)]
        case Rolled(), Roll() if not request.secret:
            return [narration.rolled(request, answer.throw, in_fight=in_fight)]
    return []


def spare_after(answer: Answer, request: Request | Ending, spare: Part | None) -> Part | None:
    """The dice that lie ready for a sequel once an answer is given. A step's end drops them."""
    if isinstance(answer, Rolled | Took) and answer.spare:
        return answer.spare
    if isinstance(answer, Wrote):
        return spare
    # They are used up by the sequel, and a second attack does not inherit them from the first.
    return None if isinstance(request, Roll) and (request.is_sequel or request.then) else spare


def moves_on(answer: Answer | None) -> bool:
    """Whether an answer takes the game on, rather than settling what came of a roll."""
    if isinstance(answer, Chose):
        return answer.menu in _STORY_MENUS
    return isinstance(answer, Replied) and answer.asker == "story"


def own_words(answer: Answer | None) -> str | None:
    """What the player wrote in free play, if an answer has any of that."""
    if isinstance(answer, Replied) and answer.question == TYPED_COMMAND:
        from solo.engine.free.commands import has_own_words

        return answer.text if has_own_words(answer.text) else None
    return answer.text if isinstance(answer, Wrote) else None


def _option(answer: Chose, request: Choose) -> Option | None:
    for option in (*request.options, *request.items):
        if option.key == answer.option:
            return option
    return next((option for option in request.unlisted() if option.key == answer.option), None)


def _offer(answer: Took, request: Roll) -> Offer | None:
    return next((offer for offer in request.offers if offer.total == answer.total), None)


def _is_accepted(text: str, request: Ask[object]) -> bool:
    try:
        request.read(text)
    except Refusal:
        return False
    return True
