"""The long way through a turn: any action, on any target, with any of the dice that are left.

A line that only leads to another question costs nothing, so that the player can still go back.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from solo.model.odds import Trial
from solo.model.options import Action, Pick
from solo.model.play import Play
from solo.rulebook.combat import Actor
from solo.rulebook.menus import as_target, decide
from solo.rulebook.tactics import standing_foes
from solo.systems.action_dice import aid, defence, display, ground, magic, tactics, turn
from solo.systems.action_dice.aid import Aid, Cure, Healing
from solo.systems.action_dice.attacks import Attack, line_up
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.rolls import in_words
from solo.systems.action_dice.sheet import Sheet
from solo.systems.action_dice.spells import SpellName
from solo.text.english import capitalised, counted
from solo.text.names import key

_HOW_MANY = "With how many dice?"


class _Split(Struct, frozen=True):
    """Some of a fighter's dice, and whoever takes the drain if they go on a spell."""

    who: Sheet
    dice: int
    bearer: Sheet | None

    def action(
        self,
        play: Callable[[], Play[None]],
        *,
        worth: float,
        trial: Trial | None = None,
        goal: str = "",
        running: bool = False,
    ) -> Action:
        name = str(self.dice)
        label = capitalised(in_words(self.dice))
        detail = price(running=running, bearer=self.bearer)
        if self.bearer:
            name += f", {self.bearer.id}"
            label += f", {magic.drain_label(self.who, self.bearer)}"
        return Action(
            name, label, play, cost=self.dice, detail=detail, trial=trial, goal=goal, worth=worth
        )


def price(*, running: bool, bearer: Sheet | None = None) -> str:
    """The words for what an action takes beside its dice."""
    parts = ["at a run" if running else "", magic.DRAIN_DETAIL if bearer else ""]
    return ", ".join(filter(None, parts))


def goal(attack: Attack) -> str:
    """The words after an attack's odds, which are those against its first target."""
    return f"to hit {attack.target.name}" if len(attack.targets) > 1 else "to hit"


def target_option(attack: Attack) -> Pick[Attack]:
    target = attack.target
    detail = f"{target.hp}/{target.max_hp}"
    if attack.running:
        detail += ", at a run"
    return Pick(
        target.id,
        as_target(target),
        attack,
        detail=detail,
        trial=attack.trial(),
        goal="to hit",
        worth=tactics.attack_worth(attack),
    )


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


def _splits(content: Content, actor: Actor[Sheet], *, magical: bool) -> list[_Split]:
    who = actor.who
    bearers = magic.bearers(content, actor.world, who) if magical else []
    counts = range(actor.turn.actions, 0, -1)
    return [_Split(who, dice, bearer) for bearer in (None, *bearers) for dice in counts]


def _weapons(content: Content, actor: Actor[Sheet]) -> Iterator[Action]:
    world = actor.world
    dice = actor.turn.actions
    foes = standing_foes(world, actor.who)
    for attacker in tactics.attackers(world, actor.who):
        for weapon in content.weapons_of(attacker):
            lined_up = [line_up(content, world, attacker, weapon, foe, dice=dice) for foe in foes]
            if attacks := [attack for attack in lined_up if attack]:
                yield Action(
                    f"attack {key(weapon.title)}",
                    capitalised(weapon.title),
                    partial(_attack, content, actor, attacks),
                    cost=0,
                    detail=display.about_weapon(weapon),
                    worth=max(map(tactics.attack_worth, attacks)),
                )


def _attack(content: Content, actor: Actor[Sheet], attacks: Sequence[Attack]) -> Play[None]:
    """Ask at whom, and then with how many dice. There is one of the attacks for each target."""
    first, *others = yield from _pick_targets(actor.who, attacks)
    whole = first.also_at([other.target for other in others])
    actions = []
    for split in _splits(content, actor, magical=whole.weapon.magical):
        attack = replace(whole, dice=split.dice, bearer=split.bearer)
        worth = tactics.attack_worth(attack)
        actions.append(
            split.action(
                attack.play,
                worth=worth,
                trial=attack.trial(),
                goal=goal(attack),
                running=attack.running,
            )
        )
    yield from _take_one(actor, _HOW_MANY, actions)


