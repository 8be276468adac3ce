"""A script's own rolls: its dice, its tables, and the words that hold either."""

import re
from itertools import zip_longest

from solo import limits
from solo.errors import Refusal
from solo.model.events import Note, Prose, Working
from solo.model.play import Play
from solo.model.rolls import Better, Roll, Sequel
from solo.model.world import Character, Value, World
from solo.script import places
from solo.script.adventure import Adventure, RandomTable
from solo.script.expression import Expression, Number
from solo.script.operators import bounded, number, shown
from solo.script.templates import Template
from solo.text.figures import in_ascii
from solo.text.lines import Kind
from solo.text.names import key


class Roller:
    def __init__(self, adventure: Adventure, world: World[Character]) -> None:
        self.adventure = adventure
        self.world = world
        self.unprompted = 0
        """Nodes run and dice rolled since the player was last asked."""
        self._open_tables = 0

    def roll(
        self,
        expression: Expression,
        subject: str,
        better: Better = "high",
        secret: bool = False,
        why: str = "",
    ) -> Play[Value]:
        """The value of an expression whose dice are rolled, as a rule by the player.

        A save knows the rolls by their `subject`: a variable, an item, a table or a command.
        """
        subject = subject.replace("_", " ")
        why = why or f"roll for {subject}"
        who = self._roller()
        results: list[Value] = []
        for dice, following in zip_longest(expression.dice, expression.dice[1:]):
            self.unprompted += dice.count
            roll = Roll(
                dice,
                why,
                who,
                better=better,
                secret=secret,
                key=key(subject),
                then=Sequel(following, "the same sum") if following and not who else None,
                is_sequel=bool(results),
            )
            results.append((yield from roll.throw()))
        for table in expression.tables:
            _, row = yield from self.consult(table, secret=secret)
            results.append(as_value(row.line().text))
        value = expression.evaluate(self.world, results)
        if expression.dice and results != [value] and not secret:
            words = "{} comes to {}.", (expression.text, shown(value))
            yield Working(*words, theirs=True) if who else Note(*words)
        return value

    def _roller(self) -> str:
        """The dice in a foe's habits are that foe's own."""
        acting = self.world.fight.acting if self.world.fight else None
        foe = self.world.by_id(acting.id) if acting else None
        return foe.name if foe else ""

    def count(self, amount: Number, subject: str, better: Better) -> Play[int]:
        if isinstance(amount, int):
            return amount
        return number((yield from self.roll(amount, subject, better)))

    def consult(self, name: str, *, secret: bool, purpose: str = "") -> Play[tuple[int, Prose]]:
        """Roll on a table, and give the total and the words of its row."""
        source = self.adventure.tables[name]
        table = source.table
        self.unprompted += 1
        if self._open_tables >= limits.NESTING or self.unprompted > limits.STEPS_WITHOUT_PROMPT:
            raise Refusal(f'The rolls on "{table.name}" keep leading to more.', "endless-loop")
        total = 1
        if table.dice != "d1":
            why = f"roll on {table.name}{f' for {purpose}' if purpose else ''}"
            subject = places.of_table(name)
            total = number((yield from self.roll(source.roll, subject, "unknown", secret, why)))
        self._open_tables += 1
        row = yield from self.told(source.results[table.index_for(total)], "prose", source, secret)
        self._open_tables -= 1
        return total, row

    def told(
        self, words: Template, kind: Kind, table: RandomTable | None = None, secret: bool = False
    ) -> Play[Prose]:
        """Some words as they are shown now, with all that they roll. Their sequences move on."""
        wording = words.wording(self.world)
        wording.advance(self.world)
        name = table.table.name if table else ""
        values = []
        for hole in wording.values:
            value = yield from self.roll(hole, name, "unknown", secret)
            values.append(shown(value))
        return Prose(kind, wording.text, tuple(values))


def as_value(text: str) -> Value:
    """Words that are a whole number are that number, so that a script can do sums with it."""
    digits = in_ascii(text)
    return int(digits) if re.fullmatch("0|-?[1-9][0-9]{0,14}", digits) else bounded(text)
