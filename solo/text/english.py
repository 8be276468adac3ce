"""Lists, counts and capitals."""

from collections.abc import Iterable


def listed(words: Iterable[object], last: str = "and") -> str:
    """The words as a phrase: "a, b and c"."""
    *first, final = [str(word) for word in words] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 point", "2 points"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def amount_of(amount: object, name: str) -> str:
    """An amount of something whose name may be a plural: "1 coin", "2 coins", "1 gold"."""
    if str(amount) == "1" and name.endswith("ies"):
        name = f"{name.removesuffix('ies')}y"
    elif str(amount) == "1" and not name.endswith(("ss", "us", "is", "os")):
        name = name.removesuffix("s") or name
    return f"{amount} {name}"


def capitalised(text: str) -> str:
    """The text with a capital first letter, and the others as they were."""
    return text[:1].upper() + text[1:]


def qualified(name: str, *remarks: str) -> str:
    """A name with those of its remarks that are not empty: "Brains (or Combat, risky)"."""
    said = ", ".join(filter(None, remarks))
    return f"{name} ({said})" if said else name
