"""The screens of `solo heroes`."""

from solo.model.world import World
from solo.script.operators import shown
from solo.systems import SYSTEMS
from solo.text.shell import command_line
from solo.ui.play import sheets
from solo.ui.screen import Screen
from solo.veterans import arriving, store
from solo.veterans.store import Named

_OUTCOMES = {"win": "a win", "draw": "a draw", "lose": "a loss"}


def show_all(screen: Screen, veterans: list[Named]) -> None:
    if not veterans:
        screen.say("You have no veterans yet. A hero who comes to a win or a draw is kept.")
        screen.say("To build one outside any adventure: solo heroes new")
        return
    screen.title("Veterans: solo play ADVENTURE --veteran NAME")
    screen.long_list([(one.name, _about(one)) for one in veterans])


def _about(one: Named) -> str:
    veteran = one.veteran
    return f"{SYSTEMS[veteran.system].title} ({veteran.system}). {veteran.career}"


def show_one(screen: Screen, one: Named) -> None:
    veteran = one.veteran
    adventure = arriving.load_empty(veteran.system, veteran)
    assert adventure.guest
    world = World(adventure.guest.hero, adventure.start)
    screen.say(f"{one.name}, a veteran of {SYSTEMS[veteran.system].title} rules.", "dim")
    sheets.sheet(screen, adventure, world)
    sheets.pack(screen, adventure, world)
    if veteran.chronicle:
        screen.title("Chronicle")
        screen.facts(
            (exploit.date, f"{exploit.adventure}: {exploit.ending}, {_OUTCOMES[exploit.outcome]}")
            for exploit in veteran.chronicle
        )
    if veteran.variables:
        screen.title("Kept for a sequel")
        screen.facts((name, shown(value)) for name, value in veteran.variables.items())
    screen.gap()
    if veteran.left_behind:
        screen.say(f"Left behind: {'; '.join(veteran.left_behind)}.")
    screen.say(f"The file is {store.folder() / one.file}.", "dim")
    say_how_to_play(screen, one)


def say_how_to_play(screen: Screen, one: Named) -> None:
    screen.say("To set out:")
    screen.command(command_line("solo", "play", "--veteran", one.name))