def _pick_targets(who: Sheet, attacks: Sequence[Attack]) -> Play[list[Attack]]:
    most = attacks[0].weapon.targets
    if len(attacks) <= most:
        return list(attacks)
    options = [target_option(attack) for attack in attacks]
    picked: list[Attack] = []
    while len(picked) < most:
        chosen = yield from decide(who, "And at whom else?" if picked else "At whom?", options)
        picked.append(chosen.value)
        options = [option for option in options if option.key != chosen.key]
    return picked


def _other_actions(content: Content, actor: Actor[Sheet]) -> Iterator[Action]:
    world, who = actor.world, actor.who
    play = partial(_guard, content, actor)
    yield Action("guard", "Guard", play, cost=0, detail="dice become dodge points")
    if content.can_cast(who, SpellName.COUNTERSPELL):
        play = partial(_counterspell, content, actor)
        about = content.spells[SpellName.COUNTERSPELL].about
        yield Action("counterspell", "Counterspell", play, cost=0, detail=about)
    if magic.can_summon(content, world, who):
        play = partial(magic.summon, content, world, who)
        yield Action("summon", "Summon a monster", play, cost=1, detail="one die")
    for cure in aid.cures(content, world, who):
        play = partial(_cure, content, actor, cure)
        yield Action(cure.key, cure.label, play, cost=0, detail=price(running=cure.running))
    for healing in aid.healings(content, world, who):
        play = partial(_heal, content, actor, healing)
        yield Action(healing.key, healing.label, play, cost=0, detail=healing.spell.about)
    if turn.allies_to_come(actor):
        yield Action("wait", "Let your allies go first", partial(turn.wait, actor), cost=0)


def _guard(content: Content, actor: Actor[Sheet]) -> Play[None]:
    actions = []
    for split in _splits(content, actor, magical=False):
        play = partial(defence.guard, actor.who, split.dice)
        actions.append(split.action(play, worth=tactics.points_worth(actor.who, split.dice)))
    return _take_one(actor, _HOW_MANY, actions)


def _counterspell(content: Content, actor: Actor[Sheet]) -> Play[None]:
    cast = partial(magic.counterspell, content, actor.world, actor.who)
    actions = []
    for split in _splits(content, actor, magical=True):
        play = partial(cast, dice=split.dice, bearer=split.bearer)
        worth = tactics.points_worth(actor.who, split.dice, split.bearer)
        actions.append(split.action(play, worth=worth))
    return _take_one(actor, _HOW_MANY, actions)


def _cure(content: Content, actor: Actor[Sheet], cure: Cure) -> Play[None]:
    actions = [_aid(cure, split) for split in _splits(content, actor, magical=False)]
    return _take_one(actor, _HOW_MANY, actions)


def _heal(content: Content, actor: Actor[Sheet], healing: Healing) -> Play[None]:
    splits = _splits(content, actor, magical=True)
    actions = [_aid(replace(healing, bearer=split.bearer), split) for split in splits]
    return _take_one(actor, _HOW_MANY, actions)


def _aid(given: Aid, split: _Split) -> Action:
    check = given.trial(split.dice)
    return split.action(partial(given.play, split.dice), worth=check.odds().chance, trial=check)


def _moves(actor: Actor[Sheet]) -> Iterator[Action]:
    who = actor.who
    longest = ground.longest_move(who)
    to_foe = ground.steps_to_nearest_foe(actor.world, who)
    if longest >= who.walk:
        if to_foe:
            yield _move(actor, "walk closer", min(to_foe, who.walk))
        yield _move(actor, "walk back", -who.walk)
    if longest >= who.run:
        if to_foe > who.walk:
            yield _move(actor, "run closer", min(to_foe, who.run))
        yield _move(actor, "run back", -who.run)


def _move(actor: Actor[Sheet], name: str, steps: int) -> Action:
    detail = counted(abs(steps), "square")
    if abs(steps) > actor.who.walk:
        detail += ", -5 to attack, +2 defence"
    return Action(name, capitalised(name), partial(turn.move, actor, steps), cost=0, detail=detail)
