"""What a fighter can spend a turn's dice on. Each deed takes its dice and then is played."""

from msgspec import Struct

from solo.model.events import happening
from solo.model.play import Play
from solo.model.world import Fight, Turn, World
from solo.rulebook.rules import nothing
from solo.systems.action_dice import ground, magic, tactics
from solo.systems.action_dice.aid import Cure, Healing
from solo.systems.action_dice.attacks import Attack
from solo.systems.action_dice.setting import Setting
from solo.systems.action_dice.sheet import Sheet


class Deeds(Struct, frozen=True):
    setting: Setting
    world: World[Sheet]
    fight: Fight
    turn: Turn
    who: Sheet

    def guard(self, dice: int) -> Play[None]:
        self.turn.actions -= dice
        self.who.stance.guard_dice += dice
        return nothing()

    def attack(self, attack: Attack, guard: int = 0) -> Play[None]:
        self.turn.actions -= attack.dice
        yield from self.guard(guard)
        yield from attack.play()

    def move(self, steps: int, guard: int = 0) -> Play[None]:
        """Go towards the nearest foe, or with negative steps away."""
        yield from self.guard(guard)
        yield from ground.move(self.who, tactics.nearest(self.world, self.who), steps)

    def counterspell(self, dice: int, bearer: Sheet | None = None) -> Play[None]:
        self.turn.actions -= dice
        return magic.counterspell(self.setting, self.world, self.who, dice, bearer)

    def summon(self) -> Play[None]:
        self.turn.actions -= 1
        return magic.summon(self.setting, self.world, self.who)

    def aid(self, aid: Cure | Healing, dice: int) -> Play[None]:
        self.turn.actions -= dice
        return aid.play(dice)

    def allies_to_come(self) -> list[Turn]:
        standing = {friend.id for friend in self.world.friends_of(self.who) if friend.hp}
        return [turn for turn in self.fight.queue if turn.who in standing]

    def wait(self) -> Play[None]:
        """Put off the rest of the turn until the allies have had theirs."""
        queue = self.fight.queue
        queue.insert(queue.index(self.allies_to_come()[-1]) + 1, self.turn)
        self.fight.turn, self.who.stance.waiting = None, True
        return nothing()

    def give_up(self) -> Play[None]:
        self.fight.result = "lose"
        yield happening("You give up.")
