"""What Percentile means by the common words."""

from collections.abc import Mapping

from msgspec import Struct

from solo.rulebook.common import Approach, CommonWords, Difficulty
from solo.systems.percentile.sheet import Sheet
from solo.systems.percentile.skills import USUAL_CHARACTERISTIC, Skill


class Meaning(Struct, frozen=True):
    """The tests that an approach stands for."""

    skills: tuple[Skill, ...]
    """Each goes with its usual characteristic."""
    specialisation: str
    """What it calls for in an adventure for any rules, whose script cannot name one."""


APPROACHES: Mapping[Approach, Meaning] = {
    "force": Meaning((Skill.ATHLETICS,), "brute force"),
    "leap": Meaning((Skill.COORDINATION,), "leaping"),
    "sneak": Meaning((Skill.STEALTH,), "sneaking"),
    "notice": Meaning((Skill.OBSERVATION, Skill.INTUITION), "noticing"),
    "know": Meaning((Skill.FOLKLORE, Skill.NATURE_LORE), "learning"),
    "tinker": Meaning((Skill.SKULDUGGERY,), "tinkering"),
    "persuade": Meaning((Skill.CHARM, Skill.LEADERSHIP), "persuasion"),
    "deceive": Meaning((Skill.GUILE,), "deception"),
    "endure": Meaning((Skill.RESILIENCE,), "endurance"),
    "brave": Meaning((Skill.DISCIPLINE,), "courage"),
}
APPROACH_OF: Mapping[str, Approach] = {
    skill: approach for approach, meaning in APPROACHES.items() for skill in meaning.skills
}
"""For each skill that one tests."""

_DIFFICULTIES: Mapping[Difficulty, int] = {"easy": 55, "moderate": 35, "hard": 15, "daunting": 0}
"""A new hero passes a third of average tests, so these are kinder than the rules' own words.

None is a penalty, since the lowest score that can be rolled, with rank 1, is a target of only 2.
"""


def _tests_of(meaning: Meaning) -> list[str]:
    return [f"{USUAL_CHARACTERISTIC[skill]} + {skill}" for skill in meaning.skills]


def _at_difficulty(tested: str, difficulty: Difficulty) -> str:
    return f"{tested} {_DIFFICULTIES[difficulty]:+}"


WORDS: CommonWords[Sheet] = CommonWords(
    approaches={approach: _tests_of(meaning) for approach, meaning in APPROACHES.items()},
    difficulty=_at_difficulty,
    # These rules roll no damage, and a wound threshold grows only with the Toughness bonus.
    amounts={"light": ("2", "2", "2", "2", "3"), "heavy": ("4", "4", "5", "5", "5")},
)
