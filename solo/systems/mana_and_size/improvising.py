"""Free-form magic: a spell that no script lists, as in "cast fire minor warm her hands"."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from solo.errors import Refusal
from solo.model.events import Lesson, happening, note
from solo.model.grades import Grade
from solo.model.options import Action
from solo.model.play import Play
from solo.model.rolls import Term
from solo.model.world import World
from solo.rulebook.system import Improvisation
from solo.rulebook.tactics import wounded_friends
from solo.systems.mana_and_size import magic, rolls
from solo.systems.mana_and_size.checks import HIDDEN, Cast, Circumstances
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.pace import A_ROUND, AT_ONCE, MOST_STEPS, Pace, slower_paces
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.spells import LEVELS, Spell
from solo.text.english import listed
from solo.text.lines import Style
from solo.text.names import did_you_mean, key

_MANNERS = ("hidden", "prepared", "unhurried")
_LONGEST = 300
_PUNCTUATION = ",:;.!"
_ON_MANNERS = (
    'After the level, "prepared" saves 1 mana, "unhurried" takes time, and "hidden" is 5 harder.'
)
_RESULTS = {
    Grade.CRITICAL: "Your {} works beautifully, {}{}",
    Grade.SUCCESS: "Your {} works, {}{}",
    Grade.FAILURE: "Your {} fails, {}{}",
    Grade.FUMBLE: "Your {} goes badly wrong, {}{}",
}


class Intent(Struct, frozen=True):
    """What the player typed."""

    spell: Spell
    manners: frozenset[str]
    purpose: str


def improvisation(content: Content) -> Improvisation[Sheet]:
    return Improvisation(
        word="cast",
        argument="[ART LEVEL WHAT]",
        help="attempt any spell: cast fire minor warm her hands",
        read=partial(_read, content),
        openings=_openings,
    )


def _openings(hero: Sheet) -> list[str]:
    return [f"{art} {level}" for art in hero.arts for level in LEVELS]


def _read(content: Content, world: World[Sheet], text: str) -> Action:
    hero = world.hero
    if not (hero.arts and hero.mana_limit):
        raise Refusal("Casting takes mana gathering and an Art, and you are no mage.")
    if len(text) > _LONGEST:
        raise Refusal(f"Say what the spell does in at most {_LONGEST} characters.")
    intent = _intent(content, hero, text)
    modifiers = rolls.hindrance(hero)
    if "hidden" in intent.manners:
        modifiers += (HIDDEN,)
    quickest, *slower = _paces(content, hero, intent)
    circumstances = Circumstances((), modifiers, tuple(slower), quickest=quickest, scripted=False)
    cast = Cast(content, intent.spell, circumstances)
    label = f"Cast {intent.spell.name}"
    return Action(key(label), label, partial(_play, world, cast, intent), kind="spell")


def _intent(content: Content, hero: Sheet, text: str) -> Intent:
    """A manner may stand on either side of the spell, or at the end after a comma."""
    words = text.split()
    manners = _take_manners(words)
    spell = _take_spell(content, hero, words)
    manners |= _take_manners(words)
    clauses = " ".join(words).split(",")
    while len(clauses) > 1 and (last := clauses[-1].split()) and all(map(_is_manner, last)):
        manners.update(map(_bare, last))
        clauses.pop()
    return Intent(spell, frozenset(manners), ",".join(clauses).strip(" ,:;"))


def _bare(word: str) -> str:
    return key(word).strip(_PUNCTUATION)


def _is_manner(word: str) -> bool:
    return _bare(word) in _MANNERS


def _take_manners(words: list[str]) -> set[str]:
    taken = set()
    while words and _is_manner(words[0]):
        taken.add(_bare(words.pop(0)))
    return taken


def _take_spell(content: Content, hero: Sheet, words: list[str]) -> Spell:
    """Take "fire minor" or "minor fire" from the front. An Art's name may be several words."""
    bare = [_bare(word) for word in words]
    for art in sorted({*content.arts, *hero.arts}, key=len, reverse=True):
        name = [_bare(word) for word in art.split()]
        opening = bare[: len(name) + 1]
        for level in LEVELS.values():
            if opening not in ([*name, level.name], [level.name, *name]):
                continue
            if art not in hero.arts:
                raise Refusal(f"You do not have the Art of {art}, only {listed(hero.arts)}.")
            del words[: len(opening)]
            return Spell(art, level)
    raise Refusal(_usage(content, hero, bare))


def _usage(content: Content, hero: Sheet, typed: Sequence[str]) -> str:
    known = [*hero.arts, *LEVELS]
    for word in typed[:2]:
        if word not in (*known, *content.arts) and (hint := did_you_mean(word, known)):
            return f'"{word[:40]}" is no Art or level.{hint}'
    art = hero.arts[0]
    _trivial, minor, *_greater = magic.art_of(content, art).examples
    return (
        f'Name an Art, a level and what you want: "cast {art} minor {minor or "distract him"}". '
        f"You have {listed(hero.arts)}, and the levels are {listed(LEVELS)}. {_ON_MANNERS}"
    )


def _paces(content: Content, hero: Sheet, intent: Intent) -> list[Pace]:
    """Those that the player's words allow and their mana pays for, quickest first."""
    level = intent.spell.level
    every = [AT_ONCE, A_ROUND, *slower_paces(content, MOST_STEPS)]
    affordable = [pace for pace in every if magic.can_afford(hero, level, pace.saving)]
    paces = every[1:] if "prepared" in intent.manners else every
    if "unhurried" not in intent.manners:
        paces = paces[:1]
    if allowed := [pace for pace in paces if pace in affordable]:
        return allowed
    if not hero.mana:
        raise Refusal("You have no mana, and even a spell that costs nothing needs 1 in hand.")
    advice = ' Add "unhurried" after the level, to prepare it for less.' if affordable else ""
    raise Refusal(
        f"A {level.name} spell takes {level.mana} mana, and you have {hero.mana}.{advice}"
    )


def _play(world: World[Sheet], cast: Cast, intent: Intent) -> Play[None]:
    hero, spell = world.hero, intent.spell
    outcome = yield from cast.attempt(world)
    seen = "with no sign of magic" if "hidden" in intent.manners else "in a shower of sparks"
    style: Style = "good" if outcome.grade.passed else "bad"
    yield happening(_RESULTS[outcome.grade], spell.name, seen, _ending(intent.purpose), style=style)
    if outcome.grade.passed:
        yield from _aid(hero, spell)
    if spell in magic.healing_spells(cast.content, hero) and wounded_friends(world, hero):
        yield Lesson(f'To heal hit points, type "use {spell.name}" in place of cast.')
    yield Lesson(_ON_MANNERS)


def _ending(purpose: str) -> str:
    if not purpose:
        return "."
    return f": {purpose}" if purpose[-1] in ".!?" else f": {purpose}."


def _aid(hero: Sheet, spell: Spell) -> Play[None]:
    """Spells do not add up, or a patient mage could make any check certain."""
    if hero.aid and hero.aid.value > spell.level.aid:
        yield note("Your next check still has {:+} from {}.", hero.aid.value, hero.aid.label)
    elif spell.level.aid:
        hero.aid = Term(spell.name, spell.level.aid)
        yield note("Your next check has {:+}.", hero.aid.value)
