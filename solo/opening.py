"""Brings a saved game and its adventure together, or gets a new game ready."""

from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct, structs

from solo import catalogue, folders
from solo.engine import staging
from solo.errors import Refusal, SoloError
from solo.rulebook.common import ANY
from solo.saves.file import SaveFile
from solo.saves.records import VETERAN, Header, SaveError
from solo.saves.veteran import Veteran
from solo.script import files, loader
from solo.script.adventure import Adventure
from solo.sources.software import fresh_seed
from solo.systems import SYSTEMS
from solo.text.names import key
from solo.text.shell import command_line
from solo.veterans import arriving


class Game(Struct, frozen=True):
    adventure: Adventure
    header: Header
    """What the save should say, which differs from what it does if the adventure has moved."""
    source: files.Source
    save: SaveFile | None = None
    """None for a new game, whose file is made only when play begins."""


class Candidate(Struct, frozen=True):
    """An adventure that has been found, and is not yet compiled."""

    lasting_name: str
    """What will find it again from any folder."""
    source: files.Source
    draft: loader.Draft

    def systems_for(self, hero: str | None) -> list[str]:
        """Those under which it can be played, with this hero if one is named."""
        draft = self.draft
        if hero is None or draft.cover.system != ANY:
            return draft.systems
        found = []
        for system in draft.systems:
            with suppress(Refusal):
                draft.cover_under(system).hero_called(hero)
                found.append(system)
        if not found:
            # An error in the script may be why, and is reported first.
            draft.playable()
            raise Refusal(f'{draft.cover.title} has no hero called "{hero}" under any rules.')
        return found

    def compiled(self, system: str | None, veteran: Veteran | None) -> Adventure:
        if veteran:
            return arriving.load(self.draft.scripts, system, veteran)
        return self.draft.playable(system)


def candidate(name: str) -> Candidate:
    return _candidate_at(files.locate(name))


def new_game(
    chosen: Candidate | str,
    hero: str | None,
    scene: str | None,
    seed: int | None,
    settings: Sequence[str] = (),
    gear: Sequence[str] = (),
    system: str | None = None,
    veteran: Veteran | None = None,
) -> Game:
    """A game of a candidate, or of the adventure with a name."""
    if isinstance(chosen, str):
        chosen = candidate(chosen)
    adventure = chosen.compiled(system, veteran)
    adventure.insist_on(veteran.system if veteran else system)
    cover = adventure.cover
    header = Header(
        chosen.lasting_name,
        cover.title,
        adventure.system,
        fresh_seed() if seed is None else seed,
        adventure.hero_called(hero) if hero else None,
        staging.scene_called(adventure, scene) if scene else None,
        settings=tuple([staging.read_setting(adventure, text) for text in settings]),
        gear=tuple([stack for text in gear for stack in staging.read_gear(adventure, text)]),
        game=fresh_seed(),
    )
    if veteran:
        header = structs.replace(header, hero=VETERAN, veteran=veteran)
    return Game(adventure, header, chosen.source)


def saved_game(save: SaveFile, name: str | None = None) -> Game:
    """A game to go on with, under the named adventure or the one that it was last played from."""
    old, found = save.header, candidate(name) if name else _candidate_at(_home_of(save))
    adventure = found.compiled(old.system, old.guest)
    cover = adventure.cover
    same = key(old.title) == key(cover.title) or old.adventure == found.lasting_name
    if old.system != adventure.system or not same:
        raise SaveError(f'{save.path} is a game of "{old.title}", not of "{cover.title}".')
    if not old.kept:
        save.check_writable()
    header = structs.replace(old, adventure=found.lasting_name, title=cover.title)
    return Game(adventure, header, found.source, save)


def adventure_of(save: SaveFile, header: Header) -> Adventure:
    """A save's adventure, loaded for whoever plays by this header."""
    adventure = _candidate_at(_home_of(save)).compiled(header.system, header.guest)
    if adventure.system != header.system:
        raise SaveError(f'"{header.title}" is no longer for {header.system} rules.')
    return adventure


def with_tables(game: Game, paths: Sequence[str]) -> Game:
    """The same game, with further files or folders of tables."""
    added = [folders.recorded(Path(path)) for path in paths]
    tables = tuple(dict.fromkeys([*added, *game.header.tables]))
    return structs.replace(game, header=structs.replace(game.header, tables=tables))


def may_be_misled(save: SaveFile) -> bool:
    """Whether an adventure may have been edited under a game that has no record of its text."""
    name = save.header.adventure
    if name in files.bundled_adventures() or save.entry(save.last).edition:
        return False
    book = Path(name)
    scripts = [book, *book.rglob("*.md")] if book.exists() else []
    return any(script.stat().st_mtime > save.path.stat().st_mtime for script in scripts)


def playing_copy(game: Game, kept: SaveFile) -> Game:
    """A copy that the player kept with `save` stays as it is: play goes on in a new file."""
    path = catalogue.new_path(game.header.title)
    with closing(kept):
        kept.copy_to(path, kept=False)
    return structs.replace(
        game, header=structs.replace(game.header, kept=False), save=SaveFile(path)
    )


def _candidate_at(path: Path) -> Candidate:
    bundled = {found: name for name, found in files.bundled_adventures().items()}
    bundled[files.free_play_path()] = files.FREE_PLAY
    # The files are stamped before they are read, so that no edit can fall between the two.
    source = files.Source(path)
    draft = loader.Draft(files.read_scripts(path), SYSTEMS)
    return Candidate(bundled.get(path) or folders.recorded(path), source, draft)


def _home_of(save: SaveFile) -> Path:
    """A save's adventure: bundled, where it was, beside a save that has been copied, or added."""
    name = save.header.adventure
    if name == files.FREE_PLAY:
        return files.free_play_path()
    file_name = name.replace("\\", "/").rpartition("/")[2]
    beside, added = save.path.parent / file_name, files.added_folder() / file_name
    for path in (files.bundled_adventures().get(name), Path(name), beside, added):
        if path and path.exists():
            return path
    raise SoloError(
        f'{save.path} is a game of "{save.header.title}", which is no longer at {name}. '
        f"Say where it is: solo play ADVENTURE --save {command_line(str(save.path))}"
    )
