"""A fighter's turn as a menu: a few good actions, and one line that leads to all the others."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from msgspec import Struct

from solo.model.events import Lesson, note
from solo.model.odds import Grade
from solo.model.options import Option, best_first
from solo.model.play import Play
from solo.model.rolls import Term, total
from solo.model.world import Turn, World
from solo.rulebook.menus import MORE, submenu
from solo.rulebook.tactics import distinct, standing_foes, wounded_friends
from solo.systems.mana_and_size import healing, magic, moves, tactics
from solo.systems.mana_and_size.arts import POTENT, Art, Level
from solo.systems.mana_and_size.gear import UNARMED, Gear
from solo.systems.mana_and_size.moves import Move
from solo.systems.mana_and_size.sheet import Sheet

_LINES = 5
_TARGETS = 3
_A_GOOD_GATHERING = 2
_PREPARATION = Lesson("Preparation takes 1 off your next spell. Any other action wastes it.")


class Aim(Struct, frozen=True):
    """A move, whom it is for, and what that is worth."""

    move: Move
    targets: Sequence[Sheet]
    worth: float

    @property
    def needs(self) -> int:
        return magic.needed(self.move.who, self.move.level) if self.move.level else 0


def _aim(move: Move, targets: Sequence[Sheet]) -> Aim:
    return Aim(move, targets, tactics.worth(move, targets))


def _ranked(aims: Iterable[Aim]) -> list[Aim]:
    return sorted(aims, key=lambda aim: -aim.worth)


def _one_of_each_level(spells: Iterable[Aim]) -> list[Aim]:
    """Arts differ only in their odds, so the first at a level speaks for the rest."""
    found: dict[Level | None, Aim] = {}
    for aim in spells:
        found.setdefault(aim.move.level, aim)
    return list(found.values())


class Menu:
    def __init__(
        self,
        gear: Gear,
        arts: Mapping[str, Art],
        world: World[Sheet],
        turn: Turn,
        who: Sheet,
        modifiers: tuple[Term, ...],
    ) -> None:
        self._gear, self._turn, self._who = gear, turn, who
        self._foes = standing_foes(world, who)
        self._hurt = wounded_friends(world, who)
        self._strikes = [moves.strike(gear, who, one, modifiers) for one in gear.weapons(who)]
        known = [(art, level) for art in who.arts for level in POTENT] if who.mana_limit else []
        self._spells = [moves.spell(gear, who, art, level, modifiers) for art, level in known]
        self._spells += healing.spells(gear, arts, who) if self._hurt else []

    def short(self) -> list[Option]:
        """The best blow at each of a few foes, the best spells, and the way to more mana."""
        who = self._who
        blows = _ranked(
            _ranked(_aim(strike, [foe]) for strike in self._strikes)[0]
            for foe in distinct(self._foes)[:_TARGETS]
        )
        spells = self._best_spells()
        ready = [aim for aim in spells if aim.needs <= who.mana]
        attacks = _one_of_each_level(aim for aim in ready if not aim.move.heals)
        cures = [aim for aim in ready if aim.move.heals and aim.worth][:1]
        # By cost, not by worth, so that the lines do not swap places from one round to the next.
        attacks = sorted(attacks[: 2 - len(cures)], key=lambda aim: total(aim.move.power))
        magical = [self._option(aim) for aim in attacks + cures]
        magical += self._readying(spells)[: _LINES - len(magical) - min(len(blows), 2)]
        options = [self._option(aim) for aim in blows[: _LINES - len(magical)]] + magical
        if who.is_hero and len(options) < self._count(spells):
            options.append(Option(MORE, "Another action or target...", self._other, worth=-1))
        return options

    def _best_spells(self) -> list[Aim]:
        """Each spell at its best target, whether or not there is yet the mana for it."""
        return _ranked(
            _ranked(self._aims(spell, distinct(self._side(spell))[:_TARGETS]))[0]
            for spell in self._spells
            if spell.level and spell.level.mana - magic.A_ROUND <= self._who.mana_limit
        )

    def _side(self, move: Move) -> list[Sheet]:
        return self._hurt if move.heals else self._foes

    def _aims(self, move: Move, targets: Sequence[Sheet]) -> list[Aim]:
        if move.sweeps:
            return [_aim(move, self._side(move))]
        return [_aim(move, [target]) for target in targets]

    def _legal(self) -> list[Move]:
        return [move for move in self._strikes + self._spells if move.affordable]

    def _count(self, spells: Sequence[Aim]) -> int:
        """How many different things the fighter could do."""
        aimed = sum(1 if move.sweeps else len(self._side(move)) for move in self._legal())
        return aimed + len(self._readying(spells))

    def _readying(self, spells: Sequence[Aim]) -> list[Option]:
        """Preparing and gathering, the better first. Each is worth half the spell it leads to."""
        who, options = self._who, []

        def within(mana: int) -> float:
            return max([aim.worth for aim in spells if aim.needs <= mana], default=0) / 2

        if who.mana < who.mana_limit:
            attempt = magic.gathering(self._gear, who)
            hoped = min(who.mana + _A_GOOD_GATHERING, who.mana_limit)
            worth = attempt.odds().chance * within(hoped)
            action = self._action(partial(magic.gather, self._gear, who))
            options.append(Option("gather", "Gather mana", action, trial=attempt, worth=worth))
        if who.arts and who.mana and not who.prepared:
            worth, saves = within(who.mana + magic.A_ROUND), "1 mana off the next"
            options.append(Option("prepare", "Prepare a spell", self._prepare, saves, worth=worth))
        return best_first(options)

    def _option(self, aim: Aim) -> Option:
        move, targets = aim.move, aim.targets
        easiest = min(targets, key=move.difficulty)
        amount = total(move.power) if move.sweeps else move.amount(easiest, Grade.SUCCESS)
        detail = f"heals {amount}," if move.heals else f"{amount} damage,"
        if move.level:
            detail = f"{magic.cost(self._who, move.level)} mana, {detail}"
        return Option(
            move.key if move.sweeps else f"{move.key}: {easiest.id}",
            _label(move, _whom(move, easiest)),
            self._action(partial(_make, move, targets)),
            detail,
            move.trial(move.difficulty(easiest)),
            "" if move.heals else "to hit",
            aim.worth,
        )

    def _other(self) -> Play[None]:
        options = []
        for move in self._legal():
            aims = self._aims(move, self._side(move))
            if len(aims) == 1:
                options.append(self._option(aims[0]))
                continue
            top = self._option(_ranked(aims)[0])
            label, pick = f"{_label(move)}...", partial(self._pick_target, aims)
            options.append(
                Option(move.key, label, pick, top.detail, top.trial, top.goal, top.worth)
            )
        options += self._readying(self._best_spells())
        return submenu("What will you do?", options)

    def _pick_target(self, aims: Sequence[Aim]) -> Play[None]:
        return submenu("Which one?", [self._option(aim) for aim in aims])

    def _action(self, deed: Callable[[], Play[Grade]]) -> Callable[[], Play[None]]:
        def take() -> Play[None]:
            self._turn.actions -= 1
            grade = yield from deed()
            self._who.botched, self._who.prepared = grade is Grade.FUMBLE, False

        return take

    def _prepare(self) -> Play[None]:
        self._turn.actions -= 1
        self._who.prepared = True
        yield note("{0} {0:prepare/prepares} a spell, and sparks gather in the air.", self._who)
        if self._who.is_hero:
            yield _PREPARATION


def _make(move: Move, targets: Sequence[Sheet]) -> Play[Grade]:
    move.who.healings += move.heals
    return move.make(targets)


def _whom(move: Move, target: Sheet) -> str:
    if move.sweeps:
        return "your side" if move.heals else "every foe"
    return "yourself" if target is move.who else target.name


def _label(move: Move, whom: str = "") -> str:
    if move.level and not move.heals:
        return f"Cast {move.name} at {whom}" if whom else f"Cast {move.name}"
    means = move.name if move.name == UNARMED.name else f"with {move.name}"
    return " ".join(filter(None, ("Heal" if move.heals else "Attack", whom, means)))
