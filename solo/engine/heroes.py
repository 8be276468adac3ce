"""Who plays: a ready-made hero, or one built under the system's rules."""

from typing import Any

from solo.model.options import Option
from solo.model.play import Play
from solo.model.requests import Choose
from solo.model.world import HERO, Character, World, stow
from solo.rulebook.building import ask_name
from solo.script.adventure import Adventure
from solo.text.names import key


def ready_made(adventure: Adventure, hero: str) -> Character:
    who = adventure.cast[hero].copy()
    who.id = HERO
    return who


def choose(adventure: Adventure) -> Play[Character]:
    heroes = [
        Option(f"hero: {key(name)}", name, key(name), adventure.characters[key(name)].description)
        for name in adventure.cover.heroes
    ]
    if heroes:
        build = [Option("build", "Build your own")] * adventure.may_build
        chosen = yield Choose("Who will you be?", heroes + build, "hero")
        if chosen.value:
            return ready_made(adventure, chosen.value)
    start = None
    if heroes:
        options = [Option(hero.key, f"Start from {hero.label}", hero.value) for hero in heroes]
        options.append(Option("nothing", "Start from nothing"))
        if model := (yield Choose("Where will you start?", options, "hero")).value:
            start = ready_made(adventure, model)
    name = yield from ask_name("name", "What is your name?", start.name if start else None)
    built: Character = yield from adventure.rules.build(name, start)
    built.name, built.kind = name, ""
    return built


def new_world(adventure: Adventure, hero: Character, scene: str | None = None) -> World[Any]:
    for stack in adventure.gear.values():
        stow(hero.pack, stack.name, stack.count)
    return World(hero, scene or adventure.start)
