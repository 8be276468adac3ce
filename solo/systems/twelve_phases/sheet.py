"""A Twelve Phases character, and the numbers that need no knowledge of their gear."""

from collections.abc import Callable

from msgspec import Struct, field

from solo.model.rolls import Term, total
from solo.model.world import stow
from solo.rulebook import uses, values
from solo.rulebook.amounts import Amount, read_amount
from solo.rulebook.definitions import Block
from solo.rulebook.health import Mortal
from solo.rulebook.uses import Spent
from solo.systems.twelve_phases import creatures, feats, progression, skills
from solo.systems.twelve_phases.boons import BOONS, Bonus, Shape
from solo.systems.twelve_phases.classes import (
    CLASSES,
    CREATURE,
    CharacterClass,
    ClassName,
    class_named,
)
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.feats import FeatName
from solo.systems.twelve_phases.gear import UNARMED, Armour, Weapon
from solo.systems.twelve_phases.progression import Feature, Power
from solo.systems.twelve_phases.skills import Ability
from solo.systems.twelve_phases.spell_list import STANDARD
from solo.systems.twelve_phases.stated import HIGHEST_LEVEL, Statistic, read_stated
from solo.systems.twelve_phases.tables import LOCATIONS, Hindrance
from solo.text.names import key

MOST_SCORE = 18


class FightState(Struct, omit_defaults=True):
    """What is true of a fighter for one fight only. Times are phases since the fight began."""

    acted: bool = False
    wielding: str = ""
    """The name of the weapon last used."""
    dropped: list[str] = []
    prone: bool = False
    dazed: bool = False
    """The next action is lost."""
    late: bool = False
    """The first action of the next round comes a phase late."""
    recovering_until: int = 0
    off_balance: bool = False
    """The next action has no move."""
    moved: bool = False
    """The move of the present action is gone."""
    dodging: str = ""
    """The id of the foe against whom the dodge feat counts."""
    raging_until: int = 0
    raged: bool = False
    """A rage has ended, and there is only one to a fight."""
    courage: int = 0
    put_off: bool = False
    """An action that was made too late for its own round is owed in the next."""
    defensive: bool = False
    """The last action was an attack made defensively."""
    facing: str = ""
    """The id of the foe whom this fighter last went for."""
    boons: list[str] = []
    expertise: int = 0
    """The armour class that the last action's attack was traded for."""
    two_weapons: bool = False
    """The last attack was made with both, so that no hand is free for a shield."""
    feinted: str = ""
    """The id of the foe whom a feint has opened to this action's blow."""
    deflected_in: int = 0
    """The round in which a shot was last knocked aside."""
    crippled: int = 0
    """The Strength that crippling strikes have taken."""


