"""An attack is an exchange: both sides roll, and the lower takes a failure on what it rolled."""

from msgspec import Struct
from msgspec.structs import replace

from solo.errors import Refusal
from solo.model.events import note, verdict
from solo.model.odds import Trial, trial
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.model.world import Fight, World
from solo.rulebook import values
from solo.rulebook.combat import FightField
from solo.systems.sure import harm, rolls
from solo.systems.sure.content import Content
from solo.systems.sure.sheet import Sheet

_FIGHTING = ("combat", "cowardice", "brutality")


def _read_using(text: str) -> tuple[str, ...]:
    names = values.entries(text.replace(" or ", ","))
    if not names:
        raise Refusal('Name the attributes: "using: combat, cowardice".')
    found = [values.one_of(n, _FIGHTING, "fighting attribute", "unknown-attribute") for n in names]
    return tuple(dict.fromkeys(found))


USING = FightField[tuple[str, ...]]("using", _read_using, ("combat",))
"""The attributes that can be fought with."""
EXCHANGES = FightField("exchanges", lambda text: values.whole(text, 1, 1), None)
"""With 1, the first exchange that harms anybody settles the fight."""


class Attack(Struct, frozen=True):
    """An exchange between one of the party and a foe. Nothing changes until it is played."""

    friend: Sheet
    foe: Sheet
    ours: Roll
    theirs: Roll
    holding: bool = False
    """Whether the friend spent the round on something else, and can only hold the foe off."""

    def trial(self) -> Trial:
        aim = f"It must {'reach' if self.holding else 'beat'} {rolls.in_short(self.theirs)}"
        return trial(rolls.exchange, replace(self.ours, aim=aim), self.theirs, self.holding)

    def chance_of_loss(self) -> float:
        return trial(rolls.exchange, self.theirs, self.ours).odds().chance

    def play(self, fight: Fight) -> Play[None]:
        outcome = yield from self.trial().play()
        won = outcome.grade.passed
        if outcome.margin == 0:
            yield verdict("A tie.")
        elif won and self.holding:
            yield note("{0} {0:hold/holds} {1} off.", self.friend, self.foe)
        else:
            loser = self.foe if won else self.friend
            yield from harm.fail(loser, loser.fights_with)
            if EXCHANGES.of(fight):
                fight.result = "win" if won else "lose"


def fighting_roll(content: Content, world: World[Sheet], who: Sheet, attribute: str) -> Roll:
    return rolls.attribute_roll(content, who, attribute, world.attack_modifiers(who))


def line_up(
    content: Content, world: World[Sheet], friend: Sheet, attribute: str, foe: Sheet
) -> Attack:
    ours = fighting_roll(content, world, friend, attribute)
    theirs = fighting_roll(content, world, foe, foe.fights_with)
    return Attack(friend, foe, ours, theirs)
