"""Reads the front matter's `keep:`, which names the variables that go on with a veteran.

An older adventure may have that key for a purpose of its own, so nothing in it is an error.
"""

from solo.rulebook import values
from solo.rulebook.definitions import Block
from solo.script.compile.context import Context
from solo.text.names import key


def read_kept(context: Context, front: Block) -> tuple[str, ...]:
    # Asking for a key that is absent would make an error of any that is one slip from it.
    if "keep" not in front.fields:
        return ()
    where, names = front.fields["keep"].where, []
    for entry in front.read("keep", values.entries, ()):
        name = key(entry.replace("\\_", "_"))
        if not name.isidentifier():
            reason = "It is not the name of a variable."
        elif name in context.rules.writers or name in context.rules.readers:
            reason = "It is part of the hero's sheet, which goes on anyway."
        elif name in context.vocabulary.given and name not in context.variables():
            reason = "The rules give it its value."
        else:
            # Another adventure may be the one that sets it, or the one that reads it.
            context.mention("set", name, where)
            names.append(context.mention("read", name, where))
            continue
        context.report.warning(where, "not-kept", f'"{entry}" is not kept. {reason}')
    return tuple(names)
