"""A character as the player sees it: the gauge and the sheet."""

from collections.abc import Mapping

from solo.model.rolls import total
from solo.rulebook import health
from solo.rulebook.rules import Gauge, Section
from solo.systems.mana_and_size import moves
from solo.systems.mana_and_size.arts import LEVELS, Art
from solo.systems.mana_and_size.gear import Gear, Weapon
from solo.systems.mana_and_size.sheet import RACES, STATS, Sheet
from solo.text.english import capitalised


def gauge(who: Sheet) -> Gauge:
    conditions = {
        f"mana {who.mana}/{who.mana_limit}": who.mana_limit,
        "down": who.down,
        "botched": who.botched,
        "prepared": who.prepared,
    }
    return health.gauge(who, conditions)


def sections(gear: Gear, arts: Mapping[str, Art], who: Sheet) -> list[Section]:
    race = "".join(f" ({name})" for name, size in RACES.items() if size == who.size)
    stats = [(capitalised(name), _stat(who, name)) for name in STATS]
    armour = gear.armour(who)
    worn = "" if armour.label == "armour" else f" ({armour.label})"
    fighting = [
        ("Defence", str(gear.defence(who))),
        ("Armour", f"{armour.value}{worn}" if armour.value else "none"),
        ("Knockdown", f"a hit of {who.knockdown + 1} or more"),
        *[(capitalised(one.name), _weapon(gear, who, one)) for one in gear.weapons(who)],
    ]
    return [
        Section("Stats", [*stats, ("Size", f"{who.size}{race}")]),
        Section("Skills", _rated(who.skills)),
        Section("Meta-skills", _rated(who.meta)),
        Section("Fighting", fighting),
        *[_art(gear, who, name, arts.get(name, Art())) for name in who.arts],
    ]


def _stat(who: Sheet, name: str) -> str:
    bought, used = who.stats[name], who.stat(name)
    return str(used) if used == bought else f"{used} ({bought} before Size)"


def _rated(ratings: Mapping[str, int]) -> list[tuple[str, str]]:
    best_first = sorted(ratings.items(), key=lambda item: -item[1])
    return [(capitalised(name), str(rating)) for name, rating in best_first]


def _weapon(gear: Gear, who: Sheet, weapon: Weapon) -> str:
    strike, naturals = moves.strike(gear, who, weapon), weapon.naturals
    parts = [f"{total(strike.terms):+} to hit", f"{max(1, total(strike.power))} damage"]
    parts += [f"critical on {naturals.critical}-20"] * (naturals.critical < 20)
    parts += [f"criticals x{weapon.multiplier}"] * (weapon.multiplier != 2)
    parts += [f"botch on 2-{naturals.botch}"] * (naturals.botch > 2)
    return ", ".join(parts)


def _art(gear: Gear, who: Sheet, name: str, art: Art) -> Section:
    rows = [
        (
            capitalised(level.name),
            f"difficulty {level.difficulty}, {level.mana} mana{example and f': {example}'}",
        )
        for level, example in zip(LEVELS.values(), art.examples, strict=True)
    ]
    bonus = total(gear.terms(who, "drive", name))
    return Section(f"The Art of {name}, cast at {bonus:+}{', can heal' * art.heals}", rows)
