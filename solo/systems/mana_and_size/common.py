"""What the common words mean under these rules."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from solo.model.rolls import Term
from solo.rulebook.checks import CheckForm
from solo.rulebook.common import Approach, CommonWords, Difficulty, Size
from solo.systems.mana_and_size import checks
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import USUAL_STATS, Stat
from solo.systems.mana_and_size.spells import MAJOR, MINOR, Level

APPROACHES: Mapping[Approach, tuple[str, ...]] = {
    "force": ("strength + athletics",),
    "leap": ("agility + athletics",),
    "sneak": ("agility + stealth",),
    "notice": ("senses + notice",),
    "know": ("wits + lore",),
    "tinker": ("wits + craft", "agility + craft"),
    "persuade": ("presence + persuade",),
    "deceive": ("presence + deceive", "wits + deceive"),
    "endure": ("strength + survival", "drive + survival"),
    "brave": ("drive + courage",),
}
DIFFICULTIES: Mapping[Difficulty, int] = {"easy": 11, "moderate": 14, "hard": 16, "daunting": 19}
AMOUNTS: Mapping[Size, tuple[str, ...]] = {
    "light": ("3", "3", "3", "3", "3"),
    "heavy": ("5", "5", "6", "6", "6"),
}
"""Plain numbers, as all damage is here. They hardly rise, because hit points hardly do."""

_SPELLS: Mapping[Difficulty, tuple[Level, int]] = {
    "easy": (MINOR, 0),
    "moderate": (MINOR, -4),
    "hard": (MAJOR, 0),
    "daunting": (MAJOR, -4),
}
"""The level and a modifier. Levels are 10 apart, which is too far for one to each difficulty."""


def words(content: Content) -> CommonWords[Sheet]:
    return CommonWords(
        approaches=APPROACHES,
        difficulty=partial(_at, content),
        amounts=AMOUNTS,
        magic=partial(_read_magic, content),
    )


def _at(content: Content, tested: str, difficulty: Difficulty) -> str:
    """A skill that is named alone is rolled with its usual stat, if it has one."""
    stat = USUAL_STATS.get(tested, Stat.DRIVE if tested in content.arts else None)
    number = DIFFICULTIES[difficulty]
    return f"{stat} + {tested} {number}" if stat else f"{tested} {number}"


def _read_magic(content: Content, form: CheckForm[Sheet], difficulty: Difficulty) -> checks.AnyArt:
    level, modifier = _SPELLS[difficulty]
    if modifier:
        form = replace(form, modifiers=(Term(difficulty, modifier), *form.modifiers))
    return checks.AnyArt(content, level, checks.read_spell_options(content, form))
