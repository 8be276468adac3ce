"""What the player is shown of their hero: the sheet, the pack, the notes and the toolbar."""

from collections.abc import Sequence

from solo.model.notebook import Clock
from solo.model.world import Character, World
from solo.script.adventure import Adventure, Shown
from solo.session import Session
from solo.text.english import capitalised, listed
from solo.text.names import key
from solo.ui.play import gauges
from solo.ui.screen import Screen, words


def sheet(screen: Screen, adventure: Adventure, world: World[Character]) -> None:
    screen.title(world.hero.name)
    gauges.health(screen, adventure, world, world.party)
    if adventure.shown:
        screen.gap()
        seen = adventure.shown.values()
        screen.facts((capitalised(one.label), _shown_value(screen, one, world)) for one in seen)
    _figures(screen, adventure, world.hero)


def new_hero(screen: Screen, adventure: Adventure, hero: Character) -> None:
    screen.title(hero.name)
    gauges.health(screen, adventure, World(hero, ""), [hero])
    _figures(screen, adventure, hero)
    if hero.pack:
        screen.gap()
        screen.say(f"You carry: {', '.join(map(str, hero.pack.values()))}.")
    screen.gap()


def _figures(screen: Screen, adventure: Adventure, hero: Character) -> None:
    for section in adventure.rules.sheet(hero):
        if section.rows:
            screen.gap()
            screen.say(section.title)
            screen.facts(section.rows)


def _shown_value(screen: Screen, shown: Shown, world: World[Character]) -> str:
    """A shown variable's value, with its clock if it has one."""
    value = shown.read(world, ())
    if shown.most and type(value) is int:
        return f"{screen.clock(value, shown.most)} {shown.worded(value)}".strip()
    return shown.worded(value)


def clock_in_brief(screen: Screen, clock: Clock) -> str:
    parts = clock.name, screen.clock(clock.filled, clock.size), f"{clock.filled}/{clock.size}"
    return " ".join(filter(None, parts))


def notes(screen: Screen, clues: Sequence[str], own: Sequence[str]) -> None:
    for title, texts in (("Clues", clues), ("Your notes", own)):
        if texts:
            screen.title(title)
        for text in texts:
            screen.put(words(text), "  - ")
    if not (clues or own):
        screen.say("You have no clues or notes yet. To write one, type note and some words.")


def pack(screen: Screen, adventure: Adventure, world: World[Character]) -> None:
    rows = []
    for stack in world.hero.pack.values():
        item = adventure.items.get(key(stack.name))
        about = [item.description, "You can use it." if item.use else ""] if item else []
        rows.append((str(stack), " ".join(filter(None, about))))
    screen.title("You carry" if rows else "You carry nothing.")
    screen.facts(rows)
    if spells := [f'"{key(option.label)}"' for option in adventure.rules.remedies(world)]:
        screen.say(f"To heal, type {listed(spells, 'or')} at a menu of the story.")


def toolbar(session: Session, screen: Screen) -> str:
    """The hero's state in one line. Whole parts are left off the end, so no number is cut."""
    width, parts = screen.width, [f"dice: {session.dice.source.name}", "help"]
    if world := session.world:
        gauge = gauges.gauge_of(session.adventure, world, world.hero)
        health = f"{gauge.label} {gauge.now}/{gauge.most}".strip()
        shown = session.adventure.shown.values()
        seen = [f"{one.label} {_shown_value(screen, one, world)}" for one in shown]
        if world.notebook:
            seen += [clock_in_brief(screen, clock) for clock in world.notebook.clocks.values()]
        state = [health, *gauge.remarks, *seen] if world.fight else [health, *seen, *gauge.remarks]
        name = world.hero.name[: width // 2]
        # The player knows their own name, so that is the first to make room for a variable.
        is_crowded = bool(seen) and not _fits([name, health, *seen], width)
        parts = [*state, *parts] if is_crowded else [name, *state, *parts]
    while parts and not _fits(parts, width):
        parts.pop()
    return f" {' | '.join(parts)} "


def _fits(parts: Sequence[str], width: int) -> bool:
    return words(f" {' | '.join(parts)} ").cell_len < width
