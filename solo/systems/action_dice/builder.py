"""Making a hero with the player: attributes, skills, spells and gear."""

from msgspec import Struct

from solo.model.events import note
from solo.model.options import Pick
from solo.model.play import Play
from solo.model.requests import choose
from solo.model.world import stow
from solo.rulebook.building import ask_name, pick
from solo.systems.action_dice import display, equipment, gear, spending
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.creation import ATTRIBUTE_POINTS, misspent_points, skill_points
from solo.systems.action_dice.gear import Weapon
from solo.systems.action_dice.sheet import HIT_POINTS, KARMA, Sheet
from solo.systems.action_dice.skills import (
    ATTRIBUTES,
    WEAPON_KINDS,
    Attribute,
    listing,
    read_ranks,
)
from solo.systems.action_dice.spells import Spell
from solo.text.english import capitalised, counted, listed
from solo.text.names import key

_RANKS_FOR_A_WEAPON = 2


class _Outline(Struct, frozen=True):
    """Points that are already shared out, for the player to change."""

    attributes: tuple[int, int, int]
    skills: str


_OUTLINES = {
    "fighter": _Outline(
        (5, 3, 2),
        "blades 5, dodge 4, athletics 2, endurance 2, perception 3, willpower 1, intimidation 3",
    ),
    "scout": _Outline(
        (4, 4, 2),
        "bows 4, dodge 3, stealth 4, perception 3, survival 3, bluff 1, streetwise 2",
    ),
    "talker": _Outline(
        (3, 2, 5),
        "blades 3, dodge 3, perception 2, willpower 2, bluff 4, diplomacy 4, streetwise 2",
    ),
    "mage": _Outline(
        (2, 5, 3),
        "dodge 4, magic arcane 5, knowledge lore 3, perception 3, medicine 2, conviction 3",
    ),
    "blank": _Outline((1, 1, 1), ""),
}
_SUITS = ("leather armour", "hide armour", "chainmail", "scale mail", "plate armour")
_OTHER_ITEMS = ("shield", "rope", "lantern", "crowbar")
_NAMED = "(named)"
_NO_MORE = "(done)"
_ITEM_LABELS = {_NAMED: "Something else, by name", _NO_MORE: "Nothing more"}


def build(content: Content, name: str, start: Sheet | None) -> Play[Sheet]:
    attributes, skills = yield from _first_scores(content, start)
    attributes = yield from ATTRIBUTE_POINTS.share(attributes)
    for sentence in listing(content.groups):
        yield note("{}", sentence)
    yield note('Give pilot, knowledge and magic a subject: "knowledge devices 2". 0 drops a skill.')
    skills = yield from skill_points(content.groups).share(skills)
    hero = Sheet(
        name=name,
        hp=HIT_POINTS,
        max_hp=HIT_POINTS,
        attributes=attributes,
        skills=skills,
        karma=KARMA,
    )
    yield from _choose_spells(content, hero, start)
    yield from _choose_gear(content, hero, start)
    return hero


def _first_scores(
    content: Content, start: Sheet | None
) -> Play[tuple[dict[str, int], dict[str, int]]]:
    """The attributes and the skills from which the player begins."""
    if start:
        if not misspent_points(content, start):
            return start.attributes, start.skills
        words = "{} is outside the rules for a new hero, so the points start afresh."
        yield note(words, start.name)
    question = "Begin with which outline? You can change every number."
    labels = {name: f"A {name}" for name in _OUTLINES} | {"blank": "A blank sheet"}
    outline = yield from pick(question, _OUTLINES, lambda outline: outline.skills, labels)
    return dict(zip(ATTRIBUTES, outline.attributes, strict=True)), read_ranks(outline.skills)


def _keeps(what: str, things: str) -> Play[bool]:
    labels = {"keep": "Keep", "change": "Choose afresh"}
    return pick(f"Keep the same {what} ({things})?", {"keep": True, "change": False}, labels=labels)


