"""An adventure, compiled and checked."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from solo.errors import Refusal, Where
from solo.model.world import Character, Pack, Value
from solo.rulebook.definitions import Block
from solo.rulebook.gear import ItemModifiers
from solo.rulebook.system import System
from solo.rulebook.words import WordsInUse
from solo.script.carried import Carried, CarriedKind, text_of
from solo.script.expression import Evaluate, Expression
from solo.script.nodes import Card, Choice, Habits, Node, Scene
from solo.script.options import ItemUse, ScriptChoice
from solo.script.outlines import Outline, outline
from solo.script.places import FREE, of_item
from solo.script.syntax.forms import Grammar
from solo.script.syntax.scanner import Row
from solo.script.templates import Template
from solo.script.vocabulary import Vocabulary
from solo.tables.table import Table
from solo.text.english import listed
from solo.text.names import did_you_mean, key

Use = Literal[
    "read", "set", "item", "given", "joined", "steers", "scene", "visits", "compared", "table"
]
"""How a line mentions a name. "steers" names the scene of an `@enter` or `@stop` in no fight."""


class Cover(Struct, frozen=True):
    """What a list of adventures shows."""

    title: str
    system: str
    author: str
    summary: str
    minutes: int | None
    heroes: tuple[str, ...]
    endings: frozenset[str]
    """The titles of those that the script has."""

    def hero_called(self, name: str) -> str:
        """The key of the ready-made hero with this name, or with it as a unique part of theirs."""
        heroes, wanted = self.heroes, key(name)
        matches = [key(hero) for hero in heroes if f" {wanted} " in f" {key(hero)} "]
        if wanted in matches:
            return wanted
        if len(matches) == 1:
            return matches[0]
        known = f" It has {listed(heroes)}." if heroes else " It has no ready-made heroes."
        hint = did_you_mean(name, heroes) or known
        raise Refusal(f'{self.title} has no hero called "{name}".{hint}')


class Definition(Struct, frozen=True):
    """A hero, foe, item or spell."""

    block: Block
    description: str
    use: Scene | None = None
    """What using an item runs."""
    in_common_words: bool = False


class RandomTable(Struct, frozen=True):
    where: Where
    table: Table
    roll: Expression
    results: tuple[Template, ...]
    """That of each row."""
    lines: tuple[Where, ...]
    """Where each row is."""


class Shown(Struct, frozen=True):
    """A variable that the player can see."""

    label: str
    read: Evaluate
    most: int | None
    """For a clock, when it is full."""

    def worded(self, value: Value) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{value}/{self.most}" if self.most else str(value)


class Guest(Struct, frozen=True):
    """A veteran, for whom an adventure has been loaded."""

    id: str
    hero: Character
    variables: Mapping[str, Value]
    remarks: Sequence[str]
    """What the player is told of their arrival."""


class Adventure(Struct, frozen=True, eq=False):
    """Every mapping is by key."""

    cover: Cover
    system: str
    """That in play, where the cover may say "any"."""
    edition: int
    """A checksum of the text, which is never 0."""
    rows: Mapping[str, list[Row]]
    """Each scene, each item's use and each foe's habits as written, by its place."""
    rules: System[Character]
    grammar: Grammar
    vocabulary: Vocabulary
    words: WordsInUse
    on_approaches: ItemModifiers
    start: str
    defeat: str | None
    gear: Pack
    may_build: bool
    scenes: Mapping[str, Scene]
    former_names: Mapping[str, str]
    """The scene that each `@was` name has become."""
    cast: Mapping[str, Character]
    """Heroes and foes as defined. A game takes copies."""
    characters: Mapping[str, Definition]
    habits: Mapping[str, Habits]
    """Of the foes that have any."""
    items: Mapping[str, Definition]
    spells: Mapping[str, Definition]
    tables: Mapping[str, RandomTable]
    decks: Mapping[str, Sequence[Card]]
    shown: Mapping[str, Shown]
    sequences: Collection[str]
    """The places of those in the text."""
    places: Mapping[str, Node]
    choices: Mapping[str, Choice]
    mentions: Mapping[Use, Sequence[tuple[str, Where]]]
    prose: Sequence[Row]
    """The lines that were read as prose."""
    sides: frozenset[int]
    """Those of the dice that the script itself has the player roll."""
    kept: Sequence[str] = ()
    """The variables that come and go with a veteran."""
    guest: Guest | None = None

    @property
    def is_free(self) -> bool:
        """Whether this is free play, which has no script."""
        return self.start == FREE

    @property
    def entrances(self) -> list[str]:
        """The scenes that the story can come to with no jump: its start, and that for defeat."""
        return [self.start, self.defeat] if self.defeat else [self.start]

    @property
    def cards(self) -> set[str]:
        """The scenes that are in any deck."""
        return {card.scene for deck in self.decks.values() for card in deck}

    @property
    def passages(self) -> list[Scene]:
        """The scenes, the uses of items, and the habits of foes."""
        return [*self.scenes.values(), *self.defined_passages]

    @property
    def defined_passages(self) -> list[Scene]:
        """Those that stand in definitions, to which no jump leads."""
        found = [item.use for item in self.items.values() if item.use]
        found += [habit.passage for habits in self.habits.values() for habit in habits.every_one]
        # A foe shares the habits of one that it is like.
        return list(dict.fromkeys(found))

    def insist_on(self, system: str | None) -> None:
        """Refuse a system that the player has named, unless it is the one in play."""
        if system and system != self.system:
            title = self.cover.title
            raise Refusal(f'"{title}" is written for {self.system} rules, and not for {system}.')

    def reads(self, *names: str) -> bool:
        """Whether any line reads one of these variables."""
        return any(name in names for name, _ in self.mentions.get("read", ()))

    def defined(self, kind: CarriedKind) -> Mapping[str, Definition]:
        return self.items if kind == "item" else self.spells

    def to_carry(self, kind: CarriedKind, name: str) -> Carried:
        """One of the adventure's own definitions, in a form that can leave it."""
        definition = self.defined(kind)[name]
        block = definition.block
        fields = {word: field.value for word, field in block.fields.items() if word != "rules"}
        use = text_of(self.rows[of_item(name)][0]).lstrip() if definition.use else ""
        description, in_common_words = definition.description, definition.in_common_words
        return Carried(kind, block.name, fields, description, use, in_common_words)

    def use_of(self, item: str) -> ItemUse:
        return ItemUse(f"use {item}", f"Use {self.items[item].block.name}", item)

    def body_of(self, option: ScriptChoice | ItemUse) -> Node:
        """The first node that an option runs."""
        if isinstance(option, ScriptChoice):
            return self.choices[option.place].body
        use = self.items[option.item].use
        assert use
        return use.next

    def outline(self, scene: str) -> Outline:
        """The outline of the scene that a place starts with. It is empty if there is none."""
        return outline(self.rows.get(scene, []), scene, self.grammar)

    def hero_called(self, name: str) -> str:
        return self.cover.hero_called(name)
