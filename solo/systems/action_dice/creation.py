"""Making a hero: attributes, skills, spells and gear."""

from collections.abc import Iterator, Mapping

from solo.model.events import note
from solo.model.play import Play
from solo.model.world import stow
from solo.rulebook.building import Budget, ask_name, pick
from solo.systems.action_dice import arms, display
from solo.systems.action_dice.setting import Setting
from solo.systems.action_dice.sheet import HIT_POINTS, KARMA, Sheet
from solo.systems.action_dice.skills import (
    ATTRIBUTES,
    GROUPS,
    SKILLS,
    WEAPON_KINDS,
    attribute_of,
    read_ranks,
    skill_named,
)
from solo.text.english import capitalised, counted, listed
from solo.text.names import key

_LEAST_IN_A_GROUP = 3
_RANKS_FOR_A_WEAPON = 2

_OUTLINES = {
    "fighter": (
        (5, 3, 2),
        "blades 5, dodge 4, athletics 2, endurance 2, perception 3, willpower 1, intimidation 3",
    ),
    "scout": (
        (4, 4, 2),
        "bows 4, dodge 3, stealth 4, perception 3, survival 3, bluff 1, streetwise 2",
    ),
    "talker": (
        (3, 2, 5),
        "blades 3, dodge 3, perception 2, willpower 2, bluff 4, diplomacy 4, streetwise 2",
    ),
    "mage": (
        (2, 5, 3),
        "dodge 4, magic arcane 5, knowledge lore 3, perception 3, medicine 2, conviction 3",
    ),
    "blank": ((1, 1, 1), ""),
}
_SUITS = ("leather armour", "hide armour", "chainmail", "scale mail", "plate armour")
_TOOLS = ("rope", "lantern", "crowbar")
_NAMED, _NO_MORE = "(named)", "(done)"
_ITEM_LABELS = {_NAMED: "Something else, by name", _NO_MORE: "Nothing more"}


def _thin_groups(skills: Mapping[str, int]) -> list[str]:
    found = []
    for group in GROUPS:
        ranks = sum(n for skill, n in skills.items() if attribute_of(skill) == group)
        if ranks < _LEAST_IN_A_GROUP:
            have = f"{capitalised(group)} skills have {counted(ranks, 'rank')}"
            found.append(f"{have}, and each group needs {_LEAST_IN_A_GROUP}.")
    return found


_ATTRIBUTES = Budget("attributes", 10, ATTRIBUTES, low=1, high=5)
_SKILLS = Budget("skills", 20, list(SKILLS), high=5, name=skill_named, rules=_thin_groups)


def faults(hero: Sheet) -> Iterator[str]:
    yield from _ATTRIBUTES.faults(hero.attributes)
    yield from _SKILLS.faults(hero.skills)
    if len(hero.spells) > hero.spells_allowed:
        known = counted(len(hero.spells), "spell")
        yield f"A hero has a spell for each rank of magic: {hero.spells_allowed}, not {known}."
    if hero.karma > KARMA:
        yield f"A hero starts with {KARMA} karma, not {hero.karma}."
    if hero.max_hp != HIT_POINTS:
        yield f"A hero has {HIT_POINTS} hit points, not {hero.max_hp}."
    for name in hero.stated:
        yield f"A hero's {name} is worked out, not stated."


def build(setting: Setting, name: str, start: Sheet | None) -> Play[Sheet]:
    if start and (_ATTRIBUTES.faults(start.attributes) or _SKILLS.faults(start.skills)):
        yield note(
            "{} is outside the rules for a new hero, so the points start afresh.", start.name
        )
        attributes, skills = yield from _outline()
    else:
        attributes, skills = (start.attributes, start.skills) if start else (yield from _outline())
    attributes = yield from _ATTRIBUTES.share(attributes)
    for group, names in GROUPS.items():
        yield note("{} skills: {}.", capitalised(group), ", ".join(names))
    yield note('Give pilot, knowledge and magic a subject: "knowledge rivers 2". 0 drops a skill.')
    skills = yield from _SKILLS.share(skills)
    hero = Sheet(
        name=name,
        hp=HIT_POINTS,
        max_hp=HIT_POINTS,
        attributes=attributes,
        skills=skills,
        karma=KARMA,
    )
    if start and 0 < len(start.spells) <= hero.spells_allowed:
        hero.spells = start.spells if (yield from _keeps("spells", listed(start.spells))) else []
    while len(hero.spells) < min(hero.spells_allowed, len(setting.spells)):
        question = f"Choose spell {len(hero.spells) + 1} of {hero.spells_allowed}."
        yield from learn_spell(setting, hero, question)
    if start and start.pack and (yield from _keeps("gear", listed(start.pack.values()))):
        hero.pack = start.pack
        yield from _arm(setting, hero)
    else:
        yield from _arm(setting, hero)
        yield from _equip(setting, hero)
    return hero


def learn_spell(setting: Setting, hero: Sheet, question: str) -> Play[None]:
    unknown = {
        spell.name: spell for name, spell in setting.spells.items() if name not in hero.spells
    }
    hero.spells.append(key((yield from pick(question, unknown, display.about_spell)).name))


def _outline() -> Play[tuple[dict[str, int], dict[str, int]]]:
    question = "Begin with which outline? You can change every number."
    labels = {name: f"A {name}" for name in _OUTLINES} | {"blank": "A blank sheet"}
    scores, skills = yield from pick(question, _OUTLINES, lambda outline: outline[1], labels)
    return dict(zip(ATTRIBUTES, scores, strict=True)), read_ranks(skills)


def _keeps(what: str, things: str) -> Play[bool]:
    question, labels = (
        f"Keep the same {what} ({things})?",
        {"keep": "Keep", "change": "Choose afresh"},
    )
    return pick(question, {"keep": True, "change": False}, labels=labels)


def _arm(setting: Setting, hero: Sheet) -> Play[None]:
    """Two ranks in a kind of weapon come with a weapon of that kind."""
    armed = {weapon.skill for weapon in setting.weapons_of(hero)}
    for kind in WEAPON_KINDS:
        if hero.ranks(kind) >= _RANKS_FOR_A_WEAPON and kind not in armed:
            weapons = {w.name: w for w in arms.WEAPONS if w.skill == kind}
            weapon = next(iter(weapons.values()))
            if len(weapons) > 1:
                question = f"Your training in {kind} comes with a weapon. Which?"
                weapon = yield from pick(question, weapons, display.about)
            stow(hero.pack, weapon.name)


def _equip(setting: Setting, hero: Sheet) -> Play[None]:
    """Social is how many extra items the hero picks."""
    armours = setting.armoury.armours

    def detail(item: str) -> str:
        return display.about_armour(armours[item]) if item in armours else ""

    left = hero.attributes["social"]
    while left:
        stock = [*(() if setting.worn(hero) else _SUITS), "shield", *_TOOLS]
        stock = [item for item in stock if item not in hero.pack and item not in setting.own_items]
        # With the shelf bare, the first answer is to stop.
        items = [*stock, _NAMED, _NO_MORE] if stock else [_NO_MORE, _NAMED]
        question = f"Your Social brings {counted(left, 'more item')}. What will you take?"
        item = yield from pick(question, {item: item for item in items}, detail, _ITEM_LABELS)
        if item == _NO_MORE:
            return
        if item == _NAMED:
            item = yield from ask_name(
                "item", "Name any weapon, armour or ordinary thing.", "knife"
            )
        if key(item) in setting.own_items:
            yield note("{} belongs to the story, and has to be found there.", item)
        else:
            stow(hero.pack, item)
            left -= 1
