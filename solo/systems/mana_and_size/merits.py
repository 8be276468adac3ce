"""How much good each purchase would do a growing hero, which orders the suggestions."""

from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.numbers import usual_weapons
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import DODGE, FIGHTING, GATHERING, STATS, USUAL_STATS, Stat

# What one more is worth to a growing hero, beside one more in a skill that seldom comes up.
_OFTEN_TESTED = 1.5
_TO_HIT = 4.5
_DEFENCE = 4
_DAMAGE = 5
_HIT_POINT = 1.5
_MANA = 2.5


def of_one_more(content: Content, hero: Sheet) -> dict[str, float]:
    """What one more would do for a hero in each stat, and in each skill that is of use."""
    gains: dict[str, float] = dict.fromkeys([*STATS, *hero.skills, DODGE], 0)

    def add(gain: float, *names: str) -> None:
        for name in names:
            gains[name] = gains.get(name, 0) + gain

    for skill in hero.skills:
        add(1, skill)
        if skill in USUAL_STATS and skill not in (*FIGHTING, GATHERING):
            add(_OFTEN_TESTED, skill)
            add(1, USUAL_STATS[skill])
    add(_DEFENCE, DODGE, Stat.AGILITY)
    add(_HIT_POINT, Stat.STRENGTH, Stat.DRIVE)
    weapon = usual_weapons(content, hero)[0]
    art = max(hero.arts, key=hero.skill, default="")
    if art and hero.mana_limit and hero.skill(art) >= hero.skill(weapon.skill):
        add(_TO_HIT, art, Stat.DRIVE)
        add(_MANA, GATHERING, Stat.DRIVE)
    else:
        add(_TO_HIT, weapon.skill, Stat.AGILITY)
        add(_DAMAGE, Stat.STRENGTH)
    return gains
