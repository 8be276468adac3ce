"""A character as the player sees one: at a glance, as a sheet, and by the dice to fetch."""

from collections.abc import Iterator

from solo.model import narration
from solo.model.rolls import total
from solo.rulebook import health
from solo.rulebook.display import Gauge, SheetPart
from solo.systems.twelve_phases import (
    equipment,
    feats,
    features,
    phases,
    practice,
    progression,
    spellbook,
    totals,
    wielding,
)
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.rolls import D20
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import ABILITIES, SAVES, shown
from solo.systems.twelve_phases.spells import Spell
from solo.systems.twelve_phases.tables import LOCATIONS
from solo.text.english import capitalised, counted

Row = tuple[str, str]


def gauge(who: Sheet) -> Gauge:
    state = who.in_fight
    conditions: dict[str, object] = {
        "raging": state.raging_until,
        "fatigued": who.fatigued,
        "inspired": state.courage,
        "defensive": state.defensive,
        "prone": state.prone,
        "disarmed": state.dropped,
        "reeling": state.dazed,
        "recovering": state.recovering_until,
        "off balance": state.off_balance,
    }
    for boon in state.boons:
        conditions[boon] = True
    for wound in who.wounds:
        conditions[f"{wound} wound"] = True
    return health.gauge(who, conditions)


def sheet(content: Content, who: Sheet) -> list[SheetPart]:
    title = f"Level {who.level} {who.race} {who.class_name}"
    if who.alignment:
        title += f", {who.alignment}"
    abilities = [(shown(name), f"{who.score(name)} ({who.modifier(name):+})") for name in ABILITIES]
    weapons = equipment.weapons(content, who)
    known_skills = sorted({*who.ranks, *who.profession, *who.experience})
    wounds = [(capitalised(wound), LOCATIONS[wound].hindrance.value) for wound in who.wounds]
    return [
        SheetPart(title, abilities),
        SheetPart("In a fight", list(_fighting(content, who))),
        SheetPart("Attacks", [_attack(content, who, weapon) for weapon in weapons]),
        SheetPart("Skills", [_skill(content, who, skill) for skill in known_skills]),
        SheetPart("Feats and features", list(_features(who))),
        SheetPart("Spells", [_spell(who, spell) for spell in spellbook.known_spells(content, who)]),
        SheetPart("Wounds", wounds),
    ]


def _fighting(content: Content, who: Sheet) -> Iterator[Row]:
    armour_class = totals.armour_class(content, who)
    if len(armour_class) > 1:
        working = narration.added(armour_class).removeprefix(" + base ")
        yield "Armour class", f"{total(armour_class)} ({working})"
    else:
        yield "Armour class", str(total(armour_class))
    for save in SAVES:
        yield shown(save), f"{total(totals.check_terms(content, who, save)):+}"
    if spellbook.known_spells(content, who) and (failure := equipment.spell_failure(content, who)):
        yield "Spell failure", f"{failure}%"
    if who.damage_reduction:
        yield "Damage taken off", str(who.damage_reduction)
    yield "Speed", str(who.speed)
    yield "Initiative", f"{who.initiative:+}"
    yield "Phases", ", ".join(map(str, phases.phases(who.speed, who.initiative)))


def _attack(content: Content, who: Sheet, weapon: Weapon) -> Row:
    wielded = wielding.wield(content, who, weapon)
    parts = [f"{wielded.bonus:+} to hit", f"{wielded.damage} damage"]
    if wielded.threat < 20:
        parts.append(f"threat {wielded.threat}-20")
    if volley := wielded.volley:
        penalties = [volley.penalty, *[strike.penalty for strike in volley.further]]
        parts.append(f"{volley.name} at {'/'.join(f'{penalty:+}' for penalty in penalties)}")
    return capitalised(weapon.name), ", ".join(parts)


def _skill(content: Content, who: Sheet, skill: str) -> Row:
    if totals.lacks_training(who, skill):
        return shown(skill), "untrained: it takes a rank to use"
    bonus = total(totals.check_terms(content, who, skill))
    parts = [counted(who.ranks.get(skill, 0), "rank")]
    if skill in who.profession:
        parts.append(f"profession {who.profession[skill]:+}")
    needed = practice.experience_needed(who, skill)
    parts.append(f"experience {who.experience.get(skill, 0)}/{needed}")
    return shown(skill), f"{bonus:+} ({', '.join(parts)})"


def _features(who: Sheet) -> Iterator[Row]:
    for taken in who.feats:
        yield capitalised(taken), feats.feat_of(taken).gives
    for power, uses in who.powers.items():
        if power == "inspire courage" and not features.can_perform(who):
            yield capitalised(power), f"needs {features.COURAGE_RANKS} ranks in Perform"
        else:
            yield capitalised(power), f"{who.uses_left(power)} of {uses} left"
    for feature, words in progression.FEATURE_WORDS.items():
        if who.has_feature(feature) and feature not in who.powers:
            yield capitalised(feature), words
    for enemy in who.enemies:
        yield "Favoured enemy", f"{enemy}, {features.favoured_enemy_bonus(who, enemy):+}"
    if who.class_name == "rogue":
        yield "Sneak attack", f"+{progression.sneak_dice(who.level)} damage"


def _spell(who: Sheet, spell: Spell) -> Row:
    parts = [f"{spellbook.uses_left(who, spell)} of {spell.uses} left"]
    if spell.is_standard:
        parts[0] += f" at level {spell.level}"
    if spell.damage:
        parts.append(f"{spell.damage} damage{' to every foe' if spell.area else ''}")
    elif spell.effect:
        parts.append(spell.effect)
    if spell.save:
        effect = "negates" if spell.save.negates else "halves"
        parts.append(f"{shown(spell.save.name)} {spellbook.save_dc(who, spell)} {effect}")
    return spell.name, ", ".join(parts)


def dice(content: Content, hero: Sheet) -> set[int]:
    """The sides of the dice that a hero rolls."""
    weapons = equipment.carried_weapons(content, hero)
    # Fists are a last resort for one who is armed, and no reason to fetch a die.
    if not weapons or hero.class_name == "monk":
        weapons.append(equipment.fists(hero))
    amounts = [wielding.weapon_damage(content, hero, weapon) for weapon in weapons]
    for spell in spellbook.known_spells(content, hero):
        if amount := spell.damage or spell.healing:
            amounts.append(amount)
    sides = {D20.sides} | {amount.dice.sides for amount in amounts if amount.dice}
    if hero.class_name == "rogue":
        sides.add(progression.sneak_dice(hero.level).sides)
    return sides
