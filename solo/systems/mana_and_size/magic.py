"""Casting: what a spell costs, preparing one, gathering mana, and healing."""

from collections.abc import Sequence

from msgspec import Struct

from solo.model.events import Lesson, headline, note
from solo.model.grades import Grade
from solo.model.odds import Trial, trial
from solo.model.play import Play
from solo.model.rolls import Term
from solo.model.world import World
from solo.rulebook import health
from solo.rulebook.system import Arguments
from solo.systems.mana_and_size import rolls
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.gear import DOUBLE
from solo.systems.mana_and_size.rolls import USUAL, Naturals
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import GATHERING, Stat
from solo.systems.mana_and_size.spells import POTENT, Art, Level, Spell

SAVED_BY_A_ROUND = 1
"""The mana that a round of preparation takes off a spell."""
SAVED_BY_FIVE_MINUTES = 2

_GATHERING_DIFFICULTY = 10
_MARGIN_PER_MANA = 5
_GRAND = Naturals(lucky=Grade.SUCCESS)
_GATHERED = "{0} {0:gather/gathers} {1} mana: {2}/{3}."
_HEALING_HEADLINES = {
    Grade.CRITICAL: "{0} {0:work/works} a healing with {1}. Critical!",
    Grade.SUCCESS: "{0} {0:work/works} a healing with {1}.",
    Grade.FAILURE: "{0:'s} {1} heals nobody.",
}
_MANA_LESSON = Lesson("Mana is spent even on a spell that fails. Gathering or rest brings it back.")
_PREPARATION_LESSON = Lesson("Preparation takes 1 off your next spell. Any other action wastes it.")


def attack_spells(who: Sheet) -> list[Spell]:
    """Every level of each Art, whether or not there is now the mana for it."""
    return _at_each_level(who, who.arts)


def healing_spells(content: Content, who: Sheet) -> list[Spell]:
    """Every level of each Art that heals, whether or not there is now the mana for it."""
    return _at_each_level(who, healing_arts(content, who))


def healing_arts(content: Content, who: Sheet) -> list[str]:
    return [art for art in who.arts if art_of(content, art).heals]


def _at_each_level(who: Sheet, arts: Sequence[str]) -> list[Spell]:
    if not arts or not who.mana_limit:
        return []
    return [Spell(art, level) for art in arts for level in POTENT]


def art_of(content: Content, name: str) -> Art:
    """A saved character may have an Art that the adventure has since lost."""
    return content.arts.get(name) or Art()


def casting_terms(content: Content, who: Sheet, art: str) -> tuple[Term, ...]:
    return rolls.terms(content, who, Stat.DRIVE, art)


def naturals(level: Level) -> Naturals:
    return _GRAND if level.grand else USUAL


def cost(who: Sheet, level: Level, saving: int = 0) -> int:
    """The mana that a spell takes. Only the better of two preparations counts."""
    if who.prepared:
        saving = max(saving, SAVED_BY_A_ROUND)
    return max(0, level.mana - saving)


def needed(who: Sheet, level: Level, saving: int = 0) -> int:
    """The mana that must be in hand: even a free spell needs 1."""
    return max(1, cost(who, level, saving))


def can_afford(who: Sheet, level: Level, saving: int = 0) -> bool:
    return who.mana >= needed(who, level, saving)


def pay(who: Sheet, level: Level, saving: int = 0) -> Play[None]:
    price = cost(who, level, saving)
    who.mana -= price
    who.prepared = False
    # The mana of others is shown beside their hit points, which is enough.
    if price and who.is_hero:
        yield note("You spend {} mana: {}/{} left.", price, who.mana, who.mana_limit)
        yield _MANA_LESSON


def set_mana(who: Sheet, mana: int) -> None:
    who.mana = min(max(mana, 0), who.mana_limit)


def can_prepare(who: Sheet) -> bool:
    return bool(who.arts) and who.mana > 0 and not who.prepared


