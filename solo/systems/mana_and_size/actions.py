"""Each thing that a fighter can do, as an `Action`. The short and the long menu share them.

An action is bare. A line is the hero's action with its odds, detail and worth, if those are read.
"""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from solo.model.options import Action, Laying, Ploy, best
from solo.model.play import Play
from solo.rulebook.combat import Actor, plain_guard
from solo.rulebook.remedies import patient
from solo.systems.mana_and_size import display, hexes, magic, tactics
from solo.systems.mana_and_size.attacks import Attack
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.fighter import Fighter
from solo.systems.mana_and_size.gear import UNARMED
from solo.systems.mana_and_size.hexes import Hexing
from solo.systems.mana_and_size.magic import Healing
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.spells import Spell
from solo.systems.mana_and_size.tactics import Spells, Weighed
from solo.systems.mana_and_size.targets import Target
from solo.text.english import capitalised
from solo.text.names import key


def attack_action(attack: Attack, worth: float | None = None) -> Action:
    if attack.means.grand:
        name = attack_key(attack)
        whom, target = "every foe", ""
    else:
        foe = attack.targets[0].who
        name = f"{attack_key(attack)}: {foe.id}"
        whom, target = foe.name, foe.id
    return Action(
        name,
        attack_label(attack, whom),
        attack.play,
        worth=worth,
        kind="spell" if attack.means.level else "attack",
        name=attack.means.name,
        target=target,
        plain=True,
    )


def attack_line(fighter: Fighter, attack: Attack) -> Action:
    if fighter.actor.blind:
        return attack_action(attack)
    means, targets = attack.means, attack.targets
    dealt = [target.protection.damage(means) for target in targets]
    least, most = min(dealt), max(dealt)
    detail = f"{most} damage" if least == most else f"{least} to {most} damage"
    ploy = None
    if all(map(Target.is_knocked_down_by, targets, dealt)):
        detail += ", knocks down"
        # That costs a foe its turn, and so any move that it has warned of.
        if not means.grand and targets[0].who.situation.warned:
            ploy = Ploy(harm=1, foils=True)
    if means.level:
        detail = f"{magic.cost(attack.who, means.level)} mana, {detail}"
    return replace(
        attack_action(attack, tactics.weigh_attack(attack).worth),
        detail=detail,
        trial=attack.trial(),
        goal=_goal({target.protection.odds(means).chance for target in targets}),
        ploy=ploy,
    )


def _goal(chances: set[float]) -> str:
    """The odds are those against the easiest target, which may not hold for the others."""
    return "to hit" if len(chances) == 1 else "to hit at least one"


def attack_key(attack: Attack) -> str:
    """The key of an attack, without its target."""
    verb = "cast" if attack.means.level else "attack"
    return f"{verb} {key(attack.means.name)}"


def attack_label(attack: Attack, whom: str = "") -> str:
    name = attack.means.name
    if attack.means.level:
        return f"Cast {name} at {whom}" if whom else f"Cast {name}"
    how = name if name == UNARMED.name else f"with {name}"
    return f"Attack {whom} {how}" if whom else f"Attack {how}"


def healing_action(healing: Healing, worth: float | None = None) -> Action:
    if healing.spell.level.grand:
        name = _healing_key(healing)
        whom, target = "your side", ""
    else:
        (friend,) = healing.patients
        name = f"{_healing_key(healing)}: {friend.id}"
        whom, target = _named(friend, healing.who), friend.id
    return Action(
        name,
        _healing_label(healing, whom),
        healing.play_in_fight,
        worth=worth,
        kind="spell",
        name=healing.spell.name,
        target=target,
    )


def healing_line(fighter: Fighter, healing: Healing) -> Action:
    if fighter.actor.blind:
        return healing_action(healing)
    level = healing.spell.level
    return replace(
        healing_action(healing, tactics.weigh_healing(healing).worth),
        detail=f"{magic.cost(healing.who, level)} mana, heals {level.power}",
        trial=healing.trial(),
    )


def line_to_heal_any(fighter: Fighter, spell: Spell, hurt: Sequence[Sheet]) -> Action:
    """One line for a healing spell, which asks "On whom?" if it must."""
    content, who = fighter.content, fighter.who
    healings = magic.each_healing(content, who, spell, hurt)
    likeliest = best([healing_line(fighter, healing) for healing in healings])
    if len(healings) == 1:
        return likeliest
    return replace(
        likeliest,
        key=_healing_key(healings[0]),
        label=f"{_healing_label(healings[0])}...",
        play=partial(_heal_one_of, content, who, spell, hurt),
        target="",
    )


