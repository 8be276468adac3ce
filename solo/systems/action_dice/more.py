"""The way to any action, on any target, with any of the dice that are left.

`all_actions` has them flat, to be typed in one line, and `ask` goes to one by questions. A line
that only leads to another question costs nothing, so that the player can still go back.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from solo.model.options import Action, Pick
from solo.model.play import Play
from solo.rulebook.combat import Actor
from solo.rulebook.menus import decide
from solo.rulebook.tactics import standing_foes
from solo.systems.action_dice import (
    aid,
    display,
    equipment,
    ground,
    magic,
    options,
    tactics,
    targets,
    turn,
)
from solo.systems.action_dice.aid import Aid, Cure
from solo.systems.action_dice.attacks import Attack, line_up, others_after, steps_to_attack, widened
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.feints import Feint, can_feint
from solo.systems.action_dice.gear import Weapon
from solo.systems.action_dice.rolls import in_words
from solo.systems.action_dice.sheet import Sheet
from solo.systems.action_dice.spells import SpellName
from solo.text.english import capitalised, counted

_HOW_MANY = "With how many dice?"


class _Split(Struct, frozen=True):
    """Some of a fighter's dice, and whoever takes the drain if they go on a spell."""

    who: Sheet
    dice: int
    bearer: Sheet | None

    @property
    def key(self) -> str:
        return f"{self.dice}, {self.bearer.id}" if self.bearer else str(self.dice)

    @property
    def words(self) -> str:
        drain = magic.drain_label(self.who, self.bearer) if self.bearer else ""
        return display.with_commas(in_words(self.dice), drain)

    def as_answer(self, action: Action) -> Action:
        """An action on this split, as an answer to how many dice."""
        return replace(action, key=self.key, label=capitalised(self.words))

    def in_full(self, action: Action) -> Action:
        """An action on this split, told from the same on any other."""
        return replace(
            action, key=f"{action.key}: {self.key}", label=f"{action.label}: {self.words}"
        )


def _splits(content: Content, actor: Actor[Sheet], *, magical: bool) -> list[_Split]:
    who = actor.who
    bearers = magic.bearers(content, actor.world, who) if magical else []
    counts = range(actor.turn.actions, 0, -1)
    return [_Split(who, dice, bearer) for bearer in (None, *bearers) for dice in counts]


def all_actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    world, who, left = actor.world, actor.who, actor.turn.actions
    found: list[Action] = []
    foes = standing_foes(world, who)
    for attacker, weapon in _armed(content, actor):
        for attack in _on_each_foe(content, actor, attacker, weapon, foes):
            found += _every_way(content, actor, attack)
    found += [options.guard(actor, dice) for dice in range(left, 0, -1)]
    found += options.advance(actor)
    for foe in _feintable(actor):
        feints = [Feint(content, world, who, foe, dice) for dice in range(1, left + 1)]
        found += [options.feint(actor, feint) for feint in feints]
    if content.can_cast(who, SpellName.COUNTERSPELL):
        found.append(options.counterspell(content, actor, 1))
        for split in _splits(content, actor, magical=True):
            found.append(split.in_full(_counterspell(content, actor, split)))
    for given in _aids(content, actor):
        found.append(options.aid(given, tactics.dice_for(given, left)))
        for split in _splits(content, actor, magical=not isinstance(given, Cure)):
            found.append(split.in_full(_aid(given, split)))
    return [*found, *options.summon(content, actor), *_wait(actor), *_moves(actor)]


def _armed(content: Content, actor: Actor[Sheet]) -> Iterator[tuple[Sheet, Weapon]]:
    """Each weapon that a fighter's dice can go on, with whoever wields it."""
    for attacker in targets.attackers(actor.world, actor.who):
        for weapon in equipment.weapons(content, attacker):
            yield attacker, weapon


def _on_each_foe(
    content: Content,
    actor: Actor[Sheet],
    attacker: Sheet,
    weapon: Weapon,
    others: Sequence[Sheet] = (),
) -> list[Attack]:
    """An attack with all the dice on each foe in reach, which may take in some of the others."""
    aim = partial(line_up, content, actor.world, attacker, weapon, dice=actor.turn.actions)
    foes = standing_foes(actor.world, actor.who)
    lined_up = [aim(foe, others=others_after(foe, others)) for foe in foes]
    return [attack for attack in lined_up if attack]


def _every_way(content: Content, actor: Actor[Sheet], whole: Attack) -> Iterator[Action]:
    for split in _splits(content, actor, magical=whole.weapon.magical):
        attack = replace(whole, dice=split.dice, bearer=split.bearer)
        yield options.attack(actor, tactics.weighed(actor, attack))
        if rest := whole.dice - split.dice:
            yield options.attack(actor, tactics.weighed(actor, attack, guard_dice=rest))


def _feintable(actor: Actor[Sheet]) -> list[Sheet]:
    return [foe for foe in standing_foes(actor.world, actor.who) if can_feint(actor.who, foe)]


def _aids(content: Content, actor: Actor[Sheet]) -> list[Aid]:
    world, who = actor.world, actor.who
    return [*aid.cures(content, world, who), *aid.healings(content, world, who)]


def _aid(given: Aid, split: _Split) -> Action:
    if not isinstance(given, Cure):
        given = replace(given, bearer=split.bearer)
    return options.aid(given, split.dice, given.trial(split.dice).odds().chance)


def _counterspell(content: Content, actor: Actor[Sheet], split: _Split) -> Action:
    worth = tactics.points_worth(actor.who, split.dice, split.bearer)
    return options.counterspell(content, actor, split.dice, split.bearer, worth)


