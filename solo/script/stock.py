"""The heroes and foes that come with the game, for any adventure to use."""

import re
from collections.abc import Iterable, Mapping

from solo import folders
from solo.errors import Report
from solo.rulebook import values
from solo.script.syntax.contents import Contents, read_stock
from solo.script.syntax.definitions import RawDefinition, laid_over
from solo.script.syntax.forms import Grammar
from solo.script.syntax.scanner import every_row
from solo.text.names import key

FOLDER = "stock"
BLANK = {"blank": "---\ntitle: Stock\nrules: any\n---\n## Start\n@end draw: Done"}
"""An adventure with nothing of its own, and so with the stock heroes."""

_MUSTERS = re.compile(r"@(?:fight|enter|join)\b(.*)", re.IGNORECASE)
_COUNT = re.compile(r"\s+[x×]\s?(?:\(.*?\)+|[0-9d]\S*)(?=\s*(?:,|$))", re.IGNORECASE)


def is_stock(file: str) -> bool:
    return file.startswith(f"({FOLDER}) ")


def _read(name: str, grammar: Grammar, report: Report) -> Contents:
    text = (folders.bundled(FOLDER) / name).read_text("utf-8")
    return read_stock(f"({FOLDER}) {name}", text, grammar, report)


def bestiary(system: str, grammar: Grammar, report: Report) -> dict[str, RawDefinition]:
    """Each foe's numbers under a system, laid over what it is and does under them all."""
    shared = _read("foes.md", grammar, report).characters
    numbers = _read(f"{system}/foes.md", grammar, report).characters
    return {name: laid_over(numbers[name], raw) for name, raw in shared.items() if name in numbers}


def heroes(system: str, grammar: Grammar, report: Report) -> Contents:
    """A system's three heroes, with their gear and spells."""
    return _read(f"{system}/heroes.md", grammar, report)


def add_heroes(parts: Contents, system: str, grammar: Grammar) -> None:
    """The adventure's own names win."""
    found = heroes(system, grammar, parts.report)
    for ours, theirs in zip(found.kinds, parts.kinds, strict=True):
        theirs.update({name: raw for name, raw in ours.items() if name not in theirs})


def add_foes(
    parts: Contents,
    scripts: Mapping[str, str],
    system: str,
    grammar: Grammar,
    *,
    every_one: bool = False,
) -> None:
    """Add the foes that an adventure names and does not define. Most name none, and pay nothing."""
    own = parts.characters
    models = {name: _model(raw) for name, raw in own.items()}
    remade = [name for name, model in models.items() if model == name]
    wanted = {*_mustered(scripts.values()), *filter(None, models.values())} - own.keys()
    if not (wanted or remade or every_one):
        return
    foes = bestiary(system, grammar, parts.report)
    # A name that is nobody's may be one of these misspelt, and the error should offer it.
    pending = list(foes if every_one or wanted - foes.keys() else wanted)
    for name in remade:
        if name in foes:
            del own[name].block.fields["like"]
            own[name] = laid_over(own[name], foes[name])
            pending += _needed_by(own[name])
    while pending:
        name = pending.pop(0)
        if name in foes and name not in own:
            own[name] = foes[name]
            pending += _needed_by(foes[name])


def _model(raw: RawDefinition) -> str | None:
    like = raw.block.fields.get("like")
    return key(like.value) if like and raw.block.kind == "foe" else None


def _needed_by(raw: RawDefinition) -> list[str]:
    lines = [row.where.text for row in every_row(raw.habits)]
    return [*_mustered(lines), *filter(None, [_model(raw)])]


def _mustered(texts: Iterable[str]) -> set[str]:
    lines = {line for text in texts for line in _MUSTERS.findall(text)}
    return {key(name) for line in lines for name in values.entries(_COUNT.sub("", line))}
