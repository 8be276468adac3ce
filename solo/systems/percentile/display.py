"""A character as the player sees one: at a glance, and as a sheet."""

from solo.rulebook import health
from solo.rulebook.display import Gauge, SheetPart
from solo.systems.percentile import fear, harm, hunger, purchases
from solo.systems.percentile.content import Content
from solo.systems.percentile.numbers import numbers_of
from solo.systems.percentile.races import RACES, Race
from solo.systems.percentile.sheet import Sheet, Stance
from solo.systems.percentile.skills import BASIC, CHARACTERISTICS, RANKS
from solo.text.english import capitalised, counted, listed


def gauge(who: Sheet) -> Gauge:
    if who.collapsed:
        return Gauge("", 0, who.max_hp, ("collapsed",))
    stance, penalty = who.in_fight.stance, who.hunger
    conditions = {
        stance: stance != Stance.PLAIN,
        "aiming": who.in_fight.aiming,
        "terrified": who.terrified,
        "raging": hunger.raging(who),
        f"hunger -{penalty}": penalty,
        f"stress {who.stress}": who.stress,
        "distressed": fear.distressed(who),
    }
    return health.gauge(who, conditions)


def sheet(content: Content, who: Sheet) -> list[SheetPart]:
    parts = [
        SheetPart("Race", [(who.race.title(), RACES[who.race].about)]),
        SheetPart("Characteristics", _characteristics(who)),
        SheetPart("Skills", _skills(who)),
        SheetPart("Condition", _condition(content, who)),
        SheetPart("Weapons", _weapons(content, who)),
    ]
    if who.is_hero and who.rank:
        rows = [("Stages", str(who.rank)), ("Experience", f"{who.experience} unspent")]
        parts.append(SheetPart("Growth", rows))
    return parts


def _characteristics(who: Sheet) -> list[tuple[str, str]]:
    rows = []
    for characteristic in CHARACTERISTICS:
        value = f"{who.score(characteristic)}, bonus {who.bonus(characteristic)}"
        if advances := who.advances.get(characteristic):
            value += f", raised by {advances * purchases.ADVANCE}"
        if who.distressed(characteristic):
            value += ", distressed"
        rows.append((characteristic.title(), value))
    return rows


def _skills(who: Sheet) -> list[tuple[str, str]]:
    trained = [
        skill for skill in sorted(who.skills) if skill not in BASIC or who.rank_in(skill) > 1
    ]
    rows = [(capitalised(skill), _rank(who.rank_in(skill))) for skill in trained]
    rows.append(("Other basic", _rank(1)))
    if who.specialisations:
        rows.append(("Specialised in", listed(who.specialisations)))
    return rows


def _rank(rank: int) -> str:
    return f"rank {rank}, {RANKS[rank]:+}"


def _condition(content: Content, who: Sheet) -> list[tuple[str, str]]:
    rows = [
        ("Wounds", f"{who.wounds}, threshold {who.wound_threshold}"),
        ("Soak", str(harm.soak(content, who))),
        ("Stress", str(who.stress)),
        ("Corruption", f"{who.corruption}, threshold {who.corruption_threshold}"),
    ]
    if who.mutations:
        rows.append(("Mutations", str(who.mutations)))
    if who.race == Race.OGRE:
        missed = f"{counted(who.meals_behind, 'meal')} missed, -{who.hunger}"
        rows.append(("Hunger", missed if who.hunger else "fed"))
    return rows


def _weapons(content: Content, who: Sheet) -> list[tuple[str, str]]:
    rows = []
    for means in numbers_of(content, who).weapons:
        text = f"target {means.target}, damage {means.power} + degrees"
        rows.append((capitalised(means.weapon.name), text))
    return rows
