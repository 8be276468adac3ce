"""Hexes: each Art's way to lay a condition in place of harm."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from solo.model.events import headline
from solo.model.grades import Grade
from solo.model.odds import Trial, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.situation import Condition
from solo.model.world import World
from solo.rulebook import conditions, sides
from solo.systems.mana_and_size import harm, magic, rolls
from solo.systems.mana_and_size.fighter import Fighter
from solo.systems.mana_and_size.gear import STEP
from solo.systems.mana_and_size.numbers import Means
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.spells import MAJOR, MINOR, Hex, Spell
from solo.text.english import listed

_ROUNDS = 3
_TO_STUN = Term("to stun", -5)
"""Without it, a mage with a friend could keep any lone foe from ever having a turn."""
_SHIFT = conditions.STEPS * STEP
_EFFECTS: dict[Condition, str] = {
    "stunned": "stuns for a turn",
    "exposed": f"exposes (+{_SHIFT}) for {_ROUNDS} rounds",
    "shielded": f"shields (-{_SHIFT}) for {_ROUNDS} rounds",
    "hindered": f"hinders (-{_SHIFT}) for {_ROUNDS} rounds",
    "ailing": f"{harm.AILING} damage a round for {_ROUNDS} rounds",
}


class Hexing(Struct, frozen=True):
    """A hex and whom it is for. Nothing changes until it is played."""

    world: World[Sheet]
    who: Sheet
    spell: Spell
    hex: Hex
    targets: Sequence[tuple[Sheet, Roll]]
    """Each, with the one roll as it bears on them."""

    @property
    def rounds(self) -> int:
        return 1 if self.hex.condition == "stunned" else _ROUNDS

    def trial(self) -> Trial:
        """The roll to lay it on any target at all."""
        return trial(self._rule, rolls.easiest([roll for _, roll in self.targets]), rolls.USUAL)

    def play(self) -> Play[None]:
        who, hex = self.who, self.hex
        if who.is_hero and not hex.is_ward and not is_wide(self.spell):
            who.aim = self.targets[0][0].id
        yield from magic.pay(who, self.spell.level)
        grades = yield from rolls.against_each(self._rule, self.targets, rolls.USUAL)
        graded = zip(self.targets, grades, strict=True)
        caught = [target for (target, _), grade in graded if grade.passed]
        if Grade.FUMBLE in grades:
            yield rolls.botch(who, self.spell.name)
        elif caught:
            whom = listed(f"{one}" for one in caught)
            yield headline("{0:'s} {1} takes hold of {2}.", who, self.spell.name, whom)
        else:
            yield headline("{0:'s} {1} does not take hold.", who, self.spell.name)
        for target in caught:
            sides.landed(who, target)
            yield from conditions.inflict(self.world, target, hex.condition, self.rounds, hex.label)
        who.end_action(grades[0])

    @property
    def _rule(self) -> rolls.Rule:
        return rolls.check if self.hex.is_ward else rolls.attack


def verb(hex: Hex) -> str:
    return "ward" if hex.is_ward else "hex"


def effect(hex: Hex) -> str:
    return _EFFECTS[hex.condition]


def chance(roll: Roll) -> float:
    """That a hex takes hold of one target."""
    return rolls.odds(rolls.needs(roll), rolls.USUAL).chance


def is_wide(spell: Spell) -> bool:
    """A hex does less than harm, so it reaches a whole side one level sooner."""
    return spell.level == MAJOR


def castable(fighter: Fighter) -> list[Spell]:
    """The spells that there is now the mana to cast as hexes."""
    return [
        spell
        for spell in fighter.numbers.spells
        if spell.level in (MINOR, MAJOR) and magic.can_afford(fighter.who, spell.level)
    ]


def hex_of(fighter: Fighter, spell: Spell) -> Hex:
    return magic.art_of(fighter.content, spell.art).hex


def side_for(fighter: Fighter, spell: Spell) -> list[Sheet]:
    """Those who are standing, on the side that an Art's hex is meant for."""
    if hex_of(fighter, spell).is_ward:
        return [friend for friend in fighter.world.friends_of(fighter.who) if friend.hp]
    return fighter.foes


def each_hexing(fighter: Fighter, spell: Spell, side: Sequence[Sheet]) -> list[Hexing]:
    """A hex on each who is not immune to it, or one on them all if it is wide."""
    hex, means = hex_of(fighter, spell), fighter.numbers.spells[spell]
    open_to_it = [one for one in side if hex.condition not in one.immune]
    if hex.is_ward:
        terms = means.terms + rolls.hindrance(fighter.who)
        roll = rolls.against(spell.level.difficulty, fighter.who, means.why, terms)
        targets = [(friend, roll) for friend in open_to_it]
    else:
        targets = [(foe, _roll_against(fighter, means, hex, foe)) for foe in open_to_it]
    if targets and is_wide(spell):
        return [Hexing(fighter.world, fighter.who, spell, hex, targets)]
    return [Hexing(fighter.world, fighter.who, spell, hex, [target]) for target in targets]


def _roll_against(fighter: Fighter, means: Means, hex: Hex, foe: Sheet) -> Roll:
    roll = fighter.target(foe).roll(fighter.who, means)
    if hex.condition == "stunned":
        return replace(roll, terms=(*roll.terms, _TO_STUN))
    return roll
