"""Reads the front matter's `show:`.

Other programs have a key of that name too, so what makes no sense in it is never an error.
"""

from solo.errors import Refusal, Where
from solo.rulebook import values
from solo.rulebook.definitions import Block
from solo.script.adventure import Shown
from solo.script.compile.context import Context
from solo.text.names import did_you_mean, key

_OTHER_PROGRAMS = ("true", "false", "yes", "no")


def read_shown(context: Context, front: Block) -> dict[str, Shown]:
    # Asking for a key that is absent would make an error of any that is one slip from it.
    if "show" not in front.fields:
        for name in {"shows", "shown"}.intersection(front.fields):
            message = f'"{name}" means nothing in this front matter. Did you mean "show"?'
            context.report.warning(front.fields[name].where, "not-shown", message)
        return {}
    where, found = front.fields["show"].where, {}
    for entry in front.read("show", values.entries, ()):
        try:
            if key(entry) not in _OTHER_PROGRAMS:
                name, shown = _entry(context, entry, where)
                found[name] = shown
        except Refusal as refusal:
            context.report.warning(where, "not-shown", f'"{entry}" is not shown. {refusal}')
    return found


def _entry(context: Context, text: str, where: Where) -> tuple[str, Shown]:
    """Read "coins", "tide/6" or "time/20 as tide"."""
    variable, _, label = text.replace("\\_", "_").partition(" as ")
    written, slash, most = (part.strip() for part in variable.partition("/"))
    if not context.is_variable(key(written)):
        raise Refusal(f"Nothing sets it.{did_you_mean(written, context.variables())}")
    name = context.mention("read", written, where)
    full = values.whole(most, 1) if slash else None
    return name, Shown(label or written.replace("_", " "), context.vocabulary.reader(name), full)
