"""Keeps the hero of a game."""

from datetime import date

from msgspec.structs import replace

from solo import catalogue
from solo.model.events import Ending
from solo.model.world import Character, World
from solo.saves.file import SaveFile
from solo.saves.veteran import Exploit
from solo.script.adventure import Adventure
from solo.veterans import store
from solo.veterans.store import Named, Store

_NO_DEFINITIONS = "whatever its items and spells could do, since the adventure could not be opened"


def earns_a_veteran(ending: Ending | None) -> bool:
    return ending is not None and ending.kind != "lose"


def file_of(identity: int, lasting_name: str, hero: str) -> str:
    """The file for a game's veteran. A copy of a save, or another hero in it, has its own."""
    return store.file_for(f"{identity}\n{lasting_name}\n{hero}")


def keep(
    adventure: Adventure,
    world: World[Character],
    save: SaveFile,
    ending: Ending,
    heroes: Store | None = None,
    *,
    incomplete: bool = False,
) -> Named | None:
    """Keep a game's hero, in place of any that the same save has left before.

    It may be called again and again. It returns the veteran as they are listed, or None if they
    have since come through another adventure. A `SaveError` means that nothing has changed.
    """
    from solo.veterans import packing

    heroes = heroes or Store()
    header, id = save.header, save.fingerprint()
    file = file_of(header.identity, catalogue.lasting_name(save.path), world.hero.name)
    old = heroes.records.get(file)
    if not old or old.veteran.id != id or (old.incomplete and not incomplete):
        when = save.path.stat().st_mtime if save.path.exists() else None
        day = date.fromtimestamp(when) if when else date.today()
        exploit = Exploit(
            save.status.title or header.title,
            ending.shown or ending.title,
            ending.kind,
            day.isoformat(),
        )
        veteran = packing.veteran_of(adventure, world, id, exploit, header.guest)
        if incomplete:
            veteran = replace(veteran, left_behind=(*veteran.left_behind, _NO_DEFINITIONS))
        heroes.put(file, veteran, incomplete=incomplete, when=when)
    return next((one for one in heroes.veterans() if one.veteran.id == id), None)
