"""A character as the player sees them: the health bar and the sheet."""

from collections.abc import Iterator

from solo.model import narration
from solo.model.rolls import total
from solo.rulebook import health
from solo.rulebook.rules import Gauge, Section
from solo.systems.twelve_phases import classes, feats, growth, phases, strikes, totals
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.kit import Kit
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import ABILITIES, SAVES, shown
from solo.systems.twelve_phases.spells import Spell
from solo.systems.twelve_phases.tables import LOCATIONS
from solo.text.english import capitalised, counted

Row = tuple[str, str]


def gauge(who: Sheet) -> Gauge:
    bout = who.bout
    conditions = {
        "raging": who.rage,
        "fatigued": who.fatigued,
        "inspired": bout.courage,
        "prone": bout.prone,
        "disarmed": bout.dropped,
        "reeling": bout.dazed,
        "recovering": bout.recovering_until,
        "off balance": bout.off_balance,
    }
    return health.gauge(who, conditions | {f"{wound} wound": True for wound in who.wounds})


def sections(kit: Kit, who: Sheet) -> list[Section]:
    abilities = [(shown(name), f"{who.score(name)} ({who.modifier(name):+})") for name in ABILITIES]
    known = sorted({*who.ranks, *who.profession, *who.experience})
    title = f"Level {who.level} {who.race} {who.class_name}"
    return [
        Section(f"{title}, {who.alignment}" if who.alignment else title, abilities),
        Section("In a fight", list(_fighting(kit, who))),
        Section("Attacks", [_attack(kit, who, weapon) for weapon in kit.weapons(who)]),
        Section("Skills", [_skill(kit, who, skill) for skill in known]),
        Section("Feats and features", list(_features(who))),
        Section("Spells", [_spell(who, spell) for spell in kit.spells_of(who)]),
        Section("Wounds", [(capitalised(w), LOCATIONS[w].hindrance.value) for w in who.wounds]),
    ]


def _fighting(kit: Kit, who: Sheet) -> Iterator[Row]:
    defence = totals.armour_class(kit, who)
    working = narration.added(defence).removeprefix(" + base ")
    yield "Armour class", f"{total(defence)} ({working})" if defence[1:] else str(total(defence))
    for save in SAVES:
        yield shown(save), f"{total(totals.of_check(kit, who, save)):+}"
    yield "Speed", str(who.speed)
    yield "Initiative", f"{who.initiative:+}"
    yield "Phases", ", ".join(map(str, phases.phases(who.speed, who.initiative)))


def _attack(kit: Kit, who: Sheet, weapon: Weapon) -> Row:
    threat = strikes.threat(who, weapon)
    bonus = total(strikes.attack_terms(kit, who, weapon))
    words = f"{bonus:+} to hit, {strikes.weapon_damage(kit, who, weapon)} damage"
    return capitalised(weapon.name), words + f", threat {threat}-20" * (threat < 20)


def _skill(kit: Kit, who: Sheet, skill: str) -> Row:
    parts = [counted(who.ranks.get(skill, 0), "rank")]
    parts += [f"profession {who.profession[skill]:+}"] if skill in who.profession else []
    parts.append(f"experience {who.experience.get(skill, 0)}/{growth.needed(who, skill)}")
    return shown(skill), f"{total(totals.of_check(kit, who, skill)):+} ({', '.join(parts)})"


def _features(who: Sheet) -> Iterator[Row]:
    for feat in who.feats:
        yield capitalised(feat), feats.FEATS[feats.split(feat)[0]].gives
    for power, uses in classes.powers(who.class_name, who.level).items():
        yield capitalised(power), f"{who.uses_left(power)} of {uses} left"
    for enemy in who.enemies:
        yield "Favoured enemy", f"{enemy}, {who.favour_against(enemy):+}"
    if who.class_name == "rogue":
        yield "Sneak attack", f"+{classes.sneak_dice(who.level)} damage"


def _spell(who: Sheet, spell: Spell) -> Row:
    parts = [f"{spell.left(who)} of {spell.uses} left"]
    parts += [f"{spell.damage} damage"] if spell.damage else []
    parts += [f"heals {spell.healing}"] if spell.healing else []
    if save := spell.save:
        parts.append(
            f"{shown(save.name)} {spell.dc(who)} {'negates' if save.negates else 'halves'}"
        )
    return spell.name, ", ".join(parts)
