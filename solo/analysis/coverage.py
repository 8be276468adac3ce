"""Which of an adventure's scenes a player has seen."""

from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from solo import catalogue
from solo.saves.file import SaveFile
from solo.saves.records import SaveError
from solo.script import places
from solo.script.adventure import Adventure
from solo.settings import Seen


def scenes_among(adventure: Adventure, names: Iterable[str]) -> set[str]:
    """The present keys of the scenes that have, or once had, these keys."""
    present = {adventure.former_names.get(name, name) for name in names}
    return present.intersection(adventure.scenes)


def with_saved_games(seen: Seen, title: str) -> Seen:
    """What has been seen, with the scenes of each game played since it was counted."""
    scenes, counted_until = set(seen.scenes), seen.counted_until
    for game in catalogue.every_game():
        if game.facts.title == title and not game.facts.debug and game.written > seen.counted_until:
            counted_until = max(counted_until, game.written)
            with suppress(SaveError), closing(SaveFile(Path(game.path))) as save:
                scenes.update(_visited_in(save))
    return Seen(sorted(scenes), counted_until)


def _visited_in(save: SaveFile) -> list[str]:
    _, state = next(save.checkpoints(save.last), (0, {}))
    return [*state.get("visits", ()), places.scene_of(state.get("at", ""))]
