"""What a game in progress leaves in the settings: where it is, and its lessons."""

from pathlib import Path

from solo import folders, settings
from solo.text.lines import Line
from solo.ui.terminal import Terminal


class Memory:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._lessons = set(settings.load().lessons)
        self.game: Path | None = None
        """The file that has been remembered as the last game."""

    def follow(self, path: Path) -> None:
        """Remember where the game is, and say so if another file has taken its name."""
        if path == self.game:
            return
        if self.game:
            self._terminal.screen.say(f"{self.game} is now another file. This game is in {path}.")
        self.game = path
        with self._terminal.remembering() as remembered:
            remembered.last_game = folders.recorded(path)

    def is_last_game(self, path: Path) -> bool:
        """It may not be: another terminal may have played since, or nothing can be remembered."""
        return settings.load().last_game == folders.recorded(path)

    def without_old_lessons(self, lines: list[Line]) -> list[Line]:
        return [line for line in lines if line.kind != "lesson" or self._learn(line.text)]

    def _learn(self, lesson: str) -> bool:
        """Remember a lesson, and say whether it is new."""
        if lesson in self._lessons:
            return False
        self._lessons.add(lesson)
        with self._terminal.remembering() as remembered:
            remembered.lessons.append(lesson)
        return True
