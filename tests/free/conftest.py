import pytest

from solo import opening
from solo.saves import journal
from solo.saves.file import SaveFile
from solo.script.files import FREE_PLAY
from solo.session import Session
from solo.sources.choice import DiceChoice
from solo.sources.in_use import DiceInUse
from solo.text.names import key
from solo.ui import terminal
from solo.ui.play.loop import Loop


class _Lines:
    """A keyboard whose player types some lines, and then leaves."""

    def __init__(self, lines):
        self._lines = list(lines)

    def read(self, prompt, words=(), toolbar="", wakeable=False):
        if not self._lines:
            raise EOFError
        return self._lines.pop(0)

    def has_script(self):
        return False


class Story:
    """A game of free play. Each call of `type` is a sitting of its own, begun from the save."""

    def __init__(self, path, system, hero, dice, tables, monkeypatch, capsys):
        self._dice, self._monkeypatch, self._capsys = dice, monkeypatch, capsys
        game = opening.new_game(FREE_PLAY, None, None, 1, system=system)
        name = key(game.adventure.cover.heroes[hero])
        game = opening.new_game(FREE_PLAY, name, None, 1, system=system)
        SaveFile.create(path, opening.with_tables(game, tables).header).close()
        self.path = path
        self.session = None
        self.type()

    def type(self, *lines):
        """Return what the screen said, on one line."""
        self.close()
        game = opening.saved_game(SaveFile(self.path))
        dice = DiceInUse(game.header.seed)
        dice.use(DiceChoice(self._dice))
        self.session = Session(game.adventure, game.save, dice)
        assert self.session.change is None
        self._monkeypatch.setattr(terminal, "open_keyboard", lambda _plain: _Lines(lines))
        self._capsys.readouterr()
        Loop(terminal.Terminal(plain=True), self.session, game.source, True).run()
        return " ".join(self._capsys.readouterr().out.split())

    def close(self):
        if self.session:
            self.session.save.close()

    @property
    def world(self):
        return self.session.world

    @property
    def journal(self):
        return journal.markdown(self.session.save)

    @property
    def written(self):
        """The lines of story."""
        save = self.session.save
        return [line.text for _, line in save.lines(1, save.last) if line.kind == "prose"]

    @property
    def drafts(self):
        return self.session.save.drafts()


@pytest.fixture
def begin(tmp_path, monkeypatch, capsys):
    stories = []

    def start(system="sure", hero=0, dice="typed", tables=()):
        path = tmp_path / f"game-{len(stories)}.solo"
        paths = list(map(str, tables))
        stories.append(Story(path, system, hero, dice, paths, monkeypatch, capsys))
        return stories[-1]

    yield start
    for story in stories:
        story.close()


@pytest.fixture
def story(begin):
    return begin()
