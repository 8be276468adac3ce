"""What a character adds to a check or a save, and their armour class, as named terms."""

from solo.model.rolls import Term, terms, total
from solo.systems.twelve_phases import equipment, feats, skills
from solo.systems.twelve_phases.boons import BOONS
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import Ability, SaveName
from solo.systems.twelve_phases.tables import Hindrance


def skill_rolled(who: Sheet, skill: str) -> str:
    """The best speciality if none is named, or the general skill for want of the speciality."""
    if skills.has_specialities(skill):
        known = [own for own in (*who.ranks, *who.profession) if skills.general(own) == skill]
        usable = [own for own in known if not lacks_training(who, own)]
        return max(usable, key=lambda own: lasting_total(who, own), default=skill)
    return _serving_for(who, skill)


def _serving_for(who: Sheet, skill: str) -> str:
    """A speciality with no rank gives way to the general skill, if that has any."""
    if who.ranks.get(skill):
        return skill
    general = skills.general(skill)
    return general if who.ranks.get(general) else skill


def lacks_training(who: Sheet, skill: str) -> bool:
    return skills.general(skill) in skills.TRAINED_ONLY and not who.ranks.get(skill)


def lasting_total(who: Sheet, skill: str) -> int:
    """A skill's total with nothing that can be put down or wear off."""
    return total(_training(who, skill)) + who.lasting_modifier(skills.ability_for(skill))


def check_terms(content: Content, who: Sheet, subject: str) -> tuple[Term, ...]:
    """The terms of a skill, a save or an ability."""
    if skills.is_save(subject):
        own = _save(who, subject) + who.boon_terms("saves")
    elif skills.is_ability(subject):
        own = _ability(who, subject) + _armour_penalty(content, who, subject, subject)
    else:
        ability = skills.ability_for(subject)
        own = _training(who, subject) + _ability(who, ability)
        own += _armour_penalty(content, who, subject, ability)
    own += content.modifiers.on(who, subject)
    if (general := skills.general(subject)) != subject:
        own += content.modifiers.on(who, general)
    return own


def _ability(who: Sheet, ability: Ability) -> tuple[Term, ...]:
    return terms((ability.title(), who.modifier(ability)))


def _training(who: Sheet, skill: str) -> tuple[Term, ...]:
    return terms(
        ("ranks", who.ranks.get(skill, 0)),
        ("profession", who.profession.get(skill, 0)),
        ("feats", _feat_bonus(who, skill)),
        ("synergy", _synergy_bonus(who, skill)),
    )


def _synergy_bonus(who: Sheet, skill: str) -> int:
    helping = [_serving_for(who, other) for other in skills.SYNERGIES.get(skill, ())]
    return sum(2 for other in helping if who.ranks.get(other, 0) >= skills.SYNERGY_RANKS)


def _feat_bonus(who: Sheet, skill: str) -> int:
    bonus = 3 if who.has("skill focus", skill) else 0
    for taken in who.feats:
        if skill in feats.feat_of(taken).helps:
            bonus += 2
    return bonus


def _armour_penalty(
    content: Content, who: Sheet, subject: str, ability: Ability
) -> tuple[Term, ...]:
    """Armour hinders some skills always, and the unproficient in whatever takes Str or Dex."""
    if ability not in ("str", "dex"):
        return ()
    penalties = []
    for piece in equipment.worn(content, who):
        if subject in skills.HINDERED:
            penalties.append((piece.name, piece.penalty * skills.HINDERED[subject]))
        elif not who.proficient_with(piece):
            penalties.append((piece.name, piece.penalty))
    return terms(*penalties)


def _save(who: Sheet, save: SaveName) -> tuple[Term, ...]:
    ability = skills.SAVES[save]
    # Fortitude has a rage's bonus already, in the raised Constitution.
    rage = ("rage", who.rage_bonus if save == "will" else 0)
    if (stated := who.stated_value(save)) is not None:
        return terms(("save", stated), (who.shifted_by, who.shift(ability)), rage)
    feat = feats.SAVE_FEATS[save]
    return terms(
        ("base", who.character_class.base_save(save, who.level)),
        (ability.title(), who.modifier(ability)),
        (feat, 2 if who.has(feat) else 0),
        ("grace", max(0, who.modifier("cha")) if who.has_feature("divine grace") else 0),
        rage,
    )


def armour_class(content: Content, who: Sheet) -> tuple[Term, ...]:
    """The terms of armour class that hold against every attacker."""
    if (stated := who.stated_value("ac")) is not None:
        own = terms(("base", stated), (who.shifted_by, who.shift("dex")))
    else:
        own = (Term("base", 10), *equipment.protection(content, who))
        own += terms(("items", content.armoury.extra_armour(who)))
    if who.rage_bonus:
        own += (Term("rage", -2),)
    if who.suffers(Hindrance.ARMOUR_CLASS):
        own += (Term("wound", -2),)
    if who.in_fight.defensive:
        own += (Term("fighting defensively", defensive_bonus(who)),)
    if who.in_fight.expertise:
        own += (Term("expertise", who.in_fight.expertise),)
    if who.in_fight.two_weapons and who.has("two-weapon defence"):
        own += (Term("two weapons", 1),)
    if who.in_fight.boons:
        own += _boons_to_armour_class(content, who)
    return own


def _boons_to_armour_class(content: Content, who: Sheet) -> tuple[Term, ...]:
    suit = sum(piece.bonus for piece in equipment.worn(content, who) if not piece.shield)
    found = []
    for term in who.boon_terms("armour"):
        replaces = suit if BOONS[term.label].as_armour else 0
        found.append((term.label, max(0, term.value - replaces)))
    return terms(*found)


def defensive_bonus(who: Sheet) -> int:
    """What fighting defensively adds to armour class."""
    return 3 if who.ranks.get("tumble", 0) >= skills.SYNERGY_RANKS else 2
