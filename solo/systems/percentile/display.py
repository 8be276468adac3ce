"""A character in words: at a glance, and as a full sheet."""

from solo.model.rolls import total
from solo.rulebook import health
from solo.rulebook.rules import Gauge, Section
from solo.systems.percentile import attacks, hunger, mind
from solo.systems.percentile.gear import Gear, Weapon
from solo.systems.percentile.races import RACES
from solo.systems.percentile.sheet import Sheet
from solo.systems.percentile.skills import BASIC, RANKS
from solo.text.english import capitalised, counted, listed


def gauge(who: Sheet) -> Gauge:
    if who.collapsed:
        return Gauge("", 0, who.max_hp, ("collapsed",))
    conditions = {
        who.bearing.stance: who.bearing.stance != attacks.PLAIN,
        "aiming": who.bearing.aiming,
        "terrified": who.terrified,
        "raging": hunger.raging(who),
        f"hunger -{who.hunger}": who.hunger,
        f"stress {who.stress}": who.stress,
        "distressed": mind.distressed(who),
    }
    return health.gauge(who, conditions)


def sections(who: Sheet, gear: Gear) -> list[Section]:
    characteristics = [
        (name.title(), f"{score}, bonus {who.bonus(name)}" + ", distressed" * who.distressed(name))
        for name, score in who.scores.items()
    ]
    weapons = [(capitalised(w.name), _weapon(who, w, gear)) for w in gear.weapons(who)]
    return [
        Section("Race", [(who.race.title(), RACES[who.race].about)]),
        Section("Characteristics", characteristics),
        Section("Skills", _skills(who)),
        Section("Condition", _condition(who, gear)),
        Section("Weapons", weapons),
    ]


def _skills(who: Sheet) -> list[tuple[str, str]]:
    trained = [skill for skill in sorted(who.skills) if skill not in BASIC or who.rank(skill) > 1]
    rows = [(capitalised(s), f"rank {who.rank(s)}, {RANKS[who.rank(s)]:+}") for s in trained]
    rows.append(("Other basic", f"rank 1, {RANKS[1]:+}"))
    if who.specialisations:
        rows.append(("Specialised in", listed(who.specialisations)))
    return rows


def _condition(who: Sheet, gear: Gear) -> list[tuple[str, str]]:
    rows = [
        ("Wounds", f"{who.wounds}, threshold {who.wound_threshold}"),
        ("Soak", str(gear.soak(who))),
        ("Stress", str(who.stress)),
        ("Corruption", f"{who.corruption}, threshold {who.corruption_threshold}"),
    ]
    if who.mutations:
        rows.append(("Mutations", str(who.mutations)))
    if who.race == "ogre":
        missed = f"{counted(who.meals_behind, 'meal')} missed, -{who.hunger}"
        rows.append(("Hunger", missed if who.hunger else "fed"))
    return rows


def _weapon(who: Sheet, weapon: Weapon, gear: Gear) -> str:
    target = attacks.task(weapon).roll(who, gear).bonus
    return f"target {target}, damage {total(attacks.force(who, weapon))} + degrees"
