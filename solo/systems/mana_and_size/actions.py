"""Each thing that a fighter can do, as a line of a menu. The short and the long menu share them."""

from functools import partial

from solo.model.grades import Grade
from solo.model.options import Action, best_first
from solo.systems.mana_and_size import magic, tactics
from solo.systems.mana_and_size.attacks import Attack
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.gear import UNARMED
from solo.systems.mana_and_size.magic import Healing
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.tactics import Spells, Weighed
from solo.text.names import key


def attack_action(weighed: Weighed[Attack]) -> Action:
    attack = weighed.plan
    if attack.grand:
        name = attack_key(attack)
        whom = "every foe"
    else:
        (target,) = attack.targets
        name = f"{attack_key(attack)}: {target.who.id}"
        whom = target.who.name
    detail = f"{_damage(attack)} damage"
    if attack.level:
        detail = f"{magic.cost(attack.who, attack.level)} mana, {detail}"
    return Action(
        name,
        attack_label(attack, whom),
        attack.play,
        detail=detail,
        trial=attack.trial(),
        goal=_goal(attack),
        worth=weighed.worth,
    )


def _damage(attack: Attack) -> str:
    """What an ordinary hit deals through each target's armour: "14", or "11 to 14"."""
    dealt = [attack.damage_to(target, Grade.SUCCESS) for target in attack.targets]
    least, most = min(dealt), max(dealt)
    return str(most) if least == most else f"{least} to {most}"


def _goal(attack: Attack) -> str:
    """The odds are those against the easiest target, which may not hold for the others."""
    chances = {attack.trial_against(target).odds().chance for target in attack.targets}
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
        whom = "your side"
    else:
        (friend,) = healing.patients
        name = f"{healing_key(healing)}: {friend.id}"
        whom = "yourself" if friend is healing.who else friend.name
    return Action(
        name,
        healing_label(healing, whom),
        healing.play_in_fight,
        detail=f"{magic.cost(healing.who, level)} mana, heals {level.power}",
        trial=healing.trial(),
        worth=weighed.worth,
    )


def healing_key(healing: Healing) -> str:
    """The key of a healing, without its patient."""
    return f"heal {key(healing.spell.name)}"


def healing_label(healing: Healing, whom: str = "") -> str:
    how = f"with {healing.spell.name}"
    return f"Heal {whom} {how}" if whom else f"Heal {how}"


def mana_actions(content: Content, who: Sheet, spells: Spells) -> list[Action]:
    """Gathering and preparing, the better first. `spells` are those that they might lead to."""
    found = []
    if magic.can_gather(who):
        gathering = magic.gathering(content, who)
        gather = Action(
            "gather",
            "Gather mana",
            partial(magic.gather_in_fight, content, who),
            trial=gathering,
            worth=tactics.gathering_worth(who, gathering, spells),
        )
        found.append(gather)
    if magic.can_prepare(who):
        prepare = Action(
            "prepare",
            "Prepare a spell",
            partial(magic.prepare, who),
            detail=f"{magic.SAVED_BY_A_ROUND} mana off the next",
            worth=tactics.preparing_worth(who, spells),
        )
        found.append(prepare)
    return best_first(found)
