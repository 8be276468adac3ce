"""Weighs what can happen in a fight on one scale: the health that it saves the hero.

A fight is taken for a race. Each round costs what the foes do in it, so harm to a foe is worth the
rounds that it saves.
"""

from collections.abc import Iterable
from functools import cached_property

from solo.analysis import outlooks
from solo.analysis.changes import (
    Arrival,
    Change,
    Cured,
    Departure,
    Harm,
    Healing,
    Laid,
    Stopped,
)
from solo.analysis.outlooks import Outlook, Threats
from solo.engine import foes, turns
from solo.engine.stage import Stage
from solo.model.options import Action, Option
from solo.model.rolls import total
from solo.model.situation import Condition
from solo.model.world import Character
from solo.rulebook import conditions
from solo.rulebook.combat import Actor
from solo.rulebook.display import Gauge
from solo.script import nodes
from solo.script.foresight import course
from solo.script.syntax.expressions import Lookup, walk

_LEAST = 0.02
"""The least share of anyone's health that a round is taken to cost, so that no fight is endless."""
_LONGEST = 8
"""The most rounds that are looked ahead."""
_ALLY = 0.5
"""What an ally's health counts for, beside the hero's."""
_FATAL = 3
"""How much worse harm is when it would put the hero out."""


class Judge:
    """For the hero's turn, as things stand."""

    def __init__(self, stage: Stage) -> None:
        world, fight = stage.world, stage.world.fight
        assert fight
        assert fight.turn
        self.stage = stage
        self.hero = world.hero
        self._fight = fight
        self._actor = Actor(world, fight, fight.turn, world.hero)
        self._combat = stage.rules.combat
        standing = [who for who in world.present if not stage.rules.is_out(who)]
        self.foes = [who for who in standing if who.side == "foes"]
        self.allies = [who for who in standing[1:] if who.side == "party"]
        self._blows: dict[tuple[str, str], float] = {}
        self._dangers: dict[str, float] = {}
        self._paces: dict[str, float] = {}
        self._gauges: dict[str, Gauge] = {}

    def worth(self, option: Option) -> float:
        """How much better an option is than spending as much of the turn on a plain attack."""
        ploy = None
        if isinstance(option, Action) and not (ploy := option.ploy):
            return 0
        share = self._combat.share_of_round(self._actor, self.cost_of(option))
        given_up = share * self._heros_round * (1 - (ploy.harm if ploy else 0))
        guards = ploy is not None and ploy.guards
        gain = 0.0
        for way in outlooks.of_option(self.stage, option, self._coming):
            # A guard lasts only until the hero's next turn, and so does whatever it lays.
            own = 0 if guards else self._value(way.changes)
            gain += way.chance * (own + self._aftermath(way))
        if guards:
            gain += share * self._combat.two_steps * self._taken_by(self.hero, this_round=True)
        return gain - given_up

    def cost_of(self, option: Option) -> int:
        return turns.cost_of(self.stage, self._actor, option)

    def answered(self, way: Outlook) -> list[Character]:
        """The foes whose moves would go better for the hero."""
        return [
            foe
            for foe in self.foes
            if self._expected(way.threats.get(foe.id, ())) > self._threats.get(foe.id, 0)
            and foe.id in self._threats
        ]

    def urgency(self, foe: Character) -> float:
        """What putting a foe out saves in each round, for each round that it would take."""
        saved = self._danger if foe.kind in self._leaders else self._danger_of(foe)
        return saved / self._rounds_for(foe)

    def health(self, who: Character) -> float:
        """The share of it that a fighter has left."""
        gauge = self._gauge(who)
        return gauge.now / gauge.most

    def _gauge(self, who: Character) -> Gauge:
        if who.id not in self._gauges:
            self._gauges[who.id] = self.stage.rules.health(who)
        return self._gauges[who.id]

    def _aftermath(self, way: Outlook) -> float:
        """What is gained on the moves that are coming, and on the fight's modifiers."""
        felled = []
        for change in way.changes:
            if type(change) is Stopped:
                return 0
            if type(change) is Harm and self._fells(change):
                felled.append(change.who.id)
        after = 0.0
        for id, ways in way.threats.items():
            if id not in felled:
                after += self._threats[id] if ways is self._coming.get(id) else self._expected(ways)
        return after - sum(self._threats.values()) + self._gain_in_modifiers(way)

    def _gain_in_modifiers(self, way: Outlook) -> float:
        if way.modifiers == self._fight.modifiers:
            return 0
        steps = (total(way.modifiers or ()) - total(self._fight.modifiers)) / self._combat.step
        return steps / conditions.STEPS * self._combat.two_steps * self._heros_round * self._rounds

    @cached_property
    def _heros_round(self) -> float:
        return self._dealt_by(self.hero)

    @cached_property
    def _coming(self) -> Threats:
        return outlooks.threats(self.stage)

    @cached_property
    def _threats(self) -> dict[str, float]:
        return {id: self._expected(ways) for id, ways in self._coming.items()}

    def _expected(self, ways: Iterable[Outlook]) -> float:
        return sum(way.chance * self._value(way.changes) for way in ways)

    def _value(self, changes: Iterable[Change]) -> float:
        return sum(map(self._value_of, changes))

    def _value_of(self, change: Change) -> float:
        match change:
            case Harm(who, size):
                lost = min(size.middling, self._gauge(who).now)
                weight = _FATAL if who.is_hero and self._fells(change) else 1
                return -weight * lost * self._point_of(who)
            case Healing(who, size):
                health = self._gauge(who)
                return min(size.middling, health.most - health.now) * self._point_of(who)
            case Laid(who, condition, rounds):
                gained = min(rounds.middling, self._rounds_left(who)) - self._has(who, condition)
                return max(0, gained) * self._round_of(who, condition)
            case Cured(who, condition):
                lost_rounds = min(self._has(who, condition), self._rounds_left(who))
                return -lost_rounds * self._round_of(who, condition)
            case Departure(who) if who.side == "foes":
                return self._rounds_for(who) * self._danger
            case Departure(who):
                return -self._dealt_by(who) * self._rounds
            case Arrival(who, is_foe):
                health = self.stage.rules.health(who)
                weight_in_health = health.now * -self._point_of(self.foes[0])
                return -weight_in_health if is_foe else weight_in_health
            case Stopped("win"):
                return self._rounds * self._danger - sum(self._threats.values())
            case Stopped():
                return -_FATAL * self._gauge(self.hero).now
        return 0

    def _fells(self, harm: Harm) -> bool:
        return harm.size.middling >= self._gauge(harm.who).now

    def _has(self, who: Character, condition: Condition) -> int:
        """About how many more rounds a condition has to run."""
        lasting = who.situation.lasting(condition)
        return max(1, lasting.until.round - self._fight.round) if lasting else 0

    def _round_of(self, who: Character, condition: Condition) -> float:
        """What one round of a condition is worth."""
        if condition == "ailing":
            return -self._combat.ailing_harm * self._point_of(who)
        share = 1 if condition == "stunned" else self._combat.two_steps
        if condition in ("stunned", "hindered"):
            return -share * self._dealt_by(who)
        taken = share * self._taken_by(who)
        return taken if condition == "shielded" else -taken

    def _point_of(self, who: Character) -> float:
        """What a point of somebody's health is worth."""
        if who.side == "party":
            return 1 if who.is_hero else _ALLY
        return -self._danger / self._pace(who)

    def _dealt_by(self, who: Character) -> float:
        """What a round of somebody's plain attacks is worth."""
        if who.side == "foes":
            return -self._blow(who, self.hero)
        return -self._blow(who, self._weakest) * self._point_of(self._weakest)

    def _taken_by(self, who: Character, *, this_round: bool = False) -> float:
        """What is lost with the health that a round takes from somebody, or gained for a foe's."""
        if who.side == "foes":
            return -self._danger
        attackers = [foe for foe in self.foes if (foe.situation.opponent or self.hero.id) == who.id]
        if this_round:
            attackers = [foe for foe in attackers if not foe.situation.warned]
        return sum(self._blow(foe, self.hero) for foe in attackers) * self._point_of(who)

    def _blow(self, attacker: Character, target: Character) -> float:
        pair = attacker.id, target.id
        if pair not in self._blows:
            self._blows[pair] = self._combat.harm_a_round(self.stage.world, attacker, target)
        return self._blows[pair]

    def _pace(self, foe: Character) -> float:
        """The health that the party takes from a foe in a round."""
        if foe.id not in self._paces:
            fighting = [one for one in self.allies if one.situation.order not in ("cover", "back")]
            pace = sum(self._blow(who, foe) for who in (self.hero, *fighting))
            self._paces[foe.id] = max(pace, _LEAST * self._gauge(foe).most)
        return self._paces[foe.id]

    def _rounds_for(self, foe: Character) -> float:
        return self._gauge(foe).now / self._pace(foe)

    def _rounds_left(self, who: Character) -> float:
        return self._rounds if who.side == "party" else min(self._rounds, self._rounds_for(who) + 1)

    def _danger_of(self, foe: Character) -> float:
        """The health that a foe costs the hero in a round, with its moves."""
        if foe.id not in self._dangers:
            danger = self._blow(foe, self.hero)
            warned = foes.warned_move(self.stage, foe)
            for move in foes.habits_of(self.stage, foe).moves.values():
                if move is warned and foe.id in self._coming:
                    harm = _harm_to_the_hero(self._coming[foe.id])
                else:
                    harm = _harm_to_the_hero(outlooks.of_habit(self.stage, foe, move))
                danger += max(0, harm - danger) / foes.period_of(self.stage, move)
            self._dangers[foe.id] = max(danger, _LEAST * self._gauge(self.hero).most)
        return self._dangers[foe.id]

    @cached_property
    def _danger(self) -> float:
        return sum(map(self._danger_of, self.foes))

    @cached_property
    def _rounds(self) -> float:
        return min(_LONGEST, sum(map(self._rounds_for, self.foes)))

    @cached_property
    def _weakest(self) -> Character:
        return min(self.foes, key=self._rounds_for)

    @cached_property
    def _leaders(self) -> set[str]:
        """The kinds of foe whose fall, by a `@when` line, would win the fight."""
        found: set[str] = set()
        for trigger in self.stage.battle.triggers:
            steps = course(trigger.body, self.stage.world)
            if any(isinstance(step, nodes.Stop) and step.result == "win" for step in steps):
                parts = [part for part in walk(trigger.condition.tree) if isinstance(part, Lookup)]
                cast = self.stage.adventure.vocabulary.cast
                found.update(cast.find(part.name) or "" for part in parts if part.function == "hp")
        return found


def _harm_to_the_hero(ways: Iterable[Outlook]) -> float:
    expected = 0.0
    for way in ways:
        for change in way.changes:
            if type(change) is Harm and change.who.is_hero:
                expected += way.chance * change.size.middling
    return expected
