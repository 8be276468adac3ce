"""An attack is an exchange: both sides roll, and the lower takes a failure on what it rolled."""

from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from solo.errors import Refusal
from solo.model.events import Headline, headline
from solo.model.odds import Trial, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Sequel, followed_by
from solo.model.world import Fight, World
from solo.rulebook import conditions, sides, values
from solo.rulebook.combat import Actor, FightField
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
    attribute: str
    """The score that the friend rolls."""
    ours: Roll
    theirs: Roll
    we_strike: bool
    """False for a friend who spent the round on something else, and can only hold the foe off."""
    they_strike: bool
    """False for a foe who is stunned or is readying a move."""

    def trial(self) -> Trial:
        aim = f"It must {'beat' if self.we_strike else 'reach'} {rolls.in_short(self.theirs)}"
        ours = replace(self.ours, aim=aim)
        return trial(rolls.exchange, ours, self.theirs, self.we_strike, self.they_strike)

    def chances(self, edge: int = 0) -> rolls.Chances:
        """As they are if the friend strikes, with any further `edge` on their roll."""
        lead = self.ours.bonus + edge - self.theirs.bonus
        return rolls.chances(self.ours.dice, self.theirs.dice, lead, self.they_strike)

    def play(self, world: World[Sheet], fight: Fight) -> Play[None]:
        if (yield from self.contend(world, fight, "beat/beats")):
            yield from _strike(fight, self.foe, self.foe.fights_with)

    def contend(self, world: World[Sheet], fight: Fight, verb: str) -> Play[bool]:
        """Roll, and suffer any loss. Says whether the friend won, and leaves the rest undone."""
        friend, foe = self.friend, self.foe
        friend.met += (foe.id,)
        outcome = yield from self.trial().play()
        assert isinstance(outcome, rolls.Exchanged)
        victim = bearer(world, friend)
        yield self._headline(outcome, verb, victim)
        if outcome.margin < 0:
            sides.landed(foe, victim)
            attribute = self.attribute if victim is friend else victim.fights_with
            yield from _strike(fight, victim, attribute)
        return outcome.margin > 0

    def _headline(self, outcome: rolls.Exchanged, verb: str, victim: Sheet) -> Headline:
        # The screen leaves out a foe's roll, so its result is given here.
        results = outcome.results
        score = f", {max(results)} to {min(results)}" if len(results) > 1 else ""
        friend, foe = self.friend, self.foe
        if outcome.margin > 0:
            return headline("{0} {1} {2}{3}.", friend, format(friend, verb), foe, score)
        if outcome.margin < 0 and victim is not friend:
            words = "{0} beats {1}{2}, but {3} {3:step/steps} in."
            return headline(words, foe, friend, score, victim)
        if outcome.margin < 0:
            return headline("{0} beats {1}{2}.", foe, friend, score)
        if self.we_strike and self.they_strike:
            return headline("A tie between {0} and {1}.", friend, foe)
        holder, held = (foe, friend) if self.we_strike else (friend, foe)
        return headline("{0} {0:hold/holds} {1} off{2}.", holder, held, score)


def _strike(fight: Fight, loser: Sheet, attribute: str) -> Play[None]:
    yield from harm.fail(loser, attribute)
    if EXCHANGES.of(fight):
        fight.result = "lose" if loser.side == "party" else "win"


def bearer(world: World[Sheet], friend: Sheet) -> Sheet:
    """Who takes the failure when one of the party loses: they do, unless they are covered."""
    if not friend.is_hero:
        return world.hero if friend.situation.order == "covered" else friend
    covering = (ally for ally in world.party if ally.situation.order == "cover" and not ally.out)
    return next(covering, friend)


def standing_foes(world: World[Sheet], who: Sheet) -> list[Sheet]:
    return [foe for foe in world.foes_of(who) if not foe.out]


def can_strike(who: Sheet) -> bool:
    """Whether a fighter who won an exchange now would do any harm by it."""
    state = who.situation
    if who.is_hero:
        return who.pressing and not state.has("stunned")
    is_busy = state.warned or state.guarding or state.order in ("cover", "back")
    return not (is_busy or state.has("stunned"))


def _fighting_roll(
    content: Content, world: World[Sheet], who: Sheet, attribute: str, target: Sheet | None
) -> Roll:
    """With a target it is a blow, and with none it only holds somebody off."""
    if target:
        situation = conditions.attack_terms(who, target, rolls.STEP)
    else:
        situation = conditions.own_terms(who, rolls.STEP)
    return rolls.attribute_roll(content, who, attribute, world.attack_modifiers(who) + situation)


def line_up(
    content: Content,
    world: World[Sheet],
    friend: Sheet,
    attribute: str,
    foe: Sheet,
    *,
    we_strike: bool = True,
    foe_rolls: str = "",
) -> Attack:
    """The foe rolls what it fights with, unless `foe_rolls` names another attribute."""
    they_strike = can_strike(foe)
    their_attribute = foe_rolls or foe.fights_with
    ours = _fighting_roll(content, world, friend, attribute, foe if we_strike else None)
    theirs = _fighting_roll(content, world, foe, their_attribute, friend if they_strike else None)
    return Attack(friend, foe, friend.own(attribute), ours, theirs, we_strike, they_strike)


def turn_on(world: World[Sheet], target: Sheet) -> list[Sheet]:
    """The hero goes for a foe, who turns to meet them. Gives the others who are on the hero."""
    hero = world.hero
    hero.going_for, target.situation.opponent = target.id, hero.id
    others = [foe for foe in standing_foes(world, hero) if foe is not target]
    for foe in others:
        sides.settle_opponent(world, foe, lambda who: who.out)
    return [foe for foe in others if foe.situation.opponent == hero.id]


def press(content: Content, actor: Actor[Sheet], attribute: str, target: Sheet) -> Play[None]:
    """The hero fights: an exchange with the target, and one with each other foe who is on them."""
    world, fight, hero = actor.world, actor.fight, actor.who
    hero.fights_with, hero.pressing = attribute, True
    foes = [target, *turn_on(world, target)]
    for foe, following in zip_longest(foes, foes[1:]):
        if hero.out or fight.result:
            return
        attack = line_up(content, world, hero, attribute, foe)
        if foe is not target:
            attack = replace(attack, ours=replace(attack.ours, is_sequel=True))
        sequel = None
        if following and not EXCHANGES.of(fight):
            sequel = Sequel(attack.ours.dice, f"the roll against {following.name}")
        yield from followed_by(attack.play(world, fight), sequel)
