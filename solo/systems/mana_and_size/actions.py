"""Each thing that a fighter can do, as a line of a menu. The short and the long menu share them."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from solo.model.grades import Grade
from solo.model.options import Action, Laying, Ploy, best
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.rulebook.combat import Actor, plain_guard
from solo.rulebook.remedies import patient
from solo.systems.mana_and_size import display, harm, hexes, magic, rolls, tactics
from solo.systems.mana_and_size.attacks import Attack
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.gear import UNARMED
from solo.systems.mana_and_size.hexes import Hexing
from solo.systems.mana_and_size.magic import Healing
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.spells import Spell
from solo.systems.mana_and_size.tactics import Spells, Weighed
from solo.text.english import capitalised
from solo.text.names import key


def unread_attack(attack: Attack, worth: float | None = None) -> Action:
    """An attack without its odds and its detail, for a menu that nobody reads."""
    if attack.grand:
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
        kind="spell" if attack.level else "attack",
        name=attack.name,
        target=target,
        plain=True,
        ploy=_foiling(attack),
    )


def attack_action(weighed: Weighed[Attack]) -> Action:
    attack = weighed.plan
    detail = f"{_damage(attack)} damage"
    if _knocks_down(attack):
        detail += ", knocks down"
    if attack.level:
        detail = f"{magic.cost(attack.who, attack.level)} mana, {detail}"
    return replace(
        unread_attack(attack, weighed.worth),
        detail=detail,
        trial=attack.trial(),
        goal=_goal([target.roll for target in attack.targets], attack.naturals),
    )


def _damage(attack: Attack) -> str:
    """What an ordinary hit deals through each target's armour: "14", or "11 to 14"."""
    dealt = [attack.damage_to(target, Grade.SUCCESS) for target in attack.targets]
    least, most = min(dealt), max(dealt)
    return str(most) if least == most else f"{least} to {most}"


def _foiling(attack: Attack) -> Ploy | None:
    """A knockdown costs a foe its turn, and so any move that it has warned of."""
    if not attack.grand and attack.targets[0].who.situation.warned and _knocks_down(attack):
        return Ploy(harm=1, foils=True)
    return None


def _knocks_down(attack: Attack) -> bool:
    """Whether an ordinary hit would leave every target down, and none of them out."""
    for target in attack.targets:
        dealt = attack.damage_to(target, Grade.SUCCESS)
        if dealt >= target.who.hp or not harm.knocks_down(target.who, dealt):
            return False
    return True


def _goal(each: Sequence[Roll], naturals: rolls.Naturals) -> str:
    """The odds are those against the easiest target, which may not hold for the others."""
    chances = {rolls.odds(rolls.needs(roll), naturals).chance for roll in each}
    return "to hit" if len(chances) == 1 else "to hit at least one"


def attack_key(attack: Attack) -> str:
    """The key of an attack, without its target."""
    verb = "cast" if attack.level else "attack"
    return f"{verb} {key(attack.name)}"


def attack_label(attack: Attack, whom: str = "") -> str:
    if attack.level:
        return f"Cast {attack.name} at {whom}" if whom else f"Cast {attack.name}"
    how = attack.name if attack.name == UNARMED.name else f"with {attack.name}"
    return f"Attack {whom} {how}" if whom else f"Attack {how}"


def healing_action(weighed: Weighed[Healing]) -> Action:
    healing = weighed.plan
    level = healing.spell.level
    if level.grand:
        name = healing_key(healing)
        whom, target = "your side", ""
    else:
        (friend,) = healing.patients
        name = f"{healing_key(healing)}: {friend.id}"
        whom, target = _named(friend, healing.who), friend.id
    return Action(
        name,
        healing_label(healing, whom),
        healing.play_in_fight,
        detail=f"{magic.cost(healing.who, level)} mana, heals {level.power}",
        trial=healing.trial(),
        worth=weighed.worth,
        kind="spell",
        name=healing.spell.name,
        target=target,
    )


def healing_line(content: Content, who: Sheet, spell: Spell, hurt: Sequence[Sheet]) -> Action:
    """One line for a healing spell, which asks "On whom?" if it must."""
    healings = magic.each_healing(content, who, spell, hurt)
    likeliest = best(healing_action(tactics.weigh_healing(healing)) for healing in healings)
    if len(healings) == 1:
        return likeliest
    return replace(
        likeliest,
        key=healing_key(healings[0]),
        label=f"{healing_label(healings[0])}...",
        play=partial(_heal_one_of, content, who, spell, hurt),
        target="",
    )


def _heal_one_of(content: Content, who: Sheet, spell: Spell, hurt: Sequence[Sheet]) -> Play[None]:
    friend = yield from patient(who, hurt, display.gauge)
    yield from magic.healing(content, who, spell, [friend]).play_in_fight()


def healing_key(healing: Healing) -> str:
    """The key of a healing, without its patient."""
    return f"heal {key(healing.spell.name)}"


def healing_label(healing: Healing, whom: str = "") -> str:
    how = f"with {healing.spell.name}"
    return f"Heal {whom} {how}" if whom else f"Heal {how}"


def hex_action(weighed: Weighed[Hexing]) -> Action:
    hexing = weighed.plan
    who, hex = hexing.who, hexing.hex
    if hexes.is_wide(hexing.spell):
        name = hex_key(hexing)
        whom, target = "your side" if hex.is_ward else "every foe", ""
    else:
        one, _ = hexing.targets[0]
        name = f"{hex_key(hexing)}: {one.id}"
        whom, target = _named(one, who), one.id
    lays = tuple(Laying(one.id, hex.condition, hexing.rounds) for one, _ in hexing.targets)
    return Action(
        name,
        hex_label(hexing, whom),
        hexing.play,
        detail=f"{magic.cost(who, hexing.spell.level)} mana, {hexes.effect(hex)}",
        trial=hexing.trial(),
        goal="" if hex.is_ward else _goal([roll for _, roll in hexing.targets], rolls.USUAL),
        worth=weighed.worth,
        kind="spell",
        name=hexing.spell.name,
        target=target,
        ploy=Ploy(lays=lays),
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


def gather_action(content: Content, who: Sheet, spells: Spells) -> Action:
    """`spells` are those that the mana might go on."""
    gathering = magic.gathering(content, who)
    return Action(
        "gather",
        "Gather mana",
        partial(magic.gather_in_fight, content, who),
        detail="gains 1 or more",
        trial=gathering,
        worth=tactics.gathering_worth(who, gathering, spells),
        kind="manoeuvre",
        name="gather",
    )


def mana_actions(content: Content, who: Sheet, spells: Spells) -> list[Action]:
    """Gathering and preparing, where they are of use."""
    found = []
    if magic.can_gather(who):
        found.append(gather_action(content, who, spells))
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
