"""What each action is worth, in hit points, to foes, allies and the careful playtester."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Generic, TypeAlias, TypeVar

from msgspec import Struct

from solo.model.grades import Grade
from solo.model.odds import Trial
from solo.model.world import Fight
from solo.rulebook import sides
from solo.rulebook.tactics import distinct, standing_foes, wounded_friends
from solo.systems.mana_and_size import harm, hexes, magic
from solo.systems.mana_and_size.attacks import Attack, each_attack, line_up
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.fighter import Fighter
from solo.systems.mana_and_size.hexes import Hexing
from solo.systems.mana_and_size.magic import Healing
from solo.systems.mana_and_size.numbers import Means, Numbers, numbers_of
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.spells import Level, Spell
from solo.systems.mana_and_size.targets import Protection, Target, as_target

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


class _Prospect(Struct, frozen=True):
    """What a weapon or a spell may do to one target."""

    critical_chance: float
    critical_damage: int
    ordinary_chance: float
    ordinary_damage: int

    @property
    def mean_damage(self) -> float:
        critical = self.critical_chance * self.critical_damage
        return critical + self.ordinary_chance * self.ordinary_damage


class Weighed(Struct, Generic[Plan_co], frozen=True):
    """An attack, a healing or a hex, with its worth."""

    plan: Plan_co
    worth: float


Spells: TypeAlias = Sequence[Weighed[Attack | Healing]]

_WORTH = attrgetter("worth")


def weigh_attack(attack: Attack) -> Weighed[Attack]:
    means = attack.means
    worth = 0.0
    for target in attack.targets:
        prospect = _prospect(means, target.protection)
        worth += prospect.critical_chance * _hit_worth(target, prospect.critical_damage)
        worth += prospect.ordinary_chance * _hit_worth(target, prospect.ordinary_damage)
    if means.level:
        worth *= _mana_discount(attack.who, means.level)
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
    protection = as_target(content, fight, who, foe).protection
    by_level = _most_damage(numbers_of(content, who), protection)
    most = by_level[None]
    for level, damage in by_level.items():
        if level and damage > most and magic.can_afford(who, level):
            most = damage
    return most


@lru_cache(maxsize=1024)
def _most_damage(numbers: Numbers, protection: Protection) -> Mapping[Level | None, float]:
    """To be expected of the best spell of each level, and under None of the best weapon."""
    found: dict[Level | None, float] = {}
    for means in numbers.means:
        damage = _prospect(means, protection).mean_damage
        found[means.level] = max(damage, found.get(means.level, 0))
    return found


@lru_cache(maxsize=4096)
def _prospect(means: Means, protection: Protection) -> _Prospect:
    odds = protection.odds(means)
    return _Prospect(
        critical_chance=odds.critical,
        critical_damage=protection.damage(means, means.multiplier),
        ordinary_chance=odds.chance - odds.critical,
        ordinary_damage=protection.damage(means),
    )


class Attrition:
    """How fast each side is putting the other out, which is what a condition changes.

    Slowing the foes by a share buys that share of a round of one's own side's harm. So a lone
    mage does not stun a lone foe, which would only trade turns.
    """

    def __init__(self, fighter: Fighter) -> None:
        content, fight, who = fighter.content, fighter.actor.fight, fighter.who
        self._foes = fighter.foes
        self._friends = standing_foes(fighter.world, self._foes[0])
        self._ours = sum(harm_a_round(content, fight, one, self._foes[0]) for one in self._friends)
        self._threats = {foe.id: harm_a_round(content, fight, foe, who) for foe in self._foes}

    def weigh(self, hexing: Hexing) -> Weighed[Hexing]:
        worth = 0.0
        for target, roll in hexing.targets:
            if not target.situation.has(hexing.hex.condition):
                worth += hexes.chance(roll) * self._gain(hexing, target)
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


def _hit_worth(target: Target, dealt: int) -> int:
    if dealt >= target.who.hp:
        return target.who.hp + _FOR_PUTTING_OUT
    if target.is_knocked_down_by(dealt):
        return dealt + _FOR_KNOCKING_DOWN
    return dealt


def _cure_worth(healing: Healing, friend: Sheet, grade: Grade) -> float:
    if not friend.badly_hurt or healing.who.healings >= _MOST_HEALINGS:
        return 0
    return min(healing.amount(grade), friend.max_hp - friend.hp) * _PER_POINT_HEALED


def _mana_discount(who: Sheet, level: Level) -> float:
    return _PER_MANA ** magic.cost(who, level)


def best_weapon_attack(fighter: Fighter) -> Weighed[Attack]:
    weighed = [
        weigh_attack(line_up(fighter, weapon, foe))
        for foe in _likely_targets(fighter)
        for weapon in fighter.numbers.weapons
    ]
    return _best(weighed)


def best_spell_attacks(fighter: Fighter) -> list[Weighed[Attack]]:
    """Each spell at its best target, best first, whether or not there is yet the mana for it."""
    likely = _likely_targets(fighter)
    found = []
    for spell in _within_limit(fighter.who, fighter.numbers.spells):
        foes = _in_reach(fighter) if spell.level.grand else likely
        attacks = each_attack(fighter, fighter.numbers.spells[spell], foes)
        found.append(_best(map(weigh_attack, attacks)))
    return _best_first(found)


def best_healings(fighter: Fighter) -> list[Weighed[Healing]]:
    """Each healing spell on its best patient, best first, with or without the mana for it."""
    content, who = fighter.content, fighter.who
    spells = magic.healing_spells(content, who)
    if not spells or not (hurt := wounded_friends(fighter.world, who)):
        return []
    found = []
    for spell in _within_limit(who, spells):
        patients = hurt if spell.level.grand else _weakest(hurt)
        found.append(_best(map(weigh_healing, magic.each_healing(content, who, spell, patients))))
    return _best_first(found)


def spells_in_view(fighter: Fighter) -> Spells:
    """Those that gathering or preparing might lead to, which bear only on their worth."""
    if fighter.actor.blind:
        return ()
    return [*best_spell_attacks(fighter), *best_healings(fighter)]


def best_hex(fighter: Fighter) -> Weighed[Hexing] | None:
    """Of those that there is mana for, on a few of those whom each could be laid on."""
    hexings = []
    for spell in hexes.castable(fighter):
        if hexes.hex_of(fighter, spell).is_ward:
            side = hexes.side_for(fighter, spell)
        else:
            side = _in_reach(fighter) if hexes.is_wide(spell) else _likely_targets(fighter)
        hexings += hexes.each_hexing(fighter, spell, side)
    return _best(map(Attrition(fighter).weigh, hexings)) if hexings else None


def _likely_targets(fighter: Fighter) -> list[Sheet]:
    return _weakest(sides.targets(fighter.who, fighter.foes))


def _in_reach(fighter: Fighter) -> list[Sheet]:
    """Those whom a spell on a whole side catches. One who is covered or stays back is spared."""
    return sides.within_reach(fighter.foes) if fighter.who.side == "foes" else fighter.foes


def _within_limit(who: Sheet, spells: Iterable[Spell]) -> list[Spell]:
    """The spells that a mage could pay for with full mana and a round of preparation."""
    most = who.mana_limit + magic.SAVED_BY_A_ROUND
    return [spell for spell in spells if spell.level.mana <= most]


def _weakest(side: list[Sheet]) -> list[Sheet]:
    return distinct(side)[:_MOST_TARGETS] if len(side) > 1 else side


def _best(plans: Iterable[Weighed[Plan_co]]) -> Weighed[Plan_co]:
    return max(plans, key=_WORTH)


def _best_first(plans: Iterable[Weighed[Plan_co]]) -> list[Weighed[Plan_co]]:
    return sorted(plans, key=_WORTH, reverse=True)


def gathering_worth(who: Sheet, gathering: Trial, spells: Spells) -> float:
    hoped_for = min(who.mana + _A_GOOD_GATHERING, who.mana_limit)
    return gathering.odds().chance * _worth_next_turn(spells, hoped_for)


def preparing_worth(who: Sheet, spells: Spells) -> float:
    return _worth_next_turn(spells, who.mana + magic.SAVED_BY_A_ROUND)


def _worth_next_turn(spells: Spells, mana: int) -> float:
    """Half the worth of the best spell that this mana would pay for, since it takes two turns."""
    worths = [spell.worth for spell in spells if spell.plan.mana_needed <= mana]
    return max(worths, default=0) / 2