def _guard(actor: Actor[Sheet], split: _Split) -> Action:
    worth = tactics.points_worth(actor.who, split.dice)
    return replace(options.guard(actor, split.dice), worth=worth)


def _wait(actor: Actor[Sheet]) -> Iterator[Action]:
    if turn.allies_to_come(actor):
        play = partial(turn.wait, actor)
        yield Action("wait", "Let your allies go first", play, cost=0, name="wait")


def _moves(actor: Actor[Sheet]) -> Iterator[Action]:
    who = actor.who
    foe = ground.nearest(who, standing_foes(actor.world, who))
    longest = ground.longest_move(who)
    to_foe = ground.steps_between(who, foe)
    if longest >= who.walk:
        if to_foe:
            yield _move(who, "walk closer", foe, min(to_foe, who.walk))
        yield _move(who, "walk back", foe, -who.walk)
    if longest >= who.run:
        if to_foe > who.walk:
            yield _move(who, "run closer", foe, min(to_foe, who.run))
        yield _move(who, "run back", foe, -who.run)


def _move(who: Sheet, name: str, foe: Sheet, steps: int) -> Action:
    detail = counted(abs(steps), "square")
    if ground.is_a_run(who, steps):
        detail += ", -5 to attack, +2 defence"
    play = partial(ground.move, who, foe, steps)
    return Action(name, capitalised(name), play, cost=0, detail=detail, name=name)


def ask(content: Content, actor: Actor[Sheet]) -> Play[None]:
    left = actor.turn.actions
    question = "What will you do first?" if left > 1 else "What will you do?"
    actions = [*_weapons(content, actor), *_other_actions(content, actor), *_moves(actor)]
    yield from _take_one(actor, f"You have {in_words(left)} left. {question}", actions)


def _take_one(actor: Actor[Sheet], question: str, actions: Sequence[Action]) -> Play[None]:
    if len(actions) > 1:
        yield from actor.submenu(question, actions)
    else:
        yield from actor.take(actions[0])


def _ask_dice(
    content: Content, actor: Actor[Sheet], action_on: Callable[[_Split], Action], *, magical: bool
) -> Play[None]:
    splits = _splits(content, actor, magical=magical)
    return _take_one(actor, _HOW_MANY, [split.as_answer(action_on(split)) for split in splits])


def _weapons(content: Content, actor: Actor[Sheet]) -> Iterator[Action]:
    foes = standing_foes(actor.world, actor.who)
    for attacker, weapon in _armed(content, actor):
        if all(steps_to_attack(attacker, weapon, foe) is None for foe in foes):
            continue
        play = partial(_attack, content, actor, attacker, weapon)
        line = Action(f"attack {weapon.key}", capitalised(weapon.title), play, cost=0)
        if actor.reads_menu:
            worth = max(map(tactics.attack_worth, _on_each_foe(content, actor, attacker, weapon)))
            line = replace(line, detail=display.about_weapon(weapon), worth=worth)
        yield line


def _attack(content: Content, actor: Actor[Sheet], attacker: Sheet, weapon: Weapon) -> Play[None]:
    """Ask at whom, and then with how many dice."""
    attacks = _on_each_foe(content, actor, attacker, weapon)
    first, *others = yield from _pick_targets(actor.who, attacks)
    whole = widened(first, [other.target for other in others])

    def attack_on(split: _Split) -> Action:
        attack = replace(whole, dice=split.dice, bearer=split.bearer)
        return options.attack(actor, tactics.weighed(actor, attack))

    yield from _ask_dice(content, actor, attack_on, magical=whole.weapon.magical)


def _pick_targets(who: Sheet, attacks: Sequence[Attack]) -> Play[list[Attack]]:
    most = attacks[0].weapon.targets
    if len(attacks) <= most:
        return list(attacks)
    left = [options.target(attack) for attack in attacks]
    picked: list[Attack] = []
    while len(picked) < most:
        chosen = yield from decide(who, "And at whom else?" if picked else "At whom?", left)
        picked.append(chosen.value)
        left = [option for option in left if option.key != chosen.key]
    return picked


def _other_actions(content: Content, actor: Actor[Sheet]) -> Iterator[Action]:
    ask_dice = partial(_ask_dice, content, actor)
    play = partial(ask_dice, partial(_guard, actor), magical=False)
    yield Action("guard", "Guard", play, cost=0, detail="dice become dodge points")
    if _feintable(actor):
        play = partial(_feint, content, actor)
        yield Action("feint", "Feint", play, cost=0, detail="a Bluff that exposes a foe")
    if content.can_cast(actor.who, SpellName.COUNTERSPELL):
        play = partial(ask_dice, partial(_counterspell, content, actor), magical=True)
        about = content.spells[SpellName.COUNTERSPELL].about
        yield Action("counterspell", "Counterspell", play, cost=0, detail=about)
    yield from options.summon(content, actor)
    for given in _aids(content, actor):
        play = partial(ask_dice, partial(_aid, given), magical=not isinstance(given, Cure))
        yield Action(given.key, given.label, play, cost=0, detail=options.aid(given, 1).detail)
    yield from _wait(actor)


def _feint(content: Content, actor: Actor[Sheet]) -> Play[None]:
    foes = [Pick(foe.id, foe.name, foe) for foe in _feintable(actor)]
    chosen = yield from decide(actor.who, "At whom?", foes)

    def feint_on(split: _Split) -> Action:
        feint = Feint(content, actor.world, actor.who, chosen.value, split.dice)
        return options.feint(actor, feint)

    yield from _ask_dice(content, actor, feint_on, magical=False)
