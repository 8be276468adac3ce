"""The feats, and what each needs. What each gives is in the rule that it changes."""

from typing import Literal

from msgspec import Struct

from solo.errors import Refusal
from solo.rulebook import values
from solo.systems.twelve_phases import skills
from solo.systems.twelve_phases.gear import UNARMED, WEAPONS
from solo.systems.twelve_phases.progression import Feature
from solo.systems.twelve_phases.skills import Ability, SaveName

# fmt: off
FeatName = Literal[
    "improved melee combat focus", "improved ranged combat focus", "melee combat focus",
    "ranged combat focus", "weapon focus", "weapon specialization", "improved critical",
    "toughness", "dodge", "improved initiative", "power attack", "weapon finesse", "skill focus",
    "point blank shot", "great fortitude", "lightning reflexes", "iron will", "weapon proficiency",
    "acrobatic", "agile", "alertness", "animal affinity", "athletic", "deceitful", "deft hands",
    "diligent", "investigator", "magical aptitude", "negotiator", "nimble fingers", "persuasive",
    "self-sufficient", "stealthy", "cleave", "great cleave", "combat expertise", "improved trip",
    "improved disarm", "improved feint", "two-weapon fighting", "improved two-weapon fighting",
    "two-weapon defence", "rapid shot", "manyshot", "rapid reload", "quick draw",
    "greater weapon focus", "spell focus", "greater spell focus", "extra turning", "natural spell",
]
# fmt: on
AttackKind = Literal["melee", "ranged"]


class Needs(Struct, frozen=True, kw_only=True):
    """A feat's prerequisites, which `prerequisites.py` holds a character to."""

    score: tuple[Ability, int] | None = None
    attack_bonus: tuple[AttackKind, int] | None = None
    """The least that base attack and the ability's modifier may come to."""
    weapon: Literal["proficient", "new"] | None = None
    fighter_level: int = 0
    base_attack: int = 0
    feat: FeatName | None = None
    """Another feat, for the same weapon if this one takes a weapon."""
    feature: Feature | None = None
    spells: bool = False
    """Whether it is only for a class that casts."""


NOTHING = Needs()


class Feat(Struct, frozen=True):
    name: FeatName
    gives: str
    needs: Needs = NOTHING
    takes: Literal["weapon", "skill"] | None = None
    fighting: bool = True
    """Whether a fighter may take it as a bonus feat."""
    repeatable: bool = False
    helps: tuple[str, ...] = ()
    """The skills to which it adds 2."""


def _skill_feat(name: FeatName, *helps: str) -> Feat:
    gives = f"+2 to {' and '.join(map(skills.shown, helps))}"
    return Feat(name, gives, fighting=False, helps=helps)