class Sheet(Mortal, kw_only=True):
    hp: int = 1
    max_hp: int = 1
    class_key: str = field(name="class_name")
    """The class as a save holds it. Rules test `class_name`, whose spelling is checked."""
    level: int = 1
    scores: dict[str, int]
    ranks: dict[str, int] = {}
    experience: dict[str, int] = {}
    profession: dict[str, int] = {}
    feats: list[str] = []
    """Each with its weapon or skill, if it has one: "weapon focus (rapier)"."""
    enemies: list[str] = []
    """A ranger's favoured enemies, the oldest first."""
    spells: list[str] | None = None
    """None for all that the adventure gives the class."""
    learned: list[str] = []
    """The standard spells, which are known as well as those."""
    talents: list[str] = []
    """What was chosen where a class offers a choice: a ranger's style, a rogue's abilities."""
    alignment: str = ""
    race: str = creatures.HUMAN
    creature_type: str = creatures.HUMANOID
    steady: bool = False
    """Whether a foe or an ally takes 10 where that would hit."""
    stated: dict[str, int] = {}
    """Values that the block gives in place of those that the rules would work out."""
    stated_damage: Amount | None = None
    natural_weapon: str = ""
    extra_hp: int = 0
    """How far a stated `hp:` is from the class's, so that levels still add to it."""
    wounds: list[str] = []
    powers_used: Spent = field(default_factory=dict, name="used")
    spells_cast: Spent = field(default_factory=dict, name="cast")
    in_fight: FightState = field(default_factory=FightState, name="bout")
    degree: str = ""
    """What the critical or the fumble table made of the last check, for scripts to read."""

    @property
    def character_class(self) -> CharacterClass:
        return CLASSES.get(self.class_key, CREATURE)

    @property
    def class_name(self) -> ClassName:
        return CLASSES.get(self.class_key, CREATURE).name

    @property
    def rage_bonus(self) -> int:
        return progression.rage_bonus(self.level) if self.in_fight.raging_until else 0

    @property
    def fatigued(self) -> bool:
        return self.in_fight.raged and self.level < progression.TIRELESS_LEVEL

    def score(self, ability: Ability) -> int:
        """An ability as it is now, in a rage or tired after one."""
        score, state = self.scores[ability], self.in_fight
        if ability == "str" and (state.boons or state.crippled):
            score = self._altered_strength()
        if state.raging_until and ability in ("str", "con"):
            score += 2 * self.rage_bonus
        if state.raged and self.fatigued and ability in ("str", "dex"):
            score -= 2
        return score

    def _altered_strength(self) -> int:
        own = self.shape.strength if self.shape else self.scores["str"]
        # Spells that strengthen do not add to each other.
        most = max([term.value for term in self.boon_terms("strength")], default=0)
        return max(1, own + most - self.in_fight.crippled)

    def boon_terms(self, bonus: Bonus) -> tuple[Term, ...]:
        if not self.in_fight.boons:
            return ()
        boons = [(name, BOONS[name].adds) for name in self.in_fight.boons]
        return tuple([Term(name, adds[bonus]) for name, adds in boons if bonus in adds])

    def gain(self, boon: str) -> None:
        if boon not in self.in_fight.boons:
            self.in_fight.boons.append(boon)
            self.settle_hp()

    @property
    def shape(self) -> Shape | None:
        for name in self.in_fight.boons:
            if shape := BOONS[name].shape:
                return shape
        return None

    @property
    def casting_ability(self) -> Ability:
        return self.character_class.casts_with or "cha"

    def modifier(self, ability: Ability) -> int:
        return skills.modifier_of(self.score(ability))

    def lasting_modifier(self, ability: Ability) -> int:
        """An ability's modifier without rage or fatigue."""
        return skills.modifier_of(self.scores[ability])

    def shift(self, ability: Ability) -> int:
        """How far rage or fatigue has moved an ability's modifier, and so any stated value."""
        return self.modifier(ability) - self.lasting_modifier(ability)

    @property
    def shifted_by(self) -> str:
        if self.rage_bonus:
            return "rage"
        return "fatigue" if self.fatigued else "Str"

    def class_gives(self, feature: Feature) -> bool:
        gained_at = progression.FEATURES.get(self.class_name, {}).get(feature)
        return gained_at is not None and self.level >= gained_at

    def has_feature(self, feature: Feature) -> bool:
        """A foe or an ally has none of these, so that it is as strong as its block makes it."""
        return self.is_hero and (self.class_gives(feature) or feature in self.talents)

    @property
    def damage_reduction(self) -> int:
        if self.has_feature("damage reduction"):
            return progression.damage_reduction(self.level)
        return self.stated_value("damage reduction") or 0

    def has(self, feat: FeatName, subject: str = "") -> bool:
        return feats.written(feat, subject) in self.feats

    def times_taken(self, feat: FeatName) -> int:
        return self.feats.count(feat)

    def proficient_with(self, gear: Weapon | Armour) -> bool:
        own = self.character_class
        if gear.group == "unarmed" or gear.group in own.groups or gear.kind in own.gear:
            return True
        return self.has("weapon proficiency", gear.kind)

    @property
    def has_vitals(self) -> bool:
        """Whether criticals and sneak attacks can find anything to hit."""
        return self.creature_type not in creatures.WITHOUT_VITALS

    @property
    def legs(self) -> int:
        if (stated := self.stated_value("legs")) is not None:
            return stated
        return 0 if self.creature_type == "ooze" else 2

    def suffers(self, hindrance: Hindrance) -> bool:
        if not self.wounds:
            return False
        return any(LOCATIONS[wound].hindrance is hindrance for wound in self.wounds)

    def stated_value(self, name: Statistic) -> int | None:
        return self.stated.get(name)

    @property
    def base_attack(self) -> int:
        if (stated := self.stated_value("base attack")) is not None:
            return stated
        return self.character_class.base_attack(self.level)

    @property
    def speed(self) -> int:
        from_dexterity = self.modifier("dex") // 2
        speed = 2 + from_dexterity
        if (stated := self.stated_value("speed")) is not None:
            speed = stated + from_dexterity - self.lasting_modifier("dex") // 2
        elif self.is_hero:
            speed += progression.speed_bonus(self.base_attack)
        if self.in_fight.boons:
            speed += total(self.boon_terms("speed"))
        if self.suffers(Hindrance.SPEED):
            speed -= 1
        return max(0, speed)

    @property
    def initiative(self) -> int:
        if (stated := self.stated_value("initiative")) is not None:
            return stated + self.shift("dex")
        return self.modifier("dex") + (4 if self.has("improved initiative") else 0)

    def engage(self, foe: "Sheet") -> None:
        """Turn to a foe, whom the dodge feat then watches, and the hero's menu names."""
        self.in_fight.dodging = self.in_fight.facing = foe.id

    @property
    def powers(self) -> dict[Power, int]:
        """Each with its uses between rests, which for a healing touch are hit points."""
        of_class = progression.POWERS.get(self.class_name, ())
        return {power: self._uses_of(power) for power in of_class if self.has_power(power)}

    def has_power(self, power: Power) -> bool:
        of_class = progression.POWERS.get(self.class_name)
        if of_class is None or power not in of_class:
            return False
        feature = of_class[power]
        return feature is None or self.has_feature(feature)

    def _uses_of(self, power: Power) -> int:
        return progression.uses_of(
            power,
            self.level,
            charisma=self.lasting_modifier("cha"),
            extra_turnings=self.times_taken("extra turning"),
        )

    def uses_left(self, power: Power) -> int:
        if not self.has_power(power):
            return 0
        return uses.left(self.powers_used, power, self._uses_of(power))

    def use(self, power: Power, times: int = 1) -> None:
        self.powers_used[power] = self.powers_used.get(power, 0) + times

    def settle_hp(self) -> None:
        """Work out the most hit points anew. The present ones follow, but never down to 0."""
        each_level = max(1, self.character_class.hit_die + self.modifier("con"))
        most = max(1, each_level * self.level + 3 * self.times_taken("toughness") + self.extra_hp)
        most += total(self.boon_terms("hp"))
        if self.hp:
            self.hp = max(1, self.hp + most - self.max_hp)
        self.max_hp = most

    def leave_fight(self) -> None:
        self.in_fight = FightState()
        # Any rage ends with the fight, and takes its hit points with it.
        self.settle_hp()


