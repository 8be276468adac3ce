"""Goes back to a roll that has been made: to mend a misread die, or to pay to roll again.

`fix` and `reroll` are to be called within `Recording.saving`, which takes back all that they have
done if they end in a refusal.
"""

from collections.abc import Callable

from msgspec import structs

from solo.errors import Refusal
from solo.model.rolls import Roll
from solo.saves import answers
from solo.saves.recording import Recording
from solo.saves.records import Given, Landed, Rolled
from solo.session.rolling import Rolling
from solo.sources import typed_line
from solo.sources.in_use import DiceInUse
from solo.sources.tray import Part
from solo.text.figures import in_ascii

Consent = Callable[[Roll, int], bool]
"""Asks the player whether to go back to a roll, at the cost of so many answers since."""


def fix(recording: Recording, rolling: Rolling, text: str, agreed: Consent) -> None:
    """Correct the last throw of real dice, or the whole roll that it was a part of."""
    number = recording.last_flagged("fixable")
    if number is None:
        raise Refusal("You have thrown no real dice to fix.")
    thrown, *since = recording.given_from(number)
    old = thrown.answer
    assert isinstance(old, Rolled | Landed)
    if isinstance(old, Rolled) and old.again:
        # Paying to roll it again was an answer too.
        since.insert(0, thrown)
    text, semicolon, rest = in_ascii(text).partition(";")
    if isinstance(old, Rolled) and old.spare:
        if not semicolon:
            raise Refusal("You threw for two rolls at once. Give both, with a semicolon between.")
        since = [given for given in since if given.prompted or given.fixable]
    _back_to_roll(recording, number)
    part, spare = _corrected(recording, rolling, old, text), rolling.read_spare(rest)
    _ask_before_losing(since, rolling.roll, agreed)
    rolling.land(part, prompted=True, fixable=True, spare=spare)


def reroll(recording: Recording, dice: DiceInUse, agreed: Consent) -> None:
    """Pay the system's price to roll the hero's last roll again."""
    number = recording.last_flagged("own_roll")
    if number is None:
        raise Refusal("You have made no roll yet.")
    number = _thrown_with(recording, number)
    first, *since = recording.given_from(number)
    assert isinstance(first.answer, Rolled)
    if first.answer.again:
        raise Refusal("You are already rolling that again.")
    if any(answers.moves_on(given.answer) for given in since):
        raise Refusal("It is too late: you have moved on since your last roll.")
    roll = _back_to_roll(recording, number)
    price, world = recording.adventure.rules.reroll, recording.world
    assert price
    if not (world and price.affordable(world.hero)):
        raise Refusal(f"You had no {price.word} to spend on that roll.")
    _ask_before_losing(since, roll, agreed)
    dice.software.counter = first.counter
    key = answers.roll_key(roll)
    again = structs.replace(first.answer, roll=key, again=True)
    rerolled = recording.give(again, prompted=True, fixable=first.fixable)
    rerolled.replaced = (first, *since)
    if dice.source is dice.software:
        # What came after the first roll has been seen, and must fall the same way again.
        recording.give(Rolled(key, dice.aside(number).throw(key.dice)))


def _thrown_with(recording: Recording, number: int) -> int:
    """The entry of the roll with which a sequel's dice were thrown; or else this entry."""
    save = recording.save
    thrown = save.find("fixable", number)
    if thrown is None or (save.find("prompted", number) or 0) > thrown:
        return number
    answer = save.entry(thrown).given.answer
    return thrown if isinstance(answer, Rolled) and answer.spare else number


def _back_to_roll(recording: Recording, number: int) -> Roll:
    """Go back to the roll that an entry answered."""
    answer = recording.save.entry(number).given.answer
    recording.restore(number - 1)
    roll = recording.request
    if recording.change or not (answer and answers.carried_over(answer, roll)):
        raise Refusal("The game has changed since that roll. You can still undo.")
    assert isinstance(roll, Roll)
    return roll


def _ask_before_losing(since: list[Given], roll: Roll, agreed: Consent) -> None:
    lost = [given for given in since if given.prompted or given.fixable or given.own_roll]
    if lost and not agreed(roll, len(lost)):
        raise Refusal("Nothing is changed.")


def _corrected(recording: Recording, rolling: Rolling, old: Rolled | Landed, text: str) -> Part:
    """Read a correction. If it is of the whole roll, the throws before it are taken back."""
    if isinstance(old, Landed):
        dice = old.part.dice
        was = old.part
    else:
        dice = old.last or rolling.remaining
        was = Part(old.roll.dice, old.throw)
    whole = rolling.roll.dice
    if recording.landed and len(text.split()) == whole.count > dice.count:
        dice = whole
        recording.restore(recording.last - len(recording.landed))
    part = typed_line.read(text, dice)
    if was.throw.source == typed_line.TYPED:
        return part
    reading = f"corrected from {was.throw.working(was.dice)} on {was.throw.source}"
    if part.throw.reading:
        reading = f"{part.throw.reading}, {reading}"
    return Part(part.dice, structs.replace(part.throw, reading=reading))