def _heal_one_of(content: Content, who: Sheet, spell: Spell, hurt: Sequence[Sheet]) -> Play[None]:
    friend = yield from patient(who, hurt, display.gauge)
    yield from magic.healing(content, who, spell, [friend]).play_in_fight()


def _healing_key(healing: Healing) -> str:
    """The key of a healing, without its patient."""
    return f"heal {key(healing.spell.name)}"


def _healing_label(healing: Healing, whom: str = "") -> str:
    how = f"with {healing.spell.name}"
    return f"Heal {whom} {how}" if whom else f"Heal {how}"


def hex_action(hexing: Hexing, worth: float | None = None) -> Action:
    who, hex = hexing.who, hexing.hex
    if hexes.is_wide(hexing.spell):
        name = hex_key(hexing)
        whom, target = "your side" if hex.is_ward else "every foe", ""
    else:
        one, _ = hexing.targets[0]
        name = f"{hex_key(hexing)}: {one.id}"
        whom, target = _named(one, who), one.id
    return Action(
        name,
        hex_label(hexing, whom),
        hexing.play,
        worth=worth,
        kind="spell",
        name=hexing.spell.name,
        target=target,
    )


def hex_lines(fighter: Fighter, hexings: Sequence[Hexing]) -> list[Action]:
    if fighter.actor.blind or not hexings:
        return [hex_action(hexing) for hexing in hexings]
    attrition = tactics.Attrition(fighter)
    return [_hex_line(attrition.weigh(hexing)) for hexing in hexings]


def _hex_line(weighed: Weighed[Hexing]) -> Action:
    hexing, hex = weighed.plan, weighed.plan.hex
    lays = [Laying(one.id, hex.condition, hexing.rounds) for one, _ in hexing.targets]
    return replace(
        hex_action(hexing, weighed.worth),
        detail=f"{magic.cost(hexing.who, hexing.spell.level)} mana, {hexes.effect(hex)}",
        trial=hexing.trial(),
        goal="" if hex.is_ward else _goal({hexes.chance(roll) for _, roll in hexing.targets}),
        ploy=Ploy(lays=tuple(lays)),
    )


def hex_key(hexing: Hexing) -> str:
    """The key of a hex, without its target."""
    return f"hex {key(hexing.spell.name)}"


def hex_label(hexing: Hexing, whom: str = "") -> str:
    verb, how = capitalised(hexes.verb(hexing.hex)), f"with {hexing.spell.name}"
    return f"{verb} {whom} {how}" if whom else f"{verb} {how}"


def _named(target: Sheet, caster: Sheet) -> str:
    return "yourself" if target is caster else target.name


def guard_action(actor: Actor[Sheet]) -> Action:
    """Guarding wins no race by itself. It is for a coming move, or for covering a friend."""
    guard = plain_guard(actor, worth=0)
    return replace(guard, play=partial(_unprepared, actor.who, guard))


def _unprepared(who: Sheet, action: Action) -> Play[object]:
    who.prepared = False
    return action.play()


def gather_line(fighter: Fighter, spells: Spells) -> Action:
    """`spells` are those that the mana might go on."""
    content, who = fighter.content, fighter.who
    play = partial(magic.gather_in_fight, content, who)
    action = Action("gather", "Gather mana", play, kind="manoeuvre", name="gather")
    if fighter.actor.blind:
        return action
    gathering = magic.gathering(content, who)
    worth = tactics.gathering_worth(who, gathering, spells)
    return replace(action, detail="gains 1 or more", trial=gathering, worth=worth)


def mana_lines(fighter: Fighter, spells: Spells) -> list[Action]:
    """Gathering and preparing, where they are of use."""
    who = fighter.who
    found = []
    if magic.can_gather(who):
        found.append(gather_line(fighter, spells))
    if magic.can_prepare(who):
        prepare = Action(
            "prepare",
            "Prepare a spell",
            partial(magic.prepare, who),
            detail=f"{magic.SAVED_BY_A_ROUND} mana off the next",
            worth=tactics.preparing_worth(who, spells),
            kind="manoeuvre",
            name="prepare",
        )
        found.append(prepare)
    return found
