"""The order of a fight: initiative, and the turns that knockdowns and botches cost."""

from collections.abc import Mapping, Sequence

from solo.model.events import headline, note
from solo.model.options import Action
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import Fight, Turn, World
from solo.rulebook import health
from solo.rulebook.checks import Check
from solo.rulebook.combat import Actor, Combat
from solo.rulebook.tactics import by_initiative
from solo.rulebook.words import WordsInUse
from solo.systems.mana_and_size import actions, harm, menu, more, rolls, tactics
from solo.systems.mana_and_size.checks import Cast
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.fighter import Fighter
from solo.systems.mana_and_size.gear import STEP
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import Stat
from solo.systems.mana_and_size.targets import AGAINST, WITH
from solo.text.english import listed


class ManaAndSizeCombat(Combat[Sheet]):
    fields = (WITH, AGAINST)
    step = STEP
    two_steps = tactics.TWO_STEPS
    ailing_harm = harm.AILING

    def __init__(self, content: Content) -> None:
        self._content = content

    def note_words(self, fields: Mapping[str, str], words: WordsInUse) -> None:
        for field in (WITH, AGAINST):
            for use in field.read(fields.get(field.name, "")):
                words.add(self._content.meta_words, use.key, self._content.front_matter)

    def begin(self, world: World[Sheet], fight: Fight, arrivals: Sequence[Sheet]) -> Play[None]:
        for who in arrivals:
            if who.initiative is None:
                who.initiative = yield from _initiative_roll(self._content, who).result()
        order = [format(who) for who in _in_order(world) if who.hp]
        yield headline("Order for the fight: {}.", listed(order))

    def schedule(self, world: World[Sheet], fight: Fight) -> list[Turn]:
        return [Turn(who.id) for who in _in_order(world)]

    def open_turn(self, actor: Actor[Sheet]) -> Play[None]:
        who = actor.who
        if who.down:
            yield note("{0} {0:spend/spends} the turn rising.", who)
        elif who.botched:
            yield note("{0} {0:lose/loses} the turn to that botch.", who)
        else:
            return
        # One lost turn pays for both.
        who.down = False
        who.botched = False
        actor.turn.actions = 0

    def actions(self, actor: Actor[Sheet]) -> list[Action]:
        return menu.actions(Fighter(self._content, actor))

    def all_actions(self, actor: Actor[Sheet]) -> list[Action]:
        return more.all_actions(Fighter(self._content, actor))

    def guard(self, actor: Actor[Sheet]) -> Action:
        return actions.guard_action(actor)

    def harm_a_round(self, world: World[Sheet], attacker: Sheet, target: Sheet) -> float:
        assert world.fight
        return tactics.harm_a_round(self._content, world.fight, attacker, target)

    def ail(self, world: World[Sheet], who: Sheet) -> Play[None]:
        return health.wound(who, harm.AILING)

    def lose_turn(self, actor: Actor[Sheet]) -> None:
        actor.who.prepared = False
        super().lose_turn(actor)

    def will_lose_turn(self, who: Sheet) -> bool:
        return who.down or who.botched

    def spend(self, actor: Actor[Sheet], check: Check[Sheet] | None) -> None:
        if not isinstance(check, Cast):
            actor.who.prepared = False
        super().spend(actor, check)

    def end(self, world: World[Sheet]) -> None:
        for who in world.everyone:
            who.leave_fight()


def _initiative_roll(content: Content, who: Sheet) -> Roll:
    if (stated := who.stated_value("initiative")) is None:
        terms = rolls.terms(content, who, Stat.AGILITY)
    else:
        terms = (Term("initiative", stated),)
    return Roll(rolls.TWO_D10, "initiative", who.roller, terms + rolls.hindrance(who))


def _in_order(world: World[Sheet]) -> list[Sheet]:
    return by_initiative(world, lambda who: who.initiative or 0)
