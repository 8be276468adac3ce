"""Who strikes at whom. Foes spread their blows, and allies do as they are told."""

from collections.abc import Callable, Sequence

from solo.model.world import C, Character, World


def within_reach(standing: Sequence[C]) -> list[C]:
    """Those of the standing party whom foes can pick on, the hero first."""
    orders = [who.situation.order for who in standing]
    found = []
    for who, order in zip(standing, orders, strict=True):
        sheltered = "cover" in orders if who.is_hero else order in ("back", "covered")
        if not sheltered:
            found.append(who)
    return found or list(standing)


def settle_opponent(world: World[C], who: C, is_out: Callable[[C], bool]) -> None:
    """As a fighter's turn opens, see that any opponent they have is still one to fight."""
    state = who.situation
    opponent = world.by_id(state.opponent)
    if who.side == "party":
        if state.order == "attack" and not (
            opponent and opponent.side == "foes" and not is_out(opponent)
        ):
            state.order, state.opponent = "free", ""
        return
    standing = [one for one in world.party if not is_out(one)]
    if len(standing) < 2:
        state.opponent = standing[0].id if standing else ""
        return
    others = [foe for foe in world.friends_of(who) if foe is not who and not is_out(foe)]
    set_on = [foe.situation.opponent for foe in others]
    # Nobody is mobbed while a friend stands idle, and a lone foe goes for the hero.
    state.opponent = min(within_reach(standing), key=lambda one: set_on.count(one.id)).id


def targets(who: C, standing: Sequence[C]) -> list[C]:
    """Those of a fighter's standing enemies that their tactics may choose among.

    A foe has its one opponent, and so has an ally who is told whom to attack.
    """
    return [one for one in standing if one.id == who.situation.opponent] or list(standing)


def landed(attacker: Character, victim: Character) -> None:
    """Every system calls this when an attack hits, so that a foe's `@on hit` runs."""
    if victim.is_hero and attacker.side == "foes":
        attacker.situation.hits_on_hero += 1
