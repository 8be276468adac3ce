"""Getting over harm: healing, rest, and the treatment that a knockout calls for."""

from functools import partial

from solo.model.events import note
from solo.model.odds import Trial
from solo.model.options import Action, Pick
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook import health
from solo.rulebook.menus import as_target, decide
from solo.rulebook.system import Arguments
from solo.systems.action_dice import karma, rolls
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.sheet import ACTION_DICE, DEADLY, PAST_HEALING, Fate, Injury, Sheet
from solo.systems.action_dice.skills import Skill

_CAN_COME_ROUND = (Fate.HURT, Fate.BEATEN, Fate.UNCONSCIOUS)


def recover(
    world: World[Sheet], who: Sheet, amount: int, healer: Sheet | None = None
) -> Play[None]:
    """Regain hit points, after any treatment that a knockout has left owing.

    Where no healer is named, any companion who is standing may be the one.
    """
    if who.fate in PAST_HEALING:
        return
    if who.untreated:
        yield from _treat(world, who, [healer] if healer else world.friends_of(who))
    yield from health.heal(who, amount)
    if who.hp:
        who.fate = None


def is_hurt(who: Sheet) -> bool:
    return who.fate not in PAST_HEALING and (who.hp < who.max_hp or who.untreated)


def _treat(world: World[Sheet], who: Sheet, healers: list[Sheet]) -> Play[None]:
    """A point of karma, the patient's or a healer's, restores them fully. Otherwise they scar."""
    others = [healer for healer in healers if healer.hp and healer is not who]
    options = [_paid_by(payer) for payer in (who, *others) if payer.karma]
    wounds = who.wounds
    scar = f"-{wounds} on every check and attack"
    options.append(Pick("scar", "Let it scar", None, detail=scar, worth=0))
    # An ally with karma of their own needs nothing from the player.
    decider = who if who.karma or who.side != "party" else world.hero
    chosen = yield from decide(decider, f"How will {who:'s} wounds be treated?", options)
    who.untreated = False
    who.relapses = 0
    if payer := chosen.value:
        yield from karma.pay(payer)
        yield from health.heal(who, who.max_hp)
    else:
        who.scars += wounds
        words = "{0} {0:are/is} scarred: -{1} on every check and attack."
        yield note(words, who, who.scars, style=health.tone(who))


def _paid_by(payer: Sheet) -> Pick[Sheet | None]:
    label = f"Spend 1 of {payer:'s} {payer.karma} karma"
    return Pick(payer.id, label, payer, detail="a full cure", worth=1)


def remedies(content: Content, world: World[Sheet]) -> list[Action]:
    """The hero's Medicine, while there is anybody whom it could help."""
    if not _patients(world):
        return []
    return [Action("medicine", "Use Medicine", partial(_give_medicine, content, world))]


def _patients(world: World[Sheet]) -> list[Sheet]:
    """Those who are down, and those on their feet whose wounds there is karma to cure."""

    def could_gain(who: Sheet) -> bool:
        if not who.hp:
            return who.fate in _CAN_COME_ROUND
        return who.untreated and bool(who.karma or world.hero.karma)

    return [who for who in world.party if could_gain(who) and not who.tended]


def _give_medicine(content: Content, world: World[Sheet]) -> Play[None]:
    hero = world.hero
    check = _medicine(content, hero)
    options = [Pick(who.id, as_target(who), who, trial=check) for who in _patients(world)]
    patient = (yield from decide(hero, "Treat whom?", options)).value
    patient.tended = True
    if (yield from karma.passes(hero, check)):
        yield from recover(world, patient, 0 if patient.hp else 1, hero)
    else:
        yield note("{} will have to wait for healing or a rest.", patient)


def _medicine(content: Content, hero: Sheet) -> Trial:
    terms = rolls.own_terms(content, hero, Skill.MEDICINE)
    return rolls.check(hero, "Medicine", rolls.d6s(ACTION_DICE), terms)


def heal(world: World[Sheet], given: Arguments[Sheet]) -> Play[None]:
    return recover(world, given.who, given.amount)


def rest(world: World[Sheet], _given: Arguments[Sheet]) -> Play[None]:
    for who in world.party:
        if who.fate not in DEADLY:
            who.castings.clear()
            who.shake_off(Injury.DRAINED)
            yield from recover(world, who, who.max_hp)


def refresh(who: Sheet) -> None:
    """Between adventures there is time to treat any wound. Only scars stay."""
    who.hp = who.max_hp
    who.castings = {}
    who.injuries = []
    who.fate = None
    who.untreated = who.tended = False
    who.relapses = 0


def revive(who: Sheet) -> None:
    who.hp = max(who.hp, 1)
    who.fate = None
