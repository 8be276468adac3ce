"""Each thing that a turn's dice can go on, as a line for any of a fight's menus."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from solo.model.options import Action, ActionKind, Laying, Pick, Ploy
from solo.model.play import Play
from solo.rulebook import remedies
from solo.rulebook.combat import Actor
from solo.rulebook.menus import as_target
from solo.rulebook.tactics import standing_foes
from solo.systems.action_dice import defence, display, ground, magic, tactics, targets, turn
from solo.systems.action_dice.aid import Aid, Cure, Healing
from solo.systems.action_dice.attacks import Attack
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.feints import Feint
from solo.systems.action_dice.rolls import in_words
from solo.systems.action_dice.sheet import Sheet
from solo.systems.action_dice.spells import SpellName
from solo.systems.action_dice.tactics import WeighedAttack
from solo.text.english import capitalised, counted, listed
from solo.text.names import key

_SOME = {1: "one", 2: "two"}


def attack(actor: Actor[Sheet], weighed: WeighedAttack) -> Action:
    planned, guard_dice = weighed.attack, weighed.guard_dice
    weapon, bearer = planned.weapon, planned.bearer
    name = f"{weapon.key} at {planned.target.id}, {planned.dice}+{guard_dice}"
    label = f"{capitalised(weapon.title)} at {_whom(planned)}"
    if guard_dice:
        label += f", guard with {_SOME[guard_dice]}"
    elif planned.dice < actor.turn.actions:
        label += f" with {in_words(planned.dice)}"
    if bearer:
        name += ", drain" if bearer is actor.who else f", drain {bearer.id}"
        label += f", {magic.drain_label(actor.who, bearer)}"
    guards = guard_dice > 0 and defence.is_guarding(actor.who, guard_dice)
    kind: ActionKind = "spell" if weapon.magical else "attack"
    action = Action(
        name,
        label,
        partial(turn.attack_and_guard, actor.who, planned, guard_dice),
        cost=planned.dice + guard_dice,
        worth=weighed.worth,
        kind="guard" if guards else kind,
        name=weapon.name,
        target=planned.target.id,
        plain=not guard_dice,
        ploy=Ploy(harm=tactics.HARM_BY_DICE[planned.dice], guards=True) if guards else None,
    )
    if not actor.reads_menu:
        return action
    detail = display.with_commas(
        "at a run" if planned.running else "",
        magic.DRAIN_DETAIL if bearer else "",
        display.about_damage(weapon),
        _about_guard(actor.who, guard_dice) if guard_dice else "",
    )
    goal = f"to hit {planned.target.name}" if planned.defences_differ else "to hit"
    return replace(action, detail=detail, trial=planned.trial(), goal=goal)


def _whom(planned: Attack) -> str:
    count = len(planned.targets)
    if count == 1:
        return planned.target.name
    if count == len(standing_foes(planned.world, planned.attacker)):
        return "both foes" if count == 2 else f"all {count} foes"
    return listed(target.name for target in planned.targets)


def target(planned: Attack) -> Pick[Attack]:
    """An attack as an answer to whom it is aimed at."""
    foe = planned.target
    detail = f"{foe.hp}/{foe.max_hp}"
    if planned.running:
        detail += ", at a run"
    return Pick(
        foe.id,
        as_target(foe),
        planned,
        detail=detail,
        trial=planned.trial(),
        goal="to hit",
        worth=tactics.attack_worth(planned),
    )


def guard(actor: Actor[Sheet], dice: int) -> Action:
    who = actor.who
    is_all = dice == actor.turn.actions
    return Action(
        "guard" if is_all else f"guard, {dice}",
        "Guard" if is_all else f"Guard with {in_words(dice)}",
        partial(turn.guard, who, dice),
        cost=dice,
        detail=_about_guard(who, dice),
        worth=tactics.GUARDING,
        kind="guard",
        name="guard",
        ploy=Ploy(guards=True) if defence.is_guarding(who, dice) else None,
    )


def _about_guard(who: Sheet, dice: int) -> str:
    points = f"{dice}d6 dodge points"
    return f"guarding, {points}" if defence.is_guarding(who, dice) else points


def advance(actor: Actor[Sheet]) -> list[Action]:
    """Closing with a foe behind a guard, if there is ground to cover."""
    who, dice = actor.who, actor.turn.actions
    foe = ground.nearest(who, targets.quarry(actor.world, who))
    steps = min(ground.steps_between(who, foe), ground.longest_move(who))
    if not steps:
        return []
    guarded = guard(actor, dice)
    closing = replace(
        guarded,
        key="advance",
        label=f"{'Run' if ground.is_a_run(who, steps) else 'Walk'} closer, and guard",
        play=partial(turn.move_and_guard, who, foe, steps, guard_dice=dice),
        detail=f"{counted(steps, 'square')}, {guarded.detail}",
        worth=tactics.ADVANCING,
        name="advance",
    )
    return [closing]


def feint(actor: Actor[Sheet], planned: Feint, worth: float = 0) -> Action:
    foe = planned.target
    with_dice = f" with {in_words(planned.dice)}" if planned.dice > 1 else ""
    return Action(
        f"feint at {foe.id}, {planned.dice}",
        f"Feint at {foe.name}{with_dice}",
        planned.play,
        cost=planned.dice,
        detail="exposes it through your next turn",
        tests="Bluff",
        trial=planned.trial() if actor.reads_menu else None,
        worth=worth,
        kind="manoeuvre",
        name="feint",
        target=foe.id,
        ploy=Ploy(lays=(Laying(foe.id, "exposed"),)),
    )


def aid(given: Aid, dice: int, worth: float = 0) -> Action:
    if isinstance(given, Cure):
        detail = "at a run" if given.running else ""
    else:
        detail = display.with_commas(
            magic.DRAIN_DETAIL if given.bearer else "",
            display.uses_left(given.spell, given.giver),
            given.spell.about,
        )
    return Action(
        given.key,
        given.label,
        partial(given.play, dice),
        cost=dice,
        detail=detail,
        trial=given.trial(dice),
        worth=worth,
        kind="manoeuvre" if isinstance(given, Cure) else "spell",
        name=given.name,
        target=given.patient.id,
    )


def healing_of_any(healings: Sequence[Healing], dice: int, worth: float) -> Action:
    """One line for a spell that several people need, which asks who is to have it."""
    name = healings[0].name
    return replace(
        aid(healings[0], dice, worth),
        key=key(name),
        label=f"{capitalised(name)}...",
        play=partial(_heal_one, healings, dice),
        target="",
    )


def _heal_one(healings: Sequence[Healing], dice: int) -> Play[None]:
    hurt = [healing.patient for healing in healings]
    patient = yield from remedies.patient(healings[0].giver, hurt, display.gauge)
    yield from replace(healings[0], patient=patient).play(dice)


def counterspell(
    content: Content, actor: Actor[Sheet], dice: int, bearer: Sheet | None = None, worth: float = 0
) -> Action:
    cast = partial(magic.counterspell, content, actor.world, actor.who, dice=dice, bearer=bearer)
    about = content.spells[SpellName.COUNTERSPELL].about
    return Action(
        "counterspell",
        "Counterspell",
        cast,
        cost=dice,
        detail=display.with_commas(magic.DRAIN_DETAIL if bearer else "", about),
        worth=worth,
        kind="spell",
        name="counterspell",
    )


def summon(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """Summoning a monster, for one who can."""
    world, who = actor.world, actor.who
    if not magic.can_summon(content, world, who):
        return []
    summoning = Action(
        "summon",
        "Summon a monster",
        partial(magic.summon, content, world, who),
        detail="draws blows, and attacks with your dice",
        worth=None if actor.blind else tactics.summoning_worth(content, world, who),
        kind="spell",
        name=SpellName.SUMMON_MONSTER.value,
    )
    return [summoning]


def give_up(actor: Actor[Sheet]) -> Action:
    play = partial(turn.give_up, actor.fight)
    return Action("give up", "Give up the fight", play, 0, "flee", worth=tactics.GIVING_UP)
