"""The spells that a character knows, could learn, and has uses left of."""

from solo.rulebook import uses
from solo.systems.twelve_phases import slots
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spell_list import STANDARD, as_cast_by
from solo.systems.twelve_phases.spells import Spell


def known_spells(content: Content, who: Sheet) -> list[Spell]:
    """Those that the adventure gives, and then those that have been learned."""
    if who.spells is None:
        class_name = who.class_name
        of_class = [spell for spell in content.spells.values() if class_name in spell.classes]
        found = [spell for spell in of_class if who.is_hero or not spell.is_carried]
    else:
        found = [content.spells[key] for key in who.spells if key in content.spells]
    for key in who.learned:
        if key not in content.spells:
            found.append(standard_spell(who, key))
        elif content.spells[key] not in found:
            found.append(content.spells[key])
    return found


def standard_spell(who: Sheet, key: str) -> Spell:
    return as_cast_by(key, who.class_name, who.level, who.scores[who.casting_ability])


def has_slots_for(who: Sheet, spell: Spell) -> bool:
    """Whether a character's class, level and ability allow a standard spell."""
    score = who.scores[who.casting_ability]
    is_of_class = who.class_name in spell.classes
    return is_of_class and slots.slots(who.class_name, who.level, score, spell.level) > 0


def learnable(content: Content, who: Sheet) -> list[Spell]:
    """The standard spells that are open to a character, and are not yet known."""
    new = [key for key in STANDARD if key not in content.spells and key not in who.learned]
    spells = [standard_spell(who, key) for key in new]
    return [spell for spell in spells if has_slots_for(who, spell)]


def uses_left(who: Sheet, spell: Spell) -> int:
    return uses.left(who.spells_cast, spell.pool, spell.uses)


def spend(who: Sheet, spell: Spell) -> None:
    uses.spend(who.spells_cast, spell.pool)


def ready_spells(content: Content, who: Sheet) -> list[Spell]:
    """The spells that a character knows and has a use left of. Nobody casts in a rage."""
    if who.rage_bonus or (who.shape and not who.has("natural spell")):
        return []
    return [spell for spell in known_spells(content, who) if uses_left(who, spell)]


def save_dc(caster: Sheet, spell: Spell) -> int:
    if spell.save and spell.save.dc is not None:
        return spell.save.dc
    focus = caster.times_taken("spell focus") + caster.times_taken("greater spell focus")
    return 10 + spell.level + caster.modifier(caster.casting_ability) + focus
