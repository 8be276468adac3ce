"""`save` and `journal`, which write a copy of the game to a file that the player names."""

from pathlib import Path

from solo import catalogue, folders
from solo.errors import Refusal
from solo.saves import journal
from solo.saves.disk import replacing
from solo.script import files
from solo.session import Session
from solo.text.names import unquoted
from solo.text.shell import command_line
from solo.ui.terminal import Terminal


def save(terminal: Terminal, session: Session, name: str) -> None:
    name = unquoted(name)
    path = catalogue.path_for(name)
    _check_before_writing(terminal, session, path)
    session.save.copy_to(path, kept=True)
    terminal.screen.say(f"A copy of the game as it stands is in {path}. To open it:")
    terminal.screen.command(command_line("solo", "play", "--save", catalogue.name_of(path)))


def write_journal(terminal: Terminal, session: Session, text: str) -> None:
    words = text.split()
    name = " ".join(word for word in words if word != "--story")
    path = folders.typed_path(unquoted(name))
    _check_before_writing(terminal, session, path)
    with replacing(path) as scratch:
        scratch.write_text(journal.markdown(session.save, story_only="--story" in words), "utf-8")
    terminal.screen.say(f"Your journal is in {path}.")


def _check_before_writing(terminal: Terminal, session: Session, path: Path) -> None:
    """Refuse a path at which writing would lose something, or ask first."""
    try:
        folders.check_file_name(path)
        exists, is_folder = path.exists(), path.is_dir()
    except OSError as error:
        raise Refusal(f"That file cannot be written: {error.strerror}.") from error
    if is_folder:
        raise Refusal(f"{path} is a folder. Name a file.")
    if exists and path.resolve() == session.save.path.resolve():
        raise Refusal("That is the file of this game, which is saved after every answer.")
    name = session.save.header.adventure
    book = files.bundled_adventures().get(name, Path(name))
    if path.resolve().is_relative_to(book) and (exists or path.suffix.lower() == ".md"):
        raise Refusal("That would be written into the adventure itself. Choose another name.")
    if exists and not terminal.agrees(f"{path} exists. Replace it?"):
        raise Refusal("Nothing is written.")
