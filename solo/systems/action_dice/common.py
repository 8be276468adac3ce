"""What the common words mean in Action Dice. Those for gear are in `gear.py`."""

from collections.abc import Mapping
from functools import partial

from solo.rulebook.checks import CheckForm
from solo.rulebook.common import RANKS, Approach, CommonWords, Difficulty
from solo.systems.action_dice.checks import COMMON_DIFFICULTIES, DIFFICULTIES, SkillCheck
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.sheet import Sheet
from solo.systems.action_dice.skills import Attribute, Skill

APPROACHES: Mapping[Approach, tuple[str, ...]] = {
    "force": (Skill.ATHLETICS, Skill.UNARMED),
    # Not dodge, which would make plate armour a help in leaping.
    "leap": (Skill.ATHLETICS,),
    "sneak": (Skill.STEALTH,),
    "notice": (Skill.PERCEPTION,),
    "know": (Skill.KNOWLEDGE,),
    # The first is used in a tie, so nobody is said to pick a lock with computers for no gain.
    "tinker": (Attribute.MIND, "knowledge devices", Skill.COMPUTERS),
    "persuade": (Skill.DIPLOMACY, Skill.CONVICTION),
    "deceive": (Skill.BLUFF, Skill.STREETWISE),
    "endure": (Skill.ENDURANCE, Skill.SURVIVAL),
    "brave": (Skill.WILLPOWER, Skill.INTIMIDATION),
}

# These average a sixth and a third of 15 hit points, with no die but the d6. A hero never
# gains hit points, so they serve for every rank.
_LIGHT = "2d6kl1"
_HEAVY = "3d6kh1"


def words(content: Content) -> CommonWords[Sheet]:
    return CommonWords(
        approaches=APPROACHES,
        difficulty=partial(_against, content),
        amounts={"light": (_LIGHT,) * RANKS, "heavy": (_HEAVY,) * RANKS},
        magic=partial(_magic, content),
    )


def _dc(content: Content, difficulty: Difficulty) -> int:
    return (COMMON_DIFFICULTIES if content.for_any_rules else DIFFICULTIES)[difficulty]


def _against(content: Content, tested: str, difficulty: Difficulty) -> str:
    return f"{tested} {_dc(content, difficulty)}"


def _magic(content: Content, form: CheckForm[Sheet], difficulty: Difficulty) -> SkillCheck:
    """Magic is free, as any spell is, unless the hero takes drain to better the roll."""
    form.options()
    dc = _dc(content, difficulty)
    return SkillCheck(content, Skill.MAGIC.value, dc, form.modifiers, needs_ranks=True)
