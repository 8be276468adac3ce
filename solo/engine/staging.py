"""What an author may do to a game by hand: set a variable, give gear, or go to a scene."""

import re

from solo.engine.rolling import as_value
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.world import Character, Stack, Value, World
from solo.rulebook import values
from solo.script.adventure import Adventure
from solo.script.places import scene_key
from solo.text.names import did_you_mean, is_slip, key, unquoted

_SETTING = re.compile(r"([^\s=+-]+)(?:\s*=\s*|\s+(?![+-]=))(\S.*)")


def variables_of(adventure: Adventure) -> list[str]:
    """The names that the script sets."""
    return sorted({key(name) for name, _ in adventure.mentions.get("set", ())})


def read_setting(adventure: Adventure, text: str) -> tuple[str, Value]:
    """Read "coins=5", "met = true" or "word open sesame"."""
    if not (parts := _SETTING.fullmatch(text.strip())):
        raise Refusal(f'Give a variable and its value, like coins=5, and not "{text[:40]}".')
    name, written = key(parts[1]), parts[2]
    known = _settable(adventure)
    if name not in known:
        if name in adventure.vocabulary.given:
            raise Refusal(f'The rules keep "{name}", so it cannot be set.')
        hint = did_you_mean(name, known)
        raise Refusal(f'{adventure.cover.title} has no variable called "{parts[1]}".{hint}')
    value = _value(written)
    if name in adventure.rules.writers and isinstance(value, str):
        raise Refusal(f'"{name}" needs a whole number, and not "{written[:40]}".')
    return name, value


def _value(text: str) -> Value:
    if key(text) in ("true", "false"):
        return key(text) == "true"
    return as_value(text) if unquoted(text) == text else unquoted(text)


def read_gear(adventure: Adventure, text: str) -> list[Stack]:
    """Read "lantern" or "rope, candle x3". Any item will do, unless it is a slip for another."""
    mentions = [*adventure.mentions.get("given", ()), *adventure.mentions.get("item", ())]
    known = {key(name): name for name, _ in mentions}
    known.update({name: item.block.name for name, item in adventure.items.items()})
    stacks = []
    for item, stack in values.pack(text).items():
        if item not in known and (near := [known[one] for one in known if is_slip(item, one)]):
            title = adventure.cover.title
            raise Refusal(f'{title} has no item called "{stack.name}". Did you mean "{near[0]}"?')
        stacks.append(Stack(known.get(item, stack.name), stack.count))
    if not stacks:
        raise Refusal("Name an item to give.")
    return stacks


def scene_called(adventure: Adventure, name: str) -> str:
    """The key of a scene."""
    if scene_key(name) not in adventure.scenes:
        hint = did_you_mean(name, [scene.name for scene in adventure.scenes.values()])
        raise Refusal(f'{adventure.cover.title} has no scene called "{name}".{hint}')
    return scene_key(name)


def set_variable(adventure: Adventure, world: World[Character], name: str, value: Value) -> None:
    """Set one, unless an edit has since removed it from the script."""
    if name in _settable(adventure):
        adventure.vocabulary.writer(name)(world, value)


def _settable(adventure: Adventure) -> list[str]:
    return [*variables_of(adventure), *adventure.rules.writers, *adventure.rules.variables]


def go_to(adventure: Adventure, world: World[Character], scene: str) -> None:
    """Leave whatever the story is inside, with the hero standing, for the top of a scene."""
    stage = Stage(adventure, world)
    for _ in stage.unwind(lambda _frame: False):
        pass
    stage.stand_up()
    world.at, world.scene = scene, ""