# A menu lists them in this order, and an ally takes the first that is open to them.
_FEATS = (
    Feat(
        "improved melee combat focus",
        "take 20 on melee attacks",
        Needs(attack_bonus=("melee", 10), feat="melee combat focus"),
    ),
    Feat(
        "improved ranged combat focus",
        "take 20 on ranged attacks",
        Needs(attack_bonus=("ranged", 10), feat="ranged combat focus"),
    ),
    Feat("melee combat focus", "take 15 on melee attacks", Needs(attack_bonus=("melee", 5))),
    Feat("ranged combat focus", "take 15 on ranged attacks", Needs(attack_bonus=("ranged", 5))),
    Feat(
        "weapon focus",
        "+1 to hit with one weapon",
        Needs(weapon="proficient", base_attack=1),
        takes="weapon",
    ),
    Feat(
        "weapon specialization",
        "+2 damage with one weapon",
        Needs(fighter_level=4, feat="weapon focus"),
        takes="weapon",
    ),
    Feat(
        "improved critical",
        "twice one weapon's threat range",
        Needs(weapon="proficient", base_attack=8),
        takes="weapon",
    ),
    Feat("toughness", "+3 hit points", fighting=False, repeatable=True),
    Feat("dodge", "+1 armour class against one foe", Needs(score=("dex", 13))),
    Feat("improved initiative", "act four phases earlier"),
    Feat("power attack", "trade melee accuracy for damage", Needs(score=("str", 13))),
    Feat("weapon finesse", "Dexterity to hit with light weapons and rapiers"),
    Feat("skill focus", "+3 to one skill", takes="skill", fighting=False),
    Feat("point blank shot", "+1 to hit and damage with ranged weapons"),
    Feat("great fortitude", "+2 to Fortitude saves", fighting=False),
    Feat("lightning reflexes", "+2 to Reflex saves", fighting=False),
    Feat("iron will", "+2 to Will saves", fighting=False),
    Feat(
        "weapon proficiency",
        "use one more weapon well",
        Needs(weapon="new"),
        takes="weapon",
        fighting=False,
    ),
    _skill_feat("acrobatic", "jump", "tumble"),
    _skill_feat("agile", "balance", "escape artist"),
    _skill_feat("alertness", "listen", "spot"),
    _skill_feat("animal affinity", "handle animal", "ride"),
    _skill_feat("athletic", "climb", "swim"),
    _skill_feat("deceitful", "disguise", "forgery"),
    _skill_feat("deft hands", "sleight of hand", "use rope"),
    _skill_feat("diligent", "appraise", "decipher script"),
    _skill_feat("investigator", "gather information", "search"),
    _skill_feat("magical aptitude", "spellcraft", "use magic device"),
    _skill_feat("negotiator", "diplomacy", "sense motive"),
    _skill_feat("nimble fingers", "disable device", "open lock"),
    _skill_feat("persuasive", "bluff", "intimidate"),
    _skill_feat("self-sufficient", "heal", "survival"),
    _skill_feat("stealthy", "stealth"),
    Feat("cleave", "felling a foe earns a blow at the next", Needs(feat="power attack")),
    Feat("great cleave", "cleave again and again", Needs(base_attack=4, feat="cleave")),
    Feat("combat expertise", "trade melee accuracy for armour class", Needs(score=("int", 13))),
    Feat("improved trip", "+4 to trip, and a blow if it works", Needs(feat="combat expertise")),
    Feat("improved disarm", "+4 to disarm", Needs(feat="combat expertise")),
    Feat("improved feint", "a Bluff opens the way for your blow", Needs(feat="combat expertise")),
    Feat("two-weapon fighting", "an attack with each hand", Needs(score=("dex", 15))),
    Feat(
        "improved two-weapon fighting",
        "a second attack with the off hand",
        Needs(score=("dex", 17), base_attack=6, feat="two-weapon fighting"),
    ),
    Feat(
        "two-weapon defence", "+1 armour class with two weapons", Needs(feat="two-weapon fighting")
    ),
    Feat("rapid shot", "two shots at -2", Needs(score=("dex", 13), feat="point blank shot")),
    Feat(
        "manyshot",
        "two arrows at -4, even with no move",
        Needs(score=("dex", 17), base_attack=6, feat="rapid shot"),
    ),
    Feat("rapid reload", "load a light or hand crossbow with no move"),
    Feat("quick draw", "change weapons with no move", Needs(base_attack=1)),
    Feat(
        "greater weapon focus",
        "another +1 to hit with one weapon",
        Needs(fighter_level=8, feat="weapon focus"),
        takes="weapon",
    ),
    Feat("spell focus", "+1 to the DC of your spells", Needs(spells=True), fighting=False),
    Feat("greater spell focus", "another +1 to that DC", Needs(feat="spell focus"), fighting=False),
    Feat(
        "extra turning",
        "turn undead four more times",
        Needs(feature="turn undead"),
        fighting=False,
        repeatable=True,
    ),
    Feat("natural spell", "cast in a wild shape", Needs(feature="wild shape"), fighting=False),
)
FEATS: dict[str, Feat] = {feat.name: feat for feat in _FEATS}

FIGHTING = tuple(feat.name for feat in _FEATS if feat.fighting)
MAGICAL: tuple[FeatName, ...] = ("spell focus", "greater spell focus", "magical aptitude")
"""Those that a wizard may take as a bonus feat."""

SAVE_FEATS: dict[SaveName, FeatName] = {
    "fortitude": "great fortitude",
    "reflex": "lightning reflexes",
    "will": "iron will",
}

_SPELLINGS = {
    "specialisation": "specialization",
    "point-blank": "point blank",
    "self sufficient": "self-sufficient",
    "two weapon": "two-weapon",
    "defense": "defence",
    "martial weapon": "weapon",
    "exotic weapon": "weapon",
}
_FINESSE: FeatName = "weapon finesse"


def written(name: FeatName, subject: str = "") -> str:
    """A feat as a sheet holds it, with its weapon or skill: "weapon focus (rapier)"."""
    return f"{name} ({subject})" if subject else name


def feat_of(taken: str) -> Feat:
    """The table's entry for a feat on a sheet."""
    name, _, _ = taken.partition(" (")
    return FEATS[name]


def subject_of(taken: str) -> str:
    """The weapon or skill of a feat on a sheet, or nothing."""
    _, _, subject = taken.removesuffix(")").partition(" (")
    return subject


def feat_named(text: str, usual_weapon: str) -> str:
    """Read "dodge" or "weapon focus (rapier)". A weapon that is left out is the usual one."""
    words = skills.unpunctuated(text)
    for other, usual in _SPELLINGS.items():
        words = words.replace(other, usual)
    for feat in _FEATS:
        if feat.takes and (words == feat.name or words.startswith(f"{feat.name} ")):
            subject = words.removeprefix(feat.name).strip()
            if feat.takes == "weapon":
                return written(feat.name, _weapon_named(subject or usual_weapon))
            if not subject:
                raise Refusal(f'Name the skill too, like "{feat.name} (climb)".')
            return written(feat.name, skills.skill_named(subject))
    # Older editions took weapon finesse for one weapon. Here it serves for all.
    if words.startswith(_FINESSE):
        return _FINESSE
    return values.one_of(words, FEATS, "feat")


def _weapon_named(text: str) -> str:
    if text in ("unarmed", UNARMED.kind):
        return UNARMED.kind
    return WEAPONS[values.one_of(text, WEAPONS, "weapon")].kind
