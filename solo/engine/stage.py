"""An adventure and a world together, with the moves that every kind of node needs."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Literal, TypeVar

from msgspec.structs import replace

from solo import limits
from solo.engine.rolling import Roller
from solo.errors import Refusal, Where
from solo.model.events import Concluded, Ending
from solo.model.options import Action, Closed
from solo.model.play import Play
from solo.model.requests import Ask
from solo.model.situation import Situation
from solo.model.world import Character, Checkpoint, Frame, FrameKind, World
from solo.script import nodes
from solo.script.adventure import Adventure
from solo.script.foresight import why_wasted
from solo.script.nodes import Choice, Node
from solo.script.options import ItemUse, ScriptChoice
from solo.script.vocabulary import TRACKS

N = TypeVar("N", bound=Node)

_NOWHERE = Where("", 0, "")
STOCK_DEFEAT = Ending("lose", "Defeated")


class Stage(Roller):
    def __init__(
        self, adventure: Adventure, world: World[Character], *, blind: bool = False
    ) -> None:
        super().__init__(adventure, world)
        self.blind = blind
        """Whether the player chooses with no look at odds, detail or worth."""
        self.rules = adventure.rules
        self.told_of = {*TRACKS, *self.rules.writers, *adventure.shown}
        """The variables whose changes the player may be told of."""
        self._checkpoint = Checkpoint(world)
        self._uses = [adventure.use_of(name) for name, item in adventure.items.items() if item.use]

    def checkpoint(self, place: str) -> Checkpoint:
        self.world.at = place
        return self._checkpoint

    def node_at(self, place: str) -> Node:
        """The node from which to go on at a place. A fight or a challenge is not begun again."""
        node, frames = self.adventure.places[place], self.world.frames
        within = frames and frames[-1].place == place and frames[-1].kind != "use"
        return nodes.Resume(node.where) if within else node

    def inside(self, frame: Frame, kind: type[N]) -> N:
        """The node that a frame was pushed by."""
        node = self.adventure.places[frame.place]
        assert isinstance(node, kind)
        return node

    @property
    def battle(self) -> nodes.Fight:
        """The node of the fight in hand."""
        for frame in self.world.frames:
            if frame.kind == "fight":
                return self.inside(frame, nodes.Fight)
        raise LookupError("there is no fight")

    def push(self, kind: FrameKind, place: str) -> None:
        if len(self.world.frames) >= limits.NESTING:
            raise Refusal(f"Calls nest at most {limits.NESTING} levels deep.", "limit")
        self.world.frames.append(Frame(kind, place))

    def pop(self, result: Literal["win", "lose", "flee", "left"] = "left") -> Play[None]:
        """Leave the innermost call, use, challenge or fight."""
        world = self.world
        frame = world.frames.pop()
        if frame.kind == "challenge":
            world.margin = frame.progress - frame.setbacks
            yield Concluded(frame.place, result, frame.attempts)
        elif frame.kind == "fight" and world.fight:
            yield Concluded(frame.place, result, world.fight.round)
            self.rules.combat.end(world)
            world.fight = None
            for who in world.everyone:
                who.situation = Situation()
            for foe in world.foes_of(world.hero):
                foe.side = "away"

    def unwind(self, until: Callable[[Frame], bool]) -> Play[None]:
        """Leave frames until the innermost is one that is wanted, or none is left."""
        while self.world.frames and not until(self.world.frames[-1]):
            yield from self.pop()

    def unless_out(self, node: Node) -> Play[Node]:
        """Go on to the node, or to defeat if the hero is out with no fight to settle it."""
        if self.world.fight is None and self.rules.is_out(self.world.hero):
            return (yield from self.defeat())
        return node

    def defeat(self) -> Play[Node]:
        yield from self.unwind(lambda _: False)
        if self.adventure.defeat is None:
            return nodes.End(_NOWHERE, STOCK_DEFEAT)
        self.stand_up()
        return self.adventure.scenes[self.adventure.defeat]

    def stand_up(self) -> None:
        if self.rules.is_out(self.world.hero):
            self.rules.revive(self.world.hero)

    def named(self, who: str | None) -> list[Character]:
        """Those present whom a line of the script names."""
        return self.adventure.vocabulary.cast.all_named(self.world, who)

    def offered(self, choices: Iterable[Choice]) -> list[ScriptChoice | Closed]:
        """The script's choices that are on the menu now."""
        world = self.world
        options: list[ScriptChoice | Closed] = []
        for choice in choices:
            if choice.once and choice.place in world.done:
                continue
            if choice.condition and not choice.condition.evaluate(world, ()):
                continue
            option = choice.option
            if choice.label.holes:
                option = replace(option, label=choice.label.plain(world))
            if choice.need and not choice.need.condition.evaluate(world, ()):
                reason = f"needs {choice.need.lack(world)}"
                options.append(Closed(option.key, option.label, detail=reason))
                continue
            if choice.check and (choice.check.needs_magic or not self.blind):
                check = choice.check.check(world)
                if not check.possible(world):
                    continue
                if not self.blind:
                    option = replace(option, tests=check.label(world), trial=check.trial(world))
            options.append(option)
        return options

    @property
    def may_use_items(self) -> bool:
        """Whether a menu may offer items. Within a fight's action or an item's use it may not."""
        frames = self.world.frames
        return not (frames and any(frame.kind in ("fight", "use") for frame in frames))

    def usable(self) -> list[ItemUse]:
        """The items that the hero can use."""
        world = self.world
        usable = []
        for use in self._uses:
            if use.item in world.hero.pack and not why_wasted(self.adventure, use, world):
                usable.append(use)
        return usable

    @property
    def improvising(self) -> Ask[Action] | None:
        """What reads a deed in the player's own words, if a menu may take one now."""
        return None if self.world.fight else self._improvising

    @cached_property
    def _improvising(self) -> Ask[Action] | None:
        if (command := self.rules.improvisation) is None:
            return None
        # No variable has a "/" in its name, so a save cannot take this for a script's `@ask`.
        return Ask(f"/{command.word}", "", partial(command.read, self.world), kind="story")

    def act(self, action: Action, back_to: Node) -> Play[Node]:
        """Play what the rules offered beside a menu, and come back to the menu."""
        self.unprompted = 0
        yield from action.play()
        return (yield from self.unless_out(back_to))

    def follow(self, option: ScriptChoice | ItemUse) -> Node:
        """The first node of the script's choice or the item's use that the player took."""
        self.unprompted = 0
        if isinstance(option, ScriptChoice):
            choice = self.adventure.choices[option.place]
            if choice.once:
                self.world.done[choice.place] = True
            if choice.label.holes:
                choice.label.advance(self.world)
            return choice.body
        self.push("use", self.world.at)
        return self.adventure.body_of(option)