def prepare(who: Sheet) -> Play[None]:
    who.prepared = True
    yield headline("{0} {0:prepare/prepares} a spell, and sparks gather in the air.", who)
    if who.is_hero:
        yield _PREPARATION_LESSON


def can_gather(who: Sheet) -> bool:
    return who.mana < who.mana_limit


def gathering(content: Content, who: Sheet) -> Trial:
    terms = rolls.terms(content, who, Stat.DRIVE, GATHERING) + rolls.hindrance(who)
    return trial(rolls.check, rolls.against(_GATHERING_DIFFICULTY, who, GATHERING, terms))


def gather_in_fight(content: Content, who: Sheet) -> Play[None]:
    before = who.mana
    grade = yield from _gather(content, who)
    if grade is Grade.FUMBLE:
        yield rolls.botch(who, "the gathering")
    elif grade.passed:
        yield headline(_GATHERED, who, who.mana - before, who.mana, who.mana_limit)
    else:
        yield headline("{0} {0:gather/gathers} no mana.", who)
    who.end_action(grade)


def gather(content: Content, world: World[Sheet], given: Arguments[Sheet]) -> Play[None]:
    """A script's `@gather`."""
    who = given.who
    if not who.hp:
        return
    if not can_gather(who):
        yield note("{0} can hold {1} mana.", who, "no more" if who.mana else "no")
        return
    before = who.mana
    grade = yield from _gather(content, who)
    if grade.passed:
        yield note(_GATHERED, who, who.mana - before, who.mana, who.mana_limit)
    if world.fight and grade is Grade.FUMBLE:
        who.botched = True


def _gather(content: Content, who: Sheet) -> Play[Grade]:
    outcome = yield from gathering(content, who).play()
    if outcome.grade.passed:
        gathered = 1 + max(0, outcome.margin) // _MARGIN_PER_MANA
        set_mana(who, who.mana + gathered)
    return outcome.grade


class Healing(Struct, frozen=True):
    """A healing spell and whom it is for. Nothing changes until it is played."""

    who: Sheet
    spell: Spell
    terms: tuple[Term, ...]
    patients: Sequence[Sheet]

    @property
    def mana_needed(self) -> int:
        return needed(self.who, self.spell.level)

    def amount(self, grade: Grade) -> int:
        power = self.spell.level.power
        return power * DOUBLE if grade is Grade.CRITICAL else power

    def trial(self) -> Trial:
        level = self.spell.level
        roll = rolls.against(level.difficulty, self.who, f"{self.spell.name} spell", self.terms)
        return trial(rolls.check, roll, naturals(level))

    def play(self, saving: int = 0) -> Play[None]:
        """Cast it between fights."""
        yield from pay(self.who, self.spell.level, saving)
        outcome = yield from self.trial().play()
        yield from self._mend(outcome.grade)

    def play_in_fight(self) -> Play[None]:
        who, name = self.who, self.spell.name
        who.healings += 1
        yield from pay(who, self.spell.level)
        outcome = yield from self.trial().play()
        if outcome.grade is Grade.FUMBLE:
            yield rolls.botch(who, name)
        else:
            yield headline(_HEALING_HEADLINES[outcome.grade], who, name)
        yield from self._mend(outcome.grade)
        who.end_action(outcome.grade)

    def _mend(self, grade: Grade) -> Play[None]:
        if grade.passed:
            for friend in self.patients:
                yield from health.heal(friend, self.amount(grade))


def healing(content: Content, who: Sheet, spell: Spell, patients: Sequence[Sheet]) -> Healing:
    terms = casting_terms(content, who, spell.art) + rolls.hindrance(who)
    return Healing(who, spell, terms, patients)


def each_healing(
    content: Content, who: Sheet, spell: Spell, hurt: Sequence[Sheet]
) -> list[Healing]:
    """A healing for each of the hurt, or one for them all if the spell is grand."""
    if spell.level.grand:
        return [healing(content, who, spell, hurt)]
    return [healing(content, who, spell, [friend]) for friend in hurt]
