"""The order of a fight: which side goes first, and what happens as each turn opens and closes."""

from collections.abc import Sequence

from msgspec.structs import replace

from solo.model.events import Lesson, headline, note
from solo.model.options import Action
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.model.world import Fight, Turn, World
from solo.rulebook import conditions
from solo.rulebook.checks import Check
from solo.rulebook.combat import Actor, Combat
from solo.systems.action_dice import (
    defence,
    domination,
    equipment,
    ground,
    harm,
    menu,
    more,
    options,
    rolls,
    tactics,
)
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.monsters import monster_of, with_monster
from solo.systems.action_dice.sheet import ACTION_DICE, FightState, Injury, Sheet
from solo.systems.action_dice.skills import Skill

_LESSON = Lesson("A turn has three dice to split. Put two or more on guard, and you are guarding.")


class ActionDiceCombat(Combat[Sheet]):
    fields = (ground.DISTANCE, harm.LETHAL)
    step = rolls.STEP
    two_steps = tactics.TWO_STEPS
    ailing_harm = harm.AILING_HARM

    def __init__(self, content: Content) -> None:
        self._content = content

    def begin(self, world: World[Sheet], fight: Fight, arrivals: Sequence[Sheet]) -> Play[None]:
        here = world.hero.in_fight.square
        there = here + ground.DISTANCE.of(fight)
        for who in arrivals:
            who.in_fight = FightState(
                square=there if who.side == "foes" else here,
                dodge_points=equipment.protection(self._content, who).shield_points,
            )
        if any(who.is_hero for who in arrivals):
            yield from self._initiative(world.hero, arrivals)

    def schedule(self, world: World[Sheet], fight: Fight) -> list[Turn]:
        party = world.party
        foes = world.foes_of(world.hero)
        order = party + foes if world.hero.in_fight.party_first else foes + party
        return [Turn(who.id, ACTION_DICE) for who in order if not who.summoner]

    def open_turn(self, actor: Actor[Sheet]) -> Play[None]:
        world, who = actor.world, actor.who
        if who.in_fight.waiting:
            who.in_fight.waiting = False
            who.situation.guarding = defence.is_guarding(who)
            return
        free_to_act = yield from self._begin_turn(world, who)
        if not free_to_act:
            actor.turn.actions = 0
        if monster := monster_of(world, who):
            yield from self._begin_turn(world, monster)
        if who.is_hero and actor.turn.actions:
            yield _LESSON

    def actions(self, actor: Actor[Sheet]) -> list[Action]:
        return menu.actions(self._content, actor)

    def all_actions(self, actor: Actor[Sheet]) -> list[Action]:
        return more.all_actions(self._content, actor)

    def guard(self, actor: Actor[Sheet]) -> Action:
        """Covering somebody is an action, and so takes one of the dice."""
        left = actor.turn.actions
        dice = left - 1 if actor.who.situation.order == "cover" else left
        return replace(options.guard(actor, dice), cost=left)

    def harm_a_round(self, world: World[Sheet], attacker: Sheet, target: Sheet) -> float:
        return tactics.harm_a_round(self._content, world, attacker, target)

    def share_of_round(self, actor: Actor[Sheet], cost: int) -> float:
        left = actor.turn.actions
        return tactics.HARM_BY_DICE[left] - tactics.HARM_BY_DICE[max(0, left - cost)]

    def price(self, cost: int) -> str:
        return "1 die" if cost == 1 else f"{cost} dice"

    def cost_of(self, actor: Actor[Sheet], check: Check[Sheet] | None) -> int:
        return actor.turn.actions if check else 1

    def ail(self, world: World[Sheet], who: Sheet) -> Play[None]:
        return harm.ail(self._content, world, who)

    def take_free(self, actor: Actor[Sheet]) -> None:
        actor.who.in_fight.in_free_choice = True

    def spend(self, actor: Actor[Sheet], check: Check[Sheet] | None) -> None:
        """It takes one die. Any check in it adds the rest: see `checks.py`."""
        super().spend(actor, check)
        actor.who.in_fight.check_dice = 1
        actor.who.in_fight.in_script = True

    def take_up(self, world: World[Sheet]) -> None:
        world.hero.in_fight.check_dice = 0
        world.hero.in_fight.in_script = False
        world.hero.in_fight.in_free_choice = False

    def close_turn(self, actor: Actor[Sheet]) -> Play[None]:
        for fighter in with_monster(actor.world, actor.who):
            if fighter.injuries or fighter.in_fight.pending:
                harm.end_turn(fighter)
        if defence.needs_guard(self._content, actor.world, actor.who):
            yield from defence.roll_guard(actor.who)

    def end(self, world: World[Sheet]) -> None:
        world.others = {id: who for id, who in world.others.items() if not who.summoner}
        for who in world.everyone:
            who.leave_fight()

    def _initiative(self, hero: Sheet, fighters: Sequence[Sheet]) -> Play[None]:
        """The party rolls first, and nobody rolls who could not change the result."""
        best = yield from self._perception(hero).result()
        party_first = True
        for who in sorted(fighters[1:], key=lambda who: who.side == "foes"):
            roll = self._perception(who)
            if roll.dice.totals[-1] + roll.bonus <= best:
                continue
            result = yield from roll.result()
            if who.side == "party":
                best = max(best, result)
            elif result > best:
                party_first = False
                break
        hero.in_fight.party_first = party_first
        yield headline("Your side goes first." if party_first else "The other side goes first.")

    def _perception(self, who: Sheet) -> Roll:
        terms = rolls.own_terms(self._content, who, Skill.PERCEPTION)
        aim = "The best result decides which side goes first"
        return Roll(rolls.d6s(ACTION_DICE), "Perception", who.roller, terms, aim=aim)

    def _begin_turn(self, world: World[Sheet], who: Sheet) -> Play[bool]:
        """Begin a fighter's turn, and say whether it is their own to use."""
        who.in_fight.begin_turn(equipment.protection(self._content, who).shield_points)
        if who.injuries:
            who.shake_off(Injury.STIFF)
            yield from harm.bleed_and_burn(self._content, world, who)
        if Injury.PETRIFIED in who.injuries:
            yield note("{0} cannot move, and {0:lose/loses} the turn.", who)
            return False
        if Injury.DOMINATED in who.injuries:
            yield from domination.obey(self._content, world, who)
            return False
        if who.in_fight.turns_owed and who.hp:
            who.in_fight.turns_owed -= 1
            yield note("{0} {0:have/has} already rolled this turn's dice.", who)
            return False
        if Injury.CHARMED in who.injuries:
            yield note("{0} {0:are/is} charmed, and cannot attack.", who)
            yield from conditions.lose_move(who)
        return who.hp > 0
