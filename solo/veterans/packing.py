"""Works out what leaves an adventure with a hero, and what must stay behind."""

from copy import deepcopy

import msgspec
from msgspec.structs import replace

from solo.engine import staging
from solo.errors import Where
from solo.model.situation import Situation
from solo.model.world import Character, World
from solo.saves.veteran import Exploit, Veteran
from solo.script import places
from solo.script.adventure import Adventure
from solo.script.carried import Carried, CarriedKind, lines_of, text_of
from solo.script.syntax.scanner import Row
from solo.text.english import listed
from solo.text.names import key
from solo.veterans import arriving, ties


def veteran_of(
    adventure: Adventure,
    world: World[Character],
    id: str,
    exploit: Exploit | None,
    before: Veteran | None,
) -> Veteran:
    """The hero of a world, rested. `before` is the veteran that the game began with, if any."""
    world = deepcopy(world)
    staging.go_to(adventure, world, adventure.start)
    hero = world.hero
    hero.kind, hero.situation = "", Situation()
    adventure.rules.refresh(hero)

    luggage = _Luggage(adventure, hero, before)
    left_behind = luggage.left_behind
    if world.confiscated:
        left_behind.append(f"what was taken from you ({listed(world.confiscated.values())})")
    if companions := [who.name for who in world.party if not who.is_hero]:
        left_behind.append(f"the company of {listed(companions)}")

    kept = {name: world.variables[name] for name in adventure.kept if name in world.variables}
    chronicle = before.chronicle if before else ()
    return Veteran(
        id=id,
        parent=before.id if before else "",
        name=hero.name,
        system=adventure.system,
        sheet=msgspec.to_builtins(hero),
        carried=tuple(luggage.definitions),
        variables=(before.variables if before else {}) | kept,
        chronicle=(*chronicle, exploit) if exploit else chronicle,
        left_behind=tuple(left_behind),
    )


class _Luggage:
    """The definitions of a hero's items and spells. What cannot travel is taken from the hero."""

    def __init__(self, adventure: Adventure, hero: Character, before: Veteran | None) -> None:
        self._adventure = adventure
        self._hero = hero
        self._brought = {(one.kind, key(one.name)): one for one in before.carried} if before else {}
        self.left_behind: list[str] = []
        self.definitions: list[Carried] = []

        whole = self._gathered()
        tied = ties.tied_lines(adventure)
        free = [self._untied(one, tied) for one in whole]
        scripts = arriving.empty_scripts(adventure.system)
        _, working = arriving.load_with(scripts, adventure.system, free)
        for one, as_it_works in zip(whole, working, strict=True):
            if self._was_brought(one):
                self.definitions.append(one)
            elif as_it_works.fields == one.fields and bool(as_it_works.use) == bool(one.use):
                self.definitions.append(as_it_works)
            else:
                self._take_in_part(one, as_it_works)

    def _gathered(self) -> list[Carried]:
        """The definitions of all that the hero has, and of what using any of it can give."""
        wanted: list[tuple[CarriedKind, str]] = [("item", item) for item in self._hero.pack]
        wanted += [("spell", spell) for spell in self._adventure.rules.spells_of(self._hero)]
        found: dict[tuple[CarriedKind, str], Carried] = {}
        while wanted:
            kind, name = entry = wanted.pop(0)
            definition = self._adventure.defined(kind).get(name)
            if entry in found or definition is None:
                continue
            if definition.block.is_carried:
                # All of it goes on, even if not all of it has worked here.
                found[entry] = self._brought[entry]
            else:
                found[entry] = self._adventure.to_carry(kind, name)
            wanted += [("item", given) for given in self._given_by(found[entry])]
        return list(found.values())

    def _was_brought(self, one: Carried) -> bool:
        return self._adventure.defined(one.kind)[key(one.name)].block.is_carried

    def _use_of(self, one: Carried) -> Row | None:
        rows = self._adventure.rows.get(places.of_item(key(one.name))) if one.use else None
        return rows[0] if rows else None

    def _untied(self, one: Carried, tied: set[Where]) -> Carried:
        if (use := self._use_of(one)) is None:
            return one
        free = ties.untied(use, tied)
        return replace(one, use=text_of(free).lstrip() if free else "")

    def _given_by(self, one: Carried) -> list[str]:
        if (use := self._use_of(one)) is None:
            # One that has been idle here was not compiled, so only its text can tell.
            text = key(one.use)
            return [name for kind, name in self._brought if kind == "item" and name in text]
        lines = set(lines_of(use))
        given = self._adventure.mentions.get("given", ())
        return [key(name) for name, where in given if where in lines]

    def _take_in_part(self, one: Carried, as_it_works: Carried) -> None:
        held = self._hero.pack.get(key(one.name)) if one.kind == "item" else None
        if held and not one.fields and not self._shows_on_sheet(key(one.name)):
            del self._hero.pack[key(one.name)]
            self.left_behind.append(f"{held}, which is of use only in that story")
            return
        self.definitions.append(as_it_works)
        what = "use" if as_it_works.fields == one.fields else "powers"
        self.left_behind.append(f"the {what} of {one.name}, though not the thing itself")

    def _shows_on_sheet(self, item: str) -> bool:
        """Whether the rules make something of an item, as they do of a weapon by its name."""
        without = self._hero.copy()
        del without.pack[item]
        return self._adventure.rules.sheet(without) != self._adventure.rules.sheet(self._hero)
