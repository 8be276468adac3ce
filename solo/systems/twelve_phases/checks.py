"""`@check`: a skill, a save or an ability against a DC."""

import re

from msgspec import Struct

from solo.errors import Refusal
from solo.model.events import Lesson
from solo.model.odds import Outcome, Trial, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term, terms
from solo.model.world import World
from solo.rulebook import values
from solo.rulebook.rules import CheckForm
from solo.systems.twelve_phases import blows, growth, rolls, totals
from solo.systems.twelve_phases.kit import Kit
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import ABILITIES, SAVES, shown, subject_named
from solo.text.english import qualified

_SUBJECT = re.compile(r"(.+?)(?: dc)? (-?[0-9]+)")
_HUNTING = ("bluff", "listen", "sense motive", "spot", "survival")
"""The skills that a favoured enemy helps."""
_LESSON = Lesson(
    "With a rank in a skill you may take 10 in place of the roll: no fumble, but no critical."
)


class Check(Struct):
    kit: Kit
    subject: str
    dc: int
    modifiers: tuple[Term, ...]
    place: str
    unhurried: bool = False
    quarry: Sheet | None = None

    def label(self, world: World[Sheet]) -> str:
        subject = totals.own_skill(world.hero, self.subject)
        return qualified(shown(subject), "unhurried" * self._has_time(world))

    def possible(self, world: World[Sheet]) -> bool:
        return True

    def trial(self, world: World[Sheet]) -> Trial:
        return trial(rolls.save if self.subject in SAVES else rolls.check, self._roll(world))

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        hero = world.hero
        skill = totals.own_skill(hero, self.subject)
        if hero.ranks.get(skill):
            yield _LESSON
        result = yield from self.trial(world).play()
        assert isinstance(result, rolls.Result)
        if result.fumble and world.fight:
            yield from blows.fumble(self.kit, world, hero, self.kit.in_hand(hero), result.fumble)
        is_skill = skill not in SAVES and skill not in ABILITIES
        if is_skill and result.grade.passed and self.place not in world.done:
            world.done[self.place] = True
            yield from growth.practise(hero, skill)
        return result

    def _has_time(self, world: World[Sheet]) -> bool:
        return self.unhurried and not world.fight

    def _roll(self, world: World[Sheet]) -> Roll:
        hero = world.hero
        subject = totals.own_skill(hero, self.subject)
        added = totals.of_check(self.kit, hero, subject) + self.modifiers
        if self.quarry and subject in _HUNTING:
            bonus = hero.favour_against(self.quarry.creature_type, self.quarry.kind)
            added += terms(("favoured enemy", bonus))
        why = shown(subject) + " save" * (subject in SAVES)
        roll = Roll(rolls.D20, why, "", added, self.dc, naturals=True)
        if not hero.ranks.get(subject):
            return roll
        return rolls.offering(roll, [10, 20] if self._has_time(world) else [10])


def read_check(kit: Kit, form: CheckForm[Sheet]) -> Check:
    if not (parts := _SUBJECT.fullmatch(form.subject)):
        raise Refusal('Write a check like "stealth 15", "reflex 14" or "str 12".', "syntax")
    check = Check(kit, subject_named(parts[1]), values.whole(parts[2]), form.modifiers, form.place)
    for option in form.options:
        name, argument = values.option(option, ("unhurried", "against"), bare=("unhurried",))
        if name == "unhurried":
            check.unhurried = True
        else:
            check.quarry = values.character(argument, form.cast)
    return check
