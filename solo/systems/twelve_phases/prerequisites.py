"""Whether a character has what a feat needs."""

from collections.abc import Iterator

from solo.systems.twelve_phases import feats, skills
from solo.systems.twelve_phases.feats import AttackKind
from solo.systems.twelve_phases.gear import UNARMED, WEAPONS, Weapon
from solo.systems.twelve_phases.sheet import Sheet


def unmet(who: Sheet, taken: str) -> Iterator[str]:
    """What a character lacks for a feat, whether or not they have it already."""
    needs = feats.feat_of(taken).needs
    subject = feats.subject_of(taken)
    weapon = WEAPONS.get(subject, UNARMED)
    if needs.score:
        ability, least = needs.score
        if who.scores[ability] < least:
            yield f"{skills.shown(ability)} {least}"
    if needs.attack_bonus:
        kind, least = needs.attack_bonus
        if _attack_bonus(who, kind) < least:
            yield f"+{least} in {kind} from base attack and ability"
    if needs.weapon == "proficient" and not _proficient_in_some_grip(who, weapon):
        yield "proficiency with the weapon"
    # One who has the feat already is proficient because of it.
    if needs.weapon == "new" and who.proficient_with(weapon) and taken not in who.feats:
        yield "a weapon that is new to you"
    if needs.fighter_level and (who.class_name != "fighter" or who.level < needs.fighter_level):
        yield f"a fighter of level {needs.fighter_level}"
    if needs.base_attack and who.base_attack < needs.base_attack:
        yield f"a base attack of +{needs.base_attack}"
    if needs.feat and not who.has(needs.feat, subject):
        yield needs.feat
    if needs.feature and not who.class_gives(needs.feature):
        yield needs.feature
    if needs.spells and not who.character_class.casts_with:
        yield "a class that casts spells"


def _attack_bonus(who: Sheet, kind: AttackKind) -> int:
    if kind == "ranged":
        modifier = who.lasting_modifier("dex")
    elif who.has("weapon finesse"):
        modifier = max(who.lasting_modifier("str"), who.lasting_modifier("dex"))
    else:
        modifier = who.lasting_modifier("str")
    return who.base_attack + modifier


def _proficient_in_some_grip(who: Sheet, weapon: Weapon) -> bool:
    if who.proficient_with(weapon):
        return True
    return weapon.hand_and_a_half and who.proficient_with(weapon.in_both_hands())
