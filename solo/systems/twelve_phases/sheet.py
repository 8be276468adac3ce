"""A Twelve Phases character, and the numbers that need no knowledge of their gear."""

from msgspec import Struct, field

from solo.rulebook import uses
from solo.rulebook.amounts import Amount
from solo.rulebook.health import Mortal
from solo.rulebook.uses import Spent
from solo.systems.twelve_phases import classes
from solo.systems.twelve_phases.classes import CLASSES, CREATURE, Class
from solo.systems.twelve_phases.tables import LOCATIONS, Hindrance

MOST_SCORE = 18


class Bout(Struct, omit_defaults=True):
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


class Sheet(Mortal, kw_only=True):
    hp: int = 1
    max_hp: int = 1
    class_name: str
    """Empty for a creature with no class."""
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
    alignment: str = ""
    race: str = "human"
    creature_type: str = "humanoid"
    steady: bool = False
    stated: dict[str, int] = {}
    """Values that the block gives in place of those that the rules would work out."""
    stated_damage: Amount | None = None
    natural_weapon: str = ""
    extra_hp: int = 0
    """How far a stated `hp:` is from the class's, so that levels still add to it."""
    wounds: list[str] = []
    used: Spent = {}
    """Of the class's power."""
    cast: Spent = {}
    bout: Bout = field(default_factory=Bout)

    @property
    def calling(self) -> Class:
        return CLASSES.get(self.class_name, CREATURE)

    @property
    def rage(self) -> int:
        return classes.rage_bonus(self.level) if self.bout.raging_until else 0

    @property
    def fatigued(self) -> bool:
        return self.bout.raged and self.level < classes.TIRELESS

    def score(self, ability: str) -> int:
        """An ability as it is now, in a rage or tired after one."""
        raging = 2 * self.rage if ability in ("str", "con") else 0
        tired = 2 if self.fatigued and ability in ("str", "dex") else 0
        return self.scores[ability] + raging - tired

    def modifier(self, ability: str) -> int:
        return modifier_of(self.score(ability))

    def has(self, feat: str, subject: str = "") -> bool:
        return (f"{feat} ({subject})" if subject else feat) in self.feats

    def trained_in(self, kind: str, group: str) -> bool:
        training = self.calling.training
        return kind in training or group in training or self.has("weapon proficiency", kind)

    def suffers(self, hindrance: Hindrance) -> bool:
        return any(LOCATIONS[wound].hindrance is hindrance for wound in self.wounds)

    @property
    def base_attack(self) -> int:
        return self.stated.get("base attack", self.calling.base_attack(self.level))

    @property
    def speed(self) -> int:
        speed = self.stated.get("speed", 2 + self.modifier("dex") // 2)
        return max(0, speed - self.suffers(Hindrance.SPEED))

    @property
    def initiative(self) -> int:
        bonus = self.modifier("dex") + 4 * self.has("improved initiative")
        return self.stated.get("initiative", bonus)

    def uses_left(self, power: str) -> int:
        allowed = classes.powers(self.class_name, self.level).get(power, 0)
        return uses.left(self.used, power, allowed)

    def use(self, power: str) -> None:
        uses.spend(self.used, power)

    def favour_against(self, *names: str) -> int:
        """A ranger's bonus against a creature of this type or name. The first enemy's grows."""
        for index, enemy in enumerate(self.enemies):
            if enemy in names:
                return 2 if index else 2 + 2 * (self.level // 5)
        return 0

    def settle_hp(self) -> None:
        """Work out the most hit points anew. The present ones follow, but never down to 0."""
        each_level = max(1, self.calling.die + self.modifier("con"))
        most = max(1, each_level * self.level + 3 * self.feats.count("toughness") + self.extra_hp)
        if self.hp:
            self.hp = max(1, self.hp + most - self.max_hp)
        self.max_hp = most


def modifier_of(score: int) -> int:
    return (score - 10) // 2
