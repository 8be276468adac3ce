"""What the common words mean in Twelve Phases."""

from functools import partial

from solo.errors import Refusal
from solo.model.events import note
from solo.model.grades import Grade, Outcome
from solo.model.odds import Trial, foregone, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term, terms
from solo.model.world import World
from solo.rulebook.checks import Check, CheckForm
from solo.rulebook.common import CommonWords, Difficulty
from solo.systems.twelve_phases import rolls, skills, slots, spellbook
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spells import Spell
from solo.text.english import counted

_DCS: dict[Difficulty, int] = {"easy": 8, "moderate": 12, "hard": 16, "daunting": 20}
_FOR_WANT_OF_RANKS = 2
"""How much lower the DC of a bare ability is, since no training can add to one."""


def common_words(content: Content) -> CommonWords[Sheet]:
    return CommonWords(
        approaches={
            "force": ("str",),
            "leap": ("jump", "climb", "tumble", "reflex"),
            "sneak": ("stealth",),
            "notice": ("spot", "listen", "search"),
            "know": ("knowledge", "int"),
            "tinker": ("disable device", "open lock", "craft"),
            "persuade": ("diplomacy", "intimidate"),
            "deceive": ("bluff", "disguise"),
            "endure": ("fortitude",),
            "brave": ("will",),
        },
        difficulty=_with_dc,
        # The five ranks meet heroes of about 10, 30, 60, 80 and 110 hit points.
        amounts={
            "light": ("1d3", "2d4", "3d6", "3d8", "4d8"),
            "heavy": ("1d6", "3d6", "6d6", "6d8", "8d8"),
        },
        magic=partial(_read_magic, content),
    )


def _with_dc(tested: str, difficulty: Difficulty) -> str:
    try:
        is_ability = skills.is_ability(skills.subject_named(tested))
    except Refusal:
        # The check that is made of these words explains the mistake.
        is_ability = False
    return f"{tested} {_DCS[difficulty] - (_FOR_WANT_OF_RANKS if is_ability else 0)}"


class MagicCheck(Check[Sheet], frozen=True):
    """The least spell that the hero has left, bent to the need of the moment."""

    content: Content
    dc: int
    modifiers: tuple[Term, ...]

    def label(self, world: World[Sheet]) -> str:
        spell = self._spell(world.hero)
        if spell is None:
            return "Magic"
        return f"Magic (spends {_what_is_spent(spell)})"

    def possible(self, world: World[Sheet]) -> bool:
        return self._spell(world.hero) is not None

    def trial(self, world: World[Sheet]) -> Trial:
        hero = world.hero
        if not self.possible(world):
            return foregone(Outcome(Grade.FAILURE), note("You have no spell to cast.", style="bad"))
        ability = hero.casting_ability
        added = terms(
            ("level", slots.caster_level(hero.class_name, hero.level)),
            (ability.title(), hero.modifier(ability)),
        )
        roll = Roll(rolls.D20, "magic", hero.roller, added + self.modifiers, against=self.dc)
        return trial(rolls.improvised, rolls.armour_roll(self.content, hero), roll)

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        hero, attempt = world.hero, self.trial(world)
        if spell := self._spell(hero):
            spellbook.spend(hero, spell)
            left = counted(spellbook.uses_left(hero, spell), "use")
            yield note("You spend {}: {} left.", _what_is_spent(spell), left)
        result = yield from attempt.play()
        hero.degree = result.degree if isinstance(result, rolls.Result) else ""
        return result

    def _spell(self, hero: Sheet) -> Spell | None:
        def value(spell: Spell) -> tuple[int, int]:
            return spell.level, -spellbook.uses_left(hero, spell)

        return min(spellbook.ready_spells(self.content, hero), key=value, default=None)


def _what_is_spent(spell: Spell) -> str:
    return f"a spell of level {spell.level}" if spell.is_standard else spell.name


def _read_magic(content: Content, form: CheckForm[Sheet], difficulty: Difficulty) -> MagicCheck:
    form.options()
    return MagicCheck(content, _DCS[difficulty], form.modifiers)
