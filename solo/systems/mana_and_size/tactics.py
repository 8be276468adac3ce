"""What each action is worth, in hit points, to foes, allies and the careful playtester."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeAlias, TypeVar

from msgspec import Struct

from solo.model.grades import Grade
from solo.model.odds import Trial
from solo.model.world import Fight
from solo.rulebook import sides
from solo.rulebook.combat import Actor
from solo.rulebook.tactics import distinct, standing_foes, wounded_friends
from solo.systems.mana_and_size import gear, harm, hexes, magic, rolls
from solo.systems.mana_and_size.attacks import Attack, Target, each_attack, line_up, usual_weapons
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.gear import Weapon
from solo.systems.mana_and_size.hexes import Hexing
from solo.systems.mana_and_size.magic import Healing
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import DODGE, FIGHTING, GATHERING, STATS, USUAL_STATS, Stat
from solo.systems.mana_and_size.spells import Level, Spell

Plan_co = TypeVar("Plan_co", bound=Attack | Healing | Hexing, covariant=True)

TWO_STEPS = 0.5
"""About what share of a fighter's harm 4 on the dice adds or takes away, criticals included."""
_FOR_PUTTING_OUT = 4
_FOR_KNOCKING_DOWN = 2
_PER_POINT_HEALED = 1.25
"""What a point healed on a badly hurt friend is worth, beside a point dealt."""
_PER_MANA = 0.97
"""What is left of a spell's worth for each point that it costs."""
_MOST_HEALINGS = 3
"""Mana can be gathered without end, so a healer who never gave up could stall a fight."""
_MOST_TARGETS = 3
"""The kinds of foe or friend that are weighed, which keeps a turn quick in a crowd."""
_A_GOOD_GATHERING = 2
"""The mana that a mage hopes for from one turn of gathering."""
_TIE_BREAK = 0.001
"""What a step of time counts for beside a check's odds. A point of mana counts for two steps."""

# What one more is worth to a growing hero, beside one more in a skill that seldom comes up.
_OFTEN_TESTED = 1.5
_TO_HIT = 4.5
_DEFENCE = 4
_DAMAGE = 5
_HIT_POINT = 1.5
_MANA = 2.5


class Weighed(Struct, Generic[Plan_co], frozen=True):
    """An attack, a healing or a hex, with its worth."""

    plan: Plan_co
    worth: float


Spells: TypeAlias = Sequence[Weighed[Attack | Healing]]


def weigh_attack(attack: Attack) -> Weighed[Attack]:
    worth = 0.0
    for target in attack.targets:
        odds = rolls.odds(rolls.needs(target.roll), attack.naturals)
        worth += odds.critical * _hit_worth(attack, target, Grade.CRITICAL)
        worth += (odds.chance - odds.critical) * _hit_worth(attack, target, Grade.SUCCESS)
    if attack.level:
        worth *= _mana_discount(attack.who, attack.level)
    return Weighed(attack, worth)


def weigh_healing(healing: Healing) -> Weighed[Healing]:
    odds = healing.trial().odds()
    worth = 0.0
    for friend in healing.patients:
        worth += odds.critical * _cure_worth(healing, friend, Grade.CRITICAL)
        worth += (odds.chance - odds.critical) * _cure_worth(healing, friend, Grade.SUCCESS)
    return Weighed(healing, worth * _mana_discount(healing.who, healing.spell.level))


def harm_a_round(content: Content, fight: Fight, who: Sheet, foe: Sheet) -> float:
    """The damage to be expected of a fighter's best weapon, or spell that there is mana for."""
    means: list[Weapon | Spell] = [*gear.weapons_of(content.arms, who)]
    means += [spell for spell in magic.attack_spells(who) if magic.can_afford(who, spell.level)]
    return max(_expected_damage(line_up(content, fight, who, one, [foe])) for one in means)


def _expected_damage(attack: Attack) -> float:
    (target,) = attack.targets
    odds = rolls.odds(rolls.needs(target.roll), attack.naturals)
    critical = odds.critical * attack.damage_to(target, Grade.CRITICAL)
    return critical + (odds.chance - odds.critical) * attack.damage_to(target, Grade.SUCCESS)


class Race:
    """How fast each side is putting the other out, which is what a condition changes.

    Slowing the foes by a share buys that share of a round of one's own side's harm. So a lone
    mage does not stun a lone foe, which would only trade turns.
    """

    def __init__(self, content: Content, actor: Actor[Sheet]) -> None:
        world, fight, who = actor.world, actor.fight, actor.who
        self._foes = standing_foes(world, who)
        self._friends = standing_foes(world, self._foes[0])
        self._ours = sum(harm_a_round(content, fight, one, self._foes[0]) for one in self._friends)
        self._threats = {foe.id: harm_a_round(content, fight, foe, who) for foe in self._foes}

    def weigh(self, hexing: Hexing) -> Weighed[Hexing]:
        worth = 0.0
        for target, roll in hexing.targets:
            if not target.situation.has(hexing.hex.condition):
                chance = rolls.odds(rolls.needs(roll), rolls.USUAL).chance
                worth += chance * self._gain(hexing, target)
        return Weighed(hexing, worth * _mana_discount(hexing.who, hexing.spell.level))

    def _gain(self, hexing: Hexing, target: Sheet) -> float:
        if hexing.hex.is_ward:
            rounds = min(hexing.rounds, sum(foe.hp for foe in self._foes) / self._ours)
            return rounds * TWO_STEPS * self._ours / len(self._friends)
        rounds = min(hexing.rounds, target.hp / self._ours)
        its_round = self._ours * self._threats[target.id] / sum(self._threats.values())
        match hexing.hex.condition:
            case "stunned":
                return 0 if target.down or target.botched else rounds * its_round
            case "hindered":
                return rounds * TWO_STEPS * its_round
            case "exposed":
                # Blows go to one foe at a time, and easier ones finish it the sooner.
                rounds = min(rounds, target.hp / (self._ours * (1 + TWO_STEPS)))
                return rounds * TWO_STEPS * self._ours / len(hexing.targets)
            case _:
                return min(rounds * harm.AILING, target.hp)


