"""Loads an adventure with a veteran in it."""

from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import replace

from solo.errors import ScriptError
from solo.saves.records import SaveError
from solo.saves.veteran import Veteran
from solo.script import loader
from solo.script.adventure import Adventure, Guest
from solo.script.carried import Carried
from solo.systems import SYSTEMS
from solo.text.english import listed
from solo.text.names import key


def empty_scripts(system: str) -> dict[str, str]:
    """The scripts of an adventure that has nothing in it, for a hero who is in none."""
    return {"nowhere": f"---\ntitle: Nowhere\nrules: {system}\n---\n## Nowhere\n@end draw: Ready"}


def load(scripts: Mapping[str, str], system: str | None, veteran: Veteran | None) -> Adventure:
    if veteran is None:
        return loader.playable(scripts, SYSTEMS, system)
    adventure, working = load_with(scripts, veteran.system, veteran.carried)
    if adventure.system != veteran.system:
        # Whoever asked for it says that the rules are wrong.
        return adventure
    try:
        hero = msgspec.convert(veteran.sheet, adventure.rules.character_type)
    except msgspec.ValidationError as error:
        raise SaveError(f"The sheet of {veteran.name} is damaged: {error}.") from error
    variables = {name: value for name, value in veteran.variables.items() if name in adventure.kept}
    remarks = _remarks(adventure, veteran, working)
    return replace(adventure, guest=Guest(veteran.id, hero, variables, tuple(remarks)))


def load_empty(system: str, veteran: Veteran | None) -> Adventure:
    """An adventure with nothing in it but the veteran and what they carry."""
    return load(empty_scripts(system), system, veteran)


def load_with(
    scripts: Mapping[str, str], system: str, carried: Iterable[Carried]
) -> tuple[Adventure, list[Carried]]:
    """An adventure with as much of each definition as makes sense in it, and those definitions.

    One with an error loses its use, and if that does not mend it, all but its description.
    """
    working = list(carried)
    while True:
        try:
            return loader.playable(scripts, SYSTEMS, system, carried=working), working
        except ScriptError as error:
            faulty = {found.where.file for found in error.diagnostics}
            reduced = [_reduced(one) if one.file in faulty else one for one in working]
            if reduced == working:
                raise
            working = reduced


def _reduced(one: Carried) -> Carried:
    return replace(one, use="") if one.use else replace(one, fields={})


def _remarks(adventure: Adventure, veteran: Veteran, working: list[Carried]) -> list[str]:
    """What the player is told as the game begins."""
    remarks = []
    if veteran.chronicle:
        remarks.append(f"{veteran.name} comes rested from {veteran.chronicle[-1].adventure}.")
    if veteran.left_behind:
        remarks.append(f"Left behind: {'; '.join(veteran.left_behind)}.")
    redefined, idle = [], []
    for one, as_it_works in zip(veteran.carried, working, strict=True):
        definition = adventure.defined(one.kind)[key(one.name)]
        if not definition.block.is_carried:
            if adventure.to_carry(one.kind, key(one.name)) != one:
                redefined.append(one.name)
        elif as_it_works != one:
            idle.append(one.name)
    if redefined:
        remarks.append(f"This adventure has its own {listed(redefined)}, in place of yours.")
    if idle:
        remarks.append(f"You still have {listed(idle)}, but not all of it works in this adventure.")
    return remarks
