"""The story's menus: plain ones, those that repeat, and shops."""

from collections.abc import Sequence

from solo.engine import belongings
from solo.engine.runners import runs
from solo.engine.stage import Stage
from solo.engine.variables import tell_change
from solo.model.options import Action, Closed, Option
from solo.model.play import Play
from solo.model.requests import Choose, any_open
from solo.model.world import Stack
from solo.script import nodes
from solo.script.adventure import Shown
from solo.script.expression import worked_out
from solo.script.nodes import Node, Ware
from solo.script.operators import bounded, number
from solo.script.options import ItemUse, ScriptChoice, Trade
from solo.text.english import amount_of
from solo.text.names import key

_LEAVE = Option("leave", "Leave")


@runs(nodes.Menu)
def menu(stage: Stage, node: nodes.Menu) -> Play[Node]:
    # The place is set first, so that the odds are not taken for those of a fight's own menu.
    checkpoint = stage.checkpoint(node.place)
    lines = stage.offered(node.choices)
    if not lines or (node.may_close and not any_open(lines)):
        return node.next
    yield checkpoint
    request = Choose("", lines, "story", extras(stage), instead=stage.improvising)
    option = yield request.closing() if node.may_close else request
    if isinstance(option, (ScriptChoice, ItemUse)):
        return stage.follow(option)
    return (yield from _cast(stage, option, node))


def extras(stage: Stage) -> Sequence[ItemUse | Action]:
    """What `use` can name. Of an item and a spell with one name, it means the author's item."""
    if not stage.may_use_items:
        return ()
    found: list[ItemUse | Action] = [*stage.usable()]
    for remedy in stage.rules.remedies(stage.world):
        if all(key(remedy.label) != key(item.label) for item in found):
            found.append(remedy)
    return found


def _cast(stage: Stage, remedy: object, back_to: Node) -> Play[Node]:
    assert isinstance(remedy, Action)
    return stage.act(remedy, back_to)


@runs(nodes.Repeat)
def repeat(_stage: Stage, node: nodes.Repeat) -> Node:
    return node.next


@runs(nodes.Again)
def again(stage: Stage, node: nodes.Again) -> Node:
    return stage.adventure.places[node.place]


@runs(nodes.Break)
def stop(_stage: Stage, node: nodes.Break) -> Node:
    return node.next


@runs(nodes.Shop)
def shop(stage: Stage, node: nodes.Shop) -> Play[Node]:
    world = stage.world
    yield stage.checkpoint(node.place)
    money = stage.adventure.shown.get(node.money)
    money = money or Shown(node.money.replace("_", " "), node.read, None)
    purse = number(node.read(world, ()))
    lines = [_buying(stage, ware, purse, money) for ware in node.wares if ware.price is not None]
    lines += [_selling(stage, ware, money) for ware in node.wares if _can_sell(stage, ware)]
    question = f"You have {amount_of(purse, money.label)}."
    request = Choose(question, [*lines, _LEAVE], "story", extras(stage), instead=stage.improvising)
    option = yield request.closing()
    stage.unprompted = 0
    if isinstance(option, Trade):
        node.assign(world, bounded(purse + option.takings))
        yield from belongings.hand_over(stage, option.item, option.count)
        yield from tell_change(money, purse, node.read(world, ()))
        return node
    if isinstance(option, ItemUse):
        return stage.follow(option)
    if option is _LEAVE:
        return node.next
    return (yield from _cast(stage, option, node))


def _buying(stage: Stage, ware: Ware, purse: int, money: Shown) -> Option:
    assert ware.price is not None
    price, goods = max(0, worked_out(ware.price, stage.world)), Stack(ware.item, ware.count)
    name, label, cost = f"buy {key(str(goods))}", f"Buy {goods}", amount_of(price, money.label)
    if price > max(0, purse):
        return Closed(name, label, ware.item, detail=f"needs {cost}")
    return Trade(name, label, ware.item, ware.count, -price, detail=cost if price else "free")


def _can_sell(stage: Stage, ware: Ware) -> bool:
    hero = stage.world.hero
    if ware.resale is None:
        return False
    held = hero.pack.get(stage.rules.item_meant(hero, key(ware.item)))
    return held is not None and held.count >= ware.count


def _selling(stage: Stage, ware: Ware, money: Shown) -> Option:
    assert ware.resale is not None
    price, goods = max(0, worked_out(ware.resale, stage.world)), Stack(ware.item, ware.count)
    name, label = f"sell {key(str(goods))}", f"Sell {goods}"
    return Trade(
        name, label, ware.item, -ware.count, price, detail=f"for {amount_of(price, money.label)}"
    )
