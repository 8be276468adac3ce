"""The long way through a turn: any deed, on any target, with any of the dice that are left."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from solo.model.options import Option
from solo.model.play import Play
from solo.rulebook.menus import as_target, decide, submenu
from solo.rulebook.tactics import standing_foes
from solo.systems.action_dice import aid, display, ground, magic, tactics
from solo.systems.action_dice.attacks import Attack, aimed
from solo.systems.action_dice.rolls import in_words
from solo.systems.action_dice.sheet import Sheet
from solo.systems.action_dice.turn import Deeds
from solo.text.english import capitalised, counted
from solo.text.names import key


def goal(attack: Attack) -> str:
    """The words after an attack's odds, which are those against its first target."""
    return f"to hit {attack.targets[0].name}" if attack.targets[1:] else "to hit"


def ask(deeds: Deeds) -> Play[None]:
    left = deeds.turn.actions
    question = f"You have {in_words(left)} left. What will you do{' first' * (left > 1)}?"
    yield from _follow(question, [*_weapons(deeds), *_other_deeds(deeds), *_moves(deeds)])


def _follow(question: str, options: Sequence[Option]) -> Play[None]:
    return submenu(question, options) if options[1:] else options[0].value()


def _weapons(deeds: Deeds) -> Iterator[Option]:
    setting, world, dice = deeds.setting, deeds.world, deeds.turn.actions
    foes = standing_foes(world, deeds.who)
    for attacker in tactics.attackers(world, deeds.who):
        for weapon in setting.weapons_of(attacker):
            attacks = [a for f in foes if (a := aimed(setting, world, attacker, weapon, f, dice))]
            if attacks:
                title, play = weapon.title, partial(_aim, deeds, attacks)
                worth = max(map(tactics.worth, attacks))
                about = display.about(weapon)
                yield Option(f"attack {key(title)}", capitalised(title), play, about, worth=worth)


def _aim(deeds: Deeds, attacks: Sequence[Attack]) -> Play[None]:
    attack, who = attacks[0], deeds.who
    most = attack.weapon.targets
    chosen: list[Attack] = []
    rest = list(attacks)
    while rest and len(chosen) < most:
        if len(chosen) + len(rest) <= most:
            chosen += rest
            break
        question = "And at whom else?" if chosen else "At whom?"
        picked = (yield from decide(who, question, [target_option(one) for one in rest])).value
        chosen.append(picked)
        rest = [one for one in rest if one is not picked]
    attack = chosen[0].at([one.targets[0] for one in chosen])

    def option(dice: int, bearer: Sheet | None) -> Option:
        split = replace(attack, dice=dice, bearer=bearer)
        play, worth = partial(deeds.attack, split), tactics.worth(split)
        return Option("", "", play, trial=split.trial(), goal=goal(split), worth=worth)

    yield from _how_many(deeds, option, attack.weapon.magical)


def target_option(attack: Attack) -> Option:
    target = attack.targets[0]
    detail = f"{target.hp}/{target.max_hp}, {'at a run,' * attack.running}".rstrip()
    label = as_target(target)
    return Option(target.id, label, attack, detail, attack.trial(), "to hit", tactics.worth(attack))


def _how_many(
    deeds: Deeds, option: Callable[[int, Sheet | None], Option], magical: bool = False
) -> Play[None]:
    """Ask how many dice a deed gets and, if it is a spell, who takes any drain."""
    who = deeds.who
    bearers = magic.bearers(deeds.setting, deeds.world, who) if magical else []
    options = []
    for bearer in (None, *bearers):
        for dice in range(deeds.turn.actions, 0, -1):
            name, label = str(dice), capitalised(in_words(dice))
            if bearer:
                name, label = f"{name}, {bearer.id}", f"{label}, {magic.drain_label(who, bearer)}"
            detail = "1d6 damage," if bearer else ""
            options.append(replace(option(dice, bearer), key=name, label=label, detail=detail))
    return _follow("With how many dice?", options)


def _other_deeds(deeds: Deeds) -> Iterator[Option]:
    def guard(dice: int, _: Sheet | None) -> Option:
        return Option("", "", partial(deeds.guard, dice), worth=dice)

    def ward(dice: int, bearer: Sheet | None) -> Option:
        worth = dice - magic.drain_cost(deeds.who, bearer)
        return Option("", "", partial(deeds.counterspell, dice, bearer), worth=worth)

    def cure(cure: aid.Cure, dice: int, _: Sheet | None) -> Option:
        return _aid_option(deeds, cure, dice)

    def heal(healing: aid.Healing, dice: int, bearer: Sheet | None) -> Option:
        return _aid_option(deeds, replace(healing, bearer=bearer), dice)

    setting, who, split = deeds.setting, deeds.who, partial(_how_many, deeds)
    yield Option("guard", "Guard", partial(split, guard), "dice become dodge points", worth=0)
    if setting.can_cast(who, "counterspell"):
        play, about = partial(split, ward, True), setting.spells["counterspell"].about
        yield Option("counterspell", "Counterspell", play, about, worth=0)
    if magic.can_summon(setting, deeds.world, who):
        yield Option("summon", "Summon a monster", deeds.summon, "one die", worth=0)
    for one in aid.cures(setting, deeds.world, who):
        yield Option(one.key, one.label, partial(split, partial(cure, one)), worth=0)
    for healing in aid.healings(setting, deeds.world, who):
        play, about = partial(split, partial(heal, healing), True), healing.spell.about
        yield Option(healing.key, healing.label, play, about, worth=0)
    if deeds.allies_to_come():
        yield Option("wait", "Let your allies go first", deeds.wait, worth=0)


def _aid_option(deeds: Deeds, given: aid.Cure | aid.Healing, dice: int) -> Option:
    check = given.trial(dice)
    return Option("", "", partial(deeds.aid, given, dice), trial=check, worth=check.odds().chance)


def _moves(deeds: Deeds) -> Iterator[Option]:
    who = deeds.who
    apart = ground.gap(who, tactics.nearest(deeds.world, who)) - ground.REACH
    for gait, most, shorter in (("Walk", who.walk, 0), ("Run", 2 * who.walk, who.walk)):
        for way, steps in (("closer", min(apart, most)), ("back", most)):
            if shorter < steps <= ground.longest_move(who):
                detail = counted(steps, "square") + ", -5 to attack, +2 defence" * bool(shorter)
                play = partial(deeds.move, steps if way == "closer" else -steps)
                yield Option(f"{gait.lower()} {way}", f"{gait} {way}", play, detail, worth=0)
