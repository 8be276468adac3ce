"""Takes a typed line as the answer to the open request."""

from solo.errors import Refusal
from solo.model.options import Closed, Option
from solo.model.requests import Ask, Choose
from solo.model.rolls import Roll
from solo.session import Session
from solo.text.english import listed
from solo.text.figures import in_ascii
from solo.text.names import did_you_mean, key, unquoted
from solo.ui import matching
from solo.ui.play import aiming, commands


def labels(session: Session) -> list[str]:
    """The answers that can be given by their words."""
    request = session.request
    if isinstance(request, Choose):
        return [option.label for option in request.lines]
    if isinstance(request, Roll):
        offers = [offer.words.capitalize() for offer in request.offers]
        return ["Roll the dice", *offers] if session.offering else offers
    return []


def answer(session: Session, text: str) -> None:
    request = session.request
    if isinstance(request, Choose) and request.kind == "fight" and session.world:
        _choose(session, aiming.meant(text, request, session.world, [*commands.table(session)]))
    elif isinstance(request, Choose):
        index = matching.meant(text, labels(session), [*commands.table(session)])
        _choose(session, request.lines[index])
    elif isinstance(request, Ask):
        session.reply(unquoted(text))
    elif isinstance(request, Roll):
        _answer_roll(session, request, text)


def _choose(session: Session, option: Option) -> None:
    if isinstance(option, Closed):
        raise Refusal(f'"{option.label}" {option.detail}.')
    session.choose(option)


def _answer_roll(session: Session, roll: Roll, text: str) -> None:
    offers = {offer.words.replace(" ", ""): offer for offer in roll.offers}
    words, _, spare = in_ascii(text).partition(";")
    if offer := offers.get(key(words).replace(" ", "")):
        session.take(offer, spare)
    elif key(text) == "r":
        session.roll_for_me()
    elif session.offering:
        index = matching.meant(text, labels(session))
        session.take(roll.offers[index - 1] if index else None)
    elif key(text).startswith("take"):
        allowed = listed([offer.words for offer in roll.offers], "or")
        raise Refusal(f"Here you may {allowed}, or roll." if allowed else "This must be rolled.")
    else:
        _refuse_mistyped_command(session, text)
        session.type_dice(text)


def _refuse_mistyped_command(session: Session, text: str) -> None:
    if hint := did_you_mean(text.partition(" ")[0], commands.table(session)):
        raise Refusal(f'"{text[:40]}" means nothing here.{hint}')
