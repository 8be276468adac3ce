"""Makes veterans from saved games.

A game keeps its hero as it ends. That leaves the games from before there were veterans, and those
whose veteran was lost to a kill, a full disk or damage. Their saves have all that is needed.
"""

from contextlib import closing
from pathlib import Path

from solo import catalogue, opening
from solo.errors import SoloError
from solo.model.events import Ending
from solo.saves import fitting, replay
from solo.saves.file import SaveFile
from solo.saves.records import SaveError
from solo.script.adventure import Adventure
from solo.systems import SYSTEMS
from solo.veterans import arriving, keeping
from solo.veterans.store import Store


class Recovery:
    def __init__(self) -> None:
        self.heroes = Store()
        self._loaded: dict[tuple[str, str, Path], Adventure] = {}

    def keep_if_missing(self, game: catalogue.Found) -> None:
        facts, ending = game.facts, game.facts.finish
        if ending is None or facts.debug or not keeping.earns_a_veteran(ending):
            return
        file = keeping.file_of(facts.identity, game.lasting_name, facts.hero)
        record = self.heroes.records.get(file)
        chronicle = record.veteran.chronicle if record else ()
        if chronicle and chronicle[-1].ending == ending.title:
            return
        with closing(SaveFile(Path(game.path))) as save:
            self._keep(save, ending)

    def _keep(self, save: SaveFile, ending: Ending) -> None:
        header, world, incomplete = save.header, None, False
        if header.system not in SYSTEMS:
            raise SaveError(f"{save.path} is damaged: it names no rules that solo has.")
        try:
            adventure = self._adventure_of(save)
            run = replay.restore(adventure, save, save.last).run
            if isinstance(run.request, Ending):
                world = run.world
        except SoloError:
            adventure = arriving.load_empty(header.system, header.guest)
            incomplete = True
        if world is None:
            # The last step no longer runs as it did, so the hero is taken as it began.
            _, state = next(save.checkpoints(save.last), (0, {}))
            world = fitting.world_from(state, adventure)
        keeping.keep(adventure, world, save, ending, self.heroes, incomplete=incomplete)

    def _adventure_of(self, save: SaveFile) -> Adventure:
        header = save.header
        if header.guest:
            return opening.adventure_of(save, header)
        same = header.adventure, header.system, save.path.parent
        if same not in self._loaded:
            self._loaded[same] = opening.adventure_of(save, header)
        return self._loaded[same]
