"""Whom a script means by a name: a character, one of several foes, or all of them."""

from collections.abc import Callable, Mapping

from solo.errors import Refusal
from solo.model.world import Character, World
from solo.script.hints import Hints
from solo.text.names import key

ALL = "(all)"
"""Every foe who is standing."""


def foe_id(kind: str, number: int) -> str:
    """No defined name holds a comma, so no ally can have such an id."""
    return f"{kind}, {number}"


class Cast:
    """A *who* is the key of a definition, the id of one foe, `ALL`, or None for the hero."""

    def __init__(
        self, defined: Mapping[str, Character], is_out: Callable[[Character], bool]
    ) -> None:
        self._defined = defined
        self._is_out = is_out
        self._hints = Hints()

    def find(self, written: str) -> str | None:
        """The who that "Wolf", "Wolf 2" or "all" means. A defined name comes first."""
        name = key(written)
        if name in self._defined:
            return name
        kind, _, number = name.rpartition(" ")
        if kind in self._defined and number.isascii() and number.isdigit() and len(number) < 4:
            return foe_id(kind, int(number))
        return ALL if name == "all" else None

    def read(self, written: str) -> str:
        if who := self.find(written):
            return who
        hint = self._hints.offer(written, self._defined, lambda name: self._defined[name].name)
        raise Refusal(f'Nobody is called "{written}".{hint}', "unknown-foe")

    def all_named(self, world: World[Character], who: str | None) -> list[Character]:
        """Those present whom a who means. Of several with one name, it is the first standing."""
        if who is None:
            return [world.hero]
        if who == ALL:
            return [foe for foe in world.foes_of(world.hero) if not self._is_out(foe)]
        acting = world.fight.acting if world.fight else None
        itself = world.by_id(acting.id) if acting else None
        if acting and itself and who in (acting.written_as, itself.kind):
            return [] if itself.side == "away" else [itself]
        fallen = []
        for one in world.present:
            if one.kind == who or one.id == who:
                if not self._is_out(one):
                    return [one]
                fallen.append(one)
        return fallen[:1]

    def last_seen(self, world: World[Character], who: str) -> Character:
        """Somebody who is not present: as they left, or else as they are defined."""
        gone = (one for one in world.others.values() if who in (one.kind, one.id))
        return next(gone, self._defined[kind_of(who)])

    def name_of(self, who: str) -> str:
        return "foe" if who == ALL else self._defined[kind_of(who)].name


def kind_of(who: str) -> str:
    return who.partition(",")[0]