def _hit_worth(attack: Attack, target: Target, grade: Grade) -> int:
    foe = target.who
    dealt = attack.damage_to(target, grade)
    if dealt >= foe.hp:
        return foe.hp + _FOR_PUTTING_OUT
    if harm.knocks_down(foe, dealt):
        return dealt + _FOR_KNOCKING_DOWN
    return dealt


def _cure_worth(healing: Healing, friend: Sheet, grade: Grade) -> float:
    if not friend.badly_hurt or healing.who.healings >= _MOST_HEALINGS:
        return 0
    return min(healing.amount(grade), friend.max_hp - friend.hp) * _PER_POINT_HEALED


def _mana_discount(who: Sheet, level: Level) -> float:
    return _PER_MANA ** magic.cost(who, level)


def best_weapon_attacks(content: Content, actor: Actor[Sheet]) -> list[Weighed[Attack]]:
    """The best weapon against each of a few foes, best first."""
    weapons = gear.weapons_of(content.arms, actor.who)
    return _best_first(
        _best(
            weigh_attack(line_up(content, actor.fight, actor.who, weapon, [foe]))
            for weapon in weapons
        )
        for foe in _weakest(_opponents(actor))
    )


def best_spell_attacks(content: Content, actor: Actor[Sheet]) -> list[Weighed[Attack]]:
    """Each spell at its best target, best first, whether or not there is yet the mana for it."""
    found = []
    for spell in _within_limit(actor.who, magic.attack_spells(actor.who)):
        foes = _in_reach(actor) if spell.level.grand else _weakest(_opponents(actor))
        attacks = each_attack(content, actor.fight, actor.who, spell, foes)
        found.append(_best(map(weigh_attack, attacks)))
    return _best_first(found)


def spells_in_view(content: Content, actor: Actor[Sheet]) -> Spells:
    """Those that gathering or preparing might lead to."""
    return [*best_spell_attacks(content, actor), *best_healings(content, actor)]


def best_hexes(content: Content, actor: Actor[Sheet]) -> list[Weighed[Hexing]]:
    """Each hex that there is mana for, on a few of those whom it could be laid on."""
    hexings = []
    for spell in hexes.castable(actor.who):
        if magic.art_of(content, spell.art).hex.is_ward:
            side = hexes.side_for(content, actor, spell)
        else:
            side = _in_reach(actor) if hexes.is_wide(spell) else _weakest(_opponents(actor))
        hexings += hexes.each_hexing(content, actor, spell, side)
    if not hexings:
        return []
    return _best_first(map(Race(content, actor).weigh, hexings))


def _opponents(actor: Actor[Sheet]) -> list[Sheet]:
    return sides.targets(actor.who, standing_foes(actor.world, actor.who))


def _in_reach(actor: Actor[Sheet]) -> list[Sheet]:
    """Those whom a spell on a whole side catches. One who is covered or stays back is spared."""
    standing = standing_foes(actor.world, actor.who)
    return sides.within_reach(standing) if actor.who.side == "foes" else standing


def best_healings(content: Content, actor: Actor[Sheet]) -> list[Weighed[Healing]]:
    """Each healing spell on its best patient, best first, with or without the mana for it."""
    who = actor.who
    found = []
    for spell in _within_limit(who, magic.healing_spells(content, who)):
        if hurt := _targets(spell, wounded_friends(actor.world, who)):
            found.append(_best(map(weigh_healing, magic.each_healing(content, who, spell, hurt))))
    return _best_first(found)


def _within_limit(who: Sheet, spells: Iterable[Spell]) -> list[Spell]:
    """The spells that a mage could pay for with full mana and a round of preparation."""
    return [
        spell for spell in spells if spell.level.mana - magic.SAVED_BY_A_ROUND <= who.mana_limit
    ]


def _targets(spell: Spell, side: list[Sheet]) -> list[Sheet]:
    return side if spell.level.grand else _weakest(side)


def _weakest(side: Iterable[Sheet]) -> list[Sheet]:
    return distinct(side)[:_MOST_TARGETS]


def _best(plans: Iterable[Weighed[Plan_co]]) -> Weighed[Plan_co]:
    return max(plans, key=lambda weighed: weighed.worth)


def _best_first(plans: Iterable[Weighed[Plan_co]]) -> list[Weighed[Plan_co]]:
    return sorted(plans, key=lambda weighed: weighed.worth, reverse=True)


def gathering_worth(who: Sheet, gathering: Trial, spells: Spells) -> float:
    hoped_for = min(who.mana + _A_GOOD_GATHERING, who.mana_limit)
    return gathering.odds().chance * _worth_next_turn(spells, hoped_for)


def preparing_worth(who: Sheet, spells: Spells) -> float:
    return _worth_next_turn(spells, who.mana + magic.SAVED_BY_A_ROUND)


def _worth_next_turn(spells: Spells, mana: int) -> float:
    """Half the worth of the best spell that this mana would pay for, since it takes two turns."""
    worths = [spell.worth for spell in spells if spell.plan.mana_needed <= mana]
    return max(worths, default=0) / 2


def growth_gains(content: Content, hero: Sheet) -> dict[str, float]:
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


def pace_worth(chance: float, steps: int, mana: int) -> float:
    """The worth of taking time over a check: its odds, with mana and time to break a tie."""
    return chance - _TIE_BREAK * (steps + 2 * mana)
