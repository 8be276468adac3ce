"""The feats: what each asks of a character. What each gives is in the rule that it changes."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

from solo.errors import Refusal
from solo.rulebook import values
from solo.systems.twelve_phases import skills
from solo.systems.twelve_phases.gear import HAND_AND_A_HALF, UNARMED, WEAPONS
from solo.systems.twelve_phases.sheet import Sheet, modifier_of


class Need(Struct, frozen=True):
    words: str
    met: Callable[[Sheet, str], bool]
    """Given the character, and the weapon or skill that the feat is for."""


class Feat(Struct, frozen=True):
    gives: str
    needs: tuple[Need, ...] = ()
    martial: bool = True
    """Whether a fighter may take it as a bonus feat."""
    takes: Literal["weapon", "skill", ""] = ""


def _score(ability: str, least: int) -> Need:
    return Need(f"{skills.shown(ability)} {least}", lambda who, _: who.scores[ability] >= least)


def _base_attack(least: int) -> Need:
    return Need(f"a base attack of +{least}", lambda who, _: who.base_attack >= least)


def _feat(name: str) -> Need:
    return Need(name, lambda who, subject: who.has(name, subject))


def _prowess(kind: str, least: int) -> Need:
    def met(who: Sheet, _: str) -> bool:
        strength, dexterity = who.scores["str"], who.scores["dex"]
        melee = max(strength, dexterity) if who.has("weapon finesse") else strength
        return who.base_attack + modifier_of(melee if kind == "melee" else dexterity) >= least

    return Need(f"+{least} in {kind} from base attack and ability", met)


def _trained(who: Sheet, kind: str) -> bool:
    return who.trained_in(kind, WEAPONS.get(kind, UNARMED).group)


def _proficient(who: Sheet, kind: str) -> bool:
    return _trained(who, kind) or (kind in HAND_AND_A_HALF and who.trained_in(kind, "martial"))


_PROFICIENT = Need("proficiency with the weapon", _proficient)
_UNTRAINED = Need("a weapon that is new to you", lambda who, kind: not _trained(who, kind))
_VETERAN = Need(
    "a fighter of level 4", lambda who, _: who.class_name == "fighter" and who.level > 3
)

SAVE_FEATS = {"fortitude": "great fortitude", "reflex": "lightning reflexes", "will": "iron will"}

_KNACKS = {
    "acrobatic": ("jump", "tumble"),
    "agile": ("balance", "escape artist"),
    "alertness": ("listen", "spot"),
    "animal affinity": ("handle animal", "ride"),
    "athletic": ("climb", "swim"),
    "deceitful": ("disguise", "forgery"),
    "deft hands": ("sleight of hand", "use rope"),
    "diligent": ("appraise", "decipher script"),
    "investigator": ("gather information", "search"),
    "magical aptitude": ("spellcraft", "use magic device"),
    "negotiator": ("diplomacy", "sense motive"),
    "nimble fingers": ("disable device", "open lock"),
    "persuasive": ("bluff", "intimidate"),
    "self-sufficient": ("heal", "survival"),
    "stealthy": ("stealth",),
}

FEATS = {
    **{
        f"improved {kind} combat focus": Feat(
            f"take 20 on {kind} attacks", (_prowess(kind, 10), _feat(f"{kind} combat focus"))
        )
        for kind in ("melee", "ranged")
    },
    **{
        f"{kind} combat focus": Feat(f"take 15 on {kind} attacks", (_prowess(kind, 5),))
        for kind in ("melee", "ranged")
    },
    "weapon focus": Feat(
        "+1 to hit with one weapon", (_PROFICIENT, _base_attack(1)), takes="weapon"
    ),
    "weapon specialization": Feat(
        "+2 damage with one weapon", (_VETERAN, _feat("weapon focus")), takes="weapon"
    ),
    "improved critical": Feat(
        "twice one weapon's threat range", (_PROFICIENT, _base_attack(8)), takes="weapon"
    ),
    "toughness": Feat("+3 hit points", martial=False),
    "dodge": Feat("+1 armour class against one foe", (_score("dex", 13),)),
    "improved initiative": Feat("act four phases earlier"),
    "power attack": Feat("trade melee accuracy for damage", (_score("str", 13),)),
    "weapon finesse": Feat("Dexterity to hit with light weapons and rapiers"),
    "skill focus": Feat("+3 to one skill", martial=False, takes="skill"),
    "point blank shot": Feat("+1 to hit and damage with ranged weapons"),
    **{
        name: Feat(f"+2 to {skills.shown(save)} saves", martial=False)
        for save, name in SAVE_FEATS.items()
    },
    "weapon proficiency": Feat(
        "use one more weapon well", (_UNTRAINED,), martial=False, takes="weapon"
    ),
    **{
        name: Feat(f"+2 to {' and '.join(map(skills.shown, pair))}", martial=False)
        for name, pair in _KNACKS.items()
    },
}

_SPELLINGS = {
    "specialisation": "specialization",
    "point-blank": "point blank",
    "self sufficient": "self-sufficient",
    "martial weapon": "weapon",
    "exotic weapon": "weapon",
}


def skill_bonus(who: Sheet, skill: str) -> int:
    knacks = sum(skill in _KNACKS.get(feat, ()) for feat in who.feats)
    return 3 * who.has("skill focus", skill) + 2 * knacks


def split(feat: str) -> tuple[str, str]:
    """A feat's name, and its weapon or skill."""
    name, _, subject = feat.removesuffix(")").partition(" (")
    return name, subject


def feat_named(text: str, usual_weapon: str) -> str:
    """Read "dodge" or "weapon focus (rapier)". A weapon that is left out is the usual one."""
    words = skills.bare(text)
    for other, ours in _SPELLINGS.items():
        words = words.replace(other, ours)
    for name, feat in FEATS.items():
        if feat.takes and f"{words} ".startswith(f"{name} "):
            subject = words.removeprefix(name).strip()
            if feat.takes == "weapon":
                return f"{name} ({_weapon_named(subject or usual_weapon)})"
            if not subject:
                raise Refusal(f'Name the skill too, like "{name} (climb)".')
            return f"{name} ({skills.skill_named(subject)})"
    # Only weapon finesse was ever taken for one weapon, and here it serves for all.
    words = "weapon finesse" if words.startswith("weapon finesse") else words
    return values.one_of(words, FEATS, "feat")


def _weapon_named(text: str) -> str:
    if text in ("unarmed", UNARMED.kind):
        return UNARMED.kind
    return WEAPONS[values.one_of(text, WEAPONS, "weapon")].kind


def unmet(who: Sheet, feat: str) -> Iterator[str]:
    """What a character lacks for a feat, whether or not they have it already."""
    name, subject = split(feat)
    for need in FEATS[name].needs:
        # Having this feat is what makes its owner proficient.
        if not (need.met(who, subject) or (need is _UNTRAINED and feat in who.feats)):
            yield need.words
