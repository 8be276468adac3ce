"""The words that ask the player for a roll."""

from solo.dice.notation import Dice
from solo.model import narration
from solo.model.needs import needed
from solo.model.rolls import Roll
from solo.session import Session
from solo.sources.typed_line import PERCENTILE

_COUNTS = ("no", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def for_a_throw(session: Session, roll: Roll) -> str:
    """The line above a dice prompt: whose roll it is, its purpose and its target."""
    real, source = session.wanted, session.dice.source_for(roll)
    throw = _what_to_throw(roll.dice, real)
    if source is not session.dice.typed:
        throw = f"waiting for {roll.dice} from {source.name}. To type it instead, {throw}"
    needs = needed(roll)
    if real.sides != roll.dice.sides:
        needs = needs.replace("It needs", f"The {roll.dice} needs")
    offers = [f'Type "{offer.words}" for {offer.gives}.' for offer in roll.offers]
    sentences = [f"{narration.whose(roll)}: {throw}.", needs, *offers, _invitation(session, roll)]
    return " ".join(filter(None, sentences))


def for_an_offer(roll: Roll) -> str:
    """The line above the choice between rolling and taking a number."""
    return f"{narration.whose(roll)}, on {roll.dice}. {needed(roll)}"


def _what_to_throw(dice: Dice, real: Dice) -> str:
    throw = f"throw {_handful(real)}"
    if real.sides != dice.sides:
        throw += f", from which the game makes {_handful(dice)}"
    if dice.drop:
        kept = f"{_count(dice.keep)} count" if dice.keep > 1 else "counts"
        throw += f", and the {'lowest' if dice.by == 'low' else 'best'} {kept}"
    elif dice.by == "digits":
        throw += ", and the first is the highest digit" if dice.count > 2 else ", tens first"
    elif real == PERCENTILE:
        throw += ", tens first"
    return throw


def _invitation(session: Session, roll: Roll) -> str:
    """What else may be thrown with a roll, if anything may."""
    if sequel := session.dice.invited(roll):
        return f"You may throw {_handful(sequel.dice)} for {sequel.why} at the same time."
    if sequel := session.sequel:
        return f"Add {_handful(sequel.dice)} for {sequel.why} after a semicolon."
    return ""


def _count(number: int) -> str:
    return _COUNTS[number] if number < len(_COUNTS) else str(number)


def _handful(dice: Dice) -> str:
    return f"{_count(dice.count)} d{dice.sides}"
