"""Takes an adventure's scripts through reading, compiling and linting, and finds every error."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from zlib import crc32

from msgspec.structs import replace

from solo.errors import Diagnostic, Report, ScriptError, SoloError
from solo.rulebook.common import ANY
from solo.script import files, stock
from solo.script.adventure import Adventure, Cover
from solo.script.carried import Carried
from solo.script.compile.assembly import Systems, assemble
from solo.script.compile.commands import GENERAL
from solo.script.lint import errors, flow
from solo.script.syntax.carried import lay_under
from solo.script.syntax.contents import Contents, read_contents
from solo.text.english import listed


class Draft:
    """An adventure's scripts. One reading of them serves its cover, and then its compiling."""

    def __init__(
        self, scripts: Mapping[str, str], systems: Systems, *, thorough: bool = False
    ) -> None:
        self.scripts = scripts
        self._systems = systems
        self._thorough = thorough

    @cached_property
    def _parts(self) -> Contents:
        with _within_memory():
            return read_contents(self.scripts, GENERAL, Report(thorough=self._thorough))

    @cached_property
    def cover(self) -> Cover:
        return self._parts.cover(self._systems)

    @property
    def systems(self) -> list[str]:
        """Those under which it can be played."""
        return list(self._systems) if self.cover.system == ANY else [self.cover.system]

    def cover_under(self, system: str) -> Cover:
        """The cover with the heroes that a player would be offered, who may be the stock ones."""
        characters = self._parts.characters_under(system, self._systems)
        heroes = [block.name for block in characters.values() if block.kind == "hero"]
        if self.cover.system == ANY and not heroes:
            offered = stock.heroes(system, GENERAL, Report()).characters
            heroes = [raw.block.name for name, raw in offered.items() if name not in characters]
        return replace(self.cover, heroes=tuple(heroes))

    def playable(self, system: str | None = None, carried: Iterable[Carried] = ()) -> Adventure:
        """The adventure, or a `ScriptError` with all its errors."""
        is_free = files.is_free_play(self.scripts)
        adventure, found = self.examine(system, every_foe=is_free, carried=carried)
        errors = [one for one in found if one.severity == "error"]
        if errors or adventure is None:
            raise ScriptError(errors)
        if is_free:
            from solo.script import free

            return free.opened(adventure)
        return adventure

    def examine(
        self, system: str | None = None, *, every_foe: bool = False, carried: Iterable[Carried] = ()
    ) -> tuple[Adventure | None, list[Diagnostic]]:
        """As much of an adventure as can be made, and what is wrong with it.

        One for any rules is made for `system`, or for the first. With `every_foe` it has the whole
        bestiary, and not only the foes that it names.
        """
        try:
            if not (system and self.cover.system == ANY):
                system = self.systems[0]
            parts = self._parts
            # Compiling changes the parts, so another compiling has to read them again.
            del self._parts
            with _within_memory():
                adventure = self._compiled(parts, system, every_foe, carried) if system else None
        except ScriptError as hopeless:
            return None, list(hopeless.diagnostics)
        return adventure, [one for one in parts.report.diagnostics() if _concerns_the_author(one)]

    def _compiled(
        self, parts: Contents, system: str, every_foe: bool, carried: Iterable[Carried]
    ) -> Adventure:
        parts.take_variants(system, self._systems)
        lay_under(parts, carried, GENERAL)
        if self.cover.system == ANY and not parts.heroes:
            stock.add_heroes(parts, system, GENERAL)
        stock.add_foes(parts, self.scripts, system, GENERAL, every_one=every_foe)
        edition = 1 + crc32("".join(self.scripts.values()).encode())
        adventure = assemble(parts, self._systems, system, edition)
        exits = {name: flow.exits(scene) for name, scene in adventure.scenes.items()}
        errors.find(adventure, exits, parts.report)
        if self._thorough:
            from solo.script.lint import warnings

            warnings.find(adventure, exits, parts.report)
        return adventure


@contextmanager
def _within_memory() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise SoloError("This adventure is too large for this computer's memory.") from None


def _concerns_the_author(found: Diagnostic) -> bool:
    """An author can do nothing about a doubt over a stock hero or foe."""
    return found.severity == "error" or not stock.is_stock(found.where.file)


def load(path: Path, systems: Systems, system: str | None = None) -> Adventure:
    """The adventure in a file or folder, or a `ScriptError` with all its errors."""
    return playable(files.read_scripts(path), systems, system)


def playable(
    scripts: Mapping[str, str],
    systems: Systems,
    system: str | None = None,
    *,
    carried: Iterable[Carried] = (),
) -> Adventure:
    return Draft(scripts, systems).playable(system, carried)


def examine(
    scripts: Mapping[str, str],
    systems: Systems,
    system: str | None = None,
    *,
    thorough: bool = False,
    every_foe: bool = False,
) -> tuple[Adventure | None, list[Diagnostic]]:
    return Draft(scripts, systems, thorough=thorough).examine(system, every_foe=every_foe)


def under_each(scripts: Mapping[str, str], systems: Systems, system: str | None) -> list[Adventure]:
    """An adventure under the system that is named, or else under each that it allows."""
    draft = Draft(scripts, systems)
    first = draft.playable(system)
    first.insist_on(system)
    others = [] if system else draft.systems[1:]
    return [first, *map(draft.playable, others)]


def check(
    path: Path, systems: Systems, system: str | None = None
) -> tuple[Adventure | None, list[Diagnostic]]:
    """The errors and all the warnings of the adventure in a file or folder, under each system."""
    try:
        draft = Draft(files.read_scripts(path), systems, thorough=True)
    except ScriptError as unreadable:
        return None, list(unreadable.diagnostics)
    adventure, found = draft.examine(system)
    if adventure:
        adventure.insist_on(system)
    if adventure is None or system or adventure.cover.system != ANY:
        return adventure, found
    under = {one: [adventure.system] for one in found}
    for other in draft.systems[1:]:
        for one in draft.examine(other)[1]:
            under.setdefault(one, []).append(other)
    return adventure, sorted(_naming(one, names, systems) for one, names in under.items())


def _naming(found: Diagnostic, names: list[str], systems: Systems) -> Diagnostic:
    if len(names) == len(systems):
        return found
    return replace(found, message=f"Under {listed(names)}: {found.message}")
