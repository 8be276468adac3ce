"""Works out what leaves an adventure with a hero, and what must stay behind."""

from copy import deepcopy

import msgspec
from msgspec.structs import replace

from solo.engine import staging
from solo.model.situation import Situation
from solo.model.world import Character, World
from solo.saves.veteran import Exploit, Veteran
from solo.script import carried, nodes, places
from solo.script.adventure import Adventure, Use
from solo.script.carried import Carried, CarriedKind
from solo.text.english import listed
from solo.text.names import key
from solo.veterans import arriving

_PARTS_OF_A_STORY: tuple[Use, ...] = ("scene", "visits", "table", "joined")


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
        free = [replace(one, use="") if self._is_tied(one) else one for one in whole]
        _, working = arriving.load_with(arriving.nowhere(adventure.system), adventure.system, free)
        for one, as_it_works in zip(whole, working, strict=True):
            if as_it_works == one or self._was_brought(one):
                self.definitions.append(one)
            else:
                self._take_in_part(one, as_it_works)

    def _gathered(self) -> list[Carried]:
        """Those of all that the hero has, and of the items that using any of it can give."""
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
            wanted += [("item", given) for given in self._mentioned(found[entry], "given")]
        return list(found.values())

    def _was_brought(self, one: Carried) -> bool:
        return self._adventure.defined(one.kind)[key(one.name)].block.is_carried

    def _is_tied(self, one: Carried) -> bool:
        """Whether its use has to do with the story, and would meddle with that of another."""
        adventure = self._adventure
        use = adventure.defined(one.kind)[key(one.name)].use
        if use is None:
            return False
        if any(isinstance(node, nodes.End | nodes.Chapter) for node in use.nodes):
            return True
        if any(self._mentioned(one, part) for part in _PARTS_OF_A_STORY):
            return True
        variables = set(staging.variables_of(adventure)).difference(adventure.rules.writers)
        return not variables.isdisjoint(self._mentioned(one, "read") + self._mentioned(one, "set"))

    def _mentioned(self, one: Carried, how: Use) -> list[str]:
        """The keys of the names that an item's use mentions in some way."""
        rows = self._adventure.rows.get(places.of_item(key(one.name)), []) if one.use else []
        lines = {where for row in rows for where in carried.lines_of(row)}
        mentions = self._adventure.mentions.get(how, ()) if lines else ()
        return [key(name) for name, where in mentions if where in lines]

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
