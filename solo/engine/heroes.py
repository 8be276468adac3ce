"""Who plays: a ready-made hero, or one built under the system's rules."""

from solo.model.events import happening
from solo.model.options import Option, Pick
from solo.model.play import Play
from solo.model.requests import Choose, choose
from solo.model.world import HERO, Character, World, stow
from solo.rulebook.building import ask_name
from solo.script.adventure import Adventure, Guest
from solo.text.names import key

ACCEPT = Option("accept", "Yes, begin", worth=1)
_CHANGE = Option("change", "No, change something", detail="the questions again, from this sheet")


def ready_made(adventure: Adventure, hero: str) -> Character:
    who = adventure.cast[hero].copy()
    who.id = HERO
    return who


def choose_hero(adventure: Adventure) -> Play[Character]:
    heroes = [_as_option(adventure, name) for name in adventure.cover.heroes]
    if not heroes:
        return (yield from build(adventure, None))
    options: list[Pick[str | None]] = [*heroes]
    if adventure.may_build:
        options.append(Pick("build", "Build your own", None))
    chosen = yield from choose("Who will you be?", options, "hero")
    if chosen.value:
        return ready_made(adventure, chosen.value)
    options = [Pick(hero.key, f"Start from {hero.label}", hero.value) for hero in heroes]
    options.append(Pick("nothing", "Start from nothing", None))
    model = yield from choose("Where will you start?", options, "hero")
    start = ready_made(adventure, model.value) if model.value else None
    return (yield from build(adventure, start))


def _as_option(adventure: Adventure, name: str) -> Pick[str]:
    hero = key(name)
    return Pick(f"hero: {hero}", name, hero, detail=adventure.characters[hero].description)


def build(adventure: Adventure, start: Character | None) -> Play[Character]:
    while True:
        name = yield from ask_name("name", "What is your name?", start.name if start else None)
        hero = yield from adventure.rules.build(name, start, adventure.words)
        hero.name, hero.kind = name, ""
        if (yield Choose("Is this your hero?", [ACCEPT, _CHANGE], "hero", about=hero)) is ACCEPT:
            return hero
        start = hero


def welcome(guest: Guest, world: World[Character]) -> Play[None]:
    world.variables.update(guest.variables)
    for remark in guest.remarks:
        yield happening("{}", remark)


def new_world(adventure: Adventure, hero: Character, scene: str | None = None) -> World[Character]:
    for stack in adventure.gear.values():
        stow(hero.pack, stack.name, stack.count)
    return World(hero, scene or adventure.start)
