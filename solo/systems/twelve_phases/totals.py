"""What a character adds to a check or a save, and their armour class, as named terms."""

from solo.model.rolls import Term, terms, total
from solo.systems.twelve_phases import feats
from solo.systems.twelve_phases.kit import Kit, protection
from solo.systems.twelve_phases.sheet import Sheet, modifier_of
from solo.systems.twelve_phases.skills import ABILITIES, HINDERED, SAVES, SKILLS, family
from solo.systems.twelve_phases.tables import Hindrance


def own_skill(who: Sheet, skill: str) -> str:
    """The skill that is rolled: the best speciality if none is named, or the general skill."""
    if skill == family(skill):
        kin = [own for own in (*who.ranks, *who.profession) if family(own) == skill]
        return max(kin, key=lambda own: lasting_total(who, own), default=skill)
    general = family(skill)
    return general if skill not in who.ranks and general in who.ranks else skill


def lasting_total(who: Sheet, skill: str) -> int:
    """A skill's total with nothing that can be put down or wear off."""
    return total(_training(who, skill)) + modifier_of(who.scores[SKILLS[family(skill)]])


def of_check(kit: Kit, who: Sheet, subject: str) -> tuple[Term, ...]:
    """The terms of a skill, a save or an ability."""
    if subject in ABILITIES:
        own = _ability(who, subject) + _hindrance(kit, who, subject, subject)
    elif subject in SAVES:
        own = _save(who, subject)
    else:
        own = _skill(kit, who, subject)
    return own + kit.modifiers.on(who, *dict.fromkeys((subject, family(subject))))


def _ability(who: Sheet, ability: str) -> tuple[Term, ...]:
    return terms((ability.title(), who.modifier(ability)))


def _training(who: Sheet, skill: str) -> tuple[Term, ...]:
    return terms(
        ("ranks", who.ranks.get(skill, 0)),
        ("profession", who.profession.get(skill, 0)),
        ("feats", feats.skill_bonus(who, skill)),
    )


def _skill(kit: Kit, who: Sheet, skill: str) -> tuple[Term, ...]:
    ability = SKILLS[family(skill)]
    return _training(who, skill) + _ability(who, ability) + _hindrance(kit, who, skill, ability)


def _hindrance(kit: Kit, who: Sheet, subject: str, ability: str) -> tuple[Term, ...]:
    """Armour's check penalty. For one not trained in it, it hinders whatever takes Str or Dex."""
    if ability not in ("str", "dex"):
        return ()
    penalties = []
    for piece in kit.worn(who):
        times = HINDERED.get(subject, not who.trained_in(piece.kind, piece.group))
        penalties.append((piece.name, piece.penalty * times))
    return terms(*penalties)


def _save(who: Sheet, save: str) -> tuple[Term, ...]:
    if save in who.stated:
        return terms(("save", who.stated[save]), ("rage", who.rage * (save != "reflex")))
    # Fortitude has a rage's bonus already, in the raised Constitution.
    rage = terms(("rage", who.rage * (save == "will")))
    feat = feats.SAVE_FEATS[save]
    base = terms(("base", who.calling.base_save(save, who.level)))
    return base + _ability(who, SAVES[save]) + terms((feat, 2 * who.has(feat))) + rage


def armour_class(kit: Kit, who: Sheet) -> tuple[Term, ...]:
    """The terms that hold against every attacker."""
    if "ac" in who.stated:
        own = terms(("base", who.stated["ac"]))
    else:
        own = (Term("base", 10), *protection(who, kit.worn(who)))
        own += terms(("items", kit.armoury.extra_armour(who)))
    wounded = who.suffers(Hindrance.ARMOUR_CLASS)
    return own + terms(("rage", -2 * bool(who.rage)), ("wound", -2 * wounded))
