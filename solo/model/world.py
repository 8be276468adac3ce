"""Everything that a game remembers between steps. It is plain data, and a save holds exactly this.

Renaming or retyping a field here, or in a system's character, changes the save format.
"""

from typing import Generic, Literal, Self, TypeAlias, TypeVar

from msgspec import Struct, field, msgpack

from solo.model.events import Event
from solo.model.notebook import Notebook
from solo.model.rolls import Term
from solo.model.situation import Condition, Situation
from solo.text.names import key

Value: TypeAlias = int | bool | str
FightResult = Literal["win", "lose", "flee"]

HERO = "(hero)"
"""The hero's id. No defined name holds a bracket, so no other character can have it."""


class Stack(Struct, frozen=True):
    name: str
    count: int

    def __str__(self) -> str:
        return self.name if self.count == 1 else f"{self.name} x{self.count}"


Pack: TypeAlias = dict[str, Stack]
"""Items by the key of their name."""


def stow(pack: Pack, name: str, count: int = 1) -> int:
    """Add to a pack, or with a negative count take what there is. Returns the change."""
    item = key(name)
    had = pack.get(item) or Stack(name, 0)
    now = max(0, had.count + count)
    if now:
        pack[item] = Stack(had.name, now)
    else:
        pack.pop(item, None)
    return now - had.count


class Character(Struct, kw_only=True):
    """What heroes, allies and foes have in every system. Each system adds its own fields."""

    name: str
    pack: Pack = {}
    id: str = HERO
    """Unique in the world. The engine gives it."""
    kind: str = ""
    """The key of the definition that this character was made from."""
    side: Literal["party", "foes", "away"] = "party"
    rank: int = 0
    """A hero's stages of growth, or a foe's place among the five ranks if it is given one."""
    immune: tuple[Condition, ...] = ()
    situation: Situation = field(default_factory=Situation)

    @property
    def is_hero(self) -> bool:
        return self.id == HERO

    @property
    def is_companion(self) -> bool:
        """Whether this is an ally, now or once. A foe is one of several, and its id is numbered."""
        return self.id == self.kind

    @property
    def roller(self) -> str:
        """This character as the `who` of a roll."""
        return "" if self.is_hero else self.name

    def copy(self) -> Self:
        return msgpack.decode(msgpack.encode(self), type=type(self))

    def __format__(self, form: str) -> str:
        """The hero is "you": `{0}` is the subject, `{0:'s}` the owner, `{0:fall/falls}` a verb."""
        if form == "'s":
            return "your" if self.is_hero else f"{self.name}'s"
        if form:
            return form.split("/")[0 if self.is_hero else 1]
        return "you" if self.is_hero else self.name


C = TypeVar("C", bound=Character)


class Turn(Struct, array_like=True):
    who: str
    """A character's id."""
    actions: int = 1
    """What is left to spend. The turn closes at 0."""
    phase: int = 0
    """When in the round it comes, in systems that count that."""

    @property
    def mark(self) -> str:
        """Names the turn among those of a round, and is the same from one round to the next."""
        return f"{self.who} {self.phase}"


class Acting(Struct, frozen=True, array_like=True):
    """A foe whose own lines of script are running."""

    id: str
    written_as: str
    """The key of the definition that has those lines, which it may be only `like`."""


class Fight(Struct):
    fields: dict[str, str] = field(name="terms")
    """The system's own `key: value` lines from the script."""
    modifiers: tuple[Term, ...] = ()
    """The script's modifiers that now apply to the hero's attacks."""
    round: int = 0
    queue: list[Turn] = []
    turn: Turn | None = None
    acted: bool = False
    fired: list[str] = []
    """The `@when` lines that have run."""
    result: FightResult | None = None
    """Set to end the fight before a side is out."""
    each_round: list[str] = []
    """Whose `@each round` has yet to run in this round: a foe's id, or "" for the fight's own."""
    acting: Acting | None = None


FrameKind = Literal["call", "use", "challenge", "fight"]


class Frame(Struct):
    """Something that the story is inside, and will come back to."""

    kind: FrameKind
    place: str
    progress: int = 0
    setbacks: int = 0
    attempts: int = 0
    won: bool | None = None
    goal: int = 0
    limit: int = 0
    """With `goal`, what a challenge's two numbers came to as it began."""


class World(Struct, Generic[C]):
    hero: C
    at: str
    """The place from which the game goes on."""
    scene: str = ""
    """The key of the scene whose heading was last shown."""
    frames: list[Frame] = []
    others: dict[str, C] = {}
    """Allies and foes, by id."""
    fight: Fight | None = None
    variables: dict[str, Value] = {}
    visits: dict[str, int] = {}
    done: dict[str, bool] = {}
    """The places of what happens only once, and has."""
    confiscated: Pack = {}
    margin: int = 0
    sequences: dict[str, int] = {}
    """How often each of the text's sequences has been shown, by its place."""
    clues: list[str] = []
    notebook: Notebook | None = None
    """Only a game with no script has one."""

    @property
    def present(self) -> list[C]:
        """The hero, the allies and the foes of this fight, whether standing or not."""
        found = [self.hero]
        for other in self.others.values():
            if other.side != "away":
                found.append(other)
        return found

    @property
    def everyone(self) -> list[C]:
        """Those who are away as well."""
        return [self.hero, *self.others.values()]

    @property
    def party(self) -> list[C]:
        return self._on_side("party")

    def friends_of(self, who: C) -> list[C]:
        """Everyone on a character's side, that character included."""
        return [] if who.side == "away" else self._on_side(who.side)

    def foes_of(self, who: C) -> list[C]:
        if who.side == "away":
            return self.present
        return self._on_side("foes" if who.side == "party" else "party")

    def _on_side(self, side: str) -> list[C]:
        found = [self.hero] if side == "party" else []
        for other in self.others.values():
            if other.side == side:
                found.append(other)
        return found

    def attack_modifiers(self, who: C) -> tuple[Term, ...]:
        """Those that the script gives a fight, which are the hero's alone."""
        return self.fight.modifiers if self.fight and who.is_hero else ()

    def by_id(self, id: str) -> C | None:
        return self.hero if id == HERO else self.others.get(id)

    @property
    def at_fight_menu(self) -> bool:
        """Whether the choices now being weighed are a fight's own, which a turn pays for."""
        frame = self.frames[-1] if self.frames else None
        return frame is not None and frame.kind == "fight" and frame.place == self.at

    @property
    def contest(self) -> Frame | None:
        """The innermost fight or challenge."""
        for frame in reversed(self.frames):
            if frame.kind in ("challenge", "fight"):
                return frame
        return None

    @property
    def challenge(self) -> Frame | None:
        """The challenge that a check made now would count towards."""
        frame = self.contest
        return frame if frame and frame.kind == "challenge" else None


class Checkpoint(Event, frozen=True):
    """A step is over: until the game is resumed, the world is all there is to know about it."""

    world: World[Character]
