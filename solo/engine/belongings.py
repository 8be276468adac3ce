"""The nodes that change what the hero carries and who goes with them."""

from solo import limits
from solo.engine.runners import runs
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.events import happening, note
from solo.model.play import Play
from solo.model.situation import Situation
from solo.model.world import Character, Frame, Pack, Stack, stow
from solo.rulebook import values
from solo.script import nodes
from solo.script.cast import kind_of
from solo.script.nodes import Node
from solo.script.operators import bounded, number
from solo.text.names import key


@runs(nodes.Transfer)
def transfer(stage: Stage, node: nodes.Transfer) -> Play[Node]:
    item, each = node.item, 1
    if node.varying:
        item, each = _item_named((yield from stage.told(node.varying, "prose")).line().text)
    if item:
        count = max(0, number((yield from stage.roll(node.count, item, "unknown"))))
        yield from hand_over(stage, item, node.sign * each * count)
    return node.next


def _item_named(text: str) -> tuple[str, int]:
    """What the value in `@give {loot}` names, which may end in a count, or be nothing."""
    if text.lstrip("-").isdecimal():
        raise Refusal(f"This needs the name of an item, and has the number {text}.")
    bounded(text)
    return values.with_count(" ".join(text.split()))


def hand_over(stage: Stage, name: str, count: int) -> Play[None]:
    """Give the hero some of an item, or with a count below 0 take what there is."""
    hero = stage.world.hero
    item = stage.rules.item_meant(hero, key(name)) if count < 0 else key(name)
    held, defined = hero.pack.get(item), stage.adventure.items.get(item)
    name = defined.block.name if defined else held.name if held else name
    bounded(count + (held.count if held else 0))
    if change := stow(hero.pack, name, count):
        yield note("Gained: {}." if change > 0 else "Gone: {}.", Stack(name, abs(change)))


@runs(nodes.Confiscate)
def confiscate(stage: Stage, node: nodes.Confiscate) -> Play[Node]:
    world = stage.world
    if node.undo and _move_all(world.confiscated, world.hero.pack):
        yield note("You have your things back.")
    elif not node.undo and _move_all(world.hero.pack, world.confiscated):
        yield note("Everything you carried is taken.")
    return node.next


def _move_all(full: Pack, into: Pack) -> bool:
    """Move everything from one pack to another, and say whether there was anything."""
    stacks = list(full.values())
    full.clear()
    for stack in stacks:
        stow(into, stack.name, stack.count)
    return bool(stacks)


def finish_use(stage: Stage, frame: Frame) -> Play[Node]:
    yield from stage.pop()
    return stage.node_at(frame.place)


@runs(nodes.Join)
def join(stage: Stage, node: nodes.Join) -> Play[Node]:
    named = [who for who in stage.named(node.who) if not who.is_hero]
    if node.leaves:
        for who in named:
            who.side = "away"
            yield happening("{} leaves.", who.name)
        return node.next
    world, kind = stage.world, kind_of(node.who)
    if any(member.kind == kind for member in world.party):
        return node.next
    if named and not stage.rules.is_out(named[0]):
        # A foe who changes sides brings their wounds along.
        world.others[kind] = world.others.pop(named[0].id)
        named[0].id = kind
    ally = world.others.get(kind) or recruit(stage, kind, kind)
    ally.side = "party"
    ally.situation = Situation(ally.situation.conditions)
    yield happening("{} joins you.", ally.name)
    if world.fight:
        yield from stage.rules.combat.begin(world, world.fight, [ally])
    return node.next


def recruit(stage: Stage, kind: str, id: str) -> Character:
    """Add to the world a fresh copy of a defined character."""
    if len(stage.world.present) >= limits.FIGHTERS:
        raise Refusal(f"At most {limits.FIGHTERS} can be in a fight.", "limit")
    who = stage.world.others[id] = stage.adventure.cast[kind].copy()
    who.id = id
    return who