def read_sheet(content: Content, block: Block) -> Sheet:
    enemies_key = block.spelling("favoured enemy", "favored enemy")
    who = Sheet(
        name=block.name,
        class_key=_read_class(block),
        level=block.number("level", 1, low=1, high=HIGHEST_LEVEL),
        scores={
            short: block.attribute(block.spelling(short, long))
            for short, long in skills.ABILITIES.items()
        },
        ranks=block.read("skills", skills.skill_ratings, {}),
        experience=block.read("experience", skills.skill_ratings, {}),
        profession=block.read("profession", skills.skill_ratings, {}),
        feats=_read_list(
            block, "feats", lambda text: feats.feat_named(text, _first_weapon(content, block))
        ),
        enemies=_read_list(block, enemies_key, creatures.creature_named),
        alignment=block.read("alignment", str, ""),
        race=block.read("race", key, creatures.HUMAN),
        creature_type=creatures.read_type(block),
        steady=block.flag("steady"),
        stated_damage=block.read("damage", read_amount, None),
    )
    weapon = block.read("weapon", str, "")
    if key(weapon) in content.armoury.weapons:
        stow(who.pack, weapon)
    else:
        who.natural_weapon = weapon
    if "spells" in block:
        known = [*content.spells, *STANDARD]
        named = _read_list(block, "spells", lambda text: values.spell(text, known))
        who.spells = [spell for spell in named if spell in content.spells]
        who.learned = [spell for spell in named if spell not in content.spells]
    who.stated = read_stated(block)
    who.settle_hp()
    stated_hp = block.number(block.spelling("hp", "hit points"), who.max_hp, low=1)
    who.extra_hp = stated_hp - who.max_hp
    who.settle_hp()
    return who


def _read_class(block: Block) -> ClassName:
    if block.kind == "hero":
        return block.require("class", class_named, CLASSES["fighter"].name)
    return block.read("class", class_named, CREATURE.name)


def _read_list(block: Block, name: str, read_entry: Callable[[str], str]) -> list[str]:
    def read(text: str) -> list[str]:
        return [read_entry(entry) for entry in values.entries(text)]

    return block.read(name, read, [])


def _first_weapon(content: Content, block: Block) -> str:
    """The kind of the first weapon in the block's gear."""
    for item in block.read("gear", values.pack, ()):
        if item in content.armoury.weapons:
            return content.armoury.weapons[item].kind
    return UNARMED.kind
