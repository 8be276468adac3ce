"""The one reused prompt, with history, completion and a toolbar."""

import os
import textwrap
import threading
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Window
from prompt_toolkit.shortcuts import CompleteStyle

from solo.text.printing import printable
from solo.ui.keyboard import Completions
from solo.ui.screen import WIDTH

_ROOM_FOR_A_PROMPT = 8


class _Woken(Exception):
    pass


class Editor:
    def __init__(self) -> None:
        # A terminal that never answers a cursor-position request would cost a second at each
        # prompt. The library's own toolbar needs the answer, so ours is a window under the line.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        self._words: Completions = ()
        self._toolbar = ""
        self._wakeable = False
        self._drafts: dict[str, str] = {}
        self._woken = threading.Event()
        self._session: PromptSession[str] = PromptSession(
            completer=WordCompleter(self._completions, ignore_case=True, sentence=True),
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            include_default_pygments_style=False,
            key_bindings=_pasting(),
        )
        self._session.default_buffer.on_text_changed += self._erase_if_long
        toolbar = Window(FormattedTextControl(lambda: [("reverse", self._toolbar)]), height=1)
        shown = Condition(lambda: bool(self._toolbar)) & ~is_done
        layout = self._session.layout.container
        assert isinstance(layout, HSplit)
        layout.children.append(ConditionalContainer(toolbar, shown))

    def read(
        self, prompt: str, words: Completions = (), toolbar: str = "", wakeable: bool = False
    ) -> str | None:
        self._words = words
        self._toolbar, self._wakeable = printable(toolbar), wakeable
        # What was half typed when a device ended the prompt is kept, if the same is still asked.
        draft, self._drafts = self._drafts.get(prompt, ""), {}
        try:
            text = self._session.prompt(
                [("bold", prompt)], default=draft, pre_run=self._soon_leave_if_woken
            )
        except _Woken:
            self._drafts[prompt] = self._session.default_buffer.text
            return None
        finally:
            is_erased, self._session.app.erase_when_done = self._session.app.erase_when_done, False
        if is_erased:
            width = min(WIDTH, self._columns - 1)
            rows = textwrap.wrap(printable(text), width - len(prompt), break_on_hyphens=False)
            print(prompt + f"\n{' ' * len(prompt)}".join(rows), flush=True)
        return text

    @property
    def _columns(self) -> int:
        return self._session.output.get_size().columns

    def _erase_if_long(self, buffer: Buffer) -> None:
        """The terminal breaks a long line inside its words, so it is written again afterwards."""
        is_long = len(buffer.text) > self._columns - _ROOM_FOR_A_PROMPT and " " in buffer.text
        self._session.app.erase_when_done = is_long and self._columns > 2 * _ROOM_FOR_A_PROMPT

    def wake(self) -> None:
        self._woken.set()
        self._soon_leave_if_woken()

    def sleep(self, seconds: float | None) -> bool:
        if woken := self._woken.wait(seconds):
            self._woken.clear()
        return woken

    def has_script(self) -> bool:
        return False

    def _completions(self) -> list[str]:
        words = self._words
        if callable(words):
            words = words(self._session.default_buffer.document.text_before_cursor)
        return [printable(word) for word in dict.fromkeys(words)]

    def _soon_leave_if_woken(self) -> None:
        if loop := self._session.app.loop:
            # The prompt may close its loop at any moment, and then there is nothing to leave.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._leave_if_woken)

    def _leave_if_woken(self) -> None:
        app = self._session.app
        if self._wakeable and self._woken.is_set() and app.future and not app.is_done:
            self._woken.clear()
            app.erase_when_done = True
            app.exit(exception=_Woken)


def _pasting() -> KeyBindings:
    """Treat a pasted block as typed, so that each of its lines answers a prompt."""
    bindings = KeyBindings()

    @bindings.add(Keys.BracketedPaste)
    def _(event: KeyPressEvent) -> None:
        text = printable(event.data.replace("\r\n", "\n").replace("\r", "\n")).replace("\t", " ")
        presses = [KeyPress(Keys.Enter, "\r") if key == "\n" else KeyPress(key) for key in text]
        event.app.key_processor.feed_multiple(presses, first=True)

    return bindings
