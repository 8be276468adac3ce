"""Who goes first, and what happens as each turn opens and closes."""

from collections.abc import Callable, Mapping, Sequence

from solo.model.events import Lesson, note
from solo.model.options import Option
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.model.world import Fight, Turn, World
from solo.rulebook import values
from solo.rulebook.menus import decide
from solo.rulebook.rules import Check, nothing
from solo.systems.action_dice import defence, harm, menu, rolls, splits, tactics
from solo.systems.action_dice.attacks import aimed
from solo.systems.action_dice.setting import Setting
from solo.systems.action_dice.sheet import ACTION_DICE, Injury, Sheet, Stance
from solo.systems.action_dice.turn import Deeds

_FARTHEST = 1_000
_LESSON = Lesson(
    "A turn has three dice to split. An attack rolls only those it is given; those kept to guard "
    "become dodge points, which spoil hits until your next turn."
)


def _distance(text: str) -> int:
    return values.whole(text.lower().removesuffix("s").removesuffix("square"), 0, _FARTHEST)


class Combat:
    terms: Mapping[str, Callable[[str], object]] = {
        "distance": _distance,
        "lethal": values.yes_or_no,
    }

    def __init__(self, setting: Setting) -> None:
        self._setting = setting

    def begin(self, world: World[Sheet], fight: Fight, arrivals: Sequence[Sheet]) -> Play[None]:
        here, apart = world.hero.stance.square, _distance(fight.terms.get("distance", "1"))
        for who in arrivals:
            square = here + apart if who.side == "foes" else here
            who.stance = Stance(square, dodge_points=self._setting.shield_points(who))
        if any(who.is_hero for who in arrivals):
            yield from self._initiative(world.hero, arrivals)

    def schedule(self, world: World[Sheet], fight: Fight) -> list[Turn]:
        party, foes = world.party, world.foes_of(world.hero)
        order = party + foes if world.hero.stance.first else foes + party
        return [Turn(who.id, ACTION_DICE) for who in order if not who.summoner]

    def open_turn(self, world: World[Sheet], turn: Turn, who: Sheet) -> Play[None]:
        if who.stance.waiting:
            who.stance.waiting = False
            return
        if not (yield from self._come_to(world, who)):
            turn.actions = 0
        if monster := harm.monster_of(world, who):
            yield from self._come_to(world, monster)
        if who.is_hero and turn.actions:
            yield _LESSON

    def actions(self, world: World[Sheet], turn: Turn, who: Sheet) -> list[Option]:
        assert world.fight
        return menu.options(Deeds(self._setting, world, world.fight, turn, who))

    def spend(self, world: World[Sheet], turn: Turn, check: Check[Sheet] | None) -> Play[None]:
        """A check takes all the dice that are left, as its odds assumed. All else takes one."""
        if check:
            world.hero.stance.pledged_dice, turn.actions = turn.actions, 0
        else:
            turn.actions -= 1
        return nothing()

    def close_turn(self, world: World[Sheet], turn: Turn, who: Sheet) -> Play[None]:
        for fighter in filter(None, (who, harm.monster_of(world, who))):
            if Injury.PETRIFIED in fighter.injuries:
                fighter.injuries.append(Injury.STIFF)
            fighter.shake_off(Injury.INJURED, *defence.NO_ATTACKS)
        return defence.roll_guard(who)

    def end(self, world: World[Sheet]) -> None:
        world.others = {id: who for id, who in world.others.items() if not who.summoner}
        for who in world.everyone:
            who.stance = Stance()
            who.injuries = [injury for injury in who.injuries if injury is Injury.DRAINED]

    def _initiative(self, hero: Sheet, fighters: Sequence[Sheet]) -> Play[None]:
        results: dict[str, list[int]] = {"party": [], "foes": []}
        for who in fighters:
            terms = rolls.terms(self._setting, who, "perception")
            aim = "The best result decides which side goes first"
            roll = Roll(rolls.d6s(ACTION_DICE), "Perception", who.roller, terms, aim=aim)
            results[who.side].append((yield roll) + roll.bonus)
        hero.stance.first = all(max(results["party"]) >= theirs for theirs in results["foes"])
        yield note("Your side goes first." if hero.stance.first else "The other side goes first.")

    def _come_to(self, world: World[Sheet], who: Sheet) -> Play[bool]:
        """Begin a fighter's turn, and say whether it is their own to use."""
        stance = who.stance
        stance.moved = stance.ran = stance.attacked = False
        stance.guard_dice = stance.ward_points = 0
        stance.dodge_points = self._setting.shield_points(who)
        who.shake_off(Injury.STIFF)
        yield from harm.bleed_and_burn(self._setting, world, who)
        if Injury.PETRIFIED in who.injuries:
            yield note("{0} cannot move, and {0:lose/loses} the turn.", who)
            return False
        if Injury.DOMINATED in who.injuries:
            yield from self._obey(world, who)
            return False
        if Injury.CHARMED in who.injuries:
            yield note("{0} {0:are/is} charmed, and cannot attack.", who)
        return who.hp > 0

    def _obey(self, world: World[Sheet], who: Sheet) -> Play[None]:
        """Attack the friend that the caster names or, with none in reach, oneself."""
        setting = self._setting

        def best_on(target: Sheet) -> list[Option]:
            weapons = setting.weapons_of(who)
            attacks = [aimed(setting, world, who, w, target, ACTION_DICE) for w in weapons]
            best = max(filter(None, attacks), key=tactics.worth, default=None)
            return [splits.target_option(best)] if best else []

        friends = [friend for friend in world.friends_of(who) if friend.hp and friend is not who]
        options = [option for friend in friends for option in best_on(friend)] or best_on(who)
        caster = world.by_id(who.stance.master) or who
        attack = (yield from decide(caster, f"Whom will {who} attack?", options)).value
        victim = attack.targets[0]
        words = "{0} {0:obey/obeys}, and {0:turn/turns} on "
        yield note(words + ("{0:yourself/themself}." if victim is who else "{1}."), who, victim)
        yield from attack.play()
