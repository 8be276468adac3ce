"""A character as the player sees one: at a glance, and as a sheet."""

from collections.abc import Mapping

from solo.model.rolls import total
from solo.rulebook import health
from solo.rulebook.display import Gauge, SheetPart
from solo.systems.mana_and_size import gear, hexes, magic, numbers, targets
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.gear import BOTCH, CRITICAL, DOUBLE, Weapon
from solo.systems.mana_and_size.races import race_of
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import Stat, best_first
from solo.systems.mana_and_size.spells import LEVELS
from solo.text.english import capitalised, qualified


def gauge(who: Sheet) -> Gauge:
    mana_limit = who.mana_limit
    conditions = {
        f"mana {who.mana}/{mana_limit}": mana_limit,
        "down": who.down,
        "botched": who.botched,
        "prepared": who.prepared,
    }
    if who.aid:
        conditions[f"next check {who.aid.value:+}"] = True
    return health.gauge(who, conditions)


def sheet(content: Content, who: Sheet) -> list[SheetPart]:
    stats = [(capitalised(stat), _stat(who, stat)) for stat in Stat]
    size = qualified(str(who.size), race_of(who.size) or "")
    return [
        SheetPart("Stats", [*stats, ("Size", size)]),
        SheetPart("Skills", _rated(who.skills)),
        SheetPart("Meta-skills", _rated(who.meta)),
        SheetPart("Fighting", _fighting(content, who)),
        *[_art(content, who, name) for name in who.arts],
        *_free_form(who),
        *_growth(who),
    ]


def _free_form(who: Sheet) -> list[SheetPart]:
    if not (who.arts and who.mana_limit):
        return []
    rows = [("Type", f"cast {who.arts[0]} minor, and what you want, at a menu of the story")]
    if who.aid:
        rows.append(("Next check", f"{who.aid.value:+} from {who.aid.label}"))
    return [SheetPart("Any other spell", rows)]


def _growth(who: Sheet) -> list[SheetPart]:
    if not who.rank:
        return []
    return [SheetPart("Growth", [("Stages", str(who.rank)), ("Points kept", str(who.points))])]


def gains(content: Content, before: Sheet, after: Sheet) -> list[str]:
    """What follows from a rise in a stat or a skill: "defence 19"."""
    had = _figures(content, before)
    return [figure for figure in _figures(content, after) if figure not in had]


def _figures(content: Content, who: Sheet) -> list[str]:
    figures = [f"{who.max_hp} hit points", f"defence {_defence(content, who)}"]
    weapon = numbers.usual_weapons(content, who)[0]
    figures.append(f"{weapon.name} {total(numbers.attack_terms(content, who, weapon)):+}")
    figures.append(f"{max(1, total(numbers.damage_terms(who, weapon)))} damage")
    figures.append(f"{who.mana_limit} mana")
    for art in who.arts:
        figures.append(f"{art} spells {total(magic.casting_terms(content, who, art)):+}")
    return figures


def _defence(content: Content, who: Sheet) -> int:
    return targets.defence(who, numbers.standing_defence(content, who))


def uses_of(content: Content, name: str) -> str:
    """A few things that an Art can do."""
    art = content.arts[name]
    _trivial, minor, major, *_grand = art.examples
    uses = [example for example in (minor, major) if example]
    if art.heals:
        uses.append("heal wounds")
    return ", ".join(uses)


def _stat(who: Sheet, stat: Stat) -> str:
    bought = who.stats[stat]
    used = who.stat(stat)
    return str(used) if used == bought else f"{used} ({bought} before Size)"


def _rated(ratings: Mapping[str, int]) -> list[tuple[str, str]]:
    return [(capitalised(name), str(ratings[name])) for name in best_first(ratings)]


def _fighting(content: Content, who: Sheet) -> list[tuple[str, str]]:
    rows = [
        ("Defence", str(_defence(content, who))),
        ("Armour", _armour(content, who)),
        ("Knockdown", f"a hit of {who.knockdown + 1} or more"),
    ]
    for weapon in gear.weapons_of(content.arms, who):
        rows.append((capitalised(weapon.name), _weapon(content, who, weapon)))
    return rows


def _armour(content: Content, who: Sheet) -> str:
    armour = gear.armour_of(content.arms, who)
    if not armour.value:
        return "none"
    if armour.label == "armour":
        return str(armour.value)
    return f"{armour.value} ({armour.label})"


def _weapon(content: Content, who: Sheet, weapon: Weapon) -> str:
    to_hit = total(numbers.attack_terms(content, who, weapon))
    damage = max(1, total(numbers.damage_terms(who, weapon)))
    parts = [f"{to_hit:+} to hit", f"{damage} damage"]
    if weapon.critical < CRITICAL:
        parts.append(f"critical on a hit with {weapon.critical}-{CRITICAL}")
    if weapon.multiplier != DOUBLE:
        parts.append(f"criticals x{weapon.multiplier}")
    if weapon.botch > BOTCH:
        parts.append(f"botch on {BOTCH}-{weapon.botch}")
    return ", ".join(parts)


def _art(content: Content, who: Sheet, name: str) -> SheetPart:
    art = magic.art_of(content, name)
    title = f"The Art of {name}, cast at {total(magic.casting_terms(content, who, name)):+}"
    if art.heals:
        title += ", can heal"
    rows = []
    for level, example in zip(LEVELS.values(), art.examples, strict=True):
        text = f"difficulty {level.difficulty}, {level.mana} mana"
        if example:
            text += f": {example}"
        rows.append((capitalised(level.name), text))
    rows.append((capitalised(hexes.verb(art.hex)), hexes.effect(art.hex)))
    return SheetPart(title, rows)
