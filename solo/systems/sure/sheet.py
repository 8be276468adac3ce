"""A SURE character: attributes, gadgets, and the failures that each attribute can take."""

from collections.abc import Mapping

from msgspec import Struct, field

from solo import limits
from solo.errors import Refusal
from solo.model.rolls import Term
from solo.model.world import Character, stow
from solo.rulebook import values
from solo.rulebook.definitions import Block
from solo.text.names import key

ATTRIBUTES = {
    "brutality": "force",
    "brains": "thought",
    "cowardice": "sneaking and cheating",
    "dependability": "plain, honest jobs",
    "combat": "fighting",
}
EVENT = "challenge"
"""The one score of a foe that is an event."""
POINTS_A_FAILURE = 4
"""An attribute can take one failure for every so many of its points."""


class Gadget(Struct, frozen=True):
    name: str
    bonus: int
    attribute: str

    @property
    def effect(self) -> str:
        return f"{self.bonus:+} {self.attribute.title()}"


class Sheet(Character, kw_only=True):
    scores: dict[str, int]
    allowed: dict[str, int]
    """The failures that each score can take."""
    failures: dict[str, int] = {}
    gadgets: list[Gadget] = []
    # The fight's state, which a save keeps loose on the sheet.
    fights_with: str = field(default="combat", name="stance")
    """The score that the character last fought with."""
    pressing: bool = False
    """Whether the hero spent this round's action on fighting."""
    met: tuple[str, ...] = ()
    """The ids of the foes with whom one of the party has had an exchange in this round."""
    going_for: str = ""
    """The id of the foe whom the hero last went for."""

    @property
    def out(self) -> bool:
        # Every step of a fight asks this of everyone, and `any` is slower than a loop.
        for name, taken in self.failures.items():  # noqa: SIM110
            if taken > self.allowed[name]:
                return True
        return False

    def score(self, attribute: str) -> int:
        return self.scores[self.own(attribute)]

    def left(self, attribute: str) -> int:
        """How many more failures on this attribute would put the character out."""
        return max(0, self.allowed[attribute] + 1 - self.failures.get(attribute, 0))

    @property
    def hp(self) -> int:
        return 0 if self.out else self.left(self.fights_with)

    @property
    def max_hp(self) -> int:
        return self.allowed[self.fights_with] + 1

    @property
    def carried(self) -> list[Gadget]:
        return [gadget for gadget in self.gadgets if key(gadget.name) in self.pack]

    def bonuses(self, attribute: str) -> tuple[Term, ...]:
        found: tuple[Term, ...] = ()
        for gadget in self.gadgets:
            if gadget.attribute == attribute and key(gadget.name) in self.pack:
                found += (Term(gadget.name, gadget.bonus),)
        return found

    def leave_fight(self) -> None:
        self.fights_with, self.pressing = self.own("combat"), False
        self.met, self.going_for = (), ""

    def own(self, attribute: str) -> str:
        """The score that this character rolls for an attribute: an event has only one."""
        return attribute if attribute in self.scores else EVENT


def failures_allowed(scores: Mapping[str, int]) -> dict[str, int]:
    return {attribute: score // POINTS_A_FAILURE for attribute, score in scores.items()}


def new_sheet(name: str, scores: dict[str, int], gadgets: list[Gadget]) -> Sheet:
    sheet = Sheet(name=name, scores=scores, allowed=failures_allowed(scores), gadgets=gadgets)
    sheet.fights_with = sheet.own("combat")
    for gadget in gadgets:
        stow(sheet.pack, gadget.name)
    return sheet


def attribute_named(text: str) -> str:
    return values.one_of(text, ATTRIBUTES, "attribute", "unknown-attribute")


def read_sheet(block: Block) -> Sheet:
    names = [EVENT] if block.kind == "foe" and EVENT in block else ATTRIBUTES
    scores = {name: block.attribute(name, 1, limits.SIDES) for name in names}
    sheet = new_sheet(block.name, scores, list(block.read("gadgets", _gadgets, ())))
    # `hp:` counts the failure that puts a character out, and `failures:` does not.
    hp = block.number("hp", 0, low=1)
    stated = block.number("failures", hp - 1, low=0)
    if stated >= 0:
        sheet.allowed = dict.fromkeys(scores, stated)
    return sheet


def _gadgets(text: str) -> list[Gadget]:
    gadgets = []
    for entry in values.entries(text):
        parts = entry.rsplit(" ", 2)
        if len(parts) < 3:
            raise Refusal(f'Write a gadget like "lock picks +4 cowardice", not "{entry}".')
        gadgets.append(Gadget(parts[0], values.whole(parts[1]), attribute_named(parts[2])))
    return gadgets
