"""What a fighter can do with an action: a short menu, and the way to everything else."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from solo.model.events import note
from solo.model.options import Option, best, best_first, worth_of
from solo.model.play import Play
from solo.model.world import Turn, World
from solo.rulebook import tactics
from solo.rulebook.amounts import Amount
from solo.rulebook.menus import MORE, decide, shortened
from solo.systems.twelve_phases import blows, casting, classes, powers, strikes
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.kit import Kit
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spells import Spell
from solo.systems.twelve_phases.strikes import Strike
from solo.text.english import capitalised

_TARGETS = 2
_LINES = 4
_FELLING = 4
"""What putting a foe out is worth beyond the damage, in hit points."""


class Moves:
    """One fighter's options at one moment. Their worth is in hit points."""

    def __init__(self, kit: Kit, world: World[Sheet], turn: Turn, who: Sheet) -> None:
        self._kit, self._world, self._turn, self._who = kit, world, turn, who
        self._foes = tactics.standing_foes(world, who)
        self._weapons = _ready_weapons(kit, who)
        self._spells = [s for s in kit.spells_of(who) if s.left(who) and self._targets_of(s)]

    def menu(self) -> list[Option]:
        """The best attack, whatever is rare or urgent, and as much else as a short menu holds."""
        who, targets = self._who, tactics.distinct(self._foes)[:_TARGETS]
        (strike, lead), *others = sorted(
            map(self._best_attack, targets), key=_promise, reverse=True
        )
        plain = [self._attack(strike)] if who.is_hero else []
        attacks = [lead, *plain, *[option for _, option in others]]
        harms = self._best_castings([spell for spell in self._spells if spell.damage], targets)
        special = self._best_castings([spell for spell in self._spells if spell.healing], [])[:1]
        if strikes.may_smite(who, strike.weapon):
            special.append(best(self._ways(replace(strike, smite=True))))
        special += self._powers(worth_of(best([lead, *harms, *special])), worth_of(lead))
        special += map(self._pick_up, who.bout.dropped)
        options = [*attacks, *harms, *special]
        if not who.is_hero:
            return options
        options = shortened(options, [lead, *harms[:1], *special], _LINES)
        if self._weapons[1:] or self._foes[1:] or self._spells or who.has("power attack"):
            options.append(Option(MORE, "Another weapon, spell or target...", self._other))
        return options

    def _act(self, deed: Callable[..., Play[None]], *arguments: object) -> Play[None]:
        self._turn.actions -= 1
        return deed(*arguments)

    def _strike(self, weapon: Weapon, target: Sheet) -> Strike:
        return strikes.line_up(self._kit, self._world, self._who, weapon, target)

    def _best_attack(self, target: Sheet) -> tuple[Strike, Option]:
        """The plain strike of the weapon that does most to a foe, and the best way to make it."""
        each = [self._strike(weapon, target) for weapon in self._weapons]
        return max([(strike, best(self._ways(strike))) for strike in each], key=_promise)

    def _ways(self, strike: Strike) -> list[Option]:
        """A strike rolled at each degree of power attack, and unrolled at the most that hits."""
        most = strikes.most_power(self._who, strike.weapon)
        ways = [replace(strike, power=power) for power in range(most + 1)]
        if number := strikes.may_take(self._who, strike.weapon):
            needs = strikes.attack_roll(self._world, strike).needs
            if needs is not None and needs <= number:
                ways.append(replace(strike, taking=number, power=min(most, number - needs)))
        return [self._attack(way) for way in ways]

    def _attack(self, strike: Strike) -> Option:
        kit, world, target = self._kit, self._world, strike.target
        attempt = strikes.attack_trial(world, strike)
        damage = strikes.damage(kit, strike)
        shown, mean = str(damage), damage.mean
        if sneak := strikes.sneak_attack(world, strike):
            shown, mean = f"{shown} and sneak {sneak}", mean + Amount(sneak).mean
        manner = [f"take {strike.taking}"] * bool(strike.taking) + ["smite"] * strike.smite
        manner += [f"power attack {strike.power}"] * bool(strike.power)
        how = ", ".join(manner)
        key = f"attack {target.id}: {strike.weapon.name}, {_manner_key(strike)}"
        label = f"{capitalised(how)} on" if how else "Attack"
        worth = attempt.odds().chance * _harm(mean, target)
        action = partial(self._act, blows.attack, kit, world, strike)
        detail = f"{strike.weapon.name} {shown},"
        return Option(key, f"{label} {target.name}", action, detail, attempt, "to hit", worth)

    def _targets_of(self, spell: Spell) -> list[Sheet]:
        if spell.healing:
            return casting.patients(self._world, self._who)
        return self._foes if spell.damage else []

    def _best_castings(self, spells: list[Spell], foes: list[Sheet]) -> list[Option]:
        """Each spell on its best target, the best spell first."""
        each = [best(self._castings(spell, foes)) for spell in spells]
        return best_first(each)

    def _castings(self, spell: Spell, foes: list[Sheet]) -> list[Option]:
        targets = self._targets_of(spell) if spell.healing else foes
        return [self._cast(spell, target) for target in targets]

    def _cast(self, spell: Spell, target: Sheet) -> Option:
        who = self._who
        key = f"cast {spell.key}: {target.id}"
        label = f"Cast {spell.name} on {'yourself' if target is who else target.name}"
        action = partial(self._act, casting.cast, self._kit, who, spell, target)
        left = f"{spell.left(who)} left"
        if healing := spell.healing:
            urgency = 2 if target.badly_hurt else 0.2
            worth = urgency * min(healing.mean, target.max_hp - target.hp)
            return Option(key, label, action, f"heals {healing}, {left}", worth=worth)
        assert spell.damage
        attempt, mean = casting.spell_trial(self._kit, who, spell, target), spell.damage.mean
        chance = attempt.odds().chance
        if_saved = 0 if spell.save and spell.save.negates else _harm(mean / 2, target)
        worth = chance * _harm(mean, target) + (1 - chance) * if_saved
        goal = "to beat the save" if spell.save else "to hit"
        return Option(key, label, action, f"{spell.damage}, {left},", attempt, goal, worth)

    def _powers(self, best_so_far: float, attack: float) -> Iterator[Option]:
        who, world = self._who, self._world
        assert world.fight
        if powers.may_rage(who):
            # It costs no action, so it comes before the best one, unless the fight is nearly won.
            worth = best_so_far + 1 if sum(foe.hp for foe in self._foes) > attack else 0
            detail = f"costs no action, {who.uses_left('rage')} left"
            yield Option(
                "rage", "Rage", partial(powers.rage, world.fight, who), detail, worth=worth
            )
        if powers.may_inspire(who):
            # The bonus counts on every blow that it will take to fell the foes.
            bonus = classes.courage_bonus(who.level)
            worth = bonus * sum(foe.hp for foe in self._foes) / 4
            detail = f"+{bonus} to hit and damage, {who.uses_left('inspire courage')} left"
            action = partial(self._act, powers.inspire, world, who)
            yield Option("inspire", "Inspire courage", action, detail, worth=worth)

    def _pick_up(self, name: str) -> Option:
        kit, who = self._kit, self._who
        lost = [weapon for weapon in kit.armoury.weapons_of(who) if weapon.name == name]
        had, has = (
            max([strikes.weapon_damage(kit, who, one).mean for one in weapons], default=0)
            for weapons in (lost, kit.weapons(who))
        )
        # The better weapon pays for the lost action over the next few.
        action = partial(self._act, _pick_up, who, name)
        return Option(f"pick up {name}", f"Pick up the {name}", action, worth=3 * (had - has))

    def _other(self) -> Play[None]:
        who = self._who
        means = [
            Option(f"weapon {one.name}", capitalised(one.name), one, self._damage_of(one))
            for one in self._weapons
        ]
        means += [
            Option(f"spell {one.key}", one.name, one, f"{one.left(who)} left")
            for one in self._spells
        ]
        chosen = (yield from decide(who, "With what?", means)).value
        if isinstance(chosen, Spell):
            option = yield from decide(who, "On whom?", self._castings(chosen, self._foes))
        else:
            option = yield from self._any_attack(chosen)
        yield from option.value()

    def _damage_of(self, weapon: Weapon) -> str:
        return str(strikes.weapon_damage(self._kit, self._who, weapon))

    def _any_attack(self, weapon: Weapon) -> Play[Option]:
        who = self._who
        each = [self._strike(weapon, foe) for foe in self._foes]
        targets = [replace(self._attack(one), label=one.target.name, value=one) for one in each]
        strike = (yield from decide(who, "At whom?", targets)).value
        ways = self._ways(strike)
        if strikes.may_smite(who, weapon):
            ways += self._ways(replace(strike, smite=True))
        return (yield from decide(who, "How?", ways))


def _ready_weapons(kit: Kit, who: Sheet) -> list[Weapon]:
    *weapons, fists = kit.weapons(who)
    if who.bout.moved:
        # Drawing another weapon takes the move, and so does loading one.
        weapons = [one for one in weapons if one == kit.in_hand(who) and not one.loaded]
    # Where the author has stated a weapon's damage, a strong foe does not punch instead.
    if weapons and who.stated_damage and not (who.is_hero or who.natural_weapon):
        return weapons
    return [*weapons, fists]


def _manner_key(strike: Strike) -> str:
    return f"{strike.taking or 0} {strike.power} {int(strike.smite)}"


def _promise(attack: tuple[Strike, Option]) -> float:
    return worth_of(attack[1])


def _harm(damage: float, target: Sheet) -> float:
    """Damage past a foe's hit points counts a little, since it makes felling them surer."""
    share = min(1, damage / target.hp)
    return share * (target.hp + _FELLING) + damage / 10


def _pick_up(who: Sheet, name: str) -> Play[None]:
    who.bout.dropped.remove(name)
    who.bout.wielding = name
    yield note("{0} {0:pick/picks} up the {1}.", who, name)
