"""The player's words that are not in the journal: undone, or not yet known to be story."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from textwrap import shorten

from solo.errors import Refusal
from solo.session import Session
from solo.text.english import counted
from solo.text.names import key
from solo.ui.screen import words
from solo.ui.terminal import Terminal

_YES = ("", "y", "yes", "keep")
_NO = ("n", "no")
_SENTENCE_ENDS = tuple(".!…\"”'’")


def _opening(text: str) -> str:
    return key(text.removeprefix("/").partition(" ")[0])


def is_a_sentence(text: str) -> bool:
    return text[:1].isupper() and text.endswith(_SENTENCE_ENDS)


class Drafts:
    def __init__(self, terminal: Terminal, session: Session) -> None:
        self._screen = terminal.screen
        self._session = session
        self._offered: str | None = None
        self.was_kept = False
        """Whether the last offer that was settled made a line story."""

    @property
    def is_offering(self) -> bool:
        return self._offered is not None

    def offer(self, text: str, fault: str) -> None:
        """Say what is wrong with a line, which is saved before anything else is done."""
        self._session.save.add_draft(text)
        self._offered = text
        self._screen.say(fault)
        if is_a_sentence(text):
            self._screen.say("Keep it as story? Enter or writing on keeps it; no drops it.", "dim")
        else:
            self._screen.say("Keep it as story? Enter keeps it; no drops it; or retype it.", "dim")

    def settle_offer(self, text: str) -> bool:
        """Settle any offer by the line that follows it, and say whether that line is used up.

        The offer takes no other line for its answer, so that a pasted page loses nothing.
        """
        offered, self._offered, self.was_kept = self._offered, None, False
        if offered is None:
            return False
        answer = key(text)
        is_corrected = _opening(text) == _opening(offered) and not is_a_sentence(text)
        if answer in _NO:
            self._screen.say("It stays out of the story.", "dim")
        elif answer in _YES or (is_a_sentence(offered) and not is_corrected):
            self._keep(offered)
        elif not is_corrected:
            self._screen.say("The line before is not in the story. It is in drafts.", "dim")
        return answer in (*_YES, *_NO)

    def _keep(self, text: str) -> None:
        if self._session.landed:
            self._screen.say("It is in drafts, since a roll is half thrown.", "dim")
            return
        self._session.write(text)
        self._session.save.drop_draft(text)
        self.was_kept = True
        self._screen.say("Kept as story.", "dim")

    @contextmanager
    def telling_of_new_ones(self) -> Iterator[None]:
        save = self._session.save
        before, last = set(save.drafts()), save.last
        yield
        if save.last < last and (new := set(save.drafts()) - before):
            what = (
                f"{len(new)} lines" if len(new) > 1 else shorten(new.pop(), 40, placeholder="...")
            )
            self._screen.say(f"Kept in drafts: {what}", "dim")

    def show(self) -> None:
        drafts = self._session.save.drafts()
        if not drafts:
            self._screen.say("You have no drafts. Whatever you write and then undo is kept here.")
            return
        self._screen.title("Drafts")
        for number, text in enumerate(drafts, 1):
            self._screen.put(words(text), f"  {number}  ")
        self._screen.say("To put one back, type drafts and its number.", "dim")

    def put_back(self, number: int, type_again: Callable[[str], object]) -> None:
        save = self._session.save
        drafts, last = save.drafts(), save.last
        if not 1 <= number <= len(drafts):
            raise Refusal(f"You have {counted(len(drafts), 'draft')}.")
        text = drafts[number - 1]
        self._screen.say(text)
        type_again(text)
        if save.last > last:
            save.drop_draft(text)
