"""A character as the player sees one: at a glance, and as a sheet."""

from solo.rulebook.display import Gauge, SheetPart
from solo.systems.sure.sheet import EVENT, Sheet


def gauge(who: Sheet) -> Gauge:
    elsewhere = [
        f"{name.title()} {who.left(name)}/{who.allowed[name] + 1}"
        for name, taken in who.failures.items()
        if taken and name != who.fights_with
    ]
    label = "" if who.fights_with == EVENT else who.fights_with.title()
    remarks = ("out",) if who.out else tuple(elsewhere)
    return Gauge(label, who.hp, who.allowed[who.fights_with] + 1, remarks)


def sheet(who: Sheet) -> list[SheetPart]:
    attributes = [
        (name.title(), f"d{score}, failures {who.failures.get(name, 0)} of {who.allowed[name]}")
        for name, score in who.scores.items()
    ]
    gadgets = [
        (g.name, f"{g.bonus:+} {g.attribute.title()}{'' if g in who.carried else ' (lost)'}")
        for g in who.gadgets
    ]
    return [SheetPart("Attributes", attributes), SheetPart("Gadgets", gadgets)]
