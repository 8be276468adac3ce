"""The `rules` command, which shows the manual's own pages a topic at a time."""

import re
from itertools import pairwise

from solo import folders
from solo.errors import Refusal
from solo.text.names import did_you_mean, key
from solo.ui.screen import Screen


def _sections(page: str) -> tuple[str, dict[str, str]]:
    """A page's opening, and its sections by heading."""
    text = (folders.bundled("docs") / "rules" / f"{page}.md").read_text(encoding="utf-8")
    # A heading that has an odd number of fences after it is inside an example.
    starts = re.finditer(r"^## ", text, flags=re.MULTILINE)
    cuts = [found.start() for found in starts if not text.count("```", found.start()) % 2]
    opening, *sections = (text[a:b] for a, b in pairwise([0, *cuts, len(text)]))
    return opening, {key(part.partition("\n")[0][3:]): part for part in sections}


def topics(system: str) -> dict[str, str]:
    """The sections of a system's page, and then those that hold in every system, by heading."""
    own = _sections(system)[1]
    return own | {name: text for name, text in _sections("common")[1].items() if name not in own}


def show(screen: Screen, system: str, topic: str) -> None:
    opening, _ = _sections(system)
    known, wanted = topics(system), key(topic)
    if not wanted:
        found = [opening]
    elif wanted == "all":
        found = [opening, *known.values()]
    else:
        found = _about(wanted, known)
    if not found:
        hint = did_you_mean(topic, known) or f" The topics are: {', '.join(known)}."
        raise Refusal(f'The rules say nothing of "{topic}".{hint}')
    screen.gap()
    _render(screen, "".join(found).strip())
    if not wanted:
        screen.gap()
        screen.say(f"For more, type rules and a topic: {', '.join(known)}, or all.")


def _about(wanted: str, known: dict[str, str]) -> list[str]:
    """The section with some words in its heading, or else all that have them in their text."""
    if wanted in known:
        return [known[wanted]]
    for heading, text in known.items():
        if wanted in heading:
            return [text]
    return [text for text in known.values() if wanted in key(text)]


def _render(screen: Screen, markdown: str) -> None:
    if screen.plain:
        for line in markdown.splitlines():
            screen.say(line)
        return
    from rich.markdown import Markdown

    screen.console.print(Markdown(markdown, hyperlinks=False), width=screen.width)
    screen.prompted()
