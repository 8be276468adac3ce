"""A character as the player sees one: at a glance, and as a sheet."""

from solo.rulebook.display import Gauge, SheetPart
from solo.systems.sure.content import Content
from solo.systems.sure.sheet import EVENT, Sheet


def gauge(who: Sheet) -> Gauge:
    elsewhere = [
        f"{name.title()} {who.left(name)}/{who.allowed[name] + 1}"
        for name, taken in who.failures.items()
        if taken and name != who.fights_with
    ]
    label = "" if who.fights_with == EVENT else who.fights_with.title()
    remarks = ("out",) if who.out else tuple(elsewhere)
    return Gauge(label, who.hp, who.max_hp, remarks)


def sheet(content: Content, who: Sheet) -> list[SheetPart]:
    attributes = [
        (name.title(), f"d{score}, failures {who.failures.get(name, 0)} of {who.allowed[name]}")
        for name, score in who.scores.items()
    ]
    gadgets = [
        (gadget.name, gadget.effect if gadget in who.carried else f"{gadget.effect} (lost)")
        for gadget in who.gadgets
    ]
    for piece in content.arms.in_use(who):
        bonuses = [f"{bonus:+} {name.title()}" for name, bonus in piece.bonuses.items()]
        gadgets.append((piece.name, ", ".join(bonuses)))
    parts = [SheetPart("Attributes", attributes), SheetPart("Gadgets", gadgets)]
    if who.is_hero and who.rank:
        parts.append(SheetPart("Growth", [("Stages", str(who.rank))]))
    return parts
