"""A shop's menu, which says what each thing does."""

from solo.analysis import outlooks
from solo.engine.stage import Stage
from solo.model.options import Closed
from solo.model.requests import Choose
from solo.model.world import stow
from solo.script.options import Trade
from solo.text.english import capitalised
from solo.text.names import key
from solo.ui.play import effects, views
from solo.ui.screen import ACCENT, Screen, words


def menu(screen: Screen, stage: Stage, request: Choose) -> None:
    screen.put(words(request.question, ACCENT))
    rows = []
    for option in request.lines:
        does = ""
        if isinstance(option, Closed) or (isinstance(option, Trade) and option.count > 0):
            does = _about(stage, option.item)
        rows.append((option.label, f"{option.detail}. {does}" if does else option.detail))
    screen.menu(rows, views.closed_in(request))


def _about(stage: Stage, name: str) -> str:
    """An item's numbers under the rules, what using it does, and then its description."""
    item = stage.adventure.items.get(key(name))
    facts = _on_the_sheet(stage, name)
    if item and (modifier := item.block.fields.get("modifier")):
        facts.append(modifier.value)
    if item and item.use:
        use = outlooks.of_option(stage, stage.adventure.use_of(key(name)))
        facts.append(effects.of_item(stage, use, name) or "can be used")
    numbers = f"{capitalised('; '.join(facts))}." if facts else ""
    first_paragraph = item.description.partition("\n")[0] if item else ""
    return f"{numbers} {first_paragraph}".strip()


def _on_the_sheet(stage: Stage, name: str) -> list[str]:
    """What the hero's sheet would say of a weapon or an armour, were it all that they carried."""
    hero = stage.world.hero.copy()
    hero.pack.clear()
    without = {row for part in stage.rules.sheet(hero) for row in part.rows}
    stow(hero.pack, name)
    rows = [row for part in stage.rules.sheet(hero) for row in part.rows if row not in without]
    if own := [value for label, value in rows if key(label) == key(name)]:
        return own
    # Armour can change a dozen skills as well, which come later on the sheet.
    return [f"{label.lower()} {value}" for label, value in rows[:1]]
