"""Fights: the order of turns, and the four things that a turn can be."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from solo.dice.notation import Dice
from solo.model.events import Lesson, note
from solo.model.odds import trial
from solo.model.options import Option
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import Fight, Turn, World
from solo.rulebook import rules
from solo.rulebook.menus import MORE, decide
from solo.rulebook.tactics import by_initiative, standing_foes
from solo.systems.percentile import hunger, mind
from solo.systems.percentile.attacks import AIM, PLAIN, STANCES, Attack, line_up, strike
from solo.systems.percentile.gear import Gear
from solo.systems.percentile.sheet import Bearing, Sheet
from solo.text.english import capitalised
from solo.text.names import key

_LESSON = Lesson(
    "All out is +20 and guarded is -10, both to your attack and to attacks on you until your "
    "next turn."
)
_CLEAR_GAIN = 1.2
"""How much better than a plain attack another turn must look before a fighter prefers it."""
_BACKGROUND_RISK = 1.0
"""Damage a turn that is reckoned on in any stance, so that nobody cowers from a feeble foe."""


class Combat:
    spend = staticmethod(rules.one_action)
    close_turn = staticmethod(rules.nothing)

    def __init__(self, gear: Gear) -> None:
        self._gear = gear
        self.terms: Mapping[str, Callable[[str], object]] = {}

    def begin(self, world: World[Sheet], fight: Fight, arrivals: Sequence[Sheet]) -> Play[None]:
        yield from hunger.eat_what_is_owed(world)
        party = [who for who in world.party if not who.out]
        for who in party:
            yield from self._face_foes(world, who)
        for who in arrivals:
            yield from _roll_initiative(who)
        # Foes pair off against the party, starting with the hero, so as not to mob one of them.
        for index, foe in enumerate(world.foes_of(world.hero) if party else ()):
            foe.bearing.quarry = foe.bearing.quarry or party[index % len(party)].id

    def schedule(self, world: World[Sheet], fight: Fight) -> list[Turn]:
        return [Turn(who.id) for who in by_initiative(world, lambda who: who.bearing.initiative)]

    def open_turn(self, world: World[Sheet], turn: Turn, who: Sheet) -> Play[None]:
        who.bearing.stance = PLAIN
        if who.missed_meals:
            yield from hunger.eat_what_is_owed(world)
        if who.terrified:
            who.terrified, turn.actions = False, 0
            yield note("{0} {0:lose/loses} the turn to terror.", who, style="bad")
        elif who.is_hero:
            yield _LESSON

    def actions(self, world: World[Sheet], turn: Turn, who: Sheet) -> list[Option]:
        # An ogre who has collapsed is out, whatever their wounds.
        foes = [foe for foe in standing_foes(world, who) if not foe.collapsed]
        quarry = min(foes, key=lambda foe: (foe.id != who.bearing.quarry, foe.hp))
        attack = self._favoured(world, who, quarry)
        options = self._stances(world, turn, attack)
        if not who.bearing.aiming:
            # The aimed attack takes two turns in all.
            worth = attack.mean_damage(AIM.value) / 2 / self._risk(world, attack)(0) / _CLEAR_GAIN
            detail = f"{AIM.value:+} on your next attack"
            options.append(Option("aim", "Aim", partial(_aim, turn, who), detail, worth=worth))
        choices = ["target"] * (len(foes) > 1) + ["weapon"] * (len(self._gear.weapons(who)) > 1)
        if choices:
            label, action = f"Another {' or '.join(choices)}...", self._another
            options.append(Option(MORE, label, partial(action, world, turn, who), worth=-1))
        return options

    def end(self, world: World[Sheet]) -> None:
        for who in world.everyone:
            who.bearing = Bearing()

    def _face_foes(self, world: World[Sheet], who: Sheet) -> Play[None]:
        for foe in standing_foes(world, who):
            if foe.dread and foe.kind not in who.bearing.faced:
                who.bearing.faced.append(foe.kind)
                if who.is_hero:
                    yield note("{} causes {}.", foe, foe.dread)
                # Stress does nothing to an ally's fighting, so only Terror is worth their roll.
                if who.is_hero or mind.as_felt(foe.dread, who).terror:
                    yield from mind.face(who, self._gear, foe.dread)

    def _attacks(self, world: World[Sheet], who: Sheet, victim: Sheet) -> list[Attack]:
        """An attack with each weapon, the most damaging first."""
        modifiers = world.attack_modifiers(who)
        attacks = [line_up(who, w, victim, self._gear, modifiers) for w in self._gear.weapons(who)]
        return sorted(attacks, key=Attack.mean_damage, reverse=True)

    def _favoured(self, world: World[Sheet], who: Sheet, victim: Sheet) -> Attack:
        """The attack with the weapon that the player picked, or else with the best."""
        attacks = self._attacks(world, who, victim)
        return next((a for a in attacks if a.weapon.name == who.bearing.weapon), attacks[0])

    def _risk(self, world: World[Sheet], attack: Attack) -> Callable[[int], float]:
        """The damage to expect in return, for each shift of stance."""
        reply = self._favoured(world, attack.victim, attack.who)
        return lambda shift: _BACKGROUND_RISK + reply.mean_damage(shift)

    def _stances(self, world: World[Sheet], turn: Turn, attack: Attack) -> list[Option]:
        """The three ways to make an attack, each worth the damage dealt for the damage risked."""
        options, risk = [], self._risk(world, attack)
        for name, stance in STANCES.items():
            worth = attack.mean_damage(stance.shift) / risk(stance.shift)
            if name == PLAIN:
                label, detail = f"Attack {attack.victim.name}", f"{attack.weapon.name},"
            else:
                label, detail = capitalised(stance.noun), f"{stance.shift:+} against you,"
                worth /= _CLEAR_GAIN
            action, odds = partial(_attack, turn, attack, name), trial(strike, attack.roll(name))
            options.append(Option(name, label, action, detail, odds, "to hit", worth))
        return options

    def _another(self, world: World[Sheet], turn: Turn, who: Sheet) -> Play[None]:
        targets = [
            _choice(foe.id, foe.name, f"{foe.hp}/{foe.max_hp},", self._favoured(world, who, foe))
            for foe in standing_foes(world, who)
        ]
        victim = (yield from decide(who, "Attack whom?", targets)).value.victim
        weapons = [
            _choice(key(a.weapon.name), capitalised(a.weapon.name), f"damage {a.weapon.damage},", a)
            for a in self._attacks(world, who, victim)
        ]
        attack = (yield from decide(who, "With what?", weapons)).value
        if len(weapons) > 1:
            who.bearing.weapon = attack.weapon.name
        yield from (yield from decide(who, "How?", self._stances(world, turn, attack))).value()


def _choice(name: str, label: str, detail: str, attack: Attack) -> Option:
    odds, worth = trial(strike, attack.roll(PLAIN)), attack.mean_damage() / attack.victim.hp
    return Option(name, label, attack, detail, odds, "to hit", worth)


def _roll_initiative(who: Sheet) -> Play[None]:
    bonus = Term("Agility bonus", who.bonus("agility"))
    roll = Roll(Dice(1, 10), "initiative", who.roller, (bonus,), aim="The highest goes first")
    who.bearing.initiative = (yield roll) + roll.bonus


def _attack(turn: Turn, attack: Attack, stance: str) -> Play[None]:
    turn.actions -= 1
    return attack.make(stance)


def _aim(turn: Turn, who: Sheet) -> Play[None]:
    turn.actions -= 1
    who.bearing.aiming = True
    yield note("{0} {0:take/takes} aim.", who)
