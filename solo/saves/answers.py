"""Turns answers into what a save keeps, and back."""

from solo.core.errors import Refusal
from solo.core.requests import Ask, Choose, Request, Roll
from solo.engine.rerolls import Again
from solo.saves.records import Answer


def signature(request: Request) -> str:
    """What must be the same for a saved answer to mean the same. Wording is no part of it."""
    if isinstance(request, Roll):
        whose = request.key or ("their" if request.who else "my")
        return f"{whose} {request.dice} {request.bonus} {request.needs}"
    return request.kind if isinstance(request, Choose) else f"{request.kind} {request.key}"


def meaning(answer: Answer, request: Request) -> object:
    """What to send the game for an answer. Raises `Refusal` if it does not fit the request."""
    value = answer.value
    if answer.request == signature(request):
        if isinstance(request, Ask):
            return request.read(str(value))
        if isinstance(request, Choose):
            for option in (*request.options, *request.items):
                if option.key == value:
                    return option
        elif isinstance(value, int) and value in request.dice.totals:
            return Again(value) if answer.again else value
        else:
            for offer in request.offers:
                if offer.words == value:
                    return offer
    raise Refusal("That answer does not fit what is asked.")
