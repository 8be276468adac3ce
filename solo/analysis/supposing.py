"""Follows lines of script, or an action's ploy, in a world that is afterwards put back."""

from typing import Self

from solo.analysis.changes import Change, Cured, Laid, Size, changes_of, middling_throws
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.grades import Grade
from solo.model.options import Ploy
from solo.model.situation import Lasting, Situation, Until
from solo.model.world import Acting, Character
from solo.rulebook import conditions
from solo.script import nodes
from solo.script.foresight import course
from solo.script.nodes import Node
from solo.script.vocabulary import TRACKS

_FOR_EVER = Until(10**9)


class Supposition:
    """Within a `with`, the world's variables and situations are as what it followed leaves them.

    Each is copied when it is first changed, since most lines change neither.
    """

    def __init__(self, stage: Stage, acting: Acting | None = None) -> None:
        """`acting` is the foe whose own lines are to be followed, if any."""
        self.changes: list[Change] = []
        self.passing: float | None = None
        """For a foe's lines, the chance of passing the first check in them."""
        self._stage = stage
        self._world = world = stage.world
        self._acting = acting
        self._was_acting = world.fight.acting if world.fight else None
        self._variables = world.variables
        self._situations: dict[str, tuple[Character, Situation]] = {}

    def __enter__(self) -> Self:
        if self._acting and self._world.fight:
            self._world.fight.acting = self._acting
        return self

    def __exit__(self, *_error: object) -> None:
        world = self._world
        world.variables = self._variables
        for who, situation in self._situations.values():
            who.situation = situation
        if world.fight:
            world.fight.acting = self._was_acting

    def has_changed_the_world(self) -> bool:
        for who, situation in self._situations.values():
            if who.situation != situation:
                return True
        variables = self._world.variables
        return variables is not self._variables and variables != self._variables

    def follow(self, start: Node, grade: Grade) -> None:
        """The lines from one on, if their first check ends so."""
        world = self._world
        try:
            for node in course(start, world, grade):
                if type(node) is nodes.Check:
                    self._meet_check(node, grade)
                elif type(node) is nodes.Set and self._is_variable(node.name):
                    self._set(node)
                else:
                    for change in list(changes_of(self._stage.adventure, node, world)):
                        self._add(change)
        except Refusal:
            # A line that fails is reported by the engine, if it ever runs.
            return

    def try_ploy(self, ploy: Ploy, target: str, grade: Grade) -> None:
        """The hero's action at whoever has this id, if its trial ends so."""
        world = self._world
        if ploy.guards:
            self._situation_of(world.hero).guarding = True
        if not grade.passed:
            return
        if ploy.foils and (foiled := world.by_id(target)):
            self._situation_of(foiled).warned = None
        for laying in ploy.lays:
            who = world.by_id(laying.who)
            if who and laying.condition not in who.immune:
                self._add(Laid(who, laying.condition, Size(laying.rounds, str(laying.rounds))))

    def _meet_check(self, node: nodes.Check, grade: Grade) -> None:
        if self._acting and self.passing is None and grade.passed:
            self.passing = node.check(self._world).trial(self._world).odds().chance

    def _is_variable(self, name: str) -> bool:
        return name not in TRACKS and name not in self._stage.rules.writers

    def _set(self, node: nodes.Set) -> None:
        world = self._world
        if world.variables is self._variables:
            world.variables = dict(self._variables)
        node.apply(world, node.value.evaluate(world, middling_throws(node.value)))

    def _add(self, change: Change) -> None:
        self.changes.append(change)
        if type(change) is Laid:
            self._situation_of(change.who)
            conditions.lay(change.who, Lasting(change.condition, change.condition, _FOR_EVER))
        elif type(change) is Cured:
            self._situation_of(change.who)
            conditions.end(change.who, lambda lasting: lasting.condition == change.condition)

    def _situation_of(self, who: Character) -> Situation:
        """Give a character a situation that may be changed, and return it."""
        if who.id not in self._situations:
            self._situations[who.id] = who, who.situation
            who.situation = who.situation.copy()
        return who.situation
