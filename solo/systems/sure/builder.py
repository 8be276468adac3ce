"""Making a hero with the player: five attributes and two gadgets."""

from solo.model.events import note
from solo.model.play import Play
from solo.rulebook.building import ask_name, pick, pick_name
from solo.systems.sure.content import Content
from solo.systems.sure.creation import GADGET_BONUSES, attribute_budget
from solo.systems.sure.sheet import ATTRIBUTES, Gadget, Sheet, new_sheet
from solo.text.english import listed
from solo.text.names import key

SPREADS = ((12, 10, 8, 6, 4), (10, 8, 8, 8, 6))
_IDEAS = {
    4: ("stout stick", "crowbar", "lock picks", "almanac"),
    2: ("lucky coin", "lantern", "soft shoes", "ball of string"),
}
"""Names for the gadget of each bonus."""


def build(content: Content, name: str, start: Sheet | None) -> Play[Sheet]:
    scores = start.scores if start else (yield from _spread(content.points))
    if start or sum(scores.values()) < content.points:
        uses = [f"{attribute.title()} is for {use}." for attribute, use in ATTRIBUTES.items()]
        yield note("{} Each is the size of a die.", " ".join(uses))
        scores = yield from attribute_budget(content.points).share(scores)
    gadgets: list[Gadget] = []
    for bonus in GADGET_BONUSES:
        gadgets.append((yield from _gadget(bonus, scores, start, gadgets)))
    sheet = new_sheet(name, scores, gadgets)
    if start:
        old = {key(gadget.name) for gadget in start.gadgets}
        kept = {item: stack for item, stack in start.pack.items() if item not in old}
        sheet.pack = kept | sheet.pack
    return sheet


def _spread(points: int) -> Play[dict[str, int]]:
    """The scores of a spread for real dice, or none if the player would rather share points."""
    ways = {", ".join(map(str, spread)): spread for spread in SPREADS if sum(spread) <= points}
    if not ways:
        return {}
    labels = {scores: f"Real dice: {scores}" for scores in ways}
    labels["share"] = f"Share {points} points as you like"
    question = "How will you set your attributes?"
    spread = yield from pick(question, {**ways, "share": ()}, labels=labels)
    scores: dict[str, int] = {}
    for index, score in enumerate(spread):
        # Once the remaining scores are alike there is nothing left to choose.
        if len(set(spread[index:])) == 1:
            return {name: scores.get(name, score) for name in ATTRIBUTES}
        rest = [name for name in ATTRIBUTES if name not in scores]
        question = f"Which attribute gets {score}?"
        attribute = yield from pick_name(question, rest, ATTRIBUTES.__getitem__)
        scores[attribute] = score
    return scores


def _gadget(
    bonus: int, scores: dict[str, int], start: Sheet | None, others: list[Gadget]
) -> Play[Gadget]:
    owned = start.gadgets if start else []
    old = next((gadget for gadget in owned if gadget.bonus == bonus), None)
    ideas = _IDEAS[bonus]
    default = old.name if old else ideas[0]
    question = f"What is your +{bonus} gadget? Anything will do: {listed(ideas, 'or')}."
    while True:
        name = yield from ask_name("gadget", question, default)
        if all(key(name) != key(other.name) for other in others):
            break
        yield note("You have a gadget called {} already. Give this one its own name.", name)
    question = f"Which attribute does {name} help?"
    uses = {attribute: f"d{scores[attribute]}, {use}" for attribute, use in ATTRIBUTES.items()}
    if old:
        uses[old.attribute] += "; as now"
    in_order = [old.attribute, *ATTRIBUTES] if old else ATTRIBUTES
    attribute = yield from pick_name(question, in_order, uses.__getitem__)
    return Gadget(name, bonus, attribute)