def _choose_spells(content: Content, hero: Sheet, start: Sheet | None) -> Play[None]:
    if start and 0 < len(start.spells) <= hero.spells_allowed:
        kept = yield from _keeps("spells", listed(start.spells))
        if kept:
            hero.spells = start.spells
    while len(hero.spells) < min(hero.spells_allowed, len(content.spells)):
        question = f"Choose spell {len(hero.spells) + 1} of {hero.spells_allowed}."
        yield from learn_spell(content, hero, question)


def learn_spell(content: Content, hero: Sheet, question: str) -> Play[Spell]:
    options = [
        Pick(
            name,
            capitalised(spell.name),
            spell,
            detail=display.about_spell(spell),
            worth=spending.spell_worth(spell),
        )
        for name, spell in content.spells.items()
        if name not in hero.spells
    ]
    spell = (yield from choose(question, options, "hero")).value
    hero.spells.append(key(spell.name))
    return spell


def _choose_gear(content: Content, hero: Sheet, start: Sheet | None) -> Play[None]:
    kept = False
    # A hero who is of no definition was built just now, and may have chosen to carry nothing.
    if start and (start.pack or not start.kind):
        kept = yield from _keeps("gear", listed(start.pack.values()) if start.pack else "none")
        if kept:
            hero.pack = start.pack
    yield from _choose_weapons(content, hero)
    if not kept:
        yield from _choose_items(content, hero)


def _choose_weapons(content: Content, hero: Sheet) -> Play[None]:
    """Two ranks in a kind of weapon come with a weapon of that kind."""
    armed = {weapon.training for weapon in equipment.weapons(content, hero)}
    for kind in (*WEAPON_KINDS, *content.groups):
        if hero.ranks(kind) < _RANKS_FOR_A_WEAPON or kind in armed:
            continue
        weapons = _weapons_for(content, kind)
        if len(weapons) > 1:
            question = f"Your training in {kind} comes with a weapon. Which?"
            weapon = yield from pick(question, weapons, display.about_weapon)
            stow(hero.pack, weapon.name)
        elif weapons:
            stow(hero.pack, next(iter(weapons)))


def _weapons_for(content: Content, kind: str) -> dict[str, Weapon]:
    """The system's weapons that are rolled on a skill, or else the adventure's first that is."""
    armoury = content.armoury.weapons
    usual = {
        weapon.name: weapon
        for weapon in gear.WEAPONS
        if (armoury[weapon.name][0].group or weapon.skill) == kind
    }
    # Its later ones may be the story's treasures.
    own = [modes[0] for modes in armoury.values() if modes[0].group == kind]
    return usual or {weapon.name: weapon for weapon in own[:1]}


def _choose_items(content: Content, hero: Sheet) -> Play[None]:
    """Social is how many extra items the hero picks."""
    left = hero.attributes[Attribute.SOCIAL]
    while left:
        item = yield from _ask_item(content, hero, left)
        if item is None:
            return
        if key(item) in content.story_items:
            yield note("{} belongs to the story, and has to be found there.", item)
        else:
            stow(hero.pack, item)
            left -= 1


def _ask_item(content: Content, hero: Sheet, left: int) -> Play[str | None]:
    """The name of the next item, or None if the player wants no more."""

    def detail(item: str) -> str:
        armour = content.armoury.armours.get(item)
        return display.about_armour(armour) if armour else ""

    stock = _OTHER_ITEMS if equipment.protection(content, hero).worn else (*_SUITS, *_OTHER_ITEMS)
    offered = [item for item in stock if item not in hero.pack and item not in content.story_items]
    # With nothing left to offer, the first answer is to stop.
    items = [*offered, _NAMED, _NO_MORE] if offered else [_NO_MORE, _NAMED]
    question = f"Your Social brings {counted(left, 'more item')}. What will you take?"
    item = yield from pick(question, {item: item for item in items}, detail, _ITEM_LABELS)
    if item == _NO_MORE:
        return None
    if item == _NAMED:
        return (yield from ask_name("item", _naming_an_item(), "knife"))
    return item


def _naming_an_item() -> str:
    weapons = ", ".join(dict.fromkeys(weapon.name for weapon in gear.WEAPONS))
    armours = ", ".join(armour.name for armour in gear.ARMOURS)
    return f"Name any weapon, armour or ordinary thing.\nWeapons: {weapons}.\nArmour: {armours}."
