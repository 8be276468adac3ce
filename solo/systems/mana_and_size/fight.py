"""The order of a fight: initiative, and the turns that knockdowns and botches cost."""

from collections.abc import Callable, Mapping, Sequence

from solo.model.events import Lesson, note
from solo.model.options import Option
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import Fight, Turn, World
from solo.rulebook import rules, values
from solo.rulebook.tactics import by_initiative
from solo.systems.mana_and_size.checks import Cast
from solo.systems.mana_and_size.forms import LEANINGS
from solo.systems.mana_and_size.gear import Gear
from solo.systems.mana_and_size.lexicon import Lexicon
from solo.systems.mana_and_size.menu import Menu
from solo.systems.mana_and_size.rolls import TWO_D10
from solo.systems.mana_and_size.sheet import Sheet
from solo.text.english import listed
from solo.text.names import key

_LESSON = Lesson("Initiative is rolled once, and sets the order of turns for the whole fight.")


def _meta_skills(text: str) -> list[str]:
    return [key(name) for name in values.entries(text)]


def _in_order(world: World[Sheet]) -> list[Sheet]:
    return by_initiative(world, lambda who: who.initiative or 0)


class Combat:
    terms: Mapping[str, Callable[[str], object]]
    close_turn = staticmethod(rules.nothing)

    def __init__(self, gear: Gear, lexicon: Lexicon) -> None:
        self._gear, self._lexicon = gear, lexicon
        self.terms = dict.fromkeys(LEANINGS, self._read_meta_skills)

    def begin(self, world: World[Sheet], fight: Fight, arrivals: Sequence[Sheet]) -> Play[None]:
        yield _LESSON
        for who in arrivals:
            if who.initiative is None:
                terms = self._gear.terms(who, "agility")
                if "initiative" in who.stated:
                    terms = (Term("initiative", who.stated["initiative"]),)
                roll = Roll(TWO_D10, "initiative", who.roller, terms)
                who.initiative = (yield roll) + roll.bonus
        yield note("The order: {}.", listed(f"{who}" for who in _in_order(world) if who.hp))

    def schedule(self, world: World[Sheet], fight: Fight) -> list[Turn]:
        return [Turn(who.id) for who in _in_order(world)]

    def open_turn(self, world: World[Sheet], turn: Turn, who: Sheet) -> Play[None]:
        if who.down:
            yield note("{0} {0:spend/spends} the turn rising.", who)
        elif who.botched:
            yield note("{0} {0:lose/loses} the turn to that botch.", who)
        else:
            return
        who.down = who.botched = False
        turn.actions = 0

    def actions(self, world: World[Sheet], turn: Turn, who: Sheet) -> list[Option]:
        assert world.fight
        modifiers = self._modifiers(world.fight, who) if who.is_hero else ()
        return Menu(self._gear, self._lexicon.arts, world, turn, who, modifiers).short()

    def spend(
        self, world: World[Sheet], turn: Turn, check: rules.Check[Sheet] | None
    ) -> Play[None]:
        if not isinstance(check, Cast):
            world.hero.prepared = False
        return rules.one_action(world, turn, check)

    def end(self, world: World[Sheet]) -> None:
        for who in world.everyone:
            who.initiative, who.healings = None, 0
            who.down = who.botched = who.prepared = False

    def _read_meta_skills(self, text: str) -> list[str]:
        names = _meta_skills(text)
        for name in names:
            self._lexicon.test_meta(name)
        return names

    def _modifiers(self, fight: Fight, hero: Sheet) -> tuple[Term, ...]:
        leanings = [
            (name, sign)
            for word, sign in LEANINGS.items()
            for name in _meta_skills(fight.terms.get(word, ""))
        ]
        return hero.meta_terms(tuple(leanings)) + fight.modifiers
