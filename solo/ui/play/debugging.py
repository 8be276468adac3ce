"""The commands of a game that is played with `--debug`."""

from copy import deepcopy

from solo.engine import staging
from solo.errors import Refusal
from solo.model.requests import Ask, Choose
from solo.model.world import Value
from solo.script.operators import shown
from solo.session import Session
from solo.ui.terminal import Terminal


def show_variables(terminal: Terminal, session: Session, _: str) -> None:
    adventure, world = session.adventure, session.require_world()
    names = sorted({*staging.variables_of(adventure), *world.variables})
    read = adventure.vocabulary.reader
    terminal.screen.title("Variables" if names else "This adventure has no variables.")
    terminal.screen.facts((name, _written(read(name)(world, ()))) for name in names)


def set_variable(terminal: Terminal, session: Session, text: str) -> None:
    name, value = staging.read_setting(session.adventure, text)
    request = session.request
    if not isinstance(request, Choose | Ask) or request.kind in ("rule", "hero"):
        raise Refusal("You can set a variable only at a menu or a question of the story.")
    world = session.at_checkpoint()
    staging.set_variable(session.adventure, world, name, value)
    session.restart(world, f"set {name} = {_written(value)}")
    terminal.screen.say(f"{name} is now {_written(value)}.")


def go_to(_terminal: Terminal, session: Session, name: str) -> None:
    scene = staging.scene_called(session.adventure, name)
    world = deepcopy(session.require_world())
    staging.go_to(session.adventure, world, scene)
    session.restart(world, f"goto {session.adventure.scenes[scene].name}")


def _written(value: Value) -> str:
    return f'"{value}"' if isinstance(value, str) else shown(value)
