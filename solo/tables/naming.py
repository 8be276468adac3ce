"""Tells apart the tables that have one name, by their file or collection: `coast/Weather`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import replace

from solo.tables.table import Table
from solo.text.names import key


def told_apart(tables: Sequence[Table], built_in: str) -> list[Table]:
    """The same tables, no two of one name. Those of the file `built_in` give way to one other."""
    namesakes: defaultdict[str, list[int]] = defaultdict(list)
    for index, table in enumerate(tables):
        namesakes[key(table.name)].append(index)
    named = list(tables)
    for indexes in namesakes.values():
        if len(indexes) == 1:
            continue
        own = [index for index in indexes if tables[index].file != built_in]
        plain = own if len(own) == 1 else [index for index in indexes if index not in own]
        others = [index for index in indexes if index not in plain]
        names = _full_names([tables[index] for index in others])
        for index, name in zip(others, names, strict=True):
            named[index] = replace(tables[index], name=name)
    return named


def answers_to(table: Table, name: str) -> bool:
    """Whether a name is a table's own or an alias, after any of its folders, file and headings."""
    wanted = "/".join(map(key, name.split("/")))
    for own in (table.name, *table.aliases):
        own = "/".join(map(key, own.split("/")))
        if wanted == own:
            return True
        if wanted.endswith(f"/{own}"):
            if _is_short_for(wanted.removesuffix(f"/{own}"), "/".join(map(key, _places(table)))):
                return True
        # Datasworn's own files have links that leave a collection out of an id.
        elif "/" in wanted and _last(own) == _last(wanted) and _is_short_for(wanted, own):
            return True
    return False


def _last(path: str) -> str:
    return path.rpartition("/")[2]


def _is_short_for(short: str, full: str) -> bool:
    """Whether one path is another with some of its steps left out."""
    steps = iter(full.split("/"))
    return all(step in steps for step in short.split("/"))


def _places(table: Table) -> list[str]:
    file = PurePath(table.file)
    return [*file.parent.parts, file.stem, *table.within]


def _full_names(namesakes: list[Table]) -> list[str]:
    choices = [_choices(table) for table in namesakes]
    uses = Counter(name for names in choices for name in set(map(key, names)))
    numbers: Counter[str] = Counter()
    found = []
    for names in choices:
        name = next((name for name in names if uses[key(name)] == 1), None)
        if name is None:
            numbers[key(names[0])] += 1
            name = f"{names[0]} ({numbers[key(names[0])]})"
        found.append(name)
    return found


def _choices(table: Table) -> list[str]:
    """The longer names that a table could have, from the best to the worst."""
    file, within = PurePath(table.file), table.within
    inner = [within[-count:] for count in range(1, len(within) + 1)]
    prefixes = [(file.stem,), *inner, *[(file.stem, *some) for some in inner]]
    prefixes += [(file.parent.name,), (file.parent.name, file.stem, *within)]
    return ["/".join([*filter(None, prefix), table.name]) for prefix in prefixes]
